/* One result of the lab: its finding, charts and tables, and what can be done with it. */
#pragma once

#include "model/fray-pack-private.h"

#include <gtk/gtk.h>

#define FRAY_TYPE_RESULT_VIEW (fray_result_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayResultView, fray_result_view, FRAY, RESULT_VIEW, GtkBox)

/* @result was measured on @root, which @pack may since have left behind. */
GtkWidget *fray_result_view_new (FrayPack *pack, FrayValue *root, FrayValue *result);
