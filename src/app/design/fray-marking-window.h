/* Marks a folder of students' packs by the tests of the open pack, and shows a table of the results. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

/* Asks for the folder first. */
void fray_marking_window_ask (FrayEditor *editor, GtkWidget *parent);
void fray_marking_window_show (FrayEditor *editor, GtkWidget *parent, GFile *folder);
