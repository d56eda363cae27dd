/* All that a reader of replays knows of one type of result: its keys, what it does to the state, what must be
 * true of it, and how the log tells it.
 *
 * To add a type, list it in FRAY_RESULT_TYPES (fray-replay.h) and define its class in one of the
 * fray-results-*.c files. The timeline, the diagram and the comparison of replays then take it as they take
 * any other. One side's view leaves it out if its `stat` is a secret from that side. A type that names cards
 * also needs a case in fray-redactor.c, to hide those that the side does not see. */
#pragma once

#include "replay/fray-format.h"
#include "replay/fray-reducer.h"
#include "replay/fray-replay-check-private.h"

/* What a sentence is made from. */
typedef struct {
  FrayState state; /* Just after the result. */
  const FrayResult *result;
  guint count;        /* How many results, from this one on, are told at once. */
  const char *who;    /* The name of its target as it was before, or "". */
  const char *detail; /* What the class's `detail` gave, or NULL. */
} FrayTelling;

typedef struct {
  const FrayFormatKey *keys;
  /* Changes the state; FALSE once it has refused. NULL for a result that changes nothing. */
  gboolean (*fold) (FrayReducer *reducer, const FrayResult *result);
  /* Reports what contradicts the state before it. May be NULL. Its source and target are checked already. */
  void (*check) (FrayReplayChecker *checker, const FrayResult *result);
  /* A few words, for a place where the target is plain. Without them, the sentence is used there too. */
  char *(*detail) (FrayState state, const FrayResult *result);
  /* What goes before those words, for something gained or lost; or NULL. */
  const char *sign;
  /* Its line in the log. Without it, the line is "TARGET: DETAIL". */
  char *(*sentence) (const FrayTelling *telling);
} FrayResultClass;

#define FRAY_DECLARE_RESULT_CLASS(NAME, name) extern const FrayResultClass fray_result_class_##name;
FRAY_RESULT_TYPES (FRAY_DECLARE_RESULT_CLASS)
extern const FrayResultClass fray_result_class_unknown;

const FrayResultClass *fray_result_class (FrayResultType type);

/* fray-results-stats.c: folds the `after` of a result that has a `target` and a `stat`; others do nothing. */
gboolean fray_fold_stat_result (FrayReducer *reducer, const FrayResult *result);
