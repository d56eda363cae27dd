/* Many battles of one encounter, and what came of them. docs/balance.md describes every result.
 *
 * All of the balance lab is safe on any thread, and gives the same result for any number of threads. If a
 * rule fails, the error is that of the first battle in which one does, with the seed that gives it again. */
#pragma once

#include "check/fray-rules.h"
#include "vm/fray-battle.h"

#include <gio/gio.h>

#define FRAY_USUAL_BATTLES 10000
#define FRAY_MOST_BATTLES G_GUINT64_CONSTANT (1000000000000)

typedef struct {
  /* Battles. Another thread may read both during the run; the total is an estimate, and may change. */
  _Atomic guint64 done, total;
  /* Once the run has ended: whether a rule failed, and in the battle of which seed. */
  gboolean failed;
  guint64 failed_seed;
  gboolean is_watched; /* Set it to be given partial results. */
  FrayValue *_Atomic partial;
} FrayProgress;

/* Whether someone waits for the result so far. @progress may be NULL. */
gboolean fray_progress_wants_partial (FrayProgress *progress);
/* Takes @result, and marks it as "partial". */
void fray_progress_give_partial (FrayProgress *progress, FrayValue *result);
/* The latest that has not been taken, or NULL. Call it once more when the study has ended. */
FrayValue *fray_progress_take_partial (FrayProgress *progress);

typedef struct {
  const char *encounter;
  guint64 battles; /* For each set of values that is tried. */
  guint64 seed;
  guint jobs; /* Threads; 0 for one on each core. */
  /* The rest may be left out. */
  const char *side; /* Whose win rate a matrix, sweep, comparison or tuning is about; NULL for the first. */
  const char *statistic; /* What it is about in place of that; see fray-statistic.h. */
  guint shard, shards;   /* Run only this part, counted from 1, of so many. */
  double target_error; /* Stop before `battles` once no interval reaches further than this from its middle. */
  gboolean brief;      /* No histograms or tallies. */
  gboolean is_test;    /* `encounter` names a test row. */
  FrayProgress *progress; /* Zeroed by the caller. */
  /* Called with the last battle of each run as it ends, on whichever thread played it. */
  void (*on_ending) (FrayBattle *battle, guint64 index, gpointer data);
  gpointer ending_data;
} FraySimulation;

/* Gives the result as `simulate --json` prints it. */
FrayValue *fray_simulate (FrayRules *rules, const FraySimulation *simulation, GCancellable *cancellable,
                          GError **error);

/* The 95% Wilson interval for a proportion. */
void fray_wilson_interval (guint64 successes, guint64 trials, double *low, double *high);
/* The one that reaches @z standard deviations. */
void fray_wilson_interval_at (double z, guint64 successes, guint64 trials, double *low, double *high);
