/* A fighter's face: its glyph or portrait on its own colour, in a frame whose shape and rim tell its team. */
#pragma once

#include "draw/paint/fray-paint.h"

#define FRAY_NO_TEAM (-1)

typedef struct {
  const char *glyph;
  cairo_surface_t *portrait; /* Borrowed, and drawn in place of the glyph. May be NULL. */
  FrayColor color;
  int team; /* From 0, or FRAY_NO_TEAM. */
  gboolean is_boss, faces_left;
  char tag[8]; /* A number or an initial that sets it apart from others of its kind; may be empty. */
} FrayEmblem;

/* Decoded portraits, by the text of their URIs. */
GHashTable *fray_portraits_new (void);
/* NULL if @uri is not an image. */
cairo_surface_t *fray_portrait_surface_new (const char *uri);

/* That of a row of a pack's fighters, which may be NULL. It has no team and no portrait. */
FrayEmblem fray_emblem_of_row (const FrayValue *fighter);
/* Without @portraits, it has only its glyph. */
FrayEmblem fray_emblem_of_fighter (FrayState state, const FrayEntity *fighter, GHashTable *portraits);

/* Its team, where the battle has teams, and otherwise its side. FRAY_NO_TEAM while that is not known. */
int fray_team_of (FrayState state, const FrayEntity *fighter);
FrayColor fray_team_color (int team);

/* Fills the square @box. Without @layout, the tag is left out. */
void fray_emblem_draw (cairo_t *cr, PangoLayout *layout, const FrayEmblem *emblem, FrayBox box);
