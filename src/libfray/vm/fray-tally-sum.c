#include "vm/fray-tally-sum.h"

#include <math.h>

#define LOWEST_POWER (-1074)

void
fray_sum_merge (FraySum *sum, const FraySum *other)
{
  guint64 carry = 0;

  for (guint i = 0; i < FRAY_SUM_WORDS; i++) {
    guint64 added = other->words[i] + carry;
    carry = added < carry;
    sum->words[i] += added;
    carry += sum->words[i] < added;
  }
}

double
fray_sum_mean (const FraySum *sum, guint64 count)
{
  int top = FRAY_SUM_WORDS - 1;

  while (top > 1 && sum->words[top] == 0)
    top--;
  /* The two highest words have more digits than a double. Dividing comes before scaling, since the sum may be
   * too large for a double where the mean is not. */
  double leading = ldexp ((double) sum->words[top], 64) + (double) sum->words[top - 1];
  double mean = ldexp (leading / (double) MAX (count, 1), 64 * (top - 1) + LOWEST_POWER);
  return MIN (mean, G_MAXDOUBLE);
}
