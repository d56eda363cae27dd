/* Copies between Fray's values and json-glib's nodes. */
#include "base/fray-json-node.h"

#include "base/fray-error.h"
#include "base/fray-json.h"

#include <glib/gi18n.h>
#include <math.h>

/* Up to this size, a double holds every whole number. */
#define LARGEST_EXACT 0x1p53

static JsonNode *
number_to_node (double number)
{
  if (number == floor (number) && fabs (number) <= LARGEST_EXACT)
    return json_node_init_int (json_node_alloc (), (gint64) number);
  return json_node_init_double (json_node_alloc (), number);
}

static JsonNode *
list_to_node (const FrayValue *list)
{
  g_autoptr (JsonArray) array = json_array_sized_new (fray_value_length (list));

  for (guint i = 0; i < fray_value_length (list); i++)
    json_array_add_element (array, fray_value_to_json_node (fray_value_at (list, i)));
  return json_node_init_array (json_node_alloc (), array);
}

static JsonNode *
map_to_node (const FrayValue *map)
{
  g_autoptr (JsonObject) object = json_object_new ();

  for (guint i = 0; i < fray_value_length (map); i++)
    json_object_set_member (object, fray_value_key_at (map, i),
                            fray_value_to_json_node (fray_value_at (map, i)));
  return json_node_init_object (json_node_alloc (), object);
}

JsonNode *
fray_value_to_json_node (const FrayValue *value)
{
  if (!value)
    return NULL;
  switch (fray_value_kind (value)) {
  case FRAY_VALUE_BOOL:
    return json_node_init_boolean (json_node_alloc (), fray_value_bool (value));
  case FRAY_VALUE_NUMBER:
    return number_to_node (fray_value_number (value, 0));
  case FRAY_VALUE_STRING:
    return json_node_init_string (json_node_alloc (), fray_value_string (value));
  case FRAY_VALUE_LIST:
    return list_to_node (value);
  case FRAY_VALUE_MAP:
    return map_to_node (value);
  default:
    return json_node_new (JSON_NODE_NULL);
  }
}

static FrayValue *copy_node (JsonNode *node, guint depth, GError **error);

static gboolean
check_text (const char *text, GError **error)
{
  if (g_utf8_validate (text, -1, NULL))
    return TRUE;
  g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_SYNTAX, _ ("this text is not UTF-8"));
  return FALSE;
}

static FrayValue *
copy_scalar (JsonNode *node, GError **error)
{
  switch (json_node_get_value_type (node)) {
  case G_TYPE_BOOLEAN:
    return fray_value_new_bool (json_node_get_boolean (node));
  case G_TYPE_STRING: {
    const char *text = json_node_get_string (node) ? json_node_get_string (node) : "";
    return check_text (text, error) ? fray_value_new_string (text) : NULL;
  }
  case G_TYPE_INT64:
  case G_TYPE_DOUBLE:
    if (isfinite (json_node_get_double (node)))
      return fray_value_new_number (json_node_get_double (node));
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("this number is too large"));
    return NULL;
  default:
    return fray_value_new_null ();
  }
}

static FrayValue *
copy_array (JsonArray *array, guint depth, GError **error)
{
  g_autoptr (FrayValue) list = fray_value_new_list ();

  for (guint i = 0; array && i < json_array_get_length (array); i++)
    if (!fray_value_append (list, copy_node (json_array_get_element (array, i), depth + 1, error)))
      return NULL;
  return g_steal_pointer (&list);
}

static FrayValue *
copy_object (JsonObject *object, guint depth, GError **error)
{
  g_autoptr (FrayValue) map = fray_value_new_map ();
  g_autoptr (GList) keys = object ? json_object_get_members (object) : NULL;

  for (const GList *key = keys; key; key = key->next) {
    JsonNode *member = json_object_get_member (object, key->data);
    if (!check_text (key->data, error) ||
        !fray_value_add (map, g_intern_string (key->data), copy_node (member, depth + 1, error)))
      return NULL;
  }
  return g_steal_pointer (&map);
}

/* @depth is how many containers are around @node. */
static FrayValue *
copy_node (JsonNode *node, guint depth, GError **error)
{
  if (!JSON_NODE_HOLDS_OBJECT (node) && !JSON_NODE_HOLDS_ARRAY (node))
    return copy_scalar (node, error);
  if (depth >= FRAY_JSON_MAX_DEPTH) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("this is nested more than %d deep"),
                 FRAY_JSON_MAX_DEPTH);
    return NULL;
  }
  if (JSON_NODE_HOLDS_ARRAY (node))
    return copy_array (json_node_get_array (node), depth, error);
  return copy_object (json_node_get_object (node), depth, error);
}

FrayValue *
fray_value_from_json_node (JsonNode *node, GError **error)
{
  return copy_node (node, 0, error);
}
