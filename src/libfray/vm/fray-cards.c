/* Zones and the cards in them. A card is in exactly one zone until it is destroyed. */
#include "vm/fray-card-memory.h"
#include "vm/fray-forced.h"
#include "vm/fray-masks.h"
#include "vm/fray-result-note.h"
#include "vm/fray-vm-private.h"

void
fray_make_zones (FrayBattle *battle, FrayCell object, FrayCell owner)
{
  GPtrArray *zones = battle->program->rules->zones;
  guint size = battle->program->masked_reads ? FRAY_MASKED_ZONE_SIZE : FRAY_ZONE_SIZE;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *definition = zones->pdata[i];
    if (definition->of_fighter != (owner.bits != 0))
      continue;
    FrayCell zone = fray_allocate (battle, FRAY_OBJECT_ZONE, size);
    fray_put (battle, object, definition->position, zone);
    FRAY_AT (battle, zone)[FRAY_ZONE_INDEX].bits = i;
    FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] = owner;
  }
}

gboolean
fray_zone_visible (const FrayBattle *battle, FrayCell zone, FrayCell side)
{
  FrayVisibility visible = fray_zone_of (battle, zone)->visible;
  FrayCell owner = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];
  return visible == FRAY_VISIBLE_ALL ||
         (visible == FRAY_VISIBLE_OWNER && owner.bits && fray_side_of (battle, owner).bits == side.bits);
}

/* @thing, or if it is a card that the viewer cannot see, the card with no face. */
static FrayCell
as_seen (FrayBattle *battle, FrayCell thing)
{
  if (!fray_is_unseen (battle, thing))
    return thing;
  battle->s.read_a_secret = TRUE;
  return battle->rows[0]->prototype;
}

static FrayCell
list_as_seen (FrayBattle *battle, FrayCell things)
{
  FrayCell seen = fray_list_new (battle, fray_count (battle, things));
  for (guint i = 0; i < fray_count (battle, things); i++)
    fray_items (battle, seen)[i] = as_seen (battle, fray_items (battle, things)[i]);
  return seen;
}

/* For a card that a stat or an effect refers to. */
FRAY_OPERATION (blank_unseen)
{
  if (G_LIKELY (!battle->s.viewer.bits))
    return FRAY_IN (0);
  return instruction->node->type.depth > 0 ? list_as_seen (battle, FRAY_IN (0))
                                           : as_seen (battle, FRAY_IN (0));
}

/* A strategy can count the cards that it cannot see, and that is all. */
FRAY_OPERATION (zone_cards)
{
  if (!FRAY_IN (0).bits)
    return FRAY_NONE;
  FrayCell cards = FRAY_AT (battle, FRAY_IN (0))[FRAY_ZONE_CARDS];
  if (G_LIKELY (!battle->s.viewer.bits) || fray_zone_visible (battle, FRAY_IN (0), battle->s.viewer))
    return cards;
  return list_as_seen (battle, cards);
}

static void
refresh_owner (FrayBattle *battle, FrayCell zone)
{
  FrayCell owner = zone.bits ? FRAY_AT (battle, zone)[FRAY_ZONE_OWNER] : FRAY_NONE;
  if (owner.bits && fray_zone_of (battle, zone)->active)
    fray_refresh_hooks (battle, owner);
}

/* A card that is active in @zone may have lowered a maximum of the zone's owner. */
static void
cut_pools_of_owner (FrayBattle *battle, FrayCell zone)
{
  if (zone.bits && FRAY_AT (battle, zone)[FRAY_ZONE_OWNER].bits)
    fray_cut_pools (battle, FRAY_AT (battle, zone)[FRAY_ZONE_OWNER]);
}

void
fray_card_move (FrayBattle *battle, FrayCell card, FrayCell to, guint index)
{
  FrayCell from = FRAY_AT (battle, card)[FRAY_THING_ZONE];
  FrayCell holder = FRAY_NONE;

  if (fray_remembers_cards (battle))
    fray_remember_move (battle, card, to);
  if (G_UNLIKELY (battle->program->masked_reads))
    fray_mask_card_move (battle, from, to);
  if (from.bits)
    fray_remove_from (battle, from, FRAY_ZONE_CARDS, card);
  if (to.bits) {
    FrayCell cards = FRAY_AT (battle, to)[FRAY_ZONE_CARDS];
    if (fray_count (battle, cards) >= fray_zone_of (battle, to)->capacity)
      fray_fail_with_advice (battle, _ ("Move a card out of it first, or raise its “capacity”."),
                             _ ("the zone “%s” is full"), fray_zone_of (battle, to)->id);
    index = MIN (index, fray_count (battle, cards));
    fray_put (battle, to, FRAY_ZONE_CARDS, fray_list_insert (battle, cards, index, card));
    holder = FRAY_AT (battle, to)[FRAY_ZONE_OWNER];
  }
  fray_put (battle, card, FRAY_THING_ZONE, to);
  fray_put (battle, card, FRAY_THING_HOLDER, holder);
  refresh_owner (battle, from);
  refresh_owner (battle, to);
  FRAY_NOTE (battle, FRAY_NOTE_MOVE, card, to, from, .index = (int) index);
  if (fray_row_of (battle, card)->modifies_pool) {
    cut_pools_of_owner (battle, from);
    cut_pools_of_owner (battle, to);
  }
}

static FrayCell
in_play (FrayBattle *battle, FrayCell card)
{
  if (!fray_object (battle, card)[FRAY_THING_ZONE].bits)
    fray_fail_with_advice (battle,
                           _ ("Take a card from a zone, as in “first(deck)”, or make one with “create”."),
                           _ ("this “%s” is a kind of card or a destroyed one, not a card in play"),
                           fray_row_of (battle, card)->kind->id);
  return card;
}

FRAY_OPERATION (move)
{
  gboolean to_top = instruction->node->index == FRAY_MOVE_TO_TOP;
  guint index = 0;

  fray_object (battle, FRAY_IN (1));
  if (fray_remembers_cards (battle))
    fray_remember_held_cards (battle, instruction->node, FRAY_IN (0), FRAY_IN (1));
  FRAY_EACH (battle, card, FRAY_IN (0))
    fray_card_move (battle, in_play (battle, *card), FRAY_IN (1), to_top ? index++ : FRAY_BOTTOM);
  return FRAY_NONE;
}

FRAY_OPERATION (shuffle)
{
  FrayCell cards = fray_object (battle, FRAY_IN (0))[FRAY_ZONE_CARDS];
  if (!cards.bits) {
    fray_force_shuffle (battle, FRAY_IN (0));
    return FRAY_NONE;
  }

  /* Others may hold the old list, so the zone gets a new one. */
  cards = fray_object_copy (battle, cards);
  fray_put (battle, FRAY_IN (0), FRAY_ZONE_CARDS, cards);
  fray_charge (battle, fray_count (battle, cards) / 4);

  FrayCell *items = fray_items (battle, cards);
  for (guint i = fray_count (battle, cards) - 1; i > 0; i--) {
    guint other = fray_roll_below (battle, i + 1);
    FrayCell card = items[i];
    items[i] = items[other];
    items[other] = card;
  }
  /* A forced shuffle has drawn as any other, so it shifts no later roll. */
  fray_force_shuffle (battle, FRAY_IN (0));
  if (fray_remembers_cards (battle))
    fray_remember_shuffle (battle, FRAY_IN (0));
  refresh_owner (battle, FRAY_IN (0));
  FRAY_RECORD_RESULT (battle, "shuffle", FRAY_NONE, { "zone", FRAY_T (ZONE), FRAY_IN (0) },
                      { "cards", FRAY_LIST_T (CARD), cards });
  return FRAY_NONE;
}

FRAY_OPERATION (reveal_cards)
{
  FRAY_EACH (battle, card, FRAY_IN (0)) {
    in_play (battle, *card);
    FRAY_NOTE (battle, FRAY_NOTE_REVEAL, *card);
  }
  if (fray_remembers_cards (battle))
    fray_remember_reveal (battle, FRAY_IN (0), instruction->node);
  return FRAY_NONE;
}

FrayCell
fray_card_new (FrayBattle *battle, FrayCell like)
{
  FrayCell card = fray_object_copy (battle, like);
  FrayCell *object = FRAY_AT (battle, card);
  FrayCell *prototype = FRAY_AT (battle, object[FRAY_THING_KIND]);

  if (fray_count (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) >= FRAY_MAX_CARDS)
    fray_fail_with_advice (battle, _ ("Give the cards fewer “copies”, or create fewer."),
                           _ ("a battle may have at most %d cards"), FRAY_MAX_CARDS);
  /* The prototype's serial counts its copies, so that no two ever share a number. */
  object[FRAY_THING_SERIAL].bits = ++prototype[FRAY_THING_SERIAL].bits;
  object[FRAY_THING_ZONE] = FRAY_NONE;
  fray_append_to (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, card);
  return card;
}

FRAY_OPERATION (create_card)
{
  FrayCell card = fray_card_new (battle, FRAY_IN (0));
  fray_object (battle, FRAY_IN (1));
  fray_card_move (battle, card, FRAY_IN (1), FRAY_BOTTOM);
  return card;
}

FRAY_OPERATION (destroy)
{
  fray_object (battle, FRAY_IN (0));
  if (fray_object_kind (battle, FRAY_IN (0)) == FRAY_OBJECT_FIGHTER) {
    fray_fighter_destroy (battle, FRAY_IN (0));
  } else {
    fray_remove_from (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, in_play (battle, FRAY_IN (0)));
    fray_card_move (battle, FRAY_IN (0), FRAY_NONE, 0);
  }
  return FRAY_NONE;
}
