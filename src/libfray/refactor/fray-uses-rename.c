/* Renames a definition, and refuses where that would change what some name means.
 *
 * A rename is checked by undoing it. If a use was captured by another meaning of the new name, or captured
 * one itself, then renaming back does not give the original pack. */
#include "base/fray-error.h"
#include "refactor/fray-uses-private.h"
#include "schema/fray-place.h"

static gboolean
has_error (const FrayRules *rules, const char *path, const char *message)
{
  for (guint i = 0; i < rules->problems->len; i++) {
    const FrayProblem *problem = rules->problems->pdata[i];
    if (!problem->is_error)
      continue;
    if (path ? strcmp (problem->path, path) == 0 : g_strcmp0 (problem->message, message) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Leaves in @path where two packs of one shape first differ. What was wrong before had no meaning to lose,
 * and what a test's choices mean is for a battle to tell. */
static gboolean
find_difference (const FrayRules *rules, FrayValue *a, FrayValue *b, GString *path)
{
  if (a == b || (g_str_has_prefix (path->str, "tests.") && g_str_has_suffix (path->str, ".choices") &&
                 fray_value_kind (a) == FRAY_VALUE_LIST))
    return FALSE;
  if (g_strcmp0 (fray_value_string (a), fray_value_string (b)) != 0)
    return !has_error (rules, path->str, NULL);
  FRAY_VALUE_EACH (child, a) {
    gsize back = fray_uses_push (path, a, child_index);
    if ((g_strcmp0 (fray_value_key_at (a, child_index), fray_value_key_at (b, child_index)) != 0 &&
         !has_error (rules, path->str, NULL)) ||
        find_difference (rules, child, fray_value_at (b, child_index), path))
      return TRUE;
    g_string_truncate (path, back);
  }
  return FALSE;
}

/* One at the definition is the cause of any others. */
static char *
describe_new_problem (const FrayRules *before, const FrayRules *after, const char *definition)
{
  const FrayProblem *chosen = after->problems->pdata[0];

  for (guint i = after->problems->len; i-- > 0;) {
    const FrayProblem *problem = after->problems->pdata[i];
    if (!problem->is_error || has_error (before, NULL, problem->message))
      continue;
    if (strcmp (problem->path, definition) == 0)
      return g_strdup (problem->message);
    chosen = problem;
  }
  return g_strdup_printf ("%s: %s", chosen->path, chosen->message);
}

/* Why @renamed will not do, or NULL. The thing is now at @definition. */
static char *
judge (FrayRenaming *renaming, FrayValue *renamed, const char *definition)
{
  const FrayRules *before = renaming->before,
                  *after = renaming->after = fray_rules_new_full (renamed, TRUE, NULL);
  g_autoptr (GPtrArray) uses = fray_uses_new ();
  g_autoptr (GString) path = g_string_new (NULL);
  const FraySymbol *symbol = fray_uses_symbol_at (after, definition);

  if (fray_problems_count_errors (after->problems) > fray_problems_count_errors (before->problems))
    return describe_new_problem (before, after, definition);
  if (!symbol)
    return g_strdup (_ ("the name is built in"));
  g_autoptr (FrayValue) undone = fray_uses_walk (after, symbol, renaming->from, uses);
  if (find_difference (before, before->pack, undone ? undone : renamed, path))
    return g_strdup_printf (_ ("that would change the meaning of %s"), path->str);
  return NULL;
}

void
fray_renaming_clear (FrayRenaming *renaming)
{
  g_clear_pointer (&renaming->before, fray_rules_unref);
  g_clear_pointer (&renaming->after, fray_rules_unref);
}

FrayValue *
fray_uses_rename (FrayValue *pack, const char *definition, const char *name, FrayRenaming *renaming,
                  GError **error)
{
  const FrayRules *rules = renaming->before = fray_rules_new_full (pack, TRUE, NULL);
  g_autoptr (GPtrArray) uses = fray_uses_new ();
  const FraySymbol *symbol = fray_uses_find_thing (rules, definition);
  g_autoptr (FrayValue) renamed = NULL;
  g_autofree char *reason = NULL;

  if (!symbol) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("%s is nothing that can be renamed"), definition);
    return NULL;
  }
  renaming->from = symbol->name;
  renaming->to = name;
  if (strcmp (symbol->name, name) == 0)
    return fray_value_ref (pack);
  g_autofree char *path =
    g_strdup_printf ("%.*s%s", (int) (strlen (symbol->path) - strlen (symbol->name)), symbol->path, name);
  fray_uses_add_unread (rules, symbol, uses);
  if (!fray_id_is_valid (name))
    reason = g_strdup (_ ("an id is made of letters, digits and _"));
  else if (fray_is_keyword (name))
    reason = g_strdup (_ ("that is a word of the formula language"));
  else if (fray_uses_symbol_at (rules, path))
    reason = g_strdup (_ ("that name is taken"));
  else if (symbol->kind == FRAY_SYMBOL_TAG && fray_word_index ("good bad", symbol->name, -1) >= 0)
    reason = g_strdup (_ ("the name is built in"));
  else if (uses->len > 0)
    reason = g_strdup_printf (
      _ ("it may be used at %s, but an error keeps Fray from reading that; mend the error first"),
      ((FrayUse *) uses->pdata[0])->path);
  else if ((renamed = fray_uses_walk (rules, symbol, name, uses)))
    reason = judge (renaming, renamed, path);
  else
    reason = g_strdup (_ ("the name is built in"));
  if (!reason)
    return g_steal_pointer (&renamed);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("“%s” cannot be renamed “%s”: %s"), symbol->name, name,
               reason);
  return NULL;
}
