/* Finds a beat's rule and line in the trace, and lists that rule from the pack that was run. */
#include "debug/fray-running-rule.h"

#include "debug/fray-why.h"

FrayListing *
fray_running_rule_list (const FrayTimeline *timeline, guint index, int *current, const char **place)
{
  const FrayBeat *beat = fray_timeline_beat (timeline, index);
  guint frame = fray_why_frame (timeline, index);

  if (frame == FRAY_NO_INDEX)
    return NULL;
  const FrayMoment *call = fray_timeline_moment (timeline, fray_timeline_beat (timeline, frame)->moment);
  if (!call || !call->place)
    return NULL;

  /* At the call itself, no line has run yet. */
  const FrayMoment *line = NULL;
  if (frame != index)
    line = fray_timeline_moment (timeline, beat->kind == FRAY_BEAT_FAILURE ? beat->moment : beat->line);
  FrayListing *listing = fray_listing_new (fray_rules_get_tree (timeline->run->rules), call->place);
  *current = line && line->place ? fray_listing_find (listing, line->place) : 0;
  if (place)
    *place = call->place;
  return listing;
}
