/* What can be done with a name in the text: its help, going to its definition, and renaming it. */
#include "app/code/fray-code-private.h"

#include "app/editing/fray-refactor.h"
#include "app/editing/fray-typed-task.h"
#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-picker.h"

#include <glib/gi18n.h>

static gpointer
find_meaning (const FrayTypedQuery *query)
{
  return fray_meaning_at (&query->typed, query->at);
}

/* Each @owner has one search at a time: the message that of a command, the view that of the pointer. */
static void
look_up (FrayCodeEditor *self, gpointer owner, guint at, GAsyncReadyCallback done)
{
  FrayTypedText typed;
  g_autofree char *path = fray_code_get_typed (self, &typed);

  if (path)
    g_object_unref (
      fray_typed_task_start (owner, &typed, at, find_meaning, (GDestroyNotify) fray_meaning_free, done));
}

/* The editor that asked, or NULL if it has gone or its text has changed since. */
static FrayCodeEditor *
finish_look_up (GObject *owner, GAsyncResult *result, FrayMeaning **meaning)
{
  FrayCodeEditor *self =
    FRAY_CODE_EDITOR (gtk_widget_get_ancestor (GTK_WIDGET (owner), FRAY_TYPE_CODE_EDITOR));
  const FrayTypedQuery *query = g_task_get_task_data (G_TASK (result));

  *meaning = g_task_propagate_pointer (G_TASK (result), NULL);
  if (!self || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return NULL;
  return g_str_equal (query->typed.text, fray_code_buffer_get_text (self->buffer)) ? self : NULL;
}

static void
look_up_at_cursor (FrayCodeEditor *self, GAsyncReadyCallback done)
{
  look_up (self, self->message, fray_code_get_cursor_byte (self), done);
}

/* Help */

static void
on_hover_found (GObject *view, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayMeaning) meaning = NULL;
  FrayCodeEditor *self = finish_look_up (view, result, &meaning);

  if (!self || !meaning)
    return;
  g_free (self->hover_markup);
  self->hover_markup = g_markup_printf_escaped ("<tt>%s</tt>%s%s", meaning->usage, meaning->help ? "\n" : "",
                                                meaning->help ? meaning->help : "");
  gtk_widget_trigger_tooltip_query (GTK_WIDGET (view));
}

static gboolean
is_in_name (gunichar letter)
{
  return letter == '_' || g_unichar_isalnum (letter);
}

/* The help for the word at @iter, once that has been found. */
static const char *
get_hover_markup (FrayCodeEditor *self, GtkTextIter iter)
{
  int start = gtk_text_iter_get_offset (&iter);

  if (!is_in_name (gtk_text_iter_get_char (&iter)))
    return NULL;
  while (gtk_text_iter_backward_char (&iter) && is_in_name (gtk_text_iter_get_char (&iter)))
    start--;
  if (start != self->hovered) {
    self->hovered = start;
    g_clear_pointer (&self->hover_markup, g_free);
    gtk_text_iter_set_offset (&iter, start);
    look_up (self, self->view, fray_code_buffer_byte_at (self->buffer, &iter), on_hover_found);
  }
  return self->hover_markup;
}

static gboolean
find_iter (FrayCodeEditor *self, int x, int y, GtkTextIter *iter)
{
  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  return gtk_text_view_get_iter_at_location (self->view, iter, x, y);
}

static gboolean
on_query_tooltip (FrayCodeEditor *self, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  GtkTextIter iter;

  if (by_key || !find_iter (self, x, y, &iter))
    return FALSE;

  int offset = gtk_text_iter_get_offset (&iter);
  for (guint i = 0; i < self->problems->len; i++) {
    const FrayCodeProblem *problem = &g_array_index (self->problems, FrayCodeProblem, i);
    if (problem->start <= offset && offset < problem->end) {
      gtk_tooltip_set_text (tooltip, problem->message);
      return TRUE;
    }
  }

  const char *markup = get_hover_markup (self, iter);
  gtk_tooltip_set_markup (tooltip, markup);
  return markup != NULL;
}

static void
on_explained (GObject *owner, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayMeaning) meaning = NULL;
  FrayCodeEditor *self = finish_look_up (owner, result, &meaning);

  if (!self)
    return;
  if (!meaning) {
    fray_dialogs_toast (GTK_WIDGET (self), _ ("The cursor is not at a name that Fray knows"));
    return;
  }
  g_autofree char *text = g_strjoin ("\n", meaning->usage, meaning->help, NULL);
  fray_code_show_message (self, text, NULL);
}

void
fray_code_explain (FrayCodeEditor *self)
{
  look_up_at_cursor (self, on_explained);
}

/* Going to a definition */

static void
tell_of_no_definition (FrayCodeEditor *self)
{
  fray_dialogs_toast (GTK_WIDGET (self), _ ("The cursor is not at a name that the pack defines"));
}

static void
on_definition_found (GObject *owner, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayMeaning) meaning = NULL;
  FrayCodeEditor *self = finish_look_up (owner, result, &meaning);

  if (!self)
    return;
  if (meaning && meaning->defined.end > 0) {
    GtkTextIter start = fray_code_buffer_iter_at (self->buffer, meaning->defined.start);
    GtkTextIter end = fray_code_buffer_iter_at (self->buffer, meaning->defined.end);
    gtk_text_buffer_select_range (GTK_TEXT_BUFFER (self->buffer), &start, &end);
    fray_code_reveal_cursor (self);
  } else if (meaning && meaning->path) {
    fray_editor_show (self->editor, meaning->path);
  } else {
    tell_of_no_definition (self);
  }
}

void
fray_code_go_to_definition (FrayCodeEditor *self)
{
  look_up_at_cursor (self, on_definition_found);
}

static void
on_pressed (FrayCodeEditor *self, int presses, double x, double y, GtkEventController *click)
{
  GtkTextIter iter;

  if (fray_control_is_held (gtk_event_controller_get_current_event_state (click)) &&
      find_iter (self, (int) x, (int) y, &iter))
    look_up (self, self->message, fray_code_buffer_byte_at (self->buffer, &iter), on_definition_found);
}

/* GTK's menu leaves the cursor where it was, but our items are about what was clicked. */
static void
on_menu_pressed (FrayCodeEditor *self, int presses, double x, double y)
{
  GtkTextIter iter;

  find_iter (self, (int) x, (int) y, &iter);
  if (!gtk_text_buffer_get_has_selection (GTK_TEXT_BUFFER (self->buffer)))
    gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &iter);
}

/* Renaming */

static void
on_name_given (GtkWidget *parent, const char *name, gpointer data)
{
  FrayCodeEditor *self = data;
  FrayValue *root = fray_editor_get_root (self->editor);
  g_autofree char *route = fray_route_from_path (root, self->renamed->definition, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Rename to %s"), name);
  g_autoptr (FrayValue) later = fray_value_new_map ();
  g_autoptr (GError) error = NULL;
  FrayValue *renamed = fray_refactor_rename (root, route, name, later, &error);

  if (renamed)
    fray_refactor_commit (self->editor, parent, renamed, later, label);
  else
    fray_dialogs_toast (parent, error->message);
}

static void
on_renamed_found (GObject *owner, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayMeaning) meaning = NULL;
  FrayCodeEditor *self = finish_look_up (owner, result, &meaning);

  if (!self)
    return;
  if (!meaning || !meaning->definition) {
    tell_of_no_definition (self);
    return;
  }

  GtkTextIter start = fray_code_buffer_iter_at (self->buffer, meaning->word.start);
  GtkTextIter end = fray_code_buffer_iter_at (self->buffer, meaning->word.end);
  GdkRectangle place = fray_code_locate (self, &start);
  g_autofree char *name = gtk_text_iter_get_text (&start, &end);
  g_autofree char *title = g_strdup_printf (_ ("New name for “%s”"), name);
  g_clear_pointer (&self->renamed, fray_meaning_free);
  self->renamed = g_steal_pointer (&meaning);
  fray_picker_show (GTK_WIDGET (self), &place, title, fray_options_new (), FRAY_NEW_NAMES_FIRST,
                    on_name_given, self);
}

void
fray_code_rename (FrayCodeEditor *self)
{
  look_up_at_cursor (self, on_renamed_found);
}

static void
watch_button (FrayCodeEditor *self, guint button, GCallback pressed)
{
  GtkEventController *click =
    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect_object (click, "pressed", pressed, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->view), click);
}

void
fray_code_init_names (FrayCodeEditor *self)
{
  g_signal_connect_object (self->view, "query-tooltip", G_CALLBACK (on_query_tooltip), self,
                           G_CONNECT_SWAPPED);
  watch_button (self, GDK_BUTTON_PRIMARY, G_CALLBACK (on_pressed));
  watch_button (self, GDK_BUTTON_SECONDARY, G_CALLBACK (on_menu_pressed));
}
