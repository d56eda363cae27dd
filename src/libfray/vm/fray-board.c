/* Who stands where on a board, and every way in which that or the map changes. */
#include "vm/fray-board.h"

#define NO_TILE G_MAXUINT

void
fray_fail_cell (FrayBattle *battle, FrayCell cell)
{
  char name[FRAY_TILE_NAME_SIZE];

  if (!battle->program->board)
    fray_fail_with_advice (battle, _ ("Give it a “board”, or test for one first, as in “if has_board: …”."),
                           "%s", _ ("this needs a board, but the encounter has none"));
  if (!cell.bits)
    fray_fail_with_advice (
      battle,
      _ ("Test for none first, as in “if spot: …”. A fighter has no cell until it has been on the field."),
      "%s", _ ("this needs a cell, but found none"));
  fray_fail (battle, _ ("this encounter’s board has no cell %s"), fray_tile_name (fray_tile_of (cell), name));
}

guint
fray_board_index_of_fighter (FrayBattle *battle, FrayCell fighter)
{
  return fray_board_index (battle, fray_object (battle, fighter)[FRAY_FIGHTER_CELL]);
}

FrayCell
fray_board_list (FrayBattle *battle, const guint16 *indices, guint count)
{
  const FrayBoundTile *tiles = battle->program->board->tiles;
  FrayCell list = fray_list_new (battle, count), *items = fray_items (battle, list);

  for (guint i = 0; i < count; i++)
    items[i].bits = tiles[indices[i]].value;
  return list;
}

static gboolean
blocks (FrayTile tile, const void *data)
{
  const FrayBattle *battle = data;
  return fray_tile_terrain (battle, fray_geometry_index (&battle->program->board->grid, tile))->blocks;
}

static FrayTile
tile_at (const FrayBoundBoard *board, guint index)
{
  return fray_cell_value_to_tile (board->tiles[index].value);
}

gboolean
fray_board_step_is_pinched (const FrayBattle *battle, guint from, guint to)
{
  const FrayBoundBoard *board = battle->program->board;
  return fray_geometry_step_is_pinched (&board->grid, tile_at (board, from), tile_at (board, to), blocks,
                                        battle);
}

gboolean
fray_board_line_tile (const FrayBoundBoard *board, guint from, guint to, int step, guint *index)
{
  const FrayGeometry *grid = &board->grid;
  FrayTile start = tile_at (board, from), end = tile_at (board, to);
  FrayTile tile = fray_geometry_line_tile (grid, start, end, step, FRAY_LEAN_FIRST);

  if (!fray_geometry_contains (grid, tile))
    tile = fray_geometry_line_tile (grid, start, end, step, FRAY_LEAN_LAST);
  *index = fray_geometry_index (grid, tile);
  return fray_geometry_contains (grid, tile);
}

/* Holding terrain. */

static gboolean
is_standing (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, fighter)[FRAY_FIGHTER_STANDING].bits != 0;
}

static gboolean
is_hooked (const FrayBoundRow *row)
{
  return row && (row->hook_mask || row->modifier_mask);
}

/* Makes @fighter hold the terrain that it stands on, or none if it is off the field. */
static void
refresh_ground (FrayBattle *battle, FrayCell fighter)
{
  FrayCell cell = FRAY_AT (battle, fighter)[FRAY_FIGHTER_CELL];
  FrayCell ground = FRAY_AT (battle, fighter)[FRAY_FIGHTER_GROUND];
  const FrayBoundRow *old = ground.bits ? fray_row_of (battle, *fray_items (battle, ground)) : NULL;
  const FrayBoundRow *row = is_standing (battle, fighter) ? fray_board_terrain_at (battle, cell)->row : NULL;

  if (row == old)
    return;
  if (old)
    fray_put (battle, *fray_items (battle, ground), FRAY_THING_HOLDER, FRAY_NONE);
  ground = FRAY_NONE;
  if (row) {
    FrayCell terrain = fray_object_copy (battle, row->prototype);
    fray_put (battle, terrain, FRAY_THING_HOLDER, fighter);
    ground = fray_list_new (battle, 1);
    *fray_items (battle, ground) = terrain;
  }
  fray_put (battle, fighter, FRAY_FIGHTER_GROUND, ground);
  if (is_hooked (old) || is_hooked (row))
    fray_refresh_hooks (battle, fighter);
}

void
fray_board_cut_pools (FrayBattle *battle, FrayCell fighter)
{
  if (battle->program->board->modifies_pool)
    fray_cut_pools (battle, fighter);
}

/* Finding a place. */

/* The free tile nearest to @centre, and of several the first. Fails if the board is full. */
static guint
find_nearest_free (FrayBattle *battle, guint centre)
{
  const FrayBoundBoard *board = battle->program->board;
  guint nearest = NO_TILE;
  int least = G_MAXINT;

  if (fray_tile_is_free (battle, centre))
    return centre;
  fray_charge (battle, board->size / FRAY_SHORT_LIST);
  for (guint i = 0; i < board->size; i++) {
    if (!fray_tile_is_free (battle, i))
      continue;
    int distance = fray_geometry_distance (&board->grid, tile_at (board, centre), tile_at (board, i));
    if (distance < least) {
      least = distance;
      nearest = i;
    }
  }
  if (nearest == NO_TILE)
    fray_fail_with_advice (battle, _ ("Make the board larger, or test “any(cells, it.free)” first."), "%s",
                           _ ("the board has no free cell for this fighter"));
  return nearest;
}

/* Where a fighter with no cell of its own looks for one. */
static guint
find_home (FrayBattle *battle, FrayCell fighter)
{
  FRAY_EACH_IN_PLACE (battle, ally, FRAY_AT (battle, fray_side_of (battle, fighter))[FRAY_SIDE_FIGHTERS])
    if (FRAY_AT (battle, *ally)[FRAY_FIGHTER_CELL].bits)
      return fray_board_index_of_fighter (battle, *ally);
  return fray_side_index (battle, fighter) == 0 ? 0 : battle->program->board->size - 1;
}

static void
set_cell (FrayBattle *battle, FrayCell fighter, guint index)
{
  fray_put (battle, fighter, FRAY_FIGHTER_CELL, FRAY_WHOLE (battle->program->board->tiles[index].value));
}

void
fray_board_make_way (FrayBattle *battle, FrayCell fighter, FrayCell wanted)
{
  guint centre = wanted.bits ? fray_board_index (battle, wanted) : find_home (battle, fighter);

  set_cell (battle, fighter, find_nearest_free (battle, centre));
}

/* Marks the tile of each fighter on the field as taken. One that has no cell, or whose cell is not free, is
 * left out. */
static void
mark_occupants (FrayBattle *battle)
{
  FrayTileState *states = fray_tile_states (battle);
  guint position = 0;

  fray_charge (battle, battle->program->board->size / FRAY_SHORT_LIST);
  for (guint i = 0; i < battle->program->board->size; i++)
    states[i].occupant = 0;
  FRAY_EACH_IN_PLACE (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS]) {
    position++;
    if (!FRAY_AT (battle, *fighter)[FRAY_FIGHTER_CELL].bits)
      continue;
    guint index = fray_board_index_of_fighter (battle, *fighter);
    if (fray_tile_is_free (battle, index))
      states[index].occupant = position;
  }
}

void
fray_board_refresh (FrayBattle *battle)
{
  guint position = 0;

  mark_occupants (battle);
  /* Only as a battle is set up can anyone have been left out. */
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS]) {
    FrayCell cell = FRAY_AT (battle, *fighter)[FRAY_FIGHTER_CELL];

    position++;
    if (cell.bits && fray_tile_states (battle)[fray_board_index (battle, cell)].occupant == position)
      continue;
    fray_board_make_way (battle, *fighter, cell);
    fray_tile_states (battle)[fray_board_index_of_fighter (battle, *fighter)].occupant = position;
  }
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    refresh_ground (battle, *fighter);
}

/* Moving. */

void
fray_board_move (FrayBattle *battle, FrayCell fighter, guint index)
{
  FrayTileState *states = fray_tile_states (battle);
  guint from = fray_board_index_of_fighter (battle, fighter);

  states[index].occupant = states[from].occupant;
  states[from].occupant = 0;
  set_cell (battle, fighter, index);
  refresh_ground (battle, fighter);
}

/* To a free tile. A fighter that is off the field only remembers it. */
static void
warp (FrayBattle *battle, FrayCell fighter, guint index)
{
  FrayCell before = FRAY_AT (battle, fighter)[FRAY_FIGHTER_CELL];

  if (before.bits == battle->program->board->tiles[index].value)
    return;
  if (is_standing (battle, fighter))
    fray_board_move (battle, fighter, index);
  else
    set_cell (battle, fighter, index);
  FRAY_NOTE (battle, FRAY_NOTE_WARP, fighter, .value = before);
  fray_board_cut_pools (battle, fighter);
}

/* The free tile nearest to @centre, where that of @fighter counts as free. */
static guint
find_landing (FrayBattle *battle, FrayCell fighter, guint centre)
{
  if (!is_standing (battle, fighter))
    return find_nearest_free (battle, centre);

  FrayTileState *own = &fray_tile_states (battle)[fray_board_index_of_fighter (battle, fighter)];
  guint16 position = own->occupant;

  own->occupant = 0;
  guint landing = find_nearest_free (battle, centre);
  own->occupant = position;
  return landing;
}

FRAY_OPERATION (warp)
{
  guint centre = fray_board_index (battle, FRAY_IN (1));

  fray_object (battle, FRAY_IN (0));
  warp (battle, FRAY_IN (0), find_landing (battle, FRAY_IN (0), centre));
  return FRAY_NONE;
}

FRAY_OPERATION (push)
{
  const FrayBoundBoard *board = battle->program->board;
  FrayCell fighter = FRAY_IN (0);
  guint origin = fray_board_index (battle, FRAY_IN (1));

  if (!fray_object (battle, fighter)[FRAY_FIGHTER_STANDING].bits)
    return FRAY_NUMBER (0);

  guint start = fray_board_index_of_fighter (battle, fighter), end = start, next = 0;
  int apart = fray_geometry_line_length (&board->grid, tile_at (board, origin), tile_at (board, start));
  int direction = FRAY_IN (2).number < 0 ? -1 : 1, moved = 0;
  /* A pull ends where it comes from. */
  int most = (int) MIN (fabs (FRAY_IN (2).number), direction < 0 ? apart : FRAY_MAX_TILES);

  while (moved < most &&
         fray_board_line_tile (board, origin, start, apart + direction * (moved + 1), &next) &&
         fray_tile_is_free (battle, next) && !fray_board_step_is_pinched (battle, end, next)) {
    end = next;
    moved++;
  }
  warp (battle, fighter, end);
  return FRAY_NUMBER (moved);
}

FRAY_OPERATION (set_terrain)
{
  const FrayBoundBoard *board = battle->program->board;
  guint index = fray_board_index (battle, FRAY_IN (0));

  fray_object (battle, FRAY_IN (1));
  const FrayBoundTerrain *before = fray_tile_terrain (battle, index);
  const FrayBoundTerrain *after = &board->terrains[fray_row_of (battle, FRAY_IN (1))->terrain];
  FrayCell occupant = fray_tile_occupant (battle, index);

  if (after == before)
    return FRAY_NONE;
  if (occupant.bits && after->blocks)
    warp (battle, occupant, find_nearest_free (battle, index));
  fray_tile_states (battle)[index].terrain = after - board->terrains;
  if (occupant.bits)
    refresh_ground (battle, occupant);
  FRAY_NOTE (battle, FRAY_NOTE_TERRAIN, .other = before->row->prototype, .value = FRAY_IN (0));
  if (occupant.bits)
    fray_board_cut_pools (battle, occupant);
  return FRAY_NONE;
}

/* Walking. The checker makes a loop of these two, so that triggers can run, and ask questions, between steps.
 * Both take the walker, its plan (see fray-paths.c), and the position in that of the cell that it has come
 * to. */

static guint
planned_tile (FrayBattle *battle, FrayCell plan, guint position)
{
  return fray_board_index (battle, fray_items (battle, plan)[position - 1]);
}

/* The position of the next free cell, or 0 if the walk is over. */
FRAY_OPERATION (walk_ahead)
{
  FrayCell fighter = FRAY_IN (0), plan = FRAY_IN (1);
  guint position = (guint) FRAY_IN (2).number, last = fray_count (battle, plan) / 2;

  if (!is_standing (battle, fighter) ||
      fray_board_index_of_fighter (battle, fighter) != planned_tile (battle, plan, position))
    return FRAY_NUMBER (0);
  for (; position < last; position++) {
    guint next = planned_tile (battle, plan, position + 1);

    if (!fray_board_step_is_open (battle, fighter, planned_tile (battle, plan, position), next))
      break;
    if (fray_tile_is_free (battle, next))
      return FRAY_NUMBER (position + 1);
  }
  return FRAY_NUMBER (0);
}

FRAY_OPERATION (walk_step)
{
  FrayCell fighter = FRAY_IN (0), plan = FRAY_IN (1);
  guint from = (guint) FRAY_IN (2).number, to = (guint) FRAY_IN (3).number;

  fray_board_move (battle, fighter, planned_tile (battle, plan, to));
  FRAY_NOTE (battle, FRAY_NOTE_STEP, fighter, .index = (int) (to - from),
             .cells = fray_items (battle, plan) + from);
  fray_board_cut_pools (battle, fighter);
  return FRAY_NONE;
}
