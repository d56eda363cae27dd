/* A map from names to values: parameters, constants, stats, an inventory, or one level of a look-up table. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-refactor.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define KEY_WIDTH 130
#define MOST_KEYS_SHOWN 400

/* A look-up table is "tables.#2.values", and each level below it takes the next of its keys. */
static const char *
lookup_key_type (FrayBinding *map, guint deeper)
{
  g_auto (GStrv) parts = g_strsplit (map->route, ".", -1);
  FrayValue *table =
    fray_value_at (fray_value_get (fray_binding_root (map), parts[0]), fray_route_index (parts[1]));
  return fray_value_string (
    fray_value_at (fray_value_get (table, "keys"), g_strv_length (parts) - 3 + deeper));
}

/* The rows whose ids are its keys, or NULL where the keys are names of its own. */
static FrayValue *
key_rows (FrayBinding *map)
{
  FrayValue *root = fray_binding_root (map);
  FrayFieldKind kind = map->kind.kind;

  if (kind != FRAY_FIELD_ANY)
    return fray_value_get (root, kind == FRAY_FIELD_STATS    ? "stats"
                                 : kind == FRAY_FIELD_ZONES  ? "zones"
                                 : kind == FRAY_FIELD_COUNTS ? map->kind.detail
                                                             : "");

  const char *type = lookup_key_type (map, 0);
  FrayValue *choice = fray_value_find (fray_value_get (root, "choices"), type);
  return fray_value_get (choice ? choice : fray_value_find (fray_value_get (root, "stats"), type), "values");
}

static gboolean
defines_names (FrayBinding *map)
{
  return map->kind.kind == FRAY_FIELD_TYPES || map->kind.kind == FRAY_FIELD_LITERALS ||
         map->kind.kind == FRAY_FIELD_BINDINGS;
}

static gboolean
lists_every_stat (FrayBinding *map)
{
  return map->kind.kind == FRAY_FIELD_STATS && fray_route_within (map->route, "fighters");
}

static void
add_keys (GPtrArray *keys, FrayValue *map)
{
  for (guint i = 0; fray_value_key_at (map, i) && keys->len < MOST_KEYS_SHOWN; i++)
    if (*fray_value_key_at (map, i) &&
        !g_ptr_array_find_with_equal_func (keys, fray_value_key_at (map, i), g_str_equal, NULL))
      g_ptr_array_add (keys, (gpointer) fray_value_key_at (map, i));
}

/* The keys that show with or without a value: inherited parameters, or all of a fighter's stats. */
static GPtrArray *
standing_keys (FrayBinding *map)
{
  FrayValue *root = fray_binding_root (map);
  GPtrArray *keys = g_ptr_array_new ();
  g_auto (GStrv) parts = g_strsplit (map->route, ".", -1);

  FRAY_VALUE_EACH (stat, lists_every_stat (map) ? key_rows (map) : NULL)
    if (fray_stat_is_given (stat, map->kind.detail))
      g_ptr_array_add (keys, (gpointer) fray_value_get_string (stat, "id"));
  if (g_strv_length (parts) == 3) {
    FrayValue *rows = fray_value_get (root, parts[0]),
              *row = fray_value_at (rows, fray_route_index (parts[1]));
    for (guint i = 0; i < FRAY_LONGEST_LINEAGE && (row = fray_row_value_parent (rows, row)); i++)
      add_keys (keys, fray_value_get (row, parts[2]));
  }
  return keys;
}

static void
on_remove (FrayBinding *line)
{
  g_autoptr (GPtrArray) routes = g_ptr_array_new ();

  fray_editor_flush (line->editor);
  g_ptr_array_add (routes, line->route);
  if (line->kind.kind == FRAY_FIELD_LITERALS || line->kind.kind == FRAY_FIELD_TYPES)
    fray_refactor_delete (line->editor, line->widget, routes,
                          fray_path_set (fray_binding_root (line), line->route, NULL, NULL));
  else
    fray_editor_set (line->editor, line->route, NULL);
}

static GtkWidget *
value_new (FrayBinding *map, const char *route, const char *title, FrayValue *row)
{
  FrayInputKind kind = { map->kind.kind == FRAY_FIELD_ANY ? FRAY_FIELD_NUMBER
                                                          : fray_field_item_kind (map->kind.kind) };

  if (map->kind.kind == FRAY_FIELD_ANY && lookup_key_type (map, 1))
    return fray_widget_add_classes (
      fray_form_map_new (map->editor, route, title, &(FrayField){ .kind = FRAY_FIELD_ANY }), "fold");
  if (map->kind.kind == FRAY_FIELD_STATS && row)
    kind = fray_input_kind_of_stat (row);

  GtkWidget *control = fray_form_control_new (map->editor, route, title, &kind);
  return defines_names (map) ? control : fray_form_line_new (title, NULL, control);
}

/* The value takes the focus, and not the name beside it. */
static GtkWidget *
open_line (FrayBinding *line, const char *route)
{
  return fray_form_first_focusable (line->body);
}

static GtkWidget *
line_new (FrayBinding *map, const char *key, gboolean standing)
{
  g_autofree char *route = fray_route_key (map->route, key);
  FrayValue *row = fray_value_find (key_rows (map), key);
  const char *title = row && *fray_value_name (row) ? fray_value_name (row) : key;
  FrayBinding *line = fray_binding_new (fray_widget_add_classes (fray_row_box_new (4), "item"), map->editor,
                                        route, title, &map->kind);
  GtkWidget *value = value_new (map, route, title, row);

  if (defines_names (map)) {
    g_autofree char *name = g_strdup_printf (_ ("Name of %s"), key);
    GtkWidget *head = standing ? fray_title_new (key, "code field-title inherited")
                               : fray_form_entry_new (map->editor, route, name,
                                                      &(FrayInputKind){ FRAY_FIELD_ID }, NULL, TRUE);
    g_object_set (fray_box_add (line->widget, head), "width-request",
                  g_str_equal (map->route, "constants") ? 2 * KEY_WIDTH : KEY_WIDTH, "valign",
                  GTK_ALIGN_START, NULL);
  }
  gtk_widget_set_hexpand (fray_box_add (line->widget, value), TRUE);
  line->body = value;
  line->open = open_line;
  if (!lists_every_stat (map) || !standing) {
    GtkWidget *remove =
      fray_binding_add_button (line, line->widget, standing ? "edit-undo-symbolic" : "list-remove-symbolic",
                               standing ? _ ("Inherit") : _ ("Remove"), G_CALLBACK (on_remove));
    gtk_widget_set_valign (fray_widget_add_classes (remove, "on-hover"), GTK_ALIGN_START);
  }
  if (standing)
    line->kind.kind = FRAY_FIELD_ANY;
  return line->widget;
}

static void
refresh_map (FrayBinding *map)
{
  g_autoptr (GPtrArray) keys = standing_keys (map);
  guint standing = keys->len;
  g_autoptr (GString) signature = g_string_new (NULL);

  add_keys (keys, fray_binding_value (map));
  /* The kinds and names of stats shape its lines too. */
  g_string_printf (signature, "%u %p %d", standing,
                   map->kind.kind == FRAY_FIELD_STATS ? (gpointer) key_rows (map) : NULL,
                   map->kind.kind == FRAY_FIELD_ANY && lookup_key_type (map, 1));
  for (guint i = 0; i < keys->len; i++)
    g_string_append (g_string_append_c (signature, '\n'), keys->pdata[i]);
  if (!fray_binding_is_stale (map, signature->str))
    return;
  fray_container_clear (map->body);
  for (guint i = 0; i < keys->len; i++)
    fray_box_add (map->body, line_new (map, keys->pdata[i], i < standing));
  gtk_widget_set_visible (map->body, keys->len > 0);
}

/* A key past those that show is added on demand. */
static GtkWidget *
open_map (FrayBinding *map, const char *route)
{
  GtkWidget *line = gtk_widget_get_first_child (map->body);

  while (line && !fray_route_within (route, fray_binding_of (line)->route))
    line = gtk_widget_get_next_sibling (line);
  if (!line && !g_str_equal (route, map->route) &&
      fray_value_get (fray_binding_value (map), route + strlen (map->route) + 1))
    fray_box_add (map->body, line_new (map, route + strlen (map->route) + 1, FALSE));
  return NULL;
}

static FrayValue *
first_stat_value (FrayBinding *map, const char *key)
{
  FrayValue *root = fray_binding_root (map), *stat = fray_value_find (key_rows (map), key);
  g_autofree char *owner = fray_route_parent (map->route);
  g_autofree char *template_route = fray_route_key (owner, "fighter");
  FrayValue *template = fray_value_find (fray_value_get (root, "fighters"),
                                         fray_value_string (fray_path_get (root, template_route)));
  FrayValue *value = fray_value_get (fray_value_get (template, "stats"), key);
  FrayInputKind kind = fray_input_kind_of_stat (stat);
  g_autoptr (GPtrArray) options = fray_input_kind_options (&kind, root);

  if (value || fray_value_get (stat, "default"))
    return fray_value_ref (value ? value : fray_value_get (stat, "default"));
  if (options && options->len)
    return fray_value_new_string (((FrayPickerOption *) options->pdata[0])->id);
  return kind.kind == FRAY_FIELD_BOOL ? fray_value_new_bool (FALSE) : fray_value_new_number (0);
}

static FrayValue *
first_value (FrayBinding *map, const char *key)
{
  FrayValue *constant = fray_value_get (fray_value_get (fray_binding_root (map), "constants"), key);

  switch (map->kind.kind) {
  case FRAY_FIELD_STATS:
    return first_stat_value (map, key);
  case FRAY_FIELD_TYPES:
    return fray_value_new_string ("number");
  case FRAY_FIELD_ZONES:
    return fray_value_new_list ();
  case FRAY_FIELD_COUNTS:
    return fray_value_new_number (1);
  case FRAY_FIELD_ANY:
    return lookup_key_type (map, 1) ? fray_value_new_map () : fray_value_new_number (1);
  default:
    return constant ? fray_value_ref (constant) : fray_value_new_number (0);
  }
}

static void
on_key_picked (GtkWidget *button, const char *typed, gpointer data)
{
  FrayBinding *map = data;
  g_autofree char *key =
    defines_names (map) && !fray_id_is_valid (typed) ? fray_id_from_name (typed, NULL) : g_strdup (typed);
  g_autofree char *route = fray_route_key (map->route, key);
  FrayValue *old = fray_binding_value (map);

  /* The whole map is set, since a path cannot spell a new key with a dot in it, such as 0.5. */
  if (!fray_value_get (old, key)) {
    FrayValue *grown =
      fray_value_kind (old) == FRAY_VALUE_MAP ? fray_value_copy (old) : fray_value_new_map ();
    fray_value_add (grown, key, first_value (map, key));
    fray_editor_set (map->editor, map->route, grown);
  }
  fray_editor_reveal (map->editor, route);
}

static void
on_add (FrayBinding *map, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();

  fray_editor_flush (map->editor);
  FRAY_VALUE_EACH (row, key_rows (map))
    if (!fray_value_get (fray_binding_value (map), fray_row_value_id (row)) &&
        (map->kind.kind != FRAY_FIELD_STATS || fray_stat_is_given (row, map->kind.detail)))
      fray_options_add (options, fray_row_value_id (row), fray_value_name (row), NULL);

  FrayValue *constants = g_str_has_suffix (map->route, ".constants")
                           ? fray_value_get (fray_binding_root (map), "constants")
                           : NULL;
  for (guint i = 0; fray_value_key_at (constants, i); i++)
    fray_options_add (options, fray_value_key_at (constants, i), NULL, NULL);

  gboolean makes_names = defines_names (map) || (map->kind.kind == FRAY_FIELD_ANY && !key_rows (map));
  fray_picker_show (button, NULL, map->title, options,
                    makes_names ? FRAY_NEW_NAMES_FIRST : FRAY_NEW_NAMES_NONE, on_key_picked, map);
}

GtkWidget *
fray_form_map_new (FrayEditor *editor, const char *route, const char *title, const FrayField *field)
{
  FrayInputKind kind = fray_input_kind_of_field (field);
  FrayBinding *map = fray_binding_new (fray_column_box_new (2), editor, route, title, &kind);

  map->open = open_map;
  fray_form_make_section (map, field->help ? _ (field->help) : NULL,
                          lists_every_stat (map) ? NULL : G_CALLBACK (on_add));
  return fray_binding_start (map, refresh_map);
}
