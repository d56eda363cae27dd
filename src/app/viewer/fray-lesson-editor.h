/* The dialog that writes a stop of a lesson: its caption, its panes and its question. At the start of the
 * battle it also takes the lesson's title. */
#pragma once

#include "debug/fray-cursor.h"

#include <gtk/gtk.h>

/* Edits @bookmark, which is one of the cursor's, or with NULL adds one at the cursor. @panes is how the panes
 * now stand. */
void fray_lesson_editor_show (GtkWidget *parent, FrayCursor *cursor, FrayValue *bookmark, FrayValue *panes);
