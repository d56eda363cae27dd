/* Moves a result to the decimal or fraction that it truly is. The header says how. */
#include "base/fray-arithmetic.h"

#include <math.h>

/* Twice the error that one operation on rounded numbers can have, as a share of its scale. */
#define RELATIVE_ERROR 0x1p-50
#define DIGITS 12
/* Some fraction p/q lies within 1/q² of any number, so one counts only if it is this many times nearer. */
#define FRACTION_MARGIN 64
/* From this size on, a result alone has too few digits to spare to tell what its true value is. */
#define LARGE 1e12

/* Both parts are whole, unless the number has no simple form: then it is itself, over 1. */
typedef struct {
  double numerator, denominator;
} Fraction;

#define REMEMBERED_BITS 13
#define NO_MOVE (G_GUINT64_CONSTANT (1) << (REMEMBERED_BITS - 1))
#define GOLDEN_RATIO G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) /* Multiplying by it mixes bits well. */

static inline guint64
bits_of (double number)
{
  union {
    double number;
    guint64 bits;
  } both = { number };
  return both.bits;
}

static inline double
number_of (guint64 bits)
{
  union {
    guint64 bits;
    double number;
  } both = { bits };
  return both.number;
}

/* All that a double holds exactly. */
static const double powers_of_ten[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                        1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

/* How many decimal places give a number of size @scale at least DIGITS digits, and at most one more. */
static int
decimal_places (double scale)
{
  int binary_exponent = (int) (bits_of (scale) >> 52) - 1023;
  /* 1233 / 4096 is the logarithm of 2. The 400 keeps what is divided positive, so that it rounds down. */
  int decimal_exponent = (binary_exponent * 1233 + 400 * 4096) / 4096 - 400;

  return MIN (DIGITS - 1 - decimal_exponent, (int) G_N_ELEMENTS (powers_of_ten) - 1);
}

static gboolean
find_decimal (double number, double scale, double error, Fraction *found)
{
  int places = decimal_places (scale);

  if (places < 0)
    return FALSE;
  double shifted = number * powers_of_ten[places];
  double digits = fray_round_to_even (shifted);
  if (fabs (shifted - digits) > error * powers_of_ten[places])
    return FALSE;
  *found = (Fraction){ digits, powers_of_ten[places] };
  return TRUE;
}

/* Tries the convergents of the number's continued fraction, which are the simplest fractions near it. */
static gboolean
find_fraction (double number, double error, Fraction *found)
{
  double rest = number;
  double numerator = 1, denominator = 0;
  double last_numerator = 0, last_denominator = 1;

  for (;;) {
    double term = fray_round_to_even (rest);
    double next_numerator = term * numerator + last_numerator;
    double next_denominator = term * denominator + last_denominator;

    last_numerator = numerator;
    last_denominator = denominator;
    numerator = next_numerator;
    denominator = next_denominator;
    if (!(denominator * denominator * error * FRACTION_MARGIN < 1))
      return FALSE;
    if (fabs (number * denominator - numerator) <= error * fabs (denominator)) {
      *found = (Fraction){ numerator, denominator };
      return TRUE;
    }
    rest = 1 / (rest - term);
  }
}

static inline Fraction
true_value (double number, double scale)
{
  double error = scale * RELATIVE_ERROR;
  Fraction found = { number, 1 };

  if (!find_decimal (number, scale, error, &found))
    find_fraction (number, error, &found);
  return found;
}

G_GNUC_NO_INLINE static double
correct (double result, double scale)
{
  Fraction found = true_value (result, scale);

  return found.numerator / found.denominator;
}

G_GNUC_NO_INLINE static double
correct_and_remember (double result, guint64 *slot, guint64 key)
{
  double corrected = correct (result, fabs (result));
  guint64 move = bits_of (corrected) - bits_of (result) + NO_MOVE;

  if (move < 2 * NO_MOVE)
    *slot = key + move;
  return corrected;
}

/* For a result that is its own scale. A correction takes a long chain of divisions, and battles work the same
 * numbers out again and again, so each thread remembers its latest ones.
 *
 * No two results have the same hash. Its top bits choose the slot. That holds the other bits, and then how
 * many doubles away the true value is, plus NO_MOVE. An unused slot holds 0. */
static inline double
correct_by_own_scale (double result)
{
  static _Thread_local guint64 remembered[1 << REMEMBERED_BITS];
  guint64 hash = bits_of (result) * GOLDEN_RATIO, key = hash << REMEMBERED_BITS;
  guint64 *slot = &remembered[hash >> (64 - REMEMBERED_BITS)];
  guint64 move = *slot - key;

  if (G_LIKELY (move > 0 && move < 2 * NO_MOVE))
    return number_of (bits_of (result) + move - NO_MOVE);
  return correct_and_remember (result, slot, key);
}

double
fray_correct_rounding (double result, double scale)
{
  return scale == fabs (result) ? correct_by_own_scale (result) : correct (result, scale);
}

/* The leading 26 bits of @number, by Veltkamp's split. What is left has no more than 26 either. */
static double
high_half (double number)
{
  double spread = number * (0x1p27 + 1);
  return spread - (spread - number);
}

/* Exactly what rounding has taken from a * b, by Dekker's method. fma() would give the same, but Windows'
 * libraries round it wrongly. */
static double
product_error (double a, double b)
{
  double a_high = high_half (a), a_low = a - a_high;
  double b_high = high_half (b), b_low = b - b_high;

  return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
}

/* Works with twice a double's digits. */
static double
multiply_fractions (Fraction a, Fraction b)
{
  double top = a.numerator * b.numerator;
  double top_error = product_error (a.numerator, b.numerator);
  double bottom = a.denominator * b.denominator;
  double bottom_error = product_error (a.denominator, b.denominator);
  double quotient = top / bottom;
  double left_over = top - quotient * bottom - product_error (quotient, bottom);
  double remainder = left_over + top_error - quotient * bottom_error;

  /* A number above 1e300 is too large to split. */
  return isfinite (remainder) ? quotient + remainder / bottom : quotient;
}

static gboolean
is_large (double result)
{
  return fabs (result) >= LARGE && fabs (result) < 0x1p53;
}

G_GNUC_NO_INLINE static double
multiply_large (double a, double b)
{
  return multiply_fractions (true_value (a, fabs (a)), true_value (b, fabs (b)));
}

G_GNUC_NO_INLINE static double
divide_large (double a, double b)
{
  Fraction divisor = true_value (b, fabs (b));

  return multiply_fractions (true_value (a, fabs (a)), (Fraction){ divisor.denominator, divisor.numerator });
}

double
fray_correct_product (double a, double b)
{
  return is_large (a * b) ? multiply_large (a, b) : correct_by_own_scale (a * b);
}

double
fray_correct_quotient (double a, double b)
{
  return is_large (a / b) ? divide_large (a, b) : correct_by_own_scale (a / b);
}
