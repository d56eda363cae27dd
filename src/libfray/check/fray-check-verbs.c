/* The verbs that change the battle's state or write to its record. */
#include "check/fray-checker-private.h"
#include "schema/fray-schema.h"

#define ACT(c, op, ...) FRAY_OP (c, op, FRAY_T (VOID), __VA_ARGS__)

static FrayNode *
needed (FrayChecker *c, FraySpot step, const char *key, FrayType type)
{
  return fray_step_formula (c, step, key, type, NULL);
}

/* The formula @key, or else 0, no or none. */
static FrayNode *
optional (FrayChecker *c, FraySpot step, const char *key, FrayType type)
{
  return fray_step_formula (c, step, key, type, fray_whole (c, type, 0));
}

/* One value or a list of them, as a list. */
static FrayNode *
several (FrayChecker *c, FraySpot step, const char *key, FrayType member)
{
  FrayNode *list = fray_check_formula (c, fray_spot (c, step, key), member);
  if (list->type.depth == 0 && !FRAY_IS (list->type, ZONE))
    list = fray_coerce (c, list, member);
  return fray_coerce (c, fray_coerce_list (c, list, TRUE), fray_type_list (member));
}

/* A note is shown by its choice's name, so it goes to the record as text. */
static FrayNode *
note (FrayChecker *c, FraySpot step)
{
  if (!fray_value_get (step.value, "note"))
    return fray_whole (c, FRAY_T (TEXT), 0);
  FrayNode *value = fray_check_pure (c, fray_spot (c, step, "note"), FRAY_ANY);
  if (!FRAY_IS (value->type, CHOICE))
    return fray_mismatch (c, _ ("a choice"), value->type);
  FrayMessage *message = FRAY_NEW (c, FrayMessage, 1);
  message->saved = TRUE;
  return fray_text_node (c, message, 1, &value);
}

/* The node of what a step writes to. A trace has no value to record for it. */
static FrayNode *
check_place (FrayChecker *c, FraySpot step)
{
  FrayNode *place = fray_check_formula (c, fray_spot (c, step, "what"), FRAY_ANY);
  place->watch = 0;
  if (place->kind != FRAY_NODE_STAT)
    return place;
  if (((const FrayStat *) place->data)->formula)
    return fray_error (c, _ ("this stat is derived, so it cannot be set"));
  if (FRAY_IS (place->args[0]->type, TEMPLATE))
    return fray_error (c, _ ("a template cannot be changed"));
  return place;
}

static gboolean
is_fixed (FrayChecker *c, const FrayNode *local)
{
  for (guint i = 0; i < c->scope->len; i++) {
    const FrayName *name = &g_array_index (c->scope, FrayName, i);
    if (name->fixed && name->node->kind == FRAY_NODE_LOCAL && name->node->index == local->index)
      return TRUE;
  }
  return FALSE;
}

static FrayNode *
write_to (FrayChecker *c, FraySpot step, FrayNode *place, FrayNode *value)
{
  FrayNode *object = place->count > 0 ? place->args[0] : NULL, *node = NULL;
  FrayType owner = object ? object->type : FRAY_T (VOID);

  if (place->kind == FRAY_NODE_STAT) {
    FrayNode *source = optional (c, step, "source", FRAY_T (FIGHTER));
    fray_go (c, step);
    return fray_with_index (fray_with_data (ACT (c, SET_STAT, object, value, source), place->data),
                            place->index);
  }
  fray_go (c, fray_spot (c, step, "what"));
  if (place->type.base == FRAY_BASE_ERROR)
    return place;
  if (place->kind == FRAY_NODE_LOCAL && !is_fixed (c, place))
    return fray_assign (c, place, value);
  if (place->kind == FRAY_NODE_MEMBER && (FRAY_IS (owner, EFFECT) || FRAY_IS (owner, THING)))
    return fray_with_data (ACT (c, SET_MEMBER, object, value), place->data);
  if (place->kind == FRAY_NODE_FIELD && FRAY_IS_THING (owner) &&
      (place->index == FRAY_THING_COUNT || place->index == FRAY_THING_ROUNDS))
    return fray_with_index (ACT (c, SET_THING, object, value), place->index);
  if (place->kind != FRAY_NODE_FIELD || !FRAY_IS (owner, RECORD))
    return fray_error (
      c,
      _ (
        "this cannot be set; only a stat, a variable, a record’s field, an item’s count, or an effect’s rounds, stacks or parameters can"));
  node = fray_store (c, object, place->index, value);
  node->op = TRUE;
  return node;
}

static FrayNode *
check_set (FrayChecker *c, FraySpot step)
{
  FrayNode *place = check_place (c, step);
  const FrayStat *stat = place->kind == FRAY_NODE_STAT ? place->data : NULL;

  if (!stat || stat->owner != FRAY_OWNER_FIGHTER || !FRAY_IS (stat->type, NUMBER) ||
      stat->pool != place->index)
    return write_to (c, step, place, needed (c, step, "to", place->type));

  /* It may have modifiers, so the formula must know whose it is. */
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *owner = fray_let (c, block, place->args[0]);
  place->args = FRAY_NEW (c, FrayNode *, 1);
  place->args[0] = owner;
  c->written = place;
  FrayNode *value = needed (c, step, "to", place->type);
  c->written = NULL;
  g_ptr_array_add (block, write_to (c, step, place, value));
  return fray_block (c, block, FRAY_T (VOID));
}

static FrayNode *
check_change (FrayChecker *c, FraySpot step)
{
  FrayNode *place = check_place (c, step);
  if (!FRAY_IS (place->type, NUMBER))
    place = fray_mismatch (c, _ ("a number"), place->type);
  FrayNode *amount = needed (c, step, "by", FRAY_T (NUMBER));

  if (place->kind == FRAY_NODE_STAT) {
    FrayNode *source = optional (c, step, "source", FRAY_T (FIGHTER)), *noted = note (c, step);
    fray_go (c, step);
    FrayNode *change = FRAY_OP (c, CHANGE, FRAY_T (NUMBER), place->args[0], amount, source, noted);
    return fray_step_name (c, step, "as",
                           fray_with_index (fray_with_data (change, place->data), place->index));
  }
  GPtrArray *block = g_ptr_array_new ();
  if (place->kind == FRAY_NODE_FIELD || place->kind == FRAY_NODE_MEMBER) {
    /* The owner is worked out once, though it is both read and written. */
    FrayNode *object = fray_let (c, block, place->args[0]);
    place->args = FRAY_NEW (c, FrayNode *, 1);
    place->args[0] = object;
  }
  amount = fray_let (c, block, amount);
  g_ptr_array_add (block, write_to (c, step, place, FRAY_OP (c, ADD, FRAY_T (NUMBER), place, amount)));
  g_ptr_array_add (block, amount);
  return fray_step_name (c, step, "as", fray_block (c, block, FRAY_T (NUMBER)));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* The values may roll dice, so they go by name and not by the order of the map's keys. */
static void
check_overrides (FrayChecker *c, FraySpot with, const FrayKind *kind, FrayNode *instance, GPtrArray *block)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; fray_value_key_at (with.value, i); i++)
    g_ptr_array_add (names, (gpointer) fray_value_key_at (with.value, i));
  g_ptr_array_sort (names, compare_names);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    const FraySymbol *symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_MEMBER);
    FraySpot spot = fray_spot (c, with, name);
    fray_go (c, spot);
    if (!symbol || (kind && fray_kind_member (kind, symbol->definition) < 0)) {
      fray_unknown (c, _ ("the effect has no parameter or variable “%s”"), name, FRAY_KINDS (MEMBER), NULL);
      continue;
    }
    fray_mention (c, symbol->path, 0, "");
    FrayNode *value = fray_check_formula_as (c, spot, ((FrayMember *) symbol->definition)->type);
    g_ptr_array_add (block, fray_with_data (ACT (c, SET_MEMBER, instance, value), symbol->definition));
  }
}

static FrayNode *
check_apply (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *effect = needed (c, step, "effect", FRAY_T (EFFECT));
  FrayNode *instance = fray_let (c, block, FRAY_OP (c, EFFECT_NEW, FRAY_T (EFFECT), effect));
  FrayNode *to = fray_let (c, block, needed (c, step, "to", FRAY_T (FIGHTER)));

  check_overrides (c, fray_spot (c, step, "with"), effect->kind == FRAY_NODE_ROW ? effect->data : NULL,
                   instance, block);
  FrayNode *rounds = optional (c, step, "rounds", FRAY_T (NUMBER));
  FrayNode *stacks = fray_step_formula (c, step, "stacks", FRAY_T (NUMBER), fray_number (c, 1));
  FrayNode *source = optional (c, step, "source", FRAY_T (FIGHTER));
  fray_go (c, step);
  g_ptr_array_add (block,
                   fray_with_index (FRAY_OP (c, APPLY, FRAY_T (EFFECT), instance, to, rounds, stacks, source),
                                    fray_value_get (step.value, "rounds") != NULL));
  return fray_step_name (c, step, "as", fray_block (c, block, FRAY_T (EFFECT)));
}

static FrayNode *
check_remove (FrayChecker *c, FraySpot step)
{
  FrayNode *what = several (c, step, "what", FRAY_T (THING)),
           *from = optional (c, step, "from", FRAY_T (FIGHTER));
  return ACT (c, REMOVE, what, from);
}

static FrayNode *
check_count_down (FrayChecker *c, FraySpot step)
{
  FrayNode *what = fray_check_formula (c, fray_spot (c, step, "what"), FRAY_T (EFFECT));
  if (FRAY_IS (what->type, FIGHTER))
    what = fray_field (c, what, FRAY_FIGHTER_EFFECTS, FRAY_LIST_T (EFFECT));
  return ACT (c, COUNT_DOWN, fray_coerce (c, fray_coerce_list (c, what, TRUE), FRAY_LIST_T (EFFECT)));
}

static FrayNode *
check_grant (FrayChecker *c, FraySpot step)
{
  FrayNode *skill = needed (c, step, "skill", FRAY_T (SKILL)), *to = needed (c, step, "to", FRAY_T (FIGHTER));
  return ACT (c, GRANT, skill, to);
}

static FrayNode *
check_placing (FrayChecker *c, FraySpot step)
{
  FrayNode *who = needed (c, step, "who", FRAY_T (FIGHTER)),
           *slot = optional (c, step, "slot", FRAY_T (NUMBER));
  return fray_with_index (ACT (c, PLACE, who, slot),
                          FRAY_PLACE_FIELD +
                            fray_word_index (FRAY_PLACES, fray_value_get_string (step.value, "at"), 0));
}

static FrayNode *
check_become (FrayChecker *c, FraySpot step)
{
  FrayNode *who = needed (c, step, "who", FRAY_T (FIGHTER)),
           *template = needed (c, step, "template", FRAY_T (TEMPLATE));
  return ACT (c, BECOME, who, template);
}

static FrayNode *
check_create (FrayChecker *c, FraySpot step)
{
  FrayNode *what = needed (c, step, "what", FRAY_ANY), *made = NULL;

  if (FRAY_IS_THING (what->type)) {
    what = fray_coerce (c, what, FRAY_T (CARD));
    FrayNode *zone = needed (c, step, "in", FRAY_T (ZONE));
    made = FRAY_OP (c, CREATE_CARD, FRAY_T (CARD), what, zone);
  } else {
    what = fray_coerce (c, what, FRAY_T (TEMPLATE));
    FrayNode *side = needed (c, step, "in", FRAY_T (SIDE)),
             *slot = optional (c, step, "slot", FRAY_T (NUMBER));
    FrayNode *level = fray_step_formula (c, step, "level", FRAY_T (NUMBER), fray_number (c, 1));
    made = FRAY_OP (c, CREATE_FIGHTER, FRAY_T (FIGHTER), what, side, slot, level);
  }
  return fray_step_name (c, step, "as", made);
}

static FrayNode *
check_destroy (FrayChecker *c, FraySpot step)
{
  FrayNode *what = needed (c, step, "what", FRAY_ANY);
  return ACT (c, DESTROY,
              fray_coerce (c, what, FRAY_IS_THING (what->type) ? FRAY_T (CARD) : FRAY_T (FIGHTER)));
}

static FrayNode *
check_move (FrayChecker *c, FraySpot step)
{
  FrayNode *what = several (c, step, "what", FRAY_T (CARD)), *to = needed (c, step, "to", FRAY_T (ZONE));
  return fray_with_index (ACT (c, MOVE, what, to),
                          g_strcmp0 (fray_value_get_string (step.value, "at"), "top") == 0);
}

static FrayNode *
check_shuffle (FrayChecker *c, FraySpot step)
{
  return ACT (c, SHUFFLE, needed (c, step, "what", FRAY_T (ZONE)));
}

static FrayNode *
check_reveal (FrayChecker *c, FraySpot step)
{
  FrayNode *what = needed (c, step, "what", FRAY_ANY);
  if (what->kind == FRAY_NODE_STAT && ((const FrayStat *) what->data)->hidden >= 0 &&
      FRAY_IS (what->args[0]->type, FIGHTER))
    return fray_with_data (ACT (c, REVEAL_STAT, what->args[0]), what->data);
  return ACT (c, REVEAL_CARDS, fray_coerce (c, fray_coerce_list (c, what, TRUE), FRAY_LIST_T (CARD)));
}

static FrayNode *
check_round (FrayChecker *c, FraySpot step)
{
  return FRAY_OP0 (c, ROUND, FRAY_T (VOID));
}

/* Halves the lines at each test, so that a long list makes no deep tree. */
static FrayNode *
check_remarks (FrayChecker *c, FraySpot lines, FrayNode *drawn, guint from, guint to)
{
  if (to - from == 1)
    return fray_check_message (c, fray_spot_at (c, lines, from), TRUE);
  guint middle = from + (to - from) / 2;
  FrayNode *low = check_remarks (c, lines, drawn, from, middle),
           *high = check_remarks (c, lines, drawn, middle, to);
  return FRAY_NODE (c, IF, FRAY_T (TEXT), fray_compare (c, FRAY_LESS, drawn, fray_number (c, middle)), low,
                    high);
}

static FrayNode *
check_say (FrayChecker *c, FraySpot step)
{
  FraySpot lines = fray_spot (c, step, "one_of");
  guint count = fray_value_length (lines.value);

  if ((count > 0) == (fray_value_get (step.value, "text") != NULL))
    return fray_error (c, _ ("“say” takes either “text” or “one_of”"));
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *about =
    fray_let (c, block, fray_demand (c, optional (c, step, "about", FRAY_T (FIGHTER)), FRAY_PURE));
  FrayNode *drawn = count > 0 ? fray_with_index (FRAY_OP0 (c, FLAVOUR, FRAY_T (NUMBER)), (int) count) : NULL;
  GPtrArray *observed = g_ptr_array_new ();
  FrayNode *text = drawn ? check_remarks (c, lines, fray_let (c, observed, drawn), 0, count)
                         : fray_check_message (c, fray_spot (c, step, "text"), TRUE);
  g_ptr_array_add (observed, ACT (c, SAY, text, about));
  g_ptr_array_add (block,
                   fray_with_index (FRAY_DO (c, OBSERVED, fray_block (c, observed, FRAY_T (VOID))), TRUE));
  return fray_block (c, block, FRAY_T (VOID));
}

static FrayNode *
check_miss (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *target = fray_let (c, block, needed (c, step, "target", FRAY_T (FIGHTER)));
  FrayNode *source = fray_let (c, block, optional (c, step, "source", FRAY_T (FIGHTER)));
  g_ptr_array_add (
    block, fray_with_index (FRAY_DO (c, OBSERVED, ACT (c, MISS, target, source, note (c, step))), TRUE));
  return fray_block (c, block, FRAY_T (VOID));
}

static FrayNode *
check_rank (FrayChecker *c, FraySpot step)
{
  FrayNode *who = needed (c, step, "who", FRAY_ANY);
  who = fray_coerce (c, who, FRAY_IS (who->type, FIGHTER) ? who->type : FRAY_T (SIDE));
  FrayNode *score = needed (c, step, "score", FRAY_T (NUMBER)),
           *reward = optional (c, step, "reward", FRAY_T (NUMBER));
  return fray_with_index (ACT (c, RANK, who, score, reward), fray_value_get (step.value, "reward") != NULL);
}

static FrayNode *
check_finish (FrayChecker *c, FraySpot step)
{
  FrayType winner = c->rules->team ? c->rules->team->type : FRAY_T (SIDE);
  FrayNode *winners =
    fray_value_get (step.value, "winners") ? several (c, step, "winners", winner) : fray_whole (c, winner, 0);
  FrayNode *reason = fray_value_get (step.value, "reason")
                       ? fray_check_message (c, fray_spot (c, step, "reason"), TRUE)
                       : fray_whole (c, FRAY_T (TEXT), 0);
  return fray_with_index (ACT (c, FINISH, winners, reason), !c->rules->team);
}

static FrayNode *
check_expect (FrayChecker *c, FraySpot step)
{
  return fray_check_expectation (c, fray_spot (c, step, "that"));
}

FrayNode *
fray_check_expectation (FrayChecker *c, FraySpot spot)
{
  FrayNode *test = fray_check_pure (c, spot, FRAY_T (FLAG));
  return FRAY_DO (c, IF, FRAY_NODE (c, NOT, FRAY_T (FLAG), test), FRAY_OP0 (c, EXPECT, FRAY_T (VOID)));
}

FrayNode *
fray_check_state_verb (FrayChecker *c, FraySpot step, const char *verb)
{
  static const struct {
    const char *name;
    FrayNode *(*check) (FrayChecker *c, FraySpot step);
  } verbs[] = {
    { "set", check_set },
    { "change", check_change },
    { "apply", check_apply },
    { "remove", check_remove },
    { "count_down", check_count_down },
    { "grant", check_grant },
    { "place", check_placing },
    { "become", check_become },
    { "create", check_create },
    { "destroy", check_destroy },
    { "move", check_move },
    { "shuffle", check_shuffle },
    { "reveal", check_reveal },
    { "round", check_round },
    { "say", check_say },
    { "miss", check_miss },
    { "rank", check_rank },
    { "finish", check_finish },
    { "expect", check_expect },
  };

  for (guint i = 0; i < G_N_ELEMENTS (verbs); i++)
    if (strcmp (verbs[i].name, verb) == 0)
      return verbs[i].check (c, step);
  return NULL;
}
