#include "schema/fray-literal.h"

#include "base/fray-json.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

#define LIST_OF "list of "

FrayValueKind
fray_literal_largest_kind (const char *detail)
{
  if (!detail)
    return FRAY_VALUE_STRING;
  return g_str_equal (detail, "map") ? FRAY_VALUE_MAP : FRAY_VALUE_LIST;
}

const char *
fray_field_item_detail (FrayFieldKind kind)
{
  if (kind == FRAY_FIELD_STATS)
    return "map";
  return kind == FRAY_FIELD_LITERALS ? "list" : NULL;
}

static FrayValue *
parse_member (const char *text)
{
  g_autoptr (FrayValue) value = fray_json_parse_text (text, NULL);
  FrayValueKind kind = fray_value_kind (value);

  if (kind == FRAY_VALUE_NULL || kind >= FRAY_VALUE_LIST)
    return fray_value_new_string (text);
  fray_value_set_line (value, 0);
  return g_steal_pointer (&value);
}

FrayValue *
fray_literal_parse_list (const char *text)
{
  g_autofree char *copy = g_strstrip (g_strdup (text));
  char *inside = copy;
  FrayValue *list = fray_value_new_list ();

  if (*copy == '[' && g_str_has_suffix (copy, "]")) {
    copy[strlen (copy) - 1] = '\0';
    inside++;
  }
  g_auto (GStrv) members = g_regex_split_simple ("[,，、]", inside, 0, 0);
  for (char **member = members; *member; member++)
    if (*g_strstrip (*member))
      fray_value_append (list, parse_member (*member));
  return list;
}

FrayValue *
fray_literal_members (FrayValue *literal)
{
  const char *text = fray_value_string (literal);

  if (fray_value_kind (literal) == FRAY_VALUE_LIST)
    return fray_value_ref (literal);
  if (text && *text == '[')
    return fray_literal_parse_list (text);

  FrayValue *list = fray_value_new_list ();
  fray_value_append (list, fray_value_ref (literal));
  return list;
}

const char *
fray_type_text_member (const char *type)
{
  return type && g_str_has_prefix (type, LIST_OF) ? type + strlen (LIST_OF) : NULL;
}

FrayValue *
fray_type_text_values (FrayValue *pack, const char *type)
{
  FrayValue *choice = fray_value_find (fray_value_get (pack, "choices"), type);

  return fray_value_get (choice ? choice : fray_value_find (fray_value_get (pack, "stats"), type), "values");
}

FrayValue *
fray_stat_value_parts (FrayValue *pack, const FrayValue *stat)
{
  const char *per = fray_value_get_string (stat, "per");

  return per ? fray_type_text_values (pack, per) : NULL;
}

char *
fray_stat_value_part_name (const FrayValue *stat, const FrayValue *part)
{
  const char *name = fray_value_string (part) ? fray_value_string (part) : fray_value_name (part);

  return g_strdup_printf (_ ("%s (%s)"), fray_value_name (stat), name);
}

FrayValue *
fray_literal_part (FrayValue *given, const char *part)
{
  return fray_value_kind (given) == FRAY_VALUE_MAP ? fray_value_get (given, part) : given;
}

FrayValue *
fray_literal_spread (FrayValue *given, FrayValue *parts)
{
  if (fray_value_kind (given) == FRAY_VALUE_MAP)
    return fray_value_copy (given);

  FrayValue *map = fray_value_new_map ();
  FRAY_VALUE_EACH (part, parts)
    if (fray_row_value_id (part))
      fray_value_put (map, fray_row_value_id (part), fray_value_ref (given));
  return map;
}

char *
fray_stat_id_to_path (const char *id)
{
  if (!strchr (id, '[') || !g_str_has_suffix (id, "]"))
    return g_strdup (id);
  return g_strdelimit (g_strndup (id, strlen (id) - 1), "[", '.');
}
