#include "syntax/fray-assign.h"

#include "base/fray-error.h"
#include "schema/fray-lineage.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-syntax-private.h"

#include <glib/gi18n.h>

static FrayValue *
rule_of (FrayValue *row, const char *id)
{
  return fray_value_find (fray_value_get (row, "rules"), id);
}

/* All rows' rules of one name have the same parameters, though an override may leave them out. */
static FrayValue *
find_method_params (FrayValue *tree, const char *id)
{
  for (const FrayField *table = fray_schema_pack ()->fields; table->key; table++) {
    if (!table->shape || !fray_shape_field (table->shape, "rules"))
      continue;
    FRAY_VALUE_EACH (row, fray_value_get (tree, table->key))
      if (fray_value_get (rule_of (row, id), "params"))
        return fray_value_get (rule_of (row, id), "params");
  }
  return NULL;
}

/* Whether the row in which @path lies has or inherits a rule called @id. */
static gboolean
has_own_rule (FrayValue *tree, const char *path, const char *id)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);
  FrayValue *rows = fray_value_get (tree, parts[0]);
  FrayLineage lineage = fray_lineage_of (rows, parts[1] ? fray_path_get (rows, parts[1]) : NULL);

  for (guint i = 0; i < lineage.length; i++)
    if (rule_of (lineage.rows[i], id))
      return TRUE;
  return FALSE;
}

FrayValue *
fray_step_find_params (FrayValue *tree, const char *path)
{
  FrayValue *step = fray_path_get (tree, path);
  const char *verb = fray_value_get_string (step, "do");

  if (!verb)
    return NULL;
  if (g_str_equal (verb, "emit"))
    return fray_value_get (
      fray_value_find (fray_value_get (tree, "events"), fray_value_get_string (step, "event")), "fields");
  if (g_str_equal (verb, "ask"))
    return fray_value_get (
      fray_value_find (fray_value_get (tree, "questions"), fray_value_get_string (step, "question")),
      "params");
  if (fray_value_get (step, "on") || has_own_rule (tree, path, verb))
    return find_method_params (tree, verb);
  return fray_value_get (rule_of (tree, verb), "params");
}

char *
fray_path_find_argument (FrayValue *tree, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *step = g_strndup (path, dot ? dot - path : 0);
  int index = dot ? fray_value_index (fray_step_find_params (tree, step), dot + 1) : -1;
  g_autofree char *by_position = g_strdup_printf ("%s.%d", step, index + 1);

  if (index >= 0 && !fray_path_get (tree, path) && fray_path_get (tree, by_position))
    return g_steal_pointer (&by_position);
  return g_strdup (path);
}

gboolean
fray_path_read_number (FrayValue *pack, const char *path, double *number)
{
  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autofree char *found = fray_path_find_argument (tree, path);

  return fray_value_to_number (fray_path_get (tree, found), number);
}

/* Whether a step whose value at @path differs in @changed can no longer be written as a line. */
static gboolean
spoils_line (FrayValue *tree, FrayValue *changed, const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *step = g_strndup (path, dot ? dot - path : 0);

  return fray_value_get (tree, FRAY_KEY_WRITTEN) && fray_step_has_text_form (fray_path_get (tree, step)) &&
         !fray_step_has_text_form (fray_path_get (changed, step));
}

FrayValue *
fray_path_assign (FrayValue *pack, const char *assignment, GError **error)
{
  const char *equals = strchr (assignment, '=');
  if (!equals || !g_utf8_validate (assignment, -1, NULL)) {
    g_autofree char *shown = g_utf8_make_valid (assignment, -1);
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, _ ("“%s” is not of the form PATH=VALUE"), shown);
    return NULL;
  }

  g_autofree char *given = g_strstrip (g_strndup (assignment, equals - assignment));
  g_autofree char *path = fray_path_expand (pack, given);
  const FrayField *field = fray_place_find (pack, path).field;
  if (field && fray_field_is_written (field))
    return fray_path_set_from_text (pack, path, equals + 1, error);

  g_autoptr (FrayValue) tree = fray_pack_tree (pack);
  g_autofree char *found = fray_path_find_argument (tree, path);
  g_autoptr (FrayValue) changed = fray_path_set_from_text (tree, found, equals + 1, error);
  if (changed && spoils_line (tree, changed, found)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX,
                 _ ("%s: “%s” cannot stand there in the step’s line; give one whole value, with no comment"),
                 path, equals + 1);
    return NULL;
  }
  return changed ? fray_pack_tree_write_back (changed) : NULL;
}
