/* One pass over the rules finds what is written, and a second finds the reads of that. */
#include "check/fray-masked-reads.h"

#define LONGEST_CHAIN 16 /* Of variables, each worked out from the one before, that is followed. */

typedef struct {
  const FrayRules *rules;
  GHashTable *masked;  /* The result. */
  GHashTable *written; /* The FrayMember of each parameter, and FrayRecord of each field, that is set. */
  gboolean masks_a_parameter;
  FrayNotedReads noted;
  GHashTable *noted_variables; /* Their LET nodes, and the LOCAL nodes of their noted uses. */
  const FrayNode **lets;       /* For each local of the function that is being read: its LET, or NULL. */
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

static gboolean note_reads (Finder *finder, const FrayNode *node, guint depth);

/* Notes the reads in the formula of the variable that @use names. Gives whether there is any. */
static gboolean
note_variable (Finder *finder, const FrayNode *use, guint depth)
{
  const FrayNode *let = finder->lets[use->index];

  if (!let || depth == LONGEST_CHAIN || use->type.base == FRAY_BASE_THING ||
      use->type.base == FRAY_BASE_EFFECT)
    return FALSE;
  if (!g_hash_table_contains (finder->noted_variables, let) &&
      (may_act (let->args[0]) || !note_reads (finder, let->args[0], depth + 1))) {
    finder->lets[use->index] = NULL;
    return FALSE;
  }
  g_hash_table_add (finder->noted_variables, (gpointer) let);
  g_hash_table_add (finder->noted_variables, (gpointer) use);
  return TRUE;
}

/* Notes the reads of secrets within @node, and gives whether there is any. @depth counts the variables that
 * led here. */
static gboolean
note_reads (Finder *finder, const FrayNode *node, guint depth)
{
  if (fray_counts_a_zone (node) || FRAY_IS (node->type, TEXT))
    return FALSE;
  if (node->kind == FRAY_NODE_LOCAL)
    return note_variable (finder, node, depth);
  /* A variable within the formula is a part of it. */
  if (node->kind == FRAY_NODE_LET)
    finder->lets[node->index] = NULL;

  gboolean is_secret = fray_reads_secret_of_argument (finder->rules, node), is_any = is_secret;
  gboolean has_owner = is_secret || node->kind == FRAY_NODE_STAT || node->kind == FRAY_NODE_FIELD;
  if (is_secret)
    g_hash_table_add (finder->noted.reads, (gpointer) node);
  for (guint i = 0; i < node->count; i++) {
    /* A node has one entry, and that of an owner may be needed for the read. */
    gboolean is_owner_variable = has_owner && i == 0 && node->args[0]->kind == FRAY_NODE_LOCAL;
    if (!is_owner_variable)
      is_any |= note_reads (finder, node->args[i], depth);
  }
  return is_any;
}

static void
find_noted_reads_in (Finder *finder, const FrayFunction *function, const FrayNode *node)
{
  for (guint i = 0; i < node->count; i++)
    find_noted_reads_in (finder, function, node->args[i]);
  if (node->kind == FRAY_NODE_LET && !function->assigned->data[node->index])
    finder->lets[node->index] = node;
  if (fray_node_is_operation (node, FRAY_OP_SET_MEMBER) && !may_act (node->args[1]))
    note_reads (finder, node->args[1], 0);
}

static void
find_other_uses (Finder *finder, const FrayNode *node)
{
  if (node->kind == FRAY_NODE_LOCAL && !g_hash_table_contains (finder->noted_variables, node) &&
      g_hash_table_contains (finder->noted_variables, finder->lets[node->index]))
    g_hash_table_add (finder->noted.other_uses, (gpointer) node);
  for (guint i = 0; i < node->count; i++)
    find_other_uses (finder, node->args[i]);
}

static void
find_noted_reads (Finder *finder)
{
  for (guint i = 0; i < finder->rules->functions->len; i++) {
    const FrayFunction *function = finder->rules->functions->pdata[i];
    if (!function->body)
      continue;
    finder->lets = g_new0 (const FrayNode *, function->assigned->len + 1);
    find_noted_reads_in (finder, function, function->body);
    find_other_uses (finder, function->body);
    g_clear_pointer (&finder->lets, g_free);
  }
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
    FrayMaskKind kind = node->kind == FRAY_NODE_LET ? FRAY_MASK_NOTED_VARIABLE : FRAY_MASK_NOTED_USE;
    add_entry (finder, node, (FrayMaskedRead){ kind, node });
  }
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
  Finder finder = { rules, masked, written, FALSE, { noted_reads, other_uses }, noted_variables };

  find_masked_pools (&finder);
  fray_visit_all_nodes (rules, visit_write, &finder);
  find_noted_reads (&finder);
  fray_visit_all_nodes (rules, visit_read, &finder);
  if (finder.masks_a_parameter)
    add_noted_reads (&finder);
  return g_hash_table_size (masked) > 0 ? g_steal_pointer (&masked) : NULL;
}
