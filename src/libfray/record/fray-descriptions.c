/* The engine does the work: a battle that names every row, and does nothing, has them all in its glossary. */
#include "record/fray-descriptions.h"

#include "record/fray-run.h"

#define ID "fray_descriptions"

static FrayValue *
list_of (FrayValue *item)
{
  FrayValue *list = fray_value_new_list ();

  fray_value_append (list, item);
  return list;
}

static FrayValue *
new_row (void)
{
  FrayValue *row = fray_value_new_map ();

  fray_value_add_string (row, "id", ID);
  return row;
}

static FrayValue *
new_rule (FrayValue *pack, const char *table)
{
  FrayValue *rule = new_row ();
  FrayValue *steps = fray_value_add (rule, "steps", fray_value_new_list ());

  FRAY_VALUE_EACH (row, fray_value_get (pack, table)) {
    const char *id = fray_value_get_string (row, "id");
    if (!id)
      continue;
    g_autofree char *mention = g_strdup_printf ("%s.%s", table, id);
    FrayValue *step = fray_value_append (steps, fray_value_new_map ());
    fray_value_add_string (step, "do", "return");
    fray_value_add_string (step, "if", mention);
  }
  return rule;
}

static FrayValue *
new_encounter (void)
{
  FrayValue *encounter = new_row ();

  fray_value_add_string (encounter, "rule", ID);
  fray_value_add (encounter, "sides", list_of (new_row ()));
  return encounter;
}

/* Takes @row. */
static void
add_row (FrayValue *pack, const char *table, FrayValue *row)
{
  FrayValue *rows = fray_value_get (pack, table);

  rows = fray_value_kind (rows) == FRAY_VALUE_LIST ? fray_value_copy (rows) : fray_value_new_list ();
  fray_value_append (rows, row);
  fray_value_put (pack, table, rows);
}

FrayValue *
fray_descriptions_fill_in (FrayValue *pack, const char *table, GCancellable *cancellable)
{
  g_autoptr (FrayValue) copy = fray_value_copy (pack);

  add_row (copy, "rules", new_rule (pack, table));
  add_row (copy, "encounters", new_encounter ());

  g_autoptr (FrayRules) rules = fray_rules_new (copy);
  g_autoptr (FrayRun) run = fray_run_new (rules, &(FrayRunRequest){ .encounter = ID }, cancellable, NULL);
  return run ? fray_value_ref (fray_value_get (fray_value_get (run->replay, "glossary"), table)) : NULL;
}
