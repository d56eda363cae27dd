/* Where nothing is hidden and the dice can fall in only so many ways, a forecast tries each of them once, and
 * is exact. Otherwise it takes a sample. Its seeds are constants, so that it owes nothing to the battle's. */
#include "record/fray-forecast.h"

#include "compile/fray-campaign.h"
#include "drive/fray-script.h"
#include "inspect/fray-inspect-board.h"
#include "inspect/fray-inspect.h"
#include "record/fray-campaign-run.h"
#include "record/fray-forecast-trial.h"
#include "vm/fray-rewind.h"

#define MOST_BRANCHES 2000
#define SAMPLE_SIZE 1000
#define LEAST_SAMPLE_SIZE 100
#define TRIALS_FOR_EACH_GUESS 5
#define MOST_EFFORT 10000000 /* For either way of forecasting. */

struct FrayForecaster {
  GMutex lock;
  FrayRun *run;
  guint question;
  FrayObserver silent;
  /* These are made on first use. */
  FrayProgram *program;
  FrayBattle *battle; /* It waits at the question. */
  FrayBattle *world;  /* One of its scratch copies: a guess at it. */
  FrayBattle *copy;   /* The other: that guess, for one trial. */
  FrayRewind *rewind; /* Or NULL. */
};

static void
ignore_note (FrayObserver *observer, FrayBattle *battle, const FrayNote *note)
{
}

FrayForecaster *
fray_forecaster_new (FrayRun *run, guint question)
{
  FrayForecaster *self = g_atomic_rc_box_new0 (FrayForecaster);

  g_mutex_init (&self->lock);
  self->run = fray_run_ref (run);
  self->question = question;
  self->silent = (FrayObserver){ ignore_note, fray_trial_ignore_text };
  return self;
}

static void
drop_battles (FrayForecaster *self)
{
  g_clear_pointer (&self->rewind, fray_rewind_free);
  g_clear_pointer (&self->battle, fray_battle_free);
  g_clear_pointer (&self->program, fray_program_free);
}

static void
clear_forecaster (gpointer data)
{
  FrayForecaster *self = data;

  drop_battles (self);
  fray_run_unref (self->run);
  g_mutex_clear (&self->lock);
}

FrayForecaster *
fray_forecaster_ref (FrayForecaster *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
fray_forecaster_unref (FrayForecaster *self)
{
  g_atomic_rc_box_release_full (self, clear_forecaster);
}

static gboolean
play_to_question (FrayForecaster *self, GCancellable *cancellable)
{
  FrayRunRequest request = { NULL };
  FrayValue *replay = self->run->replay;
  g_autoptr (FrayScript) script = fray_script_read (fray_value_get (replay, "inputs"), NULL);
  guint64 seed = g_ascii_strtoull (fray_value_get_string (replay, "seed"), NULL, 10);

  fray_run_request_follow (&request, replay);
  self->program =
    fray_program_new_guessing (self->run->rules, request.encounter, request.stage, request.carried, NULL);
  self->battle = script && self->program ? fray_battle_new (self->program, seed, NULL) : NULL;
  if (!self->battle)
    return FALSE;
  for (guint i = g_strv_length (script->choices); i-- > self->question;)
    g_clear_pointer (&script->choices[i], g_free);
  script->waiting_sides = G_MAXUINT64;
  self->battle->observer = &self->silent;
  fray_battle_set_cancellable (self->battle, cancellable);
  gboolean waits =
    fray_script_play (script, self->battle, NULL) && self->battle->s.status == FRAY_BATTLE_WAITING;
  fray_battle_set_cancellable (self->battle, NULL);
  return waits;
}

static void
make_scratch (FrayBattle *battle, void *unused)
{
  fray_battle_make_scratch (battle);
}

static gboolean
prepare (FrayForecaster *self, GCancellable *cancellable)
{
  if (self->copy)
    return TRUE;
  if (!play_to_question (self, cancellable) || !fray_try (self->battle, TRUE, make_scratch, NULL)) {
    drop_battles (self);
    return FALSE;
  }
  self->world = fray_battle_scratch (self->battle, FRAY_SCRATCH_WORLD);
  self->copy = fray_battle_scratch (self->battle, FRAY_SCRATCH_TRIAL);
  self->rewind = fray_rewind_new (self->battle);
  return TRUE;
}

/* Whether a guess may differ from the battle in more than its dice. */
static gboolean
has_unknowns (const FrayForecaster *self)
{
  return self->rewind || self->program->has_secrets || self->program->rules->zones->len > 0;
}

/* Makes the world a new guess, and answers its question. */
static gboolean
answer_in_guess (FrayForecaster *self, const char *choice, guint64 seed)
{
  fray_guess_world (self->battle, self->rewind, seed, self->world);
  return self->world->s.status == FRAY_BATTLE_WAITING &&
         fray_battle_choose (self->world, choice, NULL, NULL) && self->world->s.status != FRAY_BATTLE_FAILED;
}

static gboolean
run_trial (FrayForecaster *self, FrayTrial *trial, guint64 seed, FrayForecast *forecast)
{
  if (!fray_battle_copy (self->copy, self->world))
    return FALSE;
  fray_seed (self->copy, seed);
  return fray_trial_run (trial, self->copy, forecast);
}

/* NULL also if there are too many ways for the dice to fall. */
static FrayForecast *
try_every_branch (FrayForecaster *self, const char *choice, GCancellable *cancellable)
{
  g_autoptr (FrayForecast) forecast = fray_forecast_new ();
  GQueue untried = G_QUEUE_INIT;
  gboolean goes_on = answer_in_guess (self, choice, 0);
  guint64 effort = 0;
  double total = 0;

  g_queue_push_tail (&untried, fray_dice_branch_new ());
  for (guint done = 0; goes_on && untried.length > 0; done++) {
    g_autoptr (FrayDiceBranch) branch = g_queue_pop_head (&untried);
    FrayTrial trial = { branch, &untried, MOST_BRANCHES - MIN (done, MOST_BRANCHES) };

    goes_on = run_trial (self, &trial, done, forecast) && !trial.is_uncounted;
    effort += trial.effort;
    total += branch->probability;
    goes_on &= effort <= MOST_EFFORT && !g_cancellable_is_cancelled (cancellable);
  }
  g_queue_clear_full (&untried, (GDestroyNotify) fray_dice_branch_free);
  if (!goes_on)
    return NULL;
  fray_forecast_finish (forecast, total);
  forecast->is_exact = TRUE;
  return g_steal_pointer (&forecast);
}

static FrayForecast *
try_sample (FrayForecaster *self, const char *choice, GCancellable *cancellable)
{
  g_autoptr (FrayForecast) forecast = fray_forecast_new ();
  guint64 effort = 0;
  guint done = 0;

  for (; done < SAMPLE_SIZE && (done < LEAST_SAMPLE_SIZE || effort <= MOST_EFFORT); done++) {
    gboolean wants_guess = done == 0 || (has_unknowns (self) && done % TRIALS_FOR_EACH_GUESS == 0);
    FrayTrial trial = { NULL };

    if (g_cancellable_is_cancelled (cancellable) || (wants_guess && !answer_in_guess (self, choice, done)) ||
        !run_trial (self, &trial, done, forecast))
      return NULL;
    effort += trial.effort;
  }
  fray_forecast_finish (forecast, done);
  return g_steal_pointer (&forecast);
}

FrayForecast *
fray_forecaster_sketch (FrayForecaster *self, const char *choice, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (FrayForecast) forecast = fray_forecast_new ();
  FrayTrial trial = { NULL };

  if (!prepare (self, cancellable) || !answer_in_guess (self, choice, 0) ||
      !run_trial (self, &trial, 0, forecast))
    return NULL;
  forecast->is_sketch = trial.has_rolled || has_unknowns (self);
  forecast->is_exact = !forecast->is_sketch;
  if (forecast->is_sketch)
    g_ptr_array_set_size (forecast->prospects, 0);
  return g_steal_pointer (&forecast);
}

FrayForecast *
fray_forecaster_forecast (FrayForecaster *self, const char *choice, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!prepare (self, cancellable))
    return NULL;
  FrayForecast *exact = has_unknowns (self) ? NULL : try_every_branch (self, choice, cancellable);
  return exact ? exact : try_sample (self, choice, cancellable);
}

static void
clear_threat (gpointer data)
{
  FrayThreat *threat = data;

  g_free (threat->fighter);
  g_array_unref (threat->tiles);
}

/* Its team, or else its side. */
static guint64
get_contender (const FrayBattle *battle, FrayCell fighter)
{
  const FrayStat *team = battle->program->rules->team;

  return team ? FRAY_AT (battle, fighter)[team->position].bits : fray_side_index (battle, fighter);
}

static gboolean
is_standing_enemy (const FrayBattle *battle, FrayCell fighter)
{
  return FRAY_AT (battle, fighter)[FRAY_FIGHTER_PLACE].bits == FRAY_PLACE_FIELD &&
         get_contender (battle, fighter) != get_contender (battle, battle->s.asked);
}

GArray *
fray_forecaster_list_threats (FrayForecaster *self, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!prepare (self, cancellable))
    return NULL;
  GArray *threats = g_array_new (FALSE, FALSE, sizeof (FrayThreat));
  FrayBattle *world = self->world;

  g_array_set_clear_func (threats, clear_threat);
  fray_guess_world (self->battle, self->rewind, 0, world);
  if (world->s.status != FRAY_BATTLE_WAITING)
    return threats;
  FRAY_EACH (world, fighter, FRAY_GLOBALS (world)[FRAY_BATTLE_EVERYONE]) {
    GArray *tiles =
      is_standing_enemy (world, *fighter) ? fray_inspect_threat (world, *fighter, FRAY_NONE) : NULL;

    if (tiles)
      g_array_append_vals (threats, &(FrayThreat){ fray_inspect_id (world, *fighter), tiles }, 1);
  }
  return threats;
}
