/* What the engine really did, in order. The diagram, the marked rule line and the reasons behind numbers
 * are all views of this. Its texts are plain, and in the user's language. */
#pragma once

#include <glib.h>

#define FRAY_NO_MOMENT G_MAXUINT32
#define FRAY_LINK_FIELD (FRAY_NO_MOMENT - 1)

typedef enum {
  /* A rule begins on `lifeline`. `name` is its id, `text` its arguments, `place` its body, and `owner` the
   * id of the row whose implementation runs (NULL for the pack's own rules). `index` is its RETURN, or
   * FRAY_NO_MOMENT. */
  FRAY_MOMENT_CALL,
  /* The latest open call ends, with its result in `text` or NULL. Calls still open at the end never do.
   * `index` is its CALL. */
  FRAY_MOMENT_RETURN,
  /* The step at `place` begins, in the CALL `index`. Its `link` is the rule's latest LOCAL, or that CALL. */
  FRAY_MOMENT_LINE,
  /* Bytes `start` to `end` of the formula `name`, which stands at `place`, came to `text`. Parts come before
   * what holds them, and `flag` marks the whole formula. Its `link` is the LOCAL that it reads, or
   * FRAY_LINK_FIELD for a record's field, or FRAY_NO_MOMENT. */
  FRAY_MOMENT_VALUE,
  /* A stat that is being read was modified: `name` is the stat, `owner` the name of what modified it (NULL
   * for the base and the rounding), `text` how ("× 1.3"), and `place` the modifier. Comes before its VALUE.
   * With `flag`, it tells how the stat of `lifeline` stands at entry, or after the RESULT before it. `index`
   * is 0, or the RETURN among the stat_traces of the modifier's own formula. */
  FRAY_MOMENT_MODIFIER,
  /* Dice: `name` says what was rolled ("86.21%", "1–10"), `text` what came, `flag` that it was forced. */
  FRAY_MOMENT_ROLL,
  /* The replay's result whose `seq` is this moment's. `lifeline` is its target's, or else the current one. */
  FRAY_MOMENT_RESULT,
  /* An action begins, or the latest open one ends. The `index` of one that begins counts the replay's actions
     and sub-actions from 0 as they begin. */
  FRAY_MOMENT_ACTION,
  FRAY_MOMENT_ACTION_END,
  /* Round `index` begins. */
  FRAY_MOMENT_ROUND,
  /* The options of a question are checked from here up to the matching OFFER_END, whose
   * `index` is this moment. */
  FRAY_MOMENT_OFFER,
  FRAY_MOMENT_OFFER_END,
  /* Question `index` of the run goes to `lifeline`: the screen, or a strategy. `name` is its id. Follows
   * OFFER_END, unless there was nothing to pick. */
  FRAY_MOMENT_QUESTION,
  /* It is answered with `text`. `index`, `name` and `lifeline` are the question's. */
  FRAY_MOMENT_ANSWER,
  /* The battle is over. */
  FRAY_MOMENT_END,
  /* A rule failed at `place`, as `text` says. */
  FRAY_MOMENT_FAILURE,
  /* The step at `place` gave the variable `name` the value `text`; a parameter has no place, and `flag` marks
   * a change. It is in scope at the places that begin with `owner`. Its `link` is the LOCAL before it in the
   * rule, or the CALL. */
  FRAY_MOMENT_LOCAL,
  /* Option `index` of the question that follows is refused. */
  FRAY_MOMENT_REFUSAL,
  /* Row `index` of the outcome's ranking is given. */
  FRAY_MOMENT_RANK,
} FrayMomentKind;

typedef struct {
  guint8 kind; /* A FrayMomentKind. */
  guint8 flag;
  guint16 lifeline; /* Where the kind says no other: that of the rule that is running. */
  guint32 seq;      /* How many results have happened, this one included. */
  union {
    guint32 index;
    struct {
      guint16 start, end;
    };
  };
  guint32 link; /* Where the kind says no other: the LINE that is running, or else the CALL. */
  const char *name, *text, *place, *owner;
} FrayMoment;

/* Whether it only says how a value came about. */
static inline gboolean
fray_moment_is_working (const FrayMoment *moment)
{
  return moment->kind == FRAY_MOMENT_VALUE || moment->kind == FRAY_MOMENT_MODIFIER ||
         moment->kind == FRAY_MOMENT_LOCAL || moment->kind == FRAY_MOMENT_REFUSAL ||
         moment->kind == FRAY_MOMENT_RANK;
}

typedef enum {
  FRAY_LIFELINE_SCREEN, /* Always lifeline 0. */
  FRAY_LIFELINE_BATTLE, /* Always lifeline 1. */
  FRAY_LIFELINE_FIGHTER,
  FRAY_LIFELINE_SIDE,
  FRAY_LIFELINE_THING, /* A kind of skill, item, card or effect. */
  FRAY_LIFELINE_STRATEGY,
  FRAY_LIFELINE_OTHER, /* Named by a rule. */
} FrayLifelineKind;

typedef struct {
  FrayLifelineKind kind;
  const char *id; /* As in the replay, for a fighter, side or thing. */
  const char *name;
} FrayLifeline;

/* The object that a LOCAL holds, or that a CALL has as its `self`. A list or a record has no `id`. A list
 * never changes, and has its members as its parts. A record has a number, by which its states are found. */
typedef struct {
  guint32 moment;
  const char *name;
  const char *id;     /* In the replay, which may not know it. */
  const char *place;  /* Of a skill's, item's, card's or effect's row in the pack; NULL for anything else. */
  const char *holder; /* The id of the fighter that has an effect; NULL for anything else. */
  guint32 first_part, n_parts; /* Among the trace's `parts`. */
  guint32 record;              /* From 1; 0 for anything else. */
} FrayReference;

/* How a record stands from some moment on. */
typedef struct {
  guint32 since;               /* How many moments came before. */
  guint32 previous;            /* The same record's state before this, or FRAY_NO_MOMENT. */
  guint32 first_part, n_parts; /* Its fields. */
  const char *text;
} FrayRecordState;

/* A member of a list, or a field of a record. */
typedef struct {
  const char *name, *text;
  FrayReference object; /* It has no `id`, parts or `record` if the part is a plain value. */
} FrayReferencePart;

typedef struct FrayTrace FrayTrace;
struct FrayTrace {
  GArray *moments;    /* Of FrayMoment. */
  GArray *lifelines;  /* Of FrayLifeline. */
  GArray *references; /* Of FrayReference, in the order of their moments. */
  GArray *parts;      /* Of FrayReferencePart. */
  GArray *states;     /* Of FrayRecordState. */
  GArray *records;    /* Of guint32: for each record, the last of its states. */
  GStringChunk *strings;
  /* The formulas of stats and modifiers, which no step runs. Each is a CALL whose `place` is the formula's
   * and whose `text` is the id of the stat's owner, up to its RETURN. With `flag`, it is for the result that
   * follows. A MODIFIER after that tells of a rounding. */
  FrayTrace *stat_traces;
};
