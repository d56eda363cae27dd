/* The pane beside the table: a heading for one row, and below it the row's form and reports. */
#include "app/design/fray-inspector.h"

#include "app/design/fray-inspector-sections.h"
#include "app/editing/fray-portrait.h"
#include "app/form/fray-form.h"
#include "app/kit/fray-recipe-button.h"
#include "app/widgets/fray-widgets.h"
#include "model/fray-row-private.h"

#include <glib/gi18n.h>

#define FOLLOW_DELAY_MS 70
#define MOST_WIDTH 860
#define MARGIN_AROUND_FOCUS 40

struct _FrayInspector {
  AdwBin parent_instance;
  FrayEditor *editor;
  GtkWidget *scroller, *page, *head, *avatar, *title, *subtitle, *run, *recipes, *content;

  FrayRow *wanted; /* It becomes the shown one when the timer ends. */
  FrayRow *shown;
  guint timer;

  /* Where the keyboard was before a refresh. */
  GtkWidget *focus;
  char *focus_route;

  guint scroll_tick, frames_waited;
};

G_DEFINE_FINAL_TYPE (FrayInspector, fray_inspector, ADW_TYPE_BIN)

static gboolean
shows_row_of (FrayInspector *self, const char *table)
{
  return fray_row_get_shape (self->shown) == fray_schema_table (table);
}

static void
update_head (FrayInspector *self)
{
  gtk_widget_set_visible (self->head, self->shown != NULL);
  if (!self->shown)
    return;

  FrayValue *value = fray_row_get_value (self->shown);
  g_autofree char *language = fray_editor_dup_language (self->editor);
  const char *translated = fray_value_text (fray_value_get (value, "name"), language);
  const char *name = translated ? translated : fray_value_name (value);
  const char *help = _ (fray_row_get_shape (self->shown)->help);
  if (!g_str_equal (name, gtk_label_get_text (GTK_LABEL (self->title)))) {
    gtk_label_set_text (GTK_LABEL (self->title), name);
    adw_avatar_set_text (ADW_AVATAR (self->avatar), name);
  }
  if (!g_str_equal (help, gtk_label_get_text (GTK_LABEL (self->subtitle))))
    gtk_label_set_text (GTK_LABEL (self->subtitle), help);
  fray_recipe_button_set_subject (FRAY_RECIPE_BUTTON (self->recipes), self->shown);
  gtk_widget_set_visible (self->avatar, shows_row_of (self, "fighters"));
  gtk_widget_set_visible (self->run, shows_row_of (self, "encounters") || shows_row_of (self, "campaigns"));
  fray_portrait_show (self->editor, ADW_AVATAR (self->avatar), value);
}

static void
set_shown (FrayInspector *self, FrayRow *row)
{
  if (self->shown)
    g_signal_handlers_disconnect_by_data (self->shown, self);
  g_set_object (&self->shown, row);
  if (row)
    g_signal_connect_object (row, "changed", G_CALLBACK (update_head), self, G_CONNECT_SWAPPED);
  update_head (self);
}

static void
fill_content (FrayInspector *self)
{
  g_autofree char *route = fray_row_dup_route (self->shown);

  fray_inspector_add_sections (GTK_BOX (self->content), self->editor, route);
}

static gboolean
is_in_pack (FrayInspector *self, FrayRow *row)
{
  FrayPack *pack = row ? fray_row_get_pack (row) : NULL;

  return pack && pack == fray_editor_get_pack (self->editor);
}

/* Shows the wanted row now, or nothing while that row is deleted. */
static void
catch_up (FrayInspector *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->shown == self->wanted && is_in_pack (self, self->shown))
    return;
  fray_editor_flush_forms (self->editor);
  fray_container_clear (self->content);
  set_shown (self, is_in_pack (self, self->wanted) ? self->wanted : NULL);
  if (self->shown)
    fill_content (self);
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
fray_inspector_set_row (FrayInspector *self, FrayRow *row)
{
  if (!g_set_object (&self->wanted, row))
    return;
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

/* Of a text that may be taller than the pane, just the cursor. */
static gboolean
find_focus_bounds (FrayInspector *self, GtkWidget *focus, graphene_rect_t *bounds)
{
  GdkRectangle cursor;

  if (!gtk_widget_compute_bounds (focus, self->page, bounds))
    return FALSE;
  if (GTK_IS_TEXT_VIEW (focus)) {
    gtk_text_view_get_cursor_locations (GTK_TEXT_VIEW (focus), NULL, &cursor, NULL);
    gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (focus), GTK_TEXT_WINDOW_WIDGET, 0, cursor.y, NULL,
                                           &cursor.y);
    bounds->origin.y += CLAMP ((float) cursor.y, 0, bounds->size.height);
    bounds->size.height = (float) cursor.height;
  }
  return TRUE;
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
      find_focus_bounds (self, focus, &bounds))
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
follow_focus_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  follow_focus (FRAY_INSPECTOR (widget));
}

static void
on_reveal (FrayInspector *self, const char *route)
{
  catch_up (self);
  if (fray_form_reveal (self->content, route))
    follow_focus (self);
}

static void
before_refresh (FrayInspector *self)
{
  g_set_object (&self->focus, focus_within (self));
  g_free (self->focus_route);
  self->focus_route = g_strdup (fray_form_route_of (self->focus));
  /* The row has been deleted, or undo has brought it back. */
  if (!is_in_pack (self, self->shown) && (self->shown || !self->timer))
    catch_up (self);
}

/* The keyboard stays where it was, even if that part had to be built again. */
static void
after_refresh (FrayInspector *self)
{
  g_autoptr (GtkWidget) focus = g_steal_pointer (&self->focus);
  g_autofree char *route = g_steal_pointer (&self->focus_route);

  if (route && !gtk_widget_get_root (focus) && !focus_within (self))
    fray_form_reveal (self->content, route);
}

/* A reference to the row that is where @row was before the file was read again, or NULL. */
static FrayRow *
find_reloaded (FrayInspector *self, FrayRow *row)
{
  g_autofree char *route = row ? fray_row_dup_route (row) : NULL;
  const char *rest = NULL;

  if (!route)
    return NULL;

  g_autoptr (FrayRow) found = fray_pack_find_row (fray_editor_get_pack (self->editor), route, &rest);
  return *rest ? NULL : g_steal_pointer (&found);
}

/* The forms move to the new objects by themselves, so what is unfolded stays so. */
static void
on_reloaded (FrayInspector *self)
{
  g_autoptr (FrayRow) wanted = find_reloaded (self, self->wanted);
  g_autoptr (FrayRow) shown = find_reloaded (self, self->shown);

  g_set_object (&self->wanted, wanted);
  if (shown)
    set_shown (self, shown);
}

/* What was half typed belongs to the pack that has gone. */
static void
on_reset (FrayInspector *self)
{
  fray_container_clear (self->content);
  g_clear_object (&self->wanted);
  set_shown (self, NULL);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  FrayInspector *self = FRAY_INSPECTOR (widget);

  catch_up (self);

  g_autofree char *route = self->shown ? fray_row_dup_route (self->shown) : NULL;
  return route && fray_form_reveal (self->content, route);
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
  gboolean has_width = orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0;

  gtk_widget_measure (page, orientation, has_width ? page_width (page, for_size) : -1, least, natural, NULL,
                      NULL);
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
  g_clear_object (&self->wanted);
  g_clear_object (&self->shown);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (fray_inspector_parent_class)->dispose (object);
}

static void
fray_inspector_class_init (FrayInspectorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
  GTK_WIDGET_CLASS (klass)->focus = focus;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "inspector.follow-focus", NULL,
                                   follow_focus_action);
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
  self->recipes = fray_recipe_button_new (editor, _ ("Recipes…"));
  gtk_box_insert_child_after (GTK_BOX (self->head), self->recipes, gtk_widget_get_prev_sibling (self->run));
  fray_editor_follow (editor, "reset", self, G_CALLBACK (on_reset));
  fray_editor_follow (editor, "reloaded", self, G_CALLBACK (on_reloaded));
  fray_editor_follow (editor, "refresh", self, G_CALLBACK (before_refresh));
  g_signal_connect_object (editor, "refresh", G_CALLBACK (after_refresh), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  /* The portrait is looked for beside the file, which may be another one by now. */
  fray_editor_follow (editor, "checked", self, G_CALLBACK (update_head));
  fray_editor_follow (editor, "language", self, G_CALLBACK (update_head));
  fray_editor_follow (editor, "reveal", self, G_CALLBACK (on_reveal));
  return GTK_WIDGET (self);
}
