/* New rows have no error, and are of use at once. */
#include "model/fray-new-row.h"

#include "base/fray-json.h"
#include "drive/fray-preview.h"
#include "files/fray-file.h"
#include "kit/fray-kit.h"
#include "model/fray-list-edit.h"
#include "model/fray-param-type.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "support/support.h"
#include "vm/fray-battle.h"

/* Takes @row. */
static void
append (FrayValue **pack, const char *list, FrayValue *row)
{
  g_autoptr (FrayValue) before = *pack;
  g_autoptr (FrayValue) rows = fray_value_new_list ();

  fray_value_append (rows, row);
  *pack = fray_list_edit_insert (before, list, G_MAXUINT, rows);
  g_assert_nonnull (*pack);
}

/* Its id is "new_skill", say. Gives the row, borrowed. */
static FrayValue *
add_row (FrayValue **pack, const char *table, FrayValue *selected)
{
  FrayValue *row = fray_new_row (*pack, table, selected);
  g_autofree char *id = g_strconcat ("new_", fray_schema_table (table)->name, NULL);

  fray_value_add_string (row, "id", id);
  append (pack, table, row);
  return row;
}

static FrayRules *
check (FrayValue *pack)
{
  FrayRules *rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error) {
      g_test_message ("%s: %s", problem->path, problem->message);
      g_test_fail ();
    }
  }
  return rules;
}

static void
assert_plays (FrayValue *pack, const char *encounter)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRules) rules = check (pack);
  g_autoptr (FrayProgram) program = fray_program_new (rules, encounter, FRAY_PROGRAM_FAST, &error);

  g_assert_no_error (error);

  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1, NULL);
  g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
  g_assert_cmpuint (fray_battle_get_actions (battle), >, 0);
}

static void
test_every_table_takes_a_new_row (gconstpointer sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);

  for (const FrayField *table = fray_schema_pack ()->fields; table->key; table++) {
    FrayValue *rows = fray_value_get (pack, table->key);
    if (table->shape)
      add_row (&pack, table->key, fray_value_at (rows, fray_value_length (rows) - 1));
  }
  assert_plays (pack, "new_encounter");

  /* The new fighter takes the place of the first one. */
  const char *path = "encounters.new_encounter.sides.0.fighters.0";
  FrayValue *old = fray_path_get (pack, path);
  g_autoptr (FrayValue) with_newcomer = fray_path_set (
    pack, path, fray_map_with (fray_value_string (old) ? NULL : old, "fighter", json ("'new_fighter'")),
    NULL);
  assert_plays (with_newcomer, "new_encounter");
}

static void
test_a_new_fighter_hurts_with_a_new_skill (void)
{
  for (const char *const *sample = (const char *const[]){ "duel", "party", NULL }; *sample; sample++) {
    g_autoptr (FrayValue) pack = fray_samples_load (*sample);
    g_autoptr (GError) error = NULL;
    FrayValue *skills = fray_value_get (pack, "skills");
    /* The last skill is no attack, and lends nothing. */
    add_row (&pack, "skills", fray_value_at (skills, fray_value_length (skills) - 1));
    FrayValue *fighter = add_row (&pack, "fighters", NULL);
    const char *uses[] = { "new_skill", fray_value_string (fray_path_get (fighter, "skills.0")) };

    for (guint i = 0; i < G_N_ELEMENTS (uses); i++) {
      FrayPreviewRequest request = { fray_value_string (fray_path_get (pack, "encounters.0.id")), "skills",
                                     uses[i], "new_fighter", "new_fighter" };
      FrayPreview preview;
      fray_preview (pack, &request, &preview, NULL, &error);
      g_assert_no_error (error);
      g_assert_cmpfloat (preview.mean_damage, >, 0);
    }
  }
}

static FrayValue *
load_kit (const char *id)
{
  g_autoptr (FrayValue) sample = fray_samples_load (id);

  return fray_kit_new (sample);
}

static double
preview_damage_of_newcomer (FrayValue *pack, const char *skill, const char *target)
{
  FrayPreviewRequest request = { fray_value_string (fray_path_get (pack, "encounters.0.id")), "skills", skill,
                                 "new_fighter", target };
  g_autoptr (GError) error = NULL;
  FrayPreview preview;

  fray_preview (pack, &request, &preview, NULL, &error);
  g_assert_no_error (error);
  return preview.mean_damage;
}

static void
test_a_new_fighter_of_a_kit_can_fight (void)
{
  g_autoptr (FrayValue) party = load_kit ("party");
  g_autoptr (FrayValue) deck = load_kit ("deck");

  add_row (&party, "fighters", NULL);
  g_assert_cmpfloat (preview_damage_of_newcomer (party, "firebolt", "knight"), >, 0);

  /* Only the rat has Nip, whose damage is 6. */
  assert_json (fray_value_get (add_row (&deck, "fighters", NULL), "skills"), "['nip']");
  g_assert_cmpfloat (preview_damage_of_newcomer (deck, "nip", "lamplighter"), ==, 6);
}

static void
test_another_table_tells_a_parameters_type (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'effects': [{'id': 'sore'}], 'skills': [{'id': 'move', 'params': {'inflicts': 'none'}}],"
          " 'cards': [{'id': 'jab', 'params': {'inflicts': 'sore'}}]}");

  assert_json (fray_param_find_example (pack, fray_value_get (pack, "skills"), "inflicts"), "'sore'");
}

static void
test_a_new_terrain_can_be_fought_on (void)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("tactics");
  FrayValue *row = add_row (&pack, "terrain", NULL);
  g_autoptr (FrayValue) painted =
    fray_path_set (pack, "encounters.river_crossing.board.legend.F", json ("'new_terrain'"), NULL);

  assert_json (row, "{'extends': 'ground', 'look': 'road', 'id': 'new_terrain'}");
  assert_plays (painted, "river_crossing");
}

static void
test_a_new_fighter_is_typical (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'stats': [{'id': 'hp'}, {'id': 'luck'}],"
          " 'skills': [{'id': 'base', 'abstract': true}, {'id': 'hit'}, {'id': 'roar'}], 'fighters': ["
          " {'id': 'a', 'stats': {'hp': 900, 'luck': 1}, 'skills': ['roar', 'hit']},"
          " {'id': 'b', 'stats': {'hp': 10}, 'skills': ['hit']}, {'id': 'c', 'stats': {'hp': 30}}]}");
  g_autoptr (FrayValue) row = fray_new_row (pack, "fighters", NULL);

  assert_json (row, "{'stats': {'hp': 30}, 'skills': ['hit']}");
}

static void
test_lists_within_rows_take_a_new_item (void)
{
  static const char *const lists[][2] = {
    { "skills.swing.requires", NULL },
    { "skills.swing.rules", "own_rule" },
    { "effects.poisoned.modifiers", "speed" },
    { "effects.poisoned.triggers", "struck" },
    { "effects.poisoned.answers", "may_target" },
    { "effects.poisoned.answers", "receiver" },
    { "strategies.sensible.priorities", "command" },
    { "choices.element.values", "wind" },
    { "encounters.crypt.sides", "others" },
    { "encounters.crypt.sides.heroes.fighters", "ghoul" },
    { "encounters.crypt.requires", NULL },
    { "tests.0.bounds", NULL },
    { "tests.1.edits", NULL },
    { "recipes.new_recipe.inputs", "amount" },
    { "recipes.new_recipe.changes", "skills" },
  };
  g_autoptr (FrayValue) pack = fray_samples_load ("party");

  add_row (&pack, "recipes", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    append (&pack, lists[i][0],
            fray_new_item (pack, fray_place_find (pack, lists[i][0]).field->shape, lists[i][1]));
  fray_rules_unref (check (pack));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_auto (GStrv) samples = fray_samples_list ();
  for (char **sample = samples; *sample; sample++) {
    g_autofree char *name = g_strconcat ("/new-row/every-table-takes-a-new-row/", *sample, NULL);
    g_test_add_data_func (name, *sample, test_every_table_takes_a_new_row);
  }
  g_test_add_func ("/new-row/a-new-fighter-hurts-with-a-new-skill",
                   test_a_new_fighter_hurts_with_a_new_skill);
  g_test_add_func ("/new-row/a-new-fighter-of-a-kit-can-fight", test_a_new_fighter_of_a_kit_can_fight);
  g_test_add_func ("/new-row/another-table-tells-a-parameters-type",
                   test_another_table_tells_a_parameters_type);
  g_test_add_func ("/new-row/a-new-terrain-can-be-fought-on", test_a_new_terrain_can_be_fought_on);
  g_test_add_func ("/new-row/a-new-fighter-is-typical", test_a_new_fighter_is_typical);
  g_test_add_func ("/new-row/lists-within-rows-take-a-new-item", test_lists_within_rows_take_a_new_item);
  return g_test_run ();
}
