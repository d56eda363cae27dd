/* A statistic is a path into the result of `simulate`, such as sides.heroes.win_rate or
 * measures.hp_lost.mean. Every study, bound and goal names what it is about in that one way. */
#pragma once

#include "balance/fray-simulate.h"

typedef struct FrayTotals FrayTotals;

/* What some battles say of a statistic. */
typedef struct {
  double value;
  double error; /* Its standard error, or NAN if that is not known. */
  guint64 battles;
  gboolean is_share; /* It lies from 0 to 1, and people read it as a percentage. */
  gboolean is_rate;  /* It is the share of battles in which something happened. */
} FrayEstimate;

/* The interval that reaches @z standard deviations; NAN to NAN if the error is not known. */
void fray_estimate_get_interval (const FrayEstimate *estimate, double z, double *low, double *high);
/* Adds @more, which is of other battles, to @estimate. That may be all zeros. */
void fray_estimate_merge (FrayEstimate *estimate, const FrayEstimate *more);
/* A new map of "value", "share" and, where it is known, the 95% "interval". */
FrayValue *fray_estimate_describe (const FrayEstimate *estimate);

/* The number at @path of @result, or NAN. A list stands for its length. */
double fray_statistic_find (FrayValue *result, const char *path);
/* A message that @path names no number of @result, with examples that do. */
char *fray_statistic_explain_unknown (FrayValue *result, const char *path);
/* The whole path for @text, which may also be a measure's id, "rounds", or "win_rate" for that of @side.
 * Fails if the simulation's encounter has no such statistic. */
char *fray_statistic_resolve (FrayRules *rules, const FraySimulation *simulation, const char *side,
                              const char *text, gboolean *is_share, GError **error);
/* The side whose win rate @path is, or NULL if it is anything else. */
char *fray_statistic_get_winner (const char *path);
/* Whether a brief simulation leaves @path out. */
gboolean fray_statistic_needs_detail (const char *path);

/* Reads @path, which has been resolved. What never happened in these battles counts as 0. */
FrayEstimate fray_statistic_read (FrayValue *result, const char *path);
/* The same, where a count such as "draws" is scaled to so many @battles. */
FrayEstimate fray_statistic_read_totals (const FrayTotals *totals, const char *path, guint64 battles);

/* Runs the battles of indices @from up to @to, and fills an estimate, with its error, for each of @paths. */
gboolean fray_statistics_measure (FrayRules *rules, const FraySimulation *simulation, const GPtrArray *paths,
                                  guint64 from, guint64 to, FrayEstimate *estimates,
                                  GCancellable *cancellable, GError **error);

/* Where no formula gives a statistic's error, the battles are run in so many blocks, and it is told from how
 * the blocks differ. */
#define FRAY_BLOCKS 32
/* The standard error of the mean of @count blocks' @values, widened for their being few. */
double fray_blocks_get_error (const double *values, guint count);
