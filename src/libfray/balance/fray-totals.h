/* What a batch of battles came to. Every sum is exact, and ties go to the earlier battle, so totals add up
 * to the same whichever thread or machine ran what. */
#pragma once

#include "vm/fray-tally.h"

#define FRAY_Z95 1.959963984540054
/* None left, and then each tenth. */
#define FRAY_HEALTH_BARS 11
#define FRAY_NO_BATTLE G_MAXUINT64

typedef struct {
  guint64 count, first; /* How many battles, and the index of the first. */
} FrayBar;

static inline void
fray_bar_add (FrayBar *to, FrayBar from)
{
  if (from.count > 0 && (to->count == 0 || from.first < to->first))
    to->first = from.first;
  to->count += from.count;
}

typedef struct {
  char *id;
  guint64 wins;
  FraySum health;    /* Of the shares that it had left. */
  guint64 only_wins; /* Of paired batches: the battles that it won in this one and not in the other. */
  FrayBar bars[FRAY_HEALTH_BARS];
} FrayContender;

typedef enum { FRAY_SHORTEST, FRAY_LONGEST, FRAY_CLOSEST, FRAY_N_NOTABLES } FrayNotableKind;

typedef struct {
  guint64 score; /* The lowest is kept. */
  guint64 index; /* Or FRAY_NO_BATTLE. */
  guint64 rounds;
} FrayNotable;

/* A FrayTallyEntry that outlives its program. What that has as NULL is empty here. */
typedef struct {
  char *fighter, *side, *template, *table, *row;
  guint64 side_index, own, counts[FRAY_N_COUNTS];
  FraySum amounts[FRAY_N_AMOUNTS];
} FrayAccount;

/* Adds the counts and amounts of @from. */
void fray_account_add (FrayAccount *to, const FrayAccount *from);

typedef struct FrayTotals {
  guint64 battles, draws, rounds, actions;
  GArray *contenders; /* Of FrayContender. */
  GArray *lengths;    /* Of FrayBar, by number of rounds. */
  GArray *accounts;   /* Of FrayAccount, by fighter, with its own first. */
  FrayNotable notables[FRAY_N_NOTABLES];
  GArray *stages;   /* Of a campaign; see fray-campaign-totals.h. */
  GArray *measures; /* See fray-measure-totals.h. */
  GArray *boards;   /* See fray-board-totals.h. */
} FrayTotals;

#define FRAY_CONTENDER(totals, index) (&g_array_index ((totals)->contenders, FrayContender, index))

/* How one battle, or one run through a campaign, has ended. */
typedef struct {
  FrayBattle *battle;    /* The last that was played. */
  const int *contenders; /* For each contender of the totals, its index in that battle, or -1. */
  guint64 winners;       /* A bit for each contender of the totals. */
  guint64 rounds, actions;
} FrayOutcome;

/* With the contenders of @program, or of the campaign that it is a stage of; with none if it is NULL. */
FrayTotals *fray_totals_new (const FrayProgram *program);
void fray_totals_free (FrayTotals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTotals, fray_totals_free)

/* Counts battle @index, which is over. Indices must rise from one call to the next. */
void fray_totals_count (FrayTotals *totals, const FrayOutcome *outcome, guint64 index, gboolean brief);
void fray_totals_add_tally (FrayTotals *totals, const FrayProgram *program, FrayTally *tally);
/* Both have the same number of contenders. */
void fray_totals_add (FrayTotals *to, const FrayTotals *from);

/* As a list of strings, since JSON's numbers cannot hold 64 bits. */
FrayValue *fray_totals_write (FrayTotals *totals);
/* NULL if @list is not one that was written so. */
FrayTotals *fray_totals_read (FrayValue *list);

/* Adds to the map @result the battles, draws, win rates, mean length and actions. */
void fray_totals_summarize (const FrayTotals *totals, FrayValue *result);
/* Adds the histograms, notable battles and tallies to such a summary, of a batch that had @seed. */
void fray_totals_detail (const FrayTotals *totals, guint64 seed, FrayValue *result);

/* Appends to the list @histogram a bar of a batch that had @seed. */
void fray_histogram_append (FrayValue *histogram, double from, double to, FrayBar bar, guint64 seed);
/* Adds "interval": [@low, @high] to @map. */
void fray_interval_add (FrayValue *map, double low, double high);
/* End 0 or 1 of the "interval" of @map. */
double fray_interval_get (FrayValue *map, guint end);
/* Seeds are strings in JSON. */
FrayValue *fray_whole_to_value (guint64 number);
