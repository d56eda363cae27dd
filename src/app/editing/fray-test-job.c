/* Runs a pack's tests on another thread, and gives each failure as a problem. */
#include "app/editing/fray-test-job.h"

#include "balance/fray-marking.h"
#include "base/fray-task.h"
#include "model/fray-route.h"

#include <glib/gi18n.h>

/* With the first line of @message; the test's own page has the rest. Where that line begins with a place in
 * the test, the problem is at that place. */
static void
add_failure (GPtrArray *failures, FrayValue *root, guint index, const char *message)
{
  g_autofree char *line = g_strndup (message, strcspn (message, "\n"));
  char *colon = g_str_has_prefix (line, "tests.") ? strstr (line, ": ") : NULL;

  if (colon)
    *colon = '\0';
  g_autofree char *route = colon ? fray_route_from_path (root, line, NULL) : fray_route_item ("tests", index);
  g_autofree char *cause = fray_route_retell (root, colon ? colon + 2 : line);
  fray_problems_add (failures, FALSE, route, 0, g_strdup_printf (_ ("It fails: %s"), cause));
}

GPtrArray *
fray_test_job_list_failures (FrayValue *root, FrayValue *results)
{
  GPtrArray *failures = fray_problems_new ();

  FRAY_VALUE_EACH (result, results)
    if (!fray_value_get_bool (result, "ok"))
      add_failure (failures, root, result_index, fray_value_get_string (result, "message"));
  return failures;
}

static void
run_tests (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const FrayQuery *query = data;
  /* One core is left to the window. */
  FrayTestLimits limits = { .jobs = MAX (g_get_num_processors (), 2) - 1, .cancellable = cancellable };

  if (g_task_return_error_if_cancelled (task))
    return;

  g_autoptr (FrayRules) rules = fray_rules_new (query->root);
  g_task_return_pointer (task, fray_tests_run (rules, NULL, &limits, NULL),
                         (GDestroyNotify) fray_value_unref);
}

void
fray_test_job_start (gpointer owner, FrayValue *root, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = fray_task_new_latest (owner, done);

  fray_query_attach (task, root, NULL);
  fray_task_run (task, run_tests);
}
