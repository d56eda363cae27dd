/* The reports of `fray-cli test`. A @result is what fray_tests_run() gives, and a @marking what
 * fray_marking_join() does. */
#pragma once

#include "base/fray-value.h"

char *fray_cli_result_as_tap (FrayValue *result);
char *fray_cli_result_as_text (FrayValue *result);
char *fray_cli_result_as_junit (FrayValue *result);

char *fray_cli_marking_as_text (FrayValue *marking);
char *fray_cli_marking_as_junit (FrayValue *marking);
