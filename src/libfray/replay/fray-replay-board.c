/* Folds and reads a replay's board. Each cell has a track of its own, which is empty until its terrain
 * changes.
 */
#include "replay/fray-board-private.h"
#include "replay/fray-format.h"

#include <glib/gi18n.h>

/* Stands for each cell that a short row lacks. */
#define NO_CHARACTER "?"

typedef struct {
  char first[8]; /* Its character at entry. */
  FrayTrack changes;
} Cell;

struct FrayBoardHistory {
  FrayGeometry grid;
  FrayValue *legend; /* With open ground. */
  Cell *cells;       /* Row after row. */
};

static Cell *
cell_at (const FrayBoardHistory *board, FrayTile tile)
{
  return &board->cells[fray_geometry_index (&board->grid, tile)];
}

static const char *
row_text (const FrayValue *rows, guint index)
{
  const char *text = fray_value_string (fray_value_at (rows, index));
  return text ? text : "";
}

static void
read_row (FrayBoardHistory *board, int y, const char *text)
{
  for (int x = 0; x < board->grid.width; x++) {
    Cell *cell = cell_at (board, (FrayTile){ x, y });

    g_utf8_strncpy (cell->first, *text ? text : NO_CHARACTER, 1);
    if (*text)
      text = g_utf8_next_char (text);
  }
}

static FrayValue *
complete_legend (FrayValue *given)
{
  FrayValue *legend =
    fray_value_kind (given) == FRAY_VALUE_MAP ? fray_value_copy (given) : fray_value_new_map ();

  if (!fray_value_get (legend, FRAY_OPEN_GROUND))
    fray_value_add_string (fray_value_add (legend, FRAY_OPEN_GROUND, fray_value_new_map ()), "id", "ground");
  return legend;
}

void
fray_reducer_add_board (FrayReducer *reducer)
{
  FrayValue *given = fray_value_get (reducer->replay->root, "board");
  FrayValue *rows = fray_value_get (given, "rows");
  guint height = fray_value_length (rows), width = 0;

  if (!fray_format_has_board (reducer->replay->root))
    return;
  for (guint y = 0; y < height; y++)
    width = MAX (width, (guint) g_utf8_strlen (row_text (rows, y), -1));
  if (MAX (width, height) > FRAY_MAX_BOARD_SIDE) {
    fray_faults_add (
      reducer->faults, FRAY_FAULT_LIMIT, given, "board", "rows",
      g_strdup_printf (_ ("a board may have at most %d rows, and as many columns"), FRAY_MAX_BOARD_SIDE));
    return;
  }
  if (width == 0) {
    fray_faults_add (reducer->faults, FRAY_FAULT_UNREADABLE, given, "board", "rows",
                     g_strdup (_ ("a board needs at least one row of characters")));
    return;
  }

  FrayBoardHistory *board = g_new0 (FrayBoardHistory, 1);
  board->grid =
    (FrayGeometry){ .shape = fray_geometry_shape_from_word (fray_value_get_string (given, "shape")),
                    .width = (int) width,
                    .height = (int) height };
  board->legend = complete_legend (fray_value_get (given, "legend"));
  board->cells = g_new0 (Cell, (gsize) width * height);
  for (guint y = 0; y < height; y++)
    read_row (board, (int) y, row_text (rows, y));
  reducer->history->board = board;
}

void
fray_board_history_free (FrayBoardHistory *board)
{
  for (int i = 0; i < board->grid.width * board->grid.height; i++)
    g_clear_pointer (&board->cells[i].changes.changes, g_array_unref);
  fray_value_unref (board->legend);
  g_free (board->cells);
  g_free (board);
}

void
fray_reducer_set_terrain (FrayReducer *reducer, FrayTile cell, FrayValue *character)
{
  fray_reducer_write_track (reducer, &cell_at (reducer->history->board, cell)->changes, character);
}

const FrayGeometry *
fray_replay_grid (const FrayReplay *replay)
{
  return replay->history->board ? &replay->history->board->grid : NULL;
}

FrayValue *
fray_replay_legend (const FrayReplay *replay, const char *character)
{
  const FrayBoardHistory *board = replay->history->board;

  return board && character ? fray_value_get (board->legend, character) : NULL;
}

gboolean
fray_replay_read_cell (const FrayReplay *replay, const FrayValue *at, FrayTile *cell)
{
  const FrayGeometry *grid = fray_replay_grid (replay);
  double x = fray_value_number (fray_value_at (at, 0), -1);
  double y = fray_value_number (fray_value_at (at, 1), -1);

  if (!grid || x < 0 || y < 0 || x >= grid->width || y >= grid->height)
    return FALSE;
  *cell = (FrayTile){ (int) x, (int) y };
  return TRUE;
}

gboolean
fray_state_cell_of (FrayState state, const FrayEntity *fighter, FrayTile *cell)
{
  return fray_replay_read_cell (state.replay, fray_state_get (state, fighter, FRAY_ASPECT_CELL), cell);
}

const FrayEntity *
fray_state_fighter_at (FrayState state, FrayTile cell, const FrayEntity *except)
{
  const GPtrArray *fighters = fray_replay_entities (state.replay, FRAY_ENTITY_FIGHTER);

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    FrayTile own;

    if (fighter != except && fray_state_cell_of (state, fighter, &own) && fray_tile_equal (own, cell) &&
        g_str_equal (fray_state_place (state, fighter), "field"))
      return fighter;
  }
  return NULL;
}

/* Always one character, so that a faulty result cannot shift a row. */
static const char *
character_at (FrayState state, FrayTile tile)
{
  const Cell *cell = cell_at (state.replay->history->board, tile);
  const char *changed = fray_value_string (fray_state_read (state, &cell->changes, NULL));

  if (!changed)
    return cell->first;
  return g_utf8_strlen (changed, -1) == 1 ? changed : NO_CHARACTER;
}

FrayValue *
fray_state_terrain (FrayState state, FrayTile cell)
{
  const FrayGeometry *grid = fray_replay_grid (state.replay);

  if (!grid || !fray_geometry_contains (grid, cell))
    return NULL;
  return fray_replay_legend (state.replay, character_at (state, cell));
}

FrayValue *
fray_state_board (FrayState state)
{
  const FrayBoardHistory *board = state.replay->history->board;

  if (!board)
    return NULL;

  FrayValue *copy = fray_value_copy (fray_value_get (state.replay->root, "board"));
  FrayValue *rows = fray_value_put (copy, "rows", fray_value_new_list ());
  g_autoptr (GString) row = g_string_new (NULL);

  for (int y = 0; y < board->grid.height; y++) {
    g_string_truncate (row, 0);
    for (int x = 0; x < board->grid.width; x++)
      g_string_append (row, character_at (state, (FrayTile){ x, y }));
    fray_value_append (rows, fray_value_new_string (row->str));
  }
  fray_value_put (copy, "legend", fray_value_ref (board->legend));
  return copy;
}

void
fray_state_describe_board (FrayState state, FrayValue *all)
{
  const FrayGeometry *grid = fray_replay_grid (state.replay);
  const GPtrArray *fighters = fray_replay_entities (state.replay, FRAY_ENTITY_FIGHTER);

  if (!grid)
    return;

  FrayValue *cells = fray_value_add (all, "cells", fray_value_new_map ());
  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];

    if (g_str_equal (fray_state_place (state, fighter), "field"))
      fray_value_add (cells, fighter->id, fray_value_ref (fray_state_get (state, fighter, FRAY_ASPECT_CELL)));
  }

  FrayValue *rows = fray_value_add (all, "terrain", fray_value_new_list ());
  for (FrayTile cell = { 0, 0 }; cell.y < grid->height; cell.y++) {
    FrayValue *row = fray_value_append (rows, fray_value_new_list ());

    for (cell.x = 0; cell.x < grid->width; cell.x++) {
      FrayValue *id = fray_value_get (fray_state_terrain (state, cell), "id");
      fray_value_append (row, id ? fray_value_ref (id) : fray_value_new_string (character_at (state, cell)));
    }
  }
}
