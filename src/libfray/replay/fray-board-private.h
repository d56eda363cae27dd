/* What the files that read, fold and check a replay's board share. */
#pragma once

#include "replay/fray-reducer.h"
#include "replay/fray-replay-board.h"
#include "replay/fray-replay-check-private.h"

/* fray-replay-board.c */

/* Gives the history its board, if the replay has one. */
void fray_reducer_add_board (FrayReducer *reducer);
void fray_board_history_free (FrayBoardHistory *board);
/* @cell is on the board. */
void fray_reducer_set_terrain (FrayReducer *reducer, FrayTile cell, FrayValue *character);
/* Reads a list [x, y]. FALSE if it is none, or is off the board. */
gboolean fray_replay_read_cell (const FrayReplay *replay, const FrayValue *at, FrayTile *cell);
/* Adds `cells` and `terrain` to @all, for fray_state_describe(). */
void fray_state_describe_board (FrayState state, FrayValue *all);

/* fray-replay-check-board.c */

/* The rows and the legend. */
void fray_checker_check_board (FrayReplayChecker *checker);
/* Each reports a fault at @key of what is being checked, and then gives FALSE. The first reads @at into
 * @cell.
 */
gboolean fray_checker_need_cell (FrayReplayChecker *checker, const char *key, const FrayValue *at,
                                 FrayTile *cell);
gboolean fray_checker_need_open_cell (FrayReplayChecker *checker, const char *key, FrayTile cell);
/* Reports that @other stands at @cell already. */
void fray_checker_report_taken (FrayReplayChecker *checker, const char *key, FrayTile cell,
                                const FrayEntity *other);
/* The `at` of the row that is being checked, which first gives @fighter. */
void fray_checker_check_start (FrayReplayChecker *checker, const FrayEntity *fighter);
/* "[2, 3] (row 4, column 3)". */
char *fray_checker_name_cell (FrayTile cell);
