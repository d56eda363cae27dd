/* Points, the places in a battle where one may step in, and the edits that are made there.
 *
 * A round's points are numbered from 0, its beginning. They are counted from the engine's notes, so they
 * exist only in an observed program, and cost any other nothing. An edit is a map, as docs/forks.md has it.
 */
#pragma once

#include "vm/fray-battle.h"

typedef struct {
  guint round, step;
} FrayPoint;

typedef enum {
  FRAY_POINT_ROUND,
  FRAY_POINT_PHASE,
  FRAY_POINT_OPTIONS,  /* Options are about to be checked, and there will be none to pick. */
  FRAY_POINT_QUESTION, /* The same, but a question follows. */
  FRAY_POINT_ACTION,
  FRAY_POINT_ACTION_END,
  FRAY_POINT_CHANCE,
  FRAY_POINT_ROLL,
  FRAY_POINT_CHANGE,
} FrayPointKind;

/* A point that a battle has passed. */
typedef struct {
  FrayPoint at;
  FrayPointKind kind;
  guint questions, chances, rolls, edits; /* How many of each of its inputs are used, here included. */
  guint seq;                              /* How many results have happened, likewise. */
  guint moment;                           /* Where it begins in the trace. */
  guint index; /* Among the replay's actions for one that begins, and otherwise among its results. */
  double lowest, highest, value; /* Of dice. A chance has its probability as `highest`. */
  const char *place;             /* In the pack, or NULL. */
} FrayPointMark;

/* Reads "2:14", or "2" for "2:0". */
gboolean fray_point_parse (const char *text, FrayPoint *point, GError **error);
char *fray_point_text (FrayPoint point);
/* Below 0, 0 or above 0 as @a is before, at or after @b. */
int fray_point_compare (FrayPoint a, FrayPoint b);

/* Whether @edits (may be NULL) is a list of well-formed edits, in the order of their points. */
gboolean fray_edits_check (FrayValue *edits, GError **error);
/* A new list of the first @count of @edits; NULL if that is none. */
FrayValue *fray_edits_first (FrayValue *edits, guint count);
