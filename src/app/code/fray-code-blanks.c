/* The blanks of a step that has just been inserted. They last while the cursor is in one of them.
 *
 * GtkSourceSnippet would do this, but it ends at any deletion that touches the edge of a blank, such as a
 * Backspace after a typo. Seen in GtkSourceView 5.6.2. */
#include "app/code/fray-code-private.h"

/* Its marks take in what is typed at either edge. */
typedef struct {
  GtkTextMark *start, *end;
  char *name;
} Blank;

static GtkTextIter
iter_at (GtkTextMark *mark)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (gtk_text_mark_get_buffer (mark), &iter, mark);
  return iter;
}

static void
clear_blank (gpointer data)
{
  Blank *blank = data;
  GtkTextBuffer *buffer = gtk_text_mark_get_buffer (blank->start);

  gtk_text_buffer_delete_mark (buffer, blank->start);
  gtk_text_buffer_delete_mark (buffer, blank->end);
  g_free (blank->name);
}

/* The index of the blank that the cursor is in, or -1. */
static int
find_current (FrayCodeEditor *self)
{
  GtkTextIter cursor = fray_code_buffer_get_cursor (self->buffer);

  for (guint i = 0; i < self->blanks->len; i++) {
    GtkTextIter start = iter_at (g_array_index (self->blanks, Blank, i).start);
    GtkTextIter end = iter_at (g_array_index (self->blanks, Blank, i).end);
    if (gtk_text_iter_compare (&start, &cursor) <= 0 && gtk_text_iter_compare (&cursor, &end) <= 0)
      return (int) i;
  }
  return -1;
}

const char *
fray_code_get_blank (FrayCodeEditor *self)
{
  int current = find_current (self);

  return current < 0 ? NULL : g_array_index (self->blanks, Blank, current).name;
}

void
fray_code_drop_blanks (FrayCodeEditor *self)
{
  if (self->blanks->len == 0)
    return;
  g_array_set_size (self->blanks, 0);
  fray_code_update_message (self);
}

static void
select_blank (FrayCodeEditor *self, guint index)
{
  GtkTextIter start = iter_at (g_array_index (self->blanks, Blank, index).start);
  GtkTextIter end = iter_at (g_array_index (self->blanks, Blank, index).end);

  gtk_text_buffer_select_range (GTK_TEXT_BUFFER (self->buffer), &start, &end);
  fray_code_complete (self, FRAY_COMPLETE_BLANK);
}

gboolean
fray_code_step_blank (FrayCodeEditor *self, int direction)
{
  int current = find_current (self);

  if (current < 0)
    return FALSE;
  if (current + direction < (int) self->blanks->len) {
    select_blank (self, MAX (current + direction, 0));
  } else {
    GtkTextIter end = iter_at (g_array_index (self->blanks, Blank, current).end);
    if (!gtk_text_iter_ends_line (&end))
      gtk_text_iter_forward_to_line_end (&end);
    fray_code_drop_blanks (self);
    gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self->buffer), &end);
  }
  fray_code_reveal_cursor (self);
  return TRUE;
}

/* Of the byte @at of @intent's text, which stands at @offset with @indent after each of its line breaks. */
static GtkTextMark *
mark_new (FrayCodeEditor *self, const FrayIntent *intent, guint at, int offset, const char *indent,
          gboolean is_start)
{
  GtkTextIter iter;

  offset += (int) g_utf8_strlen (intent->text, at);
  for (guint i = 0; i < at; i++)
    if (intent->text[i] == '\n')
      offset += (int) strlen (indent);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->buffer), &iter, offset);
  return gtk_text_buffer_create_mark (GTK_TEXT_BUFFER (self->buffer), NULL, &iter, is_start);
}

void
fray_code_begin_blanks (FrayCodeEditor *self, const FrayIntent *intent, int offset, const char *indent)
{
  fray_code_drop_blanks (self);
  for (guint i = 0; i < intent->blanks->len; i++) {
    const FrayBlank *given = &g_array_index (intent->blanks, FrayBlank, i);
    Blank blank = { mark_new (self, intent, given->span.start, offset, indent, TRUE),
                    mark_new (self, intent, given->span.end, offset, indent, FALSE), g_strdup (given->name) };
    g_array_append_val (self->blanks, blank);
  }
  if (self->blanks->len > 0)
    select_blank (self, 0);
}

static void
on_cursor_moved (FrayCodeEditor *self)
{
  if (find_current (self) < 0)
    fray_code_drop_blanks (self);
}

void
fray_code_init_blanks (FrayCodeEditor *self)
{
  self->blanks = g_array_new (FALSE, FALSE, sizeof (Blank));
  g_array_set_clear_func (self->blanks, clear_blank);
  g_signal_connect_object (self->buffer, "cursor-moved", G_CALLBACK (on_cursor_moved), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "replacing", G_CALLBACK (fray_code_drop_blanks), self,
                           G_CONNECT_SWAPPED);
}
