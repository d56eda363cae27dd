/* Some rows of the sequence diagram as a picture, drawn as the window draws them but with nothing cut
 * short. */
#include "base/fray-error.h"
#include "draw/diagram/fray-export-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_COLUMN 120
#define LABEL_ROOM 50
#define MAX_TEXT_WIDTH 1600
#define PAGE_WIDTH 595 /* A4, in points. */
#define PAGE_HEIGHT 842
#define PAGE_MARGIN 32
#define MAX_PAGE_SCALE 0.75

static double
measure (PangoLayout *layout, const char *text)
{
  return fray_paint_measure (layout, text, (FrayTextStyle){ .size = 12, .bold = TRUE }, MAX_TEXT_WIDTH, 0);
}

FrayDiagramView
fray_export_fit_view (const FrayDiagram *diagram, const GArray *lifelines, guint first, guint end,
                      PangoLayout *layout)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);
  double column = MIN_COLUMN, widest = 0;

  for (guint i = 0; i < lifelines->len; i++) {
    g_autofree char *name = fray_timeline_lifeline_name (timeline, g_array_index (lifelines, guint, i),
                                                         fray_diagram_beat_at (diagram, end - 1));
    column = fmax (column, measure (layout, name) + 24);
  }
  for (guint row = first; row < end; row++) {
    const FrayBeat *beat = fray_timeline_beat (timeline, fray_diagram_beat_at (diagram, row));
    g_autofree char *label = fray_diagram_label (diagram, row);
    guint left = 0;

    while (left + 1 < lifelines->len && g_array_index (lifelines, guint, left) != beat->from &&
           g_array_index (lifelines, guint, left) != beat->to)
      left++;
    /* A label begins just right of its arrow's left end. */
    widest = fmax (widest, measure (layout, label) + LABEL_ROOM +
                             (fray_beat_is_divider (beat) ? 0 : (left + 0.5) * column));
  }
  return (FrayDiagramView){
    .lifelines = lifelines,
    .top = (double) first * FRAY_DIAGRAM_ROW_HEIGHT,
    .width = FRAY_DIAGRAM_GUTTER + fmax (column * lifelines->len, widest),
    .spare = fmax (widest - column * lifelines->len, 0),
    .height = FRAY_DIAGRAM_HEAD_HEIGHT + (double) (end - first) * FRAY_DIAGRAM_ROW_HEIGHT,
    .current = FRAY_NO_INDEX,
    .palette = fray_palette_get (FALSE),
  };
}

/* Draws the page that begins at the row @first, with only the lifelines that it uses. Returns its end. */
static guint
draw_page (const FrayDiagram *diagram, guint first, guint limit, cairo_t *cr, PangoLayout *layout)
{
  const double width = PAGE_WIDTH - 2 * PAGE_MARGIN, height = PAGE_HEIGHT - 2 * PAGE_MARGIN;
  g_autoptr (GArray) lifelines = NULL;
  FrayDiagramView view = { 0 };
  double scale = MAX_PAGE_SCALE;
  guint end = first;

  /* A wide page is scaled down, which makes room for more rows. */
  for (guint pass = 0; pass < 2; pass++) {
    end =
      MIN (limit, first + (guint) ((height / scale - FRAY_DIAGRAM_HEAD_HEIGHT) / FRAY_DIAGRAM_ROW_HEIGHT));
    g_clear_pointer (&lifelines, g_array_unref);
    lifelines = fray_diagram_lifelines (diagram, first, end - first);
    view = fray_export_fit_view (diagram, lifelines, first, end, layout);
    view.width = fmax (view.width, width / scale);
    scale = width / view.width;
  }
  cairo_save (cr);
  cairo_translate (cr, PAGE_MARGIN, PAGE_MARGIN);
  cairo_scale (cr, scale, scale);
  fray_diagram_draw (diagram, &view, cr, layout);
  cairo_restore (cr);
  return end;
}

static GBytes *
draw_pages (const FrayDiagram *diagram, guint first, guint end, PangoLayout *layout, GError **error)
{
  FrayTextStyle style = { 9, fray_palette_get (FALSE)->ink, FALSE, 0.5 };
  FrayPicture picture;

  if (!fray_picture_begin (&picture, FRAY_EXPORT_PDF, PAGE_WIDTH, PAGE_HEIGHT, error))
    return NULL;
  for (guint page = 1; first < end; page++) {
    g_autofree char *number = g_strdup_printf ("%u", page);
    first = draw_page (diagram, first, end, picture.cr, layout);
    fray_paint_text (picture.cr, layout, number, (FrayBox){ 0, PAGE_HEIGHT - PAGE_MARGIN, PAGE_WIDTH, 16 },
                     style);
    cairo_show_page (picture.cr);
  }
  return fray_picture_finish (&picture, error);
}

gboolean
fray_export_find_rounds (const FrayDiagram *diagram, guint first_round, guint last_round, guint *first,
                         guint *end, GError **error)
{
  const FrayTimeline *timeline = fray_diagram_get_timeline (diagram);

  *first = fray_diagram_find_round (diagram, first_round);
  *end = fray_diagram_find_round (diagram, last_round + 1);
  if (*first >= *end)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no round %u; the battle’s last is %u"),
                 first_round, fray_timeline_beat (timeline, timeline->beats->len - 1)->round);
  return *first < *end;
}

GBytes *
fray_export_sequence (const FrayDiagram *diagram, guint first, guint end, FrayExportFormat format,
                      GError **error)
{
  FrayPicture picture;

  if (format >= FRAY_EXPORT_PLANTUML)
    return fray_export_sequence_text (diagram, first, end, format);

  g_autoptr (PangoLayout) layout = fray_export_layout_new ();
  if (format == FRAY_EXPORT_PDF)
    return draw_pages (diagram, first, end, layout, error);
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, first, end - first);
  FrayDiagramView view = fray_export_fit_view (diagram, lifelines, first, end, layout);
  if (!fray_picture_begin (&picture, format, view.width + FRAY_DIAGRAM_GUTTER, view.height + 8, error))
    return NULL;
  fray_diagram_draw (diagram, &view, picture.cr, layout);
  return fray_picture_finish (&picture, error);
}
