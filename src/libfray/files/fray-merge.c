/* The three-way merge of two edits of a pack. */
#include "files/fray-merge.h"

/* One of the three versions of a map, or of a list of rows. */
typedef struct {
  FrayValue *value;
  GHashTable *children; /* By name. */
} Version;

static void
clear_version (Version *version)
{
  g_clear_pointer (&version->children, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Version, clear_version)

/* A map's key, or a row's id. */
static const char *
name_at (const FrayValue *container, guint index)
{
  const char *key = fray_value_key_at (container, index);
  return key ? key : fray_value_get_string (fray_value_at (container, index), "id");
}

/* FALSE unless @value is a container of this @kind whose children have a name each. NULL is an empty one. */
static gboolean
read_version (Version *version, FrayValue *value, FrayValueKind kind)
{
  *version = (Version){ value, g_hash_table_new (g_str_hash, g_str_equal) };
  FRAY_VALUE_EACH (child, value) {
    const char *name = name_at (value, child_index);
    if (!name || !g_hash_table_insert (version->children, (gpointer) name, child))
      return FALSE;
  }
  return !value || (kind >= FRAY_VALUE_LIST && fray_value_kind (value) == kind);
}

static FrayValue *
child_named (const Version *version, const char *name)
{
  return g_hash_table_lookup (version->children, name);
}

/* Whether the children that both have are in another order. */
static gboolean
is_reordered (const Version *one, const Version *other)
{
  guint next = 0;

  for (guint i = 0; i < fray_value_length (one->value); i++) {
    const char *name = name_at (one->value, i);
    if (!child_named (other, name))
      continue;
    while (!child_named (one, name_at (other->value, next)))
      next++;
    if (!g_str_equal (name, name_at (other->value, next++)))
      return TRUE;
  }
  return FALSE;
}

/* The names of both, in the order of @leading. One that only @other has stays after its neighbour there. */
static GPtrArray *
list_names (const Version *leading, const Version *other)
{
  g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal); /* In @other, from 1. */
  guint leading_length = fray_value_length (leading->value), other_length = fray_value_length (other->value);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < other_length; i++)
    g_hash_table_insert (positions, (gpointer) name_at (other->value, i), GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < other_length && !child_named (leading, name_at (other->value, i)); i++)
    g_ptr_array_add (names, (gpointer) name_at (other->value, i));
  for (guint i = 0; i < leading_length; i++) {
    const char *name = name_at (leading->value, i);
    guint next = GPOINTER_TO_UINT (g_hash_table_lookup (positions, name));
    g_ptr_array_add (names, (gpointer) name);
    for (; next > 0 && next < other_length && !child_named (leading, name_at (other->value, next)); next++)
      g_ptr_array_add (names, (gpointer) name_at (other->value, next));
  }
  return names;
}

static void
add_conflict (GPtrArray *conflicts, const GString *path)
{
  if (conflicts)
    g_ptr_array_add (conflicts, g_strdup (path->str));
}

static FrayValue *merge (FrayValue *base, FrayValue *ours, FrayValue *theirs, GString *path,
                         GPtrArray *conflicts);

static FrayValue *
merge_children (const Version *base, const Version *ours, const Version *theirs, GString *path,
                GPtrArray *conflicts)
{
  gboolean is_list = fray_value_kind (ours->value) == FRAY_VALUE_LIST;
  gboolean has_our_order = is_reordered (base, ours);
  g_autoptr (GPtrArray) names = has_our_order ? list_names (ours, theirs) : list_names (theirs, ours);
  FrayValue *merged = is_list ? fray_value_new_list () : fray_value_new_map ();
  gsize path_length = path->len;

  if (is_list && has_our_order && is_reordered (base, theirs) && is_reordered (ours, theirs))
    add_conflict (conflicts, path);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_string_append_printf (path, "%s%s", path_length > 0 ? "." : "", name);
    fray_value_add (merged, name,
                    merge (child_named (base, name), child_named (ours, name), child_named (theirs, name),
                           path, conflicts));
    g_string_truncate (path, path_length);
  }
  return merged;
}

/* NULL stands for what is not there, in the result too. */
static FrayValue *
merge (FrayValue *base, FrayValue *ours, FrayValue *theirs, GString *path, GPtrArray *conflicts)
{
  if (fray_value_equal (base, theirs))
    return fray_value_ref (ours);
  if (fray_value_equal (base, ours) || fray_value_equal (ours, theirs))
    return fray_value_ref (theirs);

  FrayValueKind kind = fray_value_kind (ours);
  g_auto (Version) base_version = { NULL };
  g_auto (Version) our_version = { NULL };
  g_auto (Version) their_version = { NULL };
  if (ours && theirs && read_version (&base_version, base, kind) && read_version (&our_version, ours, kind) &&
      read_version (&their_version, theirs, kind))
    return merge_children (&base_version, &our_version, &their_version, path, conflicts);
  add_conflict (conflicts, path);
  return fray_value_ref (ours);
}

FrayValue *
fray_value_merge (FrayValue *base, FrayValue *ours, FrayValue *theirs, GPtrArray *conflicts)
{
  g_autoptr (GString) path = g_string_new (NULL);
  return merge (base, ours, theirs, path, conflicts);
}
