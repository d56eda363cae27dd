/* Looking for text in the whole of a pack. */
#pragma once

#include "base/fray-problem-private.h"
#include "base/fray-value.h"

/* Each value or name that holds @text, whatever its case, as a FrayProblem with its route and what stands
 * there. Rows of that id or name come first. Safe on any thread. */
GPtrArray *fray_search (FrayValue *root, const char *text);
