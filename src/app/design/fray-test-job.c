#include "app/design/fray-test-job.h"

#include "app/design/fray-route.h"
#include "balance/fray-lab.h"

#include <glib/gi18n.h>

static gpointer
run_tests (FrayValue *root, const char *const *unused, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (root);
  GPtrArray *failures = fray_problems_new ();
  /* One core is left to the window. */
  guint jobs = MAX (g_get_num_processors (), 2) - 1;

  FRAY_VALUE_EACH (test, fray_value_get (root, "tests")) {
    g_autoptr (GError) failure = NULL;
    if (g_cancellable_is_cancelled (cancellable) ||
        fray_test_run (rules, fray_row_value_id (test), jobs, cancellable, &failure))
      continue;
    g_autofree char *route = fray_route_item ("tests", test_index);
    g_autofree char *cause = fray_route_retell (root, failure->message);
    /* The test's own page has the rest. */
    cause[strcspn (cause, "\n")] = '\0';
    fray_problems_add (failures, FALSE, route, 0, g_strdup_printf (_ ("It fails: %s"), cause));
  }
  return failures;
}

void
fray_test_job_start (gpointer owner, FrayValue *root, FrayJobDone done)
{
  fray_job_start (owner, root, NULL, run_tests, (GDestroyNotify) g_ptr_array_unref, done);
}
