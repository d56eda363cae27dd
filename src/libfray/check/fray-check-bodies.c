/* Checks and lowers everything in the pack that has steps or formulas: rules, stats, rows and encounters. */
#include "check/fray-check-boards.h"
#include "check/fray-stat-parts.h"

void
fray_begin (FrayChecker *c, FrayFunction *function)
{
  c->function = function;
  c->selector = NULL;
  c->event = NULL;
  c->loops = c->steps = 0;
  g_array_set_size (c->scope, 0);
  fray_go (c, FRAY_SPOT_OF (function));
  for (guint i = 0; i < function->signature.count; i++)
    fray_bind (c, (FrayName){ function->signature.params[i].name,
                              fray_local (c, function->signature.params[i].type),
                              i == 0 && function->has_self, function->signature.params[i].definition });
}

FrayNode *
fray_param (FrayChecker *c, guint index)
{
  return fray_with_index (FRAY_LEAF (c, LOCAL, c->function->signature.params[index].type), (int) index);
}

static void
check_lifeline (FrayChecker *c, FrayFunction *rule)
{
  const char *name = fray_value_get_string (rule->value, "lifeline");

  if (!name)
    return;
  rule->lifeline_id = name;
  if (g_str_equal (name, "caller"))
    rule->lifeline = FRAY_ON_CALLER;
  else if (g_str_equal (name, "battle"))
    rule->lifeline = FRAY_ON_BATTLE;
  else
    rule->lifeline = FRAY_ON_NAMED;
  for (guint i = 0; i < rule->signature.count; i++) {
    FrayType type = rule->signature.params[i].type;
    if (strcmp (rule->signature.params[i].name, name) != 0)
      continue;
    fray_go (c, fray_spot (c, FRAY_SPOT_OF (rule), "lifeline"));
    fray_mention (c, rule->signature.params[i].definition, 0, name);
    if (FRAY_IS (type, FIGHTER) || FRAY_IS (type, SIDE) || FRAY_IS_THING (type))
      rule->lifeline = (int) i;
    else
      fray_mismatch (c, _ ("a fighter, side, skill, item, card or effect"), type);
  }
}

static void
check_lifeline_name (FrayChecker *c, const FrayFunction *rule)
{
  FraySpot name = fray_spot (c, FRAY_SPOT_OF (rule), "lifeline_name");

  if (!name.value)
    return;
  fray_go (c, name);
  if (rule->lifeline != FRAY_ON_NAMED)
    fray_error (c, _ ("this name is never shown, since the rule has no lifeline of its own; set its "
                      "“lifeline” to a new word, or remove this name"));
  else if (!g_hash_table_contains (c->rules->lifelines, rule->lifeline_id))
    g_hash_table_insert (c->rules->lifelines, (gpointer) rule->lifeline_id, name.value);
}

static FrayNode *
steps_body (FrayChecker *c, FraySpot steps)
{
  FrayNode *body = fray_check_steps (c, steps);
  fray_go (c, FRAY_SPOT_OF (c->function));
  if (!FRAY_IS (c->function->signature.result, VOID))
    body = FRAY_DO (c, BLOCK, body, FRAY_OP0 (c, NO_RESULT, FRAY_T (VOID)));
  return FRAY_DO (c, ENTER, body);
}

static FrayNode *
formula_body (FrayChecker *c, FraySpot formula)
{
  fray_go (c, formula);
  FrayNode *line = FRAY_LEAF (c, LINE, FRAY_T (VOID)),
           *value = fray_check_formula_as (c, formula, c->function->signature.result);
  return FRAY_DO (c, ENTER, FRAY_DO (c, BLOCK, line, FRAY_DO (c, RETURN, value)));
}

static FrayNode *
requirements_body (FrayChecker *c, FraySpot requirements)
{
  const FrayFunction *inherited =
    c->selector ? fray_kind_method (c->function->owner->parent, c->selector) : NULL;
  FrayNode *all = fray_check_requirements (c, requirements), *args[FRAY_MAX_PARAMS + 1];

  if (inherited) {
    for (guint i = 0; i < inherited->signature.count; i++)
      args[i] = fray_param (c, i);
    FrayNode *first = fray_node_new (c, FRAY_NODE_INHERITED, FRAY_T (FLAG), inherited->signature.count, args);
    all = FRAY_NODE (c, AND, FRAY_T (FLAG), fray_with_data (first, inherited), all);
  }
  return FRAY_DO (c, ENTER, FRAY_DO (c, RETURN, all));
}

static void
check_rule (FrayChecker *c, FrayFunction *rule)
{
  FraySpot row = FRAY_SPOT_OF (rule), value = fray_spot (c, row, "value"),
           defaults = fray_spot (c, row, "defaults");

  for (guint i = 0; fray_value_length (defaults.value) > 0 && i < rule->signature.count; i++) {
    FraySpot fallback = fray_spot (c, defaults, rule->signature.params[i].name);
    fray_mention_key (c, rule->signature.params[i].definition, fallback);
    if (fallback.value)
      fray_check_literal (c, fallback, rule->signature.params[i].type);
  }
  check_lifeline (c, rule);
  check_lifeline_name (c, rule);
  fray_go (c, row);

  gboolean has_requirements = fray_value_get (row.value, "requires") != NULL;
  gboolean has_other_body = value.value || fray_value_get (row.value, "steps");
  if (has_requirements && (has_other_body || !FRAY_IS (rule->signature.result, FLAG)))
    rule->body =
      fray_error (c, _ ("a rule with “requires” is only a test of those conditions; set its “returns” to "
                        "flag, and remove any “value” or “steps”"));
  else if (has_requirements)
    rule->body = requirements_body (c, fray_spot (c, row, "requires"));
  else if (!value.value)
    rule->body = steps_body (c, fray_spot (c, row, "steps"));
  else if (fray_value_length (fray_value_get (row.value, "steps")) > 0)
    rule->body = fray_error (c, _ ("a rule has either “value” or “steps”; remove one of them"));
  else if (FRAY_IS (rule->signature.result, VOID))
    rule->body =
      fray_error (c, _ ("this rule is not meant to give a result; give it a “returns” type, such as number"));
  else
    rule->body = formula_body (c, value);
}

static void
check_method (FrayChecker *c, FrayFunction *method)
{
  FrayRules *rules = c->rules;
  FraySpot spot = FRAY_SPOT_OF (method);
  const char *key = method->path + strlen (method->owner->path) + 1;

  fray_begin (c, method);
  c->selector = fray_rules_find_definition (rules, method->id, FRAY_SYMBOL_SELECTOR);
  if (g_str_has_prefix (key, "rules.")) {
    check_rule (c, method);
  } else if (strcmp (key, "steps") == 0) {
    method->body = steps_body (c, spot);
  } else if (c->selector == rules->targets) {
    method->body = formula_body (c, spot);
  } else if (c->selector == rules->requirements) {
    method->body = requirements_body (c, spot);
  } else {
    FrayNode *text = fray_check_message (c, spot, TRUE);
    text->op = TRUE;
    method->body = FRAY_DO (c, RETURN, text);
  }
  if (c->selector == rules->requirements)
    fray_demand (c, method->body, FRAY_PURE);
}

/* Gives each built-in rule the body that it has in a row that does not define it. */
static void
make_fallbacks (FrayChecker *c)
{
  FrayRules *rules = c->rules;
  FraySelector *empty[] = { rules->use, rules->targets, rules->badge, rules->description };

  for (guint i = 0; i < G_N_ELEMENTS (empty); i++) {
    fray_begin (c, empty[i]->fallback);
    c->function->body = FRAY_DO (c, RETURN, fray_whole (c, c->function->signature.result, 0));
  }

  /* Anything may be used, except an item of which none is left. */
  fray_begin (c, rules->requirements->fallback);
  FrayNode *self = fray_param (c, 0);
  FrayNode *is_item =
    fray_class_test (c, FRAY_OP_IS, FRAY_T (FLAG), self, (FrayClass){ .base = FRAY_BASE_ITEM });
  FrayNode *spent =
    fray_compare (c, FRAY_LESS, fray_field (c, self, FRAY_THING_COUNT, FRAY_T (NUMBER)), fray_number (c, 1));
  FrayNode *why =
    FRAY_DO (c, OBSERVED,
             fray_with_index (FRAY_OP (c, REASON, FRAY_T (VOID), fray_plain_text (c, _ ("None left"))), 1));
  c->function->body =
    FRAY_NODE (c, IF, FRAY_T (FLAG), FRAY_NODE (c, AND, FRAY_T (FLAG), is_item, spent),
               FRAY_NODE (c, BLOCK, FRAY_T (FLAG), why, fray_whole (c, FRAY_T (FLAG), FALSE)),
               fray_whole (c, FRAY_T (FLAG), TRUE));
  c->function->body = FRAY_DO (c, RETURN, c->function->body);
}

/* @key is "formula", "entry" or "start". */
static gboolean
stat_may_have (const FrayStat *stat, const char *key)
{
  if (g_str_equal (key, "formula"))
    return !stat->pool && stat->owner <= FRAY_OWNER_BATTLE;
  if (stat->type.depth > 0 || stat->type.base == FRAY_BASE_RECORD || stat->owner != FRAY_OWNER_FIGHTER)
    return FALSE;
  return stat->pool || g_str_equal (key, "entry");
}

/* Declares the function for the formula at @key, if there is one. Its parameters are the owner and, with a
 * @count of 2, the value so far. */
static FrayFunction *
stat_function (FrayChecker *c, const FrayStat *stat, const char *key, guint count)
{
  static const char *const owners[] = { "fighter", "side", "battle" };
  static const FrayBase bases[] = { FRAY_BASE_FIGHTER, FRAY_BASE_SIDE, FRAY_BASE_BATTLE };
  FraySpot spot = fray_spot (c, FRAY_SPOT_OF (stat), key);

  if (!spot.value)
    return NULL;
  fray_go (c, spot);
  if (!stat_may_have (stat, key)) {
    fray_error (c,
                _ ("this kind of stat takes no “%s”; “entry” is for a fighter’s single value, "
                   "“start” for a fighter’s pool, and “formula” for a stat of a fighter, a side or "
                   "the battle that is not a pool"),
                key);
    return NULL;
  }
  FrayParam params[] = { { owners[stat->owner], { bases[stat->owner], 0, 0 } }, { "value", stat->type } };
  FrayFunction *function = fray_function_new (c, stat->id, spot, stat->type, count, params);
  function->always_costs = TRUE;
  return function;
}

static void
check_stats (FrayChecker *c)
{
  GPtrArray *stats = c->rules->stats;

  /* All are declared before any is checked, since a formula may read a stat that is derived further down. */
  for (guint i = 0; i < stats->len; i++) {
    FrayStat *stat = stats->pdata[i];
    stat->formula = stat_function (c, stat, "formula", 1);
    stat->entry = stat_function (c, stat, "entry", 2);
    stat->start = stat_function (c, stat, "start", 2);
  }
  for (guint i = 0; i < stats->len; i++) {
    FrayStat *stat = stats->pdata[i];
    fray_check_stat_growth (c, stat);
    FrayFunction *functions[] = { stat->formula, stat->entry, stat->start };
    for (guint k = 0; k < G_N_ELEMENTS (functions); k++) {
      if (!functions[k])
        continue;
      fray_begin (c, functions[k]);
      fray_bind_part (c, stat);
      c->function->body = FRAY_DO (c, RETURN, fray_check_pure (c, FRAY_SPOT_OF (c->function), stat->type));
    }
  }
}

static void
check_kind (FrayChecker *c, FrayKind *kind)
{
  FraySpot row = FRAY_SPOT_OF (kind);

  fray_check_stat_values (c, row);
  if (kind->base == FRAY_BASE_TEMPLATE) {
    fray_check_fighter_growth (c, kind);
    fray_check_strategy_name (c, row, "strategy", FALSE);
    return;
  }
  FRAY_VALUE_EACH (copy, fray_value_get (kind->value, "copies"))
    fray_check_stat_values (c, fray_spot_at (c, fray_spot (c, row, "copies"), copy_index));
  fray_check_hooks (c, kind);
  /* A question lists the targets of an aimed row, which must therefore roll no dice. */
  const FrayFunction *targets = fray_kind_method (kind, c->rules->targets);
  if (!fray_value_bool (fray_kind_get (kind, "aim")))
    return;
  fray_go (c, fray_spot (c, row, fray_value_get (kind->value, "aim") ? "aim" : "extends"));
  if (targets->owner)
    fray_demand (c, targets->body, FRAY_PURE);
  else if (!fray_value_get_bool (kind->value, "abstract"))
    fray_error (c, _ ("a row with “aim” needs “targets” to pick from, such as user.enemies"));
}

/* Phases are known only once all steps have been read. */
static void
check_reset (FrayChecker *c, const FrayStat *stat)
{
  FraySuggestion suggestion = { .wrong = stat->reset };

  if (!stat->reset || strcmp (stat->reset, "round") == 0 ||
      fray_rules_find (c->rules, stat->reset, FRAY_SYMBOL_PHASE))
    return;
  fray_go (c, fray_spot (c, FRAY_SPOT_OF (stat), "reset"));
  fray_suggestion_offer (&suggestion, "round");
  fray_unknown (c, _ ("there is no phase named “%s”"), stat->reset, FRAY_KINDS (PHASE), &suggestion);
}

void
fray_check_bodies (FrayChecker *c)
{
  FrayRules *rules = c->rules;
  guint declared = rules->functions->len;

  c->demands = fray_kept_array (c, sizeof (FrayDemand));
  check_stats (c);
  make_fallbacks (c);
  for (guint i = 0; i < declared; i++) {
    FrayFunction *function = rules->functions->pdata[i];
    if (function->owner) {
      check_method (c, function);
    } else if (g_str_has_prefix (function->path, "rules.")) {
      fray_begin (c, function);
      check_rule (c, function);
    }
  }
  for (guint i = 0; i < rules->kinds->len; i++)
    check_kind (c, rules->kinds->pdata[i]);
  fray_check_movement (c);
  for (guint i = 0; i < rules->records->len; i++) {
    FrayRecord *record = rules->records->pdata[i];
    if (record->kind == FRAY_RECORD_QUERY)
      fray_check_query (c, record);
    if (record->kind == FRAY_RECORD_QUESTION)
      fray_check_question (c, record);
  }
  for (guint i = 0; i < rules->strategies->len; i++)
    fray_check_strategy (c, rules->strategies->pdata[i]);
  fray_check_encounters (c);
  fray_check_measures (c);
  for (guint i = 0; i < rules->stats->len; i++)
    check_reset (c, rules->stats->pdata[i]);
}
