/* All of one row: its form, a preview of what it does, and where it is used. */
#pragma once

#include "app/editing/fray-editor.h"
#include "model/fray-row.h"

#include <adwaita.h>

#define FRAY_TYPE_INSPECTOR (fray_inspector_get_type ())
G_DECLARE_FINAL_TYPE (FrayInspector, fray_inspector, FRAY, INSPECTOR, AdwBin)

GtkWidget *fray_inspector_new (FrayEditor *editor);
/* @row is one of a table's, the pack's own, or NULL. The inspector keeps it through renames, moves and undo.
 * It shows after a moment, so that a held arrow key does not build a form for each row on the way. */
void fray_inspector_set_row (FrayInspector *inspector, FrayRow *row);
