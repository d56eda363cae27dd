/* All of a pack's encounters and campaigns at once, and how they stand against the bounds of its tests. */
#pragma once

#include "balance/fray-simulate.h"

#define FRAY_USUAL_OVERVIEW_BATTLES 2000

typedef struct {
  gboolean own_seeds; /* Each runs from its own seed, and not from the simulation's. */
  /* An overview of an earlier version with the same battles and seeds, or NULL. What the edits since cannot
   * have changed is taken from it. */
  FrayValue *earlier;
  FrayRules *earlier_rules;
} FrayOverviewOptions;

/* Gives the result as `overview --json` prints it. The simulation's encounter is not used. An encounter that
 * cannot be run has its error in the result, and the rest are still measured. */
FrayValue *fray_measure_overview (FrayRules *rules, const FraySimulation *simulation,
                                  const FrayOverviewOptions *options, GCancellable *cancellable,
                                  GError **error);
/* How many of an overview's bounds are broken, and how many of its encounters fail. */
guint fray_overview_count_faults (FrayValue *overview);
