/* The reference pages and the fixtures against the program's own tables: nothing built in may be missing from
 * either. tests/docs runs the pages' examples. */
#include "base/fray-json.h"
#include "check/fray-functions.h"
#include "replay/fray-format.h"
#include "schema/fray-place.h"
#include "schema/fray-schema.h"
#include "syntax/fray-pack-tree.h"

#include <string.h>

static char *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, folder, name, NULL);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_assert_nonnull (file);
  return g_strndup (g_mapped_file_get_contents (file), g_mapped_file_get_length (file));
}

/* All the fixtures, with their steps as maps. */
static char *
read_fixtures (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "language/packs", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GString *all = g_string_new (NULL);

  for (const char *name = NULL; (name = g_dir_read_name (folder));) {
    g_autofree char *text = read_file ("language/packs", name);
    g_autoptr (FrayValue) pack = fray_json_parse_text (text, NULL);
    g_autoptr (FrayValue) tree = fray_pack_tree (pack);
    g_autofree char *line = fray_json_write_line (tree);
    g_string_append (all, line);
  }
  return g_string_free (all, FALSE);
}

/* Takes @text. */
static char *
replace_all (char *text, const char *expression, const char *replacement)
{
  g_autofree char *taken = text;
  g_autoptr (GRegex) regex = g_regex_new (expression, 0, 0, NULL);

  return g_regex_replace_literal (regex, taken, -1, 0, replacement, 0, NULL);
}

/* A verb's pattern as verbs.md shows it, with X for each blank. */
static char *
describe_form (const FrayShape *verb)
{
  char *form = g_strdup (verb->pattern);

  form = replace_all (form, " \\{\\+\\w+\\}|\\|\\w+", "");
  form = replace_all (form, "\\{\\w+\\}", "X");
  return replace_all (form, "\\(\\)", "(…)");
}

static void
test_every_verb_is_documented_and_tested (void)
{
  g_autofree char *page = replace_all (read_file ("../docs", "verbs.md"), "[A-Z]{2,}", "X");
  g_autofree char *fixtures = read_fixtures ();

  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++) {
    g_autofree char *step = g_strdup_printf ("{ \"do\": \"%s\"", verb->name);
    g_autofree char *form = describe_form (verb);
    g_autofree char *block = g_strdup_printf ("\n```text\n%s\n```\n", form);
    g_autofree char *heading = g_strdup_printf ("\n### %s\n", verb->name);
    g_autofree char *name = g_strdup_printf ("`%s` (", verb->name);
    const char *start = strstr (page, block), *end = start ? strstr (start, "\n##") : NULL;
    g_autofree char *section = end ? g_strndup (start, end - start) : g_strdup ("");

    if (!strstr (fixtures, step))
      g_test_fail_printf ("the verb %s is missing from the fixtures", verb->name);
    if (!strstr (section, "\n```fray\n"))
      g_test_fail_printf ("verbs.md lacks the form “%s”, with an example after it", form);
    if (!strstr (page, heading) && !strstr (page, name))
      g_test_fail_printf ("verbs.md does not say that a map's verb is %s", verb->name);
    /* Every step has the first two keys. */
    for (const FrayField *field = verb->fields + 2; field->key; field++) {
      g_autofree char *key = g_strdup_printf ("`%s`", field->key);
      if (!strstr (section, key))
        g_test_fail_printf ("verbs.md does not explain the key %s of %s", key, verb->name);
    }
  }
}

static void
assert_reserved (const char *verb, const char *keys)
{
  g_autoptr (GString) found = g_string_new (NULL);
  for (const FrayField *field = fray_schema_verb (verb)->fields; field->key; field++)
    g_string_append_printf (found, "%s%s", found->len ? " " : "", field->key);
  g_assert_cmpstr (found->str, ==, keys);
}

/* No rule may be named as a verb, nor a parameter as one of these keys. So one more of either would break
 * some pack of version 1, unless the checker first learns to let the pack's name win. */
static void
test_no_new_name_is_reserved (void)
{
  guint verbs = 0;

  /* A new verb is named so that no rule can be, as "repeat-times" is. */
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    verbs += fray_id_is_valid (verb->name);
  g_assert_cmpuint (verbs, ==, 32);
  assert_reserved (NULL, "do if on as");
  assert_reserved ("emit", "do if event order as");
  assert_reserved ("ask", "do if question who from optional min max ordered as target_as");
}

static gboolean
names_cards (FrayResultType type)
{
  for (const FrayFormatKey *key = fray_format_result_keys (type); key->name; key++)
    if (key->holds == FRAY_HOLDS_CARD_ID)
      return TRUE;
  return FALSE;
}

/* A side's view copies any other type of result as it is, which would show a card that lies face down. */
static void
test_results_with_cards_are_redacted (void)
{
  for (FrayResultType type = 0; type <= FRAY_RESULT_UNKNOWN; type++) {
    gboolean is_redacted =
      type == FRAY_RESULT_MOVE || type == FRAY_RESULT_SHUFFLE || type == FRAY_RESULT_REVEAL;
    g_assert_cmpint (names_cards (type), ==, is_redacted);
  }
}

static void
test_every_function_is_documented_and_tested (void)
{
  g_autofree char *formulas = read_file ("../docs", "formulas.md"),
                  *boards = read_file ("../docs", "boards.md");
  g_autofree char *page = g_strconcat (formulas, boards, NULL), *fixtures = read_fixtures ();
  const char *name = NULL, *usage = NULL, *help = NULL;

  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++) {
    g_autofree char *row = g_strdup_printf ("\n| `%s` |", usage), *call = g_strdup_printf ("\\b%s\\(", name);
    if (!strstr (page, row))
      g_test_fail_printf ("%s is missing from formulas.md and boards.md", usage);
    if (!g_regex_match_simple (call, fixtures, G_REGEX_RAW, 0))
      g_test_fail_printf ("%s is missing from the fixtures", usage);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reference/every-verb-is-documented-and-tested",
                   test_every_verb_is_documented_and_tested);
  g_test_add_func ("/reference/results-with-cards-are-redacted", test_results_with_cards_are_redacted);
  g_test_add_func ("/reference/every-function-is-documented-and-tested",
                   test_every_function_is_documented_and_tested);
  g_test_add_func ("/reference/no-new-name-is-reserved", test_no_new_name_is_reserved);
  return g_test_run ();
}
