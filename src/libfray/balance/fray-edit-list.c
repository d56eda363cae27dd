/* Walks two packs side by side. Rows are matched by their ids, and anything else by its key or position. */
#include "balance/fray-edit-list.h"

#include "schema/fray-children.h"
#include "syntax/fray-upgrade.h"

typedef struct {
  FrayValue *edits;
  GString *path;
} Walk;

static void compare (Walk *walk, FrayValue *before, FrayValue *after);

static void
add_edit (Walk *walk, FrayValue *before, FrayValue *after)
{
  FrayValue *edit = fray_value_append (walk->edits, fray_value_new_map ());

  fray_value_add_string (edit, "path", walk->path->str);
  fray_value_add (edit, "before", fray_value_ref (before));
  fray_value_add (edit, "after", fray_value_ref (after));
}

static void
compare_child (Walk *walk, const char *name, FrayValue *before, FrayValue *after)
{
  gsize length = walk->path->len;

  g_string_append_printf (walk->path, "%s%s", length > 0 ? "." : "", name);
  compare (walk, before, after);
  g_string_truncate (walk->path, length);
}

static gboolean
compare_by_name (Walk *walk, FrayValue *before, FrayValue *after)
{
  g_autoptr (GHashTable) old = fray_children_index (before);
  g_autoptr (GHashTable) new = fray_children_index (after);
  guint edits = fray_value_length (walk->edits);

  if (!old || !new)
    return FALSE;
  FRAY_VALUE_EACH (child, after) {
    const char *name = fray_child_name (after, child_index);
    compare_child (walk, name, g_hash_table_lookup (old, name), child);
  }
  FRAY_VALUE_EACH (child, before)
    if (!g_hash_table_contains (new, fray_child_name (before, child_index)))
      compare_child (walk, fray_child_name (before, child_index), child, NULL);
  if (edits < fray_value_length (walk->edits) || fray_value_kind (after) == FRAY_VALUE_MAP)
    return TRUE;

  /* Only the order can differ, and that matters to a battle. */
  g_autoptr (FrayValue) old_order = fray_value_new_list ();
  g_autoptr (FrayValue) new_order = fray_value_new_list ();
  FRAY_VALUE_EACH (child, after) {
    fray_value_append (old_order, fray_value_new_string (fray_child_name (before, child_index)));
    fray_value_append (new_order, fray_value_new_string (fray_child_name (after, child_index)));
  }
  compare (walk, old_order, new_order);
  return TRUE;
}

/* NULL if it is empty. */
static FrayValue *
slice (FrayValue *list, guint from, guint to)
{
  FrayValue *part = from < to ? fray_value_new_list () : NULL;

  for (guint i = from; i < to; i++)
    fray_value_append (part, fray_value_ref (fray_value_at (list, i)));
  return part;
}

static void
compare_by_position (Walk *walk, FrayValue *before, FrayValue *after)
{
  guint first = 0, old_end = fray_value_length (before), new_end = fray_value_length (after);

  if (old_end == new_end && fray_value_kind (fray_value_at (after, 0)) == FRAY_VALUE_MAP) {
    FRAY_VALUE_EACH (child, after) {
      g_autofree char *position = g_strdup_printf ("%u", child_index);
      compare_child (walk, position, fray_value_at (before, child_index), child);
    }
    return;
  }
  while (first < MIN (old_end, new_end) &&
         fray_value_equal (fray_value_at (before, first), fray_value_at (after, first)))
    first++;
  while (first < MIN (old_end, new_end) &&
         fray_value_equal (fray_value_at (before, old_end - 1), fray_value_at (after, new_end - 1))) {
    old_end--;
    new_end--;
  }
  g_autoptr (FrayValue) removed = slice (before, first, old_end);
  g_autoptr (FrayValue) added = slice (after, first, new_end);
  add_edit (walk, removed, added);
}

/* A table that only one of the packs has is listed row by row too. */
static gboolean
compare_with_no_rows (Walk *walk, FrayValue *before, FrayValue *after)
{
  FrayValue *rows = before ? before : after;
  gboolean is_table = !strchr (walk->path->str, '.') && fray_value_kind (rows) == FRAY_VALUE_LIST;

  if ((before && after) || !is_table)
    return FALSE;

  g_autoptr (FrayValue) none = fray_value_new_list ();
  return compare_by_name (walk, before ? before : none, after ? after : none);
}

static void
compare (Walk *walk, FrayValue *before, FrayValue *after)
{
  if (before == after || (before && after && fray_value_equal (before, after)))
    return;
  if (compare_with_no_rows (walk, before, after))
    return;
  FrayValueKind kind = fray_value_kind (after);
  if (fray_value_kind (before) != kind || (kind != FRAY_VALUE_MAP && kind != FRAY_VALUE_LIST))
    add_edit (walk, before, after);
  else if (!compare_by_name (walk, before, after))
    compare_by_position (walk, before, after);
}

FrayValue *
fray_edit_list_new (FrayValue *before, FrayValue *after)
{
  g_autoptr (FrayValue) old = fray_pack_upgrade (before, NULL);
  g_autoptr (FrayValue) new = fray_pack_upgrade (after, NULL);
  g_autoptr (GString) path = g_string_new (NULL);
  Walk walk = { fray_value_new_list (), path };

  compare (&walk, old, new);
  return walk.edits;
}
