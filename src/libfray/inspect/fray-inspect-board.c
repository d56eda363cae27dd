#include "inspect/fray-inspect-board.h"

typedef struct {
  FrayCell fighter, viewer;
  GArray *tiles;
} Threat;

static void
keep_tiles (FrayBattle *battle, FrayCell cells, void *data)
{
  Threat *threat = data;

  threat->tiles = g_array_new (FALSE, FALSE, sizeof (FrayTile));
  FRAY_EACH_IN_PLACE (battle, cell, cells) {
    FrayTile tile = fray_tile_of (*cell);
    if (cell->bits && fray_geometry_contains (&battle->program->board->grid, tile))
      g_array_append_val (threat->tiles, tile);
  }
}

static void
evaluate_threat (FrayBattle *battle, void *data)
{
  Threat *threat = data;

  battle->s.viewer = threat->viewer;
  fray_evaluate_and_read (battle, battle->program->board->threat, 1, &threat->fighter, keep_tiles, threat);
}

GArray *
fray_inspect_threat (FrayBattle *battle, FrayCell fighter, FrayCell viewer)
{
  Threat threat = { fighter, viewer };

  if (battle->program->board && battle->program->board->threat)
    fray_try (battle, TRUE, evaluate_threat, &threat);
  return threat.tiles;
}
