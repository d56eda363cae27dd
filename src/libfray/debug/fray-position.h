/* A place to stop, finer than a beat: each line of a rule is one, just before it runs.
 *
 * Lines are not beats. So the diagram has no rows for them, and bookmarks and forks, which count beats and
 * results, mean the same with them as without. A timeline of actions has no lines. */
#pragma once

#include "debug/fray-timeline.h"

typedef struct {
  guint beat; /* The latest that has happened. */
  /* FRAY_NO_INDEX at that beat itself. Otherwise a LINE that is about to run, or a RETURN: control is then
   * back in the caller, at the line that made the call. */
  guint moment;
} FrayPosition;

typedef enum {
  FRAY_LINE_INTO, /* To the next line or beat. */
  FRAY_LINE_OVER, /* To the next line of the same rule, or else to its caller. */
  FRAY_LINE_OUT,  /* To the caller. */
} FrayLineStep;

static inline FrayPosition
fray_position_at_beat (guint beat)
{
  return (FrayPosition){ beat, FRAY_NO_INDEX };
}

/* Below 0 if @one comes first, and 0 if they are the same. */
static inline int
fray_position_compare (FrayPosition one, FrayPosition other)
{
  /* One more than FRAY_NO_INDEX is 0, so a beat comes before its lines. */
  guint first = one.beat == other.beat ? one.moment + 1 : one.beat;
  guint second = one.beat == other.beat ? other.moment + 1 : other.beat;

  return (first > second) - (first < second);
}

/* Where the LINE, RETURN or CALL @moment is. */
FrayPosition fray_position_of_moment (const FrayTimeline *timeline, guint moment);
/* How many moments have passed at @position. */
guint fray_position_count_moments (const FrayTimeline *timeline, FrayPosition position);
/* The moments after @beat and before the next beat: from @first up to @end. None without lines. */
void fray_position_list_moments (const FrayTimeline *timeline, guint beat, guint *first, guint *end);
/* The LINE that runs or waits at @position, or the CALL of a rule that has run none; or FRAY_NO_INDEX. */
guint fray_position_find_running (const FrayTimeline *timeline, FrayPosition position);

/* One step from @position, stopping at either end. As in fray_timeline_step(), the checks of options are
 * passed over, unless @position is among them. */
FrayPosition fray_position_step (const FrayTimeline *timeline, FrayPosition position, FrayLineStep step,
                                 gboolean forward);

/* How many lines @position is past its beat, and the position that is so many past @beat, or else the last
 * before the next beat. Unlike a moment's index, such a count can be saved. */
guint fray_position_count_lines (const FrayTimeline *timeline, FrayPosition position);
FrayPosition fray_position_after_lines (const FrayTimeline *timeline, guint beat, guint count);
/* The same for the returns that lead from the last such line, or else from the beat, to @position. */
guint fray_position_count_returns (const FrayTimeline *timeline, FrayPosition position);
FrayPosition fray_position_after_returns (const FrayTimeline *timeline, FrayPosition position, guint count);

/* The beats before and after the step at @position: a line, a call, a change, an answer or a round. */
void fray_position_find_span (const FrayTimeline *timeline, FrayPosition position, guint *before,
                              guint *after);
/* The last beat, up to @beat, at which the screen was brought up to date: an update(), the start or the end.
 */
guint fray_position_find_updated (const FrayTimeline *timeline, guint beat);
