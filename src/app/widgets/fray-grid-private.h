/* fray-grid.c has the grid's geometry and editing, fray-grid-input.c its keys and pointer, and
 * fray-grid-draw.c its looks. */
#pragma once

#include "app/widgets/fray-grid.h"

#define FRAY_GRID_PADDING 8

typedef enum { FRAY_DRAG_NONE, FRAY_DRAG_SELECT, FRAY_DRAG_RESIZE, FRAY_DRAG_HEADER } FrayGridDrag;

struct _FrayGrid {
  GtkWidget parent_instance;
  const FrayGridSource *source;
  gpointer data;

  guint rows, columns;
  guint row, column;               /* The cursor. */
  guint anchor_row, anchor_column; /* The opposite corner of the selection. */
  int row_height;
  GtkAdjustment *across, *down;
  gboolean follow_cursor; /* Scroll to it at the next allocation. */

  GtkWidget *entry;
  GtkWidget *reader; /* Never drawn: it tells accessibility tools about the cell at the cursor. */
  gboolean editing, holds_edit;
  gboolean awaits_text; /* Typing began the edit, but the input method has yet to give any text. */

  FrayGridDrag drag;
  guint drag_column;
  int drag_width;

  GHashTable *layouts; /* By weight, width and text. */
};

int fray_grid_column_width (FrayGrid *grid, guint column);
/* In the widget's coordinates. */
GdkRectangle fray_grid_cell_area (FrayGrid *grid, guint row, guint column);
/* The nearest, or 0 where there is none. */
guint fray_grid_column_at (FrayGrid *grid, double x);
guint fray_grid_row_at (FrayGrid *grid, double y);

gboolean fray_grid_begin_edit (FrayGrid *grid, gboolean typed);
gboolean fray_grid_commit (FrayGrid *grid, gboolean fill);
void fray_grid_cancel_edit (FrayGrid *grid);

void fray_grid_add_controllers (FrayGrid *grid);
void fray_grid_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);
