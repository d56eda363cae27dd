/* Hexes are worked out in cube coordinates: three numbers that add up to 0, of which a step raises one and
 * lowers another. */
#include "base/fray-geometry.h"

#define LETTERS 26

/* A line is worked out in such small parts of a tile that moving it by a few decides only its exact ties. */
#define FINE 64

typedef struct {
  int q, r, s;
} Cube;

FrayGeometryShape
fray_geometry_shape_from_word (const char *word)
{
  if (g_strcmp0 (word, "hex") == 0)
    return FRAY_GEOMETRY_HEX;
  return g_strcmp0 (word, "square8") == 0 ? FRAY_GEOMETRY_SQUARE8 : FRAY_GEOMETRY_SQUARE;
}

const char *
fray_tile_name (FrayTile tile, char buffer[FRAY_TILE_NAME_SIZE])
{
  char *next = buffer;

  if (tile.x >= LETTERS)
    *next++ = (char) ('A' + tile.x / LETTERS - 1);
  *next++ = (char) ('A' + tile.x % LETTERS);
  g_snprintf (next, FRAY_TILE_NAME_SIZE - (next - buffer), "%d", tile.y + 1);
  return buffer;
}

gboolean
fray_tile_parse (const char *text, FrayTile *tile)
{
  guint64 row = 0;
  int column = 0;

  for (; text && g_ascii_isalpha (*text) && column <= FRAY_MAX_BOARD_SIDE; text++)
    column = column * LETTERS + g_ascii_toupper (*text) - 'A' + 1;
  if (column < 1 || column > FRAY_MAX_BOARD_SIDE || *text == '0' ||
      !g_ascii_string_to_unsigned (text, 10, 1, FRAY_MAX_BOARD_SIDE, &row, NULL))
    return FALSE;
  *tile = (FrayTile){ column - 1, (int) row - 1 };
  return TRUE;
}

/* Rounds down, also below 0. @divisor is above 0. */
static int
divide_down (int number, int divisor)
{
  return number / divisor - (number % divisor < 0);
}

static Cube
to_cube (FrayTile tile)
{
  int q = tile.x - divide_down (tile.y, 2);
  return (Cube){ q, tile.y, -q - tile.y };
}

static FrayTile
from_cube (Cube cube)
{
  return (FrayTile){ cube.q + divide_down (cube.r, 2), cube.r };
}

int
fray_geometry_distance (const FrayGeometry *grid, FrayTile a, FrayTile b)
{
  int across = ABS (a.x - b.x), down = ABS (a.y - b.y);

  if (grid->shape == FRAY_GEOMETRY_SQUARE)
    return across + down;
  if (grid->shape == FRAY_GEOMETRY_SQUARE8)
    return MAX (across, down);

  Cube one = to_cube (a), other = to_cube (b);
  return (ABS (one.q - other.q) + down + ABS (one.s - other.s)) / 2;
}

guint
fray_geometry_neighbours (const FrayGeometry *grid, FrayTile tile, FrayTile neighbours[FRAY_MAX_NEIGHBOURS])
{
  guint count = 0;

  for (int y = tile.y - 1; y <= tile.y + 1; y++)
    for (int x = tile.x - 1; x <= tile.x + 1; x++) {
      FrayTile other = { x, y };
      if (fray_geometry_contains (grid, other) && fray_geometry_distance (grid, tile, other) == 1)
        neighbours[count++] = other;
    }
  return count;
}

int
fray_geometry_line_length (const FrayGeometry *grid, FrayTile from, FrayTile to)
{
  if (grid->shape == FRAY_GEOMETRY_HEX)
    return fray_geometry_distance (grid, from, to);
  return MAX (ABS (from.x - to.x), ABS (from.y - to.y));
}

/* A coordinate that is counted in parts, rounded to a whole tile. */
typedef struct {
  int whole;
  int error; /* How many parts the rounding moved it. */
} Rounded;

/* The coordinate at @step of the @length from @from to @to, moved by @nudge parts. */
static Rounded
interpolate (int from, int to, int step, int length, int nudge)
{
  int parts_in_tile = FINE * length, parts = FINE * (from * length + (to - from) * step) + nudge;
  int whole = divide_down (parts + parts_in_tile / 2, parts_in_tile);

  return (Rounded){ whole, ABS (whole * parts_in_tile - parts) };
}

static FrayTile
hex_line_tile (Cube from, Cube to, int step, int length, FrayLean lean)
{
  /* This nudge runs along no edge of a hex, and leans as reading order does. */
  Rounded q = interpolate (from.q, to.q, step, length, lean);
  Rounded r = interpolate (from.r, to.r, step, length, 2 * lean);
  Rounded s = interpolate (from.s, to.s, step, length, -3 * lean);

  /* The one that was rounded the most gives way, so that they add up to 0. */
  if (q.error > r.error && q.error > s.error)
    q.whole = -r.whole - s.whole;
  else if (r.error > s.error)
    r.whole = -q.whole - s.whole;
  return from_cube ((Cube){ q.whole, r.whole });
}

FrayTile
fray_geometry_line_tile (const FrayGeometry *grid, FrayTile from, FrayTile to, int step, FrayLean lean)
{
  int length = MAX (fray_geometry_line_length (grid, from, to), 1);

  if (grid->shape == FRAY_GEOMETRY_HEX)
    return hex_line_tile (to_cube (from), to_cube (to), step, length, lean);
  return (FrayTile){ interpolate (from.x, to.x, step, length, lean).whole,
                     interpolate (from.y, to.y, step, length, lean).whole };
}

gboolean
fray_geometry_step_is_pinched (const FrayGeometry *grid, FrayTile from, FrayTile to, FrayTileTest *solid,
                               const void *data)
{
  if (grid->shape == FRAY_GEOMETRY_HEX || from.x == to.x || from.y == to.y)
    return FALSE;
  return solid ((FrayTile){ from.x, to.y }, data) && solid ((FrayTile){ to.x, from.y }, data);
}

static gboolean
line_is_clear (const FrayGeometry *grid, FrayTile a, FrayTile b, FrayLean lean, FrayTileTest *opaque,
               const void *data)
{
  int length = fray_geometry_line_length (grid, a, b);
  FrayTile previous = a;

  for (int step = 1; step <= length; step++) {
    FrayTile tile = fray_geometry_line_tile (grid, a, b, step, lean);

    /* Along the ragged edge of a hex grid, one lean leaves it. */
    if (!fray_geometry_contains (grid, tile) || (step < length && opaque (tile, data)) ||
        fray_geometry_step_is_pinched (grid, previous, tile, opaque, data))
      return FALSE;
    previous = tile;
  }
  return TRUE;
}

gboolean
fray_geometry_in_sight (const FrayGeometry *grid, FrayTile a, FrayTile b, FrayTileTest *opaque,
                        const void *data)
{
  return line_is_clear (grid, a, b, FRAY_LEAN_FIRST, opaque, data) ||
         line_is_clear (grid, a, b, FRAY_LEAN_LAST, opaque, data);
}

/* The dot product of the vectors from @origin to @a and to @b, in some unit. A hex's centre is counted in
 * half tiles across, and then a row is the root of 3 high. */
static gint64
dot (const FrayGeometry *grid, FrayTile origin, FrayTile a, FrayTile b)
{
  gint64 down = (gint64) (a.y - origin.y) * (b.y - origin.y);

  if (grid->shape != FRAY_GEOMETRY_HEX)
    return (gint64) (a.x - origin.x) * (b.x - origin.x) + down;

  int middle = 2 * origin.x + origin.y % 2;
  return (gint64) (2 * a.x + a.y % 2 - middle) * (2 * b.x + b.y % 2 - middle) + 3 * down;
}

gboolean
fray_geometry_is_in_cone (const FrayGeometry *grid, FrayTile from, FrayTile toward, FrayTile tile)
{
  gint64 along = dot (grid, from, toward, tile);
  gint64 lengths = dot (grid, from, toward, toward) * dot (grid, from, tile, tile);
  /* The square of the widest angle's cosine, in quarters. */
  int quarters = grid->shape == FRAY_GEOMETRY_HEX ? 3 : 2;

  return along > 0 && 4 * along * along >= quarters * lengths;
}
