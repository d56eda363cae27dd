/* A PDF's pages, their footers, and the text that flows over them. */
#include "draw/handout/fray-handout-paper.h"

#include "draw/paint/fray-caption.h"

#include <cairo-pdf.h>

#define PAGE_WIDTH 595 /* A4, in points. */
#define PAGE_HEIGHT 842
#define POINTS_PER_PIXEL 0.75
#define TOP_MARGIN 40 /* In points. */
#define FOOTER_GAP 12
#define LINE_GAP 2
#define MAX_TITLE_LENGTH 200
#define MAX_LINE_LENGTH 20000

gboolean
fray_paper_begin (FrayPaper *paper, const char *title, GError **error)
{
  g_autofree char *clean = fray_paint_clean_text (title, MAX_TITLE_LENGTH);

  *paper = (FrayPaper){ .page = 1, .footer = title };
  if (!fray_picture_begin (&paper->picture, FRAY_EXPORT_PDF, PAGE_WIDTH, PAGE_HEIGHT, error))
    return FALSE;
  paper->cr = paper->picture.cr;
  paper->layout = fray_export_layout_new ();
  cairo_pdf_surface_set_metadata (cairo_get_target (paper->cr), CAIRO_PDF_METADATA_TITLE, clean);
  cairo_translate (paper->cr, (PAGE_WIDTH - FRAY_PAPER_WIDTH * POINTS_PER_PIXEL) / 2, TOP_MARGIN);
  cairo_scale (paper->cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  return TRUE;
}

GBytes *
fray_paper_finish (FrayPaper *paper, GError **error)
{
  fray_paper_turn (paper);
  g_object_unref (paper->layout);
  return fray_picture_finish (&paper->picture, error);
}

FrayPaper
fray_paper_for_measuring (const FrayPaper *paper)
{
  return (FrayPaper){ .layout = paper->layout };
}

void
fray_paper_turn (FrayPaper *paper)
{
  FrayTextStyle style = { 10, fray_color_fade (fray_palette_get (FALSE)->ink, 0.7) };
  FrayBox box = { 0, FRAY_PAPER_HEIGHT + FOOTER_GAP, FRAY_PAPER_WIDTH - 40, 14 };
  g_autofree char *number = g_strdup_printf ("%u", paper->page++);

  fray_paint_text (paper->cr, paper->layout, paper->footer, box, style);
  box.width = FRAY_PAPER_WIDTH;
  style.align = 1;
  fray_paint_text (paper->cr, paper->layout, number, box, style);
  cairo_show_page (paper->cr);
  paper->y = 0;
}

void
fray_paper_make_room (FrayPaper *paper, double height)
{
  if (paper->cr && paper->y > 0 && paper->y + height > FRAY_PAPER_HEIGHT)
    fray_paper_turn (paper);
}

/* Keeps the line breaks of @text, and drops whatever a PDF cannot hold. */
static char *
clean_lines (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i]; i++) {
    g_autofree char *line = lines[i];
    lines[i] = fray_paint_clean_text (line, MAX_LINE_LENGTH);
  }
  return g_strjoinv ("\n", lines);
}

static PangoLayout *
lay_out (const FrayPaper *paper, const char *text, FrayParagraph paragraph)
{
  PangoLayout *layout = pango_layout_new (pango_layout_get_context (paper->layout));
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Sans");
  g_autoptr (PangoAttrList) attributes = NULL;
  g_autofree char *clean = clean_lines (text);
  g_autofree char *formatted = paragraph.is_caption ? fray_caption_format (clean, &attributes) : NULL;

  pango_font_description_set_absolute_size (font, paragraph.size * PANGO_SCALE);
  pango_font_description_set_weight (font, paragraph.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, pango_units_from_double (FRAY_PAPER_WIDTH - paragraph.indent));
  pango_layout_set_text (layout, formatted ? formatted : clean, -1);
  pango_layout_set_attributes (layout, attributes);
  return layout;
}

void
fray_paper_add_text (FrayPaper *paper, const char *text, FrayParagraph paragraph)
{
  g_autoptr (PangoLayout) layout = lay_out (paper, text, paragraph);
  g_autoptr (PangoLayoutIter) lines = pango_layout_get_iter (layout);
  FrayColor ink = fray_palette_get (FALSE)->ink;
  const char *label = paragraph.label;

  do {
    PangoRectangle extents;
    pango_layout_iter_get_line_extents (lines, NULL, &extents);
    double height = pango_units_to_double (extents.height);
    double ascent = pango_units_to_double (pango_layout_iter_get_baseline (lines) - extents.y);

    fray_paper_make_room (paper, height);
    if (paper->cr && label)
      fray_paint_text (paper->cr, paper->layout, label,
                       (FrayBox){ 0, paper->y, paragraph.indent - 8, height },
                       (FrayTextStyle){ paragraph.size, ink, TRUE, 1 });
    if (paper->cr) {
      fray_paint_color (paper->cr, ink);
      cairo_move_to (paper->cr, paragraph.indent + pango_units_to_double (extents.x), paper->y + ascent);
      pango_cairo_show_layout_line (paper->cr, pango_layout_iter_get_line_readonly (lines));
      cairo_new_path (paper->cr);
    }
    label = NULL;
    paper->y += height + LINE_GAP;
  } while (pango_layout_iter_next_line (lines));
}
