/* Works out from a recipe alone, with no answers, which table each of its parts is about. */
#include "schema/fray-recipe-tables.h"

/* "fighters" for "fighter"; or NULL. */
static const char *
table_of_shape (const char *name)
{
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++)
    if (field->shape && g_strcmp0 (field->shape->name, name) == 0)
      return field->key;
  return NULL;
}

const char *
fray_recipe_key_table (const FrayShape *shape, const char *key)
{
  const FrayField *field = fray_shape_field (shape, key);

  /* A strategy is a name and no reference, since it may be a built-in one. */
  if (field && field->kind == FRAY_FIELD_NAME)
    return table_of_shape (key);
  return field && field->kind == FRAY_FIELD_REF ? field->detail : NULL;
}

const char *
fray_recipe_input_table (const FrayValue *input)
{
  const char *type = fray_value_get_string (input, "type");

  /* A choice offers its values, and not the rows of its table. */
  return g_strcmp0 (type, "choice") == 0 ? NULL : table_of_shape (type);
}

static const FrayShape *
stage_shape (void)
{
  const FrayShape *campaign = fray_schema_table ("campaigns");

  return campaign ? fray_shape_field (campaign, "stages")->shape : NULL;
}

/* The shape of the row that an input or a new row's @name stands for. */
static const FrayShape *
shape_of_name (const FrayValue *recipe, const char *name, const char **table)
{
  FrayValue *input = fray_value_find (fray_value_get (recipe, "inputs"), name);

  if (g_strcmp0 (fray_value_get_string (input, "type"), "stage") == 0)
    return stage_shape ();

  *table = fray_recipe_input_table (input);
  FRAY_VALUE_EACH (change, fray_value_get (recipe, "changes"))
    if (g_strcmp0 (fray_value_get_string (change, "as"), name) == 0)
      *table = fray_value_get_string (change, "add");
  return fray_schema_table (*table);
}

const FrayShape *
fray_recipe_change_shape (const FrayValue *recipe, const FrayValue *change, const char **table)
{
  const char *edit = fray_value_get_string (change, "edit");

  *table = fray_value_get_string (change, "add");
  if (*table)
    return edit ? NULL : fray_schema_table (*table);
  if (!edit || !*edit)
    return NULL;

  g_auto (GStrv) parts = g_strsplit (edit, ".", -1);
  const FrayShape *shape = shape_of_name (recipe, parts[0], table);
  for (guint i = 1; shape && parts[i]; i++) {
    *table = fray_recipe_key_table (shape, parts[i]);
    shape = fray_schema_table (*table);
  }
  return shape;
}
