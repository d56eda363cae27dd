/* Which secrets a value may be worked out from, as far as the rules alone tell. */
#pragma once

#include "check/fray-flow.h"

/* A hidden stat or a stat of cards; or else a kind of zone that not everyone sees into. */
typedef struct {
  const FrayStat *stat;
  const FrayZone *zone;
  gboolean is_noted; /* Only of a parameter: the effect knows which sides the secret belonged to. */
} FraySecretOrigin;

/* The nodes through which an effect learns whose secrets went into its parameters. Both are sets. */
typedef struct {
  /* The reads of secrets in the formulas that set parameters, and in those of the variables that they use. */
  GHashTable *reads;
  GHashTable *other_uses; /* Of those variables. What leaves by one of these is no longer followed. */
} FrayNotedReads;

static inline gboolean
fray_stat_is_secret (const FrayStat *stat)
{
  return stat->hidden >= 0 || stat->owner == FRAY_OWNER_CARD;
}

gboolean fray_rules_have_secrets (const FrayRules *rules);
/* The zone that @node names outright, as `deck` and `user.hand` do; or NULL. */
const FrayZone *fray_find_named_zone (const FrayRules *rules, const FrayNode *node);
/* Whether a stat or an effect can hold a record of this type, by itself or within another. */
gboolean fray_record_is_kept (const FrayRules *rules, FrayType record);

/* Whether @node may read a secret that belongs to its first argument: a fighter, a card or a zone. */
gboolean fray_reads_secret_of_argument (const FrayRules *rules, const FrayNode *node);
/* Whether @node only counts the cards of a zone, as everyone can. */
gboolean fray_counts_a_zone (const FrayNode *node);

/* A new array of the FraySecretOrigin that the value of @source may be worked out from. NULL if there is no
 * memory for the search, which cannot happen on a deep stack (fray-deep-stack.h). */
GArray *fray_find_secret_origins (const FrayRules *rules, FraySource source);
/* The same for what the formula or the modifiers of @stat read. */
GArray *fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat);
/* The same for a @read of an effect's parameter. It needs a deep stack. */
GArray *fray_find_parameter_origins (const FrayRules *rules, FraySource read, const FrayNotedReads *noted);
