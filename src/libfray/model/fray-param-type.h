/* A parameter or a constant declares no type: its values say what it is. This reads that from a pack as it is
 * written, so that an editor can offer the other values of the type. */
#pragma once

#include "base/fray-value.h"

/* The type of @literal, such as "number", "element" or "list of effect". NULL if it could be of several. */
char *fray_literal_dup_type (FrayValue *root, FrayValue *literal);
/* The first value of the parameter @id that tells its type, in @rows or else in another table; or NULL.
 * Borrowed. */
FrayValue *fray_param_find_example (FrayValue *root, FrayValue *rows, const char *id);

/* The tables whose rows a value of @type can name, ended by NULL; or NULL if it names no rows. */
const char *const *fray_type_text_tables (const char *type);
