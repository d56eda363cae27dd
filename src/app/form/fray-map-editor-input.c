/* The map editor's pointer and keys. Both make the same strokes: one begins at the cursor, follows it, and
 * ends as one edit. */
#include "app/form/fray-map-editor-private.h"

#include "app/form/fray-form-board.h"
#include "app/widgets/fray-picker.h"

#include <glib/gi18n.h>

/* The editor puts a check off while changes keep coming, so a long stroke sends them only this often. */
#define TRY_INTERVAL (G_USEC_PER_SEC * 3 / 10)
#define PAGE 8 /* Cells. */

/* Strokes */

/* Has the pack checked with the stroke so far, so that the win rate follows the brush. */
static void
try_stroke (FrayMapEditor *self)
{
  g_autofree char *route = fray_route_key (self->draft->route, "board");

  if (g_get_monotonic_time () - self->last_tried < TRY_INTERVAL)
    return;
  self->last_tried = g_get_monotonic_time ();
  fray_editor_try (self->editor, route, fray_board_draft_dup_board (self->draft));
}

static void
brush (FrayMapEditor *self, FrayTile from)
{
  fray_board_draft_brush (self->draft, from, self->cursor, self->tools.radius, self->tools.terrain);
  fray_map_editor_show_paint (self);
  try_stroke (self);
}

static void
on_fighter_picked (GtkWidget *widget, const char *id, gpointer data)
{
  FrayMapEditor *self = FRAY_MAP_EDITOR (widget);

  if (!fray_map_editor_begin_edit (self) || self->tools.side == FRAY_NO_SIDE ||
      !fray_geometry_contains (&self->draft->grid, self->start))
    return;
  fray_board_draft_add_fighter (self->draft, self->tools.side, id, self->start);
  fray_map_editor_commit (self, _ ("Put a fighter on the map"));
  gtk_widget_grab_focus (widget);
}

static void
ask_for_fighter (FrayMapEditor *self)
{
  FrayBox box = fray_map_get_cell_box (fray_map_editor_get_map (self), fray_map_editor_get_view (self),
                                       fray_geometry_index (&self->draft->grid, self->cursor));
  GdkRectangle area = { (int) box.x, (int) box.y, (int) box.width, (int) box.height };

  self->start = self->cursor;
  if (fray_board_draft_blocks (self->draft, self->cursor))
    gtk_widget_error_bell (GTK_WIDGET (self));
  else
    fray_picker_show_rows (GTK_WIDGET (self), &area, _ ("Find a fighter"), NULL,
                           fray_pack_get_table (fray_editor_get_pack (self->editor), "fighters"), NULL,
                           on_fighter_picked, NULL);
}

static void
begin_stroke (FrayMapEditor *self, FrayStroke stroke)
{
  self->stroke = stroke;
  self->start = self->cursor;
  if (stroke == FRAY_STROKE_BRUSH)
    brush (self, self->cursor);
  else
    fray_map_editor_show_change (self);
}

/* FALSE if no fighter is at the cursor. */
static gboolean
begin_carrying (FrayMapEditor *self)
{
  self->carried = fray_board_draft_find_piece (self->draft, self->cursor);
  if (self->carried != FRAY_NO_PIECE)
    begin_stroke (self, FRAY_STROKE_CARRY);
  return self->carried != FRAY_NO_PIECE;
}

static void
begin_painting (FrayMapEditor *self)
{
  if (!self->tools.terrain)
    return;
  if (self->tools.tool == FRAY_MAP_FILL) {
    fray_board_draft_fill (self->draft, self->cursor, self->tools.terrain);
    fray_map_editor_commit (self, _ ("Fill a part of the map"));
  } else {
    begin_stroke (self, self->tools.tool == FRAY_MAP_BRUSH ? FRAY_STROKE_BRUSH : FRAY_STROKE_RECTANGLE);
  }
}

static void
move_piece (FrayMapEditor *self, int piece)
{
  if (!fray_board_draft_move (self->draft, piece, self->cursor))
    gtk_widget_error_bell (GTK_WIDGET (self));
  fray_map_editor_commit (self, _ ("Move a fighter"));
}

static void
end_stroke (FrayMapEditor *self)
{
  if (self->stroke == FRAY_STROKE_RECTANGLE)
    fray_board_draft_rectangle (self->draft, self->start, self->cursor, self->tools.terrain);
  if (self->stroke == FRAY_STROKE_CARRY)
    move_piece (self, self->carried);
  else if (self->stroke == FRAY_STROKE_BRUSH || self->stroke == FRAY_STROKE_RECTANGLE)
    fray_map_editor_commit (self, _ ("Paint the map"));
  self->stroke = FRAY_STROKE_NONE;
}

static void
follow_cursor (FrayMapEditor *self, FrayTile from)
{
  if (fray_tile_equal (from, self->cursor))
    return;
  if (self->stroke == FRAY_STROKE_BRUSH)
    brush (self, from);
  else
    fray_map_editor_show_change (self);
}

static void
choose_terrain (FrayMapEditor *self, const char *id)
{
  FrayMapTools tools = self->tools;

  tools.terrain = id;
  tools.side = FRAY_NO_SIDE;
  if (fray_value_find (fray_value_get (self->draft->root, "terrain"), id))
    fray_map_editor_set_tools (self, tools);
}

static void
pick_up_terrain (FrayMapEditor *self)
{
  choose_terrain (self, fray_board_draft_get_terrain (self->draft, self->cursor));
}

/* The pointer */

/* Puts the cursor under the pointer. FALSE if that is off the map. */
static gboolean
point_at (FrayMapEditor *self, double x, double y)
{
  FrayTile from = self->cursor;
  int cell = fray_map_find_cell (fray_map_editor_get_map (self), fray_map_editor_get_view (self), x, y);
  gboolean was_hovered = self->is_hovered;

  self->pointer = (FrayMapPoint){ x, y };
  self->is_hovered = cell != FRAY_MAP_NO_CELL;
  if (self->is_hovered)
    self->cursor = fray_geometry_tile (&self->draft->grid, cell);
  /* A brush that comes back onto the map draws no line from where it left. */
  if (self->is_hovered && !was_hovered && self->stroke == FRAY_STROKE_BRUSH)
    brush (self, self->cursor);
  else
    follow_cursor (self, from);
  if (self->is_hovered != was_hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  return self->is_hovered;
}

/* GTK also reports the pointer when it has not moved, which must not take the cursor from the keys. */
static void
on_motion (FrayMapEditor *self, double x, double y)
{
  if (self->draft && self->stroke == FRAY_STROKE_NONE && (x != self->pointer.x || y != self->pointer.y))
    point_at (self, x, y);
}

static void
on_leave (FrayMapEditor *self)
{
  if (self->stroke == FRAY_STROKE_NONE)
    self->is_hovered = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_begin (FrayMapEditor *self, double x, double y, GtkGesture *drag)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!fray_map_editor_begin_edit (self))
    return;
  gtk_gesture_set_state (drag, GTK_EVENT_SEQUENCE_CLAIMED);
  self->is_by_keys = FALSE;

  gboolean is_on_map = point_at (self, x, y);
  if (button == GDK_BUTTON_MIDDLE)
    self->stroke = FRAY_STROKE_PAN;
  else if (is_on_map && button == GDK_BUTTON_SECONDARY)
    pick_up_terrain (self);
  else if (is_on_map && !begin_carrying (self) && self->tools.side == FRAY_NO_SIDE)
    begin_painting (self);
}

static void
on_drag_update (FrayMapEditor *self, double across, double down, GtkGestureDrag *drag)
{
  double x = 0, y = 0;

  if (self->stroke == FRAY_STROKE_NONE || self->is_by_keys)
    return;
  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (self->stroke != FRAY_STROKE_PAN) {
    point_at (self, x + across, y + down);
    return;
  }
  self->view.x += x + across - self->pointer.x;
  self->view.y += y + down - self->pointer.y;
  self->pointer = (FrayMapPoint){ x + across, y + down };
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_end (FrayMapEditor *self, double across, double down, GtkGestureDrag *drag)
{
  gboolean is_primary =
    gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag)) == GDK_BUTTON_PRIMARY;

  if (!self->draft || self->is_by_keys)
    return;
  on_drag_update (self, across, down, drag);
  if (self->stroke == FRAY_STROKE_CARRY && !self->is_hovered)
    fray_map_editor_cancel (self);
  else if (self->stroke != FRAY_STROKE_NONE)
    end_stroke (self);
  else if (is_primary && self->is_hovered && self->tools.side != FRAY_NO_SIDE &&
           fray_board_draft_find_piece (self->draft, self->cursor) == FRAY_NO_PIECE)
    ask_for_fighter (self);
}

/* The wheel scrolls the page, unless the map is zoomed in. */
static gboolean
on_scroll (FrayMapEditor *self, double across, double down, GtkEventController *scroll)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (scroll);
  gboolean is_wheel =
    gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (scroll)) == GDK_SCROLL_UNIT_WHEEL;

  if (self->draft && state & GDK_CONTROL_MASK && down != 0) {
    fray_map_editor_zoom_at (self, down < 0 ? 1 : -1, self->pointer);
    return TRUE;
  }
  if (!self->draft || !self->is_zoomed)
    return FALSE;

  double pace = is_wheel ? 2 * self->view.side : 1;
  self->view.x -= pace * (state & GDK_SHIFT_MASK ? down : across);
  self->view.y -= pace * (state & GDK_SHIFT_MASK ? 0 : down);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return TRUE;
}

/* A fighter that is dragged from the line-up. */
static GdkDragAction
on_drop_motion (FrayMapEditor *self, double x, double y)
{
  return self->draft && point_at (self, x, y) ? GDK_ACTION_MOVE : 0;
}

static gboolean
on_drop (FrayMapEditor *self, const GValue *value, double x, double y)
{
  guint side = 0, index = 0;

  if (!fray_lineup_find_entrant (g_value_get_object (value), self->editor, &side, &index) ||
      !fray_map_editor_begin_edit (self) || !point_at (self, x, y))
    return FALSE;

  int piece = fray_board_draft_find_entrant (self->draft, side, index);
  if (piece != FRAY_NO_PIECE)
    move_piece (self, piece);
  return piece != FRAY_NO_PIECE;
}

/* The keys */

/* Where @key takes the cursor. FALSE for a key that does not move it. */
static gboolean
find_destination (FrayMapEditor *self, guint key, FrayTile *tile)
{
  const FrayGeometry *grid = &self->draft->grid;
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  across += grid->width * ((key == GDK_KEY_End) - (key == GDK_KEY_Home));
  down += PAGE * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  *tile = (FrayTile){ CLAMP (self->cursor.x + across, 0, grid->width - 1),
                      CLAMP (self->cursor.y + down, 0, grid->height - 1) };
  return across || down;
}

static gboolean
begin_by_keys (FrayMapEditor *self)
{
  self->is_by_keys = TRUE;
  return fray_map_editor_begin_edit (self) != NULL;
}

/* A stroke of the brush lasts for as long as Shift is held. */
static void
move_cursor (FrayMapEditor *self, FrayTile tile, gboolean paints)
{
  FrayTile from = self->cursor;

  if (!paints && self->stroke == FRAY_STROKE_BRUSH)
    end_stroke (self);
  if (paints && self->stroke == FRAY_STROKE_NONE && self->tools.terrain && self->tools.side == FRAY_NO_SIDE &&
      begin_by_keys (self))
    begin_stroke (self, FRAY_STROKE_BRUSH);
  if (!self->draft)
    return;
  fray_map_editor_go_to (self, tile);
  follow_cursor (self, from);
}

static void
nudge_piece (FrayMapEditor *self, FrayTile tile)
{
  if (!begin_by_keys (self) || fray_board_draft_blocks (self->draft, tile) || !begin_carrying (self)) {
    gtk_widget_error_bell (GTK_WIDGET (self));
    return;
  }
  fray_map_editor_go_to (self, tile);
  end_stroke (self);
}

/* It ends what is under way, or else uses the tool. */
static void
press (FrayMapEditor *self)
{
  if (self->stroke != FRAY_STROKE_NONE) {
    end_stroke (self);
    return;
  }
  if (!begin_by_keys (self))
    return;
  if (self->tools.side == FRAY_NO_SIDE)
    begin_painting (self);
  else if (!begin_carrying (self))
    ask_for_fighter (self);
  if (self->stroke == FRAY_STROKE_BRUSH)
    end_stroke (self);
}

static void
toggle_carrying (FrayMapEditor *self)
{
  if (self->stroke == FRAY_STROKE_CARRY)
    end_stroke (self);
  else if (begin_by_keys (self) && !begin_carrying (self))
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
remove_piece (FrayMapEditor *self)
{
  int piece = begin_by_keys (self) ? fray_board_draft_find_piece (self->draft, self->cursor) : FRAY_NO_PIECE;

  if (piece == FRAY_NO_PIECE)
    return;
  fray_board_draft_remove_fighter (self->draft, piece);
  fray_map_editor_commit (self, _ ("Remove a fighter"));
}

/* FALSE for a key that chooses nothing. */
static gboolean
choose_by_key (FrayMapEditor *self, guint key)
{
  g_autoptr (GPtrArray) terrain = fray_map_editor_list_terrain (self);
  FrayMapTools tools = self->tools;

  if (key >= GDK_KEY_1 && key <= GDK_KEY_9) {
    if (key - GDK_KEY_1 < terrain->len)
      choose_terrain (self, fray_value_get_string (terrain->pdata[key - GDK_KEY_1], "id"));
    return TRUE;
  }
  tools.side = FRAY_NO_SIDE;
  if (key == GDK_KEY_b)
    tools.tool = FRAY_MAP_BRUSH;
  else if (key == GDK_KEY_r)
    tools.tool = FRAY_MAP_RECTANGLE;
  else if (key == GDK_KEY_f)
    tools.tool = FRAY_MAP_FILL;
  else if (key == GDK_KEY_bracketleft || key == GDK_KEY_bracketright)
    tools.radius += key == GDK_KEY_bracketleft ? -1 : 1;
  else if (key == GDK_KEY_s && self->tools.side + 1 < (int) fray_value_length (self->draft->sides))
    tools.side = self->tools.side + 1;
  else if (key != GDK_KEY_s)
    return FALSE;
  fray_map_editor_set_tools (self, tools);
  return TRUE;
}

static gboolean
act_by_key (FrayMapEditor *self, guint key)
{
  switch (key) {
  case GDK_KEY_space:
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    press (self);
    return TRUE;
  case GDK_KEY_m:
    toggle_carrying (self);
    return TRUE;
  case GDK_KEY_Delete:
    remove_piece (self);
    return TRUE;
  case GDK_KEY_i:
    pick_up_terrain (self);
    return TRUE;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
    fray_map_editor_zoom (self, 1);
    return TRUE;
  case GDK_KEY_minus:
    fray_map_editor_zoom (self, -1);
    return TRUE;
  case GDK_KEY_0:
    fray_map_editor_zoom (self, 0);
    return TRUE;
  default:
    return choose_by_key (self, key);
  }
}

static gboolean
on_key (FrayMapEditor *self, guint key, guint code, GdkModifierType state)
{
  gboolean is_arrow = key >= GDK_KEY_Left && key <= GDK_KEY_Down;
  FrayTile tile;

  /* The keys of an open picker come this way too. */
  if (!self->draft || state & GDK_CONTROL_MASK || gtk_widget_get_focus_child (GTK_WIDGET (self)))
    return FALSE;
  if (key == GDK_KEY_Escape && self->stroke != FRAY_STROKE_NONE) {
    fray_map_editor_cancel (self);
    return TRUE;
  }
  if (state & GDK_ALT_MASK) {
    if (is_arrow && find_destination (self, key, &tile))
      nudge_piece (self, tile);
    return is_arrow;
  }
  if (!find_destination (self, key, &tile))
    return act_by_key (self, gdk_keyval_to_lower (key));
  move_cursor (self, tile, (state & GDK_SHIFT_MASK) != 0);
  return TRUE;
}

static void
on_key_released (FrayMapEditor *self, guint key)
{
  if ((key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R) && self->is_by_keys &&
      self->stroke == FRAY_STROKE_BRUSH)
    end_stroke (self);
}

/* What has been painted is kept. A rectangle or a fighter that was never put down is not. */
static void
on_focus_changed (FrayMapEditor *self)
{
  if (self->is_by_keys && !gtk_widget_is_focus (GTK_WIDGET (self))) {
    if (self->stroke == FRAY_STROKE_BRUSH)
      end_stroke (self);
    fray_map_editor_cancel (self);
  }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
fray_map_editor_add_controllers (FrayMapEditor *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkDropTarget *drop = gtk_drop_target_new (GTK_TYPE_BUTTON, GDK_ACTION_MOVE);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_swapped (drop, "motion", G_CALLBACK (on_drop_motion), self);
  g_signal_connect_swapped (drop, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}
