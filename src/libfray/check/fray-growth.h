/* Growth curves: how a fighter's stat follows its level. docs/levels.md gives the rules. */
#pragma once

#include "check/fray-rules-private.h"

#define FRAY_MAX_LEVEL 1000000

typedef struct {
  double level, value;
} FrayCurvePoint;

/* Either a formula or points. */
struct FrayCurve {
  const FrayStat *stat;   /* Never one that has parts, though it may be a part. */
  FrayFunction *formula;  /* level, value */
  FrayCurvePoint *points; /* By level. */
  guint count;
  gboolean multiplies; /* The points are multiples of a fighter's number, as in a stat's own curve. */
};

/* The value of a curve of points at @level, for a fighter whose row has @value. */
double fray_curve_interpolate (const FrayCurve *curve, double level, double value);

/* Whether a fighter made from @template has a curve, or learns a skill at some level. */
gboolean fray_template_grows (const FrayRules *rules, const FrayKind *template);

/* The level at which @entrant of @side enters. Both are the pack's rows; @entrant may be NULL. */
double fray_entrant_level (FrayValue *side, FrayValue *entrant);
