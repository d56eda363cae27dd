/* A lesson's stops as they fall in one timeline, for those who write the lesson out. */
#pragma once

#include "debug/fray-bookmarks.h"
#include "debug/fray-lesson-question.h"
#include "debug/fray-pane-set.h"

typedef struct {
  FrayValue *bookmark, *question; /* Borrowed. The second may be NULL. */
  FrayPosition position;
  FrayPosition end;  /* Where the answer shows. With no question, the same as `position`. */
  FrayPaneSet panes; /* That it remembers, or 0. */
  /* Whether the stage may be shown before and after the step at `end`. It may not if that would give away the
   * answer to a later question. */
  gboolean may_compare;
} FrayStop;

/* A new array of the FrayStop that lie wholly within the beats @first to @last, in order. The lesson's
 * introduction is always among them: if need be, it is moved to @first. */
GArray *fray_stops_list (const FrayTimeline *timeline, FrayValue *bookmarks, guint first, guint last);
/* Whether a handout has the stage before and after at @stop: it may, and the stop asks for that or ends at a
 * change. */
gboolean fray_stop_compares (const FrayTimeline *timeline, const FrayStop *stop);
/* Whether a handout's pictures of the stop @index would show what an earlier question asks. They would if it
 * is not past that answer's row, or is within a call that began on the way there, or draws a stat or an
 * effect that is still as the answer left it. */
gboolean fray_stops_show_earlier_answer (const FrayTimeline *timeline, const GArray *stops, guint index);
/* Whether the row of @beat begins from the answer to a question before the stop @index, as "HP 151 → 129"
 * does. */
gboolean fray_stops_row_tells_answer (const FrayTimeline *timeline, const GArray *stops, guint index,
                                      guint beat);
