/* What the inspector shows for each kind of row. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* @route is that of a row, or "" for the pack itself. */
void fray_inspector_add_sections (GtkBox *box, FrayEditor *editor, const char *route);
