/* The properties of rows. Each stands for a key of the schema, which gives its name, its type and its help.
 */
#include "model/fray-model-private.h"

#include "base/fray-json-node.h"
#include "base/fray-language.h"
#include "model/fray-texts.h"

/* What a whole number reads as when it is left out. */
#define LEFT_OUT (-1)
/* A double holds every whole number up to this. */
#define LARGEST_WHOLE (G_GINT64_CONSTANT (1) << 53)

typedef enum {
  TYPE_STRING,
  TYPE_TEXT, /* A string, in the user's language. */
  TYPE_STRINGS,
  TYPE_BOOLEAN,
  TYPE_NUMBER,
  TYPE_WHOLE,
  TYPE_ROWS,
  TYPE_PARAMETERS,
  TYPE_JSON,
} PropertyType;

static PropertyType
type_of (const FrayField *field)
{
  switch (field->kind) {
  case FRAY_FIELD_ID:
  case FRAY_FIELD_NAME:
  case FRAY_FIELD_STRING:
  case FRAY_FIELD_WORD:
  case FRAY_FIELD_REF:
  case FRAY_FIELD_TYPE:
  case FRAY_FIELD_FORMULA:
    return TYPE_STRING;
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    return TYPE_TEXT;
  case FRAY_FIELD_NAMES:
  case FRAY_FIELD_REFS:
  case FRAY_FIELD_STEPS:
    return TYPE_STRINGS;
  case FRAY_FIELD_BOOL:
    return TYPE_BOOLEAN;
  case FRAY_FIELD_NUMBER:
    return TYPE_NUMBER;
  case FRAY_FIELD_WHOLE:
    return TYPE_WHOLE;
  case FRAY_FIELD_ROWS:
    return TYPE_ROWS;
  default:
    return fray_field_holds_parameters (field) ? TYPE_PARAMETERS : TYPE_JSON;
  }
}

/* NULL for a property that the row's shape lacks, such as the id of a trigger. */
static const FrayField *
field_of (FrayRow *row, GParamSpec *spec)
{
  g_autofree char *key = g_strdelimit (g_strdup (spec->name), "-", '_');

  return fray_shape_field (fray_row_get_shape (row), key);
}

/* Reading */

/* A row's tags are added to those of its ancestors, and its steps may stand for another rule than theirs. So
 * for these, an ancestor's value would not be the row's. */
static gboolean
reads_as_ancestor (const FrayField *field)
{
  return !field->not_inherited && field->kind != FRAY_FIELD_STEPS && !g_str_equal (field->key, "tags");
}

/* What the row gives, or else inherits, or else has by default. Borrowed, or NULL. */
static FrayValue *
effective_value (const FrayLineage *lineage, const FrayShape *shape, const FrayField *field)
{
  FrayValue *value = fray_lineage_get_own (lineage, shape, field->key);

  if (!value && reads_as_ancestor (field))
    value = fray_lineage_get (lineage, field->key);
  if (!value && g_str_equal (field->key, "name"))
    value = fray_lineage_get_own (lineage, shape, "id");
  return value ? value : fray_field_default (field);
}

static GStrv
to_strings (FrayValue *list)
{
  g_autoptr (GStrvBuilder) strings = g_strv_builder_new ();

  FRAY_VALUE_EACH (item, list)
    if (fray_value_string (item))
      g_strv_builder_add (strings, fray_value_string (item));
  return g_strv_builder_end (strings);
}

static gint64
to_whole (const FrayValue *value)
{
  double number = fray_value_number (value, LEFT_OUT);

  return number >= 0 && number <= (double) LARGEST_WHOLE ? (gint64) number : LEFT_OUT;
}

void
fray_row_get_field_property (GObject *object, guint id, GValue *result, GParamSpec *spec)
{
  FrayRow *row = FRAY_ROW (object);
  const FrayField *field = field_of (row, spec);

  if (!field)
    return;

  FrayValue *value = effective_value (fray_row_get_lineage (row), fray_row_get_shape (row), field);
  switch (type_of (field)) {
  case TYPE_STRING:
    g_value_take_string (result, fray_literal_to_text (value));
    break;
  case TYPE_TEXT:
    g_value_set_string (result, fray_value_text (value, NULL));
    break;
  case TYPE_STRINGS:
    g_value_take_boxed (result, to_strings (value));
    break;
  case TYPE_BOOLEAN:
    g_value_set_boolean (result, fray_value_bool (value));
    break;
  case TYPE_NUMBER:
    g_value_set_double (result, fray_value_number (value, 0));
    break;
  case TYPE_WHOLE:
    g_value_set_int64 (result, to_whole (value));
    break;
  case TYPE_ROWS:
    g_value_set_object (result, fray_row_get_list (row, field->key));
    break;
  case TYPE_PARAMETERS:
    g_value_set_object (result, fray_row_get_parameters (row, field->key));
    break;
  case TYPE_JSON:
    g_value_take_boxed (result, value ? fray_value_to_json_node (value) : NULL);
    break;
  }
}

/* Whether a property reads the same from both values. */
static gboolean
reads_the_same (const FrayField *field, const FrayValue *one, const FrayValue *other)
{
  switch (type_of (field)) {
  case TYPE_STRING: {
    g_autofree char *one_text = fray_literal_to_text (one);
    g_autofree char *other_text = fray_literal_to_text (other);
    return g_strcmp0 (one_text, other_text) == 0;
  }
  case TYPE_TEXT:
    return g_strcmp0 (fray_value_text (one, NULL), fray_value_text (other, NULL)) == 0;
  case TYPE_STRINGS:
    return fray_value_equal (one, other) || fray_value_length (one) + fray_value_length (other) == 0;
  case TYPE_BOOLEAN:
    return fray_value_bool (one) == fray_value_bool (other);
  case TYPE_ROWS:
  case TYPE_PARAMETERS:
    /* The list stays the same object, and tells of its own changes. */
    return TRUE;
  default:
    return fray_value_equal (one, other);
  }
}

GParamSpec *
fray_row_find_changed_property (FrayRow *row, const FrayField *field, const FrayLineage *before,
                                const FrayLineage *after)
{
  const FrayShape *shape = fray_row_get_shape (row);

  if (reads_the_same (field, effective_value (before, shape, field), effective_value (after, shape, field)))
    return NULL;
  return g_object_class_find_property (G_OBJECT_GET_CLASS (row), field->key);
}

/* Setting */

/* The language that @text is read in, where it has one of the user's. Otherwise the best of the pack's. */
static char *
language_to_set (FrayValue *root, const FrayValue *text)
{
  for (const char *const *language = fray_language_names (); *language; language++)
    if (fray_value_get (text, *language))
      return g_strdup (*language);
  return fray_languages_pick (root);
}

static FrayValue *
from_string (const char *text)
{
  g_autofree char *valid = text ? g_utf8_make_valid (text, -1) : NULL;

  return valid ? fray_value_new_string (valid) : NULL;
}

static FrayValue *
from_text (FrayRow *row, const FrayField *field, const char *words)
{
  FrayValue *root = fray_row_get_root (row);
  FrayValue *text = fray_row_lookup (row, field->key);
  g_autofree char *language = language_to_set (root, text);

  return fray_text_with (root, text, language, from_string (words));
}

static FrayValue *
from_strings (const char *const *strings)
{
  FrayValue *list = strings ? fray_value_new_list () : NULL;

  for (guint i = 0; strings && strings[i]; i++)
    fray_value_append (list, from_string (strings[i]));
  return list;
}

/* "No" is written only where it overrides a "yes". */
static FrayValue *
from_boolean (FrayRow *row, const FrayField *field, gboolean truth)
{
  if (truth || fray_value_bool (fray_row_get_inherited (row, field->key)))
    return fray_value_new_bool (truth);
  return NULL;
}

/* What is to stand in the pack for @given; NULL to leave the key out, or with @error. */
static FrayValue *
from_property (FrayRow *row, const FrayField *field, const GValue *given, GError **error)
{
  switch (type_of (field)) {
  case TYPE_STRING:
    return from_string (g_value_get_string (given));
  case TYPE_TEXT:
    return from_text (row, field, g_value_get_string (given));
  case TYPE_STRINGS:
    return from_strings (g_value_get_boxed (given));
  case TYPE_BOOLEAN:
    return from_boolean (row, field, g_value_get_boolean (given));
  case TYPE_NUMBER:
    return fray_value_new_number (g_value_get_double (given));
  case TYPE_WHOLE:
    if (g_value_get_int64 (given) == LEFT_OUT)
      return NULL;
    return fray_value_new_number ((double) g_value_get_int64 (given));
  default:
    return g_value_get_boxed (given) ? fray_value_from_json_node (g_value_get_boxed (given), error) : NULL;
  }
}

static void
set_field (FrayRow *row, const FrayField *field, const GValue *given, GError **error)
{
  g_autoptr (FrayValue) value = from_property (row, field, given, error);
  FrayValue *present = effective_value (fray_row_get_lineage (row), fray_row_get_shape (row), field);

  /* A two-way binding writes back what it has read, and that must be no edit. */
  if (*error || (value && reads_the_same (field, present, value)))
    return;
  fray_row_set (row, field->key, g_steal_pointer (&value));
}

static void
set_field_property (GObject *object, guint id, const GValue *given, GParamSpec *spec)
{
  FrayRow *row = FRAY_ROW (object);
  const FrayField *field = field_of (row, spec);
  g_autoptr (GError) error = NULL;

  g_return_if_fail (field != NULL);
  g_return_if_fail (fray_row_get_pack (row) != NULL);

  if (g_str_equal (field->key, "id"))
    fray_row_rename (row, g_value_get_string (given), &error);
  else
    set_field (row, field, given, &error);
  if (error)
    g_warning ("Cannot set %s:%s: %s", G_OBJECT_TYPE_NAME (row), spec->name, error->message);
}

/* Installing */

static GParamSpec *
property_new (const FrayField *field)
{
  /* GObject spells the name with - for _. */
  const char *name = field->key;
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY;

  switch (type_of (field)) {
  case TYPE_STRING:
  case TYPE_TEXT:
    return g_param_spec_string (name, field->title, field->help, NULL, flags);
  case TYPE_STRINGS:
    return g_param_spec_boxed (name, field->title, field->help, G_TYPE_STRV, flags);
  case TYPE_BOOLEAN:
    return g_param_spec_boolean (name, field->title, field->help, FALSE, flags);
  case TYPE_NUMBER:
    return g_param_spec_double (name, field->title, field->help, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  case TYPE_WHOLE:
    return g_param_spec_int64 (name, field->title, field->help, LEFT_OUT, LARGEST_WHOLE, LEFT_OUT, flags);
  case TYPE_ROWS:
  case TYPE_PARAMETERS:
    return g_param_spec_object (name, field->title, field->help, G_TYPE_LIST_MODEL, G_PARAM_READABLE);
  default:
    return g_param_spec_boxed (name, field->title, field->help, JSON_TYPE_NODE, flags);
  }
}

static gboolean
all_have_key (const char *const *tables, const char *key)
{
  for (guint i = 0; tables[i]; i++)
    if (!fray_shape_field (fray_schema_table (tables[i]), key))
      return FALSE;
  return TRUE;
}

void
fray_row_class_install_fields (gpointer row_class, const char *const *tables)
{
  GObjectClass *object_class = row_class;
  guint id = 1;

  object_class->get_property = fray_row_get_field_property;
  object_class->set_property = set_field_property;
  for (const FrayField *field = fray_schema_table (tables[0])->fields; field->key; field++)
    if (all_have_key (tables, field->key) && !g_object_class_find_property (object_class, field->key))
      g_object_class_install_property (object_class, id++, property_new (field));
}
