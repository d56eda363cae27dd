/* The list of a pack's tables, under titles. Those of the battle system fold away.
 *
 * Signals:
 *   "selected"   someone has moved to another table
 *   "activated"  and wants to work in it */
#pragma once

#include "app/editing/fray-editor.h"

#include <adwaita.h>

#define FRAY_TYPE_SIDEBAR (fray_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (FraySidebar, fray_sidebar, FRAY, SIDEBAR, AdwBin)

GtkWidget *fray_sidebar_new (FrayEditor *editor);
/* A key of the pack, such as "skills", or NULL for the game as a whole. It lasts as long as the program. */
const char *fray_sidebar_get_table (FraySidebar *sidebar);
/* Selects @table, and unfolds the system if that hides it. It emits nothing. */
void fray_sidebar_set_table (FraySidebar *sidebar, const char *table);
/* The table that shows below (1) or above (-1) the selected one, round and round. */
const char *fray_sidebar_get_neighbour (FraySidebar *sidebar, int direction);
