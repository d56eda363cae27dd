/* Joins two edits of one pack, as version control does, but by rows and keys instead of lines. */
#pragma once

#include "base/fray-value.h"

/* A tree with both the changes from @base to @ours and those from @base to @theirs. Where both changed one
 * place in different ways, @ours wins, and the place's path is added to @conflicts (of strings that it owns;
 * may be NULL). A list whose items have no ids, such as a rule's steps, counts as one place. */
FrayValue *fray_value_merge (FrayValue *base, FrayValue *ours, FrayValue *theirs, GPtrArray *conflicts);
