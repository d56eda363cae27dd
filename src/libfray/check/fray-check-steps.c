/* Lowers lists of steps, with the names that they define, and the special verbs that direct the flow of a
 * rule or call other rules. The remaining verbs are in fray-check-verbs.c. */
#include "check/fray-checker-private.h"
#include "schema/fray-schema.h"

FrayNode *
fray_step_formula (FrayChecker *c, FraySpot step, const char *key, FrayType wanted, FrayNode *fallback)
{
  if (fallback && !fray_value_get (step.value, key))
    return fallback;
  return fray_check_formula_as (c, fray_spot (c, step, key), wanted);
}

static gboolean
may_define (FrayChecker *c, FraySpot spot)
{
  const char *name = fray_value_string (spot.value);
  fray_go (c, spot);
  if (name && fray_is_keyword (name))
    fray_error (c, _ ("“%s” is a word of the formula language; pick another name"), name);
  return name != NULL;
}

static void
bind_variable (FrayChecker *c, FraySpot spot, FrayNode *local, gboolean fixed)
{
  FrayName name = { fray_value_string (spot.value), local, fixed,
                    fray_define_local (c, spot.path, fray_value_string (spot.value)) };
  fray_mention (c, name.definition, 0, name.name);
  fray_bind (c, name);
}

FrayNode *
fray_step_name (FrayChecker *c, FraySpot step, const char *key, FrayNode *value)
{
  FraySpot spot = fray_spot (c, step, key);
  if (!may_define (c, spot))
    return value;
  value = fray_coerce (c, value, FRAY_ANY);
  if (value->type.base == FRAY_BASE_NONE)
    value = fray_error (c,
                        _ ("none and [] do not say what “%s” will hold; give its type, as in “let x: "
                           "fighter = none” or “let x: list of card = []”"),
                        fray_value_string (spot.value));

  FrayNode *local = fray_local (c, value->type);
  bind_variable (c, spot, local, FALSE);
  if (!c->guarded)
    return fray_with_index (FRAY_DO (c, LET, value), local->index);
  /* A skipped step leaves its name 0, no or none. */
  g_ptr_array_add (c->hoisted,
                   fray_with_index (FRAY_DO (c, LET, fray_whole (c, value->type, 0)), local->index));
  return fray_assign (c, local, value);
}

/* Where @step gives the argument for @param, the one at @position from 1: under its name, or else in order.
 */
static FraySpot
find_argument (FrayChecker *c, FraySpot step, const FrayParam *param, guint position)
{
  FraySpot named = fray_spot (c, step, param->name);
  return named.value ? named : fray_spot (c, step, fray_string (c, "%u", position));
}

/* Reports the key at @index of @step, unless it is the verb's own or gives one of @count @params. */
static void
check_argument_key (FrayChecker *c, FraySpot step, guint index, const char *callee, const FrayParam *params,
                    guint count)
{
  FraySuggestion suggestion = { .wrong = fray_value_key_at (step.value, index) };
  g_autoptr (GString) names = g_string_new (NULL);
  guint64 position = 0;

  if (fray_shape_field (fray_schema_verb (fray_value_get_string (step.value, "do")), suggestion.wrong))
    return;
  for (guint i = 0; i < count; i++) {
    if (g_str_equal (params[i].name, suggestion.wrong))
      return;
    fray_suggestion_offer (&suggestion, params[i].name);
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", params[i].name);
  }

  fray_go (c, fray_spot_at (c, step, index));
  if (!g_ascii_string_to_unsigned (suggestion.wrong, 10, 1, G_MAXUINT, &position, NULL))
    fray_report (c, fray_suggestion_finish (&suggestion,
                                            g_strdup_printf (_ ("“%s” has no parameter or field called “%s”"),
                                                             callee, suggestion.wrong)));
  else if (position > count)
    fray_error (c, _ ("“%s” has no parameter for this value; it is %s(%s)"), callee, callee, names->str);
  else if (fray_value_get (step.value, params[position - 1].name))
    fray_error (c, _ ("“%s” is given twice; remove one"), params[position - 1].name);
}

/* Checks a step's further keys against @signature, filling @args from @given on. */
static void
check_arguments (FrayChecker *c, FraySpot step, const char *callee, const FraySignature *signature,
                 guint given, gboolean all_needed, FrayNode **args)
{
  for (guint i = given; i < signature->count; i++) {
    const FrayParam *param = &signature->params[i];
    FraySpot argument = find_argument (c, step, param, i - given + 1);
    if (param->definition)
      fray_mention_key (c, param->definition, fray_spot (c, step, param->name));
    fray_go (c, step);
    if (argument.value)
      args[i] = fray_check_formula_as (c, argument, param->type);
    else
      args[i] = fray_param_fallback (c, param);
    if (args[i])
      continue;
    if (all_needed)
      args[i] =
        fray_error (c, _ ("“%s” lacks a value for “%s”; add one in the brackets"), callee, param->name);
    else
      args[i] = fray_whole (c, param->type, 0);
  }
  for (guint i = 0; fray_value_key_at (step.value, i); i++)
    check_argument_key (c, step, i, callee, signature->params + given, signature->count - given);
  fray_go (c, step);
}

static FrayNode *
check_call (FrayChecker *c, FraySpot step, const char *verb)
{
  FrayNode *args[FRAY_MAX_PARAMS + 1];
  gboolean method = fray_value_get (step.value, "on") || fray_own_selector (c, verb);
  const FraySymbol *symbol =
    fray_rules_find (c->rules, verb, method ? FRAY_SYMBOL_SELECTOR : FRAY_SYMBOL_RULE);

  fray_go (c, fray_spot (c, step, "do"));
  if (!symbol) {
    FraySuggestion suggestion = { .wrong = verb };
    for (const FrayShape *builtin = fray_schema_verbs (); !method && builtin->name; builtin++)
      fray_suggestion_offer (&suggestion, builtin->name);
    return fray_step_name (c, step, "as",
                           fray_unknown (c, _ ("there is no verb or rule named “%s”"), verb,
                                         FRAY_KINDS (RULE) | FRAY_KINDS (SELECTOR), &suggestion));
  }
  /* A selector begins with the function that stands for its rules. */
  const FrayFunction *function = symbol->definition;
  fray_mention (c, symbol->path, 0, verb);
  if (method)
    args[0] =
      fray_step_formula (c, step, "on", FRAY_T (THING), c->function->has_self ? fray_param (c, 0) : NULL);
  check_arguments (c, step, verb, &function->signature, method, TRUE, args);
  FrayNode *call = fray_node_new (c, method ? FRAY_NODE_METHOD : FRAY_NODE_CALL, function->signature.result,
                                  function->signature.count, args);
  return fray_step_name (c, step, "as", fray_with_data (call, function));
}

FrayNode *
fray_check_verb_inherited (FrayChecker *c, FraySpot step)
{
  const FrayFunction *function =
    c->selector ? fray_kind_method (c->function->owner->parent, c->selector) : NULL;
  FrayNode *args[FRAY_MAX_PARAMS + 1];

  if (!function)
    return fray_step_name (
      c, step, "as",
      fray_error (c, _ ("“inherited” has nothing to run, since this rule overrides none; use it only in "
                        "a row that extends one with the same rule")));
  for (guint i = 0; i < function->signature.count; i++)
    args[i] = fray_param (c, i);
  FrayNode *call =
    fray_node_new (c, FRAY_NODE_INHERITED, function->signature.result, function->signature.count, args);
  return fray_step_name (c, step, "as", fray_with_data (call, function));
}

FrayNode *
fray_check_verb_let (FrayChecker *c, FraySpot step)
{
  FrayType type = fray_check_type (c, fray_spot (c, step, "type"), FRAY_ANY);
  FrayNode *value = fray_step_formula (c, step, "value", type, NULL);
  if (type.base != FRAY_BASE_ERROR)
    value->type = type;
  return fray_step_name (c, step, "name", value);
}

FrayNode *
fray_check_verb_if (FrayChecker *c, FraySpot step)
{
  FrayNode *test = fray_verb_argument (c, step, "test");
  FrayNode *then = fray_check_steps (c, fray_spot (c, step, "then"));
  if (!fray_value_get (step.value, "else"))
    return FRAY_DO (c, IF, test, then);
  FrayNode *other = fray_check_steps (c, fray_spot (c, step, "else"));
  return FRAY_DO (c, IF, test, then, other);
}

static FrayNode *
check_loop_body (FrayChecker *c, FraySpot step, guint *steps)
{
  guint before = c->steps;
  c->loops++;
  FrayNode *body = fray_check_steps (c, fray_spot (c, step, "steps"));
  c->loops--;
  *steps = c->steps - before;
  fray_go (c, step);
  return body;
}

/* Makes a trace record a variable's value here. That costs no step, and no code in a fast program. */
static void
show_variable (FrayChecker *c, GPtrArray *block, const FrayName *name, guint8 watch)
{
  if (name->node->kind != FRAY_NODE_LOCAL)
    return;
  FrayNode *shown = fray_node_copy (c, name->node);
  shown->watch = watch;
  g_ptr_array_add (block, fray_with_data (shown, name->name));
}

/* Shows the variables that @step has defined, which are those in scope from index @known on, and the one that
 * it sets. */
static void
show_variables (FrayChecker *c, GPtrArray *block, FraySpot step, guint known)
{
  const char *verb = fray_value_get_string (step.value, "do");
  gboolean sets = g_str_equal (verb, "set") || g_str_equal (verb, "change");

  fray_go (c, step);
  for (guint i = 0; i < c->scope->len; i++) {
    const FrayName *name = &g_array_index (c->scope, FrayName, i);
    if (i >= known)
      show_variable (c, block, name, FRAY_WATCH_DEFINED);
    else if (sets && g_strcmp0 (name->name, fray_value_get_string (step.value, "what")) == 0)
      show_variable (c, block, name, FRAY_WATCH_ASSIGNED);
  }
}

FrayNode *
fray_check_verb_each (FrayChecker *c, FraySpot step)
{
  FrayNode *list = fray_coerce_list (c, fray_check_formula (c, fray_spot (c, step, "in"), FRAY_ANY), FALSE);
  FrayNode *member = fray_local (c, fray_type_member (list->type));
  guint scope = c->scope->len, steps = 0;

  if (may_define (c, fray_spot (c, step, "name")))
    bind_variable (c, fray_spot (c, step, "name"), member, TRUE);
  GPtrArray *block = g_ptr_array_new ();
  fray_go (c, fray_spot (c, step, "name"));
  if (c->scope->len > scope)
    show_variable (c, block, &g_array_index (c->scope, FrayName, scope), FRAY_WATCH_DEFINED);
  FrayNode *body = check_loop_body (c, step, &steps);
  g_array_set_size (c->scope, scope);
  for (guint i = 0; i < body->count; i++)
    g_ptr_array_add (block, body->args[i]);
  return fray_each (c, member, list, fray_block (c, block, FRAY_T (VOID)), steps);
}

/* Runs @body, which has so many @steps, as long as @test holds. */
static FrayNode *
loop_while (FrayChecker *c, FrayNode *test, FrayNode *body, guint steps)
{
  FrayNode *leave =
    FRAY_DO (c, IF, FRAY_NODE (c, NOT, FRAY_T (FLAG), test), FRAY_LEAF (c, BREAK, FRAY_T (VOID)));
  return fray_with_index (
    FRAY_DO (c, LOOP, FRAY_DO (c, BLOCK, leave, body, FRAY_LEAF (c, LINE, FRAY_T (VOID)))), (int) steps + 1);
}

FrayNode *
fray_check_verb_while (FrayChecker *c, FraySpot step)
{
  FrayNode *test = fray_verb_argument (c, step, "test");
  guint steps = 0;
  FrayNode *body = check_loop_body (c, step, &steps);

  return loop_while (c, test, body, steps);
}

FrayNode *
fray_check_verb_repeat (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *left =
    fray_let (c, block, FRAY_OP (c, FLOOR, FRAY_T (NUMBER), fray_verb_argument (c, step, "times")));
  guint steps = 0;
  FrayNode *body = check_loop_body (c, step, &steps);
  FrayNode *any_left = fray_compare (c, FRAY_GREATER, left, fray_number (c, 0));
  /* This comes before the body, so that `continue` cannot skip it. */
  FrayNode *count_down =
    fray_assign (c, left, FRAY_OP (c, SUBTRACT, FRAY_T (NUMBER), left, fray_number (c, 1)));

  g_ptr_array_add (block, loop_while (c, any_left, FRAY_DO (c, BLOCK, count_down, body), steps));
  return fray_block (c, block, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_continue (FrayChecker *c, FraySpot step)
{
  if (c->loops > 0)
    return FRAY_LEAF (c, CONTINUE, FRAY_T (VOID));
  if (fray_rules_find (c->rules, "continue", FRAY_SYMBOL_RULE) || fray_own_selector (c, "continue"))
    return fray_error (c, _ ("“continue” stands outside any loop; to call your rule, write “continue()”"));
  return fray_error (c, _ ("“continue” stands outside any loop; to end the rule, write “return”"));
}

FrayNode *
fray_check_verb_break (FrayChecker *c, FraySpot step)
{
  if (c->loops == 0)
    return fray_error (
      c, _ ("“break” is outside any loop; indent it under a loop, or write “return” to end the rule"));
  return FRAY_LEAF (c, BREAK, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_return (FrayChecker *c, FraySpot step)
{
  FrayType result = c->function->signature.result;
  gboolean given = fray_value_get (step.value, "value") != NULL;

  if (given && FRAY_IS (result, VOID))
    return fray_error (
      c, _ ("this rule is not meant to give a result; give it a “returns” type, such as number"));
  if (!given && !FRAY_IS (result, VOID))
    return fray_error (c, _ ("this rule must return a value; write one after “return”"));
  if (!given)
    return FRAY_LEAF (c, RETURN, FRAY_T (VOID));
  FrayNode *value = fray_step_formula (c, step, "value", result, NULL);
  return FRAY_DO (c, RETURN, value);
}

FrayNode *
fray_check_verb_use (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *what = fray_let (c, block, fray_verb_argument (c, step, "what"));
  FrayNode *user = fray_let (c, block, fray_verb_argument (c, step, "user"));
  FrayNode *target = fray_let (c, block, fray_verb_argument (c, step, "target"));

  fray_go (c, step);
  FrayNode *body = fray_with_data (FRAY_DO (c, METHOD, what, user, target), c->rules->use);
  if (FRAY_IS (what->type, ITEM) || FRAY_IS (what->type, THING))
    body = FRAY_DO (c, BLOCK, FRAY_OP (c, SPEND, FRAY_T (VOID), what), body);
  g_ptr_array_add (block, fray_lower_action (c, (FrayActionHead){ 0 }, user, what, target, body));
  return fray_block (c, block, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_action (FrayChecker *c, FraySpot step)
{
  FrayActionHead action = { fray_value_get_string (step.value, "kind"),
                            fray_value_get_string (step.value, "cue") };
  FrayNode *actor = fray_battle_field (c, FRAY_BATTLE_ACTOR, FRAY_T (FIGHTER));

  if (fray_value_get (step.value, "actor"))
    actor = fray_verb_argument (c, step, "actor");
  FrayNode *uses = fray_verb_argument (c, step, "uses");
  FrayNode *targets = fray_step_formula (c, step, "targets", FRAY_ANY, fray_whole (c, FRAY_T (FIGHTER), 0));

  targets = fray_coerce (c, targets, targets->type.depth > 0 ? FRAY_LIST_T (FIGHTER) : FRAY_T (FIGHTER));
  FrayNode *body = fray_check_steps (c, fray_spot (c, step, "steps"));
  fray_go (c, step);
  return fray_lower_action (c, action, actor, uses, targets, body);
}

FrayNode *
fray_check_verb_phase (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *who = fray_let (c, block, fray_verb_argument (c, step, "who"));
  FrayNode *body = fray_check_steps (c, fray_spot (c, step, "steps"));

  fray_go (c, step);
  fray_define_label (c, fray_value_get_string (step.value, "id"), FRAY_SYMBOL_PHASE);
  g_ptr_array_add (block, fray_with_data (FRAY_OP (c, PHASE_BEGIN, FRAY_T (VOID), who), step.value));
  g_ptr_array_add (block, FRAY_DO (c, FINALLY, body,
                                   fray_with_data (FRAY_OP (c, PHASE_END, FRAY_T (VOID), who), step.value)));
  return fray_block (c, block, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_emit (FrayChecker *c, FraySpot step)
{
  const FrayRecord *event = fray_find_record (c, step.value, "event", FRAY_RECORD_EVENT);
  FrayNode *fields[FRAY_MAX_PARAMS];

  if (!event)
    return fray_step_name (c, step, "as", fray_whole (c, FRAY_T (ERROR), 0));
  FrayNode *order = fray_step_formula (c, step, "order", FRAY_ANY,
                                       fray_battle_field (c, FRAY_BATTLE_EVERYONE, FRAY_LIST_T (FIGHTER)));
  order = fray_coerce (c, fray_coerce_list (c, order, TRUE), FRAY_LIST_T (FIGHTER));
  check_arguments (c, step, event->id, &event->signature, 0, FALSE, fields);
  return fray_step_name (
    c, step, "as", fray_lower_emit (c, event, fields, order, fray_value_get (step.value, "as") != NULL));
}

FrayNode *
fray_check_verb_cancel (FrayChecker *c, FraySpot step)
{
  if (!c->event)
    return fray_error (c, _ ("“cancel” is outside any trigger; to cancel an event from here, write “set "
                             "event.cancelled to yes”, with your name for the event"));
  FrayNode *store = fray_store (c, c->event, FRAY_RECORD_CANCELLED, fray_whole (c, FRAY_T (FLAG), TRUE));
  store->op = TRUE;
  return store;
}

FrayNode *
fray_check_verb_ask (FrayChecker *c, FraySpot step)
{
  const FrayRecord *question = fray_find_record (c, step.value, "question", FRAY_RECORD_QUESTION);
  FrayNode *params[FRAY_MAX_PARAMS], *answer = fray_whole (c, FRAY_T (ERROR), 0);
  FrayAskParts parts = { .params = params, .ordered = fray_value_get_bool (step.value, "ordered") };

  if (question) {
    parts.who = fray_verb_argument (c, step, "who");
    parts.from = fray_step_formula (c, step, "from", fray_type_list (question->signature.result), NULL);
    parts.optional = fray_verb_argument (c, step, "optional");
    if (fray_value_get (step.value, "max"))
      parts.max = fray_verb_argument (c, step, "max");
    if (fray_value_get (step.value, "min"))
      parts.min = fray_verb_argument (c, step, "min");
    if (parts.min && !parts.max)
      fray_error (c, _ ("“at least” needs an upper limit too; add “at most” and a number"));
    check_arguments (c, step, question->id, &question->signature, 0, FALSE, params);
    answer = fray_lower_ask (c, question, &parts);
  }
  answer = fray_step_name (c, step, "as", answer);
  if (!fray_value_get (step.value, "target_as"))
    return answer;
  gboolean picks_several = parts.max != NULL;
  FrayType target_type = picks_several ? FRAY_LIST_T (FIGHTER) : FRAY_T (FIGHTER);
  FrayNode *target = fray_with_index (FRAY_OP0 (c, ASK_TARGET, target_type), picks_several);
  /* Both names must outlive the step, so neither may sit in a block of its own. */
  if (c->guarded)
    return FRAY_DO (c, BLOCK, answer, fray_step_name (c, step, "target_as", target));
  g_ptr_array_add (c->hoisted, answer);
  return fray_step_name (c, step, "target_as", target);
}

static FrayNode *
check_step (FrayChecker *c, FraySpot step, const char *name)
{
  const FrayShape *verb = fray_schema_verb (name);

  fray_go (c, step);
  if (verb == fray_schema_verb (NULL))
    return check_call (c, step, name);

  /* Every row has a rule named "use", which is what the verb runs. */
  gboolean means_a_rule = fray_value_get (step.value, "on") || fray_own_selector (c, name);
  if (means_a_rule && !g_str_equal (name, "use"))
    return fray_error (
      c, _ ("“%s” is a built-in verb, so a step cannot call a row’s rule of that name; rename the rule"),
      name);
  return fray_check_builtin_verb (c, step, verb);
}

/* The variable that @step defines or sets, or NULL. A forced roll may say that it is for this. */
static const char *
find_step_name (FrayChecker *c, FrayValue *step, const char *verb)
{
  const char *what = fray_value_get_string (step, "what");

  if (g_str_equal (verb, "let"))
    return fray_value_get_string (step, "name");
  if (fray_value_get (step, "as"))
    return fray_value_get_string (step, "as");
  gboolean sets = g_str_equal (verb, "set") || g_str_equal (verb, "change");
  return sets && what && fray_look_up (c, what) ? what : NULL;
}

void
fray_check_steps_into (FrayChecker *c, FraySpot spot, GPtrArray *block)
{
  GPtrArray *outer = c->hoisted;
  gboolean guarded = c->guarded;

  FRAY_VALUE_EACH (value, spot.value) {
    FraySpot step = fray_spot_at (c, spot, value_index);
    const char *verb = fray_value_get_string (value, "do");
    if (!verb)
      continue;
    c->steps++;
    fray_go (c, step);
    g_ptr_array_add (block, FRAY_LEAF (c, LINE, FRAY_T (VOID)));
    FrayNode *guard = fray_value_get (value, "if") ? fray_verb_argument (c, step, "if") : NULL;
    c->hoisted = block;
    c->guarded = guard != NULL;
    guint known = c->scope->len;
    c->step_name = find_step_name (c, value, verb);
    FrayNode *node = check_step (c, step, verb);
    c->step_name = NULL;
    g_ptr_array_add (block, guard ? FRAY_DO (c, IF, guard, node) : node);
    show_variables (c, block, step, known);
  }
  c->hoisted = outer;
  c->guarded = guarded;
}

FrayNode *
fray_check_steps (FrayChecker *c, FraySpot spot)
{
  GPtrArray *block = g_ptr_array_new ();
  guint scope = c->scope->len;

  fray_check_steps_into (c, spot, block);
  g_array_set_size (c->scope, scope);
  return fray_block (c, block, FRAY_T (VOID));
}
