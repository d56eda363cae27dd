/* A timeline as a queue of segments for playback, each to be shown to its end before the next. Together they
 * cover every beat, in order. */
#pragma once

#include "debug/fray-timeline.h"
#include "replay/fray-state.h"

typedef enum {
  FRAY_SEGMENT_PAUSE, /* Nobody moves: a new round, a question, the end. */
  FRAY_SEGMENT_ENTER,
  FRAY_SEGMENT_MELEE,
  FRAY_SEGMENT_RANGED,
  FRAY_SEGMENT_EFFECT,
  FRAY_SEGMENT_SWAP, /* The one that leaves; the other's entrance is the next segment. */
  FRAY_SEGMENT_FLEE,
  FRAY_SEGMENT_FALL,
  FRAY_SEGMENT_WALK,
} FraySegmentKind;

typedef struct {
  FraySegmentKind kind;
  guint last;                       /* The beat at which it leaves the cursor. */
  guint action;                     /* That it opens, or FRAY_NO_INDEX. */
  const FrayEntity *actor, *target; /* Fighters; either may be NULL. */
  guint seq, steps;                 /* Of a walk: its result, and how many cells it enters. */
  gboolean is_brief;                /* It only keeps the books of a battle on a board. */
} FraySegment;

/* A new array of FraySegment. */
GArray *fray_segments_new (const FrayTimeline *timeline);
/* The segment that follows the beat @index, or NULL at the end. */
const FraySegment *fray_segments_after (const FrayTimeline *timeline, guint index);

/* Its length at normal speed. */
double fray_segment_seconds (const FraySegment *segment);
/* The share of that length after which its results are shown. */
double fray_segment_impact (const FraySegment *segment);
