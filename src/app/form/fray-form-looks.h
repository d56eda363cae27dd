/* The editor of the fields "emblem", "visual" and "backdrop". */
#pragma once

#include "app/editing/fray-editor.h"
#include "schema/fray-schema.h"

#include <gtk/gtk.h>

/* The whole of the field at @route, with its title. */
GtkWidget *fray_form_look_new (FrayEditor *editor, const char *route, const FrayField *field);
