/* Adds up the cells of boards, and writes them as JSON. */
#include "balance/fray-board-totals.h"

#include "base/fray-json.h"
#include "check/fray-campaign-rows.h"
#include "model/fray-legend.h"
#include "vm/fray-board.h"

#define BOARD(boards, index) (&g_array_index (boards, FrayBoardTotal, index))
#define CELL(cells, index) (&g_array_index (cells, FrayCellTotal, index))

static void
clear_board (gpointer data)
{
  FrayBoardTotal *board = data;

  g_free (board->head);
  g_clear_pointer (&board->cells, g_array_unref);
}

GArray *
fray_board_totals_new (void)
{
  GArray *boards = g_array_new (FALSE, TRUE, sizeof (FrayBoardTotal));

  g_array_set_clear_func (boards, clear_board);
  return boards;
}

static gboolean
comes_before (const FrayCellTotal *a, const FrayCellTotal *b)
{
  return a->tile != b->tile ? a->tile < b->tile : a->side < b->side;
}

static void
add_counts (FrayCellCounts *to, const FrayCellCounts *from)
{
  to->rounds += from->rounds;
  to->deaths += from->deaths;
  fray_sum_merge (&to->damage, &from->damage);
  fray_sum_merge (&to->damage_taken, &from->damage_taken);
}

static GArray *
merge_cells (const GArray *first, const GArray *second)
{
  GArray *merged = g_array_new (FALSE, TRUE, sizeof (FrayCellTotal));
  guint i = 0, k = 0;

  while (i < first->len || k < second->len) {
    gboolean takes_first =
      k == second->len || (i < first->len && comes_before (CELL (first, i), CELL (second, k)));
    const FrayCellTotal *next = takes_first ? CELL (first, i++) : CELL (second, k++);

    if (merged->len > 0 && !comes_before (CELL (merged, merged->len - 1), next))
      add_counts (&CELL (merged, merged->len - 1)->counts, &next->counts);
    else
      g_array_append_vals (merged, next, 1);
  }
  return merged;
}

static void
add_board (GArray *boards, const FrayBoardTotal *from)
{
  guint index = 0;

  while (index < boards->len && BOARD (boards, index)->stage < from->stage)
    index++;
  if (index == boards->len || BOARD (boards, index)->stage != from->stage) {
    FrayBoardTotal empty = { from->stage, g_strdup (from->head),
                             g_array_new (FALSE, TRUE, sizeof (FrayCellTotal)) };
    g_array_insert_val (boards, index, empty);
  }

  g_autoptr (GArray) old = BOARD (boards, index)->cells;
  BOARD (boards, index)->cells = merge_cells (old, from->cells);
}

void
fray_board_totals_add (GArray *to, const GArray *from)
{
  for (guint i = 0; i < from->len; i++)
    add_board (to, BOARD (from, i));
}

static char *
write_head (const FrayProgram *program)
{
  g_autoptr (FrayValue) head = fray_value_new_map ();

  fray_value_add_string (head, "encounter", program->encounter->id);

  FrayValue *sides = fray_value_add (head, "sides", fray_value_new_list ());
  for (guint i = 0; i < program->n_sides; i++)
    fray_value_append (sides, fray_value_new_string (program->sides[i].id));

  FrayValue *board =
    fray_value_add (head, "board",
                    fray_board_describe (fray_rules_get_tree (program->rules),
                                         fray_value_get (program->encounter->whole, "board")));
  FRAY_VALUE_EACH (terrain, fray_value_get (board, "legend"))
    if (fray_value_get (terrain, "name"))
      fray_value_remove_at (terrain, fray_value_index (terrain, "name"));
  return fray_json_write_line (head);
}

void
fray_board_totals_add_tally (GArray *boards, const FrayProgram *program, const FrayTally *tally)
{
  if (!program->board)
    return;

  FrayBoardTotal board = { program->encounter->campaign ? program->encounter->stage + 1 : 0,
                           write_head (program), g_array_new (FALSE, TRUE, sizeof (FrayCellTotal)) };
  for (guint tile = 0; tile < program->board->size; tile++)
    for (guint side = 0; side < program->n_sides; side++)
      if (fray_tally_get_cell (tally, tile, side))
        g_array_append_vals (board.cells,
                             &(FrayCellTotal){ tile, side, *fray_tally_get_cell (tally, tile, side) }, 1);
  add_board (boards, &board);
  clear_board (&board);
}

static void
detail_board (const FrayBoardTotal *total, guint64 battles, FrayValue *entry)
{
  g_autoptr (FrayValue) head = fray_json_parse_text (total->head, NULL);
  FrayValue *board = fray_value_get (head, "board");
  const char *first_row = fray_value_string (fray_value_at (fray_value_get (board, "rows"), 0));
  FrayGeometry grid = { .width = (int) CLAMP (g_utf8_strlen (first_row ? first_row : "", -1), 1,
                                              FRAY_MAX_BOARD_SIDE) };
  double count = (double) MAX (battles, 1);
  char name[FRAY_TILE_NAME_SIZE];

  fray_value_add (entry, "encounter", fray_value_ref (fray_value_get (head, "encounter")));
  if (total->stage > 0)
    fray_value_add_number (entry, "stage", (double) total->stage);
  fray_value_add (entry, "sides", fray_value_ref (fray_value_get (head, "sides")));
  fray_value_add (entry, "board", fray_value_ref (board));

  FrayValue *cells = fray_value_add (entry, "cells", fray_value_new_list ());
  for (guint i = 0;
       i < total->cells->len && CELL (total->cells, i)->tile < (guint64) grid.width * FRAY_MAX_BOARD_SIDE;
       i++) {
    const FrayCellTotal *cell = CELL (total->cells, i);
    FrayValue *row = fray_value_append (cells, fray_value_new_map ());

    fray_value_add_string (row, "cell", fray_tile_name (fray_geometry_tile (&grid, (int) cell->tile), name));
    fray_value_add (row, "side", fray_value_ref (fray_value_at (fray_value_get (head, "sides"), cell->side)));
    fray_value_add_number (row, "rounds", (double) cell->counts.rounds / count);
    fray_value_add_number (row, "damage", fray_sum_mean (&cell->counts.damage, battles));
    fray_value_add_number (row, "damage_taken", fray_sum_mean (&cell->counts.damage_taken, battles));
    fray_value_add_number (row, "deaths", (double) cell->counts.deaths / count);
  }
}

void
fray_board_totals_detail (const GArray *boards, guint64 battles, FrayValue *result)
{
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; i < boards->len; i++)
    detail_board (BOARD (boards, i), battles, fray_value_append (list, fray_value_new_map ()));
  fray_value_add_unless_empty (result, "boards", list);
}
