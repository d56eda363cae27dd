/* Recent files, through GtkRecentManager. */
#include "app/storage/fray-recent.h"

#include "fray-config.h"

#include <gtk/gtk.h>

#define MAX_LISTED 8
/* Marks our entries. The file chooser also adds what it picks under the app's name, such as sheets. */
#define GROUP FRAY_APP_ID

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GStrv
fray_recent_list (void)
{
  GList *items =
    g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest_first);
  g_autoptr (GStrvBuilder) uris = g_strv_builder_new ();
  guint count = 0;

  for (GList *item = items; item && count < MAX_LISTED; item = item->next) {
    if (gtk_recent_info_has_group (item->data, GROUP)) {
      g_strv_builder_add (uris, gtk_recent_info_get_uri (item->data));
      count++;
    }
  }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return g_strv_builder_end (uris);
}

void
fray_recent_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *type = g_content_type_guess (name, NULL, 0, NULL);
  g_autofree char *media_type = g_content_type_get_mime_type (type);
  GtkRecentData data = {
    .mime_type = media_type ? media_type : (char *) "application/json",
    .app_name = (char *) "Fray",
    .app_exec = (char *) "fray %u",
    .groups = (char *[]){ (char *) GROUP, NULL },
  };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

void
fray_recent_remove (const char *uri)
{
  gtk_recent_manager_remove_item (gtk_recent_manager_get_default (), uri, NULL);
}
