/* The rule that is running at a beat, as lines to read. */
#pragma once

#include "debug/fray-timeline.h"
#include "syntax/fray-listing.h"

/* NULL if no rule is running at the beat @index. @current gets the index of the line that is running, or -1.
 * @place, which may be NULL, gets the rule's path in the pack, borrowed from @timeline. */
FrayListing *fray_running_rule_list (const FrayTimeline *timeline, guint index, int *current,
                                     const char **place);
