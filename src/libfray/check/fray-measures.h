/* A pack's own measures: formulas that the balance lab works out as each battle ends. */
#pragma once

#include "check/fray-rules-private.h"

/* In the order of the words of a measure's "counts". */
typedef enum { FRAY_MEASURE_END, FRAY_MEASURE_FALL, FRAY_MEASURE_RISE } FrayMeasureCounts;

typedef struct {
  FRAY_DEFINITION;
  FrayFunction *function; /* Gives a number; for a flag, 1 or 0. */
  gboolean is_flag;
  FrayMeasureCounts counts;
} FrayMeasure;
