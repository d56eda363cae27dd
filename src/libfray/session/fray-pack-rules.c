#include "session/fray-pack-rules.h"

#include "model/fray-pack-private.h"

#define KEY "fray-rules"

static gpointer
ref_rules (gpointer rules, gpointer unused)
{
  return rules ? fray_rules_ref (rules) : NULL;
}

FrayRules *
fray_pack_check (FrayPack *pack)
{
  g_autoptr (FrayRules) kept = g_object_dup_data (G_OBJECT (pack), KEY, ref_rules, NULL);

  if (kept && fray_rules_get_pack (kept) == fray_pack_get_root (pack))
    return g_steal_pointer (&kept);

  FrayRules *rules = fray_rules_new (fray_pack_get_root (pack));
  g_object_set_data_full (G_OBJECT (pack), KEY, fray_rules_ref (rules), (GDestroyNotify) fray_rules_unref);
  return rules;
}
