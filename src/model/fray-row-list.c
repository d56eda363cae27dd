/* A FrayRow is made when first asked for, and then stays the same object through edits of its row, so that
 * selections and bindings hold. */
#include "model/fray-place.h"
#include "model/fray-row-list-private.h"

struct _FrayRow {
  GObject parent_instance;
  FrayValue *value;
  const char *table; /* Interned. */
  FrayValue *siblings;
  guint position;
  char *path;
};

enum { PROP_ID = 1, PROP_NAME, PROP_VALUE, N_PROPS };
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayRow, fray_row, G_TYPE_OBJECT)

static void
fray_row_finalize (GObject *object)
{
  FrayRow *row = FRAY_ROW (object);
  fray_value_unref (row->value);
  fray_value_unref (row->siblings);
  g_free (row->path);
  G_OBJECT_CLASS (fray_row_parent_class)->finalize (object);
}

static void
fray_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayRow *row = FRAY_ROW (object);
  if (id == PROP_VALUE)
    g_value_set_boxed (value, row->value);
  else
    g_value_set_string (value, id == PROP_ID ? fray_row_get_id (row) : fray_row_get_name (row));
}

static void
fray_row_class_init (FrayRowClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->finalize = fray_row_finalize;
  object_class->get_property = fray_row_get_property;
  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, "", flags);
  properties[PROP_NAME] = g_param_spec_string ("name", NULL, NULL, "", flags);
  properties[PROP_VALUE] = g_param_spec_boxed ("value", NULL, NULL, FRAY_TYPE_VALUE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_row_init (FrayRow *row)
{
}

static const char *
id_of (const FrayValue *value)
{
  const char *id = fray_value_get_string (value, "id");
  return id ? id : "";
}

FrayValue *
fray_row_get_value (FrayRow *row)
{
  return row->value;
}

const char *
fray_row_get_id (FrayRow *row)
{
  return id_of (row->value);
}

const char *
fray_row_get_name (FrayRow *row)
{
  return fray_value_name (row->value);
}

const char *
fray_row_get_path (FrayRow *row)
{
  const char *id = fray_row_get_id (row);
  gboolean by_id = fray_id_is_valid (id) && fray_value_index (row->siblings, id) == (int) row->position;
  g_autofree char *path =
    by_id ? g_strconcat (row->table, ".", id, NULL) : g_strdup_printf ("%s.#%u", row->table, row->position);

  /* A caller may still hold the string of an earlier call. */
  if (g_strcmp0 (path, row->path) != 0) {
    g_free (row->path);
    row->path = g_steal_pointer (&path);
  }
  return row->path;
}

/* Queues the row's notifications, and adds it to @frozen, if its value changes. */
static void
place_row (FrayRow *row, FrayValue *siblings, guint position, GPtrArray *frozen)
{
  g_autoptr (FrayValue) old = row->value;

  row->value = fray_value_ref (fray_value_at (siblings, position));
  fray_value_unref (row->siblings);
  row->siblings = fray_value_ref (siblings);
  row->position = position;
  if (!frozen || old == row->value)
    return;
  g_object_freeze_notify (G_OBJECT (row));
  g_ptr_array_add (frozen, g_object_ref (row));
  if (!g_str_equal (id_of (old), id_of (row->value)))
    g_object_notify_by_pspec (G_OBJECT (row), properties[PROP_ID]);
  if (!g_str_equal (fray_value_name (old), fray_value_name (row->value)))
    g_object_notify_by_pspec (G_OBJECT (row), properties[PROP_NAME]);
  g_object_notify_by_pspec (G_OBJECT (row), properties[PROP_VALUE]);
}

struct _FrayRowList {
  GObject parent_instance;
  const char *table; /* Interned. */
  FrayValue *values;
  FrayRow **rows; /* One for each value; NULL until asked for. */
};

static GType
get_item_type (GListModel *model)
{
  return FRAY_TYPE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return fray_value_length (FRAY_ROW_LIST (model)->values);
}

static gpointer
get_item (GListModel *model, guint position)
{
  FrayRowList *list = FRAY_ROW_LIST (model);

  if (position >= fray_value_length (list->values))
    return NULL;
  if (!list->rows[position]) {
    list->rows[position] = g_object_new (FRAY_TYPE_ROW, NULL);
    list->rows[position]->table = list->table;
    place_row (list->rows[position], list->values, position, NULL);
  }
  return g_object_ref (list->rows[position]);
}

static void
list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (FrayRowList, fray_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
free_rows (FrayRow **rows, guint length)
{
  for (guint i = 0; i < length; i++)
    if (rows[i])
      g_object_unref (rows[i]);
  g_free (rows);
}

static void
fray_row_list_finalize (GObject *object)
{
  FrayRowList *list = FRAY_ROW_LIST (object);
  free_rows (list->rows, fray_value_length (list->values));
  fray_value_unref (list->values);
  G_OBJECT_CLASS (fray_row_list_parent_class)->finalize (object);
}

static void
fray_row_list_class_init (FrayRowListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = fray_row_list_finalize;
}

static void
fray_row_list_init (FrayRowList *list)
{
}

FrayRowList *
fray_row_list_new (const char *table)
{
  FrayRowList *list = g_object_new (FRAY_TYPE_ROW_LIST, NULL);
  list->table = g_intern_string (table);
  return list;
}

static gboolean
same_row (const FrayValue *a, const FrayValue *b)
{
  return a == b || g_str_equal (id_of (a), id_of (b));
}

void
fray_row_list_update (FrayRowList *list, FrayValue *root)
{
  FrayValue *values = fray_value_get (root, list->table);
  if (fray_value_kind (values) != FRAY_VALUE_LIST)
    values = NULL;
  if (values == list->values)
    return;

  g_autoptr (FrayValue) old = list->values;
  guint old_length = fray_value_length (old), length = fray_value_length (values);
  guint shared = MIN (old_length, length), head = 0, tail = 0;
  while (head < shared && same_row (fray_value_at (old, head), fray_value_at (values, head)))
    head++;
  while (head + tail < shared &&
         same_row (fray_value_at (old, old_length - 1 - tail), fray_value_at (values, length - 1 - tail)))
    tail++;
  /* One row with another id in the same place has been renamed. */
  if (old_length == length && head + tail + 1 == length)
    head++;

  g_autoptr (GPtrArray) frozen = g_ptr_array_new_with_free_func (g_object_unref);
  FrayRow **old_rows = list->rows;
  list->values = fray_value_ref (values);
  list->rows = g_new0 (FrayRow *, length + 1);
  for (guint kept = 0; kept < head + tail; kept++) {
    guint from = kept < head ? kept : old_length - head - tail + kept;
    guint to = kept < head ? kept : length - head - tail + kept;
    list->rows[to] = g_steal_pointer (&old_rows[from]);
    if (list->rows[to])
      place_row (list->rows[to], values, to, frozen);
  }

  if (head + tail < MAX (old_length, length))
    g_list_model_items_changed (G_LIST_MODEL (list), head, old_length - head - tail, length - head - tail);
  for (guint i = 0; i < frozen->len; i++)
    g_object_thaw_notify (frozen->pdata[i]);
  free_rows (old_rows, old_length);
}
