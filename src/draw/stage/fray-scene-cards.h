/* What the layouts with cards share, and the signs that any layout puts by a fighter. */
#pragma once

#include "draw/stage/fray-scene.h"

#define FRAY_CARD_SHAPE 0.72 /* A card's width over its height. */

/* A new array of the zones of @owner (NULL for nobody) whose `show` is @show. */
GPtrArray *fray_scene_list_zones (const FrayScene *scene, const FrayEntity *owner, const char *show);
/* Adds a piece, with no box yet, for each card of those zones. Returns the index of the first. */
guint fray_scene_add_cards (FrayScene *scene, const FrayEntity *owner, const char *show);
/* Spreads the pieces from @first on across @area, overlapping where they must. Where they leave room, @align
 * puts them from its left, at 0, to its right, at 1. */
void fray_scene_spread (FrayScene *scene, guint first, FrayBox area, double width, double align);

/* fray-scene-hand.c. @near is as for fray_scene_new(). */
void fray_scene_lay_hand (FrayScene *scene, FrayBox area, const char *near);

/* The least height that a plain scene needs for a hand and its piles. */
#define FRAY_LEAST_HAND_HEIGHT 56

/* fray-scene-signs.c: gives each fighter that is laid out its intents, and its stats that show as icons. */
void fray_scene_lay_signs (FrayScene *scene);
/* What a card, an icon, an intent or a gauge is called, and what else there is to say of it. Of any other
 * piece there is nothing. */
char *fray_scene_name_sign (const FrayScene *scene, const FrayPiece *piece);
char *fray_scene_detail_sign (const FrayScene *scene, const FrayPiece *piece);
/* Adds a line for each intent and gauge of @fighter, for where there is no room to show them. */
void fray_scene_append_signs (const FrayScene *scene, GString *text, const FrayEntity *fighter);
/* A gauge's figures: "3", or "2/3" for a pool. */
char *fray_scene_word_gauge (const FrayScene *scene, const FrayPiece *piece);
