/* One thread's share of a batch: it plays an encounter, or a whole campaign, again and again, and keeps the
 * totals. This is the one place where the lab tells the two apart. */
#pragma once

#include "balance/fray-totals.h"
#include "compile/fray-campaign.h"

typedef struct FrayLane FrayLane;

/* A @brief lane keeps no tallies. Fails for want of memory, or if a measure does before any battle. */
FrayLane *fray_lane_new (const FrayStages *stages, gboolean brief, GCancellable *cancellable, GError **error);
void fray_lane_free (FrayLane *lane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayLane, fray_lane_free)

/* Plays and counts run @index of a batch, which has this @seed of its own. NULL if a rule fails. Otherwise
 * what it gives lasts until the next call. */
const FrayOutcome *fray_lane_play (FrayLane *lane, guint64 seed, guint64 index, GError **error);
/* What it has counted so far, apart from its tallies. */
FrayTotals *fray_lane_get_totals (FrayLane *lane);
/* Adds all that it has counted to @totals. */
void fray_lane_add_to (FrayLane *lane, FrayTotals *totals);
