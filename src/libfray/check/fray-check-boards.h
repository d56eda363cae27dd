/* The parts of the checker that deal with boards. */
#pragma once

#include "check/fray-checker-private.h"

/* fray-check-boards.c */
/* The costs of terrain, and the pack's `can_pass` and `threat`. */
void fray_check_movement (FrayChecker *c);
/* The map of @encounter, and the cells of its entrants. */
void fray_check_board (FrayChecker *c, const FrayEncounterRow *encounter);
/* Reads a cell's name, such as C4, into a WHOLE node. Unless a cell is @wanted, it must be in capitals, and
 * the pack must have terrain. */
gboolean fray_read_cell_name (const FrayRules *rules, const char *text, FrayType wanted, FrayNode *literal);

/* fray-check-moves.c */
/* A call of the built-in function that is @operation, whose arguments have been counted. */
FrayNode *fray_check_board_call (FrayChecker *c, FrayOperation operation, const FrayAst *call);
/* Gives @node as a cell. A fighter stands for its own. */
FrayNode *fray_coerce_cell (FrayChecker *c, FrayNode *node);
