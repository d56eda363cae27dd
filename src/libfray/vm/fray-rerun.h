/* Running a side's past again, with guesses in place of some of what happened. fray-rewind.c decides which.
 *
 * A rerun stands still at each *event*: a question, or a roll, the order of a zone or a look at something
 * hidden that the rules may hold on to. It is then told how the event goes, and runs to the next. */
#pragma once

#include "vm/fray-past.h"
#include "vm/fray-witness.h"

/* Whether an event could have gone another way and looked the same. */
typedef enum {
  FRAY_EVENT_SHOWN,  /* It could not; or it is no secret, or nothing holds it any longer. */
  FRAY_EVENT_OPEN,   /* It could. */
  FRAY_EVENT_LINKED, /* It could, if later secrets had been different too. */
} FrayStanding;

typedef struct {
  const FrayNode *site;
  guint64 asked; /* The serial of that fighter. */
  guint seen;    /* How much the side had seen by then. */
  FrayStanding standing;
  const GArray *picks; /* The real answer. */
  guint64 guess;       /* 0 for what really happened; otherwise the seed of what happens instead. */
  /* Of guint64, or NULL: the face of each card that it really picked. The run that does not compare fills it
   * in. Other runs give these faces to the cards that they pick, so a guess changes only where those lay. */
  GArray *faces;
} FrayEvent;

typedef struct {
  FrayBattle *battle;
  FrayWitness witness;
  guint next;    /* In the events that it follows. */
  guint ordinal; /* Of its event among those since the latest sight, from 1. */
} FrayRerun;

/* Puts @run, on @battle, at the first event of the past that @real keeps for @side. See fray_witness_init().
 * FALSE for want of memory, and the run can then only be ended. */
gboolean fray_rerun_begin (FrayRerun *run, FrayBattle *battle, const FrayBattle *real, guint side,
                           FrayTestimony *testimony, gboolean compares);
/* Makes @trial, on its own battle, stand where @run does. It fails in the same way. */
gboolean fray_rerun_branch (FrayRerun *trial, const FrayRerun *run);
/* Leaves its battle a plain one. */
void fray_rerun_end (FrayRerun *run);

gboolean fray_rerun_is_at_question (const FrayRerun *run);
gboolean fray_rerun_is_at_own_question (const FrayRerun *run);
/* At an event that needs its `faces`. */
gboolean fray_rerun_is_at_pick_of_cards (const FrayRerun *run);
/* At the question that the real battle waits at. */
gboolean fray_rerun_is_at_present (const FrayRerun *run);

/* The event that @run stands at, with no picks or guess. */
FrayEvent fray_rerun_describe (const FrayRerun *run);
/* The one of @events that @run has come to. After a guess it may come to a new one, which is guessed too. */
FrayEvent fray_rerun_match (FrayRerun *run, const GArray *events, guint64 seed);
/* A guess for the event that @run stands at. It depends on nothing that the side has not seen. */
guint64 fray_rerun_guess (const FrayRerun *run, guint64 seed, guint attempt);

/* Lets the event go as @event says. With @even_odds, a guess at a chance is yes half the time, which finds a
 * rare result sooner. @outcome tells one result of the event from another. FALSE if the battle fails. */
gboolean fray_rerun_take (FrayRerun *run, const FrayEvent *event, gboolean even_odds, guint64 *outcome);
/* The outcome that fray_rerun_take() would give at a question. @run stays where it is. */
guint64 fray_rerun_peek_answer (const FrayRerun *run, const FrayEvent *event);
/* Runs to the next event. FALSE if there is none, or if the side would have seen something else. */
gboolean fray_rerun_advance (FrayRerun *run);
/* Takes @event and advances. */
gboolean fray_rerun_step (FrayRerun *run, const FrayEvent *event);
