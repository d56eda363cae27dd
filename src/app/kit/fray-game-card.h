/* A game on offer, as on the welcome page and in New Game. */
#pragma once

#include "base/fray-value.h"

#include <gtk/gtk.h>

/* A button with the picture, the name and the description of @pack, and below them @note unless that is NULL.
 */
GtkWidget *fray_game_card_new (FrayValue *pack, const char *note);
