/* One trial of an answer, for a forecast: a copy of the battle runs on, and an observer notes what it does.
 */
#pragma once

#include "record/fray-forecast.h"
#include "vm/fray-forced.h"

/* One way for the dice to fall, as far as it is settled. */
typedef struct {
  GArray *chances, *rolls; /* Of FrayForced. */
  double probability;
} FrayDiceBranch;

FrayDiceBranch *fray_dice_branch_new (void);
void fray_dice_branch_free (FrayDiceBranch *branch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayDiceBranch, fray_dice_branch_free)

typedef struct {
  /* To try every way for the dice to fall. The trial follows `branch`, and settles the rest of it as the dice
   * fall. Each other way that they could have fallen joins `untried`, as far as there is `room`. Both are
   * NULL where the dice just fall. */
  FrayDiceBranch *branch;
  GQueue *untried;
  guint room;

  /* What came of it. */
  gboolean has_rolled;
  gboolean is_uncounted; /* It has a branch, but not all that could have gone another way is in `untried`. */
  guint64 effort;        /* In steps of the rules. */
} FrayTrial;

FrayForecast *fray_forecast_new (void);

/* Runs @copy, whose question has been answered, and adds what happens to @forecast. Its weight is the
 * probability of its branch, or else 1. FALSE if a rule fails. */
gboolean fray_trial_run (FrayTrial *trial, FrayBattle *copy, FrayForecast *forecast);
/* Turns the weights of @forecast, whose sum is @total, into chances. */
void fray_forecast_finish (FrayForecast *forecast, double total);

/* For an observer that has no use for messages. */
guint fray_trial_ignore_text (FrayObserver *observer, FrayBattle *battle, const FrayNode *node,
                              const FrayCell *values);
