/* What the schema says of a value, and small facts about fields, ids and stats. */
#include "schema/fray-place.h"

FrayPlace
fray_place_root (FrayValue *pack)
{
  return (FrayPlace){ .value = pack, .shape = fray_schema_pack () };
}

FrayPlace
fray_place_child (const FrayPlace *parent, const char *key, FrayValue *child)
{
  FrayPlace place = { .value = child };
  if (parent->shape)
    place.field = fray_shape_field (parent->shape, key);
  else if (parent->field && parent->field->kind == FRAY_FIELD_ROWS)
    place.shape = parent->field->shape;
  else if (parent->field && parent->field->kind == FRAY_FIELD_STEPS)
    place.shape = fray_schema_verb (fray_value_get_string (child, "do"));
  if (place.field && place.field->kind == FRAY_FIELD_ROW)
    place.shape = place.field->shape;
  return place;
}

gboolean
fray_field_is_list (const FrayField *field)
{
  switch (field->kind) {
  case FRAY_FIELD_NAMES:
  case FRAY_FIELD_STRINGS:
  case FRAY_FIELD_TEXTS:
  case FRAY_FIELD_MESSAGES:
  case FRAY_FIELD_REFS:
  case FRAY_FIELD_FORMULAS:
  case FRAY_FIELD_STEPS:
  case FRAY_FIELD_ROWS:
    return TRUE;
  default:
    return FALSE;
  }
}

const char *
fray_field_table (const FrayField *field)
{
  switch (field->kind) {
  case FRAY_FIELD_REF:
  case FRAY_FIELD_REFS:
  case FRAY_FIELD_COUNTS:
  case FRAY_FIELD_LEGEND:
    return field->detail;
  case FRAY_FIELD_STATS:
  case FRAY_FIELD_CURVES:
    return "stats";
  case FRAY_FIELD_ZONES:
    return "zones";
  default:
    return NULL;
  }
}

gboolean
fray_key_is_users (const char *key)
{
  return key && key[0] == 'x' && key[1] == '-';
}

gboolean
fray_id_is_valid (const char *id)
{
  for (const char *at = id; at && *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    if (letter != '_' && !g_unichar_isalnum (letter) && !g_unichar_ismark (letter))
      return FALSE;
  }
  return id && *id;
}

char *
fray_id_stem (const char *name)
{
  g_autofree char *normal = g_utf8_normalize (name, -1, G_NORMALIZE_NFKC);
  GString *stem = g_string_new (NULL);
  gboolean gap = FALSE;

  for (const char *at = normal; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    gboolean kept = g_unichar_isalnum (letter) || g_unichar_ismark (letter);
    if (kept && gap && stem->len > 0)
      g_string_append_c (stem, '_');
    if (kept)
      g_string_append_unichar (stem, g_unichar_tolower (letter));
    gap = !kept;
  }
  /* A formula could not name an id that begins with a digit. */
  if (g_ascii_isdigit (stem->str[0]))
    g_string_prepend_c (stem, '_');
  if (stem->len == 0)
    g_string_append (stem, "row");
  return g_string_free (stem, FALSE);
}

const char *
fray_row_value_id (const FrayValue *row)
{
  return fray_value_kind (row) == FRAY_VALUE_MAP ? fray_value_get_string (row, "id")
                                                 : fray_value_string (row);
}

const char *
fray_stat_value_owner (const FrayValue *stat)
{
  return fray_schema_word (fray_value_get (stat, "owner"), "stats.owner");
}

gboolean
fray_stat_is_given (FrayValue *stat, const char *owner)
{
  return fray_value_get_string (stat, "id") && g_str_equal (fray_stat_value_owner (stat), owner) &&
         !fray_value_get (stat, "formula");
}

FrayFieldKind
fray_field_item_kind (FrayFieldKind kind)
{
  switch (kind) {
  case FRAY_FIELD_NAMES:
    return FRAY_FIELD_NAME;
  case FRAY_FIELD_STRINGS:
    return FRAY_FIELD_STRING;
  case FRAY_FIELD_TEXTS:
    return FRAY_FIELD_TEXT;
  case FRAY_FIELD_MESSAGES:
    return FRAY_FIELD_MESSAGE;
  case FRAY_FIELD_REFS:
  case FRAY_FIELD_LEGEND:
    return FRAY_FIELD_REF;
  case FRAY_FIELD_COUNTS:
    return FRAY_FIELD_WHOLE;
  case FRAY_FIELD_TYPES:
    return FRAY_FIELD_TYPE;
  case FRAY_FIELD_FORMULAS:
  case FRAY_FIELD_BINDINGS:
    return FRAY_FIELD_FORMULA;
  case FRAY_FIELD_LITERALS:
  case FRAY_FIELD_STATS:
    return FRAY_FIELD_LITERAL;
  case FRAY_FIELD_ZONES:
    return FRAY_FIELD_NAMES;
  case FRAY_FIELD_CURVES:
    return FRAY_FIELD_CURVE;
  default:
    return kind;
  }
}

const char *
fray_stat_value_label (const FrayValue *stat, double number)
{
  FrayValue *labels = fray_value_get (stat, "labels");

  if (!(number >= 1 && number <= fray_value_length (labels)) || number != (guint) number)
    return NULL;
  return fray_value_string (fray_value_at (labels, (guint) number - 1));
}
