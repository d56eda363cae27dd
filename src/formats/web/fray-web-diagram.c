/* The sequence diagram, in sections of a round or less. Each has only the lifelines that it uses, as the
 * window's diagram has, and its heads are a picture of their own so that they can stay in sight. */
#include "formats/web/fray-web-private.h"

#include <math.h>

#define ROW FRAY_DIAGRAM_ROW_HEIGHT
#define HEAD FRAY_DIAGRAM_HEAD_HEIGHT
#define FEWEST_ROWS 8 /* A shorter round shares the section of the next. */
#define MOST_ROWS 40
#define LEAST_WIDTH 560
#define MARGIN 24         /* Left of a lifeline that is scrolled to. */
#define ROOM_FOR_CALLS 90 /* At the right, for their long labels. */

typedef struct {
  const FrayDiagram *diagram;
  FrayDiagramView view;
} Section;

static const FrayBeat *
beat_on (const FrayWebPage *page, guint row)
{
  return fray_timeline_beat (page->timeline, fray_diagram_beat_at (page->diagram, row));
}

/* A section ends at a question, since its heads would tell who is yet to take part. */
static guint
find_section_end (const FrayWebPage *page, guint first)
{
  guint limit = fray_web_page_row_of (page, page->count - 1) + 1;

  for (guint i = 0; i < page->stops->len; i++) {
    const FrayStop *stop = &g_array_index (page->stops, FrayStop, i);
    guint row = fray_diagram_row_of (page->diagram, stop->position.beat);

    if (stop->question && row >= first)
      limit = MIN (limit, row + 1);
  }

  guint end = MIN (first + FEWEST_ROWS, limit);
  while (end < limit && end - first < MOST_ROWS && beat_on (page, end)->kind != FRAY_BEAT_ROUND)
    end++;
  return end;
}

static void
draw_section (cairo_t *cr, PangoLayout *layout, gpointer data)
{
  const Section *section = data;

  fray_diagram_draw (section->diagram, &section->view, cr, layout);
}

/* Where the row of @beat begins to matter, for scrolling sideways to it: at its arrow's left end. */
static double
find_left_end (const FrayDiagramView *view, const FrayBeat *beat)
{
  guint column = 0;

  if (fray_beat_is_divider (beat))
    return view->width / 2 - 100;
  while (column + 1 < view->lifelines->len && g_array_index (view->lifelines, guint, column) != beat->from &&
         g_array_index (view->lifelines, guint, column) != beat->to)
    column++;
  double pitch = (view->width - view->spare - FRAY_DIAGRAM_GUTTER) / view->lifelines->len;
  return MAX ((column + 0.5) * pitch - MARGIN, 0);
}

/* Of the rows from @first up to @end. @step is its first, and is moved past its last. */
static void
write_section (const FrayWebPage *page, guint first, guint end, guint *step, GString *markup)
{
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (page->diagram, first, end - first);
  double spare = page->timeline->detail == FRAY_DETAIL_CALLS ? ROOM_FOR_CALLS : 0;
  double width = ceil (MAX (fray_diagram_least_width (lifelines->len) + spare, LEAST_WIDTH));
  double height = (double) (end - first) * ROW;
  Section section = { page->diagram,
                      { .lifelines = lifelines,
                        .top = (double) first * ROW,
                        .width = width,
                        .spare = spare,
                        .height = HEAD + height,
                        .current = FRAY_NO_INDEX } };
  guint heads[FRAY_WEB_THEMES], rows[FRAY_WEB_THEMES];

  for (int dark = 0; dark < FRAY_WEB_THEMES; dark++) {
    section.view.palette = fray_palette_get (dark);
    /* Cairo leaves out all that lies beyond the surface. */
    heads[dark] = fray_web_canvas_draw (page->canvas, width, HEAD, draw_section, &section);
    rows[dark] = fray_web_canvas_draw (page->canvas, width, HEAD + height, draw_section, &section);
  }
  g_string_append_printf (markup, "<div class='section' data-step='%u' data-rows='%u'>", *step, end - first);
  fray_web_append_picture (markup, "heads", (FrayBox){ 0, 0, width, HEAD }, heads);
  fray_web_append_picture (g_string_append (markup, "<div class='rows'>"), "arrows",
                           (FrayBox){ 0, HEAD, width, height }, rows);
  g_string_append (markup, "</div></div>\n");
  for (; *step < page->count && fray_web_page_row_of (page, *step) < end; ++*step) {
    FrayValue *map = fray_value_at (page->steps, *step);
    guint row = fray_web_page_row_of (page, *step);

    fray_value_add_number (map, "row", row - first);
    fray_value_add_number (map, "left", round (find_left_end (&section.view, beat_on (page, row))));
  }
}

void
fray_web_write_diagram (const FrayWebPage *page, GString *markup)
{
  guint step = 0;

  while (step < page->count && !g_cancellable_is_cancelled (page->cancellable)) {
    guint first = fray_web_page_row_of (page, step);
    write_section (page, first, find_section_end (page, first), &step, markup);
  }
}
