/* The commands on cells and rows. */
#include "app/table/fray-table-view-private.h"

#include "app/editing/fray-refactor.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

static const char *const need_cells[] = { "table.cut",       "table.copy",      "table.clear",
                                          "table.fill-down", "table.duplicate", "table.delete",
                                          "table.inspect",   "table.move-up",   "table.move-down" };

/* Commits what is being typed first, since that may change the table. */
static FrayTableView *
begin (GtkWidget *widget, FrayGridRange *range)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);
  fray_editor_flush (self->editor);
  fray_grid_get_selection (self->grid, range);
  return self;
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  g_autofree char *text = NULL;
  FrayTableView *self = begin (widget, &range);

  text = fray_table_copy (self->table, range);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
clear (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  fray_table_view_apply (self, fray_table_enter (self->table, range, "", NULL), _ ("Clear cells"), NULL);
}

static void
cut (GtkWidget *widget, const char *action, GVariant *parameter)
{
  copy (widget, action, parameter);
  clear (widget, action, parameter);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayTableView) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  FrayGridRange range;

  if (!text || !self->table)
    return;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  begin (GTK_WIDGET (self), &range);
  FrayValue *root = fray_table_paste (self->table, range, valid, &error);
  fray_table_view_apply (self, root, _ ("Paste"), error);
}

static void
paste (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (widget), NULL, on_clipboard_read,
                                 g_object_ref (widget));
}

static void
fill_down (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  fray_table_view_apply (self, fray_table_fill_down (self->table, range, NULL), _ ("Fill down"), NULL);
}

/* Takes @root, in which the rows past the present last are new. */
static void
add_rows (FrayTableView *self, FrayValue *root, const char *label)
{
  g_autofree char *route = fray_route_item (self->table->field->key, fray_value_length (self->table->rows));
  fray_table_view_apply (self, root, label, NULL);
  fray_table_view_show (self, route);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
add (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  FrayValue *selected = self->table->order->len ? fray_table_row (self->table, range.top) : NULL;

  add_rows (self, fray_table_add_row (self->table, selected), _ ("Add a row"));
  fray_grid_start_editing (self->grid);
}

static void
duplicate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  add_rows (self, fray_table_duplicate (self->table, range), _ ("Duplicate rows"));
}

static void
delete_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  g_autoptr (GPtrArray) routes = g_ptr_array_new_with_free_func (g_free);

  for (guint line = range.top; line <= range.bottom; line++)
    g_ptr_array_add (routes, fray_table_route (self->table, line, -1));
  fray_refactor_delete (self->editor, widget, routes, fray_table_delete (self->table, range));
}

/* The order of rows is that of a stat's column, of a deck, and of every list of choices. */
static void
move_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  int direction = g_str_has_suffix (action, "up") ? -1 : 1;

  if (self->table->sort || (self->table->filter && *self->table->filter)) {
    fray_dialogs_toast (widget, _ ("Rows can be moved when the table is neither sorted nor filtered"));
  } else if (fray_table_view_apply (self, fray_table_move (self->table, range, direction), _ ("Move rows"),
                                    NULL)) {
    fray_grid_set_cursor (self->grid, range.bottom + direction, range.right, FALSE);
    fray_grid_set_cursor (self->grid, range.top + direction, range.left, TRUE);
  }
}

static void
inspect (GtkWidget *widget, const char *action, GVariant *parameter)
{
  FrayGridRange range;
  FrayTableView *self = begin (widget, &range);
  guint line = 0, column = 0;

  fray_grid_get_cursor (self->grid, &line, &column);
  g_autofree char *route = fray_table_route (self->table, line, (int) column);
  fray_editor_reveal (self->editor, route);
}

static void
filter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (FRAY_TABLE_VIEW (widget)->filter);
}

void
fray_table_view_install_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "table.cut", NULL, cut);
  gtk_widget_class_install_action (klass, "table.copy", NULL, copy);
  gtk_widget_class_install_action (klass, "table.paste", NULL, paste);
  gtk_widget_class_install_action (klass, "table.clear", NULL, clear);
  gtk_widget_class_install_action (klass, "table.fill-down", NULL, fill_down);
  gtk_widget_class_install_action (klass, "table.add", NULL, add);
  gtk_widget_class_install_action (klass, "table.duplicate", NULL, duplicate);
  gtk_widget_class_install_action (klass, "table.delete", NULL, delete_rows);
  gtk_widget_class_install_action (klass, "table.move-up", NULL, move_rows);
  gtk_widget_class_install_action (klass, "table.move-down", NULL, move_rows);
  gtk_widget_class_install_action (klass, "table.inspect", NULL, inspect);
  gtk_widget_class_install_action (klass, "table.filter", NULL, filter);
}

/* These work while the focus is in the table, where an entry has not taken the key for itself. */
void
fray_table_view_add_shortcuts (FrayTableView *self)
{
  static const char *const on_grid[][2] = {
    { "<Control>x", "table.cut" },         { "<Control>c", "table.copy" },
    { "<Control>v", "table.paste" },       { "Delete|BackSpace", "table.clear" },
    { "<Control>d", "table.fill-down" },   { "<Control>j", "table.duplicate" },
    { "<Control>Delete", "table.delete" }, { "<Alt>Return", "table.inspect" },
    { "<Control>l", "table.add-column" },  { "<Alt>Up", "table.move-up" },
    { "<Alt>Down", "table.move-down" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (on_grid); i++)
    fray_widget_add_shortcut (GTK_WIDGET (self), on_grid[i][0], on_grid[i][1]);
}

void
fray_table_view_enable_actions (FrayTableView *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (need_cells); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), need_cells[i], self->table->order->len > 0);
}
