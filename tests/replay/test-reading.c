/* Indexing a replay, its state at each seq, its log, and what is said of a malformed one. */
#include "base/fray-error.h"
#include "replay-fixtures.h"
#include "replay/fray-state.h"
#include "schema/fray-path.h"

static void
test_the_state_follows_each_result (void)
{
  static const struct {
    guint seq;
    const char *path, *expected;
  } cases[] = {
    { 0, "places", "{'red.1': 'field', 'red.2': 'bench', 'blue.1': 'field'}" },
    { 0, "effects", "{}" },
    { 4, "effects", "{'blue.1': [{'effect': 'burn', 'rounds': 2, 'stacks': 1}]}" },
    { 7, "effects", "{'blue.1': [{'effect': 'burn', 'rounds': 1, 'stacks': 1}]}" },
    { 7, "items", "{'red': {'salve': 2}}" },
    { 8, "items", "{'red': {'salve': 1}}" },
    { 13, "effects", "{}" },
    { 99, "places", "{'red.1': 'bench', 'red.2': 'field', 'blue.1': 'fallen', 'blue.2': 'gone'}" },
    { 99, "stats",
      "{'battle': {'weather': 'rain'}, 'red.1': {'focus': 3, 'max_focus': 5, 'life': 30, 'max_life': 30, "
      "'clock': 9},"
      " 'red.2': {'life': 12, 'max_life': 12, 'clock': 1, 'mood': 'smug'},"
      " 'blue.1': {'life': 0, 'max_life': 20, 'clock': 3}, 'blue.2': {'life': 5, 'max_life': 5}}" },
  };
  g_autoptr (FrayReplay) replay = fixture_replay ("skirmish");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) state = fray_state_describe (fray_state_at (replay, cases[i].seq));
    fixture_assert_json (fray_path_get (state, cases[i].path), cases[i].expected);
  }
  /* The sub-action's result comes between those of its action. */
  const FrayEntity *knight = fray_replay_target (replay, "red.1");
  fixture_assert_json (fray_state_stat (fray_state_at (replay, 2), knight, "life"), "30");
  fixture_assert_json (fray_state_stat (fray_state_at (replay, 3), knight, "life"), "26");
}

static void
test_cards_end_in_their_zones (void)
{
  g_autoptr (FrayReplay) replay = fixture_replay ("cards");
  g_autoptr (FrayValue) state = fray_state_describe (fray_state_at (replay, G_MAXUINT));

  fixture_assert_json (fray_value_get (state, "zones"),
                       "{'deck': ['gem_3'], 'spent': ['parry_1', 'jab_1'], 'a.1.hand': [],"
                       " 'b.1.hand': ['gem_2'], 'c.1.hand': ['gem_1']}");
  g_assert_cmpstr (fray_replay_health (replay), ==, "hp");
}

static void
test_the_log_tells_the_whole_battle (void)
{
  g_autoptr (FrayReplay) replay = fixture_replay ("skirmish");
  g_autofree char *log = fray_log_text (replay);

  g_assert_cmpstr (log, ==,
                   "Knight (Red): Life 30/30, Focus 5/5\n"
                   "弓手 (Red): Life 12/12\n"
                   "Slime (Blue): Life 20/20\n"
                   "Round 1\n"
                   "  Knight uses Chop on Slime\n"
                   "    Knight: Focus 5 → 3\n"
                   "    Slime takes 11 damage: Life 20 → 9 (critical)\n"
                   "    Slime’s Thorns triggers\n"
                   "      Knight takes 4 damage: Life 30 → 26\n"
                   "    Slime gains Burning (2 rounds)\n"
                   "  Slime 2 joins the battle\n"
                   "  Slime: Burning (1 round left)\n"
                   "Round 2\n"
                   "  Knight uses Salve\n"
                   "    Red: Salve 2 → 1\n"
                   "    Knight heals 4: Life 26 → 30 (excess 6)\n"
                   "  Knight swaps with 弓手\n"
                   "    Knight goes to the bench\n"
                   "    弓手 takes the field\n"
                   "  Burning takes effect\n"
                   "    Slime takes 9 damage: Life 9 → 0 (excess 3)\n"
                   "    Slime’s Burning wears off\n"
                   "    Slime falls\n"
                   "  Slime 2 flees\n"
                   "    taunt: after smug, stat mood, target 弓手\n"
                   "    Slime 2 leaves the battle\n"
                   "Winner: Red\n"
                   "  1. Knight: score 23, reward 100\n");
}

static void
test_log_of_cards (void)
{
  g_autoptr (FrayReplay) replay = fixture_replay ("cards");
  g_autofree char *log = fray_log_text (replay);

  g_assert_nonnull (strstr (log, "\n  Jab ♠7, Gem ♦9: Deck → Ada’s Hand\n"));
  g_assert_nonnull (strstr (log, "Round 1\n  Ada: Noon\n"));
  g_assert_true (g_str_has_suffix (log, "Winner: Crown\n"));
}

#define CHOP "rounds.0.actions.0."

static void
test_log_of_an_action_that_uses_nothing (void)
{
  g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), CHOP "uses", NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, NULL);
  g_autofree char *log = fray_log_text (replay);

  g_assert_nonnull (strstr (log, "Round 1\n  Knight acts on Slime\n"));
}

static void
test_a_malformed_replay_is_refused_with_its_cause (void)
{
  static const struct {
    const char *fixture, *path, *value, *cause;
  } cases[] = {
    { "skirmish", "sides", "3", "a list" },
    { "skirmish", "rounds", NULL, "required" },
    { "skirmish", "sides.1.fighters.0.id", "'red.1'", "already taken" },
    { "skirmish", "sides.0.fighters.1.stats", "[1]", "an object" },
    { "skirmish", "rounds.1.index", "0", "no lower" },
    { "skirmish", CHOP "results", "7", "a list" },
    { "skirmish", CHOP "results.1", "7", "an object" },
    { "skirmish", CHOP "results.1.type", NULL, "required" },
    { "skirmish", CHOP "results.1.target", "'blue.9'", "“blue.9”" },
    { "skirmish", CHOP "results.1.target", "'blue.2'", "“blue.2”" },
    { "skirmish", CHOP "results.1.after", "'much'", "a number" },
    { "skirmish", CHOP "results.1.seq", NULL, "every result" },
    { "skirmish", CHOP "results.1.seq", "1.5", "whole number" },
    { "skirmish", CHOP "sub_actions.0.results.0.seq", "2", "same number" },
    { "skirmish", "rounds.0.actions.1.results.1.effect", "'frost'", "does not have" },
    { "cards", "zones.2.owner", "'nobody'", "“nobody”" },
    { "cards", "rounds.1.actions.1.results.0.from", "'deck'", "is not in" },
    { "cards", "rounds.1.actions.1.results.0.to", "'void'", "no zone" },
    { "cards", "rounds.1.actions.1.results.0.index", "1", "from 0 to 0" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) root =
      fixture_alter (fixture_load (cases[i].fixture), cases[i].path, cases[i].value);
    g_autoptr (GError) error = NULL;

    g_assert_null (fray_replay_new (root, NULL, &error));
    g_assert_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT);
    if (!g_str_has_prefix (error->message, cases[i].path) || !strstr (error->message, cases[i].cause))
      g_error ("%s: got “%s”", cases[i].path, error->message);
  }
}

static void
test_sub_actions_may_nest_up_to_the_limit (void)
{
  g_autofree char *action = g_strdup ("{}");

  for (guint depth = 1; depth <= FRAY_REPLAY_MAX_DEPTH + 1; depth++) {
    g_autofree char *inner = g_steal_pointer (&action);
    action = g_strdup_printf ("{'sub_actions': [%s]}", inner);
    g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), "rounds.1.actions.0", action);
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, &error);

    g_assert_true ((replay != NULL) == (depth <= FRAY_REPLAY_MAX_DEPTH));
    g_assert_true (replay || error->code == FRAY_ERROR_LIMIT);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reading/the-state-follows-each-result", test_the_state_follows_each_result);
  g_test_add_func ("/reading/cards-end-in-their-zones", test_cards_end_in_their_zones);
  g_test_add_func ("/reading/the-log-tells-the-whole-battle", test_the_log_tells_the_whole_battle);
  g_test_add_func ("/reading/log-of-cards", test_log_of_cards);
  g_test_add_func ("/reading/log-with-nothing-used", test_log_of_an_action_that_uses_nothing);
  g_test_add_func ("/reading/a-malformed-replay-is-refused-with-its-cause",
                   test_a_malformed_replay_is_refused_with_its_cause);
  g_test_add_func ("/reading/sub-actions-may-nest-up-to-the-limit",
                   test_sub_actions_may_nest_up_to_the_limit);
  return g_test_run ();
}
