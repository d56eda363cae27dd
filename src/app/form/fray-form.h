/* A form for any row or pack, made from the schema. Each of these widgets is for what is at @route when
 * it is made, and keeps itself up to date as that row changes or moves. */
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

/* Opens whatever hides @route in the forms below @widget, and focuses it or the nearest thing above it.
 * Returns that widget, or NULL. */
GtkWidget *fray_form_reveal (GtkWidget *widget, const char *route);
/* The route that @widget edits, or NULL. */
const char *fray_form_route_of (GtkWidget *widget);
