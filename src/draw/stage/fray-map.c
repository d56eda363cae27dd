/* Reads a board for drawing, and goes from cells to points and back. Hexagons stand on a corner, and odd rows
 * are shifted right by half a cell. */
#include "draw/stage/fray-map.h"

#include <math.h>

#define MAX_SIDE 256               /* Cells. No sound board comes near it. */
#define HEX_PITCH 0.8660254037844  /* From one row to the next, in widths of a cell: √3 / 2. */
#define HEX_HEIGHT 1.1547005383793 /* 2 / √3. */
#define FNV_BASIS 14695981039346656037U
#define FNV_PRIME 1099511628211U

static void
clear_terrain (gpointer data)
{
  FrayMapTerrain *terrain = data;

  g_free (terrain->character);
  fray_value_unref (terrain->row);
}

static void
add_terrain (FrayMap *map, const char *character, FrayValue *row)
{
  FrayMapTerrain terrain = { g_strdup (character), fray_value_ref (row), fray_terrain_style_of_row (row) };

  g_array_append_val (map->terrains, terrain);
}

/* @text begins with the character. */
static guint16
find_terrain (const FrayMap *map, const char *text)
{
  for (guint i = 1; i < map->terrains->len; i++) {
    const char *character = g_array_index (map->terrains, FrayMapTerrain, i).character;

    if (*character == *text && g_utf8_get_char (character) == g_utf8_get_char (text))
      return i;
  }
  return 0;
}

static void
read_row (FrayMap *map, int y, const char *text)
{
  for (int x = 0; text && *text && x < map->width; x++, text = g_utf8_next_char (text))
    map->cells[fray_map_cell (map, x, y)] = find_terrain (map, text);
}

FrayMap *
fray_map_new (FrayValue *board)
{
  FrayMap *map = g_new0 (FrayMap, 1);
  FrayValue *rows = fray_value_get (board, "rows");
  FrayValue *legend = fray_value_get (board, "legend");

  map->is_hex = g_strcmp0 (fray_value_get_string (board, "shape"), "hex") == 0;
  map->height = (int) CLAMP (fray_value_length (rows), 1, MAX_SIDE);
  map->width = 1;
  FRAY_VALUE_EACH (row, rows)
    if (fray_value_string (row))
      map->width = (int) CLAMP (g_utf8_strlen (fray_value_string (row), -1), map->width, MAX_SIDE);

  map->terrains = g_array_new (FALSE, FALSE, sizeof (FrayMapTerrain));
  g_array_set_clear_func (map->terrains, clear_terrain);
  add_terrain (map, "", NULL);
  FRAY_VALUE_EACH (entry, fray_value_kind (legend) == FRAY_VALUE_MAP ? legend : NULL)
    if (map->terrains->len < G_MAXUINT16)
      add_terrain (map, fray_value_key_at (legend, entry_index), entry);

  map->cells = g_new0 (guint16, (gsize) map->width * map->height);
  for (int y = 0; y < map->height; y++)
    read_row (map, y, fray_value_string (fray_value_at (rows, y)));
  return map;
}

void
fray_map_free (FrayMap *map)
{
  g_array_unref (map->terrains);
  g_free (map->cells);
  g_free (map);
}

int
fray_map_cell (const FrayMap *map, int x, int y)
{
  if (x < 0 || y < 0 || x >= map->width || y >= map->height)
    return FRAY_MAP_NO_CELL;
  return y * map->width + x;
}

/* Takes any numbers, however large. */
static int
cell_at (const FrayMap *map, double x, double y)
{
  if (x >= 0 && y >= 0 && x < map->width && y < map->height)
    return fray_map_cell (map, (int) x, (int) y);
  return FRAY_MAP_NO_CELL;
}

int
fray_map_read_cell (const FrayMap *map, const FrayValue *at)
{
  return cell_at (map, fray_value_number (fray_value_at (at, 0), -1),
                  fray_value_number (fray_value_at (at, 1), -1));
}

const FrayMapTerrain *
fray_map_get_terrain (const FrayMap *map, int cell)
{
  return &g_array_index (map->terrains, FrayMapTerrain, map->cells[cell]);
}

void
fray_map_set_terrain (FrayMap *map, int cell, const char *character)
{
  if (cell != FRAY_MAP_NO_CELL)
    map->cells[cell] = find_terrain (map, character ? character : "");
}

static guint64
add_to_hash (guint64 hash, guint64 number)
{
  return (hash ^ number) * FNV_PRIME;
}

guint64
fray_map_hash (const FrayMap *map)
{
  guint64 hash = add_to_hash (add_to_hash (FNV_BASIS, map->is_hex), map->width);

  for (guint i = 0; i < map->terrains->len; i++) {
    FrayTerrainStyle style = g_array_index (map->terrains, FrayMapTerrain, i).style;

    hash = add_to_hash (hash, g_str_hash (fray_terrain_style_get_look_name (style)));
    hash = add_to_hash (hash, lround (style.color.red * 255));
    hash = add_to_hash (hash, lround (style.color.green * 255));
    hash = add_to_hash (hash, lround (style.color.blue * 255));
  }
  for (int cell = 0; cell < map->width * map->height; cell++)
    hash = add_to_hash (hash, map->cells[cell]);
  return hash;
}

FrayBox
fray_map_get_bounds (const FrayMap *map, FrayMapView view)
{
  double width = map->width, height = map->height;

  if (map->is_hex) {
    width += map->height > 1 ? 0.5 : 0;
    height = (map->height - 1) * HEX_PITCH + HEX_HEIGHT;
  }
  return (FrayBox){ view.x, view.y, width * view.side, height * view.side };
}

FrayMapView
fray_map_fit (const FrayMap *map, FrayBox box, double largest_side)
{
  FrayBox unit = fray_map_get_bounds (map, (FrayMapView){ 0, 0, 1 });
  double side = MIN (MIN (box.width / unit.width, box.height / unit.height), largest_side);

  /* Lines on whole pixels are sharp, which is worth a little room unless the cells are tiny. */
  side = side >= 12 ? floor (side) : MAX (side, 0.5);
  return fray_map_view_confine (map, (FrayMapView){ 0, 0, side }, box);
}

FrayMapView
fray_map_view_zoom (FrayMapView view, double side, FrayMapPoint anchor)
{
  double factor = side / view.side;

  return (FrayMapView){ anchor.x + (view.x - anchor.x) * factor, anchor.y + (view.y - anchor.y) * factor,
                        side };
}

/* Along one axis: where something of @length should start, in the @room that begins at @first. */
static double
confine (double start, double length, double first, double room)
{
  if (length <= room)
    return round (first + (room - length) / 2);
  return round (CLAMP (start, first + room - length, first));
}

FrayMapView
fray_map_view_confine (const FrayMap *map, FrayMapView view, FrayBox box)
{
  FrayBox bounds = fray_map_get_bounds (map, view);

  return (FrayMapView){ confine (bounds.x, bounds.width, box.x, box.width),
                        confine (bounds.y, bounds.height, box.y, box.height), view.side };
}

FrayMapView
fray_map_view_reveal_point (const FrayMap *map, FrayMapView view, FrayBox box, FrayMapPoint center)
{
  FrayBox inner = fray_box_inset (box, MIN (3 * view.side, MIN (box.width, box.height) / 2));

  view.x += CLAMP (center.x, inner.x, inner.x + inner.width) - center.x;
  view.y += CLAMP (center.y, inner.y, inner.y + inner.height) - center.y;
  return fray_map_view_confine (map, view, box);
}

FrayMapView
fray_map_view_reveal (const FrayMap *map, FrayMapView view, FrayBox box, int cell)
{
  return fray_map_view_reveal_point (map, view, box, fray_map_get_center (map, view, cell));
}

FrayMapPoint
fray_map_get_center (const FrayMap *map, FrayMapView view, int cell)
{
  int column = cell % map->width, row = cell / map->width;
  FrayMapPoint center = { column + 0.5, row + 0.5 };

  if (map->is_hex)
    center = (FrayMapPoint){ center.x + row % 2 * 0.5, row * HEX_PITCH + HEX_HEIGHT / 2 };
  return (FrayMapPoint){ view.x + center.x * view.side, view.y + center.y * view.side };
}

FrayBox
fray_map_get_cell_box (const FrayMap *map, FrayMapView view, int cell)
{
  FrayMapPoint center = fray_map_get_center (map, view, cell);

  return (FrayBox){ center.x - view.side / 2, center.y - view.side / 2, view.side, view.side };
}

int
fray_map_get_corners (const FrayMap *map, FrayMapView view, int cell,
                      FrayMapPoint corners[FRAY_MAP_MAX_CORNERS])
{
  static const FrayMapPoint square[] = { { -0.5, -0.5 }, { 0.5, -0.5 }, { 0.5, 0.5 }, { -0.5, 0.5 } };
  static const FrayMapPoint hexagon[] = { { 0, -HEX_HEIGHT / 2 },   { 0.5, -HEX_HEIGHT / 4 },
                                          { 0.5, HEX_HEIGHT / 4 },  { 0, HEX_HEIGHT / 2 },
                                          { -0.5, HEX_HEIGHT / 4 }, { -0.5, -HEX_HEIGHT / 4 } };
  const FrayMapPoint *shape = map->is_hex ? hexagon : square;
  int count = map->is_hex ? G_N_ELEMENTS (hexagon) : G_N_ELEMENTS (square);
  FrayMapPoint center = fray_map_get_center (map, view, cell);

  for (int i = 0; i < count; i++)
    corners[i] = (FrayMapPoint){ center.x + shape[i].x * view.side, center.y + shape[i].y * view.side };
  return count;
}

int
fray_map_get_across (const FrayMap *map, int cell, int corner)
{
  static const int square[][2] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } };
  static const int from_even_row[][2] = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { -1, -1 } };
  static const int from_odd_row[][2] = { { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  int x = cell % map->width, y = cell / map->width;
  const int (*steps)[2] = square;

  if (map->is_hex)
    steps = y % 2 ? from_odd_row : from_even_row;
  return fray_map_cell (map, x + steps[corner][0], y + steps[corner][1]);
}

int
fray_map_find_cell (const FrayMap *map, FrayMapView view, double x, double y)
{
  FrayMapPoint point = { (x - view.x) / view.side, (y - view.y) / view.side };
  FrayMapPoint nearest = { -1, -1 };
  double least = G_MAXDOUBLE;

  if (!map->is_hex)
    return cell_at (map, point.x, point.y);

  /* A point is in the hexagon whose centre is nearest, which is in the row above it or the row below. */
  for (int below = 0; below <= 1; below++) {
    double row = floor ((point.y - HEX_HEIGHT / 2) / HEX_PITCH) + below;
    double shift = fmod (fabs (row), 2) / 2;
    double column = floor (point.x - shift);
    double distance = hypot (column + shift + 0.5 - point.x, row * HEX_PITCH + HEX_HEIGHT / 2 - point.y);

    if (distance < least) {
      least = distance;
      nearest = (FrayMapPoint){ column, row };
    }
  }
  return cell_at (map, nearest.x, nearest.y);
}
