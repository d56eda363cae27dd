/* What differs between two versions of a pack. */
#pragma once

#include "base/fray-value.h"

/* A new list of maps. Each has a "path", and what was there "before" and is there "after"; one of those is
 * left out where something was added or removed. Of a list of lines, it has only the stretch that differs. */
FrayValue *fray_edit_list_new (FrayValue *before, FrayValue *after);
