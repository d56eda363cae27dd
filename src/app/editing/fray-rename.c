/* Renaming from the window: at once in a small pack, and on another thread in a large one. */
#include "app/editing/fray-refactor.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "model/fray-route-rename.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

/* A pack with more values than this is renamed on another thread. */
#define MOST_VALUES_AT_ONCE 6000
#define NOTICE_DELAY_MS 400

/* Counts no further than @most. */
static guint
count_values (FrayValue *value, guint most)
{
  guint count = 1;
  for (guint i = 0; i < fray_value_length (value) && count < most; i++)
    count += count_values (fray_value_at (value, i), most - count);
  return count;
}

FrayValue *
fray_refactor_rename (FrayValue *root, const char *route, const char *name, FrayValue *later, GError **error)
{
  gboolean must_wait = later && (fray_value_length (later) > 0 ||
                                 count_values (root, MOST_VALUES_AT_ONCE) == MOST_VALUES_AT_ONCE);

  if (!must_wait)
    return fray_route_rename (root, route, name, error);
  if (!fray_id_check (name, error))
    return NULL;
  fray_value_put (later, route, fray_value_new_string (name));
  return fray_value_ref (root);
}

typedef struct {
  FrayEditor *editor;
  FrayPack *pack;
  FrayValue *root, *renames; /* The second is a map from a route in the first to a name. */
  GtkWidget *window;
  char *label;
  gboolean amends; /* The root is a step of undo that the renames belong to. */
  guint notice;
} Task;

static void
rename_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Task *self = data;
  FrayValue *root = fray_value_ref (self->root);
  GError *error = NULL;

  FRAY_VALUE_EACH (name, self->renames) {
    g_autoptr (FrayValue) before = root;
    root = fray_refactor_rename (before, fray_value_key_at (self->renames, name_index),
                                 fray_value_string (name), NULL, &error);
    if (!root) {
      g_task_return_error (task, error);
      return;
    }
  }
  g_task_return_pointer (task, root, (GDestroyNotify) fray_value_unref);
}

/* Starts again from the pack as it is now, in which rows may have moved or gone. */
static void
catch_up (Task *self)
{
  g_autoptr (FrayValue) root = self->root, renames = self->renames;

  self->root = fray_value_ref (fray_editor_get_root (self->editor));
  self->renames = fray_value_new_map ();
  self->amends = FALSE;
  FRAY_VALUE_EACH (name, renames) {
    g_autofree char *path = fray_route_to_path (root, fray_value_key_at (renames, name_index));
    g_autofree char *route = fray_route_from_path (self->root, path, NULL);
    if (fray_path_get (self->root, route))
      fray_value_put (self->renames, route, fray_value_ref (name));
  }
}

static void start (Task *self);

static void
on_renamed (GObject *source, GAsyncResult *result, gpointer data)
{
  Task *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) renamed = g_task_propagate_pointer (G_TASK (result), &error);
  gboolean wanted = fray_widget_is_open (self->window) && fray_editor_get_pack (self->editor) == self->pack;

  if (wanted && self->root != fray_editor_get_root (self->editor)) {
    catch_up (self);
    start (self);
    return;
  }
  if (wanted && renamed) {
    if (self->amends)
      fray_pack_undo (self->pack);
    fray_editor_edit (self->editor, g_steal_pointer (&renamed), self->label);
    if (!self->notice)
      fray_dialogs_toast (self->window, _ ("Renamed"));
  } else if (wanted) {
    fray_dialogs_toast (self->window, error->message);
    g_signal_emit_by_name (self->editor, "refresh");
  }
  g_clear_handle_id (&self->notice, g_source_remove);
  g_object_unref (self->editor);
  g_object_unref (self->pack);
  g_object_unref (self->window);
  fray_value_unref (self->root);
  fray_value_unref (self->renames);
  g_free (self->label);
  g_free (self);
}

static void
start (Task *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_renamed, self);
  g_task_set_task_data (task, self, NULL);
  fray_task_run (task, rename_in_thread);
}

static gboolean
show_notice (gpointer data)
{
  Task *self = data;
  self->notice = 0;
  if (fray_widget_is_open (self->window))
    fray_dialogs_toast (self->window, _ ("Renaming…"));
  return G_SOURCE_REMOVE;
}

void
fray_refactor_commit (FrayEditor *editor, GtkWidget *parent, FrayValue *root, FrayValue *later,
                      const char *label)
{
  g_autoptr (FrayValue) before = fray_value_ref (fray_editor_get_root (editor)),
                        renames = fray_value_copy (later);
  gboolean renaming = root && before && fray_value_length (later) > 0 && gtk_widget_get_root (parent);

  while (fray_value_length (later) > 0)
    fray_value_remove_at (later, fray_value_length (later) - 1);
  fray_editor_edit (editor, root, label);
  if (!renaming)
    return;

  Task *self = g_new (Task, 1);
  *self = (Task){ g_object_ref (editor),
                  g_object_ref (fray_editor_get_pack (editor)),
                  fray_value_ref (fray_editor_get_root (editor)),
                  g_steal_pointer (&renames),
                  g_object_ref (GTK_WIDGET (gtk_widget_get_root (parent))),
                  g_strdup (label),
                  before != fray_editor_get_root (editor),
                  g_timeout_add (NOTICE_DELAY_MS, show_notice, self) };
  start (self);
}
