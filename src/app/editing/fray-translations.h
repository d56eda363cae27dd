/* Looks after the other languages of a text that has been reworded. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* The text at @route was @before until just now. If that leaves its translations behind, this says so in the
 * window of @parent, and offers to clear them. */
void fray_translations_warn (FrayEditor *editor, GtkWidget *parent, const char *route, FrayValue *before);
