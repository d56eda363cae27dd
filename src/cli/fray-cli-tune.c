/* The command "tune". */
#include "cli/fray-cli-lab.h"

static FrayExit
write_tuned (FrayLab *lab, FrayValue *result, const char *name)
{
  g_autoptr (FrayValue) pack = fray_tune_apply (result, fray_cli_pack_to_edit (lab->cli), &lab->error);

  return pack ? fray_cli_save_pack (lab->cli, name, pack) : fray_cli_fail (lab->error);
}

/* The goal that --target and --statistic stand for. Either may have been left out. */
static char *
spell_goal (FrayLab *lab, const char *target)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double share = 0.5;

  if (lab->statistic && target)
    return g_strconcat (lab->statistic, "=", target, NULL);
  if (lab->statistic)
    fray_lab_refuse (lab, _ ("say what the statistic should come to, with --target"));
  else if (fray_lab_share (lab, "--target", target, &share))
    return g_strconcat ("win_rate=", fray_number_format (share, digits), NULL);
  return NULL;
}

/* Where the command names no encounter, every goal must. The first one's stands in. */
static char *
find_encounter (FrayLab *lab, const char *const *goals)
{
  if (lab->cli->arguments[2])
    return g_strdup (lab->cli->arguments[2]);
  for (guint i = 0; goals[i]; i++) {
    if (goals[i][0] != ':' && goals[i][strcspn (goals[i], ":=")] == ':')
      continue;
    fray_lab_refuse (
      lab, _ ("name an encounter after the pack, or in every goal, as in --goal lair:win_rate=70%"));
    return NULL;
  }
  return g_strstrip (g_strndup (goals[0], strcspn (goals[0], ":")));
}

FrayExit
fray_cli_tune (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_auto (GStrv) ranges = NULL;
  g_auto (GStrv) goals = NULL;
  g_autofree char *target = NULL;
  g_autofree char *leeway = NULL;
  g_autofree char *tuned = NULL;
  double tolerance = FRAY_USUAL_TOLERANCE;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("vary", STRING_ARRAY, &ranges, N_("A value to tune, and where to look; may be repeated"), N_("PATH=FROM:TO[:STEP]")),
    FRAY_OPTION ("goal", STRING_ARRAY, &goals, N_("What to reach, such as lair:rounds=12~1@level=3; may be repeated"), N_("[ENCOUNTER:]STATISTIC=VALUE")),
    FRAY_OPTION ("target", STRING, &target, N_("The win rate to reach; even odds when left out"), "50%"),
    FRAY_OPTION ("tolerance", STRING, &leeway, N_("How near is near enough; one point when left out"), "1%"),
    FRAY_OPTION ("apply", FILENAME, &tuned, N_("If every goal is met, write the tuned pack to this file"), N_("FILE")),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SIDE | FRAY_LAB_STATISTIC, options))
    return FRAY_EXIT_USAGE;
  if (!ranges) {
    fray_lab_refuse (&lab, _ ("say what to tune, with --vary PATH=FROM:TO"));
  } else if (goals && (target || lab.statistic)) {
    fray_lab_refuse (&lab, _ ("give either --goal, or --target and --statistic"));
  } else if (!goals) {
    goals = g_new0 (char *, 2);
    goals[0] = spell_goal (&lab, target);
  }
  g_autofree char *encounter = lab.error ? NULL : find_encounter (&lab, (const char **) goals);
  if (lab.error || !fray_lab_margin (&lab, "--tolerance", leeway, &tolerance) ||
      (tuned && !fray_cli_check_save (cli, tuned, &lab.error)) ||
      !fray_lab_begin_with (&lab, encounter, FRAY_USUAL_BATTLES))
    return fray_lab_end (&lab, NULL);
  g_autoptr (FrayValue) result = fray_tune (lab.rules, &lab.simulation, (const char **) ranges,
                                            (const char **) goals, tolerance, NULL, &lab.error);
  FrayExit status = fray_lab_end (&lab, fray_value_ref (result));
  if (status != FRAY_EXIT_DONE)
    return status;
  if (strcmp (fray_value_get_string (result, "outcome"), "reached") != 0)
    return FRAY_EXIT_NO;
  return tuned ? write_tuned (&lab, result, tuned) : FRAY_EXIT_DONE;
}
