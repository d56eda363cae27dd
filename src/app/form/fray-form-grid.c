/* The results of a look-up table as a grid. The first key runs down it and the second, if there is one,
 * across.
 *
 * A key that is a choice has a line for each of its values. One that is a number has those that the table
 * lists; a new one is only in the grid until a cell of it is filled. */
#include "app/form/fray-form-private.h"

#include "app/editing/fray-value-picker.h"
#include "app/widgets/fray-command-key.h"
#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-grid.h"
#include "formats/sheets/fray-sheet.h"
#include "model/fray-list-edit.h"
#include "schema/fray-literal.h"

#include <glib/gi18n.h>

#define KEY_WIDTH 150
#define NUMBER_WIDTH 72
#define NAME_WIDTH 120
#define LINE_HEIGHT 30
#define MOST_LINES_SHOWN 12

enum { DOWN, ACROSS, N_AXES };

/* The values of one key. */
typedef struct {
  FrayValue *choice; /* Its values, or NULL for a number. */
  GPtrArray *keys;   /* As the table spells them. */
  GPtrArray *added;  /* The numbers that have been added here. */
  GtkWidget *add_button;
} Axis;

typedef struct {
  FrayBinding *binding;
  FrayGrid *grid;
  GtkWidget *scroller;
  FrayValue *row;    /* The table, as it was at the last refresh. */
  FrayValue *result; /* A row for fray_input_kind_of_stat(). */
  Axis axes[N_AXES];
  GArray *widths;
  char *corner;
} Results;

static void
results_free (gpointer data)
{
  Results *self = data;

  for (guint i = 0; i < N_AXES; i++) {
    fray_value_unref (self->axes[i].choice);
    g_ptr_array_unref (self->axes[i].keys);
    g_ptr_array_unref (self->axes[i].added);
  }
  fray_value_unref (self->row);
  fray_value_unref (self->result);
  g_array_unref (self->widths);
  g_free (self->corner);
  g_free (self);
}

static Results *
results_of (FrayBinding *binding)
{
  return g_object_get_data (G_OBJECT (binding->widget), "results");
}

static gboolean
has_two_keys (const Results *self)
{
  return fray_value_length (fray_value_get (self->row, "keys")) > 1;
}

/* The first column has the keys, so that of the first result is 1. */
static guint
count_columns (const Results *self)
{
  return 1 + (has_two_keys (self) ? self->axes[ACROSS].keys->len : 1);
}

static const char *
key_at (const Results *self, guint axis, guint index)
{
  return self->axes[axis].keys->pdata[index];
}

static const char *
key_name (const Results *self, guint axis, guint index)
{
  FrayValue *value = fray_value_find (self->axes[axis].choice, key_at (self, axis, index));

  return value ? fray_value_name (value) : key_at (self, axis, index);
}

/* The keys */

static void
add_key (Axis *axis, GHashTable *seen, const char *key)
{
  if (key && !fray_key_is_users (key) && g_hash_table_add (seen, (gpointer) key))
    g_ptr_array_add (axis->keys, g_strdup (key));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double left = g_ascii_strtod (*(const char *const *) a, NULL),
         right = g_ascii_strtod (*(const char *const *) b, NULL);

  return (left > right) - (left < right);
}

static void
list_keys (Results *self, guint index)
{
  Axis *axis = &self->axes[index];
  FrayValue *values = fray_value_get (self->row, "values");
  const char *type = fray_value_string (fray_value_at (fray_value_get (self->row, "keys"), index));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  fray_value_unref (axis->choice);
  axis->choice = fray_value_ref (fray_type_text_values (fray_binding_root (self->binding), type));
  g_ptr_array_set_size (axis->keys, 0);
  gtk_widget_set_visible (axis->add_button, g_strcmp0 (type, "number") == 0);
  if (!type)
    return;
  FRAY_VALUE_EACH (value, axis->choice)
    add_key (axis, seen, fray_row_value_id (value));
  FRAY_VALUE_EACH (line, values) {
    if (index == DOWN)
      add_key (axis, seen, fray_value_key_at (values, line_index));
    for (guint i = 0; index == ACROSS && i < fray_value_length (line); i++)
      add_key (axis, seen, fray_value_key_at (line, i));
  }
  if (axis->choice)
    return;
  for (guint i = 0; i < axis->added->len; i++)
    add_key (axis, seen, axis->added->pdata[i]);
  g_ptr_array_sort (axis->keys, compare_numbers);
}

static void
refresh (FrayBinding *binding)
{
  Results *self = results_of (binding);

  fray_value_unref (self->row);
  fray_value_unref (self->result);
  self->row = fray_value_ref (fray_row_get_value (binding->row));
  self->result = fray_stat_like_result (self->row);
  for (guint i = 0; i < N_AXES; i++)
    list_keys (self, i);

  FrayValue *keys = fray_value_get (self->row, "keys");
  g_free (self->corner);
  self->corner = g_strjoin (" \\ ", fray_value_string (fray_value_at (keys, DOWN)),
                            fray_value_string (fray_value_at (keys, ACROSS)), NULL);

  FrayInputKind kind = fray_input_kind_of_stat (self->result);
  while (self->widths->len < count_columns (self)) {
    int width = has_two_keys (self) && kind.kind != FRAY_FIELD_LITERAL ? NUMBER_WIDTH : NAME_WIDTH;
    g_array_append_vals (self->widths, self->widths->len == 0 ? &(int){ KEY_WIDTH } : &width, 1);
  }
  guint lines = self->axes[DOWN].keys->len;
  gtk_widget_set_size_request (self->scroller, -1,
                               LINE_HEIGHT * (int) (2 + CLAMP (lines, 1, MOST_LINES_SHOWN)));
  fray_grid_set_size (self->grid, lines, count_columns (self));
}

/* Reading cells */

static FrayValue *
value_at (const Results *self, guint line, guint column)
{
  FrayValue *value = fray_value_get (fray_value_get (self->row, "values"), key_at (self, DOWN, line));

  return has_two_keys (self) ? fray_value_get (value, key_at (self, ACROSS, column - 1)) : value;
}

static char *
route_at (const Results *self, guint line, guint column)
{
  g_autofree char *route = fray_route_key (fray_binding_route (self->binding), key_at (self, DOWN, line));

  if (column == 0 || !has_two_keys (self))
    return g_steal_pointer (&route);
  return fray_route_key (route, key_at (self, ACROSS, column - 1));
}

static void
format_result (const Results *self, FrayValue *value, GString *text)
{
  FrayInputKind kind = fray_input_kind_of_stat (self->result);

  fray_input_kind_format (&kind, fray_binding_root (self->binding), value, text);
}

static FrayGridColumn
get_column (gpointer data, guint column)
{
  Results *self = data;
  FrayInputKind kind = fray_input_kind_of_stat (self->result);
  FrayGridColumn shown = { self->corner, &g_array_index (self->widths, int, column) };

  if (column > 0) {
    shown.title = has_two_keys (self) ? key_name (self, ACROSS, column - 1) : _ ("Result");
    shown.numeric = fray_input_kind_is_numeric (&kind);
  }
  return shown;
}

static void
get_cell (gpointer data, guint line, guint column, FrayGridCell *cell)
{
  Results *self = data;
  g_autofree char *route = route_at (self, line, column);
  const FrayProblem *problem = fray_editor_find_problem (self->binding->editor, route);

  cell->heat = -1;
  if (problem)
    cell->mark = problem->is_error ? FRAY_GRID_ERROR : FRAY_GRID_WARNING;
  if (column == 0) {
    g_string_append (cell->text, key_name (self, DOWN, line));
    return;
  }
  FrayValue *value = value_at (self, line, column);
  /* A number that is not listed takes the result of a lower one, and not the default. */
  gboolean takes_default = self->axes[DOWN].choice && (!has_two_keys (self) || self->axes[ACROSS].choice);
  cell->dim = !value;
  format_result (self, !value && takes_default ? fray_value_get (self->row, "default") : value, cell->text);
}

static char *
get_tooltip (gpointer data, int line, guint column)
{
  Results *self = data;

  if (line < 0)
    return g_strdup (get_column (self, column).title);

  g_autofree char *route = route_at (self, line, column);
  const FrayProblem *problem = fray_editor_find_problem (self->binding->editor, route);
  return problem ? g_strdup (problem->message) : NULL;
}

/* Changing cells */

/* Replaces *@values with a map that has @text in a cell. Empty text clears it. */
static gboolean
put_text (Results *self, FrayValue **values, guint line, guint column, const char *text, GError **error)
{
  FrayInputKind kind = fray_input_kind_of_stat (self->result);
  g_autoptr (FrayValue) old = *values;
  FrayValue *value = NULL;

  *values = NULL;
  if (!fray_input_kind_parse (&kind, fray_binding_root (self->binding), text, &value, error))
    return FALSE;
  if (has_two_keys (self)) {
    value = fray_map_with (fray_value_get (old, key_at (self, DOWN, line)), key_at (self, ACROSS, column - 1),
                           value);
    if (fray_value_length (value) == 0)
      g_clear_pointer (&value, fray_value_unref);
  }
  *values = fray_map_with (old, key_at (self, DOWN, line), value);
  return TRUE;
}

/* One step of undo, or with @error none at all. Takes @values. */
static gboolean
store (Results *self, FrayValue *values, const GError *error)
{
  if (error) {
    fray_dialogs_toast (self->binding->widget, error->message);
    fray_value_unref (values);
    return FALSE;
  }
  fray_binding_set (self->binding, values);
  if (fray_binding_is_in_pack (self->binding))
    refresh (self->binding);
  return TRUE;
}

static FrayValue *
dup_values (const Results *self)
{
  return fray_map_with (fray_value_get (self->row, "values"), "", NULL);
}

/* A key in @range stands for its whole line. */
static gboolean
fill (Results *self, FrayGridRange range, const char *text)
{
  FrayValue *values = dup_values (self);
  g_autoptr (GError) error = NULL;

  if (range.right == 0)
    range.right = count_columns (self) - 1;
  for (guint line = range.top; line <= range.bottom && !error; line++)
    for (guint column = MAX (range.left, 1); column <= range.right && !error; column++)
      put_text (self, &values, line, column, text, &error);
  return store (self, values, error);
}

static void
on_result_picked (GtkWidget *grid, const char *id, gpointer data)
{
  Results *self = data;
  FrayInputKind kind = fray_input_kind_of_stat (self->result);
  guint line = 0, column = 0;
  FrayGridRange range;

  if (!fray_grid_get_cursor (self->grid, &line, &column) || !fray_grid_get_selection (self->grid, &range))
    return;

  g_autoptr (FrayValue) value = fray_value_picker_apply (&kind, value_at (self, line, column), id);
  g_autoptr (GString) text = g_string_new (NULL);
  /* Two values of a choice may have one name, but not one id. */
  if (fray_value_kind (value) == FRAY_VALUE_LIST)
    format_result (self, value, text);
  else
    g_string_append (text, id);
  fill (self, range, text->str);
}

static char *
begin_edit (gpointer data, gboolean typed)
{
  Results *self = data;
  FrayInputKind kind = fray_input_kind_of_stat (self->result);
  guint line = 0, column = 0;

  if (!fray_grid_get_cursor (self->grid, &line, &column) || column == 0)
    return NULL;

  if (!typed && fray_input_kind_is_picked (&kind, fray_binding_root (self->binding))) {
    GdkRectangle area = fray_grid_get_cursor_area (self->grid);
    fray_value_picker_show (self->binding->editor, GTK_WIDGET (self->grid), &area, _ ("Result"),
                            fray_binding_route (self->binding), &kind, value_at (self, line, column),
                            on_result_picked, self);
    return NULL;
  }
  GString *text = g_string_new (NULL);
  format_result (self, value_at (self, line, column), text);
  return g_string_free (text, FALSE);
}

static gboolean
commit (gpointer data, const char *text, gboolean fills_selection)
{
  Results *self = data;
  FrayGridRange range;

  if (!fray_grid_get_selection (self->grid, &range))
    return TRUE;
  if (!fills_selection) {
    fray_grid_get_cursor (self->grid, &range.top, &range.left);
    range.bottom = range.top;
    range.right = range.left;
  }
  return fill (self, range, text);
}

/* The clipboard */

static void
copy (Results *self, FrayGridRange range)
{
  g_autoptr (FraySheet) sheet = fray_sheet_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint line = range.top; line <= range.bottom; line++)
    for (guint column = range.left; column <= range.right; column++) {
      FrayValue *value = column > 0 ? value_at (self, line, column) : NULL;
      g_string_assign (text, column > 0 ? "" : key_name (self, DOWN, line));
      format_result (self, value, text);
      fray_sheet_set (sheet, line - range.top, column - range.left, text->str,
                      fray_value_kind (value) == FRAY_VALUE_NUMBER ? FRAY_CELL_NUMBER : FRAY_CELL_TEXT, NULL);
    }

  g_autofree char *copied = fray_sheet_to_clipboard (sheet);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (self->binding->widget), copied);
}

/* One value fills @range, and more start at its first result. */
static void
paste (Results *self, FrayGridRange range, const FraySheet *sheet)
{
  guint left = MAX (range.left, 1);

  if (sheet->n_rows == 1 && sheet->n_columns == 1) {
    fill (self, range, fray_sheet_get (sheet, 0, 0));
    return;
  }
  if (range.top + sheet->n_rows > self->axes[DOWN].keys->len ||
      left + sheet->n_columns > count_columns (self)) {
    fray_dialogs_toast (
      self->binding->widget,
      _ ("What was copied does not fit from here; copy only the results, without the names of the keys"));
    return;
  }

  FrayValue *values = dup_values (self);
  g_autoptr (GError) error = NULL;
  for (guint line = 0; line < sheet->n_rows && !error; line++)
    for (guint column = 0; column < sheet->n_columns && !error; column++)
      put_text (self, &values, range.top + line, left + column, fray_sheet_get (sheet, line, column), &error);
  store (self, values, error);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWidget) widget = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (FraySheet) sheet = text ? fray_sheet_from_clipboard (text, NULL) : NULL;
  Results *self = results_of (fray_binding_of (widget));
  FrayGridRange range;

  if (sheet && fray_widget_is_open (widget) && fray_grid_get_selection (self->grid, &range))
    paste (self, range, sheet);
}

static gboolean
on_key (Results *self, guint key, guint code, GdkModifierType state)
{
  FrayGridRange range;

  if (!gtk_widget_is_focus (GTK_WIDGET (self->grid)) || !fray_grid_get_selection (self->grid, &range))
    return FALSE;
  if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    fill (self, range, "");
  else if (fray_control_is_held (state) && key == GDK_KEY_c)
    copy (self, range);
  else if (fray_control_is_held (state) && key == GDK_KEY_v)
    gdk_clipboard_read_text_async (gtk_widget_get_clipboard (self->binding->widget), NULL, on_clipboard_read,
                                   g_object_ref (self->binding->widget));
  else
    return FALSE;
  return TRUE;
}

/* Adding a number */

static void
on_number_typed (GtkWidget *button, const char *typed, gpointer data)
{
  Results *self = data;
  guint index = button == self->axes[DOWN].add_button ? DOWN : ACROSS, position = 0;
  Axis *axis = &self->axes[index];
  g_autoptr (GError) error = NULL;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double number = 0;

  if (!fray_number_parse (typed, &number, &error)) {
    fray_dialogs_toast (button, error->message);
    return;
  }
  g_ptr_array_add (axis->added, g_strdup (fray_number_format (number, buffer)));
  refresh (self->binding);
  g_ptr_array_find_with_equal_func (axis->keys, buffer, g_str_equal, &position);
  fray_grid_set_cursor (self->grid, index == DOWN ? position : 0, index == DOWN ? 1 : 1 + position, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

static void
on_add_number (FrayBinding *binding, GtkWidget *button)
{
  fray_editor_flush (binding->editor);
  fray_picker_show (button, NULL, _ ("A number"), fray_options_new (), FRAY_NEW_NAMES_FIRST, on_number_typed,
                    results_of (binding));
}

/* The widget */

static GtkWidget *
open_cell (FrayBinding *binding, const char *route)
{
  Results *self = results_of (binding);

  for (guint line = 0; line < self->axes[DOWN].keys->len; line++) {
    g_autofree char *of_line = route_at (self, line, 0);
    for (guint column = 1; fray_route_within (route, of_line) && column < count_columns (self); column++) {
      g_autofree char *of_cell = route_at (self, line, column);
      if (column == 1 || fray_route_within (route, of_cell))
        fray_grid_set_cursor (self->grid, line, column, FALSE);
    }
  }
  return GTK_WIDGET (self->grid);
}

static void
stop_editing (FrayBinding *binding)
{
  if (gtk_widget_get_root (binding->widget))
    fray_grid_stop_editing (results_of (binding)->grid);
}

static void
redraw (FrayBinding *binding)
{
  gtk_widget_queue_draw (GTK_WIDGET (results_of (binding)->grid));
}

GtkWidget *
fray_form_grid_new (FrayEditor *editor, const char *route, const FrayField *field)
{
  static const FrayGridSource source = { get_column, get_cell, get_tooltip, begin_edit, commit };
  const char *add_names[] = { _ ("Add a Row…"), _ ("Add a Column…") };
  FrayBinding *binding =
    fray_binding_new (fray_column_box_new (2), editor, route, fray_field_title (field), NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  Results *self = g_new0 (Results, 1);

  fray_form_make_section (binding, _ (field->help), NULL);
  self->binding = binding;
  self->widths = g_array_new (FALSE, FALSE, sizeof (int));
  self->grid = FRAY_GRID (fray_grid_new (&source, self));
  self->scroller = fray_box_add (binding->body, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "has-frame", TRUE,
                                                              "focusable", FALSE, "child", self->grid, NULL));
  fray_widget_set_name (self->grid, binding->title);
  for (guint i = 0; i < N_AXES; i++) {
    self->axes[i].keys = g_ptr_array_new_with_free_func (g_free);
    self->axes[i].added = g_ptr_array_new_with_free_func (g_free);
    self->axes[i].add_button = fray_form_add_text_button (binding, add_names[i], G_CALLBACK (on_add_number));
  }
  g_object_set_data_full (G_OBJECT (binding->widget), "results", self, results_free);

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (self->scroller, keys);
  fray_binding_follow_editor (binding, "flush-forms", stop_editing);
  fray_binding_follow_editor (binding, "checked", redraw);
  binding->open = open_cell;
  binding->shows_whole_pack = TRUE;
  return fray_binding_start (binding, refresh);
}
