/* Files that are dropped on the window. */
#include "app/fray-window-private.h"

#include "app/design/fray-design-page.h"
#include "app/widgets/fray-dialogs.h"
#include "formats/sheets/fray-sheet.h"

#include <glib/gi18n.h>

#define MAX_FILES 8

static void
import_sheet (FrayWindow *self, GFile *file)
{
  fray_window_show_page (self, "design");
  if (!self->pack || !fray_design_page_import (
                       FRAY_DESIGN_PAGE (adw_view_stack_get_child_by_name (self->pages, "design")), file))
    fray_dialogs_toast (GTK_WIDGET (self), _ ("To import a sheet, first open a pack and choose a table"));
}

/* A sheet is imported. The first other file opens here, and each further one in a window of its own. */
static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, FrayWindow *self)
{
  GSList *files = g_value_get_boxed (value);
  GtkWidget *window = NULL;

  if (g_slist_length (files) > MAX_FILES) {
    fray_dialogs_toast (GTK_WIDGET (self), _ ("That is too many files to open at once"));
    return FALSE;
  }
  for (; files; files = files->next) {
    g_autofree char *uri = g_file_get_uri (files->data);

    if (fray_sheet_has_readable_ending (uri)) {
      import_sheet (self, files->data);
      continue;
    }
    if (window)
      window = fray_window_new (gtk_window_get_application (GTK_WINDOW (self)));
    else
      window = GTK_WIDGET (self);
    gtk_window_present (GTK_WINDOW (window));
    fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_FILE, uri);
  }
  return TRUE;
}

void
fray_window_accept_drops (FrayWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
