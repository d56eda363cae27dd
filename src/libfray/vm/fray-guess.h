/* Guesses at the cards and stats that a side cannot see. A guess depends only on what that side's view shows,
 * and on the random @stream. */
#pragma once

#include "vm/fray-vm-private.h"

/* fray-guess.c */
/* Guesses all that is hidden from the fighter who is being asked. */
void fray_guess_hidden (FrayBattle *battle, guint64 *stream);
/* Guesses one stat that is hidden from @side. */
void fray_guess_stat (FrayBattle *battle, FrayCell side, FrayCell fighter, const FrayStat *stat,
                      guint64 *stream);

/* fray-guess-cards.c */
/* Deals afresh all the cards that the fighter who is being asked does not know. */
void fray_guess_cards (FrayBattle *battle, guint64 *stream);
/* Gives one card, which is unknown to @side, a face that it might have. Another card takes its old face. */
void fray_guess_card (FrayBattle *battle, FrayCell side, FrayCell card, guint64 *stream);
