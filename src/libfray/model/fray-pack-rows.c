/* The ways from a pack to its rows and its problems. */
#include "model/fray-model-private.h"

#include "check/fray-rules.h"

FrayRowList *
fray_pack_get_table (FrayPack *pack, const char *key)
{
  return fray_row_get_list (fray_pack_get_row (pack), key);
}

/**
 * fray_pack_get_rows:
 * @pack: a pack
 * @table: the key of a table in a pack's file, such as `fighters`, `stats` or `rules`
 *
 * Gets a table. The list is the same object for as long as the pack lives, and follows every change.
 *
 * Returns: (transfer none): a list of [class@Fray.Row], or of the subclass that the table has
 */
GListModel *
fray_pack_get_rows (FrayPack *pack, const char *table)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), NULL);
  g_return_val_if_fail (fray_schema_table (table) != NULL, NULL);

  return G_LIST_MODEL (fray_pack_get_table (pack, table));
}

/**
 * fray_pack_lookup_row:
 * @pack: a pack
 * @table: the key of a table, as for [method@Fray.Pack.get_rows]
 * @id: the id of a row
 *
 * Finds a row of any table. It is the same object as in the table's list.
 *
 * Returns: (transfer full) (nullable): the row, or %NULL if there is none of that id
 */
FrayRow *
fray_pack_lookup_row (FrayPack *pack, const char *table, const char *id)
{
  g_return_val_if_fail (FRAY_IS_PACK (pack), NULL);
  g_return_val_if_fail (fray_schema_table (table) != NULL, NULL);
  g_return_val_if_fail (id != NULL, NULL);

  return fray_row_list_lookup (fray_pack_get_table (pack, table), id);
}

/**
 * fray_pack_lookup_fighter:
 * @pack: a pack
 * @id: the id of a fighter
 *
 * Finds a fighter. It is the same object as in [property@Fray.Pack:fighters].
 *
 * Returns: (transfer full) (nullable): the fighter, or %NULL if there is none of that id
 */
FrayFighter *
fray_pack_lookup_fighter (FrayPack *pack, const char *id)
{
  return (FrayFighter *) fray_pack_lookup_row (pack, "fighters", id);
}

/**
 * fray_pack_lookup_skill:
 * @pack: a pack
 * @id: the id of a skill
 *
 * Finds a skill. It is the same object as in [property@Fray.Pack:skills].
 *
 * Returns: (transfer full) (nullable): the skill, or %NULL if there is none of that id
 */
FraySkill *
fray_pack_lookup_skill (FrayPack *pack, const char *id)
{
  return (FraySkill *) fray_pack_lookup_row (pack, "skills", id);
}

/**
 * fray_pack_lookup_effect:
 * @pack: a pack
 * @id: the id of an effect
 *
 * Finds an effect. It is the same object as in [property@Fray.Pack:effects].
 *
 * Returns: (transfer full) (nullable): the effect, or %NULL if there is none of that id
 */
FrayEffect *
fray_pack_lookup_effect (FrayPack *pack, const char *id)
{
  return (FrayEffect *) fray_pack_lookup_row (pack, "effects", id);
}

void
fray_problem_store_update (GListStore *store, FrayValue *root)
{
  g_autoptr (FrayRules) rules = fray_rules_new (root);
  const GPtrArray *found = fray_rules_get_problems (rules);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_autoptr (GPtrArray) problems = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (store)); i++) {
    FrayProblem *problem = g_list_model_get_item (G_LIST_MODEL (store), i);
    g_hash_table_insert (known, fray_problem_describe (problem, ""), problem);
  }
  for (guint i = 0; i < found->len; i++) {
    g_autofree char *description = fray_problem_describe (found->pdata[i], "");
    FrayProblem *same = g_hash_table_lookup (known, description);
    g_ptr_array_add (problems, same ? same : found->pdata[i]);
  }
  fray_store_replace (store, problems);
}
