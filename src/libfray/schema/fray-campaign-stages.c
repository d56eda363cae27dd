/* Finds what a campaign's id stands for. */
#include "schema/fray-campaign-stages.h"

FrayValue *
fray_pack_value_find_campaign (FrayValue *pack, const char *id)
{
  return fray_value_find (fray_value_get (pack, "campaigns"), id);
}

FrayValue *
fray_pack_value_find_battle (FrayValue *pack, const char *id)
{
  FrayValue *encounter = fray_value_find (fray_value_get (pack, "encounters"), id);
  return encounter ? encounter : fray_pack_value_find_campaign (pack, id);
}

const char *
fray_stage_encounter (FrayValue *stage)
{
  return fray_value_string (stage) ? fray_value_string (stage) : fray_value_get_string (stage, "encounter");
}

GPtrArray *
fray_pack_value_list_encounters (FrayValue *pack, const char *id)
{
  FrayValue *campaign = fray_pack_value_find_campaign (pack, id);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *ids = g_ptr_array_new ();

  if (!campaign && id)
    g_ptr_array_add (ids, (gpointer) id);
  FRAY_VALUE_EACH (stage, fray_value_get (campaign, "stages")) {
    const char *encounter = fray_stage_encounter (stage);
    if (encounter && g_hash_table_add (seen, (gpointer) encounter))
      g_ptr_array_add (ids, (gpointer) encounter);
  }
  return ids;
}

const char *
fray_pack_value_first_encounter (FrayValue *pack, const char *id)
{
  FrayValue *campaign = fray_pack_value_find_campaign (pack, id);
  return campaign ? fray_stage_encounter (fray_value_at (fray_value_get (campaign, "stages"), 0)) : id;
}
