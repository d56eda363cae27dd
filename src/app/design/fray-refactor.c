#include "app/design/fray-refactor.h"

#include "model/fray-error.h"
#include "model/fray-path.h"

#include <glib/gi18n.h>

FrayValue *
fray_refactor_rename (FrayValue *root, const char *route, const char *name, GError **error)
{
  g_autofree char *parent = fray_route_parent (route);
  FrayValue *siblings = fray_path_get (root, parent);

  if (!fray_id_is_valid (name) || fray_value_find (siblings, name)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _("“%s” is taken, or cannot be an id"), name);
    return NULL;
  }
  if (fray_route_index (route) >= 0) {
    g_autofree char *id = fray_route_key (route, "id");
    return fray_path_set (root, id, fray_value_new_string (name), error);
  }

  FrayValue *map = fray_value_new_map ();
  FRAY_VALUE_EACH (value, siblings) {
    const char *key = fray_value_key_at (siblings, value_index);
    fray_value_add (map, g_str_equal (key, fray_route_last (route)) ? name : key, fray_value_ref (value));
  }
  return fray_path_set (root, parent, map, error);
}

void
fray_refactor_delete (FrayEditor *editor, GtkWidget *parent, const GPtrArray *routes, FrayValue *without)
{
  fray_editor_edit (editor, without, _("Delete"));
}
