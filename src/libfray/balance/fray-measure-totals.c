/* Counts the values of measures, and turns them into the "measures" of a result.
 *
 * A measure's range is not known beforehand, so a histogram's bars cannot be fixed while the battles run.
 * Instead each value is counted under its first four digits, which takes little room and is the same on any
 * thread or machine. The bars are made from those counts at the end. */
#include "balance/fray-measure-totals.h"

#include "balance/fray-lab.h"
#include "vm/fray-code.h"
#include "vm/fray-measure.h"
#include "vm/fray-numbers.h"

#include <math.h>

#define MOST_BARS 30
#define KEPT_BELOW 10000 /* Whole numbers below this have no more than four digits. */
#define NARROWEST_BAR 1e-9

#define MEASURE(measures, index) (&g_array_index (measures, FrayMeasureTotals, index))

static void
clear_measure (gpointer data)
{
  FrayMeasureTotals *totals = data;

  g_free (totals->id);
  g_clear_pointer (&totals->values, g_array_unref);
}

GArray *
fray_measure_totals_new (void)
{
  GArray *measures = g_array_new (FALSE, TRUE, sizeof (FrayMeasureTotals));

  g_array_set_clear_func (measures, clear_measure);
  return measures;
}

FrayMeasureTotals *
fray_measure_totals_append (GArray *measures, const char *id, gboolean is_flag)
{
  FrayMeasureTotals totals = { g_strdup (id), is_flag, .least = INFINITY, .most = -INFINITY,
                               .values = g_array_new (FALSE, TRUE, sizeof (FrayMeasured)) };

  g_array_append_val (measures, totals);
  return MEASURE (measures, measures->len - 1);
}

/* @value rounded down to four digits. It goes by the decimal digits, so 0.3 stays 0.3. */
static double
first_digits (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (fabs (value) < KEPT_BELOW && value == floor (value))
    return value;
  /* Such as "1.23456789012e+03". */
  g_ascii_formatd (text, sizeof text, "%.11e", fabs (value));
  int digits = (text[0] - '0') * 1000 + (text[2] - '0') * 100 + (text[3] - '0') * 10 + (text[4] - '0');
  int exponent = (int) g_ascii_strtoll (strchr (text, 'e') + 1, NULL, 10);
  gboolean has_more = text[5 + strspn (text + 5, "0")] != 'e';
  g_snprintf (text, sizeof text, "%de%d", value < 0 ? -digits - has_more : digits, exponent - 3);
  return g_ascii_strtod (text, NULL);
}

static void
add_value (GArray *values, FrayMeasured measured)
{
  guint low = 0, high = values->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    FrayMeasured *known = &g_array_index (values, FrayMeasured, middle);
    if (known->value == measured.value) {
      fray_bar_add (&known->bar, measured.bar);
      return;
    }
    if (measured.value < known->value)
      high = middle;
    else
      low = middle + 1;
  }
  g_array_insert_val (values, low, measured);
}

void
fray_measure_totals_count (FrayMeasureTotals *totals, double value, guint64 index, gboolean brief)
{
  /* Not -0, or the order of battles would show. */
  value += 0.0;
  totals->fractions += value != floor (value);
  totals->least = MIN (totals->least, value);
  totals->most = MAX (totals->most, value);
  fray_sum_add (value < 0 ? &totals->below : &totals->above, value);
  fray_sum_add (&totals->squares, value * value);
  if (!brief)
    add_value (totals->values, (FrayMeasured){ first_digits (value), { 1, index } });
}

void
fray_measure_totals_add (GArray *to, const GArray *from)
{
  for (guint i = 0; i < from->len; i++) {
    const FrayMeasureTotals *added = MEASURE (from, i);
    FrayMeasureTotals *sum =
      i < to->len ? MEASURE (to, i) : fray_measure_totals_append (to, added->id, added->is_flag > 0);

    sum->fractions += added->fractions;
    sum->least = MIN (sum->least, added->least);
    sum->most = MAX (sum->most, added->most);
    fray_sum_merge (&sum->above, &added->above);
    fray_sum_merge (&sum->below, &added->below);
    fray_sum_merge (&sum->squares, &added->squares);
    for (guint k = 0; k < added->values->len; k++)
      add_value (sum->values, g_array_index (added->values, FrayMeasured, k));
  }
}

static void
summarize_measure (const FrayMeasureTotals *totals, guint64 battles, FrayValue *map)
{
  gboolean varies = totals->least < totals->most;
  double count = (double) battles, mean = totals->least, deviation = 0, low, high;

  if (varies) {
    mean = fray_sum_mean (&totals->above, battles) - fray_sum_mean (&totals->below, battles);
    double variance = fray_sum_mean (&totals->squares, battles) - mean * mean;
    deviation = sqrt (MAX (variance, 0) * count / (count - 1));
  }
  low = mean - FRAY_Z95 * deviation / sqrt (count);
  high = mean + FRAY_Z95 * deviation / sqrt (count);
  if (totals->is_flag)
    fray_wilson_interval ((guint64) llround (mean * count), battles, &low, &high);
  fray_value_add_number (map, "mean", mean);
  fray_interval_add (map, low, high);
  fray_value_add (map, "share", fray_value_new_bool (totals->is_flag > 0));
  fray_value_add_number (map, "deviation", deviation);
  fray_value_add_number (map, "min", totals->least);
  fray_value_add_number (map, "max", totals->most);
}

void
fray_measure_totals_summarize (const GArray *measures, guint64 battles, FrayValue *result)
{
  /* A shard may have no battle at all. */
  if (measures->len == 0 || battles == 0)
    return;
  FrayValue *all = fray_value_add (result, "measures", fray_value_new_map ());
  for (guint i = 0; i < measures->len; i++)
    summarize_measure (MEASURE (measures, i), battles,
                       fray_value_put (all, MEASURE (measures, i)->id, fray_value_new_map ()));
}

static void
add_percentiles (const FrayMeasureTotals *totals, guint64 battles, FrayValue *map)
{
  static const struct {
    const char *key;
    guint64 percent;
  } marks[] = { { "p5", 5 }, { "median", 50 }, { "p95", 95 } };
  guint64 seen = 0;

  for (guint i = 0, mark = 0; i < totals->values->len; i++) {
    const FrayMeasured *measured = &g_array_index (totals->values, FrayMeasured, i);
    seen += measured->bar.count;
    for (; mark < G_N_ELEMENTS (marks) && seen * 100 >= battles * marks[mark].percent; mark++)
      fray_value_add_number (map, marks[mark].key, MAX (measured->value, totals->least));
  }
}

/* A round width, and no finer than the digits that were kept. */
static double
choose_width (const FrayMeasureTotals *totals)
{
  double largest = MAX (fabs (totals->least), fabs (totals->most));
  double least = MAX ((totals->most - totals->least) / MOST_BARS, largest / 1000);

  if (totals->fractions == 0 && totals->most - totals->least <= MOST_BARS && largest < KEPT_BELOW)
    return 1;
  return fray_round_step (MAX (least, totals->fractions > 0 ? NARROWEST_BAR : 1));
}

static void
add_histogram (const FrayMeasureTotals *totals, guint64 seed, FrayValue *histogram)
{
  const FrayMeasured *values = (const FrayMeasured *) totals->values->data;
  double width = choose_width (totals);
  gboolean is_exact = totals->fractions == 0 && width == 1;
  /* A little is added, so that a rounding error cannot drop a value on an edge into the bar before. */
  double first = floor (values[0].value / width + 1e-6);

  for (guint at = 0, number = 0; at < totals->values->len && number <= 2 * MOST_BARS; number++) {
    FrayBar bar = { 0 };
    for (; at < totals->values->len && floor (values[at].value / width + 1e-6) <= first + number; at++)
      fray_bar_add (&bar, values[at].bar);
    fray_histogram_append (histogram, fray_tidy_number ((first + number) * width),
                           fray_tidy_number ((first + number + !is_exact) * width), bar, seed);
  }
}

void
fray_measure_totals_detail (const GArray *measures, guint64 battles, guint64 seed, FrayValue *result)
{
  for (guint i = 0; i < measures->len; i++) {
    const FrayMeasureTotals *totals = MEASURE (measures, i);
    FrayValue *map = fray_value_get (fray_value_get (result, "measures"), totals->id);
    if (!map || totals->values->len == 0)
      continue;
    add_percentiles (totals, battles, map);
    add_histogram (totals, seed, fray_value_put (map, "histogram", fray_value_new_list ()));
  }
}

typedef struct {
  const FrayMeasure *measure;
  double start;
} Reading;

struct FrayMeter {
  FrayRules *rules;
  GArray *readings; /* Of Reading, one for each of the totals. */
  GArray *totals;
};

FrayMeter *
fray_meter_new (const FrayStages *stages, GArray *measures)
{
  FrayRules *rules = stages->stages[0]->rules;
  FrayMeter *meter = g_new (FrayMeter, 1);

  *meter = (FrayMeter){ rules, g_array_new (FALSE, FALSE, sizeof (Reading)), measures };
  for (guint i = 0; i < rules->measures->len; i++) {
    Reading reading = { rules->measures->pdata[i] };
    gboolean applies = TRUE;
    for (guint k = 0; k < stages->n_stages; k++)
      applies &= fray_program_has_measure (stages->stages[k], reading.measure);
    if (!applies)
      continue;
    g_array_append_val (meter->readings, reading);
    fray_measure_totals_append (measures, reading.measure->id, reading.measure->is_flag);
  }
  if (meter->readings->len == 0)
    g_clear_pointer (&meter, fray_meter_free);
  return meter;
}

void
fray_meter_free (FrayMeter *meter)
{
  g_array_unref (meter->readings);
  g_free (meter);
}

gboolean
fray_meter_begin (FrayMeter *meter, FrayBattle *battle)
{
  for (guint i = 0; i < meter->readings->len; i++) {
    Reading *reading = &g_array_index (meter->readings, Reading, i);
    if (reading->measure->counts != FRAY_MEASURE_END &&
        !fray_battle_read_measure (battle, reading->measure, &reading->start))
      return FALSE;
  }
  return TRUE;
}

void
fray_meter_end (FrayMeter *meter, FrayBattle *battle, guint64 index, gboolean brief)
{
  for (guint i = 0; i < meter->readings->len; i++) {
    const Reading *reading = &g_array_index (meter->readings, Reading, i);
    double value = 0;
    if (!fray_battle_read_measure (battle, reading->measure, &value))
      return;
    if (reading->measure->counts != FRAY_MEASURE_END)
      value = fray_sum (meter->rules, value, -reading->start);
    if (reading->measure->counts == FRAY_MEASURE_FALL)
      value = -value;
    fray_measure_totals_count (MEASURE (meter->totals, i), value, index, brief);
  }
}
