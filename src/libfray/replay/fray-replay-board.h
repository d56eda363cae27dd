/* A replay's board, and who stands where on it at any seq. Values are borrowed unless a comment says new. */
#pragma once

#include "base/fray-geometry.h"
#include "replay/fray-state.h"

/* The character of open ground, which a legend need not list. */
#define FRAY_OPEN_GROUND "."

/* Its shape and size, or NULL if the replay has no board. */
const FrayGeometry *fray_replay_grid (const FrayReplay *replay);
/* The legend's entry for @character, or NULL. */
FrayValue *fray_replay_legend (const FrayReplay *replay, const char *character);

/* FALSE if @fighter has no cell. One that has left the field keeps the cell that it had. */
gboolean fray_state_cell_of (FrayState state, const FrayEntity *fighter, FrayTile *cell);
/* The first fighter other than @except that is on the field at @cell, or NULL. */
const FrayEntity *fray_state_fighter_at (FrayState state, FrayTile cell, const FrayEntity *except);
/* The legend's entry for what is at @cell. NULL off the board, and for a character that the legend lacks. */
FrayValue *fray_state_terrain (FrayState state, FrayTile cell);
/* A new map with the `shape`, the `rows` as they are in @state, and the whole `legend`. NULL with no board.
 */
FrayValue *fray_state_board (FrayState state);
