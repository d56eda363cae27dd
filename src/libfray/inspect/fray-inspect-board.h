/* A board as people and files see it. */
#pragma once

#include "vm/fray-board.h"

/* The FrayTile of each cell that the pack's `threat` gives for @fighter, by what the side @viewer knows; with
 * none, by all that there is. Changes nothing. NULL if there is no board or no `threat`, or if that fails. */
GArray *fray_inspect_threat (FrayBattle *battle, FrayCell fighter, FrayCell viewer);
