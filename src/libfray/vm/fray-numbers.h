/* The arithmetic of rules. The interpreter and the compiler's constant folding both use these, so that they
 * agree to the last bit. */
#pragma once

#include "base/fray-arithmetic.h"
#include "check/fray-rules-private.h"

#include <math.h>

static inline gboolean
fray_needs_correction (const FrayRules *rules, double result)
{
  return !fray_is_small_whole (result) && !rules->binary && isfinite (result);
}

/* What an operation gives, in the pack's arithmetic; see fray_correct_rounding(). */
static inline double
fray_result (const FrayRules *rules, double result, double scale)
{
  return fray_needs_correction (rules, result) ? fray_correct_rounding (result, scale) : result;
}

static inline double
fray_sum (const FrayRules *rules, double a, double b)
{
  return fray_result (rules, a + b, MAX (fabs (a), fabs (b)));
}

static inline double
fray_product (const FrayRules *rules, double a, double b)
{
  return fray_needs_correction (rules, a * b) ? fray_correct_product (a, b) : a * b;
}

static inline double
fray_quotient (const FrayRules *rules, double a, double b)
{
  /* One whole number over another is already the nearest double to their fraction. */
  if (fray_is_small_whole (a) && fray_is_small_whole (b))
    return a / b;
  return fray_needs_correction (rules, a / b) ? fray_correct_quotient (a, b) : a / b;
}

static inline double
fray_floor (double number)
{
  if (!(fabs (number) < 0x1p52))
    return number;
  double whole = (double) (gint64) number;
  return whole > number ? whole - 1 : whole;
}

static inline double
fray_nearest (double number)
{
  double whole = fray_floor (number);
  return number - whole >= 0.5 ? whole + 1 : whole;
}

static inline double
fray_stat_round (const FrayStat *stat, double value)
{
  if (stat->rounding == FRAY_ROUND_DOWN)
    return fray_floor (value);
  if (stat->rounding == FRAY_ROUND_UP)
    return -fray_floor (-value);
  return stat->rounding == FRAY_ROUND_NEAREST ? fray_nearest (value) : value;
}

static inline double
fray_stat_clamp (const FrayStat *stat, double value)
{
  value = value < stat->min ? stat->min : value;
  return value > stat->max ? stat->max : value;
}

/* @value rounded and clamped as @stat asks. */
static inline double
fray_stat_limit (const FrayStat *stat, double value)
{
  return fray_stat_clamp (stat, fray_stat_round (stat, value));
}
