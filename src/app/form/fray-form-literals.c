/* The editors of values whose type the pack declares: a stat's value, which may be a list or have parts, and
 * the default and the results of a look-up table. */
#include "app/form/fray-form-private.h"

#include "base/fray-json.h"
#include "schema/fray-literal.h"

#include <glib/gi18n.h>

/* A stat's value */

static GtkWidget *
single_value_new (FrayEditor *editor, const char *route, const char *title, FrayValue *stat)
{
  FrayInputKind kind = fray_input_kind_of_stat (stat);

  return fray_form_control_new (editor, route, title, &kind);
}

static void
refresh_parts (FrayBinding *whole)
{
  FrayValue *stat = whole->kind.stat, *parts = fray_stat_value_parts (fray_binding_root (whole), stat);
  g_autofree char *signature = parts ? fray_json_write_line (parts) : g_strdup ("");

  if (!fray_binding_is_stale (whole, signature))
    return;
  fray_container_clear (whole->body);
  FRAY_VALUE_EACH (part, parts) {
    const char *id = fray_row_value_id (part);
    if (!id)
      continue;
    g_autofree char *route = fray_route_key (fray_binding_route (whole), id);
    g_autofree char *name = fray_stat_value_part_name (stat, part);
    g_autoptr (FrayValue) like = fray_stat_like_part (stat, id);
    GtkWidget *control = single_value_new (whole->editor, route, name, like);
    fray_box_add (whole->body,
                  fray_form_line_new (fray_value_string (part) ? id : fray_value_name (part), name, control));
  }
}

static GtkWidget *
parts_new (FrayEditor *editor, const char *route, const char *title, FrayValue *stat)
{
  FrayInputKind kind = fray_input_kind_of_stat (stat);
  FrayBinding *whole = fray_binding_new (fray_column_box_new (4), editor, route, title, &kind);

  fray_box_add (whole->widget, fray_title_new (title, "field-title"));
  fray_box_add (whole->widget, fray_form_problem_new (editor, route, FALSE));
  whole->body = fray_box_add (whole->widget, fray_widget_add_classes (fray_column_box_new (4), "fold"));
  whole->shown_table = "choices";
  return fray_binding_start (whole, refresh_parts);
}

GtkWidget *
fray_form_stat_value_new (FrayEditor *editor, const char *route, const char *title, FrayValue *stat)
{
  if (fray_value_get_string (stat, "per"))
    return parts_new (editor, route, title, stat);
  return fray_form_line_new (title, NULL, single_value_new (editor, route, title, stat));
}

/* A default */

/* A row that gives just the type of the values of @row, which is a stat or a look-up table. */
static FrayValue *
describe_type (FrayValue *row)
{
  static const char *const keys[][2] = {
    { "kind", "kind" },
    { "returns", "kind" },
    { "per", "per" },
  };
  FrayValue *type = fray_value_new_map ();

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    fray_value_put (type, keys[i][1], fray_value_ref (fray_value_get (row, keys[i][0])));
  if (g_strcmp0 (fray_value_get_string (row, "kind"), "choice") == 0)
    fray_value_add (type, "values", fray_value_ref (fray_value_get (row, "values")));
  return type;
}

static void
on_split_default (FrayBinding *binding)
{
  fray_editor_flush (binding->editor);

  FrayValue *parts = fray_stat_value_parts (fray_binding_root (binding), fray_row_get_value (binding->row));
  fray_binding_set (binding, fray_literal_spread (fray_binding_value (binding), parts));
}

static void
refresh_default (FrayBinding *binding)
{
  FrayValue *row = fray_row_get_value (binding->row);
  g_autoptr (FrayValue) type = describe_type (row);
  const char *route = fray_binding_route (binding);

  /* One default for all parts is the usual case, and stays one line. */
  gboolean is_for_all_parts =
    fray_value_get (type, "per") && fray_value_kind (fray_binding_value (binding)) != FRAY_VALUE_MAP;
  if (is_for_all_parts)
    fray_value_remove_at (type, fray_value_index (type, "per"));
  fray_value_put (type, "name", fray_value_new_string (binding->title));

  g_autofree char *type_text = fray_json_write_line (type);
  g_autofree char *signature = g_strdup_printf ("%s %d", type_text, is_for_all_parts);
  if (!fray_binding_is_stale (binding, signature))
    return;
  fray_container_clear (binding->widget);
  /* A switch could not show that a table has no default. */
  if (g_strcmp0 (fray_value_get_string (row, "returns"), "flag") == 0) {
    GtkWidget *choice =
      fray_form_choice_new (binding->editor, route, binding->title, &(FrayInputKind){ FRAY_FIELD_BOOL });
    fray_box_add (binding->widget, fray_form_line_new (binding->title, NULL, choice));
  } else {
    fray_box_add (binding->widget, fray_form_stat_value_new (binding->editor, route, binding->title, type));
  }
  if (is_for_all_parts)
    fray_form_add_text_button (binding, _ ("A Default for Each…"), G_CALLBACK (on_split_default));
}

GtkWidget *
fray_form_default_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  FrayBinding *binding =
    fray_binding_new (fray_column_box_new (0), editor, route, fray_field_title (field), NULL);

  gtk_widget_set_tooltip_text (binding->widget, _ (field->help));
  binding->shows_whole_pack = TRUE;
  return fray_binding_start (binding, refresh_default);
}

/* A look-up table's results */

static void
refresh_results (FrayBinding *binding)
{
  const FrayField *field = fray_shape_field (fray_schema_table ("tables"), "values");
  FrayValue *row = fray_row_get_value (binding->row), *keys = fray_value_get (row, "keys");
  const char *route = fray_binding_route (binding), *returns = fray_value_get_string (row, "returns");
  gboolean is_grid = fray_value_length (keys) == 1 || fray_value_length (keys) == 2;
  g_autofree char *signature = is_grid ? g_strdup ("grid") : g_strconcat ("map of ", returns, NULL);

  if (!fray_binding_is_stale (binding, signature))
    return;
  fray_container_clear (binding->widget);
  if (is_grid)
    fray_box_add (binding->widget, fray_form_grid_new (binding->editor, route, field));
  else
    fray_box_add (binding->widget, fray_form_map_new (binding->editor, route, binding->title, field));
}

GtkWidget *
fray_form_results_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  FrayBinding *binding =
    fray_binding_new (fray_column_box_new (0), editor, route, fray_field_title (field), NULL);

  binding->shows_whole_pack = TRUE;
  return fray_binding_start (binding, refresh_results);
}
