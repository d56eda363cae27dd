/* What the rules alone tell of secrets: which of them a formula may give away, and which a variable may keep.
 */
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

/* A new array of the FraySecretOrigin that the value of @source may be worked out from. */
GArray *fray_find_secret_origins (const FrayRules *rules, FraySource source);
/* The same for what the formula or the modifiers of @stat read. */
GArray *fray_find_stat_origins (const FrayRules *rules, const FrayStat *stat);

/* What may hold a secret. */
typedef enum {
  FRAY_HELD_IN_ROUND = 1 << 0,      /* A variable, until the round ends. */
  FRAY_HELD_ACROSS_ROUNDS = 1 << 1, /* A variable, for longer. */
  FRAY_HELD_BY_EFFECT = 1 << 2,     /* An effect's parameter, which no replay shows. */
} FrayHolding;

/* An answer, a roll or a look at something hidden, whose result the rules may still hold at a later
 * question. */
typedef struct {
  FrayHolding holding;
  gboolean is_look;     /* The node is the fighter or the card that is looked at. */
  const FrayStat *stat; /* The hidden stat of that fighter. */
} FrayHeldSecret;

/* A new table from each such node to its FrayHeldSecret, or NULL if there is none. It needs a deep stack. */
GHashTable *fray_find_held_secrets (const FrayRules *rules);
