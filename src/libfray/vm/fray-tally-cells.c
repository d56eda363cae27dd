/* Counts what happens on each cell of a board. Only a fighter on the field is at its cell. */
#include "vm/fray-board.h"
#include "vm/fray-tally-private.h"

/* What @owner's side has done on its cell; NULL unless it is a fighter on the field. */
static FrayCellCounts *
find_counts (FrayBattle *battle, FrayCell owner)
{
  const FrayBoundBoard *board = battle->program->board;

  if (!owner.bits || fray_object_kind (battle, owner) != FRAY_OBJECT_FIGHTER ||
      !FRAY_AT (battle, owner)[FRAY_FIGHTER_STANDING].bits)
    return NULL;

  gsize index = fray_geometry_index (&board->grid, fray_tile_of (FRAY_AT (battle, owner)[FRAY_FIGHTER_CELL]));
  FrayCellCounts **counts =
    &battle->tally->cells[index * battle->program->n_sides + fray_side_index (battle, owner)];
  if (!*counts)
    *counts = g_try_malloc0 (sizeof (FrayCellCounts));
  if (!*counts)
    fray_fail_no_memory (battle);
  return *counts;
}

void
fray_tally_round (FrayBattle *battle)
{
  FRAY_EACH_IN_PLACE (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS])
    find_counts (battle, *fighter)->rounds++;
}

void
fray_tally_damage_on_board (FrayBattle *battle, FrayCell owner, FrayCell source, double change)
{
  FrayCellCounts *dealer = find_counts (battle, source), *victim = find_counts (battle, owner);

  if (dealer)
    fray_sum_add (&dealer->damage, change);
  if (victim)
    fray_sum_add (&victim->damage_taken, change);
}

void
fray_tally_fall_on_board (FrayBattle *battle, FrayCell fighter)
{
  FrayCellCounts *counts = find_counts (battle, fighter);

  if (counts)
    counts->deaths++;
}

gsize
fray_tally_count_cells (const FrayProgram *program)
{
  return program->board ? (gsize) program->board->size * program->n_sides : 0;
}

const FrayCellCounts *
fray_tally_get_cell (const FrayTally *tally, guint tile, guint side)
{
  return tally->cells[(gsize) tile * tally->program->n_sides + side];
}
