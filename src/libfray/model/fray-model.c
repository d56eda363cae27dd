/* What the model's objects share: the queue of their signals, and small helpers for lists. */
#include "model/fray-model-private.h"

typedef struct {
  GObject *object;
  FrayEmitFunc emit;
} QueuedObject;

GArray *
fray_signal_queue_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (QueuedObject));
}

void
fray_signal_queue_add (GArray *queue, gpointer object, FrayEmitFunc emit)
{
  QueuedObject queued = { g_object_ref (object), emit };

  g_array_append_val (queue, queued);
}

void
fray_signal_queue_emit (GArray *queue)
{
  for (guint i = 0; i < queue->len; i++) {
    const QueuedObject *queued = &g_array_index (queue, QueuedObject, i);
    queued->emit (queued->object);
    g_object_unref (queued->object);
  }
  g_array_unref (queue);
}

static gboolean
has_handlers (GObject *object, GType type)
{
  guint count = 0;
  g_autofree guint *signals = g_signal_list_ids (type, &count);

  for (guint i = 0; i < count; i++)
    if (g_signal_handler_find (object, G_SIGNAL_MATCH_ID, signals[i], 0, NULL, NULL, NULL))
      return TRUE;
  return FALSE;
}

/* A weak reference would free an object that a script has connected to and not kept, and a toggle reference
 * would clash with the one that bindings take. So the owner holds an ordinary one, and looks at the count. */
gboolean
fray_object_is_in_use (gpointer object)
{
  if (g_atomic_int_get (&G_OBJECT (object)->ref_count) > 1)
    return TRUE;
  for (GType type = G_OBJECT_TYPE (object); type; type = g_type_parent (type))
    if (has_handlers (object, type))
      return TRUE;
  return G_IS_LIST_MODEL (object) && has_handlers (object, G_TYPE_LIST_MODEL);
}

/* Borrowed. */
static gpointer
item_at (GListStore *store, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (store), position);

  return item;
}

gboolean
fray_store_is_in_use (GListStore *store)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (store)); i++)
    if (fray_object_is_in_use (item_at (store, i)))
      return TRUE;
  return fray_object_is_in_use (store);
}

void
fray_store_replace (GListStore *store, GPtrArray *items)
{
  guint start = 0;
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (store));
  guint new_end = items->len;

  while (start < MIN (old_end, new_end) && item_at (store, start) == items->pdata[start])
    start++;
  while (start < MIN (old_end, new_end) && item_at (store, old_end - 1) == items->pdata[new_end - 1]) {
    old_end--;
    new_end--;
  }
  if (start < new_end)
    g_list_store_splice (store, start, old_end - start, items->pdata + start, new_end - start);
  else if (start < old_end)
    g_list_store_splice (store, start, old_end - start, NULL, 0);
}
