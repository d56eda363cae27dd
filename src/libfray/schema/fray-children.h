/* The children of a map or of a list of rows, by name, for comparing two versions of a pack. */
#pragma once

#include "base/fray-value.h"

/* A map's key, or a row's id; or NULL. */
const char *fray_child_name (FrayValue *container, guint index);
/* A new table from each child's name to the child; NULL if some child has no name of its own. */
GHashTable *fray_children_index (FrayValue *container);
