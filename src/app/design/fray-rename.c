/* The checker renames whatever has one meaning across the pack. This adds what it does not know of: derived
 * columns, a rule's own parameters, and names that nothing refers to. */
#include "app/design/fray-refactor.h"

#include "app/design/fray-derived.h"
#include "formula/fray-parse.h"
#include "formula/fray-uses.h"
#include "model/fray-error.h"
#include "model/fray-path.h"

#include <glib/gi18n.h>

typedef struct {
  const char *from, *to;
  const char *rule;  /* Whose parameter it is. */
  gboolean captured; /* Its steps already use the new name. */
} Renaming;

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

static char *
respell (const char *formula, Renaming *renaming)
{
  g_autofree char *probe = fray_derived_rename (formula, renaming->to, "");
  renaming->captured |= !g_str_equal (probe, formula);
  return fray_derived_rename (formula, renaming->from, renaming->to);
}

/* Only what stands in braces is a formula. */
static FrayValue *
respell_message (FrayValue *message, Renaming *renaming)
{
  g_auto (GStrv) pieces = g_regex_split_simple ("(\\{[^{}]*\\})", fray_value_string (message), 0, 0);

  for (guint i = 0; pieces[i]; i++)
    if (i % 2) {
      g_autofree char *old = pieces[i];
      pieces[i] = respell (old, renaming);
    }
  g_autofree char *text = g_strjoinv ("", pieces);
  return fray_value_new_string (text);
}

static FrayFieldKind
kind_within (const FrayPlace *parent, const FrayPlace *child, FrayFieldKind kind)
{
  if (!parent->shape)
    return kind;
  return child->field          ? fray_field_item_kind (child->field->kind)
         : parent->shape->open ? FRAY_FIELD_FORMULA
                               : FRAY_FIELD_ANY;
}

/* Renames the key in every call of the rule and, @inside the rule, the name in its formulas. */
static FrayValue *
follow_parameter (const FrayPlace *place, FrayFieldKind kind, gboolean inside, Renaming *renaming)
{
  const char *text = fray_value_string (place->value);
  FrayValue *copy = NULL;

  if (text && inside && kind == FRAY_FIELD_MESSAGE)
    return respell_message (place->value, renaming);
  if (text && inside &&
      (kind == FRAY_FIELD_FORMULA || kind == FRAY_FIELD_ID ||
       (place->field && g_str_equal (place->field->key, "lifeline")))) {
    g_autofree char *formula = respell (text, renaming);
    return fray_value_new_string (formula);
  }
  FRAY_VALUE_EACH (value, place->value) {
    const char *key = fray_value_key_at (place->value, value_index);
    FrayPlace child = fray_place_child (place, key, value);
    gboolean is_own = inside && place->shape == fray_schema_table ("rules") && g_strcmp0 (key, "id") == 0;
    FrayValue *changed = fray_key_is_users (key) || is_own
                           ? NULL
                           : follow_parameter (&child, kind_within (place, &child, kind), inside, renaming);
    if (changed)
      fray_value_replace_at (copy = copy ? copy : fray_value_copy (place->value), value_index, changed);
  }
  if (inside || !place->shape || !place->shape->open ||
      g_strcmp0 (fray_value_get_string (place->value, "do"), renaming->rule) != 0 ||
      fray_value_get (place->value, "on"))
    return copy;
  g_autoptr (FrayValue) call = copy ? copy : fray_value_ref (place->value);
  return with_key_renamed (call, renaming->from, renaming->to);
}

/* Takes @root, in which the parameter of the rule at @route has its new name already. */
static FrayValue *
follow_rule (FrayValue *root, const char *route, Renaming *renaming, GError **error)
{
  FrayPlace rule = fray_place_find (root, route);
  g_autofree char *defaults = fray_route_key (route, "defaults");
  g_autoptr (FrayValue) changed = follow_parameter (&rule, FRAY_FIELD_ANY, TRUE, renaming);

  renaming->rule = fray_value_get_string (rule.value, "id");
  if (renaming->captured || fray_shape_field (fray_schema_verb (NULL), renaming->to)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _("“%s” already means something else in this rule"), renaming->to);
    fray_value_unref (root);
    return NULL;
  }

  g_autoptr (FrayValue) original = root;
  root =
    changed ? fray_path_set (original, route, fray_value_ref (changed), NULL) : fray_value_ref (original);
  if (fray_path_get (root, defaults))
    root = then_set (root, defaults,
                     with_key_renamed (fray_path_get (root, defaults), renaming->from, renaming->to));

  FrayPlace pack = fray_place_root (root);
  FrayValue *called = renaming->rule ? follow_parameter (&pack, FRAY_FIELD_ANY, FALSE, renaming) : NULL;
  if (called)
    fray_value_unref (root);
  return called ? called : root;
}

static FrayValue *
rename_alone (FrayValue *root, const char *route, Renaming *renaming, GError **error)
{
  g_autofree char *parent = fray_route_parent (route);
  g_autofree char *owner = fray_route_parent (parent);
  FrayValue *siblings = fray_path_get (root, parent);

  if (fray_value_find (siblings, renaming->to)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _("There is already one named “%s”"), renaming->to);
    return NULL;
  }
  if (fray_route_index (route) >= 0) {
    g_autofree char *id = fray_route_key (route, "id");
    return fray_path_set (root, id, fray_value_new_string (renaming->to), error);
  }

  FrayValue *renamed =
    fray_path_set (root, parent, with_key_renamed (siblings, renaming->from, renaming->to), error);
  gboolean of_rule = g_str_has_suffix (parent, ".params") && fray_route_within (route, "rules") &&
                     fray_place_find (root, owner).shape == fray_schema_table ("rules");
  return renamed && of_rule ? follow_rule (renamed, owner, renaming, error) : renamed;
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

FrayValue *
fray_refactor_rename (FrayValue *root, const char *route, const char *name, GError **error)
{
  g_autofree char *path = fray_route_to_path (root, route);
  g_autoptr (GError) refusal = NULL;
  Renaming renaming = { fray_route_last (path), name };

  if (!fray_id_is_valid (name) || fray_is_keyword (name)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _("“%s” cannot be an id, which has only letters, digits and _, and is no word of formulas"),
                    name);
    return NULL;
  }

  FrayValue *renamed = fray_uses_rename (root, path, name, &refusal);
  if (g_error_matches (refusal, FRAY_ERROR, FRAY_ERROR_UNKNOWN))
    return rename_alone (root, route, &renaming, error);
  if (!renamed) {
    g_propagate_error (error, g_steal_pointer (&refusal));
    return NULL;
  }
  gboolean is_column =
    g_regex_match_simple ("^(stats|constants|[^.]+\\.[^.]+\\.params)\\.[^.]+$", route, 0, 0);
  return is_column ? follow_derived (renamed, &renaming) : renamed;
}
