/* The harness preloads this, to know where to click.
 *
 * From 4.10 on, GTK gives accessibility tools a widget's place as the sum of its ancestors' offsets, and
 * leaves every border and padding out of that sum. This makes each offset count from the parent's outer edge.
 */
#undef GDK_VERSION_MAX_ALLOWED
#include <gtk/gtk.h>

#if GTK_CHECK_VERSION(4, 10, 0)

/* A stack's page is accessible, but no widget. */
static GtkWidget *
widget_above (GtkAccessible *accessible)
{
  g_autoptr (GtkAccessible) parent = gtk_accessible_get_accessible_parent (accessible);
  return !parent || GTK_IS_WIDGET (parent) ? (GtkWidget *) parent : widget_above (parent);
}

static gboolean
get_widget_bounds (GtkAccessible *accessible, int *x, int *y, int *width, int *height)
{
  GtkWidget *widget = GTK_WIDGET (accessible), *parent = widget_above (accessible);
  graphene_rect_t own, outer;

  parent = parent ? parent : widget;
  if (!gtk_widget_compute_bounds (widget, parent, &own) ||
      !gtk_widget_compute_bounds (parent, parent, &outer))
    return FALSE;
  *x = (int) (own.origin.x - outer.origin.x);
  *y = (int) (own.origin.y - outer.origin.y);
  *width = (int) own.size.width;
  *height = (int) own.size.height;
  return TRUE;
}

static gboolean
get_page_bounds (GtkAccessible *page, int *x, int *y, int *width, int *height)
{
  g_autoptr (GtkAccessible) child = gtk_accessible_get_first_accessible_child (page);
  gboolean known = child && gtk_accessible_get_bounds (child, x, y, width, height);

  *x = *y = 0;
  return known;
}

static void
on_interface (gpointer data, gpointer interface)
{
  const GTypeInterface *about = interface;

  if (!g_str_equal (g_type_name (about->g_type), "GtkAccessible"))
    return;
  if (g_str_has_suffix (g_type_name (about->g_instance_type), "StackPage"))
    ((GtkAccessibleInterface *) interface)->get_bounds = get_page_bounds;
  else if (g_type_is_a (about->g_instance_type, g_type_from_name ("GtkWidget")))
    ((GtkAccessibleInterface *) interface)->get_bounds = get_widget_bounds;
}

__attribute__ ((constructor)) static void
install (void)
{
  g_type_add_interface_check (NULL, on_interface);
}

#endif
