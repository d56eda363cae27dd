/* Which secret stats a formula's value may come from: through variables, arguments, rules' results and
 * records' fields, and the tests under which those are written. It reads the rules and not the battle, and
 * takes every write to count, so it errs toward finding too many. */
#include "replay/fray-recorder-private.h"

#define MOST_VISITS 2000000 /* Of nodes. Past that, any secret may be there. */

typedef struct {
  const FrayFunction *function;
  const FrayNode *node;
} Source;

typedef struct {
  const FrayRules *rules;
  GPtrArray *stats;
  GArray *sources;    /* Of Source: those still to be read. */
  GHashTable *seen;   /* The nodes that have been among those. */
  GHashTable *sought; /* A name for each variable, field and rule whose writes have been. */
  guint visits;
} Flow;

static void
follow (Flow *flow, const FrayFunction *function, const FrayNode *node)
{
  if (node && g_hash_table_add (flow->seen, (gpointer) node))
    g_array_append_vals (flow->sources, &(Source){ function, node }, 1);
}

static gboolean
may_call (const FrayNode *node, const FrayFunction *function)
{
  if (node->kind == FRAY_NODE_METHOD)
    return function->has_self && g_strcmp0 (((const FrayFunction *) node->data)->id, function->id) == 0;
  return (node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_INHERITED) && node->data == function;
}

/* The value that @node, in @function, gives to the variable or field that @read reads; or NULL. */
static const FrayNode *
find_written (const FrayFunction *function, const FrayNode *node, Source read)
{
  int index = read.node->index;

  if (read.node->kind == FRAY_NODE_FIELD)
    return node->kind == FRAY_NODE_STORE && node->index == index &&
               node->args[0]->type.of == read.node->args[0]->type.of
             ? node->args[1]
             : NULL;
  if (may_call (node, read.function) && (guint) index < node->count)
    return node->args[index];
  if (function != read.function || node->count == 0)
    return NULL;
  if (node->kind == FRAY_NODE_OP && node->op == FRAY_OP_LIST_PUSH)
    return node->args[0]->kind == FRAY_NODE_LOCAL && node->args[0]->index == index ? node->args[1] : NULL;
  gboolean writes =
    node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_ASSIGN || node->kind == FRAY_NODE_EACH;
  return writes && node->index == index ? node->args[0] : NULL;
}

/* Follows each write within @node, and what decides whether it runs. Returns whether there is any. */
static gboolean
follow_writes (Flow *flow, const FrayFunction *function, const FrayNode *node, Source read)
{
  const FrayNode *value = find_written (function, node, read);
  gboolean is_within = FALSE;

  flow->visits++;
  follow (flow, function, value);
  for (guint i = 0; i < node->count; i++)
    is_within |= follow_writes (flow, function, node->args[i], read);
  if (is_within && (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH))
    follow (flow, function, node->args[0]);
  /* Any test in it may be what ends it. */
  if (is_within && node->kind == FRAY_NODE_LOOP)
    follow (flow, function, node);
  /* What is defined here cannot be read unless this runs. */
  return is_within || (value && (node->kind == FRAY_NODE_ASSIGN || node->kind == FRAY_NODE_OP ||
                                 node->kind == FRAY_NODE_STORE));
}

static gboolean
is_new (Flow *flow, const void *owner, int index)
{
  return g_hash_table_add (flow->sought, g_strdup_printf ("%p %d", owner, index));
}

static void
follow_origins (Flow *flow, Source read)
{
  const FrayNode *node = read.node;
  const GPtrArray *functions = flow->rules->functions;
  gboolean calls =
    node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_INHERITED || node->kind == FRAY_NODE_METHOD;
  gboolean is_field = node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD);

  if (!calls && !is_field && node->kind != FRAY_NODE_LOCAL)
    return;
  if (calls ? !is_new (flow, node->data, -1)
            : !is_new (flow, is_field ? flow->rules->records->pdata[node->args[0]->type.of] : read.function,
                       node->index))
    return;
  gboolean is_own = !calls && !is_field && (guint) node->index >= read.function->signature.count;
  if (is_own)
    follow_writes (flow, read.function, read.function->body, read);
  for (guint i = 0; !is_own && i < functions->len; i++, flow->visits++) {
    const FrayFunction *function = functions->pdata[i];
    if (calls && may_call (node, function))
      follow (flow, function, function->body);
    else if (!calls && function->body)
      follow_writes (flow, function, function->body, read);
  }
}

static void
add_secret (Flow *flow, const FrayStat *stat)
{
  if (fray_stat_is_secret (stat) && !g_ptr_array_find (flow->stats, stat, NULL))
    g_ptr_array_add (flow->stats, (gpointer) stat);
}

/* Without @far, only what the formula itself reads. */
static void
read_node (Flow *flow, Source source, gboolean far)
{
  const FrayNode *node = source.node;

  flow->visits++;
  if (node->kind == FRAY_NODE_STAT)
    add_secret (flow, node->data);
  if (far && flow->visits < MOST_VISITS)
    follow_origins (flow, source);
  /* Whose stat or field it is makes no secret of it. */
  far &= node->kind != FRAY_NODE_STAT && node->kind != FRAY_NODE_FIELD && node->kind != FRAY_NODE_MEMBER;
  for (guint i = 0; i < node->count; i++)
    read_node (flow, (Source){ source.function, node->args[i] }, far);
}

GPtrArray *
fray_find_secret_origins (const FrayRules *rules, const FrayFunction *function, const FrayNode *node)
{
  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (Source));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) sought = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Flow flow = { rules, g_ptr_array_new (), sources, seen, sought };
  gboolean has_secrets = FALSE;

  for (guint i = 0; i < rules->stats->len; i++)
    has_secrets |= fray_stat_is_secret (rules->stats->pdata[i]);
  read_node (&flow, (Source){ function, node },
             has_secrets && (node->type.base == FRAY_BASE_NUMBER || node->type.base == FRAY_BASE_FLAG));
  for (guint i = 0; i < sources->len && flow.visits < MOST_VISITS; i++)
    read_node (&flow, g_array_index (sources, Source, i), TRUE);
  for (guint i = 0; flow.visits >= MOST_VISITS && i < rules->stats->len; i++)
    add_secret (&flow, rules->stats->pdata[i]);
  return flow.stats;
}
