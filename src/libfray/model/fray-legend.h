/* The legend of an encounter's board, which says what terrain each character stands for. */
#pragma once

#include "base/fray-value.h"

/* A new map of all that it takes to draw the terrain @id of @pack, with what it inherits. NULL if there is no
 * such terrain. */
FrayValue *fray_terrain_describe (FrayValue *pack, const char *id);
/* A new board as a replay has it: @board, with such a map for each entry of its legend. */
FrayValue *fray_board_describe (FrayValue *pack, FrayValue *board);

/* The first character of @legend that stands for the terrain @id, or NULL. Its entries may be ids or maps. */
const char *fray_legend_find (FrayValue *legend, const char *id);
/* A new string: a character that neither @legend nor @rows has, and that suits @terrain if it can. */
char *fray_legend_pick_character (FrayValue *legend, FrayValue *rows, FrayValue *terrain);
