/* How each battle of a run ended, for studies that try many versions of a pack. A version that is played once
 * can then be paired with any other on the same seeds. */
#pragma once

#include "balance/fray-totals.h"

#include "balance/fray-simulate.h"

/* Battles of this index and above are kept for confirming what earlier ones suggested. */
#define FRAY_FRESH_BATTLES (G_GUINT64_CONSTANT (1) << 62)

typedef struct {
  guint64 winners; /* A bit for each of the study's `watched` that won. */
  guint64 digest;  /* Of the winners, the length and the health left. */
} FrayEnding;

/* What all the runs of one study share. */
typedef struct {
  const FraySimulation *simulation;
  /* The ids of sides or teams, ended by NULL. Where the pack has teams, a side wins with the team of its
   * first fighter. */
  const char *const *watched;
  const char *campaign_side; /* In a campaign: its side. All the others win when that one does not. */
  GCancellable *cancellable;
} FrayTrials;

/* One version of the pack, and the endings of its battles from index `first` on. */
typedef struct {
  FrayRules *rules;
  guint64 first;
  guint jobs;
  GArray *endings; /* Of FrayEnding; NULL until some are played. */
} FrayVersion;

void fray_version_clear (FrayVersion *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayVersion, fray_version_clear)

/* Plays on until @version has @count endings. If there is a @tally, it gets the totals of the new battles, of
 * which there must be some. */
gboolean fray_version_play (FrayVersion *version, const FrayTrials *trials, guint count, FrayTotals **tally,
                            GError **error);
gboolean fray_version_won (const FrayVersion *version, guint battle, guint watched);
guint fray_version_count_wins (const FrayVersion *version, guint watched);
/* Whether all the battles of @version ended just as they did in @other, which has at least as many. */
gboolean fray_version_ends_alike (const FrayVersion *version, const FrayVersion *other);

/* How a side fared in two versions, on the same seeds. */
typedef struct {
  guint battles, gained, lost;
} FrayPairs;

/* Over the battles that both have. */
FrayPairs fray_pairs_count (const FrayVersion *before, const FrayVersion *after, guint watched);
/* The change in win rate. */
double fray_pairs_difference (FrayPairs pairs);
/* The end of its interval that is @z standard deviations above it, or below if @z is negative. */
double fray_pairs_bound (FrayPairs pairs, double z);

/* Says that about so many more battles are to come. */
void fray_trials_expect (const FrayTrials *trials, guint64 battles);

/* Does @work for each index below @count, on the study's threads. The error is that of the lowest index that
 * fails, whatever the number of threads. */
typedef gboolean (*FrayTrialWork) (gpointer data, guint index, GError **error);
gboolean fray_trials_spread (const FrayTrials *trials, guint count, FrayTrialWork work, gpointer data,
                             GError **error);
