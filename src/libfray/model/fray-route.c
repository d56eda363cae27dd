/* Turning paths into routes and back, and describing routes to people. */
#include "model/fray-route.h"

#include "model/fray-route-text.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

GHashTable *
fray_route_cache_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
}

static int
index_of (FrayValue *list, const char *part, GHashTable *cache)
{
  if (*part == '#')
    return fray_path_position (part);

  GHashTable *ids = g_hash_table_lookup (cache, list);
  if (!ids) {
    ids = g_hash_table_new (g_str_hash, g_str_equal);
    for (guint i = fray_value_length (list); i > 0; i--) {
      FrayValue *row = fray_value_at (list, i - 1);
      const char *id = fray_row_value_id (row);
      if (id && (fray_value_kind (row) == FRAY_VALUE_MAP || fray_path_position (id) < 0))
        g_hash_table_insert (ids, (gpointer) id, GUINT_TO_POINTER (i));
    }
    g_hash_table_insert (cache, list, ids);
  }
  int found = GPOINTER_TO_INT (g_hash_table_lookup (ids, part));
  return found ? found - 1 : fray_path_position (part);
}

/* Appends one part of a path. @index is its position where @parent is a list, and otherwise -1. */
typedef void (*Writer) (GString *text, const FrayPlace *parent, const char *part, int index);

/* Walks along @path, and joins what @write makes of each part with @between. */
static char *
rewrite (FrayValue *root, const char *path, GHashTable *cache, const char *between, Writer write)
{
  g_autoptr (GHashTable) own = cache ? g_hash_table_ref (cache) : fray_route_cache_new ();
  g_auto (GStrv) parts = g_strsplit (path ? path : "", ".", -1);
  GString *text = g_string_new (NULL);
  FrayPlace place = fray_place_root (root);

  for (guint i = 0; parts[i]; i++) {
    gboolean in_list = fray_value_kind (place.value) == FRAY_VALUE_LIST;
    int index = in_list ? index_of (place.value, parts[i], own) : -1;
    g_string_append (text, i ? between : "");
    write (text, &place, parts[i], index);

    FrayValue *child = in_list ? fray_value_at (place.value, index) : fray_value_get (place.value, parts[i]);
    place = fray_place_child (&place, parts[i], child);
  }
  return g_string_free (text, FALSE);
}

static void
write_position (GString *text, const FrayPlace *parent, const char *part, int index)
{
  if (index >= 0)
    g_string_append_printf (text, "#%d", index);
  else
    g_string_append (text, part);
}

char *
fray_route_from_path (FrayValue *root, const char *path, GHashTable *cache)
{
  return rewrite (root, path, cache, ".", write_position);
}

static gboolean
holds_rows_with_ids (const FrayPlace *place)
{
  return place->field && place->field->kind == FRAY_FIELD_ROWS &&
         fray_shape_field (place->field->shape, "id");
}

static void
write_id (GString *text, const FrayPlace *parent, const char *part, int index)
{
  const char *id =
    holds_rows_with_ids (parent) ? fray_row_value_id (fray_value_at (parent->value, index)) : NULL;
  int first = fray_value_index (parent->value, id);
  gboolean id_finds_it = fray_id_is_valid (id) && (first < 0 || first == index);

  if (index >= 0 && id_finds_it)
    g_string_append (text, id);
  else if (index >= 0)
    g_string_append_printf (text, holds_rows_with_ids (parent) ? "#%d" : "%d", index);
  else
    g_string_append (text, part);
}

char *
fray_route_to_path (FrayValue *root, const char *route)
{
  return rewrite (root, route, NULL, ".", write_id);
}

static void
write_title (GString *text, const FrayPlace *parent, const char *part, int index)
{
  FrayValue *row = holds_rows_with_ids (parent) ? fray_value_at (parent->value, index) : NULL;
  const FrayField *field = parent->shape ? fray_shape_field (parent->shape, part) : NULL;

  if (fray_row_value_id (row))
    g_string_append (text, fray_value_string (row) ? fray_value_string (row) : fray_value_name (row));
  else if (index >= 0)
    g_string_append_printf (text, "%d", index + 1);
  else
    g_string_append (text, field ? fray_field_title (field) : part);
}

char *
fray_route_describe (FrayValue *root, const char *route)
{
  g_auto (FrayTextPlace) place = { 0 };

  if (!route || !*route)
    return g_strdup (_ ("Game"));
  if (!fray_text_place_find (root, route, &place))
    return rewrite (root, route, NULL, " › ", write_title);

  g_autofree char *title = rewrite (root, place.route, NULL, " › ", write_title);
  if (place.field->kind != FRAY_FIELD_STEPS)
    return g_steal_pointer (&title);
  return g_strdup_printf (_ ("%s, line %u"), title, fray_text_place_get_line (&place));
}

/* The place itself may be a field that is left out. */
static gboolean
is_in_a_row (FrayValue *root, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 3);
  return fray_value_find (fray_value_get (root, parts[0]), parts[1]) != NULL;
}

static gboolean
retell_path (const GMatchInfo *match, GString *text, gpointer root)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *path = g_match_info_fetch (match, 1);

  if (is_in_a_row (root, path)) {
    g_autofree char *route = fray_route_from_path (root, path, NULL);
    g_autofree char *place = fray_route_describe (root, route);
    /* After a comma comes the column. */
    if (g_str_has_suffix (whole, ": "))
      g_string_append_printf (text, _ ("%s: %s"), place, "");
    else
      g_string_append_printf (text, "%s%s", place, whole + strlen (path));
  } else {
    g_string_append (text, whole);
  }
  return FALSE;
}

char *
fray_route_retell (FrayValue *root, const char *message)
{
  g_autoptr (GRegex) paths =
    g_regex_new ("(?<=^|: |：)([a-z]+(?:\\.[\\w#]+)+)(: |, |，)", G_REGEX_MULTILINE, 0, NULL);
  char *retold = g_regex_replace_eval (paths, message, -1, 0, 0, retell_path, root, NULL);

  return retold ? retold : g_strdup (message);
}

char *
fray_route_item (const char *list, guint index)
{
  return g_strdup_printf ("%s.#%u", list, index);
}

char *
fray_route_key (const char *parent, const char *key)
{
  return g_strconcat (parent, *parent ? "." : "", key, NULL);
}

char *
fray_route_parent (const char *route)
{
  const char *dot = strrchr (route, '.');
  return g_strndup (route, dot ? dot - route : 0);
}

const char *
fray_route_last (const char *route)
{
  const char *dot = strrchr (route, '.');
  return dot ? dot + 1 : route;
}

int
fray_route_index (const char *route)
{
  return *fray_route_last (route) == '#' ? fray_path_position (fray_route_last (route)) : -1;
}

gboolean
fray_route_within (const char *route, const char *ancestor)
{
  gsize length = strlen (ancestor);
  return strncmp (route, ancestor, length) == 0 && (!length || !route[length] || route[length] == '.');
}
