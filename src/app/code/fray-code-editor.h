/* The editor of a row's steps, or of its one line of parameters or fields.
 *
 * It grows with its text, and asks whatever scrolls around it to keep its cursor in sight, by the action
 * "inspector.follow-focus". */
#pragma once

#include "app/editing/fray-editor.h"
#include "model/fray-row-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_CODE_EDITOR (fray_code_editor_get_type ())
G_DECLARE_FINAL_TYPE (FrayCodeEditor, fray_code_editor, FRAY, CODE_EDITOR, GtkBox)

GtkWidget *fray_code_editor_new (FrayEditor *editor, const FrayField *field);
/* Call it again whenever that field of @row changes. */
void fray_code_editor_show_row (FrayCodeEditor *self, FrayRow *row);
/* Puts the cursor at what @route names, if that is in its text. Returns the widget that takes the focus. */
GtkWidget *fray_code_editor_go_to (FrayCodeEditor *self, const char *route);
/* Offers the list of steps. The new one goes below the cursor, or at the end if the focus is elsewhere. */
void fray_code_editor_insert_step (FrayCodeEditor *self);
