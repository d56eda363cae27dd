/* What the lab's commands are made of: running battles on threads, and the form of a result. */
#pragma once

#include "balance/fray-simulate.h"
#include "balance/fray-totals.h"

/* Runs the battles of indices @from up to @to. */
FrayTotals *fray_batch_run (FrayRules *rules, const FraySimulation *simulation, guint64 from, guint64 to,
                            GCancellable *cancellable, GError **error);
/* Runs the battles of the simulation's shard, or all, in two versions of a pack, each on the same seed in
 * both. On success, fills @totals. */
gboolean fray_batch_run_pair (FrayRules *const rules[2], const FraySimulation *simulation,
                              FrayTotals *totals[2], GCancellable *cancellable, GError **error);
/* Adds to @map how the win rate of contender @side moved from the first of such a pair to the second. */
void fray_difference_add (FrayValue *map, FrayTotals *const totals[2], guint side);
/* The end of the interval of such a difference that is @z standard deviations above it, or below if @z is
 * negative. */
double fray_paired_bound (double z, double gained, double lost, double battles);
/* Runs the battles of the simulation's shard, or all when it has none. */
FrayTotals *fray_batch_run_shard (FrayRules *rules, const FraySimulation *simulation,
                                  GCancellable *cancellable, GError **error);
/* Says that @batches more such runs are to come. */
void fray_batch_expect (const FraySimulation *simulation, guint64 batches);

/* A plan is the head of a result: what was asked for. Unless this is a plain simulation, it names the side
 * and any other statistic, and fails if the encounter has none such. */
FrayValue *fray_plan_new (const char *report, FrayRules *rules, const FraySimulation *simulation,
                          GError **error);
/* The path of what the plan is about. */
char *fray_plan_get_statistic (FrayValue *plan);
/* The position of the plan's side in @totals. */
guint fray_plan_find_side (FrayValue *plan, const FrayTotals *totals);
/* How many cells the plan's "axes" make; with none, one. The last axis changes fastest. */
guint64 fray_plan_count_cells (FrayValue *plan);
/* The value that @cell has on @axis, borrowed. */
FrayValue *fray_plan_get_value (FrayValue *plan, guint cell, guint axis);
/* The result of a simulation, matrix or sweep, from the FrayTotals of each cell. */
FrayValue *fray_plan_report (FrayValue *plan, const GPtrArray *cells, gboolean brief);
/* The same, with what fray_merge() needs if the simulation is a shard. */
FrayValue *fray_plan_finish (FrayValue *plan, const GPtrArray *cells, FrayRules *rules,
                             const FraySimulation *simulation);

/* @pack, checked. Fails with its first error. */
FrayRules *fray_variant_check (FrayValue *pack, GError **error);
/* "PATH=VALUE", as `--set` takes it. */
char *fray_variant_assignment (const char *path, FrayValue *value);
/* The pack of @rules with @number at @path, checked. */
FrayRules *fray_variant_with_number (FrayRules *rules, const char *path, double number, GError **error);
/* A checksum that is the same for two packs that differ at most in their version, and the layout and comments
 * of their steps. */
char *fray_rules_digest (FrayRules *rules);
