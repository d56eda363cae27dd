/* The log: what an action holds is nested under it, and what is still to come is faded. */
#pragma once

#include "app/viewer/fray-row-view.h"

#define FRAY_TYPE_LOG_VIEW (fray_log_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayLogView, fray_log_view, FRAY, LOG_VIEW, FrayRowView)

/* Shows only these lines (guint, rising; it refs them), until the timeline is another. NULL for all. */
void fray_log_view_filter (FrayLogView *view, GArray *lines);
