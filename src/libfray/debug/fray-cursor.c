/* The position in a timeline that all panes share, with the playback and the breakpoints that move it.
 * fray-cursor.h lists its signals. */
#include "debug/fray-cursor.h"

#include "debug/fray-bookmarks.h"
#include "debug/fray-condition.h"
#include "debug/fray-lesson-question.h"

#include <math.h>

#define ENTRANCE_SECONDS 0.7
#define ZOOM_STEP 1.15 /* The style sheet has the same steps. */
#define PRESENTING_SCALE 1.7

struct _FrayCursor {
  GObject parent_instance;
  FrayTimeline *timeline;
  guint position, previous;
  guint moment; /* As in a FrayPosition. */
  guint frame;
  char *why_target, *why_id;
  FrayPlayback playback;
  const FraySegment *segment;
  double elapsed; /* Of the segment or the entrance. */
  FrayValue *bookmarks;
  GHashTable *predictions; /* From a bookmark to text. */
  FrayPosition limit;
  GArray *breakpoints;
  gboolean presenting;
  FrayPaneSet panes;
  int zoom;
  /* A “continue” that waits for the search for breakpoints' hits: 1 for forward, -1 for back, 0 for none. */
  int pending_direction;
};

G_DEFINE_FINAL_TYPE (FrayCursor, fray_cursor, G_TYPE_OBJECT)

enum { REPLACED, MOVED, PLAYED, ASKED, ARRANGED, STOPPED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
fray_cursor_finalize (GObject *object)
{
  g_clear_pointer (&FRAY_CURSOR (object)->timeline, fray_timeline_unref);
  fray_value_unref (FRAY_CURSOR (object)->bookmarks);
  g_hash_table_unref (FRAY_CURSOR (object)->predictions);
  g_array_unref (FRAY_CURSOR (object)->breakpoints);
  g_free (FRAY_CURSOR (object)->why_target);
  g_free (FRAY_CURSOR (object)->why_id);
  G_OBJECT_CLASS (fray_cursor_parent_class)->finalize (object);
}

static void
fray_cursor_class_init (FrayCursorClass *klass)
{
  static const char *const names[] = { "replaced", "moved", "played", "asked", "arranged" };

  G_OBJECT_CLASS (klass)->finalize = fray_cursor_finalize;
  signals[STOPPED] = g_signal_new ("stopped", FRAY_TYPE_CURSOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    signals[i] =
      g_signal_new (names[i], FRAY_TYPE_CURSOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_cursor_init (FrayCursor *self)
{
  self->playback = FRAY_PLAYBACK_LOADING;
  self->moment = self->frame = FRAY_NO_INDEX;
  self->panes = FRAY_PANES_USUAL;
  self->breakpoints = fray_breakpoints_new ();
  self->predictions = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref, g_free);
  self->limit = fray_position_at_beat (FRAY_NO_INDEX);
}

FrayCursor *
fray_cursor_new (void)
{
  return g_object_new (FRAY_TYPE_CURSOR, NULL);
}

static void
move_to (FrayCursor *self, FrayPosition position)
{
  if (position.beat == self->position && position.moment == self->moment)
    return;
  self->previous = self->position;
  self->position = position.beat;
  self->moment = position.moment;
  self->frame = FRAY_NO_INDEX;
  g_clear_pointer (&self->why_id, g_free);
}

static void
pause_at (FrayCursor *self, FrayPosition position)
{
  guint last = self->timeline ? self->timeline->beats->len - 1 : 0;

  if (fray_position_compare (position, self->limit) > 0)
    position = self->limit;
  move_to (self, position.beat < last ? position : fray_position_at_beat (last));
  self->segment = NULL;
  self->elapsed = 0;
  self->pending_direction = 0;
  if (!self->timeline)
    self->playback = FRAY_PLAYBACK_LOADING;
  else
    self->playback = self->position == last ? FRAY_PLAYBACK_ENDED : FRAY_PLAYBACK_PAUSED;
}

static gboolean
is_seeking (const FrayCursor *self)
{
  for (guint i = 0; i < self->breakpoints->len; i++) {
    const FrayBreakpoint *breakpoint = &g_array_index (self->breakpoints, FrayBreakpoint, i);
    if (breakpoint->enabled && breakpoint->seeking)
      return TRUE;
  }
  return FALSE;
}

static void
on_hits_found (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  GArray *hits = g_task_propagate_pointer (G_TASK (result), &error);

  /* The cursor may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  FrayCursor *self = data;
  FrayBreakpoint *breakpoint = &g_array_index (self->breakpoints, FrayBreakpoint, 0);
  int pending_direction = self->pending_direction;

  while (breakpoint->seeking != g_task_get_cancellable (G_TASK (result)))
    breakpoint++;
  g_clear_object (&breakpoint->seeking);
  breakpoint->hits = hits;
  breakpoint->problem = error ? g_strdup (error->message) : NULL;
  self->pending_direction = 0;
  if (error)
    g_signal_emit (self, signals[MOVED], 0);
  if (pending_direction != 0 && !fray_cursor_continue (self, pending_direction > 0))
    g_signal_emit (self, signals[STOPPED], 0, FRAY_NO_INDEX);
}

static void
seek_hits (FrayCursor *self, FrayBreakpoint *breakpoint)
{
  fray_breakpoint_forget (breakpoint);
  if (breakpoint->kind != FRAY_BREAK_FORMULA || !self->timeline)
    return;
  breakpoint->seeking = g_cancellable_new ();
  fray_condition_find (self->timeline->run, breakpoint->text, breakpoint->seeking, on_hits_found, self);
}

static void
find_limit (FrayCursor *self)
{
  self->limit = fray_position_at_beat (FRAY_NO_INDEX);
  for (guint i = 0; self->timeline && i < MIN (fray_value_length (self->bookmarks), FRAY_MAX_BOOKMARKS);
       i++) {
    const FrayValue *bookmark = fray_value_at (self->bookmarks, i);

    if (fray_bookmark_question (bookmark) && !g_hash_table_contains (self->predictions, bookmark)) {
      self->limit = fray_bookmark_locate (self->timeline, bookmark);
      return;
    }
  }
}

static void
on_questions_changed (FrayCursor *self)
{
  find_limit (self);
  if (fray_position_compare (fray_cursor_get_exact (self), self->limit) > 0)
    fray_cursor_seek_exact (self, self->limit);
  else
    g_signal_emit (self, signals[MOVED], 0);
}

void
fray_cursor_set_timeline (FrayCursor *self, FrayTimeline *timeline, guint position)
{
  /* The panes use parts of the old timeline until they have handled the signals. */
  g_autoptr (FrayTimeline) old = self->timeline;

  self->timeline = timeline ? fray_timeline_ref (timeline) : NULL;
  find_limit (self);
  pause_at (self, fray_position_at_beat (position));
  self->frame = FRAY_NO_INDEX;
  self->previous = self->position;
  gboolean is_same_run = old && timeline && old->run == timeline->run;
  for (guint i = 0; !is_same_run && i < self->breakpoints->len; i++)
    seek_hits (self, &g_array_index (self->breakpoints, FrayBreakpoint, i));
  for (guint i = REPLACED; i <= PLAYED; i++)
    g_signal_emit (self, signals[i], 0);
}

FrayTimeline *
fray_cursor_get_timeline (FrayCursor *self)
{
  return self->timeline;
}

guint
fray_cursor_get_position (FrayCursor *self)
{
  return self->position;
}

FrayPosition
fray_cursor_get_exact (FrayCursor *self)
{
  return (FrayPosition){ self->position, self->moment };
}

guint
fray_cursor_get_frame (FrayCursor *self)
{
  return self->frame;
}

void
fray_cursor_set_frame (FrayCursor *self, guint call)
{
  fray_cursor_pause (self);
  self->frame = call;
  g_signal_emit (self, signals[MOVED], 0);
}

const FrayBeat *
fray_cursor_get_beat (FrayCursor *self)
{
  return self->timeline ? fray_timeline_beat (self->timeline, self->position) : NULL;
}

FrayState
fray_cursor_get_state (FrayCursor *self)
{
  return fray_state_at (self->timeline->replay, fray_cursor_get_beat (self)->seq);
}

const FrayRunQuestion *
fray_cursor_get_question (FrayCursor *self)
{
  const FrayBeat *beat = fray_cursor_get_beat (self);

  if (!beat || beat->question == FRAY_NO_INDEX)
    return NULL;
  return self->timeline->run->questions->pdata[beat->question];
}

FrayValue *
fray_cursor_get_bookmarks (FrayCursor *self)
{
  return self->bookmarks;
}

void
fray_cursor_set_bookmarks (FrayCursor *self, FrayValue *bookmarks)
{
  g_autoptr (FrayValue) old = self->bookmarks;

  self->bookmarks = fray_value_kind (bookmarks) == FRAY_VALUE_LIST ? fray_value_ref (bookmarks) : NULL;
  on_questions_changed (self);
}

const char *
fray_cursor_get_prediction (FrayCursor *self, const FrayValue *bookmark)
{
  return g_hash_table_lookup (self->predictions, bookmark);
}

void
fray_cursor_predict (FrayCursor *self, FrayValue *bookmark, const char *prediction)
{
  if (prediction)
    g_hash_table_replace (self->predictions, fray_value_ref (bookmark), g_strdup (prediction));
  else
    g_hash_table_remove (self->predictions, bookmark);
  on_questions_changed (self);
}

guint
fray_cursor_get_limit (FrayCursor *self)
{
  return self->limit.beat;
}

gboolean
fray_cursor_hides_future (FrayCursor *self)
{
  return self->presenting || self->limit.beat != FRAY_NO_INDEX;
}

const GArray *
fray_cursor_get_breakpoints (FrayCursor *self)
{
  return self->breakpoints;
}

void
fray_cursor_set_breakpoint (FrayCursor *self, FrayBreakKind kind, const char *text, gboolean enabled)
{
  guint index = fray_breakpoints_index (self->breakpoints, kind, text);

  if (index == FRAY_NO_INDEX) {
    FrayBreakpoint breakpoint = { kind, g_strdup (text), enabled };
    seek_hits (self, &breakpoint);
    g_array_append_val (self->breakpoints, breakpoint);
  } else {
    g_array_index (self->breakpoints, FrayBreakpoint, index).enabled = enabled;
  }
  g_signal_emit (self, signals[MOVED], 0);
}

void
fray_cursor_remove_breakpoint (FrayCursor *self, guint index)
{
  g_array_remove_index (self->breakpoints, index);
  self->pending_direction = 0;
  g_signal_emit (self, signals[MOVED], 0);
}

void
fray_cursor_ask_why (FrayCursor *self, const char *target, const char *id)
{
  g_autofree char *old_target = self->why_target;
  g_autofree char *old_id = self->why_id;

  self->why_target = g_strdup (target);
  self->why_id = g_strdup (id);
  fray_cursor_pause (self);
  g_signal_emit (self, signals[ASKED], 0);
}

const char *
fray_cursor_get_why (FrayCursor *self, const char **target)
{
  *target = self->why_target;
  return self->why_id;
}

guint
fray_cursor_get_previous (FrayCursor *self)
{
  return self->previous;
}

static gboolean
stop_on_way_to (FrayCursor *self, guint limit)
{
  guint which = 0;
  FrayPosition hit =
    fray_breakpoints_find (self->breakpoints, self->timeline, fray_cursor_get_exact (self), limit, &which);

  if (hit.beat == FRAY_NO_INDEX)
    return FALSE;
  fray_cursor_seek_exact (self, hit);
  g_signal_emit (self, signals[STOPPED], 0, which);
  return TRUE;
}

gboolean
fray_cursor_continue (FrayCursor *self, gboolean forward)
{
  if (is_seeking (self)) {
    self->pending_direction = forward ? 1 : -1;
    return TRUE;
  }
  return self->timeline && stop_on_way_to (self, forward ? self->limit.beat : 0);
}

gboolean
fray_cursor_get_presenting (FrayCursor *self)
{
  return self->presenting;
}

void
fray_cursor_set_presenting (FrayCursor *self, gboolean presenting)
{
  self->presenting = presenting;
  g_signal_emit (self, signals[MOVED], 0);
}

FrayPaneSet
fray_cursor_get_panes (FrayCursor *self)
{
  return self->panes;
}

static void
tell_arranged (FrayCursor *self)
{
  g_signal_emit (self, signals[ARRANGED], 0);
  g_signal_emit (self, signals[MOVED], 0);
}

void
fray_cursor_set_panes (FrayCursor *self, FrayPaneSet panes)
{
  self->panes = fray_pane_set_settle (panes);
  tell_arranged (self);
}

int
fray_cursor_get_zoom (FrayCursor *self)
{
  return self->zoom;
}

void
fray_cursor_set_zoom (FrayCursor *self, int zoom)
{
  self->zoom = CLAMP (zoom, FRAY_LEAST_ZOOM, FRAY_MOST_ZOOM);
  tell_arranged (self);
}

double
fray_cursor_get_zoom_factor (FrayCursor *self)
{
  return pow (ZOOM_STEP, self->zoom);
}

double
fray_cursor_get_text_scale (FrayCursor *self)
{
  return fray_cursor_get_zoom_factor (self) * (self->presenting ? PRESENTING_SCALE : 1);
}

void
fray_cursor_seek (FrayCursor *self, guint position)
{
  fray_cursor_seek_exact (self, fray_position_at_beat (position));
}

void
fray_cursor_seek_exact (FrayCursor *self, FrayPosition position)
{
  pause_at (self, position);
  g_signal_emit (self, signals[MOVED], 0);
  g_signal_emit (self, signals[PLAYED], 0);
}

void
fray_cursor_step (FrayCursor *self, FrayStep step, gboolean forward)
{
  if (self->timeline)
    fray_cursor_seek (self, fray_timeline_step (self->timeline, self->position, step, forward));
}

void
fray_cursor_step_line (FrayCursor *self, FrayLineStep step, gboolean forward)
{
  if (self->timeline)
    fray_cursor_seek_exact (self,
                            fray_position_step (self->timeline, fray_cursor_get_exact (self), step, forward));
}

void
fray_cursor_play (FrayCursor *self)
{
  if (self->playback == FRAY_PLAYBACK_ENDED)
    fray_cursor_seek (self, 0);
  if (self->playback != FRAY_PLAYBACK_PAUSED ||
      fray_position_compare (fray_cursor_get_exact (self), self->limit) == 0)
    return;
  self->playback = self->position == 0 ? FRAY_PLAYBACK_ENTRANCE : FRAY_PLAYBACK_PLAYING;
  self->segment = self->position == 0 ? NULL : fray_segments_after (self->timeline, self->position);
  g_signal_emit (self, signals[PLAYED], 0);
}

void
fray_cursor_pause (FrayCursor *self)
{
  pause_at (self, fray_cursor_get_exact (self));
  g_signal_emit (self, signals[PLAYED], 0);
}

FrayPlayback
fray_cursor_get_playback (FrayCursor *self)
{
  return self->playback;
}

gboolean
fray_cursor_is_playing (FrayCursor *self)
{
  return self->playback == FRAY_PLAYBACK_ENTRANCE || self->playback == FRAY_PLAYBACK_PLAYING;
}

static double
current_length (const FrayCursor *self)
{
  return self->segment ? fray_segment_seconds (self->segment) : ENTRANCE_SECONDS;
}

void
fray_cursor_advance (FrayCursor *self, double seconds)
{
  if (!fray_cursor_is_playing (self) || is_seeking (self))
    return;
  self->elapsed += seconds;
  /* A handler of “moved” may pause the playback. */
  while (fray_cursor_is_playing (self)) {
    /* Even the start of such a segment would give the answer away. */
    if (self->segment && self->segment->last > self->limit.beat) {
      if (!stop_on_way_to (self, self->limit.beat))
        fray_cursor_seek_exact (self, self->limit);
      return;
    }
    if (self->segment && self->position < self->segment->last &&
        self->elapsed >= fray_segment_impact (self->segment) * current_length (self)) {
      if (stop_on_way_to (self, self->segment->last))
        return;
      move_to (self, fray_position_at_beat (self->segment->last));
      g_signal_emit (self, signals[MOVED], 0);
      continue;
    }
    if (self->elapsed < current_length (self))
      break;
    self->elapsed -= current_length (self);
    self->playback = FRAY_PLAYBACK_PLAYING;
    self->segment = fray_segments_after (self->timeline, self->position);
    if (!self->segment)
      pause_at (self, fray_cursor_get_exact (self));
  }
  g_signal_emit (self, signals[PLAYED], 0);
}

const FraySegment *
fray_cursor_get_segment (FrayCursor *self, double *progress)
{
  *progress = MIN (self->elapsed / current_length (self), 1);
  return self->segment;
}
