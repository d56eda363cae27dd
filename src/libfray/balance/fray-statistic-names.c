/* Lists and names statistics from the pack as it is written. */
#include "balance/fray-statistic-names.h"

#include "balance/fray-lab.h"
#include "balance/fray-report.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-lineage.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

const char *
fray_encounter_name (FrayValue *pack, const char *id)
{
  return fray_report_name_row (pack, fray_pack_value_find_campaign (pack, id) ? "campaigns" : "encounters",
                               id);
}

FrayValue *
fray_encounter_find_entrants (FrayValue *pack, const char *encounter, const char *side)
{
  FrayValue *rows = fray_value_get (pack, "encounters"), *found = NULL;
  FrayValue *campaign = fray_pack_value_find_campaign (pack, encounter);
  FrayLineage lineage =
    fray_lineage_of (rows, fray_value_find (rows, fray_pack_value_first_encounter (pack, encounter)));

  /* The other sides have other fighters in each stage. */
  if (campaign && g_strcmp0 (side, fray_value_get_string (campaign, "side")) != 0)
    return NULL;
  for (guint depth = 0; !found && depth < lineage.length; depth++)
    found =
      fray_value_get (fray_value_find (fray_value_get (lineage.rows[depth], "sides"), side), "fighters");
  return found;
}

/* Takes @path and @name. */
static void
add (FrayValue *list, char *path, char *name)
{
  FrayValue *statistic = fray_value_append (list, fray_value_new_map ());

  fray_value_add_string (statistic, "id", path);
  fray_value_add_string (statistic, "name", name);
  g_free (path);
  g_free (name);
}

static const char *
name_side (FrayValue *pack, const char *encounter, const char *id)
{
  FrayValue *side = fray_tunables_find_side (pack, encounter, id);
  return fray_value_get (side, "name") ? fray_value_name (side) : id;
}

static void
add_fighters (FrayValue *list, FrayValue *pack, const char *encounter, const char *side)
{
  static const char *const figures[][2] = {
    { "damage", N_ ("Damage") },   { "damage_taken", N_ ("Damage taken") },
    { "healing", N_ ("Healing") }, { "kills", N_ ("Kills") },
    { "deaths", N_ ("Deaths") },
  };

  FRAY_VALUE_EACH (entrant, fray_encounter_find_entrants (pack, encounter, side)) {
    const char *template =
      fray_value_string (entrant) ? fray_value_string (entrant) : fray_value_get_string (entrant, "fighter");
    const char *name = fray_value_get (entrant, "name") ? fray_value_name (entrant)
                                                        : fray_report_name_row (pack, "fighters", template);
    for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
      add (list, g_strdup_printf ("fighters.%s.%u.%s", side, entrant_index + 1, figures[i][0]),
           g_strdup_printf (_ ("%s: %s"), name, _ (figures[i][1])));
  }
}

static void
add_stages (FrayValue *list, FrayValue *pack, const char *campaign)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, campaign);

  for (guint i = 0; fray_pack_value_find_campaign (pack, campaign) && i < encounters->len; i++) {
    const char *id = encounters->pdata[i], *name = fray_encounter_name (pack, id);
    add (list, g_strconcat ("stages.", id, ".win_rate", NULL), g_strdup_printf (_ ("Win rate at %s"), name));
    add (list, g_strconcat ("stages.", id, ".reach_rate", NULL),
         g_strdup_printf (_ ("Runs that reach %s"), name));
  }
}

FrayValue *
fray_statistics_list (FrayValue *pack, const char *encounter)
{
  static const char *const general[][2] = {
    { "rounds.mean", N_ ("Rounds") },
    { "rounds.median", N_ ("Rounds, median") },
    { "rounds.p95", N_ ("Rounds, 95th percentile") },
    { "draw_rate", N_ ("Draws") },
  };
  g_auto (GStrv) sides = fray_tunables_list_sides (pack, encounter);
  FrayValue *list = fray_value_new_list ();

  for (guint i = 0; sides[i]; i++)
    add (list, g_strconcat ("sides.", sides[i], ".win_rate", NULL),
         g_strdup_printf (_ ("Win rate of %s"), name_side (pack, encounter, sides[i])));
  FRAY_VALUE_EACH (measure, fray_value_get (pack, "measures"))
    if (fray_row_value_id (measure))
      add (list, g_strconcat ("measures.", fray_row_value_id (measure), ".mean", NULL),
           g_strdup (fray_value_name (measure)));
  add_stages (list, pack, encounter);
  for (guint i = 0; i < G_N_ELEMENTS (general); i++)
    add (list, g_strdup (general[i][0]), g_strdup (_ (general[i][1])));
  for (guint i = 0; sides[i]; i++)
    add (list, g_strconcat ("sides.", sides[i], ".health_left.mean", NULL),
         g_strdup_printf (_ ("Health left to %s"), name_side (pack, encounter, sides[i])));
  for (guint i = 0; sides[i]; i++)
    add_fighters (list, pack, encounter, sides[i]);
  return list;
}

char *
fray_statistic_name (FrayValue *pack, const char *encounter, const char *path)
{
  if (!pack)
    return g_strdup (path);
  if (g_str_equal (path, "unused_skills"))
    return g_strdup (_ ("Skills never used"));

  g_autoptr (FrayValue) usual = fray_statistics_list (pack, encounter);
  FrayValue *found = fray_value_find (usual, path);
  return g_strdup (found ? fray_value_name (found) : path);
}
