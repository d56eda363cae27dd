/* There is one job at a time. The threats come first, then a sketch of the wanted answer, so that its path
 * and area keep up with the pointer, and then its whole forecast. Only that last is cut short when another
 * answer is wanted. */
#include "app/stage/fray-foresight.h"

#include "base/fray-task.h"

typedef enum { JOB_NONE, JOB_SURVEY, JOB_SKETCH, JOB_FORECAST } JobKind;

typedef struct {
  JobKind kind;
  FrayForecaster *forecaster;
  char *choice;
  FrayForecast *forecast;
  GArray *threats;
} Job;

struct _FrayForesight {
  GObject parent_instance;
  FrayForecaster *forecaster;
  GHashTable *forecasts; /* From a choice to its FrayForecast, or to NULL if it has none. */
  GArray *threats;
  gboolean is_of_walk;
  char *wanted;
  JobKind running;
};

G_DEFINE_FINAL_TYPE (FrayForesight, fray_foresight, G_TYPE_OBJECT)

static guint changed_signal;

static void
free_forecast (gpointer forecast)
{
  if (forecast)
    fray_forecast_free (forecast);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  fray_forecaster_unref (job->forecaster);
  g_free (job->choice);
  free_forecast (job->forecast);
  g_clear_pointer (&job->threats, g_array_unref);
  g_free (job);
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->kind == JOB_SURVEY)
    job->threats = fray_forecaster_list_threats (job->forecaster, cancellable);
  if (job->kind == JOB_FORECAST)
    job->forecast = fray_forecaster_forecast (job->forecaster, job->choice, cancellable);
  else if (job->choice)
    job->forecast = fray_forecaster_sketch (job->forecaster, job->choice, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void start_next_job (FrayForesight *self);

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayForesight *self = FRAY_FORESIGHT (source);
  Job *job = g_task_get_task_data (G_TASK (result));

  if (job->kind == JOB_SURVEY) {
    self->threats = g_steal_pointer (&job->threats);
    self->is_of_walk = job->forecast && job->forecast->path->len > 0;
  }
  if (job->choice)
    g_hash_table_insert (self->forecasts, g_strdup (job->choice), g_steal_pointer (&job->forecast));
  self->running = JOB_NONE;
  start_next_job (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
start_job (FrayForesight *self, JobKind kind, const char *choice)
{
  g_autoptr (GTask) task = fray_task_new_latest (self, on_job_done);
  Job *job = g_new (Job, 1);

  *job = (Job){ kind, fray_forecaster_ref (self->forecaster), g_strdup (choice) };
  self->running = kind;
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, run_job);
}

static void
start_next_job (FrayForesight *self)
{
  const FrayForecast *known = fray_foresight_get_forecast (self);

  if (self->running != JOB_NONE || !self->wanted)
    return;
  if (!g_hash_table_contains (self->forecasts, self->wanted))
    start_job (self, JOB_SKETCH, self->wanted);
  else if (known && known->is_sketch)
    start_job (self, JOB_FORECAST, self->wanted);
}

FrayForesight *
fray_foresight_new (FrayRun *run, guint question, const char *probe)
{
  FrayForesight *self = g_object_new (FRAY_TYPE_FORESIGHT, NULL);

  self->forecaster = fray_forecaster_new (run, question);
  start_job (self, JOB_SURVEY, probe);
  return self;
}

void
fray_foresight_want (FrayForesight *self, const char *choice)
{
  if (g_strcmp0 (self->wanted, choice) == 0)
    return;
  g_free (self->wanted);
  self->wanted = g_strdup (choice);
  if (self->running == JOB_FORECAST) {
    fray_task_cancel_latest (self);
    self->running = JOB_NONE;
  }
  start_next_job (self);
}

const FrayForecast *
fray_foresight_get_forecast (FrayForesight *self)
{
  return self->wanted ? g_hash_table_lookup (self->forecasts, self->wanted) : NULL;
}

const GArray *
fray_foresight_get_threats (FrayForesight *self)
{
  return self->threats;
}

gboolean
fray_foresight_is_of_walk (FrayForesight *self)
{
  return self->is_of_walk;
}

static void
fray_foresight_finalize (GObject *object)
{
  FrayForesight *self = FRAY_FORESIGHT (object);

  fray_forecaster_unref (self->forecaster);
  g_hash_table_unref (self->forecasts);
  g_clear_pointer (&self->threats, g_array_unref);
  g_free (self->wanted);
  G_OBJECT_CLASS (fray_foresight_parent_class)->finalize (object);
}

static void
fray_foresight_class_init (FrayForesightClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_foresight_finalize;
  changed_signal =
    g_signal_new ("changed", FRAY_TYPE_FORESIGHT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_foresight_init (FrayForesight *self)
{
  self->forecasts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_forecast);
}
