/* Cheapest paths on a board, by Dijkstra's search, under the costs that the pack gives its terrain.
 *
 * Of equally cheap paths it takes the shortest, in which a diagonal step counts half as much again as
 * another. Of those, going back from the end, each tile is reached from the neighbour that comes first in
 * reading order. Costs are whole numbers of a small unit, so that sums are exact and ties are real.
 *
 * A search works on the C stack, since a cost's formula may fail, and no search may run within another. Each
 * formula is run as seldom as it can be: once for each terrain, unless it reads the cell. */
#include "vm/fray-board.h"

#define UNITS 3600 /* In a cost of 1. */
#define CLOSED_COST 99
#define NO_PATH_COST 1000000 /* More than any path can cost. */

/* A key orders the ways to tiles: by cost, then by length, then by the tile. */
#define TILE_BITS 12
#define COST_SHIFT (TILE_BITS + 14)
#define TILE_MASK ((1U << TILE_BITS) - 1)
#define STRAIGHT (2U << TILE_BITS)
#define DIAGONAL (3U << TILE_BITS)
#define UNREACHED G_MAXUINT64
G_STATIC_ASSERT (FRAY_MAX_TILES <= 1 << TILE_BITS);

/* What is known of the cost of entering a tile, where it is not that cost. */
#define UNKNOWN G_MAXUINT32
#define CLOSED (G_MAXUINT32 - 1)
#define VARIES (G_MAXUINT32 - 2) /* With where one comes from. */

typedef struct {
  FrayBattle *battle;
  const FrayBoundBoard *board;
  FrayCell fighter;
  guint64 limit; /* The first key that is too costly. */
  guint queued, settled;
  /* By tile. Only the part that the board needs is ever touched. */
  guint64 keys[FRAY_MAX_TILES];
  guint32 entry_costs[FRAY_MAX_TILES];
  guint16 previous[FRAY_MAX_TILES];
  guint16 places[FRAY_MAX_TILES]; /* In the queue. */
  guint8 is_goal[FRAY_MAX_TILES];
  guint64 queue[FRAY_MAX_TILES]; /* Of keys, as a binary heap. */
  guint32 terrain_costs[FRAY_MAX_TERRAINS];
} Search;

/* Costs. */

static FrayCell
run_formula (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args)
{
  battle->s.is_costing = TRUE;
  FrayCell result = fray_evaluate (battle, code, count, args);
  battle->s.is_costing = FALSE;
  return result;
}

static guint32
evaluate_cost (FrayBattle *battle, FrayCell fighter, guint from, guint to)
{
  const FrayBoundTile *tiles = battle->program->board->tiles;
  const FrayBoundTerrain *terrain = fray_tile_terrain (battle, to);
  FrayCell args[] = { terrain->row->prototype, fighter, FRAY_WHOLE (tiles[to].value),
                      FRAY_WHOLE (tiles[from].value) };

  if (terrain->blocks)
    return CLOSED;
  if (!terrain->cost)
    return UNITS;

  double cost = run_formula (battle, terrain->cost, G_N_ELEMENTS (args), args).number;
  if (cost < 0)
    fray_fail_with_advice (battle, _ ("To keep a fighter out, make the cost 99."),
                           _ ("the cost of “%s” is below 0"), terrain->row->kind->id);
  return cost >= CLOSED_COST ? CLOSED : (guint32) fray_nearest (cost * UNITS);
}

static gboolean
can_pass (FrayBattle *battle, FrayCell fighter, guint tile)
{
  const FrayCode *code = battle->program->board->can_pass;
  FrayCell other = fray_tile_occupant (battle, tile);

  if (!other.bits || other.bits == fighter.bits)
    return TRUE;
  if (code)
    return run_formula (battle, code, 2, (FrayCell[]){ fighter, other }).bits != 0;
  return fray_side_of (battle, fighter).bits == fray_side_of (battle, other).bits;
}

gboolean
fray_board_step_is_open (FrayBattle *battle, FrayCell fighter, guint from, guint to)
{
  return !fray_board_step_is_pinched (battle, from, to) && can_pass (battle, fighter, to) &&
         evaluate_cost (battle, fighter, from, to) != CLOSED;
}

static guint32
find_entry_cost (Search *search, guint from, guint to)
{
  FrayTileState state = fray_tile_states (search->battle)[to];
  const FrayBoundTerrain *terrain = &search->board->terrains[state.terrain];
  guint32 *shared = &search->terrain_costs[state.terrain];

  if (state.occupant && !can_pass (search->battle, search->fighter, to))
    return CLOSED;
  if (terrain->reads_from)
    return VARIES;
  if (terrain->reads_cell || *shared == UNKNOWN)
    *shared = evaluate_cost (search->battle, search->fighter, from, to);
  return *shared;
}

static inline guint32
step_cost (Search *search, guint from, guint to)
{
  guint32 *known = &search->entry_costs[to];

  if (*known == UNKNOWN)
    *known = find_entry_cost (search, from, to);
  return G_LIKELY (*known != VARIES) ? *known : evaluate_cost (search->battle, search->fighter, from, to);
}

static double
cost_of (guint64 key)
{
  return key == UNREACHED ? NO_PATH_COST : (double) (key >> COST_SHIFT) / UNITS;
}

/* The queue. */

static inline void
put_in_queue (Search *search, guint place, guint64 key)
{
  search->queue[place] = key;
  search->places[key & TILE_MASK] = place;
}

/* Gives a tile a better key than it has. */
static inline void
improve (Search *search, guint tile, guint64 key)
{
  guint place = search->keys[tile] == UNREACHED ? search->queued++ : search->places[tile];

  search->keys[tile] = key;
  for (; place > 0 && search->queue[(place - 1) / 2] > key; place = (place - 1) / 2)
    put_in_queue (search, place, search->queue[(place - 1) / 2]);
  put_in_queue (search, place, key);
}

static inline guint
take_first (Search *search)
{
  guint first = search->queue[0] & TILE_MASK, count = --search->queued, place = 0;
  guint64 last = search->queue[count];

  /* `last` still lies just past the end, so a child always has a sibling to be compared with. */
  for (guint child = 1; child < count; child = 2 * place + 1) {
    child += search->queue[child + 1] < search->queue[child];
    if (search->queue[child] >= last)
      break;
    put_in_queue (search, place, search->queue[child]);
    place = child;
  }
  put_in_queue (search, place, last);
  return first;
}

/* Searching. */

/* The first key that costs more than @budget. */
static guint64
limit_for (double budget)
{
  return ((guint64) fray_nearest (CLAMP (budget, 0, NO_PATH_COST) * UNITS) + 1) << COST_SHIFT;
}

/* Gives the fighter's tile. */
static guint
begin_search (Search *search, FrayBattle *battle, FrayCell fighter)
{
  guint start = fray_board_index_of_fighter (battle, fighter);
  const FrayBoundBoard *board = battle->program->board;

  if (battle->s.is_costing)
    fray_fail_with_advice (
      battle, _ ("Keep paths out of “cost” and “can_pass”, and out of the stats that they read."), "%s",
      _ ("looking for one path needs another path"));
  search->battle = battle;
  search->board = board;
  search->fighter = fighter;
  search->limit = UNREACHED;
  search->queued = search->settled = 0;
  memset (search->keys, 0xFF, board->size * sizeof search->keys[0]);
  memset (search->entry_costs, 0xFF, board->size * sizeof search->entry_costs[0]);
  memset (search->terrain_costs, 0xFF, board->n_terrains * sizeof search->terrain_costs[0]);
  memset (search->is_goal, 0, board->size);
  fray_charge (battle, board->size / (4 * FRAY_SHORT_LIST));
  return start;
}

/* Tries each step away from @tile; or with @backwards, each step onto it. */
static inline void
spread (Search *search, guint tile, gboolean backwards)
{
  const FrayBoundTile *links = &search->board->tiles[tile];
  guint64 so_far = search->keys[tile] - tile;

  for (guint i = 0; i < links->n_neighbours; i++) {
    guint next = links->neighbours[i];
    gboolean is_diagonal = links->diagonals >> i & 1;

    if (search->keys[next] < so_far)
      continue;
    guint32 cost = backwards ? step_cost (search, next, tile) : step_cost (search, tile, next);
    guint64 key = so_far + ((guint64) cost << COST_SHIFT) + (is_diagonal ? DIAGONAL : STRAIGHT) + next;
    if (cost == CLOSED || key > search->keys[next] || key >= search->limit ||
        (is_diagonal && fray_board_step_is_pinched (search->battle, tile, next)))
      continue;
    if (key < search->keys[next]) {
      improve (search, next, key);
      search->previous[next] = tile;
    } else if (tile < search->previous[next]) {
      search->previous[next] = tile;
    }
  }
}

static void
end_search (Search *search)
{
  fray_charge (search->battle, search->settled);
  search->battle->work += search->settled;
}

/* Searches outward from @start as far as the nearest goal, and gives that; or -1 if none is reached. */
static int
search_from (Search *search, guint start)
{
  int found = -1;

  improve (search, start, start);
  for (; search->queued > 0 && found < 0; search->settled++) {
    guint tile = take_first (search);
    if (search->is_goal[tile])
      found = (int) tile;
    else
      spread (search, tile, FALSE);
  }
  end_search (search);
  return found;
}

/* Marks the @goals, which the operation @instruction takes second. FALSE if there are none. */
static gboolean
mark_goals (Search *search, const FrayInstruction *instruction, FrayCell goals)
{
  FrayBattle *battle = search->battle;
  gboolean are_fighters = instruction->node->args[1]->type.base == FRAY_BASE_FIGHTER, any = FALSE;

  fray_charge (battle, fray_count (battle, goals) / 4);
  FRAY_EACH_IN_PLACE (battle, goal, goals) {
    FrayCell cell = are_fighters && goal->bits ? FRAY_AT (battle, *goal)[FRAY_FIGHTER_CELL] : *goal;
    if (!cell.bits)
      continue;

    guint tile = fray_board_index (battle, cell);
    const FrayBoundTile *links = &search->board->tiles[tile];
    FrayCell other = are_fighters ? *goal : fray_tile_occupant (battle, tile);

    any = TRUE;
    if (!other.bits || other.bits == search->fighter.bits)
      search->is_goal[tile] = TRUE;
    else
      for (guint i = 0; i < links->n_neighbours; i++)
        search->is_goal[links->neighbours[i]] = TRUE;
  }
  return any;
}

/* Searches as the first two arguments of @instruction say. Gives the nearest goal, or -1. */
static int
search_for_goals (Search *search, FrayBattle *battle, const FrayInstruction *instruction,
                  const FrayCell *registers)
{
  guint start = begin_search (search, battle, FRAY_IN (0));

  return mark_goals (search, instruction, FRAY_IN (1)) ? search_from (search, start) : -1;
}

/* Writes to @path the fighter's own tile, and then those that it would enter as @instruction says: as far as
 * the last free one that the third argument pays for. Gives how many there are. */
static guint
find_path (Search *search, FrayBattle *battle, const FrayInstruction *instruction, const FrayCell *registers,
           guint16 *path)
{
  int goal = search_for_goals (search, battle, instruction, registers);
  guint start = fray_board_index_of_fighter (battle, FRAY_IN (0)), end = goal < 0 ? start : (guint) goal;
  guint64 limit = limit_for (FRAY_IN (2).number);
  guint count = 1;

  while (end != start && (search->keys[end] >= limit || !fray_tile_is_free (battle, end)))
    end = search->previous[end];
  for (guint tile = end; tile != start; tile = search->previous[tile])
    count++;
  path[0] = start;
  for (guint tile = end, i = count - 1; i > 0; tile = search->previous[tile])
    path[i--] = tile;
  return count;
}

FRAY_OPERATION (path)
{
  Search search;
  guint16 path[FRAY_MAX_TILES];
  guint count = find_path (&search, battle, instruction, registers, path);

  return fray_board_list (battle, path + 1, count - 1);
}

/* A plan is a list of the cells of a path from the walker's own on, and then of what it costs to come to
 * each. */
FRAY_OPERATION (walk_plan)
{
  Search search;
  guint16 path[FRAY_MAX_TILES];
  const FrayCell *fighter = fray_object (battle, FRAY_IN (0));
  FrayCell own = fighter[FRAY_FIGHTER_CELL];
  gboolean stays = battle->program->board && !fighter[FRAY_FIGHTER_STANDING].bits;
  guint count = stays ? 1 : find_path (&search, battle, instruction, registers, path);
  FrayCell plan = fray_list_new (battle, 2 * count), *items = fray_items (battle, plan);

  items[0] = own;
  for (guint i = 1; i < count; i++) {
    items[i].bits = battle->program->board->tiles[path[i]].value;
    items[count + i].number = cost_of (search.keys[path[i]]);
  }
  if (count > 1)
    FRAY_NOTE (battle, FRAY_NOTE_WALK, FRAY_IN (0), .index = (int) count - 1, .cells = items + 1);
  return plan;
}

FRAY_OPERATION (path_cost)
{
  Search search;
  int goal = search_for_goals (&search, battle, instruction, registers);

  return FRAY_NUMBER (cost_of (goal < 0 ? UNREACHED : search.keys[goal]));
}

/* One search, backwards from all the goals at once. */
FRAY_OPERATION (path_costs)
{
  Search search;

  begin_search (&search, battle, FRAY_IN (0));
  mark_goals (&search, instruction, FRAY_IN (1));
  for (guint tile = 0; tile < search.board->size; tile++)
    if (search.is_goal[tile])
      improve (&search, tile, tile);
  for (; search.queued > 0; search.settled++)
    spread (&search, take_first (&search), TRUE);
  end_search (&search);

  FrayCell list = fray_list_new (battle, search.board->size), *items = fray_items (battle, list);
  for (guint tile = 0; tile < search.board->size; tile++)
    items[tile].number = cost_of (fray_tile_terrain (battle, tile)->blocks ? UNREACHED : search.keys[tile]);
  return list;
}

FRAY_OPERATION (reachable)
{
  Search search;
  guint16 found[FRAY_MAX_TILES];
  guint start = begin_search (&search, battle, FRAY_IN (0)), count = 0;

  search.limit = limit_for (FRAY_IN (1).number);
  search_from (&search, start);
  for (guint tile = 0; tile < search.board->size; tile++)
    if (search.keys[tile] != UNREACHED &&
        (fray_tile_is_free (battle, tile) || fray_tile_occupant (battle, tile).bits == FRAY_IN (0).bits))
      found[count++] = tile;
  return fray_board_list (battle, found, count);
}
