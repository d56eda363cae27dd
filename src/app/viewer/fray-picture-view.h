/* The Objects and Classes tabs, which draw the call stack at the cursor. A click on a frame chooses it. */
#pragma once

#include "app/stage/fray-scrolling-canvas.h"

#define FRAY_TYPE_PICTURE_VIEW (fray_picture_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayPictureView, fray_picture_view, FRAY, PICTURE_VIEW, FrayScrollingCanvas)

/* Gives a scrolled window that holds one. @pane is FRAY_PANE_OBJECTS or FRAY_PANE_CLASSES. */
GtkWidget *fray_picture_view_new (FrayCursor *cursor, FrayPane pane, const char *name);
