/* What lies behind the scrubber: each side's health along the timeline, the rounds, and marks for falls and
 * bookmarks. */
#pragma once

#include "app/stage/fray-canvas.h"

#define FRAY_TYPE_CURVES (fray_curves_get_type ())
G_DECLARE_FINAL_TYPE (FrayCurves, fray_curves, FRAY, CURVES, FrayCanvas)
