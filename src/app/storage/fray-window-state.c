/* The window's size, in GSettings. The keys are in data/settings. */
#include "app/storage/fray-window-state.h"

#include "base/fray-build-folder.h"
#include "fray-config.h"

#define LARGEST_SIZE 16384 /* The end of the range in the schema. */

/* GSettings looks only in the XDG data folders, which hold neither a build folder nor every prefix. */
static GSettingsSchema *
find_schema (void)
{
  g_autofree char *built = fray_build_folder_find ("data/settings");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
    g_settings_schema_source_new_from_directory (built ? built : FRAY_SETTINGS_DIR, system, FALSE, NULL);
  GSettingsSchemaSource *source = own ? own : system;

  return source ? g_settings_schema_source_lookup (source, FRAY_APP_ID, TRUE) : NULL;
}

/* NULL if the schema is not installed. g_settings_new() would abort then, and a size is not worth that. */
static GSettings *
open_settings (void)
{
  GSettingsSchema *schema = find_schema ();

  if (!schema)
    return NULL;
  GSettings *settings = g_settings_new_full (schema, NULL, NULL);
  g_settings_schema_unref (schema);
  return settings;
}

void
fray_window_state_restore (GtkWindow *window)
{
  g_autoptr (GSettings) settings = open_settings ();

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
  g_autoptr (GSettings) settings = open_settings ();
  int width = 0, height = 0;

  if (!settings)
    return;
  /* The default size follows the user's resizing, and stays as it was while the window is maximized. */
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", CLAMP (width, 0, LARGEST_SIZE));
  g_settings_set_int (settings, "window-height", CLAMP (height, 0, LARGEST_SIZE));
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}
