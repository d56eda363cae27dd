/* Which secrets a value may be worked out from, as far as the rules alone tell. */
#pragma once

#include "check/fray-flow.h"

/* A hidden stat or a stat of cards; or else a kind of zone that not everyone sees into. */
typedef struct {
  const FrayStat *stat;
  const FrayZone *zone;
  gboolean is_noted; /* Only of a parameter: the effect knows which sides' fighters the stat was read from. */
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

/* A new array of the FraySecretOrigin that the value of @source may be worked out from. */
GArray *fray_find_secret_origins (const FrayRules *rules, FraySource source);
/* The same for what the formula or the modifiers of @stat read. */
GArray *fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat);
/* The same for a @read of an effect's parameter. @noted_reads is the set of those reads of hidden stats whose
 * owner the effect keeps note of. */
GArray *fray_find_parameter_origins (const FrayRules *rules, FraySource read, GHashTable *noted_reads);
