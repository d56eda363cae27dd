/* The listing of a beat's call stack, for a caller that needs no more of it. */
#include "debug/fray-running-rule.h"

#include "debug/fray-call-stack.h"

FrayListing *
fray_running_rule_list (const FrayTimeline *timeline, guint index, int *current, const char **place)
{
  g_autoptr (FrayCallStack) stack =
    fray_call_stack_new (timeline, fray_position_at_beat (index), FRAY_NO_INDEX);

  *current = stack->current;
  if (place && stack->listing)
    *place = fray_timeline_moment (timeline, fray_call_stack_frame (stack, 0)->call)->place;
  return g_steal_pointer (&stack->listing);
}
