/* The list of the cursor's breakpoints, with the means to add one on an event or a condition. */
#pragma once

#include "debug/fray-cursor.h"

#include <adwaita.h>

#define FRAY_TYPE_BREAKPOINT_VIEW (fray_breakpoint_view_get_type ())
G_DECLARE_FINAL_TYPE (FrayBreakpointView, fray_breakpoint_view, FRAY, BREAKPOINT_VIEW, AdwBin)

GtkWidget *fray_breakpoint_view_new (FrayCursor *cursor);
