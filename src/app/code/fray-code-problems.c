/* Underlines the text's problems, and spells one out below it: that of the cursor's line, or else the first.
 */
#include "app/code/fray-code-private.h"

#include "app/widgets/fray-widgets.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

#define MOST_UNDERLINED 200

static void
clear_problem (gpointer problem)
{
  g_free (((FrayCodeProblem *) problem)->message);
}

const FrayCodeProblem *
fray_code_find_problem (FrayCodeEditor *self, int line)
{
  for (guint i = 0; i < self->problems->len; i++)
    if (g_array_index (self->problems, FrayCodeProblem, i).line == line)
      return &g_array_index (self->problems, FrayCodeProblem, i);
  return NULL;
}

void
fray_code_show_message (FrayCodeEditor *self, const char *text, const char *css_class)
{
  gtk_widget_set_visible (self->message, text != NULL);
  if (g_str_equal (text ? text : "", gtk_label_get_text (GTK_LABEL (self->message))))
    return;
  gtk_label_set_text (GTK_LABEL (self->message), text);
  gtk_widget_set_css_classes (self->message, (const char *[]){ "caption", css_class, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text ? text : "", -1);
  fray_completer_move (self->completer);
}

void
fray_code_update_message (FrayCodeEditor *self)
{
  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);
  const FrayCodeProblem *problem = fray_code_find_problem (self, gtk_text_iter_get_line (&cursor));
  const char *blank = fray_code_get_blank (self);
  gboolean holds_steps = self->syntax == FRAY_SYNTAX_STEPS;

  if (!problem && !blank && self->problems->len > 0)
    problem = &g_array_index (self->problems, FrayCodeProblem, 0);
  if (problem) {
    g_autofree char *numbered = g_strdup_printf (_ ("Line %d: %s"), problem->line + 1, problem->message);
    fray_code_show_message (self, holds_steps ? numbered : problem->message,
                            problem->is_error ? "error" : "warning");
  } else if (blank) {
    g_autofree char *hint = g_strdup_printf (_ ("Fill in “%s”, then press Tab."), blank);
    fray_code_show_message (self, hint, NULL);
  } else if (*fray_code_buffer_get_text (self->buffer)) {
    fray_code_show_message (self, NULL, NULL);
  } else if (holds_steps) {
    fray_code_show_message (self, _ ("Type steps here, or press + to pick one from a list."), "dim-label");
  } else {
    fray_code_show_message (self, _ ("Such as who: fighter, amount: number"), "dim-label");
  }
}

static void
add_problem (FrayCodeEditor *self, const FrayProblem *problem)
{
  GtkTextIter start = fray_code_buffer_iter_at (self->buffer, problem->text_start);
  GtkTextIter end = fray_code_buffer_iter_at (self->buffer, problem->text_end);
  int line = gtk_text_iter_get_line (&start);

  /* Where something is missing, the nearest character is underlined. */
  if (gtk_text_iter_equal (&start, &end) && !gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_char (&end);
  else if (gtk_text_iter_equal (&start, &end) && !gtk_text_iter_starts_line (&start))
    gtk_text_iter_backward_char (&start);
  gtk_text_buffer_apply_tag (GTK_TEXT_BUFFER (self->buffer),
                             problem->is_error ? self->error_tag : self->warning_tag, &start, &end);

  FrayCodeProblem own = { gtk_text_iter_get_offset (&start), gtk_text_iter_get_offset (&end), line,
                          problem->is_error, g_strdup (problem->message) };
  g_array_append_val (self->problems, own);
}

/* Removing a tag lays out again all the lines that it is removed from, whether or not they have it. */
static void
remove_underlines (FrayCodeEditor *self, GtkTextTag *tag)
{
  GtkTextIter end;

  gtk_text_buffer_get_start_iter (GTK_TEXT_BUFFER (self->buffer), &end);
  while (gtk_text_iter_has_tag (&end, tag) || gtk_text_iter_forward_to_tag_toggle (&end, tag)) {
    GtkTextIter start = end;
    gtk_text_iter_forward_to_tag_toggle (&end, tag);
    gtk_text_buffer_remove_tag (GTK_TEXT_BUFFER (self->buffer), tag, &start, &end);
  }
}

/* Whether the last check was of this very text. */
static gboolean
is_checked (FrayCodeEditor *self, const char *route)
{
  FrayRules *rules = fray_editor_get_rules (self->editor);

  return rules && fray_path_get (fray_rules_get_pack (rules), route) == fray_editor_get (self->editor, route);
}

/* Until the next check, the old underlines stay, and move with the text. */
void
fray_code_update_problems (FrayCodeEditor *self)
{
  g_autofree char *route = fray_code_buffer_dup_route (self->buffer);

  if (route && is_checked (self, route)) {
    GListModel *all = fray_pack_get_problems (fray_editor_get_pack (self->editor));

    remove_underlines (self, self->error_tag);
    remove_underlines (self, self->warning_tag);
    g_array_set_size (self->problems, 0);
    for (guint i = 0; i < g_list_model_get_n_items (all) && self->problems->len < MOST_UNDERLINED; i++) {
      g_autoptr (FrayProblem) problem = g_list_model_get_item (all, i);
      if (problem->in_text && fray_route_within (problem->path, route))
        add_problem (self, problem);
    }
  }

  gboolean has_error = self->problems->len > 0 && g_array_index (self->problems, FrayCodeProblem, 0).is_error;
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_STATE_INVALID,
                               has_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  fray_code_update_message (self);
  if (self->margin)
    gtk_widget_queue_draw (self->margin);
}

void
fray_code_init_problems (FrayCodeEditor *self)
{
  self->problems = g_array_new (FALSE, FALSE, sizeof (FrayCodeProblem));
  g_array_set_clear_func (self->problems, clear_problem);
  fray_editor_follow (self->editor, "problems", self, G_CALLBACK (fray_code_update_problems));
  g_signal_connect_object (self->buffer, "cursor-moved", G_CALLBACK (fray_code_update_message), self,
                           G_CONNECT_SWAPPED);
}
