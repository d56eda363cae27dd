/* Probabilities, against what the rules give on paper and against the duel written straight into C. */
#include "balance/fray-simulate.h"
#include "drive/fray-preview.h"
#include "files/fray-file.h"
#include "plain-duel.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-assign.h"

#include <math.h>

#define BATTLES 20000

static FrayValue *
duel_with (const char *assignment)
{
  g_autoptr (FrayValue) pack = fray_samples_load ("duel");
  return assignment ? fray_path_assign (pack, assignment, NULL) : g_steal_pointer (&pack);
}

static void
assert_agrees (const char *assignment, const PlainStats stats[2])
{
  g_autoptr (FrayValue) pack = duel_with (assignment);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayValue) result =
    fray_simulate (rules, &(FraySimulation){ "even_match", BATTLES, 5, 2 }, NULL, NULL);
  double wins = 0, rounds = 0, squares = 0;

  for (guint i = 0; i < BATTLES; i++) {
    int length = 0;
    wins += plain_duel (stats, i, &length) == PLAIN_PLAYER;
    rounds += length;
    squares += length * length;
  }
  /* Within four standard errors of the difference between two samples. */
  double rate = wins / BATTLES, mean = rounds / BATTLES;
  g_assert_cmpfloat_with_epsilon (fray_value_number (fray_path_get (result, "sides.player.win_rate"), -1),
                                  rate, 4 * sqrt (2 * rate * (1 - rate) / BATTLES));
  g_assert_cmpfloat_with_epsilon (fray_value_number (fray_path_get (result, "rounds.mean"), -1), mean,
                                  4 * sqrt (2 * (squares / BATTLES - mean * mean) / BATTLES));
}

static void
test_agrees_with_plain_c (void)
{
  PlainStats stronger[] = { plain_even_match[0], plain_even_match[1] },
             tired[] = { plain_even_match[0], plain_even_match[1] };

  stronger[0].strength = 95;
  tired[1].energy = 6;
  assert_agrees (NULL, plain_even_match);
  assert_agrees ("fighters.nightwing.stats.strength=95", stronger);
  assert_agrees ("fighters.bubbore.stats.energy=6", tired);
}

/* The bounds are where the score statistic is 1.96 standard errors. */
static void
test_interval_is_wilsons (void)
{
  double bounds[2];
  fray_wilson_interval (30, 100, &bounds[0], &bounds[1]);
  for (guint i = 0; i < 2; i++)
    g_assert_cmpfloat_with_epsilon (fabs (0.3 - bounds[i]) / sqrt (bounds[i] * (1 - bounds[i]) / 100),
                                    1.959964, 1e-5);
  g_assert_cmpfloat (bounds[0], <, bounds[1]);
}

static FrayPreview
preview_of (const char *skill, const char *assignment)
{
  g_autoptr (FrayValue) pack = duel_with (assignment);
  g_autoptr (GError) error = NULL;
  FrayPreview preview;
  fray_preview (pack, &(FrayPreviewRequest){ "first_fight", "skills", skill, "impike", "galecrest" },
                &preview, NULL, &error);
  g_assert_no_error (error);
  return preview;
}

/* In the forest: 100^2 / (100^2 + 40^2) to hit, and 0.5 x 100 x 50 / 30 = 83.33, rounded as in battle. */
static void
test_preview_is_the_real_damage (void)
{
  FrayPreview preview = preview_of ("lance", NULL);
  g_assert_true (preview.exact);
  g_assert_cmpfloat_with_epsilon (preview.hit_chance, 10000.0 / 11600, 1e-12);
  g_assert_cmpfloat (preview.least_damage, ==, 83);
  g_assert_cmpfloat (preview.most_damage, ==, 83);
  g_assert_cmpfloat_with_epsilon (preview.mean_damage, 83 * 10000.0 / 11600, 1e-9);
}

static void
test_preview_finds_its_user_and_target (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'format': 'fray-pack', 'version': 2, 'id': 'p', 'stats': [{'id': 'hp', 'kind': 'pool', 'health': true}],"
    " 'fighters': [{'id': 'knight', 'stats': {'hp': 80}}, {'id': 'rat', 'stats': {'hp': 8}, 'skills': ['bite']},"
    "  {'id': 'monk', 'stats': {'hp': 40}, 'skills': ['mend', 'rest', 'hit']}],"
    " 'skills': [{'id': 'bite', 'targets': 'user.enemies', 'steps': ['change target.hp by -target.hp / 2']},"
    "  {'id': 'hit', 'steps': ['change target.hp by -target.hp / 2']},"
    "  {'id': 'mend', 'targets': 'filter(user.allies, it.hp < it.max_hp)',"
    "   'steps': ['change target.hp by target.max_hp - target.hp']},"
    "  {'id': 'rest', 'targets': '[user]', 'steps': ['change target.hp by -1']}],"
    " 'items': [{'id': 'feather', 'targets': 'user.side.fallen',"
    "   'steps': ['place target at field', 'change target.hp by target.max_hp - target.hp']}],"
    " 'rules': [{'id': 'main', 'steps': []}],"
    " 'encounters': [{'id': 'e', 'rule': 'main', 'sides': [{'id': 'a', 'items': {'feather': 1},"
    "   'fighters': ['knight', 'monk']}, {'id': 'b', 'fighters': ['rat']}]}]}");
  static const struct {
    const char *table, *row, *user;
    FrayAim aim;
    double damage, healing;
  } cases[] = {
    { "skills", "bite", "rat", FRAY_AIM_ENEMY, 80.0 / 2, 0 },
    { "skills", "hit", "monk", FRAY_AIM_ENEMY, 8.0 / 2, 0 },
    { "skills", "mend", "monk", FRAY_AIM_HURT_ALLY, 0, 80 - 80.0 / 4 },
    { "skills", "rest", "monk", FRAY_AIM_USER, 1, 0 },
    { "items", "feather", "knight", FRAY_AIM_FALLEN_ALLY, 0, 40 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    FrayPreviewRequest request = { .table = cases[i].table, .row = cases[i].row };
    g_autoptr (GError) error = NULL;
    FrayPreview preview;

    fray_preview_cast (pack, &request);
    fray_preview (pack, &request, &preview, NULL, &error);
    g_assert_no_error (error);
    g_assert_cmpstr (request.user, ==, cases[i].user);
    g_assert_cmpint (preview.aim, ==, cases[i].aim);
    g_assert_cmpfloat (preview.most_damage, ==, cases[i].damage);
    g_assert_cmpfloat (preview.most_healing, ==, cases[i].healing);
  }
}

static void
test_preview_is_exact_for_few_outcomes (void)
{
  FrayPreview few = preview_of ("lance", "rules.strike.steps.0.value=roll(1, 6) + dice(1, 6)");
  FrayPreview many = preview_of ("lance", "rules.strike.steps.0.value=roll(1, 1000000)");

  g_assert_true (few.exact);
  g_assert_cmpfloat (few.least_damage, ==, 2);
  g_assert_cmpfloat (few.most_damage, ==, 12);
  g_assert_cmpfloat_with_epsilon (few.mean_damage / few.hit_chance, 7, 1e-9);
  g_assert_false (many.exact);
  g_assert_cmpfloat_with_epsilon (many.mean_damage / many.hit_chance, 500000, 20000);
}

static void
test_preview_of_kept_dice_and_weights (void)
{
  /* The highest of two d20 is k in 2k - 1 of the 400 ways, and the lowest is 21 less that. */
  static const struct {
    const char *formula;
    double least, most, mean;
  } cases[] = {
    { "2d20kh1", 1, 20, 5530.0 / 400 },
    { "2d20kl1", 1, 20, 21 - 5530.0 / 400 },
    { "4d6kh3", 3, 18, 15869.0 / 1296 },
    { "random([5, 10, 20, 40], weight: it - 5)", 10, 40, (10 * 5 + 20 * 15 + 40 * 35) / 55.0 },
    /* The pairs 1 and 2, 1 and 3, and 2 and 3 come in 9, 16 and 35 of 60. */
    { "sum(random([1, 2, 3], 2, weight: it))", 3, 5, (3 * 9 + 4 * 16 + 5 * 35) / 60.0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *assignment = g_strconcat ("rules.strike.steps.0.value=", cases[i].formula, NULL);
    FrayPreview preview = preview_of ("lance", assignment);

    g_assert_true (preview.exact);
    g_assert_cmpfloat (preview.least_damage, ==, cases[i].least);
    g_assert_cmpfloat (preview.most_damage, ==, cases[i].most);
    g_assert_cmpfloat_with_epsilon (preview.mean_damage / preview.hit_chance, cases[i].mean, 1e-9);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/odds/agrees-with-plain-c", test_agrees_with_plain_c);
  g_test_add_func ("/odds/interval-is-wilsons", test_interval_is_wilsons);
  g_test_add_func ("/odds/preview-finds-its-user-and-target", test_preview_finds_its_user_and_target);
  g_test_add_func ("/odds/preview-is-the-real-damage", test_preview_is_the_real_damage);
  g_test_add_func ("/odds/preview-is-exact-for-few-outcomes", test_preview_is_exact_for_few_outcomes);
  g_test_add_func ("/odds/preview-of-kept-dice-and-weights", test_preview_of_kept_dice_and_weights);
  return g_test_run ();
}
