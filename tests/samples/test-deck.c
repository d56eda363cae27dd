/* The sample `deck`: its intents against what then happens, and its kit's recipes in battle. Its rules have
 * test rows of their own. */
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "kit/fray-kit.h"
#include "kit/fray-recipe.h"
#include "record/fray-run.h"
#include "replay/fray-faces.h"
#include "replay/fray-redact.h"
#include "support/support.h"

#define SEEDS 3

/* What the hero's Block and HP lost to the action at @index, with nothing cut off at 0 HP. */
static double
count_loss (const FrayReplay *replay, guint index)
{
  double loss = 0;

  FRAY_VALUE_EACH (result, fray_value_get (fray_replay_action (replay, index)->value, "results")) {
    if (g_strcmp0 (fray_value_get_string (result, "target"), "player.1") != 0)
      continue;
    if (g_strcmp0 (fray_value_get_string (result, "type"), "damage") == 0)
      loss += fray_value_get_number (result, "amount", 0);
    else if (g_strcmp0 (fray_value_get_string (result, "stat"), "block") == 0)
      loss -= fray_value_get_number (result, "amount", 0);
  }
  return loss;
}

/* The seq at which the hero's last turn before @seq ended. */
static guint
find_end_of_turn (const FrayReplay *replay, guint seq)
{
  while (fray_replay_result (replay, seq)->type != FRAY_RESULT_PHASE_END ||
         g_strcmp0 (fray_value_get_string (fray_replay_result (replay, seq)->value, "target"), "player.1") !=
           0)
    seq--;
  return seq;
}

/* Returns how many attacks it has checked. */
static guint
check_intents (const FrayReplay *view)
{
  const FrayEntity *hero = fray_replay_target (view, "player.1");
  guint checked = 0;

  for (guint i = 0; i < view->actions->len; i++) {
    const FrayAction *action = fray_replay_action (view, i);
    const FrayEntity *enemy = fray_replay_target (view, fray_value_get_string (action->value, "actor"));

    if (g_strcmp0 (fray_value_get_string (action->value, "kind"), "skill") != 0)
      continue;
    FrayFace shown =
      fray_face_of_intent (fray_state_at (view, find_end_of_turn (view, action->begin)), enemy, "intent");
    g_assert_cmpstr (fray_value_get_string (shown.row, "id"), ==,
                     fray_value_get_string (action->value, "uses"));
    /* One who falls takes no more hits. */
    if (!g_str_has_prefix (shown.description, "Deals") ||
        !g_str_equal (fray_state_place (fray_state_at (view, action->end), hero), "field"))
      continue;

    g_auto (GStrv) figures = g_strsplit (shown.badge, "×", 2);
    double hits = figures[1] ? g_ascii_strtod (figures[1], NULL) : 1;
    g_assert_cmpfloat (count_loss (view, i), ==, g_ascii_strtod (figures[0], NULL) * hits);
    checked++;
  }
  return checked;
}

static void
test_intents_are_what_happens (void)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("deck");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  FRAY_VALUE_EACH (encounter, fray_value_get (pack, "encounters")) {
    guint checked = 0;

    for (guint seed = 1; seed <= SEEDS; seed++) {
      FrayRunRequest request = { fray_value_get_string (encounter, "id"), seed };
      g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, NULL);
      g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
      g_autoptr (FrayValue) root = fray_replay_redact (replay, "player", FALSE, NULL);
      g_autoptr (FrayReplay) view = fray_replay_new (root, NULL, NULL);
      checked += check_intents (view);
    }
    g_assert_cmpuint (checked, >=, SEEDS);
  }
}

/* A recipe with its defaults, used on the kit's rat, and the keys of a test row for what it makes. */
typedef struct {
  const char *recipe, *answers, *test;
} RecipeCase;

#define ON_THE_RAT "{ 'who': 'rat' }"
/* The hero has no cards, and the one rat has 19 HP. */
#define IDLE_HERO                                                                                            \
  "'sides': [ { 'id': 'player', 'fighters': [ { 'fighter': 'lamplighter', 'as': 'you' } ] },"                \
  "           { 'id': 'enemy', 'fighters': [ { 'fighter': 'rat', 'as': 'foe' } ] } ], "

static const RecipeCase recipe_cases[] = {
  { "attack", "{}",
    "'steps': [ 'move find(stock, it = heavy_swing) to you.hand', 'take_turn(you)' ],"
    "'expect': [ 'foe.hp = 19 - 2 * 5', 'you.energy = 2' ]" },
  { "damage_over_time", "{}",
    "'steps': [ 'move find(stock, it = cards.rot) to you.hand', 'take_turn(you)', 'repeat 4 times: take_turn(foe)' ],"
    "'expect': [ 'foe.hp = 19 - 3 * 4', 'not foe.effects' ]" },
  { "shield", ON_THE_RAT, "'round_limit': 1, 'choices': [ 'harden' ], 'expect': [ 'foe.block = 8' ]" },
  { "counter", ON_THE_RAT, "'steps': [ 'strike(you, foe, 1)' ], 'expect': [ 'you.hp = 58' ]" },
  { "summon", ON_THE_RAT,
    "'round_limit': 2, 'choices': [ 'call_for_help', 'nip', 'nip' ],"
    "'expect': [ 'count(enemy.fighters) = 2', 'you.hp = 60 - 2 * 6' ]" },
  { "charge_up", ON_THE_RAT,
    "'round_limit': 2, 'choices': [ 'wind_up' ], 'expect': [ 'you.hp = 40', 'not has(foe, mighty_blow)' ]" },
  { "phase", ON_THE_RAT,
    "'steps': [ 'hurt(foe, you, 9)', 'expect blow(foe, you, 6) = 6', 'hurt(foe, you, 1)',"
    "'hurt(foe, you, 1)' ], 'expect': [ 'blow(foe, you, 6) = 9', 'has(foe, second_phase)' ]" },
  { "relic", "{}",
    "'steps': [ 'move find(stock, it = lucky_coin) to you.relics', 'take_turn(you)' ],"
    "'expect': [ 'you.block = 2' ]" },
};

static FrayValue *
apply_recipe (FrayValue *pack, const char *id, const char *answers_text)
{
  g_autoptr (FrayValue) answers = json (answers_text);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) added = NULL;
  FrayValue *changed =
    fray_recipe_apply (pack, fray_value_find (fray_value_get (pack, "recipes"), id), answers, &added, &error);

  g_assert_no_error (error);
  return changed;
}

static void
test_recipes (void)
{
  g_autoptr (FrayValue) sample = fray_samples_load ("deck");
  g_autoptr (FrayValue) kit = fray_kit_new (sample);

  for (guint i = 0; i < G_N_ELEMENTS (recipe_cases); i++) {
    const RecipeCase *each = &recipe_cases[i];
    g_autoptr (FrayValue) changed = apply_recipe (kit, each->recipe, each->answers);
    g_autoptr (FrayValue) pack = fray_value_copy (changed);
    g_autofree char *tests = g_strdup_printf ("[ { 'id': '%s', 'encounter': 'cellar', " IDLE_HERO "%s } ]",
                                              each->recipe, each->test);
    g_autoptr (GError) error = NULL;

    fray_value_put (pack, "tests", json (tests));
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    fray_test_row_run (rules, each->recipe, &error);
    g_assert_no_error (error);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/deck/intents-are-what-happens", test_intents_are_what_happens);
  g_test_add_func ("/deck/recipes", test_recipes);
  return g_test_run ();
}
