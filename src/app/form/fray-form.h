/* A form for any row, step or pack, made from the schema.
 *
 * Its widgets are bound to routes and not to values, so an edit or an undo only refreshes them. Whoever holds
 * a form passes the editor's signals on to it. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

GtkWidget *fray_form_new (FrayEditor *editor, const char *route);

/* The slots of the encounter or test at @route. */
GtkWidget *fray_lineup_new (FrayEditor *editor, const char *route);

/* The hit chance and damage of the skill, item or card at @route. */
GtkWidget *fray_row_preview_new (FrayEditor *editor, const char *route);
/* Whether the test at @route passes. */
GtkWidget *fray_row_result_new (FrayEditor *editor, const char *route);
GtkWidget *fray_row_uses_new (FrayEditor *editor, const char *route);

/* Each of these covers all the forms below @widget. */
void fray_form_refresh (GtkWidget *widget);
void fray_form_flush (GtkWidget *widget);
/* Opens whatever hides @route, and focuses it or the nearest thing above it. Returns that widget, or NULL. */
GtkWidget *fray_form_reveal (GtkWidget *widget, const char *route);
/* The route that @widget edits, or NULL. */
const char *fray_form_route_of (GtkWidget *widget);
