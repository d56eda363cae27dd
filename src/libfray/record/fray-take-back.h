/* A move on a board can be taken back until something is rolled. */
#pragma once

#include "record/fray-run.h"
#include "replay/fray-replay.h"

/* Whether the answer before question number @question of @run can be taken back, which would have that
 * earlier question asked again. The battle must wait at this one, both must be asked of the same person's
 * side, and nothing may have been rolled or come to light between them. @replay is that of @run. */
gboolean fray_run_can_take_back (const FrayRun *run, const FrayReplay *replay, guint question);
