/* The commands on one battle: run and verify. */
#include "balance/fray-caveats.h"
#include "cli/fray-cli.h"
#include "drive/fray-test-row.h"
#include "record/fray-campaign-run.h"
#include "record/fray-test-run.h"
#include "replay/fray-log.h"
#include "vm/fray-battle.h"

/* The words of an option that may be repeated. */
static GStrv
split (GStrv lists)
{
  g_autofree char *all = lists ? g_strjoinv (",", lists) : g_strdup ("");
  GStrv words = g_strsplit (all, ",", -1);
  for (guint i = 0; words[i]; i++)
    g_strstrip (words[i]);
  return words;
}

FrayExit
fray_cli_write_replay (const FrayCli *cli, FrayValue *replay)
{
  g_autoptr (FrayValue) written = cli->no_pack ? fray_replay_without_pack (replay) : fray_value_ref (replay);
  return fray_cli_write_json (cli, written);
}

FrayExit
fray_cli_write_run (const FrayCli *cli, const FrayRun *run)
{
  g_autoptr (GError) error = NULL;

  if (cli->json || cli->output)
    return run->failure ? fray_cli_fail (run->failure) : fray_cli_write_replay (cli, run->replay);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, &error);
  if (!replay)
    return fray_cli_fail (error);
  /* The log up to a failure shows how it came about. */
  g_autofree char *log = fray_log_text (replay);
  FrayExit status = fray_cli_write_text (cli, log);
  return run->failure ? fray_cli_fail (run->failure) : status;
}

/* Where stage @number goes: "cave.replay.json" becomes "cave-2.replay.json", and a folder gets such a file
 * named after the @campaign. */
static char *
name_stage_file (const char *output, const char *campaign, guint number)
{
  static const char *const endings[] = { ".replay.json", ".json" };

  if (g_file_test (output, G_FILE_TEST_IS_DIR)) {
    g_autofree char *name = g_strdup_printf ("%s-%u%s", campaign, number, endings[0]);
    return g_build_filename (output, name, NULL);
  }
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (output, endings[i]))
      return g_strdup_printf ("%.*s-%u%s", (int) (strlen (output) - strlen (endings[i])), output, number,
                              endings[i]);
  return g_strdup_printf ("%s-%u%s", output, number, endings[0]);
}

/* Prints the names, since how many there are depends on how the campaign went. */
static FrayExit
write_stage_files (const FrayCli *cli, const GPtrArray *runs)
{
  FrayExit status = FRAY_EXIT_DONE;

  for (guint i = 0; i < runs->len && status == FRAY_EXIT_DONE; i++) {
    g_autofree char *name = name_stage_file (cli->output, cli->arguments[2], i + 1);
    g_autofree char *line = g_strconcat (name, "\n", NULL);
    FrayCli writer = { .output = name, .force = cli->force, .no_pack = cli->no_pack };

    status = fray_cli_write_replay (&writer, ((FrayRun *) runs->pdata[i])->replay);
    if (status == FRAY_EXIT_DONE)
      status = fray_cli_print (line);
  }
  return status;
}

static FrayExit
write_stage_list (const FrayCli *cli, const GPtrArray *runs)
{
  g_autoptr (FrayValue) list = fray_value_new_list ();

  for (guint i = 0; i < runs->len; i++) {
    FrayValue *replay = ((FrayRun *) runs->pdata[i])->replay;
    fray_value_append (list, cli->no_pack ? fray_replay_without_pack (replay) : fray_value_ref (replay));
  }
  return fray_cli_write_json (cli, list);
}

static FrayExit
write_stage_logs (const FrayCli *cli, const GPtrArray *runs)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *end = fray_campaign_describe_end (runs->pdata[runs->len - 1]);

  for (guint i = 0; i < runs->len; i++) {
    const FrayRun *run = runs->pdata[i];
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, &error);
    if (!replay)
      return fray_cli_fail (error);
    g_autofree char *title = fray_stage_describe (run->replay);
    g_autofree char *log = fray_log_text (replay);
    g_string_append_printf (text, "%s== %s ==\n%s", i > 0 ? "\n" : "", title, log);
  }
  if (end)
    g_string_append_printf (text, "\n%s\n", end);
  return fray_cli_write_text (cli, text->str);
}

/* @runs are those of fray_campaign_run(). */
static FrayExit
write_runs (const FrayCli *cli, const GPtrArray *runs)
{
  const FrayRun *last = runs->pdata[runs->len - 1];
  FrayExit status = FRAY_EXIT_DONE;

  if (!fray_value_get (last->replay, "campaign"))
    return fray_cli_write_run (cli, last);
  if (!cli->json && !cli->output)
    status = write_stage_logs (cli, runs);
  else if (!last->failure && cli->output && !g_str_equal (cli->output, "-"))
    status = write_stage_files (cli, runs);
  else if (!last->failure)
    status = write_stage_list (cli, runs);
  if (!last->failure)
    return status;

  g_autoptr (GError) failure = g_error_copy (last->failure);
  g_prefix_error (&failure, _ ("stage %u of %s: "), runs->len, cli->arguments[2]);
  return fray_cli_fail (failure);
}

static void
say_caveats (FrayRules *rules, const char *encounter)
{
  g_autoptr (FrayValue) marks = fray_value_new_map ();

  fray_caveats_mark (marks, rules, encounter);
  g_autofree char *summary = fray_caveats_summarize (marks);
  if (summary)
    fray_cli_say ("%s", summary);
}

/* Unless the option was not given, its words replace the list @key of @test. */
static void
replace_list (FrayValue *test, const char *key, GStrv option)
{
  if (!option)
    return;
  g_auto (GStrv) words = split (option);
  FrayValue *list = fray_value_put (test, key, fray_value_new_list ());

  for (guint i = 0; words[i]; i++)
    fray_value_append (list, fray_value_new_string (words[i]));
}

/* Plays every stage, with the inputs of @test in place of those of @request. */
static FrayExit
run_campaign_test (const FrayCli *cli, FrayRules *rules, FrayValue *test, FrayRunRequest request)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) choices = fray_script_words (fray_value_get (test, "choices"));
  g_auto (GStrv) chances = fray_script_words (fray_value_get (test, "chances"));
  g_auto (GStrv) rolls = fray_script_words (fray_value_get (test, "rolls"));

  request.choices = (const char **) choices;
  request.chances = (const char **) chances;
  request.rolls = (const char **) rolls;
  request.edits = fray_value_get (test, "edits");
  if (fray_value_get (test, "seed"))
    request.seed = fray_test_row_read_seed (test);
  g_autoptr (GPtrArray) runs = fray_campaign_run (rules, &request, NULL, &error);
  return runs ? write_runs (cli, runs) : fray_cli_fail (error);
}

/* Plays @test, which is a row of @pack or a changed copy of one. */
static FrayExit
run_test (const FrayCli *cli, FrayValue *pack, FrayValue *test)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) changed = fray_value_copy (pack);

  fray_value_append (fray_value_put (changed, "tests", fray_value_new_list ()), fray_value_ref (test));
  g_autoptr (FrayRun) run = fray_test_record (changed, cli->arguments[2], NULL, NULL, &error);
  return run ? fray_cli_write_run (cli, run) : fray_cli_fail (error);
}

FrayExit
fray_cli_run (FrayCli *cli)
{
  g_autofree char *seed = NULL;
  g_auto (GStrv) choices = NULL;
  g_auto (GStrv) chances = NULL;
  g_auto (GStrv) rolls = NULL;
  const GOptionEntry options[] = {
    { "seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_ ("Seeds the dice; the encounter’s own when left out"),
      "N" },
    { "choices", 0, 0, G_OPTION_ARG_STRING_ARRAY, &choices,
      N_ ("Answers to the battle’s questions, in order"), "a,b" },
    { "chances", 0, 0, G_OPTION_ARG_STRING_ARRAY, &chances, N_ ("Forces the yes-or-no rolls, in order"),
      "yes,no" },
    { "rolls", 0, 0, G_OPTION_ARG_STRING_ARRAY, &rolls,
      N_ ("Forces the whole-number rolls and the shuffles, in order"), "7,2" },
    FRAY_NO_PACK_OPTION (cli),
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  if (!rules)
    return fray_cli_fail (error);

  g_autoptr (GFile) folder = pack->file ? g_file_get_parent (pack->file) : NULL;
  g_auto (GStrv) choice_list = split (choices);
  g_auto (GStrv) chance_list = split (chances);
  g_auto (GStrv) roll_list = split (rolls);
  FrayRunRequest request = {
    .encounter = cli->arguments[2],
    .seed = fray_encounter_seed (fray_rules_get_encounter (rules, cli->arguments[2])),
    .choices = (const char **) choice_list,
    .chances = (const char **) chance_list,
    .rolls = (const char **) roll_list,
    .strict = TRUE,
    .folder = folder,
  };
  if (!fray_cli_number ("--seed", seed, 0, G_MAXUINT64, &request.seed, &error))
    return fray_cli_fail (error);

  FrayValue *test =
    fray_value_find (fray_value_get (fray_rules_get_pack (rules), "tests"), request.encounter);
  if (test && !fray_rules_get_encounter (rules, request.encounter)) {
    g_autoptr (FrayValue) changed = fray_value_copy (test);

    replace_list (changed, "choices", choices);
    replace_list (changed, "chances", chances);
    replace_list (changed, "rolls", rolls);
    if (seed)
      fray_value_put (changed, "seed", fray_value_new_string (seed));
    FrayValue *campaigns = fray_value_get (fray_rules_get_pack (rules), "campaigns");
    if (fray_value_find (campaigns, fray_value_get_string (test, "encounter")))
      return run_campaign_test (cli, rules, changed, request);
    return run_test (cli, fray_rules_get_pack (rules), changed);
  }

  g_autoptr (GPtrArray) runs = fray_campaign_run (rules, &request, NULL, &error);
  if (runs)
    say_caveats (rules, request.encounter);
  return runs ? write_runs (cli, runs) : fray_cli_fail (error);
}

/* The rules to verify against, when they are not simply the replay's own. */
static FrayRules *
other_rules (const FrayCli *cli, const char *name, FrayValue *replay, GError **error)
{
  g_autoptr (FrayValue) own = fray_value_ref (fray_value_get (replay, "pack"));
  g_autoptr (FrayFile) pack = name ? fray_cli_open_pack (cli, name, error) : NULL;

  if (name)
    return pack ? fray_cli_check (pack, error) : NULL;
  if (!cli->sets || !own || !fray_cli_apply_sets (cli, &own, error))
    return NULL;
  return fray_rules_new (own);
}

FrayExit
fray_cli_verify (FrayCli *cli)
{
  g_autofree char *pack = NULL;
  const GOptionEntry options[] = {
    { "pack", 0, 0, G_OPTION_ARG_FILENAME, &pack, N_ ("Run it on this pack, not on its own"), N_ ("PACK") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) file = fray_file_open (cli->arguments[1], FRAY_FILE_REPLAY, NULL, &error);
  g_autoptr (FrayRules) rules = file ? other_rules (cli, pack, file->root, &error) : NULL;
  if (error)
    return fray_cli_fail (error);

  g_autoptr (FrayValue) difference = NULL;
  g_autoptr (FrayRun) run = fray_run_verify_full (file->root, rules, FALSE, &difference, NULL, &error);
  if (cli->json && (run || difference)) {
    g_autoptr (FrayValue) result = fray_value_new_map ();
    fray_value_add (result, "ok", fray_value_new_bool (run != NULL));
    if (!run)
      fray_value_add_string (fray_value_add (result, "difference", g_steal_pointer (&difference)), "message",
                             error->message);
    FrayExit status = fray_cli_write_json (cli, result);
    if (run)
      return status;
  }
  g_prefix_error (&error, "%s: ", file->name);
  if (!run)
    return fray_cli_fail (error);
  g_autofree char *text = g_strdup_printf (_ ("%s: verified; the rules give the same battle\n"), file->name);
  return fray_cli_write_text (cli, text);
}
