/* Help on hover, going to a definition, and renaming from there. In each text, "|" is the pointer. */
#include "typing.h"

#include "refactor/fray-rename.h"
#include "schema/fray-path.h"

#define SKILL "skills.chop.steps"

static FrayMeaning *
meaning_at (const char *path, const char *text)
{
  guint at = 0;
  FrayTypedText typed = typing (path, text, &at);
  return fray_meaning_at (&typed, at);
}

static void
test_words_are_explained (void)
{
  static const struct {
    const char *place, *text, *usage, *help, *path;
  } cases[] = {
    { SKILL, "re|move burn from user", "remove … [from …]", "Takes effects or skills away" },
    { SKILL, "count do|wn", "count down …",
      "Shortens effects by one round or turn, and removes those that run out" },
    { SKILL, "grant chop |to user", "grant … to …", "The fighter" },
    { SKILL, "let n = fl|oor(1)", "floor(x)", "Rounds down" },
    { SKILL, "let n = user.stan|ding", "standing: flag", "Whether it is on the field" },
    { SKILL, "let n = tar|get", "target: fighter" },
    { SKILL, "let n = sum(f in fighters, f|.hp)", "f: fighter" },
    { SKILL, "let n: fl|ag = yes", "flag", "Yes or no" },
    { SKILL, "change user.max_h|p by 1", "max_hp: number", "What is left to lose", "stats.hp" },
    { SKILL, "apply burn| to user", "burn: effect", "It hurts", "effects.burn" },
    { SKILL, "apply burn to user with he|at: 2", "heat: number", NULL, "effects.burn.params.heat" },
    { SKILL, "let n = pow|er", "power: number", NULL, "skills.chop.params.power" },
    { SKILL, "let n = i|ce", "ice: element", "Frost", "choices.element.values.ice" },
    { SKILL, "wo|und(user, target)", "wound(from: fighter, who: fighter, amount: number = 1)",
      "Tears at a fighter", "rules.wound" },
    { SKILL, "let n = wor|th(user)", "worth(who: fighter): number", NULL, "rules.worth" },
    { SKILL, "la|nd(user)", "land(foe: fighter)", NULL, "skills.base.rules.land" },
    { SKILL, "land(f|oe: user)", "foe: fighter", "land(foe: fighter)", "skills.base.rules.land.params.foe" },
    { SKILL, "emit str|uck", "struck(who: fighter, ailment: effect, amount: number)", NULL, "events.struck" },
    { SKILL, "if user is |#beast: return", "#beast", NULL, "fighters.wolf.tags.0" },
    { SKILL, "say “\\\"好\\n{sca|le}”", "scale: number = 2", NULL, "constants.scale" },
    { SKILL, "no such step\nlet n = user.sp|eed", "speed: number", NULL, "stats.speed" },
    { "rules.wound.steps", "let n = wh|o", "who: fighter", NULL, "rules.wound.params.who" },
    { "rules.wound.params", "a: list of ele|ment", "element", NULL, "choices.element" },
    { "events.struck.fields", "b|y: side", "by: side", NULL, "events.struck.fields.by" },
    { "rules.worth.value", "who.sp|eed", "speed: number", NULL, "stats.speed" },
    { "skills.hack.description", "For {sc|ale}", "scale: number = 2", NULL, "constants.scale" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayMeaning) meaning = meaning_at (cases[i].place, cases[i].text);
    g_assert_nonnull (meaning);
    g_assert_cmpstr (meaning->usage, ==, cases[i].usage);
    g_assert_cmpstr (meaning->help, ==, cases[i].help);
    g_assert_cmpstr (meaning->path, ==, cases[i].path);
    g_assert_true (!meaning->definition == !cases[i].path);
  }
}

static void
test_other_words_mean_nothing (void)
{
  static const char *const texts[] = { "|",           "# bu|rn",       "say \"bu|rn\"", "let n = nob|ody",
                                       "let n = 1|2", "let n = 1 |+ 2" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_null (meaning_at (SKILL, texts[i]));
}

/* Two variables have one name, and only the inner one is renamed. */
static void
test_a_variable_is_found_and_renamed (void)
{
  static const char *const texts[] = {
    "let v = 1 # v\nfor each v in fighters:\n  wound(v,   v|)\n  say \"v {v}\"\nlet w = v",
    "let v = 1 # v\nfor each |v in fighters:\n  wound(v,   v)\n  say \"v {v}\"\nlet w = v",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    guint at = 0;
    FrayTypedText typed = typing (SKILL, texts[i], &at);
    g_autoptr (FrayMeaning) meaning = fray_meaning_at (&typed, at);
    g_assert_cmpstr (meaning->usage, ==, "v: fighter");
    g_assert_cmpstr (meaning->path, ==, SKILL ".1.name");
    g_assert_cmpuint (meaning->defined.start, ==, strlen ("let v = 1 # v\nfor each "));
    g_assert_cmpuint (meaning->defined.end, ==, meaning->defined.start + 1);

    g_autoptr (GError) error = NULL;
    g_autoptr (FrayValue) pack = fray_path_set (typed.pack, SKILL, fray_lines_from_text (typed.text), NULL);
    g_autoptr (FrayValue) renamed = fray_rename (pack, meaning->definition, "foe", &error);
    g_assert_no_error (error);
    g_autofree char *text = fray_steps_to_text (fray_path_get (renamed, SKILL));
    g_assert_cmpstr (
      text, ==,
      "let v = 1 # v\nfor each foe in fighters:\n  wound(foe,   foe)\n  say \"v {foe}\"\nlet w = v");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/meaning/words-are-explained", test_words_are_explained);
  g_test_add_func ("/meaning/other-words-mean-nothing", test_other_words_mean_nothing);
  g_test_add_func ("/meaning/a-variable-is-found-and-renamed", test_a_variable_is_found_and_renamed);
  return g_test_run ();
}
