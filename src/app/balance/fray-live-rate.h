/* A win rate that follows the editor, as a label: rough at once, and then finer. */
#pragma once

#include "app/editing/fray-editor.h"

#include <adwaita.h>

#define FRAY_TYPE_LIVE_RATE (fray_live_rate_get_type ())
G_DECLARE_FINAL_TYPE (FrayLiveRate, fray_live_rate, FRAY, LIVE_RATE, AdwBin)

/* Shows the first side's win rate in @encounter (NULL for none), for whatever @editor has last checked. */
void fray_live_rate_follow (FrayLiveRate *rate, FrayEditor *editor, const char *encounter);
