/* A kit is a pack's battle system with just enough content to play. It is worked out from the pack, so there
 * is no second copy to keep up. */
#pragma once

#include "base/fray-value.h"

/* The rows of @pack that are marked `system` or `starter`, and all that those name. With no starter
 * encounter, the first stands in. It checks the pack twice, so it is for another thread. */
FrayValue *fray_kit_new (FrayValue *pack);

/* The ids of the built-in samples, in the order in which New Game offers their kits. */
GStrv fray_kits_list (void);
