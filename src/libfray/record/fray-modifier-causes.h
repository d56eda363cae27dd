/* Which skill, item, card or effect has moved a stat by its modifiers. */
#pragma once

#include "inspect/fray-inspect.h"

/* Compares what each thing's modifiers do to @stat of @owner with what they did at the last call, which it
 * keeps in the map @memory under a key that is no stat's id. Returns the id of the one thing that differs.
 * NULL if none does, or several do, or they are the fighter's own modifiers. The id is interned. */
const char *fray_modifier_cause_find (FrayBattle *battle, FrayCell owner, const FrayStat *stat,
                                      FrayValue *memory);
