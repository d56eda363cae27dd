/* Exports a replay or a picture of the stage: asks for a file, then writes it on a thread. */
#include "app/viewer/fray-export.h"

#include "app/widgets/fray-dialogs.h"
#include "base/fray-json.h"
#include "base/fray-task.h"
#include "draw/stage/fray-stage-export.h"
#include "files/fray-file.h"
#include "replay/fray-redact.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

typedef struct {
  GTaskThreadFunc write;
  const char *failure_heading;
  /* For a replay. */
  FrayReplay *replay;
  char *viewer;
  FrayValue *bookmarks;
  gboolean with_pack;
  /* For a picture. */
  FrayTimeline *timeline;
  guint beat;

  GFile *file;
  FrayExported exported;
  gpointer data;
} Export;

static void
free_export (gpointer data)
{
  Export *export = data;

  g_clear_pointer (&export->replay, fray_replay_unref);
  g_clear_pointer (&export->timeline, fray_timeline_unref);
  g_free (export->viewer);
  fray_value_unref (export->bookmarks);
  g_clear_object (&export->file);
  g_free (export);
}

static FrayValue *
make_root (const Export *export, GError **error)
{
  FrayValue *whole = export->replay->root;

  if (export->viewer)
    return fray_replay_redact (export->replay, export->viewer, FALSE, error);
  g_autoptr (FrayValue) root = export->with_pack ? fray_value_ref (whole) : fray_replay_without_pack (whole);
  return fray_path_set (root, "bookmarks", fray_value_ref (export->bookmarks), error);
}

static void
write_replay (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  GError *error = NULL;
  g_autoptr (FrayValue) root = make_root (export, &error);
  g_autofree char *text = root ? fray_json_write (root) : NULL;

  if (text && fray_file_replace (export->file, text, strlen (text), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
write_stage (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  GError *error = NULL;
  g_autofree char *name = g_file_get_basename (export->file);
  g_autoptr (GBytes) bytes = fray_stage_export (export->timeline, export->beat, name, &error);

  if (bytes &&
      fray_file_replace (export->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer data)
{
  const Export *export = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_file_get_basename (export->file);
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *text = g_strdup_printf (_ ("Exported %s"), shown);

  g_application_release (g_application_get_default ());

  gboolean written = g_task_propagate_boolean (G_TASK (result), &error);
  if (written)
    fray_dialogs_toast (GTK_WIDGET (parent), text);
  else
    fray_dialogs_error (GTK_WIDGET (parent), export->failure_heading, error->message);
  if (export->exported)
    export->exported (written, export->data);
}

static void
on_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Export *export = data;

  if (!file) {
    if (export->exported)
      export->exported (FALSE, export->data);
    free_export (export);
    return;
  }
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_written, NULL);
  export->file = g_object_ref (file);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, export, free_export);
  fray_task_run (task, export->write);
}

void
fray_export_save_replay (GtkWidget *parent, FrayReplay *replay, const char *viewer, FrayValue *bookmarks,
                         FrayExported exported, gpointer data)
{
  const FrayFileFilter filters[] = { { _ ("Replays"), "*.replay.json" }, { NULL } };
  const char *encounter = fray_value_get_string (replay->root, "encounter");
  g_autofree char *name = g_strconcat (encounter ? encounter : "battle", viewer ? "-" : "",
                                       viewer ? viewer : "", ".replay.json", NULL);
  Export *export = g_new0 (Export, 1);

  export->write = write_replay;
  export->failure_heading = _ ("Could Not Export the Replay");
  export->replay = fray_replay_ref (replay);
  export->viewer = g_strdup (viewer);
  export->exported = exported;
  export->data = data;
  export->bookmarks = fray_value_length (bookmarks) > 0 ? fray_value_ref (bookmarks) : NULL;
  export->with_pack = !viewer && fray_value_get (replay->root, "pack");
  fray_dialogs_save_with_option (
    parent, _ ("Export Replay"), g_strdelimit (name, "/\\", '_'), filters,
    export->with_pack ? _ ("Include the pack, to verify the battle and show its calls") : NULL,
    &export->with_pack, on_chosen, export);
}

void
fray_export_save_stage (GtkWidget *parent, FrayTimeline *timeline, guint beat)
{
  const FrayFileFilter filters[] = { { _ ("PNG, SVG and PDF pictures"), "*.png *.svg *.pdf" }, { NULL } };
  const char *encounter = fray_value_get_string (timeline->replay->root, "encounter");
  g_autofree char *name = g_strconcat (encounter ? encounter : "battle", ".png", NULL);
  Export *export = g_new0 (Export, 1);

  export->write = write_stage;
  export->failure_heading = _ ("Could Not Export");
  export->timeline = fray_timeline_ref (timeline);
  export->beat = beat;
  fray_dialogs_save (parent, _ ("Save the Picture"), g_strdelimit (name, "/\\", '_'), filters, on_chosen,
                     export);
}
