/* Keeps a mark for each breakpoint on a line, and keeps the marks and the cursor's breakpoints in step. */
#include "app/editing/fray-line-breakpoints.h"

#include "model/fray-pack-private.h"
#include "model/fray-route.h"
#include "syntax/fray-listing.h"
#include "syntax/fray-steps-text.h"

#define NO_LINE G_MAXUINT

typedef struct {
  FrayRow *row;
  GStrv lines; /* Of its steps, when the mark was last placed. */
  guint line;
  char *path; /* What the cursor knows it by. NULL while no step begins in its line, or its row is deleted. */
  gboolean enabled;
} Mark;

struct _FrayLineBreakpoints {
  GObject parent_instance;
  FrayPack *pack;
  FrayCursor *cursor;
  GPtrArray *marks;
  gboolean telling; /* The cursor is being changed by us. */
};

G_DEFINE_FINAL_TYPE (FrayLineBreakpoints, fray_line_breakpoints, G_TYPE_OBJECT)

static void
mark_free (gpointer data)
{
  Mark *mark = data;

  g_object_unref (mark->row);
  g_strfreev (mark->lines);
  g_free (mark->path);
  g_free (mark);
}

static GStrv
dup_lines (FrayRow *row)
{
  g_autofree char *text = fray_steps_to_text (fray_value_get (fray_row_get_value (row), "steps"));
  GStrv lines = g_strsplit (text, "\n", -1);

  /* A line stays the same line when it is indented. */
  for (guint i = 0; lines[i]; i++)
    g_strstrip (lines[i]);
  return lines;
}

/* Takes @path. */
static void
add_mark (FrayLineBreakpoints *self, FrayRow *row, guint line, char *path, gboolean enabled)
{
  Mark *mark = g_new (Mark, 1);

  *mark = (Mark){ g_object_ref (row), dup_lines (row), line, path, enabled };
  g_ptr_array_add (self->marks, mark);
}

/* Between lines and steps. The Rule tab shows this same listing. */

/* NULL while @row is deleted. */
static FrayListing *
list_row (FrayRow *row)
{
  g_autofree char *route = fray_row_dup_route (row);
  g_autofree char *path = route ? fray_route_to_path (fray_row_get_root (row), route) : NULL;

  return path ? fray_listing_new (fray_row_get_root (row), path) : NULL;
}

static char *
find_step (FrayRow *row, guint line)
{
  g_autoptr (FrayListing) listing = list_row (row);

  for (guint i = 0; listing && i < listing->lines->len; i++) {
    const FrayListingLine *listed = &g_array_index (listing->lines, FrayListingLine, i);
    if (listed->number == line + 1)
      return g_strdup (listed->path);
  }
  return NULL;
}

static guint
find_line (FrayRow *row, const char *step)
{
  g_autoptr (FrayListing) listing = list_row (row);

  for (guint i = 0; i < listing->lines->len; i++) {
    const FrayListingLine *listed = &g_array_index (listing->lines, FrayListingLine, i);
    if (listed->number > 0 && g_strcmp0 (listed->path, step) == 0)
      return listed->number - 1;
  }
  return NO_LINE;
}

/* Where @line of @before is in @after, or NO_LINE if it has been deleted. */
static guint
follow_line (GStrv before, GStrv after, guint line)
{
  guint start = 0, old_end = g_strv_length (before), new_end = g_strv_length (after);

  while (start < MIN (old_end, new_end) && g_str_equal (before[start], after[start]))
    start++;
  while (start < MIN (old_end, new_end) && g_str_equal (before[old_end - 1], after[new_end - 1])) {
    old_end--;
    new_end--;
  }
  if (line < start)
    return line;
  if (line >= old_end)
    return line - old_end + new_end;

  /* It is among the lines that differ, so it has been moved, edited or deleted. */
  if (line < new_end && g_str_equal (before[line], after[line]))
    return line;
  for (guint i = start; i < new_end; i++)
    if (g_str_equal (before[line], after[i]))
      return i;
  return line < new_end ? line : NO_LINE;
}

/* From the marks to the cursor */

static guint
index_in_cursor (FrayLineBreakpoints *self, const char *path)
{
  return fray_breakpoints_index (fray_cursor_get_breakpoints (self->cursor), FRAY_BREAK_LINE, path);
}

static void
withdraw (FrayLineBreakpoints *self, Mark *mark)
{
  g_autofree char *path = g_steal_pointer (&mark->path);

  self->telling = TRUE;
  if (path && self->cursor && index_in_cursor (self, path) != FRAY_NO_INDEX)
    fray_cursor_remove_breakpoint (self->cursor, index_in_cursor (self, path));
  self->telling = FALSE;
}

static void
publish (FrayLineBreakpoints *self, Mark *mark)
{
  mark->path = find_step (mark->row, mark->line);
  self->telling = TRUE;
  if (mark->path && self->cursor)
    fray_cursor_set_breakpoint (self->cursor, FRAY_BREAK_LINE, mark->path, mark->enabled);
  self->telling = FALSE;
}

static void
follow_edit (FrayLineBreakpoints *self)
{
  /* One mark may be about to take the path of another, so all that move are withdrawn first. */
  for (guint i = self->marks->len; i-- > 0;) {
    Mark *mark = self->marks->pdata[i];
    g_auto (GStrv) before = g_steal_pointer (&mark->lines);

    mark->lines = dup_lines (mark->row);
    mark->line = follow_line (before, mark->lines, mark->line);

    g_autofree char *path = mark->line == NO_LINE ? NULL : find_step (mark->row, mark->line);
    if (g_strcmp0 (path, mark->path) != 0)
      withdraw (self, mark);
    if (mark->line == NO_LINE)
      g_ptr_array_remove_index (self->marks, i);
  }
  for (guint i = 0; i < self->marks->len; i++)
    if (!((Mark *) self->marks->pdata[i])->path)
      publish (self, self->marks->pdata[i]);
  g_signal_emit_by_name (self, "changed");
}

/* From the cursor to the marks */

static gboolean
has_mark (FrayLineBreakpoints *self, const char *path)
{
  for (guint i = 0; i < self->marks->len; i++)
    if (g_strcmp0 (((Mark *) self->marks->pdata[i])->path, path) == 0)
      return TRUE;
  return FALSE;
}

static void
adopt (FrayLineBreakpoints *self, const FrayBreakpoint *breakpoint)
{
  g_autofree char *route = fray_route_from_path (fray_pack_get_root (self->pack), breakpoint->text, NULL);
  g_autoptr (FrayRow) row = fray_pack_find_row (self->pack, route, NULL);
  guint line = find_line (row, breakpoint->text);

  if (line != NO_LINE)
    add_mark (self, row, line, g_strdup (breakpoint->text), breakpoint->enabled);
}

static void
follow_cursor (FrayLineBreakpoints *self)
{
  const GArray *breakpoints = fray_cursor_get_breakpoints (self->cursor);

  if (self->telling || !self->pack)
    return;
  for (guint i = self->marks->len; i-- > 0;) {
    Mark *mark = self->marks->pdata[i];
    guint index = index_in_cursor (self, mark->path);

    if (index != FRAY_NO_INDEX)
      mark->enabled = g_array_index (breakpoints, FrayBreakpoint, index).enabled;
    else if (mark->path)
      g_ptr_array_remove_index (self->marks, i);
  }
  for (guint i = 0; i < breakpoints->len; i++) {
    const FrayBreakpoint *breakpoint = &g_array_index (breakpoints, FrayBreakpoint, i);
    if (breakpoint->kind == FRAY_BREAK_LINE && !has_mark (self, breakpoint->text))
      adopt (self, breakpoint);
  }
  g_signal_emit_by_name (self, "changed");
}

void
fray_line_breakpoints_set_cursor (FrayLineBreakpoints *self, FrayCursor *cursor)
{
  g_set_object (&self->cursor, cursor);
  g_signal_connect_object (cursor, "moved", G_CALLBACK (follow_cursor), self, G_CONNECT_SWAPPED);
}

/* Gives @mark the row of @pack that has the same path as its own. FALSE if there is none. */
static gboolean
move_to_pack (Mark *mark, FrayPack *pack)
{
  g_autofree char *old_route = fray_row_dup_route (mark->row);
  const char *rest = NULL;

  if (!old_route)
    return FALSE;

  g_autofree char *path = fray_route_to_path (fray_row_get_root (mark->row), old_route);
  g_autofree char *route = fray_route_from_path (fray_pack_get_root (pack), path, NULL);
  g_autoptr (FrayRow) row = fray_pack_find_row (pack, route, &rest);
  g_set_object (&mark->row, row);
  return *rest == '\0';
}

void
fray_line_breakpoints_set_pack (FrayLineBreakpoints *self, FrayPack *pack, gboolean same_document)
{
  for (guint i = self->marks->len; i-- > 0;) {
    if (same_document && move_to_pack (self->marks->pdata[i], pack))
      continue;
    withdraw (self, self->marks->pdata[i]);
    g_ptr_array_remove_index (self->marks, i);
  }
  if (self->pack)
    g_signal_handlers_disconnect_by_data (self->pack, self);
  g_set_object (&self->pack, pack);
  if (pack)
    g_signal_connect_object (pack, "notify::root", G_CALLBACK (follow_edit), self, G_CONNECT_SWAPPED);
  follow_edit (self);
}

static Mark *
find_mark (FrayLineBreakpoints *self, FrayRow *row, guint line)
{
  for (guint i = 0; i < self->marks->len; i++) {
    Mark *mark = self->marks->pdata[i];
    if (mark->row == row && mark->line == line)
      return mark;
  }
  return NULL;
}

FrayLineState
fray_line_breakpoints_get (FrayLineBreakpoints *self, FrayRow *row, guint line)
{
  const Mark *mark = find_mark (self, row, line);

  if (!mark)
    return FRAY_LINE_PLAIN;
  return mark->path && mark->enabled ? FRAY_LINE_STOPS : FRAY_LINE_IDLE;
}

gboolean
fray_line_breakpoints_toggle (FrayLineBreakpoints *self, FrayRow *row, guint line)
{
  Mark *mark = find_mark (self, row, line);
  g_autofree char *step = find_step (row, line);

  if (mark) {
    withdraw (self, mark);
    g_ptr_array_remove (self->marks, mark);
  } else if (step) {
    add_mark (self, row, line, NULL, TRUE);
    publish (self, find_mark (self, row, line));
  } else {
    return FALSE;
  }
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}

static void
finalize (GObject *object)
{
  FrayLineBreakpoints *self = FRAY_LINE_BREAKPOINTS (object);

  g_ptr_array_unref (self->marks);
  g_clear_object (&self->cursor);
  g_clear_object (&self->pack);
  G_OBJECT_CLASS (fray_line_breakpoints_parent_class)->finalize (object);
}

static void
fray_line_breakpoints_class_init (FrayLineBreakpointsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("changed", FRAY_TYPE_LINE_BREAKPOINTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
fray_line_breakpoints_init (FrayLineBreakpoints *self)
{
  self->marks = g_ptr_array_new_with_free_func (mark_free);
}

FrayLineBreakpoints *
fray_line_breakpoints_new (void)
{
  return g_object_new (FRAY_TYPE_LINE_BREAKPOINTS, NULL);
}
