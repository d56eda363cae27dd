/* Records a test. Its replay names the test as its encounter, so it can be run again and forked like any
 * other. */
#include "record/fray-test-run.h"

#include "base/fray-error.h"
#include "drive/fray-test-row.h"
#include "record/fray-run-private.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

static gboolean
names_a_battle (FrayValue *pack, const char *id)
{
  return fray_value_find (fray_value_get (pack, "encounters"), id) ||
         fray_value_find (fray_value_get (pack, "campaigns"), id);
}

/* @pack with no test but @test. That gets another id if an encounter has the same, which would win. */
static FrayValue *
with_only (FrayValue *pack, FrayValue *test)
{
  g_autoptr (GString) id = g_string_new (fray_value_get_string (test, "id"));
  FrayValue *tests = fray_value_new_list ();

  while (names_a_battle (pack, id->str))
    g_string_append (id, "_test");
  fray_value_append (tests, fray_path_set (test, "id", fray_value_new_string (id->str), NULL));
  return fray_path_set (pack, "tests", tests, NULL);
}

FrayRun *
fray_test_record (FrayValue *pack, const char *id, char **verdict, GCancellable *cancellable, GError **error)
{
  FrayValue *test = fray_value_find (fray_value_get (pack, "tests"), id);

  if (!test) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no test “%s”"), id);
    return NULL;
  }

  g_autoptr (FrayValue) alone = with_only (pack, test);
  g_autoptr (FrayRules) rules = fray_rules_new (alone);
  const char *own_id = fray_value_string (fray_path_get (alone, "tests.#0.id"));
  g_autoptr (FrayProgram) program =
    fray_program_new (rules, own_id, FRAY_PROGRAM_OBSERVED | FRAY_PROGRAM_TEST, error);
  FrayValue *row = program ? fray_program_get_encounter (program) : NULL;
  g_autoptr (FrayScript) script = row ? fray_test_row_read_script (row, error) : NULL;
  if (!script)
    return NULL;

  /* A replay stops at a question only if that is a person's. */
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  FRAY_VALUE_EACH (side, script->waiting_sides ? fray_value_get (row, "sides") : NULL)
    g_strv_builder_add (builder, fray_value_get_string (side, "id"));

  g_auto (GStrv) people = g_strv_builder_end (builder);
  FrayRunRequest request = { own_id, fray_test_row_read_seed (row), .people = (const char *const *) people,
                             .trace = TRUE };
  FrayRun *run = fray_run_play (rules, program, &request, script, cancellable, error);
  if (!verdict)
    return run;

  g_autoptr (GError) failure = NULL;
  if (run)
    fray_test_row_run_cancellable (rules, own_id, cancellable, &failure);
  *verdict = failure ? g_strdup (failure->message) : NULL;
  return run;
}
