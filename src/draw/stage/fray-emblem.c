/* Draws a fighter's portrait, or its coat of arms. A hash of the template picks the outline and the pattern,
 * so fighters of one template look alike in every battle. */
#include "draw/stage/fray-emblem.h"

#include "draw/paint/fray-image.h"

#include <math.h>

#define PORTRAIT_SIDE 512

typedef enum { SHIELD, CIRCLE, HEXAGON, ROSETTE, BANNER, OCTAGON, N_OUTLINES } Outline;
typedef enum { HALVES, QUARTERS, RAYS, WAVES, CHEVRONS, DIAGONAL, STAR, N_PATTERNS } Pattern;

static const FrayColor white = { 1, 1, 1, 1 };
static const FrayColor black = { 0.04, 0.04, 0.08, 1 };

GHashTable *
fray_portraits_new (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref,
                                (GDestroyNotify) cairo_surface_destroy);
}

/* A pixel as cairo has it. */
static guint32
premultiply (const guint8 *rgba)
{
  guint32 alpha = rgba[3];
  guint32 red = rgba[0] * alpha / 255, green = rgba[1] * alpha / 255, blue = rgba[2] * alpha / 255;

  return alpha << 24 | red << 16 | green << 8 | blue;
}

static cairo_surface_t *
decode_portrait (const char *uri)
{
  g_autoptr (GdkPixbuf) pixbuf = fray_portrait_decode (uri, PORTRAIT_SIDE);

  if (!pixbuf)
    return NULL;

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, gdk_pixbuf_get_width (pixbuf),
                                                         gdk_pixbuf_get_height (pixbuf));
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
  for (gsize y = 0; y < (gsize) cairo_image_surface_get_height (surface); y++) {
    const guint8 *from = gdk_pixbuf_read_pixels (rgba) + y * gdk_pixbuf_get_rowstride (rgba);
    guint32 *to =
      (guint32 *) (cairo_image_surface_get_data (surface) + y * cairo_image_surface_get_stride (surface));
    for (int x = 0; x < gdk_pixbuf_get_width (rgba); x++, from += 4)
      to[x] = premultiply (from);
  }
  cairo_surface_mark_dirty (surface);
  return surface;
}

static cairo_surface_t *
find_portrait (GHashTable *portraits, FrayValue *uri)
{
  if (!fray_value_string (uri))
    return NULL;
  if (!g_hash_table_contains (portraits, uri))
    g_hash_table_insert (portraits, fray_value_ref (uri), decode_portrait (fray_value_string (uri)));
  return g_hash_table_lookup (portraits, uri);
}

/* All shapes lie within the square from (-1, -1) to (1, 1). Every second corner is at @inner_radius. */
static void
trace_polygon (cairo_t *cr, guint corners, double rotation, double inner_radius)
{
  for (guint i = 0; i < corners; i++) {
    double radius = i % 2 ? inner_radius : 1;
    double angle = rotation + i * 2 * G_PI / corners;

    cairo_line_to (cr, radius * sin (angle), -radius * cos (angle));
  }
  cairo_close_path (cr);
}

static void
trace_outline (cairo_t *cr, Outline shape)
{
  cairo_new_path (cr);
  switch (shape) {
  case SHIELD:
    cairo_move_to (cr, 0, -1);
    cairo_curve_to (cr, 0.3, -0.82, 0.6, -0.78, 0.88, -0.78);
    cairo_curve_to (cr, 0.95, 0.2, 0.6, 0.72, 0, 1);
    cairo_curve_to (cr, -0.6, 0.72, -0.95, 0.2, -0.88, -0.78);
    cairo_curve_to (cr, -0.6, -0.78, -0.3, -0.82, 0, -1);
    cairo_close_path (cr);
    break;
  case CIRCLE:
    cairo_arc (cr, 0, 0, 0.95, 0, 2 * G_PI);
    break;
  case HEXAGON:
    trace_polygon (cr, 6, 0, 1);
    break;
  case ROSETTE:
    trace_polygon (cr, 24, 0, 0.87);
    break;
  case BANNER:
    cairo_move_to (cr, -0.82, -0.92);
    cairo_line_to (cr, 0.82, -0.92);
    cairo_line_to (cr, 0.82, 0.55);
    cairo_line_to (cr, 0, 1);
    cairo_line_to (cr, -0.82, 0.55);
    cairo_close_path (cr);
    break;
  default:
    trace_polygon (cr, 8, G_PI / 8, 1);
  }
}

static void
trace_pattern (cairo_t *cr, Pattern pattern)
{
  switch (pattern) {
  case HALVES:
    cairo_rectangle (cr, 0, -1, 1, 2);
    break;
  case QUARTERS:
    cairo_rectangle (cr, 0, -1, 1, 1);
    cairo_rectangle (cr, -1, 0, 1, 1);
    break;
  case RAYS:
    for (guint i = 0; i < 8; i++) {
      cairo_move_to (cr, 0, 0);
      cairo_arc (cr, 0, 0, 2, i * G_PI_4, (i + 0.5) * G_PI_4);
    }
    break;
  case WAVES:
    for (guint i = 0; i < 4; i++) {
      double y = -0.9 + i * 0.6;
      cairo_move_to (cr, -1, y);
      cairo_curve_to (cr, -0.3, y - 0.5, 0.3, y + 0.5, 1, y);
      cairo_rel_line_to (cr, 0, 0.3);
      cairo_curve_to (cr, 0.3, y + 0.8, -0.3, y - 0.2, -1, y + 0.3);
    }
    break;
  case CHEVRONS:
    for (guint i = 0; i < 3; i++) {
      cairo_move_to (cr, -1, -0.3 + i * 0.75);
      cairo_rel_line_to (cr, 1, -0.8);
      cairo_rel_line_to (cr, 1, 0.8);
      cairo_rel_line_to (cr, 0, 0.38);
      cairo_rel_line_to (cr, -1, -0.8);
      cairo_rel_line_to (cr, -1, 0.8);
    }
    break;
  case DIAGONAL:
    cairo_move_to (cr, -1, 1);
    cairo_line_to (cr, 1, -1);
    cairo_line_to (cr, 1, 1);
    break;
  default:
    trace_polygon (cr, 8, 0, 0.5);
  }
}

/* The first letters of the first and last words; of a single word, its first two, or one if it is wide. */
static char *
make_monogram (const char *name)
{
  GString *monogram = g_string_new (NULL);
  const char *space = strchr (name, ' ');
  gunichar first = g_utf8_get_char (name);

  if (first)
    g_string_append_unichar (monogram, g_unichar_toupper (first));
  if (space && space[1]) {
    const char *last_word = strrchr (name, ' ') + 1;
    g_string_append_unichar (monogram, g_utf8_get_char (*last_word ? last_word : space + 1));
  } else if (first && !g_unichar_iswide (first) && *g_utf8_next_char (name)) {
    g_string_append_unichar (monogram, g_utf8_get_char (g_utf8_next_char (name)));
  }
  return g_string_free (monogram, FALSE);
}

static void
paint_field (cairo_t *cr, FrayColor color, Pattern pattern)
{
  FrayColor light = fray_color_mix (color, white, 0.22);
  FrayColor dark = fray_color_mix (color, black, 0.3);
  cairo_pattern_t *shade = cairo_pattern_create_linear (-0.5, -1, 0.5, 1);

  cairo_pattern_add_color_stop_rgb (shade, 0, light.red, light.green, light.blue);
  cairo_pattern_add_color_stop_rgb (shade, 1, dark.red, dark.green, dark.blue);
  cairo_set_source (cr, shade);
  cairo_paint (cr);
  cairo_pattern_destroy (shade);
  trace_pattern (cr, pattern);
  fray_paint_color (cr, fray_color_fade (black, 0.2));
  cairo_fill (cr);
}

static void
paint_portrait (cairo_t *cr, cairo_surface_t *portrait)
{
  int width = cairo_image_surface_get_width (portrait);
  int height = cairo_image_surface_get_height (portrait);

  cairo_scale (cr, 2.0 / MIN (width, height), 2.0 / MIN (width, height));
  cairo_set_source_surface (cr, portrait, -width / 2.0, -height / 2.0);
  cairo_paint (cr);
}

/* In white, over its shadow. */
static void
draw_monogram (cairo_t *cr, PangoLayout *layout, const char *name, FrayBox box, gboolean is_boss)
{
  g_autofree char *monogram = make_monogram (name);
  FrayTextStyle style = { box.width * (is_boss ? 0.28 : 0.34) + 1.5, fray_color_fade (black, 0.5), TRUE,
                          0.5 };
  fray_paint_text (cr, layout, monogram,
                   (FrayBox){ box.x - 9, box.y + MAX (box.width / 50, 1), box.width + 20, box.height * 0.96 },
                   style);
  style.color = white;
  fray_paint_text (cr, layout, monogram, (FrayBox){ box.x - 10, box.y, box.width + 20, box.height * 0.96 },
                   style);
}

void
fray_emblem_draw (cairo_t *cr, PangoLayout *layout, GHashTable *portraits, FrayState state,
                  const FrayEntity *fighter, FrayBox box)
{
  FrayValue *look = fray_state_get (state, fighter, FRAY_ASPECT_LOOK);
  const char *name = fray_value_string (fray_state_get (state, fighter, FRAY_ASPECT_NAME));
  const char *template = fray_value_get_string (look, "template");
  cairo_surface_t *portrait = find_portrait (portraits, fray_value_get (look, "portrait"));
  FrayColor color = fray_color_of_fighter (state, fighter);
  gboolean is_boss = fray_value_get_bool (look, "boss");

  if (!name || box.width < 2)
    return;
  /* Multiplying spreads the hashes of ids that differ in one letter. */
  guint hash = (g_str_hash (template ? template : name) * 2654435761U) >> 12;
  Outline shape = portrait ? CIRCLE : hash % N_OUTLINES;
  cairo_save (cr);
  cairo_translate (cr, box.x + box.width / 2, box.y + box.height / 2);
  cairo_scale (cr, box.width * 0.48, box.width * 0.48);
  if (is_boss) {
    trace_polygon (cr, 28, 0, 0.8);
    fray_paint_color (cr, fray_color_from_hex (0xe5a50a));
    cairo_fill (cr);
    cairo_scale (cr, 0.8, 0.8);
  }
  cairo_save (cr);
  trace_outline (cr, shape);
  cairo_clip (cr);
  paint_field (cr, color, hash / N_OUTLINES % N_PATTERNS);
  if (portrait)
    paint_portrait (cr, portrait);
  cairo_restore (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 0.07);
  trace_outline (cr, shape);
  fray_paint_color (cr, fray_color_mix (color, black, 0.5));
  cairo_stroke (cr);
  if (!portrait) {
    cairo_scale (cr, 0.86, 0.86);
    cairo_set_line_width (cr, 0.035);
    trace_outline (cr, shape);
    fray_paint_color (cr, fray_color_fade (white, 0.55));
    cairo_stroke (cr);
  }
  cairo_restore (cr);
  if (!portrait)
    draw_monogram (cr, layout, name, box, is_boss);
}
