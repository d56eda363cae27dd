#include "replay/fray-cursor.h"

#define ENTRANCE_SECONDS 0.7

struct _FrayCursor {
  GObject parent_instance;
  FrayTimeline *timeline;
  guint position;
  FrayPlayback playback;
  const FraySegment *segment;
  double elapsed; /* Of the segment or the entrance. */
  FrayValue *bookmarks;
  GHashTable *breakpoints;
  gboolean presenting;
};

G_DEFINE_FINAL_TYPE (FrayCursor, fray_cursor, G_TYPE_OBJECT)

enum { REPLACED, MOVED, PLAYED, N_SIGNALS };
static guint signals[N_SIGNALS];

static void
fray_cursor_finalize (GObject *object)
{
  g_clear_pointer (&FRAY_CURSOR (object)->timeline, fray_timeline_unref);
  fray_value_unref (FRAY_CURSOR (object)->bookmarks);
  g_hash_table_unref (FRAY_CURSOR (object)->breakpoints);
  G_OBJECT_CLASS (fray_cursor_parent_class)->finalize (object);
}

static void
fray_cursor_class_init (FrayCursorClass *klass)
{
  static const char *const names[N_SIGNALS] = { "replaced", "moved", "played" };

  G_OBJECT_CLASS (klass)->finalize = fray_cursor_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] =
      g_signal_new (names[i], FRAY_TYPE_CURSOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_cursor_init (FrayCursor *self)
{
  self->playback = FRAY_PLAYBACK_LOADING;
  self->breakpoints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

FrayCursor *
fray_cursor_new (void)
{
  return g_object_new (FRAY_TYPE_CURSOR, NULL);
}

static void
rest_at (FrayCursor *self, guint position)
{
  guint last = self->timeline ? self->timeline->beats->len - 1 : 0;

  self->position = MIN (position, last);
  self->segment = NULL;
  self->elapsed = 0;
  if (!self->timeline)
    self->playback = FRAY_PLAYBACK_LOADING;
  else
    self->playback = self->position == last ? FRAY_PLAYBACK_ENDED : FRAY_PLAYBACK_PAUSED;
}

void
fray_cursor_set_timeline (FrayCursor *self, FrayTimeline *timeline, guint position)
{
  /* The panes hold parts of the old one until they have heard. */
  g_autoptr (FrayTimeline) old = self->timeline;

  self->timeline = timeline ? fray_timeline_ref (timeline) : NULL;
  rest_at (self, position);
  for (guint i = 0; i < N_SIGNALS; i++)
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

const FrayQuestion *
fray_cursor_get_question (FrayCursor *self)
{
  const FrayBeat *beat = fray_cursor_get_beat (self);
  return beat && beat->question != FRAY_NONE ? self->timeline->run->questions->pdata[beat->question] : NULL;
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
  g_signal_emit (self, signals[MOVED], 0);
}

GHashTable *
fray_cursor_get_breakpoints (FrayCursor *self)
{
  return self->breakpoints;
}

void
fray_cursor_toggle_breakpoint (FrayCursor *self, const char *place)
{
  if (!g_hash_table_remove (self->breakpoints, place))
    g_hash_table_add (self->breakpoints, g_strdup (place));
  g_signal_emit (self, signals[MOVED], 0);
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

void
fray_cursor_seek (FrayCursor *self, guint position)
{
  rest_at (self, position);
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
fray_cursor_play (FrayCursor *self)
{
  if (self->playback == FRAY_PLAYBACK_ENDED)
    fray_cursor_seek (self, 0);
  if (self->playback != FRAY_PLAYBACK_PAUSED)
    return;
  self->playback = self->position == 0 ? FRAY_PLAYBACK_ENTRANCE : FRAY_PLAYBACK_PLAYING;
  self->segment = self->position == 0 ? NULL : fray_segments_after (self->timeline, self->position);
  g_signal_emit (self, signals[PLAYED], 0);
}

void
fray_cursor_pause (FrayCursor *self)
{
  rest_at (self, self->position);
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
  if (!fray_cursor_is_playing (self))
    return;
  self->elapsed += seconds;
  /* A pane that hears of a move may pause. */
  while (fray_cursor_is_playing (self)) {
    if (self->segment && self->position < self->segment->last &&
        self->elapsed >= fray_segment_impact (self->segment) * current_length (self)) {
      self->position = self->segment->last;
      g_signal_emit (self, signals[MOVED], 0);
      continue;
    }
    if (self->elapsed < current_length (self))
      break;
    self->elapsed -= current_length (self);
    self->playback = FRAY_PLAYBACK_PLAYING;
    self->segment = fray_segments_after (self->timeline, self->position);
    if (!self->segment)
      rest_at (self, self->position);
  }
  g_signal_emit (self, signals[PLAYED], 0);
}

const FraySegment *
fray_cursor_get_segment (FrayCursor *self, double *progress)
{
  *progress = MIN (self->elapsed / current_length (self), 1);
  return self->segment;
}
