/* A battle's board: what each tile is made of, and who stands where.
 *
 * The rules' value of a cell is a small whole number, from its place on the largest board; 0 is none. Tables
 * go by a tile's index, which is its position in reading order on this board.
 *
 * Between any two operations, each fighter on the field has a tile to itself, whose terrain does not block.
 * It holds an instance of that terrain, so the terrain's modifiers and triggers work as an effect's do. */
#pragma once

#include "check/fray-cell-values.h"
#include "vm/fray-vm-private.h"

typedef struct {
  const FrayBoundRow *row;
  gboolean blocks, blocks_sight;
  const FrayCode *cost;            /* NULL for 1. */
  gboolean reads_cell, reads_from; /* Its cost does, so that it differs from step to step. */
} FrayBoundTerrain;

/* What never changes of a tile. */
typedef struct {
  guint16 value; /* As a cell. */
  guint8 n_neighbours;
  guint8 diagonals; /* A bit for each neighbour that touches only a corner. */
  guint16 neighbours[FRAY_MAX_NEIGHBOURS];
} FrayBoundTile;

/* The rest, which lies in the heap. Its numbers are too small to look like a reference. */
typedef struct {
  guint16 terrain;  /* An index of the board's `terrains`. */
  guint16 occupant; /* A position in the battle's list of fighters on the field, from 1; or 0. */
} FrayTileState;

struct FrayBoundBoard {
  FrayGeometry grid;
  guint size; /* In tiles. */
  FrayBoundTile *tiles;
  FrayBoundTerrain *terrains; /* All that the encounter can reach, whether the map has them or not. */
  guint n_terrains;
  const FrayCode *can_pass, *threat; /* Either may be NULL. */
  gboolean modifies_pool;            /* Some terrain does. */
  FrayTileState *first_states;
  guint offset; /* Of the states in the heap, where they never move. */
};

static inline FrayTile
fray_tile_of (FrayCell cell)
{
  return fray_cell_value_to_tile ((guint) cell.bits);
}

static inline FrayCell
fray_cell_of (FrayTile tile)
{
  return FRAY_WHOLE (fray_cell_value_from_tile (tile));
}

/* By index. Like any pointer into the heap, it is stale after an allocation. */
static inline FrayTileState *
fray_tile_states (const FrayBattle *battle)
{
  return (FrayTileState *) (battle->heap + battle->program->board->offset);
}

static inline const FrayBoundTerrain *
fray_tile_terrain (const FrayBattle *battle, guint index)
{
  return &battle->program->board->terrains[fray_tile_states (battle)[index].terrain];
}

/* The fighter on the field that stands there, or none. */
static inline FrayCell
fray_tile_occupant (const FrayBattle *battle, guint index)
{
  guint position = fray_tile_states (battle)[index].occupant;

  if (position == 0)
    return FRAY_NONE;
  return fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS])[position - 1];
}

static inline gboolean
fray_tile_is_free (const FrayBattle *battle, guint index)
{
  return !fray_tile_states (battle)[index].occupant && !fray_tile_terrain (battle, index)->blocks;
}

/* @cell must be on the board. */
static inline const FrayBoundTerrain *
fray_board_terrain_at (const FrayBattle *battle, FrayCell cell)
{
  return fray_tile_terrain (battle, fray_geometry_index (&battle->program->board->grid, fray_tile_of (cell)));
}

/* fray-board.c */

G_NORETURN void fray_fail_cell (FrayBattle *battle, FrayCell cell);

/* The index of a cell that the rules give. Fails unless there is a board, and it has that cell. */
static inline guint
fray_board_index (FrayBattle *battle, FrayCell cell)
{
  const FrayBoundBoard *board = battle->program->board;

  if (G_UNLIKELY (!board || !cell.bits || !fray_geometry_contains (&board->grid, fray_tile_of (cell))))
    fray_fail_cell (battle, cell);
  return fray_geometry_index (&board->grid, fray_tile_of (cell));
}

/* The same for the cell of @fighter, which may be none. */
guint fray_board_index_of_fighter (FrayBattle *battle, FrayCell fighter);
/* A list of the cells of so many tiles. */
FrayCell fray_board_list (FrayBattle *battle, const guint16 *indices, guint count);
/* Whether a step goes diagonally between two tiles that block. */
gboolean fray_board_step_is_pinched (const FrayBattle *battle, guint from, guint to);
/* Tile number @step of the line from @from through @to. FALSE once the line has left the board. */
gboolean fray_board_line_tile (const FrayBoundBoard *board, guint from, guint to, int step, guint *index);

/* These need a board. */

/* Gives @fighter, which is about to come onto the field, the free cell nearest to @wanted; or for none, to
 * its side. Nothing is noted. */
void fray_board_make_way (FrayBattle *battle, FrayCell fighter, FrayCell wanted);
/* Once the list of fighters on the field has changed. One that has no free cell of its own gets another. */
void fray_board_refresh (FrayBattle *battle);
/* Moves @fighter, which is on the field, to a free tile. The caller notes that, and then calls the next. */
void fray_board_move (FrayBattle *battle, FrayCell fighter, guint index);
void fray_board_cut_pools (FrayBattle *battle, FrayCell fighter);

/* fray-paths.c: whether @fighter could take this one step now, whatever it costs. */
gboolean fray_board_step_is_open (FrayBattle *battle, FrayCell fighter, guint from, guint to);
