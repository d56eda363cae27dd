/* What the checked pack says of boards: their maps, where entrants start, and what terrain costs. */
#pragma once

#include "base/fray-geometry.h"
#include "check/fray-rules-private.h"

/* A pack with none can have no board, so an editor need not offer the words for one. */
gboolean fray_rules_have_terrain (const FrayRules *rules);

typedef struct {
  FrayGeometry grid;
  const FrayKind *terrain[FRAY_MAX_TILES]; /* In reading order. */
} FrayBoardMap;

/* The map of an encounter's @board, for the caller to free; NULL if that has errors. */
FrayBoardMap *fray_board_map_new (const FrayRules *rules, FrayValue *board);
/* FALSE if @entrant has no `at`. The tile may lie outside any board. */
gboolean fray_entrant_tile (const FrayValue *entrant, FrayTile *tile);
/* A copy of the side @party, in which each entrant has the cell of the one in its position in @own_side. */
FrayValue *fray_party_take_cells (FrayValue *party, FrayValue *own_side);

/* The parameters of a terrain's cost. */
enum { FRAY_COST_SELF, FRAY_COST_WHO, FRAY_COST_CELL, FRAY_COST_FROM };

/* The cost that @terrain has or inherits, or NULL. */
const FrayFunction *fray_terrain_cost (const FrayKind *terrain);
