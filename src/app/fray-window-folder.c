/* In a sandbox, the document portal shows a chosen file alone in a folder that it makes up. A pack's
 * portraits are then out of reach, and a file written beside it would be lost. So the person is asked for the
 * real folder, and the pack is opened again from there. */
#include "app/fray-window-private.h"

#include "app/storage/fray-recent.h"
#include "app/widgets/fray-dialogs.h"

#include <glib/gi18n.h>

static gboolean
folder_is_hidden (FrayWindow *self)
{
  return self->pack && fray_dialogs_folder_is_hidden (fray_pack_get_file (self->pack));
}

static void
on_chosen (GtkWidget *window, GFile *folder, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (window);
  if (!folder || !folder_is_hidden (self))
    return;

  g_autofree char *name = g_file_get_basename (fray_pack_get_file (self->pack));
  g_autoptr (GFile) file = g_file_get_child (folder, name);
  if (!g_file_query_exists (file, NULL)) {
    g_autofree char *shown = g_filename_display_name (name);
    g_autofree char *message = g_strdup_printf (_ ("Choose the folder that holds “%s”."), shown);
    fray_dialogs_error (window, _ ("The Pack Is Not in This Folder"), message);
    return;
  }
  g_autofree char *old_uri = g_file_get_uri (fray_pack_get_file (self->pack));
  g_autofree char *uri = g_file_get_uri (file);
  fray_recent_remove (old_uri);
  fray_window_open (self, FRAY_OPEN_FILE, uri);
}

static void
choose (FrayWindow *self)
{
  fray_dialogs_open_folder (GTK_WIDGET (self), _ ("Choose the Pack’s Folder"), on_chosen, NULL);
}

static void
on_answered (GtkWidget *window, const char *response, gpointer data)
{
  if (g_str_equal (response, "choose"))
    fray_window_guard (FRAY_WINDOW (window), choose);
}

void
fray_window_ask_for_folder (FrayWindow *self)
{
  const FrayResponse responses[] = { { "later", _ ("_Later") },
                                     { "choose", _ ("_Choose Folder…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };

  fray_dialogs_ask (GTK_WIDGET (self), _ ("Allow Access to the Pack’s Folder?"),
                    _ ("Portraits are kept beside the pack, and so far Fray may see only the pack itself."),
                    NULL, responses, on_answered, NULL);
}

static gboolean
has_portrait (const FrayValue *value)
{
  if (fray_value_get_string (value, "portrait"))
    return TRUE;
  for (guint i = 0; i < fray_value_length (value); i++)
    if (has_portrait (fray_value_at (value, i)))
      return TRUE;
  return FALSE;
}

void
fray_window_reach_portraits (FrayWindow *self)
{
  if (folder_is_hidden (self) && has_portrait (fray_pack_get_root (self->pack)))
    fray_window_ask_for_folder (self);
}
