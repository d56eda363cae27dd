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
/* Makes @card trade faces with the card that has @face, if @side knows neither of them. */
void fray_give_face (FrayBattle *battle, FrayCell side, FrayCell card, guint64 face);
/* In a guess at the past, before a choice of cards. Those that @side knows keep their faces, wherever they
 * go. */
void fray_note_known_faces (FrayBattle *battle, FrayCell side);
/* Shuffles the faces among the cards of @zone that @side does not know. With @moves_cards, the cards then
 * move so that each face is back at its position, and only what holds one of those cards can tell. That comes
 * before a shuffle, so it takes in the unseen cards that @side knows too. */
void fray_shuffle_faces (FrayBattle *battle, FrayCell side, FrayCell zone, gboolean moves_cards,
                         guint64 *stream);

/* fray-guess-decks.c */
/* Gives other faces to @cards, each of which has an `unknown_deck` in the memory of @side. */
void fray_guess_decks (FrayBattle *battle, FrayCell side, const FrayCell *cards, guint count,
                       guint64 *stream);
