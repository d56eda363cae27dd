/* The new rules share all that the old ones have checked, and hold a reference to them. They own only their
 * table of names, their problems, and what the check of the new row makes. */
#include "check/fray-added-encounter.h"

#include "check/fray-check-campaigns.h"
#include "schema/fray-shape-check.h"

static FrayValue *
with_encounter (FrayValue *pack, FrayValue *row)
{
  FrayValue *copy = fray_value_copy (pack);
  FrayValue *rows = fray_value_get (pack, "encounters");

  rows = fray_value_kind (rows) == FRAY_VALUE_LIST ? fray_value_copy (rows) : fray_value_new_list ();
  fray_value_append (fray_value_put (copy, "encounters", rows), fray_value_ref (row));
  return copy;
}

/* Whether @name is NULL, or all formulas already take it for something of type @base. */
static gboolean
is_declared (const FrayRules *rules, const char *name, FrayBase base)
{
  for (const FraySymbol *known = fray_rules_find (rules, name, FRAY_SYMBOL_NAMED); known; known = known->next)
    if (known->kind == FRAY_SYMBOL_NAMED && known->type.base == base && !known->only)
      return TRUE;
  return name == NULL;
}

static gboolean
declares_names (const FrayRules *rules, FrayValue *row)
{
  FRAY_VALUE_EACH (side, fray_value_get (row, "sides")) {
    if (!is_declared (rules, fray_value_get_string (side, "id"), FRAY_BASE_SIDE))
      return TRUE;
    FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters"))
      if (!is_declared (rules, fray_value_get_string (entrant, "as"), FRAY_BASE_FIGHTER))
        return TRUE;
  }
  return FALSE;
}

static gboolean
has_users_keys (FrayValue *value)
{
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index);
    if ((key && fray_key_is_users (key)) || has_users_keys (child))
      return TRUE;
  }
  return FALSE;
}

static gboolean
needs_whole_check (const FrayRules *rules, FrayValue *row)
{
  return fray_problems_count_errors (rules->problems) > 0 || fray_value_get (row, "requires") ||
         declares_names (rules, row) || has_users_keys (row);
}

static void
copy_symbol (gpointer name, gpointer symbol, gpointer symbols)
{
  g_hash_table_insert (symbols, name, symbol);
}

static FrayRules *
share_rules (FrayRules *old, FrayValue *row)
{
  FrayRules *rules = g_atomic_rc_box_dup (sizeof *old, old);

  rules->written = with_encounter (old->written, row);
  rules->pack = with_encounter (old->pack, row);
  rules->problems = fray_problems_new ();
  rules->symbols = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_foreach (old->symbols, copy_symbol, rules->symbols);
  g_hash_table_ref (rules->lifelines);
  rules->mentions = NULL;
  rules->strings = g_string_chunk_new (256);
  rules->blocks = g_ptr_array_new_with_free_func (g_free);
  rules->free_count = 0;
  rules->keepsakes = g_array_new (FALSE, FALSE, g_array_get_element_size (old->keepsakes));
  return rules;
}

FrayRules *
fray_rules_add_encounter (FrayRules *old, FrayValue *row)
{
  const char *id = fray_value_get_string (row, "id");

  /* A second meaning of a name would be linked to the first, which the old rules own. */
  if (g_hash_table_contains (old->symbols, id) || needs_whole_check (old, row)) {
    g_autoptr (FrayValue) pack = with_encounter (old->written, row);
    return fray_rules_new (pack);
  }
  FrayRules *rules = share_rules (old, row);
  g_autoptr (GArray) scope = g_array_new (FALSE, FALSE, sizeof (FrayName));
  FrayChecker checker = { .rules = rules, .pack = { "", rules->pack }, .scope = scope };
  FrayEncounterRow *encounter = FRAY_NEW (&checker, FrayEncounterRow, 1);

  fray_keep (&checker, fray_rules_ref (old), (GDestroyNotify) fray_rules_unref);
  *encounter =
    (FrayEncounterRow){ id, fray_string (&checker, "encounters.%s", id), row, old->encounters->len };
  fray_define (&checker, id, FRAY_SYMBOL_ENCOUNTER, encounter, encounter->path, FRAY_T (VOID));
  fray_shape_check_row (rules->pack, row, fray_schema_table ("encounters"), encounter->path, rules->problems);
  fray_go (&checker, FRAY_SPOT_OF (encounter));
  fray_check_encounter (&checker, encounter);
  return rules;
}
