/* Finds places in a timeline. Safe on any thread. */
#pragma once

#include "debug/fray-timeline.h"

typedef struct {
  GArray *beats; /* Of guint, rising. */
  GArray *lines; /* Of guint, rising: lines of the log. */
} FrayMatches;

/* @query is text to look for, in any case; or a condition such as "hp < 10" or "enemy.1.hp = 0", which
 * matches each change that makes it true. */
FrayMatches *fray_find_matches (const FrayTimeline *timeline, const char *query, GCancellable *cancellable);
void fray_matches_free (FrayMatches *matches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayMatches, fray_matches_free)

/* Whether the result at @seq makes @condition true. */
gboolean fray_find_makes_true (const FrayReplay *replay, const char *condition, guint seq);
/* Fails if @condition is not one, or is about no stat of @replay. */
gboolean fray_find_check_condition (const FrayReplay *replay, const char *condition, GError **error);
