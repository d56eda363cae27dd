/* The main window: the welcome page, and the pages that show one pack and one replay.
 *
 * The pages reach it only through actions:
 *   win.open
 *   win.open-path          a path, or a sample's name
 *   win.show-page          a page's name
 *   win.show-place         a path in the open pack, to show on the Design page
 *   win.show-battle-place  the same for a path in the pack of the battle that is showing
 *   win.ask-for-folder     in a sandbox, for the pack's folder */
#pragma once

#include <adwaita.h>

#define FRAY_TYPE_WINDOW (fray_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayWindow, fray_window, FRAY, WINDOW, AdwApplicationWindow)

GtkWidget *fray_window_new (GtkApplication *app);
