/* Cells that hold steps or parameters. They are text, as in the editor. Sheets from version 1 packs, and
 * those that programs write, have JSON there. */
#pragma once

#include "formats/sheets/fray-columns.h"

/* The text of a cell for @value, if that is steps which read back from their text; otherwise NULL. */
char *fray_steps_cell_format (const FrayColumn *column, const FrayValue *value);
/* The value for the @text of a cell, if that is steps or parameters written as text; otherwise NULL. */
FrayValue *fray_steps_cell_read (const FrayColumn *column, const char *text);

/* Whether @value, which a cell of @column in @table holds, gives as maps what a pack holds as text. */
gboolean fray_steps_cell_has_maps (const char *table, const FrayColumn *column, FrayValue *value);
/* Writes such a @value into the text of @row, which is the caller's own copy. FALSE if it means the same as
 * what is there, which then stays with its layout and its comments. */
gboolean fray_steps_cell_put_maps (const char *table, const FrayColumn *column, FrayValue *value,
                                   FrayValue *row);
