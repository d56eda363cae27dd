/* Saves a replay or a picture of the stage where the person chooses, off the main thread, and says how that
 * went. */
#pragma once

#include "debug/fray-timeline.h"

#include <gtk/gtk.h>

/* Runs once, when the file has been written or will not be. */
typedef void (*FrayExported) (gboolean written, gpointer data);

/* With @viewer, the id of a side, only what that side knows is written; otherwise all, with
 * @bookmarks (may be NULL) in place of its own, and with its pack unless the person says otherwise.
 * @exported may be NULL. */
void fray_export_save_replay (GtkWidget *parent, FrayReplay *replay, const char *viewer, FrayValue *bookmarks,
                              FrayExported exported, gpointer data);
/* The stage at @beat of @timeline, in the format that the name of the file asks for. */
void fray_export_save_stage (GtkWidget *parent, FrayTimeline *timeline, guint beat);
