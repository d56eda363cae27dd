/* There are two steps. The first collects the formulas whose values are held: those of variables that are
 * read after a pause, and those that go into a write which a view may not show. The second follows them back
 * (fray-flow.h) to the questions, rolls and looks that they may come from. */
#include "check/fray-held-secrets.h"

#include "check/fray-secret-origins.h"

typedef struct Search Search;

/* A search for the values that are held in one way. */
struct Search {
  const FrayRules *rules;
  FrayHolding holding;
  /* The steps that matter to this way of holding: questions, new rounds, or unseen writes. */
  gboolean (*is_sought) (const Search *search, const FrayNode *node);
  GHashTable *reaching; /* The functions that have such a step, or call one that has. */
  GArray *held;         /* Of FraySource. */
  GHashTable *secrets;  /* The result. */
  gboolean picks_cards; /* What is held is the choice of a card; see find_secret_moves(). */
  gboolean holds_card;  /* A card in play is held, or something that was worked out from one. */
  GHashTable *called;   /* The rules and questions that visit_stored_card() has followed. */

  /* Of the function that is being read. */
  const FrayFunction *function;
  guint pauses;         /* So far. */
  guint *pauses_before; /* For each local, those before it was defined. */
};

static gboolean
is_question (const Search *search, const FrayNode *node)
{
  return fray_node_is_operation (node, FRAY_OP_ASK);
}

static gboolean
is_new_round (const Search *search, const FrayNode *node)
{
  return fray_node_is_operation (node, FRAY_OP_ROUND);
}

static gboolean
may_be_unseen_zone (const FrayRules *rules, const FrayNode *zone)
{
  const FrayZone *named = fray_find_named_zone (rules, zone);
  return !named || named->visible != FRAY_VISIBLE_ALL;
}

static gboolean
writes_card_stat (const FrayNode *node)
{
  return (fray_node_is_operation (node, FRAY_OP_SET_STAT) || fray_node_is_operation (node, FRAY_OP_CHANGE)) &&
         ((const FrayStat *) node->data)->owner == FRAY_OWNER_CARD;
}

/* Whether @node stores a value where a view may not show it. A hidden stat is not among these places, since
 * look-ahead guesses that whatever was put in it. */
static gboolean
is_unseen_write (const Search *search, const FrayNode *node)
{
  const FrayRules *rules = search->rules;

  if (node->kind == FRAY_NODE_STORE)
    return node->op && fray_record_is_kept (rules, node->args[0]->type);
  if (fray_node_is_operation (node, FRAY_OP_SET_MEMBER))
    return TRUE;
  if (!fray_rules_have_secrets (rules))
    return FALSE;
  if (fray_node_is_operation (node, FRAY_OP_CREATE_CARD))
    return may_be_unseen_zone (rules, node->args[1]);
  /* A view does not show whether a card went to the top of such a zone or to its bottom. */
  if (fray_node_is_operation (node, FRAY_OP_MOVE))
    return node->index == FRAY_MOVE_TO_TOP && may_be_unseen_zone (rules, node->args[1]);
  return writes_card_stat (node);
}

/* Whether @node is a step that is sought, or a call that may lead to one. */
static gboolean
leads_to_sought (const Search *search, const FrayNode *node)
{
  return search->is_sought (search, node) ||
         g_hash_table_contains (search->reaching, fray_node_callee (node));
}

static gboolean
contains_sought (const Search *search, const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    if (contains_sought (search, node->args[i]))
      return TRUE;
  return leads_to_sought (search, node);
}

static void
find_reaching_functions (Search *search)
{
  for (guint i = 0; i < search->rules->functions->len; i++) {
    FrayFunction *function = search->rules->functions->pdata[i];
    if (function->body && contains_sought (search, function->body))
      g_hash_table_add (search->reaching, function);
  }
  fray_add_callers (search->rules, search->reaching);
}

static void
hold (Search *search, const FrayNode *node)
{
  g_array_append_vals (search->held, &(FraySource){ search->function, node }, 1);
}

static gboolean
contains_return (const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    if (contains_return (node->args[i]))
      return TRUE;
  return node->kind == FRAY_NODE_RETURN;
}

/* Where a rule pauses tells which way it came. So this holds the tests that lead to each jump within @node
 * that may change the next pause, and gives whether there is one. A `return` may if a @pause_follows, and a
 * `break` or `continue` may if its @loop_matters. */
static gboolean
hold_tests_of_jumps (Search *search, const FrayNode *node, gboolean pause_follows, gboolean loop_matters)
{
  gboolean is_within = FALSE;

  if (node->kind == FRAY_NODE_RETURN)
    return pause_follows;
  if (node->kind == FRAY_NODE_BREAK || node->kind == FRAY_NODE_CONTINUE)
    return loop_matters;
  if (node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH) {
    gboolean loop_pauses = contains_sought (search, node->args[node->count - 1]);

    pause_follows |= loop_pauses;
    loop_matters = loop_pauses || (pause_follows && contains_return (node));
  }
  for (guint i = node->count; i-- > 0;) {
    is_within |= hold_tests_of_jumps (search, node->args[i], pause_follows, loop_matters);
    pause_follows = pause_follows || contains_sought (search, node->args[i]);
  }
  if (is_within && (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH))
    hold (search, node->args[0]);
  return is_within;
}

/* Goes through @node in the order in which it runs, and counts the pauses: the steps that are sought. */
static void
find_held_variables (Search *search, const FrayNode *node)
{
  gboolean repeats = node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH;
  guint n_held = 0; /* Of its arguments. */

  if (node->kind == FRAY_NODE_LOCAL && search->pauses > search->pauses_before[node->index])
    hold (search, node);
  for (guint i = 0; i < node->count; i++) {
    guint before = search->pauses;
    /* A pause late in a loop's body comes before all of its next turn. */
    if (repeats && i == node->count - 1 && contains_sought (search, node->args[i]))
      search->pauses++;
    if (node->kind == FRAY_NODE_EACH && i == 1)
      search->pauses_before[node->index] = search->pauses;
    find_held_variables (search, node->args[i]);
    if (search->pauses > before)
      n_held = i;
  }
  /* What was worked out before a pause is held during it, and so is the test that led there. */
  if (node->kind == FRAY_NODE_IF)
    n_held = MIN (n_held, 1);
  for (guint i = 0; i < n_held && node->kind != FRAY_NODE_BLOCK; i++)
    hold (search, node->args[i]);
  if (node->kind == FRAY_NODE_LET)
    search->pauses_before[node->index] = search->pauses;
  search->pauses += leads_to_sought (search, node);
}

static void
add_secret (Search *search, const FrayNode *node, FrayHeldSecret secret)
{
  const FrayHeldSecret *known = g_hash_table_lookup (search->secrets, node);

  secret.holding |= search->holding | (known ? known->holding : 0);
  secret.picks_cards = search->picks_cards || (known && known->picks_cards);
  g_hash_table_insert (search->secrets, (gpointer) node, g_memdup2 (&secret, sizeof secret));
}

static void
add_questions (Search *search, const FrayNode *node)
{
  if (fray_node_is_operation (node, FRAY_OP_ASK))
    add_secret (search, node, (FrayHeldSecret){ 0 });
  for (guint i = 0; i < node->count; i++)
    add_questions (search, node->args[i]);
}

/* Whether the value of @node depends on which card an argument is. */
static gboolean
reads_a_face (const FrayNode *node)
{
  return node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_MEMBER || node->kind == FRAY_NODE_METHOD ||
         (node->kind == FRAY_NODE_FIELD && node->index == FRAY_THING_KIND) ||
         fray_node_is_operation (node, FRAY_OP_IS) || fray_node_is_operation (node, FRAY_OP_SAME_THING);
}

/* @thing is an argument whose face matters, if it is a card. */
static void
add_look_at_card (Search *search, const FrayFunction *function, const FrayNode *thing, FrayHolding holding)
{
  /* A row's own rule is compiled for that row. */
  gboolean is_self = thing->kind == FRAY_NODE_LOCAL && thing->index == 0 && function->has_self;
  gboolean may_be_card = FRAY_IS (thing->type, CARD) || FRAY_IS (thing->type, THING);

  if (may_be_card && !is_self && thing->kind != FRAY_NODE_ROW && search->rules->zones->len > 0)
    add_secret (search, thing, (FrayHeldSecret){ holding, .is_look = TRUE });
}

static void
hold_written (Search *search, const FrayNode *write)
{
  if (fray_node_is_operation (write, FRAY_OP_MOVE))
    return;
  hold (search, write->args[0]);
  hold (search, write->args[1]);
  /* A copy has the face of its model. */
  if (fray_node_is_operation (write, FRAY_OP_CREATE_CARD))
    add_look_at_card (search, search->function, write->args[0], FRAY_HELD_IN_STATE);
  if (writes_card_stat (write))
    add_look_at_card (search, search->function, write->args[0], FRAY_HELD_BY_FACE);
}

/* Holds what the unseen writes within @node store, and the tests that decide whether they run. Gives whether
 * @node may lead to such a write, or jump past one. With @comes_before_write unset, nothing after it may. */
static gboolean
find_held_writes (Search *search, const FrayNode *node, gboolean comes_before_write)
{
  gboolean repeats = node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH;
  gboolean jumps =
    node->kind == FRAY_NODE_RETURN || node->kind == FRAY_NODE_BREAK || node->kind == FRAY_NODE_CONTINUE;
  gboolean is_within = FALSE;

  if (search->is_sought (search, node))
    hold_written (search, node);
  if (repeats && contains_sought (search, node))
    comes_before_write = TRUE;
  for (guint i = node->count; i-- > 0;)
    is_within |= find_held_writes (search, node->args[i], comes_before_write || is_within);
  if (is_within && (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH))
    hold (search, node->args[0]);
  /* Which row's rule is called depends on the thing. */
  if (node->kind == FRAY_NODE_METHOD && leads_to_sought (search, node))
    hold (search, node->args[0]);
  return is_within || leads_to_sought (search, node) || (jumps && comes_before_write);
}

static gboolean
may_be_cards (FrayType type)
{
  return type.base == FRAY_BASE_CARD || type.base == FRAY_BASE_THING;
}

/* A row's name stands for no card in play, and a `thing` is followed back to where it came from. */
static gboolean
gives_cards_in_play (const FrayNode *node)
{
  if (fray_node_is_operation (node, FRAY_OP_ASK))
    return may_be_cards (node->type);
  return node->type.base == FRAY_BASE_CARD && node->kind != FRAY_NODE_ROW;
}

/* @source goes into a value that is held. */
static gboolean
visit (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  const FrayStat *stat = node->kind == FRAY_NODE_STAT ? node->data : NULL;
  Search *search = data;

  search->holds_card |= gives_cards_in_play (node);
  if (fray_node_is_operation (node, FRAY_OP_ASK) || fray_node_purity (node) == FRAY_ROLLS)
    add_secret (search, node, (FrayHeldSecret){ 0 });
  if (fray_node_is_operation (node, FRAY_OP_ASK_TARGET))
    add_questions (search, source.function->body);
  if (stat && stat->hidden >= 0 && !stat->formula && FRAY_IS (node->args[0]->type, FIGHTER))
    add_secret (search, node->args[0], (FrayHeldSecret){ .is_look = TRUE, .stat = stat });
  /* A card that is picked by its face tells where that face lay, so the order of the zone is the secret. */
  if (search->picks_cards && fray_node_is_operation (node, FRAY_OP_ZONE_CARDS)) {
    if (may_be_unseen_zone (search->rules, node->args[0]))
      add_secret (search, node, (FrayHeldSecret){ 0 });
  } else if (search->picks_cards && (fray_counts_a_zone (node) || fray_names_positions (node))) {
    return FALSE;
  }
  for (guint i = 0; i < node->count && reads_a_face (node) && !search->picks_cards; i++)
    add_look_at_card (search, source.function, node->args[i], search->holding);
  /* An answer is guessed whole, and what a step that changes the battle gives has been shown. */
  return fray_node_purity (node) != FRAY_ACTS;
}

static void
visit_regardless (FraySource source, void *search)
{
  visit (source, search);
}

/* The card in a list of just one, or else @cards itself. */
static const FrayNode *
unwrap_list_of_one (const FrayNode *cards)
{
  /* It is a block that makes a list, adds the card, and ends the list. */
  if (cards->kind == FRAY_NODE_BLOCK && cards->count == 3 &&
      fray_node_is_operation (cards->args[1], FRAY_OP_LIST_PUSH))
    return cards->args[1]->args[1];
  return cards;
}

gboolean
fray_names_positions (const FrayNode *cards)
{
  cards = unwrap_list_of_one (cards);
  if (fray_node_is_operation (cards, FRAY_OP_LIST_FIRST) ||
      (fray_node_is_operation (cards, FRAY_OP_LIST_SLICE) && cards->index == 0))
    return fray_names_positions (cards->args[0]);
  return fray_node_is_operation (cards, FRAY_OP_ZONE_CARDS);
}

/* A search for a card that the rules take from an unseen zone and hold, other than one that they reveal. */
typedef struct {
  const FrayRules *rules;
  GArray *reveals; /* Of FraySource: those that do not name positions. */
  GArray *held;    /* Of FraySource. */
  gboolean is_found;
} CardSearch;

static void
collect_reveal_or_write (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  CardSearch *search = data;

  if (fray_node_is_operation (node, FRAY_OP_REVEAL_CARDS) && !fray_names_positions (node->args[0]))
    g_array_append_val (search->reveals, source);
  if (fray_node_is_operation (node, FRAY_OP_SET_STAT) || fray_node_is_operation (node, FRAY_OP_SET_MEMBER) ||
      node->kind == FRAY_NODE_STORE)
    g_array_append_vals (search->held, &(FraySource){ source.function, node->args[1] }, 1);
}

static gboolean
is_revealed_variable (const CardSearch *search, FraySource source)
{
  for (guint i = 0; source.node->kind == FRAY_NODE_LOCAL && i < search->reveals->len; i++) {
    FraySource reveal = g_array_index (search->reveals, FraySource, i);
    const FrayNode *shown = unwrap_list_of_one (reveal.node->args[0]);

    if (reveal.function == source.function && shown->kind == FRAY_NODE_LOCAL &&
        shown->index == source.node->index)
      return TRUE;
  }
  return FALSE;
}

static gboolean
visit_held_card (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  CardSearch *search = data;

  if (fray_node_is_operation (node, FRAY_OP_ZONE_CARDS) && may_be_unseen_zone (search->rules, node->args[0]))
    search->is_found = TRUE;
  return may_be_cards (node->type) && !fray_node_is_operation (node, FRAY_OP_ASK) &&
         !is_revealed_variable (search, source);
}

/* @questions has found the variables that are held while a question is asked. */
static void
find_secret_reveals (Search *questions)
{
  g_autoptr (GArray) reveals = g_array_new (FALSE, FALSE, sizeof (FraySource));
  g_autoptr (GArray) held = g_array_copy (questions->held);
  CardSearch search = { questions->rules, reveals, held };
  FrayFlow flow = { questions->rules, FRAY_FLOW_OWNERS, visit_held_card, &search };

  fray_visit_all_nodes (questions->rules, collect_reveal_or_write, &search);
  if (reveals->len > 0 && !fray_flow_search (&flow, (FraySource *) held->data, held->len))
    search.is_found = TRUE;
  for (guint i = 0; search.is_found && i < reveals->len; i++)
    add_secret (questions, g_array_index (reveals, FraySource, i).node, (FrayHeldSecret){ 0 });
}

/* Follows what is held back to the secrets that it may come from. */
static void
add_secrets_of_held (Search *search)
{
  FrayFlow flow = { search->rules, FRAY_FLOW_OWNERS, visit, search };

  if (!fray_flow_search (&flow, (FraySource *) search->held->data, search->held->len))
    fray_visit_all_nodes (search->rules, visit_regardless, search);
}

static void
collect_lasting_write (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  Search *search = data;
  gboolean is_kept_field =
    node->kind == FRAY_NODE_STORE && fray_record_is_kept (search->rules, node->args[0]->type);

  if (is_kept_field || fray_node_is_operation (node, FRAY_OP_SET_STAT) ||
      fray_node_is_operation (node, FRAY_OP_SET_MEMBER))
    g_array_append_vals (search->held, &(FraySource){ source.function, node->args[1] }, 1);
}

/* The `self` of any other rule comes from a call, which a search follows. */
static gboolean
is_self_of_trigger (const FrayRules *rules, FraySource source)
{
  return source.node->kind == FRAY_NODE_LOCAL && source.node->index == 0 && source.function->has_self &&
         !fray_rules_find_definition (rules, source.function->id, FRAY_SYMBOL_SELECTOR);
}

/* Holds what the rule `search->function` returns within @node. */
static void
hold_results (Search *search, const FrayNode *node)
{
  if (node->kind == FRAY_NODE_RETURN && node->count > 0)
    hold (search, node->args[0]);
  for (guint i = 0; i < node->count; i++)
    hold_results (search, node->args[i]);
}

/* A strategy may hand a card to a rule, but stores nothing. */
static gboolean
is_line_of_strategy (const FrayRules *rules, const FrayFunction *function)
{
  const FrayStrategy *strategy = fray_rules_find_definition (rules, function->id, FRAY_SYMBOL_STRATEGY);

  for (guint i = 0; strategy && i < strategy->priorities->len; i++)
    if (g_array_index (strategy->priorities, FrayPriority, i).function == function)
      return TRUE;
  return FALSE;
}

/* The options of @node, if it is an `ask` for cards; or NULL. */
static const FrayNode *
find_offered_cards (const FrayNode *node)
{
  /* It is a block that ends with a call which offers the options, and then the question. */
  if (node->kind != FRAY_NODE_BLOCK || node->count < 2 || !may_be_cards (node->type) ||
      !fray_node_is_operation (node->args[node->count - 1], FRAY_OP_ASK))
    return NULL;
  return node->args[node->count - 2]->args[1];
}

/* Stats often hold a kind of card, which has the same type as a card in play. So this looks for the places
 * where the rules come by one in play. */
static gboolean
visit_stored_card (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  Search *search = data;
  gboolean is_answer = fray_node_is_operation (node, FRAY_OP_ASK);

  if (!may_be_cards (node->type) || is_line_of_strategy (search->rules, source.function))
    return FALSE;
  if (node->kind == FRAY_NODE_FIELD && node->index == FRAY_THING_KIND && FRAY_IS_THING (node->args[0]->type))
    return FALSE;
  /* A card that is handed to a rule counts only if the rule gives it back. */
  if (node->kind == FRAY_NODE_CALL && fray_node_callee (node)->body) {
    search->function = fray_node_callee (node);
    if (g_hash_table_add (search->called, (gpointer) search->function))
      hold_results (search, search->function->body);
    return FALSE;
  }
  /* An answer that may be any thing is a card in play only if one was offered. */
  if (node->type.base == FRAY_BASE_THING && find_offered_cards (node)) {
    search->function = source.function;
    if (g_hash_table_add (search->called, (gpointer) node))
      hold (search, find_offered_cards (node));
    return FALSE;
  }
  /* What a stat gives is not its owner, and each write to a stat is searched anyway. */
  if (node->kind == FRAY_NODE_STAT && !((const FrayStat *) node->data)->formula)
    return FALSE;
  if (fray_node_is_operation (node, FRAY_OP_ZONE_CARDS) ||
      fray_node_is_operation (node, FRAY_OP_CREATE_CARD) || is_answer ||
      is_self_of_trigger (search->rules, source))
    search->holds_card |= node->type.base == FRAY_BASE_CARD;
  return !is_answer;
}

static gboolean
has_unseen_zone (const FrayRules *rules)
{
  for (guint i = 0; i < rules->zones->len; i++)
    if (((const FrayZone *) rules->zones->pdata[i])->visible != FRAY_VISIBLE_ALL)
      return TRUE;
  return FALSE;
}

/* Whether the rules may hold, in the way of @search, a card that is out of sight. One that they took in sight
 * counts too, since it may then be mixed with unseen ones. */
static gboolean
holds_unseen_card (Search *search)
{
  g_autoptr (GHashTable) called = g_hash_table_new (NULL, NULL);
  FrayFlow flow = { search->rules, FRAY_FLOW_OWNERS, visit_stored_card, search };

  if (!has_unseen_zone (search->rules))
    return FALSE;
  g_array_set_size (search->held, 0);
  if (search->holding == FRAY_HELD_ACROSS_ROUNDS)
    fray_visit_all_nodes (search->rules, collect_lasting_write, search);
  search->called = called;
  while (search->held->len > 0 && !search->holds_card) {
    g_autoptr (GArray) sources = g_array_copy (search->held);

    g_array_set_size (search->held, 0);
    if (!fray_flow_search (&flow, (FraySource *) sources->data, sources->len))
      search->holds_card = TRUE;
  }
  search->called = NULL;
  return search->holds_card;
}

/* Holds the cards that steps within @node offer, move or destroy, and the tests that lead to a move. Gives
 * whether there is a move. */
static gboolean
hold_moved_cards (Search *search, const FrayNode *node)
{
  gboolean moves = fray_node_is_operation (node, FRAY_OP_MOVE) ||
                   (fray_node_is_operation (node, FRAY_OP_DESTROY) && FRAY_IS_THING (node->args[0]->type));
  gboolean is_within = FALSE;

  for (guint i = 0; i < node->count; i++)
    is_within |= hold_moved_cards (search, node->args[i]);
  if (moves || (is_within && node->kind == FRAY_NODE_IF))
    hold (search, node->args[0]);
  if (find_offered_cards (node))
    hold (search, find_offered_cards (node));
  if (fray_node_is_operation (node, FRAY_OP_MOVE) && fray_names_positions (node->args[0]))
    add_secret (search, node, (FrayHeldSecret){ 0 });
  if (fray_node_is_operation (node, FRAY_OP_SHUFFLE) && may_be_unseen_zone (search->rules, node->args[0]))
    add_secret (search, node, (FrayHeldSecret){ 0 });
  return moves || is_within;
}

/* A card that is held goes wherever it is moved. So after `let top = first(foe.hand)`, the variable holds a
 * trace of each choice of a card from that hand, and of each shuffle. */
static void
find_secret_moves (Search *search)
{
  const GPtrArray *functions = search->rules->functions;

  g_array_set_size (search->held, 0);
  search->picks_cards = TRUE;
  for (guint i = 0; i < functions->len; i++) {
    search->function = functions->pdata[i];
    if (search->function->body)
      hold_moved_cards (search, search->function->body);
  }
  add_secrets_of_held (search);
}

static void
find_secrets (Search search)
{
  const FrayRules *rules = search.rules;
  g_autoptr (GHashTable) reaching = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (FraySource));

  search.reaching = reaching;
  search.held = held;
  find_reaching_functions (&search);
  for (guint i = 0; i < rules->functions->len; i++) {
    search.function = rules->functions->pdata[i];
    if (!search.function->body)
      continue;
    search.pauses = 0;
    search.pauses_before = g_new0 (guint, search.function->assigned->len + 1);
    if (search.holding == FRAY_HELD_IN_STATE) {
      find_held_writes (&search, search.function->body, FALSE);
    } else if (g_hash_table_contains (reaching, search.function)) {
      find_held_variables (&search, search.function->body);
      hold_tests_of_jumps (&search, search.function->body, FALSE, FALSE);
    }
    g_free (search.pauses_before);
  }
  add_secrets_of_held (&search);
  if (search.holding == FRAY_HELD_IN_ROUND)
    find_secret_reveals (&search);
  if (search.holding != FRAY_HELD_IN_STATE && holds_unseen_card (&search))
    find_secret_moves (&search);
}

GHashTable *
fray_find_held_secrets (const FrayRules *rules)
{
  g_autoptr (GHashTable) secrets = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  find_secrets ((Search){ rules, FRAY_HELD_IN_ROUND, is_question, .secrets = secrets });
  find_secrets ((Search){ rules, FRAY_HELD_ACROSS_ROUNDS, is_new_round, .secrets = secrets });
  find_secrets ((Search){ rules, FRAY_HELD_IN_STATE, is_unseen_write, .secrets = secrets });
  return g_hash_table_size (secrets) > 0 ? g_steal_pointer (&secrets) : NULL;
}
