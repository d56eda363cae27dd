/* Asks for the form and the rounds, then writes the file on a thread. */
#include "app/viewer/fray-share-dialog.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-json.h"
#include "base/fray-task.h"
#include "files/fray-file.h"
#include "formats/web/fray-web-page.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"

#include <glib/gi18n.h>

typedef struct {
  FrayReplay *replay;
  FrayRun *run;
  char *viewer;
  FrayValue *bookmarks;
  GtkWidget *from, *to, *calls; /* While the dialog is open. */
  gboolean as_page, with_calls;
  guint first_round, last_round;
  GFile *file;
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
make_file (const Request *request, GError **error)
{
  g_autoptr (FrayReplay) replay = make_source (request, error);

  if (!replay)
    return NULL;
  if (request->as_page) {
    g_autoptr (FrayTimeline) timeline = request->with_calls
                                          ? fray_timeline_new (replay, request->run, FRAY_DETAIL_CALLS)
                                          : fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
    FrayWebRequest page = { timeline, fray_value_get (replay->root, "bookmarks"), request->first_round,
                            request->last_round };
    return fray_web_page_new (&page, NULL, error);
  }

  g_autoptr (FrayValue) cut = fray_replay_cut (replay, request->first_round, request->last_round, error);
  char *text = cut ? fray_json_write (cut) : NULL;
  return text ? g_bytes_new_take (text, strlen (text)) : NULL;
}

static void
write_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  g_autoptr (GBytes) bytes = make_file (request, &error);

  if (bytes &&
      fray_file_replace (request->file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *parent, GAsyncResult *result, gpointer data)
{
  const Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_file_get_basename (request->file);
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *text = g_strdup_printf (_ ("Exported %s"), shown);

  g_application_release (g_application_get_default ());
  if (g_task_propagate_boolean (G_TASK (result), &error))
    fray_dialogs_toast (GTK_WIDGET (parent), text);
  else
    fray_dialogs_error (GTK_WIDGET (parent),
                        request->as_page ? _ ("Could Not Export the Web Page")
                                         : _ ("Could Not Export the Replay"),
                        error->message);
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
  if (request->as_page)
    fray_dialogs_toast (parent, _ ("Drawing the page…"));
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
  if (request->as_page)
    g_string_append (name, ".html");
  else
    g_string_append_printf (name, "-%u-%u.replay.json", request->first_round, request->last_round);
  fray_dialogs_save (parent, request->as_page ? _ ("Save the Web Page") : _ ("Save the Rounds"),
                     g_strdelimit (name->str, "/\\", '_'), NULL, on_chosen, request);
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
explain (const FrayShared *shared, gboolean as_page)
{
  const FrayEntity *side = fray_replay_target (shared->replay, shared->viewer);
  const char *what =
    as_page ? _ ("One file that any browser plays, with no need for Fray or a network.")
            : _ ("A replay that begins with the battle as it then stood. It has no pack, and so no calls.");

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
fray_share_dialog_show (GtkWidget *parent, const FrayShared *shared, gboolean as_page)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const GArray *rounds = shared->replay->rounds;
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  g_autofree char *body = explain (shared, as_page);
  Request *request = g_new0 (Request, 1);
  /* A page can begin with the entrance, which counts as round 0. */
  guint range[2] = { 0, 0 };

  if (rounds->len > 0) {
    range[0] = as_page ? 0 : g_array_index (rounds, FrayRound, 0).number;
    range[1] = g_array_index (rounds, FrayRound, rounds->len - 1).number;
  }
  request->replay = fray_replay_ref (shared->replay);
  request->run = shared->run && !shared->viewer ? fray_run_ref (shared->run) : NULL;
  request->viewer = g_strdup (shared->viewer);
  request->bookmarks = fray_value_ref (shared->bookmarks);
  request->as_page = as_page;
  request->from = add_round_field (grid, 0, _ ("From round"), range, as_page ? range[0] : shared->round);
  request->to = add_round_field (grid, 1, _ ("To round"), range, as_page ? range[1] : shared->round);
  if (as_page && request->run) {
    request->calls = gtk_check_button_new_with_label (_ ("Show calls, rules and variables"));
    gtk_check_button_set_active (GTK_CHECK_BUTTON (request->calls),
                                 fray_value_length (shared->bookmarks) > 0);
    gtk_grid_attach (GTK_GRID (grid), request->calls, 0, 2, 2, 1);
  }
  fray_dialogs_ask (parent, as_page ? _ ("Export a Web Page") : _ ("Export Some Rounds"), body, grid,
                    responses, on_answered, request);
}
