/* What fray-reasons.c and fray-obstacles.c share. */
#pragma once

#include "drive/fray-reasons.h"
#include "vm/fray-ask.h"

/* Why the line of @note, a FRAY_NOTE_STRATEGY_LINE, takes none of the options of @reasons. */
char *fray_find_obstacle (FrayBattle *battle, const FrayNote *note, const FrayReasons *reasons);
