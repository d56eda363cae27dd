/* The button that chooses the language in which the pack's texts are shown and typed, or adds one. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

GtkWidget *fray_language_button_new (FrayEditor *editor);
