/* The Replay page: opens a replay, checks and verifies it, and shows it in the panes. */
#include "app/play/fray-replay-page.h"

#include "app/play/fray-experiment.h"
#include "app/play/fray-replay-problems.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "record/fray-campaign-run.h"
#include "replay/fray-replay-check.h"

#include <glib/gi18n.h>

struct _FrayReplayPage {
  AdwBin parent_instance;
  FrayPanes *panes;
  FrayExperiment *experiment;
  GtkLabel *title, *status;
  FrayReplayProblems *problems;
  FrayReplay *replay;
  GCancellable *reading, *verifying;
};

G_DEFINE_FINAL_TYPE (FrayReplayPage, fray_replay_page, ADW_TYPE_BIN)

static void
stop (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

/* Runs @work on @root, in place of what @cancellable was for. */
static void
start (FrayReplayPage *self, GCancellable **cancellable, FrayValue *root, GTaskThreadFunc work,
       GAsyncReadyCallback done, gpointer data)
{
  stop (cancellable);
  *cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, *cancellable, done, data);
  g_task_set_task_data (task, fray_value_ref (root), (GDestroyNotify) fray_value_unref);
  fray_task_run (task, work);
  fray_panes_set_busy (self->panes, TRUE);
}

static void
verify (GTask *task, gpointer source, gpointer root, GCancellable *cancellable)
{
  GError *error = NULL;
  FrayRun *run = fray_run_verify (root, NULL, TRUE, cancellable, &error);

  if (run)
    g_task_return_pointer (task, run, (GDestroyNotify) fray_run_unref);
  else
    g_task_return_error (task, error);
}

static void
on_verified (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayReplayPage *self = FRAY_REPLAY_PAGE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  fray_panes_set_busy (self->panes, FALSE);
  gtk_label_set_text (self->status, run ? _ ("Verified") : _ ("Plays as recorded"));
  if (run) {
    fray_experiment_put (self->experiment, self->replay, run, NULL, 0);
    fray_panes_show (self->panes, self->replay, run, FRAY_ARRIVE_SAME);
  } else {
    g_autofree char *text =
      g_strdup_printf (_ ("This replay does not verify, so it plays as recorded: %s"), error->message);
    fray_panes_set_notice (self->panes, text, NULL);
  }
}

typedef struct {
  FrayReplay *replay; /* NULL if it cannot be played. */
  GPtrArray *problems;
} Reading;

static void
free_reading (Reading *reading)
{
  g_clear_pointer (&reading->replay, fray_replay_unref);
  g_ptr_array_unref (reading->problems);
  g_free (reading);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reading, free_reading)

static void
read_replay (GTask *task, gpointer source, gpointer root, GCancellable *cancellable)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->problems = fray_replay_check (root, &reading->replay, cancellable);
  g_task_return_pointer (task, reading, (GDestroyNotify) free_reading);
}

static void
show_nothing (FrayReplayPage *self)
{
  g_clear_pointer (&self->replay, fray_replay_unref);
  fray_experiment_clear (self->experiment);
  fray_replay_problems_set (self->problems, NULL);
  gtk_label_set_text (self->title, "");
  gtk_label_set_text (self->status, "");
  fray_panes_show_message (self->panes, _ ("No Replay Is Open"),
                           _ ("Open one, or export one from the Battle page."), NULL);
}

static void
refuse (FrayReplayPage *self, const char *name, const GPtrArray *problems)
{
  const FrayResponse responses[] = { { "close", _ ("_Close") }, { NULL } };
  g_autofree char *body = g_strdup_printf (_ ("%s cannot be played. These are its problems:"), name);

  fray_dialogs_ask (GTK_WIDGET (self), _ ("Could Not Open the Replay"), body,
                    fray_replay_problems_list_new (problems), responses, NULL, NULL);
}

static void
on_problem_chosen (FrayReplayPage *self, const char *path)
{
  FrayCursor *cursor = fray_panes_get_cursor (self->panes);
  const FrayTimeline *timeline = fray_cursor_get_timeline (cursor);

  if (timeline && self->replay)
    fray_cursor_seek (cursor,
                      fray_timeline_find_entry (timeline, fray_replay_find_path (self->replay, path)));
}

/* Where the replay that is being read came from. */
typedef struct {
  char *name, *origin;
  FrayDraft *draft; /* Or NULL. */
  FrayRun *run;     /* Of a test; otherwise NULL. */
  char *notice;
} Source;

static void
free_source (Source *source)
{
  g_free (source->name);
  g_free (source->origin);
  g_clear_object (&source->draft);
  g_clear_pointer (&source->run, fray_run_unref);
  g_free (source->notice);
  g_free (source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, free_source)

static void
on_read (GObject *page, GAsyncResult *result, gpointer data)
{
  FrayReplayPage *self = FRAY_REPLAY_PAGE (page);
  g_autoptr (Source) source = data;
  const char *name = source->name;
  g_autoptr (Reading) reading = g_task_propagate_pointer (G_TASK (result), NULL);

  /* It was cancelled. */
  if (!reading)
    return;
  fray_panes_set_busy (self->panes, FALSE);
  if (!reading->replay) {
    refuse (self, name, reading->problems);
    return;
  }
  FrayReplay *replay = g_steal_pointer (&reading->replay);
  g_autofree char *stage = fray_stage_describe (replay->root);
  const char *title = stage ? stage : fray_value_text (fray_value_get (replay->root, "name"), NULL);
  gboolean can_run =
    !source->run && fray_value_get (replay->root, "pack") && fray_value_get (replay->root, "inputs");

  g_clear_pointer (&self->replay, fray_replay_unref);
  self->replay = replay;
  g_signal_emit_by_name (self, "opened", name);
  gtk_label_set_text (self->title, title ? title : name);
  gtk_label_set_text (self->status, can_run ? _ ("Verifying…") : _ ("Plays as recorded"));
  if (source->run)
    gtk_label_set_text (self->status, _ ("A test"));
  fray_replay_problems_set (self->problems, reading->problems);
  fray_panes_set_notice (self->panes, source->notice, NULL);
  fray_panes_set_viewer (self->panes, NULL);
  fray_experiment_clear (self->experiment);
  fray_experiment_set_origin (self->experiment, source->origin);
  fray_experiment_put (self->experiment, replay, source->run, NULL, 0);
  fray_panes_show (self->panes, replay, source->run, source->run ? FRAY_ARRIVE_END : FRAY_ARRIVE_START);
  if (source->draft)
    fray_experiment_adopt_draft (self->experiment, source->draft);
  stop (&self->verifying);
  if (can_run)
    start (self, &self->verifying, replay->root, verify, on_verified, NULL);
}

static Source *
source_new (const FrayFile *file)
{
  Source *source = g_new0 (Source, 1);

  source->name = g_filename_display_basename (file->name);
  source->origin = fray_draft_dup_origin_of (file);
  return source;
}

void
fray_replay_page_set_test (FrayReplayPage *self, const FrayFile *file, FrayRun *run, const char *notice)
{
  Source *source = source_new (file);

  source->run = fray_run_ref (run);
  source->notice = g_strdup (notice);
  start (self, &self->reading, file->root, read_replay, on_read, source);
}

void
fray_replay_page_set_file (FrayReplayPage *self, const FrayFile *file, FrayDraft *draft)
{
  if (file) {
    Source *source = source_new (file);

    g_set_object (&source->draft, draft);
    start (self, &self->reading, file->root, read_replay, on_read, source);
    return;
  }
  stop (&self->reading);
  stop (&self->verifying);
  fray_panes_set_busy (self->panes, FALSE);
  show_nothing (self);
}

void
fray_replay_page_set_pack (GtkWidget *page, FrayPack *pack)
{
  fray_experiment_set_pack (FRAY_REPLAY_PAGE (page)->experiment, pack);
}

GtkWidget *
fray_replay_page_new (void)
{
  return g_object_new (FRAY_TYPE_REPLAY_PAGE, NULL);
}

/* Work holds the page alive after its window has gone, so it ends here and not in dispose. */
static void
fray_replay_page_unroot (GtkWidget *widget)
{
  stop (&FRAY_REPLAY_PAGE (widget)->reading);
  stop (&FRAY_REPLAY_PAGE (widget)->verifying);
  GTK_WIDGET_CLASS (fray_replay_page_parent_class)->unroot (widget);
}

static void
fray_replay_page_finalize (GObject *object)
{
  g_clear_pointer (&FRAY_REPLAY_PAGE (object)->replay, fray_replay_unref);
  G_OBJECT_CLASS (fray_replay_page_parent_class)->finalize (object);
}

static void
fray_replay_page_class_init (FrayReplayPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fray_replay_page_finalize;
  GTK_WIDGET_CLASS (klass)->unroot = fray_replay_page_unroot;
  /* With the file's name, once it has proved to be a replay. */
  g_signal_new ("opened", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static GtkLabel *
add_label (GtkWidget *box, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE,
                                   "margin-start", 6, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
  return GTK_LABEL (label);
}

static void
fray_replay_page_init (FrayReplayPage *self)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  self->title = add_label (tools, "heading");
  self->status = add_label (tools, "dim-label");
  self->problems = g_object_new (FRAY_TYPE_REPLAY_PROBLEMS, NULL);
  fray_box_add (tools, fray_replay_problems_get_toggle (self->problems));
  g_signal_connect_object (self->problems, "chosen", G_CALLBACK (on_problem_chosen), self, G_CONNECT_SWAPPED);
  self->panes = g_object_new (FRAY_TYPE_PANES, NULL);
  self->experiment = fray_experiment_new (self->panes, tools, FALSE);
  fray_box_add (self->experiment, GTK_WIDGET (self->problems));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->experiment));
  show_nothing (self);
}
