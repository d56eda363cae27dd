/* One side's view of a battle that is going on: it takes the battle's events (docs/pipe.md) one by one, and
 * gives those that the side may see. They add up to the view that fray_replay_redact() makes. */
#pragma once

#include "base/fray-value.h"

typedef struct FrayEventView FrayEventView;

/* @start is the battle's first event. NULL, with FRAY_ERROR_UNKNOWN, if there is no such @side. */
FrayEventView *fray_event_view_new (FrayValue *start, const char *side, GError **error);
void fray_event_view_free (FrayEventView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayEventView, fray_event_view_free)

/* Gives it the next @event. A question must be the side's own. It passes over an `error` or an `end`, which
 * the caller words. */
void fray_event_view_push (FrayEventView *view, FrayValue *event);
/* The next event for the side, which the caller owns; NULL until more are pushed. */
FrayValue *fray_event_view_pop (FrayEventView *view);

/* The answer to the last question that the side means by @choice, which joins ids that it was offered. NULL
 * if it has any other, so that no guess at a secret is ever tried on the battle. */
char *fray_event_view_read_choice (const FrayEventView *view, const char *choice);
/* The side's view of the battle's @replay, with the ids that the events had. */
FrayValue *fray_event_view_redact (FrayEventView *view, FrayValue *replay, GError **error);
