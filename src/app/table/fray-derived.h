/* A derived column: a formula of the other columns of a row and the pack's constants. It is for the
 * designer's eyes, and no battle reads it. */
#pragma once

#include "app/table/fray-table.h"

/* Of derived columns it may use those before @column. It lasts as long as the table's columns. */
FrayDerived *fray_derived_new (FrayTable *table, guint column, const char *formula);
void fray_derived_free (FrayDerived *derived);
/* What is wrong with the formula, or NULL. */
const char *fray_derived_get_error (FrayDerived *derived);
/* FALSE when a cell that it needs holds no number, or the formula fails as it would in battle. */
gboolean fray_derived_evaluate (FrayDerived *derived, FrayValue *row, double *number);
