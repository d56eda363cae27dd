/* An exact sum of numbers that are 0 or more. It is one long binary fraction with a bit for every power of
 * two that a double can hold, so nothing is ever rounded or overflows, and the order of adding does not
 * matter. All zeros is the empty sum. */
#pragma once

#include <glib.h>
#include <string.h>

/* The 2,098 bits that doubles span, and room to add 2^64 of the largest. */
#define FRAY_SUM_WORDS 34

typedef struct {
  guint64 words[FRAY_SUM_WORDS]; /* The lowest first. Bit 0 of that is worth 2^-1074. */
} FraySum;

/* Adds the size of @number, which is finite. */
static inline void
fray_sum_add (FraySum *sum, double number)
{
  guint64 bits;
  memcpy (&bits, &number, sizeof bits);
  guint64 digits = bits & ((G_GUINT64_CONSTANT (1) << 52) - 1);
  guint position = bits >> 52 & 0x7FF;

  /* Only the very smallest numbers lack the leading 1. */
  if (position > 0) {
    digits |= G_GUINT64_CONSTANT (1) << 52;
    position--;
  }
  guint64 *word = sum->words + position / 64;
  guint64 low = digits << position % 64;
  guint64 high = digits >> 1 >> (63 - position % 64);

  word[0] += low;
  high += word[0] < low;
  word[1] += high;
  if (G_UNLIKELY (word[1] < high))
    for (word += 2; ++*word == 0;)
      word++;
}

void fray_sum_merge (FraySum *sum, const FraySum *other);
/* The sum over @count, or the largest number if that is too large to be one. */
double fray_sum_mean (const FraySum *sum, guint64 count);
