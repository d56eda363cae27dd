/* The New Game dialog, which offers the battle system of each sample, and an empty pack. */
#pragma once

#include <gtk/gtk.h>

/* A choice activates "win.open-kit" or "win.open-sample" of @window. */
void fray_new_game_show (GtkWindow *window);
