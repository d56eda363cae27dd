/* The list of steps that is searched by intent. The step that is picked goes in as a snippet, whose tab stops
 * are its blanks. */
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
  else if (!gtk_text_iter_ends_line (place))
    gtk_text_iter_forward_to_line_end (place);

  GtkTextIter start = *place;
  gtk_text_iter_set_line_offset (&start, 0);

  g_autofree char *line = gtk_text_iter_get_text (&start, place);
  if (*g_strstrip (line) == '\0')
    return g_strdup ("");

  g_autofree char *indent = fray_code_dup_next_indent (place);
  gboolean opens_block = g_str_has_suffix (line, ":");
  return g_strconcat ("\n", self->appends && !opens_block ? "" : indent, NULL);
}

/* Filling in blanks */

/* Adds the bytes of @text in @span, with @indent after each line break. @blank is NULL for plain text. */
static void
add_chunk (GtkSourceSnippet *snippet, const char *text, FraySpan span, const char *indent,
           const FrayBlank *blank)
{
  g_autoptr (GtkSourceSnippetChunk) chunk = g_object_ref_sink (gtk_source_snippet_chunk_new ());
  g_autoptr (GString) indented = g_string_new_len (text + span.start, span.end - span.start);
  g_autofree char *line_break = g_strconcat ("\n", indent, NULL);
  int tab_stop = blank ? (int) gtk_source_snippet_get_n_chunks (snippet) / 2 + 1 : -1;

  g_string_replace (indented, "\n", line_break, 0);
  /* As a text, and not as a spec, in which $ and \ mean something. */
  g_object_set (chunk, "text", indented->str, "text-set", TRUE, "focus-position", tab_stop, NULL);
  if (blank)
    g_object_set_data_full (G_OBJECT (chunk), "name", g_strdup (blank->name), g_free);
  gtk_source_snippet_add_chunk (snippet, chunk);
}

/* Plain text and blanks take turns. */
static GtkSourceSnippet *
snippet_new (const FrayIntent *intent, const char *indent)
{
  GtkSourceSnippet *snippet = gtk_source_snippet_new (NULL, NULL);
  guint done = 0;

  for (guint i = 0; i < intent->blanks->len; i++) {
    const FrayBlank *blank = &g_array_index (intent->blanks, FrayBlank, i);

    add_chunk (snippet, intent->text, (FraySpan){ done, blank->span.start }, indent, NULL);
    add_chunk (snippet, intent->text, blank->span, indent, blank);
    done = blank->span.end;
  }
  add_chunk (snippet, intent->text, (FraySpan){ done, strlen (intent->text) }, indent, NULL);
  return snippet;
}

const char *
fray_code_get_blank (FrayCodeEditor *self)
{
  int tab_stop = self->snippet ? gtk_source_snippet_get_focus_position (self->snippet) : -1;

  if (tab_stop < 1 || 2 * (guint) tab_stop > gtk_source_snippet_get_n_chunks (self->snippet))
    return NULL;
  return g_object_get_data (G_OBJECT (gtk_source_snippet_get_nth_chunk (self->snippet, 2 * tab_stop - 1)),
                            "name");
}

/* A snippet would put back the text that it has around its blanks. The one way to have the view drop it is to
 * move the cursor out of them, and no blank is at the very start. */
void
fray_code_drop_snippet (FrayCodeEditor *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);
  GtkTextIter start;

  if (!self->snippet)
    return;
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &cursor);
}

static void
on_blank_reached (FrayCodeEditor *self)
{
  fray_code_update_problems (self);
  if (fray_code_get_blank (self))
    fray_code_complete (self, FRAY_COMPLETE_BLANK);
}

static void
on_picked (GtkWidget *parent, const char *id, gpointer data)
{
  FrayCodeEditor *self = data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self->buffer);
  GtkTextIter place;
  g_autofree char *before = find_place (self, &place);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_place_cursor (buffer, &place);
  gtk_text_buffer_insert (buffer, &place, before, -1);

  g_autofree char *indent = fray_code_dup_next_indent (&place);
  g_autoptr (GtkSourceSnippet) snippet =
    snippet_new (self->intents->pdata[g_ascii_strtoull (id, NULL, 10)], indent);
  gtk_source_view_push_snippet (GTK_SOURCE_VIEW (self->view), snippet, &place);
  gtk_text_buffer_end_user_action (buffer);

  /* The view holds the snippet until its blanks have been gone through, or the cursor has left it. */
  g_set_weak_pointer (&self->snippet, snippet);
  g_signal_connect_object (snippet, "notify::focus-position", G_CALLBACK (on_blank_reached), self,
                           G_CONNECT_SWAPPED);
  gtk_text_view_set_accepts_tab (self->view, TRUE);
  on_blank_reached (self);
}

/* The list */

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
