/* What the window does with an RPG Maker project once it is open: importing it again, writing back into it,
 * and listing what was not followed. */
#include "app/fray-window-private.h"

#include "app/balance/fray-balance-page.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-caveats.h"
#include "base/fray-task.h"
#include "formats/rpgmaker/fray-rpg-import.h"
#include "formats/rpgmaker/fray-rpg-pictures.h"
#include "formats/rpgmaker/fray-rpg-write-back.h"

#include <glib/gi18n.h>

/* Work on a snapshot of the pack. */
typedef struct {
  gboolean writes_back; /* Otherwise it imports again. */
  FrayValue *pack;
  char *folder;
  /* What comes of it. */
  FrayRpgPlan *plan;
  FrayValue *imported, *replaced;
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;

  fray_value_unref (job->pack);
  g_free (job->folder);
  g_clear_pointer (&job->plan, fray_rpg_plan_free);
  fray_value_unref (job->imported);
  fray_value_unref (job->replaced);
}

static void
release_job (gpointer job)
{
  g_rc_box_release_full (job, clear_job);
}

static GtkWidget *
long_text_new (const char *text, const char *name)
{
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "accepts-tab", FALSE, "wrap-mode",
                                  GTK_WRAP_WORD_CHAR, "left-margin", 8, "right-margin", 8, "top-margin", 8,
                                  "bottom-margin", 8, "pixels-below-lines", 4, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextIter start;

  gtk_text_buffer_set_text (buffer, text, -1);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  fray_widget_set_name (view, name);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "min-content-height", 260, "width-request", 560, NULL);
}

static gboolean
has_portraits (FrayValue *pack)
{
  FRAY_VALUE_EACH (fighter, fray_value_get (pack, "fighters"))
    if (fray_value_get (fighter, "portrait"))
      return TRUE;
  return FALSE;
}

static void
on_import_answered (GtkWidget *window, const char *response, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (window);

  if (!g_str_equal (response, "rates") || !self->pack)
    return;
  fray_balance_page_show_overview (adw_view_stack_get_child_by_name (self->pages, "balance"));
  fray_window_show_page (self, "balance");
}

void
fray_window_show_import (FrayWindow *self, FrayValue *replaced)
{
  const FrayResponse responses[] = { { "close", _ ("_Close") },
                                     { "rates", _ ("Show _Win Rates"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  FrayValue *pack = fray_pack_get_root (self->pack);
  g_autofree char *text = fray_rpg_describe_import (pack, replaced);
  gboolean awaits_folder = !fray_pack_get_file (self->pack) && has_portraits (pack);

  fray_dialogs_ask (
    GTK_WIDGET (self), _ ("Imported from RPG Maker"),
    awaits_folder ? _ ("Save the pack to see the project’s pictures, which are copied beside it.") : NULL,
    long_text_new (text, _ ("Details")), responses, on_import_answered, NULL);
}

void
fray_window_show_caveats (FrayWindow *self)
{
  FrayValue *pack = fray_pack_get_root (self->pack);

  if (fray_rpg_is_imported (pack)) {
    fray_window_show_import (self, NULL);
    return;
  }
  g_autoptr (FrayValue) caveats = fray_caveats_list (pack);
  g_autoptr (GString) text =
    g_string_new (fray_value_length (caveats) > 0 ? "" : _ ("The pack has no caveats."));
  FRAY_VALUE_EACH (caveat, caveats) {
    g_autofree char *line = fray_caveat_describe (caveat);
    g_string_append_printf (text, "%s\n", line);
  }
  const FrayResponse responses[] = { { "close", _ ("_Close"), ADW_RESPONSE_SUGGESTED }, { NULL } };
  fray_dialogs_ask (GTK_WIDGET (self), _ ("Caveats"), NULL, long_text_new (text->str, _ ("Details")),
                    responses, NULL, NULL);
}

void
fray_window_copy_pictures (FrayWindow *self)
{
  g_autoptr (GError) error = NULL;
  GFile *file = self->pack ? fray_pack_get_file (self->pack) : NULL;

  if (self->project && file && !fray_dialogs_folder_is_hidden (file) &&
      !fray_rpg_copy_pictures (self->project, fray_pack_get_root (self->pack), file, &error))
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Copy the Pictures"), error->message);
}

static gboolean
is_current (FrayWindow *self, const Job *job)
{
  if (self->closed || !self->pack)
    return FALSE;
  if (fray_pack_get_root (self->pack) == job->pack)
    return TRUE;
  fray_dialogs_toast (GTK_WIDGET (self), _ ("The pack has changed meanwhile; try again"));
  return FALSE;
}

static void
write_back (FrayWindow *self, FrayRpgPlan *plan)
{
  g_autoptr (GError) error = NULL;

  if (!fray_rpg_plan_write (plan, &error)) {
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Write Back"), error->message);
    return;
  }
  fray_editor_edit (self->editor, fray_value_ref (plan->pack), _ ("Record what was written back"));

  g_autofree char *backup = g_filename_display_name (plan->backup);
  g_autofree char *text = g_strdup_printf (_ ("Written. The old files are in %s."), backup);
  fray_dialogs_toast (GTK_WIDGET (self), text);
}

static void
on_preview_answered (GtkWidget *window, const char *response, gpointer data)
{
  Job *job = data;

  if (g_str_equal (response, "write") && is_current (FRAY_WINDOW (window), job))
    write_back (FRAY_WINDOW (window), job->plan);
  release_job (job);
}

static void
show_preview (FrayWindow *self, Job *job)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "write", _ ("_Write Back"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const FrayRpgPlan *plan = job->plan;
  g_autofree char *text = fray_rpg_plan_describe (plan);
  GtkWidget *dialog = fray_dialogs_ask (
    GTK_WIDGET (self), _ ("Write Back to RPG Maker?"),
    _ ("Close the project in RPG Maker first: its editor would save the old numbers over these."),
    long_text_new (text, _ ("Preview")), responses, on_preview_answered, g_rc_box_acquire (job));

  fray_dialogs_enable_response (
    dialog, "write", fray_value_length (plan->changes) > 0 && fray_value_length (plan->conflicts) == 0);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  if (job->writes_back) {
    job->plan = fray_rpg_plan_new (job->pack, job->folder, &error);
  } else {
    g_autoptr (FrayRpgProject) project = fray_rpg_project_open (job->folder, &error);
    job->imported = project ? fray_rpg_import_again (project, job->pack, job->replaced, &error) : NULL;
  }
  if (error)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_done (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (source);
  Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!is_current (self, job))
    return;
  /* After a failure, the folder is asked for again. */
  g_clear_pointer (&self->project, g_free);
  if (!g_task_propagate_boolean (G_TASK (result), &error)) {
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Use the Project"), error->message);
    return;
  }
  self->project = g_strdup (job->folder);
  if (job->writes_back) {
    show_preview (self, job);
    return;
  }
  fray_editor_edit (self->editor, fray_value_ref (job->imported), _ ("Import again"));
  fray_window_copy_pictures (self);
  fray_window_show_import (self, job->replaced);
}

static void
start (FrayWindow *self, const char *folder, gboolean writes_back)
{
  g_autoptr (GTask) task = fray_task_new_latest (self, on_done);
  Job *job = g_rc_box_new (Job);

  fray_editor_flush (self->editor);
  *job = (Job){ writes_back, fray_value_ref (fray_pack_get_root (self->pack)), g_strdup (folder),
                .replaced = fray_value_new_list () };
  g_task_set_task_data (task, job, release_job);
  fray_task_run (task, work);
}

static void
on_folder_chosen (GtkWidget *window, GFile *folder, gpointer writes_back)
{
  if (folder && g_file_peek_path (folder) && FRAY_WINDOW (window)->pack)
    start (FRAY_WINDOW (window), g_file_peek_path (folder), GPOINTER_TO_INT (writes_back));
}

void
fray_window_use_project (FrayWindow *self, gboolean writes_back)
{
  if (self->project)
    start (self, self->project, writes_back);
  else
    fray_dialogs_open_folder (GTK_WIDGET (self), _ ("Choose the Project’s Folder"), on_folder_chosen,
                              GINT_TO_POINTER (writes_back));
}
