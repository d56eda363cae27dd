/* What the files behind fray-why.h share. */
#pragma once

#include "debug/fray-why.h"

/* fray-why.c */
GArray *fray_notes_new (void);
/* Takes @text. */
FrayWhyNote *fray_notes_add (GArray *notes, FrayWhyNoteKind kind, const char *place, char *text);
/* The RESULT moment of the result at @seq, or FRAY_NO_INDEX if no trace may be shown. */
guint fray_why_find_result (const FrayTimeline *timeline, guint seq);

/* fray-why-formulas.c. Each takes the index of a moment. */
/* Adds the formulas that led to @moment. Returns how many. */
guint fray_why_add_formulas (GArray *notes, const FrayTimeline *timeline, guint moment);
/* Adds those of the requirement that failed last before a REFUSAL. */
void fray_why_add_refusal (GArray *notes, const FrayTimeline *timeline, guint moment);
/* Adds a stat's or a modifier's own formula, which begins at the CALL @head of the trace's stat_traces.
 * Returns how many. */
guint fray_why_add_stat_trace (GArray *notes, const FrayTimeline *timeline, guint head);
void fray_why_add_modifier (GArray *notes, const FrayTimeline *timeline, const FrayMoment *modifier);
/* "strike › change to.hp", for a LINE or a CALL. */
char *fray_why_name_step (const FrayTimeline *timeline, guint moment);
