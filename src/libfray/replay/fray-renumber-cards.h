/* The number in a created card's id counts the cards of its kind, seen or not. So in a view, "spell.4" after
 * "spell.2" would tell that someone had been given a spell in secret. A view numbers created cards without
 * gaps instead, in the order in which it first mentions them. */
#pragma once

#include "base/fray-value.h"

typedef struct FrayCardNumbers FrayCardNumbers;

FrayCardNumbers *fray_card_numbers_new (void);
void fray_card_numbers_free (FrayCardNumbers *numbers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayCardNumbers, fray_card_numbers_free)

/* Takes note of a true @result, which may create a card. */
void fray_card_numbers_note (FrayCardNumbers *numbers, const FrayValue *result);
/* What the view calls @id, which need not be a card's. Borrowed. */
const char *fray_card_numbers_mention (FrayCardNumbers *numbers, const char *id);
/* A new reference to @value, a part of a view, with each created card that it mentions renumbered. */
FrayValue *fray_card_numbers_apply (FrayCardNumbers *numbers, FrayValue *value);
