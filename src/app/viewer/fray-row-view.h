/* The base of the log and the diagram: rows of one height that scroll, of which one is current. Only the
 * visible ones are ever asked for. A click or an arrow key on a row moves the cursor there; a
 * click on a number or a roll also asks why. */
#pragma once

#include "app/stage/fray-scrolling-canvas.h"

#define FRAY_TYPE_ROW_VIEW (fray_row_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (FrayRowView, fray_row_view, FRAY, ROW_VIEW, FrayScrollingCanvas)

typedef struct {
  guint count;
  guint current; /* Or FRAY_NO_INDEX. */
  double row_height, head_height;
} FrayRowShape;

/* Each is called only while there is a timeline. */
struct _FrayRowViewClass {
  FrayScrollingCanvasClass parent_class;
  FrayRowShape (*get_shape) (FrayRowView *self);
  char *(*describe_row) (FrayRowView *self, guint row);
  guint (*get_beat) (FrayRowView *self, guint row);
  /* The least width of the visible rows; may be NULL. */
  double (*measure_rows) (FrayRowView *self);
};

/* How much larger than usual all is drawn, for the zoom and for a presentation. */
double fray_row_view_get_scale (FrayRowView *self);
/* Has it drawn larger even outside a presentation. */
void fray_row_view_set_large (FrayRowView *self, gboolean is_large);
/* Returns how many rows are visible. */
guint fray_row_view_get_visible (FrayRowView *self, guint *first);
/* The row at @y, or FRAY_NO_INDEX. */
guint fray_row_view_row_at (FrayRowView *self, double y);
/* The shape has changed. With @follow, scrolls the current row into view. */
void fray_row_view_reshape (FrayRowView *self, gboolean follow);
