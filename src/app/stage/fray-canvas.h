/* The base of the panes that draw themselves from the cursor.
 *
 * What such a pane shows is also described as spots: boxes with a name. A spot gives the tooltip, says what
 * was clicked, and has an undrawn child widget through which accessibility tools read it. */
#pragma once

#include "app/widgets/fray-theme.h"
#include "debug/fray-cursor.h"

#include <adwaita.h>

#define FRAY_TYPE_CANVAS (fray_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (FrayCanvas, fray_canvas, FRAY, CANVAS, GtkWidget)

/* `draw`, `describe` and `clicked` are called only while there is a timeline. Any may be NULL but `draw`. */
struct _FrayCanvasClass {
  GtkWidgetClass parent_class;
  void (*replaced) (FrayCanvas *self);
  void (*moved) (FrayCanvas *self);
  void (*played) (FrayCanvas *self);
  void (*resized) (FrayCanvas *self);
  void (*draw) (FrayCanvas *self, cairo_t *cr, PangoLayout *layout);
  /* Calls fray_canvas_add_spot() for all that is shown, the topmost last. */
  void (*describe) (FrayCanvas *self);
  /* @id is that of the spot there, or NULL. */
  void (*clicked) (FrayCanvas *self, const char *id, double x, double y);
};

/* Once, before it is shown. */
void fray_canvas_set_cursor (FrayCanvas *self, FrayCursor *cursor);
FrayCursor *fray_canvas_get_cursor (FrayCanvas *self);
/* Or NULL. */
FrayTimeline *fray_canvas_get_timeline (FrayCanvas *self);
FrayBox fray_canvas_get_box (FrayCanvas *self);

/* Takes @name and @details, which follows the name in the tooltip. @id and @details may be NULL. */
void fray_canvas_add_spot (FrayCanvas *self, FrayBox box, const char *id, char *name, char *details);
/* Lets the arrow keys go from spot to spot, and Enter click one. */
void fray_canvas_allow_browsing (FrayCanvas *self);
/* While it is @paused, the pane has its own use for those keys. */
void fray_canvas_pause_browsing (FrayCanvas *self, gboolean paused);
/* What is shown has changed. */
void fray_canvas_refresh (FrayCanvas *self);

/* FALSE when the system asks for less motion. */
gboolean fray_canvas_may_animate (GtkWidget *widget);
