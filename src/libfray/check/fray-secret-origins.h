/* Which secrets a value may be worked out from, as far as the rules alone tell. */
#pragma once

#include "check/fray-flow.h"

/* A hidden stat or a stat of cards; or else a kind of zone that not everyone sees into. */
typedef struct {
  const FrayStat *stat;
  const FrayZone *zone;
} FraySecretOrigin;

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

/* Whether @node may read a secret of its first argument. */
gboolean fray_reads_a_secret (const FrayRules *rules, const FrayNode *node);
/* Whether the value of @node is no secret, whatever went into it. */
gboolean fray_tells_no_secret (const FrayNode *node);
/* Whether @function is a trigger of a card which acts without the log naming that card. */
gboolean fray_is_unshown_card_trigger (const FrayRules *rules, const FrayFunction *function);
/* Whether @node only counts the cards of a zone, as everyone can. */
gboolean fray_counts_a_zone (const FrayNode *node);

/* A new array of the FraySecretOrigin that the value of @source may be worked out from. NULL if there is no
 * memory for the search, which cannot happen on a deep stack (fray-deep-stack.h). */
GArray *fray_find_secret_origins (const FrayRules *rules, FraySource source);
/* The same for what the formula or the modifiers of @stat read. */
GArray *fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat);
/* The same for a value on its way into a parameter or a field, or out of one. That also tells of all that
 * decided whether it was written. */
GArray *fray_find_stored_origins (const FrayRules *rules, FraySource source);
