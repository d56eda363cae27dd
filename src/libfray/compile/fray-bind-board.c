/* Binds an encounter's board: its map, its terrain, and the pack's formulas for moving on it. */
#include "check/fray-board-rows.h"
#include "compile/fray-program.h"
#include "vm/fray-board.h"

static void
read_terrains (FrayProgram *program, FrayBoundBoard *board)
{
  board->terrains =
    fray_program_alloc (program, MIN (program->rows->len, FRAY_MAX_TERRAINS) * sizeof (FrayBoundTerrain));
  for (guint i = 1; i < program->rows->len; i++) {
    FrayBoundRow *row = program->rows->pdata[i];
    if (row->base != FRAY_BASE_TERRAIN)
      continue;
    row->terrain = board->n_terrains++;
    board->terrains[row->terrain] = (FrayBoundTerrain){
      .row = row,
      .blocks = fray_value_bool (fray_kind_get (row->kind, "blocks")),
      .blocks_sight = fray_value_bool (fray_kind_get (row->kind, "blocks_sight")),
    };
  }
}

static FrayBoundTile
bind_tile (const FrayGeometry *grid, FrayTile tile)
{
  FrayTile neighbours[FRAY_MAX_NEIGHBOURS];
  FrayBoundTile bound = { fray_cell_value_from_tile (tile),
                          fray_geometry_neighbours (grid, tile, neighbours) };

  for (guint i = 0; i < bound.n_neighbours; i++) {
    bound.neighbours[i] = fray_geometry_index (grid, neighbours[i]);
    if (grid->shape == FRAY_GEOMETRY_SQUARE8 && neighbours[i].x != tile.x && neighbours[i].y != tile.y)
      bound.diagonals |= 1U << i;
  }
  return bound;
}

void
fray_read_board (FrayProgram *program)
{
  FrayValue *value = fray_value_get (program->encounter->whole, "board");
  g_autofree FrayBoardMap *map = value ? fray_board_map_new (program->rules, value) : NULL;

  if (!map)
    return;

  FrayBoundBoard *board = program->board = fray_program_alloc (program, sizeof (FrayBoundBoard));
  board->grid = map->grid;
  board->size = map->grid.width * map->grid.height;
  board->tiles = fray_program_alloc (program, board->size * sizeof (FrayBoundTile));
  board->first_states = fray_program_alloc (program, board->size * sizeof (FrayTileState));
  read_terrains (program, board);
  for (guint i = 0; i < board->size; i++) {
    board->tiles[i] = bind_tile (&board->grid, fray_geometry_tile (&board->grid, (int) i));
    board->first_states[i].terrain = fray_program_row (program, map->terrain[i])->terrain;
  }
}

static gboolean
reads_local (const FrayNode *node, int index)
{
  if (node->kind == FRAY_NODE_LOCAL)
    return node->index == index;
  for (guint i = 0; i < node->count; i++)
    if (reads_local (node->args[i], index))
      return TRUE;
  return FALSE;
}

void
fray_bind_board (FrayProgram *program)
{
  FrayBoundBoard *board = program->board;

  for (FrayBoundTerrain *terrain = board->terrains; terrain < board->terrains + board->n_terrains;
       terrain++) {
    const FrayFunction *cost = fray_terrain_cost (terrain->row->kind);

    terrain->cost = fray_program_code (program, cost, terrain->row);
    terrain->reads_cell = cost && reads_local (cost->body, FRAY_COST_CELL);
    terrain->reads_from = cost && reads_local (cost->body, FRAY_COST_FROM);
    board->modifies_pool |= terrain->row->modifies_pool;
  }
  board->can_pass = fray_program_code (program, program->rules->can_pass, NULL);
  board->threat = fray_program_code (program, program->rules->threat, NULL);
}

void
fray_lay_board (FrayBattle *battle)
{
  FrayBoundBoard *board = battle->program->board;
  gsize bytes = board->size * sizeof (FrayTileState);
  FrayCell object =
    fray_allocate (battle, FRAY_OBJECT_BOARD, 1 + (bytes + sizeof (FrayCell) - 1) / sizeof (FrayCell));

  /* A trace sets up a spare battle too, when the program may no longer change. */
  if (battle == battle->program->start)
    board->offset = (guint32) object.bits + 1;
  memcpy (fray_tile_states (battle), board->first_states, bytes);
}

FrayCell
fray_program_entrant_cell (const FrayProgram *program, FrayValue *entrant)
{
  FrayTile tile;

  if (!program->board || !fray_entrant_tile (entrant, &tile) ||
      !fray_geometry_contains (&program->board->grid, tile))
    return FRAY_NONE;
  return fray_cell_of (tile);
}
