/* Words are hashed, and not their places in the pack, since two steps that say the same look the same. */
#include "check/fray-wordings.h"

#include "check/fray-flow.h"

static void
add_wording (GHashTable *hashes, const void *key, FrayValue *text)
{
  const char *words = fray_value_text (text, "en");

  if (words)
    g_hash_table_insert (hashes, (gpointer) key, GUINT_TO_POINTER (g_str_hash (words)));
}

static void
visit (FraySource source, void *hashes)
{
  const FrayNode *node = source.node;

  if (node->kind == FRAY_NODE_TEXT)
    add_wording (hashes, node->data, ((const FrayMessage *) node->data)->text);
  else if (fray_node_is_operation (node, FRAY_OP_PHASE_BEGIN))
    add_wording (hashes, node->data, fray_value_get (node->data, "id"));
}

GHashTable *
fray_hash_wordings (const FrayRules *rules, const FrayEncounterRow *encounter)
{
  GHashTable *hashes = g_hash_table_new (NULL, NULL);

  fray_visit_all_nodes (rules, visit, hashes);
  FRAY_VALUE_EACH (side, fray_value_get (encounter->whole, "sides"))
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      add_wording (hashes, FRAY_ENTRANT_KEY (side_index, entrant_index + 1),
                   fray_value_get (entrant, "name"));
  return hashes;
}
