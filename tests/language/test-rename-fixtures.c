/* A rename reaches arguments by name, a strategy's local names, and the names in forced rolls and shuffles.
 * Each is renamed in a fixture, whose tests must then still pass. */
#include "base/fray-json.h"
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "refactor/fray-rename.h"
#include "support/support.h"

typedef struct {
  const char *fixture, *definition;
  const char *test;  /* One that uses it. */
  const char *shows; /* In the pack's text, once it is called "fresh". */
} Case;

/* clang-format off */
static const Case cases[] = {
  { "dice", "rules.strike.params.power", "arguments_by_name", "strike(ann, wolfie, fresh: 2)" },
  { "dice", "records.blow.fields.amount", "arguments_by_name", "blow(fresh: 3, who: ann)" },
  { "dice", "queries.price.params.cost", "arguments_by_name", "price(count: 1, fresh: 2)" },
  { "dice", "rules.with_advantage", "a_roll_is_for_all_that_is_under_way", "fresh: 12" },
  { "dice", "skills.sword", "a_roll_is_for_all_that_is_under_way", "fresh: 7" },
  { "dice", "tests.a_roll_waits_for_its_variable.steps.5.name.hit", "a_roll_waits_for_its_variable", "fresh: yes" },
  /* Other tests have a variable "damage" too. */
  { "dice", "tests.a_roll_waits_for_its_variable.steps.4.name.damage", "a_roll_waits_for_its_variable", "fresh:6" },
  { "dice", "cards.pip", "a_forced_shuffle_puts_cards_on_top", "deck: king + fresh:5 + ace" },
  { "dice", "cards.king", "an_edit_forces_the_next_shuffle", "deck: ace+fresh" },
  { "dice", "zones.pile", "a_forced_shuffle_waits_for_its_zone", "bruin.fresh: pip:3" },
  { "dice", "names.bruin", "a_forced_shuffle_waits_for_its_zone", "fresh.pile: pip:3" },
  { "boards", "terrain.forest", "terrain_is_held", "\"F\": \"fresh\"" },
  { "boards", "terrain.plain", "a_cell_has_fields", "terrain.fresh" },
  { "boards", "params.cover", "terrain_is_held", "B2.terrain.fresh = 20" },
  { "boards", "events.arrived", "a_trap_stops_a_walker", "after each step emit fresh" },
  { "boards", "fighters.ghost", "who_can_be_passed", "or who is fresh" },
  { "strategies", "strategies.bully.steps.1.name.weakest", "names_of_a_strategy_serve_all_its_lines", "option = fresh and" },
  { "strategies", "strategies.picky.priorities.0.steps.0.name.gap", "names_of_a_line_are_for_each_option", "-fresh" },
};
/* clang-format on */

static FrayValue *
load_fixture (const char *name)
{
  g_autofree char *file_name = g_strconcat (name, ".fray.json", NULL);
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "language", "packs", file_name, NULL), FRAY_FILE_PACK, NULL, NULL);

  return fray_value_ref (file->root);
}

static void
test_uses_follow (void)
{
  for (const Case *each = cases; each < cases + G_N_ELEMENTS (cases); each++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) pack = load_fixture (each->fixture);
    g_autoptr (FrayValue) renamed = fray_rename (pack, each->definition, "fresh", &error);
    g_assert_no_error (error);

    g_autofree char *text = fray_json_write (renamed);
    g_autoptr (FrayRules) rules = fray_rules_new (renamed);
    assert_contains (text, each->shows);
    fray_test_row_run (rules, each->test, &error);
    g_assert_no_error (error);
  }
}

/* Formulas that roll a d20 would read the renamed variable. */
static void
test_a_name_may_not_capture_dice (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) pack = load_fixture ("dice");

  g_assert_null (fray_rename (pack, "tests.each_die_is_a_roll.steps.0.name.sum_of_two", "d20", &error));
  assert_contains (error->message, "would change the meaning");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rename-fixtures/uses-follow", test_uses_follow);
  g_test_add_func ("/rename-fixtures/a-name-may-not-capture-dice", test_a_name_may_not_capture_dice);
  return g_test_run ();
}
