/* A table to and from CSV, TSV and XLSX files. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

void fray_sheet_dialogs_export (FrayEditor *editor, GtkWidget *parent, const char *table);
/* Asks for a file, and shows how it would go in before anything changes. */
void fray_sheet_dialogs_import (FrayEditor *editor, GtkWidget *parent, const char *table);
