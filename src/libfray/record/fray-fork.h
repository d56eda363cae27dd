/* Another way that a battle could have gone. Safe on any thread.
 *
 * A fork is a run like any other: it is played from the start, with its parent's inputs up to a point and
 * something changed there. So it is exported, verified and forked in the same way. */
#pragma once

#include "record/fray-run.h"
#include "replay/fray-replay.h"

typedef struct {
  FrayPoint at;
  /* What changes. Each may be NULL. */
  const char *choice; /* The answer to the question there. */
  FrayValue *edits;   /* A list of edits that lack their `at`. */
  FrayRules *rules;
  gboolean afresh; /* The parent's later answers are not repeated. */
  gboolean wait;   /* It stops at a person's question that the parent does not answer. */
  gboolean trace;
  GFile *folder; /* Where portraits are that the parent lacks; may be NULL. */
} FrayFork;

/* NULL if the change is impossible (FRAY_ERROR_INPUT) or the battle cannot start. A rule that fails gives a
 * failed run. */
FrayRun *fray_fork_run (const FrayRun *parent, const FrayFork *fork, GCancellable *cancellable,
                        GError **error);

/* Whether two packs differ in more than their tests. */
gboolean fray_fork_packs_differ (FrayValue *one, FrayValue *other);

/* Edits for a FrayFork, from what a person typed: "yes", "7", "none", an id. */
FrayValue *fray_fork_roll (const char *text);
FrayValue *fray_fork_shuffle (const char *text);
FrayValue *fray_fork_stat (const char *target, const char *stat, const char *text);

static inline const FrayPointMark *
fray_run_mark (const FrayRun *run, guint index)
{
  return &g_array_index (run->marks, FrayPointMark, index);
}

/* The mark of @run at a point, or NULL with an error that says which points there are. */
const FrayPointMark *fray_run_find_mark (const FrayRun *run, FrayPoint at, GError **error);
/* The question that is asked at @mark, or NULL. */
const FrayRunQuestion *fray_mark_question (const FrayRun *run, const FrayPointMark *mark);
/* What happens at @mark, in words; NULL if nothing that shows. @replay is that of @run, or one side's view.
 */
char *fray_mark_describe (const FrayRun *run, const FrayReplay *replay, const FrayPointMark *mark);

/* A new root for @pack with one more test row, which plays @run up to @mark (NULL: all of it) and expects
 * the state that it has there. Fails unless the row passes. @name may be NULL. */
FrayValue *fray_run_add_test (const FrayRun *run, const FrayPointMark *mark, FrayValue *pack, const char *id,
                              const char *name, GError **error);
