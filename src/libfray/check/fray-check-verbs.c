/* Lowers the verbs that change the battle's state or write to its record.
 *
 * fray-verb-table.h describes each verb. A simple one is lowered from that description alone. A special one
 * has a function here, or in fray-check-steps.c if it directs the flow of the rule. */
#include "check/fray-check-boards.h"
#include "check/fray-stat-parts.h"
#include "schema/fray-schema.h"

#define ACT(c, op, ...) FRAY_OP (c, op, FRAY_T (VOID), __VA_ARGS__)

#define COMMON_KEYS 2   /* "do" and "if", with which every verb's keys begin. */
#define MAX_ARGUMENTS 6 /* Of an operation. */

/* One value or a list of them, as a list. */
static FrayNode *
check_one_or_list (FrayChecker *c, FraySpot step, const char *key, FrayType member)
{
  FrayNode *list = fray_check_formula (c, fray_spot (c, step, key), member);
  if (list->type.depth == 0 && !FRAY_IS (list->type, ZONE))
    list = fray_coerce (c, list, member);
  return fray_coerce (c, fray_coerce_list (c, list, TRUE), fray_type_list (member));
}

static FrayNode *
check_argument (FrayChecker *c, FraySpot step, const FrayField *field)
{
  FrayType type = field->detail ? fray_builtin_type (field->detail) : FRAY_ANY;

  if (!field->required && !fray_value_get (step.value, field->key)) {
    if (field->default_text)
      return fray_number (c, g_ascii_strtod (field->default_text, NULL));
    return fray_whole (c, type, 0);
  }
  if (type.depth > 0)
    return check_one_or_list (c, step, field->key, fray_type_member (type));
  return fray_check_formula_as (c, fray_spot (c, step, field->key), type);
}

FrayNode *
fray_verb_argument (FrayChecker *c, FraySpot step, const char *key)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step.value, "do"));
  return check_argument (c, step, fray_shape_field (verb, key));
}

/* Where the step's word comes among those that @field allows, from 1. */
static int
word_position (FraySpot step, const FrayField *field)
{
  const char *word = fray_value_get_string (step.value, field->key);
  return 1 + fray_word_index (field->detail, word ? word : field->default_text, 0);
}

static FrayNode *
check_simple_verb (FrayChecker *c, FraySpot step, const FrayShape *verb, FrayOperation operation)
{
  FrayNode *arguments[MAX_ARGUMENTS];
  guint count = 0;
  int index = 0;

  for (const FrayField *field = verb->fields + COMMON_KEYS; field->key; field++) {
    if (field->kind == FRAY_FIELD_WORD) {
      index = word_position (step, field);
    } else {
      g_assert (field->kind == FRAY_FIELD_FORMULA && count < MAX_ARGUMENTS);
      arguments[count++] = check_argument (c, step, field);
    }
  }
  return fray_with_index (fray_op_new (c, operation, FRAY_T (VOID), count, arguments), index);
}

/* A note is shown by its choice's name, so it goes to the record as text. */
static FrayNode *
check_note (FrayChecker *c, FraySpot step)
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
  const FrayPick *pick = fray_node_pick (place);

  place->watch = 0;
  if (place->kind != FRAY_NODE_STAT && !pick)
    return place;

  const FrayStat *stat = pick ? pick->stat : place->data;
  FrayNode *owner = pick ? pick->owner : place->args[0];
  if (fray_stat_is_derived (stat))
    return fray_error (c, _ ("this stat is derived from its “formula”, so it cannot be set; set the stats "
                             "that the formula reads"));
  if (FRAY_IS (owner->type, TEMPLATE))
    return fray_error (c, _ ("this is a row of the fighters table, and such a template cannot be changed; "
                             "name a fighter in the battle, such as “user”"));
  if (stat->variable)
    return fray_read_stat (c, fray_with_data (FRAY_OP (c, WITH_VARIABLE, owner->type, owner), stat), stat,
                           FALSE);
  return place;
}

/* Ends @block with @write, done to the part that @pick names. The write's owner is a local already; its other
 * arguments become locals too, so that their formulas are compiled only once. */
static FrayNode *
write_to_pick (FrayChecker *c, GPtrArray *block, const FrayPick *pick, FrayNode *write)
{
  for (guint i = 1; i < write->count; i++)
    if (!FRAY_IS (write->args[i]->type, TEXT))
      write->args[i] = fray_let (c, block, write->args[i]);
  fray_with_index (fray_with_data (write, pick->stat), pick->maximum);
  g_ptr_array_add (block, fray_write_picked (c, write, pick->choice));
  return fray_block (c, block, write->type);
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
    FrayNode *source = fray_verb_argument (c, step, "source");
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
  if (place->kind == FRAY_NODE_FIELD && FRAY_IS (owner, FIGHTER) && place->index == FRAY_FIGHTER_LEVEL)
    return ACT (c, SET_LEVEL, object, value);
  if (place->kind == FRAY_NODE_OP && place->op == FRAY_OP_CELL_TERRAIN)
    return ACT (c, SET_TERRAIN, object, value);
  if (place->kind == FRAY_NODE_FIELD && FRAY_IS (owner, FIGHTER) && place->index == FRAY_FIGHTER_CELL)
    return fray_error (c, _ ("a fighter’s cell cannot be set; move it with “walk”, “push” or “warp”"));
  if (place->kind != FRAY_NODE_FIELD || !FRAY_IS (owner, RECORD))
    return fray_error (c,
                       _ ("this cannot be set; name a stat, a variable from “let”, a record’s field, a "
                          "fighter’s level, an item’s count, or an effect’s rounds, stacks or parameters"));
  node = fray_store (c, object, place->index, value);
  node->op = TRUE;
  return node;
}

static gboolean
may_have_modifiers (const FrayStat *stat, gboolean maximum)
{
  return stat->owner == FRAY_OWNER_FIGHTER && FRAY_IS (stat->type, NUMBER) && stat->pool == maximum;
}

static FrayNode *
set_picked (FrayChecker *c, FraySpot step, const FrayPick *place)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayPick pick = fray_settle_pick (c, block, place);

  if (may_have_modifiers (pick.stat, pick.maximum))
    c->written = fray_read_stat (c, pick.owner, pick.stat, pick.maximum);
  c->written_part = pick.choice;
  FrayNode *value = fray_step_formula (c, step, "to", pick.stat->type, NULL);
  c->written = c->written_part = NULL;

  FrayNode *source = fray_verb_argument (c, step, "source");
  fray_go (c, step);
  return write_to_pick (c, block, &pick, ACT (c, SET_STAT, pick.owner, value, source));
}

FrayNode *
fray_check_verb_set (FrayChecker *c, FraySpot step)
{
  FrayNode *place = check_place (c, step);

  if (fray_node_pick (place))
    return set_picked (c, step, fray_node_pick (place));
  if (place->kind != FRAY_NODE_STAT || !may_have_modifiers (place->data, place->index))
    return write_to (c, step, place, fray_step_formula (c, step, "to", place->type, NULL));

  /* A fighter's number may have modifiers. Where the formula reads that same stat of that same fighter, it
   * must get the base value, so it needs to know the owner. */
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *owner = fray_let (c, block, place->args[0]);
  place->args = FRAY_NEW (c, FrayNode *, 1);
  place->args[0] = owner;
  c->written = place;
  FrayNode *value = fray_step_formula (c, step, "to", place->type, NULL);
  c->written = NULL;
  g_ptr_array_add (block, write_to (c, step, place, value));
  return fray_block (c, block, FRAY_T (VOID));
}

static FrayNode *
change_picked (FrayChecker *c, FraySpot step, const FrayPick *place, FrayNode *amount)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayPick pick = fray_settle_pick (c, block, place);
  FrayNode *source = fray_verb_argument (c, step, "source"), *noted = check_note (c, step);

  fray_go (c, step);
  return write_to_pick (c, block, &pick,
                        FRAY_OP (c, CHANGE, FRAY_T (NUMBER), pick.owner, amount, source, noted));
}

FrayNode *
fray_check_verb_change (FrayChecker *c, FraySpot step)
{
  FrayNode *place = check_place (c, step);
  if (!FRAY_IS (place->type, NUMBER))
    place = fray_mismatch (c, _ ("a number"), place->type);
  FrayNode *amount = fray_verb_argument (c, step, "by");

  if (fray_node_pick (place))
    return fray_step_name (c, step, "as", change_picked (c, step, fray_node_pick (place), amount));
  if (place->kind == FRAY_NODE_STAT) {
    FrayNode *source = fray_verb_argument (c, step, "source"), *noted = check_note (c, step);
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

FrayNode *
fray_check_verb_apply (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *effect = fray_verb_argument (c, step, "effect");
  FrayNode *instance = fray_let (c, block, FRAY_OP (c, EFFECT_NEW, FRAY_T (EFFECT), effect));
  FrayNode *to = fray_let (c, block, fray_verb_argument (c, step, "to"));

  check_overrides (c, fray_spot (c, step, "with"), effect->kind == FRAY_NODE_ROW ? effect->data : NULL,
                   instance, block);
  FrayNode *rounds = fray_verb_argument (c, step, "rounds");
  FrayNode *stacks = fray_verb_argument (c, step, "stacks");
  FrayNode *source = fray_verb_argument (c, step, "source");
  fray_go (c, step);
  g_ptr_array_add (block,
                   fray_with_index (FRAY_OP (c, APPLY, FRAY_T (EFFECT), instance, to, rounds, stacks, source),
                                    fray_value_get (step.value, "rounds") != NULL));
  return fray_step_name (c, step, "as", fray_block (c, block, FRAY_T (EFFECT)));
}

FrayNode *
fray_check_verb_count_down (FrayChecker *c, FraySpot step)
{
  FrayNode *what = fray_check_formula (c, fray_spot (c, step, "what"), FRAY_T (EFFECT));
  if (FRAY_IS (what->type, FIGHTER))
    what = fray_field (c, what, FRAY_FIGHTER_EFFECTS, FRAY_LIST_T (EFFECT));
  return ACT (c, COUNT_DOWN, fray_coerce (c, fray_coerce_list (c, what, TRUE), FRAY_LIST_T (EFFECT)));
}

FrayNode *
fray_check_verb_create (FrayChecker *c, FraySpot step)
{
  FrayNode *what = fray_verb_argument (c, step, "what"), *made = NULL;

  if (FRAY_IS_THING (what->type)) {
    what = fray_coerce (c, what, FRAY_T (CARD));
    FrayNode *zone = fray_step_formula (c, step, "in", FRAY_T (ZONE), NULL);
    made = FRAY_OP (c, CREATE_CARD, FRAY_T (CARD), what, zone);
  } else {
    what = fray_coerce (c, what, FRAY_T (TEMPLATE));
    FrayNode *side = fray_step_formula (c, step, "in", FRAY_T (SIDE), NULL),
             *slot = fray_verb_argument (c, step, "slot");
    FrayNode *level = fray_verb_argument (c, step, "level");
    FrayNode *cell = fray_whole (c, FRAY_T (CELL), 0);
    if (fray_value_get (step.value, "cell"))
      cell = fray_coerce_cell (c, fray_check_formula (c, fray_spot (c, step, "cell"), FRAY_T (CELL)));
    made = FRAY_OP (c, CREATE_FIGHTER, FRAY_T (FIGHTER), what, side, slot, level, cell);
    made->index = fray_value_get (step.value, "level") != NULL;
  }
  return fray_step_name (c, step, "as", made);
}

FrayNode *
fray_check_verb_destroy (FrayChecker *c, FraySpot step)
{
  FrayNode *what = fray_verb_argument (c, step, "what");
  return ACT (c, DESTROY,
              fray_coerce (c, what, FRAY_IS_THING (what->type) ? FRAY_T (CARD) : FRAY_T (FIGHTER)));
}

FrayNode *
fray_check_verb_reveal (FrayChecker *c, FraySpot step)
{
  FrayNode *what = fray_verb_argument (c, step, "what");
  const FrayPick *place = fray_node_pick (what);

  if (place && fray_value_get_bool (place->stat->value, "hidden") && FRAY_IS (place->owner->type, FIGHTER)) {
    GPtrArray *block = g_ptr_array_new ();
    FrayPick pick = fray_settle_pick (c, block, place);
    return write_to_pick (c, block, &pick, ACT (c, REVEAL_STAT, pick.owner));
  }
  if (what->kind == FRAY_NODE_STAT && ((const FrayStat *) what->data)->hidden >= 0 &&
      FRAY_IS (what->args[0]->type, FIGHTER))
    return fray_with_data (ACT (c, REVEAL_STAT, what->args[0]), what->data);
  return ACT (c, REVEAL_CARDS, fray_coerce (c, fray_coerce_list (c, what, TRUE), FRAY_LIST_T (CARD)));
}

/* Picks line number @drawn by a binary search, so that a long list makes no deep tree. */
static FrayNode *
check_lines (FrayChecker *c, FraySpot lines, FrayNode *drawn, guint from, guint to)
{
  if (to - from == 1)
    return fray_check_message (c, fray_spot_at (c, lines, from), TRUE);
  guint middle = from + (to - from) / 2;
  FrayNode *low = check_lines (c, lines, drawn, from, middle),
           *high = check_lines (c, lines, drawn, middle, to);
  return FRAY_NODE (c, IF, FRAY_T (TEXT), fray_compare (c, FRAY_LESS, drawn, fray_number (c, middle)), low,
                    high);
}

FrayNode *
fray_check_verb_say (FrayChecker *c, FraySpot step)
{
  FraySpot lines = fray_spot (c, step, "one_of");
  guint count = fray_value_length (lines.value);

  if ((count > 0) == (fray_value_get (step.value, "text") != NULL))
    return fray_error (c, _ ("“say” needs either one text or a list of them; write say \"Hello\", or say one "
                             "of \"Hello\", \"Hi\""));
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *about = fray_let (c, block, fray_demand (c, fray_verb_argument (c, step, "about"), FRAY_PURE));
  GPtrArray *observed = g_ptr_array_new ();
  FrayNode *text = NULL;
  if (count > 0) {
    FrayNode *drawn = fray_with_index (FRAY_OP0 (c, FLAVOUR, FRAY_T (NUMBER)), (int) count);
    text = check_lines (c, lines, fray_let (c, observed, drawn), 0, count);
  } else {
    text = fray_check_message (c, fray_spot (c, step, "text"), TRUE);
  }
  g_ptr_array_add (observed, ACT (c, SAY, text, about));
  g_ptr_array_add (block,
                   fray_with_index (FRAY_DO (c, OBSERVED, fray_block (c, observed, FRAY_T (VOID))), TRUE));
  return fray_block (c, block, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_miss (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *target = fray_let (c, block, fray_verb_argument (c, step, "target"));
  FrayNode *source = fray_let (c, block, fray_verb_argument (c, step, "source"));
  g_ptr_array_add (
    block,
    fray_with_index (FRAY_DO (c, OBSERVED, ACT (c, MISS, target, source, check_note (c, step))), TRUE));
  return fray_block (c, block, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_rank (FrayChecker *c, FraySpot step)
{
  FrayNode *who = fray_verb_argument (c, step, "who");
  who = fray_coerce (c, who, FRAY_IS (who->type, FIGHTER) ? who->type : FRAY_T (SIDE));
  FrayNode *score = fray_verb_argument (c, step, "score"), *reward = fray_verb_argument (c, step, "reward");
  return fray_with_index (ACT (c, RANK, who, score, reward), fray_value_get (step.value, "reward") != NULL);
}

FrayNode *
fray_check_verb_finish (FrayChecker *c, FraySpot step)
{
  FrayType winner = c->rules->team ? c->rules->team->type : FRAY_T (SIDE);
  FrayNode *winners = fray_whole (c, winner, 0);
  FrayNode *reason = fray_whole (c, FRAY_T (TEXT), 0);

  if (fray_value_get (step.value, "winners"))
    winners = check_one_or_list (c, step, "winners", winner);
  if (fray_value_get (step.value, "reason"))
    reason = fray_check_message (c, fray_spot (c, step, "reason"), TRUE);
  return fray_with_index (ACT (c, FINISH, winners, reason), !c->rules->team);
}

FrayNode *
fray_check_verb_expect (FrayChecker *c, FraySpot step)
{
  return fray_check_expectation (c, fray_spot (c, step, "that"));
}

FrayNode *
fray_check_expectation (FrayChecker *c, FraySpot spot)
{
  FrayNode *test = fray_check_pure (c, spot, FRAY_T (FLAG));
  return FRAY_DO (c, IF, FRAY_NODE (c, NOT, FRAY_T (FLAG), test), FRAY_OP0 (c, EXPECT, FRAY_T (VOID)));
}

typedef struct {
  FrayNode *(*check) (FrayChecker *c, FraySpot step); /* Of a special verb. */
  FrayOperation operation;                            /* Of a simple one. */
} Lowering;

#define SIMPLE_LOWERING(X, NAME, ...) { .operation = FRAY_OP_##NAME },
#define SPECIAL_LOWERING(name, ...) { .check = fray_check_verb_##name },

FrayNode *
fray_check_builtin_verb (FrayChecker *c, FraySpot step, const FrayShape *verb)
{
  static const Lowering lowerings[] = { FRAY_VERBS (SIMPLE_LOWERING, SPECIAL_LOWERING, SPECIAL_LOWERING,
                                                    FRAY_SKIP_ENTRY) };
  const Lowering *lowering = &lowerings[verb - fray_schema_verbs ()];

  if (lowering->check)
    return lowering->check (c, step);
  return check_simple_verb (c, step, verb, lowering->operation);
}
