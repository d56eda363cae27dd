/* One formula over named numbers, worked out by the engine outside any battle: in the pack's arithmetic, and
 * with its constants. One thread uses one at a time. */
#pragma once

#include "base/fray-value.h"

typedef struct FrayCalculator FrayCalculator;

/* @inputs are the names of the numbers that it will be given. @unused are names that it might have read, for
 * a message to suggest. Fails with FRAY_ERROR_SYNTAX if @formula is no number and no condition. */
FrayCalculator *fray_calculator_new (FrayValue *pack, const char *formula, const GPtrArray *inputs,
                                     const GPtrArray *unused, GError **error);
void fray_calculator_free (FrayCalculator *calculator);

/* @inputs has a number for each name, or NaN where there is none. FALSE if the formula reads such a one, or
 * fails as it would in battle. A condition gives 1 or 0. */
gboolean fray_calculator_run (FrayCalculator *calculator, const double *inputs, double *result);
