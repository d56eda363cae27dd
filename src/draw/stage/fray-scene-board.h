/* The layout for a battle on a board: the map, a pawn for each fighter, and where there is room to spare,
 * each camp's plates beside it. */
#pragma once

#include "base/fray-geometry.h"
#include "draw/stage/fray-map.h"
#include "draw/stage/fray-scene.h"

#define FRAY_BOARD_LARGEST_SIDE 64 /* Of a cell, when the whole map is fitted in. */

struct FraySceneBoard {
  FrayMap *map;
  FrayMapView view;
  FrayBox area;  /* In which the map shows. */
  FrayBox foot;  /* The strip below that. */
  GArray *trail; /* Of int: the cells of a walk that has just been made, from where it began. */
  gboolean has_plates;
  guint first_piece; /* Of those that depend on the view. */
};

/* Gives the scene its `board`, and fits the whole map in @area. */
void fray_scene_lay_board (FrayScene *scene, FrayBox area);
void fray_scene_board_free (FraySceneBoard *board);
/* Lays it out again, with the map at @view or as near to that as fills its area. */
void fray_scene_set_view (FrayScene *scene, FrayMapView view);
FrayMapView fray_scene_fit_view (const FrayScene *scene);

int fray_scene_cell_at (const FrayScene *scene, FrayTile tile);
/* Where @fighter is or last was, or FRAY_MAP_NO_CELL. @fighter may be NULL. */
int fray_scene_cell_of (const FrayScene *scene, const FrayEntity *fighter);
/* The pawn on @cell, which may be of one that has fallen there; or NULL. */
const FrayPiece *fray_scene_find_pawn (const FrayScene *scene, int cell);
/* Whether any of @box is in the map's area. */
gboolean fray_scene_shows_box (const FrayScene *scene, FrayBox box);
/* "C4: Forest". */
char *fray_scene_name_cell (const FrayScene *scene, int cell);

/* Where the walker of the result at @seq is once it has come @share of its way. FALSE if that is off the map.
 */
gboolean fray_scene_follow_walk (const FrayScene *scene, guint seq, double share, FrayMapPoint *point);
