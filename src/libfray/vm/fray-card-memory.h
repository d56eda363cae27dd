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
  /* Only in a guess at the past: one more than the face that the side knew this card to have, before the
   * guess moved it to another place; or 0. It stays with the card. */
  FrayCell seen_face;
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

/* Whether anything here needs calling. */
static inline gboolean
fray_remembers_cards (const FrayBattle *battle)
{
  return G_UNLIKELY (battle->looking_ahead || battle->stops_at_secrets);
}

/* Whether @thing is a card, in play or destroyed, whose face @side must guess. That side must look ahead. */
gboolean fray_card_is_unknown_to (const FrayBattle *battle, FrayCell thing, FrayCell side);

/* Once the cards have been dealt, in a program where some side looks ahead. */
void fray_remember_deal (FrayBattle *battle);
/* Just before @card goes @to a zone, or with none, out of the battle. A new card has no zone yet. */
void fray_remember_move (FrayBattle *battle, FrayCell card, FrayCell to);
void fray_remember_shuffle (FrayBattle *battle, FrayCell zone);
/* @reveal is the step that shows the @cards. */
void fray_remember_reveal (FrayBattle *battle, FrayCell cards, const FrayNode *reveal);
