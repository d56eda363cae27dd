/* Lays out a battle on a board. */
#include "draw/stage/fray-scene-board.h"

#include "replay/fray-replay-board.h"

#include <glib/gi18n.h>
#include <math.h>

#define FOOT 20
#define GAP 6
#define LEAST_PLATE_WIDTH 112
#define LEAST_PLAIN_PLATE_WIDTH 68
#define MOST_PLATE_WIDTH 170
#define LEAST_PLATE_PITCH 34
#define MOST_PLATE_PITCH 56
#define LONGEST_AFTER_WALK 24 /* Results, after which a walk's trail is gone. */

int
fray_scene_cell_at (const FrayScene *scene, FrayTile tile)
{
  return fray_map_cell (scene->board->map, tile.x, tile.y);
}

static int
find_cell (const FrayScene *scene, FrayState state, const FrayEntity *fighter)
{
  FrayTile tile = { 0 };

  if (!fighter || !fray_state_cell_of (state, fighter, &tile))
    return FRAY_MAP_NO_CELL;
  return fray_scene_cell_at (scene, tile);
}

int
fray_scene_cell_of (const FrayScene *scene, const FrayEntity *fighter)
{
  return find_cell (scene, scene->state, fighter);
}

const FrayPiece *
fray_scene_find_pawn (const FrayScene *scene, int cell)
{
  /* Those that stand are laid last. */
  for (guint i = scene->pieces->len; i > 0; i--) {
    const FrayPiece *piece = &g_array_index (scene->pieces, FrayPiece, i - 1);

    if (piece->kind == FRAY_PIECE_PAWN && fray_scene_cell_of (scene, piece->entity) == cell)
      return piece;
  }
  return NULL;
}

gboolean
fray_scene_shows_box (const FrayScene *scene, FrayBox box)
{
  FrayBox area = scene->board->area;

  return box.x + box.width > area.x && box.x < area.x + area.width && box.y + box.height > area.y &&
         box.y < area.y + area.height;
}

char *
fray_scene_name_cell (const FrayScene *scene, int cell)
{
  const FrayMap *map = scene->board->map;
  const FrayValue *terrain = fray_map_get_terrain (map, cell)->row;
  char name[FRAY_TILE_NAME_SIZE];

  fray_tile_name ((FrayTile){ cell % map->width, cell / map->width }, name);
  if (!terrain || !*fray_value_name (terrain))
    return g_strdup (name);
  return g_strdup_printf (_ ("%s: %s"), name, fray_value_name (terrain));
}

static const FrayEntity *
find_target (const FrayReplay *replay, guint seq)
{
  return fray_replay_target (replay,
                             fray_value_get_string (fray_replay_result (replay, seq)->value, "target"));
}

/* Appends the cells of the walk at @seq, from where it began, as far as they are on the map. */
static void
append_walk (GArray *cells, const FrayScene *scene, guint seq)
{
  const FrayReplay *replay = scene->state.replay;
  int cell = find_cell (scene, fray_state_at (replay, seq - 1), find_target (replay, seq));

  if (cell != FRAY_MAP_NO_CELL && cells->len == 0)
    g_array_append_val (cells, cell);
  FRAY_VALUE_EACH (step, fray_value_get (fray_replay_result (replay, seq)->value, "path")) {
    cell = fray_map_read_cell (scene->board->map, step);
    if (cell != FRAY_MAP_NO_CELL)
      g_array_append_val (cells, cell);
  }
}

gboolean
fray_scene_follow_walk (const FrayScene *scene, guint seq, double share, FrayMapPoint *point)
{
  const FraySceneBoard *board = scene->board;
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (int));

  append_walk (cells, scene, seq);
  if (cells->len == 0)
    return FALSE;

  double steps = CLAMP (share, 0, 1) * (cells->len - 1);
  guint whole = (guint) steps;
  FrayMapPoint from = fray_map_get_center (board->map, board->view, g_array_index (cells, int, whole));
  FrayMapPoint to = fray_map_get_center (board->map, board->view,
                                         g_array_index (cells, int, MIN (whole + 1, cells->len - 1)));

  *point =
    (FrayMapPoint){ from.x + (to.x - from.x) * (steps - whole), from.y + (to.y - from.y) * (steps - whole) };
  return TRUE;
}

/* A walk is several results where terrain modifies a stat on the way. Gives the first of that which ends at
 * @last. */
static guint
find_start_of_walk (const FrayReplay *replay, guint last)
{
  guint first = last;

  for (guint seq = last - 1; seq > 0 && find_target (replay, seq) == find_target (replay, last); seq--) {
    FrayResultType type = fray_replay_result (replay, seq)->type;

    if (type == FRAY_RESULT_WALK)
      first = seq;
    else if (type != FRAY_RESULT_MODIFIED)
      break;
  }
  return first;
}

/* The latest walk stays in sight while nothing has happened since, or its walker still acts. A picture that
 * stands still then shows where the fighter came from. */
static void
find_trail (FrayScene *scene)
{
  const FrayReplay *replay = scene->state.replay;
  guint now = scene->state.seq, last = now;
  gboolean is_latest = TRUE;

  for (; last > 0 && fray_replay_result (replay, last)->type != FRAY_RESULT_WALK; last--) {
    FrayResultType type = fray_replay_result (replay, last)->type;

    if (type == FRAY_RESULT_WARP || type == FRAY_RESULT_PHASE || now - last >= LONGEST_AFTER_WALK)
      return;
    is_latest &= type == FRAY_RESULT_MODIFIED;
  }

  const FrayEntity *walker = last > 0 ? find_target (replay, last) : NULL;
  if (!walker || (!is_latest && g_strcmp0 (walker->id, fray_scene_get_actor (scene)) != 0))
    return;
  for (guint seq = find_start_of_walk (replay, last); seq <= last; seq++)
    if (fray_replay_result (replay, seq)->type == FRAY_RESULT_WALK)
      append_walk (scene->board->trail, scene, seq);
}

static void
lay_pawns (FrayScene *scene, const char *place)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    int cell = fray_scene_cell_of (scene, fighter);

    if (cell != FRAY_MAP_NO_CELL && g_str_equal (fray_state_place (scene->state, fighter), place))
      fray_scene_add (scene, FRAY_PIECE_PAWN,
                      fray_map_get_cell_box (scene->board->map, scene->board->view, cell), fighter, NULL)
        ->align = fighter->owner->index > 0;
  }
}

/* The first side is one camp, and all others are the other. */
static GPtrArray *
list_camp (const FrayScene *scene, gboolean is_right)
{
  const GPtrArray *fighters = fray_replay_entities (scene->state.replay, FRAY_ENTITY_FIGHTER);
  GPtrArray *camp = g_ptr_array_new ();

  for (guint i = 0; i < fighters->len; i++) {
    const FrayEntity *fighter = fighters->pdata[i];
    const char *place = fray_state_place (scene->state, fighter);

    if ((fighter->owner->index > 0) == is_right && *place && !g_str_equal (place, "gone") &&
        !g_str_equal (place, "waiting"))
      g_ptr_array_add (camp, (gpointer) fighter);
  }
  return camp;
}

/* In @room, which is beside the map, from the edge that is next to it. */
static void
lay_plates (FrayScene *scene, const GPtrArray *camp, FrayBox room, guint columns, gboolean is_right)
{
  guint rows = MAX ((camp->len + columns - 1) / columns, 1);
  double width = floor (MIN (room.width / columns, MOST_PLATE_WIDTH));
  double pitch = floor (MIN (room.height / rows, MOST_PLATE_PITCH));
  double top = round (room.y + (room.height - pitch * rows) / 2);

  for (guint i = 0; i < camp->len; i++) {
    guint column = i / rows;
    double x = is_right ? room.x + column * width + 2 : room.x + room.width - (column + 1) * width;

    fray_scene_add (scene, FRAY_PIECE_FIGHTER,
                    (FrayBox){ round (x), top + i % rows * pitch + 1, width - 2, pitch - 3 }, camp->pdata[i],
                    NULL)
      ->align = is_right;
  }
}

static void
lay_camps (FrayScene *scene)
{
  FrayBox area = scene->board->area;
  FrayBox map = fray_map_get_bounds (scene->board->map, scene->board->view);
  double width = map.x - area.x - GAP;
  g_autoptr (GPtrArray) left = list_camp (scene, FALSE);
  g_autoptr (GPtrArray) right = list_camp (scene, TRUE);
  guint rows = (guint) MAX (area.height / LEAST_PLATE_PITCH, 1);
  guint columns = MAX ((MAX (left->len, right->len) + rows - 1) / rows, 1);

  scene->board->has_plates =
    width / columns >= (scene->is_plain ? LEAST_PLAIN_PLATE_WIDTH : LEAST_PLATE_WIDTH);
  if (!scene->board->has_plates)
    return;
  lay_plates (scene, left, (FrayBox){ area.x, area.y, width, area.height }, columns, FALSE);
  lay_plates (scene, right, (FrayBox){ map.x + map.width + GAP, area.y, width, area.height }, columns, TRUE);
}

/* Each camp's sides, with what they hold. */
static void
lay_foot (FrayScene *scene, gboolean is_right)
{
  const GPtrArray *sides = fray_replay_entities (scene->state.replay, FRAY_ENTITY_SIDE);
  GString *text = g_string_new (NULL);
  FrayBox box = scene->board->foot;

  for (guint i = is_right; i < (is_right ? sides->len : MIN (sides->len, 1)); i++) {
    const FrayEntity *side = sides->pdata[i];

    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", fray_value_name (side->value));
    fray_scene_append_holdings (scene, text, side);
  }
  box = (FrayBox){ box.x + 6 + (is_right ? box.width / 2 : 0), box.y, box.width / 2 - 12, box.height };
  fray_scene_add (scene, FRAY_PIECE_CAPTION, box, NULL, g_string_free (text, FALSE))->align = is_right;
}

/* The line round the map needs a little room. */
static FrayBox
get_inner_area (const FrayScene *scene)
{
  return fray_box_inset (scene->board->area, 2);
}

FrayMapView
fray_scene_fit_view (const FrayScene *scene)
{
  return fray_map_fit (scene->board->map, get_inner_area (scene), FRAY_BOARD_LARGEST_SIDE);
}

void
fray_scene_set_view (FrayScene *scene, FrayMapView view)
{
  scene->board->view = fray_map_view_confine (scene->board->map, view, get_inner_area (scene));
  g_array_set_size (scene->pieces, scene->board->first_piece);
  lay_camps (scene);
  lay_pawns (scene, "fallen");
  lay_pawns (scene, "field");
}

void
fray_scene_lay_board (FrayScene *scene, FrayBox area)
{
  g_autoptr (FrayValue) rows = fray_state_board (scene->state);
  FraySceneBoard *board = scene->board = g_new0 (FraySceneBoard, 1);

  board->map = fray_map_new (rows);
  board->area = (FrayBox){ area.x, area.y, area.width, area.height - FOOT + 2 };
  board->foot = (FrayBox){ area.x, area.y + board->area.height, area.width, FOOT };
  board->trail = g_array_new (FALSE, FALSE, sizeof (int));
  find_trail (scene);
  lay_foot (scene, FALSE);
  lay_foot (scene, TRUE);
  board->first_piece = scene->pieces->len;
  fray_scene_set_view (scene, fray_scene_fit_view (scene));
}

void
fray_scene_board_free (FraySceneBoard *board)
{
  fray_map_free (board->map);
  g_array_unref (board->trail);
  g_free (board);
}
