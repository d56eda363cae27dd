#include "app/widgets/fray-tooltip-guard.h"

#include <gtk/gtk.h>

static void
keep_wide (GtkLabel *label)
{
  gtk_label_set_max_width_chars (label, 50);
}

static void
widen_labels (GtkWidget *widget)
{
  if (GTK_IS_LABEL (widget)) {
    keep_wide (GTK_LABEL (widget));
    g_signal_connect (widget, "notify::max-width-chars", G_CALLBACK (keep_wide), NULL);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    widen_labels (child);
}

static GtkWidget *
as_tooltip (const GValue *value)
{
  GtkWidget *widget = g_value_get_object (value);

  return g_str_equal (gtk_widget_get_css_name (widget), "tooltip") ? widget : NULL;
}

static gboolean
on_any_realize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *tooltip = as_tooltip (values);

  if (tooltip)
    widen_labels (tooltip);
  return TRUE;
}

static gboolean
on_any_unrealize (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  GtkWidget *tooltip = as_tooltip (values);

  if (tooltip)
    gtk_widget_set_visible (tooltip, FALSE);
  return TRUE;
}

void
fray_guard_tooltips (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);
  GType type = G_TYPE_FROM_CLASS (class);

  g_signal_add_emission_hook (g_signal_lookup ("realize", type), 0, on_any_realize, NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", type), 0, on_any_unrealize, NULL, NULL);
}
