/* What the window needs of the long studies: progress, partial results and cancelling. test_audit.py has the
 * rest. */
#include "balance/fray-audit.h"
#include "balance/fray-batch.h"
#include "balance/fray-report.h"
#include "files/fray-file.h"
#include "support/support.h"

typedef FrayValue *(*Study) (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable,
                             GError **error);

static FrayValue *
race_pairs (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable, GError **error)
{
  return fray_line_ups (rules, simulation, NULL, 2, cancellable, error);
}

/* Red always begins, so there is something to find. */
static FrayRules *
open_ring (void)
{
  g_autoptr (FrayFile) file = fray_file_open (
    g_test_get_filename (G_TEST_DIST, "balance", "ring.fray.json", NULL), FRAY_FILE_PACK, NULL, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (file->root);

  return fray_variant_with_number (rules, "constants.red_begins", 1, NULL);
}

static void
test_watched (gconstpointer data)
{
  Study study = *(const Study *) data;
  g_autoptr (FrayRules) rules = open_ring ();
  FrayProgress progress = { .is_watched = TRUE };
  g_autoptr (FrayValue) watched =
    study (rules, &(FraySimulation){ "bout", 200, 1, 3, .progress = &progress }, NULL, NULL);
  g_autoptr (FrayValue) alone = study (rules, &(FraySimulation){ "bout", 200, 1, 1 }, NULL, NULL);
  g_autoptr (FrayValue) partial = fray_progress_take_partial (&progress);

  g_assert_nonnull (alone);
  g_assert_true (fray_value_equal (watched, alone));
  g_assert_null (fray_value_get (alone, "partial"));
  g_assert_cmpfloat_with_epsilon ((double) progress.done / (double) progress.total, 1, 0.15);

  g_autofree char *headline = fray_report_headline (partial, fray_rules_get_pack (rules));
  g_assert_nonnull (strstr (headline, "so far"));
  /* It was handed out before anything was confirmed, and has not grown since. */
  g_assert_cmpuint (fray_value_length (fray_value_get (partial, "findings")), ==, 0);
}

typedef struct {
  FrayProgress progress;
  GCancellable *cancellable;
} Watch;

static gpointer
cancel_once_begun (gpointer data)
{
  Watch *watch = data;

  while (watch->progress.done < 1000)
    g_usleep (1000);
  g_cancellable_cancel (watch->cancellable);
  return NULL;
}

static void
test_cancelled (gconstpointer data)
{
  Study study = *(const Study *) data;
  g_autoptr (FrayRules) rules = open_ring ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Watch watch = { .cancellable = cancellable };
  GThread *thread = g_thread_new ("watch", cancel_once_begun, &watch);
  FraySimulation simulation = { "bout", FRAY_MOST_SEARCH_BATTLES, 1, 2, .progress = &watch.progress };

  g_assert_null (study (rules, &simulation, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  static const Study audit = fray_audit, line_ups = race_pairs;

  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/audit/watched", &audit, test_watched);
  g_test_add_data_func ("/audit/cancelled", &audit, test_cancelled);
  g_test_add_data_func ("/line-ups/watched", &line_ups, test_watched);
  g_test_add_data_func ("/line-ups/cancelled", &line_ups, test_cancelled);
  return g_test_run ();
}
