/* The list of steps that is searched by intent, and the insertion of the one that is picked. */
#include "app/code/fray-code-private.h"

#include "app/editing/fray-typed-task.h"
#include "app/widgets/fray-picker.h"

#include <glib/gi18n.h>

/* Finds where the new step goes, and returns the line break and indent that must come before it. */
static char *
find_place (FrayCodeEditor *self, GtkTextIter *place)
{
  *place = fray_code_buffer_get_cursor (self->buffer);
  if (self->appends)
    gtk_text_iter_forward_to_end (place);

  GtkTextIter start, end;
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self->buffer), &start, &end);
  g_autofree char *text = gtk_text_iter_get_text (&start, &end);
  FrayStepLines step = fray_text_find_step_lines (
    text, g_utf8_offset_to_pointer (text, gtk_text_iter_get_offset (place)) - text);
  gtk_text_iter_set_offset (place, (int) g_utf8_pointer_to_offset (text, text + step.span.end));
  if (step.span.start + strspn (text + step.span.start, " \t") == step.span.end)
    return g_strdup ("");

  g_autofree char *indent = fray_code_dup_next_indent (place);
  return g_strconcat ("\n", self->appends && !step.opens_block ? "" : indent, NULL);
}

static void
on_picked (GtkWidget *parent, const char *id, gpointer data)
{
  FrayCodeEditor *self = data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  const FrayIntent *intent = self->intents->pdata[g_ascii_strtoull (id, NULL, 10)];
  GtkTextIter place;
  g_autofree char *before = find_place (self, &place);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_place_cursor (buffer, &place);
  gtk_text_buffer_insert (buffer, &place, before, -1);

  int offset = gtk_text_iter_get_offset (&place);
  g_autofree char *indent = fray_code_dup_next_indent (&place);
  g_autofree char *line_break = g_strconcat ("\n", indent, NULL);
  g_autoptr (GString) text = g_string_new (intent->text);
  g_string_replace (text, "\n", line_break, 0);
  gtk_text_buffer_insert (buffer, &place, text->str, -1);
  gtk_text_buffer_end_user_action (buffer);
  fray_code_begin_blanks (self, intent, offset, indent);
}

static GPtrArray *
search (const char *query, gpointer data)
{
  FrayCodeEditor *self = data;

  if (!self->intents)
    return NULL;

  g_autoptr (GPtrArray) found = fray_intents_search (self->intents, query);
  GPtrArray *options = fray_options_new ();
  for (guint i = 0; i < found->len; i++) {
    const FrayIntent *intent = found->pdata[i];
    guint index = 0;

    g_ptr_array_find (self->intents, intent, &index);

    g_autofree char *id = g_strdup_printf ("%u", index);
    fray_options_add (options, id, intent->title, intent->sentence);
  }
  return options;
}

static gpointer
list_intents (const FrayTypedQuery *query)
{
  return fray_intents_list (&query->typed, query->at);
}

static void
on_listed (GObject *picker, GAsyncResult *result, gpointer data)
{
  g_autoptr (GPtrArray) intents = g_task_propagate_pointer (G_TASK (result), NULL);
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (picker));

  if (!parent || !gtk_widget_get_visible (GTK_WIDGET (picker)))
    return;
  FRAY_CODE_EDITOR (parent)->intents = g_steal_pointer (&intents);
  fray_picker_search_again (GTK_WIDGET (picker));
}

void
fray_code_editor_insert_step (FrayCodeEditor *self)
{
  FrayTypedText typed;
  g_autofree char *path = fray_code_get_typed (self, &typed);
  GtkTextIter place;

  if (!path)
    return;
  self->appends = !gtk_widget_is_focus (GTK_WIDGET (self->view));
  g_clear_pointer (&self->intents, g_ptr_array_unref);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));

  /* The blanks are first filled with names that are in scope on the new line. */
  g_autofree char *before = find_place (self, &place);
  g_autoptr (GString) text = g_string_new (typed.text);
  guint at = fray_code_buffer_byte_at (self->buffer, &place);
  typed.text = g_string_insert (text, at, before)->str;

  GdkRectangle area = fray_code_locate (self, &place);
  GtkWidget *picker =
    fray_picker_show_search (GTK_WIDGET (self), &area, _ ("What should happen?"), search, on_picked, self);
  g_object_unref (fray_typed_task_start (picker, &typed, at + strlen (before), list_intents,
                                         (GDestroyNotify) g_ptr_array_unref, on_listed));
}
