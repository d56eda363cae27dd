/* The number in a created card's id counts the cards of its kind, seen or not. So in a view, "spell.4" after
 * "spell.2" would tell that someone had been given a spell in secret. */
#pragma once

#include "replay/fray-replay.h"

/* Takes @view, which was made from @replay. Gives it with its created cards numbered without gaps. */
FrayValue *fray_renumber_created_cards (FrayValue *view, const FrayReplay *replay);
