/* What the files of Tune share. fray-tune.c says how they work together. */
#pragma once

#include "balance/fray-lab.h"
#include "balance/fray-statistic.h"

/* A confirmation is judged many times over, each a chance to pass by luck, so it is judged by a 99% interval.
 */
#define FRAY_Z99 2.5758293035489004
/* A confirmation begins with this many times a trial's battles. */
#define FRAY_FEWEST_CONFIRMING 2

/* An encounter or a campaign under some settings. Goals that have the same one share its battles. */
typedef struct {
  char *encounter;
  FrayValue *settings; /* A list of "PATH=VALUE". */
} FrayTuneCase;

typedef struct {
  guint case_index;
  char *statistic;
  double target, tolerance;
  gboolean is_share;
} FrayTuneGoal;

/* One set of values, and what they gave for each goal. */
typedef struct {
  double values[FRAY_MOST_TUNED];
  FrayEstimate estimates[FRAY_MOST_GOALS];
} FrayTrial;

/* A bit for each goal. */
typedef guint32 FrayGoalSet;

typedef struct {
  FrayRules *rules;
  FraySimulation simulation;
  GCancellable *cancellable;
  FrayValue *plan;

  FrayRange ranges[FRAY_MOST_TUNED];
  double present[FRAY_MOST_TUNED]; /* What the pack has; NAN where it has no number. */
  FrayTuneCase cases[FRAY_MOST_GOALS];
  FrayTuneGoal goals[FRAY_MOST_GOALS];
  guint n_values, n_cases, n_goals;

  /* The trials of one search all run on the same seeds, so that they differ by their values and not by luck.
   */
  guint64 first_battle, trial_battles;
  guint64 fresh_battle; /* The index of the first battle that nothing has run yet. */
  GArray *trials;       /* Of FrayTrial: all that were tried, in order. */
  guint first_trial;    /* Of the present search. */

  /* What the search found, besides its values. */
  FrayTrial before;     /* The pack as it is. It has no battles if it was not tried. */
  gboolean is_in_range; /* Each goal alone can be reached, or crossed. */
  GArray *conflicts;    /* Of FrayGoalSet: goals that no values meet together. */
} FrayTuner;

typedef enum { FRAY_VERDICT_WITHIN, FRAY_VERDICT_OUTSIDE, FRAY_VERDICT_UNSURE } FrayVerdict;

/* fray-tune-goals.c */
gboolean fray_tuner_add_goal (FrayTuner *tuner, const char *text, double tolerance, GError **error);
gboolean fray_tuner_add_range (FrayTuner *tuner, const char *text, GError **error);
/* @pack with the settings of a case. */
FrayValue *fray_tune_case_apply (const FrayTuneCase *tune_case, FrayValue *pack, GError **error);

/* fray-tune-trials.c */
/* Begins a search whose trials each take @battles battles that nothing has run yet. */
void fray_tuner_begin_search (FrayTuner *tuner, guint64 battles);
/* Says that about @trials more trials are to come, and then a confirmation. */
void fray_tuner_expect (FrayTuner *tuner, guint trials);
/* Fills in the estimates for the values of @trial. */
gboolean fray_tuner_try (FrayTuner *tuner, FrayTrial *trial, GError **error);
/* The same on fresh seeds, with as many battles as it takes to judge them, within reason. */
gboolean fray_tuner_confirm (FrayTuner *tuner, FrayTrial *trial, GError **error);
/* Whether the true value of a statistic is within @tolerance of @target. */
FrayVerdict fray_estimate_judge (const FrayEstimate *estimate, double target, double tolerance);
/* Within if every goal is; outside if any is. */
FrayVerdict fray_tuner_judge (const FrayTuner *tuner, const FrayTrial *trial);
gboolean fray_tuner_same_values (const FrayTuner *tuner, const FrayTrial *a, const FrayTrial *b);

/* fray-tune-line.c and fray-tune-slopes.c. Each fills @check with the best values and their confirmation. */
gboolean fray_tune_along_line (FrayTuner *tuner, FrayTrial *check, GError **error);
gboolean fray_tune_by_slopes (FrayTuner *tuner, FrayTrial *check, GError **error);

/* fray-tune-step.c */
/* How the goals respond near some values. Misses are in tolerances. */
typedef struct {
  double misses[FRAY_MOST_GOALS];
  double slopes[FRAY_MOST_GOALS][FRAY_MOST_TUNED]; /* For each unit of the value. */
} FrayResponse;

/* Where value @index starts from: what the pack has, if that is a number, and within the range. */
double fray_tuner_get_start (const FrayTuner *tuner, guint index);
/* The number nearest to @number that value @index may take. */
double fray_tuner_snap (const FrayTuner *tuner, guint index, double number);
/* What it costs to have moved the designer's numbers to @values, beside the sum of the squared misses. */
double fray_tuner_cost_of_moving (const FrayTuner *tuner, const double *values);
/* Moves @values to where they would cost least if @response held, each by no more than its @limits. */
void fray_tuner_step (const FrayTuner *tuner, const FrayResponse *response, const double *limits,
                      double *values);

/* fray-tune.c */
/* Lets whoever watches the progress see @best, and the trials so far. */
void fray_tuner_show (const FrayTuner *tuner, const FrayTrial *best);
