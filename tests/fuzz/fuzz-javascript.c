/* RPG Maker's damage formulas. Any text is translated or refused with a reason. A translation has no error in
 * the sample `classic`, and each of its literals leads back to the same number in the JavaScript. */
#include "fuzz.h"

#include "files/fray-file.h"
#include "formats/rpgmaker/fray-rpg-formula.h"
#include "model/fray-list-edit.h"

/* clang-format off */
static const char *const words[] = {
  "a.atk", "b.level", "b.mmp", "v[2]", "0", "2.5", "0x1f", "1e300", "x", "true", "+", "-", "*", "/", "%", "**", "^", "|",
  "&&", "||", "==", "!==", "<", "?", ":", "!", "~", "(", ")", "{", "}", ";", ",", "=", "+=", "if", "else", "var", "\n",
  "Math.random()", "Math.sqrt", "b.isStateAffected(2)", "b.addState(2)", ".clamp(1, 2)", "/*", "）", NULL };
static const char *const formulas[] = {
  "a.atk * 4 - b.def * 2",
  "Math.max( 1 , a.mat ** 2 / ( b.mdf + v[1] ) ) % 7 ^ ~ a.level",
  "b.isStateAffected(2) && ! a.isActor() ? Math.randomInt( 9 ) : b.level || - a.hpRate()",
  "var x = v[3] , Y ; if ( x >= 2 ) { Y = x ; b.gainHp( - x ) } else x += 1 ; x == 3 ? ( a.addState(2) , Y ) : x",
};
/* clang-format on */

static FrayValue *
get_classic (void)
{
  static FrayValue *classic;

  if (!classic) {
    g_autoptr (FrayValue) sample = fray_samples_load ("classic");
    classic = fray_map_with (sample, "tests", NULL);
  }
  return classic;
}

static const char *
name_state (double number, gpointer data)
{
  FRAY_VALUE_EACH (effect, fray_value_get (get_classic (), "effects"))
    if (number == 2 && !fray_value_get_bool (effect, "system"))
      return fray_value_get_string (effect, "id");
  return NULL;
}

static void
check_in_pack (const FrayRpgFormula *formula)
{
  g_autoptr (FrayValue) pack = fray_value_copy (get_classic ());
  g_autoptr (FrayValue) helpers = fray_rpg_formula_list_helpers ();
  FrayValue *rules = fray_value_put (pack, "rules", fray_value_copy (fray_value_get (pack, "rules")));
  FrayValue *skills = fray_value_put (pack, "skills", fray_value_copy (fray_value_get (pack, "skills")));
  FrayValue *skill = fray_value_append (skills, fray_value_new_map ());

  FRAY_VALUE_EACH (helper, helpers)
    fray_value_append (rules, fray_value_ref (helper));
  fray_value_add_string (skill, "id", "translated");
  fray_value_add_string (skill, "extends", "ability");
  fray_value_append (fray_value_add (skill, "rules", fray_value_new_list ()),
                     fray_rpg_formula_to_rule (formula));

  g_autoptr (FrayRules) checked = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (checked);
  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error)
      g_error ("%s: %s, in:\n%s", problem->path, problem->message, formula->text);
  }
}

static gboolean
run_javascript (GBytes *input)
{
  g_autofree char *bytes = fuzz_text (input);
  g_autofree char *source = g_utf8_make_valid (bytes, -1);
  FrayJsFault fault = { NULL };
  g_autoptr (FrayRpgFormula) formula = fray_rpg_formula_new (source, name_state, NULL, &fault);
  g_autoptr (FrayValue) reason = fault.reason;

  g_assert_true (!formula != !reason);
  if (!formula) {
    fuzz_check_text (g_strdup (fray_value_text (reason, NULL)));
    return FALSE;
  }
  for (guint i = 0; i < formula->literals->len; i++) {
    const FrayRpgLiteral *literal = &g_array_index (formula->literals, FrayRpgLiteral, i);
    char *end;
    g_assert_cmpfloat (g_ascii_strtod (source + literal->start, &end), ==,
                       g_ascii_strtod (formula->text + literal->at, NULL));
    g_assert_true (end == source + literal->start + literal->length);
  }
  check_in_pack (formula);
  return TRUE;
}

static void
seed_javascript (GPtrArray *seeds)
{
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++)
    g_ptr_array_add (seeds, fuzz_bytes (g_strdup (formulas[i])));
}

static GBytes *
mutate_javascript (GRand *dice, GBytes *input, GBytes *donor)
{
  return fuzz_mutate_pieces (dice, input, donor, " ", words);
}

const FuzzTarget fuzz_javascript = { "javascript",      run_javascript, seed_javascript,
                                     mutate_javascript, words,          150 };
