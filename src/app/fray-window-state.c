/* The window opens as the last one was closed. This is a convenience, so a bad or missing file is no error.
 */
#include "app/fray-window-private.h"

#define GROUP "Window"
#define LARGEST 16384

static char *
state_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "fray", "window", NULL);
}

void
fray_window_restore_state (FrayWindow *self)
{
  g_autofree char *path = state_path ();
  g_autoptr (GKeyFile) state = g_key_file_new ();

  if (!g_key_file_load_from_file (state, path, G_KEY_FILE_NONE, NULL))
    return;

  int width = g_key_file_get_integer (state, GROUP, "width", NULL);
  int height = g_key_file_get_integer (state, GROUP, "height", NULL);
  if (MIN (width, height) > 0 && MAX (width, height) <= LARGEST)
    gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_key_file_get_boolean (state, GROUP, "maximized", NULL))
    gtk_window_maximize (GTK_WINDOW (self));
}

void
fray_window_keep_state (FrayWindow *self)
{
  g_autofree char *path = state_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GKeyFile) state = g_key_file_new ();
  int width = 0, height = 0;

  /* This follows the person's resizing, and stays as it was while the window is maximized. */
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_key_file_set_integer (state, GROUP, "width", width);
  g_key_file_set_integer (state, GROUP, "height", height);
  g_key_file_set_boolean (state, GROUP, "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  g_mkdir_with_parents (folder, 0700);
  g_key_file_save_to_file (state, path, NULL);
}
