/* Running all of a pack's tests in the background. */
#pragma once

#include "app/editing/fray-query.h"

/* Starts the latest task of @owner, with a FrayQuery as its data. It gives a GPtrArray of the tests of @root
 * that fail, as FrayProblems whose paths are routes. */
void fray_test_job_start (gpointer owner, FrayValue *root, GAsyncReadyCallback done);
