/* Bindings, and the walks that pass the editor's signals to them. */
#include "app/form/fray-form-private.h"

#include "schema/fray-path.h"

static GQuark
binding_quark (void)
{
  static GQuark quark;
  return quark ? quark : (quark = g_quark_from_static_string ("fray-binding"));
}

static void
binding_free (gpointer data)
{
  FrayBinding *binding = data;
  g_object_unref (binding->editor);
  fray_value_unref (binding->kind.stat);
  g_free (binding->route);
  g_free (binding->title);
  g_free (binding->signature);
  g_free (binding);
}

FrayBinding *
fray_binding_new (GtkWidget *widget, FrayEditor *editor, const char *route, const char *title,
                  const FrayInputKind *kind)
{
  FrayBinding *binding = g_new (FrayBinding, 1);

  *binding = (FrayBinding){ widget, g_object_ref (editor), g_strdup (route), g_strdup (title),
                            kind ? *kind : (FrayInputKind){ FRAY_FIELD_ANY } };
  fray_value_ref (binding->kind.stat);
  g_object_set_qdata_full (G_OBJECT (widget), binding_quark (), binding, binding_free);
  return binding;
}

FrayBinding *
fray_binding_of (gpointer widget)
{
  return g_object_get_qdata (widget, binding_quark ());
}

GtkWidget *
fray_binding_start (FrayBinding *binding, void (*refresh) (FrayBinding *binding))
{
  binding->refresh = refresh;
  refresh (binding);
  return binding->widget;
}

FrayValue *
fray_binding_root (FrayBinding *binding)
{
  return fray_editor_get_root (binding->editor);
}

FrayValue *
fray_binding_value (FrayBinding *binding)
{
  return fray_editor_get (binding->editor, binding->route);
}

gboolean
fray_binding_is_stale (FrayBinding *binding, const char *signature)
{
  if (g_strcmp0 (binding->signature, signature) == 0)
    return FALSE;
  g_free (binding->signature);
  binding->signature = g_strdup (signature);
  return TRUE;
}

GtkWidget *
fray_binding_add_button (FrayBinding *binding, GtkWidget *box, const char *icon, const char *name,
                         GCallback clicked)
{
  GtkWidget *button = fray_box_add (box, fray_icon_button_new (icon, name));
  g_signal_connect_swapped (button, "clicked", clicked, binding);
  return button;
}

void
fray_form_refresh (GtkWidget *widget)
{
  FrayBinding *binding = fray_binding_of (widget);
  if (binding && binding->refresh)
    binding->refresh (binding);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    fray_form_refresh (child);
}

void
fray_form_flush (GtkWidget *widget)
{
  FrayBinding *binding = fray_binding_of (widget);
  if (binding && binding->flush)
    binding->flush (binding);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    fray_form_flush (child);
}

GtkWidget *
fray_form_first_focusable (GtkWidget *widget)
{
  GtkWidget *found = NULL;
  if (!gtk_widget_get_visible (widget) || !gtk_widget_get_sensitive (widget) ||
      gtk_widget_has_css_class (widget, "aside"))
    return NULL;
  if (gtk_widget_get_focusable (widget) || GTK_IS_ENTRY (widget))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = fray_form_first_focusable (child);
  return found;
}

typedef struct {
  GtkWidget *widget;
  int length; /* Of its route. */
} Nearest;

static void
find_nearest (GtkWidget *widget, const char *route, Nearest *nearest)
{
  FrayBinding *binding = fray_binding_of (widget);

  if (binding && !fray_route_within (route, binding->route))
    return;
  if (binding) {
    GtkWidget *opened = binding->open ? binding->open (binding, route) : NULL;
    GtkWidget *target = opened ? opened : fray_form_first_focusable (widget);
    if (target && (int) strlen (binding->route) > nearest->length)
      *nearest = (Nearest){ target, (int) strlen (binding->route) };
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    find_nearest (child, route, nearest);
}

GtkWidget *
fray_form_reveal (GtkWidget *widget, const char *route)
{
  Nearest nearest = { NULL, -1 };
  find_nearest (widget, route, &nearest);
  if (nearest.widget)
    gtk_widget_grab_focus (nearest.widget);
  return nearest.widget;
}

const char *
fray_form_route_of (GtkWidget *widget)
{
  while (widget && !fray_binding_of (widget))
    widget = gtk_widget_get_parent (widget);
  return widget ? fray_binding_of (widget)->route : NULL;
}

FrayValue *
fray_form_fallback (FrayValue *root, const char *route, const FrayInputKind *kind)
{
  g_auto (GStrv) parts = g_strsplit (route, ".", 3);
  FrayValue *value = NULL;

  if (g_strv_length (parts) == 3 && !strchr (parts[2], '#') && fray_key_is_inherited (parts[2])) {
    FrayValue *rows = fray_value_get (root, parts[0]),
              *row = fray_value_at (rows, fray_route_index (parts[1]));
    for (guint i = 0; !value && i < FRAY_LONGEST_LINEAGE && (row = fray_row_value_parent (rows, row)); i++)
      value = fray_path_get (row, parts[2]);
  }
  if (!value && g_strv_length (parts) == 3)
    value = fray_key_implied (parts[0], parts[2]);
  return value ? value : fray_value_get (kind->stat, "default");
}
