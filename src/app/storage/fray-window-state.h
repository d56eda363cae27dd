/* A window opens at the size of the last one closed, which GSettings keeps. */
#pragma once

#include <gtk/gtk.h>

void fray_window_state_restore (GtkWindow *window);
void fray_window_state_save (GtkWindow *window);
