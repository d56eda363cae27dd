/* A row's steps or parameters in a form: a heading, and the editor of their text. */
#include "app/form/fray-form-private.h"

#include "app/code/fray-code-editor.h"

#include <glib/gi18n.h>

static FrayCodeEditor *
code_editor_of (FrayBinding *binding)
{
  return FRAY_CODE_EDITOR (gtk_widget_get_first_child (binding->body));
}

static void
refresh (FrayBinding *binding)
{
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
  binding->open = open_text;
  return fray_binding_start (binding, refresh);
}
