/* The visual effects, by the names of FRAY_VISUALS: what flies to a target, and what bursts on it. */
#pragma once

#include "draw/paint/fray-paint.h"

/* The moment of a burst that is shown, standing still, where motion is not wanted. */
#define FRAY_VISUAL_STILL 0.45

typedef struct FrayVisual FrayVisual;

/* NULL if there is none of that @name, which may be NULL. */
const FrayVisual *fray_visual_find (const char *name);
/* The one that what the action at @index uses names, or NULL. */
const FrayVisual *fray_visual_of_action (const FrayReplay *replay, guint index);
/* What bursts on the target of the result at @seq, or NULL. */
const FrayVisual *fray_visual_of_result (const FrayReplay *replay, guint seq);

/* In both, a box is an emblem's, and @share runs from 0 to 1. */
/* With no @visual, a ball of @color flies. */
void fray_visual_draw_flight (cairo_t *cr, const FrayVisual *visual, FrayColor color, FrayBox from,
                              FrayBox to, double share);
/* With @from_right, the blow comes from the right. */
void fray_visual_draw_burst (cairo_t *cr, const FrayVisual *visual, FrayBox on, gboolean from_right,
                             double share);
