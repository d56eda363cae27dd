/* Painting a board, and placing its fighters. Every map is worked out by hand. */
#include "support/support.h"

#include "balance/fray-party.h"
#include "model/fray-board-draft.h"
#include "schema/fray-path.h"

#define TERRAIN                                                                                              \
  "'terrain': [{'id': 'plain'}, {'id': 'forest'}, {'id': 'rock', 'abstract': true, 'blocks': true},"         \
  "            {'id': 'wall', 'extends': 'rock'}],"

static FrayValue *
pack_with (const char *shape, const char *rows)
{
  g_autofree char *text =
    g_strdup_printf ("{" TERRAIN "'encounters': [{'id': 'yard',"
                     "  'board': {'shape': '%s', 'rows': %s, 'legend': {'.': 'plain', '#': 'wall'}},"
                     "  'sides': [{'id': 'red', 'fighters': [{'fighter': 'knight', 'at': [0, 0]}, 'page']},"
                     "            {'id': 'blue', 'fighters': [{'fighter': 'wolf', 'at': [3, 2]}]}]},"
                     " {'id': 'again', 'extends': 'yard'}]}",
                     shape, rows);

  return json (text);
}

static FrayBoardDraft *
draft_of (const char *shape, const char *rows)
{
  g_autoptr (FrayValue) pack = pack_with (shape, rows);

  return fray_board_draft_new (pack, "encounters.#0");
}

static void
assert_written (const FrayBoardDraft *draft, const char *key, const char *expected)
{
  g_autoptr (FrayValue) pack = fray_board_draft_write (draft);

  assert_json (fray_path_get (fray_path_get (pack, draft->route), key), expected);
}

static void
test_tools (void)
{
  g_autoptr (FrayBoardDraft) draft = draft_of ("square8", "['.#..', '#...', '....']");

  /* A fill does not leak through the corner between two walls. */
  fray_board_draft_fill (draft, (FrayTile){ 0, 0 }, "forest");
  assert_written (draft, "board.rows", "['F#..', '#...', '....']");
  assert_written (draft, "board.legend", "{'.': 'plain', '#': 'wall', 'F': 'forest'}");
  fray_board_draft_rectangle (draft, (FrayTile){ 3, 1 }, (FrayTile){ 2, 0 }, "wall");
  assert_written (draft, "board.rows", "['F###', '#.##', '....']");
  fray_board_draft_brush (draft, (FrayTile){ 0, 2 }, (FrayTile){ 3, 2 }, 0, "forest");
  assert_written (draft, "board.rows", "['F###', '#.##', 'FFFF']");
  fray_board_draft_brush (draft, (FrayTile){ 3, 0 }, (FrayTile){ 3, 0 }, 1, "plain");
  assert_written (draft, "board.rows", "['F#..', '#...', 'FFFF']");
}

static void
test_a_faulty_map_can_be_mended (void)
{
  g_autoptr (FrayBoardDraft) draft = draft_of ("square", "['..F.', '..', '....']");

  /* The unknown F is not taken over for the forest. */
  fray_board_draft_brush (draft, (FrayTile){ 0, 1 }, (FrayTile){ 0, 1 }, 0, "forest");
  assert_written (draft, "board.rows", "['..F.', 'O...', '....']");
}

static void
test_painting_over_a_deleted_terrain_mends_the_legend (void)
{
  g_autoptr (FrayValue) pack =
    json ("{" TERRAIN "'encounters': [{'id': 'yard', 'board': {'rows': ['.LF'],"
          " 'legend': {'.': 'plain', 'L': 'lava', 'M': 'mud', 'F': 'forest', '#': 'wall'}}}]}");
  g_autoptr (FrayBoardDraft) draft = fray_board_draft_new (pack, "encounters.#0");

  fray_board_draft_fill (draft, (FrayTile){ 2, 0 }, "plain");
  assert_written (draft, "board.legend", "{'.': 'plain', 'L': 'lava', '#': 'wall'}");
  fray_board_draft_fill (draft, (FrayTile){ 1, 0 }, "plain");
  assert_written (draft, "board.legend", "{'.': 'plain', '#': 'wall'}");
}

static void
test_resizing (void)
{
  g_autoptr (FrayBoardDraft) draft = draft_of ("square", "['.#..', '..#.', '....']");
  g_autoptr (FrayBoardDraft) hexes = draft_of ("hex", "['.#..', '..#.', '....']");

  fray_board_draft_resize (draft, 3, 2, (FrayTile){ 0, 0 });
  assert_written (draft, "board.rows", "['.#.', '..#']");
  assert_written (draft, "sides.blue.fighters.0.at", "[2, 0]");
  fray_board_draft_resize (draft, 5, 3, (FrayTile){ 1, 2 });
  assert_written (draft, "board.rows", "['.....', '..#..', '...#.']");
  assert_written (draft, "sides.red.fighters", "[{'fighter': 'knight', 'at': [1, 1]}, 'page']");

  /* Rows of hexes move two at a time. */
  fray_board_draft_resize (hexes, 4, 6, (FrayTile){ 0, 2 });
  assert_written (hexes, "board.rows", "['....', '....', '.#..', '..#.', '....', '....']");
}

static void
test_fighters (void)
{
  g_autoptr (FrayBoardDraft) draft = draft_of ("square", "['.#..', '....', '....']");

  g_assert_cmpuint (fray_board_draft_count_unplaced (draft), ==, 1);
  fray_board_draft_place_all (draft);
  assert_written (draft, "sides.red.fighters.1", "{'fighter': 'page', 'at': [0, 1]}");
  g_assert_false (fray_board_draft_move (draft, 0, (FrayTile){ 1, 0 }));
  g_assert_true (fray_board_draft_move (draft, 0, (FrayTile){ 3, 2 }));
  assert_written (draft, "sides.blue.fighters.0.at", "[0, 0]");

  fray_board_draft_remove_fighter (draft, 0);
  fray_board_draft_add_fighter (draft, 0, "squire", (FrayTile){ 2, 2 });
  assert_written (
    draft, "sides.red.fighters",
    "[{'fighter': 'page', 'at': [0, 1], 'slot': 2}, {'fighter': 'squire', 'slot': 3, 'at': [2, 2]}]");
}

static void
test_only_what_changes_becomes_its_own (void)
{
  g_autoptr (FrayValue) pack = pack_with ("square", "['....', '....', '....']");
  g_autoptr (FrayBoardDraft) draft = fray_board_draft_new (pack, "encounters.#1");

  fray_board_draft_move (draft, 2, (FrayTile){ 1, 1 });

  g_autoptr (FrayValue) moved = fray_board_draft_write (draft);
  assert_json (fray_path_get (moved, "encounters.again"),
               "{'id': 'again', 'extends': 'yard',"
               " 'sides': [{'id': 'red'}, {'id': 'blue', 'fighters': [{'fighter': 'wolf', 'at': [1, 1]}]}]}");
  g_assert_true (fray_path_get (moved, "encounters.yard") == fray_path_get (pack, "encounters.yard"));
}

static void
test_adding_and_removing (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'skills': [{'id': 'wall'}], 'encounters': [{'id': 'yard', 'sides': ["
          "  {'id': 'red', 'fighters': ['knight']}, {'id': 'blue', 'fighters': ['wolf']}]}]}");
  g_autoptr (FrayValue) with = fray_board_add (pack, "encounters.#0", FRAY_GEOMETRY_HEX);
  g_autoptr (FrayValue) without = fray_board_remove (with, "encounters.#0");

  assert_json (fray_path_get (with, "terrain.1.id"), "'wall_2'");
  assert_json (fray_path_get (with, "encounters.0.board.shape"), "'hex'");
  assert_json (fray_path_get (with, "encounters.0.board.rows.7"), "'..........'");
  assert_json (fray_path_get (with, "encounters.0.sides.blue.fighters.0.at"), "[9, 3]");
  assert_json (fray_path_get (without, "encounters.0"),
               "{'id': 'yard', 'sides': [{'id': 'red', 'fighters': [{'fighter': 'knight'}]},"
               "                         {'id': 'blue', 'fighters': [{'fighter': 'wolf'}]}]}");
}

static void
test_a_new_party_takes_the_old_ones_cells (void)
{
  g_autoptr (FrayValue) pack = pack_with ("square", "['....', '....', '....']");
  g_autoptr (FrayValue) parties = json ("{'yard': {'fighters': [{'fighter': 'mage', 'at': [9, 9]}]}}");
  g_autoptr (FrayValue) given = fray_parties_give (pack, parties);

  assert_json (fray_path_get (given, "encounters.yard.sides.red.fighters"),
               "[{'fighter': 'mage', 'at': [0, 0]}]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/board-draft/tools", test_tools);
  g_test_add_func ("/board-draft/faulty-map", test_a_faulty_map_can_be_mended);
  g_test_add_func ("/board-draft/deleted-terrain", test_painting_over_a_deleted_terrain_mends_the_legend);
  g_test_add_func ("/board-draft/resizing", test_resizing);
  g_test_add_func ("/board-draft/fighters", test_fighters);
  g_test_add_func ("/board-draft/inheriting", test_only_what_changes_becomes_its_own);
  g_test_add_func ("/board-draft/adding-and-removing", test_adding_and_removing);
  g_test_add_func ("/board-draft/a-new-party", test_a_new_party_takes_the_old_ones_cells);
  return g_test_run ();
}
