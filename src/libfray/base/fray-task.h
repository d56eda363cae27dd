/* The one way to do slow work on another thread: make a GTask, give it a snapshot as its task data, and pass
 * it to fray_task_run(). */
#pragma once

#include <gio/gio.h>

/* Like g_task_run_in_thread(), but the task is always freed in its own main context. GLib's worker may be the
 * last to drop a task, and would then dispose of the task's object, such as a closed window, on the wrong
 * thread. */
void fray_task_run (GTask *task, GTaskThreadFunc work);

/* A task of which only the latest result matters. The object @owner has one at a time, so this cancels the
 * one before. The task does not keep @owner alive, and is cancelled when @owner goes.
 *
 * @done gets @owner as its source, and is never called for a cancelled task. The work gets no source. */
GTask *fray_task_new_latest (gpointer owner, GAsyncReadyCallback done);
void fray_task_cancel_latest (gpointer owner);
