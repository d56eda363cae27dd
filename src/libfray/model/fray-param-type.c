/* Tells the type of a literal by looking for its name among the pack's choices and rows. */
#include "model/fray-param-type.h"

#include "schema/fray-place.h"

/* Looking a name up takes a while in a large pack, and one value that is unclear is seldom alone. */
#define MOST_VALUES_TRIED 20

static const struct {
  const char *type;
  const char *tables[5];
} row_types[] = {
  { "template", { "fighters" } }, { "skill", { "skills" } },
  { "item", { "items" } },        { "card", { "cards" } },
  { "effect", { "effects" } },    { "terrain", { "terrain" } },
  { "zone", { "zones" } },        { "thing", { "skills", "items", "cards", "effects" } },
};

const char *const *
fray_type_text_tables (const char *type)
{
  for (guint i = 0; i < G_N_ELEMENTS (row_types); i++)
    if (g_strcmp0 (row_types[i].type, type) == 0)
      return row_types[i].tables;
  return NULL;
}

static gboolean
has_row (FrayValue *rows, const char *id)
{
  FRAY_VALUE_EACH (row, rows)
    if (g_strcmp0 (fray_row_value_id (row), id) == 0)
      return TRUE;
  return FALSE;
}

static char *
dup_type_of_name (FrayValue *root, const char *name)
{
  g_autoptr (GPtrArray) types = g_ptr_array_new ();

  for (const char *const *table = (const char *const[]){ "choices", "stats", NULL }; *table; table++)
    FRAY_VALUE_EACH (choice, fray_value_get (root, *table))
      if (has_row (fray_value_get (choice, "values"), name))
        g_ptr_array_add (types, (gpointer) fray_value_get_string (choice, "id"));
  for (guint i = 0; i < G_N_ELEMENTS (row_types); i++)
    if (!row_types[i].tables[1] && has_row (fray_value_get (root, row_types[i].tables[0]), name))
      g_ptr_array_add (types, (gpointer) row_types[i].type);
  return types->len == 1 ? g_strdup (types->pdata[0]) : NULL;
}

char *
fray_literal_dup_type (FrayValue *root, FrayValue *literal)
{
  const char *text = fray_value_string (literal);
  double number = 0;

  if (fray_value_to_number (literal, &number))
    return g_strdup ("number");
  if (fray_value_kind (literal) == FRAY_VALUE_BOOL)
    return g_strdup ("flag");
  if (text)
    return dup_type_of_name (root, text);
  if (fray_value_kind (literal) != FRAY_VALUE_LIST)
    return NULL;

  g_autofree char *member = fray_literal_dup_type (root, fray_value_at (literal, 0));
  return member ? g_strconcat ("list of ", member, NULL) : NULL;
}

static FrayValue *
find_example_in (FrayValue *root, FrayValue *rows, const char *id)
{
  guint tried = 0;

  FRAY_VALUE_EACH (row, rows) {
    FrayValue *value = fray_value_get (fray_value_get (row, "params"), id);
    g_autofree char *type = fray_literal_dup_type (root, value);

    if (type)
      return value;
    if (value && ++tried == MOST_VALUES_TRIED)
      break;
  }
  return NULL;
}

FrayValue *
fray_param_find_example (FrayValue *root, FrayValue *rows, const char *id)
{
  FrayValue *example = find_example_in (root, rows, id);

  /* A parameter's name has one type in the whole pack. */
  for (const char *const *table = fray_type_text_tables ("thing"); *table && !example; table++)
    if (fray_value_get (root, *table) != rows)
      example = find_example_in (root, fray_value_get (root, *table), id);
  return example;
}
