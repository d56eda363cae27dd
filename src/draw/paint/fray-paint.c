/* Palettes, colours, rounded boxes and text: what every drawing is made of. */
#include "draw/paint/fray-paint.h"

#include <math.h>

#define RGB(hex)                                                                                             \
  {                                                                                                          \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex) &0xff) / 255.0, 1                           \
  }
#define MAX_TEXT_LENGTH 500  /* More than any box holds; shaping a longer text would only cost time. */
#define MAX_REMEMBERED 20000 /* Layouts. */
#define LINE_SEPARATOR 0x2028
#define PARAGRAPH_SEPARATOR 0x2029
#define REPLACEMENT_CHARACTER 0xfffd

const FrayPalette *
fray_palette_get (gboolean dark)
{
  static const FrayPalette palettes[] = {
    { FALSE, RGB (0xffffff), RGB (0x26262b), RGB (0x1c71d8), RGB (0x1b8553), RGB (0xc01c28), RGB (0x9c6e03) },
    { TRUE, RGB (0x1e1e1e), RGB (0xf0f0f2), RGB (0x78aeed), RGB (0x8ff0a4), RGB (0xff7b63), RGB (0xf8d45c) },
  };
  return &palettes[!!dark];
}

const FrayPalette *
fray_palette_get_high_contrast (gboolean dark)
{
  static const FrayPalette palettes[] = {
    { FALSE, RGB (0xffffff), RGB (0x000000), RGB (0x0b4596), RGB (0x0a5230), RGB (0x960f1a), RGB (0x664700),
      TRUE },
    { TRUE, RGB (0x121212), RGB (0xffffff), RGB (0x9cc7fa), RGB (0x8ff0a4), RGB (0xffa494), RGB (0xf8d45c),
      TRUE },
  };
  return &palettes[!!dark];
}

double
fray_palette_strength (const FrayPalette *palette, double usual)
{
  return palette->high_contrast ? (1 + usual) / 2 : usual;
}

FrayColor
fray_color_from_hex (guint32 rgb)
{
  return (FrayColor) RGB (rgb);
}

FrayColor
fray_color_parse (const char *text, FrayColor fallback)
{
  PangoColor color;

  if (!text || !pango_color_parse (&color, text))
    return fallback;
  return (FrayColor){ color.red / 65535.0, color.green / 65535.0, color.blue / 65535.0, 1 };
}

FrayColor
fray_color_mix (FrayColor a, FrayColor b, double share)
{
  return (FrayColor){ a.red + (b.red - a.red) * share, a.green + (b.green - a.green) * share,
                      a.blue + (b.blue - a.blue) * share, a.alpha + (b.alpha - a.alpha) * share };
}

FrayColor
fray_color_fade (FrayColor color, double alpha)
{
  color.alpha *= alpha;
  return color;
}

FrayColor
fray_color_nth (guint index)
{
  /* Steps of the golden angle round the colour wheel, from blue. */
  double hue = 3.9 + index * 2.399963;
  return (FrayColor){ 0.52 + 0.33 * cos (hue), 0.48 + 0.24 * cos (hue - 2.094),
                      0.52 + 0.33 * cos (hue + 2.094), 1 };
}

FrayColor
fray_color_of_fighter (FrayState state, const FrayEntity *fighter)
{
  FrayValue *look =
    fray_state_get (fray_state_at (state.replay, MAX (state.seq, fighter->born)), fighter, FRAY_ASPECT_LOOK);
  return fray_color_parse (fray_value_get_string (look, "color"), fray_color_nth (fighter->index));
}

FrayBox
fray_box_inset (FrayBox box, double by)
{
  return (FrayBox){ box.x + by, box.y + by, MAX (box.width - 2 * by, 0), MAX (box.height - 2 * by, 0) };
}

void
fray_paint_color (cairo_t *cr, FrayColor color)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}

void
fray_paint_round (cairo_t *cr, FrayBox box, double radius)
{
  double r = MAX (MIN (radius, MIN (box.width, box.height) / 2), 0);

  cairo_new_sub_path (cr);
  cairo_arc (cr, box.x + box.width - r, box.y + r, r, -G_PI_2, 0);
  cairo_arc (cr, box.x + box.width - r, box.y + box.height - r, r, 0, G_PI_2);
  cairo_arc (cr, box.x + r, box.y + box.height - r, r, G_PI_2, G_PI);
  cairo_arc (cr, box.x + r, box.y + r, r, G_PI, G_PI + G_PI_2);
  cairo_close_path (cr);
}

void
fray_paint_fill (cairo_t *cr, FrayBox box, double radius, FrayColor color)
{
  fray_paint_round (cr, box, radius);
  fray_paint_color (cr, color);
  cairo_fill (cr);
}

void
fray_paint_outline (cairo_t *cr, FrayBox box, double radius, FrayColor color, double width)
{
  fray_paint_round (cr, fray_box_inset (box, width / 2), radius);
  fray_paint_color (cr, color);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

/* Unicode sets these aside for programs' own use. Cairo refuses some of them in a PDF, and XML does too. */
static gboolean
is_noncharacter (gunichar c)
{
  return (c >= 0xfdd0 && c <= 0xfdef) || (c & 0xfffe) == 0xfffe;
}

char *
fray_paint_clean_text (const char *text, guint max_length)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) strnlen (text, 4 * ((gsize) max_length + 1)));
  GString *clean = g_string_new (NULL);
  const char *at = valid;

  for (guint length = 0; *at && length < max_length; length++, at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    if (g_unichar_iscntrl (c) || c == LINE_SEPARATOR || c == PARAGRAPH_SEPARATOR)
      g_string_append_c (clean, ' ');
    else
      g_string_append_unichar (clean, is_noncharacter (c) ? REPLACEMENT_CHARACTER : c);
  }
  if (*at)
    g_string_append (clean, "…");
  return g_string_free (clean, FALSE);
}

static G_DEFINE_QUARK (fray_diversion, diversion);
static G_DEFINE_QUARK (fray_twins, twins);

void
fray_paint_divert (PangoLayout *layout, FrayDiversion *diversion)
{
  g_object_set_qdata (G_OBJECT (layout), diversion_quark (), diversion);
  g_object_set_qdata_full (G_OBJECT (layout), twins_quark (),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref),
                           (GDestroyNotify) g_hash_table_unref);
}

void
fray_paint_stamp (cairo_t *cr, PangoLayout *layout, const char *key, FrayBox box, FrayStampFunc draw,
                  gconstpointer data)
{
  FrayDiversion *diversion = layout ? g_object_get_qdata (G_OBJECT (layout), diversion_quark ()) : NULL;

  if (diversion) {
    diversion->stamp (diversion, cr, key, box, draw, data);
    return;
  }
  cairo_save (cr);
  cairo_translate (cr, box.x, box.y);
  draw (cr, box.width, box.height, data);
  cairo_restore (cr);
}

/* @layout, or for a diverted one its twin that has been laid out before. */
static PangoLayout *
find_twin (PangoLayout *layout)
{
  GHashTable *twins = g_object_get_qdata (G_OBJECT (layout), twins_quark ());

  if (!twins)
    return layout;

  const PangoFontDescription *font = pango_layout_get_font_description (layout);
  g_autofree char *key = g_strdup_printf (
    "%d %d %d %d %d %s", pango_font_description_get_size (font), pango_font_description_get_weight (font),
    pango_layout_get_alignment (layout), pango_layout_get_width (layout), pango_layout_get_height (layout),
    pango_layout_get_text (layout));
  PangoLayout *twin = g_hash_table_lookup (twins, key);
  if (!twin) {
    if (g_hash_table_size (twins) == MAX_REMEMBERED)
      g_hash_table_remove_all (twins);
    twin = pango_layout_copy (layout);
    g_hash_table_insert (twins, g_steal_pointer (&key), twin);
  }
  return twin;
}

/* Returns the layout to read the result from. */
static PangoLayout *
set_text (PangoLayout *layout, const char *text, FrayTextStyle style, double width, double height)
{
  PangoFontDescription *font = pango_font_description_new ();

  pango_font_description_set_absolute_size (font, MAX (round (style.size), 1) * PANGO_SCALE);
  pango_font_description_set_weight (font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  gboolean centers_lines = style.wrap && style.align > 0;
  pango_layout_set_alignment (layout, centers_lines ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
  pango_layout_set_width (layout, (int) (CLAMP (width, 1, 100000) * PANGO_SCALE));
  pango_layout_set_height (layout, style.wrap ? (int) (MAX (height, 1) * PANGO_SCALE) : -1);
  g_autofree char *shown = fray_paint_clean_text (text, MAX_TEXT_LENGTH);
  pango_layout_set_text (layout, shown, -1);
  return find_twin (layout);
}

double
fray_paint_measure (PangoLayout *layout, const char *text, FrayTextStyle style, double width, double height)
{
  int taken = 0;

  pango_layout_get_pixel_size (set_text (layout, text, style, width, height), &taken, NULL);
  return taken;
}

static void
draw_text (cairo_t *cr, PangoLayout *layout, double x, double y, FrayTextStyle style)
{
  if (style.outline.alpha > 0) {
    cairo_move_to (cr, x, y);
    pango_cairo_layout_path (cr, layout);
    fray_paint_color (cr, style.outline);
    cairo_set_line_width (cr, FRAY_TEXT_OUTLINE);
    cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke (cr);
  }
  fray_paint_color (cr, style.color);
  cairo_move_to (cr, x, y);
  pango_cairo_show_layout (cr, layout);
}

double
fray_paint_text (cairo_t *cr, PangoLayout *layout, const char *text, FrayBox box, FrayTextStyle style)
{
  FrayDiversion *diversion = g_object_get_qdata (G_OBJECT (layout), diversion_quark ());
  PangoRectangle taken;

  if (box.width < style.size * 0.8)
    return 0;
  PangoLayout *laid_out = set_text (layout, text, style, box.width, box.height);
  pango_layout_get_pixel_extents (laid_out, NULL, &taken);
  double x = round (box.x - taken.x + (box.width - taken.width) * style.align);
  double y = round (box.y + (box.height - taken.height) / 2);

  cairo_new_path (cr);
  if (diversion)
    diversion->text (diversion, cr, laid_out, x, y, style);
  else
    draw_text (cr, laid_out, x, y, style);
  cairo_new_path (cr);
  return taken.width;
}

cairo_status_t
fray_paint_collect (void *bytes, const unsigned char *data, unsigned length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}
