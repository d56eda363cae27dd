/* At each question of a side that looks ahead:
 *
 * 1. record() runs the past as it was, to learn its events and what the side saw.
 * 2. examine_all() tries other results for each event, to learn which are still secret.
 * 3. drop_shown_events() moves the start of the past on to the oldest of those.
 *
 * Then each guess runs the past once more, and draws those events afresh. Secrets that do not bear on what
 * the side saw are examined and drawn all at once, so many of them cost little more than one. */
#include "vm/fray-rewind.h"

#include "check/fray-held-secrets.h"
#include "vm/fray-rerun.h"
#include "vm/fray-secrets.h"

#define TRIES 64        /* For one secret. */
#define LINKED_TRIES 16 /* To learn whether it could differ together with later ones. */
#define JOINT_TRIES 16  /* To learn whether all the open secrets could be anything. */

struct FrayRewind {
  FrayBattle *real;
  FrayPast *past;
  guint side;
  FrayTestimony testimony;
  guint64 seen_stats; /* At the present; see fray_witness_hash_stats(). */
  GArray *events;     /* Of FrayEvent, as they really were. */
  GPtrArray *faces;   /* Owns those of the events. */
};

/* How a trial treats the events after the one that it is about. */
typedef struct {
  const GArray *events; /* How they go unless they are guessed. */
  guint64 seed;
  guint redrawn;   /* It guesses this many of the next open secrets. */
  gboolean afresh; /* It guesses all but the side's own answers. */
  GArray *taken;   /* To which it adds how each went; or NULL. */
  guint met;       /* How many it has come to. */
} Sequel;

static gboolean
begin (FrayRewind *self, FrayRerun *run, FrayBattle *battle, gboolean compares)
{
  return fray_rerun_begin (run, battle, self->real, self->side, &self->testimony, compares);
}

static FrayBattle *
scratch_world (const FrayRewind *self)
{
  return fray_battle_scratch (self->real, FRAY_SCRATCH_WORLD);
}

static FrayRerun
new_trial (const FrayRewind *self)
{
  return (FrayRerun){ fray_battle_scratch (self->real, FRAY_SCRATCH_TRIAL) };
}

static FrayEvent *
event_at (const FrayRewind *self, guint index)
{
  return &g_array_index (self->events, FrayEvent, index);
}

/* Runs @trial on to the present. FALSE if the side would have seen something else. */
static gboolean
finish (const FrayRewind *self, FrayRerun *trial, Sequel *sequel)
{
  while (!fray_rerun_is_at_present (trial)) {
    FrayEvent event = fray_rerun_match (trial, sequel->events, sequel->seed);
    gboolean is_redrawn = sequel->redrawn > 0 && event.standing != FRAY_EVENT_SHOWN;

    if (is_redrawn || (sequel->afresh && !fray_rerun_is_at_own_question (trial)))
      event.guess = fray_rerun_guess (trial, sequel->seed, 0);
    sequel->redrawn -= is_redrawn;
    sequel->met++;
    if (sequel->taken)
      g_array_append_val (sequel->taken, event);
    if (!fray_rerun_step (trial, &event))
      return FALSE;
  }
  return fray_witness_hash_stats (&trial->witness, trial->battle) == self->seen_stats;
}

/* Runs the past as it was, for its testimony and events. FALSE if that does not lead to the present. */
static gboolean
record (FrayRewind *self)
{
  const GPtrArray *answers = self->past->answers;
  guint answered = 0;
  FrayRerun run;

  g_array_set_size (self->testimony.sights, 0);
  g_array_set_size (self->testimony.edit_times, 0);
  g_array_set_size (self->events, 0);
  gboolean going = begin (self, &run, scratch_world (self), FALSE);
  while (going && !(fray_rerun_is_at_question (&run) && answered == answers->len)) {
    FrayEvent event = fray_rerun_describe (&run);
    if (fray_rerun_is_at_question (&run))
      event.picks = answers->pdata[answered++];
    if (fray_rerun_is_at_pick_of_cards (&run)) {
      event.faces = g_array_new (FALSE, TRUE, sizeof (guint64));
      g_ptr_array_add (self->faces, event.faces);
    }
    g_array_append_val (self->events, event);
    going = fray_rerun_step (&run, &event);
  }
  fray_rerun_end (&run);
  if (!going || !fray_rerun_is_at_present (&run))
    return FALSE;
  self->seen_stats = fray_witness_hash_stats (&run.witness, run.battle);
  return TRUE;
}

/* What may still hold the secret that @run stands at. */
static FrayHolding
find_holding (const FrayRewind *self, const FrayRerun *run)
{
  const FrayHeldSecret *secret =
    g_hash_table_lookup (self->real->program->held_secrets, run->battle->s.pc->node);

  if (fray_battle_get_round (run->battle) < fray_battle_get_round (self->real))
    return secret->holding & ~FRAY_HELD_IN_ROUND;
  return secret->holding;
}

/* @trial has come to the present by another secret. Where no variable can hold that, it may have made no
 * difference, as a roll makes none that is rounded to the same damage. */
static gboolean
may_differ (const FrayRewind *self, const FrayRerun *trial, FrayHolding holding)
{
  return holding != FRAY_HELD_IN_STATE || fray_witness_hash_held_state (&trial->witness, trial->battle) !=
                                            fray_witness_hash_held_state (&trial->witness, self->real);
}

/* The results of one event that need not be tried again. */
typedef struct {
  guint64 outcomes[1 + TRIES + LINKED_TRIES];
  guint count;
} Tried;

static gboolean
was_tried (const Tried *tried, guint64 outcome)
{
  for (guint i = 0; i < tried->count; i++)
    if (tried->outcomes[i] == outcome)
      return TRUE;
  return FALSE;
}

/* Makes @trial stand just after @event, which @run stands at. FALSE if that fails, or has been @tried. */
static gboolean
take_untried (FrayRerun *trial, const FrayRerun *run, const FrayEvent *event, const Tried *tried,
              guint64 *outcome)
{
  if (fray_rerun_is_at_question (run) && was_tried (tried, fray_rerun_peek_answer (run, event)))
    return FALSE;
  return fray_rerun_branch (trial, run) && fray_rerun_take (trial, event, TRUE, outcome) &&
         !was_tried (tried, *outcome);
}

/* Whether something else than @event, which @run stands at, would have looked the same. */
static FrayStanding
examine (const FrayRewind *self, const FrayRerun *run, const FrayEvent *event)
{
  FrayHolding holding = find_holding (self, run);
  FrayStanding standing = FRAY_EVENT_SHOWN;
  FrayRerun trial = new_trial (self);
  FrayEvent other = *event;
  /* Only a result that fails after some later event can be helped by guessing those too. */
  Tried alone = { 0 }, linked = { 0 };
  guint64 outcome = 0;

  if (!holding)
    return FRAY_EVENT_SHOWN;
  take_untried (&trial, run, event, &alone, &outcome);
  alone.outcomes[alone.count++] = linked.outcomes[linked.count++] = outcome;
  for (guint attempt = 0; attempt < TRIES + LINKED_TRIES && standing == FRAY_EVENT_SHOWN; attempt++) {
    other.guess = fray_rerun_guess (run, 0, attempt);
    Sequel sequel = { self->events, other.guess, .afresh = attempt >= TRIES };

    if (!take_untried (&trial, run, &other, sequel.afresh ? &linked : &alone, &outcome))
      continue;
    gboolean looks_the_same = fray_rerun_advance (&trial) && finish (self, &trial, &sequel);
    if (looks_the_same && may_differ (self, &trial, holding))
      standing = sequel.afresh ? FRAY_EVENT_LINKED : FRAY_EVENT_OPEN;
    alone.outcomes[alone.count++] = outcome;
    if (sequel.met == 0 || (looks_the_same && !sequel.afresh))
      linked.outcomes[linked.count++] = outcome;
  }
  fray_rerun_end (&trial);
  return standing;
}

/* Whether the first @count secrets that were open before can still be drawn anyhow, all at once. */
static gboolean
are_all_free (FrayRewind *self, guint count)
{
  FrayRerun trial = new_trial (self);
  gboolean are_free = TRUE;

  for (guint attempt = 0; attempt < JOINT_TRIES && are_free; attempt++) {
    are_free = begin (self, &trial, trial.battle, TRUE) &&
               finish (self, &trial, &(Sequel){ self->events, attempt, .redrawn = count });
  }
  fray_rerun_end (&trial);
  return are_free;
}

/* Gives the events the standings that they had at the last question. TRUE if those are still good. They are
 * examined one by one only when that is cheap, when they bear on something new, or when the past has doubled,
 * by which time nothing may hold some of them any longer. */
static gboolean
recall_standings (FrayRewind *self)
{
  const GByteArray *standings = self->past->standings;
  guint n_open = 0;

  for (guint i = 0; i < MIN (standings->len, self->events->len); i++) {
    event_at (self, i)->standing = standings->data[i];
    n_open += standings->data[i] != FRAY_EVENT_SHOWN;
  }
  return n_open > JOINT_TRIES && self->events->len < 2 * self->past->events_when_examined &&
         are_all_free (self, n_open);
}

/* Gives each event its standing. What has been shown stays so, and is not examined again. */
static void
examine_all (FrayRewind *self)
{
  GByteArray *standings = self->past->standings;
  guint n_settled = recall_standings (self) ? standings->len : 0;
  FrayRerun run;

  if (n_settled == 0)
    self->past->events_when_examined = self->events->len;
  g_byte_array_set_size (standings, self->events->len);
  gboolean going = begin (self, &run, scratch_world (self), TRUE);
  for (guint i = 0; going && i < self->events->len; i++) {
    FrayEvent *event = event_at (self, i);

    run.next = i + 1;
    if (i >= n_settled && event->standing != FRAY_EVENT_SHOWN)
      event->standing = examine (self, &run, event);
    standings->data[i] = event->standing;
    going = fray_rerun_step (&run, event);
  }
  fray_rerun_end (&run);
}

/* Makes the past begin at its oldest secret. FALSE if it has none. */
static gboolean
drop_shown_events (FrayRewind *self)
{
  FrayPast *past = self->past;
  guint n_shown = 0, answered = 0;
  FrayRerun run;

  while (n_shown < self->events->len && event_at (self, n_shown)->standing == FRAY_EVENT_SHOWN)
    n_shown++;
  if (n_shown == 0 || n_shown == self->events->len)
    return n_shown < self->events->len;

  gboolean going = begin (self, &run, scratch_world (self), TRUE);
  for (guint i = 0; going && i < n_shown; i++) {
    answered += fray_rerun_is_at_question (&run);
    going = fray_rerun_step (&run, event_at (self, i));
  }
  fray_rerun_end (&run);
  if (!going || !fray_battle_copy (past->start, run.battle))
    return FALSE;
  past->first_edit += run.witness.edits_made;
  past->events_when_examined -= MIN (n_shown, past->events_when_examined);
  g_ptr_array_remove_range (past->answers, 0, answered);
  g_byte_array_remove_range (past->standings, 0, n_shown);
  if (!record (self) || self->events->len != past->standings->len)
    return FALSE;
  for (guint i = 0; i < self->events->len; i++)
    event_at (self, i)->standing = past->standings->data[i];
  return TRUE;
}

FrayRewind *
fray_rewind_new (FrayBattle *battle)
{
  guint side = fray_side_index (battle, battle->s.asked);

  if (!battle->pasts || !battle->pasts[side].begun)
    return NULL;
  if (!battle->secret_origins)
    battle->secret_origins = fray_origins_cache_new ();

  g_autoptr (FrayRewind) self = g_new (FrayRewind, 1);
  *self = (FrayRewind){
    .real = battle,
    .past = &battle->pasts[side],
    .side = side,
    .testimony = { g_array_new (FALSE, FALSE, sizeof (guint64)),
                   g_array_new (FALSE, FALSE, sizeof (FrayEditTime)) },
    .events = g_array_new (FALSE, FALSE, sizeof (FrayEvent)),
    .faces = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
  };
  if (record (self)) {
    examine_all (self);
    if (drop_shown_events (self))
      return g_steal_pointer (&self);
  }
  self->past->begun = FALSE;
  return NULL;
}

void
fray_rewind_free (FrayRewind *self)
{
  g_array_unref (self->testimony.sights);
  g_array_unref (self->testimony.edit_times);
  g_array_unref (self->events);
  g_ptr_array_unref (self->faces);
  g_free (self);
}

/* Tries @event, which @run stands at, and then @sequel. If that looks right, gives how the events went from
 * that one on; otherwise NULL. */
static GArray *
try_guess (const FrayRewind *self, const FrayRerun *run, const FrayEvent *event, Sequel sequel)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (FrayEvent));
  FrayRerun trial = new_trial (self);

  sequel.taken = g_array_append_vals (taken, event, 1);
  gboolean looks_the_same =
    fray_rerun_branch (&trial, run) && fray_rerun_step (&trial, event) && finish (self, &trial, &sequel);
  fray_rerun_end (&trial);
  return looks_the_same ? g_steal_pointer (&taken) : NULL;
}

/* Draws @event, which @run stands at, until the rest of the past looks right; see try_guess(). */
static GArray *
redraw_one (const FrayRewind *self, const FrayRerun *run, const GArray *events, FrayEvent event, guint64 seed)
{
  GArray *taken = NULL;

  for (guint attempt = 0; attempt < TRIES && !taken; attempt++) {
    event.guess = fray_rerun_guess (run, seed, attempt);
    taken = try_guess (self, run, &event,
                       (Sequel){ events, event.guess, .afresh = event.standing == FRAY_EVENT_LINKED });
  }
  return taken;
}

/* Draws @event together with the secrets after it, @count in all. It halves @count until that looks right.
 * Each is drawn as redraw_one() would first draw it, so how they are grouped makes no difference to a secret
 * that stands alone. */
static GArray *
redraw (const FrayRewind *self, const FrayRerun *run, const GArray *events, FrayEvent event, guint64 seed,
        guint *count)
{
  event.guess = fray_rerun_guess (run, seed, 0);
  for (; *count > 1 && event.standing == FRAY_EVENT_OPEN; *count /= 2) {
    GArray *taken = try_guess (self, run, &event, (Sequel){ events, seed, .redrawn = *count - 1 });
    if (taken)
      return taken;
  }
  *count = 1;
  return redraw_one (self, run, events, event, seed);
}

static guint
count_secrets (const FrayRewind *self)
{
  guint count = 0;

  for (guint i = 0; i < self->events->len; i++)
    count += event_at (self, i)->standing != FRAY_EVENT_SHOWN;
  return count;
}

/* The secrets are drawn from the oldest on, and `events` is always a way to the present. So one that is hard
 * to match keeps no other from being guessed. */
void
fray_rewind_guess (FrayRewind *self, guint64 seed, FrayBattle *world)
{
  g_autoptr (GArray) events = g_array_ref (self->events);
  guint group = count_secrets (self); /* How many to draw at once. */
  guint drawn_ahead = 0;              /* The next secrets that have been drawn already. */
  FrayRerun run;
  gboolean going = begin (self, &run, world, TRUE);

  while (going && !fray_rerun_is_at_present (&run)) {
    FrayEvent event = fray_rerun_match (&run, events, seed);
    GArray *taken = NULL;

    if (event.standing != FRAY_EVENT_SHOWN && drawn_ahead > 0) {
      drawn_ahead--;
    } else if (event.standing != FRAY_EVENT_SHOWN) {
      taken = redraw (self, &run, events, event, seed, &group);
      drawn_ahead = group - 1;
      group *= 2;
    }
    if (taken) {
      g_array_unref (events);
      events = taken;
      event = g_array_index (events, FrayEvent, 0);
      run.next = 1;
    }
    going = fray_rerun_step (&run, &event);
  }
  fray_rerun_end (&run);
  /* Every step was on a path that had led to the present, so only want of memory stops it. */
  if (!going)
    world->s.status = FRAY_BATTLE_FAILED;
}
