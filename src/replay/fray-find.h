/* Finds places in a timeline. Safe on any thread. */
#pragma once

#include "replay/fray-timeline.h"

typedef struct {
  GArray *beats; /* Of guint, rising. */
  GArray *lines; /* Of guint, rising: lines of the log. */
} FrayMatches;

/* @query is text to look for, in any case; or a condition such as "hp < 10" or "enemy.1.hp = 0", which
 * matches each change that makes it true. */
FrayMatches *fray_find_matches (const FrayTimeline *timeline, const char *query, GCancellable *cancellable);
void fray_matches_free (FrayMatches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayMatches, fray_matches_free)

/* The nearest beat, from @index, that is the first to follow the start of a step or rule whose place in the
 * pack is in the set @places; FRAY_NONE if there is none. */
guint fray_find_breakpoint (const FrayTimeline *timeline, guint index, GHashTable *places, gboolean forward);
