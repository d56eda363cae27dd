/* Draws a rule's lines in colour, with an arrow at the one that runs. */
#include "assist/fray-assist.h"
#include "draw/debugger/fray-drawing-private.h"

#include <glib/gi18n.h>

#define MARGIN 32 /* For the arrow and the line's number. */
#define INDENT 14
#define MAX_LINES 400
#define MAX_LINE_LENGTH 2000

static FrayColor
color_of (const FrayDrawing *drawing, FrayStyle style)
{
  switch (style) {
  case FRAY_STYLE_VERB:
  case FRAY_STYLE_CLAUSE:
  case FRAY_STYLE_OPERATOR:
    return fray_color_mix (drawing->palette->accent, drawing->palette->ink, 0.2);
  case FRAY_STYLE_LITERAL:
  case FRAY_STYLE_NUMBER:
  case FRAY_STYLE_TAG:
    return drawing->palette->gold;
  case FRAY_STYLE_STRING:
    return drawing->palette->good;
  case FRAY_STYLE_COMMENT:
    return fray_drawing_get_faint (drawing);
  default:
    return drawing->palette->ink;
  }
}

static void
set_line (const FrayDrawing *drawing, PangoLayout *code, const FrayListingLine *line)
{
  g_autofree char *text = fray_paint_clean_text (line->text, MAX_LINE_LENGTH);
  g_autoptr (GArray) highlights =
    fray_highlight (line->number > 0 ? FRAY_SYNTAX_STEPS : FRAY_SYNTAX_FORMULA, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen would read as a minus. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  for (guint i = 0; i < highlights->len; i++) {
    const FrayHighlight *highlight = &g_array_index (highlights, FrayHighlight, i);
    FrayColor color = color_of (drawing, highlight->style);
    PangoAttribute *attribute =
      pango_attr_foreground_new ((guint16) (color.red * G_MAXUINT16), (guint16) (color.green * G_MAXUINT16),
                                 (guint16) (color.blue * G_MAXUINT16));

    attribute->start_index = highlight->span.start;
    attribute->end_index = highlight->span.end;
    pango_attr_list_insert (attributes, attribute);
  }
  pango_layout_set_text (code, text, -1);
  pango_layout_set_attributes (code, attributes);
}

static PangoLayout *
new_code_layout (const FrayDrawing *drawing)
{
  PangoLayout *code = pango_layout_new (pango_layout_get_context (drawing->layout));
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Monospace");

  pango_font_description_set_absolute_size (font, FRAY_DRAWING_TEXT_SIZE * PANGO_SCALE);
  pango_layout_set_font_description (code, font);
  pango_layout_set_wrap (code, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_indent (code, -2 * INDENT * PANGO_SCALE);
  return code;
}

/* The arrow of a line that waits for a call is hollow. */
static void
draw_mark (const FrayDrawing *drawing, FrayBox box, gboolean waits)
{
  cairo_t *cr = drawing->cr;
  FrayColor color = waits ? drawing->palette->gold : drawing->palette->accent;

  fray_paint_fill (cr, box, 3, fray_color_fade (color, 0.18));
  cairo_move_to (cr, 3, box.y + 3.5);
  cairo_rel_line_to (cr, 8, 5);
  cairo_rel_line_to (cr, -8, 5);
  cairo_close_path (cr);
  fray_paint_color (cr, color);
  cairo_set_line_width (cr, 1.5);
  if (waits)
    cairo_stroke (cr);
  else
    cairo_fill (cr);
}

/* Returns its height. */
static double
draw_line (const FrayDrawing *drawing, const FrayCallStack *stack, PangoLayout *code, guint index,
           FrayBox box)
{
  const FrayListingLine *line = &g_array_index (stack->listing->lines, FrayListingLine, index);
  double x = MARGIN + MIN (line->depth * INDENT, box.width / 3);
  gboolean is_current = (int) index == stack->current;
  int height = 0;

  set_line (drawing, code, line);
  pango_layout_set_width (code, (int) (MAX (box.width - x - 2, 4 * INDENT) * PANGO_SCALE));
  pango_layout_get_pixel_size (code, NULL, &height);
  box.height = MAX (height + 2, FRAY_DRAWING_ROW);
  if (*line->text)
    fray_drawing_add_region (drawing, (FrayRegion){ box, g_strdup (line->text), FRAY_NO_INDEX, is_current });
  if (!drawing->cr)
    return box.height;

  if (is_current)
    draw_mark (drawing, box, stack->chosen > 0);
  if (line->number > 0) {
    g_autofree char *number = g_strdup_printf ("%u", line->number);
    fray_paint_text (drawing->cr, drawing->layout, number,
                     (FrayBox){ 0, box.y, MARGIN - 5, FRAY_DRAWING_ROW },
                     (FrayTextStyle){ FRAY_DRAWING_TEXT_SIZE, fray_drawing_get_faint (drawing), FALSE, 1 });
  }
  fray_paint_color (drawing->cr, drawing->palette->ink);
  cairo_move_to (drawing->cr, x, box.y + (box.height - height) / 2);
  pango_cairo_show_layout (drawing->cr, code);
  cairo_new_path (drawing->cr);
  return box.height;
}

/* The title, with what the rule overrides and how the call found it. Returns its height. */
static double
draw_head (const FrayDrawing *drawing, const FrayCallStack *stack, double width)
{
  FrayTextStyle note = { FRAY_DRAWING_TEXT_SIZE, drawing->palette->accent };
  FrayBox box = { 2, 0, width - 4 };
  FrayLookup lookup;

  box.y +=
    fray_drawing_add_paragraph (drawing, stack->listing->title, box, fray_drawing_get_style (drawing, TRUE));
  if (stack->listing->overrides)
    box.y += fray_drawing_add_paragraph (drawing, stack->listing->overrides, box, note);
  if (fray_call_stack_find_lookup (stack, &lookup) && lookup.found > 0) {
    g_autofree char *text = fray_lookup_describe (&lookup);
    box.y += fray_drawing_add_paragraph (drawing, text, box, note);
  }
  return box.y + 3;
}

double
fray_code_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width)
{
  if (!stack->listing)
    return 0;
  g_autoptr (PangoLayout) code = new_code_layout (drawing);
  guint first = stack->current >= MAX_LINES ? stack->current - MAX_LINES / 2 : 0;
  double y = draw_head (drawing, stack, width);

  for (guint i = first; i < MIN (stack->listing->lines->len, first + MAX_LINES); i++)
    y += draw_line (drawing, stack, code, i, (FrayBox){ 0, y, width });
  return y;
}
