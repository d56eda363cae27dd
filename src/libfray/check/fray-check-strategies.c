/* Lowers strategies. Each line becomes a function that scores or weighs one option.
 *
 * A line's own local names are part of that function. Those of the whole strategy are worked out once for a
 * question, by a function that gives their values in a list, and the engine passes that list to each line. */
#include "check/fray-checker-private.h"

enum { PARAM_WHO, PARAM_OPTION, PARAM_TARGET, PARAM_QUESTION, PARAM_LOCALS, PARAM_WEIGHING, PARAMS };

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

static guint
count_params (const FrayStrategy *strategy, const FrayPriority *line)
{
  if (line->is_weighted)
    return PARAMS;
  return strategy->locals ? PARAM_WEIGHING : PARAM_LOCALS;
}

static void
check_line (FrayChecker *c, FrayStrategy *strategy, FraySpot line, const GArray *locals)
{
  const FrayRecord *question = fray_find_record (c, line.value, "question", FRAY_RECORD_QUESTION);
  FrayPriority priority = { question, NULL, fray_value_get_bool (line.value, "pass"),
                            fray_value_get (line.value, "weight") != NULL };

  if (!question)
    return;

  const FraySignature *signature = &question->signature;
  const FrayParam params[PARAMS] = {
    [PARAM_WHO] = { "who", FRAY_T (FIGHTER) },
    [PARAM_OPTION] = { "option", signature->result },
    [PARAM_TARGET] = { "target", FRAY_T (FIGHTER) },
    [PARAM_QUESTION] = { "the question", { FRAY_BASE_RECORD, 0, question->index } },
    [PARAM_LOCALS] = { "the local names", LOCALS_TYPE },
    [PARAM_WEIGHING] = { "the weighing", FRAY_T (FLAG) },
  };
  priority.function =
    fray_function_new (c, strategy->id, line, FRAY_T (NUMBER), count_params (strategy, &priority), params);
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
  if (priority.is_weighted) {
    FrayNode *weight = fray_check_pure (c, fray_spot (c, line, "weight"), FRAY_T (NUMBER));
    score = FRAY_NODE (c, IF, FRAY_T (NUMBER), fray_param (c, PARAM_WEIGHING), weight, score);
  }
  g_ptr_array_add (
    block, FRAY_DO (c, RETURN,
                    FRAY_NODE (c, IF, FRAY_T (NUMBER), test, score, fray_number (c, FRAY_NOT_APPLICABLE))));
  priority.function->body = fray_block (c, block, FRAY_T (VOID));
  g_array_append_val (strategy->priorities, priority);
}

void
fray_check_strategy_name (FrayChecker *c, FraySpot row, const char *key, gboolean may_be_person)
{
  const char *name = fray_value_get_string (row.value, key);
  const FraySymbol *symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_STRATEGY);
  FraySuggestion suggestion = { .wrong = name };

  if (!name ||
      fray_word_index (may_be_person ? "person random look_ahead" : "random look_ahead", name, -1) >= 0)
    return;
  fray_go (c, fray_spot (c, row, key));
  if (may_be_person)
    fray_suggestion_offer (&suggestion, "person");
  fray_suggestion_offer (&suggestion, "random");
  fray_suggestion_offer (&suggestion, "look_ahead");
  if (symbol)
    fray_mention (c, symbol->path, 0, name);
  else if (g_str_equal (name, "person"))
    fray_error (c, _ ("this says how the computer plays; for a person to play, set the side’s “strategy”"));
  else
    fray_unknown (c, _ ("there is no strategy named “%s”"), name, FRAY_KINDS (STRATEGY), &suggestion);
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
