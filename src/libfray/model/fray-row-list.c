/* A list of a pack's rows as a GListModel. It makes a row's object when that is asked for, and works out from
 * each edit which row became which. */
#include "model/fray-model-private.h"

#include "files/fray-pairing.h"
#include "model/fray-encounter.h"
#include "schema/fray-place.h"

/* Unused objects are let go when there are at least this many. */
#define FEWEST_TO_SWEEP 256
/* An index of the ids costs about as much to make as this many searches without one. */
#define SEARCHES_BEFORE_INDEX 8

/* What lies between the rows that stayed as they were at the start and at the end of a list. */
typedef struct {
  guint start;
  guint old_end, new_end;
} Span;

struct _FrayRowList {
  GObject parent_instance;
  FrayRow *owner; /* Not owned. */
  const FrayField *field;
  GType item_type;
  gboolean can_extend;
  FrayValue *values; /* NULL where the pack has no list. */

  GHashTable *rows;   /* The FrayRows that have been asked for, by position. */
  GPtrArray *deleted; /* Those that left the list while in use. Undo may bring them back. */
  guint sweep_at;

  GHashTable *index; /* From id to position plus one. Made on demand. */
  guint searches;

  /* What is still to be emitted. The span's old end is in the list as it was last told of. */
  gboolean has_changed, has_span;
  Span span;
  guint told_length;
};

enum { PROP_N_ITEMS = 1, N_PROPS };
static GParamSpec *properties[N_PROPS];
static guint changed_signal;

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (FrayRowList, fray_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
type_of_rows (const FrayShape *shape)
{
  const struct {
    const char *table;
    GType type;
  } types[] = {
    { "fighters", FRAY_TYPE_FIGHTER }, { "skills", FRAY_TYPE_SKILL },   { "items", FRAY_TYPE_ITEM },
    { "cards", FRAY_TYPE_CARD },       { "effects", FRAY_TYPE_EFFECT }, { "encounters", FRAY_TYPE_ENCOUNTER },
  };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (shape == fray_schema_table (types[i].table))
      return types[i].type;
  return FRAY_TYPE_ROW;
}

static FrayValue *
list_or_null (FrayValue *values)
{
  return fray_value_kind (values) == FRAY_VALUE_LIST ? values : NULL;
}

FrayRowList *
fray_row_list_new (FrayRow *owner, const FrayField *field, FrayValue *values)
{
  FrayRowList *list = g_object_new (FRAY_TYPE_ROW_LIST, NULL);

  list->owner = owner;
  list->field = field;
  list->item_type = type_of_rows (field->shape);
  list->can_extend = fray_shape_field (field->shape, "extends") != NULL;
  list->values = fray_value_ref (list_or_null (values));
  list->told_length = fray_value_length (list->values);
  return list;
}

FrayRow *
fray_row_list_get_owner (FrayRowList *list)
{
  return list->owner;
}

void
fray_row_list_detach (FrayRowList *list)
{
  list->owner = NULL;
}

/* Reading without objects */

const FrayField *
fray_row_list_get_field (FrayRowList *list)
{
  return list->field;
}

FrayValue *
fray_row_list_get_root (FrayRowList *list)
{
  return list->owner ? fray_row_get_root (list->owner) : NULL;
}

FrayValue *
fray_row_list_get_values (FrayRowList *list)
{
  return list->values;
}

guint
fray_row_list_get_length (FrayRowList *list)
{
  return fray_value_length (list->values);
}

static void
make_index (FrayRowList *list)
{
  list->index = g_hash_table_new (g_str_hash, g_str_equal);
  /* Backwards, so that the first row of an id is the one that stays. */
  for (guint i = fray_value_length (list->values); i > 0; i--) {
    const char *id = fray_value_get_string (fray_value_at (list->values, i - 1), "id");
    if (id)
      g_hash_table_insert (list->index, (gpointer) id, GUINT_TO_POINTER (i));
  }
}

guint
fray_row_list_find (FrayRowList *list, const char *id)
{
  if (!id)
    return FRAY_NO_POSITION;
  if (!list->index && list->searches++ < SEARCHES_BEFORE_INDEX) {
    int position = fray_value_index (list->values, id);
    return position < 0 ? FRAY_NO_POSITION : (guint) position;
  }
  if (!list->index)
    make_index (list);

  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (list->index, id));
  return found == 0 ? FRAY_NO_POSITION : found - 1;
}

static FrayValue *
find_parent (gpointer data, const char *id)
{
  FrayRowList *list = data;

  return list->can_extend ? fray_value_at (list->values, fray_row_list_find (list, id)) : NULL;
}

FrayLineage
fray_row_list_get_lineage (FrayRowList *list, FrayValue *row)
{
  return fray_lineage_find (row, find_parent, list);
}

/* Objects */

static void
release_row (gpointer row)
{
  fray_row_detach (row);
  g_object_unref (row);
}

static gboolean
is_unused (gpointer position, gpointer row, gpointer data)
{
  return !fray_row_is_in_use (row);
}

static gboolean
is_used (gpointer position, gpointer row, gpointer data)
{
  return fray_row_is_in_use (row);
}

/* Lets go of the objects that nobody uses. The next sweep waits for twice as many, so the cost stays linear.
 */
static void
sweep (FrayRowList *list)
{
  g_hash_table_foreach_remove (list->rows, is_unused, NULL);
  for (guint i = list->deleted->len; i > 0; i--)
    if (!fray_row_is_in_use (list->deleted->pdata[i - 1]))
      g_ptr_array_remove_index_fast (list->deleted, i - 1);
  list->sweep_at = MAX (FEWEST_TO_SWEEP, 2 * g_hash_table_size (list->rows));
}

gboolean
fray_row_list_is_in_use (FrayRowList *list)
{
  for (guint i = 0; i < list->deleted->len; i++)
    if (fray_row_is_in_use (list->deleted->pdata[i]))
      return TRUE;
  return fray_object_is_in_use (list) || g_hash_table_find (list->rows, is_used, NULL);
}

guint
fray_row_list_count_objects (FrayRowList *list)
{
  return g_hash_table_size (list->rows) + list->deleted->len;
}

FrayRow *
fray_row_list_dup_row (FrayRowList *list, guint position)
{
  if (position >= fray_value_length (list->values))
    return NULL;

  FrayRow *row = g_hash_table_lookup (list->rows, GUINT_TO_POINTER (position));
  if (!row) {
    if (g_hash_table_size (list->rows) >= list->sweep_at)
      sweep (list);
    row = fray_row_new (list->item_type, list, position);
    g_hash_table_insert (list->rows, GUINT_TO_POINTER (position), row);
  }
  return g_object_ref (row);
}

FrayRow *
fray_row_list_lookup (FrayRowList *list, const char *id)
{
  return fray_row_list_dup_row (list, fray_row_list_find (list, id));
}

/* Which row became which */

/* Rows outside the span kept their place. Those within it are paired, by positions that count from its start.
 */
typedef struct {
  Span span;
  FrayValue *old_rows, *new_rows;
  FrayPairing pairing;
} Moves;

typedef gboolean (*RowTest) (const FrayValue *old, const FrayValue *edited);

static gboolean
is_same_value (const FrayValue *old, const FrayValue *edited)
{
  return old == edited;
}

/* A row that is written as a bare string becomes a map around that string when it gets a second key. */
static gboolean
is_long_form (const FrayValue *map, const FrayValue *string)
{
  for (guint i = 0; fray_value_string (string) && i < fray_value_length (map); i++)
    if (fray_value_at (map, i) == string)
      return TRUE;
  return FALSE;
}

static gboolean
is_same_row (const FrayValue *old, const FrayValue *edited)
{
  if (old == edited || is_long_form (edited, old) || is_long_form (old, edited))
    return TRUE;

  const char *id = fray_row_value_id (old);
  return id && g_strcmp0 (id, fray_row_value_id (edited)) == 0;
}

static gboolean
has_both_sides (const Span *span)
{
  return span->start < span->old_end && span->start < span->new_end;
}

static void
narrow (Span *span, const FrayValue *old, const FrayValue *edited, RowTest is_same)
{
  while (has_both_sides (span) &&
         is_same (fray_value_at (old, span->start), fray_value_at (edited, span->start)))
    span->start++;
  while (has_both_sides (span) &&
         is_same (fray_value_at (old, span->old_end - 1), fray_value_at (edited, span->new_end - 1))) {
    span->old_end--;
    span->new_end--;
  }
}

static FrayValue *
slice (const FrayValue *values, guint start, guint end)
{
  FrayValue *part = fray_value_new_list ();

  for (guint i = start; i < end; i++)
    fray_value_append (part, fray_value_ref (fray_value_at (values, i)));
  return part;
}

/* Most edits move no row, or add or remove a few in one place. Narrowing first leaves little to pair. */
static Moves
find_moves (const FrayValue *old, const FrayValue *edited)
{
  Moves moves = { .span = { 0, fray_value_length (old), fray_value_length (edited) } };

  narrow (&moves.span, old, edited, is_same_value);
  narrow (&moves.span, old, edited, is_same_row);
  moves.old_rows = slice (old, moves.span.start, moves.span.old_end);
  moves.new_rows = slice (edited, moves.span.start, moves.span.new_end);
  moves.pairing = fray_pairing_find (moves.old_rows, moves.new_rows);
  return moves;
}

static void
clear_moves (Moves *moves)
{
  fray_pairing_clear (&moves->pairing);
  fray_value_unref (moves->old_rows);
  fray_value_unref (moves->new_rows);
}

/* Where the row that was at @position is now, or FRAY_NO_POSITION. */
static guint
new_position (const Moves *moves, guint position)
{
  if (position == FRAY_NO_POSITION || position < moves->span.start)
    return position;
  if (position >= moves->span.old_end)
    return position - moves->span.old_end + moves->span.new_end;

  guint paired = moves->pairing.edited_index[position - moves->span.start];
  return paired == FRAY_UNPAIRED ? FRAY_NO_POSITION : moves->span.start + paired;
}

/* The span in which rows came, went or moved. A row that was only renamed is not part of it. */
static Span
changed_span (const Moves *moves)
{
  Span span = moves->span;

  while (has_both_sides (&span) && new_position (moves, span.start) == span.start)
    span.start++;
  while (has_both_sides (&span) && new_position (moves, span.old_end - 1) == span.new_end - 1) {
    span.old_end--;
    span.new_end--;
  }
  return span;
}

/* Following an edit */

static void
place_row (FrayRowList *list, FrayRow *row, guint position)
{
  fray_row_set_position (row, position);
  if (position == FRAY_NO_POSITION)
    g_ptr_array_add (list->deleted, row);
  else
    g_hash_table_insert (list->rows, GUINT_TO_POINTER (position), row);
}

/* Undo brings back the very value that a deleted row last had. */
static void
restore_deleted_rows (FrayRowList *list, const Moves *moves)
{
  g_autoptr (GHashTable) added = g_hash_table_new (NULL, NULL);

  FRAY_VALUE_EACH (value, moves->new_rows)
    if (moves->pairing.old_index[value_index] == FRAY_UNPAIRED)
      g_hash_table_insert (added, value, GUINT_TO_POINTER (moves->span.start + value_index));
  for (guint i = list->deleted->len; i > 0; i--) {
    gpointer position = NULL;
    if (g_hash_table_steal_extended (added, fray_row_get_value (list->deleted->pdata[i - 1]), NULL,
                                     &position))
      place_row (list, g_ptr_array_steal_index_fast (list->deleted, i - 1), GPOINTER_TO_UINT (position));
  }
}

static guint
parent_position (FrayRowList *list, const FrayValue *row)
{
  return list->can_extend ? fray_row_list_find (list, fray_row_value_parent_id (row)) : FRAY_NO_POSITION;
}

/* An object, and where its parent was before the edit. */
typedef struct {
  FrayRow *row;
  guint parent;
} Before;

/* Takes the objects out of the list. */
static GArray *
take_rows (FrayRowList *list)
{
  GArray *taken = g_array_new (FALSE, FALSE, sizeof (Before));
  GHashTableIter iter;
  gpointer row = NULL;

  g_hash_table_iter_init (&iter, list->rows);
  while (g_hash_table_iter_next (&iter, NULL, &row)) {
    Before before = { row, parent_position (list, fray_row_get_value (row)) };
    g_array_append_val (taken, before);
  }
  g_hash_table_steal_all (list->rows);
  return taken;
}

static void
move_row (FrayRowList *list, const Before *before, const Moves *moves)
{
  guint position = new_position (moves, fray_row_get_position (before->row));

  place_row (list, before->row, position);
  if (position == FRAY_NO_POSITION)
    return;

  guint parent = parent_position (list, fray_value_at (list->values, position));
  gboolean lost_parent = before->parent != FRAY_NO_POSITION && parent == FRAY_NO_POSITION;
  if (lost_parent || parent != new_position (moves, before->parent))
    fray_row_mark_new_parent (before->row);
}

/* A handler may edit the pack before the list has told of the last edit. The two are then told as one. */
static void
add_span (FrayRowList *list, Span span)
{
  if (span.start == span.old_end && span.start == span.new_end)
    return;
  if (list->has_span) {
    guint length = fray_value_length (list->values);
    guint same_at_end = MIN (list->told_length - list->span.old_end, length - span.new_end);
    span =
      (Span){ MIN (span.start, list->span.start), list->told_length - same_at_end, length - same_at_end };
  }
  list->span = span;
  list->has_span = TRUE;
}

static void
set_values (FrayRowList *list, FrayValue *values)
{
  Moves moves = find_moves (list->values, values);
  g_autoptr (GArray) rows = take_rows (list);

  g_clear_pointer (&list->index, g_hash_table_unref);
  list->searches = 0;
  fray_value_unref (list->values);
  list->values = fray_value_ref (values);

  if (list->deleted->len > 0)
    restore_deleted_rows (list, &moves);
  for (guint i = 0; i < rows->len; i++)
    move_row (list, &g_array_index (rows, Before, i), &moves);
  add_span (list, changed_span (&moves));
  list->has_changed = TRUE;
  clear_moves (&moves);
}

static void
emit_signals (gpointer object)
{
  FrayRowList *list = object;

  if (list->has_span) {
    Span span = list->span;
    list->has_span = FALSE;
    list->told_length = fray_value_length (list->values);
    g_list_model_items_changed (object, span.start, span.old_end - span.start, span.new_end - span.start);
    if (span.old_end != span.new_end)
      g_object_notify_by_pspec (object, properties[PROP_N_ITEMS]);
  }
  if (list->has_changed) {
    list->has_changed = FALSE;
    g_signal_emit (list, changed_signal, 0);
  }
}

void
fray_row_list_update (FrayRowList *list, FrayValue *values, GArray *queue)
{
  GHashTableIter iter;
  gpointer position = NULL, row = NULL;

  sweep (list);
  if (list_or_null (values) != list->values) {
    set_values (list, list_or_null (values));
    fray_signal_queue_add (queue, list, emit_signals);
  }
  g_hash_table_iter_init (&iter, list->rows);
  while (g_hash_table_iter_next (&iter, &position, &row))
    fray_row_update (row, fray_value_at (list->values, GPOINTER_TO_UINT (position)), queue);
}

/* GObject */

static GType
get_item_type (GListModel *model)
{
  return FRAY_ROW_LIST (model)->item_type;
}

static guint
get_n_items (GListModel *model)
{
  return fray_row_list_get_length (FRAY_ROW_LIST (model));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return fray_row_list_dup_row (FRAY_ROW_LIST (model), position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
fray_row_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_uint (value, fray_row_list_get_length (FRAY_ROW_LIST (object)));
}

static void
fray_row_list_finalize (GObject *object)
{
  FrayRowList *list = FRAY_ROW_LIST (object);

  g_hash_table_unref (list->rows);
  g_ptr_array_unref (list->deleted);
  g_clear_pointer (&list->index, g_hash_table_unref);
  fray_value_unref (list->values);
  G_OBJECT_CLASS (fray_row_list_parent_class)->finalize (object);
}

static void
fray_row_list_class_init (FrayRowListClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->finalize = fray_row_list_finalize;
  object_class->get_property = fray_row_list_get_property;
  properties[PROP_N_ITEMS] =
    g_param_spec_uint ("n-items", NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  changed_signal =
    g_signal_new ("changed", FRAY_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
fray_row_list_init (FrayRowList *list)
{
  list->rows = g_hash_table_new_full (NULL, NULL, NULL, release_row);
  list->deleted = g_ptr_array_new_with_free_func (release_row);
  list->sweep_at = FEWEST_TO_SWEEP;
}
