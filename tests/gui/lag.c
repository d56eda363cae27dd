/* Wraps g_task_run_in_thread(), to delay or hold the window's tasks. */
#include "lag.h"

#include <gio/gio.h>

void __real_g_task_run_in_thread (GTask *task, GTaskThreadFunc work);
void __wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc work);

typedef struct {
  GTaskThreadFunc work;
  guint lag;
  gboolean is_held;
} Job;

static guint lag;
static gint holding, jobs;

static void
free_job (gpointer job)
{
  g_free (job);
  g_atomic_int_add (&jobs, -1);
}

static void
work_late (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = g_object_get_data (G_OBJECT (task), "lag-job");

  g_usleep (job->lag * G_TIME_SPAN_MILLISECOND);
  while (job->is_held && g_atomic_int_get (&holding))
    g_usleep (G_TIME_SPAN_MILLISECOND);
  job->work (task, source, data, cancellable);
}

void
__wrap_g_task_run_in_thread (GTask *task, GTaskThreadFunc work)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ work, lag, g_atomic_int_get (&holding) };
  g_atomic_int_inc (&jobs);
  g_object_set_data_full (G_OBJECT (task), "lag-job", job, free_job);
  __real_g_task_run_in_thread (task, work_late);
}

void
lag_set (guint milliseconds)
{
  lag = milliseconds;
}

void
lag_hold (void)
{
  g_atomic_int_set (&holding, TRUE);
}

void
lag_release (void)
{
  g_atomic_int_set (&holding, FALSE);
}

guint
lag_count_jobs (void)
{
  return g_atomic_int_get (&jobs);
}
