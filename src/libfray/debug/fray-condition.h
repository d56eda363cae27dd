/* A condition in the pack's own language, about a whole battle. The id of a fighter's row stands for
 * the first fighter that is of it.
 *
 * Both work on another thread, and call @done with a GTask. They fail if @text is no such condition, or if
 * there is no @run. */
#pragma once

#include "record/fray-run.h"

/* The task gives a boolean. */
void fray_condition_check (FrayRun *run, const char *text, GCancellable *cancellable,
                           GAsyncReadyCallback done, gpointer data);
/* The task gives a rising GArray of guint: how many of the replay's entries have happened, each time that the
 * condition becomes true. Where it cannot be worked out, it is false. */
void fray_condition_find (FrayRun *run, const char *text, GCancellable *cancellable, GAsyncReadyCallback done,
                          gpointer data);
