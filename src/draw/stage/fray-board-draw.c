/* Draws a board's ground and its pawns. A pawn shows more as its cell grows: first its health, then its
 * effects, and then its figure and its tag. */
#include "draw/stage/fray-board-draw.h"

#include "draw/paint/fray-emblem.h"
#include "draw/paint/fray-glyph.h"

#include <math.h>

/* The least width of a cell in which each shows. */
#define LEAST_FOR_BAR 10
#define LEAST_FOR_EFFECTS 18
#define LEAST_FOR_FIGURES 26
#define LEAST_FOR_PLAIN_FIGURES 14
#define MAX_EFFECTS 3

/* They lie on terrain, so they go by no theme. */
static const FrayColor white = { 1, 1, 1, 1 };
static const FrayColor night = { 0.06, 0.06, 0.1, 1 };
static const FrayColor blue = { 0.13, 0.45, 0.95, 1 };
static const FrayColor red = { 0.88, 0.1, 0.14, 1 };
static const FrayColor green = { 0.1, 0.68, 0.36, 1 };
static const FrayColor gold = { 1, 0.8, 0.15, 1 };
static const FrayColor orange = { 1, 0.5, 0.05, 1 };

static void
clip_to_area (const FrayBrush *brush)
{
  FrayBox area = brush->scene->board->area;

  cairo_rectangle (brush->cr, area.x, area.y, area.width, area.height);
  cairo_clip (brush->cr);
}

static void
draw_region (const FrayBrush *brush, const guint8 *flags, FrayColor color, double alpha, gboolean is_hatched)
{
  const FraySceneBoard *board = brush->scene->board;
  FrayColor edge =
    fray_color_mix (color, brush->palette->dark ? white : night, brush->palette->dark ? 0.3 : 0.1);

  if (flags)
    fray_map_draw_region (brush->cr, board->map, board->view, flags,
                          (FrayRegionStyle){ fray_color_fade (color, alpha), edge, is_hatched });
}

/* A dot on each cell that was left behind. */
static void
draw_trail (const FrayBrush *brush)
{
  const FraySceneBoard *board = brush->scene->board;

  for (guint i = 0; i + 1 < board->trail->len; i++) {
    FrayBox cell = fray_map_get_cell_box (board->map, board->view, g_array_index (board->trail, int, i));
    FrayBox dot = fray_box_inset (cell, cell.width * (i == 0 ? 0.33 : 0.41));

    fray_paint_fill (brush->cr, fray_box_inset (dot, -1), cell.width, fray_color_fade (night, 0.55));
    fray_paint_fill (brush->cr, dot, cell.width, fray_color_fade (white, 0.9));
  }
}

void
fray_board_draw_ground (const FrayBrush *brush)
{
  const FraySceneBoard *board = brush->scene->board;
  const FrayBoardMarks *marks = brush->board_marks;

  cairo_save (brush->cr);
  clip_to_area (brush);
  if (marks) {
    fray_map_cache_draw (marks->cache, brush->cr, brush->palette, board->map, board->view, board->area,
                         marks->scale_factor);
    if (marks->offered)
      fray_map_draw_offer (brush->cr, brush->palette, board->map, board->view, marks->offered);
    draw_region (brush, marks->threatened, red, 0.1, TRUE);
    draw_region (brush, marks->area, orange, 0.45, FALSE);
    draw_region (brush, marks->picked, gold, 0.55, FALSE);
  } else {
    fray_map_draw (brush->cr, brush->layout, brush->palette, board->map, board->view);
  }
  draw_trail (brush);
  cairo_restore (brush->cr);
}

void
fray_board_draw_pointers (const FrayBrush *brush)
{
  const FraySceneBoard *board = brush->scene->board;
  const FrayBoardMarks *marks = brush->board_marks;

  if (!marks)
    return;
  cairo_save (brush->cr);
  clip_to_area (brush);
  if (marks->path)
    fray_map_draw_path (brush->cr, board->map, board->view, (const int *) marks->path->data, marks->path->len,
                        white);
  if (marks->cursor != FRAY_MAP_NO_CELL)
    fray_map_draw_cursor (brush->cr, board->map, board->view, marks->cursor, white);
  cairo_restore (brush->cr);
}

static gboolean
is_standing (const FrayScene *scene, const FrayEntity *fighter)
{
  return g_str_equal (fray_state_place (scene->state, fighter), "field");
}

/* One that can be picked is red if it is against the one who picks, and otherwise green. */
static FrayColor
color_mark (const FrayScene *scene, const FrayEntity *fighter, FrayMark mark)
{
  const FrayEntity *actor = fray_replay_target (scene->state.replay, fray_scene_get_actor (scene));

  if (mark != FRAY_MARK_PICKABLE)
    return gold;
  if (actor && actor->kind == FRAY_ENTITY_FIGHTER &&
      fray_team_of (scene->state, actor) != fray_team_of (scene->state, fighter))
    return red;
  return green;
}

void
fray_pawn_draw_base (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  const FraySceneBoard *board = brush->scene->board;
  int cell = fray_scene_cell_of (brush->scene, piece->entity);
  cairo_t *cr = brush->cr;

  if (pose->mark == FRAY_MARK_NONE || pose->mark == FRAY_MARK_REFUSED)
    return;
  FrayColor color = color_mark (brush->scene, piece->entity, pose->mark);

  cairo_save (cr);
  clip_to_area (brush);
  fray_map_trace_cell (cr, board->map, board->view, cell);
  fray_paint_color (cr, fray_color_fade (color, 0.5));
  cairo_fill (cr);
  if (pose->mark == FRAY_MARK_PICKABLE)
    cairo_set_dash (cr, (double[]){ board->view.side / 5, board->view.side / 10 }, 2, 0);
  fray_map_draw_cursor (cr, board->map, board->view, cell, fray_color_mix (color, white, 0.2));
  cairo_restore (cr);
}

FrayBox
fray_pawn_get_emblem_box (const FrayScene *scene, const FrayPiece *piece)
{
  double side = piece->box.width;
  FrayBox box = fray_box_inset (piece->box, side * (side < LEAST_FOR_BAR ? -0.08 : 0.08));

  if (!is_standing (scene, piece->entity))
    return fray_box_inset (piece->box, side * 0.22);
  if (side >= LEAST_FOR_BAR)
    box.y -= side * 0.05;
  return box;
}

/* A plain scene must have the figures somewhere, even if they hide some of each emblem. */
static gboolean
shows_figures (const FrayScene *scene)
{
  gboolean must = scene->is_plain && !scene->board->has_plates;

  return scene->board->view.side >= (must ? LEAST_FOR_PLAIN_FIGURES : LEAST_FOR_FIGURES);
}

static void
draw_health (const FrayBrush *brush, const FrayEntity *fighter, FrayBox cell, const FrayPose *pose)
{
  const FrayTrack *bars[FRAY_SCENE_MAX_BARS];
  FrayState state = brush->scene->state;
  double height = CLAMP (round (cell.width * 0.11), 2, 7);
  FrayBox bar = { cell.x + cell.width * 0.12, cell.y + cell.height * 0.96 - height, cell.width * 0.76,
                  height };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double value = 0;

  if (fray_scene_list_bars (state, fighter, bars) == 0)
    return;
  fray_paint_fill (brush->cr, fray_box_inset (bar, -0.8), height, night);
  fray_piece_draw_bar (brush, fighter, bars[0], 0, bar, pose);
  if (!shows_figures (brush->scene) || !fray_value_to_number (fray_state_read (state, bars[0], NULL), &value))
    return;

  FrayTextStyle style = { fray_brush_limit_size (brush, CLAMP (cell.width * 0.24, 9, 15)), white, TRUE, 0.5 };
  const char *figure = fray_number_show (ceil (value), buffer);
  double width = fray_paint_measure (brush->layout, figure, style, G_MAXINT, 0) + 4;
  FrayBox pill = { round (bar.x + bar.width - width + 2), round (bar.y - style.size), width,
                   round (style.size) + 1 };

  fray_paint_fill (brush->cr, pill, 3, fray_color_fade (night, 0.88));
  fray_paint_text (brush->cr, brush->layout, figure, fray_box_inset (pill, -4), style);
}

/* Each is a disc with its emblem. One that has none points up if it is good, and down if it is bad. */
static void
draw_effects (const FrayBrush *brush, const FrayEntity *fighter, FrayBox cell)
{
  FrayState state = brush->scene->state;
  double side = CLAMP (cell.width * 0.3, 7, 18);

  FRAY_VALUE_EACH (effect, fray_state_get (state, fighter, FRAY_ASPECT_EFFECTS)) {
    const char *id = fray_value_get_string (effect, "effect");
    FrayValue *row = fray_replay_look_up (state.replay, "effects", id);
    const char *glyph = fray_value_get_string (row, "emblem");
    gboolean is_good = g_strcmp0 (fray_value_get_string (row, "nature"), "good") == 0;
    gboolean is_bad = g_strcmp0 (fray_value_get_string (row, "nature"), "bad") == 0;
    FrayBox disc = { cell.x, cell.y + effect_index * side * 0.85, side, side };
    FrayColor color = blue;

    if (effect_index == MAX_EFFECTS)
      return;
    if (is_good || is_bad)
      color = is_good ? green : red;
    if (!fray_glyph_exists (glyph))
      glyph = "star";
    if ((is_good || is_bad) && !fray_glyph_exists (fray_value_get_string (row, "emblem")))
      glyph = is_good ? "up" : "down";
    fray_paint_fill (brush->cr, disc, side, white);
    fray_paint_fill (brush->cr, fray_box_inset (disc, 0.8), side, fray_color_mix (color, night, 0.2));
    fray_glyph_draw (brush->cr, glyph, fray_box_inset (disc, side * 0.18), white);
    g_array_append_vals (brush->readings, &(FrayReading){ disc, fighter->id, id }, 1);
  }
}

void
fray_pawn_draw (const FrayBrush *brush, const FrayPiece *piece, const FrayPose *pose)
{
  FrayBox cell = { piece->box.x + pose->dx, piece->box.y + pose->dy, piece->box.width, piece->box.height };
  gboolean is_whole = is_standing (brush->scene, piece->entity) && pose->opacity >= 1 && pose->scale >= 1;

  if (!fray_scene_shows_box (brush->scene, cell))
    return;
  cairo_save (brush->cr);
  clip_to_area (brush);
  fray_piece_draw_emblem (brush, piece, pose);
  if (is_whole && cell.width >= LEAST_FOR_BAR)
    draw_health (brush, piece->entity, cell, pose);
  if (is_whole && cell.width >= LEAST_FOR_EFFECTS)
    draw_effects (brush, piece->entity, cell);
  cairo_restore (brush->cr);
}
