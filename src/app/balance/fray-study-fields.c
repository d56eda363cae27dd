/* A control and its title share a column, with the title first. */
#include "app/balance/fray-study-fields.h"

#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "base/fray-value.h"

#include <glib/gi18n.h>

GtkWidget *
fray_study_add_titled (GtkWidget *line, const char *title, GtkWidget *control)
{
  GtkWidget *column = fray_box_add (line, fray_column_box_new (3));

  gtk_widget_set_hexpand (column, TRUE);
  fray_box_add (column, fray_title_new (title, "caption-heading"));
  return fray_box_add (column, control);
}

GtkWidget *
fray_study_add_control (GtkWidget *line, const char *title, GtkWidget *control)
{
  fray_widget_set_name (control, title);
  return fray_study_add_titled (line, title, control);
}

static void
on_activate (GtkWidget *field)
{
  gtk_widget_activate_action (field, "balance.run", NULL);
}

GtkEditable *
fray_study_add_field (GtkWidget *line, const char *title, const char *placeholder)
{
  GtkWidget *field = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", placeholder, "width-chars", 4,
                                   "max-width-chars", 4, NULL);

  g_object_set_data_full (G_OBJECT (field), "title", g_strdup (title), g_free);
  g_signal_connect (field, "activate", G_CALLBACK (on_activate), NULL);
  return GTK_EDITABLE (fray_study_add_control (line, title, field));
}

void
fray_study_field_retitle (GtkEditable *field, const char *title, const char *placeholder)
{
  GtkWidget *label = gtk_widget_get_prev_sibling (GTK_WIDGET (field));

  while (!GTK_IS_LABEL (label))
    label = gtk_widget_get_first_child (label);
  gtk_label_set_text (GTK_LABEL (label), title);
  g_object_set_data_full (G_OBJECT (field), "title", g_strdup (title), g_free);
  fray_widget_set_name (field, title);
  gtk_entry_set_placeholder_text (GTK_ENTRY (field), placeholder);
}

GtkWidget *
fray_study_add_icon_button (GtkWidget *line, const char *icon, const char *name)
{
  GtkWidget *button = fray_box_add (line, fray_icon_button_new (icon, name));

  gtk_widget_set_valign (button, GTK_ALIGN_END);
  return button;
}

static void
remove_group (GtkWidget *group)
{
  GtkWidget *box = gtk_widget_get_parent (group);

  /* The focus goes on to the button that adds another, which follows the box. */
  gtk_widget_child_focus (gtk_widget_get_next_sibling (box), GTK_DIR_TAB_FORWARD);
  gtk_box_remove (GTK_BOX (box), group);
}

void
fray_study_add_remove_button (GtkWidget *line, const char *name, GtkWidget *group)
{
  g_signal_connect_swapped (fray_study_add_icon_button (line, "list-remove-symbolic", name), "clicked",
                            G_CALLBACK (remove_group), group);
}

char *
fray_study_field_read_text (GtkEditable *field)
{
  return g_strstrip (g_utf8_normalize (gtk_editable_get_text (field), -1, G_NORMALIZE_NFKC));
}

static gboolean
refuse (GtkEditable *field, const char *wanted, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("“%s” takes %s, not “%s”."),
               (char *) g_object_get_data (G_OBJECT (field), "title"), wanted, gtk_editable_get_text (field));
  return FALSE;
}

gboolean
fray_study_field_read_whole (GtkEditable *field, guint64 least, guint64 most, guint64 *number, GError **error)
{
  g_autofree char *text = fray_study_field_read_text (field);
  g_autofree char *wanted =
    g_strdup_printf (_ ("a whole number from %.0f to %.3g"), (double) least, (double) most);
  return !*text || g_ascii_string_to_unsigned (text, 10, least, most, number, NULL) ||
         refuse (field, wanted, error);
}

gboolean
fray_study_field_read_percent (GtkEditable *field, double *share, GError **error)
{
  g_autofree char *text = fray_study_field_read_text (field);
  g_autofree char *percent = g_strconcat (text, strchr (text, '%') ? "" : "%", NULL);
  g_autoptr (FrayValue) value = fray_value_new_string (percent);
  return !*text || (fray_value_to_number (value, share) && *share > 0 && *share < 1) ||
         refuse (field, _ ("a percentage between 0 and 100"), error);
}
