/* A battle as one row of beats, each a place where the cursor can stand and a row of the diagram.
 *
 * The beats come from a run's trace or, with none, from the replay's actions. A timeline is immutable, has at
 * least two beats, and can be made on any thread. */
#pragma once

#include "record/fray-run.h"
#include "replay/fray-log.h"

#define FRAY_NO_INDEX G_MAXUINT32
#define FRAY_SCREEN_LIFELINE 0
#define FRAY_BATTLE_LIFELINE 1

typedef enum {
  FRAY_DETAIL_ACTIONS,
  FRAY_DETAIL_CALLS,
} FrayDetail;

typedef enum {
  /* Dividers. */
  FRAY_BEAT_START,
  FRAY_BEAT_ROUND,
  FRAY_BEAT_PHASE,
  FRAY_BEAT_END,
  FRAY_BEAT_FAILURE,
  /* Arrows that open an activation, which lasts until the beat `end`. */
  FRAY_BEAT_CALL,
  FRAY_BEAT_ACTION,
  FRAY_BEAT_CONSULT, /* A question to a strategy. */
  /* Other arrows. */
  FRAY_BEAT_RETURN, /* Only a call that gives a value has one. */
  FRAY_BEAT_RESULT,
  FRAY_BEAT_ROLL,
  FRAY_BEAT_ASK,    /* A question to a person: control returns to the screen, */
  FRAY_BEAT_UPDATE, /* which updates, */
  FRAY_BEAT_ANSWER, /* and calls back with the answer. */
} FrayBeatKind;

/* Each index is FRAY_NO_INDEX where there is no such thing. */
typedef struct {
  guint8 kind;        /* A FrayBeatKind. */
  guint8 offered;     /* It checks an option of the question that follows. */
  guint8 ends_action; /* A top-level action is complete here, or a person is waited for. */
  guint8 idle;        /* A call of a lifeline's own in which nothing changes, is rolled or is asked. */
  guint16 from, to;   /* Lifelines. */
  guint16 count;      /* Of the results, up to `seq`, that a RESULT tells. */
  guint32 seq, entry; /* How many of the replay's results and entries have happened. */
  guint32 round;      /* Its number. */
  guint32 action;     /* The innermost that is open. */
  guint32 parent;     /* The beat that opened the activation that it is in; for a RETURN, that it ends. */
  guint32 end;        /* An activation's last beat; for an ASK, the last beat of the wait. */
  guint32 checks;     /* For a question, how many offered beats come right before it. */
  guint32 moment;     /* In the trace. */
  guint32 line;       /* The LINE moment of the step that is running. */
  guint32 question;   /* Of the run, while a person is waited for. */
} FrayBeat;

typedef struct {
  FrayReplay *replay;
  FrayRun *run; /* Or NULL. */
  FrayDetail detail;
  GArray *beats;     /* Of FrayBeat. */
  GArray *lifelines; /* Of FrayLifeline. */
  GArray *log;       /* Of FrayLogLine. */
  GArray *segments;  /* Of FraySegment: see fray-segments.h. */
} FrayTimeline;

/* Refs @replay and @run. @run may be NULL; otherwise @replay is its replay, or that as one viewer sees it.
 * Without a trace the detail is always that of actions. */
FrayTimeline *fray_timeline_new (FrayReplay *replay, FrayRun *run, FrayDetail detail);
FrayTimeline *fray_timeline_ref (FrayTimeline *timeline);
void fray_timeline_unref (FrayTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTimeline, fray_timeline_unref)

static inline const FrayBeat *
fray_timeline_beat (const FrayTimeline *timeline, guint index)
{
  return &g_array_index (timeline->beats, FrayBeat, index);
}

static inline gboolean
fray_beat_is_divider (const FrayBeat *beat)
{
  return beat->kind <= FRAY_BEAT_FAILURE;
}

static inline gboolean
fray_beat_opens (const FrayBeat *beat)
{
  return beat->kind >= FRAY_BEAT_CALL && beat->kind <= FRAY_BEAT_CONSULT;
}

/* Whether the activation that @opener opens ends with a RETURN. */
gboolean fray_timeline_returns (const FrayTimeline *timeline, guint opener);
/* The trace's moment at @index, or NULL for FRAY_NO_INDEX. */
const FrayMoment *fray_timeline_moment (const FrayTimeline *timeline, guint index);
/* What stands on a beat's arrow or divider, as plain text. */
char *fray_timeline_label (const FrayTimeline *timeline, guint index);
/* The same for the CALL moment @call. */
char *fray_timeline_label_call (const FrayTimeline *timeline, guint call);
/* The name of a lifeline, as it is at the beat @index. */
char *fray_timeline_lifeline_name (const FrayTimeline *timeline, guint lifeline, guint index);

typedef enum {
  FRAY_STEP_CALL, /* To the next beat: into a call. */
  FRAY_STEP_ACTION,
  FRAY_STEP_ROUND,
  FRAY_STEP_QUESTION, /* To where a person is asked. */
} FrayStep;

/* The beat one step from @index, stopping at either end. The checks of options are passed over, unless
 * @index is among them. */
guint fray_timeline_step (const FrayTimeline *timeline, guint index, FrayStep step, gboolean forward);
/* The first beat by which @entry entries have happened, or else the last. */
guint fray_timeline_find_entry (const FrayTimeline *timeline, guint entry);
/* The first beat by which @seq results have, or else the last. */
guint fray_timeline_find_seq (const FrayTimeline *timeline, guint seq);
/* Whether its trace may be shown: there is one, and nothing is hidden from whoever watches. */
gboolean fray_timeline_shows_trace (const FrayTimeline *timeline);
/* The first beat of the first round numbered @round or more; the number of beats if there is none. */
guint fray_timeline_find_round (const FrayTimeline *timeline, guint round);
/* The last beat at which this question of the run waits for a person, or FRAY_NO_INDEX. */
guint fray_timeline_find_question (const FrayTimeline *timeline, guint question);
/* The beat that stands for the beat @index of @other, a timeline of the same battle. */
guint fray_timeline_match (const FrayTimeline *timeline, const FrayTimeline *other, guint index);
/* How many lines of the log have been told at the beat @index. */
guint fray_timeline_count_lines (const FrayTimeline *timeline, guint index);
