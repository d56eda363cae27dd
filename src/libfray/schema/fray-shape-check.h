/* The first half of checking a pack: that it fits the schema. The compiler checks what it means. */
#pragma once

#include "base/fray-problem-private.h"
#include "schema/fray-schema.h"

/* Adds to @problems every missing or unknown key, value of the wrong kind, malformed or repeated id, and
 * reference (FRAY_FIELD_REF, _REFS, _COUNTS, and the keys of _STATS and _ZONES) to no row. */
void fray_shape_check (FrayValue *pack, GPtrArray *problems);
/* The same for just one @row of @pack, which stands at @row_path. */
void fray_shape_check_row (FrayValue *pack, FrayValue *row, const FrayShape *shape, const char *row_path,
                           GPtrArray *problems);
