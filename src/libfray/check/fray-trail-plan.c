/* There are three steps. The first finds all that flows into the masked values, and numbers the reads among
 * that. The second finds the reads behind each write. The third finds how long a read must stay on the trail:
 * until the end of the smallest statement from which nothing that it decided gets out, except by way of a
 * variable or an object that has a trail of its own. */
#include "check/fray-trail-plan.h"

#include "check/fray-masked-reads.h"

#define NOWHERE G_MAXINT /* As a depth. */

/* Whether a secret may flow through a variable. */
enum { UNEXAMINED, CARRIES, PLAIN };

typedef struct {
  const FrayRules *rules;
  FrayTrailPlan *plan;
  gboolean is_too_large;
  GHashTable *flowing;   /* The nodes whose values may go into a masked one. */
  GArray *writes;        /* Of FraySource: those that store such a value. */
  GHashTable *carriers;  /* From a function to one of the above for each of its locals. */
  GHashTable *noting;    /* The functions that may add to the trail. */
  gboolean engine_notes; /* A stat's formula or a modifier is among those. */
  guint n_reads, n_lasting_reads;

  /* Of the function whose scopes are being found. */
  const FrayFunction *function;
  int *depths;       /* For each local, the depth of the node that it lives in. */
  guint8 *has_trail; /* For each local. */
  int loop_depth;
} Planner;

const void *
fray_find_stored_as (const FrayRules *rules, const FrayNode *node)
{
  if (node->kind == FRAY_NODE_FIELD || node->kind == FRAY_NODE_STORE)
    return rules->records->pdata[node->args[0]->type.of];
  return node->data;
}

static gboolean
may_come_from_secret (const Planner *planner, FraySource source)
{
  g_autoptr (GArray) origins = fray_find_stored_origins (planner->rules, source);
  return origins->len > 0;
}

static FrayNotedRead *
add_read (Planner *planner, GHashTable *table, const FrayNode *node)
{
  FrayNotedRead *read = g_hash_table_lookup (table, node);

  if (!read) {
    read = g_new (FrayNotedRead, 1);
    *read = (FrayNotedRead){ planner->n_reads++ };
    g_hash_table_insert (table, (gpointer) node, read);
  }
  return read;
}

static gboolean
reads_stored_value (const FrayRules *rules, FraySource source)
{
  return (source.node->kind == FRAY_NODE_FIELD && FRAY_IS (source.node->args[0]->type, RECORD)) ||
         fray_reads_effect_parameter (rules, source);
}

static void
examine_variable (Planner *planner, FraySource use)
{
  guint8 *states = g_hash_table_lookup (planner->carriers, use.function);

  if (!states) {
    states = g_new0 (guint8, use.function->assigned->len + 1);
    g_hash_table_insert (planner->carriers, (gpointer) use.function, states);
  }
  if (states[use.node->index] == UNEXAMINED)
    states[use.node->index] = may_come_from_secret (planner, use) ? CARRIES : PLAIN;
}

static gboolean
is_carrier (const Planner *planner, int local)
{
  const guint8 *states = g_hash_table_lookup (planner->carriers, planner->function);
  return states && states[local] == CARRIES;
}

static gboolean
visit_flowing (FraySource source, void *data)
{
  Planner *planner = data;
  const FrayNode *node = source.node;
  GHashTable *reads = planner->plan->reads;

  if (fray_tells_no_secret (node))
    return FALSE;
  if (!g_hash_table_add (planner->flowing, (gpointer) node))
    return TRUE;
  if (node->kind == FRAY_NODE_LOCAL)
    examine_variable (planner, source);
  if (fray_reads_a_secret (planner->rules, node)) {
    FrayType object = node->args[0]->type;
    add_read (planner, reads, node->args[0])->is_anyones |=
      FRAY_IS (object, RECORD) || FRAY_IS (object, TEMPLATE);
  }
  if (reads_stored_value (planner->rules, source) && may_come_from_secret (planner, source))
    add_read (planner, reads, node->args[0])->stored_as = fray_find_stored_as (planner->rules, node);
  if (fray_is_unshown_card_trigger (planner->rules, source.function))
    add_read (planner, planner->plan->selves, source.function->body);
  return TRUE;
}

typedef struct {
  GHashTable *masked_reads;
  GArray *sources; /* The reads of parameters and fields among those. */
} MaskedSearch;

static void
collect_masked_value (FraySource source, void *data)
{
  MaskedSearch *found = data;
  const FrayNode *node = source.node;
  const FrayMaskedRead *masked =
    node->count ? g_hash_table_lookup (found->masked_reads, node->args[0]) : NULL;

  if (masked && masked->read == node && masked->kind != FRAY_MASK_POOL)
    g_array_append_val (found->sources, source);
}

static void
collect_write (FraySource source, void *data)
{
  Planner *planner = data;
  const FrayNode *node = source.node;
  gboolean stores = node->kind == FRAY_NODE_STORE || fray_node_is_operation (node, FRAY_OP_SET_MEMBER);

  if (stores && g_hash_table_contains (planner->flowing, node->args[1]))
    g_array_append_val (planner->writes, source);
}

/* A search for the noted reads behind one write. */
typedef struct {
  Planner *planner;
  GPtrArray *found;
} ReadSearch;

static void
add_once (GPtrArray *reads, gpointer read)
{
  if (read && !g_ptr_array_find (reads, read, NULL))
    g_ptr_array_add (reads, read);
}

static gboolean
visit_behind_write (FraySource source, void *data)
{
  ReadSearch *search = data;
  const FrayTrailPlan *plan = search->planner->plan;

  if (fray_tells_no_secret (source.node))
    return FALSE;
  if (source.node->count > 0)
    add_once (search->found, g_hash_table_lookup (plan->reads, source.node->args[0]));
  add_once (search->found, g_hash_table_lookup (plan->selves, source.function->body));
  return TRUE;
}

static GPtrArray *
find_reads_behind (Planner *planner, FraySource write, gboolean with_value)
{
  ReadSearch search = { planner, g_ptr_array_new () };
  FrayFlow flow = { planner->rules, FRAY_FLOW_TESTS, visit_behind_write, &search, .follows_skips = TRUE };

  planner->is_too_large |= !fray_flow_search_write (&flow, write, with_value);
  return search.found;
}

/* Whether a new record or effect is put in the variable @local within @node. */
static gboolean
defines_new_object (const FrayNode *node, int local)
{
  if (node->kind == FRAY_NODE_LET && node->index == local && node->count > 0 &&
      (fray_node_is_operation (node->args[0], FRAY_OP_EFFECT_NEW) ||
       fray_node_is_operation (node->args[0], FRAY_OP_RECORD_NEW)))
    return TRUE;
  for (guint i = 0; i < node->count; i++)
    if (defines_new_object (node->args[i], local))
      return TRUE;
  return FALSE;
}

static gboolean
changes_old_object (FraySource write)
{
  const FrayNode *object = write.node->args[0];
  return object->kind != FRAY_NODE_LOCAL || !defines_new_object (write.function->body, object->index);
}

/* Adds @tests to the list that @table has for @stored_as. */
static void
add_tests (Planner *planner, GHashTable *table, const void *stored_as, const GPtrArray *tests)
{
  if (!g_hash_table_contains (table, stored_as))
    g_hash_table_insert (table, (gpointer) stored_as, g_ptr_array_new ());
  for (guint i = 0; i < tests->len; i++) {
    FrayNotedRead *read = tests->pdata[i];

    if (!read->lasting_number)
      read->lasting_number = ++planner->n_lasting_reads;
    add_once (g_hash_table_lookup (table, stored_as), read);
  }
}

static GHashTable *
new_table_of_lists (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static void
plan_writes (Planner *planner)
{
  g_autoptr (GHashTable) all_tests = new_table_of_lists ();

  fray_visit_all_nodes (planner->rules, collect_write, planner);
  for (guint i = 0; i < planner->writes->len; i++) {
    FraySource write = g_array_index (planner->writes, FraySource, i);
    const void *stored_as = fray_find_stored_as (planner->rules, write.node);
    g_autoptr (GPtrArray) tests = find_reads_behind (planner, write, FALSE);

    /* A new record takes no other's place, but one `apply` may stand in for another. */
    if (write.node->kind != FRAY_NODE_STORE)
      add_tests (planner, all_tests, stored_as, tests);
    if (changes_old_object (write))
      add_tests (planner, planner->plan->tests_of_changes, stored_as, tests);
  }
  for (guint i = 0; i < planner->writes->len; i++) {
    FraySource write = g_array_index (planner->writes, FraySource, i);
    const GPtrArray *tests =
      g_hash_table_lookup (all_tests, fray_find_stored_as (planner->rules, write.node));
    FrayNotedWrite noted = { find_reads_behind (planner, write, TRUE), g_ptr_array_new () };

    for (guint k = 0; tests && k < tests->len; k++)
      if (!g_ptr_array_find (noted.reads, tests->pdata[k], NULL))
        g_ptr_array_add (noted.rival_tests, tests->pdata[k]);
    g_hash_table_insert (planner->plan->writes, (gpointer) write.node, g_memdup2 (&noted, sizeof noted));
  }
}

static gboolean
is_noted (const Planner *planner, const FrayNode *node)
{
  return g_hash_table_contains (planner->plan->reads, node) ||
         g_hash_table_contains (planner->plan->selves, node);
}

static void
collect_noting_function (FraySource source, void *data)
{
  Planner *planner = data;

  if (is_noted (planner, source.node))
    g_hash_table_add (planner->noting, (gpointer) source.function);
}

static void
find_noting_functions (Planner *planner)
{
  const GPtrArray *stats = planner->rules->stats;

  fray_visit_all_nodes (planner->rules, collect_noting_function, planner);
  fray_add_callers (planner->rules, planner->noting);
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];

    planner->engine_notes |= g_hash_table_contains (planner->noting, stat->formula);
    for (guint k = 0; stat->modifiers && k < stat->modifiers->len; k++)
      planner->engine_notes |= g_hash_table_contains (planner->noting, stat->modifiers->pdata[k]);
  }
}

/* What a node does to the trail. A depth counts the nodes above, from 0 at a function's body. */
typedef struct {
  gboolean adds;
  int kept_to;    /* What it adds is needed until the node at this depth ends. */
  int decided_to; /* A secret test around it would be needed until the node at this depth ends. */
} Effect;

static gboolean
is_flowing (const Planner *planner, const FrayNode *node)
{
  return g_hash_table_contains (planner->flowing, node);
}

static gboolean
may_add (const Planner *planner, const FrayNode *node)
{
  gboolean may_read_stats = node->kind == FRAY_NODE_STAT || fray_node_purity (node) == FRAY_ACTS;

  return is_noted (planner, node) || g_hash_table_contains (planner->noting, fray_node_callee (node)) ||
         (planner->engine_notes && may_read_stats);
}

/* A `let`, a `set` or a use of a variable. */
static Effect
plan_variable (Planner *planner, const FrayNode *node)
{
  Effect effect = { FALSE, NOWHERE, NOWHERE };

  if (!is_carrier (planner, node->index))
    return effect;
  if (planner->has_trail[node->index])
    g_hash_table_add (planner->plan->variables, (gpointer) node);
  effect.adds = planner->has_trail[node->index] && node->kind == FRAY_NODE_LOCAL;
  if (node->kind == FRAY_NODE_ASSIGN)
    effect.decided_to = planner->depths[node->index];
  if (node->kind == FRAY_NODE_ASSIGN && !planner->has_trail[node->index])
    effect.kept_to = planner->depths[node->index];
  return effect;
}

/* The effect of @node itself, without that of its arguments. */
static Effect
find_own_effect (Planner *planner, const FrayNode *node, int depth)
{
  Effect effect = { may_add (planner, node), NOWHERE, NOWHERE };

  if (node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_EACH) {
    planner->depths[node->index] = node->kind == FRAY_NODE_LET ? depth - 1 : depth;
    planner->has_trail[node->index] = node->kind == FRAY_NODE_LET;
  }
  if (node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_ASSIGN || node->kind == FRAY_NODE_LOCAL) {
    gboolean adds = effect.adds;
    effect = plan_variable (planner, node);
    effect.adds |= adds;
  } else if (fray_node_is_operation (node, FRAY_OP_LIST_PUSH) && is_flowing (planner, node->args[1])) {
    const FrayNode *list = node->args[0];
    effect.kept_to = list->kind == FRAY_NODE_LOCAL ? planner->depths[list->index] : 0;
  } else if (node->kind == FRAY_NODE_RETURN && node->count > 0 && is_flowing (planner, node->args[0])) {
    effect.kept_to = -1;
  } else if (node->kind == FRAY_NODE_RETURN && is_flowing (planner, node)) {
    effect.decided_to = 0;
  } else if ((node->kind == FRAY_NODE_BREAK || node->kind == FRAY_NODE_CONTINUE) &&
             is_flowing (planner, node)) {
    effect.decided_to = planner->loop_depth + (node->kind == FRAY_NODE_CONTINUE);
  }
  return effect;
}

static Effect
plan_scopes (Planner *planner, const FrayNode *node, int depth, gboolean is_statement)
{
  Effect effect = find_own_effect (planner, node, depth);
  gboolean repeats = node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH;
  int outer_loop = planner->loop_depth;

  for (guint i = 0; i < node->count; i++) {
    gboolean is_last = i + 1 == node->count;
    gboolean is_inner_statement =
      FRAY_IS (node->args[i]->type, VOID) || (node->kind == FRAY_NODE_BLOCK && (!is_last || is_statement));

    if (repeats && is_last)
      planner->loop_depth = depth;

    Effect inner = plan_scopes (planner, node->args[i], depth + 1, is_inner_statement);
    effect.adds |= inner.adds;
    effect.kept_to = MIN (effect.kept_to, inner.kept_to);
    effect.decided_to = MIN (effect.decided_to, inner.decided_to);
  }
  planner->loop_depth = outer_loop;

  gboolean tests = node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH;
  if (tests && effect.decided_to < MIN (depth, effect.kept_to) &&
      may_come_from_secret (planner, (FraySource){ planner->function, node->args[0] }))
    effect.kept_to = effect.decided_to;
  /* One node may stand both as a statement and within a formula. */
  if (is_statement && !is_flowing (planner, node) && effect.adds && effect.kept_to >= depth) {
    g_hash_table_add (planner->plan->scopes, (gpointer) node);
    effect.adds = FALSE;
  }
  return effect;
}

static void
plan_functions (Planner *planner)
{
  for (guint i = 0; i < planner->rules->functions->len; i++) {
    const FrayFunction *function = planner->rules->functions->pdata[i];
    if (!function->body)
      continue;
    g_autofree int *depths = g_new0 (int, function->assigned->len + 1);
    g_autofree guint8 *has_trail = g_new0 (guint8, function->assigned->len + 1);

    planner->function = function;
    planner->depths = depths;
    planner->has_trail = has_trail;
    plan_scopes (planner, function->body, 0, FRAY_IS (function->body->type, VOID));
  }
}

static void
free_noted_write (void *data)
{
  FrayNotedWrite *write = data;

  g_ptr_array_unref (write->reads);
  g_ptr_array_unref (write->rival_tests);
  g_free (write);
}

FrayTrailPlan *
fray_trail_plan_new (const FrayRules *rules, GHashTable *masked_reads)
{
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (FraySource));

  if (masked_reads)
    fray_visit_all_nodes (rules, collect_masked_value, &(MaskedSearch){ masked_reads, sources });
  if (sources->len == 0)
    return NULL;

  FrayTrailPlan *plan = g_new (FrayTrailPlan, 1);
  *plan = (FrayTrailPlan){
    .reads = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .selves = g_hash_table_new_full (NULL, NULL, NULL, g_free),
    .writes = g_hash_table_new_full (NULL, NULL, NULL, free_noted_write),
    .tests_of_changes = new_table_of_lists (),
    .variables = g_hash_table_new (NULL, NULL),
    .scopes = g_hash_table_new (NULL, NULL),
  };
  g_autoptr (GHashTable) flowing = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) writes = g_array_new (FALSE, FALSE, sizeof (FraySource));
  g_autoptr (GHashTable) carriers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) noting = g_hash_table_new (NULL, NULL);
  Planner planner = { rules, plan, FALSE, flowing, writes, carriers, noting };
  FrayFlow flow = { rules, FRAY_FLOW_TESTS, visit_flowing, &planner, .follows_skips = TRUE };

  planner.is_too_large = !fray_flow_search (&flow, (FraySource *) sources->data, sources->len);
  if (!planner.is_too_large)
    plan_writes (&planner);
  if (planner.is_too_large) {
    fray_trail_plan_free (plan);
    return NULL;
  }
  find_noting_functions (&planner);
  plan_functions (&planner);
  return plan;
}

void
fray_trail_plan_free (FrayTrailPlan *plan)
{
  g_hash_table_unref (plan->reads);
  g_hash_table_unref (plan->selves);
  g_hash_table_unref (plan->writes);
  g_hash_table_unref (plan->tests_of_changes);
  g_hash_table_unref (plan->variables);
  g_hash_table_unref (plan->scopes);
  g_free (plan);
}
