/* Running a pack's tests, and marking many packs by the tests of another. Safe on any thread.
 *
 * A test's result is a map of "id", "description" (as the test has it), "ok", and "message" (if it fails). */
#pragma once

#include "check/fray-rules.h"

#include <gio/gio.h>

/* What a test has to finish in when packs are marked, unless the teacher gives it longer. */
#define FRAY_MARKING_SECONDS 10

typedef struct {
  guint jobs;    /* Threads for a test's bounds; 0 is one for each core. */
  guint seconds; /* For each test; 0 is no limit. */
  GCancellable *cancellable;
} FrayTestLimits;

/* Runs the tests whose ids are @wanted, or with none all. Gives "pack", "passed", "failed" and "tests". */
FrayValue *fray_tests_run (FrayRules *rules, const char *const *wanted, const FrayTestLimits *limits,
                           GError **error);
/* What a result or a test is called in a report: its description, or else its id. */
const char *fray_test_title (const FrayValue *test);

/* Fails unless the pack @teacher has tests, each with an id of its own. */
gboolean fray_marking_check_tests (FrayValue *teacher, GError **error);
/* @student with the list @tests in place of its own. */
FrayValue *fray_marking_swap_tests (FrayValue *student, FrayValue *tests);
/* Runs the tests of @teacher on @student, the pack in the file @name. Gives "file", "passed", "failed" and
 * "tests". If the pack cannot run, every test fails, and "error" says why. A NULL @student could not be read,
 * for the reason @unread. */
FrayValue *fray_marking_mark (FrayValue *teacher, const char *name, FrayValue *student, const GError *unread,
                              const FrayTestLimits *limits);
/* Joins the list @marked, of what fray_marking_mark() gave: "tests" has each id and description, "packs" is
 * the list, and "passed" and "failed" count packs. */
FrayValue *fray_marking_join (FrayValue *teacher, FrayValue *marked);
