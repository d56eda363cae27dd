/* Two versions of a pack, played on the same seeds to see how a statistic moves. */
#pragma once

#include "balance/fray-statistic.h"

typedef struct {
  FrayValue *plan; /* Says what the statistic is. */
  FrayRules *rules[2];
  const FraySimulation *simulation;

  FrayTotals *totals[2]; /* So far. */
  guint blocks_done;
  double differences[FRAY_BLOCKS];
} FrayPairedRun;

void fray_paired_run_clear (FrayPairedRun *pair);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayPairedRun, fray_paired_run_clear)

gboolean fray_paired_run_is_done (const FrayPairedRun *pair);
/* Plays the next block of the battles. */
gboolean fray_paired_run_advance (FrayPairedRun *pair, GCancellable *cancellable, GError **error);
/* Adds to @map the statistic's "difference" so far, and its "interval". */
void fray_paired_run_describe (const FrayPairedRun *pair, FrayValue *map);
