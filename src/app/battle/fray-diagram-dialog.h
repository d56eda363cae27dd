/* Asks which diagram to export and where, then writes it off the main thread. */
#pragma once

#include "replay/fray-cursor.h"

#include <gtk/gtk.h>

/* @cursor must have a timeline, which is exported at its detail and as its viewer knows it. */
void fray_diagram_dialog_show (GtkWidget *parent, FrayCursor *cursor);
