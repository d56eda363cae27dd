/* A map from names to values: parameters, constants, stats, an inventory, or one level of a look-up table. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-refactor.h"
#include "model/fray-param-type.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define KEY_WIDTH 130
#define MOST_KEYS_SHOWN 400

static gboolean
is_lookup_table (FrayBinding *map)
{
  return map->kind.kind == FRAY_FIELD_ANY;
}

/* The type of the keys of this level of a look-up table, or of the level that is @deeper below it. The first
 * level is "values", and each one below takes the next of the table's keys. */
static const char *
lookup_key_type (FrayBinding *map, guint deeper)
{
  guint level = 0;

  for (const char *dot = strchr (map->path, '.'); dot; dot = strchr (dot + 1, '.'))
    level++;
  return fray_value_string (fray_value_at (fray_row_lookup (map->row, "keys"), level + deeper));
}

static gboolean
has_level_below (FrayBinding *map)
{
  return is_lookup_table (map) && lookup_key_type (map, 1);
}

/* The rows whose ids are its keys, or NULL where the keys are names of its own. */
static FrayValue *
key_rows (FrayBinding *map)
{
  FrayValue *root = fray_binding_root (map);

  if (is_lookup_table (map))
    return fray_type_text_values (root, lookup_key_type (map, 0));

  const char *table = fray_field_table (&(FrayField){ .kind = map->kind.kind, .detail = map->kind.detail });
  return table ? fray_value_get (root, table) : NULL;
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
  return map->kind.kind == FRAY_FIELD_STATS &&
         fray_row_get_shape (map->row) == fray_schema_table ("fighters");
}

static void
add_keys (GPtrArray *keys, FrayValue *map)
{
  for (guint i = 0; fray_value_key_at (map, i) && keys->len < MOST_KEYS_SHOWN; i++) {
    const char *key = fray_value_key_at (map, i);
    if (*key && !g_ptr_array_find_with_equal_func (keys, key, g_str_equal, NULL))
      g_ptr_array_add (keys, (gpointer) key);
  }
}

/* The keys that show with or without a value of the row's own: those that it inherits, or all of a fighter's
 * stats but the rare ones. */
static GPtrArray *
list_fixed_keys (FrayBinding *map)
{
  const FrayLineage *lineage = fray_row_get_lineage (map->row);
  GPtrArray *keys = g_ptr_array_new ();

  if (lists_every_stat (map))
    FRAY_VALUE_EACH (stat, key_rows (map))
      if (fray_stat_is_given (stat, map->kind.detail) && !fray_value_get_bool (stat, "rare"))
        g_ptr_array_add (keys, (gpointer) fray_value_get_string (stat, "id"));
  for (guint i = 1; i < lineage->length; i++)
    add_keys (keys, fray_value_get (lineage->rows[i], map->path));
  return keys;
}

static void
on_remove (FrayBinding *line)
{
  g_autoptr (GPtrArray) routes = g_ptr_array_new ();

  fray_editor_flush (line->editor);
  g_ptr_array_add (routes, (gpointer) fray_binding_route (line));
  if (line->kind.kind == FRAY_FIELD_LITERALS || line->kind.kind == FRAY_FIELD_TYPES)
    fray_refactor_delete (line->editor, line->widget, routes,
                          fray_path_set (fray_binding_root (line), fray_binding_route (line), NULL, NULL));
  else
    fray_binding_set (line, NULL);
}

/* For the "params" of a row, the rows of its table. Otherwise NULL. */
static FrayValue *
rows_sharing_params (FrayBinding *map)
{
  const char *route = fray_binding_route (map);
  g_autofree char *table = g_strndup (route, strcspn (route, "."));

  if (map->kind.kind != FRAY_FIELD_LITERALS || !g_str_equal (map->path, "params"))
    return NULL;
  return fray_value_get (fray_binding_root (map), table);
}

/* A value that the parameter or constant @key has somewhere, or NULL. */
static FrayValue *
find_example (FrayBinding *map, const char *key)
{
  FrayValue *root = fray_binding_root (map);

  if (rows_sharing_params (map))
    return fray_param_find_example (root, rows_sharing_params (map), key);
  return fray_value_get (fray_value_get (root, "constants"), key);
}

/* As fray_stat_like_literal(), for the value at @key. */
static FrayValue *
describe_literal (FrayBinding *map, const char *key)
{
  if (map->kind.kind != FRAY_FIELD_LITERALS)
    return NULL;
  return fray_stat_like_literal (fray_binding_root (map), find_example (map, key));
}

static GtkWidget *
value_new (FrayBinding *map, const char *route, const char *title, FrayValue *row)
{
  FrayInputKind kind = { fray_field_item_kind (map->kind.kind) };

  if (has_level_below (map)) {
    GtkWidget *level = fray_form_map_new (map->editor, route, title, &(FrayField){ .kind = FRAY_FIELD_ANY });
    return fray_widget_add_classes (level, "fold");
  }
  if (is_lookup_table (map)) {
    g_autoptr (FrayValue) result = fray_stat_like_result (fray_row_get_value (map->row));
    return fray_form_stat_value_new (map->editor, route, title, result);
  }
  if (map->kind.kind == FRAY_FIELD_STATS && row)
    return fray_form_stat_value_new (map->editor, route, title, row);

  g_autoptr (FrayValue) like = describe_literal (map, fray_route_last (route));
  if (like)
    kind = fray_input_kind_of_stat (like);

  GtkWidget *control = fray_form_control_new (map->editor, route, title, &kind);
  return defines_names (map) ? control : fray_form_line_new (title, NULL, control);
}

/* The value takes the focus, and not the name beside it. */
static GtkWidget *
open_line (FrayBinding *line, const char *route)
{
  return fray_form_first_focusable (line->body);
}

/* The name before a value, in a map that defines names. It can be renamed unless it is inherited. */
static GtkWidget *
name_new (FrayBinding *map, const char *route, const char *key, gboolean is_fixed)
{
  g_autofree char *title = g_strdup_printf (_ ("Name of %s"), key);
  gboolean is_wide = g_str_equal (fray_binding_route (map), "constants");
  GtkWidget *name = NULL;

  if (is_fixed)
    name = fray_title_new (key, "code field-title inherited");
  else
    name = fray_form_entry_new (map->editor, route, title, &(FrayInputKind){ FRAY_FIELD_ID }, NULL, TRUE);
  gtk_widget_set_size_request (name, is_wide ? 2 * KEY_WIDTH : KEY_WIDTH, -1);
  gtk_widget_set_valign (name, GTK_ALIGN_START);
  return name;
}

static void
on_inherit (FrayBinding *line)
{
  fray_editor_flush (line->editor);
  fray_binding_set (line, NULL);
}

static void
add_line_button (FrayBinding *line, const char *icon, const char *name, GCallback clicked)
{
  GtkWidget *button = fray_form_add_button (line, line->widget, icon, name, clicked);

  gtk_widget_add_css_class (button, "on-hover");
  gtk_widget_set_valign (button, GTK_ALIGN_START);
}

static GtkWidget *
line_new (FrayBinding *map, const char *key, gboolean is_fixed)
{
  g_autofree char *route = fray_route_key (fray_binding_route (map), key);
  FrayValue *row = fray_value_find (key_rows (map), key);
  const char *title = row && *fray_value_name (row) ? fray_value_name (row) : key;
  GtkWidget *widget = fray_widget_add_classes (fray_row_box_new (4), "item");
  FrayBinding *line = fray_binding_new (widget, map->editor, route, title, &map->kind);

  if (defines_names (map))
    fray_box_add (widget, name_new (map, route, key, is_fixed));
  line->body = fray_box_add (widget, value_new (map, route, title, row));
  gtk_widget_set_hexpand (line->body, TRUE);
  line->open = open_line;
  if (!is_fixed)
    add_line_button (line, "list-remove-symbolic", _ ("Remove"), G_CALLBACK (on_remove));
  else if (!lists_every_stat (map))
    add_line_button (line, "edit-undo-symbolic", _ ("Inherit"), G_CALLBACK (on_inherit));
  return widget;
}

static void
refresh_map (FrayBinding *map)
{
  g_autoptr (GPtrArray) keys = list_fixed_keys (map);
  guint fixed_count = keys->len;
  g_autoptr (GString) signature = g_string_new (NULL);
  /* The kinds and names of the stats shape its lines too. */
  gpointer stats = map->kind.kind == FRAY_FIELD_STATS ? key_rows (map) : NULL;

  add_keys (keys, fray_binding_value (map));
  g_string_printf (signature, "%u %p %d", fixed_count, stats, has_level_below (map));
  for (guint i = 0; i < keys->len; i++) {
    g_autoptr (FrayValue) like = describe_literal (map, keys->pdata[i]);
    g_string_append_printf (signature, "\n%s %s", (const char *) keys->pdata[i],
                            like ? fray_value_get_string (like, "kind") : "");
  }
  if (!fray_binding_is_stale (map, signature->str))
    return;
  fray_container_clear (map->body);
  for (guint i = 0; i < keys->len; i++)
    fray_box_add (map->body, line_new (map, keys->pdata[i], i < fixed_count));
  gtk_widget_set_visible (map->body, keys->len > 0);
}

/* A key past those that show is added on demand. */
static GtkWidget *
open_map (FrayBinding *map, const char *route)
{
  const char *own_route = fray_binding_route (map);

  if (g_str_equal (route, own_route))
    return NULL;
  for (GtkWidget *line = gtk_widget_get_first_child (map->body); line;
       line = gtk_widget_get_next_sibling (line))
    if (fray_route_within (route, fray_binding_route (fray_binding_of (line))))
      return NULL;

  const char *key = route + strlen (own_route) + 1;
  if (fray_value_get (fray_binding_value (map), key))
    fray_box_add (map->body, line_new (map, key, FALSE));
  return NULL;
}

/* Some value of the type that the row @stat has. */
static FrayValue *
any_value (FrayValue *root, FrayValue *stat)
{
  FrayInputKind kind = fray_input_kind_of_stat (stat);
  g_autoptr (GPtrArray) options = fray_input_kind_options (&kind, root);

  if (fray_input_kind_is_list (&kind))
    return fray_value_new_list ();
  if (options && options->len > 0)
    return fray_value_new_string (((FrayPickerOption *) options->pdata[0])->id);
  return kind.kind == FRAY_FIELD_BOOL ? fray_value_new_bool (FALSE) : fray_value_new_number (0);
}

/* An entrant's stat starts as its template has it. */
static FrayValue *
first_stat_value (FrayBinding *map, const char *key)
{
  FrayValue *root = fray_binding_root (map);
  FrayValue *stat = fray_value_find (key_rows (map), key);
  const char *template_id = fray_value_string (fray_row_lookup (map->row, "fighter"));
  FrayValue *template = fray_value_find (fray_value_get (root, "fighters"), template_id);
  FrayValue *value = fray_value_get (fray_value_get (template, "stats"), key);

  if (!value)
    value = fray_value_get (stat, "default");
  if (value)
    return fray_value_ref (value);
  return fray_value_get (stat, "per") ? fray_value_new_map () : any_value (root, stat);
}

static FrayValue *
first_result (FrayBinding *map)
{
  g_autoptr (FrayValue) result = fray_stat_like_result (fray_row_get_value (map->row));

  return any_value (fray_binding_root (map), result);
}

static FrayValue *
first_value (FrayBinding *map, const char *key)
{
  FrayValue *example = find_example (map, key);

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
    return has_level_below (map) ? fray_value_new_map () : first_result (map);
  default:
    return example ? fray_value_ref (example) : fray_value_new_number (0);
  }
}

static void
on_key_picked (GtkWidget *button, const char *typed, gpointer data)
{
  FrayBinding *map = data;
  g_autofree char *key =
    defines_names (map) && !fray_id_is_valid (typed) ? fray_id_from_name (typed, NULL) : g_strdup (typed);
  g_autofree char *route = fray_route_key (fray_binding_route (map), key);
  FrayValue *old = fray_binding_value (map);

  /* The whole map is set, since a path cannot spell a new key with a dot in it, such as 0.5. */
  if (!fray_value_get (old, key)) {
    FrayValue *grown =
      fray_value_kind (old) == FRAY_VALUE_MAP ? fray_value_copy (old) : fray_value_new_map ();
    fray_value_add (grown, key, first_value (map, key));
    fray_binding_set (map, grown);
  }
  fray_editor_reveal (map->editor, route);
}

/* The parameters that other rows of the table have, and this one lacks. */
static void
add_params_in_use (FrayBinding *map, GPtrArray *options)
{
  g_autoptr (GPtrArray) keys = list_fixed_keys (map);

  add_keys (keys, fray_binding_value (map));

  guint n_own = keys->len;
  FRAY_VALUE_EACH (row, rows_sharing_params (map))
    add_keys (keys, fray_value_get (row, "params"));
  for (guint i = n_own; i < keys->len; i++)
    fray_options_add (options, keys->pdata[i], NULL, NULL);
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

  FrayValue *constants = g_str_has_suffix (fray_binding_route (map), ".constants")
                           ? fray_value_get (fray_binding_root (map), "constants")
                           : NULL;
  for (guint i = 0; fray_value_key_at (constants, i); i++)
    fray_options_add (options, fray_value_key_at (constants, i), NULL, NULL);
  add_params_in_use (map, options);

  gboolean makes_names = defines_names (map) || (is_lookup_table (map) && !key_rows (map));
  fray_picker_show (button, NULL, map->title, options,
                    makes_names ? FRAY_NEW_NAMES_FIRST : FRAY_NEW_NAMES_NONE, on_key_picked, map);
}

static gboolean
can_add_keys (FrayBinding *map)
{
  if (!lists_every_stat (map))
    return TRUE;
  FRAY_VALUE_EACH (stat, key_rows (map))
    if (fray_value_get_bool (stat, "rare"))
      return TRUE;
  return FALSE;
}

GtkWidget *
fray_form_map_new (FrayEditor *editor, const char *route, const char *title, const FrayField *field)
{
  FrayInputKind kind = fray_input_kind_of_field (field);
  FrayBinding *map = fray_binding_new (fray_column_box_new (2), editor, route, title, &kind);

  map->open = open_map;
  if (field->kind == FRAY_FIELD_STATS)
    map->shown_table = "stats";
  /* Its levels depend on the table's keys. */
  map->shows_whole_pack = is_lookup_table (map);
  fray_form_make_section (map, field->help ? _ (field->help) : NULL,
                          can_add_keys (map) ? G_CALLBACK (on_add) : NULL);
  return fray_binding_start (map, refresh_map);
}
