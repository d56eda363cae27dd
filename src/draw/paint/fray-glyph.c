/* Turns the path data of a glyph into a cairo path. */
#include "draw/paint/fray-glyph.h"

#include "draw/paint/fray-glyph-paths.h"

#include <stdlib.h>

typedef struct {
  double x, y;
} Point;

static const char *
find_path (const char *name)
{
  for (guint i = 0; name && i < G_N_ELEMENTS (glyphs); i++)
    if (g_str_equal (glyphs[i].name, name))
      return glyphs[i].path;
  return NULL;
}

gboolean
fray_glyph_exists (const char *name)
{
  return find_path (name) != NULL;
}

static Point
read_point (const char **at)
{
  char *end = NULL;
  Point point;

  point.x = (double) strtol (*at, &end, 10);
  point.y = (double) strtol (end, &end, 10);
  *at = end;
  return point;
}

/* Cairo has only cubic curves. This is the one that is the same as a quadratic curve. */
static void
trace_quadratic (cairo_t *cr, Point control, Point to)
{
  Point from;

  cairo_get_current_point (cr, &from.x, &from.y);
  cairo_curve_to (cr, (from.x + 2 * control.x) / 3, (from.y + 2 * control.y) / 3, (to.x + 2 * control.x) / 3,
                  (to.y + 2 * control.y) / 3, to.x, to.y);
}

void
fray_glyph_trace_path (cairo_t *cr, const char *at)
{
  char command = 'M';

  while (*at) {
    /* As in SVG, numbers with no letter before them repeat the last command. */
    if (g_ascii_isupper (*at))
      command = *at++;
    if (command == 'Z') {
      cairo_close_path (cr);
      continue;
    }
    Point first = read_point (&at);
    if (command == 'M') {
      cairo_move_to (cr, first.x, first.y);
      command = 'L';
    } else if (command == 'L') {
      cairo_line_to (cr, first.x, first.y);
    } else if (command == 'Q') {
      trace_quadratic (cr, first, read_point (&at));
    } else {
      Point second = read_point (&at);
      Point to = read_point (&at);
      cairo_curve_to (cr, first.x, first.y, second.x, second.y, to.x, to.y);
    }
  }
}

gboolean
fray_glyph_trace (cairo_t *cr, const char *name, FrayBox box)
{
  const char *path = find_path (name);
  double side = MIN (box.width, box.height);

  /* A scale of 0 would put @cr in a state of error for good. */
  if (path && side >= 1) {
    cairo_save (cr);
    cairo_translate (cr, box.x + (box.width - side) / 2, box.y + (box.height - side) / 2);
    cairo_scale (cr, side / FRAY_GLYPH_SIDE, side / FRAY_GLYPH_SIDE);
    fray_glyph_trace_path (cr, path);
    cairo_restore (cr);
  }
  return path != NULL;
}

gboolean
fray_glyph_draw (cairo_t *cr, const char *name, FrayBox box, FrayColor color)
{
  cairo_new_path (cr);
  if (!fray_glyph_trace (cr, name, box))
    return FALSE;
  fray_paint_color (cr, color);
  cairo_fill (cr);
  return TRUE;
}
