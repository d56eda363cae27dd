/* A fast program's short cuts change nothing: each way of writing the duel plays as the observed program
 * plays it, to the last step of its budget. */
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "vm/fray-vm-private.h"

#define SEEDS 60
#define REQUIRES "skills.basic_skill.requires.0.that="

/* clang-format off */
static const char *const edits[] = {
  REQUIRES "user.energy >= cost",
  REQUIRES "user.energy > cost",
  REQUIRES "not (user.energy < cost)",
  REQUIRES "not (user.energy <= cost)",
  REQUIRES "user.energy <= 20 + cost",
  REQUIRES "user.energy >= 15",
  REQUIRES "user.energy = 27 or cost < 0",
  REQUIRES "user.energy >= cost and user.hp > 100",
  REQUIRES "first(player.fighters).energy >= cost",
  REQUIRES "if(cost > 3, user.energy >= 12, true)",
  REQUIRES "false",
  "skills.wait.person_only=true",
  "skills.aim.steps.0.by=roll(1, 7) / 3",
  "skills.aim.steps.0.what=user.max_energy",
  "skills.aim.steps.0.what=target.accuracy",
  "skills.aim.steps.0.by=10^308",
  "stats.energy.round=up",
  "stats.energy.min=2.5",
  "stats.accuracy.reset=round",
  "effects.blinded.modifiers=[{\"stat\": \"max_energy\", \"add\": -9}, {\"stat\": \"dodge\", \"add\": 9}]",
  "effects.blinded.triggers=[{\"on\": \"lingering\", \"steps\": [{\"do\": \"pay\", \"who\": \"holder\", \"amount\": 1}]}]",
  "encounters.even_match.round_limit=3",
  "encounters.even_match.sides.player.items={\"coffee\": 2, \"poison\": 1}",
};
/* clang-format on */

static void
test_fast_and_observed_agree (gconstpointer edit)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayValue) pack = fray_path_assign (duel, edit, &error);
  g_assert_no_error (error);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayProgram) fast = fray_program_new (rules, "even_match", FRAY_PROGRAM_FAST, &error);
  g_assert_no_error (error);
  g_autoptr (FrayProgram) observed = fray_program_new (rules, "even_match", FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayBattle) a = fray_battle_new (fast, 0, NULL);
  g_autoptr (FrayBattle) b = fray_battle_new (observed, 0, NULL);

  for (guint seed = 0; seed < SEEDS; seed++) {
    fray_battle_reset (a, seed);
    fray_battle_reset (b, seed);
    g_assert_cmpint (fray_battle_play (a), ==, fray_battle_play (b));
    g_assert_cmpstr (a->failure, ==, b->failure);
    g_assert_cmpint (a->s.budget, ==, b->s.budget);
    g_assert_cmpuint (a->s.questions, ==, b->s.questions);
    g_assert_cmpuint (a->s.actions, ==, b->s.actions);
    g_assert_cmpuint (a->s.winners, ==, b->s.winners);
    g_autoptr (FrayValue) one = fray_battle_describe (a);
    g_autoptr (FrayValue) other = fray_battle_describe (b);
    g_assert_true (fray_value_equal (one, other));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autofree char *path = g_strdup_printf ("/short-cuts/%u", i);
    g_test_add_data_func (path, edits[i], test_fast_and_observed_agree);
  }
  return g_test_run ();
}
