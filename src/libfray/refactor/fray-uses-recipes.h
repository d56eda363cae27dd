/* The uses of a thing in a pack's recipes, whose rows are only patterns and so are unknown to the checker. */
#pragma once

#include "base/fray-value.h"

/* Adds to @uses a FrayUse, with no bytes, for each change of a recipe that uses the thing @name at
 * @definition. */
void fray_uses_add_recipes (FrayValue *pack, const char *definition, const char *name, GPtrArray *uses);
/* @renamed, which is @pack with the thing at @definition renamed @from one name @to another, with the same
 * done in its recipes. */
FrayValue *fray_uses_rename_in_recipes (FrayValue *pack, FrayValue *renamed, const char *definition,
                                        const char *from, const char *to);
