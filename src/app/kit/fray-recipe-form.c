/* A line for each input of a recipe, checked as it is typed. The recipe is then applied on another thread. */
#include "app/kit/fray-recipe-form.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "kit/fray-recipe.h"

#include <glib/gi18n.h>

typedef struct {
  FrayEditor *editor;
  FrayPack *pack;
  FrayValue *recipe;
  FrayValue *answers; /* A null for an input that is empty. */

  /* While the dialog is open. */
  GtkWidget *dialog, *problem;

  /* While the recipe is being applied. */
  FrayValue *root;
  GStrv added;
} Form;

static void
form_free (Form *form)
{
  g_object_unref (form->editor);
  g_object_unref (form->pack);
  fray_value_unref (form->recipe);
  fray_value_unref (form->answers);
  fray_value_unref (form->root);
  g_strfreev (form->added);
  g_free (form);
}

static FrayValue *
input_of (gpointer control)
{
  return g_object_get_data (control, "input");
}

/* Says what is wrong with the first answer that will not do. */
static void
check_answers (Form *form)
{
  g_autoptr (GError) error = NULL;

  FRAY_VALUE_EACH (input, fray_value_get (form->recipe, "inputs")) {
    FrayValue *answer = fray_value_get (form->answers, fray_value_get_string (input, "id"));
    if (!fray_recipe_check_answer (fray_pack_get_root (form->pack), input, answer, &error))
      break;
  }
  gtk_label_set_text (GTK_LABEL (form->problem), error ? error->message : "");
  gtk_widget_set_visible (form->problem, error != NULL);
  fray_dialogs_enable_response (form->dialog, "add", !error);
}

static void
set_answer (Form *form, gpointer control, const char *text)
{
  fray_value_put (form->answers, fray_value_get_string (input_of (control), "id"),
                  *text ? fray_value_new_string (text) : fray_value_new_null ());
  check_answers (form);
}

static void
on_typed (GtkEditable *entry, Form *form)
{
  set_answer (form, entry, gtk_editable_get_text (entry));
}

static GtkWidget *
entry_new (Form *form, const FrayValue *input, const FrayValue *answer)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *text = fray_value_text (answer, NULL);
  gboolean is_text = fray_recipe_input_kind (input) == FRAY_INPUT_TEXT;

  if (answer && !text)
    text = fray_number_format (fray_value_number (answer, 0), digits);

  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "text", text ? text : "", "activates-default", TRUE, "hexpand", TRUE,
                  "input-purpose", is_text ? GTK_INPUT_PURPOSE_FREE_FORM : GTK_INPUT_PURPOSE_NUMBER, NULL);
  fray_widget_set_name (entry, fray_value_name (input));
  g_signal_connect (entry, "changed", G_CALLBACK (on_typed), form);
  return entry;
}

static void
show_option (Form *form, GtkLabel *label, const FrayValue *input, const char *id)
{
  g_autoptr (FrayValue) options = fray_recipe_input_options (fray_pack_get_root (form->pack), input);
  FrayValue *option = fray_value_find (options, id);

  gtk_label_set_text (label, option ? fray_value_name (option) : _ ("None"));
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  Form *form = data;

  show_option (form, g_object_get_data (G_OBJECT (button), "label"), input_of (button), id);
  set_answer (form, button, id);
}

static void
on_choice_clicked (GtkWidget *button, Form *form)
{
  FrayValue *input = input_of (button);
  g_autoptr (FrayValue) rows = fray_recipe_input_options (fray_pack_get_root (form->pack), input);
  GPtrArray *options = fray_options_new ();

  if (fray_value_get_bool (input, "optional"))
    fray_options_add (options, "", _ ("None"), NULL);
  FRAY_VALUE_EACH (row, rows)
    fray_options_add (options, fray_value_get_string (row, "id"), fray_value_name (row), NULL);
  fray_picker_show (button, NULL, fray_value_name (input), options, FRAY_NEW_NAMES_NONE, on_picked, form);
}

static GtkWidget *
choice_new (Form *form, const FrayValue *input, const FrayValue *answer)
{
  GtkWidget *label = fray_label_new (NULL, NULL);
  GtkWidget *button = fray_choice_button_new (label, fray_value_name (input));

  show_option (form, GTK_LABEL (label), input, fray_value_string (answer));
  g_object_set_data (G_OBJECT (button), "label", label);
  g_signal_connect (button, "clicked", G_CALLBACK (on_choice_clicked), form);
  return button;
}

/* Gives the line's control. */
static GtkWidget *
add_line (Form *form, GtkGrid *grid, int row, FrayValue *input)
{
  FrayValue *given = fray_value_get (form->answers, fray_value_get_string (input, "id"));
  g_autoptr (FrayValue) answer =
    given ? fray_value_ref (given) : fray_recipe_input_default (fray_pack_get_root (form->pack), input);
  GtkWidget *title = fray_label_new (fray_value_name (input), NULL);
  GtkWidget *control = fray_recipe_input_kind (input) == FRAY_INPUT_OPTION ? choice_new (form, input, answer)
                                                                           : entry_new (form, input, answer);

  g_object_set_data (G_OBJECT (control), "input", input);
  gtk_grid_attach (grid, title, 0, row, 1, 1);
  gtk_grid_attach (grid, control, 1, row, 1, 1);
  return control;
}

static void
apply_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Form *form = data;
  GError *error = NULL;
  FrayValue *changed = fray_recipe_apply (form->root, form->recipe, form->answers, &form->added, &error);

  if (changed)
    g_task_return_pointer (task, changed, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void
tell_what_was_added (Form *form, GtkWidget *parent)
{
  FrayValue *root = fray_pack_get_root (form->pack);
  g_autoptr (GString) rows = g_string_new (NULL);

  for (char **path = form->added; *path; path++) {
    g_autofree char *route = fray_route_from_path (root, *path, NULL);
    g_autofree char *row = fray_route_describe (root, route);
    g_string_append_printf (rows, "%s%s", rows->len > 0 ? " · " : "", row);
  }
  if (rows->len > 0) {
    g_autofree char *text = g_strdup_printf (_ ("Added %s"), rows->str);
    fray_dialogs_toast (parent, text);
  }
}

static void apply (Form *form, GtkWidget *parent);

static void
on_applied (GObject *source, GAsyncResult *result, gpointer data)
{
  Form *form = data;
  GtkWidget *parent = GTK_WIDGET (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) changed = g_task_propagate_pointer (G_TASK (result), &error);

  if (!fray_widget_is_open (parent) || fray_editor_get_pack (form->editor) != form->pack) {
    form_free (form);
    return;
  }
  /* An edit that was made meanwhile must not be lost. */
  fray_editor_flush (form->editor);
  if (fray_pack_get_root (form->pack) != form->root) {
    apply (form, parent);
    return;
  }

  if (changed) {
    g_autofree char *label = g_strdup_printf (_ ("Add %s"), fray_value_name (form->recipe));
    fray_editor_edit (form->editor, g_steal_pointer (&changed), label);
    tell_what_was_added (form, parent);
  } else {
    fray_dialogs_error (parent, _ ("Could Not Apply the Recipe"), error->message);
  }
  form_free (form);
}

static void
apply (Form *form, GtkWidget *parent)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_applied, form);

  g_clear_pointer (&form->added, g_strfreev);
  fray_value_unref (form->root);
  form->root = fray_value_ref (fray_pack_get_root (form->pack));
  g_task_set_task_data (task, form, NULL);
  fray_task_run (task, apply_in_thread);
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Form *form = data;

  /* The file may have been read again while the form was open. */
  if (g_str_equal (response, "add") && fray_editor_get_pack (form->editor)) {
    g_set_object (&form->pack, fray_editor_get_pack (form->editor));
    apply (form, parent);
  } else {
    form_free (form);
  }
}

void
fray_recipe_form_show (FrayEditor *editor, GtkWidget *parent, FrayValue *recipe, FrayValue *answers)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "add", _ ("_Add"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  Form *form = g_new0 (Form, 1);
  GtkWidget *box = fray_column_box_new (12);
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  GtkWidget *first_entry = NULL;

  form->editor = g_object_ref (editor);
  form->pack = g_object_ref (fray_editor_get_pack (editor));
  form->recipe = fray_value_ref (recipe);
  form->answers = fray_value_copy (answers);

  FRAY_VALUE_EACH (input, fray_value_get (recipe, "inputs")) {
    if (!fray_value_get_string (input, "id"))
      continue;
    GtkWidget *control = add_line (form, GTK_GRID (grid), (int) input_index, input);
    if (!first_entry && GTK_IS_ENTRY (control))
      first_entry = control;
  }
  fray_box_add (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                   400, "width-request", 440, NULL));
  form->problem = fray_box_add (box, fray_wrapped_label_new (NULL, "error"));

  form->dialog = fray_dialogs_ask (parent, fray_value_name (recipe),
                                   fray_value_text (fray_value_get (recipe, "description"), NULL), box,
                                   responses, on_answered, form);
  check_answers (form);
  if (first_entry)
    gtk_widget_grab_focus (first_entry);
}
