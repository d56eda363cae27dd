/* The packs are marked one at a time on another thread, and each gets its line as it is done. */
#include "app/design/fray-marking-window.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-grid.h"
#include "app/widgets/fray-widgets.h"
#include "balance/fray-marking.h"
#include "base/fray-task.h"
#include "files/fray-file.h"
#include "formats/sheets/fray-marking-sheet.h"

#include <glib/gi18n.h>

/* A course's site often gives each student a folder. */
#define FOLDER_DEPTH 2

enum { COLUMN_FILE, COLUMN_PASSED, COLUMN_FIRST_TEST };

#define FRAY_TYPE_MARKING_WINDOW (fray_marking_window_get_type ())
G_DECLARE_FINAL_TYPE (FrayMarkingWindow, fray_marking_window, FRAY, MARKING_WINDOW, AdwWindow)

struct _FrayMarkingWindow {
  AdwWindow parent_instance;
  GtkWidget *status, *scroller, *rule, *detail, *debug_button, *export_button;
  FrayGrid *grid;
  GtkWindow
    *main_window; /* This one closes with it, but is not kept in front, where it would hide the debugger. */

  FrayValue *teacher;
  GFile *folder;
  GPtrArray *files;  /* NULL until they are found. */
  FrayValue *marked; /* A list, with the result for each of the first of them. */
  GPtrArray *titles;
  int *widths;
};

G_DEFINE_FINAL_TYPE (FrayMarkingWindow, fray_marking_window, ADW_TYPE_WINDOW)

/* The work */

typedef struct {
  FrayValue *teacher;
  GFile *folder;
  GFile *file; /* To mark; or, while the folder is searched, the teacher's own, if it has one. */
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  fray_value_unref (job->teacher);
  g_object_unref (job->folder);
  g_clear_object (&job->file);
  g_free (job);
}

static void
start_job (FrayMarkingWindow *self, GFile *file, GTaskThreadFunc work, GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = fray_task_new_latest (self, done);
  Job *job = g_new (Job, 1);

  *job =
    (Job){ fray_value_ref (self->teacher), g_object_ref (self->folder), file ? g_object_ref (file) : NULL };
  g_task_set_task_data (task, job, job_free);
  fray_task_run (task, work);
}

static void
add_packs (GPtrArray *files, GFile *folder, guint depth, GFile *left_out, GCancellable *cancellable)
{
  g_autoptr (GFileEnumerator) children =
    g_file_enumerate_children (folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
                               G_FILE_QUERY_INFO_NONE, cancellable, NULL);
  GFileInfo *info = NULL;
  GFile *child = NULL;

  while (children && g_file_enumerator_iterate (children, &info, &child, cancellable, NULL) && info) {
    g_autofree char *name = g_ascii_strdown (g_file_info_get_name (info), -1);
    GFileType type = g_file_info_get_file_type (info);

    if (*name == '.' || (left_out && g_file_equal (child, left_out)))
      continue;
    if (type == G_FILE_TYPE_DIRECTORY && depth > 1)
      add_packs (files, child, depth - 1, left_out, cancellable);
    else if (type == G_FILE_TYPE_REGULAR && g_str_has_suffix (name, ".json") &&
             !g_str_has_suffix (name, ".replay.json"))
      g_ptr_array_add (files, g_object_ref (child));
  }
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (g_file_peek_path (*(GFile *const *) a), g_file_peek_path (*(GFile *const *) b));
}

static void
find_packs (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  add_packs (files, job->folder, FOLDER_DEPTH, job->file, cancellable);
  g_ptr_array_sort (files, compare_files);
  g_task_return_pointer (task, files, (GDestroyNotify) g_ptr_array_unref);
}

static void
mark_pack (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) pack = fray_file_open_location (job->file, FRAY_FILE_PACK, &error);
  g_autofree char *name = g_file_get_relative_path (job->folder, job->file);
  FrayTestLimits limits = { 0, FRAY_MARKING_SECONDS, cancellable };

  g_task_return_pointer (task,
                         fray_marking_mark (job->teacher, name, pack ? pack->root : NULL, error, &limits),
                         (GDestroyNotify) fray_value_unref);
}

static void on_marked (GObject *window, GAsyncResult *result, gpointer data);

static void
mark_next (FrayMarkingWindow *self)
{
  guint done = fray_value_length (self->marked);
  guint all = self->files->len;
  g_autofree char *status = NULL;

  if (done < all) {
    status = g_strdup_printf (_ ("Marking %u of %u…"), done + 1, all);
    start_job (self, self->files->pdata[done], mark_pack, on_marked);
  } else if (all > 0) {
    g_autoptr (FrayValue) marking = fray_marking_join (self->teacher, self->marked);
    status = g_strdup_printf (_ ("Packs that pass every test: %.0f of %u"),
                              fray_value_get_number (marking, "passed", 0), all);
  }
  gtk_label_set_text (GTK_LABEL (self->status), status ? status : _ ("The folder has no packs"));
  gtk_widget_set_sensitive (self->export_button, all > 0 && done == all);
}

/* The table */

static FrayValue *
result_at (FrayMarkingWindow *self, guint line, guint column)
{
  FrayValue *results = fray_value_get (fray_value_at (self->marked, line), "tests");

  return column < COLUMN_FIRST_TEST ? NULL : fray_value_at (results, column - COLUMN_FIRST_TEST);
}

/* That under the cursor; or, on a pack's name or total, its first that fails. May be NULL. */
static FrayValue *
find_shown_result (FrayMarkingWindow *self, guint *line)
{
  guint column = 0;

  if (!fray_grid_get_cursor (self->grid, line, &column))
    return NULL;
  if (column >= COLUMN_FIRST_TEST)
    return result_at (self, *line, column);
  FRAY_VALUE_EACH (result, fray_value_get (fray_value_at (self->marked, *line), "tests"))
    if (!fray_value_get_bool (result, "ok"))
      return result;
  return NULL;
}

static void
on_moved (gpointer data)
{
  FrayMarkingWindow *self = data;
  guint line = 0;
  FrayValue *result = find_shown_result (self, &line);
  gboolean is_broken = fray_value_get (fray_value_at (self->marked, line), "error") != NULL;
  const char *message = fray_value_get_string (result, "message");
  g_autofree char *cause = fray_route_retell (self->teacher, message ? message : "");
  const char *title = result ? fray_test_title (result) : "";

  gtk_label_set_text (GTK_LABEL (self->rule), is_broken ? _ ("The pack cannot run") : title);
  gtk_label_set_text (GTK_LABEL (self->detail), result && !message ? _ ("It passes.") : cause);
  gtk_widget_set_sensitive (self->debug_button, result && !is_broken);
}

static void
on_marked (GObject *window, GAsyncResult *result, gpointer data)
{
  FrayMarkingWindow *self = FRAY_MARKING_WINDOW (window);

  fray_value_append (self->marked, g_task_propagate_pointer (G_TASK (result), NULL));
  fray_grid_set_size (self->grid, fray_value_length (self->marked), self->titles->len);
  on_moved (self);
  mark_next (self);
}

static void
on_found (GObject *window, GAsyncResult *result, gpointer data)
{
  FrayMarkingWindow *self = FRAY_MARKING_WINDOW (window);

  self->files = g_task_propagate_pointer (G_TASK (result), NULL);
  mark_next (self);
}

static FrayGridColumn
get_column (gpointer data, guint column)
{
  FrayMarkingWindow *self = data;

  return (FrayGridColumn){ self->titles->pdata[column], &self->widths[column] };
}

static void
get_cell (gpointer data, guint line, guint column, FrayGridCell *cell)
{
  FrayMarkingWindow *self = data;
  FrayValue *pack = fray_value_at (self->marked, line);

  if (column == COLUMN_FILE) {
    g_string_append (cell->text, fray_value_get_string (pack, "file"));
    cell->mark = fray_value_get (pack, "error") ? FRAY_GRID_ERROR : FRAY_GRID_FINE;
  } else if (column == COLUMN_PASSED) {
    g_string_append_printf (cell->text, "%.0f/%u", fray_value_get_number (pack, "passed", 0),
                            self->titles->len - COLUMN_FIRST_TEST);
  } else {
    gboolean passed = fray_value_get_bool (result_at (self, line, column), "ok");
    g_string_append (cell->text, passed ? C_ ("test result", "Passes") : C_ ("test result", "Fails"));
    cell->mark = passed ? FRAY_GRID_FINE : FRAY_GRID_ERROR;
  }
}

static char *
get_tooltip (gpointer data, int line, guint column)
{
  FrayMarkingWindow *self = data;
  FrayValue *tests = fray_value_get (self->teacher, "tests");

  if (column < COLUMN_FIRST_TEST)
    return NULL;
  return g_strdup (fray_test_title (fray_value_at (tests, column - COLUMN_FIRST_TEST)));
}

/* The buttons */

static void
on_debug (FrayMarkingWindow *self)
{
  guint line = 0;
  FrayValue *result = find_shown_result (self, &line);

  if (!result)
    return;

  g_autofree char *uri = g_file_get_uri (self->files->pdata[line]);
  gtk_widget_activate_action (GTK_WIDGET (self->main_window), "win.debug-test", "(ss)",
                              fray_value_get_string (result, "id"), uri);
  gtk_window_present (self->main_window);
}

static void
on_export_chosen (GtkWidget *window, GFile *file, gpointer data)
{
  g_autoptr (FrayValue) marking = data;
  g_autoptr (GError) error = NULL;
  FraySheetFormat format = FRAY_SHEET_CSV;

  if (!file)
    return;

  g_autofree char *name = g_file_get_parse_name (file);
  g_autoptr (GBytes) bytes = fray_sheet_format_for_name (name, &format, &error)
                               ? fray_marking_write_sheet (marking, format, &error)
                               : NULL;
  if (!bytes || !fray_file_replace (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    fray_dialogs_error (window, _ ("Could Not Export"), error->message);
}

static void
on_export (FrayMarkingWindow *self)
{
  const FrayFileFilter filters[] = { { _ ("Sheets: .xlsx, .csv or .tsv"), "*.xlsx *.csv *.tsv" }, { NULL } };

  fray_dialogs_save (GTK_WIDGET (self), _ ("Export the Marks"), "marks.csv", filters, on_export_chosen,
                     fray_marking_join (self->teacher, self->marked));
}

/* The window */

/* The work must end with the window, though a file chooser may keep the object alive. */
static void
unrealize (GtkWidget *widget)
{
  fray_task_cancel_latest (widget);
  GTK_WIDGET_CLASS (fray_marking_window_parent_class)->unrealize (widget);
}

static void
finalize (GObject *object)
{
  FrayMarkingWindow *self = FRAY_MARKING_WINDOW (object);

  fray_value_unref (self->teacher);
  fray_value_unref (self->marked);
  g_clear_object (&self->folder);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_ptr_array_unref (self->titles);
  g_free (self->widths);
  G_OBJECT_CLASS (fray_marking_window_parent_class)->finalize (object);
}

static void
fray_marking_window_class_init (FrayMarkingWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  widget_class->unrealize = unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, "/fray/ui/fray-marking-window.ui");
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, status);
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, scroller);
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, rule);
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, detail);
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, debug_button);
  gtk_widget_class_bind_template_child (widget_class, FrayMarkingWindow, export_button);
  gtk_widget_class_bind_template_callback (widget_class, on_debug);
  gtk_widget_class_bind_template_callback (widget_class, on_export);
}

static void
fray_marking_window_init (FrayMarkingWindow *self)
{
  static const FrayGridSource source = { get_column, get_cell, get_tooltip, .moved = on_moved };

  self->marked = fray_value_new_list ();
  self->titles = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->grid = FRAY_GRID (fray_grid_new (&source, self));
  fray_widget_set_name (self->grid, _ ("Marks"));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller), GTK_WIDGET (self->grid));
}

static void
make_columns (FrayMarkingWindow *self)
{
  g_ptr_array_add (self->titles, g_strdup (_ ("Pack")));
  g_ptr_array_add (self->titles, g_strdup (_ ("Passed")));
  FRAY_VALUE_EACH (test, fray_value_get (self->teacher, "tests"))
    g_ptr_array_add (self->titles, g_strdup_printf ("%u", test_index + 1));
  self->widths = g_new (int, self->titles->len);
  for (guint i = 0; i < self->titles->len; i++)
    self->widths[i] = 72;
  self->widths[COLUMN_FILE] = 260;
  self->widths[COLUMN_PASSED] = 90;
  fray_grid_set_size (self->grid, 0, self->titles->len);
}

void
fray_marking_window_show (FrayEditor *editor, GtkWidget *parent, GFile *folder)
{
  g_autoptr (GError) error = NULL;

  if (!fray_marking_check_tests (fray_editor_get_root (editor), &error)) {
    fray_dialogs_error (parent, _ ("Could Not Mark the Packs"), error->message);
    return;
  }

  FrayMarkingWindow *self = g_object_new (FRAY_TYPE_MARKING_WINDOW, NULL);
  self->main_window = GTK_WINDOW (gtk_widget_get_root (parent));
  g_signal_connect_object (self->main_window, "unrealize", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  self->teacher = fray_value_ref (fray_editor_get_root (editor));
  self->folder = g_object_ref (folder);
  make_columns (self);
  start_job (self, fray_pack_get_file (fray_editor_get_pack (editor)), find_packs, on_found);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->grid));
}

static void
on_folder_chosen (GtkWidget *parent, GFile *folder, gpointer data)
{
  g_autoptr (FrayEditor) editor = data;

  if (folder && fray_widget_is_open (parent) && fray_editor_get_pack (editor))
    fray_marking_window_show (editor, parent, folder);
}

void
fray_marking_window_ask (FrayEditor *editor, GtkWidget *parent)
{
  fray_editor_flush (editor);
  fray_dialogs_open_folder (parent, _ ("Choose the Folder of Students’ Packs"), on_folder_chosen,
                            g_object_ref (editor));
}
