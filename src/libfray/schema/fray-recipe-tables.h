/* The tables that a recipe's inputs and changes are about. */
#pragma once

#include "base/fray-value.h"
#include "schema/fray-schema.h"

/* The table whose rows @input takes, such as "fighters"; or NULL. A stage is no row of a table. */
const char *fray_recipe_input_table (const FrayValue *input);
/* The table of the one row that the @key of a row of @shape names; or NULL. */
const char *fray_recipe_key_table (const FrayShape *shape, const char *key);
/* The shape of the row that @change of @recipe adds or edits, or NULL if that is unclear. *@table is that
 * row's table, or NULL for a stage. */
const FrayShape *fray_recipe_change_shape (const FrayValue *recipe, const FrayValue *change,
                                           const char **table);
