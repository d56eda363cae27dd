/* A fast program's short cuts change nothing: each way of writing the duel or the crypt plays as the
 * observed program plays it, to the last step of its budget. */
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "vm/fray-vm-private.h"

#define REQUIRES "skills.basic_skill.requires.0.that="

/* clang-format off */
static const char *const duel_edits[] = {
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

#define LINE "strategies.sensible.priorities.0.if="
#define TARGET "questions.command.target_requires.0.that="
#define ORDER "stats.turn_order.formula="

/* Each that fails in battle must fail in the same words. */
static const char *const crypt_edits[] = {
  LINE "option = ember_feather",
  LINE "option <> swing and option is spell",
  LINE "not (option = guard or option is item) and who.hp < 100",
  LINE "if(option = mend, target.hp < 150, option = taunt)",
  LINE "target.hp < 50 and option = mend",
  LINE "option = potion or 1 / (who.hp - who.max_hp) > 0",
  "skills.firebolt.person_only=true",
  TARGET "may_target(who, target) and count(range(1, 40)) > target.hp / 10",
  TARGET "may_target(who, target) or option is spell",
  TARGET "health(target) / (target.max_hp - target.hp) >= 0",
  ORDER "sort(fighters, it.clock, -it.attack, it.speed)",
  ORDER "sort(map(fighters, if(it.hp > 60, it, none)), it.clock)",
  ORDER "sort(fighters + fighters + fighters - heroes.fallen - monsters.fallen, it.clock)",
  "tables.weakness={\"id\": \"weakness\", \"keys\": [\"element\", \"element\"], \"values\": {\"physical\": {\"physical\": 1}}}",
};
/* clang-format on */

static void
assert_fast_and_observed_agree (const char *sample, const char *encounter, const char *edit, guint seeds)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) original = fray_samples_load (sample);
  g_autoptr (FrayValue) pack = fray_path_assign (original, edit, &error);
  g_assert_no_error (error);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayProgram) fast = fray_program_new (rules, encounter, FRAY_PROGRAM_FAST, &error);
  g_assert_no_error (error);
  g_autoptr (FrayProgram) observed = fray_program_new (rules, encounter, FRAY_PROGRAM_OBSERVED, NULL);
  g_autoptr (FrayBattle) a = fray_battle_new (fast, 0, NULL);
  g_autoptr (FrayBattle) b = fray_battle_new (observed, 0, NULL);

  for (guint seed = 0; seed < seeds; seed++) {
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

static void
test_duel (gconstpointer edit)
{
  assert_fast_and_observed_agree ("duel", "even_match", edit, 60);
}

static void
test_crypt (gconstpointer edit)
{
  assert_fast_and_observed_agree ("party", "crypt", edit, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (duel_edits); i++) {
    g_autofree char *path = g_strdup_printf ("/short-cuts/duel/%u", i);
    g_test_add_data_func (path, duel_edits[i], test_duel);
  }
  for (guint i = 0; i < G_N_ELEMENTS (crypt_edits); i++) {
    g_autofree char *path = g_strdup_printf ("/short-cuts/crypt/%u", i);
    g_test_add_data_func (path, crypt_edits[i], test_crypt);
  }
  return g_test_run ();
}
