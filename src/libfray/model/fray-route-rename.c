/* The checker renames whatever has one meaning across the pack. This adds what it does not know of: derived
 * columns, and names that nothing refers to. */
#include "model/fray-route-rename.h"

#include "base/fray-error.h"
#include "model/fray-route-text.h"
#include "model/fray-route.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "syntax/fray-parse.h"

#include <glib/gi18n.h>

typedef struct {
  const char *from, *to;
} Renaming;

/* Matches @name where a formula reads it: not as a field, a tag or a function. */
static GRegex *
match_name (const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strdup_printf ("(?<![.#])\\b%s\\b(?!\\s*\\()", escaped);
  return g_regex_new (pattern, 0, 0, NULL);
}

gboolean
fray_derived_reads (const char *formula, const char *name)
{
  g_autoptr (GRegex) regex = strstr (formula, name) ? match_name (name) : NULL;
  return regex && g_regex_match (regex, formula, 0, NULL);
}

char *
fray_derived_rename (const char *formula, const char *from, const char *to)
{
  g_autoptr (GRegex) regex = match_name (from);
  return regex ? g_regex_replace_literal (regex, formula, -1, 0, to, 0, NULL) : g_strdup (formula);
}

static FrayValue *
with_key_renamed (FrayValue *map, const char *from, const char *to)
{
  FrayValue *renamed = fray_value_new_map ();
  for (guint i = 0; fray_value_key_at (map, i); i++)
    fray_value_put (renamed, g_str_equal (fray_value_key_at (map, i), from) ? to : fray_value_key_at (map, i),
                    fray_value_ref (fray_value_at (map, i)));
  return renamed;
}

/* Takes @root and @value. */
static FrayValue *
then_set (FrayValue *root, const char *route, FrayValue *value)
{
  g_autoptr (FrayValue) old = root;
  return fray_path_set (old, route, value, NULL);
}

static FrayValue *
rename_alone (FrayValue *root, const char *route, Renaming *renaming, GError **error)
{
  g_autofree char *parent = fray_route_parent (route);
  FrayValue *siblings = fray_path_get (root, parent);

  if (fray_place_find (root, parent).shape && fray_value_string (fray_path_get (root, route)))
    return fray_path_set (root, route, fray_value_new_string (renaming->to), error);
  if (fray_value_find (siblings, renaming->to)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("There is already one named “%s”"), renaming->to);
    return NULL;
  }
  if (fray_route_index (route) >= 0) {
    g_autofree char *id = fray_route_key (route, "id");
    return fray_path_set (root, id, fray_value_new_string (renaming->to), error);
  }

  return fray_path_set (root, parent, with_key_renamed (siblings, renaming->from, renaming->to), error);
}

/* Takes @root. */
static FrayValue *
follow_derived (FrayValue *root, const Renaming *renaming)
{
  g_autoptr (FrayValue) tables = fray_value_ref (fray_value_get (root, FRAY_DERIVED_KEY));

  FRAY_VALUE_EACH (columns, tables)
    FRAY_VALUE_EACH (formula, fray_value_key_at (tables, columns_index) ? columns : NULL) {
      if (!fray_value_string (formula) || !fray_id_is_valid (fray_value_key_at (columns, formula_index)) ||
          !fray_schema_table (fray_value_key_at (tables, columns_index)))
        continue;
      g_autofree char *route = g_strjoin (".", FRAY_DERIVED_KEY, fray_value_key_at (tables, columns_index),
                                          fray_value_key_at (columns, formula_index), NULL);
      g_autofree char *text = fray_derived_rename (fray_value_string (formula), renaming->from, renaming->to);
      root = then_set (root, route, fray_value_new_string (text));
    }
  return root;
}

gboolean
fray_id_check (const char *name, GError **error)
{
  if (fray_id_is_valid (name) && !fray_is_keyword (name))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
               _ ("“%s” cannot be an id, which has only letters, digits and _, and is no word of formulas"),
               name);
  return FALSE;
}

/* A stat, a constant or a row's parameter. */
static gboolean
can_be_read_by_column (const char *route)
{
  return g_regex_match_simple ("^(stats|constants|[^.]+\\.[^.]+\\.params)\\.[^.]+$", route, 0, 0);
}

FrayValue *
fray_route_rename (FrayValue *root, const char *route, const char *name, GError **error)
{
  g_autofree char *path = fray_route_to_path (root, route);
  g_autoptr (GError) refusal = NULL;
  Renaming renaming = { fray_route_last (path), name };

  if (!fray_id_check (name, error))
    return NULL;

  FrayValue *renamed = fray_rename (root, path, name, &refusal);
  g_autofree char *text = fray_route_find_text (root, route);
  if (!text && g_error_matches (refusal, FRAY_ERROR, FRAY_ERROR_UNKNOWN))
    return rename_alone (root, route, &renaming, error);
  if (!renamed) {
    g_propagate_error (error, g_steal_pointer (&refusal));
    return NULL;
  }
  return !text && can_be_read_by_column (route) ? follow_derived (renamed, &renaming) : renamed;
}
