/* What a forced shuffle does to a zone. It is apart from the machine, which does not know cards by name. */
#pragma once

#include "vm/fray-forced.h"

/* The `is_for_zone` and `arrange` of a FrayForced. */
gboolean fray_forced_shuffle_is_for_zone (const FrayForced *forced, const FrayBattle *battle, FrayCell zone);
void fray_forced_shuffle_arrange (const FrayForced *forced, FrayBattle *battle, FrayCell zone);
