/* What each side that looks ahead remembers of the cards that it cannot see.
 *
 * A card's *face* is which card it is: its row, number and stats. For each face a side keeps the zones where
 * it may lie, and that follows from the side's view alone:
 *
 * - A face that is seen to go into a zone, or is revealed there, is in that zone.
 * - When an unseen card goes from one zone to another, each face that may be in the first may be in the
 * second.
 * - No face is in a zone that has become empty.
 *
 * A card that is destroyed unseen is in the "zone" FRAY_NONE, and FRAY_BATTLE_LOST_CARDS lists it.
 *
 * The memory lies in the battle's heap, so that a copy of the battle has it too. fray-guess-cards.c guesses
 * from it. */
#pragma once

#include "vm/fray-vm-private.h"

/* How well a side knows one card, as against the faces that may be in its zone. */
typedef enum {
  FRAY_CARD_UNKNOWN,
  /* Unknown too, but a guess at the past has given it a face, which no later look may take. */
  FRAY_CARD_GUESSED,
  FRAY_CARD_FACE_KNOWN,  /* A rule revealed this very card, but did not say where in its zone it lies. */
  FRAY_CARD_PLACE_KNOWN, /* Its face and its position both. */
} FrayCardKnowledge;

typedef struct {
  FrayCell zones;     /* A list of where its face may be. It goes with the face. */
  FrayCell knowledge; /* A FrayCardKnowledge. It stays with the card. */
  /* Where the rules may hold this card: one more than the face that the side knew it to have, before it lost
   * sight of its place; or 0. It stays with the card. */
  FrayCell seen_face;
  FrayCell forgotten_in; /* The round from which no rule holds it, and `seen_face` is void; or 0. */
  /* In a campaign's later stage, for a face that the side has not seen and so cannot know to be in the game:
   * the deck that it began in (fray_deck_of_zone()); otherwise 0. It goes with the face. */
  FrayCell unknown_deck;
} FrayCardMemory;

/* A card has a list of these, one for each side that looks ahead. The pointer is good until something is
 * allocated. */
static inline FrayCardMemory *
fray_card_memory (const FrayBattle *battle, FrayCell card, FrayCell side)
{
  FrayCardMemory *memories = (FrayCardMemory *) fray_items (battle, FRAY_AT (battle, card)[FRAY_CARD_MEMORY]);
  guint64 earlier_sides = (G_GUINT64_CONSTANT (1) << FRAY_AT (battle, side)[FRAY_SIDE_INDEX].bits) - 1;

  for (guint64 left = battle->program->looking_ahead & earlier_sides; left; left &= left - 1)
    memories++;
  return memories;
}

/* A number that tells the face of @card from every other: its row and then its number. */
static inline guint64
fray_card_face (const FrayBattle *battle, FrayCell card)
{
  return FRAY_AT (battle, card)[FRAY_THING_ROW].bits << 32 | FRAY_AT (battle, card)[FRAY_THING_SERIAL].bits;
}

/* Whether anything here needs calling. */
static inline gboolean
fray_remembers_cards (const FrayBattle *battle)
{
  return G_UNLIKELY (battle->looking_ahead || battle->stops_at_secrets);
}

/* Whether @thing is a card, in play or destroyed, whose face @side must guess. That side must look ahead. */
gboolean fray_card_is_unknown_to (const FrayBattle *battle, FrayCell thing, FrayCell side);

/* Tells the decks apart by the zone where a card begins: 1 for the common cards, and more for a private deck.
 */
guint64 fray_deck_of_zone (const FrayBattle *battle, FrayCell zone);

/* Once the cards have been dealt, in a program where some side looks ahead. */
void fray_remember_deal (FrayBattle *battle);
/* The same, once the cards of an earlier stage have been carried in. */
void fray_remember_carried_deal (FrayBattle *battle);
/* Just before the step @move takes @cards @to a zone. */
void fray_remember_held_cards (FrayBattle *battle, const FrayNode *move, FrayCell cards, FrayCell to);
/* Just before @card goes @to a zone, or with none, out of the battle. A new card has no zone yet. */
void fray_remember_move (FrayBattle *battle, FrayCell card, FrayCell to);
void fray_remember_shuffle (FrayBattle *battle, FrayCell zone);
/* @reveal is the step that shows the @cards. */
void fray_remember_reveal (FrayBattle *battle, FrayCell cards, const FrayNode *reveal);
