/* Inserting and moving the items of a list. */
#include "model/fray-list-edit.h"

#include "model/fray-route.h"
#include "schema/fray-path.h"

FrayValue *
fray_list_edit_insert (FrayValue *root, const char *list, guint index, FrayValue *items)
{
  FrayValue *old = fray_path_get (root, list);
  FrayValue *copy = fray_value_kind (old) == FRAY_VALUE_LIST ? fray_value_copy (old) : fray_value_new_list ();

  index = MIN (index, fray_value_length (copy));
  FRAY_VALUE_EACH (item, items)
    fray_value_insert_at (copy, index + item_index, NULL, fray_value_ref (item));
  return fray_path_set (root, list, copy, NULL);
}

FrayValue *
fray_list_edit_shift (FrayValue *root, const char *route, guint count, int direction, char **landed)
{
  g_autofree char *list = fray_route_parent (route);
  FrayValue *items = fray_path_get (root, list);
  int first = fray_route_index (route);
  int neighbour = direction > 0 ? first + (int) count : first - 1;

  if (first < 0 || neighbour < 0 || MAX ((guint) neighbour + 1, first + count) > fray_value_length (items))
    return NULL;

  /* The neighbour goes to the other side of them. */
  FrayValue *moved = fray_value_copy (items);
  fray_value_remove_at (moved, neighbour);
  fray_value_insert_at (moved, direction > 0 ? (guint) first : first + count - 1, NULL,
                        fray_value_ref (fray_value_at (items, neighbour)));
  *landed = fray_route_item (list, first + direction);
  return fray_path_set (root, list, moved, NULL);
}

FrayValue *
fray_map_with (FrayValue *map, const char *key, FrayValue *value)
{
  FrayValue *copy = fray_value_kind (map) == FRAY_VALUE_MAP ? fray_value_copy (map) : fray_value_new_map ();

  if (value)
    fray_value_put (copy, key, value);
  else if (fray_value_get (copy, key))
    fray_value_remove_at (copy, fray_value_index (copy, key));
  return copy;
}

FrayValue *
fray_entrant_copy (FrayValue *entrant)
{
  if (fray_value_kind (entrant) == FRAY_VALUE_MAP)
    return fray_value_copy (entrant);

  FrayValue *map = fray_value_new_map ();
  fray_value_add (map, "fighter", fray_value_ref (entrant));
  return map;
}
