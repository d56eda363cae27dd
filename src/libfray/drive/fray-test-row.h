/* A pack's own tests. */
#pragma once

#include "check/fray-rules.h"

/* Runs the test row @id, in the observed program and then in the fast one. The error of an expectation that
 * does not hold has the values that its formula came to. A row fails if it has an unknown key,
 * or an expectation that is never reached. */
gboolean fray_test_row_run (FrayRules *rules, const char *id, GError **error);
