/* The reasons behind a beat, and the state at it, as lines to read. They only retell the trace and the
 * replay: nothing is worked out again. */
#pragma once

#include "replay/fray-timeline.h"

typedef enum {
  FRAY_NOTE_HEADING,
  FRAY_NOTE_FORMULA,
  FRAY_NOTE_DETAIL,
} FrayNoteKind;

typedef struct {
  FrayNoteKind kind;
  char *text;        /* Plain. */
  const char *place; /* In the pack, or NULL. Borrowed from the timeline. */
  guint beat;        /* That it tells of, or FRAY_NONE. */
} FrayNote;

/* Each gives a new array of FrayNote that owns their texts. */

/* The formulas that the running rule has worked out on its way to the beat @index, latest first: each as
 * written, then with its values filled in, then its parts, rolls and modifiers. Empty with no calls. */
GArray *fray_why_explain (const FrayTimeline *timeline, guint index);
/* What the beat @index changed and who wrote it, the call stack, then every fighter, side and zone. */
GArray *fray_why_state (const FrayTimeline *timeline, guint index);

/* The damage and healing of each fighter up to the beat @index, the one that dealt most first. */
GArray *fray_why_totals (const FrayTimeline *timeline, guint index);

/* The CALL beat of the rule that is running at the beat @index, or FRAY_NONE. */
guint fray_why_frame (const FrayTimeline *timeline, guint index);
