/* The table view: it feeds the grid from a FrayTable, keeps the cursor on its row, and commits what is typed.
 */
#include "app/table/fray-table-view-private.h"

#include "app/editing/fray-refactor.h"
#include "app/editing/fray-translations.h"
#include "app/editing/fray-value-picker.h"
#include "app/table/fray-derived.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"

#include <glib/gi18n.h>

#define ROWS_MEASURED 40
#define MOST_CELLS_SUMMED 20000

G_DEFINE_FINAL_TYPE (FrayTableView, fray_table_view, GTK_TYPE_BOX)

typedef struct {
  int now, measured;
} Width;

static void
tab_free (gpointer data)
{
  FrayTableTab *tab = data;
  fray_table_free (tab->table);
  g_hash_table_unref (tab->widths);
  g_free (tab);
}

FrayTableColumn *
fray_table_view_column (FrayTableView *self)
{
  guint column = 0;
  fray_grid_get_cursor (self->grid, NULL, &column);
  return fray_table_column (self->table, column);
}

static int
measure (FrayTableView *self, guint column)
{
  g_autoptr (PangoLayout) layout =
    gtk_widget_create_pango_layout (GTK_WIDGET (self), fray_table_column (self->table, column)->title);
  g_autoptr (GString) text = g_string_new (NULL);
  int title = 0, cells = 0;

  pango_layout_get_pixel_size (layout, &title, NULL);
  for (guint line = 0; line < MIN (self->table->order->len, ROWS_MEASURED); line++) {
    fray_table_text (self->table, line, column, text);
    g_string_append_c (text, '\n');
  }
  pango_layout_set_text (layout, text->str, -1);
  pango_layout_get_pixel_size (layout, &cells, NULL);
  /* The title is bold, and may get an arrow. */
  int needed = MAX (title * 9 / 8 + 26, cells + 22);
  if (column == FRAY_COLUMN_NAME)
    return CLAMP (needed, 140, 200);
  if (column == FRAY_COLUMN_ID)
    return CLAMP (needed, 90, 110);
  if (fray_table_column (self->table, column)->is_test_result)
    return MAX (needed, 80);
  return CLAMP (needed, 56, 300);
}

static gboolean
is_filtered (FrayTableView *self)
{
  return self->table->filter && *self->table->filter;
}

static void
update_system_button (FrayTableView *self)
{
  guint count = self->table->n_system;
  g_autofree char *label = g_strdup_printf (self->table->shows_system
                                              ? ngettext ("Hide %u System Row", "Hide %u System Rows", count)
                                              : ngettext ("Show %u System Row", "Show %u System Rows", count),
                                            count);

  gtk_button_set_label (GTK_BUTTON (self->system_button), label);
  gtk_widget_set_visible (self->system_button, count > 0 && !is_filtered (self));
}

static void
update_summary (FrayTableView *self)
{
  guint shown = self->table->order->len, all = fray_value_length (self->table->rows), count = 0;
  g_autoptr (GString) text = g_string_new (NULL);
  char buffers[4][G_ASCII_DTOSTR_BUF_SIZE];
  double sum = 0, low = G_MAXDOUBLE, high = -G_MAXDOUBLE, number = 0;
  FrayGridRange range;

  if (shown == all || !is_filtered (self))
    g_string_printf (text, ngettext ("%u row", "%u rows", shown), shown);
  else
    g_string_printf (text, ngettext ("%u of %u row", "%u of %u rows", all), shown, all);
  if (fray_grid_get_selection (self->grid, &range) &&
      (range.bottom - range.top + 1) * (range.right - range.left + 1) <= MOST_CELLS_SUMMED)
    for (guint line = range.top; line <= range.bottom; line++)
      for (guint column = range.left; column <= range.right; column++)
        if (fray_table_number (self->table, fray_table_row (self->table, line),
                               fray_table_column (self->table, column), &number)) {
          count++;
          sum += number;
          low = MIN (low, number);
          high = MAX (high, number);
        }
  if (count > 1)
    g_string_append_printf (text, _ (" · Sum %s · Mean %s · From %s to %s"),
                            fray_number_show (sum, buffers[0]), fray_number_show (sum / count, buffers[1]),
                            fray_number_show (low, buffers[2]), fray_number_show (high, buffers[3]));
  gtk_label_set_text (GTK_LABEL (self->summary), text->str);
}

static void
on_moved (gpointer data)
{
  FrayTableView *self = data;
  g_autoptr (FrayRow) row = NULL;
  guint line = 0;

  if (self->table && fray_grid_get_cursor (self->grid, &line, NULL))
    row = fray_row_list_dup_row (self->table->list, fray_table_index (self->table, line));
  g_set_object (&self->row, row);
  if (self->table) {
    update_summary (self);
    fray_table_view_enable_actions (self);
    fray_table_view_enable_column_actions (self);
  }
  g_signal_emit_by_name (self, "moved");
}

static void
update_grid (FrayTableView *self)
{
  FrayTable *table = self->table;

  g_ptr_array_set_size (self->widths, 0);
  for (guint i = 0; table && i < table->columns->len; i++) {
    g_autofree char *route = fray_table_column_route (fray_table_column (table, i));
    Width *width = g_hash_table_lookup (self->tab->widths, route);
    if (!width)
      g_hash_table_insert (self->tab->widths, g_steal_pointer (&route), width = g_new0 (Width, 1));
    /* The columns of a small table widen as it fills, unless they have been dragged. */
    if (width->measured == 0 ||
        (width->now == width->measured && fray_value_length (table->rows) <= ROWS_MEASURED)) {
      int needed = measure (self, i);
      width->now = width->measured = MAX (width->now, needed);
    }
    g_ptr_array_add (self->widths, &width->now);
  }
  if (table) {
    self->sorted_column = fray_table_find_column (table, table->sort_column);
    gtk_stack_set_visible_child (GTK_STACK (self->stack), fray_value_length (table->rows)
                                                            ? gtk_widget_get_parent (self->scroller)
                                                            : self->empty);
    gtk_widget_set_visible (self->no_match, table->order->len == 0);
    gtk_label_set_text (GTK_LABEL (self->no_match), is_filtered (self)
                                                      ? _ ("Nothing matches")
                                                      : _ ("Press + to add the first of your own"));
    update_system_button (self);
  }
  fray_table_view_update_tests_bar (self);
  fray_grid_set_size (self->grid, table ? table->order->len : 0, self->widths->len);
  on_moved (self);
}

/* The cursor stays on its row and column, wherever they go. */
typedef struct {
  int index;
  char *column;
} Cursor;

static Cursor
remember_cursor (FrayTableView *self)
{
  guint line = 0;
  gboolean any = fray_grid_get_cursor (self->grid, &line, NULL);
  return (Cursor){ any ? (int) fray_table_index (self->table, line) : -1,
                   fray_table_column_route (fray_table_view_column (self)) };
}

static void
restore_cursor (FrayTableView *self, Cursor cursor, gboolean same_rows)
{
  int line = same_rows ? fray_table_find_line (self->table, cursor.index) : -1,
      column = fray_table_find_column (self->table, cursor.column);
  guint now_line = 0, now_column = 0;

  g_free (cursor.column);
  update_grid (self);
  fray_grid_get_cursor (self->grid, &now_line, &now_column);

  guint new_line = line < 0 ? now_line : (guint) line;
  guint new_column = column < 0 ? now_column : (guint) column;
  if (new_line != now_line || new_column != now_column)
    fray_grid_set_cursor (self->grid, new_line, new_column, FALSE);
}

static FrayRowList *
list_of (FrayTableView *self, const char *key)
{
  return fray_pack_get_table (fray_editor_get_pack (self->editor), key);
}

static void
catch_up_with_editor (FrayTableView *self)
{
  g_free (self->table->language);
  self->table->language = fray_editor_dup_language (self->editor);
  self->table->test_results = self->results;
  self->table->opened_root = fray_editor_get_opened_root (self->editor);
  fray_table_set_list (self->table, list_of (self, self->table->field->key));
}

/* When rows come or go, the cursor stays on its line instead, where the next one has moved up. */
static void
on_changed (FrayTableView *self)
{
  if (!self->table)
    return;

  Cursor cursor = remember_cursor (self);
  guint count = fray_value_length (self->table->rows);
  if (self->row && fray_row_get_position (self->row) != FRAY_NO_POSITION)
    cursor.index = (int) fray_row_get_position (self->row);
  catch_up_with_editor (self);

  gboolean same_rows = count == fray_value_length (self->table->rows);
  /* A rename may land from another thread while the next cell is being typed. */
  fray_grid_hold_edit (self->grid, same_rows && fray_table_find_line (self->table, cursor.index) >= 0 &&
                                     fray_table_find_column (self->table, cursor.column) >= 0);
  restore_cursor (self, cursor, same_rows);
  fray_grid_hold_edit (self->grid, FALSE);
}

void
fray_table_view_sort (FrayTableView *self, guint column, int direction)
{
  fray_table_sort (self->table, column, direction);
  update_grid (self);
  fray_grid_set_cursor (self->grid, 0, column, FALSE);
}

static void
on_filter_changed (FrayTableView *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->filter));
  if (!self->table || g_str_equal (text, self->table->filter ? self->table->filter : ""))
    return;
  fray_editor_flush (self->editor);
  Cursor cursor = remember_cursor (self);
  fray_table_filter (self->table, text);
  /* A row of the system that the filter has found stays in view. */
  if (!*text && cursor.index >= 0 && fray_table_find_line (self->table, cursor.index) < 0)
    fray_table_show_system (self->table, TRUE);
  restore_cursor (self, cursor, TRUE);
}

static void
toggle_system (FrayTableView *self)
{
  fray_editor_flush (self->editor);

  Cursor cursor = remember_cursor (self);
  fray_table_show_system (self->table, !self->table->shows_system);
  restore_cursor (self, cursor, TRUE);
}

static void
on_filter_done (FrayTableView *self)
{
  on_filter_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_filter_stopped (FrayTableView *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->filter), "");
  on_filter_done (self);
}

gboolean
fray_table_view_apply (FrayTableView *self, FrayValue *root, const char *label, const GError *error)
{
  fray_refactor_commit (self->editor, GTK_WIDGET (self), root, self->table->later, label);
  if (!root && error)
    fray_dialogs_toast (GTK_WIDGET (self), error->message);
  return root != NULL;
}

static FrayGridColumn
get_column (gpointer data, guint index)
{
  FrayTableView *self = data;
  const FrayTableColumn *column = fray_table_column (self->table, index);
  return (FrayGridColumn){ column->title, self->widths->pdata[index],
                           fray_input_kind_is_numeric (&column->kind),
                           (int) index == self->sorted_column ? self->table->sort : 0 };
}

/* The name stands for its whole row, since it is always in view. */
static const FrayProblem *
problem_in (FrayTableView *self, guint line, guint column)
{
  if (!fray_editor_find_problem (self->editor, self->table->field->key))
    return NULL;
  g_autofree char *route =
    fray_table_route (self->table, line, column == FRAY_COLUMN_NAME ? -1 : (int) column);
  return fray_editor_find_problem (self->editor, route);
}

static void
get_cell (gpointer data, guint line, guint column, FrayGridCell *cell)
{
  FrayTableView *self = data;
  const FrayProblem *problem = problem_in (self, line, column);
  const FrayTableColumn *about = fray_table_column (self->table, column);
  gboolean is_own = fray_table_text (self->table, line, column, cell->text);
  /* An id stands in for a missing name, and is not dimmed. */
  gboolean is_id = column == FRAY_COLUMN_NAME && !fray_value_get (fray_table_row (self->table, line), "name");

  cell->dim = !is_own && !is_id && !about->derived;
  if (column == FRAY_COLUMN_NAME) {
    cell->glyph = fray_value_get_string (fray_table_row (self->table, line), "emblem");
    cell->glyph_color = fray_value_get_string (fray_table_row (self->table, line), "color");
  }
  cell->mark = FRAY_GRID_FINE;
  if (problem)
    cell->mark = problem->is_error ? FRAY_GRID_ERROR : FRAY_GRID_WARNING;
  if (about->is_test_result) {
    FrayValue *passed =
      fray_value_get (self->results, fray_value_get_string (fray_table_row (self->table, line), "id"));
    cell->mark = passed && !fray_value_bool (passed) ? FRAY_GRID_ERROR : FRAY_GRID_FINE;
    cell->dim = self->tested != self->table->root;
  }
  if (self->color_scales)
    cell->heat = fray_table_heat (self->table, line, column);
}

static const char *
column_help (const FrayTableColumn *column)
{
  if (column->derived && fray_derived_get_error (column->derived))
    return fray_derived_get_error (column->derived);
  return column->help ? column->help : column->key;
}

static char *
get_tooltip (gpointer data, int line, guint index)
{
  FrayTableView *self = data;
  const FrayTableColumn *column = fray_table_column (self->table, index);

  if (line < 0)
    return g_strdup (column_help (column));

  const FrayProblem *problem = problem_in (self, line, index);
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean own = fray_table_text (self->table, line, index, text);
  if (problem)
    return g_strdup (problem->message);
  if (!own && fray_input_kind_is_text (&column->kind) &&
      fray_value_get (fray_table_row (self->table, line), column->key))
    return g_strdup (_ ("Not translated yet"));
  if (!own && text->len && index != FRAY_COLUMN_NAME && !column->derived)
    return g_strdup (_ ("Inherited; type a value to override it"));
  return text->len > 24 ? g_strdup (text->str) : NULL;
}

static gboolean
commit (gpointer data, const char *text, gboolean fill)
{
  FrayTableView *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) shown = g_string_new (NULL);
  guint line = 0, column = 0;
  FrayGridRange range;

  fray_grid_get_cursor (self->grid, &line, &column);
  fray_table_text (self->table, line, column, shown);
  if (fill || fray_table_is_relative (self->table, column, text))
    fray_grid_get_selection (self->grid, &range);
  else if (g_str_equal (shown->str, text))
    return TRUE;
  else
    range = (FrayGridRange){ line, line, column, column };

  g_autofree char *route = fray_table_route (self->table, line, (int) column);
  g_autofree char *place = fray_route_describe (self->table->root, route);
  g_autofree char *label = range.top == range.bottom && range.left == range.right
                             ? g_strdup_printf (_ ("Change %s"), place)
                             : g_strdup (_ ("Change cells"));
  gboolean is_text = fray_input_kind_is_text (&fray_table_column (self->table, column)->kind);
  g_autoptr (FrayValue) before = fray_value_ref (fray_editor_get (self->editor, route));
  FrayValue *root = fray_table_enter (self->table, range, text, &error);
  if (!fray_table_view_apply (self, root, label, error))
    return FALSE;
  if (is_text)
    fray_translations_warn (self->editor, GTK_WIDGET (self), route, before);
  return TRUE;
}

static FrayValue *
value_at_cursor (FrayTableView *self)
{
  guint line = 0;

  fray_grid_get_cursor (self->grid, &line, NULL);
  return fray_table_value (self->table, fray_table_row (self->table, line), fray_table_view_column (self),
                           NULL);
}

static void
on_picked (GtkWidget *grid, const char *id, gpointer data)
{
  FrayTableView *self = data;
  guint column = 0;
  FrayGridRange range;

  if (!fray_grid_get_cursor (self->grid, NULL, &column) || !fray_grid_get_selection (self->grid, &range))
    return;

  FrayValue *value =
    fray_value_picker_apply (&fray_table_view_column (self)->kind, value_at_cursor (self), id);
  fray_table_view_apply (self, fray_table_set (self->table, range.top, range.bottom, column, value),
                         _ ("Change cells"), NULL);
}

static char *
begin_edit (gpointer data, gboolean typed)
{
  FrayTableView *self = data;
  const FrayTableColumn *column = fray_table_view_column (self);
  guint line = 0, index = 0;

  fray_grid_get_cursor (self->grid, &line, &index);
  if (column->is_test_result) {
    if (!typed && fray_row_get_id (self->row))
      gtk_widget_activate_action (GTK_WIDGET (self), "win.debug-test", "(ss)", fray_row_get_id (self->row),
                                  "");
    return NULL;
  }
  if (column->derived) {
    gtk_widget_activate_action (GTK_WIDGET (self), "table.edit-column", NULL);
    return NULL;
  }

  g_autofree char *route = fray_table_route (self->table, line, (int) index);
  /* The keys of a look-up table are picked one by one, since a type may come twice. */
  if (!fray_input_kind_is_typed (&column->kind) ||
      (!typed && !column->group && g_str_equal (column->key, "keys"))) {
    fray_editor_reveal (self->editor, route);
    return NULL;
  }

  gboolean is_picked =
    column->kind.kind != FRAY_FIELD_BOOL && fray_input_kind_is_picked (&column->kind, self->table->root);
  if (is_picked && (!typed || fray_input_kind_is_one_choice (&column->kind, self->table->root))) {
    GdkRectangle area = fray_grid_get_cursor_area (self->grid);
    fray_value_picker_show (self->editor, GTK_WIDGET (self->grid), &area, column->title, route, &column->kind,
                            value_at_cursor (self), on_picked, self);
    return NULL;
  }

  GString *text = g_string_new (NULL);
  fray_table_text (self->table, line, index, text);
  if (typed || column->kind.kind != FRAY_FIELD_BOOL)
    return g_string_free (text, FALSE);
  commit (self, g_str_equal (text->str, "yes") ? "no" : "yes", TRUE);
  return g_string_free (text, TRUE);
}

static void
on_header_clicked (gpointer data, guint column)
{
  FrayTableView *self = data;
  int now = (int) column == self->sorted_column ? self->table->sort : 0;

  /* Ascending, then descending, then as the pack has them. */
  if (now == 0)
    fray_table_view_sort (self, column, 1);
  else if (now > 0)
    fray_table_view_sort (self, column, -1);
  else
    fray_table_view_sort (self, column, 0);
}

static void
on_menu (gpointer data, gboolean header, double x, double y)
{
  FrayTableView *self = data;
  fray_widget_popup_menu (GTK_WIDGET (self->grid), header ? self->column_menu : self->cell_menu, x, y);
}

void
fray_table_view_set_table (FrayTableView *self, const char *key)
{
  if (g_strcmp0 (key, self->table ? self->table->field->key : NULL) == 0)
    return;
  if (self->tab)
    fray_grid_get_cursor (self->grid, &self->tab->line, &self->tab->column);

  self->tab = key ? g_hash_table_lookup (self->tabs, key) : NULL;
  if (key && !self->tab) {
    self->tab = g_new (FrayTableTab, 1);
    *self->tab = (FrayTableTab){ fray_table_new (list_of (self, key)),
                                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
    g_hash_table_insert (self->tabs, g_strdup (key), self->tab);
  }
  self->table = self->tab ? self->tab->table : NULL;
  if (self->table)
    catch_up_with_editor (self);
  update_grid (self);
  if (!self->table)
    return;
  gtk_editable_set_text (GTK_EDITABLE (self->filter), self->table->filter ? self->table->filter : "");
  fray_widget_set_name (self->grid, fray_schema_table_title (key));
  adw_status_page_set_title (ADW_STATUS_PAGE (self->empty), fray_schema_table_title (key));
  g_autofree char *help = g_markup_escape_text (_ (self->table->field->shape->help), -1);
  adw_status_page_set_description (ADW_STATUS_PAGE (self->empty), help);
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->grid)), 0);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->grid)), 0);
  fray_grid_set_cursor (self->grid, self->tab->line, self->tab->column, FALSE);
}

FrayRow *
fray_table_view_get_row (FrayTableView *self)
{
  return self->row;
}

char *
fray_table_view_dup_route (FrayTableView *self)
{
  return self->row ? fray_row_dup_route (self->row) : NULL;
}

gboolean
fray_table_view_show (FrayTableView *self, const char *route)
{
  g_auto (GStrv) parts = g_strsplit (route, ".", 3);
  int index = parts[0] && parts[1] ? fray_route_index (parts[1]) : -1;

  if (index < 0 || (guint) index >= fray_value_length (self->table->rows))
    return TRUE;
  if (fray_table_find_line (self->table, index) < 0) {
    gtk_editable_set_text (GTK_EDITABLE (self->filter), "");
    on_filter_changed (self);
  }
  if (fray_table_find_line (self->table, index) < 0)
    toggle_system (self);
  int column = parts[2] ? fray_table_find_column (self->table, parts[2]) : FRAY_COLUMN_NAME;
  const FrayInputKind *kind = column < 0 ? NULL : &fray_table_column (self->table, column)->kind;
  /* The inspector can underline the fault in a formula, and a cell cannot. */
  gboolean in_cell = kind && fray_input_kind_is_typed (kind) && kind->kind != FRAY_FIELD_FORMULA;
  fray_grid_set_cursor (self->grid, fray_table_find_line (self->table, index),
                        in_cell ? column : FRAY_COLUMN_NAME, FALSE);
  return in_cell;
}

static void
on_reset (FrayTableView *self)
{
  fray_table_view_set_table (self, NULL);
  g_hash_table_remove_all (self->tabs);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  FrayTableView *self = FRAY_TABLE_VIEW (widget);
  if (gtk_stack_get_visible_child (GTK_STACK (self->stack)) == self->empty)
    return gtk_widget_grab_focus (adw_status_page_get_child (ADW_STATUS_PAGE (self->empty)));
  return gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FrayTableView *self = FRAY_TABLE_VIEW (object);
  self->color_scales = g_value_get_boolean (value);
  gtk_widget_queue_draw (GTK_WIDGET (self->grid));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, FRAY_TABLE_VIEW (object)->color_scales);
}

static void
finalize (GObject *object)
{
  FrayTableView *self = FRAY_TABLE_VIEW (object);
  g_clear_object (&self->editor);
  g_clear_object (&self->row);
  fray_value_unref (self->tested);
  fray_value_unref (self->results);
  g_hash_table_unref (self->tabs);
  g_ptr_array_unref (self->widths);
  G_OBJECT_CLASS (fray_table_view_parent_class)->finalize (object);
}

static void
fray_table_view_class_init (FrayTableViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->finalize = finalize;
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  widget_class->grab_focus = grab_focus;
  widget_class->focus = fray_widget_focus_children;
  g_object_class_install_property (
    object_class, 1,
    g_param_spec_boolean ("color-scales", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_signal_new ("moved", FRAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, filter);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, scroller);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, no_match);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, stack);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, empty);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, summary);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, system_button);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, tests_bar);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, tests_summary);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, cell_menu);
  gtk_widget_class_bind_template_child (widget_class, FrayTableView, column_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_done);
  gtk_widget_class_bind_template_callback (widget_class, toggle_system);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_stopped);
  gtk_widget_class_install_property_action (widget_class, "table.color-scales", "color-scales");
  fray_table_view_install_actions (widget_class);
  fray_table_view_install_column_actions (widget_class);
}

static void
fray_table_view_init (FrayTableView *self)
{
  static const FrayGridSource source = { get_column, get_cell, get_tooltip,       begin_edit,
                                         commit,     on_moved, on_header_clicked, on_menu };

  self->tabs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, tab_free);
  self->widths = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  self->grid = FRAY_GRID (fray_grid_new (&source, self));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller), GTK_WIDGET (self->grid));
  fray_table_view_add_shortcuts (self);
}

GtkWidget *
fray_table_view_new (FrayEditor *editor)
{
  FrayTableView *self = g_object_new (FRAY_TYPE_TABLE_VIEW, NULL);

  self->editor = g_object_ref (editor);
  fray_editor_follow (editor, "reset", self, G_CALLBACK (on_reset));
  fray_editor_follow (editor, "changed", self, G_CALLBACK (on_changed));
  fray_editor_follow (editor, "language", self, G_CALLBACK (on_changed));
  fray_editor_follow (editor, "checked", self->grid, G_CALLBACK (gtk_widget_queue_draw));
  fray_editor_follow (editor, "flush", self->grid, G_CALLBACK (fray_grid_stop_editing));
  return GTK_WIDGET (self);
}
