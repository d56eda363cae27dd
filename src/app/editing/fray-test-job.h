/* Running all of a pack's tests in the background. */
#pragma once

#include "app/editing/fray-job.h"

/* Starts the job of @owner. @done gets the tests of @root that fail, as FrayProblems whose paths are routes.
 */
void fray_test_job_start (gpointer owner, FrayValue *root, FrayJobDone done);
