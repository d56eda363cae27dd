#include "vm/fray-rewind.h"

#include "vm/fray-secrets.h"
#include "vm/fray-streams.h"
#include "vm/fray-witness.h"

#define TRIES 64        /* For one secret. */
#define LINKED_TRIES 16 /* To learn whether it could differ together with later ones. */
#define MOST_SECRETS 32 /* That are guessed: the latest. */

typedef enum {
  SHOWN,  /* Nothing else would have looked the same; or it is no secret, or no longer held. */
  OPEN,   /* Something else would. */
  LINKED, /* Something else would, if later secrets had been different too. */
} Standing;

/* A question, or a roll or look that may be held. */
typedef struct {
  const FrayNode *site;
  guint64 asked; /* The serial of that fighter. */
  guint seen;    /* How much the side had seen by then. */
  Standing standing;
  const GArray *picks; /* The real answer. */
  guint64 guess;       /* 0 for what really happened; otherwise the seed of what happens instead. */
} Event;

/* One run of the past. It stands still at each event. */
typedef struct {
  FrayBattle *battle;
  FrayWitness witness;
  guint next;    /* In the events that it follows. */
  guint ordinal; /* Of its event among those since the latest sight, from 1. */
} Run;

struct FrayRewind {
  FrayBattle *real;
  FrayPast *past;
  guint side;
  GArray *sights; /* Of guint64, up to the present question. */
  GArray *events; /* Of Event, as they really were. */
};

static gboolean
is_question (const FrayBattle *battle)
{
  return battle->s.pc->op == FRAY_DO_ASK;
}

static gboolean
is_own_question (const FrayRewind *self, const FrayBattle *battle)
{
  return is_question (battle) && fray_side_index (battle, battle->s.asked) == self->side;
}

static gboolean
is_at_present (const FrayRewind *self, const Run *run)
{
  return is_own_question (self, run->battle) && run->witness.seen == self->sights->len;
}

static void
attach (Run *run)
{
  run->battle->observer = &run->witness.observer;
  run->battle->stops_at_secrets = TRUE;
}

static void
detach (Run *run)
{
  run->battle->observer = NULL;
  run->battle->stops_at_secrets = FALSE;
}

/* Makes @trial, on its own battle, stand where @run does. */
static void
branch (Run *trial, const Run *run)
{
  FrayBattle *battle = trial->battle;

  *trial = *run;
  trial->battle = battle;
  fray_battle_copy (battle, run->battle);
  battle->last_round = run->battle->last_round;
  attach (trial);
}

static void
begin (FrayRewind *self, Run *run, FrayBattle *battle, gboolean compares)
{
  *run = (Run){ battle, .ordinal = 1 };
  fray_battle_copy (battle, self->past->start);
  /* Only an observed battle counts its remarks, and which line is drawn must not depend on that. */
  battle->s.remarks = 0;
  battle->last_round = self->real->last_round;
  fray_witness_init (&run->witness, self->side, self->real->secret_origins, self->sights);
  run->witness.compares = compares;
  attach (run);
}

/* The event that @run stands at, as it really was. */
static Event
describe (const FrayRewind *self, const Run *run)
{
  const FrayBattle *battle = run->battle;
  return (Event){
    .site = battle->s.pc->node,
    .asked = is_question (battle) ? FRAY_AT (battle, battle->s.asked)[FRAY_FIGHTER_SERIAL].bits : 0,
    .seen = run->witness.seen,
    .standing = fray_is_secret_from (battle, self->side) ? OPEN : SHOWN,
  };
}

/* Depends on how far @run is from the present, and on nothing that the side has not seen. */
static guint64
guess_seed (const FrayRewind *self, const Run *run, guint64 seed, guint attempt)
{
  guint64 state = seed ^ ((guint64) (self->sights->len - run->witness.seen) << 32 | run->ordinal);
  state = fray_split_mix (&state) + attempt;
  return fray_split_mix (&state) | 1;
}

/* The one of @events that @run has come to. After another secret, it may come to one that is not there. */
static Event
match (const FrayRewind *self, Run *run, const GArray *events, guint64 seed)
{
  Event here = describe (self, run);

  for (guint i = run->next; i < events->len && g_array_index (events, Event, i).seen <= here.seen; i++) {
    const Event *event = &g_array_index (events, Event, i);
    if (event->seen == here.seen && event->site == here.site && event->asked == here.asked) {
      run->next = i + 1;
      return *event;
    }
  }
  here.guess = guess_seed (self, run, seed, 0);
  return here;
}

typedef struct {
  const Event *event;
  guint side;
  gboolean even_odds; /* For a guess at a chance, which finds a rare result sooner. */
  guint64 outcome;    /* Tells one result of the event from another. */
} Taking;

static void
take_answer (FrayBattle *battle, Taking *taking)
{
  guint64 stream = taking->event->guess;

  if (stream)
    fray_ask_draw (battle, &stream);
  else
    fray_ask_set_picks (battle, taking->event->picks);
  for (guint i = 0; i < battle->s.offers; i++)
    taking->outcome = taking->outcome * 1000003 + battle->offers[i].pick;
  fray_ask_resume (battle);
}

static FrayCell
roll (FrayBattle *battle, const FrayCell *registers)
{
  const FrayInstruction *instruction = battle->s.pc;

  if (instruction->op == FRAY_DO_CHANCE)
    return fray_op_chance (battle, instruction, registers);
  if (instruction->op == FRAY_DO_ROLL)
    return fray_op_roll (battle, instruction, registers);
  return fray_op_pick (battle, instruction, registers);
}

/* The real dice are rolled in any case, so that a guess shifts no later roll. */
static void
take_roll (FrayBattle *battle, Taking *taking)
{
  const FrayInstruction *instruction = ++battle->s.pc;
  FrayCell *registers = battle->stack + battle->s.base;
  FrayCell result = roll (battle, registers);

  if (taking->event->guess) {
    FrayMachine real = battle->s;
    battle->s.n_chances = battle->s.n_rolls = 0;
    fray_seed (battle, taking->event->guess);
    result = roll (battle, registers);
    if (taking->even_odds && instruction->op == FRAY_DO_CHANCE)
      result.bits = fray_roll_below (battle, 2);
    real.top = battle->s.top;
    battle->s = real;
  }
  registers[instruction->result] = result;
  if (instruction->op != FRAY_DO_PICK)
    taking->outcome = result.bits;
  else
    FRAY_EACH (battle, member, result)
      taking->outcome = taking->outcome * 1000003 + member->bits;
}

static void
take_look (FrayBattle *battle, Taking *taking)
{
  const FrayStat *stat = ((const FrayHeldSecret *) battle->s.pc->data)->stat;
  FrayCell owner = battle->stack[battle->s.base + battle->s.pc->in[0]];
  FrayCell side = fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[taking->side];
  const FrayCell *object = FRAY_AT (battle, owner);
  guint64 stream = taking->event->guess;

  if (stream && stat)
    fray_guess_stat (battle, side, owner, stat, &stream);
  else if (stream)
    fray_guess_card (battle, side, owner, &stream);
  taking->outcome =
    stat ? object[stat->position].bits : object[FRAY_THING_ROW].bits << 32 | object[FRAY_THING_SERIAL].bits;
}

static void
take_event (FrayBattle *battle, void *taking)
{
  if (is_question (battle)) {
    take_answer (battle, taking);
    return;
  }
  if (((const FrayHeldSecret *) battle->s.pc->data)->is_look)
    take_look (battle, taking);
  else
    take_roll (battle, taking);
  battle->s.pc++;
  battle->s.status = FRAY_BATTLE_READY;
}

/* Runs to the next event. FALSE if there is none, or if the side would have seen something else. */
static gboolean
run_on (const FrayRewind *self, Run *run)
{
  FrayBattle *battle = run->battle;
  guint seen = run->witness.seen;

  while (fray_battle_run (battle) == FRAY_BATTLE_WAITING && !is_question (battle) &&
         !fray_is_secret_from (battle, self->side)) {
    battle->s.pc++;
    battle->s.status = FRAY_BATTLE_READY;
  }
  if (battle->s.status != FRAY_BATTLE_WAITING)
    return FALSE;
  if (is_own_question (self, battle))
    fray_witness_question (&run->witness, battle);
  run->ordinal = run->witness.seen == seen ? run->ordinal + 1 : 1;
  return !run->witness.differs;
}

static gboolean
step (const FrayRewind *self, Run *run, const Event *event)
{
  return fray_try (run->battle, FALSE, take_event, &(Taking){ event, self->side }) && run_on (self, run);
}

/* Follows @events to the present, adding what happens to @taken unless that is NULL. With @afresh, all but
 * the side's own answers are guessed. */
static gboolean
finish (const FrayRewind *self, Run *run, const GArray *events, guint64 seed, gboolean afresh, GArray *taken)
{
  while (!is_at_present (self, run)) {
    Event event = match (self, run, events, seed);
    if (afresh && !is_own_question (self, run->battle))
      event.guess = guess_seed (self, run, seed, 0);
    if (taken)
      g_array_append_val (taken, event);
    if (!step (self, run, &event))
      return FALSE;
  }
  return TRUE;
}

/* Runs the past as it was, for its sights and events. FALSE if that does not lead to the present. */
static gboolean
record (FrayRewind *self)
{
  const GPtrArray *answers = self->past->answers;
  guint answered = 0;
  gboolean going = TRUE;
  Run run;

  g_array_set_size (self->sights, 0);
  g_array_set_size (self->events, 0);
  begin (self, &run, fray_battle_scratch (self->real, FRAY_SCRATCH_WORLD), FALSE);
  while (going && !(is_question (run.battle) && answered == answers->len)) {
    Event event = describe (self, &run);
    if (is_question (run.battle))
      event.picks = answers->pdata[answered++];
    g_array_append_val (self->events, event);
    going = step (self, &run, &event);
  }
  detach (&run);
  return going && is_at_present (self, &run);
}

/* What may still hold the secret that @run stands at. */
static FrayHolding
find_holding (const FrayRewind *self, const Run *run)
{
  const FrayHeldSecret *secret =
    g_hash_table_lookup (self->real->program->held_secrets, run->battle->s.pc->node);

  if (fray_battle_get_round (run->battle) < fray_battle_get_round (self->real))
    return secret->holding & ~FRAY_HELD_IN_ROUND;
  return secret->holding;
}

/* @trial has come to the present by another secret. Where only an effect could hold that, it may have made no
 * difference, as a roll makes none that is rounded to the same damage. */
static gboolean
may_differ (const FrayRewind *self, const Run *trial, FrayHolding holding)
{
  return holding != FRAY_HELD_BY_EFFECT || fray_witness_effects (&trial->witness, trial->battle) !=
                                             fray_witness_effects (&trial->witness, self->real);
}

/* Whether something else than @event, which @run stands at, would have looked the same. */
static Standing
examine (const FrayRewind *self, const Run *run, const Event *event)
{
  Run trial = { fray_battle_scratch (self->real, FRAY_SCRATCH_TRIAL) };
  Standing standing = SHOWN;
  Event other = *event;
  Taking real = { event, self->side };
  FrayHolding holding = find_holding (self, run);

  if (!holding)
    return SHOWN;
  branch (&trial, run);
  fray_try (trial.battle, FALSE, take_event, &real);
  for (guint attempt = 0; attempt < TRIES + LINKED_TRIES && standing == SHOWN; attempt++) {
    gboolean afresh = attempt >= TRIES;
    Taking taking = { &other, self->side, .even_odds = TRUE };

    other.guess = guess_seed (self, run, 0, attempt);
    branch (&trial, run);
    if (fray_try (trial.battle, FALSE, take_event, &taking) && taking.outcome != real.outcome &&
        run_on (self, &trial) && finish (self, &trial, self->events, other.guess, afresh, NULL) &&
        may_differ (self, &trial, holding))
      standing = afresh ? LINKED : OPEN;
  }
  detach (&trial);
  return standing;
}

/* Gives each event its standing. What has been shown stays so, and is not examined again. */
static void
examine_all (FrayRewind *self)
{
  GByteArray *shown = self->past->shown;
  Run run;

  begin (self, &run, fray_battle_scratch (self->real, FRAY_SCRATCH_WORLD), TRUE);
  for (guint i = 0; i < self->events->len; i++) {
    Event *event = &g_array_index (self->events, Event, i);

    if (i == shown->len)
      g_byte_array_append (shown, &(guint8){ event->standing == SHOWN }, 1);
    run.next = i + 1;
    event->standing = shown->data[i] ? SHOWN : examine (self, &run, event);
    shown->data[i] = event->standing == SHOWN;
    step (self, &run, event);
  }
  detach (&run);
}

/* The index of the oldest event that is to be guessed, or the number of events. */
static guint
find_oldest_secret (const FrayRewind *self)
{
  guint oldest = self->events->len, count = 0;

  for (guint i = self->events->len; i-- > 0 && count < MOST_SECRETS;)
    if (g_array_index (self->events, Event, i).standing != SHOWN) {
      oldest = i;
      count++;
    }
  return oldest;
}

/* Makes the past begin at event @first. */
static gboolean
drop_events_before (FrayRewind *self, guint first)
{
  g_autoptr (GArray) old = g_array_copy (self->events);
  guint answered = 0;
  Run run;

  begin (self, &run, fray_battle_scratch (self->real, FRAY_SCRATCH_WORLD), TRUE);
  for (guint i = 0; i < first; i++) {
    answered += is_question (run.battle);
    step (self, &run, &g_array_index (old, Event, i));
  }
  detach (&run);
  fray_battle_copy (self->past->start, run.battle);
  g_ptr_array_remove_range (self->past->answers, 0, answered);
  g_byte_array_remove_range (self->past->shown, 0, first);
  if (!record (self) || self->events->len != old->len - first)
    return FALSE;
  for (guint i = 0; i < self->events->len; i++)
    g_array_index (self->events, Event, i).standing = g_array_index (old, Event, first + i).standing;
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
  *self = (FrayRewind){ battle, &battle->pasts[side], side, g_array_new (FALSE, FALSE, sizeof (guint64)),
                        g_array_new (FALSE, FALSE, sizeof (Event)) };
  if (record (self)) {
    examine_all (self);
    guint oldest = find_oldest_secret (self);
    if (oldest < self->events->len && (oldest == 0 || drop_events_before (self, oldest)))
      return g_steal_pointer (&self);
  }
  self->past->begun = FALSE;
  return NULL;
}

void
fray_rewind_free (FrayRewind *self)
{
  g_array_unref (self->sights);
  g_array_unref (self->events);
  g_free (self);
}

/* Draws @event, which @run stands at, until the rest of the past looks right. Then gives the events from that
 * one on; or NULL if no draw did. */
static GArray *
redraw (const FrayRewind *self, const Run *run, const GArray *events, Event event, guint64 seed)
{
  Run trial = { fray_battle_scratch (self->real, FRAY_SCRATCH_TRIAL) };
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (Event));
  gboolean found = FALSE;

  for (guint attempt = 0; attempt < TRIES && !found; attempt++) {
    event.guess = guess_seed (self, run, seed, attempt);
    g_array_append_val (g_array_set_size (taken, 0), event);
    branch (&trial, run);
    found = step (self, &trial, &event) &&
            finish (self, &trial, events, event.guess, event.standing == LINKED, taken);
  }
  detach (&trial);
  return found ? g_steal_pointer (&taken) : NULL;
}

/* Each secret is drawn in its turn, so one that is hard to match keeps no other from being guessed. */
void
fray_rewind_guess (FrayRewind *self, guint64 seed, FrayBattle *world)
{
  g_autoptr (GArray) events = g_array_ref (self->events);
  gboolean going = TRUE;
  Run run;

  begin (self, &run, world, TRUE);
  while (going && !is_at_present (self, &run)) {
    Event event = match (self, &run, events, seed);
    GArray *redrawn = event.standing == SHOWN ? NULL : redraw (self, &run, events, event, seed);

    if (redrawn) {
      g_array_unref (events);
      events = redrawn;
      event = g_array_index (events, Event, 0);
      run.next = 1;
    }
    going = step (self, &run, &event);
  }
  detach (&run);
  /* Every step was on a path that had led to the present. */
  g_assert (going);
}
