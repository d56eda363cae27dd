/* Arithmetic beyond the four signs, and tables. Powers use only operations that IEEE 754 rounds exactly, so
 * that no battle depends on the last bit of a C library's pow(). */
#include "vm/fray-vm-private.h"

/* A power takes many operations, so its error may be this many times that of one. */
#define POWER_ERROR 16

static double
whole_power (double base, guint64 exponent)
{
  double result = 1;
  for (; exponent; exponent >>= 1) {
    if (exponent & 1)
      result *= base;
    base *= base;
  }
  return result;
}

/* Each binary digit of @fraction stands for one more square root. */
static double
fractional_power (double base, double fraction)
{
  double result = 1;
  for (guint digit = 0; digit < 64 && fraction > 0; digit++) {
    base = sqrt (base);
    fraction *= 2;
    if (fraction >= 1) {
      result *= base;
      fraction -= 1;
    }
  }
  return result;
}

FRAY_OPERATION (power)
{
  double base = FRAY_IN (0).number, size = fabs (FRAY_IN (1).number), whole = fray_floor (size);

  if (base < 0 && whole != size)
    fray_fail_with_advice (battle,
                           _ ("Use a whole exponent, or keep the number at 0 or above with “max(x, 0)”."),
                           "%s", _ ("a negative number has no such power"));
  if (base == 0 && FRAY_IN (1).number < 0)
    fray_fail_with_advice (battle, _ ("Keep the divisor above 0, as in “a / max(b, 1)”, or test it first."),
                           "%s", _ ("division by zero"));
  double result = whole_power (base, (guint64) MIN (whole, 0x1p62)) * fractional_power (base, size - whole);
  if (FRAY_IN (1).number < 0)
    result = result == 0 ? INFINITY : 1 / result;
  result = fray_result (battle->program->rules, result, fabs (result) * POWER_ERROR);
  return FRAY_NUMBER (fray_finite (battle, result));
}

FRAY_OPERATION (modulo)
{
  double divisor = FRAY_IN (1).number;
  if (divisor == 0)
    fray_fail_with_advice (battle, _ ("Keep the divisor above 0, as in “a / max(b, 1)”, or test it first."),
                           "%s", _ ("division by zero"));
  const FrayRules *rules = battle->program->rules;
  double dividend = FRAY_IN (0).number;
  double rest = fray_result (rules, fmod (dividend, divisor), fabs (dividend));

  /* Three times the double for 0.1 is more than that for 0.3, which so leaves a rest of nearly 0.1. */
  if (fabs (rest) == fabs (divisor))
    rest = 0;
  if (rest != 0 && (rest < 0) != (divisor < 0))
    rest = fray_sum (rules, rest, divisor);
  return FRAY_NUMBER (rest);
}

FRAY_OPERATION (root)
{
  if (FRAY_IN (0).number < 0)
    fray_fail_with_advice (battle, _ ("Keep the number at 0 or above, as in “sqrt(max(x, 0))”."), "%s",
                           _ ("a negative number has no square root"));
  double root = sqrt (FRAY_IN (0).number);
  return FRAY_NUMBER (fray_result (battle->program->rules, root, root));
}

G_NORETURN static void
fail_look_up (FrayBattle *battle, const FrayLookUpTable *table, FrayType type, FrayCell key)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  const char *name = "none";

  if (FRAY_IS (type, NUMBER))
    name = fray_number_format (key.number, buffer);
  else if (key.bits)
    name = battle->program->choices[type.of].ids[key.bits - 1];
  fray_fail_with_advice (battle, _ ("Add that entry to the table, or give the table a “default”."),
                         _ ("the table “%s” has no entry for %s, and no default"), table->id, name);
}

/* A number takes the entry of the largest key that is not above it, as a table of growth by level is read. */
FRAY_OPERATION (look_up)
{
  const FrayLookUpTable *table = instruction->node->data;
  const FrayCell *results = instruction->data;
  const FrayTableLevel *level = &table->top;

  for (guint i = 0; i < table->signature.count; i++) {
    FrayType type = table->signature.params[i].type;
    double key = FRAY_IS (type, NUMBER) ? FRAY_IN (i).number : (double) FRAY_IN (i).bits;
    guint low = 0, high = level->count;
    while (low < high) {
      guint middle = (low + high) / 2;
      if (level->entries[middle].key <= key)
        low = middle + 1;
      else
        high = middle;
    }
    if (low > 0 && (FRAY_IS (type, NUMBER) || level->entries[low - 1].key == key)) {
      level = &level->entries[low - 1];
      continue;
    }
    if (table->results->pdata[0])
      return results[0];
    fail_look_up (battle, table, type, FRAY_IN (i));
  }
  return results[level->result];
}
