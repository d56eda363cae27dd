/* What a new row starts with, so that it has no error and is of use at once. The pack's own rows are the
 * pattern, so this knows no game. */
#pragma once

#include "schema/fray-schema.h"

/* A row for @table, such as "skills", that lacks only its id. @selected is the row that the person was at, or
 * NULL. */
FrayValue *fray_new_row (FrayValue *root, const char *table, FrayValue *selected);
/* A row for a list within a row, such as a modifier. @first, which may be NULL, goes in its first field. */
FrayValue *fray_new_item (FrayValue *root, const FrayShape *shape, const char *first);
