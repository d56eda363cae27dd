/* Draws a map in layers: the ground, the grid, the edges of walls and water, and each cell's picture. */
#include "draw/stage/fray-map-draw.h"

#include <math.h>

#define LEAST_GRID_SIDE 9      /* In pixels. Smaller cells have no lines between them. */
#define HEX_PICTURE_SHARE 0.88 /* Of a hexagon's width. */

static const FrayColor night = { 0.04, 0.05, 0.09, 1 };

/* A block of cells. The ends are not in it. */
typedef struct {
  int left, top, right, bottom;
} Block;

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  const FrayPalette *palette;
  const FrayMap *map;
  FrayMapView view;
  Block visible;
} Painter;

/* The cells that may show through the clip. */
static Block
find_visible (cairo_t *cr, const FrayMap *map, FrayMapView view)
{
  FrayBox bounds = fray_map_get_bounds (map, view);
  double pitch = bounds.height / map->height;
  double left = 0, top = 0, right = 0, bottom = 0;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  return (Block){ (int) CLAMP ((left - view.x) / view.side - 1, 0, map->width),
                  (int) CLAMP ((top - view.y) / pitch - 1, 0, map->height),
                  (int) CLAMP ((right - view.x) / view.side + 2, 0, map->width),
                  (int) CLAMP ((bottom - view.y) / pitch + 2, 0, map->height) };
}

/* How many of the target's pixels one unit is. */
static double
get_pixel_scale (cairo_t *cr)
{
  double x = 1, y = 0;

  cairo_user_to_device_distance (cr, &x, &y);
  return hypot (x, y);
}

void
fray_map_trace_cell (cairo_t *cr, const FrayMap *map, FrayMapView view, int cell)
{
  FrayMapPoint corners[FRAY_MAP_MAX_CORNERS];
  int count = fray_map_get_corners (map, view, cell, corners);

  cairo_new_sub_path (cr);
  for (int i = 0; i < count; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
  cairo_close_path (cr);
}

/* Adds the outline of the cells from @first to @last, which are in one row. */
static void
trace_run (cairo_t *cr, const FrayMap *map, FrayMapView view, int first, int last)
{
  FrayMapPoint corners[FRAY_MAP_MAX_CORNERS];

  if (!map->is_hex) {
    FrayBox box = fray_map_get_cell_box (map, view, first);
    cairo_rectangle (cr, box.x, box.y, (last - first + 1) * box.width, box.height);
    return;
  }
  /* Along the top, and back along the bottom. */
  fray_map_get_corners (map, view, first, corners);
  cairo_move_to (cr, corners[5].x, corners[5].y);
  for (int i = 0; i <= last - first; i++) {
    cairo_line_to (cr, corners[0].x + i * view.side, corners[0].y);
    cairo_line_to (cr, corners[1].x + i * view.side, corners[1].y);
  }
  for (int i = last - first; i >= 0; i--) {
    cairo_line_to (cr, corners[2].x + i * view.side, corners[2].y);
    cairo_line_to (cr, corners[3].x + i * view.side, corners[3].y);
  }
  cairo_line_to (cr, corners[4].x, corners[4].y);
  cairo_close_path (cr);
}

/* Adds the outlines of the cells in @block that are inside. */
static void
trace_inside (cairo_t *cr, const FrayMap *map, FrayMapView view, Block block, const guint8 *is_inside)
{
  for (int y = block.top; y < block.bottom; y++)
    for (int x = block.left; x < block.right; x++) {
      int first = fray_map_cell (map, x, y);

      if (!is_inside[first])
        continue;
      while (x + 1 < block.right && is_inside[fray_map_cell (map, x + 1, y)])
        x++;
      trace_run (cr, map, view, first, fray_map_cell (map, x, y));
    }
}

/* Adds each edge that has a cell inside on just one side of it. */
static void
trace_border (cairo_t *cr, const FrayMap *map, FrayMapView view, Block block, const guint8 *is_inside)
{
  for (int y = block.top; y < block.bottom; y++)
    for (int x = block.left; x < block.right; x++) {
      FrayMapPoint corners[FRAY_MAP_MAX_CORNERS];
      int cell = fray_map_cell (map, x, y);
      int count = is_inside[cell] ? fray_map_get_corners (map, view, cell, corners) : 0;

      for (int i = 0; i < count; i++) {
        int across = fray_map_get_across (map, cell, i);

        if (across != FRAY_MAP_NO_CELL && is_inside[across])
          continue;
        cairo_move_to (cr, corners[i].x, corners[i].y);
        cairo_line_to (cr, corners[(i + 1) % count].x, corners[(i + 1) % count].y);
      }
    }
}

static void
stroke (cairo_t *cr, FrayColor color, double width, cairo_line_cap_t cap)
{
  cairo_save (cr);
  fray_paint_color (cr, color);
  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, cap);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Flags the cells of one terrain. Returns how many there are. */
static int
select_terrain (const FrayMap *map, guint terrain, guint8 *is_inside)
{
  int count = 0;

  for (int cell = 0; cell < map->width * map->height; cell++) {
    is_inside[cell] = map->cells[cell] == terrain;
    count += is_inside[cell];
  }
  return count;
}

static FrayTerrainStyle
get_style (const FrayMap *map, guint terrain)
{
  return g_array_index (map->terrains, FrayMapTerrain, terrain).style;
}

/* A new array of the terrains that the map has any of, as guint. The commonest is first. */
static GArray *
list_terrains (const FrayMap *map)
{
  GArray *used = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *counts = g_new0 (guint, map->terrains->len);

  for (int cell = 0; cell < map->width * map->height; cell++)
    counts[map->cells[cell]]++;
  for (guint i = 0; i < map->terrains->len; i++) {
    gboolean is_commonest = used->len > 0 && counts[i] > counts[g_array_index (used, guint, 0)];

    if (counts[i] > 0)
      g_array_insert_val (used, is_commonest ? 0 : used->len, i);
  }
  return used;
}

/* The commonest ground lies under all the others, so that no seam shows between two. */
static void
draw_ground (const Painter *painter, const GArray *used, guint8 *is_inside)
{
  const FrayMap *map = painter->map;

  memset (is_inside, TRUE, (gsize) map->width * map->height);
  for (guint i = 0; i < used->len; i++) {
    guint terrain = g_array_index (used, guint, i);

    if (i > 0)
      select_terrain (map, terrain, is_inside);
    trace_inside (painter->cr, map, painter->view, painter->visible, is_inside);
    fray_paint_color (painter->cr, fray_terrain_style_ground (get_style (map, terrain), painter->palette));
    cairo_fill (painter->cr);
  }
}

/* A row at a time, so that all rows of hexagons are one of two shapes in a web page. */
static void
draw_grid (const Painter *painter, FrayColor color, double width)
{
  const FrayMap *map = painter->map;
  Block block = painter->visible;

  for (int y = block.top; y < block.bottom; y++) {
    for (int x = block.left; x < block.right; x++) {
      FrayMapPoint corners[FRAY_MAP_MAX_CORNERS];
      int count = fray_map_get_corners (map, painter->view, fray_map_cell (map, x, y), corners);

      /* Its left edge and its top. The others are its neighbours'. */
      cairo_new_sub_path (painter->cr);
      for (int i = map->is_hex ? 4 : 3; i <= count + 1; i++)
        cairo_line_to (painter->cr, corners[i % count].x + width / 2, corners[i % count].y + width / 2);
    }
    fray_paint_color (painter->cr, color);
    cairo_set_line_width (painter->cr, width);
    cairo_stroke (painter->cr);
  }
}

static void
draw_edges (const Painter *painter, const GArray *used, guint8 *is_inside)
{
  const FrayMap *map = painter->map;
  double width = CLAMP (painter->view.side / 18, 0.5, 2.5);

  for (guint i = 0; i < used->len; i++) {
    guint terrain = g_array_index (used, guint, i);
    FrayTerrainStyle style = get_style (map, terrain);

    if (!fray_terrain_style_has_edge (style))
      continue;
    select_terrain (map, terrain, is_inside);
    trace_border (painter->cr, map, painter->view, painter->visible, is_inside);
    stroke (painter->cr, fray_color_mix (fray_terrain_style_ground (style, painter->palette), night, 0.4),
            width, CAIRO_LINE_CAP_SQUARE);
  }
  memset (is_inside, TRUE, (gsize) map->width * map->height);
  trace_border (painter->cr, map, painter->view, painter->visible, is_inside);
  stroke (painter->cr, fray_color_mix (painter->palette->paper, painter->palette->ink, 0.45), width,
          CAIRO_LINE_CAP_SQUARE);
}

typedef struct {
  const FrayPalette *palette;
  FrayTerrainStyle style;
} Picture;

static void
draw_picture (cairo_t *cr, double width, double height, gconstpointer data)
{
  const Picture *picture = data;

  fray_terrain_style_draw_picture (cr, picture->palette, picture->style, width);
}

/* Open ground has its picture on about one cell in three, in no pattern that the eye finds. */
static gboolean
has_picture (FrayTerrainStyle style, guint x, guint y)
{
  return !fray_terrain_style_is_plain (style) ||
         ((x * 7919 + y * 104729 + x * y * 31) * 2654435761U >> 16) % 3 == 0;
}

/* To copy pixels is many times quicker than to draw the same picture again. */
static cairo_surface_t *
make_sprite (const Picture *picture, double side)
{
  cairo_surface_t *sprite =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) ceil (side), (int) ceil (side));
  cairo_t *cr = cairo_create (sprite);

  draw_picture (cr, side, side, picture);
  cairo_destroy (cr);
  return sprite;
}

static void
paint_sprite (cairo_t *cr, cairo_surface_t *sprite, double x, double y)
{
  cairo_user_to_device (cr, &x, &y);
  cairo_save (cr);
  cairo_identity_matrix (cr);
  cairo_set_source_surface (cr, sprite, round (x), round (y));
  cairo_paint (cr);
  cairo_restore (cr);
}

static void
draw_pictures (const Painter *painter, guint terrain, gboolean uses_sprites)
{
  const FrayMap *map = painter->map;
  Picture picture = { painter->palette, get_style (map, terrain) };
  double side = painter->view.side * (map->is_hex ? HEX_PICTURE_SHARE : 1);
  g_autofree char *key = g_strdup_printf ("terrain %s %d", fray_terrain_style_get_look_name (picture.style),
                                          painter->palette->dark);
  cairo_surface_t *sprite =
    uses_sprites ? make_sprite (&picture, side * get_pixel_scale (painter->cr)) : NULL;

  for (int y = painter->visible.top; y < painter->visible.bottom; y++)
    for (int x = painter->visible.left; x < painter->visible.right; x++) {
      int cell = fray_map_cell (map, x, y);

      if (map->cells[cell] != terrain || !has_picture (picture.style, x, y))
        continue;
      FrayBox box =
        fray_box_inset (fray_map_get_cell_box (map, painter->view, cell), (painter->view.side - side) / 2);
      if (sprite)
        paint_sprite (painter->cr, sprite, box.x, box.y);
      else
        fray_paint_stamp (painter->cr, painter->layout, key, box, draw_picture, &picture);
    }
  cairo_surface_destroy (sprite);
}

static void
draw_layers (Painter painter, gboolean uses_sprites)
{
  const FrayMap *map = painter.map;
  g_autoptr (GArray) used = list_terrains (map);
  g_autofree guint8 *is_inside = g_new (guint8, (gsize) map->width * map->height);
  double pixel = 1 / get_pixel_scale (painter.cr);

  painter.visible = find_visible (painter.cr, map, painter.view);
  cairo_new_path (painter.cr);
  draw_ground (&painter, used, is_inside);
  if (painter.view.side >= LEAST_GRID_SIDE)
    draw_grid (
      &painter,
      fray_color_fade (night, fray_palette_strength (painter.palette, painter.palette->dark ? 0.34 : 0.14)),
      MIN (pixel, 1));
  draw_edges (&painter, used, is_inside);
  for (guint i = 0; i < used->len; i++)
    draw_pictures (&painter, g_array_index (used, guint, i), uses_sprites);
}

/* The stamp has a margin, for the line round the map. */
#define MARGIN 2

static void
draw_stamp (cairo_t *cr, double width, double height, gconstpointer data)
{
  Painter painter = *(const Painter *) data;

  painter.cr = cr;
  painter.view = (FrayMapView){ MARGIN, MARGIN, painter.view.side };
  draw_layers (painter, FALSE);
}

void
fray_map_draw (cairo_t *cr, PangoLayout *layout, const FrayPalette *palette, const FrayMap *map,
               FrayMapView view)
{
  g_autofree char *key =
    g_strdup_printf ("map %d %" G_GINT64_MODIFIER "x", palette->dark, fray_map_hash (map));

  fray_paint_stamp (cr, layout, key, fray_box_inset (fray_map_get_bounds (map, view), -MARGIN), draw_stamp,
                    &(Painter){ cr, layout, palette, map, view });
}

struct FrayMapCache {
  cairo_surface_t *image;
  char *key; /* All that the image depends on. */
};

FrayMapCache *
fray_map_cache_new (void)
{
  return g_new0 (FrayMapCache, 1);
}

void
fray_map_cache_free (FrayMapCache *cache)
{
  cairo_surface_destroy (cache->image);
  g_free (cache->key);
  g_free (cache);
}

void
fray_map_cache_draw (FrayMapCache *cache, cairo_t *cr, const FrayPalette *palette, const FrayMap *map,
                     FrayMapView view, FrayBox box, int scale_factor)
{
  double scale = get_pixel_scale (cr) * scale_factor;
  int width = (int) ceil (box.width * scale), height = (int) ceil (box.height * scale);
  g_autofree char *key =
    g_strdup_printf ("%" G_GINT64_MODIFIER "x %p %g %g %g %g %d %d", fray_map_hash (map),
                     (const void *) palette, view.x - box.x, view.y - box.y, view.side, scale, width, height);

  if (width < 1 || height < 1)
    return;
  if (g_strcmp0 (key, cache->key) != 0) {
    cairo_surface_destroy (cache->image);
    cache->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
    g_free (cache->key);
    cache->key = g_steal_pointer (&key);

    cairo_t *image_cr = cairo_create (cache->image);
    cairo_scale (image_cr, scale, scale);
    cairo_translate (image_cr, -box.x, -box.y);
    draw_layers ((Painter){ image_cr, NULL, palette, map, view }, TRUE);
    cairo_destroy (image_cr);
  }

  /* On whole pixels, or it would blur. */
  cairo_user_to_device (cr, &box.x, &box.y);
  cairo_save (cr);
  cairo_identity_matrix (cr);
  cairo_translate (cr, round (box.x), round (box.y));
  cairo_scale (cr, 1.0 / scale_factor, 1.0 / scale_factor);
  cairo_set_source_surface (cr, cache->image, 0, 0);
  cairo_paint (cr);
  cairo_restore (cr);
}

/* Two slanting lines across each cell. On a square board they join those of its neighbours. */
static void
trace_hatching (cairo_t *cr, const FrayMap *map, FrayMapView view, Block block, const guint8 *is_inside)
{
  double reach = view.side * (map->is_hex ? 0.42 : 0.5);

  for (int y = block.top; y < block.bottom; y++)
    for (int x = block.left; x < block.right; x++) {
      int cell = fray_map_cell (map, x, y);
      FrayMapPoint center = fray_map_get_center (map, view, cell);

      for (int way = -1; is_inside[cell] && way <= 1; way += 2) {
        cairo_move_to (cr, center.x + way * reach, center.y);
        cairo_line_to (cr, center.x, center.y + way * reach);
      }
    }
}

void
fray_map_draw_region (cairo_t *cr, const FrayMap *map, FrayMapView view, const guint8 *is_inside,
                      FrayRegionStyle style)
{
  Block block = find_visible (cr, map, view);

  cairo_new_path (cr);
  trace_inside (cr, map, view, block, is_inside);
  fray_paint_color (cr, style.fill);
  cairo_fill (cr);
  if (style.edge.alpha == 0)
    return;
  if (style.is_hatched && view.side >= LEAST_GRID_SIDE) {
    trace_hatching (cr, map, view, block, is_inside);
    stroke (cr, fray_color_fade (style.edge, 0.6), 1.5, CAIRO_LINE_CAP_BUTT);
  }
  trace_border (cr, map, view, block, is_inside);
  stroke (cr, style.edge, CLAMP (view.side / 14, 1, 2.5), CAIRO_LINE_CAP_SQUARE);
}

void
fray_map_draw_offer (cairo_t *cr, const FrayPalette *palette, const FrayMap *map, FrayMapView view,
                     const guint8 *is_offered)
{
  gsize count = (gsize) map->width * map->height;
  FrayColor blue = fray_color_from_hex (palette->dark ? 0x649df6 : 0x1f69dd);

  if (!memchr (is_offered, TRUE, count))
    return;
  g_autofree guint8 *rest = g_new (guint8, count);

  for (gsize cell = 0; cell < count; cell++)
    rest[cell] = !is_offered[cell];
  fray_map_draw_region (cr, map, view, rest,
                        (FrayRegionStyle){ fray_color_fade (night, palette->dark ? 0.48 : 0.34) });
  fray_map_draw_region (cr, map, view, is_offered, (FrayRegionStyle){ fray_color_fade (blue, 0.08), blue });
}

void
fray_map_draw_path (cairo_t *cr, const FrayMap *map, FrayMapView view, const int *cells, guint count,
                    FrayColor color)
{
  if (count < 2)
    return;

  FrayMapPoint before = fray_map_get_center (map, view, cells[count - 2]);
  FrayMapPoint end = fray_map_get_center (map, view, cells[count - 1]);
  double heading = atan2 (end.y - before.y, end.x - before.x);
  double width = MAX (view.side * 0.13, 1.5), head = MAX (view.side * 0.24, 3);

  cairo_new_path (cr);
  for (guint i = 0; i < count; i++) {
    FrayMapPoint center = fray_map_get_center (map, view, cells[i]);
    cairo_line_to (cr, center.x, center.y);
  }
  cairo_move_to (cr, end.x - head * cos (heading - 0.7), end.y - head * sin (heading - 0.7));
  cairo_line_to (cr, end.x, end.y);
  cairo_line_to (cr, end.x - head * cos (heading + 0.7), end.y - head * sin (heading + 0.7));

  /* Once wide and dark, for a rim. */
  cairo_path_t *arrow = cairo_copy_path (cr);
  stroke (cr, fray_color_fade (night, 0.75), width + 2.5, CAIRO_LINE_CAP_ROUND);
  cairo_append_path (cr, arrow);
  stroke (cr, color, width, CAIRO_LINE_CAP_ROUND);
  cairo_path_destroy (arrow);
}

void
fray_map_draw_cursor (cairo_t *cr, const FrayMap *map, FrayMapView view, int cell, FrayColor color)
{
  double width = CLAMP (view.side / 12, 1.5, 3);

  cairo_new_path (cr);
  fray_map_trace_cell (cr, map, view, cell);
  stroke (cr, fray_color_fade (night, 0.8), width + 2, CAIRO_LINE_CAP_BUTT);
  fray_map_trace_cell (cr, map, view, cell);
  stroke (cr, color, width, CAIRO_LINE_CAP_BUTT);
}
