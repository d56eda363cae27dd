/* The search walks the whole pack beside its schema, so that the words of the format do not match. */
#include "model/fray-search.h"

#include "model/fray-route-text.h"
#include "syntax/fray-pack-tree.h"

typedef struct {
  char *wanted;
  GString *route;
  GPtrArray *rows, *others;
} Search;

static gboolean
holds (Search *search, const char *text)
{
  g_autofree char *folded = text ? g_utf8_casefold (text, -1) : NULL;
  return folded && strstr (folded, search->wanted);
}

static gboolean
is_named (Search *search, FrayValue *row)
{
  FRAY_VALUE_EACH (name, fray_value_get (row, "name"))
    if (holds (search, fray_value_string (name)))
      return TRUE;
  return holds (search, fray_value_get_string (row, "id")) || holds (search, fray_value_name (row));
}

static void
add_match (Search *search, GPtrArray *matches, const char *text)
{
  fray_problems_add (matches, FALSE, search->route->str, 0, g_strdup (text ? text : ""));
}

/* The bytes of @line before what is wanted. Folding the case may change a letter's length. */
static guint
find_column (Search *search, const char *line)
{
  g_autofree char *folded = g_utf8_casefold (line, -1);
  gssize left = strstr (folded, search->wanted) - folded;
  const char *letter = line;

  for (; *letter && left > 0; letter = g_utf8_next_char (letter)) {
    g_autofree char *one = g_utf8_casefold (letter, g_utf8_next_char (letter) - letter);
    left -= (gssize) strlen (one);
  }
  return (guint) (letter - line);
}

/* Steps and parameters are searched line by line, as they are written. */
static void
visit_text (Search *search, const FrayPlace *place)
{
  g_autofree char *text = fray_written_to_text (place->field, place->value);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint start = 0;

  for (guint i = 0; lines[i]; i++) {
    if (holds (search, lines[i])) {
      g_autofree char *route =
        fray_route_at_byte (search->route->str, start + find_column (search, lines[i]));
      fray_problems_add (search->others, FALSE, route, 0, g_strstrip (g_strdup (lines[i])));
    }
    start += strlen (lines[i]) + 1;
  }
}

/* @key is given when it is a name that the pack chose, and not a word of the format. */
static void
visit (Search *search, const FrayPlace *place, const char *key, guint depth)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean is_number = fray_value_kind (place->value) == FRAY_VALUE_NUMBER,
           is_row = depth == 2 && place->shape;
  const char *text = is_number ? fray_number_format (fray_value_number (place->value, 0), buffer)
                               : fray_value_string (place->value);
  gsize length = search->route->len;

  if (place->field && fray_field_is_written (place->field)) {
    visit_text (search, place);
    return;
  }
  if (is_row && is_named (search, place->value))
    add_match (search, search->rows, fray_row_value_id (place->value));
  else if (holds (search, key) || (is_number ? g_str_equal (text, search->wanted) : holds (search, text)))
    add_match (search, search->others, text);

  FRAY_VALUE_EACH (value, place->value) {
    const char *part = fray_value_key_at (place->value, value_index);
    if (is_row && (g_strcmp0 (part, "id") == 0 || g_strcmp0 (part, "name") == 0))
      continue;
    if (part)
      g_string_append_printf (search->route, "%s%s", length ? "." : "", part);
    else
      g_string_append_printf (search->route, ".#%u", value_index);

    FrayPlace child = fray_place_child (place, part, value);
    gboolean is_language =
      place->field && (place->field->kind == FRAY_FIELD_TEXT || place->field->kind == FRAY_FIELD_MESSAGE);
    visit (search, &child, child.field || is_language ? NULL : part, depth + 1);
    g_string_truncate (search->route, length);
  }
}

GPtrArray *
fray_search (FrayValue *root, const char *text)
{
  g_autofree char *wanted = g_strstrip (g_utf8_casefold (text, -1));
  g_autoptr (GString) route = g_string_new (NULL);
  Search search = { wanted, route, fray_problems_new (), fray_problems_new () };
  FrayPlace place = fray_place_root (root);

  if (*wanted)
    visit (&search, &place, NULL, 0);
  g_ptr_array_extend_and_steal (search.rows, search.others);
  return search.rows;
}
