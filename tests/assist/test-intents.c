/* The list of steps to insert. */
#include "typing.h"

#include "check/fray-rules-private.h"
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "support/support.h"

static GPtrArray *
list_at (const char *path, const char *text)
{
  guint at = 0;
  FrayTypedText typed = typing (path, text, &at);
  return fray_intents_list (&typed, at);
}

static const FrayIntent *
best (const GPtrArray *intents, const char *query)
{
  g_autoptr (GPtrArray) found = fray_intents_search (intents, query);

  g_assert_cmpuint (found->len, >, 0);
  return found->pdata[0];
}

static void
test_steps_are_found_by_intent (void)
{
  static const char *const cases[][2] = {
    { "damage", "change target.hp by -10" },
    { "deal some DAMAGE", "change target.hp by -10" },
    { "healing", "change target.hp by 10" },
    { "summ", "create wolf in user.side" },
    { "status", "apply burn to target" },
    { "remove status", "remove burn from target" },
    { "super", "inherited" },
    { "draw card", "move first(deck) to user.hand" },
    { "wound", "wound(from: user, who: target, amount: 1)" },
    { "maul", "wound(from: user, who: target, amount: 1)" },
    { "tears", "wound(from: user, who: target, amount: 1)" },
    { "咬", "wound(from: user, who: target, amount: 1)" },
    { "用力撕咬", "wound(from: user, who: target, amount: 1)" },
    { "land", "land(foe: target)" },
    { "worst", "worst(who: target) as outcome" },
  };
  g_autoptr (GPtrArray) intents = list_at ("skills.chop.steps", "|");
  g_autoptr (GPtrArray) all = fray_intents_search (intents, " "),
                        none = fray_intents_search (intents, "xyzzy");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i][0]);
    g_assert_cmpstr (best (intents, cases[i][0])->text, ==, cases[i][1]);
  }
  g_assert_cmpuint (all->len, ==, intents->len);
  g_assert_cmpuint (none->len, ==, 0);
}

static void
test_blanks_are_named (void)
{
  g_autoptr (GPtrArray) intents = list_at ("skills.chop.steps", "|");
  const FrayIntent *damage = best (intents, "damage");
  g_autoptr (GString) shown = g_string_new (NULL);

  for (guint i = 0; i < damage->blanks->len; i++) {
    FrayBlank blank = g_array_index (damage->blanks, FrayBlank, i);
    g_string_append_printf (shown, "%s=%.*s;", blank.name, (int) (blank.span.end - blank.span.start),
                            damage->text + blank.span.start);
  }
  g_assert_cmpstr (shown->str, ==, "What=target.hp;By=10;");
}

static void
test_first_values_are_in_scope (void)
{
  static const char *const cases[][3] = {
    { "effects.burn.triggers.0.steps", "|", "change holder.hp by -10" },
    { "rules.wound.steps", "|", "change who.hp by -10" },
    { "tests.trial.steps", "|", "change hero.hp by -10" },
    { "rules.worst.steps", "for each foe in who.enemies:\n  |", "change foe.hp by -10" },
    { "rules.worst.steps", "for each foe in who.enemies:\n  break\n|", "change who.hp by -10" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) intents = list_at (cases[i][0], cases[i][1]);
    g_assert_cmpstr (best (intents, "damage")->text, ==, cases[i][2]);
  }
}

/* Each step that is offered after the lines @before passes the check there. Gives the list of them. */
static GPtrArray *
check_every_step (FrayValue *pack, const char *path, const char *before)
{
  GPtrArray *intents = fray_intents_list (&(FrayTypedText){ pack, path, .text = before }, strlen (before));

  for (guint i = 0; i < intents->len; i++) {
    g_autofree char *text = g_strconcat (before, ((FrayIntent *) intents->pdata[i])->text, NULL);
    g_autoptr (FrayValue) edited = fray_path_set (pack, path, fray_lines_from_text (text), NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (edited);

    if (fray_problems_count_errors (fray_rules_get_problems (rules)) > 0) {
      g_test_message ("%s: %s", path, text);
      g_test_fail ();
    }
  }
  return intents;
}

static gboolean
offers (const GPtrArray *intents, const char *start)
{
  for (guint i = 0; i < intents->len; i++)
    if (g_str_has_prefix (((FrayIntent *) intents->pdata[i])->text, start))
      return TRUE;
  return FALSE;
}

static void
test_every_step_passes_the_check (void)
{
  g_autoptr (GPtrArray) plain = check_every_step (typing_pack (), "skills.hack.steps", "");
  g_autoptr (GPtrArray) in_loop = check_every_step (typing_pack (), "skills.hack.steps", "while no:\n  ");
  g_autoptr (GPtrArray) in_trigger = check_every_step (typing_pack (), "effects.burn.triggers.0.steps", "");
  const char *path = g_test_get_filename (G_TEST_DIST, "language", "packs", "boards.fray.json", NULL);
  g_autoptr (FrayFile) boards = fray_file_open (path, FRAY_FILE_PACK, NULL, NULL);
  g_autoptr (GPtrArray) on_board = check_every_step (boards->root, "rules.wound.steps", "");

  g_assert_false (offers (plain, "walk") || offers (plain, "break") || offers (plain, "cancel"));
  g_assert_true (offers (in_loop, "break") && offers (in_trigger, "cancel"));
  /* Every other verb has a step that fits a skill, or a board. */
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++) {
    g_autofree char *start = g_strndup (verb->intents->text, strcspn (verb->intents->text, "{"));
    if (!offers (in_loop, start) && !offers (in_trigger, start) && !offers (on_board, start) &&
        !g_str_has_prefix (start, "return"))
      g_test_fail_printf ("%s", start);
  }
}

static void
test_steps_fit_the_pack (void)
{
  g_autoptr (FrayValue) party = fray_samples_load ("party");
  g_autoptr (GPtrArray) intents = check_every_step (party, "items.potion.steps", "");

  /* A potion has an amount already, the first event has a field, and there are no cards. */
  g_assert_true (offers (intents, "let amount_2 = "));
  g_assert_true (offers (intents, "emit ") && offers (intents, "ask "));
  g_assert_false (offers (intents, "shuffle"));
}

static void
test_an_empty_pack_has_steps_that_parse (void)
{
  g_autoptr (FrayValue) pack = json ("{'rules': [{'id': 'main'}]}");
  g_autoptr (GPtrArray) intents =
    fray_intents_list (&(FrayTypedText){ pack, "rules.main.steps", .text = "" }, 0);

  for (guint i = 0; i < intents->len; i++) {
    g_autoptr (FrayParsed) parsed = fray_steps_parse (((FrayIntent *) intents->pdata[i])->text);
    g_assert_cmpuint (fray_value_length (parsed->tree), ==, 1);
    g_assert_cmpstr (fray_value_get_string (fray_value_at (parsed->tree, 0), FRAY_KEY_ERROR), ==, NULL);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/intents/steps-are-found-by-intent", test_steps_are_found_by_intent);
  g_test_add_func ("/intents/blanks-are-named", test_blanks_are_named);
  g_test_add_func ("/intents/first-values-are-in-scope", test_first_values_are_in_scope);
  g_test_add_func ("/intents/every-step-passes-the-check", test_every_step_passes_the_check);
  g_test_add_func ("/intents/steps-fit-the-pack", test_steps_fit_the_pack);
  g_test_add_func ("/intents/an-empty-pack-has-steps-that-parse", test_an_empty_pack_has_steps_that_parse);
  return g_test_run ();
}
