/* The manual's window: contents or search results on the left, and a page on the right. */
#pragma once

#include <adwaita.h>

#define FRAY_TYPE_HELP_WINDOW (fray_help_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayHelpWindow, fray_help_window, FRAY, HELP_WINDOW, AdwWindow)

/* Presents the application's one help window. A new one opens at the page about what has the focus. */
void fray_help_window_present (GtkApplication *app);
