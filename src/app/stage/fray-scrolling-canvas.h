/* A canvas that a GtkScrolledWindow scrolls. It stays the size of what is seen, and draws only that. */
#pragma once

#include "app/stage/fray-canvas.h"

#define FRAY_TYPE_SCROLLING_CANVAS (fray_scrolling_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (FrayScrollingCanvas, fray_scrolling_canvas, FRAY, SCROLLING_CANVAS, FrayCanvas)

struct _FrayScrollingCanvasClass {
  FrayCanvasClass parent_class;
  /* It has been scrolled up or down. May be NULL. */
  void (*scrolled) (FrayScrollingCanvas *self);
};

/* NULL outside a scrolled window. */
GtkAdjustment *fray_scrolling_canvas_get_adjustment (gpointer self, GtkOrientation orientation);
/* How far it is scrolled, in whole pixels. */
double fray_scrolling_canvas_get_offset (gpointer self, GtkOrientation orientation);
