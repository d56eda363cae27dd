/* Values as they cross the public API, where they are json-glib's nodes. */
#pragma once

#include "base/fray-value.h"

#include <json-glib/json-glib.h>

/* A new tree. A whole number becomes an integer, and NULL gives NULL. */
JsonNode *fray_value_to_json_node (const FrayValue *value);
/* Fails on what a file could not hold either, such as an infinite number or too deep a tree. */
FrayValue *fray_value_from_json_node (JsonNode *node, GError **error);
