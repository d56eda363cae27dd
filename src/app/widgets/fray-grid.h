/* A spreadsheet's grid: a cell cursor, ranges, typing to edit, a frozen first column and header.
 *
 * It draws only the cells in view, asking its source for each, and has one entry for whichever is being
 * edited. So its cost does not grow with the number of rows. */
#pragma once

#include <gtk/gtk.h>

#define FRAY_TYPE_GRID (fray_grid_get_type ())
G_DECLARE_FINAL_TYPE (FrayGrid, fray_grid, FRAY, GRID, GtkWidget)

typedef struct {
  const char *title;
  int *width;       /* In pixels; the grid changes it when the column is resized. */
  gboolean numeric; /* Aligned to the right. */
  int sort;         /* 1 ascending, -1 descending, 0 not sorted. */
} FrayGridColumn;

typedef enum { FRAY_GRID_FINE, FRAY_GRID_WARNING, FRAY_GRID_ERROR } FrayGridMark;

typedef struct {
  GString *text; /* Empty on entry. */
  gboolean dim;
  FrayGridMark mark;
  double heat;             /* Its place on a colour scale from 0 to 1; negative for none. */
  const char *glyph;       /* Drawn before the text, if it names one. */
  const char *glyph_color; /* As a pack gives it, or NULL for the colour of the text. */
} FrayGridCell;

/* Both ends are included. */
typedef struct {
  guint top, bottom, left, right;
} FrayGridRange;

/* All but the first two may be NULL. */
typedef struct {
  FrayGridColumn (*column) (gpointer data, guint column);
  void (*cell) (gpointer data, guint row, guint column, FrayGridCell *cell);
  /* @row is -1 for the header. May return NULL. */
  char *(*tooltip) (gpointer data, int row, guint column);
  /* The text to edit at the cursor, or NULL if the source refuses or edits it some other way. */
  char *(*begin_edit) (gpointer data, gboolean typed);
  /* FALSE keeps the entry open. @fill asks for the whole selection. */
  gboolean (*commit) (gpointer data, const char *text, gboolean fill);
  void (*moved) (gpointer data);
  void (*header_clicked) (gpointer data, guint column);
  void (*menu) (gpointer data, gboolean header, double x, double y);
} FrayGridSource;

GtkWidget *fray_grid_new (const FrayGridSource *source, gpointer data);
/* Says that the cells have changed. The cursor stays within them. */
void fray_grid_set_size (FrayGrid *grid, guint rows, guint columns);

/* FALSE when there are no cells. Either pointer may be NULL. */
gboolean fray_grid_get_cursor (FrayGrid *grid, guint *row, guint *column);
gboolean fray_grid_get_selection (FrayGrid *grid, FrayGridRange *range);
/* Scrolls to it. @extend keeps the other corner of the selection. */
void fray_grid_set_cursor (FrayGrid *grid, guint row, guint column, gboolean extend);
GdkRectangle fray_grid_get_cursor_area (FrayGrid *grid);

void fray_grid_start_editing (FrayGrid *grid);
/* Commits what is being typed, or drops it if the source refuses. */
void fray_grid_stop_editing (FrayGrid *grid);
/* While this is on, a new size or cursor leaves what is being typed as it is: its cell has only moved. */
void fray_grid_hold_edit (FrayGrid *grid, gboolean hold);
