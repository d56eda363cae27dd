/* The commands for experiments on a replay: points, fork and add-test. */
#include "base/fray-error.h"
#include "cli/fray-cli.h"
#include "record/fray-fork.h"
#include "replay/fray-state.h"

/* Opens a replay and runs it again: on its own pack, or on @fallback if it has none. */
static FrayRun *
open_run (const char *name, FrayRules *fallback, GError **error)
{
  g_autoptr (FrayFile) file = fray_file_open (name, FRAY_FILE_REPLAY, NULL, error);

  if (!file)
    return NULL;
  FrayRun *run =
    fray_run_verify (file->root, fray_value_get (file->root, "pack") ? NULL : fallback, FALSE, NULL, error);
  g_prefix_error (error, "%s: ", file->name);
  return run;
}

static FrayValue *
list_legal (const FrayRunQuestion *question)
{
  FrayValue *legal = fray_value_new_list ();

  for (guint i = 0; i < question->options->len; i++)
    if (!g_array_index (question->options, FrayRunOption, i).refusal)
      fray_value_append (legal,
                         fray_value_new_string (g_array_index (question->options, FrayRunOption, i).id));
  if (question->optional)
    fray_value_append (legal, fray_value_new_string ("pass"));
  return legal;
}

static FrayValue *
point_as_json (const FrayRun *run, const FrayPointMark *mark, const char *at, const char *text)
{
  static const char *const kinds[] = {
    [FRAY_POINT_ROUND] = "round",     [FRAY_POINT_PHASE] = "phase",
    [FRAY_POINT_OPTIONS] = "options", [FRAY_POINT_QUESTION] = "question",
    [FRAY_POINT_ACTION] = "action",   [FRAY_POINT_ACTION_END] = "action_end",
    [FRAY_POINT_CHANCE] = "chance",   [FRAY_POINT_ROLL] = "roll",
    [FRAY_POINT_CHANGE] = "change",
  };
  const FrayRunQuestion *question = fray_mark_question (run, mark);
  FrayValue *row = fray_value_new_map ();

  fray_value_add_string (row, "at", at);
  fray_value_add_string (row, "kind", kinds[mark->kind]);
  fray_value_add_number (row, "seq", mark->seq);
  fray_value_add_string (row, "text", text);
  fray_value_add_string (row, "path", mark->place);
  if (question) {
    fray_value_add_string (row, "who", question->who);
    fray_value_add_string (row, "answer", question->answer);
    fray_value_add (row, "options", list_legal (question));
    fray_value_add_string (row, "pass_label", question->optional ? question->pass_label : NULL);
    fray_value_add_number (row, "min", question->min);
    fray_value_add_number (row, "max", question->max);
  } else if (mark->kind == FRAY_POINT_CHANCE) {
    fray_value_add (row, "value", fray_value_new_bool (mark->value != 0));
    fray_value_add_number (row, "probability", mark->highest);
  } else if (mark->kind == FRAY_POINT_ROLL) {
    fray_value_add_number (row, "value", mark->value);
    fray_value_add_number (row, "min", mark->lowest);
    fray_value_add_number (row, "max", mark->highest);
  }
  return row;
}

static void
append_point (GString *lines, FrayValue *point)
{
  const char *answer = fray_value_get_string (point, "answer");

  g_string_append_printf (lines, "%-8s%s", fray_value_get_string (point, "at"),
                          fray_value_get_string (point, "text"));
  if (answer)
    g_string_append_printf (lines, " → %s", answer);
  FRAY_VALUE_EACH (option, fray_value_get (point, "options"))
    g_string_append_printf (lines, "%s%s", option_index == 0 ? " [" : ", ", fray_value_string (option));
  if (fray_value_get_string (point, "pass_label"))
    g_string_append_printf (lines, _ (" (%s)"), fray_value_get_string (point, "pass_label"));
  g_string_append (lines, fray_value_get (point, "options") ? "]\n" : "\n");
}

FrayExit
fray_cli_points (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayRun) run = open_run (cli->arguments[1], NULL, &error);
  g_autoptr (FrayReplay) replay = run ? fray_replay_new (run->replay, NULL, &error) : NULL;
  if (!replay)
    return fray_cli_fail (error);

  g_autoptr (FrayValue) result = fray_value_new_map ();
  g_autoptr (GString) lines = g_string_new (NULL);
  FrayValue *points = fray_value_add (result, "points", fray_value_new_list ());
  for (guint i = 0; i < run->marks->len; i++) {
    const FrayPointMark *mark = fray_run_mark (run, i);
    g_autofree char *at = fray_point_text (mark->at);
    g_autofree char *text = fray_mark_describe (run, replay, mark);
    FrayValue *point = fray_value_append (points, point_as_json (run, mark, at, text));
    if (text)
      append_point (lines, point);
  }
  return cli->json ? fray_cli_write_json (cli, result) : fray_cli_write_text (cli, lines->str);
}

static FrayValue *
read_edits (const char *roll, const char *shuffle, GStrv stats, GError **error)
{
  g_autoptr (FrayValue) edits = fray_value_new_list ();

  fray_value_append (edits, roll ? fray_fork_roll (roll) : NULL);
  fray_value_append (edits, shuffle ? fray_fork_shuffle (shuffle) : NULL);
  for (; stats && *stats; stats++) {
    g_auto (GStrv) parts = g_strsplit (*stats, "=", 2);
    char *dot = parts[0] && parts[1] ? strrchr (parts[0], '.') : NULL;
    if (!dot) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                   _ ("--stat takes TARGET.STAT=VALUE, such as “enemy.1.hp=5”, not “%s”"), *stats);
      return NULL;
    }
    *dot = '\0';
    fray_value_append (edits, fray_fork_stat (parts[0], dot + 1, parts[1]));
  }
  return g_steal_pointer (&edits);
}

/* The id of the one fighter that is called @name; NULL if there is none, or several. */
static const char *
find_fighter_called (const FrayReplay *replay, const char *name)
{
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  const char *id = NULL;

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    if (!fray_value_is_called (fighter->value, name))
      continue;
    if (id)
      return NULL;
    id = fighter->id;
  }
  return id;
}

/* An edit may name its target by the fighter's name. This puts the id in its place. */
static void
identify_targets (FrayValue *edits, const FrayRun *run)
{
  g_autoptr (FrayReplay) replay =
    fray_value_length (edits) > 0 ? fray_replay_new (run->replay, NULL, NULL) : NULL;

  FRAY_VALUE_EACH (edit, replay ? edits : NULL) {
    const char *name = fray_value_get_string (edit, "target");
    if (!name || fray_replay_target (replay, name))
      continue;
    const char *id = find_fighter_called (replay, name);
    if (id)
      fray_value_put (edit, "target", fray_value_new_string (id));
  }
}

/* @fork lacks its rules, which are those of @pack (may be NULL) or the replay's, after any --set. */
static FrayExit
write_fork (const FrayCli *cli, FrayFork fork, const FrayFile *pack)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  g_autoptr (FrayRun) parent = error ? NULL : open_run (cli->arguments[1], rules, &error);
  g_autoptr (FrayValue) own = parent ? fray_value_ref (fray_rules_get_pack (parent->rules)) : NULL;
  g_autoptr (GFile) folder = pack && pack->file ? g_file_get_parent (pack->file) : NULL;

  if (own && !pack && cli->sets && fray_cli_apply_sets (cli, &own, &error))
    rules = fray_cli_check (&(FrayFile){ .root = own, .name = cli->arguments[1] }, &error);
  if (!parent || error)
    return fray_cli_fail (error);
  identify_targets (fork.edits, parent);
  fork.rules = rules;
  fork.folder = folder;
  fork.wait = parent->status == FRAY_RUN_WAITING;

  g_autoptr (FrayRun) run = fray_fork_run (parent, &fork, NULL, &error);
  return run ? fray_cli_write_run (cli, run) : fray_cli_fail (error);
}

FrayExit
fray_cli_fork (FrayCli *cli)
{
  g_autofree char *at = NULL;
  g_autofree char *choice = NULL;
  g_autofree char *roll = NULL;
  g_autofree char *shuffle = NULL;
  g_autofree char *name = NULL;
  g_auto (GStrv) stats = NULL;
  FrayFork fork = { 0 };
  const GOptionEntry options[] = {
    { "at", 0, 0, G_OPTION_ARG_STRING, &at, N_ ("The point, as “points” lists it; the start when left out"),
      N_ ("POINT") },
    { "choose", 0, 0, G_OPTION_ARG_STRING, &choice, N_ ("Gives the question there another answer"),
      N_ ("CHOICE") },
    { "roll", 0, 0, G_OPTION_ARG_STRING, &roll, N_ ("Forces the dice there: yes, no or a number"),
      N_ ("VALUE") },
    { "shuffle", 0, 0, G_OPTION_ARG_STRING, &shuffle,
      N_ ("Puts these cards on top at the zone’s next shuffle"), N_ ("ZONE:CARD+CARD") },
    { "stat", 0, 0, G_OPTION_ARG_STRING_ARRAY, &stats, N_ ("Sets a stat there; may be repeated"),
      N_ ("TARGET.STAT=VALUE") },
    { "pack", 0, 0, G_OPTION_ARG_FILENAME, &name, N_ ("Run it on this pack, not on its own"), N_ ("PACK") },
    { "afresh", 0, 0, G_OPTION_ARG_NONE, &fork.afresh, N_ ("Leaves every later question to the strategies") },
    FRAY_NO_PACK_OPTION (cli),
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (!fray_point_parse (at ? at : "0", &fork.at, &error))
    return fray_cli_fail (error);

  g_autoptr (FrayValue) edits = read_edits (roll, shuffle, stats, &error);
  g_autoptr (FrayFile) pack = edits && name ? fray_cli_open_pack (cli, name, &error) : NULL;
  fork.choice = choice;
  fork.edits = edits;
  return error ? fray_cli_fail (error) : write_fork (cli, fork, pack);
}

FrayExit
fray_cli_add_test (FrayCli *cli)
{
  g_autofree char *at = NULL;
  g_autofree char *name = NULL;
  const GOptionEntry options[] = {
    { "at", 0, 0, G_OPTION_ARG_STRING, &at, N_ ("The point, as “points” lists it; the end when left out"),
      N_ ("POINT") },
    { "name", 0, 0, G_OPTION_ARG_STRING, &name, N_ ("What the test is called"), N_ ("TEXT") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;
  FrayPoint point = { 0 };

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (at && !fray_point_parse (at, &point, &error))
    return fray_cli_fail (error);

  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  g_autoptr (FrayRun) run = rules ? open_run (cli->arguments[3], rules, &error) : NULL;
  const FrayPointMark *mark = run && at ? fray_run_find_mark (run, point, &error) : NULL;
  if (!run || error)
    return fray_cli_fail (error);

  FrayValue *tested = cli->sets ? pack->root : fray_cli_pack_to_edit (cli);
  g_autoptr (FrayValue) with_test = fray_run_add_test (run, mark, tested, cli->arguments[2], name, &error);
  /* The test must also pass on the pack that is written. */
  if (with_test && cli->sets) {
    fray_value_unref (with_test);
    with_test = fray_run_add_test (run, mark, fray_cli_pack_to_edit (cli), cli->arguments[2], name, &error);
  }
  return with_test ? fray_cli_save_pack (cli, cli->output, with_test) : fray_cli_fail (error);
}
