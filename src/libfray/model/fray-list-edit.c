/* Inserting, removing and moving the items of a list. A move inserts a copy and then removes the original. */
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
fray_list_edit_get (FrayValue *root, const char *route, guint count)
{
  g_autofree char *list = fray_route_parent (route);
  FrayValue *all = fray_path_get (root, list), *items = fray_value_new_list ();

  for (guint i = 0; i < count; i++)
    fray_value_append (items, fray_value_ref (fray_value_at (all, fray_route_index (route) + i)));
  return items;
}

FrayValue *
fray_list_edit_remove (FrayValue *root, const char *route, guint count)
{
  g_autofree char *list = fray_route_parent (route);
  FrayValue *rest = fray_value_copy (fray_path_get (root, list));

  for (guint index = fray_route_index (route); count > 0 && index < fray_value_length (rest); count--)
    fray_value_remove_at (rest, index);
  return fray_path_set (root, list, rest, NULL);
}

gboolean
fray_list_edit_covers (const char *first, guint count, const char *route)
{
  g_autofree char *list = fray_route_parent (first);
  if (!fray_route_within (route, list) || !g_str_has_prefix (route + strlen (list), ".#"))
    return FALSE;
  return (guint) g_ascii_strtoull (route + strlen (list) + 2, NULL, 10) - fray_route_index (first) < count;
}

FrayValue *
fray_list_edit_move (FrayValue *root, const char *route, guint count, const char *list, guint index,
                     char **landed)
{
  g_autoptr (FrayValue) items = fray_list_edit_get (root, route, count);
  g_autofree char *home = fray_route_parent (route);
  guint first = fray_route_index (route);

  if (fray_value_length (items) < count || fray_list_edit_covers (route, count, list) ||
      (g_str_equal (home, list) && index > first && index < first + count))
    return NULL;

  index = MIN (index, fray_value_length (fray_path_get (root, list)));
  g_autoptr (FrayValue) doubled = fray_list_edit_insert (root, list, index, items);
  if (!doubled)
    return NULL;
  g_autofree char *copy = fray_route_item (list, index);
  g_autofree char *original = follow (route, list, index, (int) count);
  g_autofree char *source = fray_route_parent (original);
  *landed = follow (copy, source, fray_route_index (original), -(int) count);
  return fray_list_edit_remove (doubled, original, count);
}

FrayValue *
fray_list_edit_shift (FrayValue *root, const char *route, guint count, int direction, char **landed)
{
  g_autofree char *list = fray_route_parent (route);
  int neighbour = fray_route_index (route) + (direction > 0 ? (int) count : -1);

  if (neighbour < 0 || (guint) neighbour >= fray_value_length (fray_path_get (root, list)))
    return NULL;
  return fray_list_edit_move (root, route, count, list, neighbour + (direction > 0), landed);
}
