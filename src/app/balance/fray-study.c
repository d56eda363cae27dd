/* Runs a study, by calling the part of the lab that its kind stands for. */
#include "app/balance/fray-study.h"

#include "balance/fray-audit.h"
#include "balance/fray-batch.h"
#include "balance/fray-pack-overview.h"
#include "balance/fray-statistic-names.h"
#include "base/fray-error.h"
#include "base/fray-task.h"
#include "files/fray-file.h"
#include "formats/report/fray-html-report.h"

#include <glib/gi18n.h>

/* clang-format off */
static const struct { const char *title, *help; guint64 battles; } kinds[FRAY_N_STUDIES] = {
  { N_("Overview"), N_("Every encounter and campaign at once, against the bounds of your tests."), FRAY_USUAL_OVERVIEW_BATTLES },
  { N_("Simulate"), N_("Who wins, how long it takes, and what does the damage."), FRAY_USUAL_BATTLES },
  { N_("Matrix"), N_("Every fighter against every other, under this encounter’s rules."), FRAY_USUAL_CELL_BATTLES },
  { N_("Sweep"), N_("A statistic over a range of one value, or of two."), FRAY_USUAL_CELL_BATTLES },
  { N_("Compare"), N_("What your edits did, with the same seeds before and after."), FRAY_USUAL_BATTLES },
  { N_("Stats"), N_("Which of the fighters’ stats and skill parameters matter most."), FRAY_USUAL_CELL_BATTLES },
  { N_("Tune"), N_("Find the values that meet your goals, such as a win rate."), FRAY_USUAL_BATTLES },
  { N_("Audit"), N_("Find skills that dominate or harm, values that do nothing, and other flaws."), FRAY_USUAL_SEARCH_BATTLES },
  { N_("Line-ups"), N_("The best and worst parties from a pool, and what each member is worth."), FRAY_USUAL_SEARCH_BATTLES },
};
/* clang-format on */

const char *
fray_study_kind_get_title (FrayStudyKind kind)
{
  return _ (kinds[kind].title);
}

const char *
fray_study_kind_get_help (FrayStudyKind kind)
{
  return _ (kinds[kind].help);
}

guint64
fray_study_kind_get_battles (FrayStudyKind kind)
{
  return kinds[kind].battles;
}

FrayStudy *
fray_study_new (FrayStudyKind kind, FrayValue *root)
{
  FrayStudy *study = g_new (FrayStudy, 1);

  *study = (FrayStudy){ kind,
                        fray_value_ref (root),
                        .simulation.battles = kinds[kind].battles,
                        .own_seed = TRUE,
                        .ranges = g_ptr_array_new_with_free_func (g_free),
                        .goals = fray_value_new_list (),
                        .step = 0.1,
                        .progress.is_watched = TRUE };
  return study;
}

void
fray_study_free (FrayStudy *study)
{
  fray_value_unref (study->root);
  fray_value_unref (study->goals);
  fray_value_unref (study->earlier);
  fray_value_unref (study->earlier_overview);
  fray_value_unref (fray_progress_take_partial (&study->progress));
  g_free (study->encounter);
  g_free (study->statistic);
  g_ptr_array_unref (study->ranges);
  g_strfreev (study->rows);
  g_strfreev (study->columns);
  g_strfreev (study->pool);
  g_free (study->earlier_file);
  g_clear_object (&study->report_file);
  g_free (study);
}

static FrayRules *
check_earlier (FrayStudy *study, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayFile) file =
    study->earlier_file ? fray_file_open (study->earlier_file, FRAY_FILE_PACK, cancellable, error) : NULL;
  FrayRules *rules = NULL;

  if (file || !study->earlier_file)
    rules = fray_variant_check (file ? file->root : study->earlier, error);
  if (!rules)
    g_prefix_error (error, "%s", _ ("in the earlier version: "));
  return rules;
}

static FrayValue *
compare (FrayStudy *study, FrayRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) before = check_earlier (study, cancellable, error);

  return before ? fray_compare_packs (before, rules, &study->simulation, cancellable, error) : NULL;
}

/* A share may be typed without its percent sign, and a level without "level=". */
static char *
spell_goal (FrayStudy *study, FrayRules *rules, FrayValue *goal, GError **error)
{
  const char *target = fray_value_get_string (goal, "target"),
             *setting = fray_value_get_string (goal, "setting");
  const char *tolerance = fray_value_get_string (goal, "tolerance");
  FraySimulation simulation = study->simulation;

  simulation.encounter = fray_value_get_string (goal, "encounter");
  simulation.statistic = fray_value_get_string (goal, "statistic");
  g_autoptr (FrayValue) plan = fray_plan_new ("tune", rules, &simulation, error);
  if (!plan)
    return NULL;
  g_autofree char *statistic = fray_plan_get_statistic (plan);
  gboolean is_win_rate = !fray_value_get (plan, "statistic");
  const char *unit = is_win_rate || fray_value_get_bool (plan, "share") ? "%" : "";
  if (!*target && !is_win_rate) {
    g_autofree char *name = fray_statistic_name (study->root, simulation.encounter, statistic);
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("Give a target for “%s”."), name);
    return NULL;
  }

  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s:%s=%s%s", simulation.encounter, statistic, *target ? target : "50",
                   strchr (target, '%') ? "" : unit);
  if (*tolerance)
    g_string_append_printf (text, "~%s%s", tolerance, strchr (tolerance, '%') ? "" : unit);
  if (*setting)
    g_string_append_printf (text, "@%s%s", strchr (setting, '=') ? "" : "level=", setting);
  return g_string_free (text, FALSE);
}

static FrayValue *
tune (FrayStudy *study, FrayRules *rules, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) goals = g_new0 (char *, fray_value_length (study->goals) + 1);

  FRAY_VALUE_EACH (goal, study->goals) {
    goals[goal_index] = spell_goal (study, rules, goal, error);
    if (!goals[goal_index])
      return NULL;
  }
  return fray_tune (rules, &study->simulation, (const char **) study->ranges->pdata, (const char **) goals,
                    FRAY_USUAL_TOLERANCE, cancellable, error);
}

static FrayValue *
survey (FrayStudy *study, FrayRules *rules, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) earlier = NULL;

  if (study->earlier_overview)
    earlier = study->earlier == study->root ? fray_rules_ref (rules) : fray_rules_new (study->earlier);
  FrayOverviewOptions options = { study->own_seed, .earlier = study->earlier_overview,
                                  .earlier_rules = earlier };
  return fray_measure_overview (rules, &study->simulation, &options, cancellable, error);
}

static FrayValue *
write_report (FrayStudy *study, FrayRules *rules, GCancellable *cancellable, GError **error)
{
  gboolean compares = study->earlier_file || !fray_value_equal (study->earlier, study->root);
  g_autoptr (FrayRules) earlier =
    compares ? check_earlier (study, cancellable, study->earlier_file ? error : NULL) : NULL;
  g_autofree char *earlier_name =
    study->earlier_file ? g_filename_display_basename (study->earlier_file) : NULL;
  FrayReportOptions options = { NULL, study->own_seed, .skips_audit = !study->audits, .earlier = earlier,
                                .earlier_name = earlier_name };

  if (study->earlier_file && !earlier)
    return NULL;
  g_autofree char *page = fray_html_report_new (rules, &study->simulation, &options, cancellable, error);
  if (!page || !fray_file_replace (study->report_file, page, strlen (page), error))
    return NULL;
  return fray_value_new_null ();
}

static FrayValue *
run (FrayStudy *study, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) rules = fray_variant_check (study->root, error);
  FraySimulation *simulation = &study->simulation;

  if (!rules)
    return NULL;
  simulation->encounter = study->encounter;
  simulation->statistic = study->statistic;
  simulation->progress = &study->progress;
  if (study->own_seed)
    simulation->seed = fray_encounter_seed (fray_rules_get_encounter (rules, study->encounter));
  if (study->report_file)
    return write_report (study, rules, cancellable, error);
  switch (study->kind) {
  case FRAY_STUDY_OVERVIEW:
    return survey (study, rules, cancellable, error);
  case FRAY_STUDY_MATRIX:
    return fray_matrix (rules, simulation, (const char **) study->rows, (const char **) study->columns,
                        study->keep_teams, cancellable, error);
  case FRAY_STUDY_SWEEP:
    return fray_sweep (rules, simulation, (const char **) study->ranges->pdata, cancellable, error);
  case FRAY_STUDY_COMPARE:
    return compare (study, rules, cancellable, error);
  case FRAY_STUDY_STATS:
    return fray_rank_stats (rules, simulation, study->step, cancellable, error);
  case FRAY_STUDY_TUNE:
    return tune (study, rules, cancellable, error);
  case FRAY_STUDY_AUDIT:
    return fray_audit (rules, simulation, cancellable, error);
  case FRAY_STUDY_LINE_UPS:
    return fray_line_ups (rules, simulation, (const char **) study->pool, (guint) study->party_size,
                          cancellable, error);
  default:
    return fray_simulate (rules, simulation, cancellable, error);
  }
}

static void
work (GTask *task, gpointer source, gpointer study, GCancellable *cancellable)
{
  GError *error = NULL;
  FrayValue *result = run (study, cancellable, &error);

  if (result)
    g_task_return_pointer (task, result, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

void
fray_study_start (FrayStudy *study, GTask *task)
{
  g_task_set_task_data (task, study, (GDestroyNotify) fray_study_free);
  fray_task_run (task, work);
}
