/* Numbers that behave as on paper, though they are kept as doubles.
 *
 * A double cannot hold 1.15 or 1/3, so each operation adds a rounding error of known size. Where a decimal of
 * up to twelve digits, or a simple fraction, lies within that error of a result, that is the true result, and
 * the double nearest to it is kept. Equal numbers are then equal doubles, and comparing or rounding them
 * needs no tolerance. Only exactly rounded operations are used, so every machine gets the same bits. */
#pragma once

#include <glib.h>

/* The whole number nearest to @number, if that is below 2^51 in size. It takes no call and no branch. */
static inline double
fray_round_to_even (double number)
{
  return (number + 0x1.8p52) - 0x1.8p52;
}

/* Whether @number is finite and whole, and so needs no correction. It may say no of a very large one. */
static inline gboolean
fray_is_small_whole (double number)
{
  return fray_round_to_even (number) - number == 0;
}

/* The true value of the finite @result of one operation. @scale is the size of the numbers whose errors it
 * carries: its own for a product or a quotient, and that of the larger term for a sum. */
double fray_correct_rounding (double result, double scale);
/* The true values of @a * @b and @a / @b, which must be finite. Unlike fray_correct_rounding(), these also
 * get a whole result of 13 to 15 digits right. */
double fray_correct_product (double a, double b);
double fray_correct_quotient (double a, double b);
