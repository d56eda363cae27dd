/* Finding uses, and renaming. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "check/fray-checker-private.h"
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "kit/fray-recipe.h"
#include "refactor/fray-rename.h"
#include "refactor/fray-uses.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-assign.h"
#include "vm/fray-battle.h"

/* The things renamed in a sample, times all that it has. */
#define WORK_ON_A_SAMPLE 15000

/* Each @name@ stands for that name. Several things are called "fire", and only the pack's meaning tells them
 * apart. */
static const char pattern[] =
  "{'format': 'fray-pack', 'version': 1, 'id': 'hp', 'constants': {'@scale@': 2, 'spare': 1},"
  "'x-notes': {'hp': 'hp'},"
  "'choices': [{'id': '@element@', 'values': ['@fire:value@', {'id': 'ice'}]}],"
  "'stats': [{'id': '@hp@', 'kind': 'pool', 'description': 'hp', 'entry': 'value * @scale@'},"
  "  {'id': 'speed'}, {'id': 'hue', 'kind': '@element@', 'owner': 'card', 'default': "
  "'@element@.@fire:value@'}],"
  "'tables': [{'id': '@bonus@', 'keys': ['@element@'], 'values': {'@fire:value@': 2, '@element@.ice': 1}}],"
  "'fighters': [{'id': '@knight@', 'stats': {'@hp@': 9, 'speed': 1}, 'skills': ['@fire:skill@']}],"
  "'skills': [{'id': '@base@', 'params': {'@power@': 1}, 'steps_define': '@land@', 'tags': ['@hot@'],"
  "    'rules': [{'id': '@land@', 'params': [{'id': 'foe', 'type': 'fighter'}]},"
  "      {'id': 'use', 'steps': [{'do': '@land@', 'foe': 'target'}]}]},"
  "  {'id': '@fire:skill@', 'extends': '@base@', 'params': {'@power@': 3},"
  "    'description': {'en': 'power {@power@} {{power}}', 'zh_CN': '威力{@power@}'},"
  "    'steps': [{'do': '@hurt@', 'who': 'foe', 'amount': '@power@ * @bonus@(@fire:value@)'},"
  "      {'do': 'apply', 'if': 'self is #@hot@', 'effect': '@fire:effect@', 'to': 'foe',"
  "       'with': {'@power@': 'foe.max_@hp@ - foe.@hp@'}}]}],"
  "'items': [{'id': '@tonic@'}],"
  "'cards': [{'id': '@slash@', 'copies': [{'stats': {'hue': '@fire:value@'}, 'set': '@rare@'}]}],"
  "'effects': [{'id': '@fire:effect@', 'params': {'@power@': 0}, 'modifiers': [{'stat': 'max_@hp@', 'add': "
  "1}],"
  "  'triggers': [{'on': '@struck@', 'if': 'has(holder, effects.@fire:effect@)', 'steps': []}]}],"
  "'zones': [{'id': '@hand@', 'owner': 'fighter'}],"
  "'events': [{'id': '@struck@'}],"
  "'questions': [{'id': '@move@', 'options': 'thing', 'params': [{'id': 'kinds', 'type': 'list of @element@'}]}],"
  "'rules': [{'id': '@hurt@', 'params': [{'id': 'who', 'type': 'fighter'}, {'id': 'amount', 'type': 'number'}], 'steps': ["
  "    {'do': 'let', 'name': 'dealt', 'value': 'floor(amount * @scale@) + who.slot + count(who.@hand@)'},"
  "    {'do': 'change', 'what': 'who.@hp@', 'by': '-dealt'}, {'do': 'emit', 'event': '@struck@'}]},"
  "  {'id': '@main@', 'steps': [{'do': 'ask', 'question': '@move@', 'who': '@hero@', 'from': "
  "'@red@.items'}]}],"
  "'strategies': [{'id': '@wise@', 'priorities': [{'question': '@move@'}]}],"
  "'encounters': [{'id': '@meet@', 'rule': '@main@', 'constants': {'@scale@': 3}, 'limit_winners': ['@red@'],"
  "  'sets': ['@rare@'],"
  "  'sides': [{'id': '@red@', 'strategy': '@wise@', 'items': {'@tonic@': 1}, 'fighters': ['@knight@',"
  "    {'fighter': '@knight@', 'as': '@hero@', 'zones': {'@hand@': ['@slash@:@fire:value@']}}]}]}],"
  "'tests': [{'id': 'trial', 'encounter': '@meet@', 'expect': ['won(@red@)'], 'choices': ["
  "  '@hero@:@fire:skill@&@red@.1', '@tonic@+@slash@:@fire:value@', '@red@.2:@slash@.1', 'pass'],"
  "  'bounds': [{'statistic': 'fighters.@red@.1.skills.@fire:skill@.uses', 'min': 1},"
  "    {'statistic': 'fighters.@red@.1.effects.@fire:effect@.uptime', 'min': 0}],"
  "  'edits': [{'at': '1:1', 'target': '@red@.1', 'stat': 'max_@hp@', 'value': 3},"
  "    {'at': '1:2', 'target': '@slash@.1', 'stat': 'hue', 'value': '@fire:value@'},"
  "    {'at': '1:3', 'target': '@red@.1/@fire:skill@', 'stat': 'speed', 'value': 1}]}]}";

/* The pack, with @word (as the pattern has it) spelt @name. */
static FrayValue *
pack_with (const char *word, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (pattern, "@", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; parts[i]; i++)
    if (i % 2 == 1 && g_strcmp0 (parts[i], word) == 0)
      g_string_append (text, name);
    else
      g_string_append_len (text, parts[i], i % 2 ? (gssize) strcspn (parts[i], ":") : -1);
  return json (g_strdelimit (text->str, "&", '@'));
}

static void
assert_no_problems (const FrayRules *rules)
{
  const GPtrArray *problems = fray_rules_get_problems (rules);
  if (problems->len > 0)
    g_error ("%s", fray_problem_describe (problems->pdata[0], NULL));
}

static void
assert_sound (FrayValue *pack)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  assert_no_problems (rules);
}

static void
assert_same (const FrayValue *got, const FrayValue *wanted)
{
  g_autofree char *got_text = fray_json_write_line (got), *wanted_text = fray_json_write_line (wanted);
  g_assert_cmpstr (got_text, ==, wanted_text);
}

static void
test_everything_follows (void)
{
  static const char *const cases[][2] = {
    { "constants.scale", "scale" },
    { "choices.element", "element" },
    { "choices.element.values.fire", "fire:value" },
    { "choices.element.values.0", "fire:value" },
    { "stats.hp", "hp" },
    { "stats.hp.id", "hp" },
    { "tables.bonus", "bonus" },
    { "fighters.knight", "knight" },
    { "skills.base", "base" },
    { "skills.fire", "fire:skill" },
    { "effects.fire", "fire:effect" },
    { "params.power", "power" },
    { "effects.fire.params.power", "power" },
    { "skills.base.rules.land", "land" },
    { "tags.hot", "hot" },
    { "skills.base.tags.0", "hot" },
    { "items.tonic", "tonic" },
    { "cards.slash", "slash" },
    { "cards.slash.copies.0.set", "rare" },
    { "encounters.meet.sets.0", "rare" },
    { "zones.hand", "hand" },
    { "events.struck", "struck" },
    { "questions.move", "move" },
    { "rules.hurt", "hurt" },
    { "rules.main", "main" },
    { "strategies.wise", "wise" },
    { "encounters.meet", "meet" },
    { "encounters.meet.sides.red", "red" },
    { "encounters.meet.sides.red.fighters.1.as", "hero" },
  };
  g_autoptr (FrayValue) pack = pack_with (NULL, NULL);

  assert_sound (pack);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) wanted = pack_with (cases[i][1], "新_name");
    g_autoptr (FrayValue) renamed = fray_rename (pack, cases[i][0], "新_name", &error);
    g_test_message ("%s", cases[i][0]);
    g_assert_no_error (error);
    assert_same (renamed, wanted);
  }
}

static void
test_each_use_has_its_place (void)
{
  g_autoptr (FrayValue) pack = pack_with (NULL, NULL);
  g_autoptr (GPtrArray) uses = fray_uses_find (pack, "stats.hp"), none = fray_uses_find (pack, "stats.mana");
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < uses->len; i++) {
    const FrayUse *use = uses->pdata[i];
    g_assert_nonnull (fray_path_get (pack, use->path));
    g_string_append_printf (found, "%s %u-%u%s%s\n", use->path, use->start, use->end,
                            use->in_key ? " key" : "", use->defines ? " defines" : "");
  }
  g_assert_cmpstr (found->str, ==,
                   "stats.hp.id 0-2 defines\n"
                   "fighters.knight.stats.hp 0-2 key\n"
                   "skills.fire.steps.1.with.power 8-10\n"
                   "skills.fire.steps.1.with.power 17-19\n"
                   "effects.fire.modifiers.0.stat 4-6\n"
                   "rules.hurt.steps.1.what 4-6\n"
                   "tests.trial.edits.0.stat 4-6\n");
  g_assert_cmpuint (none->len, ==, 0);
}

static void
test_unsafe_renames_are_refused (void)
{
  static const char *const cases[][3] = {
    { "stats.hp", "speed", "taken" },
    { "constants.scale", "spare", "taken" },
    { "tags.hot", "bad", "taken" },
    { "names.hero", "red", "taken" },
    { "stats.hp", "hit points", "letters, digits" },
    { "stats.hp", "", "letters, digits" },
    { "constants.spare", "none", "word of the formula language" },
    { "stats.speed", "max_hp", "already names stats.hp" },
    { "rules.hurt", "bonus", "already names tables.bonus" },
    { "rules.hurt", "emit", "built-in verb" },
    { "stats.hp", "007", "expected an operator" },
    /* A parameter would capture the constant; the stat would capture a built-in field. */
    { "constants.scale", "amount", "meaning of rules.hurt.steps.0.value" },
    { "stats.speed", "slot", "meaning of rules.hurt.steps.0.value" },
    { "tags.good", "fine", "built in" },
    { "skills.base.rules.use", "run", "nothing that can be renamed" },
    { "skills.missing", "run", "nothing that can be renamed" },
    { "", "run", "nothing that can be renamed" },
  };
  g_autoptr (FrayValue) pack = pack_with (NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_test_message ("%s to %s", cases[i][0], cases[i][1]);
    g_assert_null (fray_rename (pack, cases[i][0], cases[i][1], &error));
    assert_contains (error->message, cases[i][2]);
  }
}

static void
test_pack_with_problems_can_be_renamed (void)
{
  g_autoptr (FrayValue) sound = pack_with (NULL, NULL);
  g_autoptr (FrayValue) pack = fray_path_assign (sound, "stats.hp.entry=value * extra", NULL);
  g_autoptr (FrayValue) elsewhere = fray_rename (pack, "rules.hurt", "wound", NULL);
  g_autoptr (FrayValue) mended = fray_rename (pack, "constants.spare", "extra", NULL);

  g_assert_cmpstr (fray_value_string (fray_path_get (elsewhere, "skills.fire.steps.0.do")), ==, "wound");
  g_assert_nonnull (mended);
  assert_sound (mended);
}

/* Every thing of the pack that can be renamed, in a fixed order. */
static GPtrArray *
list_things (const FrayRules *rules)
{
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (rules->symbols), (GCompareFunc) strcmp);
  g_autoptr (GHashTable) paths = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *things = g_ptr_array_new ();

  for (GList *name = names; name; name = name->next)
    for (FraySymbol *symbol = g_hash_table_lookup (rules->symbols, name->data); symbol; symbol = symbol->next)
      if (symbol->path && symbol->kind != FRAY_SYMBOL_MAXIMUM &&
          fray_word_index ("tags.good tags.bad", symbol->path, -1) < 0 &&
          g_hash_table_add (paths, (gpointer) symbol->path))
        g_ptr_array_add (things, symbol);
  return things;
}

/* A thing's path holds the names of those that it is in, so it goes before them. */
static int
compare_depths (gconstpointer a, gconstpointer b)
{
  return (int) strlen ((*(FraySymbol *const *) b)->path) - (int) strlen ((*(FraySymbol *const *) a)->path);
}

/* How each encounter's battles end, without a name in it. */
static char *
describe_play (FrayRules *rules)
{
  GString *text = g_string_new (NULL);

  FRAY_VALUE_EACH (encounter, fray_value_get (fray_rules_get_pack (rules), "encounters")) {
    g_autoptr (FrayProgram) program =
      fray_program_new (rules, fray_value_get_string (encounter, "id"), FRAY_PROGRAM_FAST, NULL);
    g_autoptr (FrayBattle) battle = program ? fray_battle_new (program, 1, NULL) : NULL;
    for (guint seed = 1; battle && seed <= 10; seed++) {
      fray_battle_reset (battle, seed);
      g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
      g_string_append_printf (text, "%u %u %u, ", (guint) fray_battle_get_winners (battle),
                              fray_battle_get_round (battle), fray_battle_get_actions (battle));
    }
    g_string_append_c (text, '\n');
  }
  return g_string_free (text, FALSE);
}

static void
assert_tests_pass (FrayRules *rules)
{
  assert_no_problems (rules);
  FRAY_VALUE_EACH (test, fray_value_get (fray_rules_get_pack (rules), "tests")) {
    g_autoptr (GError) error = NULL;
    if (fray_value_get (test, "choices") || fray_value_get (test, "fails") || g_test_thorough ())
      fray_test_row_run (rules, fray_value_get_string (test, "id"), &error);
    g_assert_no_error (error);
  }
}

static void
assert_recipes_are_sound (const FrayRules *rules)
{
  g_autoptr (GPtrArray) problems = fray_problems_new ();

  fray_recipes_check (rules, problems);
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], NULL);
    g_test_message ("%s", line);
  }
  g_assert_cmpuint (problems->len, ==, 0);
}

/* The stat "heal" is a word of the description too, and a local name in a step. */
static void
test_recipes_follow (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'format': 'fray-pack', 'version': 2, 'id': 'p', 'stats': [{'id': 'heal'}], 'fighters': [{'id': 'mage'}],"
    "'recipes': [{'id': 'r', 'inputs': [{'id': 'who', 'type': 'fighter', 'default': 'mage'},"
    "                                   {'id': 'n', 'type': 'number'}],"
    "  'changes': [{'add': 'skills', 'as': 'new', 'row': {'description': 'heal for $$${n}s', 'steps': ["
    "                'let heal = $n', 'change user.heal by heal', 'grant $new to user']}},"
    "              {'edit': 'who', 'row': {'stats': {'heal': '$n'}}}]}]}");
  g_autoptr (FrayValue) wanted =
    json ("[{'add': 'skills', 'as': 'new', 'row': {'description': 'heal for $$${n}s', 'steps': ["
          "    'let heal = $n', 'change user.cure by heal', 'grant $new to user']}},"
          " {'edit': 'who', 'row': {'stats': {'cure': '$n'}}}]");
  g_autoptr (GPtrArray) uses = fray_uses_find (pack, "stats.heal");
  g_autoptr (FrayValue) cured = fray_rename (pack, "stats.heal", "cure", NULL);
  g_autoptr (FrayValue) bewitched = fray_rename (pack, "fighters.mage", "witch", NULL);

  g_assert_cmpuint (uses->len, ==, 3);
  g_assert_cmpstr (((FrayUse *) uses->pdata[2])->path, ==, "recipes.0.changes.1.row");
  g_assert_true (fray_value_equal (fray_path_get (cured, "recipes.r.changes"), wanted));
  g_assert_cmpstr (fray_value_string (fray_path_get (bewitched, "recipes.r.inputs.who.default")), ==,
                   "witch");
}

/* Renames one thing after another, and then plays. Each rename checks the pack twice, so of a large sample it
 * takes a seeded random selection; with -m thorough, everything. */
static void
test_sample (gconstpointer id)
{
  g_autoptr (FrayValue) pack = fray_samples_load (id);
  g_autoptr (FrayRules) rules = fray_rules_new_full (pack, TRUE, NULL);
  g_autoptr (GPtrArray) things = list_things (rules);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint all = things->len, most = g_test_thorough () ? all : WORK_ON_A_SAMPLE / all;

  while (things->len > most)
    g_ptr_array_remove_index (things, g_rand_int_range (dice, 0, (int) things->len));
  g_test_message ("%u of %u things", things->len, all);
  g_ptr_array_sort (things, compare_depths);
  for (guint i = 0; i < things->len; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) before = pack;
    g_autofree char *name = g_strdup_printf ("name_%u", things->len - i);
    const FraySymbol *thing = things->pdata[i];
    pack = fray_rename (before, thing->path, name, &error);
    /* It went with another that it is tied to. */
    if (!pack && thing->kind == FRAY_SYMBOL_LOCAL && error->code == FRAY_ERROR_UNKNOWN &&
        !fray_path_get (before, thing->path) &&
        g_regex_match_simple ("^(events|questions)\\.", thing->path, 0, 0)) {
      pack = g_steal_pointer (&before);
      continue;
    }
    g_assert_no_error (error);
    g_assert_false (fray_value_equal (pack, before));
  }

  g_autoptr (FrayRules) renamed = fray_rules_new (pack);
  assert_tests_pass (renamed);
  assert_recipes_are_sound (renamed);
  g_autofree char *got = describe_play (renamed), *wanted = describe_play (rules);
  g_assert_cmpstr (got, ==, wanted);
}

/* "fire" is a skill and an element, and each is on offer at some question. "legal" is an element, and a word.
 */
static void
test_choices_are_played (void)
{
  static const char *const cases[][3] = {
    { "skills.fire", "new", "['new', 'fire', 'hero:new', 'legal'] “legal” is not a legal answer" },
    { "choices.element.values.fire", "new",
      "['fire', 'new', 'hero:fire', 'legal'] “legal” is not a legal answer" },
    { "choices.element.values.legal", "new",
      "['fire', 'fire', 'hero:fire', 'new'] “new” is not a legal answer" },
    { "choices.element.values.fire", "wait",
      "['fire', 'wait', 'hero:fire', 'legal'] “legal” is not a legal answer" },
  };
  g_autoptr (FrayValue) pack = json (
    "{'format': 'fray-pack', 'version': 1, 'id': 'p', 'choices': [{'id': 'element', 'values': ['fire', 'legal']}],"
    "'fighters': [{'id': 'mage', 'skills': ['fire', 'wait']}], 'skills': [{'id': 'fire'}, {'id': 'wait'}],"
    "'questions': [{'id': 'move', 'options': 'skill'}, {'id': 'ward', 'options': 'element'}],"
    "'tests': [{'id': 't', 'sides': [{'id': 'red', 'fighters': [{'fighter': 'mage', 'as': 'hero'}]}],"
    "  'steps': [{'do': 'ask', 'question': 'move', 'who': 'hero', 'from': 'hero.skills'},"
    "    {'do': 'ask', 'question': 'ward', 'who': 'hero', 'from': '[element.fire, legal]'},"
    "    {'do': 'ask', 'question': 'move', 'who': 'hero', 'from': 'hero.skills'},"
    "    {'do': 'ask', 'question': 'move', 'who': 'hero', 'from': 'hero.skills'}],"
    "  'choices': ['fire', 'fire', 'hero:fire', 'legal'], 'fails': '“legal” is not a legal answer'}]}");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  assert_tests_pass (rules);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) renamed = fray_rename (pack, cases[i][0], cases[i][1], &error);
    g_assert_no_error (error);
    g_autofree char *choices =
      g_strdelimit (fray_json_write_line (fray_path_get (renamed, "tests.t.choices")), "\"", '\'');
    g_autofree char *got =
      g_strjoin (" ", choices, fray_value_string (fray_path_get (renamed, "tests.t.fails")), NULL);
    g_assert_cmpstr (got, ==, cases[i][2]);
  }
}

/* An empty id is in every text, at every byte. */
static void
test_empty_id_gets_a_name (void)
{
  g_autoptr (FrayValue) pack =
    json ("{'format': 'fray-pack', 'version': 1, 'id': 'p', 'skills': [{'id': ''}],"
          "'tests': [{'id': 't', 'fails': 'no', 'choices': ['go']}]}");
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) renamed = fray_rename (pack, "skills.", "chop", &error);
  g_assert_no_error (error);
  assert_json (fray_value_get (renamed, "skills"), "[{'id': 'chop'}]");
  assert_json (fray_value_get (renamed, "tests"), "[{'id': 't', 'fails': 'no', 'choices': ['go']}]");
}

static void
test_reset_follows_its_phase (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayValue) phased =
    fray_path_assign (duel, "rules.pay.steps=[{\"do\": \"phase\", \"id\": \"toll\", \"steps\": []}]", NULL);
  g_autoptr (FrayValue) pack = fray_path_assign (phased, "stats.energy.reset=toll", NULL);
  g_autoptr (FrayValue) renamed = fray_rename (pack, "rules.pay.steps.0", "fee", NULL);
  g_assert_cmpstr (fray_value_string (fray_path_get (renamed, "stats.energy.reset")), ==, "fee");
}

/* Optional triggers on both events ask one question, which reads their fields by name. */
static void
test_tied_fields_go_together (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'format': 'fray-pack', 'version': 1, 'id': 'p',"
    "'events': [{'id': 'hit', 'fields': [{'id': 'foe', 'type': 'fighter'}]}, {'id': 'seen', 'fields': [{'id': 'foe', 'type': 'fighter'}]}],"
    "'questions': [{'id': 'react', 'options': 'skill', 'params': [{'id': 'foe', 'type': 'fighter'}]}],"
    "'skills': [{'id': 'wary', 'triggers': [{'on': 'hit', 'ask': 'react', 'steps': []},"
    "  {'on': 'seen', 'ask': 'react', 'if': 'event.foe.standing', 'steps': []}]}]}");
  g_autoptr (GError) error = NULL;

  assert_sound (pack);
  g_autoptr (FrayValue) renamed = fray_rename (pack, "events.hit.fields.foe", "other", &error);
  g_assert_no_error (error);
  g_assert_cmpstr (fray_value_string (fray_path_get (renamed, "skills.wary.triggers.1.if")), ==,
                   "event.other.standing");
}

static void
test_bounds_follow (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayValue) pack = fray_path_assign (
    duel, "tests.running_away.bounds=[{\"statistic\": \"sides.player.win_rate\", \"min\": 0}]", NULL);
  g_autoptr (FrayValue) renamed = fray_rename (pack, "names.player", "home", NULL);
  g_assert_cmpstr (fray_value_string (fray_path_get (renamed, "tests.running_away.bounds.0.statistic")), ==,
                   "sides.home.win_rate");

  /* A measure may share its id with a side. */
  g_autoptr (FrayValue) measured =
    fray_path_assign (pack, "measures=[{\"id\": \"player\", \"value\": 1}]", NULL);
  g_autoptr (FrayValue) bounded =
    fray_path_assign (measured, "tests.running_away.bounds.0.statistic=measures.player.mean", NULL);
  g_autoptr (FrayValue) by_side = fray_rename (bounded, "names.player", "home", NULL);
  g_autoptr (FrayValue) by_measure = fray_rename (bounded, "measures.player", "one", NULL);
  g_assert_cmpstr (fray_value_string (fray_path_get (by_side, "tests.running_away.bounds.0.statistic")), ==,
                   "measures.player.mean");
  g_assert_cmpstr (fray_value_string (fray_path_get (by_measure, "tests.running_away.bounds.0.statistic")),
                   ==, "measures.one.mean");
}

/* A pack of text with one more rule, which has these @params and @steps. */
static FrayValue *
text_pack (const char *params, const char *steps)
{
  g_autofree char *text = g_strdup_printf (
    "{'format': 'fray-pack', 'version': 2, 'id': 'p', 'stats': [{'id': 'hp', 'kind': 'pool'}],"
    "'choices': [{'id': 'element', 'values': ['fire']}], 'effects': [{'id': 'burn'}],"
    "'rules': [{'id': 'wound', 'params': 'who: fighter, amount: number = 1', 'steps': ["
    "    'let lost = amount  # amount', 'change who.hp by -lost']},"
    "  {'id': 'main', 'steps': ['wound(actor,2)', 'wound(actor, amount: 3)', 'apply burn to actor']},"
    "  {'id': 'other', 'params': '%s', 'steps': [%s]}]}",
    params, steps);
  return json (text);
}

static void
test_text_is_renamed_in_place (void)
{
  static const char *const cases[][3] = {
    { "rules.wound.params.who", "rules.wound.params", "'new: fighter, amount: number = 1'" },
    { "rules.wound.params.who", "rules.main.steps",
      "['wound(actor,2)', 'wound(actor, amount: 3)', 'apply burn to actor']" },
    { "rules.wound.params.amount", "rules.wound.params", "'who: fighter, new: number = 1'" },
    { "rules.wound.params.amount", "rules.wound.steps",
      "['let lost = new  # amount', 'change who.hp by -lost']" },
    { "rules.wound.params.amount", "rules.main.steps",
      "['wound(actor,2)', 'wound(actor, new: 3)', 'apply burn to actor']" },
    { "rules.wound.steps.0.name", "rules.wound.steps",
      "['let new = amount  # amount', 'change who.hp by -new']" },
    { "rules.wound", "rules.main.steps", "['new(actor,2)', 'new(actor, amount: 3)', 'apply burn to actor']" },
    { "effects.burn", "rules.main.steps",
      "['wound(actor,2)', 'wound(actor, amount: 3)', 'apply new to actor']" },
  };
  /* Its variables are its own, and "burning" is another word. */
  g_autoptr (FrayValue) broken = text_pack ("", "'what is  this', '  lost who amount burning'");
  g_autoptr (FrayValue) sound = text_pack ("", "");

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    FrayValue *pack = i % 2 ? broken : sound;
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) renamed = fray_rename (pack, cases[i / 2][0], "new", &error);
    g_assert_no_error (error);
    assert_json (fray_path_get (renamed, cases[i / 2][1]), cases[i / 2][2]);
    assert_same (fray_path_get (renamed, "rules.other"), fray_path_get (pack, "rules.other"));
  }
}

/* Such a use stands in the way of deleting too. */
static void
test_a_use_that_an_error_hides_stops_a_rename (void)
{
  static const struct {
    const char *definition, *params, *steps, *place;
  } cases[] = {
    { "effects.burn", "", "'return', 'apply burn too actor'", "rules.other.steps.1" },
    { "effects.burn", "", "'if yes', '  apply burn to actor'", "rules.other.steps.0" },
    { "effects.burn", "", "'if yes', '  return', 'else:', '  apply burn to actor'", "rules.other.steps.0" },
    { "effects.burn", "", "'nothing(burn)'", "rules.other.steps.0.1" },
    { "stats.hp", "", "'let n = actor.max_hp + * 2'", "rules.other.steps.0.value" },
    { "stats.hp", "", "'let foe actor', 'change foe.hp by 1'", "rules.other.steps.1.what" },
    { "stats.hp", "foe: fihgter", "'say \\\"{foe.hp}\\\"'", "rules.other.steps.0.text" },
    { "rules.wound", "", "'wound(actor'", "rules.other.steps.0" },
    { "rules.wound.params.amount", "", "'wound(actor, amount: )'", "rules.other.steps.0" },
    { "rules.other.steps.0.name", "", "'let n = 1', 'if yes:', '  set n too 2'",
      "rules.other.steps.1.then.0" },
    { "choices.element", "a number, b: element", "", "rules.other.params" },
    { "choices.element", "a: element, b", "", "rules.other.params" },
    { "rules.other.params.a", "a: number, b", "", "rules.other.params" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayValue) pack = text_pack (cases[i].params, cases[i].steps);
    g_autoptr (GPtrArray) uses = fray_uses_find (pack, cases[i].definition);
    g_autoptr (GError) error = NULL;
    g_test_message ("%s %s", cases[i].params, cases[i].steps);
    const FrayUse *last = uses->pdata[uses->len - 1];
    g_assert_true (last->is_unread && !last->defines);
    g_assert_cmpstr (last->path, ==, cases[i].place);
    g_assert_null (fray_rename (pack, cases[i].definition, "new", &error));
    assert_contains (error->message, cases[i].place);
  }
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) samples = fray_samples_list ();

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/uses/everything-follows", test_everything_follows);
  g_test_add_func ("/uses/each-use-has-its-place", test_each_use_has_its_place);
  g_test_add_func ("/uses/unsafe-renames-are-refused", test_unsafe_renames_are_refused);
  g_test_add_func ("/uses/pack-with-problems-can-be-renamed", test_pack_with_problems_can_be_renamed);
  g_test_add_func ("/uses/reset-follows-its-phase", test_reset_follows_its_phase);
  g_test_add_func ("/uses/empty-id-gets-a-name", test_empty_id_gets_a_name);
  g_test_add_func ("/uses/choices-are-played", test_choices_are_played);
  g_test_add_func ("/uses/tied-fields-go-together", test_tied_fields_go_together);
  g_test_add_func ("/uses/recipes-follow", test_recipes_follow);
  g_test_add_func ("/uses/bounds-follow", test_bounds_follow);
  g_test_add_func ("/uses/text-is-renamed-in-place", test_text_is_renamed_in_place);
  g_test_add_func ("/uses/a-use-that-an-error-hides-stops-a-rename",
                   test_a_use_that_an_error_hides_stops_a_rename);
  for (char **id = samples; *id; id++) {
    g_autofree char *path = g_strconcat ("/uses/sample/", *id, NULL);
    g_test_add_data_func (path, *id, test_sample);
  }
  return g_test_run ();
}
