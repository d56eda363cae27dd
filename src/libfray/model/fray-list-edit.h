/* Changes to the lists of a pack, by route. Each gives a new root, or NULL when it cannot be done. */
#pragma once

#include "base/fray-value.h"

/* Puts the members of the list @items before position @index of @list, which need not exist yet. */
FrayValue *fray_list_edit_insert (FrayValue *root, const char *list, guint index, FrayValue *items);
/* Moves @count items, from the one at @route on, one place up (-1) or down (1). @landed is the new route of
 * the first. */
FrayValue *fray_list_edit_shift (FrayValue *root, const char *route, guint count, int direction,
                                 char **landed);

/* A new map: @map, which may be NULL, with @value at @key. Takes @value; NULL removes. */
FrayValue *fray_map_with (FrayValue *map, const char *key, FrayValue *value);
/* A new map that says the same as @entrant, which may be just a template's id. */
FrayValue *fray_entrant_copy (FrayValue *entrant);
