/* Which answers, rolls and looks at hidden things the rules may still be holding when a later question is
 * asked. Look-ahead must guess those afresh (vm/fray-rewind.h), and a pack that has none pays nothing for it.
 */
#pragma once

#include "check/fray-rules-private.h"

/* What may hold a secret. */
typedef enum {
  FRAY_HELD_IN_ROUND = 1 << 0,      /* A variable, until the round ends. */
  FRAY_HELD_ACROSS_ROUNDS = 1 << 1, /* A variable, for longer. */
  /* Something that no view shows: an effect's parameter, a field of a record that a stat holds, or the row,
   * stats or position of an unseen card. */
  FRAY_HELD_IN_STATE = 1 << 2,
  /* Only of a look: a stat of that card is set, so its face keeps a trace of having been there. */
  FRAY_HELD_BY_FACE = 1 << 3,
} FrayHolding;

typedef struct {
  FrayHolding holding;
  gboolean is_look;     /* The node is the fighter or the card that is looked at. */
  const FrayStat *stat; /* The hidden stat of that fighter. */
  gboolean picks_cards; /* It is an answer or a roll that may decide which card leaves its place. */
} FrayHeldSecret;

/* A new table from each such node to its FrayHeldSecret, or NULL if there is none. It needs a deep stack.
 *
 * Where the rules may hold a card that they took by its position, the table also has each `reveal` that does
 * not name positions: which card it showed is then a secret. Where they may hold any card, it has each
 * shuffle of an unseen zone, and all that decides which card is moved or destroyed: answers, rolls, and the
 * order of a zone that is searched. It then has each `move` that names positions too, which is no secret
 * itself. */
GHashTable *fray_find_held_secrets (const FrayRules *rules);

/* Whether the formula @cards itself says where they lie: it is a zone, or the first cards of one. */
gboolean fray_names_positions (const FrayNode *cards);
