#include "app/design/fray-inspector.h"

#include "app/editing/fray-portrait.h"
#include "app/form/fray-form.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define FOLLOW_DELAY_MS 70
#define MOST_WIDTH 860
#define MARGIN_AROUND_FOCUS 40

struct _FrayInspector {
  AdwBin parent_instance;
  FrayEditor *editor;
  GtkWidget *scroller, *page, *head, *avatar, *title, *subtitle, *run, *content;
  char *route, *shown;
  guint timer, scroll_tick, frames_waited;
};

G_DEFINE_FINAL_TYPE (FrayInspector, fray_inspector, ADW_TYPE_BIN)

static void
update_head (FrayInspector *self)
{
  FrayPlace place = fray_place_find (fray_editor_get_root (self->editor), self->shown);
  const char *name = fray_value_name (place.value);

  gtk_widget_set_visible (self->head, self->shown && place.shape);
  if (!self->shown || !place.shape)
    return;
  if (!g_str_equal (name, gtk_label_get_text (GTK_LABEL (self->title)))) {
    gtk_label_set_text (GTK_LABEL (self->title), name);
    adw_avatar_set_text (ADW_AVATAR (self->avatar), name);
  }
  if (!g_str_equal (_ (place.shape->help), gtk_label_get_text (GTK_LABEL (self->subtitle))))
    gtk_label_set_text (GTK_LABEL (self->subtitle), _ (place.shape->help));
  gtk_widget_set_visible (self->avatar, fray_route_within (self->shown, "fighters"));
  gtk_widget_set_visible (self->run, fray_route_within (self->shown, "encounters"));
  fray_portrait_show (self->editor, ADW_AVATAR (self->avatar), place.value);
}

static void
catch_up (FrayInspector *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (g_strcmp0 (self->route, self->shown) == 0)
    return;
  fray_form_flush (self->content);
  fray_container_clear (self->content);
  g_free (self->shown);
  self->shown = g_strdup (self->route);
  update_head (self);
  if (!self->shown)
    return;
  if (fray_route_within (self->shown, "tests"))
    fray_box_add (self->content, fray_row_result_new (self->editor, self->shown));
  if (fray_route_within (self->shown, "encounters") || fray_route_within (self->shown, "tests"))
    fray_box_add (self->content, fray_lineup_new (self->editor, self->shown));
  fray_box_add (self->content, fray_form_new (self->editor, self->shown));
  if (fray_route_within (self->shown, "skills") || fray_route_within (self->shown, "items") ||
      fray_route_within (self->shown, "cards"))
    fray_box_add (self->content, fray_row_preview_new (self->editor, self->shown));
  if (*self->shown)
    fray_box_add (self->content, fray_row_uses_new (self->editor, self->shown));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
}

static gboolean
on_timer (gpointer data)
{
  FrayInspector *self = data;
  self->timer = 0;
  catch_up (self);
  return G_SOURCE_REMOVE;
}

void
fray_inspector_set_row (FrayInspector *self, const char *route)
{
  if (g_strcmp0 (route, self->route) == 0)
    return;
  g_free (self->route);
  self->route = g_strdup (route);
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add (FOLLOW_DELAY_MS, on_timer, self);
}

static GtkWidget *
focus_within (FrayInspector *self)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = window ? gtk_root_get_focus (window) : NULL;
  return focus && gtk_widget_is_ancestor (focus, self->content) ? focus : NULL;
}

/* A widget that was just made has no place until a frame has been laid out. */
static gboolean
scroll_to_focus (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  FrayInspector *self = FRAY_INSPECTOR (widget);
  GtkWidget *focus = focus_within (self);
  graphene_rect_t bounds;

  if (self->frames_waited++ == 0)
    return G_SOURCE_CONTINUE;
  if (focus && gtk_widget_get_native (focus) == gtk_widget_get_native (widget) &&
      gtk_widget_compute_bounds (focus, self->page, &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)),
                               bounds.origin.y - MARGIN_AROUND_FOCUS,
                               bounds.origin.y + bounds.size.height + 2 * MARGIN_AROUND_FOCUS);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
follow_focus (FrayInspector *self)
{
  self->frames_waited = 0;
  if (!self->scroll_tick)
    self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_focus, NULL, NULL);
}

static void
on_reveal (FrayInspector *self, const char *route)
{
  catch_up (self);
  if (fray_form_reveal (self->content, route))
    follow_focus (self);
}

static void
on_refresh (FrayInspector *self)
{
  g_autoptr (GtkWidget) focus = focus_within (self) ? g_object_ref (focus_within (self)) : NULL;
  g_autofree char *route = g_strdup (fray_form_route_of (focus));

  if (!fray_editor_get_root (self->editor))
    return;
  if (self->shown && !fray_editor_get (self->editor, self->shown))
    catch_up (self);
  update_head (self);
  fray_form_refresh (self->content);
  /* The keyboard stays where it was, even if that part had to be built again. */
  if (route && !gtk_widget_get_root (focus) && !focus_within (self))
    fray_form_reveal (self->content, route);
}

static void
on_flush (FrayInspector *self)
{
  fray_form_flush (self->content);
}

/* What was half typed belongs to the pack that has gone. */
static void
on_reset (FrayInspector *self)
{
  fray_container_clear (self->content);
  g_clear_pointer (&self->shown, g_free);
  g_clear_pointer (&self->route, g_free);
  update_head (self);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  FrayInspector *self = FRAY_INSPECTOR (widget);
  catch_up (self);
  return self->shown && fray_form_reveal (self->content, self->shown);
}

/* Only the keyboard scrolls: a click must not move what is under the pointer. */
static gboolean
focus (GtkWidget *widget, GtkDirectionType direction)
{
  catch_up (FRAY_INSPECTOR (widget));
  follow_focus (FRAY_INSPECTOR (widget));
  return fray_widget_focus_children (widget, direction);
}

static GtkSizeRequestMode
page_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static int
page_width (GtkWidget *page, int room)
{
  int least = 0;
  gtk_widget_measure (page, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  return MAX (MIN (room, MOST_WIDTH), least);
}

/* A viewport also asks for a width to fit its height, which nested boxes with wrapping labels answer slowly
 * and sometimes with a warning. The page's width does not depend on its height. */
static void
page_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *least, int *natural,
              int *least_baseline, int *natural_baseline)
{
  GtkWidget *page = gtk_widget_get_first_child (widget);
  gtk_widget_measure (page, orientation,
                      orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0 ? page_width (page, for_size)
                                                                               : -1,
                      least, natural, NULL, NULL);
}

static void
page_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *page = gtk_widget_get_first_child (widget);
  int own = page_width (page, width);
  gtk_widget_size_allocate (page, &(GtkAllocation){ MAX (width - own, 0) / 2, 0, own, height }, -1);
}

static void
dispose (GObject *object)
{
  FrayInspector *self = FRAY_INSPECTOR (object);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->route, g_free);
  g_clear_pointer (&self->shown, g_free);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (fray_inspector_parent_class)->dispose (object);
}

static void
fray_inspector_class_init (FrayInspectorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = focus;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
fray_inspector_init (FrayInspector *self)
{
  GtkWidget *titles = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE,
                                    "valign", GTK_ALIGN_CENTER, NULL);

  self->page = fray_widget_add_classes (fray_column_box_new (12), "inspector");
  self->head = fray_box_add (self->page, fray_row_box_new (12));
  self->avatar = fray_box_add (self->head, adw_avatar_new (48, NULL, TRUE));
  self->title = fray_box_add (fray_box_add (self->head, titles), fray_label_new (NULL, "title-3"));
  self->subtitle = fray_box_add (titles, fray_label_new (NULL, "caption dim-label"));
  self->run = fray_box_add (self->head, g_object_new (GTK_TYPE_BUTTON, "label", _ ("Run"), "action-name",
                                                      "win.run", "tooltip-text", _ ("Run the Encounter (F5)"),
                                                      "valign", GTK_ALIGN_CENTER, NULL));
  gtk_widget_add_css_class (self->run, "suggested-action");
  self->content = fray_box_add (self->page, fray_column_box_new (6));

  GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "child", self->page, NULL);
  gtk_widget_set_layout_manager (holder,
                                 gtk_custom_layout_new (page_request_mode, page_measure, page_allocate));
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", holder, "scroll-to-focus", FALSE, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "width-request", 300, NULL);
  adw_bin_set_child (ADW_BIN (self), self->scroller);
  fray_widget_set_name (self, _ ("Inspector"));
}

GtkWidget *
fray_inspector_new (FrayEditor *editor)
{
  FrayInspector *self = g_object_new (FRAY_TYPE_INSPECTOR, NULL);

  self->editor = g_object_ref (editor);
  fray_editor_follow (editor, "reset", self, G_CALLBACK (on_reset));
  fray_editor_follow (editor, "refresh", self, G_CALLBACK (on_refresh));
  fray_editor_follow (editor, "checked", self, G_CALLBACK (on_refresh));
  fray_editor_follow (editor, "flush", self, G_CALLBACK (on_flush));
  fray_editor_follow (editor, "reveal", self, G_CALLBACK (on_reveal));
  return GTK_WIDGET (self);
}
