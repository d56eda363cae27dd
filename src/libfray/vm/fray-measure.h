/* Working out the pack's measures in a battle. Measures are numbered as the pack lists them. */
#pragma once

#include "check/fray-measures.h"
#include "vm/fray-battle.h"

/* Above this size a measure fails, since its square must still be a number. */
#define FRAY_LARGEST_MEASURE 1e100

/* Whether the encounter has every side and fighter that @measure names. */
gboolean fray_program_has_measure (const FrayProgram *program, const FrayMeasure *measure);
/* What the formula of @measure, which the program has, gives now. The battle must not have begun, or be over.
 * If the formula fails, so does the battle. */
gboolean fray_battle_read_measure (FrayBattle *battle, const FrayMeasure *measure, double *value);
