/* Work on another thread. See fray-task.h. */
#include "base/fray-task.h"

#define LATEST_KEY "fray-latest-task"

typedef struct {
  GWeakRef owner;
  GAsyncReadyCallback done;
} Latest;

static void on_toggled (gpointer data, GObject *task, gboolean is_last);

static gboolean
drop_last_reference (gpointer task)
{
  g_object_remove_toggle_ref (task, on_toggled, NULL);
  return G_SOURCE_REMOVE;
}

/* Runs on any thread. Once ours is the last reference nobody can take another, so the idle is added once. */
static void
on_toggled (gpointer data, GObject *task, gboolean is_last)
{
  if (!is_last)
    return;

  g_autoptr (GSource) idle = g_idle_source_new ();
  g_autoptr (GMainContext) context = g_main_context_ref (g_task_get_context (G_TASK (task)));

  g_source_set_priority (idle, G_PRIORITY_DEFAULT);
  g_source_set_callback (idle, drop_last_reference, task, NULL);
  g_source_attach (idle, context);
}

void
fray_task_run (GTask *task, GTaskThreadFunc work)
{
  g_object_add_toggle_ref (G_OBJECT (task), on_toggled, NULL);
  g_task_run_in_thread (task, work);
}

static void
on_latest_done (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Latest *latest = data;
  g_autoptr (GObject) owner = g_weak_ref_get (&latest->owner);

  g_weak_ref_clear (&latest->owner);
  if (owner && !g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    latest->done (owner, result, NULL);
}

static void
cancel_and_unref (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

GTask *
fray_task_new_latest (gpointer owner, GAsyncReadyCallback done)
{
  GCancellable *cancellable = g_cancellable_new ();
  Latest *latest = g_new (Latest, 1);

  g_weak_ref_init (&latest->owner, owner);
  latest->done = done;
  g_object_set_data_full (owner, LATEST_KEY, cancellable, cancel_and_unref);
  return g_task_new (NULL, cancellable, on_latest_done, latest);
}

void
fray_task_cancel_latest (gpointer owner)
{
  g_object_set_data (owner, LATEST_KEY, NULL);
}
