/* The main window: the welcome page, and the pages that show one pack and one replay.
 *
 * Actions for the pages: win.open, win.open-path (a path or a sample's name), win.show-page (a page's name),
 * win.show-place (a path in the pack, shown on the Design page) and win.ask-for-folder (in a sandbox). */
#pragma once

#include "base/fray-value.h"

#include <adwaita.h>

#define FRAY_TYPE_WINDOW (fray_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayWindow, fray_window, FRAY, WINDOW, AdwApplicationWindow)

GtkWidget *fray_window_new (GtkApplication *app);
/* Shows @place of @pack, such as a replay holds, on the Design page of @widget's window. Unless a pack of the
 * same id is open there, that opens a copy of @pack. */
void fray_window_show_place (GtkWidget *widget, FrayValue *pack, const char *place);
