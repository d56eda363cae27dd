/* One battle, run and recorded: as far as its end, a failure, or a question that waits for a person.
 *
 * A run is immutable. To answer a question, step back or fork, make another from the choices so far: the same
 * pack, seed and inputs always give the same battle. Safe on any thread. */
#pragma once

#include "drive/fray-points.h"
#include "record/fray-trace.h"

#include <gio/gio.h>

typedef struct {
  const char *encounter; /* Or a campaign. */
  guint64 seed;
  /* As the command line takes them, each ended by NULL or itself NULL: "chop", "yes", "7". */
  const char *const *choices, *const *chances, *const *rolls;
  /* The ids of the sides that a person commands; NULL for those that the encounter says. */
  const char *const *people;
  gboolean wait; /* Once the choices run out, stop at a person's question; otherwise the fallback answers. */
  gboolean strict; /* Input left over at the end is an error. */
  gboolean trace;
  GFile *folder;      /* The pack's, where its portraits are; may be NULL. */
  FrayValue *edits;   /* May be NULL. */
  FrayValue *earlier; /* A replay whose portraits stand in for those that are not found; may be NULL. */
  /* Of a campaign: which stage, from 0, and for any but the first, what it begins with. */
  guint stage;
  FrayValue *carried;
} FrayRunRequest;

typedef struct {
  const char *id;      /* As a choice names it: "fire@enemy.2". */
  const char *subject; /* Without the target: "fire". Options that differ only in target are adjacent. */
  const char *target;  /* The id of the fighter picked with it, or NULL. */
  const char *kind;    /* What the subject is: "skill", "item", "card", "fighter", "template", "choice"… */
  const char *label;   /* The subject's name. */
  const char *description; /* Or NULL. */
  const char *badge;       /* Such as its cost, or NULL. */
  const char *refusal;     /* Why it cannot be picked, or NULL when it can. */
  int count;               /* Of an item; otherwise -1. */
} FrayRunOption;

typedef struct {
  const char *id;
  const char *prompt;
  const char *pass_label; /* What the pack calls passing, or NULL. */
  const char *who, *side; /* Ids. */
  gboolean for_person;
  /* An answer joins from `min` to `max` option ids, of different subjects, with "+"; or is "pass" if
   * optional. */
  guint min, max;
  gboolean optional, ordered;
  GArray *options;    /* Of FrayRunOption. */
  const char *answer; /* NULL while it waits. */
  guint seq;          /* How many results came before it. */
} FrayRunQuestion;

/* What a button for passing says: the label of @question, or else "Pass". */
const char *fray_run_question_name_pass (const FrayRunQuestion *question);

typedef enum {
  FRAY_RUN_FINISHED,
  FRAY_RUN_WAITING, /* At the last of its questions. */
  FRAY_RUN_FAILED,  /* What came before the failure is recorded. */
} FrayRunStatus;

typedef struct {
  FrayRunStatus status;
  FrayValue *replay; /* With its inputs and pack. It has an outcome only when finished. */
  FrayTrace *trace;  /* NULL unless asked for. */
  GPtrArray
    *questions; /* Of FrayRunQuestion, in order. Their answers are the choices that give this run again. */
  GArray
    *marks; /* Of FrayPointMark: its points, in order. There is at least one, unless an edit fails there. */
  GError *failure;     /* FRAY_ERROR_RULE or FRAY_ERROR_INPUT, with the place, the rule stack and the seed. */
  char *failure_place; /* A path in the pack, or NULL. */
  FrayValue *state;    /* The engine's own at the end, as fray_state_describe() has it. */
  GStringChunk *strings;
  FrayRules *rules; /* The trace quotes them. */
  /* Of a campaign's stage; see fray-campaign-run.h. */
  FrayValue *carry;   /* What the next stage begins with; NULL unless the campaign goes on. */
  gboolean clears;    /* The side has won the last stage. */
  guint choices_used; /* Of the request's. */
} FrayRun;

/* NULL when the battle cannot start: the pack has errors, there is no such encounter, a side may not enter, a
 * forced roll or an edit is malformed, it is too long to record, or it was cancelled. */
FrayRun *fray_run_new (FrayRules *rules, const FrayRunRequest *request, GCancellable *cancellable,
                       GError **error);
FrayRun *fray_run_ref (FrayRun *run);
void fray_run_unref (FrayRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRun, fray_run_unref)

/* Runs a replay again from its seed and inputs, on @rules or (NULL) its own pack. */
FrayRun *fray_run_again (FrayValue *replay, FrayRules *rules, gboolean trace, GCancellable *cancellable,
                         GError **error);
/* The same, and compares the two. Gives
 * the new run if they agree. Otherwise FRAY_ERROR_DIFFERS names the first round, action and field that
 * differ, with both values, and says so if an earlier version of the rules' meaning recorded it; or
 * FRAY_ERROR_FORMAT says what the replay lacks to be run again. */
FrayRun *fray_run_verify (FrayValue *replay, FrayRules *rules, gboolean trace, GCancellable *cancellable,
                          GError **error);
/* With FRAY_ERROR_DIFFERS, @difference gets a new map of the same facts, as `verify --json` prints them. */
FrayRun *fray_run_verify_full (FrayValue *replay, FrayRules *rules, gboolean trace, FrayValue **difference,
                               GCancellable *cancellable, GError **error);
