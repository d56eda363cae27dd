/* One pass over the rules finds what is written, and a second finds the reads of that. */
#include "check/fray-masked-reads.h"

typedef struct {
  const FrayRules *rules;
  GHashTable *masked;  /* The result. */
  GHashTable *written; /* The FrayMember of each parameter, and FrayRecord of each field, that is set. */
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

/* Takes @origins. Where they are given and empty, nothing needs masking. */
static void
add_read (Finder *finder, FrayMaskKind kind, const FrayNode *read, GArray *origins)
{
  if (origins && origins->len == 0)
    g_array_unref (origins);
  else
    add_entry (finder, read->args[0], (FrayMaskedRead){ kind, read, origins });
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
      add_read (finder, FRAY_MASK_PARAMETER, node, fray_find_stored_origins (rules, source));
  } else if (node->kind == FRAY_NODE_FIELD && FRAY_IS (node->args[0]->type, RECORD)) {
    if (g_hash_table_contains (finder->written, rules->records->pdata[node->args[0]->type.of]))
      add_read (finder, FRAY_MASK_FIELD, node, fray_find_stored_origins (rules, source));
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
  Finder finder = { rules, masked, written };

  find_masked_pools (&finder);
  fray_visit_all_nodes (rules, visit_write, &finder);
  fray_visit_all_nodes (rules, visit_read, &finder);
  return g_hash_table_size (masked) > 0 ? g_steal_pointer (&masked) : NULL;
}
