/* The window's size, in GSettings. */
#include "app/storage/fray-window-state.h"

#include "app/storage/fray-settings.h"

#define LARGEST_SIZE 16384 /* The end of the range in the schema. */

void
fray_window_state_restore (GtkWindow *window)
{
  g_autoptr (GSettings) settings = fray_settings_open ();

  if (!settings)
    return;
  int width = g_settings_get_int (settings, "window-width");
  int height = g_settings_get_int (settings, "window-height");
  if (width > 0 && height > 0)
    gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
}

void
fray_window_state_save (GtkWindow *window)
{
  g_autoptr (GSettings) settings = fray_settings_open ();
  int width = 0, height = 0;

  if (!settings)
    return;
  /* The default size follows the user's resizing, and stays as it was while the window is maximized. */
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", CLAMP (width, 0, LARGEST_SIZE));
  g_settings_set_int (settings, "window-height", CLAMP (height, 0, LARGEST_SIZE));
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}
