/* Opening, reading and verifying a replay, for programs. */
#include "api/fray-replay-file.h"

#include "base/fray-json-node.h"
#include "files/fray-file.h"
#include "record/fray-run.h"
#include "replay/fray-log.h"
#include "replay/fray-state.h"
#include "session/fray-arguments.h"

G_DEFINE_BOXED_TYPE (FrayReplay, fray_replay, fray_replay_ref, fray_replay_unref)

/**
 * fray_replay_new_from_file:
 * @file: a replay's file
 * @error: where to put an error
 *
 * Opens a replay, whether Fray or another program wrote it.
 *
 * Returns: (transfer full): the replay, or `NULL` if the file cannot be read or is not a sound replay
 */
FrayReplay *
fray_replay_new_from_file (GFile *file, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (G_IS_FILE (file), "file", error))
    return NULL;

  g_autoptr (FrayFile) source = fray_file_open_location (file, FRAY_FILE_REPLAY, error);
  if (!source)
    return NULL;
  FrayReplay *replay = fray_replay_new (source->root, NULL, error);
  if (!replay)
    g_prefix_error (error, "%s: ", source->name);
  return replay;
}

/**
 * fray_replay_new_from_json:
 * @text: the text of a replay's file, such as [method@Fray.Session.to_json] gives
 * @error: where to put an error
 *
 * Reads a replay from memory.
 *
 * Returns: (transfer full): the replay, or `NULL` if the text is not a sound replay
 */
FrayReplay *
fray_replay_new_from_json (const char *text, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (text != NULL, "text", error))
    return NULL;

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (FrayFile) source = fray_file_open_bytes (bytes, "JSON", FRAY_FILE_REPLAY, error);
  return source ? fray_replay_new (source->root, NULL, error) : NULL;
}

/**
 * fray_replay_to_node:
 * @replay: a replay
 *
 * Copies the whole replay, in the form that Fray itself writes. The manual's page on replays describes it.
 *
 * Returns: (transfer full): a JSON object
 */
JsonNode *
fray_replay_to_node (FrayReplay *replay)
{
  g_return_val_if_fail (replay != NULL, NULL);

  return fray_value_to_json_node (replay->root);
}

/**
 * fray_replay_to_log:
 * @replay: a replay
 *
 * Tells the battle in the user's language, as `fray-cli run` does.
 *
 * Returns: (transfer full): lines of text
 */
char *
fray_replay_to_log (FrayReplay *replay)
{
  g_return_val_if_fail (replay != NULL, NULL);

  return fray_log_text (replay);
}

/**
 * fray_replay_get_n_results:
 * @replay: a replay
 *
 * Counts the results. A result is one change, such as damage or a new effect.
 *
 * Returns: how many the battle has
 */
guint
fray_replay_get_n_results (FrayReplay *replay)
{
  g_return_val_if_fail (replay != NULL, 0);

  return replay->results->len;
}

/**
 * fray_replay_get_state:
 * @replay: a replay
 * @n_results: how many results have happened: 0 for the start, and any number past the last for the end
 *
 * Describes the battle at one moment, as a JSON object with these members:
 *
 * - `stats`: for the id of each fighter or other owner, its stats
 * - `places`: for each fighter, where it is
 * - `effects`: for each fighter that has any, a list of `effect`, `rounds` and `stacks`
 * - `items`: for each side, the count of each item
 * - `zones`: for each zone, the ids of its cards
 * - `cells`, with a board: for each fighter on the field, its `[x, y]`
 * - `terrain`, with a board: a list of rows, each a list of ids
 *
 * Returns: (transfer full): the state
 */
JsonNode *
fray_replay_get_state (FrayReplay *replay, guint n_results)
{
  g_return_val_if_fail (replay != NULL, NULL);

  g_autoptr (FrayValue) state = fray_state_describe (fray_state_at (replay, n_results));
  return fray_value_to_json_node (state);
}

/**
 * fray_replay_verify:
 * @replay: a replay
 * @cancellable: (nullable): lets another thread stop it
 * @error: where to put an error
 *
 * Runs the battle again from the replay's own pack, seed and answers, and compares the two.
 *
 * `FRAY_ERROR_DIFFERS` names the first difference. `FRAY_ERROR_FORMAT` says what the replay lacks to be run
 * again.
 *
 * Returns: whether the rules give the same battle
 */
gboolean
fray_replay_verify (FrayReplay *replay, GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (cancellable == NULL || G_IS_CANCELLABLE (cancellable), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!fray_check_argument (replay != NULL, "replay", error))
    return FALSE;

  g_autoptr (FrayRun) run = fray_run_verify (replay->root, NULL, FALSE, cancellable, error);
  return run != NULL;
}
