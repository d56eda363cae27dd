/* Which answers, rolls and looks at hidden things the rules may still be holding when a later question is
 * asked. Look-ahead must guess those afresh, and a pack that has none pays nothing for it. */
#include "check/fray-secret-origins.h"

/* A search for the values that are held in one way. A variable is held across a pause: a question or a round.
 */
typedef struct {
  const FrayRules *rules;
  FrayHolding holding;
  FrayOperation pause;
  GHashTable *pausing; /* The functions in which one may happen. */
  GArray *held;        /* Of FraySource. */
  GHashTable *secrets; /* The result. */

  /* Of the function that is being read. */
  const FrayFunction *function;
  guint pauses;         /* So far. */
  guint *pauses_before; /* For each local, those before it was defined. */
} Search;

static gboolean
is_operation (const FrayNode *node, FrayOperation op)
{
  return node->kind == FRAY_NODE_OP && node->op == op;
}

static gboolean
is_pause (const Search *search, const FrayNode *node)
{
  return is_operation (node, search->pause) ||
         g_hash_table_contains (search->pausing, fray_node_callee (node));
}

static gboolean
has_pause (const Search *search, const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    if (has_pause (search, node->args[i]))
      return TRUE;
  return is_pause (search, node);
}

static gboolean
calls_pausing (const Search *search, const FrayFunction *function)
{
  for (guint i = 0; function->callees && i < function->callees->len; i++)
    if (g_hash_table_contains (search->pausing, function->callees->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
find_pausing_functions (Search *search)
{
  g_autoptr (GHashTable) all = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer next = NULL;

  /* Callees include those with no body, which stand for all the rules that a call might reach. */
  for (guint i = 0; i < search->rules->functions->len; i++) {
    FrayFunction *function = search->rules->functions->pdata[i];
    if (function->body && has_pause (search, function->body))
      g_hash_table_add (search->pausing, function);
    g_hash_table_add (all, function);
    for (guint k = 0; k < function->callees->len; k++)
      g_hash_table_add (all, function->callees->pdata[k]);
  }
  for (gboolean grew = TRUE; grew;) {
    grew = FALSE;
    for (g_hash_table_iter_init (&iter, all); g_hash_table_iter_next (&iter, &next, NULL);)
      if (!g_hash_table_contains (search->pausing, next) && calls_pausing (search, next))
        grew |= g_hash_table_add (search->pausing, next);
  }
}

static void
hold (Search *search, const FrayNode *node)
{
  g_array_append_vals (search->held, &(FraySource){ search->function, node }, 1);
}

/* Goes through @node in the order in which it runs. */
static void
find_held (Search *search, const FrayNode *node)
{
  gboolean repeats = node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH;
  guint n_held = 0; /* Of its arguments. */

  if (node->kind == FRAY_NODE_LOCAL && search->pauses > search->pauses_before[node->index])
    hold (search, node);
  for (guint i = 0; i < node->count; i++) {
    guint before = search->pauses;
    /* A pause late in a loop's body comes before all of its next turn. */
    if (repeats && i == node->count - 1 && has_pause (search, node->args[i]))
      search->pauses++;
    if (node->kind == FRAY_NODE_EACH && i == 1)
      search->pauses_before[node->index] = search->pauses;
    find_held (search, node->args[i]);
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
  search->pauses += is_pause (search, node);
}

static void
find_effect_values (Search *search, const FrayNode *node)
{
  if (is_operation (node, FRAY_OP_SET_MEMBER))
    hold (search, node->args[1]);
  for (guint i = 0; i < node->count; i++)
    find_effect_values (search, node->args[i]);
}

static void
add_secret (Search *search, const FrayNode *node, FrayHeldSecret secret)
{
  const FrayHeldSecret *known = g_hash_table_lookup (search->secrets, node);

  secret.holding = search->holding | (known ? known->holding : 0);
  g_hash_table_insert (search->secrets, (gpointer) node, g_memdup2 (&secret, sizeof secret));
}

static void
add_questions (Search *search, const FrayNode *node)
{
  if (is_operation (node, FRAY_OP_ASK))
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
         is_operation (node, FRAY_OP_IS) || is_operation (node, FRAY_OP_SAME_THING);
}

static gboolean
visit (FraySource source, void *data)
{
  const FrayNode *node = source.node;
  const FrayStat *stat = node->kind == FRAY_NODE_STAT ? node->data : NULL;
  Search *search = data;

  if (is_operation (node, FRAY_OP_ASK) || fray_node_purity (node) == FRAY_ROLLS)
    add_secret (search, node, (FrayHeldSecret){ 0 });
  if (is_operation (node, FRAY_OP_ASK_TARGET))
    add_questions (search, source.function->body);
  if (stat && stat->hidden >= 0 && !stat->formula && FRAY_IS (node->args[0]->type, FIGHTER))
    add_secret (search, node->args[0], (FrayHeldSecret){ .is_look = TRUE, .stat = stat });
  for (guint i = 0; i < node->count && reads_a_face (node) && search->rules->zones->len > 0; i++) {
    const FrayNode *thing = node->args[i];
    /* A row's own rule is compiled for that row. */
    gboolean is_self = thing->kind == FRAY_NODE_LOCAL && thing->index == 0 && source.function->has_self;
    if (!is_self && (FRAY_IS (thing->type, CARD) || FRAY_IS (thing->type, THING)))
      add_secret (search, thing, (FrayHeldSecret){ .is_look = TRUE });
  }
  /* An answer is guessed whole, and what a step that changes the battle gives has been shown. */
  return fray_node_purity (node) != FRAY_ACTS;
}

static void
visit_all (Search *search, FraySource source)
{
  visit (source, search);
  for (guint i = 0; i < source.node->count; i++)
    visit_all (search, (FraySource){ source.function, source.node->args[i] });
}

static void
find_secrets (const FrayRules *rules, FrayHolding holding, GHashTable *secrets)
{
  g_autoptr (GHashTable) pausing = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) held = g_array_new (FALSE, FALSE, sizeof (FraySource));
  FrayOperation pause = holding == FRAY_HELD_ACROSS_ROUNDS ? FRAY_OP_ROUND : FRAY_OP_ASK;
  Search search = { rules, holding, pause, pausing, held, secrets };
  FrayFlow flow = { rules, FRAY_FLOW_OWNERS, visit, &search };

  find_pausing_functions (&search);
  for (guint i = 0; i < rules->functions->len; i++) {
    search.function = rules->functions->pdata[i];
    if (!search.function->body)
      continue;
    search.pauses = 0;
    search.pauses_before = g_new0 (guint, search.function->assigned->len + 1);
    if (holding == FRAY_HELD_BY_EFFECT)
      find_effect_values (&search, search.function->body);
    else
      find_held (&search, search.function->body);
    g_free (search.pauses_before);
  }
  if (fray_flow_search (&flow, (FraySource *) held->data, held->len))
    return;
  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->body)
      visit_all (&search, (FraySource){ function, function->body });
  }
}

GHashTable *
fray_find_held_secrets (const FrayRules *rules)
{
  g_autoptr (GHashTable) secrets = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  find_secrets (rules, FRAY_HELD_IN_ROUND, secrets);
  find_secrets (rules, FRAY_HELD_ACROSS_ROUNDS, secrets);
  find_secrets (rules, FRAY_HELD_BY_EFFECT, secrets);
  return g_hash_table_size (secrets) > 0 ? g_steal_pointer (&secrets) : NULL;
}
