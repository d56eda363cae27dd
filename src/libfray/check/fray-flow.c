#include "check/fray-flow.h"

#define MOST_EFFORT 2000000

typedef struct {
  FraySource source;
  /* Its function was reached by a call. The arguments are read at that call, so no other caller's count. */
  gboolean is_called;
} Lead;

typedef struct {
  FrayFlow *flow;
  GArray *leads;      /* Those that have been found, to be read in turn. */
  gboolean is_called; /* Of the leads that are being found. */
  /* Both by `is_called`. */
  GHashTable *found[2];  /* The nodes of the leads. */
  GHashTable *sought[2]; /* A name for each variable, field and rule whose writes have been looked for. */
  /* From each function, and each type of record, to the functions that call it or set its fields. It is made
   * on first use. */
  GHashTable *writers;
} Search;

static void
follow (Search *search, const FrayFunction *function, const FrayNode *node)
{
  if (node && g_hash_table_add (search->found[search->is_called], (gpointer) node))
    g_array_append_vals (search->leads, &(Lead){ { function, node }, search->is_called }, 1);
}

static gboolean
is_new (Search *search, const void *owner, int index)
{
  return g_hash_table_add (search->sought[search->is_called], g_strdup_printf ("%p %d", owner, index));
}

static gboolean
may_call (const FrayNode *node, const FrayFunction *function)
{
  if (node->kind == FRAY_NODE_METHOD)
    return function->has_self && g_strcmp0 (((const FrayFunction *) node->data)->id, function->id) == 0;
  return (node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_INHERITED) && node->data == function;
}

/* A variable, parameter or result of a function, or a field of a type of record. */
typedef struct {
  const FrayFunction *function;
  const FrayRecord *record;
  int index;
} Slot;

/* As the index of a slot. A loop's end is taken for something that its breaks write. */
enum { ANY_FIELD = -1, RESULT = -2, LOOP_END = -3 };

/* The value that @node, in @function, gives to @slot; or NULL. */
static const FrayNode *
find_written (const FrayFunction *function, const FrayNode *node, Slot slot)
{
  if (slot.record) {
    gboolean stores = node->kind == FRAY_NODE_STORE && node->args[0]->type.of == slot.record->index &&
                      (slot.index == ANY_FIELD || node->index == slot.index);
    return stores ? node->args[1] : NULL;
  }
  if (slot.index == RESULT)
    return node->kind == FRAY_NODE_RETURN && node->count > 0 ? node->args[0] : NULL;
  if (slot.index == LOOP_END)
    return node->kind == FRAY_NODE_BREAK ? node : NULL;
  if (may_call (node, slot.function) && (guint) slot.index < node->count)
    return node->args[slot.index];
  if (function != slot.function || node->count == 0)
    return NULL;
  if (node->kind == FRAY_NODE_OP && node->op == FRAY_OP_LIST_PUSH)
    return node->args[0]->kind == FRAY_NODE_LOCAL && node->args[0]->index == slot.index ? node->args[1]
                                                                                        : NULL;
  gboolean writes =
    node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_ASSIGN || node->kind == FRAY_NODE_EACH;
  return writes && node->index == slot.index ? node->args[0] : NULL;
}

/* Follows each write to @slot within @node, and what decides whether it runs. Gives whether there is any. */
static gboolean
follow_writes (Search *search, const FrayFunction *function, const FrayNode *node, Slot slot)
{
  const FrayNode *value = find_written (function, node, slot);
  gboolean is_within = FALSE;

  search->flow->effort++;
  follow (search, function, value);
  for (guint i = 0; i < node->count; i++)
    is_within |= follow_writes (search, function, node->args[i], slot);
  if (is_within && search->flow->reach >= FRAY_FLOW_TESTS) {
    if (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH)
      follow (search, function, node->args[0]);
    if ((node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH) && slot.index != LOOP_END &&
        is_new (search, node, LOOP_END))
      follow_writes (search, function, node, (Slot){ function, NULL, LOOP_END });
  }
  /* A variable that is defined here, or an argument, cannot be read unless this runs. */
  gboolean defines = node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_EACH || fray_node_callee (node);
  return is_within || (value && !defines);
}

static void
index_writes (Search *search, const FrayFunction *function, const FrayNode *node)
{
  const void *written = node->kind == FRAY_NODE_STORE
                          ? search->flow->rules->records->pdata[node->args[0]->type.of]
                          : fray_node_callee (node);
  GPtrArray *writers = written ? g_hash_table_lookup (search->writers, written) : NULL;

  if (written && !writers) {
    writers = g_ptr_array_new ();
    g_hash_table_insert (search->writers, (gpointer) written, writers);
  }
  if (writers && (writers->len == 0 || writers->pdata[writers->len - 1] != function))
    g_ptr_array_add (writers, (gpointer) function);
  for (guint i = 0; i < node->count; i++)
    index_writes (search, function, node->args[i]);
}

static void
follow_writers (Search *search, const void *written, Slot slot)
{
  const GPtrArray *functions = search->flow->rules->functions;

  if (!search->writers) {
    search->writers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    for (guint i = 0; i < functions->len; i++) {
      const FrayFunction *function = functions->pdata[i];
      if (function->body)
        index_writes (search, function, function->body);
    }
    search->flow->effort += functions->len;
  }

  const GPtrArray *writers = g_hash_table_lookup (search->writers, written);
  for (guint i = 0; writers && i < writers->len && search->flow->effort < MOST_EFFORT; i++) {
    const FrayFunction *function = writers->pdata[i];
    follow_writes (search, function, function->body, slot);
  }
}

static void
follow_slot (Search *search, Slot slot)
{
  gboolean is_own =
    slot.function && (search->is_called || (guint) slot.index >= slot.function->signature.count);

  /* Only a function itself writes its variables, but anyone may pass it an argument or set a field. */
  search->is_called &= is_own;
  if (!is_new (search, slot.record ? (const void *) slot.record : slot.function, slot.index))
    return;
  if (is_own) {
    follow_writes (search, slot.function, slot.function->body, slot);
    return;
  }
  follow_writers (search, slot.record ? (const void *) slot.record : slot.function, slot);
  /* A call of a row's rule names the selector that stands for all of that name. */
  if (slot.function && slot.function->has_self)
    follow_writers (search,
                    fray_rules_find_definition (search->flow->rules, slot.function->id, FRAY_SYMBOL_SELECTOR),
                    slot);
}

/* A function with no body stands for all that it may call. */
static void
follow_function (Search *search, const FrayFunction *function)
{
  search->is_called = TRUE;
  if (!function || !is_new (search, function, RESULT))
    return;
  if (!function->body) {
    for (guint i = 0; function->callees && i < function->callees->len; i++)
      follow_function (search, function->callees->pdata[i]);
  } else {
    follow_writes (search, function, function->body, (Slot){ function, NULL, RESULT });
  }
}

static void
follow_stat (Search *search, const FrayNode *read)
{
  const FrayStat *stat = read->data;

  follow_function (search, stat->formula);
  if (search->flow->reach < FRAY_FLOW_TESTS || !fray_node_reads_modified (read) ||
      !is_new (search, stat, RESULT))
    return;
  for (guint i = 0; i < stat->modifiers->len; i++)
    follow_function (search, stat->modifiers->pdata[i]);
}

/* What @source takes from elsewhere in the rules. */
static void
follow_origins (Search *search, FraySource source)
{
  const FrayNode *node = source.node;
  const GPtrArray *records = search->flow->rules->records;

  if (node->kind == FRAY_NODE_LOCAL)
    follow_slot (search, (Slot){ source.function, NULL, node->index });
  else if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD))
    follow_slot (search, (Slot){ NULL, records->pdata[node->args[0]->type.of], node->index });
  else if (node->kind == FRAY_NODE_OP && node->op == FRAY_OP_RECORD_NEW)
    follow_slot (search, (Slot){ NULL, node->data, ANY_FIELD });
  else if (node->kind == FRAY_NODE_STAT)
    follow_stat (search, node);
  else
    follow_function (search, fray_node_callee (node));
}

/* Without @far, only what the formula itself reads. */
static void
read_node (Search *search, Lead lead, gboolean far)
{
  FraySource source = lead.source;
  const FrayNode *node = source.node;
  FrayFlow *flow = search->flow;
  gboolean has_owner =
    node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_FIELD || node->kind == FRAY_NODE_MEMBER;

  flow->effort++;
  if (flow->reach == FRAY_FLOW_NUMBERS && node->type.base != FRAY_BASE_NUMBER)
    return;
  if (!flow->visit (source, flow->data))
    return;
  search->is_called = lead.is_called;
  if (far && flow->effort < MOST_EFFORT)
    follow_origins (search, source);
  /* A card's parameters tell which card it is, so they lead on to where the card came from. */
  if (has_owner && flow->reach < FRAY_FLOW_OWNERS &&
      !(node->kind == FRAY_NODE_MEMBER && FRAY_IS (node->args[0]->type, CARD)))
    far = FALSE;
  /* A block's value is its last node's, and variables lead from there to what matters of the others. */
  guint first = far && node->kind == FRAY_NODE_BLOCK && node->count > 0 ? node->count - 1 : 0;
  for (guint i = first; i < node->count; i++)
    read_node (search, (Lead){ { source.function, node->args[i] }, lead.is_called }, far);
}

gboolean
fray_flow_search (FrayFlow *flow, const FraySource *sources, guint count)
{
  Search search = { flow, g_array_new (FALSE, FALSE, sizeof (Lead)) };

  for (guint i = 0; i < G_N_ELEMENTS (search.found); i++) {
    search.found[i] = g_hash_table_new (NULL, NULL);
    search.sought[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  }
  for (guint i = 0; i < count; i++)
    follow (&search, sources[i].function, sources[i].node);
  for (guint i = 0; i < search.leads->len && flow->effort < MOST_EFFORT; i++)
    read_node (&search, g_array_index (search.leads, Lead, i), TRUE);

  g_array_unref (search.leads);
  g_clear_pointer (&search.writers, g_hash_table_unref);
  for (guint i = 0; i < G_N_ELEMENTS (search.found); i++) {
    g_hash_table_unref (search.found[i]);
    g_hash_table_unref (search.sought[i]);
  }
  return flow->effort < MOST_EFFORT;
}
