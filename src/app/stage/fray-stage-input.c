/* The pointer and the keys on a board. Both move one cell cursor. A press may be the start of a drag that
 * pans the map, so a cell is picked only when the button comes up. */
#include "app/stage/fray-stage-private.h"

#include "app/widgets/fray-command-key.h"

#include <math.h>

#define ZOOM_STEP 1.25
#define PAN_CELLS 4

static FrayMapPoint
to_scene (FrayStage *self, double x, double y)
{
  return (FrayMapPoint){ x / fray_stage_get_scale (self), y / fray_stage_get_scale (self) };
}

int
fray_stage_find_cell (FrayStage *self, double x, double y)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);

  if (!scene)
    return FRAY_MAP_NO_CELL;
  FrayMapPoint point = to_scene (self, x, y);
  if (!fray_scene_shows_box (scene, (FrayBox){ point.x, point.y, 0, 0 }))
    return FRAY_MAP_NO_CELL;
  return fray_map_find_cell (scene->board->map, scene->board->view, point.x, point.y);
}

gboolean
fray_stage_locate_cell (FrayStage *self, int column, int row, double *x, double *y)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  int cell = scene ? fray_map_cell (scene->board->map, column, row) : FRAY_MAP_NO_CELL;

  if (cell == FRAY_MAP_NO_CELL)
    return FALSE;
  FrayMapPoint center = fray_map_get_center (scene->board->map, scene->board->view, cell);
  *x = center.x * fray_stage_get_scale (self);
  *y = center.y * fray_stage_get_scale (self);
  return fray_stage_find_cell (self, *x, *y) == cell;
}

void
fray_stage_set_cell (FrayStage *self, int cell)
{
  if (cell == self->cell && !self->choice.pointed)
    return;
  self->cell = cell;
  self->choice.pointed = NULL;
  fray_stage_update_choice (self);
}

/* Picks what is offered at @cell, or else asks why about whoever is there. @x and @y are of the widget. */
static void
activate_cell (FrayStage *self, int cell, double x, double y)
{
  const FrayRunOption *option = fray_stage_get_option (self, cell);
  const FrayPiece *pawn = fray_scene_find_pawn (fray_stage_get_board_scene (self), cell);

  if (option || fray_stage_passes_at (self, cell))
    g_signal_emit_by_name (self, "chosen", option);
  else
    fray_stage_click_piece (self, pawn ? pawn->entity->id : NULL, x, y);
}

/* The pointer. */

/* A fighter's plate beside the map, or its token in the turn order, stands for its cell. */
static int
find_pointed_cell (FrayStage *self, double x, double y)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  FrayMapPoint point = to_scene (self, x, y);

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    FrayBox box = piece->box;

    if ((piece->kind == FRAY_PIECE_FIGHTER || piece->kind == FRAY_PIECE_TOKEN) && point.x >= box.x &&
        point.x < box.x + box.width && point.y >= box.y && point.y < box.y + box.height &&
        g_str_equal (fray_state_place (scene->state, piece->entity), "field"))
      return fray_scene_cell_of (scene, piece->entity);
  }
  return fray_stage_find_cell (self, x, y);
}

void
fray_stage_press_beside_map (FrayStage *self, const char *id, double x, double y)
{
  const FrayRunOption *option = id ? fray_stage_get_option (self, find_pointed_cell (self, x, y)) : NULL;

  if (option && g_strcmp0 (option->target, id) == 0)
    g_signal_emit_by_name (self, "chosen", option);
  else
    fray_stage_click_piece (self, id, x, y);
}

static void
on_motion (FrayStage *self, double x, double y)
{
  /* GTK also reports a pointer that lies still while widgets change, which must not undo what a key did. */
  if (fabs (x - self->pointer.x) < 0.5 && fabs (y - self->pointer.y) < 0.5)
    return;
  self->pointer = (FrayMapPoint){ x, y };
  if (self->is_dragged || !fray_stage_get_board_scene (self))
    return;
  self->has_pointer = TRUE;
  fray_stage_set_cell (self, find_pointed_cell (self, x, y));
}

static void
on_leave (FrayStage *self)
{
  if (self->has_pointer && !self->is_pressed)
    fray_stage_set_cell (self, FRAY_MAP_NO_CELL);
  self->has_pointer = FALSE;
}

static gboolean
on_scroll (GtkEventController *controller, double dx, double dy, FrayStage *self)
{
  /* With Control, the wheel zooms all the panes. */
  if (!fray_stage_get_board_scene (self) || dy == 0 ||
      fray_control_is_held (gtk_event_controller_get_current_event_state (controller)))
    return FALSE;
  fray_stage_zoom (self, pow (ZOOM_STEP, -CLAMP (dy, -1, 1)),
                   to_scene (self, self->pointer.x, self->pointer.y));
  self->has_pointer = TRUE;
  fray_stage_set_cell (self, fray_stage_find_cell (self, self->pointer.x, self->pointer.y));
  return TRUE;
}

static void
on_drag_begin (FrayStage *self, double x, double y)
{
  self->is_dragged = FALSE;
  self->is_pressed = fray_stage_find_cell (self, x, y) != FRAY_MAP_NO_CELL;
  if (self->is_pressed)
    self->drag_start = fray_stage_get_board_scene (self)->board->view;
}

static void
on_drag_update (FrayStage *self, double dx, double dy)
{
  if (!self->is_pressed || !fray_stage_get_board_scene (self))
    return;
  /* A map that shows whole cannot move, so there an unsteady click is still a click. */
  self->is_dragged |=
    !self->camera.is_whole && gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy);
  if (!self->is_dragged)
    return;
  FrayMapPoint by = to_scene (self, dx, dy);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  fray_stage_set_view (
    self, (FrayMapView){ self->drag_start.x + by.x, self->drag_start.y + by.y, self->drag_start.side });
}

static void
on_drag_end (GtkGestureDrag *drag, double dx, double dy, FrayStage *self)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (drag));
  gboolean is_click = self->is_pressed && !self->is_dragged;
  double x = 0, y = 0;

  self->is_pressed = self->is_dragged = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_gesture_drag_get_start_point (drag, &x, &y);

  int cell = fray_stage_find_cell (self, x, y);
  if (!is_click || cell == FRAY_MAP_NO_CELL || cell != fray_stage_find_cell (self, x + dx, y + dy))
    return;
  if (button == GDK_BUTTON_SECONDARY) {
    g_signal_emit_by_name (self, "taken-back");
  } else if (button == GDK_BUTTON_PRIMARY) {
    fray_stage_set_cell (self, cell);
    activate_cell (self, cell, x, y);
  }
}

static void
on_drag_cancelled (FrayStage *self)
{
  self->is_pressed = FALSE;
}

/* The keys. */

/* Where the keys begin: at whoever acts, or else in the middle of what shows. */
static int
find_first_cell (const FrayScene *scene)
{
  const FraySceneBoard *board = scene->board;
  int cell =
    fray_scene_cell_of (scene, fray_replay_target (scene->state.replay, fray_scene_get_actor (scene)));

  if (cell == FRAY_MAP_NO_CELL)
    cell = fray_map_find_cell (board->map, board->view, board->area.x + board->area.width / 2,
                               board->area.y + board->area.height / 2);
  return MAX (cell, 0);
}

static void
go_to_cell (FrayStage *self, int cell)
{
  self->has_pointer = FALSE;
  fray_stage_set_cell (self, cell);
  fray_stage_reveal (self, cell);
}

static void
press_arrow (FrayStage *self, const FrayScene *scene, int dx, int dy, gboolean pans)
{
  const FrayMap *map = scene->board->map;
  FrayMapView view = scene->board->view;

  if (pans) {
    fray_stage_set_view (self, (FrayMapView){ view.x - dx * PAN_CELLS * view.side,
                                              view.y - dy * PAN_CELLS * view.side, view.side });
    return;
  }
  int from = self->cell != FRAY_MAP_NO_CELL ? self->cell : find_first_cell (scene);
  int to = fray_map_cell (map, from % map->width + dx, from / map->width + dy);
  go_to_cell (self, to != FRAY_MAP_NO_CELL ? to : from);
}

/* Goes to the next fighter in reading order: of those that can be picked, if any can. */
static void
go_to_fighter (FrayStage *self, const FrayScene *scene, int way)
{
  int count = scene->board->map->width * scene->board->map->height;
  int nearest = FRAY_MAP_NO_CELL, least = G_MAXINT;

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);

    if (piece->kind != FRAY_PIECE_PAWN)
      continue;
    int cell = fray_scene_cell_of (scene, piece->entity);
    const FrayRunOption *option = fray_stage_get_option (self, cell);
    gboolean is_target =
      option && !option->refusal && g_strcmp0 (piece->entity->id, fray_scene_get_actor (scene)) != 0;
    int distance = ((cell - self->cell) * way - 1 + 2 * count) % count + (is_target ? 0 : count);

    if (distance < least &&
        (is_target || g_str_equal (fray_state_place (scene->state, piece->entity), "field"))) {
      least = distance;
      nearest = cell;
    }
  }
  if (nearest != FRAY_MAP_NO_CELL)
    go_to_cell (self, nearest);
}

static void
zoom_at_cell (FrayStage *self, const FrayScene *scene, double factor)
{
  int cell = self->cell != FRAY_MAP_NO_CELL ? self->cell : find_first_cell (scene);

  fray_stage_zoom (self, factor, fray_map_get_center (scene->board->map, scene->board->view, cell));
  fray_stage_reveal (self, cell);
}

static gboolean
on_key (FrayStage *self, guint key, guint code, GdkModifierType state)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  gboolean is_shifted = (state & GDK_SHIFT_MASK) != 0;

  if (!scene || state & gtk_accelerator_get_default_mod_mask () & ~GDK_SHIFT_MASK)
    return FALSE;
  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_Right:
    press_arrow (self, scene, key == GDK_KEY_Left ? -1 : 1, 0, is_shifted);
    return TRUE;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    press_arrow (self, scene, 0, key == GDK_KEY_Up ? -1 : 1, is_shifted);
    return TRUE;
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
  case GDK_KEY_space:
    if (self->cell != FRAY_MAP_NO_CELL)
      activate_cell (self, self->cell, -1, -1);
    return TRUE;
  case GDK_KEY_g:
  case GDK_KEY_G:
    go_to_fighter (self, scene, is_shifted ? -1 : 1);
    return TRUE;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    zoom_at_cell (self, scene, ZOOM_STEP);
    return TRUE;
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    zoom_at_cell (self, scene, 1 / ZOOM_STEP);
    return TRUE;
  case GDK_KEY_z:
    fray_stage_set_view (self, fray_scene_fit_view (scene));
    return TRUE;
  default:
    return FALSE;
  }
}

/* Whoever comes by Tab must see, and hear, where the keys are. */
static void
on_focus_changed (FrayStage *self)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);

  if (scene && gtk_widget_has_focus (GTK_WIDGET (self)) && self->cell == FRAY_MAP_NO_CELL &&
      !self->has_pointer)
    fray_stage_set_cell (self, find_first_cell (scene));
}

void
fray_stage_init_input (FrayStage *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->cell = FRAY_MAP_NO_CELL;
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancelled), self);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
