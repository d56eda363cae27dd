/* Why the computer answers a question as it does. The strategy answers once more, with an observer listening.
 *
 * The reasons tell all that the side of the one asked can see, so they are not for another side's view. */
#pragma once

#include "vm/fray-battle.h"

typedef struct {
  char *name;    /* "Bite" */
  char *target;  /* The name of the fighter that is picked with it, or NULL. */
  char *refusal; /* Why it cannot be picked, which may be empty; or NULL when it can. */
  gboolean is_picked;
  double chance; /* That it is the first to be picked, without looking ahead. */
} FrayReasonOption;

typedef struct {
  const char *strategy; /* The id of the one whose line it is. */
  const char *path;
  guint index; /* Among that strategy's lines. */
  FrayValue *row;
  gboolean is_weighted, passes;
  /* What it gives each option, and last of all passing: a score, or a share of its weight. NaN for one that
   * it does not take. */
  double *values;
  char *obstacle; /* Why it takes nothing; NULL if it takes something. */
  double chance;  /* That the first pick is this line's. */
} FrayReasonLine;

/* An answer that look-ahead played out. */
typedef struct {
  char *label;
  guint playouts, wins;
  double score; /* The mean, from -1.5 to 1.5. */
} FrayReasonTrial;

typedef enum { FRAY_STRATEGY_OF_SIDE, FRAY_STRATEGY_OF_TEMPLATE, FRAY_STRATEGY_OF_ENTRANT } FrayStrategyOwner;

typedef struct {
  FrayRules *rules;    /* What is not owned here is borrowed from these. */
  FrayValue *strategy; /* Its row; NULL for a built-in one. */
  FrayStrategyOwner owner;
  gboolean looks_ahead;
  char *choice;             /* The answer, as `--choices` spells it. */
  GArray *options;          /* Of FrayReasonOption. Those that differ only in their target are adjacent. */
  GArray *lines;            /* Of FrayReasonLine: those that it tried, in order. */
  GArray *trials;           /* Of FrayReasonTrial. */
  gboolean no_line_applies; /* So it passes if it has lines and may, and otherwise picks at random. */
  double passing;           /* The chance that it passes. */
} FrayReasons;

void fray_reasons_free (FrayReasons *reasons);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayReasons, fray_reasons_free)
/* "Bite → Brenna", or for the index past the last option, what passing is called. */
char *fray_reasons_label (const FrayReasons *reasons, guint option);

/* It must observe a battle from its start, to hear why options are refused. */
typedef struct FrayReasoner FrayReasoner;

/* Called just before a question's options are gathered. */
typedef void FrayBeforeOptions (FrayBattle *battle, void *data);

/* Becomes the observer of @battle, whose program is an observed one. @before_options may be NULL. */
FrayReasoner *fray_reasoner_new (FrayBattle *battle, FrayBeforeOptions *before_options, void *data);
/* Call it before the battle is freed. */
void fray_reasoner_free (FrayReasoner *reasoner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayReasoner, fray_reasoner_free)

/* While the battle waits. Afterwards it is good only to be reset. Fails if the strategy does. */
FrayReasons *fray_reasoner_explain (FrayReasoner *reasoner, GError **error);
