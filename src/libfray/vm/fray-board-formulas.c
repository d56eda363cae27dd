/* What formulas can ask of a board, apart from paths: a cell's fields, distance, sight and shapes. */
#include "vm/fray-board.h"

#define FARTHEST (2 * FRAY_MAX_BOARD_SIDE) /* No two tiles are further apart. */

/* The compiler knows the answer, and so makes no instruction of this. */
FRAY_OPERATION (has_board) { return FRAY_WHOLE (battle->program->board != NULL); }

FRAY_OPERATION (all_cells)
{
  const FrayBoundBoard *board = battle->program->board;
  FrayCell list = fray_list_new (battle, board ? board->size : 0);

  for (guint i = 0; board && i < board->size; i++)
    fray_items (battle, list)[i].bits = board->tiles[i].value;
  return list;
}

static gboolean
is_whole_below (double number, int limit)
{
  return number >= 0 && number < limit && number == fray_floor (number);
}

FRAY_OPERATION (cell_at)
{
  const FrayBoundBoard *board = battle->program->board;
  double x = FRAY_IN (0).number, y = FRAY_IN (1).number;

  if (!board || !is_whole_below (x, board->grid.width) || !is_whole_below (y, board->grid.height))
    return FRAY_NONE;
  return fray_cell_of ((FrayTile){ (int) x, (int) y });
}

/* Fails unless it is on the board. */
static inline FrayTile
check_tile (FrayBattle *battle, FrayCell cell)
{
  fray_board_index (battle, cell);
  return fray_tile_of (cell);
}

FRAY_OPERATION (cell_x) { return FRAY_NUMBER (check_tile (battle, FRAY_IN (0)).x); }

FRAY_OPERATION (cell_y) { return FRAY_NUMBER (check_tile (battle, FRAY_IN (0)).y); }

FRAY_OPERATION (cell_position) { return FRAY_NUMBER (fray_board_index (battle, FRAY_IN (0)) + 1); }

FRAY_OPERATION (cell_terrain)
{
  return fray_tile_terrain (battle, fray_board_index (battle, FRAY_IN (0)))->row->prototype;
}

FRAY_OPERATION (cell_occupant) { return fray_tile_occupant (battle, fray_board_index (battle, FRAY_IN (0))); }

FRAY_OPERATION (cell_free)
{
  return FRAY_WHOLE (fray_tile_is_free (battle, fray_board_index (battle, FRAY_IN (0))));
}

FRAY_OPERATION (distance)
{
  FrayTile a = check_tile (battle, FRAY_IN (0)), b = check_tile (battle, FRAY_IN (1));
  return FRAY_NUMBER (fray_geometry_distance (&battle->program->board->grid, a, b));
}

FRAY_OPERATION (neighbours)
{
  guint index = fray_board_index (battle, FRAY_IN (0));
  const FrayBoundTile *tile = &battle->program->board->tiles[index];

  return fray_board_list (battle, tile->neighbours, tile->n_neighbours);
}

FRAY_OPERATION (occupants)
{
  guint count = fray_count (battle, FRAY_IN (0));
  FrayCell list = fray_list_begin (battle, count), *made = FRAY_AT (battle, list);

  FRAY_EACH_IN_PLACE (battle, cell, FRAY_IN (0)) {
    FrayCell occupant = fray_tile_occupant (battle, fray_board_index (battle, *cell));
    if (occupant.bits)
      made[FRAY_LIST_ITEMS + made[FRAY_LIST_COUNT].bits++] = occupant;
  }
  return made[FRAY_LIST_COUNT].bits > 0 ? list : FRAY_NONE;
}

static gboolean
blocks_sight (FrayTile tile, const void *data)
{
  const FrayBattle *battle = data;
  return fray_tile_terrain (battle, fray_geometry_index (&battle->program->board->grid, tile))->blocks_sight;
}

FRAY_OPERATION (in_sight)
{
  FrayTile a = check_tile (battle, FRAY_IN (0)), b = check_tile (battle, FRAY_IN (1));
  const FrayGeometry *grid = &battle->program->board->grid;

  fray_charge (battle, fray_geometry_line_length (grid, a, b));
  return FRAY_WHOLE (fray_geometry_in_sight (grid, a, b, blocks_sight, battle));
}

/* Shapes. */

static FrayCell
make_area (FrayBattle *battle, const guint16 *indices, guint count)
{
  FrayCell list = fray_board_list (battle, indices, count);

  if (!battle->s.muted && !battle->s.gathering)
    FRAY_NOTE (battle, FRAY_NOTE_AREA, .value = list);
  return list;
}

/* The tiles within @radius of @centre; with @toward, only those in its direction. */
static FrayCell
list_around (FrayBattle *battle, FrayTile centre, double radius, const FrayTile *toward)
{
  const FrayGeometry *grid = &battle->program->board->grid;
  int reach = (int) fray_floor (CLAMP (radius, -1, FARTHEST));
  int left = MAX (centre.x - reach, 0), right = MIN (centre.x + reach, grid->width - 1);
  guint16 found[FRAY_MAX_TILES];
  guint count = 0, tried = 0;

  for (int y = MAX (centre.y - reach, 0); y <= MIN (centre.y + reach, grid->height - 1); y++)
    for (int x = left; x <= right; x++, tried++) {
      FrayTile tile = { x, y };
      if (fray_geometry_distance (grid, centre, tile) <= reach &&
          (!toward || fray_geometry_is_in_cone (grid, centre, *toward, tile)))
        found[count++] = fray_geometry_index (grid, tile);
    }
  fray_charge (battle, tried / 4);
  return make_area (battle, found, count);
}

FRAY_OPERATION (burst)
{
  return list_around (battle, check_tile (battle, FRAY_IN (0)), FRAY_IN (1).number, NULL);
}

FRAY_OPERATION (cone)
{
  FrayTile from = check_tile (battle, FRAY_IN (0)), toward = check_tile (battle, FRAY_IN (1));
  return list_around (battle, from, FRAY_IN (2).number, &toward);
}

FRAY_OPERATION (line)
{
  const FrayBoundBoard *board = battle->program->board;
  guint from = fray_board_index (battle, FRAY_IN (0)), toward = fray_board_index (battle, FRAY_IN (1));
  FrayTile start = fray_tile_of (FRAY_IN (0));
  double length = fray_geometry_distance (&board->grid, start, fray_tile_of (FRAY_IN (1)));
  guint16 found[FARTHEST];
  guint count = 0, next = 0;

  if (instruction->node->count > 2)
    length = FRAY_IN (2).number;
  while (from != toward && fray_board_line_tile (board, from, toward, (int) count + 1, &next) &&
         fray_geometry_distance (&board->grid, start, fray_geometry_tile (&board->grid, (int) next)) <=
           length)
    found[count++] = next;
  fray_charge (battle, count);
  return make_area (battle, found, count);
}
