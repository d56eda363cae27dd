/* Names and indexes the children of a value. */
#include "schema/fray-children.h"

const char *
fray_child_name (FrayValue *container, guint index)
{
  const char *key = fray_value_key_at (container, index);

  return key ? key : fray_value_get_string (fray_value_at (container, index), "id");
}

GHashTable *
fray_children_index (FrayValue *container)
{
  g_autoptr (GHashTable) children = g_hash_table_new (g_str_hash, g_str_equal);

  FRAY_VALUE_EACH (child, container) {
    const char *name = fray_child_name (container, child_index);
    if (!name || !g_hash_table_insert (children, (gpointer) name, child))
      return NULL;
  }
  return g_steal_pointer (&children);
}
