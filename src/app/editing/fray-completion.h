/* Offers names below an entry while a formula is typed. Tab takes the first; the arrows and Enter take
 * another. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* Gives the route that a formula is at now. */
typedef const char *(*FrayRouteFunc) (gpointer data);

/* With @in_braces the entry holds a message, whose formulas stand in { }. @entry must be in a box already. */
void fray_completion_attach (GtkEntry *entry, FrayEditor *editor, FrayRouteFunc get_route, gpointer data,
                             gboolean in_braces);
