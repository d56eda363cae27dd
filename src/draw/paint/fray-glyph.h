/* Fray's own small pictures, by the names of FRAY_EMBLEMS. A glyph is the bare shape, in one colour. */
#pragma once

#include "draw/paint/fray-paint.h"

#define FRAY_GLYPH_SIDE 100.0 /* Of the square that path data is written for. */

/* Whether there is a drawing for @name, which may be NULL. */
gboolean fray_glyph_exists (const char *name);
/* Adds the outline to the current path, as the largest square in the middle of @box. Returns FALSE, and adds
 * nothing, if there is no such glyph. */
gboolean fray_glyph_trace (cairo_t *cr, const char *name, FrayBox box);
/* Likewise, and fills it. */
gboolean fray_glyph_draw (cairo_t *cr, const char *name, FrayBox box, FrayColor color);
/* Adds path data, in the form of fray-glyph-paths.h, to the current path. */
void fray_glyph_trace_path (cairo_t *cr, const char *at);

/* A glyph for a fighter that names none, from the English words in its @id and @name, either of which may be
 * NULL: "skull" for a skeleton. Failing that, it is a plain sign, always the same one for the same fighter.
 */
const char *fray_glyph_guess (const char *id, const char *name);
