/* Runs a study, by calling the part of the lab that its kind stands for. */
#include "app/balance/fray-study.h"

#include "balance/fray-batch.h"
#include "files/fray-file.h"

#include <glib/gi18n.h>

void
fray_study_free (FrayStudy *study)
{
  fray_value_unref (study->root);
  fray_value_unref (study->earlier);
  g_free (study->encounter);
  g_free (study->side);
  g_free (study->ranges[0]);
  g_free (study->ranges[1]);
  g_free (study->earlier_file);
  g_free (study);
}

static FrayRules *
check_earlier (FrayStudy *study, GCancellable *cancellable, GError **error)
{
  if (!study->earlier_file)
    return fray_variant_check (study->earlier, error);

  g_autoptr (FrayFile) file = fray_file_open (study->earlier_file, FRAY_FILE_PACK, cancellable, error);
  return file ? fray_variant_check (file->root, error) : NULL;
}

static FrayValue *
compare (FrayStudy *study, FrayRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) before = check_earlier (study, cancellable, error);

  if (before)
    return fray_compare_packs (before, rules, &study->simulation, cancellable, error);
  g_prefix_error (error, "%s", _ ("in the earlier version: "));
  return NULL;
}

FrayValue *
fray_study_run (FrayStudy *study, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) rules = fray_variant_check (study->root, error);
  FraySimulation *simulation = &study->simulation;

  if (!rules)
    return NULL;
  simulation->encounter = study->encounter;
  simulation->side = study->side;
  simulation->progress = &study->progress;
  if (study->own_seed)
    simulation->seed = fray_encounter_seed (fray_rules_get_encounter (rules, study->encounter));
  switch (study->kind) {
  case FRAY_STUDY_MATRIX:
    return fray_matrix (rules, simulation, NULL, study->keep_teams, cancellable, error);
  case FRAY_STUDY_SWEEP:
    return fray_sweep (rules, simulation, (const char **) study->ranges, cancellable, error);
  case FRAY_STUDY_COMPARE:
    return compare (study, rules, cancellable, error);
  case FRAY_STUDY_STATS:
    return fray_rank_stats (rules, simulation, study->step, cancellable, error);
  case FRAY_STUDY_TUNE:
    return fray_tune (rules, simulation, study->ranges[0], study->target, study->tolerance, cancellable,
                      error);
  default:
    return fray_simulate (rules, simulation, cancellable, error);
  }
}
