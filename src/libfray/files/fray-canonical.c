/* A pack's canonical text: in the current version, with known keys in the schema's order, then the others as
 * they stand. */
#include "base/fray-json.h"
#include "files/fray-file.h"
#include "schema/fray-place.h"
#include "syntax/fray-upgrade.h"

/* Each adds to the set @spread the values that take several lines. */
static FrayValue *put_in_order (const FrayPlace *place, GHashTable *spread);

static FrayValue *
order_row (const FrayPlace *place, GHashTable *spread)
{
  FrayValue *row = fray_value_new_map ();

  for (const FrayField *field = place->shape->fields; field->key; field++) {
    FrayPlace child = fray_place_child (place, field->key, fray_value_get (place->value, field->key));
    if (child.value)
      fray_value_add (row, field->key, put_in_order (&child, spread));
  }
  FRAY_VALUE_EACH (child, place->value) {
    const char *key = fray_value_key_at (place->value, child_index);
    if (!fray_shape_field (place->shape, key))
      fray_value_add (row, key, fray_value_ref (child));
  }

  /* Prose makes a row long. Fighters stay a table all the same, one to a line. */
  int description = fray_value_index (row, "description");
  if (description >= 0 && place->shape != fray_schema_table ("fighters")) {
    const char *text = fray_value_string (fray_value_at (row, description));
    g_hash_table_add (spread, row);
    if (text) {
      /* A copy, since the same value may stand elsewhere too. */
      fray_value_replace_at (row, description, fray_value_new_string (text));
      g_hash_table_add (spread, fray_value_at (row, description));
    }
  }
  return row;
}

static gboolean
reads_best_spread (const FrayPlace *place)
{
  switch (place->field->kind) {
  case FRAY_FIELD_FORMULAS:
  case FRAY_FIELD_STEPS:
    return TRUE;
  case FRAY_FIELD_STRINGS:
    /* Those of a board are a picture of it. */
    return g_str_equal (place->field->key, "rows");
  case FRAY_FIELD_ANY:
    return fray_value_kind (fray_value_at (place->value, 0)) == FRAY_VALUE_MAP;
  default:
    return place->field == fray_shape_field (fray_schema_pack (), "constants");
  }
}

static FrayValue *
put_in_order (const FrayPlace *place, GHashTable *spread)
{
  FrayValueKind kind = fray_value_kind (place->value);

  if (place->shape && kind == FRAY_VALUE_MAP)
    return order_row (place, spread);
  if (!place->field || kind < FRAY_VALUE_LIST)
    return fray_value_ref (place->value);

  FrayValue *copy = fray_value_copy (place->value);
  if (reads_best_spread (place))
    g_hash_table_add (spread, copy);
  FRAY_VALUE_EACH (item, place->value) {
    FrayPlace child = fray_place_child (place, NULL, item);
    if (child.shape)
      fray_value_replace_at (copy, item_index, put_in_order (&child, spread));
  }
  return copy;
}

char *
fray_file_pack_text_with_comments (FrayValue *pack, FrayComments *comments)
{
  g_autoptr (GHashTable) spread = g_hash_table_new (NULL, NULL);
  g_autoptr (FrayComments) current_comments = fray_comments_ref (comments);
  g_autoptr (FrayValue) current = fray_pack_upgrade (pack, &current_comments);
  FrayPlace root = fray_place_root (current);
  g_autoptr (FrayValue) ordered = put_in_order (&root, spread);
  g_autoptr (FrayComments) ordered_comments = fray_comments_carry (current_comments, current, ordered);
  return fray_json_write_spread (ordered, spread, ordered_comments);
}

char *
fray_file_pack_text (FrayValue *pack)
{
  return fray_file_pack_text_with_comments (pack, NULL);
}
