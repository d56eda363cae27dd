/* The interpreter does the running. With `stops_at_secrets` it waits at each SECRET instruction, as it does
 * at a question. That instruction comes just before a roll, a shuffle or a search of a zone, and just after
 * the fighter or card of a look is found. */
#include "vm/fray-rerun.h"

#include "check/fray-flow.h"
#include "check/fray-held-secrets.h"
#include "vm/fray-card-memory.h"
#include "vm/fray-guess.h"
#include "vm/fray-secrets.h"
#include "vm/fray-streams.h"

#define OUTCOME_FACTOR 1000003 /* A prime, for hashing several picks. */

static void
attach (FrayRerun *run)
{
  run->battle->observer = &run->witness.observer;
  run->battle->stops_at_secrets = TRUE;
}

gboolean
fray_rerun_begin (FrayRerun *run, FrayBattle *battle, const FrayBattle *real, guint side,
                  FrayTestimony *testimony, gboolean compares)
{
  *run = (FrayRerun){ battle, .ordinal = 1 };
  if (!fray_battle_copy (battle, real->pasts[side].start))
    return FALSE;
  /* Only an observed battle counts its remarks, and which line is drawn must not depend on that. */
  battle->s.remarks = 0;
  battle->last_round = real->last_round;
  fray_witness_init (&run->witness, real, side, testimony, compares);
  attach (run);
  return TRUE;
}

gboolean
fray_rerun_branch (FrayRerun *trial, const FrayRerun *run)
{
  FrayBattle *battle = trial->battle;

  *trial = *run;
  trial->battle = battle;
  if (!fray_battle_copy (battle, run->battle))
    return FALSE;
  battle->last_round = run->battle->last_round;
  attach (trial);
  return TRUE;
}

void
fray_rerun_end (FrayRerun *run)
{
  run->battle->observer = NULL;
  run->battle->stops_at_secrets = FALSE;
}

static gboolean
is_at_question (const FrayBattle *battle)
{
  return battle->s.pc->op == FRAY_DO_ASK;
}

gboolean
fray_rerun_is_at_question (const FrayRerun *run)
{
  return is_at_question (run->battle);
}

gboolean
fray_rerun_is_at_own_question (const FrayRerun *run)
{
  return is_at_question (run->battle) &&
         fray_side_index (run->battle, run->battle->s.asked) == run->witness.side;
}

gboolean
fray_rerun_is_at_pick_of_cards (const FrayRerun *run)
{
  const FrayNode *node = run->battle->s.pc->node;
  const FrayHeldSecret *secret = g_hash_table_lookup (run->battle->program->held_secrets, node);
  gboolean may_be_cards = node->type.base == FRAY_BASE_CARD || node->type.base == FRAY_BASE_THING;

  return secret && secret->picks_cards && may_be_cards && !fray_rerun_is_at_own_question (run);
}

gboolean
fray_rerun_is_at_present (const FrayRerun *run)
{
  return fray_rerun_is_at_own_question (run) && run->witness.seen == run->witness.testimony->sights->len;
}

FrayEvent
fray_rerun_describe (const FrayRerun *run)
{
  const FrayBattle *battle = run->battle;
  FrayEvent event = { .site = battle->s.pc->node, .seen = run->witness.seen };

  if (is_at_question (battle))
    event.asked = FRAY_AT (battle, battle->s.asked)[FRAY_FIGHTER_SERIAL].bits;
  event.standing = fray_is_secret_from (battle, run->witness.side) ? FRAY_EVENT_OPEN : FRAY_EVENT_SHOWN;
  return event;
}

/* Where the past begins depends on secrets, so an event is known by how far it is from the present. */
guint64
fray_rerun_guess (const FrayRerun *run, guint64 seed, guint attempt)
{
  guint64 sights_left = run->witness.testimony->sights->len - run->witness.seen;
  guint64 state = seed ^ (sights_left << 32 | run->ordinal);

  state = fray_split_mix (&state) + attempt;
  return fray_split_mix (&state) | 1;
}

FrayEvent
fray_rerun_match (FrayRerun *run, const GArray *events, guint64 seed)
{
  FrayEvent here = fray_rerun_describe (run);

  for (guint i = run->next; i < events->len && g_array_index (events, FrayEvent, i).seen <= here.seen; i++) {
    const FrayEvent *event = &g_array_index (events, FrayEvent, i);
    if (event->seen == here.seen && event->site == here.site && event->asked == here.asked) {
      run->next = i + 1;
      return *event;
    }
  }
  here.guess = fray_rerun_guess (run, seed, 0);
  return here;
}

/* Makes the picks of @event, and gives their outcome. */
static guint64
pick_answer (FrayBattle *battle, const FrayEvent *event)
{
  guint64 stream = event->guess, outcome = 0;

  if (stream)
    fray_ask_draw (battle, &stream);
  else
    fray_ask_set_picks (battle, event->picks);
  for (guint i = 0; i < battle->s.offers; i++)
    outcome = outcome * OUTCOME_FACTOR + battle->offers[i].pick;
  return outcome;
}

guint64
fray_rerun_peek_answer (const FrayRerun *run, const FrayEvent *event)
{
  guint64 outcome = pick_answer (run->battle, event);

  fray_ask_forget_picks (run->battle);
  return outcome;
}

typedef struct {
  const FrayEvent *event;
  guint side;
  gboolean even_odds;
  gboolean is_real; /* The run is the one that the others compare with. */
  guint64 outcome;
} Taking;

/* @picked is what the event picked at @index. */
static void
keep_face (FrayBattle *battle, const Taking *taking, guint index, FrayCell picked)
{
  GArray *faces = taking->event->faces;

  if (!faces || picked.bits >> 48 != FRAY_REFERENCE_TAG ||
      fray_object_kind (battle, picked) != FRAY_OBJECT_THING)
    return;
  if (taking->is_real) {
    g_array_set_size (faces, MAX (faces->len, index + 1));
    g_array_index (faces, guint64, index) = fray_card_face (battle, picked);
  } else if (index < faces->len) {
    fray_give_face (battle, fray_side_at (battle, taking->side), picked,
                    g_array_index (faces, guint64, index));
  }
}

static void
take_answer (FrayBattle *battle, Taking *taking)
{
  taking->outcome = pick_answer (battle, taking->event);
  for (guint i = 0; i < battle->s.offers; i++)
    if (battle->offers[i].pick)
      keep_face (battle, taking, battle->offers[i].pick - 1, battle->offers[i].value);
  fray_ask_resume (battle);
}

static FrayCell
roll (FrayBattle *battle)
{
  const FrayInstruction *instruction = battle->s.pc;
  const FrayCell *registers = battle->stack + battle->s.base;

  if (instruction->op == FRAY_DO_CHANCE)
    return fray_op_chance (battle, instruction, registers);
  if (instruction->op == FRAY_DO_ROLL)
    return fray_op_roll (battle, instruction, registers);
  return fray_op_pick (battle, instruction, registers);
}

/* Rolls other dice than the battle's, unobserved, and leaves the battle's as they were. */
static FrayCell
roll_guess (FrayBattle *battle, const Taking *taking)
{
  FrayMachine real = battle->s;
  FrayObserver *observer = g_steal_pointer (&battle->observer);

  battle->s.n_chances = battle->s.n_rolls = 0;
  battle->s.edited_chance = battle->s.edited_roll = NULL;
  fray_seed (battle, taking->event->guess);
  FrayCell result = roll (battle);
  if (taking->even_odds && battle->s.pc->op == FRAY_DO_CHANCE)
    result.bits = fray_roll_below (battle, 2);
  real.top = battle->s.top;
  battle->s = real;
  battle->observer = observer;
  return result;
}

/* The real dice are rolled in any case, so that a guess shifts no later roll. */
static void
take_roll (FrayBattle *battle, Taking *taking)
{
  const FrayInstruction *instruction = ++battle->s.pc;
  FrayCell result = roll (battle);

  if (taking->event->guess)
    result = roll_guess (battle, taking);
  battle->stack[battle->s.base + instruction->result] = result;
  if (instruction->op != FRAY_DO_PICK) {
    taking->outcome = result.bits;
    return;
  }
  for (guint i = 0; i < fray_count (battle, result); i++) {
    FrayCell member = fray_items (battle, result)[i];
    taking->outcome = taking->outcome * OUTCOME_FACTOR + member.bits;
    keep_face (battle, taking, i, member);
  }
}

/* A zone is about to be shuffled or searched. A shuffle then goes as it really did, and brings up the same
 * faces. A search finds the same faces, at other positions. */
static void
take_order (FrayBattle *battle, Taking *taking)
{
  FrayCell zone = battle->stack[battle->s.base + battle->s.pc[1].in[0]];
  gboolean is_shuffle = fray_node_is_operation (battle->s.pc->node, FRAY_OP_SHUFFLE);
  guint64 stream = taking->event->guess;

  if (!zone.bits)
    return;
  if (stream)
    fray_shuffle_faces (battle, fray_side_at (battle, taking->side), zone, is_shuffle, &stream);
  FRAY_EACH (battle, card, FRAY_AT (battle, zone)[FRAY_ZONE_CARDS])
    taking->outcome =
      taking->outcome * OUTCOME_FACTOR + (is_shuffle ? card->bits : fray_card_face (battle, *card));
}

static void
take_look (FrayBattle *battle, Taking *taking)
{
  const FrayStat *stat = ((const FrayHeldSecret *) battle->s.pc->data)->stat;
  FrayCell owner = battle->stack[battle->s.base + battle->s.pc->in[0]];
  FrayCell side = fray_side_at (battle, taking->side);
  guint64 stream = taking->event->guess;

  if (stream && stat)
    fray_guess_stat (battle, side, owner, stat, &stream);
  else if (stream)
    fray_guess_card (battle, side, owner, &stream);

  taking->outcome = stat ? FRAY_AT (battle, owner)[stat->position].bits : fray_card_face (battle, owner);
}

static void
pass_instruction (FrayBattle *battle)
{
  battle->s.pc++;
  battle->s.status = FRAY_BATTLE_READY;
}

static void
take_event (FrayBattle *battle, void *data)
{
  Taking *taking = data;

  if (taking->event->guess && taking->event->faces)
    fray_note_known_faces (battle, fray_side_at (battle, taking->side));
  if (is_at_question (battle)) {
    take_answer (battle, taking);
    return;
  }
  if (((const FrayHeldSecret *) battle->s.pc->data)->is_look)
    take_look (battle, taking);
  else if (fray_node_purity (battle->s.pc->node) == FRAY_ROLLS)
    take_roll (battle, taking);
  else
    take_order (battle, taking);
  pass_instruction (battle);
}

gboolean
fray_rerun_take (FrayRerun *run, const FrayEvent *event, gboolean even_odds, guint64 *outcome)
{
  Taking taking = { event, run->witness.side, even_odds, !run->witness.compares };
  gboolean worked = fray_try (run->battle, FALSE, take_event, &taking);

  if (outcome)
    *outcome = taking.outcome;
  return worked;
}

static void
see_question (FrayBattle *battle, void *witness)
{
  fray_witness_question (witness, battle);
}

gboolean
fray_rerun_advance (FrayRerun *run)
{
  FrayBattle *battle = run->battle;
  guint seen = run->witness.seen;

  /* A look at something that the side can see is no event. */
  while (fray_battle_run (battle) == FRAY_BATTLE_WAITING && !is_at_question (battle) &&
         !fray_is_secret_from (battle, run->witness.side))
    pass_instruction (battle);
  if (battle->s.status != FRAY_BATTLE_WAITING)
    return FALSE;
  if (fray_rerun_is_at_own_question (run) && !fray_try (battle, FALSE, see_question, &run->witness))
    return FALSE;
  run->ordinal = run->witness.seen == seen ? run->ordinal + 1 : 1;
  return !run->witness.differs;
}

gboolean
fray_rerun_step (FrayRerun *run, const FrayEvent *event)
{
  return fray_rerun_take (run, event, FALSE, NULL) && fray_rerun_advance (run);
}
