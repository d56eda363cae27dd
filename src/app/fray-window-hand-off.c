/* Export for Another Engine: each file is made from a snapshot of the pack, on another thread. */
#include "app/fray-window-private.h"

#include "app/widgets/fray-dialogs.h"
#include "base/fray-json.h"
#include "base/fray-task.h"
#include "formats/handoff/fray-resolved-data.h"
#include "formats/handoff/fray-rule-book.h"
#include "formats/handoff/fray-vectors.h"

#include <glib/gi18n.h>

typedef struct Job Job;

typedef struct {
  const char *id;     /* The target of its menu item. */
  const char *title;  /* Untranslated, as is the filter's name. */
  const char *ending; /* Of the suggested name, after the pack's id. */
  FrayFileFilter filter;
  GBytes *(*make) (const Job *job, GError **error);
} Export;

struct Job {
  const Export *export;
  FrayValue *pack;
  GFile *file;
  GPtrArray *notes;
};

static void
free_job (gpointer data)
{
  Job *job = data;

  fray_value_unref (job->pack);
  g_clear_object (&job->file);
  g_ptr_array_unref (job->notes);
  g_free (job);
}

/* Takes @text, which may be NULL. */
static GBytes *
take_text (char *text)
{
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static GBytes *
make_data (const Job *job, GError **error)
{
  g_autoptr (FrayValue) data =
    fray_resolved_data_new (job->pack, FRAY_USUAL_RESOLVED_LEVELS, job->notes, error);
  return data ? take_text (fray_json_write (data)) : NULL;
}

static GBytes *
make_levels (const Job *job, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (job->file);
  FraySheetFormat format = FRAY_SHEET_CSV;

  if (!fray_sheet_format_for_name (name, &format, error))
    return NULL;
  g_autoptr (FraySheet) sheet =
    fray_sheet_from_levels (job->pack, FRAY_USUAL_RESOLVED_LEVELS, job->notes, error);
  return sheet ? fray_sheet_write (sheet, format, job->notes, error) : NULL;
}

static GBytes *
make_rule_book (const Job *job, GError **error)
{
  return take_text (fray_rule_book_new (job->pack, FRAY_USUAL_RESOLVED_LEVELS, job->notes, error));
}

static GBytes *
make_vectors (const Job *job, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (job->pack);
  FrayVectorOptions options = { .battles = FRAY_USUAL_VECTOR_BATTLES };
  g_autoptr (FrayValue) vectors = fray_vectors_new (rules, &options, job->notes, error);

  return vectors ? take_text (fray_json_write (vectors)) : NULL;
}

static const Export exports[] = {
  { "data", N_ ("Export Resolved Data"), "-data.json", { "JSON", "*.json" }, make_data },
  { "levels",
    N_ ("Export Stats by Level"),
    "-levels.xlsx",
    { N_ ("Sheets: .xlsx, .csv or .tsv"), "*.xlsx *.csv *.tsv" },
    make_levels },
  { "rule-book", N_ ("Export the Rule Book"), "-rules.html", { "HTML", "*.html" }, make_rule_book },
  { "vectors", N_ ("Export Test Vectors"), "-vectors.json", { "JSON", "*.json" }, make_vectors },
};

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = job->export->make (job, &error);

  if (bytes &&
      fray_file_replace (job->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer unused)
{
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  g_application_release (g_application_get_default ());
  if (!g_task_propagate_boolean (G_TASK (result), &error)) {
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Could Not Export"), error->message);
  } else if (job->notes->len > 0) {
    g_autofree char *notes = g_strjoinv ("\n", (char **) job->notes->pdata);
    fray_dialogs_error (GTK_WIDGET (parent), _ ("Exported, With Some Parts Left Out"), notes);
  } else {
    g_autofree char *basename = g_file_get_basename (job->file);
    g_autofree char *name = g_filename_display_name (basename);
    g_autofree char *text = g_strdup_printf (_ ("Exported %s"), name);
    fray_dialogs_toast (GTK_WIDGET (parent), text);
  }
}

static void
on_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Job *job = data;

  if (!file) {
    free_job (job);
    return;
  }
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_written, NULL);
  job->file = g_object_ref (file);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, free_job);
  fray_task_run (task, write_in_thread);
}

static void
choose_file (FrayWindow *self, const Export *export)
{
  Job *job = g_new (Job, 1);
  *job = (Job){ export, fray_value_ref (fray_pack_get_root (self->pack)), NULL,
                g_ptr_array_new_null_terminated (0, g_free, TRUE) };

  const char *id = fray_value_get_string (job->pack, "id");
  g_autofree char *name = g_strconcat (id ? id : "pack", export->ending, NULL);
  const FrayFileFilter filters[] = { { _ (export->filter.name), export->filter.patterns }, { NULL } };
  fray_dialogs_save (GTK_WIDGET (self), _ (export->title), name, filters, on_chosen, job);
}

void
fray_window_hand_off (FrayWindow *self, const char *id)
{
  fray_editor_flush (self->editor);
  for (guint i = 0; i < G_N_ELEMENTS (exports); i++)
    if (g_str_equal (exports[i].id, id))
      choose_file (self, &exports[i]);
}
