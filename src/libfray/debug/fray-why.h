/* The reasons behind a beat, and the state at it, as lines to read. But for the computer's choices, they
 * only retell the trace and the replay: nothing is worked out again. */
#pragma once

#include "debug/fray-position.h"

typedef enum {
  FRAY_WHY_HEADING,
  FRAY_WHY_STEP, /* Names the rule and the step that the formulas after it are in. */
  FRAY_WHY_FORMULA,
  FRAY_WHY_DETAIL,
  FRAY_WHY_SEE_ALL, /* Offers to leave one side's view. */
} FrayWhyNoteKind;

/* Bytes of a note's text that tell of the stat, item or effect `id` of `target`. */
typedef struct {
  guint start, end;
  const char *target, *id;
} FrayWhyNoteSpan;

/* All but `text` and `spans` is borrowed from the timeline. */
typedef struct {
  FrayWhyNoteKind kind;
  char *text;        /* Plain. */
  const char *place; /* In the pack, or NULL. */
  guint beat;        /* That it tells of, or FRAY_NO_INDEX. */
  GArray *spans;     /* Of FrayWhyNoteSpan, in order; or NULL. */
} FrayWhyNote;

/* Each gives a new array of FrayWhyNote that owns them. */

/* How the beat @index came about: the formulas of its step, then those that their numbers came from, each as
 * written, with its values filled in, and with its rolls, modifiers and roundings. At a question, why each
 * option that is refused is. */
GArray *fray_why_explain (const FrayTimeline *timeline, guint index);
/* The same for the stat, item or effect @id of @target as it is at the beat @index, with its earlier changes.
 * With no @target, @id is an option of the question there, or the fighter or card that stands for one. */
GArray *fray_why_explain_one (const FrayTimeline *timeline, guint index, const char *target, const char *id);

/* Whether the beat @index is a choice of the computer's, or an action that follows from one. Never in one
 * side's view, where even that may be a secret. */
gboolean fray_why_has_choice (const FrayTimeline *timeline, guint index);
/* The reasons for that choice. It plays the battle again, so call it off the main thread. */
GArray *fray_why_explain_choice (const FrayTimeline *timeline, guint index, GCancellable *cancellable);

/* What has changed from the beat @since to the beat @index, and who wrote it; if nothing, the last change. */
GArray *fray_why_changes (const FrayTimeline *timeline, guint since, guint index);
/* The call stack with its variables, then every fighter, side and zone. */
GArray *fray_why_state (const FrayTimeline *timeline, guint index);
/* The same at a line. */
GArray *fray_why_state_exact (const FrayTimeline *timeline, FrayPosition position);
/* The damage and healing of each fighter up to the beat @index, the one that dealt most first. */
GArray *fray_why_totals (const FrayTimeline *timeline, guint index);

/* The CALL beat of the rule that is running at the beat @index, or FRAY_NO_INDEX. */
guint fray_why_frame (const FrayTimeline *timeline, guint index);
/* Whether the beat @index is a roll, a value or a change: something of which one asks why. */
gboolean fray_why_matters (const FrayTimeline *timeline, guint index);
