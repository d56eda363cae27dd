/* Finds each bookmark in a timeline, and keeps those of the part that is wanted. */
#include "debug/fray-lesson-stops.h"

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
