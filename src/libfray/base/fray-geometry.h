/* The geometry of boards: which cells touch, how far apart they are, and what lies between them.
 *
 * It knows nothing of terrain or fighters, and uses only whole numbers, so every machine agrees. Packs and
 * the manual say "cell". The C code says "tile", since a FrayCell is a value of the machine. */
#pragma once

#include <glib.h>

#define FRAY_MAX_BOARD_SIDE 64
#define FRAY_MAX_TILES (FRAY_MAX_BOARD_SIDE * FRAY_MAX_BOARD_SIDE)
#define FRAY_MAX_NEIGHBOURS 8

/* In the order of FrayGeometryShape. */
#define FRAY_GEOMETRY_SHAPES "square square8 hex"

typedef enum {
  FRAY_GEOMETRY_SQUARE,  /* Four neighbours. */
  FRAY_GEOMETRY_SQUARE8, /* Eight: a diagonal step is one step. */
  FRAY_GEOMETRY_HEX,     /* Six. Odd rows are shifted right by half a tile. */
} FrayGeometryShape;

typedef struct {
  FrayGeometryShape shape;
  int width, height;
} FrayGeometry;

/* From 0 at the top left. */
typedef struct {
  int x, y;
} FrayTile;

/* The shape that @word names, or FRAY_GEOMETRY_SQUARE for NULL or any other word. */
FrayGeometryShape fray_geometry_shape_from_word (const char *word);

static inline gboolean
fray_tile_equal (FrayTile a, FrayTile b)
{
  return a.x == b.x && a.y == b.y;
}

static inline gboolean
fray_geometry_contains (const FrayGeometry *grid, FrayTile tile)
{
  return tile.x >= 0 && tile.y >= 0 && tile.x < grid->width && tile.y < grid->height;
}

/* A tile's position in reading order, from 0; and back. */
static inline int
fray_geometry_index (const FrayGeometry *grid, FrayTile tile)
{
  return tile.y * grid->width + tile.x;
}

static inline FrayTile
fray_geometry_tile (const FrayGeometry *grid, int index)
{
  return (FrayTile){ index % grid->width, index / grid->width };
}

/* A tile is named as in a spreadsheet: its column's letters, and its row from 1. So [2, 3] is "C4". */
#define FRAY_TILE_NAME_SIZE 8
/* @tile must lie within the largest board. Gives @buffer. */
const char *fray_tile_name (FrayTile tile, char buffer[FRAY_TILE_NAME_SIZE]);
/* Reads a name in either case. FALSE if @text is none, or lies outside the largest board. */
gboolean fray_tile_parse (const char *text, FrayTile *tile);

/* Writes those that are on the grid, in reading order, and gives their number. */
guint fray_geometry_neighbours (const FrayGeometry *grid, FrayTile tile,
                                FrayTile neighbours[FRAY_MAX_NEIGHBOURS]);
/* The fewest steps from @a to @b, were nothing in the way. */
int fray_geometry_distance (const FrayGeometry *grid, FrayTile a, FrayTile b);

/* A straight line from the centre of one tile through that of another takes one tile from each row or column
 * that it crosses. Where it runs exactly between two tiles, it leans to one of them. */
typedef enum { FRAY_LEAN_FIRST = -1, FRAY_LEAN_LAST = 1 } FrayLean; /* In reading order. */

/* How many tiles the line from @from takes to reach @to. */
int fray_geometry_line_length (const FrayGeometry *grid, FrayTile from, FrayTile to);
/* Tile number @step of the line from @from through @to, which must differ. Step 0 is @from. The line goes on
 * past @to, and off the grid. */
FrayTile fray_geometry_line_tile (const FrayGeometry *grid, FrayTile from, FrayTile to, int step,
                                  FrayLean lean);

typedef gboolean FrayTileTest (FrayTile tile, const void *data);

/* Whether the step between two touching tiles goes diagonally between two that are @solid. */
gboolean fray_geometry_step_is_pinched (const FrayGeometry *grid, FrayTile from, FrayTile to,
                                        FrayTileTest *solid, const void *data);
/* Whether a line of either lean joins @a and @b with no @opaque tile between them. It is the same both ways.
 */
gboolean fray_geometry_in_sight (const FrayGeometry *grid, FrayTile a, FrayTile b, FrayTileTest *opaque,
                                 const void *data);
/* Whether @tile lies in the direction of @toward from @from: within 45 degrees, or on a hex grid 30. */
gboolean fray_geometry_is_in_cone (const FrayGeometry *grid, FrayTile from, FrayTile toward, FrayTile tile);
