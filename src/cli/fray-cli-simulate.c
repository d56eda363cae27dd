/* The commands of the balance lab. */
#include "balance/fray-batch.h"
#include "balance/fray-reads.h"
#include "base/fray-json.h"
#include "cli/fray-cli-lab.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

FrayExit
fray_cli_simulate (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_autofree char *wanted = NULL;
  double target = 0;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("target-error", STRING, &wanted, N_("Run until each win rate is known this closely, or --battles are used up"), "0.5%"),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SHARDS | FRAY_LAB_STATISTIC, options))
    return FRAY_EXIT_USAGE;
  if (wanted && lab.shard)
    fray_lab_refuse (&lab, _ ("a shard cannot tell when --target-error is met; give --battles instead"));
  if (lab.error || !fray_lab_margin (&lab, "--target-error", wanted, &target) ||
      !fray_lab_begin (&lab, wanted ? FRAY_MOST_BATTLES : FRAY_USUAL_BATTLES))
    return fray_lab_end (&lab, NULL);
  lab.simulation.target_error = target;
  return fray_lab_end (&lab, fray_simulate (lab.rules, &lab.simulation, NULL, &lab.error));
}

FrayExit
fray_cli_matrix (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_autofree char *names = NULL;
  g_autofree char *row_names = NULL;
  g_autofree char *column_names = NULL;
  gboolean keep_teams = FALSE;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("fighters", STRING, &names, N_("Who takes part; every fighter when left out"), "A,B,…"),
    FRAY_OPTION ("rows", STRING, &row_names, N_("Who fights for the first side, in place of --fighters"), "A,B,…"),
    FRAY_OPTION ("columns", STRING, &column_names, N_("Who fights for the second side, in place of --fighters"), "A,B,…"),
    FRAY_OPTION ("keep-teams", NONE, &keep_teams, N_("Keep the rest of each side, instead of fighting alone"), NULL),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SHARDS | FRAY_LAB_SIDE | FRAY_LAB_STATISTIC, options))
    return FRAY_EXIT_USAGE;
  if (!fray_lab_begin (&lab, FRAY_USUAL_CELL_BATTLES))
    return fray_lab_end (&lab, NULL);
  g_auto (GStrv) rows = fray_lab_split_names (row_names ? row_names : names);
  g_auto (GStrv) columns = fray_lab_split_names (column_names ? column_names : names);
  return fray_lab_end (&lab, fray_matrix (lab.rules, &lab.simulation, (const char **) rows,
                                          (const char **) columns, keep_teams, NULL, &lab.error));
}

FrayExit
fray_cli_sweep (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_auto (GStrv) ranges = NULL;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("vary", STRING_ARRAY, &ranges, N_("A range, or PATH=A,B,C; once or twice"), N_("PATH=FROM:TO[:STEP]")),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SHARDS | FRAY_LAB_SIDE | FRAY_LAB_STATISTIC, options))
    return FRAY_EXIT_USAGE;
  if (!ranges)
    fray_lab_refuse (&lab, _ ("say what to sweep, with --vary PATH=FROM:TO"));
  if (lab.error || !fray_lab_begin (&lab, FRAY_USUAL_CELL_BATTLES))
    return fray_lab_end (&lab, NULL);
  return fray_lab_end (&lab,
                       fray_sweep (lab.rules, &lab.simulation, (const char **) ranges, NULL, &lab.error));
}

/* The other pack, or else the first again, after --set and then @changes. */
static FrayRules *
open_second_version (FrayLab *lab, GStrv changes)
{
  GStrv arguments = lab->cli->arguments;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (lab->cli, arguments[arguments[3] ? 3 : 1], &lab->error);

  if (!pack || !fray_cli_apply_sets (&(FrayCli){ .sets = changes }, &pack->root, &lab->error))
    return NULL;
  return fray_cli_check (pack, &lab->error);
}

/* Fails if the encounter never reads a number that one of @changes sets. */
static gboolean
check_changes_are_read (FrayLab *lab, FrayRules *after, GStrv changes)
{
  FrayValue *pack = fray_rules_get_pack (after);

  for (guint i = 0; changes && changes[i]; i++) {
    g_autofree char *given = g_strstrip (g_strndup (changes[i], strcspn (changes[i], "=")));
    g_autofree char *path = fray_path_expand (pack, given);
    double number;
    if (fray_path_read_number (pack, path, &number) &&
        !fray_reads_check_number (pack, lab->simulation.encounter, path, number, &lab->error))
      return FALSE;
  }
  return TRUE;
}

FrayExit
fray_cli_compare (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_auto (GStrv) changes = NULL;
  g_autofree char *step = NULL;
  gboolean stats = FALSE;
  double share = 0.1;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("change", STRING_ARRAY, &changes, N_("Change only the second version; may be repeated"), N_("PATH=VALUE")),
    FRAY_OPTION ("stats", NONE, &stats, N_("Instead, rank the fighters’ stats and skill parameters by how much they matter"), NULL),
    FRAY_OPTION ("step", STRING, &step, N_("How far --stats moves each, down and up; a tenth when left out"), "10%"),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_SIDE | FRAY_LAB_STATISTIC, options))
    return FRAY_EXIT_USAGE;
  stats |= step != NULL;
  if (stats == (changes || cli->arguments[3]))
    fray_lab_refuse (&lab, _ ("give either a second version, as another pack or by --change, or --stats"));
  if (lab.error || !fray_lab_share (&lab, "--step", step, &share) ||
      !fray_lab_begin (&lab, stats ? FRAY_USUAL_CELL_BATTLES : FRAY_USUAL_BATTLES))
    return fray_lab_end (&lab, NULL);
  if (stats)
    return fray_lab_end (&lab, fray_rank_stats (lab.rules, &lab.simulation, share, NULL, &lab.error));
  g_autoptr (FrayRules) after = open_second_version (&lab, changes);
  if (!after || !check_changes_are_read (&lab, after, changes))
    return fray_lab_end (&lab, NULL);
  return fray_lab_end (&lab, fray_compare_packs (lab.rules, after, &lab.simulation, NULL, &lab.error));
}

FrayExit
fray_cli_merge (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_autoptr (FrayValue) shards = fray_value_new_list ();
  gboolean text = FALSE;
  /* clang-format off */
  const GOptionEntry options[] = {
    FRAY_OPTION ("text", NONE, &text, N_("Print the result for reading, instead of as JSON"), NULL),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, 0, options))
    return FRAY_EXIT_USAGE;
  cli->json |= !text;
  for (char **name = cli->arguments + 1; *name; name++) {
    g_autoptr (GFile) file = g_file_new_for_path (*name);
    g_autoptr (GBytes) bytes = fray_file_read (file, *name, FRAY_REPLAY_MAX_BYTES, NULL, NULL, &lab.error);
    if (!bytes || !fray_value_append (shards, fray_json_parse (bytes, *name, NULL, NULL, &lab.error)))
      return fray_lab_end (&lab, NULL);
  }
  return fray_lab_end (&lab, fray_merge (shards, (const char **) cli->arguments + 1, &lab.error));
}
