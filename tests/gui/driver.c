/* Runs the window in the test's own process, and sends it keys and clicks through X. */
#include "driver.h"

#include "app/fray-application.h"
#include "app/fray-window.h"
#include "base/fray-json.h"
#include "base/fray-language.h"
#include "files/fray-file.h"
#include "record/fray-run.h"

#include <gdk/x11/gdkx.h>
#include <glib/gstdio.h>

gint64
driver_deadline (void)
{
  const char *seconds = g_getenv ("FRAY_TEST_PATIENCE");
  return g_get_monotonic_time () +
         (gint64) ((seconds ? g_ascii_strtod (seconds, NULL) : 40) * G_USEC_PER_SEC);
}

/* The test's own XDG_STATE_HOME, since it deletes the drafts there. */
static char *state_folder;

GApplication *
driver_start (void)
{
  state_folder = g_build_filename (g_get_user_runtime_dir (), "fray-state-XXXXXX", NULL);
  g_assert_nonnull (g_mkdtemp (state_folder));
  g_setenv ("XDG_STATE_HOME", state_folder, TRUE);
  g_assert_cmpstr (g_get_user_state_dir (), ==, state_folder);

  fray_language_init ();
  GApplication *app = G_APPLICATION (fray_application_new ());

  g_assert_true (g_application_register (app, NULL, NULL));
  return app;
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

void
driver_run (guint milliseconds)
{
  gboolean over = FALSE;

  gdk_display_sync (gdk_display_get_default ());
  g_timeout_add (milliseconds, set_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
  for (guint i = 0; i < 50 && g_main_context_iteration (NULL, FALSE);)
    i++;
}

void
driver_lay_out (gpointer top)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (top);
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
  WAIT_FOR (gdk_frame_clock_get_frame_counter (clock) > frame);
}

void
driver_xdotool (char *command)
{
  g_autofree char *line = g_strconcat ("xdotool ", command, NULL);
  g_autofree char *complaints = NULL;

  /* It fails if a surface has gone meanwhile. */
  g_assert_true (g_spawn_command_line_sync (line, NULL, &complaints, NULL, NULL));
  g_free (command);
  driver_run (17);
}

void
driver_point (GtkNative *native, graphene_point_t point, const char *then)
{
  double x = 0, y = 0;

  gtk_native_get_surface_transform (native, &x, &y);
  driver_xdotool (g_strdup_printf ("mousemove --window %lu %d %d %s",
                                   gdk_x11_surface_get_xid (gtk_native_get_surface (native)),
                                   (int) (x + point.x), (int) (y + point.y), then));
}

void
driver_press (const char *keys)
{
  driver_xdotool (g_strconcat ("key --delay 0 ", keys, NULL));
  for (guint i = 0; i < 5000 && g_main_context_iteration (NULL, FALSE);)
    i++;
}

static gboolean
on_key (gboolean *received)
{
  return *received = TRUE;
}

static void
describe_windows (GtkWindow *deaf)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each; each = each->next) {
    GtkWidget *focus = gtk_window_get_focus (each->data);
    g_test_message ("%s%s: visible %d, active %d, modal %d, focus %s", G_OBJECT_TYPE_NAME (each->data),
                    each->data == deaf ? ", deaf" : "", gtk_widget_get_visible (each->data),
                    gtk_window_is_active (each->data), gtk_window_get_modal (each->data),
                    focus ? G_OBJECT_TYPE_NAME (focus) : "none");
  }
}

void
driver_assert_gets_keys (GtkWindow *window)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  gboolean received = FALSE;

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), &received);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  for (guint i = 0; i < 200 && !received; i++)
    driver_press ("F12");
  gtk_widget_remove_controller (GTK_WIDGET (window), keys);
  if (!received)
    describe_windows (window);
  g_assert_true (received);
}

gboolean
driver_is_ours (gpointer object)
{
  return g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Fray");
}

/* A window that a case destroys leaves its drafts, as a crash does, and the next would offer to restore them.
 */
static void
delete_drafts (void)
{
  g_autofree char *folder = g_build_filename (state_folder, "fray", "drafts", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_unlink (path);
  }
}

GtkWindow *
driver_open (const char *name)
{
  delete_drafts ();
  GtkWindow *window = GTK_WINDOW (fray_window_new (GTK_APPLICATION (g_application_get_default ())));
  g_autofree char *empty = g_strdup (gtk_window_get_title (window));

  gtk_window_present (window);
  g_action_group_activate_action (G_ACTION_GROUP (window), "open-path", g_variant_new_string (name));
  WAIT_FOR (g_strcmp0 (gtk_window_get_title (window), empty) != 0 && gtk_window_is_active (window));
  return window;
}

static GtkWindow *
find_other_active (gpointer window)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *each = windows; each; each = each->next)
    if (each->data != window && gtk_window_is_active (each->data))
      return each->data;
  return NULL;
}

gpointer
driver_await_dialog (gpointer window)
{
  WAIT_FOR (find_other_active (window));
  return g_object_ref (find_other_active (window));
}

char *
driver_write_replay (const char *sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  FrayRunRequest request = { fray_value_get_string (fray_value_at (fray_value_get (pack, "encounters"), 0),
                                                    "id") };
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, NULL);
  g_autofree char *text = fray_json_write (run->replay);
  char *path = g_build_filename (g_get_user_cache_dir (), "driver.replay.json", NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}
