/* Boards on the stage: where cells lie, walks, forecasts, and taking a move back. */
#include "draw/stage/fray-forecast-draw.h"
#include "draw/stage/fray-motion.h"
#include "draw/stage/fray-scene-board.h"
#include "record/fray-take-back.h"
#include "support/support.h"

#include <math.h>

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The hero walks up to three steps, and then uses a skill. %s is more keys for the stat `armour`, and %d is
 * how much of that the foe has. */
#define PACK                                                                                                        \
  "{ 'format': 'fray-pack', 'version': 2, 'id': 'yard', 'threat': 'burst(who, 1)',"                                 \
  "  'stats': [ { 'id': 'hp', 'kind': 'pool', 'health': true }, { 'id': 'armour' %s } ],"                           \
  "  'terrain': [ { 'id': 'plain' }, { 'id': 'wall', 'blocks': true } ],"                                           \
  "  'questions': [ { 'id': 'go', 'options': 'cell' }, { 'id': 'act', 'options': 'skill', 'using': true } ],"       \
  "  'skills': ["                                                                                                   \
  "    { 'id': 'chop', 'targets': 'user.enemies', 'aim': true, 'steps': ["                                          \
  "      'if chance(75%%):', '  change target.hp by target.armour - roll(4, 7)', 'else:', '  miss target',"         \
  "      'if target.hp > 0 and chance(50%%): change user.hp by -3' ] },"                                            \
  "    { 'id': 'quake', 'targets': 'user.enemies', 'aim': true, 'steps': ["                                         \
  "      'for each other in occupants(burst(target, 1)):', '  change other.hp by -roll(1, 5000) / 500' ] },"        \
  "    { 'id': 'rest', 'steps': [ 'change user.hp by 1' ] } ],"                                                     \
  "  'fighters': [ { 'id': 'hero', 'name': 'Hero', 'stats': { 'hp': 10 }, 'skills': [ 'chop', 'quake', 'rest' ] }," \
  "    { 'id': 'foe', 'name': 'Foe', 'stats': { 'hp': 6, 'armour': %d } } ],"                                       \
  "  'rules': [ { 'id': 'main', 'steps': [ 'while yes:', '  next round', '  turn(first(fighters))',"                \
  "      '  change last(fighters).hp by -1' ] },"                                                                   \
  "    { 'id': 'turn', 'params': 'who: fighter', 'steps': [ 'ask who for go from reachable(who, 3) as goal',"       \
  "      'walk who to goal', 'ask who for act from who.skills as picked, target as foe',"                           \
  "      'use picked by who on foe' ] } ],"                                                                         \
  "  'encounters': [ { 'id': 'yard', 'rule': 'main',"                                                               \
  "    'board': { 'legend': { '.': 'plain', '#': 'wall' }, 'rows': [ '.#..', '....' ] }, 'sides': ["                \
  "    { 'id': 'us', 'strategy': 'person', 'fighters': [ { 'fighter': 'hero', 'at': [0, 0] } ] },"                  \
  "    { 'id': 'them', 'fighters': [ { 'fighter': 'foe', 'at': [3, 1] } ] } ] } ] }"

static FrayRun *
play_with (const char *armour_keys, int armour, FrayRunRequest request)
{
  g_autofree char *text = g_strdup_printf (PACK, armour_keys, armour);
  g_autoptr (FrayValue) pack = json (text);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;

  request.encounter = "yard";
  request.wait = request.trace = TRUE;
  FrayRun *run = fray_run_new (rules, &request, NULL, &error);
  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  return run;
}

static FrayRun *
play (const char *const *choices)
{
  return play_with ("", 0, (FrayRunRequest){ .choices = choices });
}

static FrayForecast *
forecast_at (FrayRun *run, guint question, const char *choice)
{
  g_autoptr (FrayForecaster) forecaster = fray_forecaster_new (run, question);

  return fray_forecaster_forecast (forecaster, choice, NULL);
}

/* Takes @run. */
static char *
word_forecast (FrayRun *run, const char *choice)
{
  g_autoptr (FrayRun) taken = run;
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayForecast) forecast = forecast_at (run, 1, choice);

  return fray_forecast_describe (forecast, fray_state_at (replay, 0));
}

static void
assert_tiles (const GArray *tiles, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);
  char name[FRAY_TILE_NAME_SIZE];

  for (guint i = 0; i < tiles->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            fray_tile_name (g_array_index (tiles, FrayTile, i), name));
  g_assert_cmpstr (names->str, ==, expected);
}

static gboolean
is_neighbour (const FrayGeometry *grid, int cell, int other)
{
  return fray_geometry_distance (grid, fray_geometry_tile (grid, cell), fray_geometry_tile (grid, other)) ==
         1;
}

/* A point just inside an edge is in the cell, and one just outside it is in a neighbour by the engine's
 * geometry.
 */
static void
test_points_and_cells_agree (gconstpointer shape)
{
  g_autofree char *text = g_strdup_printf (
    "{ 'shape': '%s', 'rows': [ '.....', '.....', '.....', '.....' ] }", (const char *) shape);
  g_autoptr (FrayValue) board = json (text);
  g_autoptr (FrayMap) map = fray_map_new (board);
  FrayGeometry grid = { fray_geometry_shape_from_word (shape), 5, 4 };
  FrayMapView view = fray_map_fit (map, (FrayBox){ 13, 7, 300, 170 }, 64);

  for (int cell = 0; cell < 20; cell++) {
    FrayMapPoint corners[FRAY_MAP_MAX_CORNERS], center = fray_map_get_center (map, view, cell);
    FrayTile neighbours[FRAY_MAX_NEIGHBOURS];
    int count = fray_map_get_corners (map, view, cell, corners);
    guint found = 0;

    for (int i = 0; i < count; i++) {
      double dx = corners[i].x * 0.9 + corners[(i + 1) % count].x * 0.1 - center.x;
      double dy = corners[i].y * 0.9 + corners[(i + 1) % count].y * 0.1 - center.y;
      int across = fray_map_find_cell (map, view, center.x + dx * 1.02, center.y + dy * 1.02);

      g_assert_cmpint (fray_map_find_cell (map, view, center.x + dx * 0.98, center.y + dy * 0.98), ==, cell);
      g_assert_cmpint (across, ==, fray_map_get_across (map, cell, i));
      g_assert_true (across == FRAY_MAP_NO_CELL || is_neighbour (&grid, cell, across));
      found += across != FRAY_MAP_NO_CELL;
    }
    g_assert_cmpuint (found, ==,
                      fray_geometry_neighbours (&grid, fray_geometry_tile (&grid, cell), neighbours));
  }
}

static void
test_terrain_has_a_look (void)
{
  g_autoptr (FrayValue) board =
    json ("{ 'rows': [ '水wt?', 7 ], 'legend': { '水': { 'id': 'moat', 'look': 'water' },"
          "  'w': { 'id': 'dark_woods' }, 't': { 'id': 'thing', 'blocks': true } } }");
  g_autoptr (FrayMap) map = fray_map_new (board);
  const char *const looks[] = { "water", "forest", "wall", "unknown", "unknown" };

  for (guint cell = 0; cell < G_N_ELEMENTS (looks); cell++)
    g_assert_cmpstr (fray_terrain_style_get_look_name (fray_map_get_terrain (map, (int) cell)->style), ==,
                     looks[cell]);
}

static void
test_a_pawn_follows_its_path (void)
{
  g_autoptr (FrayRun) run = play (WORDS ("C2"));
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  FrayMotion *motion = fray_motion_new ();
  const FraySegment *segment = NULL;
  FrayPose pose = { 0 };
  double progress = 0;

  fray_cursor_set_timeline (cursor, timeline, 0);
  fray_cursor_play (cursor);
  while (!(segment = fray_cursor_get_segment (cursor, &progress)) || segment->kind != FRAY_SEGMENT_WALK) {
    g_assert_true (fray_cursor_is_playing (cursor));
    fray_cursor_advance (cursor, 0.01);
  }
  fray_cursor_advance (cursor, (0.5 - progress) * fray_segment_seconds (segment));
  fray_motion_move (motion, cursor, TRUE);

  /* Half of three steps: down to A2, and half way to B2. */
  FrayScene *scene =
    fray_scene_new (timeline, fray_cursor_get_position (cursor), (FrayBox){ 0, 0, 600, 400 }, NULL);
  fray_motion_pose (motion, cursor, scene, fray_scene_find_pawn (scene, 0), &pose);
  g_assert_cmpfloat_with_epsilon (pose.dx / scene->board->view.side, 0.5, 1e-6);
  g_assert_cmpfloat_with_epsilon (pose.dy / scene->board->view.side, 1, 1e-6);
  fray_scene_free (scene);
  fray_motion_free (motion);
}

static void
test_a_trail_spans_a_walk_in_parts (void)
{
  g_autoptr (FrayValue) root = json (
    "{ 'format': 'fray-replay', 'version': 1, 'board': { 'shape': 'square', 'rows': [ '....' ] },"
    "  'sides': [ { 'id': 'us', 'fighters': [ { 'id': 'a', 'at': [0, 0], 'stats': { 'cover': 0 } } ] } ],"
    "  'rounds': [ { 'actions': [ { 'kind': 'rule', 'results': ["
    "    { 'type': 'walk', 'target': 'a', 'path': [[1, 0]] },"
    "    { 'type': 'modified', 'target': 'a', 'stat': 'cover', 'before': 0, 'after': 2 },"
    "    { 'type': 'walk', 'target': 'a', 'path': [[2, 0], [3, 0]] } ] } ] } ] }");
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  FrayScene *scene = fray_scene_new (timeline, timeline->beats->len - 1, (FrayBox){ 0, 0, 600, 400 }, NULL);
  const int cells[] = { 0, 1, 2, 3 };

  g_assert_cmpmem (scene->board->trail->data, scene->board->trail->len * sizeof (int), cells, sizeof cells);
  fray_scene_free (scene);
}

static void
test_paths_areas_and_threats (void)
{
  g_autoptr (FrayRun) run = play (WORDS ("C2"));
  g_autoptr (FrayForecaster) moving = fray_forecaster_new (run, 0);
  g_autoptr (FrayForecaster) acting = fray_forecaster_new (run, 1);
  g_autoptr (FrayForecast) walk = fray_forecaster_sketch (moving, "B2", NULL);
  g_autoptr (FrayForecast) quake = fray_forecaster_sketch (acting, "quake@them.1", NULL);
  g_autoptr (GArray) threats = fray_forecaster_list_threats (moving, NULL);

  assert_tiles (walk->path, "A1 A2 B2");
  g_assert_false (walk->is_sketch);
  assert_tiles (quake->area, "D1 C2 D2");
  g_assert_true (quake->is_sketch);
  g_assert_cmpuint (threats->len, ==, 1);
  g_assert_cmpstr (g_array_index (threats, FrayThreat, 0).fighter, ==, "them.1");
  assert_tiles (g_array_index (threats, FrayThreat, 0).tiles, "D1 C2 D2");
  g_assert_null (fray_forecaster_sketch (moving, "B1", NULL));
}

/* The foe has 6 HP, so it falls to a hit of 6 or 7: 3/4 × 1/2. Otherwise it counters half of the time: 5/8 ×
 * 1/2. What the rules do to it after the turn is not the attack's doing. */
static void
test_an_attack_and_its_counter (void)
{
  g_autoptr (FrayRun) run = play (WORDS ("C2"));
  g_autoptr (FrayForecast) forecast = forecast_at (run, 1, "chop@them.1");
  g_autofree char *words = word_forecast (fray_run_ref (run), "chop@them.1");
  const FrayProspect *foe = forecast->prospects->pdata[0], *hero = forecast->prospects->pdata[1];

  g_assert_true (forecast->is_exact);
  g_assert_cmpfloat_with_epsilon (foe->hit, 0.75, 1e-12);
  g_assert_cmpfloat_with_epsilon (foe->fall, 0.375, 1e-12);
  g_assert_cmpfloat_with_epsilon (g_array_index (foe->changes, FrayHealthChange, 0).chance, 0.1875, 1e-12);
  g_assert_cmpfloat_with_epsilon (hero->hit, 0.3125, 1e-12);
  g_assert_cmpstr (words, ==,
                   "Foe: Is hit 75% · Damage 4–7 · Falls 38%\nHero: Is hit 31% · Damage 3 · Falls 0%");
}

/* 2,001 of the 5,000 rolls do 6 or more. Four standard errors of a sample of 1,000 are 0.062. */
static void
test_many_dice_are_sampled (void)
{
  g_autoptr (FrayRun) run = play (WORDS ("A1"));
  g_autoptr (FrayForecast) forecast = forecast_at (run, 1, "quake@them.1");

  g_assert_false (forecast->is_exact);
  g_assert_cmpuint (forecast->prospects->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (((FrayProspect *) forecast->prospects->pdata[0])->fall, 0.4002, 0.062);
}

static void
test_coming_rolls_are_not_told (gconstpointer choice)
{
  g_autofree char *usual = word_forecast (play (WORDS ("C2")), choice);
  g_autofree char *seeded =
    word_forecast (play_with ("", 0, (FrayRunRequest){ .seed = 9, .choices = WORDS ("C2") }), choice);
  /* This battle has gone on, and its dice were forced. */
  FrayRunRequest forcing = { .choices = WORDS ("C2", choice),
                             .chances = WORDS ("yes"),
                             .rolls = WORDS ("4") };
  g_autofree char *forced = word_forecast (play_with ("", 0, forcing), choice);

  g_assert_cmpstr (seeded, ==, usual);
  g_assert_cmpstr (forced, ==, usual);
}

static void
test_a_secret_is_not_told (void)
{
  FrayRunRequest request = { .choices = WORDS ("C2") };
  g_autofree char *bare = word_forecast (play_with (", 'hidden': true", 0, request), "chop@them.1");
  g_autofree char *hidden = word_forecast (play_with (", 'hidden': true", 2, request), "chop@them.1");
  g_autofree char *open = word_forecast (play_with ("", 2, request), "chop@them.1");

  g_assert_cmpstr (hidden, ==, bare);
  assert_contains (hidden, "Is hit ~");
  assert_contains (open, "Damage 2–5");
}

/* The rules have rolled before they ask, and hold the roll where nobody sees it. */
static char *
word_forecast_after_roll (const char *roll)
{
  g_autofree char *text = g_strdup_printf (PACK, "", 0);
  g_autoptr (FrayValue) pack = json (text);

  fray_value_put (
    fray_value_at (fray_value_get (pack, "rules"), 1), "steps",
    json (
      "[ 'let luck = roll(1, 2)', 'ask who for go from cells as goal', 'ask who for go from cells as other',"
      "  'change last(fighters).hp by -luck', 'next round' ]"));
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  FrayRunRequest request = { "yard", .choices = WORDS ("A1"), .rolls = WORDS (roll), .wait = TRUE };

  return word_forecast (fray_run_new (rules, &request, NULL, NULL), "A1");
}

static void
test_a_held_roll_is_not_told (void)
{
  g_autofree char *low = word_forecast_after_roll ("1");
  g_autofree char *high = word_forecast_after_roll ("2");

  g_assert_cmpstr (low, ==, high);
  assert_contains (low, "Damage 1–2");
}

static gboolean
can_take_back (const char *const *choices)
{
  g_autoptr (FrayRun) run = play (choices);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);

  return fray_run_can_take_back (run, replay, run->questions->len - 1);
}

static void
test_taking_back_ends_at_a_roll (void)
{
  g_assert_false (can_take_back (NULL));
  g_assert_true (can_take_back (WORDS ("C2")));
  g_assert_true (can_take_back (WORDS ("C2", "rest")));
  g_assert_false (can_take_back (WORDS ("C2", "chop")));
  g_assert_true (can_take_back (WORDS ("C2", "chop", "B2")));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/map/points-and-cells/square", "square", test_points_and_cells_agree);
  g_test_add_data_func ("/map/points-and-cells/hex", "hex", test_points_and_cells_agree);
  g_test_add_func ("/map/terrain-has-a-look", test_terrain_has_a_look);
  g_test_add_func ("/map/pawn-follows-its-path", test_a_pawn_follows_its_path);
  g_test_add_func ("/map/trail", test_a_trail_spans_a_walk_in_parts);
  g_test_add_func ("/map/forecast/paths-areas-and-threats", test_paths_areas_and_threats);
  g_test_add_func ("/map/forecast/attack-and-counter", test_an_attack_and_its_counter);
  g_test_add_func ("/map/forecast/many-dice", test_many_dice_are_sampled);
  g_test_add_data_func ("/map/forecast/coming-rolls/exact", "chop@them.1", test_coming_rolls_are_not_told);
  g_test_add_data_func ("/map/forecast/coming-rolls/sampled", "quake@them.1", test_coming_rolls_are_not_told);
  g_test_add_func ("/map/forecast/secret", test_a_secret_is_not_told);
  g_test_add_func ("/map/forecast/held-roll", test_a_held_roll_is_not_told);
  g_test_add_func ("/map/taking-back", test_taking_back_ends_at_a_roll);
  return g_test_run ();
}
