/* How the rules hold a cell of a board: as its position from 1 on the largest board. So a cell's name, such
 * as C4, has one value whatever the encounter. */
#pragma once

#include "base/fray-geometry.h"

static inline guint
fray_cell_value_from_tile (FrayTile tile)
{
  return 1 + tile.y * FRAY_MAX_BOARD_SIDE + tile.x;
}

static inline FrayTile
fray_cell_value_to_tile (guint value)
{
  return (FrayTile){ (int) ((value - 1) % FRAY_MAX_BOARD_SIDE), (int) ((value - 1) / FRAY_MAX_BOARD_SIDE) };
}
