/* `play`: a battle over standard input and output, as one JSON object a line. docs/pipe.md describes it. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-system.h"
#include "cli/fray-cli.h"
#include "replay/fray-event-view.h"
#include "replay/fray-replay.h"
#include "session/fray-event-stream.h"
#include "session/fray-live-battle.h"
#include "session/fray-match-setup.h"
#include "vm/fray-battle.h"

#include <stdio.h>

#define LONGEST_LINE 65536

typedef struct {
  FrayCli *cli;
  char *seed, *setup, *side; /* The options; each may be NULL. */
  FrayRules *rules;

  /* Of the stage that is being played. */
  FrayMatch *match;
  FrayLiveBattle *live;
  FrayEventView *view; /* NULL without a side, and before the start. */
  FrayValue *question; /* The last one, as it was sent. */
} Player;

static void
clear_stage (Player *player)
{
  g_clear_pointer (&player->question, fray_value_unref);
  g_clear_pointer (&player->view, fray_event_view_free);
  g_clear_pointer (&player->live, fray_live_battle_free);
  g_clear_pointer (&player->match, fray_match_free);
}

static void
clear_player (Player *player)
{
  clear_stage (player);
  g_clear_pointer (&player->rules, fray_rules_unref);
  g_free (player->seed);
  g_free (player->setup);
  g_free (player->side);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Player, clear_player)

/* Takes @event. Only the first write that fails says so. */
static void
send_event (FrayValue *event)
{
  g_autofree char *json = fray_json_write_line (event);
  g_autofree char *line = g_strconcat (json, "\n", NULL);

  if (!fray_cli_output_has_failed ())
    fray_cli_write (&(FrayCli){ NULL }, line, strlen (line));
  fray_value_unref (event);
}

/* Tells both the program and its user. What a rule fails with may quote secrets, and has the seed. */
static FrayExit
fail (const Player *player, const GError *error)
{
  g_autoptr (GError) told = g_error_copy (error);

  if (player->side && g_error_matches (error, FRAY_ERROR, FRAY_ERROR_RULE)) {
    g_free (told->message);
    told->message = g_strdup (_ ("a rule failed; to see why, open the whole replay, which --output writes"));
  }
  send_event (fray_event_new_error (told->message, TRUE));
  return fray_cli_fail (told);
}

/* The battle itself. */

/* Takes @event. */
static void
send_shown (Player *player, FrayValue *event)
{
  if (g_str_equal (fray_value_get_string (event, "type"), "question")) {
    fray_value_unref (player->question);
    player->question = fray_value_ref (event);
  }
  send_event (event);
}

static gboolean
send_view_of (Player *player, FrayValue *event, GError **error)
{
  if (player->view)
    fray_event_view_push (player->view, event);
  else
    player->view = fray_event_view_new (event, player->side, error);
  for (FrayValue *shown = NULL; player->view && (shown = fray_event_view_pop (player->view));)
    send_shown (player, shown);
  return player->view != NULL;
}

/* Sends all that has happened, but for a failure and the end. */
static gboolean
send_events (Player *player, GError **error)
{
  for (;;) {
    g_autoptr (FrayValue) event = fray_live_battle_next_event (player->live);
    const char *type = fray_value_get_string (event, "type");

    if (!event || g_str_equal (type, "error") || g_str_equal (type, "end"))
      return TRUE;
    if (!player->side)
      send_shown (player, g_steal_pointer (&event));
    else if (!send_view_of (player, event, error))
      return FALSE;
  }
}

/* NULL at the end of the input. Of a line that is too long, it keeps one byte too many. */
static GBytes *
read_line (void)
{
  g_autoptr (GString) line = g_string_new (NULL);
  int byte = 0;

  while ((byte = getchar ()) != EOF && byte != '\n')
    if (line->len <= LONGEST_LINE)
      g_string_append_c (line, (char) byte);
  return byte == EOF && line->len == 0 ? NULL : g_string_free_to_bytes (g_steal_pointer (&line));
}

static char *
read_choice (GBytes *line, GError **error)
{
  if (g_bytes_get_size (line) > LONGEST_LINE) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("a line may have at most %d bytes"), LONGEST_LINE);
    return NULL;
  }
  g_autoptr (FrayValue) request = fray_json_parse (line, NULL, NULL, NULL, NULL);
  const char *choice = fray_value_get_string (request, "choose");

  if (!choice)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("write an answer as one line of JSON, with an option’s id in quotes: %s"),
                 "{ \"choose\": \"ID\" }");
  return g_strdup (choice);
}

/* The legal answer that @line gives, or NULL. */
static char *
read_answer (const Player *player, GBytes *line, GError **error)
{
  g_autofree char *choice = read_choice (line, error);

  if (!choice)
    return NULL;
  if (!player->view)
    return fray_live_battle_allows (player->live, choice, error) ? g_steal_pointer (&choice) : NULL;

  /* The battle's own refusal lists the true ids of cards. */
  g_autofree char *meant = fray_event_view_read_choice (player->view, choice);
  if (meant && fray_live_battle_allows (player->live, meant, NULL))
    return g_steal_pointer (&meant);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("“%s” is not the id of one of the options"), choice);
  return NULL;
}

/* FALSE if the other program has gone before it gives a legal answer. */
static gboolean
take_answer (Player *player)
{
  while (!fray_cli_output_has_failed ()) {
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) line = read_line ();
    if (!line)
      return FALSE;

    g_autofree char *answer = read_answer (player, line, &error);
    if (answer) {
      fray_live_battle_choose (player->live, answer);
      return TRUE;
    }
    send_event (fray_event_new_error (error->message, FALSE));
    send_event (fray_value_ref (player->question));
  }
  return FALSE;
}

/* Goes on until the stage is over, or nobody is left to answer. FALSE if it cannot be shown. */
static gboolean
play_stage (Player *player, GError **error)
{
  do {
    while (fray_live_battle_step (player->live))
      if (!send_events (player, error))
        return FALSE;
  } while (fray_live_battle_get_question (player->live, NULL) && take_answer (player));
  return TRUE;
}

static gboolean
send_end (Player *player, const char *type, FrayValue *replay, GError **error)
{
  g_autoptr (FrayValue) shown = NULL;

  if (player->side)
    shown = player->view ? fray_event_view_redact (player->view, replay, error) : NULL;
  else
    shown = player->cli->no_pack ? fray_replay_without_pack (replay) : fray_value_ref (replay);
  if (!shown && *error)
    return FALSE;

  FrayValue *event = fray_event_new (type);
  fray_value_add (event, "outcome", fray_value_ref (fray_value_get (shown, "outcome")));
  fray_value_add (event, "replay", g_steal_pointer (&shown));
  send_event (event);
  return TRUE;
}

/* The file is written first, so that it is there when the other program reads the last line. */
static FrayExit
end_stage (Player *player, gboolean leads_on)
{
  const GError *failure = fray_live_battle_get_failure (player->live);
  FrayExit status = failure ? fail (player, failure) : FRAY_EXIT_DONE;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run = fray_live_battle_record (player->live, &error);

  if (!run) {
    status = failure ? status : fail (player, error);
    send_event (fray_event_new ("end"));
    return status;
  }
  if (!failure && run->status == FRAY_RUN_WAITING && !fray_cli_output_has_failed ()) {
    fray_cli_say ("fray-cli: %s", _ ("the input ended before the battle did"));
    status = FRAY_EXIT_NO;
  }
  if (player->cli->output && fray_cli_write_json (player->cli, run->replay) != FRAY_EXIT_DONE)
    status = FRAY_EXIT_USAGE;
  if (!send_end (player, leads_on && status == FRAY_EXIT_DONE ? "stage_end" : "end", run->replay, &error))
    return fail (player, error);
  return status;
}

static FrayExit
play (Player *player)
{
  g_autoptr (GError) error = NULL;

  for (;;) {
    player->live = fray_live_battle_new (player->rules, player->match, &error);
    if (!player->live || !play_stage (player, &error))
      return fail (player, error);

    gboolean leads_on = fray_live_battle_leads_on (player->live);
    FrayExit status = end_stage (player, leads_on);
    if (!leads_on || status != FRAY_EXIT_DONE || fray_cli_output_has_failed ())
      return status;

    FrayMatch *next = fray_live_battle_lead_on (player->live, player->match, &error);
    if (!next)
      return fail (player, error);
    clear_stage (player);
    player->match = next;
  }
}

/* What is to be played. */

static FrayValue *
read_setup (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) bytes = fray_file_read (file, name, FRAY_PACK_MAX_BYTES, NULL, NULL, error);

  return bytes ? fray_json_parse (bytes, name, NULL, NULL, error) : NULL;
}

static gboolean
open_encounter (Player *player, GError **error)
{
  const FrayCli *cli = player->cli;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, error) : NULL;
  g_autoptr (FrayValue) setup = rules && player->setup ? read_setup (player->setup, error) : NULL;
  if (*error)
    return FALSE;

  FrayMatch *match = player->match = g_new (FrayMatch, 1);
  *match = (FrayMatch){
    .pack = fray_value_ref (pack->root),
    .folder = pack->file ? g_file_get_parent (pack->file) : NULL,
    .encounter = g_strdup (cli->arguments[2]),
  };
  player->rules = setup ? fray_match_set_up (match, rules, setup, error) : fray_rules_ref (rules);
  if (!player->rules)
    return FALSE;
  match->seed = fray_encounter_seed (fray_rules_get_encounter (player->rules, match->encounter));
  return fray_cli_number ("--seed", player->seed, 0, G_MAXUINT64, &match->seed, error);
}

static gboolean
open_save (Player *player, GError **error)
{
  const FrayCli *cli = player->cli;
  g_autoptr (FrayFile) file =
    fray_file_open (cli->arguments[1], FRAY_FILE_PACK | FRAY_FILE_REPLAY, NULL, error);

  if (!file)
    return FALSE;
  if (file->kind == FRAY_FILE_PACK) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("after the pack, give the encounter to play"));
    return FALSE;
  }
  if (player->seed || player->setup || cli->sets) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("a saved battle goes on as it began, so it takes no --seed, --setup or --set"));
    return FALSE;
  }
  player->match = fray_match_new_resuming (file->root, error);
  if (player->match)
    player->rules = fray_rules_ref (player->match->earlier->rules);
  return player->match != NULL;
}

/* Another person's questions would show that side's secrets, so the computer answers them. */
static void
ask_only_viewer (Player *player)
{
  FrayMatch *match = player->match;
  FrayValue *sides = fray_value_get (fray_rules_get_encounter (player->rules, match->encounter), "sides");
  const char *strategy = fray_value_get_string (fray_value_find (sides, player->side), "strategy");
  gboolean is_person = match->people ? g_strv_contains ((const char *const *) match->people, player->side)
                                     : g_strcmp0 (strategy, "person") == 0;

  g_strfreev (match->people);
  match->people = g_strdupv ((char *[]){ is_person ? player->side : NULL, NULL });
}

FrayExit
fray_cli_play (FrayCli *cli)
{
  g_auto (Player) player = { cli };
  const GOptionEntry options[] = {
    { "seed", 0, 0, G_OPTION_ARG_STRING, &player.seed,
      N_ ("Seeds the dice; the encounter’s own when left out"), "N" },
    { "setup", 0, 0, G_OPTION_ARG_FILENAME, &player.setup,
      N_ ("The game’s own line-up, levels and bag, as JSON"), N_ ("FILE") },
    { "view", 0, 0, G_OPTION_ARG_STRING, &player.side, N_ ("Only what the side with this id knows"),
      N_ ("SIDE") },
    FRAY_NO_PACK_OPTION (cli),
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  /* So that the battle can still be saved. */
  fray_system_outlive_closed_pipes ();
  if (g_strcmp0 (cli->output, "-") == 0)
    g_set_error_literal (&error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("the battle is played on standard output, so give --output a file"));
  if (error || !(cli->arguments[2] ? open_encounter (&player, &error) : open_save (&player, &error)))
    return fail (&player, error);
  if (player.side)
    ask_only_viewer (&player);
  return play (&player);
}
