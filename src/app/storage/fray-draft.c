/* Writes drafts on a thread, at most one at a time each, and finds the abandoned ones. */
#include "app/storage/fray-draft.h"

#include "base/fray-json.h"
#include "base/fray-system.h"
#include "base/fray-task.h"
#include "schema/fray-path.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define DELAY_MS 700
#define ORIGIN ".origin"
#define BASE ".base"
#define REPLAY_SUFFIX ".replay.json"

typedef struct {
  FrayValue *root;
  FrayValue *base; /* NULL for a replay, as the comments are. */
  FrayComments *comments, *base_comments;
  char *origin;
  guint discards;
} Write;

struct _FrayDraft {
  GObject parent_instance;
  FrayFileKind kind;
  char *id, *origin;
  Write *waiting;
  guint timer;
  gboolean writing, failing;

  GMutex mutex;            /* Held by whoever touches the files or what follows. */
  int lock;                /* The open origin file, or -1. */
  guint discards;          /* A write that began before the latest discard must not bring the draft back. */
  FrayValue *written_base; /* So that the base is written once, not at every edit. */
};

G_DEFINE_FINAL_TYPE (FrayDraft, fray_draft, G_TYPE_OBJECT)

static char *
folder_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "fray", "drafts", NULL);
}

static char *
file_path (FrayDraft *self, const char *suffix)
{
  g_autofree char *folder = folder_path ();
  return g_strconcat (folder, G_DIR_SEPARATOR_S, self->id, suffix, NULL);
}

static gboolean
take_lock (FrayDraft *self, gboolean may_create)
{
  g_autofree char *path = file_path (self, ORIGIN);
  if (self->lock < 0)
    self->lock = fray_system_open_locked (path, may_create);
  return self->lock >= 0;
}

FrayDraft *
fray_draft_new (FrayFileKind kind)
{
  FrayDraft *self = g_object_new (FRAY_TYPE_DRAFT, NULL);
  self->kind = kind;
  self->id = g_uuid_string_random ();
  return self;
}

FrayDraft *
fray_draft_claim (const char *id)
{
  g_autoptr (FrayDraft) self = g_object_new (FRAY_TYPE_DRAFT, NULL);
  self->id = g_strdup (id);
  g_autofree char *path = file_path (self, ORIGIN);
  if (!g_uuid_string_is_valid (id) || !take_lock (self, FALSE) ||
      !g_file_get_contents (path, &self->origin, NULL, NULL))
    return NULL;

  g_autofree char *replay = file_path (self, REPLAY_SUFFIX);
  self->kind = g_file_test (replay, G_FILE_TEST_EXISTS) ? FRAY_FILE_REPLAY : FRAY_FILE_PACK;
  return g_steal_pointer (&self);
}

GStrv
fray_draft_list (void)
{
  g_autofree char *folder = folder_path ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    if (!g_str_has_suffix (name, FRAY_PACK_SUFFIX) && !g_str_has_suffix (name, REPLAY_SUFFIX))
      continue;
    g_autofree char *id = g_strndup (name, strcspn (name, "."));
    g_autoptr (FrayDraft) draft = fray_draft_claim (id);
    if (draft)
      g_strv_builder_add (ids, id);
  }
  return g_strv_builder_end (ids);
}

char *
fray_draft_dup_origin_of (const FrayFile *file)
{
  char *path = file->file ? g_file_get_path (file->file) : NULL;
  return path ? path : g_strdup (file->name);
}

FrayFileKind
fray_draft_get_kind (FrayDraft *self)
{
  return self->kind;
}

const char *
fray_draft_get_origin (FrayDraft *self)
{
  return self->origin;
}

char *
fray_draft_dup_path (FrayDraft *self)
{
  return file_path (self, self->kind == FRAY_FILE_PACK ? FRAY_PACK_SUFFIX : REPLAY_SUFFIX);
}

char *
fray_draft_dup_base_path (FrayDraft *self)
{
  return file_path (self, BASE);
}

static void
write_free (gpointer data)
{
  Write *job = data;
  fray_value_unref (job->root);
  fray_value_unref (job->base);
  fray_comments_unref (job->comments);
  fray_comments_unref (job->base_comments);
  g_free (job->origin);
  g_free (job);
}

static gboolean
write_base (FrayDraft *self, const Write *job, const char *text, GError **error)
{
  g_autofree char *path = file_path (self, BASE);

  if (!text)
    return TRUE;
  if (!g_file_set_contents (path, text, -1, error))
    return FALSE;
  fray_value_unref (self->written_base);
  self->written_base = fray_value_ref (job->base);
  return TRUE;
}

/* @base_text is NULL if the base on disk will do. */
static gboolean
write_files (FrayDraft *self, const Write *job, const char *text, const char *base_text, GError **error)
{
  const char *origin = job->origin;
  g_autofree char *folder = folder_path ();
  g_autofree char *path = fray_draft_dup_path (self);

  if (g_mkdir_with_parents (folder, 0700) != 0 || !take_lock (self, TRUE) ||
      lseek (self->lock, 0, SEEK_SET) != 0 || write (self->lock, origin, strlen (origin)) < 0 ||
      ftruncate (self->lock, (off_t) strlen (origin)) != 0) {
    int cause = errno;
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), "%s: %s", folder, g_strerror (cause));
    return FALSE;
  }
  /* A kill between the two must leave neither a draft with no base, nor an old draft with a new base, which
   * would then seem to undo what the file has gained. */
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_file_set_contents (path, text, -1, error) && write_base (self, job, base_text, error);
  return write_base (self, job, base_text, error) && g_file_set_contents (path, text, -1, error);
}

static gboolean
has_written_base (FrayDraft *self, const Write *job)
{
  g_mutex_lock (&self->mutex);
  gboolean is_written = self->written_base == job->base;
  g_mutex_unlock (&self->mutex);
  return is_written;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  FrayDraft *self = source;
  Write *job = data;
  g_autofree char *text = NULL;
  g_autofree char *base_text = NULL;
  GError *error = NULL;

  if (self->kind == FRAY_FILE_REPLAY) {
    text = fray_json_write (job->root);
  } else {
    text = fray_file_pack_text_with_comments (job->root, job->comments);
    if (!has_written_base (self, job))
      base_text = fray_file_pack_text_with_comments (job->base, job->base_comments);
  }

  g_mutex_lock (&self->mutex);
  gboolean done = job->discards != self->discards || write_files (self, job, text, base_text, &error);
  g_mutex_unlock (&self->mutex);
  if (done)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void schedule (FrayDraft *self);

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  FrayDraft *self = FRAY_DRAFT (source);
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error) && !self->failing) {
    g_autofree char *message =
      g_strdup_printf (_ ("Could not keep a draft of your changes: %s"), error->message);
    g_signal_emit_by_name (self, "failed", message);
  }
  self->failing = error != NULL;
  self->writing = FALSE;
  schedule (self);
}

static gboolean
start_write (gpointer data)
{
  FrayDraft *self = data;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_written, NULL);
  Write *job = g_steal_pointer (&self->waiting);

  self->timer = 0;
  self->writing = TRUE;
  g_task_set_task_data (task, job, write_free);
  fray_task_run (task, write_in_thread);
  return G_SOURCE_REMOVE;
}

static void
schedule (FrayDraft *self)
{
  if (self->waiting && !self->writing && !self->timer)
    self->timer = g_timeout_add (DELAY_MS, start_write, self);
}

/* Takes @job, which replaces any that has not begun. */
static void
queue_write (FrayDraft *self, Write *job, const char *origin)
{
  job->origin = g_strdup (origin);
  job->discards = self->discards;
  g_free (self->origin);
  self->origin = g_strdup (job->origin);
  g_clear_pointer (&self->waiting, write_free);
  self->waiting = job;
  schedule (self);
}

void
fray_draft_keep_pack (FrayDraft *self, FrayPack *pack, const char *origin)
{
  Write *job = g_new0 (Write, 1);

  job->root = fray_value_ref (fray_pack_get_root (pack));
  job->base = fray_value_ref (fray_pack_get_saved_root (pack));
  job->comments = fray_comments_ref (fray_pack_get_comments (pack));
  job->base_comments = fray_comments_ref (fray_pack_get_saved_comments (pack));
  queue_write (self, job, origin);
}

void
fray_draft_keep_replay (FrayDraft *self, FrayValue *replay, FrayValue *bookmarks, const char *origin)
{
  Write *job = g_new0 (Write, 1);

  job->root = fray_path_set (replay, "bookmarks", fray_value_ref (bookmarks), NULL);
  queue_write (self, job, origin);
}

void
fray_draft_discard (FrayDraft *self)
{
  g_autofree char *path = fray_draft_dup_path (self);
  g_autofree char *base = file_path (self, BASE);
  g_autofree char *origin = file_path (self, ORIGIN);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->waiting, write_free);
  g_mutex_lock (&self->mutex);
  self->discards++;
  g_clear_pointer (&self->written_base, fray_value_unref);
  if (self->lock >= 0) {
    g_unlink (path);
    g_unlink (base);
    /* Windows cannot delete a file that is open. */
    close (self->lock);
    self->lock = -1;
    g_unlink (origin);
  }
  g_mutex_unlock (&self->mutex);
}

static void
finalize (GObject *object)
{
  FrayDraft *self = FRAY_DRAFT (object);
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->lock >= 0)
    close (self->lock);
  g_clear_pointer (&self->waiting, write_free);
  fray_value_unref (self->written_base);
  g_free (self->id);
  g_free (self->origin);
  g_mutex_clear (&self->mutex);
  G_OBJECT_CLASS (fray_draft_parent_class)->finalize (object);
}

static void
fray_draft_class_init (FrayDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("failed", FRAY_TYPE_DRAFT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
fray_draft_init (FrayDraft *self)
{
  g_mutex_init (&self->mutex);
  self->lock = -1;
}
