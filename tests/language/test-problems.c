/* Bad packs: each is a sound one with one mistake, and must get one problem, with its place and its cause. */
#include "drive/fray-test-row.h"
#include "schema/fray-path.h"
#include "support/support.h"

static const char sound[] =
  "{'format': 'fray-pack', 'version': 1, 'id': 'sound', 'constants': {'scale': 2},"
  "'choices': [{'id': 'element', 'values': ['fire', 'ice']}],"
  "'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'attack'}, {'id': 'might', 'formula': 'fighter.attack'},"
  "  {'id': 'kin', 'kind': 'element'}, {'id': 'gold', 'owner': 'side'}, {'id': 'spare'}],"
  "'tables': [{'id': 'edge', 'keys': ['element'], 'values': {'fire': 2}}],"
  "'fighters': [{'id': 'knight', 'skills': ['chop']}],"
  "'skills': [{'id': 'basic', 'params': {'power': 1}, 'rules': [{'id': 'worth', 'returns': 'number', "
  "'value': 1}]},"
  "  {'id': 'chop', 'extends': 'basic'}, {'id': 'fire', 'tags': ['hot']}],"
  "'cards': [{'id': 'slash', 'copies': [{}]}],"
  "'effects': [{'id': 'burn', 'vars': {'heat': 'number'}, 'modifiers': [{'stat': 'attack', 'add': 1}],"
  "  'triggers': [{'on': 'hit', 'steps': []}], 'answers': [{'query': 'price', 'value': 1}]}],"
  "'zones': [{'id': 'deck'}],"
  "'events': [{'id': 'hit', 'fields': [{'id': 'victim', 'type': 'fighter'}, {'id': 'amount', 'type': 'number'}]}],"
  "'queries': [{'id': 'price', 'returns': 'number'}],"
  "'questions': [{'id': 'pick', 'options': 'number'}, {'id': 'whom', 'options': 'fighter'}],"
  "'rules': [{'id': 'main', 'steps': ['emit hit', 'let cost = price()']},"
  "  {'id': 'try', 'params': [{'id': 'who', 'type': 'fighter'}], 'steps': [{'do': 'let', 'name': 'x', 'value': 1}]},"
  "  {'id': 'lucky', 'returns': 'flag', 'value': 'chance(0.5)'},"
  "  {'id': 'drain', 'params': [{'id': 'who', 'type': 'fighter'}], 'returns': 'number',"
  "   'steps': [{'do': 'set', 'what': 'who.hp', 'to': 0}, {'do': 'return', 'value': 1}]}],"
  "'strategies': [{'id': 'wise', 'priorities': [{'question': 'pick'}]}],"
  "'encounters': [{'id': 'meet', 'rule': 'main', 'deck': 'deck', 'sides': [{'id': 'red', 'fighters': [{'fighter': "
  "'knight'}]}]}]}";

/* clang-format off */

/* A formula, the part of it that is at fault, and the words. */
static const char *const formulas[][3] = {
  { "1 +", "+", "the formula ends where a number or a name should follow" },
  { "(1 + 2", "2", "“)”" },
  { "[1, 2 3]", "3", "expected “,” or “]”" },
  { "1 2", "2", "expected an operator" },
  { "1 + $", "$", "found “$”" },
  { "yes && no", "&", "in a formula, write “a and b” for that" },
  { "!yes", "!", "in a formula, write “not a” for that" },
  { "yes ? 1 : 2", "?", "in a formula, write “if(test, a, b)” for that" },
  { "round % 2", "%", "in a formula, write “mod(a, b)” for that" },
  { "(round)d6", "d6", "in a formula, write “dice(count, 6)” for that" },
  { "1 + 10 d20", "d20", "in a formula, write “10d20” for that" },
  { "1 + 4d6dl1", "4d6dl1", "or 4d6kh3 to keep the highest three" },
  { "2d0", "2d0", "at least one side" },
  { "2d6kh3", "2d6kh3", "keeps more dice than it rolls" },
  { "d20_bonus", "d20_bonus", "unknown name" },
  { "dice(4, 6, keep: 3)", "keep", "“dice” has no parameter called “keep”; write it as dice(count, sides[, keep_highest: n]" },
  { "dice(4, 6, keep_highest: 3, keep_lowest: 1)", "dice(4, 6, keep_highest: 3, keep_lowest: 1)", "but not both" },
  { "random(f in fighters)", "random(f in fighters)", "would name each member for a “weight”" },
  { "random(f in fighters, weight: f)", "f", "must be “number”" },
  { "floor(x: 1)", "x", "“floor” has no parameter called “x”" },
  { "drain(who, who: who)", "who", "“who” is given twice" },
  { "drain(who: who, who: who)", "who", "“who” is given twice" },
  { "drain(who, whom: who)", "whom", "“drain” has no parameter or field called “whom”; did you mean “who”?" },
  { "drain(who: who, 2)", "2", "a name and “:”" },
  { "random(1, 6)", "random(1, 6)", "write roll(lowest, highest)" },
  { "2 * attack", "attack", "did you mean “who.attack”?" },
  { "target.hp", "target", "the names here are: who" },
  { "who.", ".", "a name" },
  { "1e999", "1e999", "too large" },
  { "1 + scael", "scael", "unknown name “scael”; did you mean “scale”?" },
  { "2 * who.atack", "atack", "did you mean “attack”?" },
  { "who.gold", "gold", "“fighter” has no field “gold”" },
  { "fighters.hp", "fighters.hp", "unknown name “hp”" },
  { "who.allies.hp", "hp", "“list of fighter” has no field" },
  { "round.hp", "hp", "“round” is of type “number”, which has no field “hp”" },
  { "knight.might", "might", "“template” has no field" },
  { "1 + flor(2)", "flor", "did you mean “floor”?" },
  { "fire", "fire", "names both choices.element.values.fire and skills.fire" },
  { "1 + who", "who", "must be “number”, but it is “fighter”" },
  { "not who.hp", "who.hp", "must be “flag”, but it is “number”" },
  { "1 < 2 < 3", "1 < 2", "must be “number”, but it is “flag”" },
  { "not count(fighters)", "count(fighters)", "compare it with something" },
  { "2 * who.standing", "who.standing", "write if(…, 1, 0)" },
  { "drain(knight)", "knight", "name a fighter in the battle" },
  { "drain(who.allies)", "who.allies", "take one member with first(…)" },
  { "zzz", "zzz", "check the spelling, or add it to the pack" },
  { "who.kin = 1", "1", "must be “element”" },
  { "[1, who]", "who", "must be “number”" },
  { "if(yes, 1, who)", "who", "must be “number”" },
  { "fighters = fighters", "fighters = fighters", "lists cannot be compared" },
  { "who[1]", "who", "must be a list" },
  { "1 is chop", "1", "a fighter, skill, item, card or effect" },
  { "chop is first(who.skills)", "first(who.skills)", "compare values with “=”" },
  { "chop is #hit", "#hit", "no row has the tag “hit”" },
  { "#hot", "#hot", "a tag is not a value" },
  { "max(n in fighters, 1)", "n in fighters", "belongs at the start of a list function" },
  { "clamp(1, 2)", "clamp(1, 2)", "clamp(x, lowest, highest)" },
  { "find([1], yes)", "find([1], yes)", "use first(filter(…))" },
  { "base(who.slot)", "who.slot", "must be a stat" },
  { "drain()", "drain()", "lacks a value for “who”" },
  { "edge(ice, ice)", "edge(ice, ice)", "is given 2 values, but takes 1" },
  { "1 + main()", "main()", "gives no result" },
  { "hit(who, 1)", "hit(who, 1)", "cannot be called" },
  { "chop.wort()", "chop.wort()", "did you mean “worth”?" },
};

/* A step, the place within it, and the words. */
static const char *const steps[][3] = {
  { "{'do': 'chnage'}", ".do", "did you mean “change”?" },
  { "{'do': 'let', 'name': 'x'}", "", "the key “value” is missing" },
  { "{'do': 'let', 'name': 'x', 'value': 'none'}", ".name", "as in “let x: fighter = none”" },
  { "{'do': 'let', 'name': 'not', 'value': 1}", ".name", "a word of the formula language" },
  { "{'do': 'let', 'name': 'x', 'type': 'list of figher', 'value': '[who]'}", ".type", "did you mean “fighter”?" },
  { "{'do': 'if', 'test': 'who.hp', 'then': []}", ".test", "must be “flag”" },
  { "{'do': 'each', 'name': 'f', 'in': 'who', 'steps': []}", ".in", "must be a list" },
  { "{'do': 'each', 'name': 'f', 'in': 'fighters', 'steps': [{'do': 'set', 'what': 'f', 'to': 'who'}]}", ".steps.0.what", "cannot be set" },
  { "{'do': 'break'}", "", "outside any loop" },
  { "{'do': 'cancel'}", "", "outside any trigger" },
  { "{'do': 'inherited'}", "", "overrides none" },
  { "{'do': 'return', 'value': 1}", "", "give it a “returns” type" },
  { "{'do': 'drain'}", "", "“drain” lacks a value for “who”" },
  { "{'do': 'drain', 'who': 'who', 'whom': 1}", ".whom", "“drain” has no parameter or field called “whom”" },
  { "{'do': 'main', 'as': 'x'}", ".as", "gives no result" },
  { "{'do': 'set', 'what': 'who.might', 'to': 1}", ".what", "derived" },
  { "{'do': 'set', 'what': 'knight.hp', 'to': 1}", ".what", "a template cannot be changed" },
  { "{'do': 'set', 'what': 'scale', 'to': 1}", ".what", "cannot be set" },
  { "{'do': 'set', 'what': 'chop.power', 'to': 1}", ".what", "cannot be set" },
  { "{'do': 'set', 'what': 'who.kin', 'to': 1}", ".to", "must be “element”" },
  { "{'do': 'change', 'what': 'who.kin', 'by': 1}", ".what", "must be a number" },
  { "{'do': 'change', 'what': 'who.hp', 'by': 1, 'note': 1}", ".note", "must be a choice" },
  { "{'do': 'apply', 'effect': 'chop', 'to': 'who'}", ".effect", "must be “effect”, but it is “skill”" },
  { "{'do': 'apply', 'effect': 'burn', 'to': 'who', 'with': {'power': 1}}", ".with.power", "no parameter or variable" },
  { "{'do': 'place', 'who': 'who', 'at': 'dead'}", ".at", "not one of: field, bench" },
  { "{'do': 'move', 'what': 'who', 'to': 'deck'}", ".what", "must be “card”" },
  { "{'do': 'reveal', 'what': 'who.kin'}", ".what", "list of card" },
  { "{'do': 'emit', 'event': 'hti'}", ".event", "no “hti” among the events" },
  { "{'do': 'emit', 'event': 'hit', 'amont': 1}", ".amont", "did you mean “amount”?" },
  { "{'do': 'emit', 'event': 'hit', 'order': 'random(fighters)'}", ".order", "rolls dice" },
  { "{'do': 'ask', 'question': 'pick', 'who': 'who', 'from': 'fighters'}", ".from", "must be “list of number”" },
  { "{'do': 'ask', 'question': 'pick', 'who': 'who', 'from': '[1]', 'min': 1}", ".min", "add “at most”" },
  { "{'do': 'say'}", "", "either one text or a list" },
  { "{'do': 'say', 'text': {'en': '{who}', 'zh_CN': '{woh}'}}", ".text.zh_CN", "unknown name “woh”" },
  { "{'do': 'say', 'text': '{drain(who)}'}", ".text", "changes the battle" },
  { "{'do': 'expect', 'that': 'lucky()'}", ".that", "rolls dice" },
  { "{'do': 'finish', 'winners': 'who'}", ".winners", "must be “side”" },
};

/* A path, the value put there, the problem's place if that is another, and the words. */
static const char *const rows[][4] = {
  { "tables.edge", "{'id': 'edge', 'keys': ['number'], 'values': {'0.5': 1, '50%': 2}}", "tables.edge.values.50%", "“0.5” and “50%” are the same key" },
  { "tables.edge", "{'id': 'edge', 'keys': ['number'], 'values': {'0': 1, '-0': 2}}", "tables.edge.values.-0", "are the same key" },
  { "constants.odd", "'nonsense'", NULL, "is not a number, yes, no, or the name" },
  { "choices.element.values.2", "'none'", "choices.element", "a word of the formula language" },
  { "stats.spare.id", "'max_hp'", "stats.max_hp", "already names stats.hp" },
  { "stats.spare", "{'id': 'spare', 'min': 2, 'max': 1}", NULL, "“min” is above its “max”" },
  { "stats.spare.health", "true", "stats.spare", "only a pool can be health" },
  { "stats.spare.team", "true", "stats.spare", "must be a fighter’s choice" },
  { "stats.gold.hidden", "true", "stats.gold", "only a fighter’s stat can be hidden" },
  { "stats.kin.default", "'ise'", NULL, "did you mean “ice”?" },
  { "stats.spare.start", "1", NULL, "takes no “start”" },
  { "stats.spare.entry", "'roll(1, 6)'", NULL, "rolls dice" },
  { "stats.spare.formula", "'drain(fighter)'", NULL, "changes the battle" },
  { "stats.spare", "{'id': 'spare', 'kind': 'list of fighter', 'entry': '[fighter]'}", "stats.spare.entry", "takes no “entry”" },
  { "stats.spare.reset", "'ruond'", NULL, "no phase named “ruond”" },
  { "choices.1", "{'id': 'card'}", "choices.card", "a built-in type" },
  { "records", "[{'id': 'side'}]", "records.side", "a built-in type" },
  { "zones.deck.active", "true", "zones.deck", "only a fighter’s zone can be active" },
  { "skills.chop.rules", "[{'id': 'break'}, {'id': 'go', 'steps': [{'do': 'break'}]}]", "skills.chop.rules.go.steps.0", "cannot call a row’s rule of that name" },
  { "encounters.meet.sets", "['extra']", "encounters.meet.sets.0", "no card is of a set named" },
  { "encounters.meet.sides.red.fighters", "[{'fighter': 'knight', 'as': 'a'}, {'fighter': 'knight', 'as': 'a'}]", "encounters.meet.sides.red.fighters.1", "already called “a”" },
  { "tables.edge.values.wind", "1", NULL, "is not of type “element”" },
  { "tables.edge.values.ice", "'much'", NULL, "must be a number" },
  { "fighters.knight.stats.gold", "1", NULL, "the owner of the stat “gold” is “side”" },
  { "fighters.knight.stats.might", "1", NULL, "derived" },
  { "fighters.knight.skills.0", "'chpo'", NULL, "no “chpo” among the skills" },
  { "fighters.1", "{'id': 'knight'}", "fighters.#1", "used twice" },
  { "fighters.knight.skils", "[]", NULL, "did you mean “skills”?" },
  { "skills.fire.extends", "'fire'", NULL, "ends up extending itself" },
  { "skills.chop.params.power", "'ice'", NULL, "is not of type “number”" },
  { "skills.chop.steps_define", "'land'", NULL, "no row has a rule named “land”" },
  { "skills.chop.rules", "[{'id': 'worth', 'returns': 'flag', 'value': 1}]", "skills.chop.rules.worth", "must be those of skills.basic.rules.worth" },
  { "skills.chop", "{'id': 'chop', 'steps': [{'do': 'main'}], 'rules': [{'id': 'use'}]}", "skills.chop.steps", "already has a rule “use”" },
  { "skills.chop.aim", "true", NULL, "needs “targets”" },
  { "skills.chop", "{'id': 'chop', 'aim': true, 'targets': 'random(fighters, 1)'}", "skills.chop.targets", "rolls dice" },
  { "skills.chop.requires", "[{'that': 'lucky()'}]", "skills.chop.requires.0.that", "rolls dice" },
  { "skills.fire.description", "'{power}'", NULL, "unknown name “power”" },
  { "effects.burn.vars.power", "'flag'", NULL, "a name has one type in all rows" },
  { "effects.burn.modifiers.0.stat", "'hp'", NULL, "the maximum of its pool" },
  { "effects.burn.modifiers.0.stat", "'atack'", NULL, "did you mean “attack”?" },
  { "effects.burn.modifiers.0", "{'stat': 'attack'}", NULL, "give it “add”, “multiply”, “override”" },
  { "effects.burn.modifiers.0.add", "'roll(1, 2)'", NULL, "rolls dice" },
  { "effects.burn.triggers.0.holder_is", "'amount'", NULL, "and “amount” is not one" },
  { "effects.burn.triggers.0.if", "'drain(holder) > 0'", NULL, "changes the battle" },
  { "effects.burn.triggers.0.ask", "'whom'", NULL, "list of fighter" },
  { "effects.burn.answers.0.value", "'drain(holder)'", NULL, "changes the battle" },
  { "effects.burn.answers.0", "{'query': 'price'}", NULL, "either “value” or “refuse”" },
  { "effects.burn.answers.0", "{'query': 'price', 'refuse': 'No'}", NULL, "whose result is a flag" },
  { "zones.1", "{'id': 'attack'}", "zones.attack", "already names stats.attack" },
  { "events.hit.fields.amount.id", "'order'", "events.hit", "has a meaning of its own in “emit”" },
  { "questions.pick.using", "true", "questions.pick", "must be a skill, item or card" },
  { "questions.pick.requires", "[{'that': 'drain(who) > 0'}]", "questions.pick.requires.0.that", "changes the battle" },
  { "rules.lucky.id", "'move'", "rules.move", "a built-in verb" },
  { "rules.lucky.id", "'edge'", "rules.edge", "already names tables.edge" },
  { "rules.lucky.steps", "[{'do': 'main'}]", "rules.lucky", "either “value” or “steps”" },
  { "rules.try.params.who.id", "'on'", "rules.try.params.on.id", "has a meaning of its own" },
  { "rules.try.params", "{'who': 'fighter'}", NULL, "a list" },
  { "rules.try.params.who", "{'id': 'who'}", NULL, "“type” is missing" },
  { "rules.try.params", "[{'id': 'who', 'type': 'fighter'}, {'id': 'who', 'type': 'side'}]", "rules.try.params.#1", "used twice" },
  { "rules.try.lifeline_name", "'Crowd'", NULL, "no lifeline of its own" },
  { "rules.try.defaults.whom", "1", NULL, "for no parameter of the rule" },
  { "rules.drain.steps.1", "{'do': 'return'}", NULL, "must return a value" },
  { "strategies.wise.id", "'random'", "strategies.random", "is built in" },
  { "strategies.wise.extends", "'wise'", NULL, "ends up extending itself" },
  { "strategies.wise.priorities.0.score", "'drain(who)'", NULL, "changes the battle" },
  { "strategies.wise.priorities.0.if", "'lucky()'", NULL, "give the line a “weight”" },
  { "strategies.wise.steps", "['let luck = d6']", "strategies.wise.steps.0.value", "rolls dice" },
  { "strategies.wise.steps", "['let best = option']", "strategies.wise.steps.0.value", "the names here are: who" },
  { "strategies.wise.priorities.0.steps", "['let lost = drain(who)']", "strategies.wise.priorities.0.steps.0.value", "changes the battle" },
  { "strategies.wise.priorities.0.steps", "['return 1']", "strategies.wise.priorities.0.steps.0", "can only name values" },
  { "rules.main.steps", "['continue']", "rules.main.steps.0", "to end the rule, write “return”" },
  { "rules.main.steps", "['repeat yes times: break']", "rules.main.steps.0.times", "must be “number”" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'chances': ['lucky: yes', 'lucky: maybe']}]", "tests.t.chances.1", "not “maybe”" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': ['x: 1', 'chop: 2', 'luky: 3']}]", "tests.t.rolls.2", "did you mean “lucky”?" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': ['x: 1.5']}]", "tests.t.rolls.0", "a forced roll is a whole number" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': ['dek: slash']}]", "tests.t.rolls.0", "did you mean “deck”?" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': ['deck: slash+slsh']}]", "tests.t.rolls.0", "did you mean “slash”?" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'edits': [{'at': '1', 'shuffle': 'slash'}]}]", "tests.t.edits.0.shuffle", "a zone and its top cards" },
  { "encounters.meet.extends", "'meet'", NULL, "ends up extending itself" },
  { "encounters.meet.rule", "'try'", NULL, "can have no parameters" },
  { "encounters.meet.sides", "[]", "encounters.meet", "needs “sides”" },
  { "encounters.meet.constants.scael", "1", NULL, "did you mean “scale”?" },
  { "encounters.meet.constants.scale", "true", NULL, "must be “number”" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'chances': [true, 'no', 'maybe']}]", "tests.t.chances.2", "not one of: yes, no" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': [-1, '2', 2.5]}]", "tests.t.rolls.2", "expected a whole number" },
  { "tests", "[{'id': 't', 'encounter': 'meet', 'rolls': 3}]", "tests.t.rolls", "expected a list" },
  { "skills.chop.requires", "[{'that': 'user.hp > 1'}]", NULL, "nothing checks these requirements; turn on “using”" },
  { "skills.chop", "{'id': 'chop', 'targets': 'user.enemies', 'aim': true}", "skills.chop.targets", "nothing reads these targets; turn on “using”" },
  { "effects.burn.duration", "2", NULL, "no rule has a “count down” step" },
  { "cards.1", "{'id': 'idle'}", "cards.idle.copies", "in no battle; give it “copies”" },
  { "encounters.meet", "{'id': 'meet', 'rule': 'main', 'sides': [{'id': 'red'}]}", "encounters.meet.deck", "no card is in play" },
  { "encounters.meet.limit_winners", "['blue']", "encounters.meet.limit_winners.0", "no such side" },
  { "encounters.meet.zones.deck", "['slahs:1']", "encounters.meet.zones.deck.0", "no card named “slahs”" },
  { "encounters.meet.sides.red.strategy", "'persno'", NULL, "did you mean “person”?" },
  { "encounters.meet.sides.red.id", "'battle'", "encounters.meet.sides.battle", "names the battle itself" },
};
/* clang-format on */

/* Takes @value. @part, if given, is the text that the problem must point at. */
static void
expect_problem (const char *path, FrayValue *value, const char *place, const char *part, const char *words)
{
  g_autoptr (FrayValue) base = json (sound);
  g_autoptr (FrayValue) pack = fray_path_set (base, path, value, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  const FrayProblem *problem = problems->len == 1 ? problems->pdata[0] : NULL;
  g_autofree char *pointed =
    problem && part ? g_strndup (fray_value_string (value) + problem->start, problem->end - problem->start)
                    : NULL;

  if (problem && strcmp (problem->path, place) == 0 && strstr (problem->message, words) &&
      g_strcmp0 (pointed, part) == 0)
    return;
  g_test_fail ();
  g_test_message ("wanted at %s [%s]: %s", place, part ? part : "", words);
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *found = fray_problem_describe (problems->pdata[i], NULL);
    g_test_message ("  found [%s] %s", pointed ? pointed : "", found);
  }
}

static void
test_sound_pack_has_none (void)
{
  g_autoptr (FrayValue) pack = json (sound);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_assert_cmpuint (fray_rules_get_problems (rules)->len, ==, 0);
}

static void
test_bad_formulas_are_reported (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    expect_problem ("rules.try.steps.0.value", fray_value_new_string (formulas[i][0]),
                    "rules.try.steps.0.value", formulas[i][1], formulas[i][2]);
}

static void
test_bad_steps_are_reported (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    g_autofree char *place = g_strconcat ("rules.try.steps.0", steps[i][1], NULL);
    expect_problem ("rules.try.steps.0", json (steps[i][0]), place, NULL, steps[i][2]);
  }
}

static void
test_bad_rows_are_reported (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    expect_problem (rows[i][0], json (rows[i][1]), rows[i][2] ? rows[i][2] : rows[i][0], NULL, rows[i][3]);
}

/* It draws only a warning, so the pack runs. Nothing of the item may land in the row that comes next. */
static void
test_item_stats_stay_out_of_the_next_row (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'format': 'fray-pack', 'version': 1, 'id': 'worn', 'stats': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}, "
    "{'id': 'd'}],"
    "'fighters': [{'id': 'knight'}], 'items': [{'id': 'sword', 'stats': {'a': 5, 'b': 5, 'c': 5, 'd': 5}}],"
    "'effects': [{'id': 'burn', 'vars': {'heat': 'number'}}],"
    "'tests': [{'id': 'try', 'sides': [{'id': 'red'}], 'steps': [],"
    "  'expect': ['sword is item and burn.heat = 0 and burn.rounds = 0 and knight.a = 0 and not "
    "knight.skills']}]}");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (fray_rules_get_problems (rules)->len, ==, 1);
  fray_test_row_run (rules, "try", &error);
  g_assert_no_error (error);
}

/* A pack's tests match any part of a failure's words, so advice may only follow them all. */
static void
test_advice_follows_a_battles_failure (void)
{
  g_autoptr (FrayValue) base = json (sound);
  g_autoptr (FrayValue) pack = fray_path_set (
    base, "tests", json ("[{'id': 't', 'encounter': 'meet', 'steps': ['let x = 1 / round']}]"), NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;

  g_assert_false (fray_test_row_run (rules, "t", &error));
  assert_contains (error->message, "division by zero, in “1 / round”\n");
  assert_contains (strrchr (error->message, '\n'), "Keep the divisor above 0");
}

#define SET_ATTACK(formula) "{'do': 'set', 'what': 'who.attack', 'to': '" formula "'}"

/* Each pair is steps, and whether they make a modifier permanent by way of a variable, a rule or a stat. */
static void
test_permanent_modifiers_draw_a_warning (void)
{
  static const struct {
    const char *steps;
    gboolean bakes;
  } cases[] = {
    { "{'do': 'let', 'name': 'old', 'value': 'who.attack'}, {'do': 'set', 'what': 'who.attack', 'to': 'old + 1'}",
      TRUE },
    { "{'do': 'set', 'what': 'who.attack', 'to': 'who.might'}", TRUE },
    { "{'do': 'let', 'name': 'old', 'value': 'base(who.attack)'}, {'do': 'set', 'what': 'who.attack', 'to': 'old'}",
      FALSE },
    { "{'do': 'let', 'name': 'n', 'value': 'if(who.attack > 5, 1, 2)'}, {'do': 'set', 'what': 'who.attack', 'to': 'n'}",
      FALSE },
    { "{'do': 'set', 'what': 'who.attack', 'to': 'who.attack + 1'}", FALSE },
    { "{'do': 'set', 'what': 'who.spare', 'to': 'who.attack'}," SET_ATTACK ("who.spare + 1"), TRUE },
    { "{'do': 'change', 'what': 'who.spare', 'by': 'who.might'}," SET_ATTACK ("who.spare"), TRUE },
    { "{'do': 'set', 'what': 'who.side.gold', 'to': 'who.attack'},"
      "{'do': 'set', 'what': 'who.spare', 'to': 'who.side.gold + who.spare'}," SET_ATTACK ("who.spare"),
      TRUE },
    { "{'do': 'set', 'what': 'first(who.effects).heat', 'to': 'who.attack'}," SET_ATTACK (
        "first(who.effects).heat"),
      TRUE },
    { "{'do': 'set', 'what': 'who.spare', 'to': 'base(who.attack)'}," SET_ATTACK ("who.spare + 1"), FALSE },
    { "{'do': 'change', 'what': 'who.hp', 'by': '-who.attack'}," SET_ATTACK ("who.max_hp - who.hp"), FALSE },
  };
  g_autoptr (FrayValue) pack = json (sound);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *list = g_strdup_printf ("[%s]", cases[i].steps);
    g_autoptr (FrayValue) changed = fray_path_set (pack, "rules.try.steps", json (list), NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (changed);
    const GPtrArray *problems = fray_rules_get_problems (rules);

    g_assert_cmpuint (problems->len, ==, cases[i].bakes);
    if (cases[i].bakes)
      assert_contains (((const FrayProblem *) problems->pdata[0])->message,
                       "modifiers of “attack” permanent");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/problems/sound-pack-has-none", test_sound_pack_has_none);
  g_test_add_func ("/problems/bad-formulas-are-reported", test_bad_formulas_are_reported);
  g_test_add_func ("/problems/bad-steps-are-reported", test_bad_steps_are_reported);
  g_test_add_func ("/problems/bad-rows-are-reported", test_bad_rows_are_reported);
  g_test_add_func ("/problems/item-stats-stay-out-of-the-next-row", test_item_stats_stay_out_of_the_next_row);
  g_test_add_func ("/problems/permanent-modifiers-draw-a-warning", test_permanent_modifiers_draw_a_warning);
  g_test_add_func ("/problems/advice-follows-a-battles-failure", test_advice_follows_a_battles_failure);
  return g_test_run ();
}
