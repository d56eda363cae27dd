/* The commands on columns: stats, parameters and derived columns. */
#include "app/table/fray-table-view-private.h"

#include "app/editing/fray-refactor.h"
#include "app/table/fray-derived.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

static const char *const stat_kinds[] = { "number", "pool", "pool", "flag", "choice" };
#define HEALTH_KIND 1

/* A dialog with a name and a value, which says at once what is wrong with them. */
typedef struct Prompt Prompt;
struct Prompt {
  FrayTableView *view;
  /* The pack as it would be, or NULL. Sets `column` to the route of the column within a row. */
  FrayValue *(*build) (Prompt *prompt, const char *name, const char *value, GError **error);
  char *old_key; /* When a column is being edited. */
  const char *label;
  GtkWidget *dialog, *name, *value, *kind, *message;
  char *column;
};

static const char *
text_of (GtkWidget *entry)
{
  return gtk_editable_get_text (GTK_EDITABLE (entry));
}

static FrayValue *
try_prompt (Prompt *prompt, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (text_of (prompt->name)));
  g_clear_pointer (&prompt->column, g_free);
  return *name && prompt->view->table ? prompt->build (prompt, name, text_of (prompt->value), error) : NULL;
}

static void
on_prompt_changed (Prompt *prompt)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) root = try_prompt (prompt, &error);

  /* It was only a trial. */
  if (prompt->view->table)
    fray_refactor_commit (prompt->view->editor, prompt->dialog, NULL, prompt->view->table->later, NULL);
  fray_dialogs_enable_response (prompt->dialog, "done", root != NULL);
  gtk_label_set_text (GTK_LABEL (prompt->message), error ? error->message : "");
}

static void
on_prompt_answered (GtkWidget *widget, const char *response, gpointer data)
{
  Prompt *prompt = data;
  FrayTableView *self = prompt->view;
  guint line = 0;

  if (g_str_equal (response, "done") && self->table &&
      fray_table_view_apply (self, try_prompt (prompt, NULL), prompt->label, NULL)) {
    fray_grid_get_cursor (self->grid, &line, NULL);
    fray_grid_set_cursor (self->grid, line, MAX (fray_table_find_column (self->table, prompt->column), 0),
                          FALSE);
  }
  gtk_widget_grab_focus (widget);
  g_signal_handlers_disconnect_by_data (prompt->name, prompt);
  g_signal_handlers_disconnect_by_data (prompt->value, prompt);
  if (prompt->kind)
    g_signal_handlers_disconnect_by_data (prompt->kind, prompt);
  g_free (prompt->old_key);
  g_free (prompt->column);
  g_free (prompt);
}

static GtkWidget *
add_entry (GtkWidget *box, const char *title, const char *text)
{
  fray_box_add (box, fray_label_new (title, "caption-heading"));
  GtkWidget *entry = fray_box_add (
    box, g_object_new (GTK_TYPE_ENTRY, "text", text ? text : "", "activates-default", TRUE, NULL));
  fray_widget_set_name (entry, title);
  return entry;
}

/* With no @value_title, it asks for a name alone. */
static void
show_prompt (Prompt about, const char *body, const char *value_title, const char *value)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "done", about.old_key ? _ ("_Apply") : _ ("_Add"),
                                       ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  Prompt *prompt = g_memdup2 (&about, sizeof about);
  GtkWidget *box = fray_column_box_new (6);

  prompt->name = add_entry (box, _ ("Name"), prompt->old_key);
  if (prompt->kind) {
    fray_box_add (box, fray_label_new (_ ("Kind"), "caption-heading"));
    fray_widget_set_name (fray_box_add (box, prompt->kind), _ ("Kind"));
    g_signal_connect_swapped (prompt->kind, "notify::selected", G_CALLBACK (on_prompt_changed), prompt);
  }
  prompt->value = add_entry (box, value_title ? value_title : "", value);
  gtk_widget_set_visible (prompt->value, value_title != NULL);
  prompt->message = fray_box_add (box, fray_wrapped_label_new (NULL, "caption error"));
  prompt->dialog = fray_dialogs_ask (GTK_WIDGET (prompt->view), prompt->label, body, box, responses,
                                     on_prompt_answered, prompt);
  g_signal_connect_swapped (prompt->name, "changed", G_CALLBACK (on_prompt_changed), prompt);
  g_signal_connect_swapped (prompt->value, "changed", G_CALLBACK (on_prompt_changed), prompt);
  on_prompt_changed (prompt);
  gtk_widget_grab_focus (prompt->name);
}

static gboolean
is_free (Prompt *prompt, const char *key, FrayValue *siblings, GError **error)
{
  if (g_strcmp0 (key, prompt->old_key) == 0 ||
      (fray_table_find_column (prompt->view->table, prompt->column) < 0 && !fray_value_find (siblings, key)))
    return TRUE;
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("There is already one named “%s”"), key);
  return FALSE;
}

static const FrayField *
own_field (FrayTableView *self, const char *key, FrayFieldKind kind)
{
  const FrayField *field = fray_shape_field (self->table->field->shape, key);
  return field && field->kind == kind ? field : NULL;
}

static FrayValue *
choice_values_new (const char *text)
{
  g_auto (GStrv) names = g_strsplit (text, ",", -1);
  FrayValue *values = fray_value_new_list ();

  for (guint i = 0; names[i]; i++) {
    if (!*g_strstrip (names[i]))
      continue;
    g_autofree char *id = fray_id_from_name (names[i], values);
    FrayValue *value = fray_value_append (values, fray_value_new_map ());
    fray_value_add_string (value, "id", id);
    fray_value_add_string (value, "name", names[i]);
  }
  return values;
}

static FrayValue *
build_stat (Prompt *prompt, const char *name, const char *text, GError **error)
{
  FrayValue *root = prompt->view->table->root, *value = NULL;
  guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (prompt->kind));
  const char *kind = stat_kinds[chosen];
  g_autofree char *id = fray_id_from_name (name, NULL);
  g_autoptr (FrayValue) stats = fray_value_new_list ();
  FrayValue *stat = fray_value_append (stats, fray_value_new_map ());

  prompt->column = fray_route_key ("stats", id);
  if (!is_free (prompt, id, fray_value_get (root, "stats"), error))
    return NULL;
  fray_value_add_string (stat, "id", id);
  fray_value_add_string (stat, "name", name);
  if (kind != stat_kinds[0])
    fray_value_add_string (stat, "kind", kind);

  if (chosen == HEALTH_KIND)
    fray_value_add (stat, "health", fray_value_new_bool (TRUE));

  FrayInputKind of_value = fray_input_kind_of_stat (stat);
  if (g_str_equal (kind, "choice"))
    value = fray_value_ref (
      fray_value_get (fray_value_at (fray_value_add (stat, "values", choice_values_new (text)), 0), "id"));
  else if (!fray_input_kind_parse (&of_value, root, text, &value, error))
    return NULL;
  fray_value_add (stat, "default", value);
  return fray_list_edit_insert (root, "stats", G_MAXUINT, stats);
}

/* A parameter is a column as soon as one row has it. */
static FrayValue *
build_param (Prompt *prompt, const char *name, const char *text, GError **error)
{
  FrayTable *table = prompt->view->table;
  g_autofree char *id = fray_id_from_name (name, NULL);
  g_autofree char *row = fray_table_view_dup_route (prompt->view);
  FrayValue *value = NULL;

  prompt->column = fray_route_key ("params", id);
  if (!row || !is_free (prompt, id, NULL, error) ||
      !fray_input_kind_parse (&(FrayInputKind){ FRAY_FIELD_LITERAL }, table->root, *text ? text : "0", &value,
                              error))
    return NULL;
  g_autofree char *route = fray_route_key (row, prompt->column);
  return fray_path_set (table->root, route, value, error);
}

static void
add_column (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);

  fray_editor_flush (self->editor);
  if (own_field (self, "params", FRAY_FIELD_LITERALS)) {
    show_prompt ((Prompt){ self, build_param, NULL, _ ("Add a Parameter") },
                 _ ("The current row gets it, and its formulas can use the name."), _ ("Value"), NULL);
    return;
  }
  GtkWidget *kinds = gtk_drop_down_new_from_strings (
    (const char *[]){ _ ("Number"), _ ("Health, which damage drains"), _ ("Pool, which fills and drains"),
                      _ ("Yes or no"), _ ("Choice"), NULL });
  show_prompt ((Prompt){ self, build_stat, NULL, _ ("Add a Stat"), .kind = kinds },
               _ ("Every fighter has it. For a choice, list its values with commas between them."),
               _ ("Default"), NULL);
}

static char *
derived_route (FrayTable *table)
{
  return fray_route_key (FRAY_DERIVED_KEY, table->field->key);
}

static FrayValue *
build_derived (Prompt *prompt, const char *name, const char *formula, GError **error)
{
  FrayTable *table = prompt->view->table;
  g_autofree char *key = fray_id_is_valid (name) ? g_strdup (name) : fray_id_from_name (name, NULL);
  g_autofree char *route = derived_route (table);
  g_autofree char *old_column = prompt->old_key ? fray_route_key (FRAY_DERIVED_KEY, prompt->old_key) : NULL;
  FrayValue *old = fray_path_get (table->root, route);

  prompt->column = fray_route_key (FRAY_DERIVED_KEY, key);
  if (!*formula || !is_free (prompt, key, NULL, error))
    return NULL;

  FrayDerived *derived = fray_derived_new (
    table, old_column ? (guint) fray_table_find_column (table, old_column) : table->columns->len, formula);
  gboolean sound = !fray_derived_get_error (derived);
  if (!sound)
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, fray_derived_get_error (derived));
  fray_derived_free (derived);
  if (!sound)
    return NULL;

  FrayValue *columns = fray_value_new_map ();
  for (guint i = 0; fray_value_key_at (old, i); i++) {
    const char *other = fray_value_key_at (old, i), *text = fray_value_string (fray_value_at (old, i));
    g_autofree char *renamed =
      prompt->old_key && text ? fray_derived_rename (text, prompt->old_key, key) : NULL;
    fray_value_add (columns, g_strcmp0 (other, prompt->old_key) == 0 ? key : other,
                    renamed ? fray_value_new_string (renamed) : fray_value_ref (fray_value_at (old, i)));
  }
  fray_value_put (columns, key, fray_value_new_string (formula));
  return fray_path_set (table->root, route, columns, error);
}

static void
show_derived_prompt (FrayTableView *self, const FrayTableColumn *column)
{
  show_prompt (
    (Prompt){ self, build_derived, column ? g_strdup (column->key) : NULL,
              column ? _ ("Edit the Derived Column") : _ ("Add a Derived Column") },
    _ ("It is worked out from the ids of other columns, as in power / cost. Battles do not read it."),
    _ ("Formula"), column ? column->help : NULL);
}

static void
add_derived (GtkWidget *widget, const char *action, GVariant *parameter)
{
  fray_editor_flush (FRAY_TABLE_VIEW (widget)->editor);
  show_derived_prompt (FRAY_TABLE_VIEW (widget), NULL);
}

/* Where each row that gives the column a value has it. */
static GPtrArray *
cell_routes (FrayTable *table, const char *group, const char *key)
{
  GPtrArray *routes = g_ptr_array_new_with_free_func (g_free);
  FRAY_VALUE_EACH (row, table->rows)
    if (fray_value_get (fray_value_get (row, group), key))
      g_ptr_array_add (routes, g_strdup_printf ("%s.#%u.%s.%s", table->field->key, row_index, group, key));
  return routes;
}

static FrayValue *
build_renamed_param (Prompt *prompt, const char *name, const char *unused, GError **error)
{
  FrayTable *table = prompt->view->table;
  g_autoptr (GPtrArray) routes = cell_routes (table, "params", prompt->old_key);

  prompt->column = fray_route_key ("params", name);
  if (!routes->len || !is_free (prompt, name, NULL, error))
    return NULL;
  return fray_refactor_rename (table->root, routes->pdata[0], name, table->later, error);
}

static void
edit_column (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);

  fray_editor_flush (self->editor);
  const FrayTableColumn *column = fray_table_view_column (self);
  if (column->derived) {
    show_derived_prompt (self, column);
  } else if (column->kind.stat) {
    g_autofree char *path = g_strconcat ("stats.", column->key, NULL);
    fray_editor_show (self->editor, path);
  } else {
    show_prompt ((Prompt){ self, build_renamed_param, g_strdup (column->key), _ ("Rename the Parameter") },
                 _ ("Formulas and descriptions follow."), NULL, NULL);
  }
}

/* The last column takes its empty maps with it. */
static FrayValue *
without_derived (FrayTable *table, const char *key)
{
  g_autofree char *columns = derived_route (table);
  g_autofree char *column = fray_route_key (columns, key);

  if (fray_value_length (fray_path_get (table->root, columns)) > 1)
    return fray_path_set (table->root, column, NULL, NULL);
  if (fray_value_length (fray_value_get (table->root, FRAY_DERIVED_KEY)) > 1)
    return fray_path_set (table->root, columns, NULL, NULL);
  return fray_path_set (table->root, FRAY_DERIVED_KEY, NULL, NULL);
}

static void
delete_column (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);

  fray_editor_flush (self->editor);
  const FrayTableColumn *column = fray_table_view_column (self);
  FrayValue *root = self->table->root;
  if (column->derived) {
    fray_table_view_apply (self, without_derived (self->table, column->key), _ ("Delete a column"), NULL);
  } else if (column->kind.stat) {
    g_autoptr (GPtrArray) routes = g_ptr_array_new_with_free_func (g_free);
    g_ptr_array_add (
      routes, fray_route_item ("stats", fray_value_index (fray_value_get (root, "stats"), column->key)));
    fray_refactor_delete (self->editor, widget, routes, fray_path_set (root, routes->pdata[0], NULL, NULL));
  } else {
    g_autoptr (GPtrArray) routes = cell_routes (self->table, column->group, column->key);
    g_autoptr (FrayTable) whole = fray_table_new (self->table->list);
    guint index = 0;
    fray_grid_get_cursor (self->grid, NULL, &index);
    fray_refactor_delete (
      self->editor, widget, routes,
      fray_table_enter (whole, (FrayGridRange){ 0, whole->order->len - 1, index, index }, "", NULL));
  }
}

static void
sort (GtkWidget *widget, const char *action, GVariant *direction)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);
  guint column = 0;

  fray_editor_flush (self->editor);
  fray_grid_get_cursor (self->grid, NULL, &column);
  fray_table_view_sort (self, column, g_variant_get_int32 (direction));
}

void
fray_table_view_install_column_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "table.add-column", NULL, add_column);
  gtk_widget_class_install_action (klass, "table.add-derived", NULL, add_derived);
  gtk_widget_class_install_action (klass, "table.edit-column", NULL, edit_column);
  gtk_widget_class_install_action (klass, "table.delete-column", NULL, delete_column);
  gtk_widget_class_install_action (klass, "table.sort", "i", sort);
}

void
fray_table_view_enable_column_actions (FrayTableView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean own = fray_table_view_column (self)->group != NULL;

  gtk_widget_action_set_enabled (widget, "table.add-column",
                                 own_field (self, "params", FRAY_FIELD_LITERALS)
                                   ? self->table->order->len > 0
                                   : g_str_equal (self->table->field->key, "fighters"));
  gtk_widget_action_set_enabled (widget, "table.edit-column", own);
  gtk_widget_action_set_enabled (widget, "table.delete-column", own);
}
