/* Asks for a name, and adds a moment of a battle to the open pack's tests. */
#include "app/play/fray-fork-private.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"

#include "base/fray-task.h"

#include <glib/gi18n.h>

typedef struct {
  FrayRun *run;
  const FrayPointMark *mark;
  FrayPack *pack;
  GtkWidget *entry;
  FrayValue *root; /* The pack's, as the work began. */
  char *id, *name;
} Job;

static void
free_job (Job *job)
{
  fray_run_unref (job->run);
  g_object_unref (job->pack);
  g_clear_object (&job->entry);
  fray_value_unref (job->root);
  g_free (job->id);
  g_free (job->name);
  g_free (job);
}

/* The name's words, if it has any in ASCII, or else the encounter's id; and a number if that is taken. */
static char *
make_id (const Job *job)
{
  g_autoptr (GString) stem = g_string_new (NULL);

  for (const char *letter = job->name; *letter && stem->len < 48; letter++)
    if (stem->len > 0 ? g_ascii_isalnum (*letter) : g_ascii_isalpha (*letter))
      g_string_append_c (stem, g_ascii_tolower (*letter));
    else if (stem->len > 0 && stem->str[stem->len - 1] != '_')
      g_string_append_c (stem, '_');
  if (stem->len > 0 && stem->str[stem->len - 1] == '_')
    g_string_truncate (stem, stem->len - 1);
  /* One word alone might be one of the language's. */
  if (!strchr (stem->str, '_'))
    g_string_prepend (g_string_prepend (stem, stem->len > 0 ? "_" : ""),
                      fray_value_get_string (job->run->replay, "encounter"));

  char *id = g_strdup (stem->str);
  for (guint number = 2; fray_value_find (fray_value_get (job->root, "tests"), id); number++) {
    g_free (id);
    id = g_strdup_printf ("%s_%u", stem->str, number);
  }
  return id;
}

static void
add_test (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  FrayValue *root =
    fray_run_add_test (job->run, job->mark, job->root, job->id, *job->name ? job->name : NULL, &error);

  if (root)
    g_task_return_pointer (task, root, (GDestroyNotify) fray_value_unref);
  else
    g_task_return_error (task, error);
}

static void start (GtkWidget *parent, Job *job);

static void
on_added (GObject *source, GAsyncResult *result, gpointer data)
{
  GtkWidget *parent = GTK_WIDGET (source);
  Job *job = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) root = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *done = g_strdup_printf (_ ("Added the test “%s” to the pack"), job->id);

  if (fray_widget_is_open (parent) && fray_pack_get_root (job->pack) != job->root) {
    start (parent, job); /* The pack was edited meanwhile, and that edit must not be lost. */
    return;
  }
  if (fray_widget_is_open (parent) && root) {
    fray_pack_edit (job->pack, g_steal_pointer (&root), _ ("Save as Test"));
    fray_dialogs_toast (parent, done);
  } else if (fray_widget_is_open (parent)) {
    fray_dialogs_error (parent, _ ("Could Not Save the Test"), error->message);
  }
  free_job (job);
}

static void
start (GtkWidget *parent, Job *job)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_added, job);

  fray_value_unref (job->root);
  job->root = fray_value_ref (fray_pack_get_root (job->pack));
  g_free (job->id);
  job->id = make_id (job);
  g_task_set_task_data (task, job, NULL);
  fray_task_run (task, add_test);
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Job *job = data;

  job->name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (job->entry))));
  if (g_str_equal (response, "save"))
    start (parent, job);
  else
    free_job (job);
}

void
fray_test_dialog_show (GtkWidget *parent, FrayRun *run, const FrayPointMark *mark, FrayPack *pack)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "save", _ ("_Add Test"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text", _ ("Name"), NULL);
  g_autofree char *at = mark ? fray_point_text (mark->at) : NULL;
  g_autofree char *body =
    mark ? g_strdup_printf (
             _ ("The test plays this battle up to point %s, in round %u, and expects what holds there."), at,
             mark->at.round)
         : g_strdup (_ ("The test plays this whole battle, and expects what holds at its end."));
  Job *job = g_new0 (Job, 1);

  *job = (Job){ fray_run_ref (run), mark, g_object_ref (pack), g_object_ref_sink (entry) };
  fray_widget_set_name (entry, _ ("Name of the Test"));
  fray_dialogs_ask (parent, _ ("Save as Test"), body, entry, responses, on_answered, job);
  gtk_widget_grab_focus (entry);
}
