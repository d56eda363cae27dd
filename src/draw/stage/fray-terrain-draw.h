/* How each kind of terrain looks: a colour of ground, and a small picture that tells it without the colour.
 */
#pragma once

#include "draw/paint/fray-paint.h"

typedef struct FrayTerrainLook FrayTerrainLook;

typedef struct {
  const FrayTerrainLook *look;
  FrayColor color; /* Of the ground, by day. */
} FrayTerrainStyle;

/* That of a row of a pack's terrain, or of an entry of a replay's legend. If it names no look, one is guessed
 * from its id. NULL gives a style that is plainly wrong, for a character that the legend lacks. */
FrayTerrainStyle fray_terrain_style_of_row (const FrayValue *row);
/* @name is one of FRAY_TERRAIN_LOOKS. */
FrayTerrainStyle fray_terrain_style_of_look (const char *name);
const char *fray_terrain_style_get_look_name (FrayTerrainStyle style);

FrayColor fray_terrain_style_ground (FrayTerrainStyle style, const FrayPalette *palette);
/* Whether a line runs round a patch of it, as round a wall or a lake. */
gboolean fray_terrain_style_has_edge (FrayTerrainStyle style);
/* Whether it is open ground, whose picture only some cells need. */
gboolean fray_terrain_style_is_plain (FrayTerrainStyle style);

/* Draws the picture without the ground, in a square of @side from the origin. */
void fray_terrain_style_draw_picture (cairo_t *cr, const FrayPalette *palette, FrayTerrainStyle style,
                                      double side);
/* Draws the ground and the picture as a rounded square, for a list of terrain. */
void fray_terrain_style_draw_swatch (cairo_t *cr, const FrayPalette *palette, FrayTerrainStyle style,
                                     FrayBox box);
