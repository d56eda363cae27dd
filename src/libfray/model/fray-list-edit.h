/* Changes to the lists of a pack, by route. Each gives a new root, or NULL when it cannot be done. A route
 * and a count stand for that many items of a list, from the one at the route on. */
#pragma once

#include "base/fray-value.h"

/* The items, as a new list. */
FrayValue *fray_list_edit_get (FrayValue *root, const char *route, guint count);
/* Whether @route is one of the items, or in one. */
gboolean fray_list_edit_covers (const char *first, guint count, const char *route);

/* Puts the members of the list @items before position @index of @list, which need not exist yet. */
FrayValue *fray_list_edit_insert (FrayValue *root, const char *list, guint index, FrayValue *items);
/* The list must exist. */
FrayValue *fray_list_edit_remove (FrayValue *root, const char *route, guint count);
/* Moves the items to before position @index of @list, both as they are now. @landed is the new route of the
 * first. */
FrayValue *fray_list_edit_move (FrayValue *root, const char *route, guint count, const char *list,
                                guint index, char **landed);
/* Moves them one place up (-1) or down (1) in their own list. */
FrayValue *fray_list_edit_shift (FrayValue *root, const char *route, guint count, int direction,
                                 char **landed);
