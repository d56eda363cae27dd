/* Renaming and deleting, with an eye on everything that refers to the thing.
 *
 * A route here is that of a row with an id, or of a key such as a constant or a parameter. */
#pragma once

#include "app/design/fray-editor.h"

#include <gtk/gtk.h>

/* A new root, or NULL when @name is no id or is taken. */
FrayValue *fray_refactor_rename (FrayValue *root, const char *route, const char *name, GError **error);
/* Makes @without (taken), which lacks what is at @routes, the pack. If that is in use, it shows where and
 * asks. */
void fray_refactor_delete (FrayEditor *editor, GtkWidget *parent, const GPtrArray *routes,
                           FrayValue *without);
