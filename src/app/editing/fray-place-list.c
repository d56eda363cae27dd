/* A list of places in a pack. Activating one goes there. */
#include "app/editing/fray-place-list.h"

#include "app/widgets/fray-widgets.h"
#include "model/fray-route.h"

#include <glib/gi18n.h>

GtkWidget *
fray_place_list_new (const char *name, const char *when_empty)
{
  GtkWidget *list = fray_widget_add_classes (gtk_list_box_new (), "places");
  GtkWidget *placeholder = fray_widget_add_classes (gtk_label_new (when_empty), "dim-label placeholder");

  gtk_list_box_set_selection_mode (GTK_LIST_BOX (list), GTK_SELECTION_NONE);
  gtk_list_box_set_placeholder (GTK_LIST_BOX (list), placeholder);
  fray_widget_set_name (list, name);
  fray_list_box_leave_by_tab (list);
  return list;
}

static GtkWidget *
row_new (FrayValue *root, const FrayProblem *place, gboolean marks)
{
  GtkWidget *row = gtk_list_box_row_new ();
  GtkWidget *line = fray_row_box_new (8);
  GtkWidget *texts = fray_column_box_new (0);
  g_autofree char *where = fray_route_describe (root, place->path);
  g_autofree char *name = g_strconcat (where, *place->message ? ": " : "", place->message, NULL);

  if (marks) {
    const char *icon = place->is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
    GtkWidget *sign = fray_box_add (line, gtk_image_new_from_icon_name (icon));

    gtk_widget_add_css_class (sign, place->is_error ? "error" : "warning");
    fray_box_add (texts, fray_wrapped_label_new (place->message, NULL));
  }
  fray_box_add (texts, fray_label_new (where, marks ? "caption dim-label" : NULL));
  if (!marks && *place->message)
    fray_box_add (texts, fray_label_new (place->message, "caption dim-label"));
  fray_box_add (line, texts);
  gtk_list_box_row_set_child (GTK_LIST_BOX_ROW (row), line);
  fray_widget_set_name (row, name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", place->path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-place");
  return row;
}

static GtkWidget *
problem_row_new (gpointer problem, gpointer editor)
{
  return row_new (fray_editor_get_root (editor), problem, TRUE);
}

void
fray_place_list_bind (GtkWidget *list, FrayEditor *editor, GListModel *problems)
{
  gtk_list_box_bind_model (GTK_LIST_BOX (list), problems, problem_row_new, editor, NULL);
}

char *
fray_place_list_describe_rest (guint rest)
{
  return g_strdup_printf (ngettext ("And %u more", "And %u more", rest), rest);
}

void
fray_place_list_fill (GtkWidget *list, FrayValue *root, const GPtrArray *places, guint most)
{
  fray_container_clear (list);
  for (guint i = 0; i < MIN (places->len, most); i++)
    gtk_list_box_append (GTK_LIST_BOX (list), row_new (root, places->pdata[i], FALSE));
  if (places->len > most) {
    g_autofree char *text = fray_place_list_describe_rest (places->len - most);
    gtk_list_box_append (GTK_LIST_BOX (list),
                         g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", fray_label_new (text, "dim-label"),
                                       "activatable", FALSE, NULL));
  }
}
