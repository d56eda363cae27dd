/* Finds each bookmark in a timeline, and keeps those of the part that is wanted. */
#include "debug/fray-lesson-stops.h"

#include "debug/fray-call-stack.h"
#include "replay/fray-state.h"

static int
compare_stops (gconstpointer a, gconstpointer b)
{
  return fray_position_compare (((const FrayStop *) a)->position, ((const FrayStop *) b)->position);
}

static void
allow_comparisons (const FrayTimeline *timeline, GArray *stops)
{
  guint limit = FRAY_NO_INDEX;

  for (guint i = stops->len; i > 0; i--) {
    FrayStop *stop = &g_array_index (stops, FrayStop, i - 1);
    guint before = 0, after = 0;

    fray_position_find_span (timeline, stop->end, &before, &after);
    stop->may_compare = after <= limit;
    if (stop->question)
      limit = stop->position.beat;
  }
}

static guint
seq_at (const FrayTimeline *timeline, guint beat)
{
  return fray_timeline_beat (timeline, beat)->seq;
}

/* The track that the result @seq changes: that of its stat, or else its target's effects. May be NULL. */
static const FrayTrack *
find_track (const FrayReplay *replay, guint seq)
{
  FrayValue *result = fray_replay_result (replay, seq)->value;
  const FrayEntity *target = fray_replay_target (replay, fray_value_get_string (result, "target"));
  const char *stat = fray_value_get_string (result, "stat");

  if (!target)
    return NULL;
  return stat ? fray_track_find (target->stats, stat) : &target->aspects[FRAY_ASPECT_EFFECTS];
}

/* Whether after @seq results @track stands as a result between @asked and its answer left it. */
static gboolean
holds_answer (const FrayTimeline *timeline, guint seq, const FrayTrack *track, const FrayStop *asked)
{
  guint written = 0;

  fray_state_read (fray_state_at (timeline->replay, seq), track, &written);
  return written > seq_at (timeline, asked->position.beat) && written <= seq_at (timeline, asked->end.beat);
}

static gboolean
shows_result (const FrayTimeline *timeline, guint beat, const FrayStop *asked)
{
  guint last = seq_at (timeline, asked->end.beat);

  for (guint seq = seq_at (timeline, asked->position.beat) + 1; seq <= last; seq++)
    if (holds_answer (timeline, seq_at (timeline, beat), find_track (timeline->replay, seq), asked))
      return TRUE;
  return FALSE;
}

gboolean
fray_stops_row_tells_answer (const FrayTimeline *timeline, const GArray *stops, guint index, guint beat)
{
  const FrayBeat *row = fray_timeline_beat (timeline, beat);

  for (guint i = 0; row->kind == FRAY_BEAT_RESULT && i < index; i++) {
    const FrayStop *asked = &g_array_index (stops, FrayStop, i);

    for (guint back = 0; asked->question && back < MIN (row->count, row->seq); back++)
      if (holds_answer (timeline, row->seq - back - 1, find_track (timeline->replay, row->seq - back), asked))
        return TRUE;
  }
  return FALSE;
}

static gboolean
is_within_answer (const FrayTimeline *timeline, const FrayStop *stop, const FrayStop *asked)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, stop->position, FRAY_NO_INDEX);

  for (guint i = 0; i < stack->frames->len; i++) {
    FrayPosition call = fray_position_of_moment (timeline, fray_call_stack_frame (stack, i)->call);
    if (fray_position_compare (call, asked->position) > 0 && fray_position_compare (call, asked->end) <= 0)
      return TRUE;
  }
  return stop->position.beat <= asked->end.beat;
}

gboolean
fray_stop_compares (const FrayTimeline *timeline, const FrayStop *stop)
{
  gboolean is_change = stop->end.moment == FRAY_NO_INDEX &&
                       fray_timeline_beat (timeline, stop->end.beat)->kind == FRAY_BEAT_RESULT;

  return stop->may_compare && (is_change || stop->panes & FRAY_PANE_BEFORE_AFTER);
}

gboolean
fray_stops_show_earlier_answer (const FrayTimeline *timeline, const GArray *stops, guint index)
{
  const FrayStop *stop = &g_array_index (stops, FrayStop, index);
  guint before = 0, after = 0;

  fray_position_find_span (timeline, stop->position, &before, &after);
  for (guint i = 0; i < index; i++) {
    const FrayStop *asked = &g_array_index (stops, FrayStop, i);

    if (!asked->question)
      continue;
    if (is_within_answer (timeline, stop, asked))
      return TRUE;
    if ((stop->panes & FRAY_PANE_OBJECTS) && shows_result (timeline, stop->position.beat, asked))
      return TRUE;
    if (fray_stop_compares (timeline, stop) &&
        (shows_result (timeline, before, asked) || shows_result (timeline, after, asked)))
      return TRUE;
  }
  return fray_stops_row_tells_answer (timeline, stops, index, stop->position.beat);
}

GArray *
fray_stops_list (const FrayTimeline *timeline, FrayValue *bookmarks, guint first, guint last)
{
  GArray *stops = g_array_new (FALSE, FALSE, sizeof (FrayStop));

  for (guint i = 0; i < MIN (fray_value_length (bookmarks), FRAY_MAX_BOOKMARKS); i++) {
    FrayValue *bookmark = fray_value_at (bookmarks, i);
    FrayStop stop = { bookmark, fray_bookmark_question (bookmark), fray_bookmark_locate (timeline, bookmark),
                      fray_bookmark_locate_end (timeline, bookmark),
                      fray_pane_set_from_value (fray_value_get (bookmark, "panes")) };

    if (stop.position.beat < first || stop.end.beat > last) {
      if (i > 0 || !fray_bookmarks_title (bookmarks))
        continue;
      stop.question = NULL;
      stop.position = stop.end = fray_position_at_beat (first);
    }
    g_array_append_val (stops, stop);
  }
  g_array_sort (stops, compare_stops);
  allow_comparisons (timeline, stops);
  return stops;
}
