/* A row's steps or parameters in a form: a heading, and the editor of their text. */
#include "app/form/fray-form-private.h"

#include "app/code/fray-code-editor.h"
#include "syntax/fray-row-rules.h"

#include <glib/gi18n.h>

static FrayCodeEditor *
code_editor_of (FrayBinding *binding)
{
  return FRAY_CODE_EDITOR (gtk_widget_get_first_child (binding->body));
}

/* Whether these are the steps of a row that can extend another. */
static gboolean
can_override (FrayBinding *binding)
{
  return g_str_equal (binding->path, "steps") &&
         fray_shape_field (fray_row_get_shape (binding->row), "steps_define");
}

static void
tell_override (FrayBinding *binding)
{
  GtkWidget *label = gtk_widget_get_last_child (binding->body);
  const FrayLineage *lineage = fray_row_get_lineage (binding->row);
  const char *rule = fray_row_rules_name_steps (lineage, 0);
  guint above = fray_row_rules_find (lineage, 1, rule);

  gtk_widget_set_visible (label, above < lineage->length);
  if (above >= lineage->length)
    return;
  g_autofree char *text =
    g_strdup_printf (_ ("Steps here override %s.%s"), fray_row_value_id (lineage->rows[above]), rule);
  gtk_label_set_text (GTK_LABEL (label), text);
}

static void
refresh (FrayBinding *binding)
{
  if (can_override (binding))
    tell_override (binding);
  fray_code_editor_show_row (code_editor_of (binding), binding->row);
}

static GtkWidget *
open_text (FrayBinding *binding, const char *route)
{
  return fray_code_editor_go_to (code_editor_of (binding), route);
}

static void
on_add (FrayBinding *binding)
{
  fray_code_editor_insert_step (code_editor_of (binding));
}

GtkWidget *
fray_form_code_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  FrayBinding *binding =
    fray_binding_new (fray_column_box_new (2), editor, route, fray_field_title (field), NULL);
  GtkWidget *add = fray_form_make_section (binding, _ (field->help),
                                           field->kind == FRAY_FIELD_STEPS ? G_CALLBACK (on_add) : NULL);

  /* The new step goes below the cursor. */
  if (add)
    gtk_widget_set_focus_on_click (add, FALSE);
  fray_box_add (binding->body, fray_code_editor_new (editor, field));
  if (can_override (binding)) {
    g_autofree char *table = g_strndup (route, strcspn (route, "."));

    fray_box_add (binding->body, fray_wrapped_label_new ("", "dim-label caption"));
    binding->shown_table = g_intern_string (table);
  }
  binding->open = open_text;
  return fray_binding_start (binding, refresh);
}
