/* The debugger's pictures: the running rule, the stack and its objects, a call's look-up, and the stage
 * before and after a step. Each is drawn from (0, 0) with text of 12 pixels, on any cairo surface and any
 * thread. */
#pragma once

#include "debug/fray-call-stack.h"
#include "draw/paint/fray-paint.h"

#define FRAY_DRAWING_TEXT_SIZE 12
#define FRAY_DRAWING_ROW 17

/* A part of a picture, in words for those who do not see it. */
typedef struct {
  FrayBox box;
  char *text;
  guint call;          /* The CALL moment of the frame that it shows, or FRAY_NO_INDEX. */
  gboolean is_current; /* The running line, or the chosen frame. */
} FrayRegion;

typedef struct {
  cairo_t *cr; /* NULL only measures. */
  PangoLayout *layout;
  const FrayPalette *palette;
  GArray *regions;       /* From fray_regions_new(), to be added to; or NULL. */
  GHashTable *portraits; /* From fray_portraits_new(), to keep them between pictures of the stage; or NULL. */
  gboolean is_plain;     /* A stage has no scenery. */
} FrayDrawing;

/* An empty array of FrayRegion that owns their texts. */
GArray *fray_regions_new (void);

/* These fill @width, and return the height that they take: 0 if there is nothing to draw. */

/* The chosen frame's rule, with its line marked. No line is cut short. */
double fray_code_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width);
/* The frames, with an arrow from each variable to its object, and the constants. Frames that wait show their
 * variables for as long as that keeps the stack within the height @room. */
double fray_objects_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width, double room);
/* Both of those, side by side as far as @width allows. */
double fray_code_and_objects_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width,
                                   double room);
/* The classes of the chosen frame's `self`, with the way by which its call found its rule. */
double fray_lookup_draw (const FrayDrawing *drawing, const FrayCallStack *stack, double width);

/* The stage before and after the step at @position, side by side, with a ring around what differs. */
void fray_comparison_draw (const FrayDrawing *drawing, const FrayTimeline *timeline, FrayPosition position,
                           double width, double height);
/* Where each of those two stages is. */
FrayBox fray_comparison_find_half (double width, double height, gboolean is_after);
