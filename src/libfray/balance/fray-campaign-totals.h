/* The funnel of a campaign: how many runs reached each stage, with what, and how many won it. Exact, like all
 * totals. Each function does nothing for the totals of an encounter, which have no stages. */
#pragma once

#include "balance/fray-totals.h"

/* One measure of what the side has on reaching a stage, summed over the runs that did. */
typedef struct {
  char *group; /* "pools" or "items"; empty for "fighters", "level" and "cards". */
  char *id;
  FraySum sum;
} FrayLeftTotal;

typedef struct {
  char *encounter;
  guint64 reached, wins, rounds;
  guint64 first_loss; /* The index of the first run that it ended, or FRAY_NO_BATTLE. */
  GArray *left;       /* Of FrayLeftTotal. */
} FrayStageTotal;

#define FRAY_STAGE_TOTAL(totals, index) (&g_array_index ((totals)->stages, FrayStageTotal, index))

/* An array of FrayStageTotal, for the campaign of which @program is a stage. @program may be NULL. */
GArray *fray_stage_totals_new (const FrayProgram *program);
GArray *fray_left_totals_new (void);

/* Counts what the side has as @battle begins. */
void fray_stage_totals_count_arrival (FrayTotals *totals, FrayBattle *battle);
/* Counts @battle, which is over, and is a stage of run @index. */
void fray_stage_totals_count (FrayTotals *totals, const FrayBattle *battle, guint64 index);
/* Whether the two have the same stages, so that they can be added. */
gboolean fray_stage_totals_match (const FrayTotals *one, const FrayTotals *other);
void fray_stage_totals_add (FrayTotals *to, const FrayTotals *from);

/* Adds "stages" and "deadliest_stage" to @result. */
void fray_stage_totals_summarize (const FrayTotals *totals, FrayValue *result);
/* Adds what was left, and a seed that loses, to each of those stages. */
void fray_stage_totals_detail (const FrayTotals *totals, guint64 seed, FrayValue *result);
