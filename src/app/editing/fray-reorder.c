/* Moving a parameter or a field, together with its argument in every formula. */
#include "app/editing/fray-refactor.h"

#include "app/widgets/fray-dialogs.h"
#include "app/widgets/fray-widgets.h"
#include "base/fray-task.h"
#include "refactor/fray-uses.h"

#include <glib/gi18n.h>

typedef struct {
  FrayEditor *editor;
  FrayValue *root;
  char *list; /* A route. */
  guint from, to;
} Move;

static void
move_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Move *move = data;
  g_autofree char *path = fray_route_to_path (move->root, move->list);

  g_task_return_pointer (task, fray_uses_swap_params (move->root, path, MIN (move->from, move->to)),
                         (GDestroyNotify) fray_value_unref);
}

static void
on_moved (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autofree Move *move = data;
  g_autoptr (FrayValue) moved = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree char *landed = fray_route_item (move->list, move->to);

  if (moved && fray_widget_is_open (window)) {
    fray_editor_flush (move->editor);
    if (move->root == fray_editor_get_root (move->editor)) {
      fray_editor_edit (move->editor, g_steal_pointer (&moved), _ ("Reorder"));
      fray_editor_reveal (move->editor, landed);
    } else {
      fray_dialogs_toast (GTK_WIDGET (window), _ ("Nothing was moved, since the pack changed meanwhile"));
    }
  }
  g_object_unref (move->editor);
  fray_value_unref (move->root);
  g_free (move->list);
}

void
fray_refactor_move_param (FrayEditor *editor, GtkWidget *parent, const char *route, int direction)
{
  int from = fray_route_index (route);

  if (from + direction < 0)
    return;
  Move *move = g_new (Move, 1);
  g_autoptr (GTask) task = g_task_new (gtk_widget_get_root (parent), NULL, on_moved, move);

  *move = (Move){ g_object_ref (editor), fray_value_ref (fray_editor_get_root (editor)),
                  fray_route_parent (route), from, from + direction };
  g_task_set_task_data (task, move, NULL);
  fray_task_run (task, move_in_thread);
}
