/* Carries edits from the buffer to the pack, and back. */
#include "app/code/fray-code-buffer.h"

#include "model/fray-route-text.h"

typedef enum { EDIT_OTHER, EDIT_TYPING, EDIT_ERASING } EditKind;

struct _FrayCodeBuffer {
  GtkSourceBuffer parent_instance;
  FrayEditor *editor;
  const FrayField *field;
  FrayRow *row;
  char *text;         /* As the pack has it. */
  gboolean showing;   /* The buffer is being changed by us. */
  gboolean in_action; /* An edit of several parts is under way. */

  /* How many characters at the start and at the end have not been touched since `text` was read. */
  int same_head, same_tail;

  /* The run of edits that makes up the pack's last step of undo. */
  EditKind run_kind;
  FrayValue *run_root; /* After its last edit. */
  int run_cursor;
};

G_DEFINE_FINAL_TYPE (FrayCodeBuffer, fray_code_buffer, GTK_SOURCE_TYPE_BUFFER)

FrayRow *
fray_code_buffer_get_row (FrayCodeBuffer *self)
{
  return self->row;
}

const char *
fray_code_buffer_get_text (FrayCodeBuffer *self)
{
  return self->text;
}

static gboolean
is_in_pack (FrayCodeBuffer *self)
{
  FrayPack *pack = self->row ? fray_row_get_pack (self->row) : NULL;

  return pack && pack == fray_editor_get_pack (self->editor);
}

char *
fray_code_buffer_dup_route (FrayCodeBuffer *self)
{
  g_autofree char *row = is_in_pack (self) ? fray_row_dup_route (self->row) : NULL;

  return row ? fray_route_key (row, self->field->key) : NULL;
}

static GtkTextIter
iter_at_offset (FrayCodeBuffer *self, glong offset)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self), &iter, (int) offset);
  return iter;
}

GtkTextIter
fray_code_buffer_iter_at (FrayCodeBuffer *self, guint byte)
{
  return iter_at_offset (self, g_utf8_strlen (self->text, byte));
}

guint
fray_code_buffer_byte_at (FrayCodeBuffer *self, const GtkTextIter *iter)
{
  glong offset = MIN (gtk_text_iter_get_offset (iter), g_utf8_strlen (self->text, -1));

  return (guint) (g_utf8_offset_to_pointer (self->text, offset) - self->text);
}

GtkTextIter
fray_code_buffer_get_cursor (FrayCodeBuffer *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  return iter;
}

/* Tells what is new in `text`. */
static void
announce (FrayCodeBuffer *self, gboolean typed)
{
  int first = self->same_head;
  int last = gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self)) - self->same_tail;

  self->same_head = self->same_tail = G_MAXINT;
  g_signal_emit_by_name (self, "rewritten", first, last, typed);
}

/* From the buffer to the pack */

static void
end_run (FrayCodeBuffer *self)
{
  g_clear_pointer (&self->run_root, fray_value_unref);
}

/* The part of @text that has been touched. */
static char *
dup_touched (FrayCodeBuffer *self, const char *text)
{
  return g_utf8_substring (text, self->same_head, g_utf8_strlen (text, -1) - self->same_tail);
}

/* One character, or an indent. */
static gboolean
is_one_keystroke (const char *text)
{
  return g_utf8_strlen (text, -1) == 1 || text[strspn (text, " \n")] == '\0';
}

static EditKind
classify (const char *removed, const char *added)
{
  if (*added)
    return is_one_keystroke (added) ? EDIT_TYPING : EDIT_OTHER;
  return is_one_keystroke (removed) ? EDIT_ERASING : EDIT_OTHER;
}

/* A run ends with its line. It also ends at a save, so that undo can come back to what was saved. */
static gboolean
continues_run (FrayCodeBuffer *self, const char *removed, const char *added)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  EditKind kind = classify (removed, added);

  if (self->run_root != fray_pack_get_root (pack) || self->run_root == fray_pack_get_saved_root (pack))
    return FALSE;
  return kind != EDIT_OTHER && kind == self->run_kind && !(*removed && *added) && !strchr (added, '\n');
}

static void
write_to_pack (FrayCodeBuffer *self, const char *removed, const char *added)
{
  FrayPack *pack = fray_editor_get_pack (self->editor);
  g_autoptr (FrayValue) before = fray_value_ref (fray_pack_get_root (pack));
  gboolean continues = continues_run (self, removed, added);
  GtkTextIter cursor = fray_code_buffer_get_cursor (self);

  end_run (self);
  fray_row_set (self->row, self->field->key, fray_written_from_text (self->field, self->text));
  if (fray_pack_get_root (pack) == before)
    return;
  if (continues)
    fray_pack_join_last_edits (pack);
  self->run_kind = classify (removed, added);
  self->run_root = fray_value_ref (fray_pack_get_root (pack));
  self->run_cursor = gtk_text_iter_get_offset (&cursor);
  fray_editor_note_typing (self->editor);
}

static void
store (FrayCodeBuffer *self)
{
  if (self->showing || self->in_action || self->same_head == G_MAXINT)
    return;

  g_autofree char *before = g_steal_pointer (&self->text);
  g_object_get (self, "text", &self->text, NULL);

  g_autofree char *removed = dup_touched (self, before);
  g_autofree char *added = dup_touched (self, self->text);
  if (is_in_pack (self) && !g_str_equal (removed, added))
    write_to_pack (self, removed, added);
  announce (self, classify (removed, added) != EDIT_OTHER);
}

static void
touch (FrayCodeBuffer *self, const GtkTextIter *start, const GtkTextIter *end)
{
  int length = gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self));

  self->same_head = MIN (self->same_head, gtk_text_iter_get_offset (start));
  self->same_tail = MIN (self->same_tail, length - gtk_text_iter_get_offset (end));
}

static void
insert_text (GtkTextBuffer *buffer, GtkTextIter *at, const char *text, int length)
{
  FrayCodeBuffer *self = FRAY_CODE_BUFFER (buffer);
  g_autofree char *own = g_strndup (text, length);

  /* Parameters are one line. */
  if (self->field->kind != FRAY_FIELD_STEPS && !self->showing)
    g_strdelimit (own, "\r\n", ' ');
  touch (self, at, at);
  GTK_TEXT_BUFFER_CLASS (fray_code_buffer_parent_class)->insert_text (buffer, at, own, length);
  store (self);
}

static void
delete_range (GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  touch (FRAY_CODE_BUFFER (buffer), start, end);
  GTK_TEXT_BUFFER_CLASS (fray_code_buffer_parent_class)->delete_range (buffer, start, end);
  store (FRAY_CODE_BUFFER (buffer));
}

static void
end_action (FrayCodeBuffer *self)
{
  self->in_action = FALSE;
  store (self);
}

static void
begin_action (FrayCodeBuffer *self)
{
  GtkTextIter cursor = fray_code_buffer_get_cursor (self);

  self->in_action = TRUE;
  if (gtk_text_iter_get_offset (&cursor) != self->run_cursor)
    end_run (self);
}

/* From the pack to the buffer */

static gboolean
is_inside_character (const char *byte)
{
  return (*byte & 0xc0) == 0x80;
}

/* Makes @before, which stands at @offset, into @after. Returns the offset at which the new part ends. */
static glong
replace_difference (FrayCodeBuffer *self, glong offset, const char *before, const char *after)
{
  gsize start = 0, old_end = strlen (before), new_end = strlen (after);

  while (start < MIN (old_end, new_end) && before[start] == after[start])
    start++;
  while (is_inside_character (before + start))
    start--;
  while (start < MIN (old_end, new_end) && before[old_end - 1] == after[new_end - 1]) {
    old_end--;
    new_end--;
  }
  while (is_inside_character (before + old_end)) {
    old_end++;
    new_end++;
  }

  GtkTextIter from = iter_at_offset (self, offset + g_utf8_strlen (before, (gssize) start));
  GtkTextIter to = iter_at_offset (self, offset + g_utf8_strlen (before, (gssize) old_end));
  gtk_text_buffer_delete (GTK_TEXT_BUFFER (self), &from, &to);
  gtk_text_buffer_insert (GTK_TEXT_BUFFER (self), &from, after + start, (int) (new_end - start));
  return offset + g_utf8_strlen (after, (gssize) new_end);
}

/* Returns the offset at which the change ends, or -1 if the text has changed in several places. */
static glong
replace_text (FrayCodeBuffer *self, const char *text)
{
  g_auto (GStrv) before = g_strsplit (self->text, "\n", -1);
  g_auto (GStrv) after = g_strsplit (text, "\n", -1);
  glong offset = 0, end = -1;
  guint changes = 0;

  if (g_strv_length (before) != g_strv_length (after))
    return replace_difference (self, 0, self->text, text);
  for (guint i = 0; after[i]; i++) {
    if (!g_str_equal (before[i], after[i])) {
      end = replace_difference (self, offset, before[i], after[i]);
      changes++;
    }
    offset += g_utf8_strlen (after[i], -1) + 1;
  }
  return changes == 1 ? end : -1;
}

void
fray_code_buffer_show_row (FrayCodeBuffer *self, FrayRow *row)
{
  FrayValue *value = fray_value_get (fray_row_get_value (row), self->field->key);
  g_autofree char *text = fray_written_to_text (self->field, value);
  gboolean is_first = self->row == NULL;
  gboolean is_same_row = !g_set_object (&self->row, row);

  if (g_str_equal (text, self->text))
    return;
  end_run (self);
  g_signal_emit_by_name (self, "replacing");
  self->showing = TRUE;
  glong end = replace_text (self, text);
  self->showing = FALSE;
  g_free (self->text);
  self->text = g_steal_pointer (&text);

  /* The cursor goes to what was undone or redone. It stays put when the file is read again. */
  if (is_first || (is_same_row && end >= 0)) {
    GtkTextIter cursor = iter_at_offset (self, is_first ? 0 : end);
    gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &cursor);
  }
  announce (self, FALSE);
}

static void
finalize (GObject *object)
{
  FrayCodeBuffer *self = FRAY_CODE_BUFFER (object);

  end_run (self);
  g_clear_object (&self->row);
  g_clear_object (&self->editor);
  g_free (self->text);
  G_OBJECT_CLASS (fray_code_buffer_parent_class)->finalize (object);
}

static void
fray_code_buffer_class_init (FrayCodeBufferClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_TEXT_BUFFER_CLASS (klass)->insert_text = insert_text;
  GTK_TEXT_BUFFER_CLASS (klass)->delete_range = delete_range;
  g_signal_new ("replacing", FRAY_TYPE_CODE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("rewritten", FRAY_TYPE_CODE_BUFFER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                G_TYPE_INT, G_TYPE_INT, G_TYPE_BOOLEAN);
}

static void
fray_code_buffer_init (FrayCodeBuffer *self)
{
  self->text = g_strdup ("");
  self->same_head = self->same_tail = G_MAXINT;
  g_signal_connect (self, "begin-user-action", G_CALLBACK (begin_action), NULL);
  g_signal_connect (self, "end-user-action", G_CALLBACK (end_action), NULL);
}

FrayCodeBuffer *
fray_code_buffer_new (FrayEditor *editor, const FrayField *field)
{
  /* With no style scheme, the view has the colours of the window's own style. */
  FrayCodeBuffer *self = g_object_new (FRAY_TYPE_CODE_BUFFER, "enable-undo", FALSE, "style-scheme", NULL,
                                       "highlight-matching-brackets", FALSE, NULL);

  self->editor = g_object_ref (editor);
  self->field = field;
  fray_editor_follow (editor, "flush", self, G_CALLBACK (end_run));
  return self;
}
