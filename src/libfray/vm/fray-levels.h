/* What a fighter's level does: its stats follow their curves, and it learns skills. */
#pragma once

#include "vm/fray-vm-private.h"

/* @value, the number that @fighter has been given for @stat, as it has grown by the fighter's level. An
 * entrant's own number is its value at the level that it enters with. */
FrayCell fray_grow (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, FrayCell value);

/* A list of the prototypes of the skills that a fighter made from @template has at @level. */
FrayCell fray_skills_at_level (FrayBattle *battle, FrayCell template, double level);

/* Each stat moves by as much as its value at entry differs between the two levels, so what rules have done to
 * it stays. Skills are learnt or forgotten. */
void fray_fighter_set_level (FrayBattle *battle, FrayCell fighter, double level);
