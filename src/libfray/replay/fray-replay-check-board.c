/* Checks a replay's board, and the cells that its fighters and results name. */
#include "replay/fray-board-private.h"

#include <glib/gi18n.h>

char *
fray_checker_name_cell (FrayTile cell)
{
  /* Translators: a cell, as a file gives it and as a person counts. */
  return g_strdup_printf (_ ("[%d, %d] (row %d, column %d)"), cell.x, cell.y, cell.y + 1, cell.x + 1);
}

/* One problem is enough for a row. */
static void
check_row (FrayReplayChecker *checker, const char *text, int number, int width)
{
  int length = (int) g_utf8_strlen (text, -1);

  if (length != width) {
    FRAY_CHECKER_ERROR (checker, NULL,
                        _ ("row %d, column %d: this row is %d long, but the first is %d; make them the same"),
                        number, MIN (length, width) + 1, length, width);
    return;
  }
  for (int column = 1; *text; column++, text = g_utf8_next_char (text)) {
    char character[8];

    if (!fray_replay_legend (checker->replay, g_utf8_strncpy (character, text, 1))) {
      FRAY_CHECKER_ERROR (checker, NULL, _ ("row %d, column %d: the legend has no “%s”; add it there"),
                          number, column, character);
      return;
    }
  }
}

void
fray_checker_check_board (FrayReplayChecker *checker)
{
  FrayValue *board = fray_value_get (checker->replay->root, "board");
  FrayValue *rows = fray_value_get (board, "rows"), *legend = fray_value_get (board, "legend");
  const char *first = fray_value_string (fray_value_at (rows, 0));

  if (!fray_replay_grid (checker->replay) || !first)
    return;
  FRAY_VALUE_EACH (row, rows) {
    fray_checker_visit (checker, row, "board.rows.%u", row_index);
    if (fray_value_string (row))
      check_row (checker, fray_value_string (row), (int) row_index + 1, (int) g_utf8_strlen (first, -1));
  }
  fray_checker_visit (checker, legend, "board.legend");
  for (guint i = 0; fray_value_key_at (legend, i); i++)
    if (g_utf8_strlen (fray_value_key_at (legend, i), -1) != 1)
      FRAY_CHECKER_ERROR (checker, fray_value_key_at (legend, i), "%s",
                          _ ("a key of the legend must be one character"));
}

gboolean
fray_checker_need_cell (FrayReplayChecker *checker, const char *key, const FrayValue *at, FrayTile *cell)
{
  const FrayGeometry *grid = fray_replay_grid (checker->replay);

  if (fray_replay_read_cell (checker->replay, at, cell))
    return TRUE;
  /* What is no cell at all has been reported as it was read. */
  if (!grid || fray_value_length (at) != 2)
    return FALSE;

  g_autofree char *name = fray_checker_name_cell ((FrayTile){
    (int) fray_value_number (fray_value_at (at, 0), 0), (int) fray_value_number (fray_value_at (at, 1), 0) });
  FRAY_CHECKER_ERROR (checker, key, _ ("%s is off the board, whose cells go from [0, 0] to [%d, %d]"), name,
                      grid->width - 1, grid->height - 1);
  return FALSE;
}

gboolean
fray_checker_need_open_cell (FrayReplayChecker *checker, const char *key, FrayTile cell)
{
  FrayValue *terrain = fray_state_terrain (fray_state_at (checker->replay, checker->seq), cell);

  if (!fray_value_get_bool (terrain, "blocks"))
    return TRUE;

  g_autofree char *name = fray_checker_name_cell (cell);
  FRAY_CHECKER_ERROR (checker, key, _ ("%s is “%s”, which nobody can enter"), name,
                      fray_value_name (terrain));
  return FALSE;
}

void
fray_checker_report_taken (FrayReplayChecker *checker, const char *key, FrayTile cell,
                           const FrayEntity *other)
{
  g_autofree char *name = fray_checker_name_cell (cell);

  FRAY_CHECKER_ERROR (checker, key, _ ("%s is taken: “%s” stands there"), name, other->id);
}

void
fray_checker_check_start (FrayReplayChecker *checker, const FrayEntity *fighter)
{
  FrayState state = fray_state_at (checker->replay, checker->seq);
  FrayValue *at = fray_value_get (checker->holder, "at");
  FrayTile cell;

  /* The row of a `become` moves nobody. */
  if (!at || !fighter || fighter->value != checker->holder ||
      !fray_checker_need_cell (checker, "at", at, &cell))
    return;
  if (!g_str_equal (fray_state_place (state, fighter), "field") ||
      !fray_checker_need_open_cell (checker, "at", cell))
    return;

  /* Of two on one cell, the later is at fault. */
  const FrayEntity *other = fray_state_fighter_at (state, cell, fighter);
  if (other && other->index < fighter->index)
    fray_checker_report_taken (checker, "at", cell, other);
}
