/* The results that happen on a board: walks, warps and changes of terrain. */
#include "replay/fray-board-private.h"
#include "replay/fray-format-private.h"
#include "replay/fray-result-class.h"

#include <glib/gi18n.h>

static const FrayEntity *
target_of (FrayState state, const FrayResult *result)
{
  return fray_replay_target (state.replay, fray_value_get_string (result->value, "target"));
}

/* "C4", for the list [2, 3]. */
static char *
name_cell (const FrayReplay *replay, const FrayValue *at)
{
  char name[FRAY_TILE_NAME_SIZE];
  FrayTile cell;

  return g_strdup (fray_replay_read_cell (replay, at, &cell) ? fray_tile_name (cell, name) : "?");
}

/* walk and warp. */

/* NULL for a walk of no steps. */
static FrayValue *
get_destination (const FrayResult *result)
{
  FrayValue *path = fray_value_get (result->value, "path");

  if (result->type == FRAY_RESULT_WARP)
    return fray_value_get (result->value, "to");
  return fray_value_at (path, fray_value_length (path) - 1);
}

static gboolean
fold_journey (FrayReducer *reducer, const FrayResult *result)
{
  FrayEntity *fighter = fray_reducer_need_entity (reducer, result->value, "target", FRAY_ENTITY_FIGHTER);

  if (fighter && get_destination (result))
    fray_reducer_set_aspect (reducer, fighter, FRAY_ASPECT_CELL, get_destination (result));
  return fighter != NULL;
}

static char *
name_journey (FrayState state, const FrayResult *result)
{
  g_autofree char *to = name_cell (state.replay, get_destination (result));

  if (!get_destination (result))
    return g_strdup (_ ("stays"));
  if (result->type == FRAY_RESULT_WALK)
    return g_strdup_printf (_ ("walks to %s"), to);
  return g_strdup_printf (_ ("moved to %s"), to);
}

static char *
tell_journey (const FrayTelling *telling)
{
  const FrayReplay *replay = telling->state.replay;
  FrayState before = fray_state_at (replay, telling->state.seq - 1);
  FrayValue *start = fray_state_get (before, target_of (before, telling->result), FRAY_ASPECT_CELL);
  g_autofree char *from = name_cell (replay, start);
  FrayValue *end = get_destination (fray_replay_result (replay, telling->state.seq + telling->count - 1));
  g_autofree char *to = name_cell (replay, end);

  if (!end)
    return g_strdup_printf (_ ("%s does not leave %s"), telling->who, from);
  if (!start)
    return g_strdup_printf (_ ("%s appears at %s"), telling->who, to);
  if (telling->result->type == FRAY_RESULT_WALK)
    return g_strdup_printf (_ ("%s walks from %s to %s"), telling->who, from, to);
  return g_strdup_printf (_ ("%s is moved from %s to %s"), telling->who, from, to);
}

static void
check_step (FrayReplayChecker *checker, const char *key, FrayTile from, FrayTile to)
{
  if (fray_geometry_distance (fray_replay_grid (checker->replay), from, to) == 1)
    return;

  g_autofree char *here = fray_checker_name_cell (to);
  g_autofree char *there = fray_checker_name_cell (from);
  FRAY_CHECKER_ERROR (checker, key, _ ("%s is not next to %s; a walk lists each cell that it enters"), here,
                      there);
}

static void
check_walk (FrayReplayChecker *checker, const FrayResult *result)
{
  FrayState before = fray_checker_state_before (checker);
  const FrayEntity *walker = fray_checker_get_target (checker);
  FrayValue *path = fray_value_get (result->value, "path");
  FrayTile from = { 0, 0 };
  gboolean knows_from = fray_state_cell_of (before, walker, &from);

  if (!walker || walker->kind != FRAY_ENTITY_FIGHTER)
    return;
  if (!fray_state_get (before, walker, FRAY_ASPECT_CELL))
    FRAY_CHECKER_ERROR (checker, "target", _ ("“%s” has no cell to walk from; give it “at”"), walker->id);
  FRAY_VALUE_EACH (step, path) {
    g_autofree char *key = g_strdup_printf ("path.%u", step_index);
    FrayTile to = { 0, 0 };
    gboolean knows_to = fray_checker_need_cell (checker, key, step, &to);

    if (knows_to && knows_from)
      check_step (checker, key, from, to);
    if (knows_to)
      fray_checker_need_open_cell (checker, key, to);
    if (knows_to && step_index + 1 == fray_value_length (path) && fray_state_fighter_at (before, to, walker))
      fray_checker_report_taken (checker, key, to, fray_state_fighter_at (before, to, walker));
    from = to;
    knows_from = knows_to;
  }
}

/* Whether @other is moved by one of the warps that come straight after, as when two change places. */
static gboolean
is_about_to_warp (const FrayReplayChecker *checker, const FrayEntity *other)
{
  const FrayReplay *replay = checker->replay;
  guint last = MIN (replay->results->len, checker->seq + FRAY_REPLAY_MAX_LIST);

  for (guint seq = checker->seq + 1; seq <= last; seq++) {
    const FrayResult *result = fray_replay_result (replay, seq);

    if (result->type != FRAY_RESULT_WARP && result->type != FRAY_RESULT_MODIFIED)
      break;
    if (result->type == FRAY_RESULT_WARP && target_of (fray_state_at (replay, seq), result) == other)
      return TRUE;
  }
  return FALSE;
}

static void
check_warp (FrayReplayChecker *checker, const FrayResult *result)
{
  FrayState before = fray_checker_state_before (checker);
  const FrayEntity *fighter = fray_checker_get_target (checker);
  FrayTile to;

  if (!fray_checker_need_cell (checker, "to", get_destination (result), &to) ||
      !fray_checker_need_open_cell (checker, "to", to))
    return;

  const FrayEntity *other = fray_state_fighter_at (before, to, fighter);
  if (other && g_str_equal (fray_state_place (before, fighter), "field") &&
      !is_about_to_warp (checker, other))
    fray_checker_report_taken (checker, "to", to, other);
}

const FrayResultClass fray_result_class_walk = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("path", CELL, LIST | NEEDED)),
  .fold = fold_journey,
  .check = check_walk,
  .detail = name_journey,
  .sentence = tell_journey,
};

const FrayResultClass fray_result_class_warp = {
  .keys = RESULT_KEYS (KEY ("target", ID, NEEDED), KEY ("to", CELL, NEEDED)),
  .fold = fold_journey,
  .check = check_warp,
  .detail = name_journey,
  .sentence = tell_journey,
};

/* terrain. */

static gboolean
fold_terrain (FrayReducer *reducer, const FrayResult *result)
{
  FrayTile cell;

  if (fray_replay_read_cell (reducer->replay, fray_value_get (result->value, "at"), &cell))
    fray_reducer_set_terrain (reducer, cell, fray_value_get (result->value, "to"));
  return TRUE;
}

static void
check_terrain (FrayReplayChecker *checker, const FrayResult *result)
{
  const char *character = fray_checker_get_id (checker, "to");
  FrayTile cell;

  if (fray_checker_need_cell (checker, "at", fray_value_get (result->value, "at"), &cell) &&
      !fray_replay_legend (checker->replay, character))
    FRAY_CHECKER_ERROR (checker, "to", _ ("row %d, column %d: the legend has no “%s”; add it there"),
                        cell.y + 1, cell.x + 1, character ? character : "");
}

static char *
tell_terrain (const FrayTelling *telling)
{
  const char *character = fray_value_get_string (telling->result->value, "to");
  FrayValue *terrain = fray_replay_legend (telling->state.replay, character);
  g_autofree char *cell = name_cell (telling->state.replay, fray_value_get (telling->result->value, "at"));

  return g_strdup_printf (_ ("%s becomes %s"), cell, terrain ? fray_value_name (terrain) : "?");
}

const FrayResultClass fray_result_class_terrain = {
  .keys = RESULT_KEYS (KEY ("at", CELL, NEEDED), KEY ("to", ID, NEEDED)),
  .fold = fold_terrain,
  .check = check_terrain,
  .sentence = tell_terrain,
};
