/* The sidebar has a line for each table of the schema, in that table's group. */
#include "app/design/fray-sidebar.h"

#include "app/widgets/fray-widgets.h"
#include "model/fray-row-private.h"
#include "model/fray-table-groups.h"

#include <glib/gi18n.h>

typedef struct {
  const char *table; /* NULL for the game, and for the line that folds the system. */
  FrayTableGroup group;
  GtkWidget *row, *sign, *count;
  FrayValue *counted; /* The rows that `count` is of. */
} Line;

struct _FraySidebar {
  AdwBin parent_instance;
  FrayEditor *editor;
  GtkListBox *list;
  GPtrArray *lines;
  Line *game, *fold, *selected;
  GtkWidget *arrow;
  gboolean shows_system;
};

G_DEFINE_FINAL_TYPE (FraySidebar, fray_sidebar, ADW_TYPE_BIN)

static void
line_free (gpointer data)
{
  Line *line = data;

  fray_value_unref (line->counted);
  g_free (line);
}

static Line *
line_of (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "line");
}

/* A group's line without a table comes first. */
static int
compare_lines (GtkListBoxRow *first, GtkListBoxRow *second, gpointer data)
{
  const Line *a = line_of (first);
  const Line *b = line_of (second);

  if (a->group != b->group)
    return (int) a->group - (int) b->group;
  if (!a->table || !b->table)
    return !b->table - !a->table;
  return fray_table_rank (a->table) - fray_table_rank (b->table);
}

static void
update_header (GtkListBoxRow *row, GtkListBoxRow *before, gpointer data)
{
  FrayTableGroup group = line_of (row)->group;

  if (!before || line_of (before)->group == group)
    gtk_list_box_row_set_header (row, NULL);
  else if (group == FRAY_TABLES_SYSTEM)
    gtk_list_box_row_set_header (row, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  else
    gtk_list_box_row_set_header (row, fray_label_new (fray_table_group_title (group), "caption-heading"));
}

static const char *
line_help (FraySidebar *self, const Line *line)
{
  if (line->table)
    return _ (fray_schema_table (line->table)->help);
  if (line == self->fold)
    return _ ("How battles work: stats, rules, events and the rest");
  return _ ("The pack’s name and constants");
}

static void
mark_line (FraySidebar *self, Line *line, const FrayProblem *problem)
{
  gboolean is_error = problem && problem->is_error;

  g_object_set (line->sign, "visible", problem != NULL, "icon-name",
                is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic", NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (line->row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  problem ? problem->message : line_help (self, line), -1);
  fray_widget_set_class (line->sign, "error", is_error);
  fray_widget_set_class (line->sign, "warning", problem && !is_error);
}

/* The line that folds the system shows the worst of the problems that it hides. */
static void
mark_problems (FraySidebar *self)
{
  const FrayProblem *hidden = NULL;

  for (guint i = 0; i < self->lines->len; i++) {
    Line *line = self->lines->pdata[i];
    if (!line->table)
      continue;

    const FrayProblem *problem = fray_editor_find_problem (self->editor, line->table);
    mark_line (self, line, problem);
    if (problem && !gtk_widget_get_visible (line->row) && (!hidden || problem->is_error > hidden->is_error))
      hidden = problem;
  }
  mark_line (self, self->fold, hidden);
}

/* It counts the rows that the table shows at first. */
static void
count_rows (Line *line, FrayValue *rows)
{
  guint count = 0;

  if (rows == line->counted)
    return;
  fray_value_unref (line->counted);
  line->counted = fray_value_ref (rows);
  FRAY_VALUE_EACH (row, rows)
    count += line->group == FRAY_TABLES_SYSTEM || !fray_row_value_folds_away (row);

  g_autofree char *text = count > 0 ? g_strdup_printf ("%u", count) : g_strdup ("");
  gtk_label_set_text (GTK_LABEL (line->count), text);
}

static void
update_lines (FraySidebar *self)
{
  FrayValue *root = fray_editor_get_root (self->editor);

  for (guint i = 0; i < self->lines->len; i++) {
    Line *line = self->lines->pdata[i];
    if (!line->table)
      continue;

    FrayTableGroup group = fray_table_group (root, line->table);
    if (group != line->group) {
      line->group = group;
      gtk_list_box_invalidate_sort (self->list);
    }
    count_rows (line, fray_value_get (root, line->table));
    gtk_widget_set_visible (line->row,
                            group != FRAY_TABLES_SYSTEM || self->shows_system || line == self->selected);
  }
}

static void
show_system (FraySidebar *self, gboolean shows_system)
{
  self->shows_system = shows_system;
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow),
                                shows_system ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->fold->row), GTK_ACCESSIBLE_STATE_EXPANDED, shows_system,
                               -1);
  update_lines (self);
  mark_problems (self);
}

/* Where nothing is marked as the system's, as in an empty pack, the system is the author's own work. */
static void
on_reset (FraySidebar *self)
{
  show_system (self, !fray_pack_marks_system (fray_editor_get_root (self->editor)));
}

const char *
fray_sidebar_get_table (FraySidebar *self)
{
  return self->selected->table;
}

void
fray_sidebar_set_table (FraySidebar *self, const char *table)
{
  Line *wanted = self->game;

  for (guint i = 0; table && i < self->lines->len; i++)
    if (g_strcmp0 (((Line *) self->lines->pdata[i])->table, table) == 0)
      wanted = self->lines->pdata[i];
  self->selected = wanted;
  show_system (self, self->shows_system || !gtk_widget_get_visible (wanted->row));
  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (wanted->row));
}

const char *
fray_sidebar_get_neighbour (FraySidebar *self, int direction)
{
  int count = (int) self->lines->len;
  int index = gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (self->selected->row));
  Line *line = NULL;

  do {
    index = (index + direction + count) % count;
    line = line_of (gtk_list_box_get_row_at_index (self->list, index));
  } while (line == self->fold || !gtk_widget_get_visible (line->row));
  return line->table;
}

static void
on_row_selected (FraySidebar *self, GtkListBoxRow *row)
{
  if (!row || line_of (row) == self->selected)
    return;
  self->selected = line_of (row);
  g_signal_emit_by_name (self, "selected");
}

static void
on_row_activated (FraySidebar *self, GtkListBoxRow *row)
{
  if (line_of (row) == self->fold)
    show_system (self, !self->shows_system);
  else
    g_signal_emit_by_name (self, "activated");
}

static Line *
add_line (FraySidebar *self, const char *table, FrayTableGroup group, const char *title)
{
  Line *line = g_new0 (Line, 1);
  GtkWidget *box = fray_row_box_new (6);

  line->table = table;
  line->group = group;
  line->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_widget_set_hexpand (fray_box_add (box, fray_label_new (title, NULL)), TRUE);
  line->sign = fray_box_add (box, g_object_new (GTK_TYPE_IMAGE, "pixel-size", 12, "visible", FALSE,
                                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  line->count = fray_box_add (box, fray_widget_add_classes (gtk_label_new (""), "count caption numeric"));
  fray_widget_set_name (line->row, title);
  g_object_set_data (G_OBJECT (line->row), "line", line);
  g_ptr_array_add (self->lines, line);
  gtk_list_box_append (self->list, line->row);
  return line;
}

static void
add_lines (FraySidebar *self)
{
  self->game = add_line (self, NULL, FRAY_TABLES_GAME, fray_table_group_title (FRAY_TABLES_GAME));
  self->selected = self->game;
  self->fold = add_line (self, NULL, FRAY_TABLES_SYSTEM, fray_table_group_title (FRAY_TABLES_SYSTEM));
  gtk_list_box_row_set_selectable (GTK_LIST_BOX_ROW (self->fold->row), FALSE);
  gtk_widget_add_css_class (self->fold->row, "caption-heading");
  self->arrow =
    fray_box_add (gtk_widget_get_parent (self->fold->count),
                  g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));

  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_ROWS)
      add_line (self, field->key, fray_table_group (NULL, field->key), fray_field_title (field));
  for (guint i = 0; i < self->lines->len; i++) {
    Line *line = self->lines->pdata[i];
    gtk_widget_set_tooltip_text (line->row, line_help (self, line));
  }
}

static void
finalize (GObject *object)
{
  FraySidebar *self = FRAY_SIDEBAR (object);

  g_ptr_array_unref (self->lines);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (fray_sidebar_parent_class)->finalize (object);
}

static void
fray_sidebar_class_init (FraySidebarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("selected", FRAY_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("activated", FRAY_TYPE_SIDEBAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_sidebar_init (FraySidebar *self)
{
  GtkWidget *list = fray_widget_add_classes (gtk_list_box_new (), "navigation-sidebar tables");
  GtkWidget *viewport = g_object_new (GTK_TYPE_VIEWPORT, "child", list, "scroll-to-focus", TRUE, NULL);

  self->list = GTK_LIST_BOX (list);
  self->lines = g_ptr_array_new_with_free_func (line_free);
  fray_widget_set_name (list, _ ("Tables"));
  fray_list_box_leave_by_tab (list);
  add_lines (self);
  gtk_list_box_set_sort_func (self->list, compare_lines, NULL, NULL);
  gtk_list_box_set_header_func (self->list, update_header, NULL, NULL);
  g_signal_connect_object (list, "row-selected", G_CALLBACK (on_row_selected), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_row_activated), self, G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vexpand",
                                                   TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GtkWidget *
fray_sidebar_new (FrayEditor *editor)
{
  FraySidebar *self = g_object_new (FRAY_TYPE_SIDEBAR, NULL);

  self->editor = g_object_ref (editor);
  fray_editor_follow (editor, "reset", self, G_CALLBACK (on_reset));
  fray_editor_follow (editor, "changed", self, G_CALLBACK (update_lines));
  fray_editor_follow (editor, "checked", self, G_CALLBACK (mark_problems));
  return GTK_WIDGET (self);
}
