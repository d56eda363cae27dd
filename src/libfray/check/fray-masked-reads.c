/* One pass over the rules finds what is written, and a second finds the reads of that. */
#include "check/fray-masked-reads.h"

#define LONGEST_CHAIN 16 /* Of variables, each worked out from the one before, that is followed. */

/* A local of a function. A noted one keeps, beside its value, the sides whose secrets went into that. */
typedef struct {
  GSList *writes; /* Its LET and ASSIGN nodes. */
  enum { UNEXAMINED, PLAIN, NOTED } state;
} Variable;

/* What is known of one function. */
typedef struct {
  GArray *variables; /* Of Variable. */
  GArray *calls;     /* Of FraySource. */
} Rule;

typedef struct {
  const FrayRules *rules;
  GHashTable *masked;  /* The result. */
  GHashTable *written; /* The FrayMember of each parameter, and FrayRecord of each field, that is set. */
  gboolean masks_a_parameter;
  FrayNotedReads noted;
  GHashTable *noted_variables; /* The nodes that write them, and the LOCAL nodes of their noted uses. */
  GHashTable *noted_rules;     /* The functions with a noted parameter. */
  GHashTable *functions;       /* From each FrayFunction to its Rule. */
} Finder;

static void
free_masked_read (void *data)
{
  FrayMaskedRead *masked = data;

  if (masked->origins)
    g_array_unref (masked->origins);
  g_free (masked);
}

static void
add_entry (Finder *finder, const void *key, FrayMaskedRead masked)
{
  g_hash_table_insert (finder->masked, (gpointer) key, g_memdup2 (&masked, sizeof masked));
}

/* Takes @origins. Where they are given and empty, nothing needs masking, and this gives FALSE. */
static gboolean
add_read (Finder *finder, FrayMaskKind kind, const FrayNode *read, GArray *origins)
{
  if (origins && origins->len == 0) {
    g_array_unref (origins);
    return FALSE;
  }
  add_entry (finder, read->args[0], (FrayMaskedRead){ kind, read, origins });
  return TRUE;
}

/* Such a formula may set another parameter on its way, which would take the sides noted so far. */
static gboolean
may_act (const FrayNode *node)
{
  const FrayFunction *callee = fray_node_callee (node);

  for (guint i = 0; i < node->count; i++)
    if (may_act (node->args[i]))
      return TRUE;
  return fray_node_purity (node) == FRAY_ACTS || (callee && callee->purity == FRAY_ACTS);
}

static void
clear_variable (void *variable)
{
  g_slist_free (((Variable *) variable)->writes);
}

static void
free_rule (void *data)
{
  Rule *rule = data;

  g_array_unref (rule->variables);
  g_array_unref (rule->calls);
  g_free (rule);
}

static Rule *
rule_of (Finder *finder, const FrayFunction *function)
{
  Rule *rule = g_hash_table_lookup (finder->functions, function);

  if (!rule) {
    rule = g_new (Rule, 1);
    *rule =
      (Rule){ g_array_new (FALSE, TRUE, sizeof (Variable)), g_array_new (FALSE, FALSE, sizeof (FraySource)) };
    g_array_set_clear_func (rule->variables, clear_variable);
    g_array_set_size (rule->variables, function->assigned->len + 1);
    g_hash_table_insert (finder->functions, (gpointer) function, rule);
  }
  return rule;
}

/* The variable that @source reads or writes. */
static Variable *
variable_of (Finder *finder, FraySource source)
{
  return &g_array_index (rule_of (finder, source.function)->variables, Variable, source.node->index);
}

static void
collect_write_or_call (FraySource source, void *finder)
{
  const FrayNode *node = source.node;

  if (node->kind == FRAY_NODE_LET || node->kind == FRAY_NODE_ASSIGN) {
    Variable *variable = variable_of (finder, source);
    variable->writes = g_slist_prepend (variable->writes, (gpointer) node);
  }
  if (node->kind == FRAY_NODE_CALL && ((const FrayFunction *) node->data)->body)
    g_array_append_val (rule_of (finder, node->data)->calls, source);
}

static void note_reads (Finder *finder, FraySource source, guint depth);

static gboolean
is_parameter (FraySource use)
{
  return (guint) use.node->index < use.function->signature.count;
}

static gboolean
may_come_from_secret (const Finder *finder, FraySource source)
{
  g_autoptr (GArray) origins = fray_find_secret_origins (finder->rules, source);
  return origins->len > 0;
}

static gboolean
is_worth_noting (Finder *finder, FraySource use)
{
  FrayBase base = use.node->type.base;
  gboolean is_defined = is_parameter (use) && !use.function->has_self;

  for (const GSList *write = variable_of (finder, use)->writes; write; write = write->next)
    is_defined |= ((const FrayNode *) write->data)->kind == FRAY_NODE_LET;
  return is_defined && base != FRAY_BASE_THING && base != FRAY_BASE_EFFECT &&
         may_come_from_secret (finder, use);
}

/* Whether @call is within @node. If a test there that leads to it may read a secret, this sets @is_secret. */
static gboolean
find_tests_of_call (const Finder *finder, FraySource call, const FrayNode *node, gboolean *is_secret)
{
  gboolean is_within = node == call.node;

  for (guint i = 0; i < node->count && !is_within; i++)
    is_within = find_tests_of_call (finder, call, node->args[i], is_secret);
  if (is_within && (node->kind == FRAY_NODE_IF || node->kind == FRAY_NODE_EACH))
    *is_secret |= may_come_from_secret (finder, (FraySource){ call.function, node->args[0] });
  return is_within;
}

/* Whether the sides that the arguments of @call note would reach the rule, and be all that they tell of. */
static gboolean
can_note_arguments (const Finder *finder, FraySource call)
{
  gboolean tells_of_a_test = FALSE;

  for (guint i = 0; i < call.node->count; i++)
    if (may_act (call.node->args[i]))
      return FALSE;
  find_tests_of_call (finder, call, call.function->body, &tells_of_a_test);
  return !tells_of_a_test;
}

/* Notes the reads in the argument that each call gives to the parameter which @use names. */
static void
note_arguments (Finder *finder, FraySource use, guint depth)
{
  const GArray *calls = rule_of (finder, use.function)->calls;

  g_hash_table_add (finder->noted_rules, (gpointer) use.function);
  for (guint i = 0; i < calls->len; i++) {
    FraySource call = g_array_index (calls, FraySource, i);

    if (can_note_arguments (finder, call))
      note_reads (finder, (FraySource){ call.function, call.node->args[use.node->index] }, depth);
  }
}

/* Notes @use, and the reads in each formula that gives its variable a value. */
static void
note_variable (Finder *finder, FraySource use, guint depth)
{
  Variable *variable = variable_of (finder, use);

  if (variable->state == UNEXAMINED && depth < LONGEST_CHAIN) {
    variable->state = is_worth_noting (finder, use) ? NOTED : PLAIN;
    if (variable->state == PLAIN)
      return;
    for (const GSList *next = variable->writes; next; next = next->next) {
      const FrayNode *write = next->data;

      g_hash_table_add (finder->noted_variables, (gpointer) write);
      if (!may_act (write->args[0]))
        note_reads (finder, (FraySource){ use.function, write->args[0] }, depth + 1);
    }
    if (is_parameter (use))
      note_arguments (finder, use, depth + 1);
  }
  if (variable->state == NOTED)
    g_hash_table_add (finder->noted_variables, (gpointer) use.node);
}

/* Notes the reads of secrets within @source. @depth counts the variables that led here. */
static void
note_reads (Finder *finder, FraySource source, guint depth)
{
  const FrayNode *node = source.node;

  if (fray_counts_a_zone (node) || FRAY_IS (node->type, TEXT))
    return;
  if (node->kind == FRAY_NODE_LOCAL)
    note_variable (finder, source, depth);
  /* A variable within the formula is a part of it. */
  if (node->kind == FRAY_NODE_LET)
    variable_of (finder, source)->state = PLAIN;

  gboolean is_secret = fray_reads_secret_of_argument (finder->rules, node);
  gboolean has_owner = is_secret || node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_FIELD;
  if (is_secret)
    g_hash_table_add (finder->noted.reads, (gpointer) node);
  for (guint i = 0; i < node->count; i++) {
    /* A node has one entry, and that of an owner may be needed for the read. */
    gboolean is_owner_variable = has_owner && i == 0 && node->args[0]->kind == FRAY_NODE_LOCAL;
    if (!is_owner_variable)
      note_reads (finder, (FraySource){ source.function, node->args[i] }, depth);
  }
}

static void
note_reads_of_parameter (FraySource source, void *finder)
{
  const FrayNode *node = source.node;

  if (fray_node_is_operation (node, FRAY_OP_SET_MEMBER) && !may_act (node->args[1]))
    note_reads (finder, (FraySource){ source.function, node->args[1] }, 0);
}

static void
collect_other_use (FraySource source, void *data)
{
  Finder *finder = data;

  if (source.node->kind == FRAY_NODE_LOCAL && variable_of (finder, source)->state == NOTED &&
      !g_hash_table_contains (finder->noted_variables, source.node))
    g_hash_table_add (finder->noted.other_uses, (gpointer) source.node);
}

static void
find_noted_reads (Finder *finder)
{
  finder->functions = g_hash_table_new_full (NULL, NULL, NULL, free_rule);
  fray_visit_all_nodes (finder->rules, collect_write_or_call, finder);
  fray_visit_all_nodes (finder->rules, note_reads_of_parameter, finder);
  fray_visit_all_nodes (finder->rules, collect_other_use, finder);
  g_clear_pointer (&finder->functions, g_hash_table_unref);
}

static void
add_noted_reads (Finder *finder)
{
  GHashTableIter iter;
  gpointer key = NULL;

  for (g_hash_table_iter_init (&iter, finder->noted.reads); g_hash_table_iter_next (&iter, &key, NULL);)
    add_read (finder, FRAY_MASK_NOTED_READ, key, NULL);
  for (g_hash_table_iter_init (&iter, finder->noted_variables); g_hash_table_iter_next (&iter, &key, NULL);) {
    const FrayNode *node = key;
    FrayMaskKind kind = node->kind == FRAY_NODE_LOCAL ? FRAY_MASK_NOTED_USE : FRAY_MASK_NOTED_VARIABLE;
    add_entry (finder, node, (FrayMaskedRead){ kind, node });
  }
  for (g_hash_table_iter_init (&iter, finder->noted_rules); g_hash_table_iter_next (&iter, &key, NULL);)
    add_entry (finder, key, (FrayMaskedRead){ FRAY_MASK_NOTED_VARIABLE });
}

static void
visit_write (FraySource source, void *data)
{
  Finder *finder = data;
  const FrayNode *node = source.node;

  if (fray_node_is_operation (node, FRAY_OP_SET_MEMBER))
    g_hash_table_add (finder->written, (gpointer) node->data);
  if (node->kind == FRAY_NODE_STORE && node->op && fray_record_is_kept (finder->rules, node->args[0]->type))
    g_hash_table_add (finder->written, finder->rules->records->pdata[node->args[0]->type.of]);
}

static void
visit_read (FraySource source, void *data)
{
  Finder *finder = data;
  const FrayRules *rules = finder->rules;
  const FrayNode *node = source.node;

  if (node->kind == FRAY_NODE_STAT) {
    if (!node->index && g_hash_table_contains (finder->masked, node->data))
      add_read (finder, FRAY_MASK_POOL, node, NULL);
  } else if (node->kind == FRAY_NODE_MEMBER) {
    if (g_hash_table_contains (finder->written, node->data) && fray_reads_effect_parameter (rules, source))
      finder->masks_a_parameter |= add_read (finder, FRAY_MASK_PARAMETER, node,
                                             fray_find_parameter_origins (rules, source, &finder->noted));
  } else if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD)) {
    if (g_hash_table_contains (finder->written, rules->records->pdata[node->args[0]->type.of]))
      add_read (finder, FRAY_MASK_FIELD, node, fray_find_secret_origins (rules, source));
  }
}

static void
find_masked_pools (Finder *finder)
{
  const GPtrArray *stats = finder->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!stat->pool)
      continue;
    g_autoptr (GArray) origins = fray_find_stat_origins (finder->rules, stat);
    if (origins->len > 0)
      add_entry (finder, stat, (FrayMaskedRead){ FRAY_MASK_POOL, .origins = g_steal_pointer (&origins) });
  }
}

GHashTable *
fray_find_masked_reads (const FrayRules *rules)
{
  if (!fray_rules_have_secrets (rules))
    return NULL;

  g_autoptr (GHashTable) masked = g_hash_table_new_full (NULL, NULL, NULL, free_masked_read);
  g_autoptr (GHashTable) written = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) noted_reads = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) other_uses = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) noted_variables = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) noted_rules = g_hash_table_new (NULL, NULL);
  Finder finder = {
    rules, masked, written, FALSE, { noted_reads, other_uses }, noted_variables, noted_rules
  };

  find_masked_pools (&finder);
  fray_visit_all_nodes (rules, visit_write, &finder);
  find_noted_reads (&finder);
  fray_visit_all_nodes (rules, visit_read, &finder);
  if (finder.masks_a_parameter)
    add_noted_reads (&finder);
  return g_hash_table_size (masked) > 0 ? g_steal_pointer (&masked) : NULL;
}
