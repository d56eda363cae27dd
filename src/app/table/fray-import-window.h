/* Shows how a sheet would go into a table, lets the person correct the guesses, and imports it as one edit.
 */
#pragma once

#include "app/editing/fray-editor.h"

#include <adwaita.h>

#define FRAY_TYPE_IMPORT_WINDOW (fray_import_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayImportWindow, fray_import_window, FRAY, IMPORT_WINDOW, AdwWindow)

void fray_import_window_show (FrayEditor *editor, GtkWidget *parent, const char *table, GFile *file);
