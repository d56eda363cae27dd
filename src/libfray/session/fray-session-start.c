/* The ways to begin a session: from a pack, from a save, and from the stage before. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "model/fray-pack-private.h"
#include "session/fray-arguments.h"
#include "session/fray-match-setup.h"
#include "session/fray-pack-rules.h"
#include "session/fray-session-parts-private.h"

#include <glib/gi18n.h>

/* Takes @match. */
static FraySession *
start (FrayRules *rules, FrayMatch *match, GError **error)
{
  g_autoptr (FraySession) session = g_object_new (FRAY_TYPE_SESSION, NULL);

  session->match = match;
  session->live = fray_live_battle_new (rules, match, error);
  if (!session->live || !fray_live_battle_play_on (session->live, error))
    return NULL;
  return g_steal_pointer (&session);
}

/**
 * fray_session_new:
 * @pack: a pack
 * @encounter: the id of one of its encounters or campaigns
 * @seed: seeds the dice
 * @error: where to put an error
 *
 * Starts a battle, and plays it as far as a person's question or its end. Later edits of @pack do not change
 * it.
 *
 * It fails if the pack has errors or no such encounter, if a side may not enter, or if a rule fails.
 *
 * Returns: (transfer full): the session, or `NULL` on failure
 */
FraySession *
fray_session_new (FrayPack *pack, const char *encounter, guint64 seed, GError **error)
{
  return fray_session_new_with_setup (pack, encounter, seed, NULL, error);
}

static FrayRules *
set_up (FrayMatch *match, FrayRules *rules, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (FrayValue) setup = fray_json_parse (bytes, "setup", NULL, NULL, error);

  return setup ? fray_match_set_up (match, rules, setup, error) : NULL;
}

/**
 * fray_session_new_with_setup:
 * @pack: a pack
 * @encounter: the id of one of its encounters or campaigns
 * @seed: seeds the dice
 * @setup: (nullable): a JSON object that says how this battle differs from the encounter
 * @error: where to put an error
 *
 * Like [ctor@Fray.Session.new], but with the game's own line-up, levels and bag.
 *
 * @setup has keys of an encounter, such as `{ "sides": [ { "id": "heroes", "level": 5 } ] }`. The sides that
 * it does not list stay as they are. Under `current`, it may give the stats that fighters have now, as in
 * `{ "heroes.1": { "hp": 12 } }`. A mistake in it is a `FRAY_ERROR_SYNTAX` or `FRAY_ERROR_INPUT` that names
 * the place.
 *
 * Returns: (transfer full): the session, or `NULL` on failure
 */
FraySession *
fray_session_new_with_setup (FrayPack *pack, const char *encounter, guint64 seed, const char *setup,
                             GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (FRAY_IS_PACK (pack), "pack", error) ||
      !fray_check_text_argument (encounter, "encounter", error))
    return NULL;

  GFile *file = fray_pack_get_file (pack);
  g_autoptr (FrayRules) checked = fray_pack_check (pack);
  g_autoptr (FrayMatch) match = g_new (FrayMatch, 1);
  *match = (FrayMatch){
    .pack = fray_value_ref (fray_rules_get_pack (checked)),
    .folder = file ? g_file_get_parent (file) : NULL,
    .encounter = g_strdup (encounter),
    .seed = seed,
  };
  g_autoptr (FrayRules) rules = setup ? set_up (match, checked, setup, error) : fray_rules_ref (checked);
  return rules ? start (rules, g_steal_pointer (&match), error) : NULL;
}

/**
 * fray_session_new_from_json:
 * @text: what [method@Fray.Session.to_json] gave, or the text of another replay that holds its pack
 * @error: where to put an error
 *
 * Goes on with a saved battle, exactly as if it had never stopped. It plays by the pack that the save holds,
 * so a later version of your game's pack does not change it.
 *
 * Its events begin at the battle's start again, and one of type `resumed` comes after the last old one. A
 * save that does not verify is a `FRAY_ERROR_DIFFERS`.
 *
 * Returns: (transfer full): the session, or `NULL` on failure
 */
FraySession *
fray_session_new_from_json (const char *text, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (text != NULL, "text", error))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (FrayFile) save = fray_file_open_bytes (bytes, "JSON", FRAY_FILE_REPLAY, error);
  FrayMatch *match = save ? fray_match_new_resuming (save->root, error) : NULL;
  return match ? start (match->earlier->rules, match, error) : NULL;
}

/**
 * fray_session_next_stage:
 * @session: a session
 * @error: where to put an error
 *
 * Starts the campaign's next stage with what this one has left behind, and plays it as far as a person's
 * question or its end. @session stays as it is, so its replay can still be had.
 *
 * It fails with `FRAY_ERROR_INPUT` unless [method@Fray.Session.has_next_stage], and as
 * [ctor@Fray.Session.new] does.
 *
 * Returns: (transfer full): the session of that stage, or `NULL` on failure
 */
FraySession *
fray_session_next_stage (FraySession *session, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (FRAY_IS_SESSION (session), "session", error))
    return NULL;
  if (!fray_session_has_next_stage (session)) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("no stage follows, since this battle is not won or is the last"));
    return NULL;
  }
  FrayMatch *match = fray_live_battle_lead_on (session->live, session->match, error);
  return match ? start (fray_live_battle_get_rules (session->live), match, error) : NULL;
}
