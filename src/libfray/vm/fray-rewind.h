/* Guessing afresh the answers, rolls and looks at hidden things that a side has not been shown.
 *
 * The rules may hold such a secret in a variable, and work other values out from it, so no part of the state
 * can simply be replaced. Instead the battle is run again from before the secret, with another in its place.
 * The run counts only if the side would have seen exactly what it did see (fray-witness.h). */
#pragma once

#include "vm/fray-vm-private.h"

/* What a side that looks ahead keeps of the past. */
struct FrayPast {
  FrayBattle *start;  /* At the oldest secret that may not have been shown. */
  gboolean begun;     /* There is one. */
  GPtrArray *answers; /* The picks of each question since; see fray_ask_get_picks(). */
  GByteArray *shown;  /* For each event since, as far as they have been examined: whether it is no secret. */
};

typedef struct FrayRewind FrayRewind;

/* For the side whose question @battle waits at. NULL if that side has been shown all. */
FrayRewind *fray_rewind_new (FrayBattle *battle);
void fray_rewind_free (FrayRewind *rewind);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRewind, fray_rewind_free)

/* Makes @world a battle at the same question, which the side cannot tell from the real one. */
void fray_rewind_guess (FrayRewind *rewind, guint64 seed, FrayBattle *world);
