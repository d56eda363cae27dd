/* A picture of a game, for choosing it by: its first encounter's fighters, face to face on their backdrop or
 * map. */
#pragma once

#include "draw/paint/fray-paint.h"

/* Fills @box, which begins at (0, 0). It only reads the rows of @pack, which may have errors. */
void fray_poster_draw (cairo_t *cr, const FrayPalette *palette, const FrayValue *pack, FrayBox box);
