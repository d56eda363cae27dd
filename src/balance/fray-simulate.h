/* Many battles of one encounter, and what came of them. */
#pragma once

#include "formula/fray-rules.h"

#include <gio/gio.h>

typedef struct {
  const char *encounter;
  guint64 battles;
  guint64 seed;
  guint jobs; /* Threads; 0 for one on each core. */
} FraySimulation;

/* Gives the result as `simulate --json` prints it: the same for any number of threads. If a rule fails, the
 * error is that of the first battle in which one does, with the seed that gives that battle again. */
FrayValue *fray_simulate (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable,
                          GError **error);

/* The 95% Wilson interval for a proportion. */
void fray_wilson_interval (guint64 successes, guint64 trials, double *low, double *high);
