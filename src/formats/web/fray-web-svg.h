/* Turns the SVG that cairo writes into pieces of a page. */
#pragma once

#include "formats/web/fray-web-pieces.h"

/* A stroke whose miter limit is this plus N is no shape. It stands for the Nth mark, whose x and y are where
 * it starts. */
#define FRAY_WEB_FIRST_MARK 1000

typedef struct {
  const char *name; /* Of the element. */
  guint rest;       /* The piece that follows its position, up to and with its end tag. */
} FrayWebMark;

typedef struct {
  FrayWebPieces *pieces;
  GArray *definitions; /* Of guint: the gradients, clips and so on that all pictures share. It grows. */
  GHashTable *defined; /* The set of those definitions, by the piece that each is without its id. */
  GHashTable *paths;   /* From path data as cairo has it to the piece that it became. It only saves time. */
  GHashTable *images;  /* From the URI that stands for an image in the SVG to the piece that is its data. */
} FrayWebSvg;

/* Appends to @numbers the pieces of what the document @svg shows, without its root element. */
gboolean fray_web_svg_read (const FrayWebSvg *context, const GByteArray *svg, const GArray *marks,
                            GArray *numbers, GError **error);
/* Makes @content, the piece that follows an element's name, a definition whose id is "d" and that number. */
void fray_web_svg_define (const FrayWebSvg *context, const char *name, guint content);
