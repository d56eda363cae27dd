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

/* How many of the arguments of the TEXT node @text are its formulas. A note has just its value. */
static inline guint
fray_text_count_formulas (const FrayNode *text)
{
  const FrayMessage *message = text->data;
  return message->sources ? message->sources->len : MIN (text->count, 1);
}

/* While the TEXT node @text is being filled in with @values: a new array of the FraySecret that it tells. */
GArray *fray_text_secrets (FrayBattle *battle, GHashTable *cache, const FrayNode *text,
                           const FrayCell *values);
/* Where @secret names no owner, @side must know it of everyone. */
gboolean fray_side_knows (const FrayBattle *battle, FrayCell side, const FraySecret *secret);

/* Works out a derived or modified stat (for a pool, its maximum) as the side @viewer sees it, or for none as
 * it is. FALSE, with @value untouched, if it fails or is a derived stat that reads a secret. A list or a
 * record that it makes lasts only until something is allocated. */
gboolean fray_read_stat_as (FrayBattle *battle, FrayCell owner, const FrayStat *stat, FrayCell viewer,
                            FrayCell *value);

static inline FrayCell
fray_side_at (const FrayBattle *battle, guint index)
{
  return fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[index];
}

/* A list of @count zeros, for keeping track of what sides know. It takes no steps and has no limit on its
 * length, so it never changes how a battle goes. */
static inline FrayCell
fray_uncharged_list (FrayBattle *battle, guint count)
{
  FrayCell list = fray_allocate (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS + count);

  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count;
  return list;
}
