/* The search goes backward, from a value to what it was made of. A read of a slot (a variable, a field, a
 * parameter or a rule's result) leads to every write of that slot. Each value that is written there becomes a
 * lead, and the leads are read in turn until none is left. */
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
  /* From each function, type of record and effect's parameter, to the functions that call it or write to it.
   * It is made on first use. */
  GHashTable *writers;
} Search;

static void
follow (Search *search, const FrayFunction *function, const FrayNode *node)
{
  if (node && g_hash_table_add (search->found[search->is_called], (gpointer) node))
    g_array_append_vals (search->leads, &(Lead){ { function, node }, search->is_called }, 1);
}

/* TRUE only the first time that it is asked about this pair. */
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

/* Somewhere that holds a value. One of the first three members is set. */
typedef struct {
  const FrayFunction *function; /* `index` is a variable or parameter of it, or a name below. */
  const FrayRecord *record;     /* `index` is the position of a field, or ANY_FIELD. */
  const FrayMember *member;     /* An effect's parameter. `index` is that of the effect's row, or ANY_ROW. */
  int index;
  const FrayNode *only_write; /* If set, other writes do not count. */
  gboolean skips_value;       /* Only what decides whether a write happens is followed. */
} Slot;

/* Which of a loop's steps run is taken for something that each `break` and `continue` in it writes. In the
 * same way each `return` writes RULE_END, and each call of a function its CALLED. */
enum { ANY_FIELD = -1, RESULT = -2, LOOP_END = -3, ANY_ROW = -4, RULE_END = -5, CALLED = -6 };

/* The row of the effect that `apply` makes in the variable @local, if it names one within @node. */
static const FrayKind *
find_applied_row (const FrayNode *node, int local)
{
  if (node->kind == FRAY_NODE_LET && node->index == local && node->count > 0 &&
      fray_node_is_operation (node->args[0], FRAY_OP_EFFECT_NEW)) {
    const FrayNode *effect = node->args[0]->args[0];
    return effect->kind == FRAY_NODE_ROW ? effect->data : NULL;
  }
  for (guint i = 0; i < node->count; i++) {
    const FrayKind *row = find_applied_row (node->args[i], local);
    if (row)
      return row;
  }
  return NULL;
}

/* Effects of different rows often have parameters of the same name. */
static gboolean
writes_parameter (const FrayFunction *function, const FrayNode *node, Slot slot)
{
  if (!fray_node_is_operation (node, FRAY_OP_SET_MEMBER) || node->data != slot.member)
    return FALSE;
  if (slot.index == ANY_ROW || node->args[0]->kind != FRAY_NODE_LOCAL)
    return TRUE;

  const FrayKind *row = find_applied_row (function->body, node->args[0]->index);
  if (!row)
    return TRUE;
  while (row && (int) row->index != slot.index)
    row = row->parent;
  return row != NULL;
}

static gboolean
writes_field (const FrayNode *node, Slot slot)
{
  return node->kind == FRAY_NODE_STORE && node->args[0]->type.of == slot.record->index &&
         (slot.index == ANY_FIELD || node->index == slot.index);
}

/* The value that @node gives to the variable @local; or NULL. */
static const FrayNode *
find_assigned (const FrayNode *node, int local)
{
  if (fray_node_is_operation (node, FRAY_OP_LIST_PUSH)) {
    const FrayNode *list = node->args[0];
    return list->kind == FRAY_NODE_LOCAL && list->index == local ? node->args[1] : NULL;
  }
  gboolean assigns =
    node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_ASSIGN || node->kind == FRAY_NODE_EACH;
  return assigns && node->index == local && node->count > 0 ? node->args[0] : NULL;
}

/* The value that @node, in @function, gives to @slot; or NULL. */
static const FrayNode *
find_written (const FrayFunction *function, const FrayNode *node, Slot slot)
{
  if (slot.only_write)
    return node == slot.only_write ? node->args[1] : NULL;
  if (slot.record)
    return writes_field (node, slot) ? node->args[1] : NULL;
  if (slot.member)
    return writes_parameter (function, node, slot) ? node->args[1] : NULL;
  if (slot.index == RESULT)
    return node->kind == FRAY_NODE_RETURN && node->count > 0 ? node->args[0] : NULL;
  if (slot.index == LOOP_END)
    return node->kind == FRAY_NODE_BREAK || node->kind == FRAY_NODE_CONTINUE ? node : NULL;
  if (slot.index == RULE_END)
    return node->kind == FRAY_NODE_RETURN ? node : NULL;
  if (slot.index == CALLED)
    return NULL;
  if (may_call (node, slot.function) && (guint) slot.index < node->count)
    return node->args[slot.index];
  return function == slot.function ? find_assigned (node, slot.index) : NULL;
}

/* Whether @node calls a rule of a card that nothing shows. The verb `use` names its card for all to see. */
static gboolean
calls_unshown_card (const FrayRules *rules, const FrayFunction *function, const FrayNode *node)
{
  if (node->kind != FRAY_NODE_METHOD || node->data == rules->use)
    return FALSE;

  const FrayNode *thing = node->args[0];
  gboolean is_self = thing->kind == FRAY_NODE_LOCAL && thing->index == 0 && function->has_self;
  return !is_self && (FRAY_IS (thing->type, CARD) || FRAY_IS (thing->type, THING));
}

/* Follows each write to @slot within @node, and what decides whether it runs. Gives whether there is any. */
static gboolean
follow_writes (Search *search, const FrayFunction *function, const FrayNode *node, Slot slot)
{
  const FrayNode *value = find_written (function, node, slot);
  gboolean is_within = FALSE;

  search->flow->effort++;
  if (!slot.skips_value)
    follow (search, function, value);
  for (guint i = 0; i < node->count; i++)
    is_within |= follow_writes (search, function, node->args[i], slot);
  if (is_within && search->flow->reach >= FRAY_FLOW_TESTS) {
    if (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH)
      follow (search, function, node->args[0]);
    if ((node->kind == FRAY_NODE_LOOP || node->kind == FRAY_NODE_EACH) && slot.index != LOOP_END &&
        is_new (search, node, LOOP_END))
      follow_writes (search, function, node, (Slot){ .function = function, .index = LOOP_END });
  }
  if (slot.index == CALLED) {
    gboolean calls = fray_node_callee (node) == slot.function;

    /* Which row's rule runs depends on the card. */
    if (calls && search->flow->follows_skips && calls_unshown_card (search->flow->rules, function, node))
      follow (search, function, node->args[0]);
    return is_within || calls;
  }
  /* A variable that is defined here, or an argument, cannot be read unless this runs. */
  gboolean defines = node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_EACH || fray_node_callee (node);
  return is_within || (value && !defines);
}

static void
index_write (FraySource source, void *data)
{
  Search *search = data;
  const FrayNode *node = source.node;
  const void *written = fray_node_callee (node);

  if (node->kind == FRAY_NODE_STORE)
    written = search->flow->rules->records->pdata[node->args[0]->type.of];
  if (fray_node_is_operation (node, FRAY_OP_SET_MEMBER))
    written = node->data;
  if (!written)
    return;

  GPtrArray *writers = g_hash_table_lookup (search->writers, written);
  if (!writers) {
    writers = g_ptr_array_new ();
    g_hash_table_insert (search->writers, (gpointer) written, writers);
  }
  if (writers->len == 0 || writers->pdata[writers->len - 1] != source.function)
    g_ptr_array_add (writers, (gpointer) source.function);
}

static void follow_whether_it_runs (Search *search, const FrayFunction *function);
static void follow_all_calls (Search *search, const FrayFunction *function);

/* @function writes to @slot. A test around a call of it decides that just as one around the write does. */
static void
follow_tests_of_writer (Search *search, const FrayFunction *function, Slot slot)
{
  gboolean follows_skips = search->flow->follows_skips && (slot.member || slot.record);

  if (follows_skips && is_new (search, function, RULE_END))
    follow_writes (search, function, function->body, (Slot){ .function = function, .index = RULE_END });
  if ((slot.member || slot.index == CALLED || follows_skips) && is_new (search, function, CALLED))
    follow_all_calls (search, function);
}

static void
follow_writers (Search *search, const void *written, Slot slot)
{
  if (!search->writers) {
    search->writers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
    fray_visit_all_nodes (search->flow->rules, index_write, search);
    search->flow->effort += search->flow->rules->functions->len;
  }

  const GPtrArray *writers = g_hash_table_lookup (search->writers, written);
  for (guint i = 0; writers && i < writers->len && search->flow->effort < MOST_EFFORT; i++) {
    const FrayFunction *function = writers->pdata[i];
    gboolean writes = follow_writes (search, function, function->body, slot);

    if (writes && search->flow->reach == FRAY_FLOW_OWNERS && (slot.record || slot.index == CALLED))
      follow_whether_it_runs (search, function);
    if (writes && search->flow->reach == FRAY_FLOW_TESTS)
      follow_tests_of_writer (search, function, slot);
  }
}

static gboolean
takes_a_record (const FraySignature *signature)
{
  for (guint i = 0; i < signature->count; i++)
    if (signature->params[i].type.base == FRAY_BASE_RECORD)
      return TRUE;
  return FALSE;
}

static void
follow_calls (Search *search, const FrayFunction *callee)
{
  if (callee)
    follow_writers (search, callee, (Slot){ .function = callee, .index = CALLED });
}

/* Follows the calls of @any, which has no body, if @function is among those that it stands for. */
static void
follow_calls_through (Search *search, const FrayFunction *any, const FrayFunction *function)
{
  if (any && g_ptr_array_find (any->callees, function, NULL) && is_new (search, any, CALLED))
    follow_calls (search, any);
}

/* A row's rule is called through its selector, and a trigger through its event. */
static void
follow_all_calls (Search *search, const FrayFunction *function)
{
  const FrayRules *rules = search->flow->rules;

  follow_calls (search, function);
  if (!function->has_self)
    return;
  follow_calls_through (search, fray_rules_find_definition (rules, function->id, FRAY_SYMBOL_SELECTOR),
                        function);
  for (guint i = 0; i < function->signature.count; i++) {
    FrayType type = function->signature.params[i].type;
    const FrayRecord *event = FRAY_IS (type, RECORD) ? rules->records->pdata[type.of] : NULL;

    if (event)
      follow_calls_through (search, &event->listeners, function);
  }
}

/* @function sets a field. If it was handed the record, the field also tells whether the function was called,
 * and whether it returned early. */
static void
follow_whether_it_runs (Search *search, const FrayFunction *function)
{
  const FrayRules *rules = search->flow->rules;

  if (!takes_a_record (&function->signature) || !is_new (search, function, CALLED))
    return;
  follow_writes (search, function, function->body, (Slot){ .function = function, .index = RULE_END });
  follow_calls (search, function);
  if (function->has_self)
    follow_calls (search, fray_rules_find_definition (rules, function->id, FRAY_SYMBOL_SELECTOR));
  /* A trigger is handed an event, which is new, but may carry an older record. */
  for (guint i = 0; i < function->signature.count; i++) {
    FrayType type = function->signature.params[i].type;
    const FrayRecord *event = FRAY_IS (type, RECORD) ? rules->records->pdata[type.of] : NULL;

    if (event && takes_a_record (&event->signature))
      follow_calls (search, &event->listeners);
  }
}

static void
follow_slot (Search *search, Slot slot)
{
  gboolean is_own =
    slot.function && (search->is_called || (guint) slot.index >= slot.function->signature.count);
  const void *owner = slot.function;

  if (slot.record)
    owner = slot.record;
  if (slot.member)
    owner = slot.member;
  /* Only a function itself writes its variables, but anyone may pass it an argument or set a field. */
  search->is_called &= is_own;
  if (!is_new (search, owner, slot.index))
    return;
  if (is_own) {
    follow_writes (search, slot.function, slot.function->body, slot);
    return;
  }
  follow_writers (search, owner, slot);
  if (slot.function && slot.function->assigned->data[slot.index])
    follow_writes (search, slot.function, slot.function->body, slot);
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
    follow_writes (search, function, function->body, (Slot){ .function = function, .index = RESULT });
  }
}

static void
follow_field (Search *search, FrayType record, int position)
{
  follow_slot (search, (Slot){ .record = search->flow->rules->records->pdata[record.of], .index = position });
}

static void
follow_stat (Search *search, const FrayNode *read)
{
  const FrayStat *stat = read->data;
  FrayFlowReach reach = search->flow->reach;
  /* A pool is filled to its maximum and cut to it, so its value tells of that. */
  gboolean tells_of_maximum = stat->pool && !read->index && reach == FRAY_FLOW_TESTS;

  follow_function (search, stat->formula);
  if (reach < FRAY_FLOW_TESTS)
    return;
  if (read->type.base == FRAY_BASE_RECORD)
    follow_field (search, read->type, ANY_FIELD);
  if (!(fray_node_reads_modified (read) || tells_of_maximum) || !is_new (search, stat, RESULT))
    return;
  for (guint i = 0; stat->modifiers && i < stat->modifiers->len; i++)
    follow_function (search, stat->modifiers->pdata[i]);
}

/* The row whose own rule @source is in, if it reads a member of that row's `self`; or NULL. */
static const FrayKind *
find_own_row (FraySource source)
{
  const FrayNode *thing = source.node->args[0];
  gboolean is_self =
    thing->kind == FRAY_NODE_LOCAL && thing->index == 0 && source.function && source.function->has_self;
  return is_self ? source.function->owner : NULL;
}

static gboolean
is_parameter_of (const FrayKind *row, const FrayMember *member)
{
  int index = row->base == FRAY_BASE_EFFECT ? fray_kind_member (row, member) : -1;
  return index >= 0 && g_array_index (row->members, FrayMemberValue, index).literal;
}

gboolean
fray_reads_effect_parameter (const FrayRules *rules, FraySource source)
{
  const FrayNode *node = source.node;

  if (node->kind != FRAY_NODE_MEMBER ||
      !(FRAY_IS (node->args[0]->type, EFFECT) || FRAY_IS (node->args[0]->type, THING)))
    return FALSE;
  if (find_own_row (source))
    return is_parameter_of (find_own_row (source), node->data);
  for (guint i = 0; i < rules->kinds->len; i++)
    if (is_parameter_of (rules->kinds->pdata[i], node->data))
      return TRUE;
  return FALSE;
}

static void
follow_parameter (Search *search, FraySource read)
{
  const FrayKind *row = find_own_row (read);
  follow_slot (search, (Slot){ .member = read.node->data, .index = row ? (int) row->index : ANY_ROW });
}

/* What @source takes from elsewhere in the rules. */
static void
follow_origins (Search *search, FraySource source)
{
  const FrayNode *node = source.node;
  const FrayFlow *flow = search->flow;

  if (node->kind == FRAY_NODE_LOCAL)
    follow_slot (search, (Slot){ .function = source.function, .index = node->index });
  else if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD))
    follow_field (search, node->args[0]->type, node->index);
  else if (fray_node_is_operation (node, FRAY_OP_RECORD_NEW))
    follow_slot (search, (Slot){ .record = node->data, .index = ANY_FIELD });
  else if (node->kind == FRAY_NODE_STAT)
    follow_stat (search, node);
  else if (flow->reach >= FRAY_FLOW_TESTS && fray_reads_effect_parameter (flow->rules, source))
    follow_parameter (search, source);
  else
    follow_function (search, fray_node_callee (node));
}

/* Whether the search goes on to where the object that @node reads from came from. */
static gboolean
follows_owner (const FrayFlow *flow, const FrayNode *node)
{
  gboolean has_owner =
    node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_FIELD || node->kind == FRAY_NODE_MEMBER;

  if (!has_owner || flow->reach == FRAY_FLOW_OWNERS)
    return TRUE;
  /* A card's parameters tell which card it is. */
  return node->kind == FRAY_NODE_MEMBER && FRAY_IS (node->args[0]->type, CARD);
}

/* Without @far, it visits only what the formula itself reads, and follows nothing to other places. */
static void
read_node (Search *search, Lead lead, gboolean far)
{
  FraySource source = lead.source;
  const FrayNode *node = source.node;
  FrayFlow *flow = search->flow;
  guint first = 0;

  flow->effort++;
  if (flow->reach == FRAY_FLOW_NUMBERS && node->type.base != FRAY_BASE_NUMBER)
    return;
  if (!flow->visit (source, flow->data))
    return;
  search->is_called = lead.is_called;
  if (far && flow->effort < MOST_EFFORT)
    follow_origins (search, source);
  far = far && follows_owner (flow, node);
  /* A block's value is its last node's, and variables lead from there to what matters of the others. */
  if (far && node->kind == FRAY_NODE_BLOCK && node->count > 0)
    first = node->count - 1;
  for (guint i = first; i < node->count; i++)
    read_node (search, (Lead){ { source.function, node->args[i] }, lead.is_called }, far);
}

static Search
begin_search (FrayFlow *flow)
{
  Search search = { flow, g_array_new (FALSE, FALSE, sizeof (Lead)) };

  for (guint i = 0; i < G_N_ELEMENTS (search.found); i++) {
    search.found[i] = g_hash_table_new (NULL, NULL);
    search.sought[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  }
  return search;
}

/* Reads the leads until none is left, and frees the search. */
static gboolean
finish_search (Search *search)
{
  for (guint i = 0; i < search->leads->len && search->flow->effort < MOST_EFFORT; i++)
    read_node (search, g_array_index (search->leads, Lead, i), TRUE);

  g_array_unref (search->leads);
  g_clear_pointer (&search->writers, g_hash_table_unref);
  for (guint i = 0; i < G_N_ELEMENTS (search->found); i++) {
    g_hash_table_unref (search->found[i]);
    g_hash_table_unref (search->sought[i]);
  }
  return search->flow->effort < MOST_EFFORT;
}

gboolean
fray_flow_search (FrayFlow *flow, const FraySource *sources, guint count)
{
  Search search = begin_search (flow);

  for (guint i = 0; i < count; i++)
    follow (&search, sources[i].function, sources[i].node);
  return finish_search (&search);
}

gboolean
fray_flow_search_write (FrayFlow *flow, FraySource write, gboolean with_value)
{
  Search search = begin_search (flow);
  Slot slot = { .only_write = write.node, .skips_value = !with_value };

  if (write.node->kind == FRAY_NODE_STORE)
    slot.record = flow->rules->records->pdata[write.node->args[0]->type.of];
  else
    slot.member = write.node->data;
  follow_writes (&search, write.function, write.function->body, slot);
  follow_tests_of_writer (&search, write.function, slot);
  return finish_search (&search);
}

static gboolean
calls_any (const FrayFunction *function, GHashTable *functions)
{
  for (guint i = 0; function->callees && i < function->callees->len; i++)
    if (g_hash_table_contains (functions, function->callees->pdata[i]))
      return TRUE;
  return FALSE;
}

void
fray_add_callers (const FrayRules *rules, GHashTable *functions)
{
  g_autoptr (GHashTable) all = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer next = NULL;

  /* Callees include those with no body, which stand for all the rules that a call might reach. */
  for (guint i = 0; i < rules->functions->len; i++) {
    FrayFunction *function = rules->functions->pdata[i];

    g_hash_table_add (all, function);
    for (guint k = 0; k < function->callees->len; k++)
      g_hash_table_add (all, function->callees->pdata[k]);
  }
  for (gboolean grew = TRUE; grew;) {
    grew = FALSE;
    for (g_hash_table_iter_init (&iter, all); g_hash_table_iter_next (&iter, &next, NULL);)
      if (!g_hash_table_contains (functions, next) && calls_any (next, functions))
        grew |= g_hash_table_add (functions, next);
  }
}

static void
visit_tree (FraySource source, void (*visit) (FraySource, void *), void *data)
{
  visit (source, data);
  for (guint i = 0; i < source.node->count; i++)
    visit_tree ((FraySource){ source.function, source.node->args[i] }, visit, data);
}

void
fray_visit_all_nodes (const FrayRules *rules, void (*visit) (FraySource source, void *data), void *data)
{
  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->body)
      visit_tree ((FraySource){ function, function->body }, visit, data);
  }
}
