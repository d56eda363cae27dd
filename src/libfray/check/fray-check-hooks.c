/* Lowers the ways in which a rule hands over to other rows, or to a player: events and their triggers,
 * queries and their answers, modifiers, and questions. */
#include "check/fray-stat-parts.h"

enum { REASON_CLEAR, REASON_SET, REASON_UNLESS_GIVEN };

static FrayType
record_type (const FrayRecord *record)
{
  return (FrayType){ FRAY_BASE_RECORD, 0, record->index };
}

FrayRecord *
fray_find_record (FrayChecker *c, FrayValue *row, const char *key, FrayRecordKind kind)
{
  FrayRecord *record =
    fray_rules_find_definition (c->rules, fray_value_get_string (row, key), FRAY_SYMBOL_RECORD);
  return record && record->kind == kind ? record : NULL;
}

static FrayNode *
negation (FrayChecker *c, FrayNode *test)
{
  return FRAY_NODE (c, NOT, FRAY_T (FLAG), test);
}

static FrayNode *
flag (FrayChecker *c, gboolean truth)
{
  return fray_whole (c, FRAY_T (FLAG), truth);
}

/* Sets or clears the text that tells a player why an option is refused. @text may be NULL. */
static FrayNode *
set_reason (FrayChecker *c, int how, FrayNode *text)
{
  return FRAY_DO (c, OBSERVED,
                  fray_with_index (FRAY_OP (c, REASON, FRAY_T (VOID), text ? text : flag (c, FALSE)), how));
}

static FrayNode *
notify (FrayChecker *c, const FrayRecord *record, FrayNode *made, FrayNode *order)
{
  FrayNode *listeners = fray_with_data (FRAY_OP (c, LISTENERS, FRAY_LIST_T (THING), made, order), record);
  return fray_with_data (FRAY_DO (c, NOTIFY, listeners, made), record);
}

static FrayNode *
if_anyone_listens (FrayChecker *c, const FrayRecord *record, FrayNode *const *fields, FrayNode *then)
{
  FrayNode *test = fray_op_new (c, FRAY_OP_HEARD, FRAY_T (FLAG), record->signature.count, fields);
  return FRAY_DO (c, IF, fray_with_data (test, record), then);
}

FrayNode *
fray_lower_emit (FrayChecker *c, const FrayRecord *event, FrayNode *const *fields, FrayNode *order,
                 gboolean wanted)
{
  GPtrArray *block = g_ptr_array_new (), *notifying = g_ptr_array_new ();
  FrayNode *values[FRAY_MAX_PARAMS];

  for (guint i = 0; i < event->signature.count; i++)
    values[i] = fray_let (c, block, fields[i]);
  /* The order is worked out only if someone listens. It must be pure, so that skipping it changes nothing. */
  fray_demand (c, order, FRAY_PURE);
  FrayNode *made = fray_let (c, wanted ? block : notifying, fray_record_of (c, event, values));
  g_ptr_array_add (notifying, notify (c, event, made, order));
  g_ptr_array_add (block, if_anyone_listens (c, event, values, fray_block (c, notifying, FRAY_T (VOID))));
  if (wanted)
    g_ptr_array_add (block, made);
  return fray_block (c, block, wanted ? made->type : FRAY_T (VOID));
}

FrayNode *
fray_lower_action (FrayChecker *c, FrayActionHead action, FrayNode *actor, FrayNode *thing, FrayNode *targets,
                   FrayNode *body)
{
  FrayActionHead *kept = FRAY_NEW (c, FrayActionHead, 1);
  *kept = action;
  kept->counted = g_strcmp0 (action.kind, "rule") != 0;
  kept->is_use = !action.kind || fray_word_index ("skill item card swap flee", action.kind, -1) >= 0;
  kept->is_passive = g_strcmp0 (action.kind, "passive") == 0;
  return fray_with_data (FRAY_DO (c, ACTION, actor, thing, targets, body), kept);
}

FrayNode *
fray_lower_ask (FrayChecker *c, const FrayRecord *question, const FrayAskParts *parts)
{
  GPtrArray *block = g_ptr_array_new ();
  guint count = question->signature.count + 2;
  FrayNode *args[FRAY_MAX_PARAMS + 2];
  FrayAsk *ask = FRAY_NEW (c, FrayAsk, 1);

  *ask = (FrayAsk){ question, parts->max != NULL, parts->ordered };
  args[0] = fray_let (c, block, parts->who);
  args[1] = fray_let (c, block, parts->from);
  for (guint i = 2; i < count; i++)
    args[i] = fray_let (c, block, parts->params[i - 2]);
  FrayNode *optional = fray_let (c, block, parts->optional);
  FrayNode *most = parts->max ? fray_let (c, block, parts->max) : flag (c, FALSE);
  FrayNode *fewest = parts->min ? fray_let (c, block, parts->min) : most;
  FrayNode *params = count > 2 ? fray_record_of (c, question, args + 2) : flag (c, FALSE);
  FrayNode *prompt =
    fray_with_data (fray_node_new (c, FRAY_NODE_CALL, FRAY_T (TEXT), count, args), question->prompt);

  /* An answer is one of the options, so it has their type, which may be narrower than the question's. */
  FrayType type = question->signature.result;
  if (parts->from->type.base >= FRAY_BASE_THING)
    type = fray_type_member (parts->from->type);
  if (ask->several)
    type = fray_type_list (type);
  g_ptr_array_add (block, FRAY_DO (c, OBSERVED, FRAY_OP0 (c, OFFER_BEGIN, FRAY_T (VOID))));
  g_ptr_array_add (block, fray_with_data (fray_node_new (c, FRAY_NODE_CALL, FRAY_T (VOID), count, args),
                                          question->function));
  g_ptr_array_add (
    block, fray_with_data (FRAY_OP (c, ASK, type, args[0], params, optional, fewest, most, prompt), ask));
  return fray_block (c, block, type);
}

/* The reason is the requirement's `else` text. Without one it quotes the condition, unless a rule that the
 * condition called has given a reason already. */
static FrayNode *
explain_requirement (FrayChecker *c, FraySpot requirement)
{
  if (fray_value_get (requirement.value, "else"))
    return set_reason (c, REASON_SET, fray_check_message (c, fray_spot (c, requirement, "else"), FALSE));

  const char *that = fray_value_get_string (requirement.value, "that");
  const char *text = fray_string (c, _ ("Needs: %s"), that ? that : "no");
  return set_reason (c, REASON_UNLESS_GIVEN, fray_plain_text (c, text));
}

/* True when all the conditions at @spot hold. The first that fails gives the reason. */
FrayNode *
fray_check_requirements (FrayChecker *c, FraySpot spot)
{
  FrayNode *all = flag (c, TRUE);

  FRAY_VALUE_EACH (value, spot.value) {
    FraySpot requirement = fray_spot_at (c, spot, value_index), that = fray_spot (c, requirement, "that");
    fray_go (c, requirement);
    if (value_index == FRAY_MAX_STATS)
      return fray_error (c, _ ("there may be at most %d of these; use fewer"), FRAY_MAX_STATS);
    FrayNode *line = FRAY_LEAF (c, LINE, FRAY_T (VOID));
    FrayNode *test = FRAY_NODE (c, BLOCK, FRAY_T (FLAG), line, set_reason (c, REASON_CLEAR, NULL),
                                fray_check_pure (c, that, FRAY_T (FLAG)));
    FrayNode *why = explain_requirement (c, requirement);
    FrayNode *fail = FRAY_NODE (c, BLOCK, FRAY_T (FLAG), why, flag (c, FALSE));
    all = FRAY_NODE (c, AND, FRAY_T (FLAG), all, FRAY_NODE (c, OR, FRAY_T (FLAG), test, fail));
  }
  return all;
}

static FrayFunction *
begin_hook (FrayChecker *c, FrayKind *kind, const char *id, FraySpot spot, FrayType result,
            const FrayRecord *record)
{
  FrayParam params[] = { { "self", { kind->base, 0, 0 } },
                         { "holder", FRAY_T (FIGHTER) },
                         { "event", record ? record_type (record) : FRAY_T (VOID) } };
  FrayFunction *function = fray_function_new (c, id, spot, result, record ? 3 : 2, params);

  function->owner = kind;
  function->has_self = function->always_costs = TRUE;
  /* What a trait does is the fighter's own doing, so there `self` is the holder. */
  function->lifeline = kind->is_trait ? 1 : 0;
  fray_begin (c, function);
  if (kind->is_trait)
    fray_look_up (c, "self")->node = fray_param (c, 1);
  return function;
}

static void
add_hook (FrayChecker *c, FrayKind *kind, FrayRecord *record, FraySpot spot)
{
  FraySpot holder_is = fray_spot (c, spot, "holder_is");
  FraySuggestion suggestion = { .wrong = fray_value_string (holder_is.value) };
  /* Answers have the same default as triggers. */
  double priority = fray_schema_number (fray_value_get (spot.value, "priority"), "effects.triggers.priority");
  FrayHook hook = { record, c->function, 0, priority, fray_value_get_bool (spot.value, "anywhere") };

  for (guint i = 0; suggestion.wrong && i < record->signature.count; i++) {
    if (!FRAY_IS (record->signature.params[i].type, FIGHTER))
      continue;
    if (strcmp (record->signature.params[i].name, suggestion.wrong) == 0)
      hook.holder_at = FRAY_RECORD_FIELDS + (int) i;
    fray_suggestion_offer (&suggestion, record->signature.params[i].name);
  }
  fray_go (c, holder_is);
  if (hook.holder_at)
    fray_mention (c, record->signature.params[hook.holder_at - FRAY_RECORD_FIELDS].definition, 0,
                  suggestion.wrong);
  if (suggestion.wrong && !hook.holder_at)
    fray_report (
      c, fray_suggestion_finish (
           &suggestion, g_strdup_printf (
                          _ ("“holder_is” must name a fighter among the fields of “%s”, and “%s” is not one"),
                          record->id, suggestion.wrong)));
  g_array_append_val (kind->hooks, hook);
  g_ptr_array_add (record->listeners.callees, c->function);
}

static FrayNode *
condition (FrayChecker *c, FraySpot spot, FrayPurity most)
{
  return fray_demand (c, fray_step_formula (c, spot, "if", FRAY_T (FLAG), flag (c, TRUE)), most);
}

/* Asks the holder whether to go on, offering the row itself. The event's fields fill parameters of their
 * names. */
static FrayNode *
ask_holder (FrayChecker *c, FraySpot spot, const FrayRecord *question, const FrayRecord *event)
{
  FrayNode *params[FRAY_MAX_PARAMS], *self = fray_param (c, 0);

  fray_go (c, fray_spot (c, spot, "ask"));
  for (guint i = 0; i < question->signature.count; i++) {
    const FrayParam *param = &question->signature.params[i];
    params[i] = fray_whole (c, param->type, 0);
    for (guint k = 0; k < event->signature.count; k++) {
      const FrayParam *field = &event->signature.params[k];
      if (strcmp (field->name, param->name) != 0 || !fray_type_fits (field->type, param->type))
        continue;
      params[i] = fray_field (c, c->event, FRAY_RECORD_FIELDS + (int) k, param->type);
      /* Only the name links the two, so neither may be renamed without the other. */
      fray_mention_key (c, field->definition, (FraySpot){ param->definition, question->value });
      fray_mention_key (c, param->definition, (FraySpot){ field->definition, event->value });
    }
  }
  FrayNode *from =
    fray_coerce (c, fray_list_of (c, self->type, 1, &self), fray_type_list (question->signature.result));
  FrayAskParts parts = {
    .who = fray_param (c, 1), .from = from, .optional = flag (c, TRUE), .params = params
  };
  return fray_coerce (c, fray_lower_ask (c, question, &parts), FRAY_T (FLAG));
}

static void
check_trigger (FrayChecker *c, FrayKind *kind, FraySpot spot)
{
  FrayRecord *event = fray_find_record (c, spot.value, "on", FRAY_RECORD_EVENT);
  const FrayRecord *question = fray_find_record (c, spot.value, "ask", FRAY_RECORD_QUESTION);
  FrayActionHead action = { fray_value_get_string (spot.value, "kind"),
                            fray_value_get_string (spot.value, "cue"), TRUE,
                            fray_value_get_bool (spot.value, "quiet") };

  if (!event)
    return;
  FrayFunction *function =
    begin_hook (c, kind, fray_string (c, "on_%s", event->id), spot, FRAY_T (VOID), event);
  c->event = fray_param (c, 2);
  add_hook (c, kind, event, spot);
  if (!action.kind)
    action.kind = kind->base == FRAY_BASE_EFFECT ? "effect_ticked" : "passive";
  if (!action.cue)
    action.cue = "effect";
  FrayNode *test = condition (c, spot, FRAY_ROLLS);
  if (question)
    test = FRAY_NODE (c, AND, FRAY_T (FLAG), test, ask_holder (c, spot, question, event));
  FrayNode *steps = fray_check_steps (c, fray_spot (c, spot, "steps"));
  fray_go (c, spot);
  function->body = FRAY_DO (c, IF, test,
                            fray_lower_action (c, action, fray_param (c, 1), fray_param (c, 0),
                                               flag (c, FALSE), FRAY_DO (c, ENTER, steps)));
}

static void
check_answer (FrayChecker *c, FrayKind *kind, FraySpot spot)
{
  FrayRecord *query = fray_find_record (c, spot.value, "query", FRAY_RECORD_QUERY);
  gboolean refuses = fray_value_get (spot.value, "refuse") != NULL;
  FrayNode *body = NULL;

  if (!query)
    return;
  FrayFunction *function = begin_hook (c, kind, query->id, spot, FRAY_T (VOID), query);
  FrayNode *asked = fray_param (c, 2);
  FrayType result = query->signature.result;
  g_array_set_size (c->scope, 2);
  for (guint i = 0; i < query->signature.count; i++)
    fray_bind (
      c, (FrayName){ query->signature.params[i].name,
                     fray_field (c, asked, FRAY_RECORD_FIELDS + (int) i, query->signature.params[i].type),
                     TRUE, query->signature.params[i].definition });
  fray_bind (c, (FrayName){ "result", fray_field (c, asked, FRAY_RECORD_RESULT, result), TRUE });
  add_hook (c, kind, query, spot);

  FrayNode *test = condition (c, spot, FRAY_PURE);
  fray_go (c, spot);
  if (refuses == (fray_value_get (spot.value, "value") != NULL)) {
    body = fray_error (c, _ ("an answer needs either “value” or “refuse”; give it just one of them"));
  } else if (!refuses) {
    body =
      fray_store (c, asked, FRAY_RECORD_RESULT, fray_check_pure (c, fray_spot (c, spot, "value"), result));
  } else if (FRAY_IS (result, FLAG)) {
    FrayNode *why = set_reason (c, REASON_SET, fray_check_message (c, fray_spot (c, spot, "refuse"), FALSE));
    body = FRAY_DO (c, BLOCK, why, fray_store (c, asked, FRAY_RECORD_RESULT, flag (c, FALSE)),
                    fray_store (c, asked, FRAY_RECORD_CANCELLED, flag (c, TRUE)));
  } else {
    body = fray_error (c, _ ("only a query whose result is a flag can be refused; give this answer a “value” "
                             "in place of “refuse”"));
  }
  function->body = FRAY_DO (c, IF, test, FRAY_DO (c, ENTER, body));
}

static FrayNode *
score_if (FrayChecker *c, FrayNode *test, FrayNode *score)
{
  return FRAY_DO (c, RETURN,
                  FRAY_NODE (c, IF, FRAY_T (NUMBER), test, score, fray_number (c, FRAY_NOT_APPLICABLE)));
}

/* A modifier that is being checked. Its "stat" may be `save`, `save[dex]` or `save[chosen]`. */
typedef struct {
  FrayKind *kind;
  FraySpot spot;
  const FrayStat *stat; /* The one that it names, which may have parts. */
  FrayAst *choice;      /* What is in the brackets, or NULL. */
} Modifying;

/* Whether @kind has a parameter or a variable called @name. */
static gboolean
has_member (FrayChecker *c, const FrayKind *kind, const char *name)
{
  return fray_kind_member (kind, fray_rules_find_definition (c->rules, name, FRAY_SYMBOL_MEMBER)) >= 0;
}

/* Adds the modifier of @stat, which is the one named or a part of it. FALSE if no other part needs one. */
static gboolean
add_modifier (FrayChecker *c, const Modifying *modifying, const FrayStat *stat, FrayModification how,
              const char *key)
{
  FraySpot spot = modifying->spot;
  FrayFunction *function =
    begin_hook (c, modifying->kind, fray_value_get_string (spot.value, "stat"), spot, FRAY_T (NUMBER), NULL);
  FrayNode *choice = NULL;

  if (modifying->choice) {
    fray_go (c, fray_spot (c, spot, "stat"));
    choice = fray_demand (c, fray_check_ast_as (c, modifying->choice, modifying->stat->per), FRAY_PURE);
  } else if (!has_member (c, modifying->kind, fray_value_get_string (stat->value, "per"))) {
    fray_bind_part (c, stat);
  }
  gboolean is_known = choice && choice->kind == FRAY_NODE_WHOLE && choice->index > 0 &&
                      (guint) choice->index <= modifying->stat->parts->len;
  FrayNode *test = condition (c, spot, FRAY_PURE);
  if (is_known)
    stat = fray_stat_get_part (modifying->stat, choice->index - 1);
  else if (choice)
    test = FRAY_NODE (c, AND, FRAY_T (FLAG), fray_picks_part (c, choice, stat), test);

  function->body = score_if (c, test, fray_check_pure (c, fray_spot (c, spot, key), FRAY_T (NUMBER)));
  FrayModifier modifier = { stat, how, function,
                            how == FRAY_MODIFY_MULTIPLY && fray_value_get_bool (spot.value, "joint") };
  g_array_append_val (modifying->kind->modifiers, modifier);
  g_ptr_array_add (stat->modifiers, function);
  return !is_known;
}

/* Reads the modifier's "stat", which is at the current place. FALSE if that has been reported. */
static gboolean
find_modified_stat (FrayChecker *c, Modifying *modifying)
{
  const char *text = c->site->source, *bracket = strchr (text, '[');
  gboolean has_choice = bracket && g_str_has_suffix (text, "]");
  g_autofree char *name = has_choice ? g_strndup (text, bracket - text) : g_strdup (text);
  const FraySymbol *symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_STAT);

  if (!symbol)
    symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_MAXIMUM);
  if (!symbol) {
    fray_unknown (c, _ ("there is no stat named “%s”"), name, FRAY_KINDS (STAT) | FRAY_KINDS (MAXIMUM), NULL);
    return FALSE;
  }
  const FrayStat *stat = modifying->stat = symbol->definition;
  fray_mention (c, symbol->path, strlen (name) - strlen (stat->id), stat->id);
  if (stat->owner != FRAY_OWNER_FIGHTER || !FRAY_IS (stat->type, NUMBER) || fray_stat_is_derived (stat) ||
      stat->pool != (symbol->kind == FRAY_SYMBOL_MAXIMUM))
    fray_error (c, _ ("this stat cannot have a modifier; pick a fighter’s number that has no "
                      "“formula”, or the maximum of its pool, such as max_hp"));
  if (!has_choice)
    return TRUE;
  if (!stat->parts) {
    fray_error (c, _ ("“%s” is a single value, since it has no “per”; leave out the brackets"), name);
    return FALSE;
  }

  FrayParseError error;
  modifying->choice = fray_parse (text, strlen (name) + 1, strlen (text) - 1, &error);
  if (!modifying->choice)
    fray_report (c, error.message);
  return modifying->choice != NULL;
}

static void
check_modifier (FrayChecker *c, FrayKind *kind, FraySpot spot)
{
  static const char *const keys[] = { "add", "multiply", "override", "at_least", "at_most" };
  Modifying modifying = { kind, spot };
  gboolean has_amount = FALSE;

  fray_go (c, fray_spot (c, spot, "stat"));
  if (!c->site->source || !find_modified_stat (c, &modifying))
    return;
  for (guint how = 0; how < G_N_ELEMENTS (keys); how++) {
    if (!fray_value_get (spot.value, keys[how]))
      continue;
    has_amount = TRUE;
    for (guint i = 0; i < fray_stat_count_parts (modifying.stat); i++)
      if (!add_modifier (c, &modifying, fray_stat_get_part (modifying.stat, i), how, keys[how]))
        break;
  }
  g_clear_pointer (&modifying.choice, fray_ast_free);
  fray_go (c, spot);
  if (!has_amount)
    fray_error (
      c, _ ("this modifier does nothing; give it “add”, “multiply”, “override”, “at_least” or “at_most”"));
}

void
fray_check_hooks (FrayChecker *c, FrayKind *kind)
{
  static const struct {
    const char *key;
    void (*check) (FrayChecker *c, FrayKind *kind, FraySpot spot);
  } lists[] = { { "modifiers", check_modifier }, { "triggers", check_trigger }, { "answers", check_answer } };

  if (kind->hooks)
    return;
  kind->hooks = fray_kept_array (c, sizeof (FrayHook));
  kind->modifiers = fray_kept_array (c, sizeof (FrayModifier));
  if (kind->parent) {
    fray_check_hooks (c, kind->parent);
    g_array_append_vals (kind->hooks, kind->parent->hooks->data, kind->parent->hooks->len);
    g_array_append_vals (kind->modifiers, kind->parent->modifiers->data, kind->parent->modifiers->len);
  }
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++) {
    FraySpot list = fray_spot (c, FRAY_SPOT_OF (kind), lists[i].key);
    FRAY_VALUE_EACH (row, list.value)
      lists[i].check (c, kind, fray_spot_at (c, list, row_index));
  }
}

void
fray_check_query (FrayChecker *c, FrayRecord *query)
{
  GPtrArray *block = g_ptr_array_new (), *notifying = g_ptr_array_new ();
  FrayType type = query->signature.result;
  FrayNode *params[FRAY_MAX_PARAMS];

  fray_begin (c, query->function);
  for (guint i = 0; i < query->signature.count; i++)
    params[i] = fray_param (c, i);
  FrayNode *start =
    fray_step_formula (c, FRAY_SPOT_OF (query), "start", type, fray_whole (c, type, FRAY_IS (type, FLAG)));
  start = fray_let (c, block, fray_demand (c, start, FRAY_PURE));
  FrayNode *made = fray_let (c, notifying, fray_record_of (c, query, params));
  g_ptr_array_add (notifying, fray_store (c, made, FRAY_RECORD_RESULT, start));
  g_ptr_array_add (
    notifying, notify (c, query, made, fray_battle_field (c, FRAY_BATTLE_EVERYONE, FRAY_LIST_T (FIGHTER))));
  g_ptr_array_add (notifying, FRAY_DO (c, RETURN, fray_field (c, made, FRAY_RECORD_RESULT, type)));
  g_ptr_array_add (block, if_anyone_listens (c, query, params, fray_block (c, notifying, FRAY_T (VOID))));
  g_ptr_array_add (block, FRAY_DO (c, RETURN, start));
  query->function->body = fray_block (c, block, FRAY_T (VOID));
}

static FrayNode *
refuse (FrayChecker *c, FrayNode *option, FrayNode *target)
{
  FrayNode *shown = fray_node_copy (c, option);

  shown->watch = FRAY_WATCH_REFUSED;
  return FRAY_DO (c, OBSERVED, FRAY_OP (c, REFUSE, FRAY_T (VOID), shown, target));
}

/* Offers @option once for each of @targets that it may go to. */
static FrayNode *
offer_with_targets (FrayChecker *c, FraySpot row, FrayNode *option, FrayNode *targets)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *target = fray_local (c, FRAY_T (FIGHTER));

  targets = fray_let (c, block, targets);
  fray_bind (c, (FrayName){ "target", target, TRUE });
  FrayNode *allowed = fray_check_requirements (c, fray_spot (c, row, "target_requires"));
  g_array_set_size (c->scope, c->scope->len - 1);
  fray_go (c, row);
  g_ptr_array_add (block,
                   fray_each (c, target, targets,
                              FRAY_DO (c, IF, allowed, FRAY_OP (c, OFFER, FRAY_T (VOID), option, target),
                                       refuse (c, option, target)),
                              0));
  FrayNode *nobody =
    FRAY_DO (c, BLOCK, set_reason (c, REASON_SET, fray_plain_text (c, _ ("There is nobody to use it on"))),
             refuse (c, option, flag (c, FALSE)));
  g_ptr_array_add (
    block,
    FRAY_DO (c, OBSERVED, FRAY_DO (c, IF, negation (c, fray_coerce (c, targets, FRAY_T (FLAG))), nobody)));
  return fray_block (c, block, FRAY_T (VOID));
}

void
fray_check_question (FrayChecker *c, FrayRecord *question)
{
  FraySpot row = FRAY_SPOT_OF (question), prompt = fray_spot (c, row, "prompt");
  gboolean using = fray_value_get_bool (row.value, "using");

  fray_begin (c, question->prompt);
  FrayNode *text = NULL;
  if (prompt.value)
    text = fray_check_message (c, prompt, FALSE);
  else
    text = fray_plain_text (c, fray_value_name (row.value));
  question->prompt->body = FRAY_DO (c, RETURN, text);

  fray_begin (c, question->function);
  FrayNode *who = fray_param (c, 0), *option = fray_local (c, question->signature.result);
  fray_bind (c, (FrayName){ "option", option, TRUE });
  if (using && !FRAY_IS_THING (option->type)) {
    fray_mismatch (c, _ ("a skill, item or card, since the question has “using”"), option->type);
    using = FALSE;
  }
  FrayNode *allowed = fray_check_requirements (c, fray_spot (c, row, "requires"));
  fray_go (c, row);
  FrayNode *offer = FRAY_OP (c, OFFER, FRAY_T (VOID), option, flag (c, FALSE));
  if (using)
    allowed = FRAY_NODE (
      c, AND, FRAY_T (FLAG),
      fray_with_data (FRAY_NODE (c, METHOD, FRAY_T (FLAG), option, who), c->rules->requirements), allowed);
  if (fray_value_get (row.value, "targets")) {
    offer = offer_with_targets (c, row, option,
                                fray_check_pure (c, fray_spot (c, row, "targets"), FRAY_LIST_T (FIGHTER)));
  } else if (using) {
    FrayNode *targets =
      fray_with_data (FRAY_NODE (c, METHOD, FRAY_LIST_T (FIGHTER), option, who), c->rules->targets);
    offer =
      FRAY_DO (c, IF, fray_class_test (c, FRAY_OP_IS, FRAY_T (FLAG), option, (FrayClass){ .flag = "aim" }),
               offer_with_targets (c, row, option, targets), offer);
  }
  question->function->body = fray_each (
    c, option, fray_param (c, 1), FRAY_DO (c, IF, allowed, offer, refuse (c, option, flag (c, FALSE))), 0);
}
