/* A table of the pack on a grid, with its toolbar, menus and commands.
 *
 * Emits "moved" when the row at the cursor may be another. */
#pragma once

#include "app/editing/fray-editor.h"
#include "model/fray-row-private.h"

#include <adwaita.h>

#define FRAY_TYPE_TABLE_VIEW (fray_table_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayTableView, fray_table_view, FRAY, TABLE_VIEW, GtkBox)

GtkWidget *fray_table_view_new (FrayEditor *editor);
/* @key is "fighters" and so on, or NULL for none. Each table keeps its cursor, order and widths. */
void fray_table_view_set_table (FrayTableView *view, const char *key);
/* The row at the cursor, which is borrowed, and its route. Both are NULL when there is none. */
FrayRow *fray_table_view_get_row (FrayTableView *view);
char *fray_table_view_dup_route (FrayTableView *view);
/* Puts the cursor on the row that @route is in. TRUE when there is also a cell that edits just that. */
gboolean fray_table_view_show (FrayTableView *view, const char *route);
/* Gives the Tests table the list of @results (fray-marking.h) that the pack @tested had. Both may be NULL. */
void fray_table_view_set_test_results (FrayTableView *view, FrayValue *tested, FrayValue *results);
