/* Prints the JSON Schema of packs, made from the description that Fray itself reads. */
#include "base/fray-json.h"
#include "base/fray-system.h"
#include "schema/fray-literal.h"
#include "schema/fray-place.h"

#include <stdio.h>

/* Formats JSON in which ' stands for ", and parses it. */
G_GNUC_PRINTF (1, 2)
static FrayValue *
make (const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdelimit (g_strdup_vprintf (format, arguments), "'", '"');
  va_end (arguments);
  FrayValue *value = fray_json_parse_text (text, &error);
  if (!value)
    g_error ("%s: %s", text, error->message);
  return value;
}

static FrayValue *
refer_to (const char *name)
{
  return make ("{'$ref': '#/$defs/%s'}", name);
}

/* Both take @item. */
static FrayValue *
list_of (FrayValue *item)
{
  FrayValue *schema = make ("{'type': 'array'}");
  fray_value_add (schema, "items", item);
  return schema;
}

static FrayValue *
map_of (FrayValue *item)
{
  FrayValue *schema = make ("{'type': 'object', 'patternProperties': {'^x-': true}}");
  fray_value_add (schema, "additionalProperties", item);
  return schema;
}

/* Takes the schema of a @list, and allows a string in its place. */
static FrayValue *
or_text (FrayValue *list)
{
  fray_value_put (list, "type", make ("['array', 'string']"));
  return list;
}

static FrayValue *describe_shape (const FrayShape *shape, FrayValue *definitions);

static FrayValue *
describe_words (const char *words)
{
  g_auto (GStrv) each = g_strsplit (words, " ", -1);
  g_autofree char *joined = g_strjoinv ("', '", each);
  return make ("{'enum': ['%s']}", joined);
}

static FrayValue *
describe_field (const FrayField *field, FrayValue *definitions)
{
  FrayField item = { .kind = fray_field_item_kind (field->kind),
                     .detail = fray_field_item_detail (field->kind) };

  if (field->kind == FRAY_FIELD_STRINGS && field->detail)
    return list_of (make ("{'type': ['boolean', 'string'], 'pattern': '^([^:]+: *)?(yes|no|true|false)$'}"));
  if (field->kind == FRAY_FIELD_ANY && field->detail)
    return list_of (
      make ("{'type': ['integer', 'string'], 'pattern': '^( *[-+]?[0-9]+([.]0*)? *|[^:]+:.+)$'}"));
  if (item.kind != field->kind)
    return (fray_field_is_list (field) ? list_of : map_of) (describe_field (&item, definitions));
  switch (field->kind) {
  case FRAY_FIELD_ID:
  case FRAY_FIELD_REF:
    return refer_to ("id");
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    return refer_to ("text");
  case FRAY_FIELD_NUMBER:
    return refer_to ("number");
  case FRAY_FIELD_WHOLE:
    return refer_to ("whole");
  case FRAY_FIELD_FORMULA:
    return refer_to ("scalar");
  case FRAY_FIELD_CURVE:
    return make ("{'type': ['string', 'number', 'object'], 'patternProperties': {'^x-': true, "
                 "'^[1-9][0-9]*$': {'$ref': '#/$defs/number'}}, 'additionalProperties': false}");
  case FRAY_FIELD_LITERAL:
    if (!field->detail)
      return refer_to ("scalar");
    return refer_to (fray_literal_largest_kind (field->detail) == FRAY_VALUE_MAP ? "stat_value" : "literal");
  case FRAY_FIELD_BOOL:
    return make ("{'type': 'boolean'}");
  case FRAY_FIELD_WORD:
    return describe_words (field->detail);
  case FRAY_FIELD_STEPS:
    return or_text (list_of (refer_to ("step")));
  case FRAY_FIELD_CELL:
    return make ("{'type': 'array', 'items': {'$ref': '#/$defs/whole'}, 'minItems': 2, 'maxItems': 2}");
  case FRAY_FIELD_ROW:
  case FRAY_FIELD_ROWS:
    if (!fray_value_get (definitions, field->shape->name))
      fray_value_add (definitions, field->shape->name, describe_shape (field->shape, definitions));
    if (field->kind == FRAY_FIELD_ROW)
      return refer_to (field->shape->name);
    if (field->shape->positional)
      return or_text (list_of (refer_to (field->shape->name)));
    return list_of (refer_to (field->shape->name));
  case FRAY_FIELD_ANY:
    return fray_value_new_map ();
  default:
    return make ("{'type': 'string'}");
  }
}

static FrayValue *
describe_shape (const FrayShape *shape, FrayValue *definitions)
{
  FrayValue *schema = map_of (shape->open ? refer_to ("scalar") : fray_value_new_bool (FALSE));

  fray_value_insert_at (schema, 0, "description", fray_value_new_string (shape->help));
  if (shape->shorthand)
    fray_value_put (schema, "type", make ("['object', 'string']"));
  FrayValue *required = fray_value_add (schema, "required", fray_value_new_list ());
  FrayValue *properties = fray_value_add (schema, "properties", fray_value_new_map ());
  for (const FrayField *field = shape->fields; field->key; field++) {
    FrayValue *property = fray_value_add (properties, field->key, describe_field (field, definitions));
    fray_value_add_string (property, "title", field->title);
    fray_value_add_string (property, "description", field->help);
    if (field->default_text)
      fray_value_add (property, "default", fray_value_ref (fray_field_default (field)));
    if (field->required)
      fray_value_append (required, fray_value_new_string (field->key));
  }
  return schema;
}

/* A step that is a map has the shape of its verb, or else that of a call. */
static FrayValue *
describe_step_map (FrayValue *definitions)
{
  FrayValue *step = make ("{'type': 'object', 'required': ['do'], 'allOf': []}");
  FrayValue *cases = fray_value_get (step, "allOf");
  FrayValue *call = make ("{'if': {'properties': {'do': {'enum': []}}}}");
  FrayValue *built_in = fray_value_get (fray_value_get (fray_value_get (call, "if"), "properties"), "do");

  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++) {
    FrayValue *branch =
      fray_value_append (cases, make ("{'if': {'properties': {'do': {'const': '%s'}}}}", verb->name));
    fray_value_add (branch, "then", describe_shape (verb, definitions));
    fray_value_append (fray_value_get (built_in, "enum"), fray_value_new_string (verb->name));
  }
  fray_value_add (fray_value_append (cases, call), "else",
                  describe_shape (fray_schema_verb (NULL), definitions));
  return step;
}

/* Adds each map of properties to @spread, to give every property a line. */
static void
find_properties (FrayValue *schema, GHashTable *spread)
{
  if (fray_value_get (schema, "description") && fray_value_get (schema, "properties"))
    g_hash_table_add (spread, fray_value_get (schema, "properties"));
  FRAY_VALUE_EACH (child, schema)
    find_properties (child, spread);
}

int
main (void)
{
  FrayValue *definitions = make (
    "{'id': {'type': 'string', 'pattern': '^([A-Za-z0-9_]|[^\\\\x00-\\\\x7f])+$'},"
    "'text': {'type': ['string', 'object'], 'patternProperties': {'^x-': true}, "
    "'additionalProperties': {'type': 'string'}},"
    "'number': {'type': ['number', 'string'], 'pattern': '^ *[-+]?[0-9.]+([eE][-+]?[0-9]+)?%%? *$'},"
    "'whole': {'type': ['integer', 'string'], 'minimum': 0, 'pattern': '^ *[0-9]+([.]0*)? *$'},"
    "'scalar': {'type': ['string', 'number', 'boolean']},"
    "'literal': {'type': ['string', 'number', 'boolean', 'array'], 'items': {'$ref': '#/$defs/literal'}},"
    "'stat_value': {'type': ['string', 'number', 'boolean', 'array', 'object'], "
    "'items': {'$ref': '#/$defs/literal'}, 'patternProperties': {'^x-': true}, "
    "'additionalProperties': {'$ref': '#/$defs/literal'}}}");
  g_autoptr (FrayValue) schema = describe_shape (fray_schema_pack (), definitions);
  g_autoptr (GHashTable) spread = g_hash_table_new (NULL, NULL);

  fray_value_add (definitions, "step",
                  make ("{'description': 'A line of text, or a map', 'if': {'not': {'type': 'string'}}, "
                        "'then': {'$ref': '#/$defs/step_map'}}"));
  fray_value_add (definitions, "step_map", describe_step_map (definitions));
  fray_value_add_number (fray_value_get (fray_value_get (schema, "properties"), "version"), "maximum",
                         FRAY_PACK_VERSION);
  fray_value_insert_at (schema, 0, "$schema",
                        fray_value_new_string ("https://json-schema.org/draft/2020-12/schema"));
  fray_value_insert_at (schema, 1, "title", fray_value_new_string ("Fray pack"));
  fray_value_add (fray_value_get (schema, "properties"), "$schema", make ("{'type': 'string'}"));
  fray_value_add (schema, "$defs", definitions);
  find_properties (schema, spread);
  g_autofree char *text = fray_json_write_spread (schema, spread, NULL);
  fray_system_prepare_streams ();
  return fputs (text, stdout) < 0;
}
