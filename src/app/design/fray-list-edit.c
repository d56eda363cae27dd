#include "app/design/fray-list-edit.h"

#include "app/design/fray-route.h"
#include "model/fray-path.h"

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

/* What @route becomes when the items of @list from position @first on have moved by @distance. */
static char *
follow (const char *route, const char *list, guint first, int distance)
{
  if (!fray_route_within (route, list) || !g_str_has_prefix (route + strlen (list), ".#"))
    return g_strdup (route);

  char *rest = NULL;
  guint position = (guint) g_ascii_strtoull (route + strlen (list) + 2, &rest, 10);
  return g_strdup_printf ("%s.#%u%s", list, position >= first ? position + distance : position, rest);
}

FrayValue *
fray_list_edit_move (FrayValue *root, const char *route, const char *list, guint index, char **landed)
{
  g_autoptr (FrayValue) items = fray_value_new_list ();
  if (!fray_value_append (items, fray_value_ref (fray_path_get (root, route))) ||
      fray_route_within (list, route))
    return NULL;

  index = MIN (index, fray_value_length (fray_path_get (root, list)));
  g_autoptr (FrayValue) doubled = fray_list_edit_insert (root, list, index, items);
  if (!doubled)
    return NULL;
  g_autofree char *copy = fray_route_item (list, index);
  g_autofree char *original = follow (route, list, index, 1);
  g_autofree char *source = fray_route_parent (original);
  *landed = follow (copy, source, fray_route_index (original), -1);
  return fray_path_set (doubled, original, NULL, NULL);
}

FrayValue *
fray_list_edit_shift (FrayValue *root, const char *route, int direction, char **landed)
{
  g_autofree char *list = fray_route_parent (route);
  int target = fray_route_index (route) + direction;

  if (target < 0 || (guint) target >= fray_value_length (fray_path_get (root, list)))
    return NULL;
  return fray_list_edit_move (root, route, list, target + (direction > 0), landed);
}
