/* Finds Fray's settings, whether or not it is installed. */
#include "app/storage/fray-settings.h"

#include "base/fray-data-folder.h"
#include "fray-config.h"

/* GSettings looks only in the XDG data folders, which hold neither a build folder nor every prefix. */
static GSettingsSchema *
find_schema (void)
{
  g_autofree char *folder = fray_data_folder_find ("data/settings", FRAY_SETTINGS_DIR);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
    g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL);
  GSettingsSchemaSource *source = own ? own : system;

  return source ? g_settings_schema_source_lookup (source, FRAY_APP_ID, TRUE) : NULL;
}

GSettings *
fray_settings_open (void)
{
  GSettingsSchema *schema = find_schema ();

  if (!schema)
    return NULL;
  GSettings *settings = g_settings_new_full (schema, NULL, NULL);
  g_settings_schema_unref (schema);
  return settings;
}

void
fray_settings_bind (const char *key, gpointer object, const char *property)
{
  g_autoptr (GSettings) settings = fray_settings_open ();

  if (settings)
    g_settings_bind (settings, key, object, property,
                     G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);
}
