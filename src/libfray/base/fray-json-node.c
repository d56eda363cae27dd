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

/* json-glib's generator takes these on trust: it would write "inf", and would never finish a tree that holds
 * itself. @depth is how many containers are around @node. */
static gboolean
check_node (JsonNode *node, guint depth, GError **error)
{
  g_autoptr (GList) children = NULL;

  if (JSON_NODE_HOLDS_OBJECT (node) && json_node_get_object (node))
    children = json_object_get_values (json_node_get_object (node));
  else if (JSON_NODE_HOLDS_ARRAY (node) && json_node_get_array (node))
    children = json_array_get_elements (json_node_get_array (node));
  else if (JSON_NODE_HOLDS_VALUE (node) && !isfinite (json_node_get_double (node))) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("this number is too large"));
    return FALSE;
  }
  if (children && depth >= FRAY_JSON_MAX_DEPTH) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("this is nested more than %d deep"),
                 FRAY_JSON_MAX_DEPTH);
    return FALSE;
  }
  for (const GList *child = children; child; child = child->next)
    if (!check_node (child->data, depth + 1, error))
      return FALSE;
  return TRUE;
}

FrayValue *
fray_value_from_json_node (JsonNode *node, GError **error)
{
  if (!check_node (node, 0, error))
    return NULL;
  /* By way of text, so that a node meets the same checks as a file. */
  g_autofree char *text = json_to_string (node, FALSE);
  return fray_json_parse_text (text, error);
}
