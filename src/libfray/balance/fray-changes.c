#include "balance/fray-changes.h"

#include "balance/fray-batch.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

void
fray_changes_add (FrayValue *changes, FrayValue *value, const char *path_format, ...)
{
  g_autoptr (FrayValue) taken = value;
  va_list args;

  va_start (args, path_format);
  g_autofree char *path = g_strdup_vprintf (path_format, args);
  va_end (args);
  g_autofree char *assignment = fray_variant_assignment (path, taken);
  if (!fray_value_has_string (changes, assignment))
    fray_value_append (changes, fray_value_new_string (assignment));
}

/* The sides that the encounter's own row lists, or NULL if it inherits them all. */
static FrayValue *
get_own_sides (FrayRules *rules, const char *encounter)
{
  FrayValue *encounters = fray_value_get (fray_rules_get_pack (rules), "encounters");

  return fray_value_get (fray_value_find (encounters, encounter), "sides");
}

void
fray_changes_set_side (FrayValue *changes, FrayRules *rules, const char *encounter, const char *side,
                       const char *key, FrayValue *value)
{
  if (!get_own_sides (rules, encounter)) {
    FrayValue *named = fray_value_new_list ();
    FRAY_VALUE_EACH (inherited, fray_value_get (fray_rules_get_encounter (rules, encounter), "sides"))
      fray_value_add_string (fray_value_append (named, fray_value_new_map ()), "id",
                             fray_value_get_string (inherited, "id"));
    fray_changes_add (changes, named, "encounters.%s.sides", encounter);
  }
  fray_changes_add (changes, value, "encounters.%s.sides.%s.%s", encounter, side, key);
}

void
fray_changes_set_entrants (FrayValue *changes, FrayRules *rules, const char *encounter, const char *side,
                           FrayValue *entrants)
{
  g_autoptr (FrayValue) taken = entrants;
  FrayValue *own = fray_value_get (fray_value_find (get_own_sides (rules, encounter), side), "fighters");

  if (fray_value_length (own) != fray_value_length (taken)) {
    fray_changes_set_side (changes, rules, encounter, side, "fighters", g_steal_pointer (&taken));
    return;
  }
  FRAY_VALUE_EACH (entrant, taken) {
    g_autoptr (FrayValue) old = fray_entrant_copy (fray_value_at (own, entrant_index));
    if (!fray_value_equal (entrant, old))
      fray_changes_add (changes, fray_value_ref (entrant), "encounters.%s.sides.%s.fighters.%u", encounter,
                        side, entrant_index);
  }
}

FrayRules *
fray_changes_apply (FrayValue *pack, FrayValue *changes, GError **error)
{
  g_autoptr (FrayValue) changed = fray_path_set (pack, "tests", NULL, error);

  for (guint i = 0; changed && i < fray_value_length (changes); i++) {
    g_autoptr (FrayValue) before = changed;
    changed = fray_path_assign (before, fray_value_string (fray_value_at (changes, i)), error);
  }
  return changed ? fray_variant_check (changed, error) : NULL;
}

static FrayValue *
copy_without_side (FrayValue *encounter, const char *side)
{
  FrayValue *copy = fray_value_copy (encounter);
  FrayValue *others = fray_value_put (copy, "sides", fray_value_new_list ());

  FRAY_VALUE_EACH (other, fray_value_get (encounter, "sides"))
    if (g_strcmp0 (fray_value_get_string (other, "id"), side) != 0)
      fray_value_append (others, fray_value_ref (other));
  return copy;
}

const char *
fray_find_campaign_side (FrayRules *rules, const char *id)
{
  return fray_value_get_string (fray_pack_value_find_campaign (fray_rules_get_pack (rules), id), "side");
}

FrayValue *
fray_list_whole_encounters (FrayRules *rules, const char *id)
{
  g_autoptr (GPtrArray) ids = fray_pack_value_list_encounters (fray_rules_get_pack (rules), id);
  FrayValue *encounters = fray_value_new_list ();

  for (guint i = 0; i < ids->len; i++) {
    FrayValue *encounter = fray_rules_get_encounter (rules, ids->pdata[i]);
    fray_value_append (encounters, i == 0
                                     ? fray_value_ref (encounter)
                                     : copy_without_side (encounter, fray_find_campaign_side (rules, id)));
  }
  return encounters;
}
