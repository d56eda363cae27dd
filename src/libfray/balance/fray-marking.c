/* Runs tests into results. In marking, whatever is wrong with a pack stays that pack's, and whatever is wrong
 * with a test stays that test's. */
#include "balance/fray-marking.h"

#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-upgrade.h"

#include <glib/gi18n.h>

/* A time limit */

typedef struct {
  GAsyncQueue *finished;
  GCancellable *stop;
  guint seconds;
} Watch;

/* Gives whether the time ran out. */
static gpointer
keep_watch (gpointer data)
{
  Watch *watch = data;

  if (g_async_queue_timeout_pop (watch->finished, (guint64) watch->seconds * G_USEC_PER_SEC))
    return GINT_TO_POINTER (FALSE);
  g_cancellable_cancel (watch->stop);
  return GINT_TO_POINTER (TRUE);
}

static void
pass_on_cancel (GCancellable *cancelled, gpointer stop)
{
  g_cancellable_cancel (stop);
}

/* The work limit stops an endless loop within a round. This stops a battle of many slow rounds. */
static gboolean
run_in_time (FrayRules *rules, const char *id, const FrayTestLimits *limits, GError **error)
{
  if (limits->seconds == 0)
    return fray_test_run (rules, id, limits->jobs, limits->cancellable, error);

  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  Watch watch = { finished, stop, limits->seconds };
  GThread *watcher = g_thread_new ("time limit", keep_watch, &watch);
  gulong handler = limits->cancellable
                     ? g_cancellable_connect (limits->cancellable, G_CALLBACK (pass_on_cancel), stop, NULL)
                     : 0;
  gboolean passed = fray_test_run (rules, id, limits->jobs, stop, error);

  g_cancellable_disconnect (limits->cancellable, handler);
  g_async_queue_push (finished, &watch);
  if (!g_thread_join (watcher))
    return passed;
  /* Even a test that expects a failure has not passed by being stopped. */
  g_clear_error (error);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
               ngettext ("tests.%s: it was stopped after %u second; look for a battle that never ends",
                         "tests.%s: it was stopped after %u seconds; look for a battle that never ends",
                         limits->seconds),
               id, limits->seconds);
  return FALSE;
}

/* Results */

const char *
fray_test_title (const FrayValue *test)
{
  const char *description = fray_value_text (fray_value_get (test, "description"), NULL);

  return description && *description ? description : fray_value_name (test);
}

static FrayValue *
describe_test (FrayValue *test)
{
  FrayValue *described = fray_value_new_map ();

  fray_value_add_string (described, "id", fray_value_get_string (test, "id"));
  fray_value_add (described, "description", fray_value_ref (fray_value_get (test, "description")));
  return described;
}

/* @message is NULL if it passed. */
static FrayValue *
result_new (FrayValue *test, const char *message)
{
  FrayValue *result = describe_test (test);

  fray_value_add (result, "ok", fray_value_new_bool (message == NULL));
  fray_value_add_string (result, "message", message);
  return result;
}

static FrayValue *
run_test (FrayRules *rules, FrayValue *test, const FrayTestLimits *limits)
{
  g_autoptr (GError) failure = NULL;

  if (!g_cancellable_set_error_if_cancelled (limits->cancellable, &failure))
    run_in_time (rules, fray_value_get_string (test, "id"), limits, &failure);
  return result_new (test, failure ? failure->message : NULL);
}

/* Takes @results. */
static void
add_results (FrayValue *report, FrayValue *results)
{
  guint passed = 0;

  FRAY_VALUE_EACH (result, results)
    passed += fray_value_get_bool (result, "ok");
  fray_value_add_number (report, "passed", passed);
  fray_value_add_number (report, "failed", fray_value_length (results) - passed);
  fray_value_add (report, "tests", results);
}

FrayValue *
fray_tests_run (FrayRules *rules, const char *const *wanted, const FrayTestLimits *limits, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);
  FrayValue *tests = fray_value_get (pack, "tests");
  gboolean wants_all = !wanted || !wanted[0];

  for (guint i = 0; !wants_all && wanted[i]; i++) {
    if (fray_value_find (tests, wanted[i]))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no test “%s”"), wanted[i]);
    return NULL;
  }

  FrayValue *report = fray_value_new_map ();
  FrayValue *results = fray_value_new_list ();
  FRAY_VALUE_EACH (test, tests)
    if (wants_all || g_strv_contains (wanted, fray_value_get_string (test, "id")))
      fray_value_append (results, run_test (rules, test, limits));
  fray_value_add_string (report, "pack", fray_value_get_string (pack, "id"));
  add_results (report, results);
  return report;
}

/* Marking */

gboolean
fray_marking_check_tests (FrayValue *teacher, GError **error)
{
  FrayValue *tests = fray_value_get (teacher, "tests");
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  if (fray_value_kind (tests) != FRAY_VALUE_LIST || fray_value_length (tests) == 0) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_PACK, _ ("the pack has no tests to mark by"));
    return FALSE;
  }
  FRAY_VALUE_EACH (test, tests) {
    const char *id = fray_value_get_string (test, "id");
    if (id && fray_id_is_valid (id) && g_hash_table_add (ids, (gpointer) id))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK, _ ("tests.%u: each test needs an id of its own"),
                 test_index);
    return FALSE;
  }
  return TRUE;
}

FrayValue *
fray_marking_swap_tests (FrayValue *student, FrayValue *tests)
{
  /* The teacher's steps may be text, which only the current version has. */
  g_autoptr (FrayValue) current = fray_pack_upgrade (student, NULL);

  return fray_path_set (current, "tests", fray_value_ref (tests), NULL);
}

/* The test of @tests that @problem is in, or NULL. */
static FrayValue *
find_test_at_fault (FrayValue *tests, const FrayProblem *problem)
{
  g_auto (GStrv) parts = g_strsplit (problem->path, ".", 3);

  return g_strv_length (parts) >= 2 && g_str_equal (parts[0], "tests") ? fray_path_get (tests, parts[1])
                                                                       : NULL;
}

/* Checks @student with the @tests. One that has an error there, as when it names a skill that the student has
 * not written, is left out, and @faults gets its message. Gives NULL and the pack's own first error if it has
 * any. */
static FrayRules *
check_with_tests (FrayValue *student, FrayValue *tests, GHashTable *faults, char **pack_error)
{
  g_autoptr (FrayValue) sound = fray_value_new_list ();
  guint n_faults = g_hash_table_size (faults);

  FRAY_VALUE_EACH (test, tests)
    if (!g_hash_table_contains (faults, test))
      fray_value_append (sound, fray_value_ref (test));

  g_autoptr (FrayValue) pack = fray_marking_swap_tests (student, sound);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  const FrayProblem *own = NULL;
  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (!problem->is_error)
      continue;

    FrayValue *test = find_test_at_fault (sound, problem);
    if (test && !g_hash_table_contains (faults, test))
      g_hash_table_insert (faults, test, g_strdup_printf ("%s: %s", problem->path, problem->message));
    if (!test && !own)
      own = problem;
  }
  if (g_hash_table_size (faults) > n_faults)
    return check_with_tests (student, tests, faults, pack_error);
  if (!own)
    return g_steal_pointer (&rules);
  *pack_error = *own->path ? g_strdup_printf ("%s: %s", own->path, own->message) : g_strdup (own->message);
  return NULL;
}

FrayValue *
fray_marking_mark (FrayValue *teacher, const char *name, FrayValue *student, const GError *unread,
                   const FrayTestLimits *limits)
{
  FrayValue *tests = fray_value_get (teacher, "tests");
  g_autoptr (GHashTable) faults = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree char *pack_error = student ? NULL : g_utf8_make_valid (unread->message, -1);
  g_autoptr (FrayRules) rules = student ? check_with_tests (student, tests, faults, &pack_error) : NULL;
  g_autofree char *shown_name = g_utf8_make_valid (name, -1);
  FrayValue *report = fray_value_new_map ();
  FrayValue *results = fray_value_new_list ();

  FRAY_VALUE_EACH (test, tests) {
    const char *fault = pack_error ? pack_error : g_hash_table_lookup (faults, test);
    fray_value_append (results, fault ? result_new (test, fault) : run_test (rules, test, limits));
  }
  fray_value_add_string (report, "file", shown_name);
  fray_value_add_string (report, "error", pack_error);
  add_results (report, results);
  return report;
}

FrayValue *
fray_marking_join (FrayValue *teacher, FrayValue *marked)
{
  FrayValue *report = fray_value_new_map ();
  FrayValue *tests = fray_value_add (report, "tests", fray_value_new_list ());
  guint passed = 0;

  FRAY_VALUE_EACH (test, fray_value_get (teacher, "tests"))
    fray_value_append (tests, describe_test (test));
  FRAY_VALUE_EACH (pack, marked)
    passed += fray_value_get_number (pack, "failed", 0) == 0;
  fray_value_add_number (report, "passed", passed);
  fray_value_add_number (report, "failed", fray_value_length (marked) - passed);
  fray_value_add (report, "packs", fray_value_copy (marked));
  return report;
}
