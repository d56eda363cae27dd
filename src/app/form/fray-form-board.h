/* The sections of the inspector for the board of the encounter or test at @route. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* The map editor and its tools. It is hidden while there is no board. */
GtkWidget *fray_form_board_new (FrayEditor *editor, const char *route);
/* The button that adds a board. It is hidden while there is one. */
GtkWidget *fray_form_add_board_new (FrayEditor *editor, const char *route);

/* fray-lineup.c: the entrant that @button stands for. FALSE if it is no filled slot of a line-up of @editor.
 */
gboolean fray_lineup_find_entrant (GObject *button, FrayEditor *editor, guint *side, guint *index);
