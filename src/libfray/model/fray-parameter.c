/* The entries of a row's stats, parameters or constants. A pack names its own, so they cannot be properties.
 */
#include "model/fray-model-private.h"

#include "model/fray-route.h"
#include "schema/fray-place.h"

#include <math.h>

/**
 * FrayParameter:
 *
 * One of a row's stats, parameters or constants.
 *
 * A row lists those that it inherits as well as its own, and every stat that it could give a value. Setting
 * one gives the row a value of its own, as one step of undo.
 */
struct _FrayParameter {
  GObject parent_instance;
  FrayRow *row; /* Not owned; NULL once it is gone. */
  const FrayField *field;
  char *id;

  /* As they were last notified. */
  FrayValue *value;
  gboolean inherited;
};

enum { PROP_ID = 1, PROP_VALUE, PROP_TEXT, PROP_INHERITED, N_PROPS };
static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (FrayParameter, fray_parameter, G_TYPE_OBJECT)

/* A row's entries */

gboolean
fray_field_holds_parameters (const FrayField *field)
{
  return field->kind == FRAY_FIELD_STATS || field->kind == FRAY_FIELD_LITERALS;
}

FrayValue *
fray_row_find_stat (FrayRow *row, const char *owner, const char *id)
{
  FrayValue *stat = fray_value_find (fray_value_get (fray_row_get_root (row), "stats"), id);

  return fray_stat_is_given (stat, owner) ? stat : NULL;
}

/* NULL unless @key holds stats. */
static FrayValue *
stat_of_entry (FrayRow *row, const char *key, const char *name)
{
  const FrayField *field = fray_shape_field (fray_row_get_shape (row), key);

  return field->kind == FRAY_FIELD_STATS ? fray_row_find_stat (row, field->detail, name) : NULL;
}

FrayValue *
fray_row_lookup_entry (FrayRow *row, const char *key, const char *name)
{
  FrayValue *value = fray_lineage_get_entry (fray_row_get_lineage (row), key, name);

  return value ? value : fray_value_get (stat_of_entry (row, key, name), "default");
}

double
fray_literal_to_number (const FrayValue *literal)
{
  if (!literal)
    return 0;
  if (fray_value_kind (literal) == FRAY_VALUE_BOOL)
    return fray_value_bool (literal) ? 1 : 0;
  return fray_value_number (literal, NAN);
}

char *
fray_literal_to_text (const FrayValue *literal)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (fray_value_kind (literal) == FRAY_VALUE_NUMBER)
    return g_strdup (fray_number_format (fray_value_number (literal, 0), buffer));
  if (fray_value_kind (literal) == FRAY_VALUE_BOOL)
    return g_strdup (fray_value_bool (literal) ? "yes" : "no");
  return g_strdup (fray_value_string (literal));
}

/* Takes @value. */
static void
set_entry (FrayRow *row, const char *key, const char *name, FrayValue *value)
{
  g_autofree char *path = fray_route_key (key, name);

  fray_row_set (row, path, value);
}

void
fray_row_set_entry_number (FrayRow *row, const char *key, const char *name, double number)
{
  gboolean is_flag = fray_value_kind (fray_row_lookup_entry (row, key, name)) == FRAY_VALUE_BOOL ||
                     g_strcmp0 (fray_value_get_string (stat_of_entry (row, key, name), "kind"), "flag") == 0;

  set_entry (row, key, name, is_flag ? fray_value_new_bool (number != 0) : fray_value_new_number (number));
}

/* One parameter */

static gboolean
is_in_pack (FrayParameter *self)
{
  return self->row && fray_row_get_pack (self->row);
}

static FrayValue *
present_value (FrayParameter *self)
{
  return is_in_pack (self) ? fray_row_lookup_entry (self->row, self->field->key, self->id) : self->value;
}

static gboolean
is_inherited (FrayParameter *self)
{
  if (!self->row)
    return self->inherited;
  return !fray_value_get (fray_value_get (fray_row_get_value (self->row), self->field->key), self->id);
}

static FrayValue *
literal_from_text (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (FrayValue) word = fray_value_new_string (valid);
  double number = 0;

  if (g_str_equal (text, "yes") || g_str_equal (text, "no"))
    return fray_value_new_bool (g_str_equal (text, "yes"));
  /* A percentage stays as it is written. */
  if (!strchr (text, '%') && fray_value_to_number (word, &number))
    return fray_value_new_number (number);
  return g_steal_pointer (&word);
}

/**
 * fray_parameter_get_id:
 * @parameter: a parameter
 *
 * Gets the name that formulas read @parameter by.
 *
 * Returns: its id
 */
const char *
fray_parameter_get_id (FrayParameter *parameter)
{
  g_return_val_if_fail (FRAY_IS_PARAMETER (parameter), NULL);

  return parameter->id;
}

static void
notify_changes (FrayParameter *self)
{
  g_autoptr (FrayValue) old = self->value;
  gboolean was_inherited = self->inherited;

  self->value = fray_value_ref (present_value (self));
  self->inherited = is_inherited (self);

  double old_number = fray_literal_to_number (old);
  double number = fray_literal_to_number (self->value);
  g_object_freeze_notify (G_OBJECT (self));
  if (number != old_number && !(isnan (number) && isnan (old_number)))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_VALUE]);
  if (!fray_value_equal (old, self->value))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TEXT]);
  if (was_inherited != self->inherited)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_INHERITED]);
  g_object_thaw_notify (G_OBJECT (self));
}

static FrayParameter *
parameter_new (FrayRow *row, const FrayField *field, const char *id)
{
  FrayParameter *self = g_object_new (FRAY_TYPE_PARAMETER, NULL);

  self->row = row;
  self->field = field;
  self->id = g_strdup (id);
  self->value = fray_value_ref (fray_row_lookup_entry (row, field->key, id));
  self->inherited = is_inherited (self);
  return self;
}

/* The list of them */

static void
add_id (GPtrArray *ids, GHashTable *seen, const char *id)
{
  if (!fray_key_is_users (id) && g_hash_table_add (seen, (gpointer) id))
    g_ptr_array_add (ids, (gpointer) id);
}

/* The stats in the pack's order, and then the entries from the furthest ancestor down. So overriding one does
 * not move it. The strings are borrowed. */
static GPtrArray *
list_ids (FrayRow *row, const FrayField *field)
{
  const FrayLineage *lineage = fray_row_get_lineage (row);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *ids = g_ptr_array_new ();

  if (field->kind == FRAY_FIELD_STATS)
    FRAY_VALUE_EACH (stat, fray_value_get (fray_row_get_root (row), "stats"))
      if (fray_stat_is_given (stat, field->detail))
        add_id (ids, seen, fray_value_get_string (stat, "id"));
  for (guint depth = lineage->length; depth > 0; depth--) {
    FrayValue *entries = fray_value_get (lineage->rows[depth - 1], field->key);
    for (guint i = 0; fray_value_key_at (entries, i); i++)
      add_id (ids, seen, fray_value_key_at (entries, i));
  }
  return ids;
}

static void
release_parameter (gpointer parameter)
{
  FRAY_PARAMETER (parameter)->row = NULL;
  g_object_unref (parameter);
}

/* The items of @store by id. Those that are still in the table when it is freed are cut off from their row.
 */
static GHashTable *
index_parameters (GListStore *store)
{
  GHashTable *by_id = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, release_parameter);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (store)); i++) {
    FrayParameter *parameter = g_list_model_get_item (G_LIST_MODEL (store), i);
    g_hash_table_insert (by_id, parameter->id, parameter);
  }
  return by_id;
}

void
fray_parameters_update (GListStore *store, FrayRow *row, const FrayField *field)
{
  g_autoptr (GPtrArray) ids = list_ids (row, field);
  g_autoptr (GPtrArray) parameters = g_ptr_array_new_with_free_func (g_object_unref);
  GHashTable *old = index_parameters (store);

  for (guint i = 0; i < ids->len; i++) {
    gpointer parameter = NULL;
    if (!g_hash_table_steal_extended (old, ids->pdata[i], NULL, &parameter))
      parameter = parameter_new (row, field, ids->pdata[i]);
    g_ptr_array_add (parameters, parameter);
  }
  g_hash_table_unref (old);
  fray_store_replace (store, parameters);
  for (guint i = 0; i < parameters->len; i++)
    notify_changes (parameters->pdata[i]);
}

void
fray_parameters_detach (GListStore *store)
{
  g_hash_table_unref (index_parameters (store));
}

/* GObject */

static void
fray_parameter_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  FrayParameter *self = FRAY_PARAMETER (object);

  switch (id) {
  case PROP_ID:
    g_value_set_string (value, self->id);
    break;
  case PROP_VALUE:
    g_value_set_double (value, fray_literal_to_number (present_value (self)));
    break;
  case PROP_TEXT:
    g_value_take_string (value, fray_literal_to_text (present_value (self)));
    break;
  case PROP_INHERITED:
    g_value_set_boolean (value, is_inherited (self));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_parameter_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  FrayParameter *self = FRAY_PARAMETER (object);

  g_return_if_fail (is_in_pack (self));

  switch (id) {
  case PROP_VALUE:
    fray_row_set_entry_number (self->row, self->field->key, self->id, g_value_get_double (value));
    break;
  case PROP_TEXT: {
    const char *text = g_value_get_string (value);
    set_entry (self->row, self->field->key, self->id, text ? literal_from_text (text) : NULL);
    break;
  }
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, spec);
  }
}

static void
fray_parameter_finalize (GObject *object)
{
  FrayParameter *self = FRAY_PARAMETER (object);

  g_free (self->id);
  fray_value_unref (self->value);
  G_OBJECT_CLASS (fray_parameter_parent_class)->finalize (object);
}

static void
fray_parameter_class_init (FrayParameterClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->finalize = fray_parameter_finalize;
  object_class->get_property = fray_parameter_get_property;
  object_class->set_property = fray_parameter_set_property;

  /**
   * FrayParameter:id:
   *
   * The name that formulas read it by.
   */
  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, NULL, readable);
  /**
   * FrayParameter:value:
   *
   * Its value as a number. Yes is 1 and no is 0. A word, such as the name of a choice, reads as NaN.
   */
  properties[PROP_VALUE] = g_param_spec_double ("value", NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, writable);
  /**
   * FrayParameter:text:
   *
   * Its value as a formula would spell it, such as `90`, `yes` or `fire`, or %NULL when nothing gives it one.
   * Setting %NULL takes the row's own value away.
   */
  properties[PROP_TEXT] = g_param_spec_string ("text", NULL, NULL, NULL, writable);
  /**
   * FrayParameter:inherited:
   *
   * Whether the row leaves it out, so that the value is an ancestor's or the stat's default.
   */
  properties[PROP_INHERITED] = g_param_spec_boolean ("inherited", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
fray_parameter_init (FrayParameter *self)
{
}
