#include "app/editing/fray-job.h"

#include "app/widgets/fray-task.h"

typedef struct {
  GWeakRef owner;
  FrayValue *root;
  GStrv arguments;
  FrayJobWork work;
  GDestroyNotify free_result;
  FrayJobDone done;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;
  g_weak_ref_clear (&job->owner);
  fray_value_unref (job->root);
  g_strfreev (job->arguments);
  g_free (job);
}

static void
run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  gpointer result = g_cancellable_is_cancelled (cancellable)
                      ? NULL
                      : job->work (job->root, (const char *const *) job->arguments, cancellable, &error);

  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, result ? job->free_result : NULL);
}

static void
on_done (GObject *source, GAsyncResult *async, gpointer data)
{
  Job *job = g_task_get_task_data (G_TASK (async));
  g_autoptr (GObject) owner = g_weak_ref_get (&job->owner);
  g_autoptr (GError) error = NULL;

  if (!owner || g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (async))))
    return;
  gpointer result = g_task_propagate_pointer (G_TASK (async), &error);
  job->done (owner, job->root, result, error);
  if (result)
    job->free_result (result);
}

static void
cancel_and_unref (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  g_object_unref (cancellable);
}

void
fray_job_start (gpointer owner, FrayValue *root, const char *const *arguments, FrayJobWork work,
                GDestroyNotify free_result, FrayJobDone done)
{
  GCancellable *cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_done, NULL);
  Job *job = g_new (Job, 1);

  *job = (Job){ .root = fray_value_ref (root),
                .arguments = g_strdupv ((char **) arguments),
                .work = work,
                .free_result = free_result,
                .done = done };
  g_weak_ref_init (&job->owner, owner);
  g_object_set_data_full (owner, "fray-job", cancellable, cancel_and_unref);
  g_task_set_task_data (task, job, job_free);
  fray_task_run (task, run);
}

void
fray_job_cancel (gpointer owner)
{
  g_object_set_data (owner, "fray-job", NULL);
}
