/* Moves a session by recording and tracing the whole battle again on another thread. That gives an immutable
 * run, which the window can step through and fork while the session goes on. */
#include "base/fray-task.h"
#include "record/fray-campaign-run.h"
#include "record/fray-fork.h"
#include "session/fray-session-parts-private.h"

typedef struct {
  FrayMatch *match;
  FrayRun *run;
  FrayReplay *replay;
  char *place;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->match, fray_match_free);
  g_clear_pointer (&job->run, fray_run_unref);
  g_clear_pointer (&job->replay, fray_replay_unref);
  g_free (job->place);
  g_free (job);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->run = fray_match_run (job->match, &job->place, cancellable, &error);
  if (job->run)
    job->replay = fray_replay_new (job->run->replay, cancellable, &error);
  if (job->replay)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* Takes @match. */
static void
play_async (FraySession *session, FrayMatch *match, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer data)
{
  g_autoptr (GTask) task = g_task_new (session, cancellable, callback, data);
  Job *job = g_new0 (Job, 1);

  job->match = match;
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, run_job);
}

void
fray_session_start_async (FrayMatch *match, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer data)
{
  g_autoptr (FraySession) session = g_object_new (FRAY_TYPE_SESSION, NULL);
  play_async (session, match, cancellable, callback, data);
}

/* The edits that @run has made by the time that it asks its question @index. */
static FrayValue *
list_edits (const FrayRun *run, guint index)
{
  guint count = 0;

  for (guint i = 0; i < run->marks->len && fray_run_mark (run, i)->questions <= index; i++)
    count = fray_run_mark (run, i)->edits;
  return fray_edits_first (fray_value_get (fray_value_get (run->replay, "inputs"), "edits"), count);
}

/* The match that plays @run as far as its question @index, and then gives @choice unless that is NULL. What a
 * run does not record comes from @settings. */
static FrayMatch *
continue_run (const FrayMatch *settings, const FrayRun *run, guint index, const char *choice)
{
  FrayMatch *match = g_new (FrayMatch, 1);
  FrayRunRequest same = { 0 };

  fray_run_request_follow (&same, run->replay);
  *match = (FrayMatch){
    .pack = fray_value_ref (fray_rules_get_pack (run->rules)),
    .encounter = g_strdup (same.encounter),
    .seed = settings->seed,
    .people = g_strdupv (settings->people),
    .choices = fray_match_choices (run, index, choice),
    .computer_choices = g_strdupv (settings->computer_choices),
    .chances = g_strdupv (settings->chances),
    .rolls = g_strdupv (settings->rolls),
    .edits = list_edits (run, index),
    .stage = same.stage,
    .carried = fray_value_ref (same.carried),
  };
  g_set_object (&match->folder, settings->folder);
  return match;
}

void
fray_session_choose_async (FraySession *session, guint index, const char *choice, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (session->run != NULL);

  play_async (session, continue_run (session->match, session->run, index, choice), cancellable, callback,
              data);
}

void
fray_session_play_out_async (FraySession *session, GCancellable *cancellable, GAsyncReadyCallback callback,
                             gpointer data)
{
  g_return_if_fail (session->run != NULL);

  FrayMatch *match = continue_run (session->match, session->run, G_MAXUINT, NULL);
  match->unattended = TRUE;
  play_async (session, match, cancellable, callback, data);
}

/* An edit keeps the answers that were given, and all up to a person's last. After those the computer thinks
 * again. */
static guint
count_kept_answers (const FraySession *session)
{
  guint count = session->given;

  for (guint i = 0; i < session->run->questions->len; i++) {
    const FrayRunQuestion *question = session->run->questions->pdata[i];
    if (question->for_person && question->answer)
      count = MAX (count, i + 1);
  }
  return count;
}

void
fray_session_change_pack_async (FraySession *session, FrayMatch *match, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer data)
{
  g_return_if_fail (session->run != NULL);

  guint kept = count_kept_answers (session);
  if (kept > 0) {
    g_strfreev (match->choices);
    match->choices = fray_match_choices (session->run, kept, NULL);
  }
  match->edits = list_edits (session->run, G_MAXUINT);
  match->earlier = fray_run_ref (session->run);
  play_async (session, match, cancellable, callback, data);
}

static gboolean
is_waiting (const FrayRun *run)
{
  return run && run->status == FRAY_RUN_WAITING;
}

static double
last_round (const FrayRun *run)
{
  FrayValue *rounds = run ? fray_value_get (run->replay, "rounds") : NULL;
  return fray_value_get_number (fray_value_at (rounds, fray_value_length (rounds) - 1), "index", 0);
}

static void
adopt_run (FraySession *session, const FrayMatch *settings, FrayRun *run, FrayReplay *replay, guint given)
{
  g_autoptr (FrayMatch) old_match = session->match;
  g_autoptr (FrayRun) old_run = session->run;
  g_autoptr (FrayReplay) old_replay = session->replay;

  fray_session_forget_live (session);
  session->match = continue_run (settings, run, G_MAXUINT, NULL);
  session->run = fray_run_ref (run);
  session->replay = fray_replay_ref (replay);
  session->given = given;
  fray_session_notify_moved (session, last_round (old_run) != last_round (run),
                             is_waiting (old_run) != is_waiting (run));
}

gboolean
fray_session_play_finish (FraySession *session, GAsyncResult *result, char **place, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, session), FALSE);

  Job *job = g_task_get_task_data (G_TASK (result));
  if (!g_task_propagate_boolean (G_TASK (result), error)) {
    *place = g_steal_pointer (&job->place);
    return FALSE;
  }
  guint given = job->match->choices ? g_strv_length (job->match->choices) : 0;
  adopt_run (session, job->match, job->run, job->replay, given);
  return TRUE;
}

void
fray_session_switch (FraySession *session, FrayRun *run, FrayReplay *replay, guint given)
{
  adopt_run (session, session->match, run, replay, given);
}

void
fray_session_set_folder (FraySession *session, GFile *folder)
{
  g_return_if_fail (session->run != NULL);

  fray_session_forget_live (session);
  g_set_object (&session->match->folder, folder);
}

FrayRun *
fray_session_get_run (FraySession *session)
{
  return session->run;
}

FrayReplay *
fray_session_get_replay (FraySession *session)
{
  return session->replay;
}

guint
fray_session_get_given (FraySession *session)
{
  return session->given;
}
