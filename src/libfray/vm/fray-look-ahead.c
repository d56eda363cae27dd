/* The look-ahead strategy: it tries each answer on copies of the battle, and takes the one that ends best.
 *
 * Each copy is a guess at what the side has not seen, in the past (fray-rewind.h) and at present
 * (fray-guess.h), with dice of its own. All answers meet the same guesses, so that luck tells them apart as
 * little as it can. In a copy nobody looks ahead: each fighter follows its lines, or draws. */
#include "vm/fray-guess.h"
#include "vm/fray-rewind.h"
#include "vm/fray-streams.h"

#define MOST_ANSWERS 32    /* That are tried. Of more, it takes a sample. */
#define SEVERAL_ANSWERS 12 /* The size of the sample where an answer is several options. */

/* Where the strategy names no number of playouts, it makes between these two. It stops early once they have
 * taken USUAL_EFFORT questions and rounds. */
#define FEWEST_PLAYOUTS 4
#define USUAL_PLAYOUTS 32
#define USUAL_EFFORT 8000

/* On a board, one round may take as long as a whole battle does elsewhere. So there it goes by a battle's
 * `work`, of which it spends about this much, and it looks no further ahead than that pays for. */
#define BOARD_EFFORT 6000000
#define WORK_OF_A_QUESTION 30 /* Apart from what its strategy takes. */

typedef struct {
  GArray *picks; /* See fray_ask_get_picks(). */
  double score;  /* The sum over its playouts. */
  guint playouts, wins;
} Answer;

/* The picks that @battle has, which it then forgets. */
static Answer
take_picks (FrayBattle *battle)
{
  Answer answer = { fray_ask_get_picks (battle) };
  fray_ask_forget_picks (battle);
  return answer;
}

/* Adds to @answers, of which there is one, each other option; or a sample of them. Gives the new count. */
static guint
add_single_answers (FrayBattle *battle, guint64 *stream, Answer *answers)
{
  const GArray *usual = answers[0].picks;
  guint count = 1, seen = 0, position = 0;

  for (FrayOffer *offer = battle->offers; offer < battle->offers + battle->s.offers; offer++) {
    if (offer->refusal)
      continue;
    guint own = position++;
    if ((usual->len > 0 && g_array_index (usual, guint, 0) == own) ||
        fray_offer_is_for_person (battle, offer))
      continue;
    /* Once the answers are full, each new one may take the place of an old one: reservoir sampling. */
    seen++;
    guint place = seen < MOST_ANSWERS ? count++ : 1 + fray_stream_below (stream, seen);
    if (place >= MOST_ANSWERS)
      continue;
    if (!answers[place].picks)
      answers[place].picks = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint)), 1);
    g_array_index (answers[place].picks, guint, 0) = own;
  }
  return count;
}

/* The first is what the strategy would answer without looking, so that it wins a tie. */
static guint
list_answers (FrayBattle *battle, guint own_questions, guint64 *stream, Answer *answers)
{
  guint all_questions = battle->s.questions, count = 1;

  battle->s.questions = own_questions;
  fray_ask_follow_strategy (battle);
  battle->s.questions = all_questions;
  answers[0] = take_picks (battle);
  if (battle->s.most == 1)
    count = add_single_answers (battle, stream, answers);
  while (battle->s.most > 1 && count < SEVERAL_ANSWERS) {
    fray_ask_draw (battle, stream);
    answers[count++] = take_picks (battle);
  }
  if (battle->s.optional && answers[0].picks->len > 0)
    answers[count++] = take_picks (battle);
  return count;
}

/* How a copy has ended for contender @own: a win or a loss, and by half as much its lead in health. */
static double
judge (FrayBattle *copy, guint own)
{
  double result = 0, best_other = 0;

  if (copy->s.status == FRAY_BATTLE_FAILED || own >= FRAY_MAX_SIDES)
    return 0;
  for (guint i = 0; i < copy->program->n_contenders; i++)
    if (i != own)
      best_other = fmax (best_other, fray_battle_get_health (copy, i));
  if (copy->s.winners)
    result = copy->s.winners >> own & 1 ? 1 : -1;
  return result + (fray_battle_get_health (copy, own) - best_other) / 2;
}

static void
guess_hidden (FrayBattle *world, void *stream)
{
  fray_guess_hidden (world, stream);
}

void
fray_guess_world (const FrayBattle *battle, FrayRewind *rewind, guint64 seed, FrayBattle *world)
{
  if (rewind)
    fray_rewind_guess (rewind, fray_split_mix (&seed), world);
  else
    fray_battle_copy (world, battle);
  fray_battle_force (world, NULL, 0, NULL, 0);
  fray_try (world, FALSE, guess_hidden, &seed);
  fray_seed (world, fray_split_mix (&seed));
  /* How many questions others have been asked may be a secret, and strategies draw by that number. */
  world->s.questions = 0;
}

static void
give_answer (FrayBattle *copy, void *answer)
{
  fray_ask_set_picks (copy, ((const Answer *) answer)->picks);
  fray_ask_resume (copy);
}

/* The contender that the fighter who is asked fights for: its team, or else its side. */
static guint
find_own_contender (const FrayBattle *battle)
{
  const FrayStat *team = battle->program->rules->team;

  if (team)
    return (guint) FRAY_AT (battle, battle->s.asked)[team->position].bits - 1;
  return fray_side_index (battle, battle->s.asked);
}

/* Plays @answer out once in @world, for this round and @horizon more. Gives the effort that took. */
static guint64
play_out (FrayBattle *battle, double horizon, const FrayBattle *world, Answer *answer)
{
  FrayBattle *copy = fray_battle_scratch (battle, FRAY_SCRATCH_TRIAL);
  guint round = fray_battle_get_round (battle);

  fray_battle_copy (copy, world);
  copy->last_round = MIN (battle->last_round, round + horizon);
  copy->work = 0;
  copy->cancellable = battle->cancellable;
  if (copy->s.status != FRAY_BATTLE_FAILED && fray_try (copy, FALSE, give_answer, answer))
    fray_battle_play (copy);
  copy->cancellable = NULL;

  guint own = find_own_contender (battle);
  answer->score += judge (copy, own);
  answer->playouts++;
  answer->wins += copy->s.status != FRAY_BATTLE_FAILED && own < FRAY_MAX_SIDES && copy->s.winners >> own & 1;

  guint64 effort = 1 + copy->s.questions + fray_battle_get_round (copy) - round;
  return battle->program->board ? effort * WORK_OF_A_QUESTION + copy->work : effort;
}

/* How many rounds ahead the fewest playouts of @count answers can afford to look on a board. It tries one. */
static double
find_affordable_horizon (FrayBattle *battle, const FrayBattle *world, Answer first, guint count)
{
  guint64 rounds = BOARD_EFFORT / (count * play_out (battle, 1, world, &first));

  /* Seeing the enemy's reply comes before a second playout. */
  return (double) MAX (rounds / FEWEST_PLAYOUTS, MIN (rounds, 1));
}

static gboolean
has_played_enough (const FrayBattle *battle, const FrayBoundStrategy *strategy, guint playouts,
                   guint64 effort)
{
  if (strategy->playouts)
    return playouts >= strategy->playouts;
  if (battle->program->board)
    return playouts >= USUAL_PLAYOUTS || (playouts > 0 && effort + effort / playouts > BOARD_EFFORT);
  return playouts >= USUAL_PLAYOUTS || (playouts >= FEWEST_PLAYOUTS && effort >= USUAL_EFFORT);
}

static void
score_answers (FrayBattle *battle, const FrayBoundStrategy *strategy, guint64 *stream, Answer *answers,
               guint count)
{
  g_autoptr (FrayRewind) rewind = fray_rewind_new (battle);
  guint64 effort = 0;
  double horizon = strategy->horizon;

  for (guint done = 0; !has_played_enough (battle, strategy, done, effort); done++) {
    if (g_cancellable_is_cancelled (battle->cancellable))
      return;
    FrayBattle *world = fray_battle_scratch (battle, FRAY_SCRATCH_WORLD);
    fray_guess_world (battle, rewind, fray_split_mix (stream), world);
    if (done == 0 && battle->program->board && !strategy->playouts)
      horizon = fmin (horizon, find_affordable_horizon (battle, world, answers[0], count));
    for (guint i = 0; i < count; i++)
      effort += play_out (battle, horizon, world, &answers[i]);
  }
}

void
fray_look_ahead (FrayBattle *battle, const FrayBoundStrategy *strategy)
{
  const FrayCell *own = FRAY_AT (battle, fray_side_of (battle, battle->s.asked));
  guint own_questions = own[FRAY_SIDE_QUESTIONS].bits * FRAY_MAX_SIDES + own[FRAY_SIDE_INDEX].bits;
  guint64 stream = fray_stream (battle, FRAY_STREAM_LOOK_AHEAD, own_questions);
  Answer answers[MOST_ANSWERS + 1] = { 0 }, *best = answers;
  guint count = list_answers (battle, own_questions, &stream, answers);

  if (count > 1)
    score_answers (battle, strategy, &stream, answers, count);
  for (guint i = 1; i < count; i++)
    if (answers[i].score > best->score)
      best = &answers[i];
  for (const Answer *answer = answers; FRAY_EXPLAINS (battle) && answer < answers + count; answer++)
    FRAY_NOTE (battle, FRAY_NOTE_TRIED_ANSWER, .value = FRAY_WHOLE (answer->wins),
               .amount = answer->score / MAX (answer->playouts, 1), .index = (int) answer->playouts,
               .data = answer->picks);
  fray_ask_set_picks (battle, best->picks);
  for (guint i = 0; i < count; i++)
    g_array_unref (answers[i].picks);
  fray_check_cancelled (battle);
}
