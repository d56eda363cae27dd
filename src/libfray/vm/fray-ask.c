/* Questions, and the strategies that answer them.
 *
 * A strategy thinks on the side: it has a budget and a random stream of its own and can change nothing, so a
 * replay that gives the answers instead is the same battle. While it thinks, what its fighter cannot see
 * reads as none. */
#include "vm/fray-ask.h"
#include "vm/fray-past.h"
#include "vm/fray-streams.h"

#include <math.h>

static const FrayAsk *
current_ask (const FrayBattle *battle)
{
  return battle->s.pc->data;
}

FRAY_OPERATION (offer_begin)
{
  battle->s.gathering = TRUE;
  FRAY_NOTE (battle, FRAY_NOTE_OFFER);
  return FRAY_NONE;
}

FRAY_OPERATION (reason)
{
  if (instruction->node->index != 2 || !battle->s.reason)
    battle->s.reason = FRAY_IN (0).bits;
  return FRAY_NONE;
}

/* Refusals only inform, so they give way to the options that can be picked. */
FRAY_OPERATION (refuse)
{
  if (battle->s.offers >= FRAY_MAX_OPTIONS / 2)
    return FRAY_NONE;
  fray_make_room (battle, FRAY_ARRAY_OFFERS, battle->s.offers + 1);
  battle->offers[battle->s.offers++] = (FrayOffer){ FRAY_IN (0), FRAY_IN (1), battle->s.reason + 1 };
  return FRAY_NONE;
}

gboolean
fray_ask_begin (FrayBattle *battle, const FrayInstruction *instruction, const FrayCell *registers)
{
  FrayMachine *s = &battle->s;
  const FrayOffer *previous = NULL;
  guint subjects = 0;

  fray_object (battle, FRAY_IN (0));
  s->asked = FRAY_IN (0);
  s->params = FRAY_IN (1);
  s->optional = FRAY_IN (2).bits != 0;
  s->reason = FRAY_IN (5).bits;
  s->gathering = FALSE;
  s->picks = 0;
  s->fewest = s->most = 1;
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + s->offers; offer++) {
    if (offer->refusal)
      continue;
    subjects += !previous || previous->value.bits != offer->value.bits || !offer->target.bits;
    previous = offer;
    if (!current_ask (battle)->several)
      break;
  }
  if (current_ask (battle)->several) {
    double fewest = MIN (FRAY_IN (3).number, FRAY_IN (4).number);
    s->optional |= fewest < 1;
    /* One who may pass and cannot pick enough has passed; one who must pick takes all that there is. */
    if (s->optional && fewest > subjects)
      subjects = 0;
    s->most = subjects = (guint) CLAMP (FRAY_IN (4).number, 0, subjects);
    s->fewest = (guint) CLAMP (fewest, 1, MAX (s->most, 1));
  }
  FRAY_NOTE (battle, FRAY_NOTE_OFFER_END);
  s->questions += subjects > 0;
  FRAY_AT (battle, fray_side_of (battle, s->asked))[FRAY_SIDE_QUESTIONS].bits += subjects > 0;
  return subjects > 0;
}

gboolean
fray_offer_is_blind (const FrayBattle *battle, const FrayOffer *offer)
{
  const FrayRecord *question = current_ask (battle)->question;
  return FRAY_IS_THING (question->signature.result) && !question->shows &&
         fray_card_is_hidden_from (battle, offer->value, fray_side_of (battle, battle->s.asked));
}

void
fray_offer_pick (FrayBattle *battle, FrayOffer *offer)
{
  offer->pick = ++battle->s.picks;
  /* The same option with another target is no longer to be had. */
  if (offer->target.bits && battle->s.most > 1)
    for (FrayOffer *other = battle->offers; other < battle->offers + battle->s.offers; other++)
      other->taken |= other->value.bits == offer->value.bits;
  offer->taken = TRUE;
}

static inline gboolean
is_open (const FrayOffer *offer)
{
  return !offer->refusal && !offer->taken;
}

/* Draws one of the open offers that have the highest score; NULL if none has any. With @may_pass, passing is
 * one more of them. */
static FrayOffer *
draw_best (FrayBattle *battle, guint64 *stream, gboolean may_pass)
{
  FrayOffer *end = battle->offers + battle->s.offers;
  double best = FRAY_NOT_APPLICABLE;
  guint ties = 0;

  /* Scores are hard to foresee, so no branch depends on one until the draw. */
  for (FrayOffer *offer = battle->offers; offer < end; offer++)
    if (G_LIKELY (is_open (offer)))
      best = offer->score > best ? offer->score : best;
  if (best == FRAY_NOT_APPLICABLE)
    return NULL;
  for (FrayOffer *offer = battle->offers; offer < end; offer++)
    ties += is_open (offer) & (offer->score >= best);
  guint drawn = fray_stream_below (stream, ties + may_pass);
  for (FrayOffer *offer = battle->offers; offer < end; offer++)
    if (is_open (offer) && offer->score == best && drawn-- == 0)
      return offer;
  return NULL;
}

/* Picks offers by their scores, until there are @wanted picks. One who @may_pass can do so only at the first.
 */
static void
pick_best (FrayBattle *battle, guint64 *stream, guint wanted, gboolean may_pass)
{
  while (battle->s.picks < wanted) {
    FrayOffer *best = draw_best (battle, stream, may_pass && battle->s.picks == 0);
    if (!best)
      return;
    fray_offer_pick (battle, best);
  }
}

gboolean
fray_offer_is_for_person (const FrayBattle *battle, const FrayOffer *offer)
{
  return battle->program->has_person_only &&
         FRAY_IS_THING (current_ask (battle)->question->signature.result) && offer->value.bits &&
         fray_row_of (battle, offer->value)->person_only && !fray_offer_is_blind (battle, offer);
}

/* How far a strategy has come through its lines for a question. */
typedef struct {
  const GArray *lines;
  guint next;
  guint64 *stream;
  gboolean has_passed;
  /* Before any pick: a bit for each line that may take one of the offers, and how many of those are open. */
  guint64 takers;
  guint open;
} Progress;

/* The line to follow next, or NULL when the strategy is done. */
static const FrayBoundPriority *
next_line (const FrayBattle *battle, const Progress *progress)
{
  if (progress->has_passed || progress->next == progress->lines->len || battle->s.picks >= battle->s.most)
    return NULL;
  return &g_array_index (progress->lines, FrayBoundPriority, progress->next);
}

double
fray_ask_evaluate_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals,
                        const FrayOffer *offer, gboolean weighing)
{
  FrayCell args[] = {
    battle->s.asked, FRAY_NONE, FRAY_NONE, battle->s.params, locals, FRAY_WHOLE (weighing)
  };

  if (offer && fray_offer_is_for_person (battle, offer))
    return FRAY_NOT_APPLICABLE;
  if (offer) {
    gboolean is_blind = battle->program->has_secrets && fray_offer_is_blind (battle, offer);
    args[1] = is_blind ? battle->rows[0]->prototype : offer->value;
    args[2] = offer->target;
  }
  return fray_evaluate (battle, line->code, line->code->function->signature.count, args).number;
}

/* A bit for each line that may take @offer, by the table of @line. */
static inline guint64
find_takers (const FrayBattle *battle, const FrayBoundPriority *line, const FrayOffer *offer)
{
  if (battle->program->has_secrets && fray_offer_is_blind (battle, offer))
    return G_MAXUINT64;
  return line->takers[FRAY_AT (battle, offer->value)[FRAY_THING_ROW].bits];
}

/* A line that is not run still costs what it would have, so that the budget runs out at the same place. */
static inline double
evaluate_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals, const FrayOffer *offer,
               gboolean weighing)
{
  if (!offer || !(line->bit & ~offer->takers))
    return fray_ask_evaluate_line (battle, line, locals, offer, weighing);
  fray_charge (battle, line->code->cost);
  return FRAY_NOT_APPLICABLE;
}

static void
note_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals, double passing)
{
  if (FRAY_EXPLAINS (battle))
    FRAY_NOTE (battle, FRAY_NOTE_STRATEGY_LINE, .value = locals, .amount = passing, .data = line);
}

/* Whether @line is sure to take no offer. If so, they are paid for as in evaluate_line(). */
static gboolean
skips_line (FrayBattle *battle, const FrayBoundPriority *line, const Progress *progress)
{
  gint64 steps = (gint64) progress->open * line->code->cost;

  if (!line->takers || (progress->takers & line->bit) || battle->s.picks > 0 || battle->s.budget < steps)
    return FALSE;
  battle->s.budget -= steps;
  return TRUE;
}

static void
follow_scored_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals, Progress *progress)
{
  if (line->pass) {
    double passing = evaluate_line (battle, line, locals, NULL, FALSE);
    progress->has_passed = passing != FRAY_NOT_APPLICABLE;
    note_line (battle, line, locals, passing);
    return;
  }
  if (skips_line (battle, line, progress))
    return;

  const guint64 bit = line->bit, cost = line->code->cost;
  guint64 owed = 0; /* For the offers that it has passed over, as in evaluate_line(). */
  gboolean takes_any = FALSE;
  for (FrayOffer *offer = battle->offers, *end = offer + battle->s.offers; offer < end; offer++) {
    if (G_UNLIKELY (!is_open (offer)))
      continue;
    offer->score = FRAY_NOT_APPLICABLE;
    if (bit & ~offer->takers) {
      owed += cost;
      continue;
    }
    fray_charge (battle, owed);
    owed = 0;
    offer->score = fray_ask_evaluate_line (battle, line, locals, offer, FALSE);
    takes_any |= offer->score != FRAY_NOT_APPLICABLE;
  }
  fray_charge (battle, owed);
  note_line (battle, line, locals, FRAY_NOT_APPLICABLE);
  if (takes_any)
    pick_best (battle, progress->stream, battle->s.most, FALSE);
}

/* What is above @cutoff of @weight, such that any number of others can be added to it; or
 * FRAY_NOT_APPLICABLE. */
static double
usable_weight (double weight, double cutoff)
{
  return weight > cutoff ? MIN (weight - cutoff, 1e100) : FRAY_NOT_APPLICABLE;
}

/* Weighs the offers from @first to @end, which are one option with each of its targets. Those with the best
 * score share the line's weight, so an option weighs the same however many targets it has. Each offer's share
 * is left as its score. */
static void
weigh_option (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals, double cutoff,
              FrayOffer *first, const FrayOffer *end)
{
  double best = FRAY_NOT_APPLICABLE;
  guint count = 0;

  for (FrayOffer *offer = first; offer < end; offer++) {
    offer->score = is_open (offer) ? evaluate_line (battle, line, locals, offer, FALSE) : FRAY_NOT_APPLICABLE;
    best = MAX (best, offer->score);
  }
  for (FrayOffer *offer = first; offer < end; offer++) {
    gboolean is_best = offer->score == best && best != FRAY_NOT_APPLICABLE;
    offer->score = is_best ? usable_weight (evaluate_line (battle, line, locals, offer, TRUE), cutoff)
                           : FRAY_NOT_APPLICABLE;
    count += offer->score != FRAY_NOT_APPLICABLE;
  }
  for (FrayOffer *offer = first; offer < end; offer++) {
    if (offer->score == FRAY_NOT_APPLICABLE)
      continue;
    offer->score /= count;
    offer->weight += offer->score;
  }
}

/* Adds to the weight of each offer, and gives the weight that the line has for passing. */
static double
weigh_line (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals, double cutoff)
{
  FrayOffer *end = battle->offers + battle->s.offers;
  double passing = FRAY_NOT_APPLICABLE;

  if (line->pass && battle->s.optional)
    passing = usable_weight (evaluate_line (battle, line, locals, NULL, TRUE), cutoff);
  for (FrayOffer *first = battle->offers, *next = NULL; !line->pass && first < end; first = next) {
    next = first + 1;
    while (next < end && next->target.bits && next->value.bits == first->value.bits)
      next++;
    weigh_option (battle, line, locals, cutoff, first, next);
  }
  note_line (battle, line, locals, passing);
  return MAX (passing, 0);
}

/* Draws one of the open offers in proportion to their weights. NULL if none has any, or @passing is drawn. */
static FrayOffer *
draw_weighted (FrayBattle *battle, guint64 *stream, double passing)
{
  FrayOffer *end = battle->offers + battle->s.offers, *last = NULL;
  double total = passing;

  for (FrayOffer *offer = battle->offers; offer < end; offer++)
    total += is_open (offer) ? offer->weight : 0;
  if (total == 0)
    return NULL;

  double left = total * (double) (fray_split_mix (stream) >> 11) * 0x1p-53 - passing;
  for (FrayOffer *offer = battle->offers; offer < end && left >= 0; offer++)
    if (is_open (offer) && offer->weight > 0) {
      last = offer;
      left -= offer->weight;
    }
  return last;
}

/* The highest weight that @line gives an open offer or passing, or FRAY_NOT_APPLICABLE. */
static double
find_highest_weight (FrayBattle *battle, const FrayBoundPriority *line, FrayCell locals)
{
  double highest = FRAY_NOT_APPLICABLE;

  if (line->pass)
    return battle->s.optional ? evaluate_line (battle, line, locals, NULL, TRUE) : highest;
  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    if (is_open (offer))
      highest = fmax (highest, evaluate_line (battle, line, locals, offer, TRUE));
  return highest;
}

/* What the weights of the draw that begins with the next line must be above. */
static double
find_cutoff (FrayBattle *battle, FrayCell locals, Progress ahead)
{
  const FrayBoundPriority *line = next_line (battle, &ahead);
  const FrayStrategy *strategy = line->strategy;
  double range = current_ask (battle)->question->weight_range, highest = FRAY_NOT_APPLICABLE;

  if (range == 0)
    return 0;
  for (; line && line->is_weighted && line->strategy == strategy; line = next_line (battle, &ahead)) {
    highest = fmax (highest, find_highest_weight (battle, line, locals));
    ahead.next++;
  }
  return highest - range;
}

/* Makes one draw of the next line and those after it that have a weight and are of the same strategy. */
static void
follow_weighted_lines (FrayBattle *battle, FrayCell locals, Progress *progress)
{
  const FrayBoundPriority *line = next_line (battle, progress);
  const FrayStrategy *strategy = line->strategy;
  double passing = 0, cutoff = find_cutoff (battle, locals, *progress);

  for (FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
    offer->weight = 0;
  for (; line && line->is_weighted && line->strategy == strategy; line = next_line (battle, progress)) {
    passing += weigh_line (battle, line, locals, cutoff);
    progress->next++;
  }
  while (battle->s.picks < battle->s.most) {
    FrayOffer *drawn = draw_weighted (battle, progress->stream, passing);
    if (!drawn) {
      progress->has_passed = passing > 0;
      return;
    }
    fray_offer_pick (battle, drawn);
  }
}

/* Follows the next line, and those after it that share its local names, whose values are @locals. */
static void
follow_lines_with (FrayBattle *battle, FrayCell locals, void *data)
{
  Progress *progress = data;
  const FrayBoundPriority *line = next_line (battle, progress);
  const FrayCode *shared = line->locals;

  for (; line && line->locals == shared; line = next_line (battle, progress)) {
    if (line->is_weighted) {
      follow_weighted_lines (battle, locals, progress);
    } else {
      follow_scored_line (battle, line, locals, progress);
      progress->next++;
    }
  }
}

static void
follow_lines (FrayBattle *battle, Progress *progress)
{
  const FrayBoundPriority *first = &g_array_index (progress->lines, FrayBoundPriority, 0);

  for (FrayOffer *offer = battle->offers; first->takers && offer < battle->offers + battle->s.offers; offer++)
    if (is_open (offer)) {
      offer->takers = find_takers (battle, first, offer);
      progress->takers |= offer->takers;
      progress->open++;
    }
  for (const FrayBoundPriority *line = NULL; (line = next_line (battle, progress));) {
    if (line->locals)
      fray_evaluate_and_read (battle, line->locals, 1, &battle->s.asked, follow_lines_with, progress);
    else
      follow_lines_with (battle, FRAY_NONE, progress);
  }
}

void
fray_ask_forget_picks (FrayBattle *battle)
{
  for (guint i = 0; i < battle->s.offers; i++)
    battle->offers[i].pick = battle->offers[i].taken = 0;
  battle->s.picks = 0;
}

GArray *
fray_ask_get_picks (const FrayBattle *battle)
{
  GArray *picks = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), battle->s.picks);
  guint position = 0;

  for (const FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++) {
    if (offer->pick && offer->pick <= picks->len)
      g_array_index (picks, guint, offer->pick - 1) = position;
    position += !offer->refusal;
  }
  return picks;
}

void
fray_ask_set_picks (FrayBattle *battle, const GArray *picks)
{
  fray_ask_forget_picks (battle);
  for (guint i = 0; i < picks->len; i++) {
    guint position = 0;
    for (FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++)
      if (!offer->refusal && position++ == g_array_index (picks, guint, i))
        fray_offer_pick (battle, offer);
  }
}

static void
draw_up_to (FrayBattle *battle, guint64 *stream, guint wanted)
{
  FrayMachine *s = &battle->s;

  /* What only a person may pick is the last resort of one who must pick. */
  double last_resort = s->optional ? FRAY_NOT_APPLICABLE : -1;

  for (FrayOffer *offer = battle->offers; offer < battle->offers + s->offers; offer++)
    offer->score = fray_offer_is_for_person (battle, offer) ? last_resort : 0;
  pick_best (battle, stream, wanted, s->optional);
  if (s->picks < s->fewest)
    s->picks = 0;
}

void
fray_ask_draw (FrayBattle *battle, guint64 *stream)
{
  const FrayMachine *s = &battle->s;
  guint wanted = s->fewest;

  if (s->most > s->fewest)
    wanted += fray_stream_below (stream, s->most - s->fewest + 1);
  draw_up_to (battle, stream, wanted);
}

const FrayBoundStrategy *
fray_strategy_of (const FrayBattle *battle, FrayCell fighter)
{
  const FrayBoundRow *template = fray_row_of (battle, fighter);
  const FrayBoundEntrant *entrant = fray_entrant_of (battle, fighter);

  /* A fighter that has become another template plays as that does. */
  if (entrant && entrant->strategy && (entrant->template == template->kind || !template->strategy))
    return entrant->strategy;
  if (template->strategy)
    return template->strategy;
  return battle->program->sides[fray_side_index (battle, fighter)].strategy;
}

void
fray_ask_follow_strategy (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;
  const GArray *lines = fray_strategy_of (battle, s->asked)->lines[current_ask (battle)->question->index];
  guint64 stream = fray_stream (battle, FRAY_STREAM_STRATEGY, s->questions);
  gint64 budget = s->budget;

  if (!lines) {
    fray_ask_draw (battle, &stream);
    return;
  }
  s->budget = FRAY_STEP_BUDGET;
  s->viewer = fray_side_of (battle, s->asked);
  follow_lines (battle, &(Progress){ .lines = lines, .stream = &stream });
  s->viewer = FRAY_NONE;
  battle->work += FRAY_STEP_BUDGET - s->budget;
  s->budget = budget;
  if (s->picks < s->fewest && s->optional)
    s->picks = 0;
  else if (s->picks < s->fewest)
    draw_up_to (battle, &stream, s->fewest);
}

void
fray_ask_decide (FrayBattle *battle)
{
  if (!battle->looking_ahead || !fray_strategy_of (battle, battle->s.asked)->looks_ahead) {
    fray_ask_follow_strategy (battle);
    return;
  }
  fray_battle_make_scratch (battle);
  fray_look_ahead (battle, fray_strategy_of (battle, battle->s.asked));
  if (!fray_battle_has_memory (battle))
    fray_fail_no_memory (battle);
}

gboolean
fray_ask_draw_offer (FrayBattle *battle, const FrayInstruction *instruction, FrayCell *registers)
{
  FrayMachine *s = &battle->s;
  const FrayAsk *ask = instruction->data;
  guint16 open[FRAY_MOST_DRAWN_FROM];
  guint count = 0;

  if (ask->several || s->offers > G_N_ELEMENTS (open) || !FRAY_IN (0).bits || battle->looking_ahead)
    return FALSE;
  if (battle->program->questions_with_lines & FRAY_MASK_BIT (ask->question->index) &&
      fray_strategy_of (battle, FRAY_IN (0))->lines[ask->question->index])
    return FALSE;
  s->asked = FRAY_IN (0);

  /* With no card unseen, the row alone says whether an option is only for a person. Row 0, for none, is not.
   */
  gboolean goes_by_row = FRAY_IS_THING (ask->question->signature.result) && !battle->program->has_secrets;
  for (guint i = 0; i < s->offers; i++) {
    const FrayOffer *offer = &battle->offers[i];
    open[count] = i;
    count += !(goes_by_row ? fray_row_of (battle, offer->value)->person_only
                           : fray_offer_is_for_person (battle, offer));
  }
  if (count == 0)
    return FALSE;
  guint64 stream = fray_stream (battle, FRAY_STREAM_STRATEGY, ++s->questions);
  guint drawn = fray_stream_below (&stream, count + (FRAY_IN (2).bits != 0));
  registers[instruction->result] = drawn < count ? battle->offers[open[drawn]].value : FRAY_NONE;
  s->picked_targets = drawn < count ? battle->offers[open[drawn]].target : FRAY_NONE;
  s->offers = 0;
  return TRUE;
}

FrayCell
fray_ask_end (FrayBattle *battle)
{
  FrayMachine *s = &battle->s;
  const FrayAsk *ask = current_ask (battle);
  guint count = s->offers, next = 0;
  FrayCell answer = ask->several ? fray_list_new (battle, s->picks) : FRAY_NONE;

  s->picked_targets = ask->several ? fray_list_new (battle, s->picks) : FRAY_NONE;
  s->offers = s->reason = 0;
  for (const FrayOffer *offer = battle->offers; s->picks > 0 && offer < battle->offers + count; offer++) {
    if (!offer->pick)
      continue;
    if (!ask->several) {
      s->picked_targets = offer->target;
      return offer->value;
    }
    /* Unless order is asked for, "a+b" and "b+a" are one answer. */
    guint at = ask->ordered ? offer->pick - 1U : next++;
    fray_items (battle, answer)[at] = offer->value;
    fray_items (battle, s->picked_targets)[at] = offer->target;
  }
  return answer;
}

void
fray_ask_resume (FrayBattle *battle)
{
  if (fray_keeps_past (battle))
    fray_past_note (battle);
  FRAY_NOTE (battle, FRAY_NOTE_ANSWER);
  battle->stack[battle->s.base + battle->s.pc->result] = fray_ask_end (battle);
  battle->s.pc++;
  battle->s.status = FRAY_BATTLE_READY;
}

FRAY_OPERATION (ask_target) { return battle->s.picked_targets; }
