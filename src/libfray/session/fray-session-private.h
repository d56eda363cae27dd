/* What the Battle page needs of a session beyond its public calls: a traced run to step through, made off the
 * main thread, and ways to go back and to change the pack. */
#pragma once

#include "record/fray-match.h"
#include "replay/fray-replay.h"
#include "session/fray-session.h"

/* Each _async call leaves the session as it is until fray_session_play_finish() succeeds. All but the first
 * are for a session that has a run, and so not for one that fray_session_choose() has moved on. */

/* Takes @match, and plays it in a new session, which is the source that @callback gets. */
void fray_session_start_async (FrayMatch *match, GCancellable *cancellable, GAsyncReadyCallback callback,
                               gpointer data);
/* Answers the run's question @index, which may be an earlier one. All that came after it is dropped. */
void fray_session_choose_async (FraySession *session, guint index, const char *choice,
                                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* Lets the fallback strategies play the people's sides to the end. */
void fray_session_play_out_async (FraySession *session, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer data);
/* Takes @match, which has the pack as edited, and gives it people's answers again as far as they are legal.
 */
void fray_session_change_pack_async (FraySession *session, FrayMatch *match, GCancellable *cancellable,
                                     GAsyncReadyCallback callback, gpointer data);
/* When the battle cannot start, @place gets the path in the pack that is at fault, or NULL. */
gboolean fray_session_play_finish (FraySession *session, GAsyncResult *result, char **place, GError **error);

/* Both are borrowed. */
FrayRun *fray_session_get_run (FraySession *session);
FrayReplay *fray_session_get_replay (FraySession *session);
/* How many of the run's first answers were given, by a person or a script, and not left to the computer. */
guint fray_session_get_given (FraySession *session);

/* Goes on from another way that this battle went, such as a fork. */
void fray_session_switch (FraySession *session, FrayRun *run, FrayReplay *replay, guint given);
/* Where later runs find portraits. @folder may be NULL. */
void fray_session_set_folder (FraySession *session, GFile *folder);
