/* What a side can see of a battle. The recorder writes this down for one side's view, and look-ahead keeps to
 * it. */
#pragma once

#include "check/fray-secret-origins.h"
#include "vm/fray-vm-private.h"

/* Something that a text gives away: a card (only `owner`), a stat of one owner, anyone's stat (only `stat`),
 * or what lies in zones of a kind. */
typedef struct {
  FrayCell owner;
  const FrayStat *stat;
  const FrayZone *zone;
} FraySecret;

/* Remembers what the rules tell of each formula, since finding that out is slow. Free it as a hash table. */
GHashTable *fray_origins_cache_new (void);

/* While the TEXT node @text is being filled in with @values: a new array of the FraySecret that it tells. */
GArray *fray_text_secrets (FrayBattle *battle, GHashTable *cache, const FrayNode *text,
                           const FrayCell *values);
gboolean fray_side_knows (const FrayBattle *battle, FrayCell side, const FraySecret *secret);
