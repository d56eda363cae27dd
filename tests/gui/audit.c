/* Walks a window's widgets, and reports those that lack a name, cannot be reached or do not fit. */
#include "audit.h"

#include "driver.h"

#define TABS_AT_ONCE 20
#define MOST_STILL_TABS 120 /* More than a table has columns, among which Tab moves no focus. */
#define SLACK 2             /* Pixels. */

static void
add_shown (GPtrArray *shown, GtkWidget *widget)
{
  g_ptr_array_add (shown, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    /* The window's own buttons are the window manager's business. */
    if (gtk_widget_get_mapped (child) && !GTK_IS_NATIVE (child) && !GTK_IS_WINDOW_CONTROLS (child))
      add_shown (shown, child);
}

GPtrArray *
audit_list_shown (GtkWidget *top)
{
  GPtrArray *shown = g_ptr_array_new_with_free_func (g_object_unref);

  add_shown (shown, top);
  return shown;
}

gpointer
audit_find (gpointer top, const char *kind)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);

  for (guint i = 0; i < shown->len; i++)
    if (g_str_equal (G_OBJECT_TYPE_NAME (shown->pdata[i]), kind) ||
        gtk_widget_has_css_class (shown->pdata[i], kind))
      return shown->pdata[i];
  return NULL;
}

gpointer
audit_await (gpointer top, const char *kind)
{
  WAIT_FOR (audit_find (top, kind));
  return audit_find (top, kind);
}

char *
audit_dup_name (GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (widget);
  /* GTK gives a value only where it differs from the one expected. */
  char *name = gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
                 ? gtk_test_accessible_check_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, "")
                 : NULL;

  /* From 4.12 on, GTK works a name out when it is asked: last of all from the tooltip. */
  if (!name && gtk_get_minor_version () >= 12)
    name = g_strdup (gtk_widget_get_tooltip_text (widget));
  return name ? name : g_strdup ("");
}

static void
report (GString *faults, const char *fault, GtkWidget *widget)
{
  g_autofree char *name = audit_dup_name (widget);
  g_auto (GStrv) list = gtk_widget_get_css_classes (widget);
  g_autofree char *classes = g_strjoinv (".", list);

  g_string_append_printf (faults, "%s: %s.%s “%s”", fault, G_OBJECT_TYPE_NAME (widget), classes, name);
  while ((widget = gtk_widget_get_parent (widget)) && !driver_is_ours (widget))
    g_string_append_printf (faults, " in %s", G_OBJECT_TYPE_NAME (widget));
  g_string_append_printf (faults, " in %s\n", widget ? G_OBJECT_TYPE_NAME (widget) : "its window");
}

static gboolean
heeds_clicks (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_GESTURE_CLICK (controller) &&
        gtk_event_controller_get_propagation_phase (GTK_EVENT_CONTROLLER (controller)) == GTK_PHASE_BUBBLE)
      return gtk_widget_get_can_target (widget);
  }
  return FALSE;
}

static gboolean
is_whole_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_SWITCH (widget) ||
         GTK_IS_EDITABLE (widget) || GTK_IS_SCALE (widget) || GTK_IS_MENU_BUTTON (widget) ||
         GTK_IS_DROP_DOWN (widget) || GTK_IS_COLOR_BUTTON (widget) || GTK_IS_EXPANDER (widget);
}

/* What can be worked, but not the parts from which GTK makes it. */
static gboolean
is_control (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_NATIVE (widget) || is_whole_control (parent))
    return FALSE;
  if (GTK_IS_LIST_BOX_ROW (widget))
    return gtk_list_box_row_get_activatable (GTK_LIST_BOX_ROW (widget));
  if (driver_is_ours (widget) || GTK_IS_DRAWING_AREA (widget))
    return gtk_widget_get_focusable (widget) || heeds_clicks (widget);
  return is_whole_control (widget) || GTK_IS_TEXT_VIEW (widget) ||
         g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton");
}

void
audit_names (GtkWidget *top, GString *faults)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);

  for (guint i = 0; i < shown->len; i++) {
    /* A colour button is a box round the real one. */
    g_autofree char *name = audit_dup_name (
      GTK_IS_COLOR_BUTTON (shown->pdata[i]) ? gtk_widget_get_first_child (shown->pdata[i]) : shown->pdata[i]);
    if (is_control (shown->pdata[i]) && !*name &&
        !gtk_test_accessible_has_relation (shown->pdata[i], GTK_ACCESSIBLE_RELATION_LABELLED_BY))
      report (faults, "no name", shown->pdata[i]);
  }
}

/* Whether some of it is cut off where no scrolling would show it. */
static gboolean
is_clipped (GtkWidget *widget, GtkWidget *top)
{
  gboolean scrolls_across = FALSE, scrolls_down = FALSE;

  for (GtkWidget *outer = widget; outer != top;) {
    graphene_rect_t box, room;

    outer = gtk_widget_get_parent (outer);
    if (GTK_IS_SCROLLABLE (outer)) {
      GtkPolicyType across = GTK_POLICY_AUTOMATIC;
      if (GTK_IS_SCROLLED_WINDOW (gtk_widget_get_parent (outer)))
        gtk_scrolled_window_get_policy (GTK_SCROLLED_WINDOW (gtk_widget_get_parent (outer)), &across, NULL);
      scrolls_across |= across != GTK_POLICY_NEVER;
      scrolls_down = TRUE;
    }
    if ((outer != top && gtk_widget_get_overflow (outer) != GTK_OVERFLOW_HIDDEN) ||
        !gtk_widget_compute_bounds (widget, outer, &box) || !gtk_widget_compute_bounds (outer, outer, &room))
      continue;
    graphene_rect_inset (&room, scrolls_across ? -1e6F : -SLACK, scrolls_down ? -1e6F : -SLACK);
    if (!graphene_rect_contains_rect (&room, &box))
      return TRUE;
  }
  return FALSE;
}

void
audit_fit (GtkWidget *top, GString *faults)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);
  int width = 0, height = 0;

  gtk_widget_measure (top, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (top, GTK_ORIENTATION_VERTICAL, MAX (width, AUDIT_WIDTH), &height, NULL, NULL, NULL);
  width = MAX (width, gtk_widget_get_width (top));
  height = MAX (height, gtk_widget_get_height (top));
  if (width > AUDIT_WIDTH || height > AUDIT_HEIGHT)
    g_string_append_printf (faults, "too large: %s takes %dx%d\n", G_OBJECT_TYPE_NAME (top), width, height);
  for (guint i = 1; i < shown->len; i++)
    if ((GTK_IS_LABEL (shown->pdata[i]) || is_control (shown->pdata[i])) && is_clipped (shown->pdata[i], top))
      report (faults, "clipped", shown->pdata[i]);
}

typedef struct {
  GHashTable *stops;   /* What has had the focus. */
  GHashTable *reached; /* The same, and all that holds any of them. */
  guint
    repeats; /* In a row. One proves nothing: what has only just appeared is out of order until laid out. */
  gboolean has_gone_round;
  GtkWidget *last;
} Walk;

static void
on_focus_moved (GtkRoot *root, GParamSpec *spec, Walk *walk)
{
  GtkWidget *focus = gtk_root_get_focus (root);

  if (!focus || focus == walk->last)
    return;
  walk->last = focus;
  walk->repeats = g_hash_table_add (walk->stops, g_object_ref (focus)) ? 0 : walk->repeats + 1;
  walk->has_gone_round |= walk->repeats > 3;
  for (; focus; focus = gtk_widget_get_parent (focus))
    g_hash_table_add (walk->reached, g_object_ref (focus));
}

/* Tab stops at one of these, and the arrow keys lead on to the others. */
static gboolean
is_among_peers (GtkWidget *widget)
{
  return GTK_IS_LIST_BOX_ROW (widget) || GTK_IS_FLOW_BOX_CHILD (widget) ||
         (adw_get_minor_version () > 2 && gtk_widget_get_ancestor (widget, ADW_TYPE_VIEW_SWITCHER)) ||
         (GTK_IS_CHECK_BUTTON (widget) &&
          g_str_equal (gtk_widget_get_css_name (gtk_widget_get_first_child (widget)), "radio"));
}

static gboolean
is_reached (Walk *walk, GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (g_hash_table_contains (walk->reached, widget))
    return TRUE;
  /* "Move Up" repeats for the pointer what listed keys do. */
  if (gtk_widget_has_css_class (widget, "on-hover") && !gtk_widget_get_focusable (widget))
    return g_hash_table_contains (walk->reached, gtk_widget_get_parent (parent));
  /* The entry above a picker's list passes the arrow keys on to it. */
  if (GTK_IS_LIST_BOX_ROW (widget) &&
      gtk_widget_has_css_class (GTK_WIDGET (gtk_widget_get_native (widget)), "picker"))
    return TRUE;
  if (is_among_peers (widget))
    return g_hash_table_contains (walk->reached, parent);
  return GTK_IS_FLOW_BOX_CHILD (parent) && is_reached (walk, parent);
}

void
audit_reach (GtkWidget *top, const char *key, GString *faults)
{
  g_autoptr (GPtrArray) shown = audit_list_shown (top);
  g_autoptr (GHashTable) stops = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  g_autoptr (GHashTable) reached = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  GtkRoot *root = gtk_widget_get_root (top);
  Walk walk = { stops, reached };
  gulong handler = g_signal_connect (root, "notify::focus-widget", G_CALLBACK (on_focus_moved), &walk);
  g_autofree char *keys = g_strdup_printf ("--repeat %d %s", TABS_AT_ONCE, key);

  on_focus_moved (root, NULL, &walk);
  for (guint still = 0; !walk.has_gone_round && still < MOST_STILL_TABS;) {
    guint before = g_hash_table_size (stops);
    driver_press (keys);
    still = g_hash_table_size (stops) == before ? still + TABS_AT_ONCE : 0;
  }
  g_signal_handler_disconnect (root, handler);
  if (!walk.has_gone_round && g_hash_table_size (stops) > 1)
    report (faults, "traps the focus", walk.last);
  gsize clean = faults->len;
  for (guint i = 0; i < shown->len; i++) {
    GtkWidget *widget = shown->pdata[i];
    if (is_control (widget) && !gtk_widget_get_mapped (widget)) {
      report (faults, "went away as Tab was pressed", widget);
      return;
    }
    if (is_control (widget) && gtk_widget_is_sensitive (widget) && !is_reached (&walk, widget))
      report (faults, "out of reach", widget);
  }
  if (faults->len > clean && walk.last)
    report (faults, "Tab ended at", walk.last);
}
