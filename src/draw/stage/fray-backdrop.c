/* A backdrop is a sky, two rows of outlines on the horizon, and the ground. Its tones lie close together, so
 * that text can be read on any part of it. */
#include "draw/stage/fray-backdrop.h"

#include <math.h>

#define HORIZON 0.42 /* Of the height. */

typedef struct {
  guint32 zenith, haze, far, ground;
} Tones;

/* Adds to the path what stands on the line @y, up to @height tall. @row is 0 at the back and 1 in front. */
typedef void (*TraceRow) (cairo_t *cr, double width, double y, double height, guint row);

/* From 0 to 1, and always the same for the same arguments. */
static double
scatter (guint index, guint row)
{
  return fmod ((index + 1) * 0.618034 + row * 0.37, 1);
}

static void
trace_hills (cairo_t *cr, double width, double y, double height, guint row)
{
  double span = height * (row ? 2.3 : 3.1);

  cairo_move_to (cr, -span * 0.3, y);
  for (guint i = 0; (i - 0.3) * span < width; i++) {
    double top = -height * (0.5 + 0.6 * scatter (i, row));
    cairo_rel_curve_to (cr, span * 0.4, top, span * 0.6, top, span, 0);
  }
}

static void
trace_firs (cairo_t *cr, double width, double y, double height, guint row)
{
  /* Half of a tree's outline from its tip down, in shares of its height. */
  static const double half[][2] = { { 0, 1 },      { 0.16, 0.62 }, { 0.08, 0.62 },
                                    { 0.25, 0.3 }, { 0.15, 0.3 },  { 0.34, 0 } };

  for (guint i = 0; i * height * 0.55 < width + height; i++) {
    double x = (i + scatter (i + 5, row) * 0.5) * height * 0.55;
    double size = height * (0.65 + 0.5 * scatter (i, row));

    cairo_new_sub_path (cr);
    for (guint k = 0; k < G_N_ELEMENTS (half); k++)
      cairo_line_to (cr, x + half[k][0] * size, y - half[k][1] * size);
    for (guint k = G_N_ELEMENTS (half) - 1; k > 0; k--)
      cairo_line_to (cr, x - half[k][0] * size, y - half[k][1] * size);
  }
}

static void
trace_peaks (cairo_t *cr, double width, double y, double height, guint row)
{
  cairo_move_to (cr, -height, y);
  for (guint i = 0; (i - 2.0) * height * 0.7 < width; i++) {
    double level = i % 2 ? 0.15 + 0.25 * scatter (i, row) : 0.6 + 0.55 * scatter (i, row);
    cairo_line_to (cr, (i - 0.5 * row + 0.4 * scatter (i + 3, row)) * height * 0.7, y - height * level);
  }
  cairo_line_to (cr, width + 2 * height, y);
}

/* Islands at the back, and waves in front. */
static void
trace_sea (cairo_t *cr, double width, double y, double height, guint row)
{
  double span = height * 0.7;

  if (row == 0) {
    trace_hills (cr, width, y, height * 0.7, row);
    return;
  }
  cairo_move_to (cr, 0, y);
  cairo_rel_line_to (cr, 0, -height * 0.3);
  for (guint i = 0; i * span < width; i++)
    cairo_rel_curve_to (cr, span * 0.3, height * 0.18, span * 0.7, height * 0.18, span, 0);
  cairo_rel_line_to (cr, 0, height * 0.3);
}

/* A wall that ends @height above @y, with a row of arches @tall high in it. */
static void
trace_arcade (cairo_t *cr, double width, double y, double height, double tall)
{
  double span = tall * 0.85;
  double left = fmod (width / 2, span) - span;

  cairo_move_to (cr, left, y - height);
  cairo_line_to (cr, left, y);
  for (guint i = 0; left + i * span < width; i++) {
    double middle = left + (i + 0.5) * span, radius = span * 0.34;
    cairo_line_to (cr, middle - radius, y);
    cairo_arc (cr, middle, y - tall + radius, radius, G_PI, 0);
    cairo_line_to (cr, middle + radius, y);
  }
  cairo_line_to (cr, width + span, y);
  cairo_line_to (cr, width + span, y - height);
}

static void
trace_arena (cairo_t *cr, double width, double y, double height, guint row)
{
  if (row == 0)
    trace_arcade (cr, width, y - height * 0.6, height * 0.5, height * 0.36);
  else
    trace_arcade (cr, width, y, height * 0.8, height * 0.6);
}

static void
trace_vaults (cairo_t *cr, double width, double y, double height, guint row)
{
  trace_arcade (cr, width, y, y, y * (row ? 0.8 : 0.5));
}

static const struct {
  const char *name;
  TraceRow trace;
  Tones light, dark;
} backdrops[] = {
  { "hills",
    trace_hills,
    { 0xb9d9f7, 0xf6f1e7, 0xb5d0bd, 0xd3e2b6 },
    { 0x131a30, 0x3a3552, 0x222d3c, 0x232f2a } },
  { "forest",
    trace_firs,
    { 0xc4e3ec, 0xf1f5dc, 0x9cc5a3, 0xcbdfae },
    { 0x0f1c28, 0x28454a, 0x15302d, 0x1f3126 } },
  { "mountains",
    trace_peaks,
    { 0xf3cdb8, 0xfdf0d9, 0xcdb1ab, 0xe3d2bd },
    { 0x1e1422, 0x61302a, 0x2d1f28, 0x2f2425 } },
  { "sea",
    trace_sea,
    { 0xb4d8f7, 0xf7f3e6, 0x93c4dc, 0xaed8e8 },
    { 0x101830, 0x343c5c, 0x172c46, 0x152a40 } },
  { "arena",
    trace_arena,
    { 0xbcdaf5, 0xf7eedd, 0xdcc7a4, 0xefe0bd },
    { 0x151a30, 0x43364c, 0x2f2a34, 0x332c29 } },
  { "dungeon",
    trace_vaults,
    { 0xa5a2b8, 0xb9b3c2, 0xd0cddb, 0xdcd8dc },
    { 0x08080f, 0x1b1426, 0x2a283a, 0x24222c } },
};

static void
fill_shaded (cairo_t *cr, FrayBox box, FrayColor top, FrayColor bottom)
{
  cairo_pattern_t *shade = cairo_pattern_create_linear (0, box.y, 0, box.y + box.height);

  cairo_pattern_add_color_stop_rgb (shade, 0, top.red, top.green, top.blue);
  cairo_pattern_add_color_stop_rgb (shade, 1, bottom.red, bottom.green, bottom.blue);
  cairo_set_source (cr, shade);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_fill (cr);
  cairo_pattern_destroy (shade);
}

void
fray_backdrop_draw (cairo_t *cr, const FrayPalette *palette, const char *name, FrayBox box)
{
  guint which = 0;

  if (palette->high_contrast) {
    fray_paint_fill (cr, box, 0, palette->paper);
    return;
  }
  for (guint i = 0; i < G_N_ELEMENTS (backdrops); i++)
    if (g_strcmp0 (backdrops[i].name, name) == 0)
      which = i;

  const Tones *tones = palette->dark ? &backdrops[which].dark : &backdrops[which].light;
  FrayColor haze = fray_color_from_hex (tones->haze);
  FrayColor far = fray_color_from_hex (tones->far);
  FrayColor ground = fray_color_from_hex (tones->ground);
  double horizon = round (MAX (box.height, 60) * HORIZON);

  fill_shaded (cr, (FrayBox){ 0, 0, box.width, horizon + 1 }, fray_color_from_hex (tones->zenith), haze);
  for (guint row = 0; row < 2; row++) {
    backdrops[which].trace (cr, box.width, horizon + 1, horizon * (row ? 0.48 : 0.62), row);
    fray_paint_color (cr, fray_color_mix (far, haze, row ? 0 : 0.5));
    cairo_fill (cr);
  }
  fill_shaded (cr, (FrayBox){ 0, horizon, box.width, box.height - horizon + 1 },
               fray_color_mix (ground, far, 0.45), ground);
}

void
fray_backdrop_draw_table (cairo_t *cr, const FrayPalette *palette, FrayBox box, FrayBox cloth)
{
  FrayColor green = fray_color_from_hex (palette->dark ? 0x1d3a31 : 0xb2d8bf);
  FrayColor wood = fray_color_from_hex (0x86592d);

  if (palette->high_contrast) {
    fray_paint_fill (cr, box, 0, palette->paper);
    return;
  }
  fray_paint_fill (cr, box, 0, fray_color_mix (palette->paper, wood, 0.16));
  fray_paint_fill (cr, cloth, 110, green);
  fray_paint_outline (cr, cloth, 110, fray_color_mix (green, wood, 0.7), 7);
  fray_paint_outline (cr, fray_box_inset (cloth, 16), 94, fray_color_fade (palette->ink, 0.08), 1.5);
}
