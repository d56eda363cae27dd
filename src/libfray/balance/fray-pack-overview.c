/* Simulates every encounter and campaign, and then measures every test's bounds. */
#include "balance/fray-pack-overview.h"

#include "balance/fray-batch.h"
#include "balance/fray-lab.h"
#include "balance/fray-reads.h"
#include "check/fray-rules-private.h"

typedef struct {
  FrayRules *rules;
  FraySimulation simulation;
  const FrayOverviewOptions *options;
  GCancellable *cancellable;
  FrayValue *encounters, *tests; /* The entries of the result. Those still to be measured are "pending". */
  GHashTable *unchanged;         /* The ids of the encounters that no edit has touched. */
} Survey;

static FrayValue *
describe (const Survey *survey)
{
  FrayValue *result = fray_value_new_map ();

  fray_value_add_string (result, "report", "overview");
  fray_value_add_string (result, "pack", fray_value_get_string (fray_rules_get_pack (survey->rules), "id"));
  if (!survey->options->own_seeds)
    fray_value_add (result, "seed", fray_whole_to_value (survey->simulation.seed));
  fray_value_add_number (result, "battles", survey->simulation.battles);
  fray_value_add (result, "encounters", fray_value_copy (survey->encounters));
  fray_value_add (result, "tests", fray_value_copy (survey->tests));
  return result;
}

/* Lists the row @id. Its earlier entry stands if @holds; otherwise that is shown only until there is a new
 * one. */
static void
list_entry (FrayValue *entries, FrayValue *earlier_entries, const char *id, gboolean holds)
{
  FrayValue *earlier = fray_value_find (earlier_entries, id);
  FrayValue *entry = fray_value_append (entries, earlier ? fray_value_copy (earlier) : fray_value_new_map ());

  fray_value_put (entry, "id", fray_value_new_string (id));
  /* An error may quote any part of the pack. */
  if (!earlier || !holds || fray_value_get (earlier, "error"))
    fray_value_put (entry, "pending", fray_value_new_bool (TRUE));
}

/* Whether @test plays its encounter just as it is. */
static gboolean
has_no_setting (FrayValue *test)
{
  for (guint i = 0; fray_value_key_at (test, i); i++)
    if (fray_word_index ("id name description encounter seed battles bounds", fray_value_key_at (test, i),
                         -1) < 0)
      return FALSE;
  return TRUE;
}

static void
list_entries (Survey *survey)
{
  static const char *const tables[] = { "encounters", "campaigns" };
  const FrayOverviewOptions *options = survey->options;
  FrayValue *pack = fray_rules_get_pack (survey->rules);
  FrayValue *earlier_pack = options->earlier ? fray_rules_get_pack (options->earlier_rules) : NULL;

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i])) {
      const char *id = fray_value_get_string (row, "id");
      gboolean holds =
        earlier_pack && !g_cancellable_is_cancelled (survey->cancellable) &&
        (earlier_pack == pack || fray_reads_are_equal (options->earlier_rules, survey->rules, id));
      if (holds)
        g_hash_table_add (survey->unchanged, (gpointer) id);
      list_entry (survey->encounters, fray_value_get (options->earlier, "encounters"), id, holds);
    }
  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests")) {
    const char *id = fray_value_get_string (test, "id"),
               *encounter = fray_value_get_string (test, "encounter");
    if (fray_value_length (fray_value_get (test, "bounds")) == 0)
      continue;
    FrayValue *earlier_test = fray_value_find (fray_value_get (earlier_pack, "tests"), id);
    gboolean holds = encounter && g_hash_table_contains (survey->unchanged, encounter) &&
                     has_no_setting (test) && earlier_test && fray_value_equal (earlier_test, test);
    list_entry (survey->tests, fray_value_get (options->earlier, "tests"), id, holds || earlier_pack == pack);
  }
}

/* The side that the player has: a campaign's own, or the first that a person plays, or else the first. */
static const char *
find_players_side (const Survey *survey, const char *id, FrayValue *result)
{
  FrayValue *campaign =
    fray_value_find (fray_value_get (fray_rules_get_pack (survey->rules), "campaigns"), id);
  FrayValue *contenders = fray_value_get (result, "sides");

  if (fray_value_get (contenders, fray_value_get_string (campaign, "side")))
    return fray_value_get_string (campaign, "side");
  FRAY_VALUE_EACH (side, fray_value_get (fray_rules_get_encounter (survey->rules, id), "sides"))
    if (g_strcmp0 (fray_value_get_string (side, "strategy"), "person") == 0 &&
        fray_value_get (contenders, fray_value_get_string (side, "id")))
      return fray_value_get_string (side, "id");
  return fray_value_key_at (contenders, 0);
}

static gboolean
measure_encounter (const Survey *survey, const char *id, FrayValue *entry, GError **error)
{
  FraySimulation simulation = survey->simulation;

  simulation.encounter = id;
  if (survey->options->own_seeds)
    simulation.seed = fray_encounter_seed (fray_rules_get_encounter (survey->rules, id));
  g_autoptr (FrayValue) plan = fray_plan_new ("simulate", survey->rules, &simulation, error);
  g_autoptr (FrayTotals) totals =
    plan ? fray_batch_run (survey->rules, &simulation, 0, simulation.battles, survey->cancellable, error)
         : NULL;
  if (!totals)
    return FALSE;
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  g_ptr_array_add (cells, totals);
  FrayValue *result = fray_plan_report (plan, cells, FALSE);
  fray_value_add_string (entry, "side", find_players_side (survey, id, result));
  fray_value_add (entry, "result", result);
  return TRUE;
}

static gboolean
measure_test (const Survey *survey, const char *id, FrayValue *entry, GError **error)
{
  FrayValue *test = fray_value_find (fray_value_get (fray_rules_get_pack (survey->rules), "tests"), id);

  fray_value_add (entry, "encounter", fray_value_ref (fray_value_get (test, "encounter")));
  fray_value_add (entry, "as_written", fray_value_new_bool (has_no_setting (test)));
  return fray_value_add (
           entry, "bounds",
           fray_bounds_measure (survey->rules, id, &survey->simulation, survey->cancellable, error)) != NULL;
}

static gboolean
measure_pending (Survey *survey, FrayValue *entries, GError **error)
{
  FrayProgress *progress = survey->simulation.progress;

  for (guint i = 0; i < fray_value_length (entries); i++) {
    const char *id = fray_value_get_string (fray_value_at (entries, i), "id");
    if (!fray_value_get (fray_value_at (entries, i), "pending"))
      continue;
    if (fray_progress_wants_partial (progress))
      fray_progress_give_partial (progress, describe (survey));

    g_autoptr (GError) failure = NULL;
    FrayValue *entry = fray_value_new_map ();
    fray_value_add_string (entry, "id", id);
    if (!(entries == survey->tests ? measure_test : measure_encounter) (survey, id, entry, &failure))
      fray_value_add_string (entry, "error", failure->message);
    fray_value_replace_at (entries, i, entry);
    if (g_cancellable_set_error_if_cancelled (survey->cancellable, error))
      return FALSE;
  }
  return TRUE;
}

static void
expect_battles (const Survey *survey)
{
  FrayValue *tests = fray_value_get (fray_rules_get_pack (survey->rules), "tests");
  FrayProgress *progress = survey->simulation.progress;
  double battles = 0;

  FRAY_VALUE_EACH (entry, survey->encounters)
    if (fray_value_get (entry, "pending"))
      battles += (double) survey->simulation.battles;
  FRAY_VALUE_EACH (entry, survey->tests)
    if (fray_value_get (entry, "pending"))
      battles += fray_value_get_number (fray_value_find (tests, fray_value_get_string (entry, "id")),
                                        "battles", FRAY_USUAL_BATTLES);
  if (progress)
    progress->total = progress->done + (guint64) CLAMP (battles, 0, (double) FRAY_MOST_BATTLES);
}

FrayValue *
fray_measure_overview (FrayRules *rules, const FraySimulation *simulation, const FrayOverviewOptions *options,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) encounters = fray_value_new_list ();
  g_autoptr (FrayValue) tests = fray_value_new_list ();
  g_autoptr (GHashTable) unchanged = g_hash_table_new (g_str_hash, g_str_equal);
  Survey survey = { rules, *simulation, options, cancellable, encounters, tests, unchanged };

  survey.simulation.side = survey.simulation.statistic = NULL;
  list_entries (&survey);
  expect_battles (&survey);
  if (!measure_pending (&survey, encounters, error) || !measure_pending (&survey, tests, error))
    return NULL;
  return describe (&survey);
}

guint
fray_overview_count_faults (FrayValue *overview)
{
  guint faults = 0;

  FRAY_VALUE_EACH (entry, fray_value_get (overview, "encounters"))
    faults += fray_value_get (entry, "error") != NULL;
  FRAY_VALUE_EACH (entry, fray_value_get (overview, "tests")) {
    faults += fray_value_get (entry, "error") != NULL;
    FRAY_VALUE_EACH (bound, fray_value_get (entry, "bounds"))
      faults += fray_value_get (bound, "fault") != NULL;
  }
  return faults;
}
