/* The stage at one moment as a picture file. Safe on any thread. */
#pragma once

#include "debug/fray-timeline.h"

/* The stage at @beat, with the whole of its map, in the format that the end of @name stands for: .png, .svg
 * or .pdf. It shows no more than the replay of @timeline holds, so one side's view stays that. */
GBytes *fray_stage_export (const FrayTimeline *timeline, guint beat, const char *name, GError **error);
