/* Guessing afresh the answers, rolls and looks at hidden things that a side has not been shown.
 *
 * Say the foe has chosen rock, paper or scissors, and a rule holds that answer while the hero chooses. The
 * rule may have worked other values out from it, or stored it, so there is no one cell to replace. Instead
 * the battle is run again from before the secret (fray-past.h), with another answer in its place. The run
 * counts only if the side would have seen exactly what it did see (fray-witness.h). */
#pragma once

#include "vm/fray-vm-private.h"

typedef struct FrayRewind FrayRewind;

/* For the side whose question @battle waits at. NULL if that side has been shown all. */
FrayRewind *fray_rewind_new (FrayBattle *battle);
void fray_rewind_free (FrayRewind *rewind);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRewind, fray_rewind_free)

/* Makes @world a battle at the same question, which the side cannot tell from the real one. */
void fray_rewind_guess (FrayRewind *rewind, guint64 seed, FrayBattle *world);

/* fray-look-ahead.c: makes @world a battle at the same question as @battle, with dice of its own and with all
 * that the side has not seen guessed, in the past and at present. @rewind may be NULL. */
void fray_guess_world (const FrayBattle *battle, FrayRewind *rewind, guint64 seed, FrayBattle *world);
