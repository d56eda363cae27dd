/* Chooses the steps of a page: each row of its diagram, each stop and, if there are few enough, each line. */
#include "formats/web/fray-web-private.h"

#define MAX_STEPS_WITH_LINES 1500

static int
compare_positions (gconstpointer a, gconstpointer b)
{
  return fray_position_compare (*(const FrayPosition *) a, *(const FrayPosition *) b);
}

/* Adds every place at which the debugger stops, up to the beat @last. Adds none if they are too many. */
static void
add_lines (const FrayTimeline *timeline, GArray *positions, guint first, guint last)
{
  FrayPosition at = fray_position_at_beat (first);
  guint others = positions->len;

  while (at.beat < last && positions->len - others <= MAX_STEPS_WITH_LINES) {
    g_array_append_val (positions, at);
    at = fray_position_step (timeline, at, FRAY_LINE_INTO, TRUE);
  }
  if (at.beat < last)
    g_array_set_size (positions, others);
}

GArray *
fray_web_list_positions (const FrayLessonDiagram *lesson)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (lesson->diagram);
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (FrayPosition));
  guint kept = 0;

  for (guint row = lesson->first_row; row < lesson->end_row; row++) {
    FrayPosition position = fray_position_at_beat (fray_diagram_beat_at (lesson->diagram, row));
    g_array_append_val (positions, position);
  }
  for (guint i = 0; i < lesson->stops->len; i++) {
    g_array_append_val (positions, g_array_index (lesson->stops, FrayStop, i).position);
    g_array_append_val (positions, g_array_index (lesson->stops, FrayStop, i).end);
  }
  if (timeline->detail == FRAY_DETAIL_CALLS)
    add_lines (timeline, positions, fray_diagram_beat_at (lesson->diagram, lesson->first_row),
               fray_diagram_beat_at (lesson->diagram, lesson->end_row - 1));
  g_array_sort (positions, compare_positions);

  FrayPosition *all = (FrayPosition *) positions->data;
  for (guint i = 0; i < positions->len; i++)
    if (kept == 0 || fray_position_compare (all[kept - 1], all[i]) != 0)
      all[kept++] = all[i];
  return g_array_set_size (positions, kept);
}

FrayPosition
fray_web_page_position_of (const FrayWebPage *page, guint step)
{
  return g_array_index (page->positions, FrayPosition, step);
}

guint
fray_web_page_beat_of (const FrayWebPage *page, guint step)
{
  return fray_web_page_position_of (page, step).beat;
}

guint
fray_web_page_row_of (const FrayWebPage *page, guint step)
{
  return fray_diagram_row_of (page->diagram, fray_web_page_beat_of (page, step));
}

guint
fray_web_page_find_step (const FrayWebPage *page, FrayPosition position)
{
  guint low = 0;

  for (guint high = page->count; low + 1 < high;) {
    guint middle = (low + high) / 2;
    if (fray_position_compare (fray_web_page_position_of (page, middle), position) <= 0)
      low = middle;
    else
      high = middle;
  }
  return low;
}
