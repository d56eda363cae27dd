/* The look-ahead strategy: it tries each answer on copies of the battle, and takes the one that ends best.
 *
 * Each copy is a guess (fray-guess.c) with dice of its own. All answers meet the same guesses, so that luck
 * tells them apart as little as it can. In a copy nobody looks ahead: each side follows its lines, or draws.
 */
#include "engine/fray-streams.h"

#define MOST_ANSWERS 32    /* That are tried; more are sampled. */
#define SEVERAL_ANSWERS 12 /* Sampled where an answer is several options. */
#define FEWEST_PLAYOUTS 4  /* Where the strategy names no number, */
#define USUAL_PLAYOUTS 32  /* it makes between these, */
#define USUAL_EFFORT 8000  /* and stops once they have taken this many questions and rounds. */
#define PASS G_MAXUINT

typedef struct {
  guint offer;    /* For a question that takes one: its position, or PASS. */
  guint64 stream; /* For one that takes several: what draws them; 0 for the strategy's own lines. */
  double score;
} Answer;

/* Makes the picks of @answer. */
static void
pick (FrayBattle *battle, void *answer)
{
  const Answer *given = answer;
  guint64 stream = given->stream;

  if (battle->s.most == 1 && given->offer != PASS)
    fray_offer_pick (battle, &battle->offers[given->offer]);
  else if (battle->s.most > 1 && stream)
    fray_ask_draw (battle, &stream);
  else if (battle->s.most > 1 && given->offer != PASS)
    fray_ask_follow_strategy (battle);
}

/* The first is what the strategy would answer without looking, so that it wins a tie. */
static guint
list_answers (FrayBattle *battle, guint64 *stream, Answer *answers)
{
  guint count = 1, seen = 0;

  answers[0] = (Answer){ 0 };
  if (battle->s.most > 1) {
    while (count < SEVERAL_ANSWERS)
      answers[count++] = (Answer){ .stream = fray_split_mix (stream) | 1 };
  } else {
    fray_ask_follow_strategy (battle);
    answers[0].offer = PASS;
    for (guint i = 0; i < battle->s.offers; i++) {
      const FrayOffer *offer = &battle->offers[i];
      if (offer->pick && battle->s.picks > 0) {
        answers[0].offer = i;
      } else if (!offer->refusal && !fray_offer_is_for_person (battle, offer)) {
        guint place = ++seen < MOST_ANSWERS ? count++ : 1 + fray_stream_below (stream, seen);
        if (place < MOST_ANSWERS)
          answers[place] = (Answer){ i };
      }
    }
    fray_ask_forget_picks (battle);
  }
  if (battle->s.optional && answers[0].offer != PASS)
    answers[count++] = (Answer){ PASS };
  return count;
}

/* How a copy has ended for contender @own: a win or a loss, and by half as much its lead in health. */
static double
judge (FrayBattle *copy, guint own)
{
  double best_other = 0;

  if (copy->s.status == FRAY_BATTLE_FAILED || own >= FRAY_MAX_SIDES)
    return 0;
  for (guint i = 0; i < copy->program->n_contenders; i++)
    if (i != own)
      best_other = fmax (best_other, fray_battle_get_health (copy, i));
  double result = !copy->s.winners ? 0 : copy->s.winners >> own & 1 ? 1 : -1;
  return result + (fray_battle_get_health (copy, own) - best_other) / 2;
}

static void
guess_and_answer (FrayBattle *copy, void *unused)
{
  fray_guess_hidden (copy);
  fray_ask_resume (copy);
}

/* Plays @answer out once, and gives the effort that took. */
static guint
play_out (FrayBattle *battle, Answer *answer, guint64 seed)
{
  FrayBattle *copy = battle->copy;
  const FrayStat *team = battle->program->rules->team;
  guint own = team ? (guint) FRAY_AT (battle, battle->s.asked)[team->position].bits - 1
                   : fray_side_index (battle, battle->s.asked);

  fray_battle_copy (copy, battle);
  fray_battle_force (copy, NULL, 0, NULL, 0);
  /* The picks come first, so that they are those that the battle itself would get. */
  gboolean picked = fray_try (copy, FALSE, pick, answer);
  fray_seed (copy, seed);
  if (picked && fray_try (copy, FALSE, guess_and_answer, NULL))
    fray_battle_play (copy);
  answer->score += judge (copy, own);
  return 1 + copy->s.questions - battle->s.questions + fray_battle_get_round (copy) -
         fray_battle_get_round (battle);
}

void
fray_look_ahead (FrayBattle *battle, const FrayBoundSide *side)
{
  guint64 stream = fray_stream (battle, FRAY_STREAM_LOOK_AHEAD, battle->s.questions), effort = 0;
  Answer answers[MOST_ANSWERS + 1], *best = answers;
  guint count = list_answers (battle, &stream, answers);

  if (!battle->copy)
    battle->copy = fray_battle_allocate (battle->program);
  battle->copy->looking_ahead = 0;
  battle->copy->cancellable = battle->cancellable;
  battle->copy->last_round = MIN (battle->last_round, fray_battle_get_round (battle) + side->horizon);
  for (guint done = 0; count > 1 && (side->playouts ? done < side->playouts
                                                    : done < FEWEST_PLAYOUTS ||
                                                        (done < USUAL_PLAYOUTS && effort < USUAL_EFFORT));
       done++) {
    guint64 seed = fray_split_mix (&stream);
    for (guint i = 0; i < count; i++)
      effort += play_out (battle, &answers[i], seed);
    fray_check_cancelled (battle);
  }
  for (guint i = 1; i < count; i++)
    if (answers[i].score > best->score)
      best = &answers[i];
  pick (battle, best);
}
