#include "support.h"

#include "base/fray-json.h"

#include <math.h>

FrayValue *
json (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  FrayValue *value = fray_json_parse_text (quoted, &error);
  g_assert_no_error (error);
  return value;
}

FrayValue *
small_pack (void)
{
  return json (
    "{'format': 'fray-pack', 'version': 1, 'id': 'small', 'name': 'Small', 'constants': {'scale': 50},\n"
    "'stats': [{'id': 'hp', 'kind': 'pool'}, {'id': 'speed', 'default': 3},\n"
    "  {'id': 'weather', 'kind': 'choice', 'owner': 'battle', 'values': ['sun', 'rain']}],\n"
    "'fighters': [{'id': 'knight', 'name': 'Knight', 'stats': {'hp': 30}, 'skills': ['chop']},\n"
    "  {'id': '007', 'stats': {'hp': 7}}, {'id': 'slime', 'stats': {'hp': 8}}],\n"
    "'skills': [{'id': 'base', 'params': {'cost': 1}, 'steps_define': 'land',\n"
    "  'requires': [{'that': 'user.hp > cost', 'else': 'Too weak'}, {'that': true}],\n"
    "  'rules': [{'id': 'land', 'params': [{'id': 'user', 'type': 'fighter'}, {'id': 'foe', 'type': 'fighter'}], 'steps': []}]},\n"
    "  {'id': 'chop', 'name': 'Chop', 'extends': 'base', 'params': {'power': 2},\n"
    "  'steps': [{'do': 'hurt', 'who': 'foe', 'amount': 'power', 'as': 'dealt'}],\n"
    "  'triggers': [{'on': 'hit', 'if': 'holder.hp > 0', 'steps': [{'do': 'cancel'}]}]}],\n"
    "'events': [{'id': 'hit', 'fields': [{'id': 'who', 'type': 'fighter'}]}],\n"
    "'rules': [{'id': 'alive', 'params': [{'id': 'who', 'type': 'fighter'}], 'value': 'who.hp > 0'},\n"
    "  {'id': 'main', 'steps': [{'do': 'while', 'test': true, 'steps': [\n"
    "    {'do': 'if', 'test': 'a', 'then': [{'do': 'emit', 'event': 'hit', 'who': 'b'}],\n"
    "     'else': [{'do': 'apply', 'if': 'c', 'effect': 'e', 'to': 'b', 'with': {'x': 1.5}}]}]},\n"
    "    {'do': 'finish'}]}],\n"
    "'encounters': [{'id': 'meet', 'rule': 'main', 'sides': [{'id': 'red', 'fighters': ['knight']}]}]}");
}

static char *
random_text (GRand *dice)
{
  static const char *const pieces[] = { "a",    "Z",    " ", "\"", "\\", "/",       "//", "\n", "\r", "\t",
                                        "\037", "\177", "é", "决", "😀",  "\\u0041", ",",  "]",  "}" };
  GString *text = g_string_new (NULL);
  for (int left = g_rand_int_range (dice, 0, 8); left > 0; left--)
    g_string_append (text, pieces[g_rand_int_range (dice, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

FrayValue *
random_value (GRand *dice, guint depth)
{
  int kind = g_rand_int_range (dice, 0, depth > 0 ? 10 : 6);
  g_autofree char *text = random_text (dice);
  double fraction = g_rand_double_range (dice, -1, 1);

  switch (kind) {
  case 0:
    return fraction < -0.5 ? fray_value_new_null () : fray_value_new_bool (fraction > 0);
  case 1:
    return fray_value_new_number (round (fraction * 1000) / 10);
  case 2:
    return fray_value_new_number (ldexp (fraction, g_rand_int_range (dice, -1070, 1020)));
  case 3:
    return fray_value_new_number (round (ldexp (fraction, g_rand_int_range (dice, 0, 70))));
  case 4:
  case 5:
    return fray_value_new_string (text);
  default:
    break;
  }
  FrayValue *container = kind % 2 ? fray_value_new_list () : fray_value_new_map ();
  for (int left = g_rand_int_range (dice, 0, 7); left > 0; left--) {
    g_autofree char *key = kind % 2 ? NULL : random_text (dice);
    fray_value_put (container, key, random_value (dice, depth - 1));
  }
  return container;
}

void
assert_json (const FrayValue *value, const char *expected)
{
  g_autoptr (FrayValue) wanted = json (expected);
  g_autofree char *got_text = fray_json_write_line (value);
  g_autofree char *wanted_text = fray_json_write_line (wanted);
  g_assert_nonnull (value);
  g_assert_cmpstr (got_text, ==, wanted_text);
}

void
assert_contains (const char *text, const char *part)
{
  if (!text || !strstr (text, part))
    g_error ("“%s” is not in “%s”", part, text ? text : "(null)");
}
