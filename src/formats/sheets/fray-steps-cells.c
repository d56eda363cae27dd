#include "formats/sheets/fray-steps-cells.h"

#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-steps-text.h"
#include "syntax/fray-upgrade.h"

char *
fray_steps_cell_format (const FrayColumn *column, const FrayValue *value)
{
  if (column->kind != FRAY_FIELD_STEPS || fray_value_kind (value) != FRAY_VALUE_LIST)
    return NULL;

  g_autofree char *text = fray_steps_to_text ((FrayValue *) value);
  char first = text[strspn (text, "\n")];
  /* An import skips an empty cell, trims the others, and takes "[" for the start of JSON. */
  if (!first || g_ascii_isspace (first) || first == '[')
    return NULL;
  return g_steal_pointer (&text);
}

FrayValue *
fray_steps_cell_read (const FrayColumn *column, const char *text)
{
  if (!column->field || !fray_field_is_written (column->field) || *text == '[')
    return NULL;
  if (column->kind != FRAY_FIELD_STEPS)
    return fray_value_new_string (text);

  g_autoptr (GString) lines = g_string_new (text);
  g_string_replace (lines, "\r\n", "\n", 0);
  return fray_lines_from_text (g_strdelimit (lines->str, "\r", '\n'));
}

/* A pack with nothing but @row in @table. */
static FrayValue *
pack_of_row (const char *table, FrayValue *row)
{
  FrayValue *pack = fray_value_new_map ();

  fray_value_append (fray_value_add (pack, table, fray_value_new_list ()), fray_value_ref (row));
  return pack;
}

gboolean
fray_steps_cell_has_maps (const char *table, const FrayColumn *column, FrayValue *value)
{
  if (!column->field || column->part || fray_value_kind (value) < FRAY_VALUE_LIST)
    return FALSE;
  /* As text, these are part of the parameters. */
  if (g_str_equal (column->field_key, "defaults"))
    return TRUE;

  g_autoptr (FrayValue) row = fray_value_new_map ();
  fray_value_add (row, column->field_key, fray_value_ref (value));
  g_autoptr (FrayValue) pack = pack_of_row (table, row);
  g_autoptr (FrayValue) upgraded = fray_pack_upgrade (pack, NULL);
  return !fray_value_equal (upgraded, pack);
}

gboolean
fray_steps_cell_put_maps (const char *table, const FrayColumn *column, FrayValue *value, FrayValue *row)
{
  g_autofree char *path = g_strjoin (".", table, "#0", column->field_key, NULL);
  g_autoptr (FrayValue) before = fray_value_copy (row);
  g_autoptr (FrayValue) pack = pack_of_row (table, before);
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autoptr (FrayValue) edited = fray_path_set (tree, path, fray_value_ref (value), NULL);
  g_autoptr (FrayValue) written = fray_pack_tree_write_back (edited);
  g_autoptr (FrayValue) upgraded = fray_pack_upgrade (written, NULL);

  if (fray_packs_mean_the_same (pack, upgraded))
    return FALSE;

  /* Parameters and their defaults change together, so all the keys are replaced. */
  FrayValue *after = fray_value_at (fray_value_get (upgraded, table), 0);
  while (fray_value_length (row) > 0)
    fray_value_remove_at (row, 0);
  FRAY_VALUE_EACH (child, after)
    fray_value_add (row, fray_value_key_at (after, child_index), fray_value_ref (child));
  return TRUE;
}
