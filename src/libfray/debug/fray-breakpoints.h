/* Places and happenings at which to stop, going either way through a timeline. They outlast it. */
#pragma once

#include "debug/fray-position.h"

typedef enum {
  FRAY_BREAK_LINE,      /* The step or rule at this place in the pack begins. */
  FRAY_BREAK_EVENT,     /* A step emits the pack's event of this id. */
  FRAY_BREAK_HAPPENING, /* One of fray_breakpoint_happenings() happens. */
  FRAY_BREAK_CONDITION, /* A change makes this true: see fray-find.h. */
  FRAY_BREAK_FORMULA,   /* This becomes true: see fray-condition.h. */
} FrayBreakKind;

typedef struct {
  FrayBreakKind kind;
  char *text;
  gboolean enabled;
  /* For a formula, in the cursor's battle. */
  GCancellable *seeking; /* While its hits are being found. */
  GArray *hits;          /* From fray_condition_find(), or NULL. */
  char *problem;         /* Why there are none, or NULL. */
} FrayBreakpoint;

/* What can happen in any game. */
typedef struct {
  const char *id;
  const char *name; /* To be translated. */
  gboolean needs_trace;
} FrayHappening;

/* Ends with a NULL id. */
const FrayHappening *fray_breakpoint_happenings (void);
/* Such as "On the event lingering". @timeline may be NULL. */
char *fray_breakpoint_describe (const FrayBreakpoint *breakpoint, const FrayTimeline *timeline);

/* An empty array of FrayBreakpoint that owns their texts. */
GArray *fray_breakpoints_new (void);
/* Drops its hits and its problem, and ends the search for them. */
void fray_breakpoint_forget (FrayBreakpoint *breakpoint);
/* The index of this one, or FRAY_NO_INDEX. */
guint fray_breakpoints_index (const GArray *breakpoints, FrayBreakKind kind, const char *text);
/* The first place after @from, on the way to the beat @to and that one included, at which an enabled
 * breakpoint is hit. Its beat is FRAY_NO_INDEX if there is none. @which, when given, gets the breakpoint's
 * index. */
FrayPosition fray_breakpoints_find (const GArray *breakpoints, const FrayTimeline *timeline,
                                    FrayPosition from, guint to, guint *which);
