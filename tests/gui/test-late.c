/* Jobs that end after the window has closed, or after the pack has changed. */
#include "app/design/fray-design-page.h"
#include "app/editing/fray-refactor.h"
#include "audit.h"
#include "base/fray-json.h"
#include "base/fray-task.h"
#include "driver.h"
#include "lag.h"
#include "schema/fray-path.h"

#include <glib/gstdio.h>

static gpointer
open_at_rest (const char *name)
{
  gpointer window = driver_open (name);

  driver_lay_out (window);
  WAIT_FOR (lag_count_jobs () == 0);
  return window;
}

static void
let_jobs_end (void)
{
  g_assert_cmpuint (lag_count_jobs (), >, 0);
  lag_release ();
  WAIT_FOR (lag_count_jobs () == 0);
}

/* The newest window of @type that shows, or NULL. */
static gpointer
find_window (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each; each = each->next)
    if (gtk_widget_get_visible (each->data) && G_TYPE_CHECK_INSTANCE_TYPE (each->data, type))
      return each->data;
  return NULL;
}

static void
test_a_deletion_asks_nothing_of_a_closed_window (void)
{
  gpointer window = open_at_rest ("duel");

  lag_hold ();
  driver_press ("ctrl+Delete");
  gtk_window_close (window);
  let_jobs_end ();
  g_assert_null (find_window (GTK_TYPE_WINDOW));
}

static void
test_a_question_goes_with_its_window (void)
{
  gpointer window = open_at_rest ("duel");

  driver_press ("ctrl+Delete");
  WAIT_FOR (find_window (ADW_TYPE_MESSAGE_DIALOG));
  gtk_window_destroy (window);
  g_assert_null (find_window (GTK_TYPE_WINDOW));
}

/* Starts an export into a folder that has gone by the time of writing, and closes the window. */
static void
fail_to_export_from_a_closed_window (void)
{
  g_autofree char *replay = driver_write_replay ("duel");
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "gone", NULL);
  gpointer window = open_at_rest (replay), chooser = NULL;

  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  g_assert_true (gtk_widget_activate_action (audit_await (window, "FrayPanes"), "panes.export", NULL));
  WAIT_FOR ((chooser = find_window (GTK_TYPE_FILE_CHOOSER)) && gtk_window_is_active (chooser));
  lag_hold ();
  driver_press ("ctrl+a");
  driver_xdotool (g_strdup_printf ("type --delay 0 %s/a.replay.json", folder));
  driver_press ("Return");
  WAIT_FOR (lag_count_jobs () > 0);
  g_assert_cmpint (g_rmdir (folder), ==, 0);
  gtk_window_close (window);
  let_jobs_end ();
}

static void
test_a_failed_export_is_told_of_after_the_window_has_closed (gconstpointer has_other)
{
  gpointer other = has_other ? open_at_rest ("duel") : NULL;

  fail_to_export_from_a_closed_window ();
  gpointer dialog = find_window (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_nonnull (dialog);
  g_assert_cmpstr (adw_message_dialog_get_heading (dialog), ==, "Could Not Export the Replay");
  g_assert_true (gtk_window_get_transient_for (dialog) == other);
  g_assert_true (other || gtk_window_get_application (dialog)); /* Or else the program would end. */
  gtk_window_close (dialog);
  g_clear_pointer (&other, gtk_window_destroy);
}

static void
do_nothing (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, TRUE);
}

static gpointer
unref_there (gpointer task)
{
  g_object_unref (task);
  return NULL;
}

static void
note_thread (gpointer thread, GObject *gone)
{
  *(GThread **) thread = g_thread_self ();
}

/* The second thread stands for a worker that is slow to let go. */
static void
test_what_a_job_holds_is_freed_on_the_main_thread (void)
{
  GObject *held = g_object_new (G_TYPE_OBJECT, NULL);
  GTask *task = g_task_new (held, NULL, NULL, NULL);
  GThread *freed_on = NULL;

  g_object_weak_ref (held, note_thread, &freed_on);
  g_object_unref (held);
  fray_task_run (task, do_nothing);
  WAIT_FOR (g_task_get_completed (task));
  g_thread_join (g_thread_new ("last", unref_there, task));
  WAIT_FOR (g_atomic_pointer_get (&freed_on));
  g_assert_true (freed_on == g_thread_self ());
}

static void
count_result (GObject *owner, GAsyncResult *result, gpointer data)
{
  guint *count = g_object_get_data (owner, "count");
  (*count)++;
}

static void
start_latest (GObject *owner)
{
  g_autoptr (GTask) task = fray_task_new_latest (owner, count_result);
  fray_task_run (task, do_nothing);
}

static void
test_only_the_latest_task_of_a_living_owner_reports (void)
{
  GObject *owner = g_object_new (G_TYPE_OBJECT, NULL);
  guint count = 0;

  g_object_set_data (owner, "count", &count);
  start_latest (owner);
  start_latest (owner);
  WAIT_FOR (lag_count_jobs () == 0);
  g_assert_cmpuint (count, ==, 1);

  start_latest (owner);
  g_assert_finalize_object (owner);
  WAIT_FOR (lag_count_jobs () == 0);
  g_assert_cmpuint (count, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_autoptr (GApplication) app = driver_start ();

  g_test_add_func ("/late/deletion", test_a_deletion_asks_nothing_of_a_closed_window);
  g_test_add_func ("/late/question", test_a_question_goes_with_its_window);
  g_test_add_func ("/late/freeing", test_what_a_job_holds_is_freed_on_the_main_thread);
  g_test_add_func ("/late/latest", test_only_the_latest_task_of_a_living_owner_reports);
  g_test_add_data_func ("/late/export/alone", NULL,
                        test_a_failed_export_is_told_of_after_the_window_has_closed);
  g_test_add_data_func ("/late/export/other-window", "",
                        test_a_failed_export_is_told_of_after_the_window_has_closed);
  return g_test_run ();
}
