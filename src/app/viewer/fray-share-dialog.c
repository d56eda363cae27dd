/* Asks for the form and the rounds, then writes the file on a thread. If that takes long, it shows how far it
 * has come. */
#include "app/viewer/fray-share-dialog.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-json.h"
#include "base/fray-task.h"
#include "draw/handout/fray-handout.h"
#include "files/fray-file.h"
#include "formats/web/fray-web-page.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"

#include <glib/gi18n.h>

#define PROGRESS_DELAY 700 /* In milliseconds, as is the next. */
#define PROGRESS_INTERVAL 100

static const struct {
  const char *heading, *explanation, *saving, *failure;
} words[] = {
  [FRAY_SHARE_ROUNDS] = { N_ ("Export Some Rounds"),
                          N_ (
                            "A replay that begins with the battle as it then stood. It has no pack, and so no calls."),
                          N_ ("Save the Rounds"), N_ ("Could Not Export the Replay") },
  [FRAY_SHARE_PAGE] = { N_ ("Export a Web Page"),
                        N_ ("One file that any browser plays, with no need for Fray or a network."),
                        N_ ("Save the Web Page"), N_ ("Could Not Export the Web Page") },
  [FRAY_SHARE_HANDOUT] = { N_ ("Export a Handout"),
                           N_ (
                             "A PDF of the lesson’s stops. If it has questions, the last pages are the answer key."),
                           N_ ("Save the Handout"), N_ ("Could Not Export the Handout") },
};

typedef struct {
  FrayReplay *replay;
  FrayRun *run;
  char *viewer;
  FrayValue *bookmarks;
  GtkWidget *from, *to, *calls; /* While the dialog is open. */
  FrayShareForm form;
  gboolean with_calls;
  guint first_round, last_round;
  GFile *file;
  /* While it is being written. */
  GtkWidget *parent;
  GCancellable *cancellable;
  FrayWebProgress progress;
  guint timer;
  GtkWidget *waiting, *bar; /* The dialog that shows the progress, once there is one. */
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  fray_replay_unref (request->replay);
  g_clear_pointer (&request->run, fray_run_unref);
  g_free (request->viewer);
  fray_value_unref (request->bookmarks);
  g_clear_object (&request->file);
  g_clear_object (&request->cancellable);
  g_free (request);
}

/* The replay as far as it is to be known, with the bookmarks that it is to have. */
static FrayReplay *
make_source (const Request *request, GError **error)
{
  g_autoptr (FrayValue) root = NULL;

  if (request->viewer) {
    root = fray_replay_redact (request->replay, request->viewer, FALSE, error);
  } else {
    root = fray_value_copy (request->replay->root);
    fray_value_put (root, "bookmarks",
                    request->bookmarks ? fray_value_ref (request->bookmarks) : fray_value_new_list ());
  }
  return root ? fray_replay_new (root, NULL, error) : NULL;
}

static GBytes *
make_file (Request *request, GError **error)
{
  g_autoptr (FrayReplay) replay = make_source (request, error);

  if (!replay)
    return NULL;
  if (request->form != FRAY_SHARE_ROUNDS) {
    g_autoptr (FrayTimeline) timeline = request->with_calls
                                          ? fray_timeline_new (replay, request->run, FRAY_DETAIL_CALLS)
                                          : fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
    FrayWebRequest page = { timeline, fray_value_get (replay->root, "bookmarks"), request->first_round,
                            request->last_round, &request->progress };

    if (request->form == FRAY_SHARE_PAGE)
      return fray_web_page_new (&page, request->cancellable, error);
    return fray_handout_new (timeline, page.bookmarks, page.first_round, page.last_round,
                             request->cancellable, error);
  }

  g_autoptr (FrayValue) cut = fray_replay_cut (replay, request->first_round, request->last_round, error);
  char *text = cut ? fray_json_write (cut) : NULL;
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static void
write_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = make_file (request, &error);

  if (bytes &&
      fray_file_replace (request->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_waiting_ended (GtkWidget *parent, const char *response, gpointer data)
{
  g_autoptr (GCancellable) cancellable = data;

  g_cancellable_cancel (cancellable);
}

static gboolean
show_progress (gpointer data)
{
  Request *request = data;
  int total = g_atomic_int_get (&request->progress.total);

  if (total > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (request->bar),
                                   (double) g_atomic_int_get (&request->progress.done) / total);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (request->bar));
  return G_SOURCE_CONTINUE;
}

static gboolean
begin_waiting (gpointer data)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") }, { NULL } };
  Request *request = data;

  request->timer = 0;
  if (!fray_widget_is_open (request->parent))
    return G_SOURCE_REMOVE;
  request->bar = g_object_ref_sink (gtk_progress_bar_new ());
  fray_widget_set_name (request->bar, _ ("Exporting"));
  request->waiting =
    g_object_ref (fray_dialogs_ask (request->parent, _ ("Exporting"), NULL, request->bar, responses,
                                    on_waiting_ended, g_object_ref (request->cancellable)));
  request->timer = g_timeout_add (PROGRESS_INTERVAL, show_progress, request);
  return G_SOURCE_REMOVE;
}

static void
end_waiting (Request *request)
{
  g_clear_handle_id (&request->timer, g_source_remove);
  if (request->waiting && gtk_widget_get_visible (request->waiting))
    gtk_window_close (GTK_WINDOW (request->waiting));
  g_clear_object (&request->waiting);
  g_clear_object (&request->bar);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer data)
{
  Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_file_get_basename (request->file);
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *text = g_strdup_printf (_ ("Exported %s"), shown);

  end_waiting (request);
  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error))
    fray_dialogs_toast (GTK_WIDGET (parent), text);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    fray_dialogs_error (GTK_WIDGET (parent), _ (words[request->form].failure), error->message);
}

static void
on_chosen (GtkWidget *parent, GFile *file, gpointer data)
{
  Request *request = data;

  if (!file) {
    free_request (request);
    return;
  }
  g_autoptr (GTask) task = g_task_new (parent, NULL, on_written, NULL);
  request->file = g_object_ref (file);
  request->parent = parent;
  request->cancellable = g_cancellable_new ();
  if (request->form != FRAY_SHARE_ROUNDS)
    request->timer = g_timeout_add (PROGRESS_DELAY, begin_waiting, request);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, request, free_request);
  fray_task_run (task, write_file);
}

static guint
read_round (GtkWidget *spin)
{
  gtk_spin_button_update (GTK_SPIN_BUTTON (spin));
  return (guint) gtk_spin_button_get_value (GTK_SPIN_BUTTON (spin));
}

static void
on_answered (GtkWidget *parent, const char *response, gpointer data)
{
  Request *request = data;
  const char *encounter = fray_value_get_string (request->replay->root, "encounter");
  guint from = read_round (request->from), to = read_round (request->to);
  g_autoptr (GString) name = g_string_new (encounter ? encounter : "battle");

  if (!g_str_equal (response, "export")) {
    free_request (request);
    return;
  }
  request->first_round = MIN (from, to);
  request->last_round = MAX (from, to);
  request->with_calls = request->calls && gtk_check_button_get_active (GTK_CHECK_BUTTON (request->calls));
  if (request->viewer)
    g_string_append_printf (name, "-%s", request->viewer);
  if (request->form != FRAY_SHARE_ROUNDS)
    g_string_append (name, request->form == FRAY_SHARE_PAGE ? ".html" : ".pdf");
  else
    g_string_append_printf (name, "-%u-%u.replay.json", request->first_round, request->last_round);
  fray_dialogs_save (parent, _ (words[request->form].saving), g_strdelimit (name->str, "/\\", '_'), NULL,
                     on_chosen, request);
}

static GtkWidget *
add_round_field (GtkWidget *grid, int row, const char *name, const guint range[2], guint value)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (range[0], MAX (range[0], range[1]), 1);

  gtk_spin_button_set_value (GTK_SPIN_BUTTON (spin), value);
  gtk_widget_set_hexpand (spin, TRUE);
  fray_widget_set_name (spin, name);
  gtk_grid_attach (GTK_GRID (grid), fray_label_new (name, NULL), 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (grid), spin, 1, row, 1, 1);
  return spin;
}

static char *
explain (const FrayShared *shared, FrayShareForm form)
{
  const FrayEntity *side = fray_replay_target (shared->replay, shared->viewer);
  const char *what = _ (words[form].explanation);

  if (side) {
    g_autofree char *view =
      g_strdup_printf (_ ("It will hold only what %s knows."), fray_value_name (side->value));
    return g_strjoin ("\n\n", what, view, NULL);
  }
  if (fray_replay_has_secrets (shared->replay))
    return g_strjoin (
      "\n\n", what,
      _ ("It will show every side’s secrets. To keep those, first choose a side under View as."), NULL);
  return g_strdup (what);
}

void
fray_share_dialog_show (GtkWidget *parent, const FrayShared *shared, FrayShareForm form)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const GArray *rounds = shared->replay->rounds;
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  g_autofree char *body = explain (shared, form);
  Request *request = g_new0 (Request, 1);
  gboolean is_drawn = form != FRAY_SHARE_ROUNDS;
  /* What is drawn can begin with the entrance, which counts as round 0. */
  guint range[2] = { 0, 0 };

  if (rounds->len > 0) {
    range[0] = is_drawn ? 0 : g_array_index (rounds, FrayRound, 0).number;
    range[1] = g_array_index (rounds, FrayRound, rounds->len - 1).number;
  }
  request->replay = fray_replay_ref (shared->replay);
  request->run = shared->run && !shared->viewer ? fray_run_ref (shared->run) : NULL;
  request->viewer = g_strdup (shared->viewer);
  request->bookmarks = fray_value_ref (shared->bookmarks);
  request->form = form;
  request->from = add_round_field (grid, 0, _ ("From round"), range, is_drawn ? range[0] : shared->round);
  request->to = add_round_field (grid, 1, _ ("To round"), range, is_drawn ? range[1] : shared->round);
  if (is_drawn && request->run) {
    request->calls = gtk_check_button_new_with_label (_ ("Show calls, rules and variables"));
    gtk_check_button_set_active (GTK_CHECK_BUTTON (request->calls),
                                 fray_value_length (shared->bookmarks) > 0);
    gtk_grid_attach (GTK_GRID (grid), request->calls, 0, 2, 2, 1);
  }
  fray_dialogs_ask (parent, _ (words[form].heading), body, grid, responses, on_answered, request);
}
