/* fray-table-view.c feeds the grid; fray-table-view-actions.c has the commands on cells and rows, and
 * fray-table-view-columns.c those on columns. */
#pragma once

#include "app/table/fray-table-view.h"
#include "app/table/fray-table.h"

/* A table, with what the view remembers of it. */
typedef struct {
  FrayTable *table;
  GHashTable *widths; /* By the column's route, to an int. */
  guint line, column;
} FrayTableTab;

struct _FrayTableView {
  GtkBox parent_instance;
  GtkWidget *filter, *scroller, *stack, *empty, *no_match, *summary, *system_button, *tests_bar,
    *tests_summary;
  GMenuModel *cell_menu, *column_menu;
  FrayGrid *grid;

  FrayEditor *editor;
  GHashTable *tabs;
  FrayTableTab *tab;
  FrayTable *table;   /* That of the tab; NULL when none is shown. */
  FrayRow *row;       /* At the cursor, or NULL. */
  GPtrArray *widths;  /* Those of the tab, by column. */
  FrayValue *tested;  /* The pack whose tests last ran, or NULL. */
  FrayValue *results; /* From the id of each to whether it passed. */
  int sorted_column;
  gboolean color_scales;
};

/* Takes @root. When it is NULL, tells of @error instead and returns FALSE. */
gboolean fray_table_view_apply (FrayTableView *self, FrayValue *root, const char *label, const GError *error);
void fray_table_view_sort (FrayTableView *self, guint column, int direction);
/* The column at the cursor. */
FrayTableColumn *fray_table_view_column (FrayTableView *self);

void fray_table_view_update_tests_bar (FrayTableView *self);

void fray_table_view_install_actions (GtkWidgetClass *klass);
void fray_table_view_install_column_actions (GtkWidgetClass *klass);
void fray_table_view_add_shortcuts (FrayTableView *self);
void fray_table_view_enable_actions (FrayTableView *self);
void fray_table_view_enable_column_actions (FrayTableView *self);
