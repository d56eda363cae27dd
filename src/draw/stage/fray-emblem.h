/* A fighter's face: its portrait, or else a coat of arms made from its template, colour and name. */
#pragma once

#include "draw/paint/fray-paint.h"

/* Decoded portraits, by the text of their URIs. */
GHashTable *fray_portraits_new (void);

/* Fills the square @box. */
void fray_emblem_draw (cairo_t *cr, PangoLayout *layout, GHashTable *portraits, FrayState state,
                       const FrayEntity *fighter, FrayBox box);
