/* Checks a pack's recipes by applying them, with the answers that their forms start with. */
#include "kit/fray-recipe-private.h"

#include <glib/gi18n.h>

/* Takes @message. @within may be NULL. */
static void
warn (GPtrArray *problems, const FrayValue *recipe, const char *within, char *message)
{
  g_autofree char *path = g_strjoin (".", "recipes", fray_value_get_string (recipe, "id"), within, NULL);

  fray_problems_add (problems, FALSE, path, fray_value_line (recipe), message);
}

static void
check_recipe (const FrayRules *rules, FrayValue *recipe, GPtrArray *problems)
{
  g_auto (FrayRecipeRun) run = { NULL };
  g_autoptr (GError) error = NULL;

  fray_recipe_run_init (&run, rules, TRUE);
  if (!fray_recipe_run (&run, recipe, NULL, &error)) {
    warn (problems, recipe, run.fault_path, g_strdup (error->message));
    return;
  }

  g_autoptr (FrayRules) after = fray_rules_new (run.pack);
  g_autoptr (GPtrArray) found = fray_recipe_new_problems (rules, after);
  for (guint i = 0; i < found->len; i++) {
    const FrayProblem *problem = found->pdata[i];
    warn (problems, recipe, NULL,
          g_strdup_printf (_ ("what this recipe makes has a problem at %s: %s"), problem->path,
                           problem->message));
  }
}

/* One check of the pack with every recipe applied, which is all that sound recipes cost. */
static gboolean
are_all_sound (const FrayRules *rules, FrayValue *recipes)
{
  g_auto (FrayRecipeRun) run = { NULL };

  fray_recipe_run_init (&run, rules, TRUE);
  FRAY_VALUE_EACH (recipe, recipes)
    if (!fray_recipe_run (&run, recipe, NULL, NULL))
      return FALSE;

  g_autoptr (FrayRules) after = fray_rules_new (run.pack);
  g_autoptr (GPtrArray) found = fray_recipe_new_problems (rules, after);
  return found->len == 0;
}

void
fray_recipes_check (const FrayRules *rules, GPtrArray *problems)
{
  FrayValue *recipes = fray_value_get (fray_rules_get_pack (rules), "recipes");

  /* An error in the pack would show again in all that is built on it. */
  if (fray_value_length (recipes) == 0 || fray_problems_count_errors (fray_rules_get_problems (rules)) > 0)
    return;
  if (are_all_sound (rules, recipes))
    return;
  FRAY_VALUE_EACH (recipe, recipes)
    check_recipe (rules, recipe, problems);
}
