/* Lets any of Fray's drawing code draw for a page. What is drawn with cairo becomes SVG, and what is written
 * with fray_paint_text() stays text. For one thread at a time. */
#pragma once

#include "draw/paint/fray-paint.h"
#include "formats/web/fray-web-pieces.h"

typedef struct FrayWebCanvas FrayWebCanvas;
typedef void (*FrayWebDraw) (cairo_t *cr, PangoLayout *layout, gpointer data);

/* It adds to @pieces, which must outlive it. */
FrayWebCanvas *fray_web_canvas_new (FrayWebPieces *pieces);
void fray_web_canvas_free (FrayWebCanvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayWebCanvas, fray_web_canvas_free)

/* Has @image written once, however many pictures show it. Call it before the image is drawn. */
void fray_web_canvas_share_image (FrayWebCanvas *canvas, cairo_surface_t *image);
/* Returns the piece that holds what @draw draws, to go inside an svg element of that size. */
guint fray_web_canvas_draw (FrayWebCanvas *canvas, double width, double height, FrayWebDraw draw,
                            gpointer data);
/* After the last picture: the piece with all that they refer to, to go inside a defs element. Fails if any of
 * them could not be drawn. */
gboolean fray_web_canvas_finish (FrayWebCanvas *canvas, guint *definitions, GError **error);
/* For measuring a picture before it is drawn. */
PangoLayout *fray_web_canvas_get_layout (FrayWebCanvas *canvas);
