#include "app/widgets/fray-task.h"

static void on_toggled (gpointer data, GObject *task, gboolean is_last);

static gboolean
let_go (gpointer task)
{
  g_object_remove_toggle_ref (task, on_toggled, NULL);
  return G_SOURCE_REMOVE;
}

/* On any thread. Nothing else knows of the task by then, so it comes to this once. */
static void
on_toggled (gpointer data, GObject *task, gboolean is_last)
{
  if (is_last)
    g_idle_add_full (G_PRIORITY_DEFAULT, let_go, task, NULL);
}

void
fray_task_run (GTask *task, GTaskThreadFunc work)
{
  g_object_add_toggle_ref (G_OBJECT (task), on_toggled, NULL);
  g_task_run_in_thread (task, work);
}
