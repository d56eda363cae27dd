#include "typing.h"

#include "check/fray-rules.h"
#include "support/support.h"

static const char pack_text[] =
  "{'format': 'fray-pack', 'version': 2, 'id': 'p', 'constants': {'scale': 2},"
  "'choices': [{'id': 'element', 'values': ['fire', {'id': 'ice', 'name': 'Frost'}]}],"
  "'stats': [{'id': 'hp', 'kind': 'pool', 'description': 'What is left to lose'}, {'id': 'speed'},"
  "  {'id': 'weakness', 'kind': 'element'}, {'id': 'resist', 'per': 'element'}, {'id': 'gold', 'owner': 'side'}],"
  "'fighters': [{'id': 'wolf', 'tags': ['beast']}],"
  "'skills': [{'id': 'base', 'abstract': true, 'params': {'power': 1}, 'rules': [{'id': 'land', 'params': 'foe: fighter'}]},"
  "  {'id': 'chop', 'extends': 'base', 'params': {'power': 2}, 'steps': []},"
  "  {'id': 'hack', 'extends': 'chop', 'vars': {'swings': 'number'}, 'steps': []}],"
  "'cards': [{'id': 'gem'}], 'strategies': [{'id': 'wise'}],"
  "'effects': [{'id': 'burn', 'description': 'It hurts', 'params': {'heat': 1},"
  "    'triggers': [{'on': 'struck', 'steps': []}]}, {'id': 'poison'}, {'id': '中毒'}],"
  "'zones': [{'id': 'hand', 'owner': 'fighter'}, {'id': 'deck', 'owner': 'battle'}],"
  "'events': [{'id': 'struck', 'fields': 'who: fighter, ailment: effect, amount: number'}],"
  "'questions': [{'id': 'move', 'options': 'skill'}],"
  "'rules': [{'id': 'wound', 'name': {'en': 'Maul', 'zh_CN': '撕咬'}, 'description': 'Tears at a fighter',"
  "    'params': 'from: fighter, who: fighter, amount: number = 1', 'steps': ['change who.hp by -amount']},"
  "  {'id': 'worst', 'params': 'who: fighter', 'returns': 'effect', 'steps': ['return first(who.effects)']},"
  "  {'id': 'worth', 'params': 'who: fighter', 'returns': 'number', 'value': 'who.hp * scale'}],"
  "'tests': [{'id': 'trial', 'sides': [{'id': 'red', 'fighters': [{'fighter': 'wolf', 'as': 'hero'}]}], 'steps': []}]}";

FrayValue *
typing_pack (void)
{
  static FrayValue *pack;

  if (!pack) {
    pack = json (pack_text);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    const GPtrArray *problems = fray_rules_get_problems (rules);
    if (fray_problems_count_errors (problems) > 0)
      g_error ("%s", fray_problem_describe (problems->pdata[0], NULL));
  }
  return pack;
}

FrayTypedText
typing (const char *path, const char *text, guint *at)
{
  g_autoptr (GString) plain = g_string_new (text);
  FraySyntax syntax = FRAY_SYNTAX_FORMULA;

  *at = strcspn (text, "|");
  g_string_replace (plain, "|", "", 1);
  if (g_str_has_suffix (path, ".steps"))
    syntax = FRAY_SYNTAX_STEPS;
  else if (g_str_has_suffix (path, ".params") || g_str_has_suffix (path, ".fields"))
    syntax = FRAY_SYNTAX_PARAMS;
  else if (g_str_has_suffix (path, ".description"))
    syntax = FRAY_SYNTAX_MESSAGE;
  g_test_message ("%s: %s", path, text);
  return (FrayTypedText){ typing_pack (), path, syntax, g_intern_string (plain->str) };
}
