/* Lowers strategies. Each line becomes a function that scores one option.
 *
 * A line's own local names are part of that function. Those of the whole strategy are worked out once for a
 * question, by a function that gives their values in a list, and the engine passes that list to each line. */
#include "check/fray-checker-private.h"

enum { PARAM_WHO, PARAM_OPTION, PARAM_TARGET, PARAM_QUESTION, PARAM_LOCALS, PARAMS };

/* The members of that list have various types, so each is read as a field, with its own. */
#define LOCALS_TYPE FRAY_LIST_T (NUMBER)

/* Adds the steps of @row to @block, and leaves their names in scope. */
static void
check_local_names (FrayChecker *c, FraySpot row, GPtrArray *block)
{
  FraySpot steps = fray_spot (c, row, "steps");
  gboolean only_names = TRUE;
  guint first = block->len;

  FRAY_VALUE_EACH (step, steps.value) {
    const char *verb = fray_value_get_string (step, "do");
    if (!verb || g_str_equal (verb, "let"))
      continue;
    fray_go (c, fray_spot_at (c, steps, step_index));
    fray_error (
      c,
      _ (
        "a strategy’s steps can only name values, as in “let foe = first(who.enemies)”; put other steps in a rule, and call that in a formula"));
    only_names = FALSE;
  }
  fray_check_steps_into (c, steps, block);
  for (guint i = first; only_names && i < block->len; i++)
    fray_demand (c, block->pdata[i], FRAY_PURE);
}

/* Makes the function for the strategy's own local names, and adds each FrayName to @names. */
static void
check_strategy_locals (FrayChecker *c, FrayStrategy *strategy, GArray *names)
{
  FraySpot row = FRAY_SPOT_OF (strategy), steps = fray_spot (c, row, "steps");

  if (fray_value_length (steps.value) == 0)
    return;

  GPtrArray *block = g_ptr_array_new ();
  strategy->locals =
    fray_function_new (c, strategy->id, steps, LOCALS_TYPE, FRAY_PARAMS ({ "who", FRAY_T (FIGHTER) }));
  strategy->locals->always_costs = TRUE;
  fray_begin (c, strategy->locals);
  guint first = c->scope->len;
  check_local_names (c, row, block);
  for (guint i = first; i < c->scope->len; i++)
    g_array_append_val (names, g_array_index (c->scope, FrayName, i));

  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (values, g_array_index (names, FrayName, i).node);
  fray_go (c, steps);
  g_ptr_array_add (
    block, FRAY_DO (c, RETURN, fray_list_of (c, FRAY_T (NUMBER), values->len, (FrayNode **) values->pdata)));
  strategy->locals->body = fray_block (c, block, FRAY_T (VOID));
}

/* They go outside the names in scope, so that a line's `option` and the question's parameters hide them. */
static void
bind_strategy_locals (FrayChecker *c, const GArray *names)
{
  g_autoptr (GArray) own = g_array_copy (c->scope);

  g_array_set_size (c->scope, 0);
  for (guint i = 0; i < names->len; i++) {
    FrayName name = g_array_index (names, FrayName, i);
    name.node = fray_field (c, fray_param (c, PARAM_LOCALS), FRAY_LIST_ITEMS + (int) i, name.node->type);
    name.fixed = TRUE;
    fray_bind (c, name);
  }
  g_array_append_vals (c->scope, own->data, own->len);
}

static void
check_line (FrayChecker *c, FrayStrategy *strategy, FraySpot line, const GArray *locals)
{
  const FrayRecord *question = fray_find_record (c, line.value, "question", FRAY_RECORD_QUESTION);
  FrayPriority priority = { question, NULL, fray_value_get_bool (line.value, "pass") };

  if (!question)
    return;

  const FraySignature *signature = &question->signature;
  const FrayParam params[PARAMS] = {
    [PARAM_WHO] = { "who", FRAY_T (FIGHTER) },
    [PARAM_OPTION] = { "option", signature->result },
    [PARAM_TARGET] = { "target", FRAY_T (FIGHTER) },
    [PARAM_QUESTION] = { "the question", { FRAY_BASE_RECORD, 0, question->index } },
    [PARAM_LOCALS] = { "the local names", LOCALS_TYPE },
  };
  priority.function = fray_function_new (c, strategy->id, line, FRAY_T (NUMBER),
                                         strategy->locals ? PARAMS : PARAM_LOCALS, params);
  priority.function->always_costs = TRUE;
  fray_begin (c, priority.function);
  /* A line that passes is asked once, about no option. */
  g_array_set_size (c->scope, priority.pass ? PARAM_OPTION : PARAM_QUESTION);
  for (guint i = 0; i < signature->count; i++) {
    const FrayParam *param = &signature->params[i];
    FrayNode *value =
      fray_field (c, fray_param (c, PARAM_QUESTION), FRAY_RECORD_FIELDS + (int) i, param->type);
    fray_bind (c, (FrayName){ param->name, value, TRUE, param->definition });
  }
  bind_strategy_locals (c, locals);

  GPtrArray *block = g_ptr_array_new ();
  check_local_names (c, line, block);
  FrayNode *test = fray_step_formula (c, line, "if", FRAY_T (FLAG), fray_whole (c, FRAY_T (FLAG), TRUE));
  FrayNode *score = fray_step_formula (c, line, "score", FRAY_T (NUMBER), fray_number (c, 0));
  fray_demand (c, test, FRAY_PURE);
  fray_demand (c, score, FRAY_PURE);
  g_ptr_array_add (
    block, FRAY_DO (c, RETURN,
                    FRAY_NODE (c, IF, FRAY_T (NUMBER), test, score, fray_number (c, FRAY_NOT_APPLICABLE))));
  priority.function->body = fray_block (c, block, FRAY_T (VOID));
  g_array_append_val (strategy->priorities, priority);
}

void
fray_check_strategy (FrayChecker *c, FrayStrategy *strategy)
{
  FraySpot lines = fray_spot (c, FRAY_SPOT_OF (strategy), "priorities");
  g_autoptr (GArray) locals = g_array_new (FALSE, FALSE, sizeof (FrayName));

  strategy->parent = fray_find_parent (c, FRAY_SPOT_OF (strategy), FRAY_SYMBOL_STRATEGY, FRAY_BASE_VOID);
  check_strategy_locals (c, strategy, locals);
  FRAY_VALUE_EACH (line, lines.value)
    check_line (c, strategy, fray_spot_at (c, lines, line_index), locals);
}
