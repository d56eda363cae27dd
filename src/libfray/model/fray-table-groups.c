/* Sorts the schema's tables into groups. */
#include "model/fray-table-groups.h"

#include "schema/fray-schema.h"

#include <glib/gi18n.h>

/* Any other table of the schema is the system's, and comes after these. */
static const struct {
  const char *table;
  FrayTableGroup group;
} leading[] = {
  /* clang-format off */
  { "fighters", FRAY_TABLES_CONTENT },
  { "skills", FRAY_TABLES_CONTENT },
  { "effects", FRAY_TABLES_CONTENT },
  { "items", FRAY_TABLES_CONTENT },
  { "encounters", FRAY_TABLES_BATTLES },
  { "campaigns", FRAY_TABLES_BATTLES },
  { "terrain", FRAY_TABLES_BATTLES },
  { "tests", FRAY_TABLES_TESTING },
  { "measures", FRAY_TABLES_TESTING },
  { "stats", FRAY_TABLES_SYSTEM },
  { "rules", FRAY_TABLES_SYSTEM },
  { "strategies", FRAY_TABLES_SYSTEM },
  /* clang-format on */
};

const char *
fray_table_group_title (FrayTableGroup group)
{
  static const char *const titles[] = {
    [FRAY_TABLES_GAME] = N_ ("Game"),      [FRAY_TABLES_CONTENT] = N_ ("Content"),
    [FRAY_TABLES_BATTLES] = N_ ("Fights"), [FRAY_TABLES_TESTING] = N_ ("Testing"),
    [FRAY_TABLES_SYSTEM] = N_ ("System"),
  };

  return _ (titles[group]);
}

FrayTableGroup
fray_table_group (FrayValue *root, const char *table)
{
  gboolean is_seldom_used = g_str_equal (table, "cards") || g_str_equal (table, "terrain");

  if (is_seldom_used && fray_value_length (fray_value_get (root, table)) > 0)
    return FRAY_TABLES_CONTENT;
  for (guint i = 0; i < G_N_ELEMENTS (leading); i++)
    if (g_str_equal (leading[i].table, table))
      return leading[i].group;
  return FRAY_TABLES_SYSTEM;
}

int
fray_table_rank (const char *table)
{
  const FrayShape *pack = fray_schema_pack ();

  for (guint i = 0; i < G_N_ELEMENTS (leading); i++)
    if (g_str_equal (leading[i].table, table))
      return (int) i;
  return (int) G_N_ELEMENTS (leading) + (int) (fray_shape_field (pack, table) - pack->fields);
}

gboolean
fray_row_value_folds_away (const FrayValue *row)
{
  return fray_value_get_bool (row, "system") || fray_value_get_bool (row, "abstract");
}

gboolean
fray_pack_marks_system (FrayValue *root)
{
  FRAY_VALUE_EACH (rule, fray_value_get (root, "rules"))
    if (fray_value_get_bool (rule, "system"))
      return TRUE;
  return FALSE;
}
