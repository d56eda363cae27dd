/* The rules that are running at a position, each with its line and its variables, as the trace recorded them.
 */
#pragma once

#include "debug/fray-position.h"
#include "schema/fray-lineage.h"
#include "syntax/fray-listing.h"

/* All is borrowed from the timeline or the stack. */
typedef struct {
  const char *name, *text;
  const FrayReference *object; /* That it refers to, or NULL. */
} FrayVariable;

typedef struct {
  guint call;        /* Its CALL moment. */
  guint line;        /* The LINE moment that runs or waits; FRAY_NO_INDEX before the first. */
  GArray *variables; /* Of FrayVariable: `self` if it has one, and then in the order of their making. */
} FrayStackFrame;

typedef struct {
  const FrayTimeline *timeline; /* Borrowed. */
  FrayPosition position;
  GArray *frames;       /* Of FrayStackFrame, the running one first. Empty where no rule runs. */
  guint chosen;         /* The index of the frame to show. */
  FrayListing *listing; /* That frame's rule, or NULL. */
  int current;          /* The index of its line in the listing, or -1. */
  const char *result;   /* What the running rule returns here, or has just got back from a call; or NULL. */
  GStringChunk *texts;  /* Of lists whose records have changed. */
} FrayCallStack;

/* @call is the CALL moment of the frame to choose. With any other, the running one is chosen. */
FrayCallStack *fray_call_stack_new (const FrayTimeline *timeline, FrayPosition position, guint call);
void fray_call_stack_free (FrayCallStack *stack);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayCallStack, fray_call_stack_free)

static inline const FrayStackFrame *
fray_call_stack_frame (const FrayCallStack *stack, guint index)
{
  return &g_array_index (stack->frames, FrayStackFrame, index);
}

/* The members of a list, or the fields that a record has at the stack's position. Their number goes to
 * @count. */
const FrayReferencePart *fray_call_stack_list_parts (const FrayCallStack *stack, const FrayReference *whole,
                                                     guint *count);
/* What a value that was noted as @text reads as at the stack's position. It differs if @object, which may be
 * NULL, is or holds a record that has changed since. The result lasts as long as the stack. */
const char *fray_call_stack_update_text (const FrayCallStack *stack, const FrayReference *object,
                                         const char *text);

/* The row of a skill, item, card or effect in the pack that was run, with its ancestors. Otherwise empty. */
FrayLineage fray_reference_find_lineage (const FrayTimeline *timeline, const FrayReference *object);

/* How a call found its rule. */
typedef struct {
  const char *rule;
  FrayLineage lineage; /* Of `self`. */
  guint first;         /* The row that it looked at first: 0, except for `inherited`. */
  guint found;         /* The row whose rule runs. */
} FrayLookup;

/* Whether the chosen frame's call was bound to a row's rule. If so, fills in @lookup. */
gboolean fray_call_stack_find_lookup (const FrayCallStack *stack, FrayLookup *lookup);
/* "Look-up of apply_hit: tackle → targeted_skill". */
char *fray_lookup_describe (const FrayLookup *lookup);
