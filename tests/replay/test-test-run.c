/* Tests as runs for the debugger. */
#include "record/fray-test-run.h"

#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "support/support.h"

/* Their inputs have forced rolls, leftover questions, steps of their own and failures among them. */
static void
test_a_recorded_test_runs_again (gconstpointer sample)
{
  g_autoptr (FrayValue) pack = fray_samples_load (sample);

  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests")) {
    g_autoptr (GError) error = NULL;
    g_autofree char *verdict = NULL;
    g_autoptr (FrayRun) run =
      fray_test_record (pack, fray_value_get_string (test, "id"), &verdict, NULL, &error);

    g_assert_no_error (error);
    g_assert_nonnull (run->trace);
    if (g_str_equal (sample, "duel"))
      g_assert_cmpstr (verdict, ==, NULL);

    g_autoptr (FrayRun) again = fray_run_again (run->replay, NULL, FALSE, NULL, &error);
    g_assert_no_error (error);
    g_assert_true (
      fray_value_equal (fray_value_get (again->replay, "rounds"), fray_value_get (run->replay, "rounds")));
  }
}

static void
test_a_test_named_like_an_encounter_is_still_the_test (void)
{
  g_autoptr (FrayValue) homework = fray_samples_load ("homework");
  g_autoptr (FrayValue) pack =
    fray_path_set (homework, "tests.drain_heals_half.id", json ("'practice'"), NULL);
  g_autofree char *verdict = NULL;
  g_autoptr (FrayRun) run = fray_test_record (pack, "practice", &verdict, NULL, NULL);
  g_autoptr (FrayRun) again = fray_run_again (run->replay, NULL, FALSE, NULL, NULL);

  assert_contains (verdict, "found: pupil.hp = 100");
  g_assert_cmpuint (again->questions->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/test-run/a-recorded-test-runs-again/duel", "duel", test_a_recorded_test_runs_again);
  g_test_add_data_func ("/test-run/a-recorded-test-runs-again/homework", "homework",
                        test_a_recorded_test_runs_again);
  g_test_add_func ("/test-run/a-test-named-like-an-encounter",
                   test_a_test_named_like_an_encounter_is_still_the_test);
  return g_test_run ();
}
