/* Searches the diagram, and filters the log, off the main thread. */
#pragma once

#include "app/viewer/fray-log-view.h"

#define FRAY_TYPE_FIND_BAR (fray_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (FrayFindBar, fray_find_bar, FRAY, FIND_BAR, GtkBox)

/* Once. It follows the cursor of @log. It searches while it is visible, and hides itself on Escape. */
void fray_find_bar_set_log (FrayFindBar *bar, FrayLogView *log);
