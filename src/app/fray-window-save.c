/* Keeping work safe: saving, asking before it is lost, the draft, and changes that others make to the file.
 *
 * A save goes through these stages, each of which may wait: choose a file, or else look for a change on disk;
 * write; note the new etag. */
#include "app/fray-window-private.h"

#include "app/storage/fray-recent.h"
#include "app/widgets/fray-dialogs.h"

#include <glib/gi18n.h>

#define SETTLE_MS 200

static void
query_etag (FrayWindow *self, GAsyncReadyCallback callback)
{
  g_file_query_info_async (fray_pack_get_file (self->pack), G_FILE_ATTRIBUTE_ETAG_VALUE,
                           G_FILE_QUERY_INFO_NONE, G_PRIORITY_DEFAULT, NULL, callback, g_object_ref (self));
}

/* NULL when the file is gone. */
static char *
finish_etag (GObject *file, GAsyncResult *result)
{
  g_autoptr (GFileInfo) info = g_file_query_info_finish (G_FILE (file), result, NULL);
  return info ? g_strdup (g_file_info_get_etag (info)) : NULL;
}

static void
end_save (FrayWindow *self, gboolean saved)
{
  FrayWindowNext next = self->after_save;
  self->after_save = NULL;
  self->busy = FALSE;
  if (saved && next)
    fray_window_guard (self, next);
}

static void
on_saved_etag (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayWindow) self = data;
  g_autofree char *etag = finish_etag (file, result);
  fray_window_watch (self, etag);
  end_save (self, TRUE);
}

static void
on_written (GObject *pack, GAsyncResult *result, gpointer data)
{
  g_autoptr (FrayWindow) self = data;
  g_autoptr (GError) error = NULL;

  if (!fray_pack_save_finish (FRAY_PACK (pack), result, &error)) {
    g_autofree char *message =
      g_strdup_printf (_ ("%s\n\nThe file is as it was, and your changes are still here."), error->message);
    fray_dialogs_error (GTK_WIDGET (self), _ ("Could Not Save"), message);
    end_save (self, FALSE);
    return;
  }

  GFile *file = fray_pack_get_file (self->pack);
  g_free (self->origin);
  self->origin = g_file_is_native (file) ? g_file_get_path (file) : g_file_get_uri (file);
  fray_experiment_set_origin (fray_window_get_experiment (self, "battle"), self->origin);
  fray_recent_add (file);
  fray_window_keep_draft (self);
  query_etag (self, on_saved_etag);
}

static void
save_to (FrayWindow *self, GFile *file)
{
  fray_pack_save_async (self->pack, file, on_written, g_object_ref (self));
}

static void
on_file_chosen (GtkWidget *window, GFile *file, gpointer data)
{
  if (file)
    save_to (FRAY_WINDOW (window), file);
  else
    end_save (FRAY_WINDOW (window), FALSE);
}

static void
choose_file (FrayWindow *self)
{
  const FrayFileFilter filters[] = { { _ ("Packs"), "*.fray.json" }, { _ ("All Files"), "*" }, { NULL } };
  /* A game made from nothing has only its own name to go by. */
  g_autofree char *base = g_str_equal (self->origin, "empty")
                            ? g_strdelimit (g_strdup (fray_pack_get_title (self->pack)), "/\n", '-')
                            : g_filename_display_basename (self->origin);
  g_autofree char *name = g_strconcat (base, g_str_has_suffix (base, ".json") ? "" : ".fray.json", NULL);
  fray_dialogs_save (GTK_WIDGET (self), _ ("Save the Pack"), name, filters, on_file_chosen, NULL);
}

static void
on_overwrite_answered (GtkWidget *window, const char *response, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (window);

  if (g_str_equal (response, "overwrite"))
    save_to (self, fray_pack_get_file (self->pack));
  else if (g_str_equal (response, "save-as"))
    choose_file (self);
  else
    end_save (self, FALSE);
}

static void
on_etag_before_save (GObject *file, GAsyncResult *result, gpointer data)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "overwrite", _ ("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE },
                                     { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };
  g_autoptr (FrayWindow) self = data;
  g_autofree char *etag = finish_etag (file, result);

  if (etag && self->etag && !g_str_equal (etag, self->etag))
    fray_dialogs_ask (GTK_WIDGET (self), _ ("Overwrite the Other Changes?"),
                      _ ("Another program has changed the file since it was opened here."), NULL, responses,
                      on_overwrite_answered, NULL);
  else
    save_to (self, G_FILE (file));
}

void
fray_window_save (FrayWindow *self, gboolean choose)
{
  if (self->busy)
    return;
  self->busy = TRUE;
  /* A reload that is on its way would swap the pack under the save. */
  fray_window_stop_opening (self);
  fray_editor_flush (self->editor);
  if (choose || !fray_pack_get_file (self->pack))
    choose_file (self);
  else
    query_etag (self, on_etag_before_save);
}

static void
on_guard_answered (GtkWidget *window, const char *response, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (window);
  FrayWindowNext next = self->after_save;

  self->busy = FALSE;
  if (g_str_equal (response, "save")) {
    fray_window_save (self, FALSE);
    return;
  }
  self->after_save = NULL;
  if (g_str_equal (response, "discard"))
    next (self);
  else
    g_clear_pointer (&self->opened, fray_opened_free);
}

void
fray_window_guard (FrayWindow *self, FrayWindowNext next)
{
  const FrayResponse responses[] = { { "cancel", _ ("_Cancel") },
                                     { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                     { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED },
                                     { NULL } };

  fray_editor_flush (self->editor);
  if (self->busy) {
    self->after_save = next;
  } else if (self->pack && fray_pack_get_modified (self->pack)) {
    g_autofree char *body = g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."),
                                             fray_pack_get_title (self->pack));
    self->busy = TRUE;
    self->after_save = next;
    fray_dialogs_ask (GTK_WIDGET (self), _ ("Save Changes?"), body, NULL, responses, on_guard_answered, NULL);
  } else {
    next (self);
  }
}

static void
on_reload_answered (GtkWidget *window, const char *response, gpointer data)
{
  FrayWindow *self = FRAY_WINDOW (window);
  end_save (self, FALSE);
  if (g_str_equal (response, "reload"))
    fray_window_open (self, FRAY_OPEN_RELOAD, self->origin);
}

static void check_file_soon (FrayWindow *self);

static void
on_watched_etag (GObject *file, GAsyncResult *result, gpointer data)
{
  const FrayResponse responses[] = { { "keep", _ ("_Keep My Changes") },
                                     { "reload", _ ("_Reload"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  g_autoptr (FrayWindow) self = data;
  g_autofree char *etag = finish_etag (file, result);

  if (self->closed || !self->pack || fray_pack_get_file (self->pack) != G_FILE (file) || !etag ||
      g_strcmp0 (etag, self->etag) == 0 || g_strcmp0 (etag, self->declined_etag) == 0)
    return;
  if (self->busy || self->opening) {
    check_file_soon (self);
    return;
  }
  g_free (self->declined_etag);
  self->declined_etag = g_steal_pointer (&etag);
  fray_editor_flush (self->editor);
  if (!fray_pack_get_modified (self->pack)) {
    fray_window_open (self, FRAY_OPEN_RELOAD, self->origin);
    return;
  }
  self->busy = TRUE;
  fray_dialogs_ask (GTK_WIDGET (self), _ ("The File Changed on Disk"),
                    _ ("Reloading it drops the changes that you have not saved."), NULL, responses,
                    on_reload_answered, NULL);
}

static gboolean
check_file_now (gpointer data)
{
  FrayWindow *self = data;
  self->watch_timer = 0;
  query_etag (self, on_watched_etag);
  return G_SOURCE_REMOVE;
}

/* One write makes several events, so this waits for the last. */
static void
check_file_soon (FrayWindow *self)
{
  g_clear_handle_id (&self->watch_timer, g_source_remove);
  self->watch_timer = g_timeout_add (SETTLE_MS, check_file_now, self);
}

void
fray_window_look_at_file (FrayWindow *self)
{
  if (!self->closed && self->pack && fray_pack_get_file (self->pack))
    check_file_soon (self);
}

void
fray_window_watch (FrayWindow *self, const char *etag)
{
  GFile *file = self->pack ? fray_pack_get_file (self->pack) : NULL;

  g_clear_handle_id (&self->watch_timer, g_source_remove);
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->declined_etag, g_free);
  g_free (self->etag);
  self->etag = g_strdup (etag);
  if (!file)
    return;
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (check_file_soon), self, G_CONNECT_SWAPPED);
  /* It may have changed between the reading and now. */
  check_file_soon (self);
}

static void
on_draft_failed (FrayWindow *self, const char *message)
{
  if (!self->closed)
    fray_dialogs_toast (GTK_WIDGET (self), message);
}

/* Takes @draft, and discards the one before. */
void
fray_window_set_draft (FrayWindow *self, FrayDraft *draft)
{
  if (self->draft)
    fray_draft_discard (self->draft);
  g_clear_object (&self->draft);
  self->draft = draft;
  if (draft)
    g_signal_connect_object (draft, "failed", G_CALLBACK (on_draft_failed), self, G_CONNECT_SWAPPED);
}

void
fray_window_keep_draft (FrayWindow *self)
{
  if (!self->draft)
    return;
  if (fray_pack_get_modified (self->pack))
    fray_draft_keep_pack (self->draft, self->pack, self->origin);
  else
    fray_draft_discard (self->draft);
}
