/* Draws a scene in layers, from the backdrop to the outcome's banner. */
#include "draw/stage/fray-scene-draw.h"

#include "draw/stage/fray-backdrop.h"
#include "draw/stage/fray-board-draw.h"

/* From the back to the front. An emblem that is on the move passes over those that stand still. */
typedef enum { LAYER_PIECES, LAYER_STILL_EMBLEMS, LAYER_SIGNS, LAYER_MOVING_EMBLEMS, LAYER_OUTCOME } Layer;

static Layer
layer_of (const FrayPiece *piece)
{
  switch (piece->kind) {
  case FRAY_PIECE_INTENT:
  case FRAY_PIECE_GAUGE:
  case FRAY_PIECE_ICON:
  case FRAY_PIECE_CARD:
    return LAYER_SIGNS;
  case FRAY_PIECE_OUTCOME:
    return LAYER_OUTCOME;
  default:
    return LAYER_PIECES;
  }
}

static void
draw_layer (const FrayBrush *brush, const FrayMotion *motion, FrayCursor *cursor, GHashTable *marks,
            Layer layer)
{
  const FrayScene *scene = brush->scene;
  const char *actor = fray_scene_get_actor (scene);

  for (guint i = 0; i < scene->pieces->len; i++) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i);
    const char *id = piece->entity ? piece->entity->id : "";
    FrayPose pose = { .mark = GPOINTER_TO_UINT (g_hash_table_lookup (marks, id)) };

    if (pose.mark == FRAY_MARK_NONE && g_strcmp0 (id, actor) == 0)
      pose.mark = FRAY_MARK_ACTING;
    fray_motion_pose (motion, cursor, scene, piece, &pose);

    Layer piece_layer = layer_of (piece);
    Layer emblem_layer = pose.dx != 0 || pose.dy != 0 ? LAYER_MOVING_EMBLEMS : LAYER_STILL_EMBLEMS;
    if (layer == piece_layer)
      fray_piece_draw (brush, piece, &pose);
    else if (layer == emblem_layer && piece->kind == FRAY_PIECE_FIGHTER)
      fray_piece_draw_emblem (brush, piece, &pose);
    else if (layer == emblem_layer && piece->kind == FRAY_PIECE_PAWN)
      fray_pawn_draw (brush, piece, &pose);
  }
}

static void
draw_backdrop (cairo_t *cr, double width, double height, gconstpointer data)
{
  const FrayBrush *brush = data;
  FrayBox box = { 0, 0, width, height };
  FrayBox cloth = { 26, FRAY_SCENE_HEAD + 26, width - 52, height - FRAY_SCENE_HEAD - 56 };

  if (brush->scene->is_table)
    fray_backdrop_draw_table (cr, brush->palette, box, cloth);
  else
    fray_backdrop_draw (cr, brush->palette,
                        fray_value_get_string (brush->scene->state.replay->root, "backdrop"), box);
}

void
fray_scene_draw (const FrayBrush *brush, const FrayMotion *motion, FrayCursor *cursor, GHashTable *marks)
{
  /* A battle has one backdrop from start to end. */
  if (brush->scene->is_plain || brush->scene->board)
    fray_paint_fill (brush->cr, brush->scene->box, 0,
                     fray_color_mix (brush->palette->paper, brush->palette->ink, 0.04));
  else
    fray_paint_stamp (brush->cr, brush->layout, brush->palette->dark ? "dark backdrop" : "light backdrop",
                      brush->scene->box, draw_backdrop, brush);
  if (brush->scene->board)
    fray_board_draw_ground (brush);
  draw_layer (brush, motion, cursor, marks, LAYER_PIECES);
  if (brush->scene->board)
    fray_board_draw_pointers (brush);
  draw_layer (brush, motion, cursor, marks, LAYER_STILL_EMBLEMS);
  draw_layer (brush, motion, cursor, marks, LAYER_SIGNS);
  draw_layer (brush, motion, cursor, marks, LAYER_MOVING_EMBLEMS);
  fray_motion_draw (motion, cursor, brush);
  draw_layer (brush, motion, cursor, marks, LAYER_OUTCOME);
}
