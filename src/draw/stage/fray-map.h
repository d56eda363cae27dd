/* A board as it is drawn: its terrain, and where its cells lie in a picture. The stage, the editor and the
 * lab all draw boards with this and fray-map-draw.h.
 *
 * A cell is a number, `y * width + x`, from 0 at the top left. */
#pragma once

#include "draw/stage/fray-terrain-draw.h"

#define FRAY_MAP_NO_CELL (-1)
#define FRAY_MAP_MAX_CORNERS 6

typedef struct {
  double x, y;
} FrayMapPoint;

typedef struct {
  char *character; /* That stands for it in the rows. */
  FrayValue *row;  /* Its entry in the legend, or NULL if the legend lacks it. */
  FrayTerrainStyle style;
} FrayMapTerrain;

typedef struct {
  gboolean is_hex;
  int width, height; /* In cells. Both are at least 1. */
  GArray *terrains;  /* Of FrayMapTerrain. The first is for whatever the legend lacks. */
  guint16 *cells;    /* Indexes into those. */
} FrayMap;

/* @board is as a replay has it, and may have errors. For an encounter's, see fray_board_describe(). */
FrayMap *fray_map_new (FrayValue *board);
void fray_map_free (FrayMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayMap, fray_map_free)

/* FRAY_MAP_NO_CELL if that is off the board. */
int fray_map_cell (const FrayMap *map, int x, int y);
/* The same for a list [x, y], which may be anything. */
int fray_map_read_cell (const FrayMap *map, const FrayValue *at);
const FrayMapTerrain *fray_map_get_terrain (const FrayMap *map, int cell);
/* Does nothing for FRAY_MAP_NO_CELL. */
void fray_map_set_terrain (FrayMap *map, int cell, const char *character);
/* The same for maps that look the same. */
guint64 fray_map_hash (const FrayMap *map);

/* Where a map lies in a picture. */
typedef struct {
  double x, y; /* Its top left corner. */
  double side; /* The width of a cell. */
} FrayMapView;

/* All of @map in the middle of @box, with cells no wider than @largest_side. */
FrayMapView fray_map_fit (const FrayMap *map, FrayBox box, double largest_side);
/* @view with cells of @side, and with what was at @anchor still there. */
FrayMapView fray_map_view_zoom (FrayMapView view, double side, FrayMapPoint anchor);
/* @view moved so that it leaves no more of @box empty than it must. */
FrayMapView fray_map_view_confine (const FrayMap *map, FrayMapView view, FrayBox box);
/* @view moved as little as brings @center or @cell, and some room round it, into @box. */
FrayMapView fray_map_view_reveal_point (const FrayMap *map, FrayMapView view, FrayBox box,
                                        FrayMapPoint center);
FrayMapView fray_map_view_reveal (const FrayMap *map, FrayMapView view, FrayBox box, int cell);

FrayBox fray_map_get_bounds (const FrayMap *map, FrayMapView view);
FrayMapPoint fray_map_get_center (const FrayMap *map, FrayMapView view, int cell);
/* The square of a cell's width, round its centre. */
FrayBox fray_map_get_cell_box (const FrayMap *map, FrayMapView view, int cell);
/* Clockwise. Returns how many there are. */
int fray_map_get_corners (const FrayMap *map, FrayMapView view, int cell,
                          FrayMapPoint corners[FRAY_MAP_MAX_CORNERS]);
/* The cell across the edge that runs from @corner to the next, or FRAY_MAP_NO_CELL. */
int fray_map_get_across (const FrayMap *map, int cell, int corner);
/* The cell under a point of the picture, or FRAY_MAP_NO_CELL. */
int fray_map_find_cell (const FrayMap *map, FrayMapView view, double x, double y);
