/* What the pack's measures came to in a batch of battles. Like all totals, these add up to the same in any
 * order. */
#pragma once

#include "balance/fray-totals.h"
#include "compile/fray-campaign.h"

/* The battles whose value, rounded down to four digits, is this. */
typedef struct {
  double value;
  FrayBar bar;
} FrayMeasured;

typedef struct {
  char *id;
  guint64 is_flag;
  guint64 fractions; /* How many of the values were not whole. */
  double least, most;
  FraySum above, below, squares; /* Of the values above 0, of those below, and of all their squares. */
  GArray *values;                /* Of FrayMeasured, rising. Empty when brief. */
} FrayMeasureTotals;

/* An empty array of FrayMeasureTotals. */
GArray *fray_measure_totals_new (void);
/* Adds an entry with nothing counted. @id may be NULL. */
FrayMeasureTotals *fray_measure_totals_append (GArray *measures, const char *id, gboolean is_flag);
void fray_measure_totals_count (FrayMeasureTotals *totals, double value, guint64 index, gboolean brief);
/* Both are of the same measures, unless @to is still empty. */
void fray_measure_totals_add (GArray *to, const GArray *from);

/* Adds "measures" to @result, if there are any: their means and intervals. */
void fray_measure_totals_summarize (const GArray *measures, guint64 battles, FrayValue *result);
/* Adds their percentiles and histograms to such a summary, of a batch that had @seed. */
void fray_measure_totals_detail (const GArray *measures, guint64 battles, guint64 seed, FrayValue *result);

/* The measures that one thread takes of its battles. */
typedef struct FrayMeter FrayMeter;

/* For the measures that all @stages have, or NULL if there are none. Adds an entry for each to @measures,
 * into which it counts. */
FrayMeter *fray_meter_new (const FrayStages *stages, GArray *measures);
void fray_meter_free (FrayMeter *meter);
/* Call the first once, with a battle that has not begun, and the second after each is over. If a formula
 * fails, so does the battle. */
gboolean fray_meter_begin (FrayMeter *meter, FrayBattle *battle);
void fray_meter_end (FrayMeter *meter, FrayBattle *battle, guint64 index, gboolean brief);
