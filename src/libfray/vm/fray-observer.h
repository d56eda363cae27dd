/* How a battle is watched. Recording, tracing and previews are all observers: the machine sends a note of
 * each thing that happens, and an observer reads the battle for the rest. It may read any stat, but must not
 * allocate in the heap, since the operation that sent the note may hold pointers there. */
#pragma once

#include "vm/fray-code.h"

/* What the engine tells an observer. `subject` is who or what it happened to. */
typedef enum {
  FRAY_NOTE_CALL,   /* data: the code; cells: its parameters */
  FRAY_NOTE_RETURN, /* data: the code; value */
  FRAY_NOTE_LINE,
  FRAY_NOTE_VALUE,    /* value. Of a FRAY_NODE_STORE, it is the record whose field a step has just set */
  FRAY_NOTE_MODIFIER, /* data: the stat; other: the thing, or none for the base (index -1) or the rounding
                         (-2); index: which of the row's; amount */
  FRAY_NOTE_CHANCE,   /* amount; value; index: forced */
  FRAY_NOTE_ROLL,     /* amount to other; value; index: forced; cells: the weight of each result, or NULL */
  FRAY_NOTE_OFFER,
  FRAY_NOTE_OFFER_END,
  FRAY_NOTE_QUESTION,
  FRAY_NOTE_ANSWER, /* The offers have their picks. */
  FRAY_NOTE_ROUND,
  FRAY_NOTE_PHASE,  /* index: begins */
  FRAY_NOTE_ACTION, /* subject: the actor; other: the thing; value: the targets */
  FRAY_NOTE_ACTION_END,
  FRAY_NOTE_STAT,    /* data: the stat; index: its maximum; value: before; amount; other: the source; text */
  FRAY_NOTE_MISS,    /* other: the source; text */
  FRAY_NOTE_ADDED,   /* other: the effect or skill */
  FRAY_NOTE_CHANGED, /* other: the effect */
  FRAY_NOTE_REMOVED, /* other: the effect or skill; index: expired */
  FRAY_NOTE_RESULT,  /* data: a FrayNotedResult */
  FRAY_NOTE_PLACE,
  FRAY_NOTE_CREATE,
  FRAY_NOTE_BECOME,
  FRAY_NOTE_MOVE,    /* value: from; other: to; index */
  FRAY_NOTE_SETTLED, /* A change of several parts is whole. */
  FRAY_NOTE_REVEAL,  /* data: the stat, or NULL for a card */
  FRAY_NOTE_CONCEAL, /* data: the stat */
  FRAY_NOTE_SAY,     /* text */
  FRAY_NOTE_RANK,    /* amount; value: the reward; index: there is one */
  FRAY_NOTE_FINISH,  /* text; index: at the round limit */
  /* On a board (fray-board.h). What is noted has happened, but for the first. */
  FRAY_NOTE_WALK,    /* A walk is about to begin. cells: all that it means to enter; index: how many */
  FRAY_NOTE_STEP,    /* cells: those entered, of which all but the last are others'; index: how many */
  FRAY_NOTE_WARP,    /* Any other change of cell. value: the cell before, or none */
  FRAY_NOTE_TERRAIN, /* value: the cell; other: its terrain before */
  FRAY_NOTE_AREA,    /* A step has worked out a burst, a line or a cone. value: the list of its cells */
  FRAY_NOTE_ENTRY, /* data: the stat; its `entry` formula, or with index its `start`, is about to get value */
  /* Only an observer that traces is told how the computer thinks. */
  FRAY_NOTE_STRATEGY_LINE, /* data: the FrayBoundPriority; value: its strategy's locals. Each open offer's
                              score is what the line gives it, or its share of the line's weight; amount is
                              the same for passing */
  FRAY_NOTE_TRIED_ANSWER,  /* data: its picks; index: how many playouts; value: how many of them were won;
                              amount: their mean score */
} FrayNoteKind;

typedef struct {
  FrayNoteKind kind;
  FrayCell subject, other, value;
  double amount;
  int index;
  guint text; /* From the observer's text(), or 0. */
  const void *data;
  const FrayCell *cells;
  const FrayNode *node;
} FrayNote;

/* Whether a fork may edit the battle at such a note. */
static inline gboolean
fray_note_is_point (FrayNoteKind kind)
{
  return kind == FRAY_NOTE_ROUND || kind == FRAY_NOTE_PHASE || kind == FRAY_NOTE_OFFER ||
         kind == FRAY_NOTE_ACTION || kind == FRAY_NOTE_ACTION_END || kind == FRAY_NOTE_CHANCE ||
         kind == FRAY_NOTE_ROLL || kind == FRAY_NOTE_STAT;
}

/* As the index of a FRAY_NOTE_STAT: a pool fell with its maximum, which is no damage. */
#define FRAY_NOTED_QUIETLY 2

typedef struct FrayObserver FrayObserver;
struct FrayObserver {
  void (*note) (FrayObserver *observer, FrayBattle *battle, const FrayNote *note);
  /* Fills in the message of @node and gives it a number above 0. Without @values, one of its formulas failed.
   */
  guint (*text) (FrayObserver *observer, FrayBattle *battle, const FrayNode *node, const FrayCell *values);
  gboolean traces;
};
