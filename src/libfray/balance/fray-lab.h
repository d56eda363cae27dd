/* The lab's questions beyond a plain simulation. Each gives the result that its command prints as JSON. */
#pragma once

#include "balance/fray-simulate.h"

#define FRAY_USUAL_CELL_BATTLES 2000
#define FRAY_USUAL_TOLERANCE 0.01
#define FRAY_MOST_TUNED 16
#define FRAY_MOST_GOALS 32
#define FRAY_MOST_CELLS 10000
#define FRAY_MOST_SHARDS 100000

/* A new list of the ids @wanted, or with NULL of all the fighters. Fails if one is unknown.  */
FrayValue *fray_list_fighters (FrayValue *pack, const char *const *wanted, GError **error);
/* Each of @rows in the place of the first side's first fighter, against each of @columns in that of the
 * second's. Either may be NULL, for all the fighters. They fight alone unless @keep_teams. */
FrayValue *fray_matrix (FrayRules *rules, const FraySimulation *simulation, const char *const *rows,
                        const char *const *columns, gboolean keep_teams, GCancellable *cancellable,
                        GError **error);
/* @ranges are one or two of "PATH=FROM:TO", "PATH=FROM:TO:STEP" and "PATH=A,B,C". */
FrayValue *fray_sweep (FrayRules *rules, const FraySimulation *simulation, const char *const *ranges,
                       GCancellable *cancellable, GError **error);
FrayValue *fray_compare_packs (FrayRules *before, FrayRules *after, const FraySimulation *simulation,
                               GCancellable *cancellable, GError **error);
/* Compares each stat and skill parameter of the encounter's fighters, lowered by @share of itself, with the
 * same raised so. */
FrayValue *fray_rank_stats (FrayRules *rules, const FraySimulation *simulation, double share,
                            GCancellable *cancellable, GError **error);
/* Looks in @ranges, each "PATH=FROM:TO[:STEP]", for the values that meet @goals, each
 * "[ENCOUNTER:]STATISTIC=VALUE[~TOLERANCE][@PATH=VALUE,…]". Neither may be empty. @tolerance is for a share
 * that gives none. */
FrayValue *fray_tune (FrayRules *rules, const FraySimulation *simulation, const char *const *ranges,
                      const char *const *goals, double tolerance, GCancellable *cancellable, GError **error);
/* A new root with the values of such a @result. */
FrayValue *fray_tune_apply (FrayValue *result, FrayValue *pack, GError **error);

/* Joins the list @shards, which messages call by @names, into what the run would have given in one piece. */
FrayValue *fray_merge (FrayValue *shards, const char *const *names, GError **error);

/* Runs all of the test row @id: its battle, and then its "bounds" on many, with @jobs threads (0: one for
 * each core). */
gboolean fray_test_run (FrayRules *rules, const char *id, guint jobs, GCancellable *cancellable,
                        GError **error);

/* Measures the "bounds" of that row, taking just the threads and the progress from @settings. Gives a list
 * with each bound's keys, its "value" and, if it is broken, a "fault" that says how. */
FrayValue *fray_bounds_measure (FrayRules *rules, const char *id, const FraySimulation *settings,
                                GCancellable *cancellable, GError **error);

/* The numbers that a designer would turn in an encounter: a list of maps of "id" (a path), "name" and
 * "value". A stat's has its row as "stat", and one that the encounter has in place of the pack's has the path
 * that it "overrides". With @fighters_only, just its fighters' stats, levels and skills. @pack may have
 * errors. */
FrayValue *fray_tunables_list (FrayValue *pack, const char *encounter, gboolean fighters_only);
/* The ids of the sides of an encounter, or of the teams where the pack has them. */
GStrv fray_tunables_list_sides (FrayValue *pack, const char *encounter);
/* The side @id of an encounter, or the team of that id, or failing both NULL. Borrowed. */
FrayValue *fray_tunables_find_side (FrayValue *pack, const char *encounter, const char *id);

/* A list of an encounter's sides, each with its "id", any "name", and the "strategy" that the lab plays it
 * by. */
FrayValue *fray_tunables_list_strategies (FrayValue *pack, const char *encounter);
/* A new pack in which the lab plays @side by @strategy. A side meant for a person stays so. */
FrayValue *fray_tunables_set_strategy (FrayValue *pack, const char *encounter, const char *side,
                                       const char *strategy);

typedef struct {
  char *path;
  double from, to, step; /* The step is 0 when it was left out. */
  gboolean whole;        /* Both ends are whole numbers, and so is what the pack has there. */
} FrayRange;

/* Reads "PATH=FROM:TO[:STEP]". */
gboolean fray_range_parse (FrayRange *range, FrayValue *pack, const char *text, GError **error);
void fray_range_clear (FrayRange *range);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayRange, fray_range_clear)
/* Gives a range with no step a round one, that cuts it into at most @parts. */
void fray_range_choose_step (FrayRange *range, double parts);
/* The position of the last value, which is the range's end even where the step falls short of it. */
double fray_range_last (const FrayRange *range);
double fray_range_at (const FrayRange *range, double position);
/* The least of 1, 2 and 5 times a power of ten that is at least @least. */
double fray_round_step (double least);
/* @number without the noise of binary fractions: 0.3 for 0.1 + 0.2. */
double fray_tidy_number (double number);
