/* The caption and the question of the last bookmark that the cursor has passed, and buttons to walk through
 * them. It is shown only when there are bookmarks. */
#pragma once

#include "debug/fray-cursor.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_LESSON_BAR (fray_lesson_bar_get_type ())
G_DECLARE_FINAL_TYPE (FrayLessonBar, fray_lesson_bar, FRAY, LESSON_BAR, GtkBox)

/* Once. */
void fray_lesson_bar_set_cursor (FrayLessonBar *bar, FrayCursor *cursor);
/* Edits the bookmark at the cursor, or adds one. */
void fray_lesson_bar_edit (FrayLessonBar *bar);
/* For a battle that has just been shown. Brings up the panes of the stop at the cursor or, if it is no
 * lesson, those that were there before the last one. */
void fray_lesson_bar_begin (FrayLessonBar *bar);
