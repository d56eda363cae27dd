/* Which part of a board the stage shows. A map begins whole, unless its cells would then be too small to play
 * on. Where only a part shows, the camera follows whoever acts. */
#include "app/stage/fray-stage-private.h"

#include "replay/fray-replay-board.h"

#include <math.h>

/* Widths of a cell. */
#define LEAST_PLAYABLE_SIDE 12
#define CLOSE_SIDE 26
#define CLOSEST_SIDE 96

/* Where the action is: at whoever acts, or else at whoever the latest result names, or else at anyone. */
static int
find_action (const FrayScene *scene)
{
  const FrayReplay *replay = scene->state.replay;
  const GPtrArray *fighters = fray_replay_entities (replay, FRAY_ENTITY_FIGHTER);
  int cell = fray_scene_cell_of (scene, fray_replay_target (replay, fray_scene_get_actor (scene)));

  if (cell == FRAY_MAP_NO_CELL && scene->state.seq > 0) {
    const char *target =
      fray_value_get_string (fray_replay_result (replay, scene->state.seq)->value, "target");
    return fray_scene_cell_of (scene, fray_replay_target (replay, target));
  }
  if (cell == FRAY_MAP_NO_CELL && fighters->len > 0)
    return fray_scene_cell_of (scene, fighters->pdata[0]);
  return cell;
}

/* Leaves @view as it is while @cell is well in sight, unless that @must_center. Otherwise puts it in the
 * middle. */
static FrayMapView
look_at (const FraySceneBoard *board, FrayMapView view, int cell, gboolean must_center)
{
  if (cell == FRAY_MAP_NO_CELL)
    return view;

  FrayMapView revealed = fray_map_view_reveal (board->map, view, board->area, cell);
  FrayMapPoint center = fray_map_get_center (board->map, view, cell);

  if (!must_center && hypot (revealed.x - view.x, revealed.y - view.y) < view.side / 2)
    return view;
  return (FrayMapView){ view.x + board->area.x + board->area.width / 2 - center.x,
                        view.y + board->area.y + board->area.height / 2 - center.y, view.side };
}

/* Each answer brings a new timeline, and the camera stays as it is through those. */
void
fray_stage_check_board (FrayStage *self)
{
  const FrayTimeline *timeline = fray_canvas_get_timeline (FRAY_CANVAS (self));
  const FrayGeometry *grid = timeline ? fray_replay_grid (timeline->replay) : NULL;
  const FrayGeometry *last = &self->camera.grid;

  if (grid && grid->shape == last->shape && grid->width == last->width && grid->height == last->height)
    return;
  self->camera = (FrayCamera){ .grid = grid ? *grid : (FrayGeometry){ 0 }, .wants_center = TRUE };
  self->cell = FRAY_MAP_NO_CELL;
  fray_stage_clear_choice (self);
}

void
fray_stage_aim_camera (FrayStage *self, FrayScene *scene)
{
  const FraySceneBoard *board = scene->board;
  FrayCamera *camera = &self->camera;

  if (!camera->is_zoomed) {
    camera->is_whole = fray_scene_fit_view (scene).side >= LEAST_PLAYABLE_SIDE;
    camera->view.side = CLOSE_SIDE;
  }
  if (camera->is_whole || camera->view.side <= fray_scene_fit_view (scene).side)
    return;

  if (camera->wants_center || (camera->wants_follow && !self->is_dragged))
    camera->view = look_at (board, camera->view, find_action (scene), camera->wants_center);
  camera->wants_follow = camera->wants_center = FALSE;
  fray_scene_set_view (scene, camera->view);
  camera->view = board->view;
}

void
fray_stage_set_view (FrayStage *self, FrayMapView view)
{
  FrayScene *scene = fray_stage_get_board_scene (self);
  FrayMapView whole = fray_scene_fit_view (scene);
  FrayMapView before = scene->board->view;

  self->camera.is_zoomed |= view.side != before.side;
  self->camera.is_whole = view.side <= whole.side;
  self->camera.wants_follow = FALSE;
  fray_scene_set_view (scene, self->camera.is_whole ? whole : view);
  self->camera.view = scene->board->view;
  if (before.x != self->camera.view.x || before.y != self->camera.view.y ||
      before.side != self->camera.view.side)
    fray_canvas_refresh (FRAY_CANVAS (self));
}

void
fray_stage_zoom (FrayStage *self, double factor, FrayMapPoint anchor)
{
  FrayMapView view = fray_stage_get_board_scene (self)->board->view;
  double side = view.side * factor;

  /* Whole units keep the lines sharp. A touchpad's small steps must still add up. */
  side = factor > 1 ? ceil (side) : floor (side);
  fray_stage_set_view (self, fray_map_view_zoom (view, CLAMP (side, 1, CLOSEST_SIDE), anchor));
}

void
fray_stage_reveal (FrayStage *self, int cell)
{
  const FraySceneBoard *board = fray_stage_get_board_scene (self)->board;

  if (cell != FRAY_MAP_NO_CELL && !self->camera.is_whole)
    fray_stage_set_view (self, fray_map_view_reveal (board->map, board->view, board->area, cell));
}

void
fray_stage_look_at (FrayStage *self, int cell)
{
  const FraySceneBoard *board = fray_stage_get_board_scene (self)->board;

  if (!self->camera.is_whole)
    fray_stage_set_view (self, look_at (board, board->view, cell, FALSE));
}

void
fray_stage_follow_playback (FrayStage *self)
{
  const FrayScene *scene = fray_stage_get_board_scene (self);
  double progress = 0;
  const FraySegment *segment =
    fray_cursor_get_segment (fray_canvas_get_cursor (FRAY_CANVAS (self)), &progress);
  FrayMapPoint walker = { 0 };

  if (!segment || self->camera.is_whole || self->is_dragged)
    return;
  if (segment->kind == FRAY_SEGMENT_WALK && fray_scene_follow_walk (scene, segment->seq, progress, &walker))
    fray_stage_set_view (
      self, fray_map_view_reveal_point (scene->board->map, scene->board->view, scene->board->area, walker));
  else
    fray_stage_look_at (self, fray_scene_cell_of (scene, segment->target ? segment->target : segment->actor));
}
