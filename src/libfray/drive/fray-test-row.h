/* A pack's own tests. */
#pragma once

#include "check/fray-rules.h"
#include "drive/fray-script.h"

/* Runs the test row @id, in the observed program and then in the fast one. The error of an expectation that
 * does not hold has the values that its formula came to. A row fails if it has an unknown key,
 * or an expectation that is never reached. */
gboolean fray_test_row_run (FrayRules *rules, const char *id, GError **error);
/* The same, but it fails soon after @cancellable is cancelled. */
gboolean fray_test_row_run_cancellable (FrayRules *rules, const char *id, GCancellable *cancellable,
                                        GError **error);

/* The inputs of @row, a test with all that it inherits. */
FrayScript *fray_test_row_read_script (FrayValue *row, GError **error);
guint64 fray_test_row_read_seed (FrayValue *row);
