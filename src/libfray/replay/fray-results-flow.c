/* The results that mark the course of a battle: phases, lines of the log, and those of a game's own types. */
#include "replay/fray-format-private.h"
#include "replay/fray-result-class.h"
#include "replay/fray-words-private.h"

#include <glib/gi18n.h>

/* phase and phase_end. */

static gboolean
fold_phase (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *battle = reducer->history->entities[FRAY_ENTITY_BATTLE]->pdata[0];
  FrayValue *phases = fray_reducer_edit_aspect (reducer, battle, FRAY_ASPECT_PHASES);

  if (result->type == FRAY_RESULT_PHASE)
    fray_value_append (phases, fray_value_ref (result->value));
  else if (fray_value_length (phases) > 0)
    fray_value_remove_at (phases, fray_value_length (phases) - 1);
  return fray_reducer_check_limit (reducer, result->value, "phase", fray_value_length (phases),
                                   FRAY_REPLAY_MAX_LIST);
}

static void
check_phase_end (FrayReplayChecker *checker, const FrayResult *result)
{
  const FrayEntity *battle = fray_replay_target (checker->replay, "battle");
  FrayValue *open = fray_state_get (fray_checker_state_before (checker), battle, FRAY_ASPECT_PHASES);
  const char *innermost = fray_value_get_string (fray_value_at (open, fray_value_length (open) - 1), "phase");

  if (!innermost)
    FRAY_CHECKER_ERROR (checker, "type", "%s", _ ("no phase is open"));
  else if (fray_checker_get_id (checker, "phase") &&
           !g_str_equal (fray_checker_get_id (checker, "phase"), innermost))
    FRAY_CHECKER_ERROR (checker, "phase", _ ("the phase that is open is “%s”"), innermost);
}

static char *
name_phase (FrayState state, const FrayResult *result)
{
  return fray_words_phase (state, result->value);
}

const FrayResultClass fray_result_class_phase = {
  .keys = RESULT_KEYS (KEY ("phase", ID, NEEDED), KEY ("name", TEXT, 0), KEY ("target", TARGET_ID, 0)),
  .fold = fold_phase,
  .detail = name_phase,
};

const FrayResultClass fray_result_class_phase_end = {
  .keys = RESULT_KEYS (KEY ("phase", ID, 0), KEY ("name", TEXT, 0), KEY ("target", TARGET_ID, 0)),
  .fold = fold_phase,
  .check = check_phase_end,
  .detail = name_phase,
};

/* log and hidden. */

/* A line is saved with plain names. One that begins with its target's gets the number that the rest of the
 * log gives that fighter, as in "Wolf 2". */
static char *
tell_text (FrayState state, const FrayResult *result)
{
  const char *text = fray_value_text (fray_value_get (result->value, "text"), NULL);
  const char *target = fray_value_get_string (result->value, "target");
  const FrayEntity *about = target ? fray_replay_target (state.replay, target) : NULL;

  if (!text || !about || about->kind != FRAY_ENTITY_FIGHTER)
    return g_strdup (text);

  g_autofree char *name = fray_words_target (state, target);
  const char *number = name ? strrchr (name, ' ') : NULL;
  if (!number || !g_ascii_isdigit (number[1]) || g_str_has_prefix (text, name))
    return g_strdup (text);

  gsize length = (gsize) (number - name);
  if (strncmp (text, name, length) != 0 || g_ascii_isalnum (text[length]))
    return g_strdup (text);
  return g_strconcat (name, text + length, NULL);
}

static char *
tell_detail_alone (const FrayTelling *telling)
{
  return g_strdup (telling->detail ? telling->detail : "");
}

const FrayResultClass fray_result_class_log = {
  .keys = RESULT_KEYS (KEY ("text", TEXT, REQUIRED), KEY ("target", TARGET_ID, 0)),
  .fold = fray_fold_stat_result,
  .detail = tell_text,
  .sentence = tell_detail_alone,
};

const FrayResultClass fray_result_class_hidden = {
  .keys = RESULT_KEYS (KEY ("target", TARGET_ID, 0)),
  .sentence = tell_detail_alone,
};

/* Any type that Fray does not know. */

/* A result of the user's own type may be about anything, so this is only a warning. */
static void
check_foreign_target (FrayReplayChecker *checker, const FrayResult *result)
{
  const char *id = fray_checker_get_id (checker, "target");
  const FrayEntity *target = fray_checker_get_target (checker);

  if (fray_format_needs_board (fray_checker_get_id (checker, "type")))
    fray_checker_report (checker, FRAY_FAULT_WARNING, "type",
                         g_strdup (_ ("this result moves nothing, since the replay has no “board”")));
  if (id && (!target || (target->kind == FRAY_ENTITY_OTHER && !target->owner)))
    fray_checker_report (checker, FRAY_FAULT_WARNING, "target",
                         g_strdup_printf (_ ("there is no fighter, side or card “%s”"), id));
}

static char *
tell_unknown (FrayState state, const FrayResult *result)
{
  FrayValue *value = result->value;
  GString *text = g_string_new (fray_value_get_string (value, "type"));
  const char *separator = ": ";
  g_autoptr (FrayValue) sorted = fray_format_sort_keys (value);

  FRAY_VALUE_EACH (item, sorted) {
    const char *key = fray_value_key_at (sorted, item_index);
    if (g_str_equal (key, "type") || g_str_equal (key, "seq"))
      continue;
    fray_words_join (text, separator, g_strdup (key));
    fray_words_join (text, " ", fray_words_value (state, NULL, item));
    separator = fray_words_comma ();
  }
  return g_string_free (text, FALSE);
}

const FrayResultClass fray_result_class_unknown = {
  .keys = RESULT_KEYS (KEY ("target", TARGET_ID, 0), KEY ("stat", ID, 0), KEY ("before", VALUE, 0),
                       KEY ("after", VALUE, 0)),
  .fold = fray_fold_stat_result,
  .check = check_foreign_target,
  .detail = tell_unknown,
  .sentence = tell_detail_alone,
};
