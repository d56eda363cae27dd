/**
 * FraySession:
 *
 * One battle, played answer by answer.
 *
 * The computer plays each side by its strategy, and the session stops wherever a side whose strategy is
 * `person` is asked something. The same pack, seed and answers always give the same battle.
 *
 * A session of a campaign plays its first stage. [method@Fray.Session.next_stage] gives a session for the
 * next.
 *
 * A session is for one thread at a time. Different sessions may run on different threads, and may be started
 * there from one pack while nobody edits it.
 */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "files/fray-save.h"
#include "session/fray-arguments.h"
#include "session/fray-session-parts-private.h"

#include <glib/gi18n.h>

enum { PROP_QUESTION = 1, PROP_ROUND, PROP_FINISHED, PROP_FIGHTERS, N_PROPS };
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FraySession, fray_session, G_TYPE_OBJECT)

/* NULL for a session that has no battle, such as one straight from g_object_new(). */
static FrayLiveBattle *
get_live (FraySession *session)
{
  if (session->live || !session->match)
    return session->live;
  /* These inputs have been run before, and that run has told of any failure. */
  g_autoptr (FrayRules) rules = fray_rules_new (session->match->pack);
  session->live = fray_live_battle_new (rules, session->match, NULL);
  if (session->live)
    fray_live_battle_play_on (session->live, NULL);
  return session->live;
}

void
fray_session_forget_live (FraySession *session)
{
  g_clear_object (&session->question);
  g_clear_pointer (&session->live, fray_live_battle_free);
}

/**
 * fray_session_get_question:
 * @session: a session
 *
 * Gets the question that waits for an answer.
 *
 * Returns: (transfer none) (nullable): the question, or `NULL` once the battle has finished
 */
FrayQuestion *
fray_session_get_question (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), NULL);

  if (!session->question && !fray_session_get_finished (session)) {
    FrayRun *run = NULL;
    const FrayRunQuestion *asked = fray_live_battle_get_question (session->live, &run);
    session->question = fray_question_new (run, asked);
  }
  return session->question;
}

/**
 * fray_session_get_round:
 * @session: a session
 *
 * Gets the number of the round that the battle has come to.
 *
 * Returns: the round, from 1; or 0 before the first
 */
guint
fray_session_get_round (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), 0);

  return get_live (session) ? fray_live_battle_get_round (session->live) : 0;
}

/**
 * fray_session_get_finished:
 * @session: a session
 *
 * Gets whether the battle has ended, or a rule has failed.
 *
 * Returns: whether there will be no more questions
 */
gboolean
fray_session_get_finished (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), TRUE);

  return !get_live (session) || !fray_live_battle_get_question (session->live, NULL);
}

static void
thaw_and_unref (gpointer object)
{
  g_object_thaw_notify (object);
  g_object_unref (object);
}

/* Watchers are told only once every fighter is up to date, since they may look at any of them. */
static void
update_fighters (FraySession *session)
{
  if (!session->fighters || !get_live (session))
    return;

  GListModel *list = G_LIST_MODEL (session->fighters);
  guint n_known = g_list_model_get_n_items (list);
  g_autoptr (FrayValue) rows = fray_live_battle_list_fighters (session->live);
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (thaw_and_unref);
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

  FRAY_VALUE_EACH (row, rows) {
    if (row_index < n_known) {
      FrayCombatant *combatant = g_list_model_get_item (list, row_index);
      g_object_freeze_notify (G_OBJECT (combatant));
      fray_combatant_update (combatant, row);
      g_ptr_array_add (kept, combatant);
    } else {
      g_ptr_array_add (added, fray_combatant_new (row));
    }
  }
  if (kept->len < n_known || added->len > 0)
    g_list_store_splice (session->fighters, kept->len, n_known - kept->len, added->pdata, added->len);
}

/**
 * fray_session_get_fighters:
 * @session: a session
 *
 * Gets all who have entered the battle.
 *
 * Returns: (transfer none): a list of [class@Fray.Combatant]
 */
GListModel *
fray_session_get_fighters (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), NULL);

  if (!session->fighters) {
    session->fighters = g_list_store_new (FRAY_TYPE_COMBATANT);
    update_fighters (session);
  }
  return G_LIST_MODEL (session->fighters);
}

void
fray_session_notify_moved (FraySession *session, gboolean round_changed, gboolean finished_changed)
{
  /* A watcher may drop the last other reference. */
  g_autoptr (GObject) object = g_object_ref (G_OBJECT (session));

  g_object_freeze_notify (object);
  g_object_notify_by_pspec (object, properties[PROP_QUESTION]);
  if (round_changed)
    g_object_notify_by_pspec (object, properties[PROP_ROUND]);
  if (finished_changed)
    g_object_notify_by_pspec (object, properties[PROP_FINISHED]);
  update_fighters (session);
  g_object_thaw_notify (object);
}

/**
 * fray_session_choose:
 * @session: a session
 * @choice: the [property@Fray.Option:id] of an option, or any answer that `fray-cli run --choices` takes
 * @error: where to put an error
 *
 * Answers the question, and plays on as far as the next question for a person or the end.
 *
 * An illegal answer changes nothing, and gives a `FRAY_ERROR_INPUT` that lists the legal ones. If a rule
 * fails, the error is `FRAY_ERROR_RULE` and the session is finished.
 *
 * Returns: whether it succeeded
 */
gboolean
fray_session_choose (FraySession *session, const char *choice, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!fray_check_argument (FRAY_IS_SESSION (session), "session", error) ||
      !fray_check_text_argument (choice, "choice", error))
    return FALSE;
  if (fray_session_get_finished (session)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("the battle ended with choices left over: %s"),
                 choice);
    return FALSE;
  }
  if (!fray_live_battle_allows (session->live, choice, error))
    return FALSE;

  guint round = fray_session_get_round (session);
  fray_live_battle_choose (session->live, choice);
  gboolean has_played = fray_live_battle_play_on (session->live, error);

  /* Only now, since @choice may belong to the question. */
  g_clear_object (&session->question);
  g_clear_pointer (&session->run, fray_run_unref);
  g_clear_pointer (&session->replay, fray_replay_unref);
  fray_session_notify_moved (session, round != fray_session_get_round (session),
                             fray_session_get_finished (session));
  return has_played;
}

/**
 * fray_session_next_event:
 * @session: a session
 *
 * Takes the next of the battle's events, which are the lines of `fray-cli play`: its `start`, each `round`,
 * `action` and result in the order of happening, the `question` that waits, and its `end`. The `end` has the
 * outcome, and no replay.
 *
 * Call it until it gives `NULL`, and again after each answer. Events wait for as long as you like. They show
 * every side's secrets.
 *
 * Returns: (transfer full) (nullable): a JSON object on one line, or `NULL` when all have been taken
 */
char *
fray_session_next_event (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), NULL);

  g_autoptr (FrayValue) event = get_live (session) ? fray_live_battle_next_event (session->live) : NULL;
  return event ? fray_json_write_line (event) : NULL;
}

/**
 * fray_session_get_stage:
 * @session: a session
 *
 * Gets which stage of its campaign the battle is.
 *
 * Returns: the stage, from 1; an encounter by itself counts as a first stage
 */
guint
fray_session_get_stage (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), 1);

  return session->match ? session->match->stage + 1 : 1;
}

/**
 * fray_session_has_next_stage:
 * @session: a session
 *
 * Gets whether the battle is a stage that the campaign's side has won, and another follows.
 *
 * Returns: whether [method@Fray.Session.next_stage] may be called
 */
gboolean
fray_session_has_next_stage (FraySession *session)
{
  g_return_val_if_fail (FRAY_IS_SESSION (session), FALSE);

  return get_live (session) && fray_live_battle_leads_on (session->live);
}

/**
 * fray_session_to_json:
 * @session: a session
 * @error: where to put an error
 *
 * Gets the replay of the battle so far, which holds the pack and every side's secrets. It is also a saved
 * game, from which [ctor@Fray.Session.new_from_json] goes on.
 *
 * This runs the battle again from its start, so do not call it after every answer. It fails if the battle is
 * too long to record.
 *
 * Returns: (transfer full): the text of a replay file, or `NULL` on failure
 */
char *
fray_session_to_json (FraySession *session, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  if (!fray_check_argument (FRAY_IS_SESSION (session) && get_live (session), "session", error))
    return NULL;

  g_autoptr (FrayRun) run = fray_live_battle_record (session->live, error);
  return run ? fray_json_write (run->replay) : NULL;
}

/**
 * fray_session_save_to_file:
 * @session: a session
 * @file: where to write
 * @error: where to put an error
 *
 * Writes the replay of [method@Fray.Session.to_json]. After a failure or a crash, the old file or the new one
 * is whole. A file that holds a pack is not replaced: that gives `G_IO_ERROR_EXISTS`.
 *
 * Returns: whether it succeeded
 */
gboolean
fray_session_save_to_file (FraySession *session, GFile *file, GError **error)
{
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!fray_check_argument (G_IS_FILE (file), "file", error))
    return FALSE;

  g_autofree char *text = fray_session_to_json (session, error);
  return text && fray_file_replace (file, text, strlen (text), error);
}

static void
fray_session_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FraySession *session = FRAY_SESSION (object);

  switch (id) {
  case PROP_QUESTION:
    g_value_set_object (value, fray_session_get_question (session));
    break;
  case PROP_ROUND:
    g_value_set_uint (value, fray_session_get_round (session));
    break;
  case PROP_FINISHED:
    g_value_set_boolean (value, fray_session_get_finished (session));
    break;
  case PROP_FIGHTERS:
    g_value_set_object (value, fray_session_get_fighters (session));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_session_finalize (GObject *object)
{
  FraySession *session = FRAY_SESSION (object);

  fray_session_forget_live (session);
  g_clear_pointer (&session->match, fray_match_free);
  g_clear_object (&session->fighters);
  g_clear_pointer (&session->run, fray_run_unref);
  g_clear_pointer (&session->replay, fray_replay_unref);
  G_OBJECT_CLASS (fray_session_parent_class)->finalize (object);
}

static void
fray_session_class_init (FraySessionClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = fray_session_get_property;
  object_class->finalize = fray_session_finalize;

  /**
   * FraySession:question:
   *
   * The question that waits for an answer, or `NULL` once the battle has finished.
   */
  properties[PROP_QUESTION] = g_param_spec_object ("question", NULL, NULL, FRAY_TYPE_QUESTION, flags);

  /**
   * FraySession:round:
   *
   * The number of the round that the battle has come to.
   */
  properties[PROP_ROUND] = g_param_spec_uint ("round", NULL, NULL, 0, G_MAXUINT, 0, flags);

  /**
   * FraySession:finished:
   *
   * Whether the battle has ended, or a rule has failed.
   */
  properties[PROP_FINISHED] = g_param_spec_boolean ("finished", NULL, NULL, FALSE, flags);

  /**
   * FraySession:fighters:
   *
   * All who have entered the battle, as a list of [class@Fray.Combatant]. One made in battle joins its end.
   */
  properties[PROP_FIGHTERS] = g_param_spec_object ("fighters", NULL, NULL, G_TYPE_LIST_MODEL, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_session_init (FraySession *session)
{
}
