/* Reads what Tune is asked for: its goals and the ranges of its values. */
#include "balance/fray-batch.h"
#include "balance/fray-reads.h"
#include "balance/fray-tuner.h"
#include "base/fray-error.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>
#include <math.h>

#define FINEST_PARTS 1000
/* Of its target, for a statistic that is no share. */
#define USUAL_LEEWAY 0.02

#define REFUSE(...) (g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, __VA_ARGS__), FALSE)

/* An encounter that inherits all its sides must name them before it can give one a level. */
static FrayValue *
name_inherited_sides (FrayValue *pack, const char *setting)
{
  g_auto (GStrv) parts = g_strsplit (setting, ".", 4);
  gboolean is_of_side =
    g_strv_length (parts) == 4 && g_str_equal (parts[0], "encounters") && g_str_equal (parts[2], "sides");
  g_autofree char *path = is_of_side ? g_strconcat ("encounters.", parts[1], ".sides", NULL) : NULL;

  if (!path || fray_path_get (pack, path))
    return fray_value_ref (pack);
  g_autoptr (FrayValue) inherited = fray_tunables_list_strategies (pack, parts[1]);
  FrayValue *sides = fray_value_new_list ();
  FRAY_VALUE_EACH (side, inherited)
    fray_value_add_string (fray_value_append (sides, fray_value_new_map ()), "id",
                           fray_value_get_string (side, "id"));
  FrayValue *named = fray_path_set (pack, path, sides, NULL);
  return named ? named : fray_value_ref (pack);
}

FrayValue *
fray_tune_case_apply (const FrayTuneCase *tune_case, FrayValue *pack, GError **error)
{
  g_autoptr (FrayValue) changed = fray_value_ref (pack);

  FRAY_VALUE_EACH (setting, tune_case->settings) {
    g_autoptr (FrayValue) before = name_inherited_sides (changed, fray_value_string (setting));
    fray_value_unref (changed);
    changed = fray_path_assign (before, fray_value_string (setting), error);
    if (!changed)
      return NULL;
  }
  return g_steal_pointer (&changed);
}

/* "level" is that of @side, and "heroes.level" that of the side heroes: in a campaign, as it sets out. */
static char *
expand_setting_path (FrayValue *pack, const char *encounter, const char *side, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);

  encounter = fray_pack_value_first_encounter (pack, encounter);
  if (g_strv_length (parts) == 2 && g_str_equal (parts[1], "level") &&
      fray_tunables_find_side (pack, encounter, parts[0]))
    side = parts[0];
  else if (!g_str_equal (path, "level"))
    return fray_path_expand (pack, path);
  return g_strdup_printf ("encounters.%s.sides.%s.level", encounter, side);
}

/* @text is such as "level=3,constants.rain=1". */
static gboolean
read_settings (FrayTuneCase *tune_case, FrayValue *pack, const char *side, const char *text, GError **error)
{
  g_auto (GStrv) settings = g_strsplit (text, ",", -1);

  for (guint i = 0; settings[i]; i++) {
    g_auto (GStrv) halves = g_strsplit (settings[i], "=", 2);
    if (g_strv_length (halves) != 2)
      return REFUSE (_ ("“%s” is not of the form PATH=VALUE, such as level=3"), settings[i]);
    g_autofree char *path = expand_setting_path (pack, tune_case->encounter, side, g_strstrip (halves[0]));
    g_autofree char *setting = g_strconcat (path, "=", g_strstrip (halves[1]), NULL);
    fray_value_append (tune_case->settings, fray_value_new_string (setting));

    g_autoptr (FrayValue) changed = fray_tune_case_apply (tune_case, pack, error);
    double number;
    if (!changed || (fray_path_read_number (changed, path, &number) &&
                     !fray_reads_check_number (changed, tune_case->encounter, path, number, error)))
      return FALSE;
  }
  return TRUE;
}

/* Drops the last case if an earlier one is the same. Gives the index of the one that stays. */
static guint
share_last_case (FrayTuner *tuner)
{
  FrayTuneCase *last = &tuner->cases[tuner->n_cases - 1];

  for (guint i = 0; i + 1 < tuner->n_cases; i++) {
    if (!g_str_equal (tuner->cases[i].encounter, last->encounter) ||
        !fray_value_equal (tuner->cases[i].settings, last->settings))
      continue;
    g_free (last->encounter);
    fray_value_unref (last->settings);
    tuner->n_cases--;
    return i;
  }
  return tuner->n_cases - 1;
}

static gboolean
read_number (const char *text, double *number)
{
  g_autoptr (FrayValue) value = fray_value_new_string (text);
  return fray_value_to_number (value, number);
}

/* @leeway may be empty. */
static gboolean
read_target (FrayTuneGoal *goal, const char *target, const char *leeway, double usual, GError **error)
{
  if (!read_number (target, &goal->target))
    return REFUSE (_ ("the target “%s” is not a number"), target);
  if (goal->is_share && (goal->target < 0 || goal->target > 1))
    return REFUSE (_ ("%s is a share, so its target lies between 0 and 1; write 0.3 or 30%%, not “%s”"),
                   goal->statistic, target);
  if (!goal->is_share && strchr (target, '%'))
    return REFUSE (_ ("%s is not a share, so its target takes no percent sign"), goal->statistic);
  if (!*leeway) {
    goal->tolerance =
      goal->is_share || goal->target == 0 ? usual : fray_tidy_number (fabs (goal->target) * USUAL_LEEWAY);
    return TRUE;
  }
  gboolean is_percent = strchr (leeway, '%') != NULL;
  if (!read_number (leeway, &goal->tolerance) || goal->tolerance <= 0)
    return REFUSE (_ ("the tolerance “%s” is not a number above 0"), leeway);
  if (goal->is_share && !is_percent && goal->tolerance >= 0.1)
    return REFUSE (_ ("write the tolerance of a share with a percent sign, as in %s%%"), leeway);
  if (!goal->is_share && is_percent)
    goal->tolerance = fray_tidy_number (goal->tolerance * (goal->target != 0 ? fabs (goal->target) : 1));
  return TRUE;
}

enum { PART_ENCOUNTER = 1, PART_STATISTIC, PART_TARGET, PART_LEEWAY, PART_SETTINGS, N_PARTS };

static gboolean
add_goal (FrayTuner *tuner, char *const *parts, double tolerance, GError **error)
{
  FrayTuneCase *tune_case = &tuner->cases[tuner->n_cases++];
  FrayTuneGoal *goal = &tuner->goals[tuner->n_goals++];
  FrayValue *pack = fray_rules_get_pack (tuner->rules);
  FraySimulation simulation = tuner->simulation;

  if (*parts[PART_ENCOUNTER])
    simulation.encounter = parts[PART_ENCOUNTER];
  *tune_case = (FrayTuneCase){ g_strdup (simulation.encounter), fray_value_new_list () };
  simulation.statistic = parts[PART_STATISTIC];
  /* The side that was asked for may be another encounter's. */
  if (!g_str_equal (simulation.statistic, "win_rate") &&
      !fray_tunables_find_side (pack, simulation.encounter, simulation.side))
    simulation.side = NULL;
  g_autoptr (FrayValue) plan = fray_plan_new ("tune", tuner->rules, &simulation, error);
  if (!plan ||
      !read_settings (tune_case, pack, fray_value_get_string (plan, "side"), parts[PART_SETTINGS], error))
    return FALSE;
  goal->case_index = share_last_case (tuner);
  goal->statistic = fray_plan_get_statistic (plan);
  goal->is_share = !fray_value_get (plan, "statistic") || fray_value_get_bool (plan, "share");
  return read_target (goal, parts[PART_TARGET], parts[PART_LEEWAY], tolerance, error);
}

gboolean
fray_tuner_add_goal (FrayTuner *tuner, const char *text, double tolerance, GError **error)
{
  g_autoptr (GRegex) form =
    g_regex_new ("^(?:([^:=]*):)?([^:=]+)=([^~±@]+)(?:[~±]([^@]+))?(?:@(.+))?$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) parts = g_new0 (char *, N_PARTS + 1);

  if (tuner->n_goals == FRAY_MOST_GOALS)
    return REFUSE (_ ("there may be at most %d goals"), FRAY_MOST_GOALS);
  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (form, text, 0, &match))
    return REFUSE (_ ("“%s” is not of the form [ENCOUNTER:]STATISTIC=VALUE, such as win_rate=70%% or "
                      "lair:rounds=12~1@level=3"),
                   text);
  for (int i = 0; i < N_PARTS; i++) {
    char *part = g_match_info_fetch (match, i);
    parts[i] = part ? g_strstrip (part) : g_strdup ("");
  }
  return add_goal (tuner, parts, tolerance, error);
}

/* Fails unless the battles of some goal read the value. */
static gboolean
check_is_read (const FrayTuner *tuner, const FrayRange *range, GError **error)
{
  g_autofree char *prefix = g_strconcat (range->path, "=", NULL);
  g_autoptr (GError) unread = NULL;

  for (guint i = 0; i < tuner->n_cases; i++)
    FRAY_VALUE_EACH (setting, tuner->cases[i].settings)
      if (g_str_has_prefix (fray_value_string (setting), prefix))
        return REFUSE (_ ("%s is set by a goal, so it cannot be tuned too"), range->path);
  for (guint i = 0; i < tuner->n_cases; i++) {
    g_autoptr (FrayValue) pack =
      fray_tune_case_apply (&tuner->cases[i], fray_rules_get_pack (tuner->rules), NULL);
    if (fray_reads_check_number (pack, tuner->cases[i].encounter, range->path, range->to,
                                 unread ? NULL : &unread))
      return TRUE;
  }
  g_propagate_error (error, g_steal_pointer (&unread));
  return FALSE;
}

gboolean
fray_tuner_add_range (FrayTuner *tuner, const char *text, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (tuner->rules);
  guint index = tuner->n_values;

  if (index == FRAY_MOST_TUNED)
    return REFUSE (_ ("at most %d values can be tuned at once"), FRAY_MOST_TUNED);
  FrayRange *range = &tuner->ranges[index];
  if (!fray_range_parse (range, pack, text, error))
    return FALSE;
  tuner->n_values++;
  for (guint i = 0; i < index; i++)
    if (g_str_equal (tuner->ranges[i].path, range->path))
      return REFUSE (_ ("%s is varied twice"), range->path);
  fray_range_choose_step (range, FINEST_PARTS);
  if (!fray_path_read_number (pack, range->path, &tuner->present[index]))
    tuner->present[index] = NAN;
  return check_is_read (tuner, range, error);
}
