/* A task that holds its own copy of a typed text. */
#include "app/editing/fray-typed-task.h"

#include "base/fray-task.h"

#define HEAD_START_MS 30

typedef struct {
  FrayTypedQuery query; /* First, since callers take the task's data for it. */
  char *path, *text;
  FrayTypedWork work;
  GDestroyNotify free_result;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  fray_value_unref (job->query.typed.pack);
  g_free (job->path);
  g_free (job->text);
  g_free (job);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  /* With few cores, this and the check would hold up the drawing of the keystroke. The next may cancel it,
   * too. */
  g_usleep (HEAD_START_MS * G_TIME_SPAN_MILLISECOND);
  if (g_task_return_error_if_cancelled (task))
    return;

  gpointer result = job->work (&job->query);
  g_task_return_pointer (task, result, result ? job->free_result : NULL);
}

GTask *
fray_typed_task_start (gpointer owner, const FrayTypedText *typed, guint at, FrayTypedWork work,
                       GDestroyNotify free_result, GAsyncReadyCallback done)
{
  GTask *task = fray_task_new_latest (owner, done);
  Job *job = g_new (Job, 1);

  *job = (Job){ .path = g_strdup (typed->path), .text = g_strdup (typed->text), work, free_result };
  job->query = (FrayTypedQuery){ { fray_value_ref (typed->pack), job->path, typed->syntax, job->text }, at };
  g_task_set_task_data (task, job, job_free);
  fray_task_run (task, run_in_thread);
  return task;
}
