/* How a widget reads, writes and follows its place in a row. */
#include "app/form/fray-binding.h"

#include "schema/fray-path.h"

typedef struct {
  GObject *object; /* A reference, which also keeps the model from letting go of it. */
  gulong id;
} Handler;

static G_DEFINE_QUARK (fray_binding, binding)

  static void clear_handler (gpointer data)
{
  Handler *handler = data;

  g_signal_handler_disconnect (handler->object, handler->id);
  g_object_unref (handler->object);
}

static GArray *
handlers_new (void)
{
  GArray *handlers = g_array_new (FALSE, FALSE, sizeof (Handler));

  g_array_set_clear_func (handlers, clear_handler);
  return handlers;
}

static void
add_handler (GArray *handlers, gpointer object, const char *signal, GCallback callback, FrayBinding *binding)
{
  Handler handler = { g_object_ref (object), g_signal_connect_swapped (object, signal, callback, binding) };

  g_array_append_val (handlers, handler);
}

static void
binding_free (gpointer data)
{
  FrayBinding *binding = data;

  g_array_unref (binding->editor_handlers);
  g_array_unref (binding->model_handlers);
  g_object_unref (binding->row);
  g_object_unref (binding->editor);
  fray_value_unref (binding->kind.stat);
  g_free (binding->path);
  g_free (binding->route);
  g_free (binding->title);
  g_free (binding->signature);
  g_free (binding);
}

/* Following the model */

void
fray_binding_invalidate (FrayBinding *binding)
{
  binding->needs_refresh = TRUE;
}

/* The field of the row that the path is in. NULL for the whole row, and for a key that the schema lacks. */
static const FrayField *
find_field (FrayBinding *binding)
{
  g_autofree char *key = g_strndup (binding->path, strcspn (binding->path, "."));

  return fray_shape_field (fray_row_get_shape (binding->row), key);
}

/* A reference, or NULL. */
static FrayParameter *
find_parameter (GListModel *parameters, const char *id)
{
  for (guint i = 0; i < g_list_model_get_n_items (parameters); i++) {
    g_autoptr (FrayParameter) parameter = g_list_model_get_item (parameters, i);
    if (g_str_equal (fray_parameter_get_id (parameter), id))
      return g_steal_pointer (&parameter);
  }
  return NULL;
}

static void
watch (FrayBinding *binding, gpointer object, const char *signal)
{
  add_handler (binding->model_handlers, object, signal, G_CALLBACK (fray_binding_invalidate), binding);
}

static void
watch_key (FrayBinding *binding, FrayRow *row, const char *key)
{
  g_autofree char *signal = g_strconcat ("changed::", key, NULL);

  watch (binding, row, signal);
}

/* The lines of a map are bound to its parameters, so they are built again when those are other objects. */
static void
on_parameters_replaced (FrayBinding *binding)
{
  g_clear_pointer (&binding->signature, g_free);
  fray_binding_invalidate (binding);
}

static void
watch_parameters (FrayBinding *binding, const FrayField *field)
{
  GListModel *parameters = fray_row_get_parameters (binding->row, field->key);
  const char *dot = strchr (binding->path, '.');
  g_autoptr (FrayParameter) parameter = dot ? find_parameter (parameters, dot + 1) : NULL;

  if (parameter)
    watch (binding, parameter, "notify");
  else
    watch_key (binding, binding->row, field->key);
  if (!dot)
    add_handler (binding->model_handlers, parameters, "items-changed", G_CALLBACK (on_parameters_replaced),
                 binding);
}

static void
watch_model (FrayBinding *binding)
{
  FrayPack *pack = fray_editor_get_pack (binding->editor);
  const FrayField *field = find_field (binding);

  g_array_set_size (binding->model_handlers, 0);
  if (binding->shown_key)
    watch_key (binding, binding->row, binding->shown_key);
  else if (!field || binding->shows_whole_pack) /* A row tells only of the keys that the schema has. */
    watch (binding, pack, "notify::root");
  else if (field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_LITERALS)
    watch_parameters (binding, field);
  else
    watch_key (binding, binding->row, field->key);
  /* What a row inherits there changes with its parent. */
  if (binding->shown_key)
    watch_key (binding, binding->row, "extends");
  if (binding->shown_table)
    watch_key (binding, fray_pack_get_row (pack), binding->shown_table);
}

static void
refresh_now (FrayBinding *binding)
{
  binding->needs_refresh = FALSE;
  if (fray_binding_is_in_pack (binding))
    binding->refresh (binding);
}

static void
refresh_if_needed (FrayBinding *binding)
{
  if (binding->needs_refresh)
    refresh_now (binding);
}

/* A file that is read again has new objects. The one in the same place takes over, if there is one. */
static void
on_reloaded (FrayBinding *binding)
{
  const char *path = NULL;
  g_autoptr (FrayRow) row =
    fray_pack_find_row (fray_editor_get_pack (binding->editor), fray_binding_route (binding), &path);

  if (!fray_row_get_pack (binding->row) || !g_str_equal (path, binding->path))
    return;
  g_set_object (&binding->row, row);
  if (binding->refresh)
    watch_model (binding);
  fray_binding_invalidate (binding);
}

void
fray_binding_follow_editor (FrayBinding *binding, const char *signal, FrayBindingFunc callback)
{
  add_handler (binding->editor_handlers, binding->editor, signal, G_CALLBACK (callback), binding);
}

FrayBinding *
fray_binding_new (GtkWidget *widget, FrayEditor *editor, const char *route, const char *title,
                  const FrayInputKind *kind)
{
  FrayBinding *binding = g_new0 (FrayBinding, 1);
  const char *path = NULL;

  binding->widget = widget;
  binding->editor = g_object_ref (editor);
  binding->row = fray_pack_find_row (fray_editor_get_pack (editor), route, &path);
  binding->path = g_strdup (path);
  binding->route = g_strdup (route);
  binding->title = g_strdup (title);
  binding->kind = kind ? *kind : (FrayInputKind){ FRAY_FIELD_ANY };
  fray_value_ref (binding->kind.stat);
  binding->editor_handlers = handlers_new ();
  binding->model_handlers = handlers_new ();
  fray_binding_follow_editor (binding, "reloaded", on_reloaded);
  g_object_set_qdata_full (G_OBJECT (widget), binding_quark (), binding, binding_free);
  return binding;
}

FrayBinding *
fray_binding_of (gpointer widget)
{
  return g_object_get_qdata (widget, binding_quark ());
}

GtkWidget *
fray_binding_start (FrayBinding *binding, FrayBindingFunc refresh)
{
  binding->refresh = refresh;
  watch_model (binding);
  fray_binding_follow_editor (binding, "refresh", refresh_if_needed);
  if (binding->shows_problems)
    fray_binding_follow_editor (binding, "checked", refresh_now);
  refresh (binding);
  return binding->widget;
}

/* Reading and writing */

gboolean
fray_binding_is_in_pack (FrayBinding *binding)
{
  FrayPack *pack = fray_row_get_pack (binding->row);

  return pack && pack == fray_editor_get_pack (binding->editor);
}

const char *
fray_binding_route (FrayBinding *binding)
{
  g_autofree char *row = fray_row_dup_route (binding->row);

  if (!row)
    return binding->route;

  g_autofree char *route = *binding->path ? fray_route_key (row, binding->path) : g_strdup (row);
  if (!g_str_equal (route, binding->route)) {
    g_free (binding->route);
    binding->route = g_steal_pointer (&route);
  }
  return binding->route;
}

FrayValue *
fray_binding_root (FrayBinding *binding)
{
  return fray_editor_get_root (binding->editor);
}

FrayValue *
fray_binding_value (FrayBinding *binding)
{
  FrayPlace row = { .value = fray_row_get_value (binding->row), .shape = fray_row_get_shape (binding->row) };

  return fray_place_find_within (&row, binding->path).value;
}

/* Only for the keys of the pack and of its tables' rows. What a side leaves out, for one, may come from the
 * encounter that its own extends. */
static FrayValue *
find_schema_default (FrayBinding *binding)
{
  const FrayShape *shape = fray_row_get_shape (binding->row);
  gboolean is_outermost = shape == fray_schema_pack ();

  for (const FrayField *table = fray_schema_pack ()->fields; table->key; table++)
    is_outermost |= table->shape == shape;
  return is_outermost ? fray_field_default (fray_shape_field (shape, binding->path)) : NULL;
}

/* The one value that the row, or else an ancestor, gives to all the parts of the binding's stat; or NULL. */
static FrayValue *
find_value_for_all_parts (FrayBinding *binding)
{
  g_autofree char *whole = fray_route_parent (binding->path);
  FrayValue *value = fray_path_get (fray_row_get_value (binding->row), whole);

  if (!value)
    value = fray_row_get_inherited (binding->row, whole);
  return fray_value_kind (value) == FRAY_VALUE_MAP ? NULL : value;
}

FrayValue *
fray_binding_fallback (FrayBinding *binding)
{
  /* A list is inherited whole or not at all. */
  gboolean is_in_list = strchr (binding->path, '#') != NULL;
  FrayValue *value = is_in_list ? NULL : fray_row_get_inherited (binding->row, binding->path);

  if (!value && fray_value_get (binding->kind.stat, FRAY_KEY_PART))
    value = find_value_for_all_parts (binding);
  if (!value)
    value = find_schema_default (binding);
  if (!value)
    value = fray_value_get (binding->kind.stat, "default");
  return value;
}

FrayValue *
fray_binding_value_or_fallback (FrayBinding *binding)
{
  FrayValue *value = fray_binding_value (binding);

  return value ? value : fray_binding_fallback (binding);
}

void
fray_binding_set (FrayBinding *binding, FrayValue *value)
{
  if (fray_binding_is_in_pack (binding))
    fray_editor_set (binding->editor, fray_binding_route (binding), value);
  else
    fray_value_unref (value);
}

gboolean
fray_binding_is_stale (FrayBinding *binding, const char *signature)
{
  if (g_strcmp0 (binding->signature, signature) == 0)
    return FALSE;
  g_free (binding->signature);
  binding->signature = g_strdup (signature);
  return TRUE;
}
