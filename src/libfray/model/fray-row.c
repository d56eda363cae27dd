/* A row's object: where it is in the pack, what it reads as, and how it follows an edit. */
#include "model/fray-model-private.h"

#include "model/fray-pack-private.h"
#include "model/fray-route-rename.h"
#include "model/fray-route.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

/**
 * FrayRow:
 *
 * A row of a pack, such as a fighter, a skill or one of an encounter's sides.
 *
 * A row stays the same object when it is renamed or moved, and when it is deleted and that is undone. While
 * it is deleted, and once its pack is gone, it reads as it last did and cannot be changed.
 *
 * Fighters, abilities and encounters have a property for each of their keys in a pack's file, with `-` for
 * `_`. Setting one is one step of undo, and %NULL leaves the key out. A whole number that is left out is -1.
 * A row that leaves out a single value reads as the row that it extends, while its tags, steps and lists of
 * rows are only its own. Shown text is read and set in the user's language, and keeps its other languages.
 *
 * A property is notified when its value changes, whatever changed it.
 */

typedef struct {
  /* Not owned. The pack's own row has the first, and any other the second. */
  FrayPack *pack;
  FrayRowList *list;
  guint position;

  const FrayShape *shape;
  FrayLineage lineage; /* It holds a reference to each row. */

  /* Both are by FrayField, and made on demand. */
  GHashTable *lists;      /* Of FrayRowList. */
  GHashTable *parameters; /* Of GListStore. */

  /* Signals that are still to be emitted. */
  GQueue changed_keys;
  GQueue changed_properties;
} FrayRowPrivate;

static guint changed_signal;

G_DEFINE_TYPE_WITH_PRIVATE (FrayRow, fray_row, G_TYPE_OBJECT)

static void
ref_lineage (const FrayLineage *lineage)
{
  for (guint i = 0; i < lineage->length; i++)
    fray_value_ref (lineage->rows[i]);
}

static void
unref_lineage (const FrayLineage *lineage)
{
  for (guint i = 0; i < lineage->length; i++)
    fray_value_unref (lineage->rows[i]);
}

static FrayLineage
find_lineage (FrayRowPrivate *priv, FrayValue *value)
{
  FrayLineage lineage = { { value }, 1 };

  if (priv->list)
    lineage = fray_row_list_get_lineage (priv->list, value);
  ref_lineage (&lineage);
  return lineage;
}

FrayRow *
fray_row_new_for_pack (FrayPack *pack, FrayValue *root)
{
  FrayRow *row = g_object_new (FRAY_TYPE_ROW, NULL);
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  priv->pack = pack;
  priv->shape = fray_schema_pack ();
  priv->lineage = find_lineage (priv, root);
  return row;
}

FrayRow *
fray_row_new (GType type, FrayRowList *list, guint position)
{
  FrayRow *row = g_object_new (type, NULL);
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  priv->list = list;
  priv->position = position;
  priv->shape = fray_row_list_get_field (list)->shape;
  priv->lineage = find_lineage (priv, fray_value_at (fray_row_list_get_values (list), position));
  return row;
}

void
fray_row_detach (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  priv->pack = NULL;
  priv->list = NULL;
  priv->position = FRAY_NO_POSITION;
}

/* Where it is */

void
fray_row_set_position (FrayRow *row, guint position)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  priv->position = position;
}

guint
fray_row_get_position (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  return priv->position;
}

FrayPack *
fray_row_get_pack (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  if (priv->position == FRAY_NO_POSITION)
    return priv->pack;

  FrayRow *owner = fray_row_list_get_owner (priv->list);
  return owner ? fray_row_get_pack (owner) : NULL;
}

FrayValue *
fray_row_get_root (FrayRow *row)
{
  FrayPack *pack = fray_row_get_pack (row);

  return pack ? fray_pack_get_root (pack) : NULL;
}

char *
fray_row_dup_route (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  if (!fray_row_get_pack (row))
    return NULL;
  if (!priv->list)
    return g_strdup ("");

  g_autofree char *owner = fray_row_dup_route (fray_row_list_get_owner (priv->list));
  g_autofree char *list = fray_route_key (owner, fray_row_list_get_field (priv->list)->key);
  return fray_route_item (list, priv->position);
}

FrayRow *
fray_pack_find_row (FrayPack *pack, const char *route, const char **rest)
{
  FrayRow *row = g_object_ref (fray_pack_get_row (pack));
  g_auto (GStrv) parts = g_strsplit (route, ".", -1);

  /* Each row is two parts further in: the key of its list, and its position. */
  for (guint i = 0; parts[i] && parts[i + 1]; i += 2) {
    const FrayField *field = fray_shape_field (fray_row_get_shape (row), parts[i]);
    if (!field || field->kind != FRAY_FIELD_ROWS)
      break;

    FrayRow *inner =
      fray_row_list_dup_row (fray_row_get_list (row, field->key), fray_route_index (parts[i + 1]));
    if (!inner)
      break;
    g_object_unref (row);
    row = inner;
    route += strlen (parts[i]) + strlen (".") + strlen (parts[i + 1]);
    if (*route == '.')
      route++;
  }
  if (rest)
    *rest = route;
  return row;
}

/* Reading */

const FrayShape *
fray_row_get_shape (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  return priv->shape;
}

const FrayLineage *
fray_row_get_lineage (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  return &priv->lineage;
}

FrayValue *
fray_row_get_value (FrayRow *row)
{
  return fray_row_get_lineage (row)->rows[0];
}

FrayValue *
fray_lineage_get_own (const FrayLineage *lineage, const FrayShape *shape, const char *key)
{
  FrayValue *row = lineage->rows[0];

  if (fray_value_string (row) && g_strcmp0 (shape->shorthand, key) == 0)
    return row;
  return fray_value_get (row, key);
}

FrayValue *
fray_row_lookup (FrayRow *row, const char *key)
{
  FrayValue *own = fray_lineage_get_own (fray_row_get_lineage (row), fray_row_get_shape (row), key);

  return own ? own : fray_row_get_inherited (row, key);
}

FrayValue *
fray_row_get_inherited (FrayRow *row, const char *path)
{
  const FrayLineage *lineage = fray_row_get_lineage (row);
  g_autofree char *key = g_strndup (path, strcspn (path, "."));
  const FrayField *field = fray_shape_field (fray_row_get_shape (row), key);
  FrayValue *value = NULL;

  if (!field || field->not_inherited)
    return NULL;
  for (guint i = 1; !value && i < lineage->length; i++)
    value = fray_path_get (lineage->rows[i], path);
  return value;
}

FrayRow *
fray_row_dup_parent (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  if (!priv->list || priv->lineage.is_ring)
    return NULL;
  return fray_row_list_lookup (priv->list, fray_row_value_parent_id (fray_row_get_value (row)));
}

/**
 * fray_row_get_id:
 * @row: a row
 *
 * Gets the name that formulas and other rows know @row by.
 *
 * Returns: (nullable): its id, which lasts until the pack is next changed
 */
const char *
fray_row_get_id (FrayRow *row)
{
  g_return_val_if_fail (FRAY_IS_ROW (row), NULL);

  return fray_value_string (fray_row_lookup (row, "id"));
}

/**
 * fray_row_get_name:
 * @row: a row
 *
 * Gets the name that people see, in the user's language. A row that has none goes by its id.
 *
 * Returns: its name, which lasts until the pack is next changed
 */
const char *
fray_row_get_name (FrayRow *row)
{
  g_return_val_if_fail (FRAY_IS_ROW (row), NULL);

  const char *name = fray_value_text (fray_row_lookup (row, "name"), NULL);
  if (!name)
    name = fray_row_get_id (row);
  return name ? name : "";
}

static void
release_list (gpointer list)
{
  fray_row_list_detach (list);
  g_object_unref (list);
}

FrayRowList *
fray_row_get_list (FrayRow *row, const char *key)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);
  const FrayField *field = fray_shape_field (priv->shape, key);

  g_return_val_if_fail (field && field->kind == FRAY_FIELD_ROWS, NULL);

  FrayRowList *list = g_hash_table_lookup (priv->lists, field);
  if (!list) {
    list = fray_row_list_new (row, field, fray_value_get (fray_row_get_value (row), key));
    g_hash_table_insert (priv->lists, (gpointer) field, list);
  }
  return list;
}

static void
release_parameters (gpointer store)
{
  fray_parameters_detach (store);
  g_object_unref (store);
}

GListModel *
fray_row_get_parameters (FrayRow *row, const char *key)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);
  const FrayField *field = fray_shape_field (priv->shape, key);

  g_return_val_if_fail (field && fray_field_holds_parameters (field), NULL);

  GListStore *store = g_hash_table_lookup (priv->parameters, field);
  if (!store) {
    store = g_list_store_new (FRAY_TYPE_PARAMETER);
    g_hash_table_insert (priv->parameters, (gpointer) field, store);
    fray_parameters_update (store, row, field);
  }
  return G_LIST_MODEL (store);
}

/* Changing */

/* Makes @root (taken) the pack, in a step of undo that is named after @route. */
static void
edit_pack (FrayPack *pack, FrayValue *root, const char *route, gboolean removes)
{
  g_autofree char *place = fray_route_describe (fray_pack_get_root (pack), route);
  g_autofree char *label = g_strdup_printf (removes ? _ ("Remove %s") : _ ("Change %s"), place);

  fray_pack_edit (pack, root, label);
}

void
fray_row_set (FrayRow *row, const char *path, FrayValue *value)
{
  g_autoptr (FrayValue) owned = value;
  g_autoptr (GError) error = NULL;
  FrayPack *pack = fray_row_get_pack (row);

  if (!pack) {
    g_critical ("Cannot set “%s”: the row has been deleted, or its pack is gone", path);
    return;
  }

  g_autofree char *own_route = fray_row_dup_route (row);
  g_autofree char *route = fray_route_key (own_route, path);
  FrayValue *root = fray_path_set (fray_pack_get_root (pack), route, g_steal_pointer (&owned), &error);
  if (root)
    edit_pack (pack, root, route, value == NULL);
  else
    g_warning ("%s", error->message);
}

/**
 * fray_row_rename:
 * @row: a row that is in a pack, and of a kind that has an id
 * @id: its new id
 * @error: return location for an error
 *
 * Gives @row another id, and changes every formula and row that uses the old one, as one step of undo.
 *
 * It fails, and changes nothing, if @id is not a valid id, is taken, or would change what a formula means.
 * Setting [property@Fray.Row:id] does the same, but can only warn of a failure.
 *
 * Returns: whether the row now has that id
 */
gboolean
fray_row_rename (FrayRow *row, const char *id, GError **error)
{
  g_return_val_if_fail (FRAY_IS_ROW (row), FALSE);
  g_return_val_if_fail (fray_row_get_pack (row) != NULL, FALSE);
  g_return_val_if_fail (fray_shape_field (fray_row_get_shape (row), "id") != NULL, FALSE);
  g_return_val_if_fail (id != NULL && g_utf8_validate (id, -1, NULL), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (g_strcmp0 (id, fray_row_get_id (row)) == 0)
    return TRUE;

  g_autofree char *route = fray_row_dup_route (row);
  g_autofree char *id_route = fray_route_key (route, "id");
  FrayValue *root = fray_route_rename (fray_row_get_root (row), *route ? route : id_route, id, error);
  if (!root)
    return FALSE;
  edit_pack (fray_row_get_pack (row), root, id_route, FALSE);
  return TRUE;
}

/* Following an edit */

static void
emit_signals (gpointer object)
{
  FrayRow *row = object;
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  /* A handler may ask for another list, so this does not walk the hash table itself. */
  g_autoptr (GList) fields = fray_row_get_pack (row) ? g_hash_table_get_keys (priv->parameters) : NULL;
  for (GList *field = fields; field; field = field->next)
    fray_parameters_update (g_hash_table_lookup (priv->parameters, field->data), row, field->data);

  while (!g_queue_is_empty (&priv->changed_properties))
    g_object_notify_by_pspec (object, g_queue_pop_head (&priv->changed_properties));
  while (!g_queue_is_empty (&priv->changed_keys))
    g_signal_emit (row, changed_signal, g_quark_from_static_string (g_queue_pop_head (&priv->changed_keys)));
}

static FrayValue *
ancestor_value (const FrayLineage *lineage, guint depth, const char *key)
{
  return depth < lineage->length ? fray_value_get (lineage->rows[depth], key) : NULL;
}

/* An edit shares all that it leaves alone, so comparing pointers is enough. */
static gboolean
field_differs (const FrayShape *shape, const FrayField *field, const FrayLineage *before,
               const FrayLineage *after)
{
  if (fray_lineage_get_own (before, shape, field->key) != fray_lineage_get_own (after, shape, field->key))
    return TRUE;
  if (field->not_inherited)
    return FALSE;
  for (guint depth = 1; depth < MAX (before->length, after->length); depth++)
    if (ancestor_value (before, depth, field->key) != ancestor_value (after, depth, field->key))
      return TRUE;
  return FALSE;
}

static gboolean
same_lineage (const FrayLineage *one, const FrayLineage *other)
{
  return one->length == other->length &&
         memcmp (one->rows, other->rows, one->length * sizeof (gpointer)) == 0;
}

static void
note_changes (FrayRow *row, const FrayLineage *before)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  for (const FrayField *field = priv->shape->fields; field->key; field++) {
    GParamSpec *property = fray_row_find_changed_property (row, field, before, &priv->lineage);
    if (property)
      g_queue_push_tail (&priv->changed_properties, property);
    if (field_differs (priv->shape, field, before, &priv->lineage))
      g_queue_push_tail (&priv->changed_keys, (gpointer) field->key);
  }
}

void
fray_row_mark_new_parent (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);
  GParamSpec *property = g_object_class_find_property (G_OBJECT_GET_CLASS (row), "parent");

  if (property)
    g_queue_push_tail (&priv->changed_properties, property);
}

void
fray_row_update (FrayRow *row, FrayValue *value, GArray *queue)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);
  FrayLineage before = priv->lineage;
  GHashTableIter iter;
  gpointer field = NULL, list = NULL;

  priv->lineage = find_lineage (priv, value);
  if (!same_lineage (&before, &priv->lineage))
    note_changes (row, &before);
  unref_lineage (&before);

  g_hash_table_iter_init (&iter, priv->lists);
  while (g_hash_table_iter_next (&iter, &field, &list))
    fray_row_list_update (list, fray_value_get (value, ((const FrayField *) field)->key), queue);
  /* Even a row that is the same may have other stats, since the pack declares those. */
  fray_signal_queue_add (queue, row, emit_signals);
}

static gboolean
list_is_in_use (gpointer field, gpointer list, gpointer data)
{
  return fray_row_list_is_in_use (list);
}

static gboolean
parameters_are_in_use (gpointer field, gpointer store, gpointer data)
{
  return fray_store_is_in_use (store);
}

gboolean
fray_row_is_in_use (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  return fray_object_is_in_use (row) || g_hash_table_find (priv->lists, list_is_in_use, NULL) ||
         g_hash_table_find (priv->parameters, parameters_are_in_use, NULL);
}

static void
fray_row_finalize (GObject *object)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (FRAY_ROW (object));

  g_hash_table_unref (priv->lists);
  g_hash_table_unref (priv->parameters);
  g_queue_clear (&priv->changed_keys);
  g_queue_clear (&priv->changed_properties);
  unref_lineage (&priv->lineage);
  G_OBJECT_CLASS (fray_row_parent_class)->finalize (object);
}

static void
fray_row_class_init (FrayRowClass *class)
{
  G_OBJECT_CLASS (class)->finalize = fray_row_finalize;

  /**
   * FrayRow:id:
   *
   * The name that formulas and other rows use. Setting it is [method@Fray.Row.rename].
   */
  /**
   * FrayRow:name:
   *
   * The name that people see, or the id where there is none.
   */
  /**
   * FrayRow:description:
   *
   * What the row is or does, as it is written.
   */
  fray_row_class_install_fields (class, (const char *[]){ "fighters", "records", NULL });

  /**
   * FrayRow::changed:
   * @row: the row
   *
   * Emitted for each key that an edit has changed, in the row or in one that it inherits the key from. The
   * detail is the key as a pack's file spells it. Unlike `notify`, it also tells of changes within a list.
   */
  changed_signal = g_signal_new ("changed", FRAY_TYPE_ROW, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_row_init (FrayRow *row)
{
  FrayRowPrivate *priv = fray_row_get_instance_private (row);

  priv->position = FRAY_NO_POSITION;
  priv->lists = g_hash_table_new_full (NULL, NULL, NULL, release_list);
  priv->parameters = g_hash_table_new_full (NULL, NULL, NULL, release_parameters);
}
