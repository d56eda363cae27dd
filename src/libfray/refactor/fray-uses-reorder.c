/* Moving a parameter, with the arguments that formulas give for it by position. */
#include "base/fray-json.h"
#include "refactor/fray-uses.h"
#include "schema/fray-path.h"

/* Takes @pack. Swaps two neighbours in the list at @path, if they have the ids of those in @like. */
static FrayValue *
swap_rows (FrayValue *pack, const char *path, FrayValue *like, guint index)
{
  FrayValue *old = fray_path_get (pack, path);

  for (guint i = index; i <= index + 1; i++)
    if (!fray_value_at (old, i) || g_strcmp0 (fray_value_get_string (fray_value_at (old, i), "id"),
                                              fray_value_get_string (fray_value_at (like, i), "id")) != 0)
      return pack;
  g_autoptr (FrayValue) before = pack;
  FrayValue *rows = fray_value_copy (old);
  fray_value_remove_at (rows, index);
  fray_value_insert_at (rows, index + 1, NULL, fray_value_ref (fray_value_at (old, index)));
  return fray_path_set (before, path, rows, NULL);
}

/* The end of the argument that begins at @at: a comma or a closing bracket. */
static const char *
skip_argument (const char *at)
{
  for (int depth = 0; *at && (depth > 0 || !strchr (",)", *at)); at++)
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
  return at;
}

static char *
trimmed (const char *start, const char *end)
{
  return g_strstrip (g_strndup (start, end - start));
}

/* Whether the argument that begins at @at is given by name. No other formula has a colon outside brackets. */
static gboolean
is_named (const char *at)
{
  return at[strcspn (at, ":,()[")] == ':';
}

/* @text with the arguments @index and the next swapped, in the call whose name ends at byte @end. @fallback
 * stands in for a second that is left out. Where the first is the last that is given in order, and others
 * follow by name, it gets its @name instead. NULL if there is nothing to change. */
static char *
swap_arguments (const char *text, guint end, guint index, const char *name, FrayValue *fallback)
{
  const char *start = text + end + strspn (text + end, " \t\n");

  if (*start != '(')
    return NULL;
  for (guint i = 0; i < index; i++) {
    start = skip_argument (start + 1);
    if (*start != ',')
      return NULL;
  }
  const char *middle = skip_argument (start + 1),
             *stop = *middle == ',' ? skip_argument (middle + 1) : middle;
  g_autofree char *first = trimmed (start + 1, middle);
  g_autofree char *second = NULL;
  if (is_named (first))
    return NULL;
  if (stop > middle && is_named (middle + 1))
    return g_strdup_printf ("%.*s%s%s: %s%s", (int) (start + 1 - text), text, index > 0 ? " " : "", name,
                            first, middle);
  if (stop > middle)
    second = trimmed (middle + 1, stop);
  else if (fray_value_string (fallback))
    second = g_strdup (fray_value_string (fallback));
  else if (fallback)
    second = fray_json_write_line (fallback);
  if (!*first || !second)
    return NULL;
  return g_strdup_printf ("%.*s%s%s, %s%s", (int) (start + 1 - text), text, index > 0 ? " " : "", second,
                          first, stop);
}

FrayValue *
fray_uses_swap_params (FrayValue *pack, const char *list, guint index)
{
  const char *key = strrchr (list, '.');
  g_autofree char *owner = g_strndup (list, key - list);
  g_autoptr (GPtrArray) uses = fray_uses_find (pack, owner);
  FrayValue *params = fray_path_get (pack, list);
  FrayValue *fallback = fray_value_get (fray_value_get (fray_path_get (pack, owner), "defaults"),
                                        fray_value_get_string (fray_value_at (params, index + 1), "id"));
  const char *name = fray_value_get_string (fray_value_at (params, index), "id");

  if (!fray_value_at (params, index + 1))
    return NULL;
  FrayValue *changed = swap_rows (fray_value_ref (pack), list, params, index);
  /* From the last, so that those still to come keep their places. */
  for (guint i = uses->len; i-- > 0;) {
    const FrayUse *use = uses->pdata[i];
    const char *text = use->in_key ? NULL : fray_value_string (fray_path_get (changed, use->path));
    g_autofree char *swapped = text ? swap_arguments (text, use->end, index, name, fallback) : NULL;

    if (swapped) {
      g_autoptr (FrayValue) before = changed;
      changed = fray_path_set (before, use->path, fray_value_new_string (swapped), NULL);
    } else if (use->defines && g_str_has_suffix (use->path, ".id")) {
      /* Every row's rule of this name has the same parameters. */
      g_autofree char *other =
        g_strdup_printf ("%.*s%s", (int) (strlen (use->path) - strlen (".id")), use->path, key);
      changed = swap_rows (changed, other, params, index);
    }
  }
  return changed;
}
