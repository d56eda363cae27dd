#include "drive/fray-level-table.h"

#include "compile/fray-program.h"
#include "inspect/fray-inspect.h"
#include "vm/fray-levels.h"

static char *
name_test (const char *fighter)
{
  return g_strconcat ("fray_levels_", fighter, NULL);
}

/* Adds to @tests a row in which @fighter stands alone. */
static void
add_test (FrayValue *tests, const char *fighter)
{
  g_autofree char *id = name_test (fighter);
  FrayValue *test = fray_value_append (tests, fray_value_new_map ());
  FrayValue *side =
    fray_value_append (fray_value_add (test, "sides", fray_value_new_list ()), fray_value_new_map ());

  fray_value_add_string (test, "id", id);
  fray_value_add (test, "steps", fray_value_new_list ());
  fray_value_add_string (side, "id", id);
  fray_value_append (fray_value_add (side, "fighters", fray_value_new_list ()),
                     fray_value_new_string (fighter));
}

FrayRules *
fray_level_table_check_pack (FrayValue *pack)
{
  g_autoptr (FrayValue) copy = fray_value_copy (pack);
  FrayValue *tests = fray_value_put (copy, "tests", fray_value_new_list ());

  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters"))
    if (fray_value_get_string (fighter, "id"))
      add_test (tests, fray_value_get_string (fighter, "id"));
  return fray_rules_new (copy);
}

static FrayCell
get_fighter (const FrayBattle *battle)
{
  return fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])[0];
}

static void
set_level (FrayBattle *battle, void *level)
{
  fray_fighter_set_level (battle, get_fighter (battle), *(const guint *) level);
}

static FrayValue *
describe_level (FrayBattle *battle)
{
  const GPtrArray *all = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayCell fighter = get_fighter (battle);
  FrayValue *row = fray_value_new_map ();
  FrayValue *base = fray_value_add (row, "base", fray_value_new_map ());
  FrayValue *stats = fray_value_add (row, "stats", fray_value_new_map ());

  for (guint i = 0; i < all->len; i++) {
    const FrayStat *stat = all->pdata[i];
    if (!FRAY_IS (stat->type, NUMBER))
      continue;
    if (!stat->formula)
      fray_value_add_number (base, stat->id, FRAY_AT (battle, fighter)[stat->position + stat->pool].number);
    fray_value_add (stats, stat->id, fray_inspect_stat (battle, fighter, stat, stat->pool));
  }
  fray_value_add (
    row, "skills",
    fray_inspect_value (battle, FRAY_LIST_T (SKILL), FRAY_AT (battle, fighter)[FRAY_FIGHTER_SKILLS]));
  return row;
}

FrayValue *
fray_level_table_read (FrayRules *rules, const char *fighter, guint top, GError **error)
{
  g_autofree char *test = name_test (fighter);
  g_autoptr (FrayProgram) program =
    fray_program_new (rules, test, FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_TEST, error);
  g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, 1, error) : NULL;
  g_autoptr (FrayValue) table = fray_value_new_list ();

  if (!battle)
    return NULL;
  for (guint level = 1; level <= top; level++) {
    fray_battle_reset (battle, 1);
    if (!fray_try (battle, FALSE, set_level, &level)) {
      g_propagate_error (error, fray_battle_get_failure (battle, NULL));
      return NULL;
    }
    fray_value_append (table, describe_level (battle));
  }
  return fray_battle_check_memory (battle, error) ? g_steal_pointer (&table) : NULL;
}

FrayValue *
fray_level_table_new (FrayValue *pack, FrayValue *fighter, guint top, GError **error)
{
  g_autoptr (FrayValue) copy = fray_value_copy (pack);
  FrayValue *fighters = fray_value_get (pack, "fighters");
  const char *id = fray_value_get_string (fighter, "id");

  add_test (fray_value_put (copy, "tests", fray_value_new_list ()), id);
  if (!fray_value_find (fighters, id)) {
    fighters =
      fray_value_put (copy, "fighters", fighters ? fray_value_copy (fighters) : fray_value_new_list ());
    fray_value_append (fighters, fray_value_ref (fighter));
  }
  g_autoptr (FrayRules) rules = fray_rules_new (copy);
  return fray_level_table_read (rules, id, top, error);
}
