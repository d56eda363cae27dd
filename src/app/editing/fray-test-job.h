/* Running all of a pack's tests in the background. */
#pragma once

#include "app/editing/fray-query.h"

/* Starts the latest task of @owner, with a FrayQuery as its data. It gives what fray_tests_run() does for
 * @root. */
void fray_test_job_start (gpointer owner, FrayValue *root, GAsyncReadyCallback done);
/* Those of the @results that fail, as FrayProblems whose paths are routes in @root. */
GPtrArray *fray_test_job_list_failures (FrayValue *root, FrayValue *results);
