/* The editor of a campaign's stages: a line for each, with pickers for its encounter and for what comes
 * before it. */
#pragma once

#include "app/editing/fray-editor.h"

#include <gtk/gtk.h>

GtkWidget *fray_form_stages_new (FrayEditor *editor, const char *route, const FrayField *field);
