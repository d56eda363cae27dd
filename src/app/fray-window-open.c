/* Opening. A file is read whole, off the main thread, before anything in the window changes. */
#include "app/fray-window-private.h"

#include "app/storage/fray-recent.h"
#include "app/widgets/fray-dialogs.h"
#include "balance/fray-changes.h"
#include "balance/fray-marking.h"
#include "base/fray-error.h"
#include "base/fray-task.h"
#include "debug/fray-lesson.h"
#include "files/fray-homework.h"
#include "formats/rpgmaker/fray-rpg-import.h"
#include "formats/showdown/fray-showdown.h"
#include "kit/fray-kit.h"
#include "record/fray-campaign-run.h"
#include "record/fray-test-run.h"

#include <glib/gi18n.h>

#define MAX_CONFLICTS_SHOWN 8

typedef struct {
  FrayOpenKind kind;
  char *name;
  char *student;          /* The URI of the pack that a test is to run on, or "". */
  FrayValue *root_before; /* Of the open pack, to tell whether it was edited during a reload. */
  /* For a changed battle, whose encounter is `name`. */
  guint64 seed;
  FrayValue *changes;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;
  g_free (request->name);
  g_free (request->student);
  fray_value_unref (request->root_before);
  fray_value_unref (request->changes);
  g_free (request);
}

void
fray_opened_free (FrayOpened *opened)
{
  g_clear_pointer (&opened->file, fray_file_free);
  g_clear_object (&opened->draft);
  g_clear_pointer (&opened->restore, fray_restore_free);
  g_free (opened->place);
  g_clear_pointer (&opened->test_run, fray_run_unref);
  g_free (opened->verdict);
  g_free (opened->project);
  g_free (opened);
}

/* Takes @root. */
static FrayFile *
unsaved_file_new (FrayFileKind kind, const char *name, FrayValue *root)
{
  FrayFile *file = g_new (FrayFile, 1);
  *file = (FrayFile){ .kind = kind, .root = root, .name = g_strdup (name) };
  return file;
}

/* Unlike fray_file_open(), this is not misled by a file of the same name. */
static FrayFile *
read_sample (const char *id, GError **error)
{
  FrayValue *root = fray_samples_load (id);
  if (!root)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("There is no sample named “%s”"), id);
  return root ? unsaved_file_new (FRAY_FILE_PACK, id, root) : NULL;
}

static FrayFile *
read_kit (const char *id, GError **error)
{
  g_autoptr (FrayFile) sample = read_sample (id, error);

  if (!sample)
    return NULL;
  FrayValue *kit = fray_kit_new (sample->root);
  return unsaved_file_new (FRAY_FILE_PACK, fray_value_get_string (kit, "id"), kit);
}

static void
read_project (const char *path, FrayOpened *opened, GError **error)
{
  g_autoptr (FrayRpgProject) project = fray_rpg_project_open (path, error);

  if (!project)
    return;
  FrayValue *pack = fray_rpg_import (project);
  opened->file = unsaved_file_new (FRAY_FILE_PACK, fray_value_get_string (pack, "id"), pack);
  opened->project = g_strdup (project->folder);
}

/* The welcome page offers lessons beside the samples. */
static FrayFile *
read_built_in (const char *id, GError **error)
{
  g_autoptr (FrayValue) plan = fray_lesson_load (id);

  if (!plan)
    return read_sample (id, error);
  FrayValue *replay = fray_lesson_make (plan, error);
  return replay ? unsaved_file_new (FRAY_FILE_REPLAY, fray_value_name (plan), replay) : NULL;
}

/* A pack's draft comes back as an edit of the file that it was made from, so it can be undone. */
static void
read_pack_draft (FrayOpened *opened, GCancellable *cancellable, GError **error)
{
  const char *origin = fray_draft_get_origin (opened->draft);
  g_autoptr (FrayFile) file = g_path_is_absolute (origin)
                                ? fray_file_open (origin, FRAY_FILE_PACK, cancellable, NULL)
                                : read_sample (origin, NULL);
  opened->restore = fray_restore_new (opened->draft, file, cancellable, error);
  if (!opened->restore)
    return;
  opened->file = g_steal_pointer (&file);
  if (!opened->file) {
    FrayValue *drafted = opened->restore->draft_wins.root;
    FrayValue *empty = fray_value_new_map ();
    fray_value_add (empty, "format", fray_value_ref (fray_value_get (drafted, "format")));
    fray_value_add (empty, "version", fray_value_ref (fray_value_get (drafted, "version")));
    opened->file = unsaved_file_new (FRAY_FILE_PACK, origin, empty);
  }
}

/* A battle's draft is a whole replay. It goes by its origin's name, and never counts as a file of the user's.
 */
static FrayFile *
read_replay_draft (FrayDraft *draft, GCancellable *cancellable, GError **error)
{
  g_autofree char *path = fray_draft_dup_path (draft);
  g_autoptr (FrayFile) drafted = fray_file_open (path, FRAY_FILE_REPLAY, cancellable, error);

  if (!drafted)
    return NULL;
  return unsaved_file_new (FRAY_FILE_REPLAY, fray_draft_get_origin (draft), fray_value_ref (drafted->root));
}

static void
read_draft (const char *id, FrayOpened *opened, GCancellable *cancellable, GError **error)
{
  opened->draft = fray_draft_claim (id);
  if (!opened->draft)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("Another window has restored or discarded this draft"));
  else if (fray_draft_get_kind (opened->draft) == FRAY_FILE_PACK)
    read_pack_draft (opened, cancellable, error);
  else
    opened->file = read_replay_draft (opened->draft, cancellable, error);
}

/* Of a campaign, it gives the last stage that is played. */
static FrayFile *
run_changed_battle (const Request *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayRules) rules = fray_changes_apply (request->root_before, request->changes, error);
  FrayRunRequest wanted = { .encounter = request->name, .seed = request->seed };
  g_autoptr (GPtrArray) runs = rules ? fray_campaign_run (rules, &wanted, cancellable, error) : NULL;

  if (!runs)
    return NULL;
  const FrayRun *last = runs->pdata[runs->len - 1];
  if (last->failure) {
    g_propagate_error (error, g_error_copy (last->failure));
    return NULL;
  }
  return unsaved_file_new (FRAY_FILE_REPLAY, _ ("Changed Battle"), fray_value_ref (last->replay));
}

/* The open pack, or else the student's with the open pack's tests. */
static FrayValue *
read_tested_pack (const Request *request, GError **error)
{
  if (!*request->student)
    return fray_value_ref (request->root_before);

  g_autoptr (GFile) location = g_file_new_for_uri (request->student);
  g_autoptr (FrayFile) student = fray_file_open_location (location, FRAY_FILE_PACK, error);
  return student ? fray_marking_swap_tests (student->root, fray_value_get (request->root_before, "tests"))
                 : NULL;
}

static void
record_test (const Request *request, FrayOpened *opened, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) pack = read_tested_pack (request, error);
  g_autofree char *failure = NULL;

  opened->test_run = pack ? fray_test_record (pack, request->name, &failure, cancellable, error) : NULL;
  if (!opened->test_run)
    return;

  FrayValue *test = fray_value_find (fray_value_get (pack, "tests"), request->name);
  g_autofree char *cause = failure ? fray_route_retell (pack, failure) : NULL;
  g_autofree char *failed = cause ? g_strdup_printf (_ ("It fails: %s"), cause) : NULL;
  const char *passed = fray_value_get (test, "bounds") ? _ ("This is one of its battles.") : _ ("It passes.");
  opened->verdict = g_strconcat (fray_test_title (test), "\n", failed ? failed : passed, NULL);
  opened->file =
    unsaved_file_new (FRAY_FILE_REPLAY, request->name, fray_value_ref (opened->test_run->replay));
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  FrayOpened *opened = g_new0 (FrayOpened, 1);
  GError *error = NULL;

  if (request->kind == FRAY_OPEN_SAMPLE)
    opened->file = read_built_in (request->name, &error);
  else if (request->kind == FRAY_OPEN_KIT)
    opened->file = read_kit (request->name, &error);
  else if (request->kind == FRAY_OPEN_CHANGED_BATTLE)
    opened->file = run_changed_battle (request, cancellable, &error);
  else if (request->kind == FRAY_OPEN_TEST)
    record_test (request, opened, cancellable, &error);
  else if (request->kind == FRAY_OPEN_DRAFT)
    read_draft (request->name, opened, cancellable, &error);
  else if (request->kind == FRAY_OPEN_FILE && fray_rpg_is_project (request->name))
    read_project (request->name, opened, &error);
  else
    opened->file = fray_showdown_open (
      request->name, request->kind == FRAY_OPEN_RELOAD ? FRAY_FILE_PACK : FRAY_FILE_PACK | FRAY_FILE_REPLAY,
      cancellable, &error);

  /* A homework's tests say what is to be done. */
  if (request->kind == FRAY_OPEN_SAMPLE && g_str_equal (request->name, FRAY_HOMEWORK_ID))
    opened->place = g_strdup ("tests");
  if (opened->file) {
    g_task_return_pointer (task, opened, (GDestroyNotify) fray_opened_free);
  } else {
    fray_opened_free (opened);
    g_task_return_error (task, error);
  }
}

static void
on_draft_answered (GtkWidget *window, const char *response, gpointer data)
{
  g_autofree char *id = data;
  g_autoptr (FrayDraft) draft = g_str_equal (response, "discard") ? fray_draft_claim (id) : NULL;

  if (draft)
    fray_draft_discard (draft);
  else if (g_str_equal (response, "restore"))
    fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_DRAFT, id);
}

/* Whoever opens the file directly never sees the welcome page. */
static gboolean
offer_draft (FrayWindow *self, const FrayFile *file, FrayFileKind kind)
{
  const FrayResponse responses[] = { { "later", _ ("_Later") },
                                     { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                     { "restore", _ ("_Restore"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  const char *body = kind == FRAY_FILE_PACK
                       ? _ ("Fray ended before some changes to this pack were saved.")
                       : _ ("Fray ended before a battle’s bookmarks and captions were exported.");
  g_autofree char *origin = fray_draft_dup_origin_of (file);
  g_auto (GStrv) ids = fray_draft_list ();

  for (guint i = 0; ids[i]; i++) {
    g_autoptr (FrayDraft) draft = fray_draft_claim (ids[i]);
    if (draft && fray_draft_get_kind (draft) == kind && g_str_equal (fray_draft_get_origin (draft), origin)) {
      fray_dialogs_ask (GTK_WIDGET (self), _ ("Restore Unsaved Work?"), body, NULL, responses,
                        on_draft_answered, g_strdup (ids[i]));
      return TRUE;
    }
  }
  return FALSE;
}

static void
restore_draft (FrayWindow *self, FrayOpened *opened)
{
  const FrayRestore *restore = opened->restore;
  const FrayRestored *restored = opened->file_wins ? &restore->file_wins : &restore->draft_wins;

  fray_window_set_draft (self, g_steal_pointer (&opened->draft));
  fray_pack_edit_with_comments (self->pack, fray_value_ref (restored->root),
                                fray_comments_ref (restored->comments), _ ("Restore unsaved work"));
  fray_window_keep_draft (self);
  if (restore->file_has_changed && restore->conflicts->len == 0)
    fray_dialogs_toast (GTK_WIDGET (self), _ ("Restored, and the file’s newer changes are kept too"));
}

/* One question is asked at most. Other drafts stay on the welcome page. */
static void
show_pack (FrayWindow *self, FrayOpened *opened)
{
  fray_window_set_pack (self, opened->file, FALSE);
  if (opened->project) {
    self->project = g_strdup (opened->project);
    fray_window_show_import (self, NULL);
  } else if (opened->draft) {
    restore_draft (self, opened);
    offer_draft (self, opened->file, FRAY_FILE_REPLAY);
  } else if (!offer_draft (self, opened->file, FRAY_FILE_PACK) &&
             !offer_draft (self, opened->file, FRAY_FILE_REPLAY)) {
    fray_window_reach_portraits (self);
  }
}

static void
show_replay (FrayWindow *self, FrayOpened *opened)
{
  fray_window_set_replay (self, opened);
  if (!opened->draft)
    offer_draft (self, opened->file, FRAY_FILE_REPLAY);
}

static void
show_opened (FrayWindow *self)
{
  FrayOpened *opened = g_steal_pointer (&self->opened);
  if (!opened)
    return;

  gboolean is_pack = opened->file->kind == FRAY_FILE_PACK;
  if (is_pack)
    show_pack (self, opened);
  else
    show_replay (self, opened);
  if (opened->file->file)
    fray_recent_add (opened->file->file);
  fray_window_show_page (self, is_pack ? "design" : "replay");
  gtk_widget_grab_focus (adw_view_stack_get_visible_child (self->pages));
  if (opened->place)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-place", "s", opened->place);
  fray_opened_free (opened);
}

void
fray_window_show_place_in (FrayWindow *self, FrayValue *pack, const char *place)
{
  const char *id = fray_value_get_string (pack, "id");

  if (self->pack && g_strcmp0 (fray_value_get_string (fray_pack_get_root (self->pack), "id"), id) == 0) {
    gtk_widget_activate_action (GTK_WIDGET (self), "win.show-place", "s", place);
    return;
  }
  g_clear_pointer (&self->opened, fray_opened_free);
  self->opened = g_new0 (FrayOpened, 1);
  self->opened->file = unsaved_file_new (FRAY_FILE_PACK, id ? id : "pack", fray_value_ref (pack));
  self->opened->place = g_strdup (place);
  fray_window_guard_files (self, FRAY_FILE_PACK, show_opened);
}

static void
finish_reload (FrayWindow *self, Request *request, FrayOpened *opened)
{
  fray_editor_flush (self->editor);
  /* An edit made meanwhile stays, and the next save asks about the file. */
  if (self->pack && fray_pack_get_root (self->pack) == request->root_before) {
    fray_window_set_pack (self, opened->file, TRUE);
    fray_dialogs_toast (GTK_WIDGET (self), _ ("Reloaded, since the file changed on disk"));
  }
  fray_opened_free (opened);
}

/* Takes @opened, and shows it once nothing would be lost by that. */
static void
show_when_safe (FrayWindow *self, FrayOpened *opened)
{
  g_clear_pointer (&self->opened, fray_opened_free);
  self->opened = opened;
  fray_window_guard_files (self, opened->file->kind, show_opened);
}

static void
on_conflicts_answered (GtkWidget *window, const char *response, gpointer data)
{
  FrayOpened *opened = data;

  opened->file_wins = g_str_equal (response, "file");
  if (g_str_equal (response, "later") || FRAY_WINDOW (window)->closed)
    fray_opened_free (opened);
  else
    show_when_safe (FRAY_WINDOW (window), opened);
}

/* Takes @opened. */
static void
ask_about_conflicts (FrayWindow *self, FrayOpened *opened)
{
  const FrayResponse responses[] = { { "later", _ ("_Later") },
                                     { "file", _ ("Keep the _File’s") },
                                     { "draft", _ ("Keep the _Draft’s") },
                                     { NULL } };
  const GPtrArray *conflicts = opened->restore->conflicts;
  g_autoptr (GString) body = g_string_new (
    _ ("The file and your unsaved work disagree in these places. Whose values should be kept there?"));

  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (conflicts->len, MAX_CONFLICTS_SHOWN); i++)
    g_string_append_printf (body, "\n%s", (char *) conflicts->pdata[i]);
  if (conflicts->len > MAX_CONFLICTS_SHOWN) {
    guint more = conflicts->len - MAX_CONFLICTS_SHOWN;
    g_string_append_c (body, '\n');
    g_string_append_printf (body, ngettext ("and %u more place", "and %u more places", more), more);
  }
  fray_dialogs_ask (GTK_WIDGET (self), _ ("The File Has Changed Since the Draft"), body->str, NULL, responses,
                    on_conflicts_answered, opened);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (source);
  Request *request = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  FrayOpened *opened = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->opening);
  gtk_widget_set_visible (self->stop_button, FALSE);
  if (!opened && request->kind == FRAY_OPEN_RELOAD) {
    /* Someone is likely in the middle of editing it, so a dialog would come at every save of theirs. */
    g_autofree char *text = g_strdup_printf (_ ("Not reloaded: %s"), error->message);
    fray_dialogs_toast (GTK_WIDGET (self), text);
  } else if (!opened && (request->kind == FRAY_OPEN_CHANGED_BATTLE || request->kind == FRAY_OPEN_TEST)) {
    fray_dialogs_error (GTK_WIDGET (self), _ ("The Battle Cannot Start"), error->message);
  } else if (!opened) {
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Open the File"), error->message);
  } else if (request->kind == FRAY_OPEN_RELOAD) {
    finish_reload (self, request, opened);
  } else if (opened->restore && opened->restore->conflicts->len > 0) {
    ask_about_conflicts (self, opened);
  } else {
    show_when_safe (self, opened);
  }
}

void
fray_window_stop_opening (FrayWindow *self)
{
  g_cancellable_cancel (self->opening);
  g_clear_object (&self->opening);
  gtk_widget_set_visible (self->stop_button, FALSE);
}

/* Takes @request. */
static void
begin_opening (FrayWindow *self, Request *request)
{
  request->root_before = self->pack ? fray_value_ref (fray_pack_get_root (self->pack)) : NULL;

  fray_window_stop_opening (self);
  self->opening = g_cancellable_new ();
  gtk_widget_set_visible (self->stop_button, TRUE);

  g_autoptr (GTask) task = g_task_new (self, self->opening, on_read, NULL);
  g_task_set_task_data (task, request, request_free);
  fray_task_run (task, read_in_thread);
}

void
fray_window_open (FrayWindow *self, FrayOpenKind kind, const char *name)
{
  Request *request = g_new0 (Request, 1);

  request->kind = kind;
  /* An action's string is UTF-8, so a path that may not be comes as a URI. */
  request->name = g_str_has_prefix (name, "file://") ? g_filename_from_uri (name, NULL, NULL) : NULL;
  if (!request->name)
    request->name = g_strdup (name);
  begin_opening (self, request);
}

void
fray_window_open_changed_battle (FrayWindow *self, const char *encounter, guint64 seed,
                                 const char *const *changes)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ FRAY_OPEN_CHANGED_BATTLE, g_strdup (encounter), .seed = seed,
                        .changes = fray_value_new_list () };
  for (guint i = 0; changes[i]; i++)
    fray_value_append (request->changes, fray_value_new_string (changes[i]));
  begin_opening (self, request);
}

void
fray_window_debug_test (FrayWindow *self, const char *id, const char *student)
{
  Request *request = g_new0 (Request, 1);

  request->kind = FRAY_OPEN_TEST;
  request->name = g_strdup (id);
  request->student = g_strdup (student);
  begin_opening (self, request);
}

static void
on_chosen (GtkWidget *window, GFile *file, gpointer data)
{
  if (!file)
    return;
  g_autofree char *path = g_file_get_path (file);
  g_autofree char *uri = g_file_get_uri (file);
  fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_FILE, path ? path : uri);
}

void
fray_window_choose_and_open (FrayWindow *self)
{
  const FrayFileFilter filters[] = { { _ ("Packs and Replays"),
                                       "*.json *.log *.html *.rpgproject *.rmmzproject" },
                                     { _ ("All Files"), "*" },
                                     { NULL } };
  fray_dialogs_open (GTK_WIDGET (self), _ ("Open a Pack or a Replay"), filters, on_chosen, NULL);
}

/* A sandbox shows a chosen file alone, so only a folder is sure to bring the whole project. */
void
fray_window_choose_and_open_project (FrayWindow *self)
{
  fray_dialogs_open_folder (GTK_WIDGET (self), _ ("Choose the Project’s Folder"), on_chosen, NULL);
}
