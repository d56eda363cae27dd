/* The grid's keys and pointer, which follow those of a spreadsheet. */
#include "app/widgets/fray-grid-private.h"

#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-keys.h"

#define GRIP 5
#define LEAST_WIDTH 36
#define WIDTH_STEP 20
#define FAR (G_MAXINT / 4)

static void
move (FrayGrid *self, int down, int across, gboolean extend)
{
  fray_grid_set_cursor (self, MAX ((int) self->row + down, 0), MAX ((int) self->column + across, 0), extend);
}

/* Selects from the far corner back to the near one, so that the view does not jump to the end. */
static void
select_range (FrayGrid *self, FrayGridRange range)
{
  fray_grid_set_cursor (self, range.bottom, range.right, FALSE);
  fray_grid_set_cursor (self, range.top, range.left, TRUE);
}

static gboolean
on_entry_key (FrayGrid *self, guint key, guint code, GdkModifierType state)
{
  gboolean shift = (state & GDK_SHIFT_MASK) != 0, control = fray_control_is_held (state);
  int down = 0, across = 0;
  gboolean single = self->row == self->anchor_row && self->column == self->anchor_column;

  if (!self->editing)
    return FALSE;
  switch (key) {
  case GDK_KEY_Escape:
    fray_grid_cancel_edit (self);
    return TRUE;
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    if (single && !control)
      down = shift ? -1 : 1;
    break;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    down = key == GDK_KEY_Up ? -1 : 1;
    break;
  case GDK_KEY_Tab:
  case GDK_KEY_ISO_Left_Tab:
    across = shift ? -1 : 1;
    break;
  default:
    return FALSE;
  }
  if (fray_grid_commit (self, control) && (down || across))
    move (self, down, across, FALSE);
  return TRUE;
}

static gboolean
navigate (FrayGrid *self, guint key, gboolean shift, gboolean control)
{
  int reach = control ? FAR : 1,
      page = MAX (gtk_widget_get_height (GTK_WIDGET (self)) / self->row_height - 2, 1);
  const struct {
    guint key, keypad;
    int down, across;
  } moves[] = {
    { GDK_KEY_Up, GDK_KEY_KP_Up, -reach, 0 },
    { GDK_KEY_Down, GDK_KEY_KP_Down, reach, 0 },
    { GDK_KEY_Left, GDK_KEY_KP_Left, 0, -reach },
    { GDK_KEY_Right, GDK_KEY_KP_Right, 0, reach },
    { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, -page, 0 },
    { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, page, 0 },
    { GDK_KEY_Home, GDK_KEY_KP_Home, control ? -FAR : 0, -FAR },
    { GDK_KEY_End, GDK_KEY_KP_End, control ? FAR : 0, FAR },
  };

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    if (key == moves[i].key || key == moves[i].keypad) {
      move (self, moves[i].down, moves[i].across, shift);
      return TRUE;
    }
  /* At either end of a row, Tab leaves the grid. */
  gboolean tabs_on = key == GDK_KEY_Tab && self->column + 1 != self->columns;
  gboolean tabs_back = key == GDK_KEY_ISO_Left_Tab && self->column > 0;
  if (control || !(tabs_on || tabs_back))
    return FALSE;
  move (self, 0, key == GDK_KEY_Tab ? 1 : -1, FALSE);
  return TRUE;
}

static void
set_width (FrayGrid *self, guint column, int width)
{
  *self->source->column (self->data, column).width = MAX (width, LEAST_WIDTH);
  fray_grid_set_size (self, self->rows, self->columns);
}

/* A popover's events pass through the grid that it points at. */
static gboolean
is_own_event (FrayGrid *self, gpointer controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  return event &&
         gdk_event_get_surface (event) == gtk_native_get_surface (gtk_widget_get_native (GTK_WIDGET (self)));
}

/* In a picker that typing opened, Enter and Tab pick, and then move on as they do in the entry. */
static gboolean
on_picker_key (GtkEventController *controller, guint key, guint code, GdkModifierType state, FrayGrid *self)
{
  gboolean is_tab = key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab;
  gboolean single = self->row == self->anchor_row && self->column == self->anchor_column;
  int step = state & GDK_SHIFT_MASK ? -1 : 1;

  if (!is_tab && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return FALSE;
  g_signal_emit_by_name (gtk_event_controller_get_widget (controller), "activate");
  /* If nothing matches, the picker stays open. */
  if (gtk_widget_is_focus (GTK_WIDGET (self)) && (is_tab || single))
    move (self, is_tab ? 0 : step, is_tab ? step : 0, FALSE);
  return TRUE;
}

/* The entry, or the picker that the source opens instead, gets the key itself, so that input methods see it.
 */
static void
begin_typing (FrayGrid *self, GtkEventControllerKey *controller)
{
  if (fray_grid_begin_edit (self, TRUE)) {
    gtk_event_controller_key_forward (controller,
                                      GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self->entry))));
    return;
  }

  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  if (GTK_IS_TEXT (focus) && gtk_widget_is_ancestor (focus, GTK_WIDGET (self))) {
    g_signal_connect_object (fray_keys_watch_field (GTK_EDITABLE (gtk_widget_get_parent (focus))),
                             "key-pressed", G_CALLBACK (on_picker_key), self, 0);
    gtk_event_controller_key_forward (controller, focus);
  }
}

static gboolean
on_key (GtkEventControllerKey *controller, guint key, guint code, GdkModifierType state, FrayGrid *self)
{
  gboolean shift = (state & GDK_SHIFT_MASK) != 0, control = fray_control_is_held (state);

  if (self->editing || !gtk_widget_is_focus (GTK_WIDGET (self)) || !fray_grid_get_cursor (self, NULL, NULL))
    return FALSE;
  if (state & GDK_ALT_MASK && (key == GDK_KEY_Left || key == GDK_KEY_Right)) {
    set_width (self, self->column,
               fray_grid_column_width (self, self->column) +
                 (key == GDK_KEY_Left ? -WIDTH_STEP : WIDTH_STEP));
    return TRUE;
  }
  if (state & (GDK_ALT_MASK | GDK_SUPER_MASK))
    return FALSE;
  if (navigate (self, key, shift, control))
    return TRUE;

  if (self->source->menu && (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift))) {
    GdkRectangle area = fray_grid_get_cursor_area (self);
    self->source->menu (self->data, FALSE, area.x, area.y + area.height);
  } else if (control && gdk_keyval_to_lower (key) == GDK_KEY_a) {
    select_range (self, (FrayGridRange){ 0, self->rows - 1, 0, self->columns - 1 });
  } else if (key == GDK_KEY_space && control) {
    select_range (self, (FrayGridRange){ 0, self->rows - 1, self->column, self->column });
  } else if (key == GDK_KEY_space && shift) {
    select_range (self, (FrayGridRange){ self->row, self->row, 0, self->columns - 1 });
  } else if (!control && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_F2 ||
                          key == GDK_KEY_space)) {
    fray_grid_begin_edit (self, FALSE);
  } else if (fray_key_starts_text (key, state)) {
    begin_typing (self, controller);
  } else {
    return FALSE;
  }
  return TRUE;
}

/* The column whose right edge is under the pointer in the header, or -1. */
static int
grip_at (FrayGrid *self, double x, double y)
{
  if (self->columns == 0 || y >= self->row_height)
    return -1;
  guint column = fray_grid_column_at (self, x - GRIP);
  GdkRectangle area = fray_grid_cell_area (self, 0, column);
  return ABS (area.x + area.width - x) <= GRIP ? (int) column : -1;
}

static gboolean
is_on_entry (FrayGrid *self, double x, double y)
{
  return self->editing && gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, FrayGrid *self)
{
  gboolean shift =
    (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_SHIFT_MASK) != 0;

  self->drag = FRAY_DRAG_NONE;
  if (!is_own_event (self, gesture) || is_on_entry (self, x, y) || self->columns == 0)
    return;
  fray_grid_stop_editing (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));

  int grip = grip_at (self, x, y);
  self->drag_column = grip >= 0 ? (guint) grip : fray_grid_column_at (self, x);
  self->drag_width = fray_grid_column_width (self, self->drag_column);
  if (grip >= 0)
    self->drag = FRAY_DRAG_RESIZE;
  else if (y < self->row_height)
    self->drag = FRAY_DRAG_HEADER;
  else
    self->drag = FRAY_DRAG_SELECT;
  if (self->drag == FRAY_DRAG_SELECT)
    fray_grid_set_cursor (self, fray_grid_row_at (self, y), self->drag_column, shift);
}

static void
on_drag_update (GtkGestureDrag *gesture, double across, double down, FrayGrid *self)
{
  double x = 0, y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->drag == FRAY_DRAG_RESIZE && self->drag_column < self->columns) {
    set_width (self, self->drag_column, self->drag_width + (int) across);
  } else if (self->drag == FRAY_DRAG_SELECT && !self->editing && ABS (across) + ABS (down) > GRIP) {
    fray_grid_set_cursor (self, fray_grid_row_at (self, y + down), fray_grid_column_at (self, x + across),
                          TRUE);
  }
}

static void
on_drag_end (GtkGestureDrag *gesture, double across, double down, FrayGrid *self)
{
  if (self->drag == FRAY_DRAG_HEADER && self->source->header_clicked && ABS (across) + ABS (down) <= GRIP &&
      self->drag_column < self->columns)
    self->source->header_clicked (self->data, self->drag_column);
  self->drag = FRAY_DRAG_NONE;
}

static void
on_released (GtkGestureClick *gesture, int presses, double x, double y, FrayGrid *self)
{
  GdkRectangle area = fray_grid_get_cursor_area (self);
  if (presses == 2 && is_own_event (self, gesture) && y >= self->row_height &&
      gdk_rectangle_contains_point (&area, (int) x, (int) y))
    fray_grid_begin_edit (self, FALSE);
}

static void
on_secondary (GtkGestureClick *gesture, int presses, double x, double y, FrayGrid *self)
{
  if (!is_own_event (self, gesture) || is_on_entry (self, x, y) || self->columns == 0)
    return;
  fray_grid_stop_editing (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));

  gboolean header = y < self->row_height;
  guint row = header || !self->rows ? self->row : fray_grid_row_at (self, y),
        column = fray_grid_column_at (self, x);
  FrayGridRange range;
  fray_grid_get_selection (self, &range);
  if (header || row < range.top || row > range.bottom || column < range.left || column > range.right)
    fray_grid_set_cursor (self, row, column, FALSE);
  if (self->source->menu)
    self->source->menu (self->data, header, x, y);
}

static void
on_motion (GtkEventControllerMotion *controller, double x, double y, FrayGrid *self)
{
  gtk_widget_set_cursor_from_name (
    GTK_WIDGET (self), self->drag == FRAY_DRAG_RESIZE || grip_at (self, x, y) >= 0 ? "col-resize" : NULL);
}

static gboolean
finish_leaving (gpointer data)
{
  FrayGrid *self = data;
  if (self->editing && gtk_widget_get_focus_child (GTK_WIDGET (self)) != self->entry)
    fray_grid_stop_editing (self);
  return G_SOURCE_REMOVE;
}

/* The entry cannot be hidden while GTK is moving the focus off it. */
static void
on_focus_changed (FrayGrid *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->editing)
    g_idle_add_full (G_PRIORITY_HIGH, finish_leaving, g_object_ref (self), g_object_unref);
}

void
fray_grid_add_controllers (FrayGrid *self)
{
  GtkEventController *keys = gtk_event_controller_key_new (), *motion = gtk_event_controller_motion_new (),
                     *focus = gtk_event_controller_focus_new ();
  GtkGesture *drag = gtk_gesture_drag_new (), *click = gtk_gesture_click_new (),
             *secondary = gtk_gesture_click_new ();
  gpointer controllers[] = { keys, motion, focus, drag, click, secondary };

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (fray_keys_watch_field (GTK_EDITABLE (self->entry)), "key-pressed",
                            G_CALLBACK (on_entry_key), self);
  g_signal_connect (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (on_focus_changed), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_changed), self);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect (secondary, "pressed", G_CALLBACK (on_secondary), self);
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self), controllers[i]);
}
