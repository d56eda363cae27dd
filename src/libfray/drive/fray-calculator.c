/* The formula becomes a derived stat of the battle in a small pack of its own, and so does each input. */
#include "drive/fray-calculator.h"

#include "base/fray-error.h"
#include "schema/fray-schema.h"
#include "vm/fray-vm-private.h"

struct FrayCalculator {
  FrayProgram *program;
  FrayBattle *battle;
  guint n_inputs;
  double result;
};

static FrayValue *
add_row (FrayValue *rows, const char *id)
{
  FrayValue *row = fray_value_append (rows, fray_value_new_map ());
  fray_value_add_string (row, "id", id);
  return row;
}

static void
add_stat (FrayValue *stats, const char *id, const char *formula)
{
  FrayValue *stat = add_row (stats, id);
  fray_value_add_string (stat, "owner", "battle");
  fray_value_add_string (stat, "formula", formula);
}

/* The first stats hold the inputs, and the last is the result. */
static void
add_stats (FrayValue *stats, const char *formula, const GPtrArray *inputs)
{
  for (guint i = 0; i < inputs->len; i++) {
    g_autofree char *id = g_strdup_printf ("_input_%u", i);
    add_stat (stats, id, NULL);
  }
  for (guint i = 0; i < inputs->len; i++) {
    /* Arithmetic fails on NaN, so a missing number fails where it is read, and only there. */
    g_autofree char *read = g_strdup_printf ("_input_%u * 1", i);
    add_stat (stats, inputs->pdata[i], read);
  }
  add_stat (stats, "_result", formula);
}

static FrayValue *
make_pack (FrayValue *model, const char *formula, const GPtrArray *inputs, const GPtrArray *unused)
{
  FrayValue *pack = fray_value_new_map ();
  FrayValue *given = fray_value_get (model, "constants");
  double number = 0;

  fray_value_add_string (pack, "format", FRAY_PACK_FORMAT);
  fray_value_add_number (pack, "version", FRAY_PACK_VERSION);
  fray_value_add_string (pack, "id", "calculator");
  if (g_strcmp0 (fray_value_get_string (model, "arithmetic"), "binary") == 0)
    fray_value_add_string (pack, "arithmetic", "binary");

  FrayValue *constants = fray_value_add (pack, "constants", fray_value_new_map ());
  for (guint i = 0; fray_value_key_at (given, i); i++) {
    const char *name = fray_value_key_at (given, i);
    if (fray_id_is_valid (name) && fray_value_to_number (fray_value_at (given, i), &number) &&
        !g_ptr_array_find_with_equal_func ((GPtrArray *) inputs, name, g_str_equal, NULL))
      fray_value_add_number (constants, name, number);
  }
  for (guint i = 0; i < unused->len; i++)
    if (fray_id_is_valid (unused->pdata[i]))
      fray_value_put (constants, unused->pdata[i], fray_value_new_number (0));

  add_stats (fray_value_add (pack, "stats", fray_value_new_list ()), formula, inputs);
  add_row (fray_value_add (pack, "rules", fray_value_new_list ()), "_nothing");
  FrayValue *encounter = add_row (fray_value_add (pack, "encounters", fray_value_new_list ()), "_nothing");
  fray_value_add_string (encounter, "rule", "_nothing");
  add_row (fray_value_add (encounter, "sides", fray_value_new_list ()), "_nobody");
  return pack;
}

static FrayProgram *
compile (FrayValue *model, const char *formula, const GPtrArray *inputs, const GPtrArray *unused,
         GError **error)
{
  g_autoptr (FrayValue) pack = make_pack (model, formula, inputs, unused);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  for (guint i = 0; i < rules->problems->len; i++) {
    const FrayProblem *problem = rules->problems->pdata[i];
    if (problem->is_error) {
      g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, problem->message);
      return NULL;
    }
  }
  return fray_program_new (rules, "_nothing", FRAY_PROGRAM_FAST, error);
}

FrayCalculator *
fray_calculator_new (FrayValue *pack, const char *formula, const GPtrArray *inputs, const GPtrArray *unused,
                     GError **error)
{
  g_autofree char *as_condition = g_strdup_printf ("if((%s), 1, 0)", formula);
  g_autoptr (GError) not_a_number = NULL;
  FrayProgram *program = compile (pack, formula, inputs, unused, &not_a_number);

  if (!program)
    program = compile (pack, as_condition, inputs, unused, NULL);
  if (!program) {
    g_propagate_error (error, g_steal_pointer (&not_a_number));
    return NULL;
  }
  FrayBattle *battle = fray_battle_new (program, 0, error);
  if (!battle) {
    fray_program_free (program);
    return NULL;
  }
  FrayCalculator *calculator = g_new0 (FrayCalculator, 1);
  *calculator = (FrayCalculator){ program, battle, inputs->len };
  return calculator;
}

void
fray_calculator_free (FrayCalculator *calculator)
{
  fray_battle_free (calculator->battle);
  fray_program_free (calculator->program);
  g_free (calculator);
}

static void
work_out (FrayBattle *battle, void *data)
{
  FrayCalculator *calculator = data;
  const FrayCode *formula = battle->program->stats[battle->program->rules->stats->len - 1].formula;

  calculator->result = fray_evaluate (battle, formula, 1, &FRAY_REFERENCE (FRAY_BATTLE_OFFSET)).number;
}

gboolean
fray_calculator_run (FrayCalculator *calculator, const double *inputs, double *result)
{
  for (guint i = 0; i < calculator->n_inputs; i++)
    FRAY_GLOBALS (calculator->battle)[FRAY_BATTLE_STATS + i].number = inputs[i];
  if (!fray_try (calculator->battle, TRUE, work_out, calculator))
    return FALSE;
  *result = calculator->result;
  return TRUE;
}
