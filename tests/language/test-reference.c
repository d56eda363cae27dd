/* The reference pages and the fixtures against the program's own tables: nothing built in may be missing from
 * either, and the pages' examples must fit the verbs. */
#include "formula/fray-functions.h"
#include "model/fray-json.h"
#include "model/fray-schema.h"

#include <string.h>

static char *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, folder, name, NULL);
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_assert_nonnull (file);
  return g_strndup (g_mapped_file_get_contents (file), g_mapped_file_get_length (file));
}

static char *
read_fixtures (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "language/packs", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  GString *all = g_string_new (NULL);

  for (const char *name = NULL; (name = g_dir_read_name (folder));) {
    g_autofree char *text = read_file ("language/packs", name);
    g_string_append (all, text);
  }
  return g_string_free (all, FALSE);
}

static void
assert_example_fits (const char *start, const FrayShape *verb)
{
  g_autofree char *text = g_strndup (start, strcspn (start, "`"));
  g_autoptr (FrayValue) step = fray_json_parse_text (text, NULL);

  g_assert_nonnull (step);
  for (const FrayField *field = verb->fields; field->key; field++)
    g_assert_true (!field->required || fray_value_get (step, field->key));
  for (guint i = 0; fray_value_key_at (step, i); i++)
    g_assert_true (verb->open || fray_shape_field (verb, fray_value_key_at (step, i)));
}

static void
test_verbs (void)
{
  g_autofree char *page = read_file ("../docs", "rules.md"), *fixtures = read_fixtures ();

  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++) {
    g_autofree char *step = g_strdup_printf ("{ \"do\": \"%s\"", verb->name);
    g_autofree char *row = g_strconcat ("\n| `", step, NULL);
    const char *example = strstr (page, row);
    if (example && strstr (fixtures, step))
      assert_example_fits (strchr (example, '{'), verb);
    else
      g_test_fail_printf ("the verb %s is missing from %s", verb->name,
                          example ? "the fixtures" : "rules.md");
  }
}

static void
test_functions (void)
{
  g_autofree char *page = read_file ("../docs", "formulas.md"), *fixtures = read_fixtures ();
  const char *name = NULL, *usage = NULL, *help = NULL;

  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++) {
    g_autofree char *row = g_strdup_printf ("\n| `%s` |", usage), *call = g_strdup_printf ("\\b%s\\(", name);
    if (!strstr (page, row))
      g_test_fail_printf ("%s is missing from formulas.md", usage);
    if (!g_regex_match_simple (call, fixtures, 0, 0))
      g_test_fail_printf ("%s is missing from the fixtures", usage);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reference/verbs", test_verbs);
  g_test_add_func ("/reference/functions", test_functions);
  return g_test_run ();
}
