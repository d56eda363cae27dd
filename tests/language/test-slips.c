/* Warnings of likely slips. Each case puts one thing into a sound pack, and must draw one warning or none. */
#include "check/fray-rules.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-pack-tree.h"

static const char sound[] =
  "{'format': 'fray-pack', 'version': 2, 'id': 'sound',"
  "'constants': {'hard': false, 'bonus': 0, 'low': '25%'},"
  "'choices': [{'id': 'element', 'values': ['fire', 'ice']}],"
  "'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'gauge', 'kind': 'pool', 'default': 1},"
  "  {'id': 'attack', 'min': 0, 'max': 99}, {'id': 'armour', 'round': 'down'}, {'id': 'crit', 'default': '5%'},"
  "  {'id': 'dodge'}, {'id': 'factor', 'default': 2}, {'id': 'kin', 'kind': 'element'},"
  "  {'id': 'mana', 'kind': 'pool', 'per': 'element', 'default': {'fire': 20, 'ice': 1}},"
  "  {'id': 'angry', 'kind': 'flag'}, {'id': 'gold', 'owner': 'side', 'min': 1, 'max': 9}],"
  "'fighters': [{'id': 'knight', 'tags': ['human'], 'stats': {'hp': 30, 'attack': 120}}],"
  "'skills': [{'id': 'basic', 'params': {'cost': 0, 'share': '10%', 'mixed': '10%'}},"
  "  {'id': 'chop', 'extends': 'basic', 'params': {'cost': 2, 'mixed': 5}, 'tags': ['sharp']}, {'id': 'kick'}],"
  "'effects': [{'id': 'burn'}],"
  "'events': [{'id': 'hit'}], 'queries': [{'id': 'price', 'returns': 'number'}],"
  "'questions': [{'id': 'pick', 'options': 'skill', 'using': true}],"
  "'rules': [{'id': 'main', 'steps': ['ask first(fighters) for pick from [chop]']},"
  "  {'id': 'try', 'params': 'who: fighter, foe: fighter, move: skill, what: thing', 'steps': []},"
  "  {'id': 'calm', 'params': 'who: fighter', 'returns': 'flag', 'steps': ['set who.angry to no', 'return yes']}],"
  "'strategies': [{'id': 'wise'}],"
  "'encounters': [{'id': 'meet', 'rule': 'main', 'sides': [{'id': 'red', 'fighters': [{'fighter': 'knight'}]}]}]}";

/* clang-format off */

/* A line of the rule "try", the part of it that is pointed at, and the words. With no part, it is no slip. */
static const char *const percentages[][3] = {
  { "if who.hp < 50%: return", "50%", "write “who.hp < 50% * who.max_hp”" },
  { "if 50% >= who.hp: return", "50%", "write “50% * who.max_hp >= who.hp”" },
  { "if any(fighters, it.hp = 100%): return", "100%", "write “it.hp = 100% * it.max_hp”" },
  { "if who.hp < low: return", "low", "write “who.hp < low * who.max_hp”" },
  { "if who.hp < move.share: return", "move.share", "move.share * who.max_hp" },
  { "change foe.hp by -10%", "-10%", "write “-10% * foe.max_hp”" },
  { "set foe.hp to 100%", "100%", "write “100% * foe.max_hp”" },
  { "set foe.max_hp to 150%", "150%", "write “150% * foe.max_hp”" },
  { "change who.attack by 20%", "20%", "write “20% * who.attack”" },
  { "if who.armour > 10%: return", "10%", "“armour” counts whole points" },
  { "if who.attack > 9900%: return", "9900%", "“attack” counts whole points" },
  { "if who.mana[fire] < 50%: return", "50%", "50% * who.max_mana[fire]”" },
  { "if who.mana[ice] < 50% or who.mana[who.kin] < 0.5: return" },
  { "if who.hp < 50% * who.max_hp: return" },
  { "if who.hp / who.max_hp < 50%: return" },
  { "if who.hp < 0.5 or who.hp = 0%: return" },
  { "if who.hp < move.mixed: return" },
  { "if who.crit > 10% or who.dodge > 10% or who.gauge < 50%: return" },
  { "change who.factor by 50%" },
};

static const char *const conditions[][3] = {
  { "if no: return", "no", "use a constant" },
  { "while no: return", "no", "use a constant" },
  { "if 1 + 2 * 2 > 5: return", "1 + 2 * 2 > 5", "is always no" },
  { "if fire = ice: return", "fire = ice", "is always no" },
  { "if not burn: return", "not burn", "is always no" },
  { "if chance(0): return", "chance(0)", "is always no" },
  { "if who.hp < 0: return", "who.hp < 0", "“who.hp” is never below 0" },
  { "if who.angry or 0 > who.hp: return", "0 > who.hp", "“who.hp” is never below 0" },
  { "if not (who.hp >= 0): return", "not (who.hp >= 0)", "never below 0" },
  { "if who.attack = 100: return", "who.attack = 100", "“who.attack” is never above 99" },
  { "if who.side.gold > 9: return", "who.side.gold > 9", "never above 9" },
  { "if roll(1, 6) > 6: return", "roll(1, 6) > 6", "never above 6" },
  { "if count(fighters) < 0: return", "count(fighters) < 0", "never below 0" },
  { "if who.hp > who.max_hp: return", "who.hp > who.max_hp", "is always no" },
  { "if who.side <> who.side: return", "who.side <> who.side", "is always no" },
  { "if move is card: return", "move is card", "“move” is of type “skill”" },
  { "if move = burn: return", "move = burn", "“move” is of type “skill”" },
  { "if who is #sharp: return", "who is #sharp", "nothing of type “fighter” has the tag “sharp”" },
  { "if has(who, #human): return", "#human", "write “who is #human”" },
  { "if who.angry and not who.angry: return", "who.angry and not who.angry", "cannot both hold" },
  { "if has(who, burn) and foe.angry and not has(who, burn): return",
    "has(who, burn) and foe.angry and not has(who, burn)", "“has(who, burn)” and “not has(who, burn)”" },
  { "if who.hp > 5 and who.hp <= 5: return", "who.hp > 5 and who.hp <= 5", "cannot both hold" },
  { "if who.hp > 9 and 3 > who.hp: return", "who.hp > 9 and 3 > who.hp", "cannot both hold" },
  { "if who.hp < foe.hp and foe.hp < who.hp: return", "who.hp < foe.hp and foe.hp < who.hp", "cannot both hold" },
  { "if who.kin = fire and who.kin = ice: return", "who.kin = fire and who.kin = ice", "join them with “or”" },
  { "if move = chop and move = kick: return", "move = chop and move = kick", "cannot both hold" },
  { "if move is chop and move is kick: return", "move is chop and move is kick", "cannot both hold" },
  { "if hard or bonus > 0 or basic.cost > 0: return" },
  { "if who.hp <= 0 or who.attack >= 99 or who.hp > foe.max_hp or who.armour < 0: return" },
  { "if knight.attack > 99 or who.side.gold < 1: return" },
  { "if 0.1 + 0.2 = 0.3: return" },
  { "if all(fighters, it.hp >= 0): return" },
  { "while who.hp >= 0: return" },
  { "if move <> burn or move is not card or what is card or what is #sharp or move is #bad: return" },
  { "if who.hp > 3 and who.hp < 4 and who.hp <> 3.5: return" },
  { "if who.hp >= 5 and who.hp <= 5 and foe.hp > 5: return" },
  { "if move is chop and move is basic and move <> kick and move <> basic: return" },
  { "if chance(50%) and not chance(50%) and roll(1, 6) > roll(1, 6): return" },
  { "if who.angry and calm(who) and not who.angry: return" },
  { "expect no" },
  { "expect not (who.hp < 0)" },
  { "if who.hp < 0: expect no" },
};

static const char *const levels[][3] = {
  { "create knight in who.side at level 3", "3", "changes nothing for “knight”" },
  { "create knight in who.side at level 1" },
  { "create knight in who.side at level who.level + 1" },
};

#define MODIFIER "effects.burn.modifiers"
#define LEVEL "encounters.meet.sides.red.fighters.0.level"

/* A path, the value put there, the warning's place, and the words. With no place, it is no slip. */
static const char *const rows[][4] = {
  { "stats.hp.start", "'50%'", "stats.hp.start", "write “50% * value”" },
  { MODIFIER, "[{'stat': 'attack', 'add': '20%'}]", MODIFIER ".0.add", "with “100% + 20%”" },
  { MODIFIER, "[{'stat': 'max_hp', 'add': '-20%'}]", MODIFIER ".0.add", "with “100% - 20%”" },
  { MODIFIER, "[{'stat': 'attack', 'override': '50%'}]", MODIFIER ".0.override", "with “50%”" },
  { MODIFIER, "[{'stat': 'attack', 'multiply': '120%'}, {'stat': 'crit', 'add': '5%'}]" },
  { MODIFIER, "[{'stat': 'attack', 'add': 1, 'multiply': 2, 'if': 'holder.hp < 50%'}]", MODIFIER ".0.if", "holder.max_hp" },
  { MODIFIER, "[{'stat': 'attack', 'add': 1, 'if': false}]", MODIFIER ".0.if", "always no" },
  { "skills.kick.requires", "[{'that': 'user.hp < 0'}]", "skills.kick.requires.0.that", "always no" },
  { "skills.kick.requires", "[{'that': 'no', 'else': 'It only answers an attack'}]" },
  { "strategies.wise.priorities", "[{'question': 'pick', 'if': 'option is item'}]", "strategies.wise.priorities.0.if", "always no" },
  { "strategies.wise.steps", "['let low = who.hp < 30%']", "strategies.wise.steps.0.value", "who.max_hp" },
  { "fighters.knight.triggers", "[{'on': 'hit', 'steps': []}]", "fighters.knight.triggers.0.on", "no step emits" },
  { "stats.mana.entry", "'if(element = fire, 1, value)'" },
  { "stats.attack.entry", "'if(fighter.attack > 99, 1, value)'" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'steps': ['if 1 > 2: finish'], 'expect': ['not (1 > 2)']}]" },
  { "effects.burn.triggers", "[{'on': 'hit', 'steps': []}]", "effects.burn.triggers.0.on", "no step emits “hit”" },
  { "effects.burn.triggers", "[{'on': 'hit', 'if': 'holder.hp < 0', 'steps': ['emit hit']}]", "effects.burn.triggers.0.if", "always no" },
  { "effects.burn.answers", "[{'query': 'price', 'value': 1}]", "effects.burn.answers.0.query", "no formula asks “price”" },
  { "effects.burn", "{'id': 'burn', 'answers': [{'query': 'price', 'value': 1}], 'description': '{price()}'}" },
  { LEVEL, "5", LEVEL, "changes nothing for “knight”" },
  { LEVEL, "1" },
};
/* clang-format on */

/* Takes @value. */
static FrayValue *
with (FrayValue *pack, const char *path, FrayValue *value)
{
  g_autoptr (FrayValue) base = pack ? fray_value_ref (pack) : json (sound);
  FrayValue *changed = fray_path_set (base, path, value, NULL);

  g_assert_nonnull (changed);
  return changed;
}

/* The one warning of @rules, which has @words; with none of those, there must be no problem. */
static const FrayProblem *
expect_warning (const FrayRules *rules, const char *what, const char *words)
{
  const GPtrArray *problems = fray_rules_get_problems (rules);
  const FrayProblem *problem = problems->len == 1 ? problems->pdata[0] : NULL;

  if (words ? problem && !problem->is_error && strstr (problem->message, words) : problems->len == 0)
    return problem;
  g_test_fail ();
  g_test_message ("wanted for %s: %s", what, words ? words : "nothing");
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *found = fray_problem_describe (problems->pdata[i], NULL);
    g_test_message ("  found %s", found);
  }
  return NULL;
}

static void
check_lines (const char *const cases[][3], guint count)
{
  for (guint i = 0; i < count; i++) {
    const char *line = cases[i][0];
    FrayValue *steps = fray_value_new_list ();

    fray_value_append (steps, fray_value_new_string (line));
    g_autoptr (FrayValue) pack = with (NULL, "rules.try.steps", steps);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    const FrayProblem *problem = expect_warning (rules, line, cases[i][2]);
    if (!problem)
      continue;
    g_autofree char *part = g_strndup (line + problem->text_start, problem->text_end - problem->text_start);
    g_assert_cmpstr (part, ==, cases[i][1]);
    g_assert_cmpuint (problem->column, ==, strstr (line, part) - line + 1);
  }
}

static void
test_percentages_of_points (void)
{
  check_lines (percentages, G_N_ELEMENTS (percentages));
}

static void
test_conditions_that_are_always_no (void)
{
  check_lines (conditions, G_N_ELEMENTS (conditions));
}

static void
test_created_levels (void)
{
  check_lines (levels, G_N_ELEMENTS (levels));
}

static void
test_slips_in_rows (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autoptr (FrayValue) pack = with (NULL, rows[i][0], json (rows[i][1]));
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    const FrayProblem *problem = expect_warning (rules, rows[i][1], rows[i][3]);
    if (problem)
      g_assert_cmpstr (problem->path, ==, rows[i][2]);
  }
}

static void
test_level_counts_as_read_unless_a_stat_hides_it (void)
{
  g_autoptr (FrayValue) given = with (NULL, LEVEL, json ("5"));
  g_autoptr (FrayValue) read = with (given, "stats.hp.entry", json ("'value + fighter.level'"));
  g_autoptr (FrayValue) hidden = with (read, "stats.dodge.id", json ("'level'"));
  g_autoptr (FrayRules) read_rules = fray_rules_new (read);
  g_autoptr (FrayRules) hidden_rules = fray_rules_new (hidden);

  expect_warning (read_rules, "a level that is read", NULL);
  expect_warning (hidden_rules, "a level that a stat hides", "formulas read the stat “level”");
}

static void
test_only_the_first_hundred_are_listed (void)
{
  FrayValue *steps = fray_value_new_list ();

  for (guint i = 0; i < 150; i++)
    fray_value_append (steps, fray_value_new_string ("change who.hp by 10%"));
  g_autoptr (FrayValue) pack = with (NULL, "rules.try.steps", steps);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_assert_cmpuint (fray_rules_get_problems (rules)->len, ==, 100);
}

/* A formula with a warning means something, unlike one with an error, so a rename must keep its meaning. */
static void
test_rename_is_judged_as_if_there_were_no_warning (void)
{
  g_autoptr (FrayValue) pack =
    with (NULL, "rules.try.steps", json ("['let limit = 1', 'if who.hp < 50% and bonus > limit: return']"));
  g_autoptr (FrayValue) renamed = fray_rename (pack, "stats.hp", "life", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (renamed);
  g_assert_null (fray_rename (pack, "constants.bonus", "limit", &error));
  assert_contains (error->message, "would change the meaning");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/slips/percentages-of-points", test_percentages_of_points);
  g_test_add_func ("/slips/conditions-that-are-always-no", test_conditions_that_are_always_no);
  g_test_add_func ("/slips/created-levels", test_created_levels);
  g_test_add_func ("/slips/slips-in-rows", test_slips_in_rows);
  g_test_add_func ("/slips/level-counts-as-read-unless-a-stat-hides-it",
                   test_level_counts_as_read_unless_a_stat_hides_it);
  g_test_add_func ("/slips/only-the-first-hundred-are-listed", test_only_the_first_hundred_are_listed);
  g_test_add_func ("/slips/rename-is-judged-as-if-there-were-no-warning",
                   test_rename_is_judged_as_if_there_were_no_warning);
  return g_test_run ();
}
