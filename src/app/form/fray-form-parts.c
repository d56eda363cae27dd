/* The small pieces that forms are made of: titled lines, headings, buttons and the labels of problems. */
#include "app/form/fray-form-private.h"

#include <glib/gi18n.h>

#define TITLE_WIDTH 92

GtkWidget *
fray_form_line_new (const char *title, const char *help, GtkWidget *control)
{
  GtkWidget *line = fray_row_box_new (8);
  GtkWidget *label = fray_box_add (line, fray_title_new (title, "field-title"));

  gtk_widget_set_size_request (label, TITLE_WIDTH, -1);
  gtk_widget_set_valign (label, GTK_ALIGN_START);
  gtk_widget_set_tooltip_text (label, help ? help : title);
  gtk_widget_set_hexpand (fray_box_add (line, control), TRUE);
  return line;
}

GtkWidget *
fray_form_add_button (FrayBinding *binding, GtkWidget *box, const char *icon, const char *name,
                      GCallback clicked)
{
  GtkWidget *button = fray_box_add (box, fray_icon_button_new (icon, name));

  g_signal_connect_swapped (button, "clicked", clicked, binding);
  return button;
}

GtkWidget *
fray_form_add_text_button (FrayBinding *binding, const char *label, GCallback clicked)
{
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, "halign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (button, "quiet");
  g_signal_connect_swapped (button, "clicked", clicked, binding);
  return fray_box_add (binding->widget, button);
}

static void
show_problem (FrayBinding *label, const FrayProblem *problem)
{
  gtk_widget_set_visible (label->widget, problem != NULL);
  if (!problem || !fray_binding_is_stale (label, problem->message))
    return;
  gtk_label_set_text (GTK_LABEL (label->widget), problem->message);
  gtk_widget_set_css_classes (label->widget,
                              (const char *[]){ "caption", problem->is_error ? "error" : "warning", NULL });
}

static void
show_any_problem (FrayBinding *label)
{
  show_problem (label, fray_editor_find_problem (label->editor, fray_binding_route (label)));
}

static void
show_own_problem (FrayBinding *label)
{
  const char *route = fray_binding_route (label);
  const FrayProblem *problem = fray_editor_find_problem (label->editor, route);

  show_problem (label, problem && g_str_equal (problem->path, route) ? problem : NULL);
}

GtkWidget *
fray_form_problem_new (FrayEditor *editor, const char *route, gboolean below)
{
  FrayBinding *label = fray_binding_new (fray_wrapped_label_new (NULL, NULL), editor, route, NULL, NULL);

  label->shows_problems = TRUE;
  return fray_binding_start (label, below ? show_any_problem : show_own_problem);
}

static void
refresh_leave_out (FrayBinding *button)
{
  const char *route = fray_binding_route (button);
  FrayPlace place = fray_place_find (fray_binding_root (button), route);
  gboolean is_empty =
    fray_value_kind (place.value) >= FRAY_VALUE_LIST && fray_value_length (place.value) == 0;
  gboolean is_optional =
    place.field && !place.field->required && g_str_equal (place.field->key, fray_route_last (route));

  gtk_widget_set_visible (button->widget, is_empty && is_optional);
}

static void
on_leave_out (FrayBinding *button)
{
  fray_editor_flush (button->editor);
  fray_binding_set (button, NULL);
}

/* An empty list overrides what is inherited, and one that is left out does not. This makes the first into the
 * second. */
static GtkWidget *
leave_out_new (FrayBinding *list)
{
  g_autofree char *name = g_strdup_printf (_ ("Leave Out %s"), list->title);
  GtkWidget *widget = fray_icon_button_new ("edit-undo-symbolic", name);
  FrayBinding *button = fray_binding_new (widget, list->editor, fray_binding_route (list), NULL, NULL);

  button->is_aside = TRUE;
  g_signal_connect_swapped (widget, "clicked", G_CALLBACK (on_leave_out), button);
  return fray_binding_start (button, refresh_leave_out);
}

GtkWidget *
fray_form_add_heading (FrayBinding *binding, const char *help)
{
  GtkWidget *head = fray_box_add (binding->widget, fray_row_box_new (0));
  GtkWidget *title = fray_box_add (head, fray_title_new (binding->title, "heading"));

  gtk_widget_add_css_class (binding->widget, "section");
  g_object_set (title, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "tooltip-text", help, NULL);
  return head;
}

GtkWidget *
fray_form_make_section (FrayBinding *binding, const char *help, GCallback add)
{
  GtkWidget *head = fray_form_add_heading (binding, help);
  g_autofree char *add_name = g_strdup_printf (_ ("Add to %s"), binding->title);

  fray_box_add (head, leave_out_new (binding));
  GtkWidget *button = add ? fray_form_add_button (binding, head, "list-add-symbolic", add_name, add) : NULL;
  fray_box_add (binding->widget,
                fray_form_problem_new (binding->editor, fray_binding_route (binding), FALSE));
  binding->body = fray_box_add (binding->widget, fray_column_box_new (4));
  return button;
}
