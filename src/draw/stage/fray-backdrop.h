/* What lies behind the fighters. */
#pragma once

#include "draw/paint/fray-paint.h"

/* Both fill @box, which begins at (0, 0). @name is one of FRAY_BACKDROPS; any other, or NULL, gives hills. */
void fray_backdrop_draw (cairo_t *cr, const FrayPalette *palette, const char *name, FrayBox box);
/* A card table, whose top is @cloth. */
void fray_backdrop_draw_table (cairo_t *cr, const FrayPalette *palette, FrayBox box, FrayBox cloth);
