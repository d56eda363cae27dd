/* Changes to the lists of a pack, by route. Each gives a new root, or NULL when it cannot be done. */
#pragma once

#include "model/fray-value.h"

/* Puts the members of the list @items before position @index of @list, which need not exist yet. */
FrayValue *fray_list_edit_insert (FrayValue *root, const char *list, guint index, FrayValue *items);
/* Moves the item at @route to before position @index of @list, both as they are now. @landed is its new
 * route. */
FrayValue *fray_list_edit_move (FrayValue *root, const char *route, const char *list, guint index,
                                char **landed);
/* Moves it one place up (-1) or down (1) in its own list. */
FrayValue *fray_list_edit_shift (FrayValue *root, const char *route, int direction, char **landed);
