/* While a worker reads the sheet or makes a preview, it owns the import, and the settings are insensitive. */
#include "app/table/fray-import-window.h"

#include "app/editing/fray-input-kind.h"
#include "app/table/fray-import-window-report.h"
#include "app/widgets/fray-grid.h"
#include "app/widgets/fray-picker.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-error.h"
#include "base/fray-task.h"
#include "formats/text/fray-encoding.h"

#include <glib/gi18n.h>

#define MOST_MAPPINGS 300
#define HEADER_ROWS_OFFERED 20

/* A setting is one of these or, from 0 up, one of the import's mappings. */
enum {
  SET_PAGE = -1,
  SET_ENCODING = -2,
  SET_DELIMITER = -3,
  SET_HEADER = -4,
  SET_DECIMAL = -5,
  SET_NONE = -6
};
enum { CHANGE_ROW, CHANGE_CELL, CHANGE_COLUMN, CHANGE_BEFORE, CHANGE_AFTER, CHANGE_COLUMNS };

struct _FrayImportWindow {
  AdwWindow parent_instance;
  GtkWidget *import_button, *settings, *report, *report_pane, *changes;
  FrayGrid *grid;
  int widths[CHANGE_COLUMNS];

  FrayEditor *editor;
  FrayValue *root;
  const char *table;
  GFile *file;
  char *name, *page, *encoding;
  char delimiter;
  FrayImport *import; /* NULL when the file has to be read again. */
  FrayImportPreview *preview;
  GPtrArray *readings;    /* Of a text file, in each encoding. */
  char *ambiguous_number; /* The last that was asked about. */
  gboolean is_busy;
  GCancellable *cancellable;
  int last_setting;
};

G_DEFINE_FINAL_TYPE (FrayImportWindow, fray_import_window, ADW_TYPE_WINDOW)

static void start_preview (FrayImportWindow *self);

static int
setting_of (GtkWidget *button)
{
  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "setting"));
}

static void
set_mapping (FrayImport *import, FrayMapping *mapping, const char *id)
{
  /* Back to reading a long table. */
  if (*id == '=') {
    mapping->action = mapping->title_column == import->key_column ? FRAY_MAP_KEYS : FRAY_MAP_VALUES;
    mapping->column = NULL;
    return;
  }
  mapping->column = NULL;
  if (*id == '-') {
    mapping->action = FRAY_MAP_SKIP;
  } else if (*id == '+') {
    mapping->action = FRAY_MAP_NEW_STAT;
  } else {
    mapping->column = fray_columns_find (import->columns, id);
    mapping->action = mapping->column ? FRAY_MAP_COLUMN : FRAY_MAP_UNKNOWN;
  }
}

static void
apply_setting (FrayImportWindow *self, int setting, const char *id)
{
  if (setting >= 0) {
    set_mapping (self->import, &self->import->mappings[setting], id);
  } else if (setting == SET_HEADER) {
    fray_import_set_header_row (self->import, (guint) g_ascii_strtoull (id, NULL, 10) - 1);
  } else if (setting == SET_DECIMAL) {
    self->import->decimal = *id == ',' ? FRAY_DECIMAL_COMMA : FRAY_DECIMAL_POINT;
  } else {
    char **text = setting == SET_PAGE ? &self->page : &self->encoding;
    if (setting == SET_DELIMITER) {
      self->delimiter = *id;
    } else {
      g_free (*text);
      *text = g_strdup (id);
    }
    g_clear_pointer (&self->import, fray_import_free);
  }
  start_preview (self);
}

static void
on_picked (GtkWidget *button, const char *id, gpointer data)
{
  FrayImportWindow *self = data;

  self->last_setting = setting_of (button);
  apply_setting (self, self->last_setting, id);
}

/* The actions of the report's buttons. */
static void
on_answer (GtkWidget *widget, const char *action, GVariant *answer)
{
  FrayImportWindow *self = FRAY_IMPORT_WINDOW (widget);

  if (self->is_busy)
    return;
  self->last_setting = SET_NONE;
  if (g_str_equal (action, FRAY_IMPORT_SET_ENCODING)) {
    apply_setting (self, SET_ENCODING, g_variant_get_string (answer, NULL));
  } else if (self->import && g_str_equal (action, FRAY_IMPORT_SET_DECIMAL)) {
    apply_setting (self, SET_DECIMAL, g_variant_get_string (answer, NULL));
  } else if (self->import) {
    fray_import_keep_row (self->import, g_variant_get_uint32 (answer));
    start_preview (self);
  }
}

static const char *
delimiter_name (char delimiter)
{
  switch (delimiter) {
  case ',':
    return _ ("Comma");
  case ';':
    return _ ("Semicolon");
  case '\t':
    return _ ("Tab");
  case '|':
    return _ ("Bar");
  default:
    return "";
  }
}

static void
offer_headers (GPtrArray *options, const FraySheet *sheet)
{
  for (guint row = 0; row < MIN (sheet->n_rows, HEADER_ROWS_OFFERED); row++) {
    g_autofree char *number = g_strdup_printf ("%u", row + 1);
    g_autofree char *cells = g_strjoin (" · ", fray_sheet_get (sheet, row, 0), fray_sheet_get (sheet, row, 1),
                                        fray_sheet_get (sheet, row, 2), NULL);
    fray_options_add (options, number, NULL, cells);
  }
}

static void
offer_encodings (GPtrArray *options, const GPtrArray *readings)
{
  for (guint i = 0; readings && i < readings->len; i++) {
    const FrayReading *reading = readings->pdata[i];
    fray_options_add (options, reading->encoding, NULL, reading->sample);
  }
}

static void
offer_decimals (GPtrArray *options, const char *number)
{
  g_autofree char *with_point = fray_import_describe_decimal (number, FRAY_DECIMAL_POINT);
  g_autofree char *with_comma = fray_import_describe_decimal (number, FRAY_DECIMAL_COMMA);

  fray_options_add (options, ".", _ ("Point"), with_point);
  fray_options_add (options, ",", _ ("Comma"), with_comma);
}

static const char *
action_name (FrayMapAction action)
{
  switch (action) {
  case FRAY_MAP_SKIP:
    return _ ("Skip");
  case FRAY_MAP_NEW_STAT:
    return _ ("Add as a new stat");
  case FRAY_MAP_KEYS:
    return _ ("What each value is");
  case FRAY_MAP_VALUES:
    return _ ("The values");
  default:
    return _ ("Unknown, so skipped");
  }
}

static void
offer_columns (GPtrArray *options, const FrayImport *import, guint position)
{
  const char *title = import->mappings[position].title;
  const FrayField *params = fray_shape_field (import->columns->table->shape, "params");
  g_autofree char *id = fray_id_from_name (title, NULL), *key = fray_route_key ("params", id);
  fray_options_add (options, "-", action_name (FRAY_MAP_SKIP), NULL);
  if (import->mapping_of_row && position == import->key_column)
    fray_options_add (options, "=", action_name (FRAY_MAP_KEYS), NULL);
  if (import->mapping_of_row && position == import->value_column)
    fray_options_add (options, "=", action_name (FRAY_MAP_VALUES), NULL);
  if (fray_import_takes_stats (import))
    fray_options_add (options, "+", action_name (FRAY_MAP_NEW_STAT), NULL);
  if (params && params->kind == FRAY_FIELD_LITERALS && !g_hash_table_contains (import->columns->by_key, key))
    fray_options_add (options, key, _ ("Add as a new parameter"), key);
  for (guint i = 0; i < import->columns->all->len; i++) {
    const FrayColumn *column = import->columns->all->pdata[i];
    fray_options_add (options, column->key, column->label, column->key);
  }
}

static void
on_setting_clicked (FrayImportWindow *self, GtkWidget *button)
{
  GPtrArray *options = fray_options_new ();
  int setting = setting_of (button);

  for (guint i = 0; setting == SET_PAGE && self->import->sheet->pages[i]; i++)
    fray_options_add (options, self->import->sheet->pages[i], NULL, NULL);
  for (const char *at = ",;\t|"; setting == SET_DELIMITER && *at; at++)
    fray_options_add (options, (char[]){ *at, 0 }, delimiter_name (*at), NULL);
  if (setting == SET_ENCODING)
    offer_encodings (options, self->readings);
  else if (setting == SET_DECIMAL)
    offer_decimals (options, self->ambiguous_number);
  else if (setting == SET_HEADER)
    offer_headers (options, self->import->sheet);
  else if (setting >= 0)
    offer_columns (options, self->import, setting);
  fray_picker_show (button, NULL, _ ("Choose"), options,
                    setting == SET_ENCODING ? FRAY_NEW_NAMES_LAST : FRAY_NEW_NAMES_NONE, on_picked, self);
}

static void
add_setting (FrayImportWindow *self, int setting, const char *title, const char *value, const char *style)
{
  GtkWidget *line = fray_box_add (self->settings, fray_row_box_new (8));

  g_object_set (fray_box_add (line, fray_label_new (title, NULL)), "width-request", 120, "max-width-chars", 1,
                "tooltip-text", title, NULL);
  GtkWidget *button = fray_box_add (line, fray_choice_button_new (fray_label_new (value, style), title));
  g_object_set_data (G_OBJECT (button), "setting", GINT_TO_POINTER (setting));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_setting_clicked), self);
  if (setting == self->last_setting)
    gtk_widget_grab_focus (button);
}

static void
fill_settings (FrayImportWindow *self)
{
  const FrayImport *import = self->import;

  fray_container_clear (self->settings);
  gtk_widget_set_sensitive (self->settings, TRUE);
  fray_box_add (self->settings, fray_label_new (self->name, "heading"));
  if (!import) {
    if (self->readings)
      add_setting (self, SET_ENCODING, _ ("Encoding"), self->encoding ? self->encoding : _ ("Choose…"),
                   "error");
    return;
  }

  const FraySheet *sheet = import->sheet;
  g_autofree char *header = g_strdup_printf ("%u", import->header_row + 1);
  if (sheet->pages)
    add_setting (self, SET_PAGE, _ ("Worksheet"), sheet->page, NULL);
  if (sheet->encoding)
    add_setting (self, SET_ENCODING, _ ("Encoding"), sheet->encoding, NULL);
  if (sheet->delimiter)
    add_setting (self, SET_DELIMITER, _ ("Separator"), delimiter_name (sheet->delimiter), NULL);
  if (!sheet->row_keys)
    add_setting (self, SET_HEADER, _ ("Header row"), header, NULL);
  if (import->decimal != FRAY_DECIMAL_UNKNOWN)
    add_setting (self, SET_DECIMAL, _ ("Decimal mark"),
                 import->decimal == FRAY_DECIMAL_COMMA ? _ ("Comma") : _ ("Point"), NULL);
  else if (self->preview && self->preview->ambiguous_number)
    add_setting (self, SET_DECIMAL, _ ("Decimal mark"), _ ("Choose…"), "error");

  gtk_widget_set_margin_top (fray_box_add (self->settings, fray_label_new (_ ("Columns"), "heading")), 12);
  for (guint i = 0; i < MIN (fray_import_count_mappings (import), MOST_MAPPINGS); i++) {
    static const char *const styles[FRAY_MAP_VALUES + 1] = {
      [FRAY_MAP_UNKNOWN] = "warning", [FRAY_MAP_SKIP] = "dim-label", [FRAY_MAP_NEW_STAT] = "accent"
    };
    const FrayMapping *mapping = &import->mappings[i];
    add_setting (self, (int) i, mapping->title,
                 mapping->action == FRAY_MAP_COLUMN ? mapping->column->label : action_name (mapping->action),
                 styles[mapping->action]);
  }
}

/* Shows the preview or else @error. Returns the first answer to a question, or NULL. */
static GtkWidget *
fill_report (FrayImportWindow *self, const GError *error)
{
  fray_container_clear (self->report);
  /* With no changes to show, the report has all the room. */
  gboolean has_changes = self->preview && !self->preview->ambiguous_number;
  gtk_widget_set_visible (self->changes, has_changes);
  gtk_widget_set_vexpand (self->report_pane, !has_changes);

  if (self->preview)
    return fray_import_report_add_preview (self->report, self->import, self->preview);
  fray_box_add (self->report, fray_wrapped_label_new (error->message, "error"));
  return self->readings ? fray_import_report_add_readings (self->report, self->readings) : NULL;
}

static GBytes *
load (FrayImportWindow *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (
    self->file, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_STANDARD_TYPE, 0, cancellable, error);

  if (info && (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
               (gsize) g_file_info_get_size (info) > FRAY_SHEET_MAX_BYTES)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT,
                 _ ("%s: a sheet must be an ordinary file of at most %u MB"), self->name,
                 (guint) (FRAY_SHEET_MAX_BYTES >> 20));
    return NULL;
  }
  return info ? g_file_load_bytes (self->file, cancellable, NULL, error) : NULL;
}

static void
preview_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  FrayImportWindow *self = source;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = self->import ? NULL : load (self, cancellable, &error);

  if (bytes)
    self->import = fray_import_read (self->root, self->table, bytes, self->name,
                                     &(FraySheetOptions){ self->encoding, self->delimiter, self->page },
                                     cancellable, &error);
  if (bytes) {
    gboolean has_encoding = self->import ? self->import->sheet->encoding != NULL
                                         : error->domain == FRAY_ENCODING_ERROR || self->encoding;
    g_clear_pointer (&self->readings, g_ptr_array_unref);
    self->readings = has_encoding ? fray_encoding_list_readings (bytes) : NULL;
  }
  if (self->import)
    g_task_return_pointer (task, fray_import_preview (self->import, cancellable),
                           (GDestroyNotify) fray_import_preview_free);
  else
    g_task_return_error (task, error);
}

static void
on_previewed (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayImportWindow *self = FRAY_IMPORT_WINDOW (source);
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  g_clear_pointer (&self->preview, fray_import_preview_free);
  self->preview = g_task_propagate_pointer (G_TASK (result), &error);
  fray_grid_set_size (self->grid, self->preview ? self->preview->changes->len : 0, CHANGE_COLUMNS);
  gtk_widget_set_sensitive (self->import_button, self->preview && self->preview->root);
  self->is_busy = FALSE;
  if (self->preview && self->preview->ambiguous_number) {
    g_free (self->ambiguous_number);
    self->ambiguous_number = g_strdup (self->preview->ambiguous_number);
  }
  fill_settings (self);
  GtkWidget *answer = fill_report (self, error);
  if (self->last_setting == SET_NONE)
    gtk_widget_grab_focus (answer ? answer : self->import_button);
}

static void
start_preview (FrayImportWindow *self)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_previewed, NULL);

  self->is_busy = TRUE;
  /* The grid reads the import, which the worker may replace. */
  fray_grid_set_size (self->grid, 0, CHANGE_COLUMNS);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_widget_set_sensitive (self->settings, FALSE);
  gtk_widget_set_sensitive (self->import_button, FALSE);
  fray_container_clear (self->report);
  fray_box_add (self->report, fray_label_new (_ ("Reading…"), "heading dim-label"));
  fray_task_run (task, preview_in_thread);
}

static void
on_import (FrayImportWindow *self)
{
  g_autofree char *label = g_strdup_printf (_ ("Import %s"), self->name);
  FrayValue *now = fray_editor_get_root (self->editor);

  /* The pack may have been reloaded from disk behind this window. */
  if (now && now != self->root) {
    fray_value_unref (self->root);
    self->root = fray_value_ref (now);
    g_clear_pointer (&self->import, fray_import_free);
    start_preview (self);
    return;
  }
  fray_editor_edit (self->editor, fray_value_ref (self->preview->root), label);
  gtk_window_close (GTK_WINDOW (self));
}

static FrayGridColumn
get_column (gpointer self, guint column)
{
  const char *const titles[] = { _ ("Row"), _ ("Cell"), _ ("Column"), _ ("Before"), _ ("After") };
  return (FrayGridColumn){ titles[column], &FRAY_IMPORT_WINDOW (self)->widths[column] };
}

static void
get_cell (gpointer self, guint row, guint column, FrayGridCell *cell)
{
  const FrayImportChange *change =
    &g_array_index (FRAY_IMPORT_WINDOW (self)->preview->changes, FrayImportChange, row);
  g_autofree char *address =
    fray_sheet_describe_place (FRAY_IMPORT_WINDOW (self)->import->sheet, change->row, change->column);
  const char *const texts[] = { change->id, address, change->key,
                                change->is_new ? _ ("new row") : change->before, change->after };

  g_string_append (cell->text, texts[column]);
  cell->dim = column == CHANGE_CELL || column == CHANGE_BEFORE;
}

static void
unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (FRAY_IMPORT_WINDOW (widget)->cancellable);
  GTK_WIDGET_CLASS (fray_import_window_parent_class)->unrealize (widget);
}

static void
finalize (GObject *object)
{
  FrayImportWindow *self = FRAY_IMPORT_WINDOW (object);

  g_clear_pointer (&self->preview, fray_import_preview_free);
  g_clear_pointer (&self->import, fray_import_free);
  g_object_unref (self->editor);
  g_object_unref (self->file);
  g_object_unref (self->cancellable);
  fray_value_unref (self->root);
  g_free (self->name);
  g_free (self->page);
  g_free (self->encoding);
  g_free (self->ambiguous_number);
  g_clear_pointer (&self->readings, g_ptr_array_unref);
  G_OBJECT_CLASS (fray_import_window_parent_class)->finalize (object);
}

static void
fray_import_window_class_init (FrayImportWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->unrealize = unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-import-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayImportWindow, import_button);
  gtk_widget_class_bind_template_child (widget_class, FrayImportWindow, settings);
  gtk_widget_class_bind_template_child (widget_class, FrayImportWindow, report);
  gtk_widget_class_bind_template_child (widget_class, FrayImportWindow, report_pane);
  gtk_widget_class_bind_template_child (widget_class, FrayImportWindow, changes);
  gtk_widget_class_bind_template_callback (widget_class, on_import);
  gtk_widget_class_install_action (widget_class, FRAY_IMPORT_SET_ENCODING, "s", on_answer);
  gtk_widget_class_install_action (widget_class, FRAY_IMPORT_SET_DECIMAL, "s", on_answer);
  gtk_widget_class_install_action (widget_class, FRAY_IMPORT_KEEP_ROW, "u", on_answer);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
fray_import_window_init (FrayImportWindow *self)
{
  static const FrayGridSource source = { get_column, get_cell };

  gtk_widget_init_template (GTK_WIDGET (self));
  memcpy (self->widths, (int[]){ 140, 60, 140, 130, 130 }, sizeof self->widths);
  self->cancellable = g_cancellable_new ();
  self->last_setting = SET_NONE;
  self->grid = FRAY_GRID (fray_grid_new (&source, self));
  fray_widget_set_name (self->grid, _ ("Changes"));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->changes), GTK_WIDGET (self->grid));
}

void
fray_import_window_show (FrayEditor *editor, GtkWidget *parent, const char *table, GFile *file)
{
  g_autofree char *title = g_strdup_printf (_ ("Import Into %s"), fray_schema_table_title (table));
  g_autofree char *shown = g_file_get_parse_name (file);
  FrayImportWindow *self = g_object_new (FRAY_TYPE_IMPORT_WINDOW, "title", title, "transient-for",
                                         gtk_widget_get_root (parent), NULL);

  self->editor = g_object_ref (editor);
  self->root = fray_value_ref (fray_editor_get_root (editor));
  self->table = g_intern_string (table);
  self->file = g_object_ref (file);
  self->name = g_path_get_basename (shown);
  start_preview (self);
  gtk_window_present (GTK_WINDOW (self));
}
