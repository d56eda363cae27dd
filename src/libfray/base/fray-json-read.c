/* Reads JSON in two stages. Our scanner checks the text and copies it. Then json-glib parses the copy, and
 * decodes every string and number.
 *
 * The scanner does only what json-glib 1.6 cannot:
 * - It passes over // comments and trailing commas, which json-glib refuses.
 * - It refuses what json-glib would silently misread: 010 as 8, a number past 2^64 as -1, 1e999 as infinity,
 *   "a\u0000b" as "a", "\q" as "q", half a surrogate pair as bad UTF-8, and two values as the first.
 * - It limits nesting, which would overflow json-glib's stack.
 * - It notes each value's line, which a JsonNode lacks, and words its errors in the user's language.
 *
 * json-glib would keep only the last of a repeated key, and keys are half of its cost. So a map is copied as
 * a list of its values, with only those keys that have escapes to decode. A container's items are decoded a
 * few at a time, so json-glib's tree stays small and a cancellation is noticed at once. */
#include "base/fray-comments-private.h"
#include "base/fray-error.h"
#include "base/fray-json.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <math.h>

#define PIECE_SIZE 4096
#define SMALL_MAP 32

/* One for each key and value that is not yet decoded, in order. */
typedef struct {
  const char *at;
  guint line;
  int plain_length;   /* Of a key with no escapes, which the copy leaves out; otherwise -1. */
  FrayValue *decoded; /* When set, the copy has a null in its place. */
} Mark;

typedef struct {
  const char *name, *start, *at, *end; /* The text ends in a NUL. */
  guint line;
  gboolean had_comments;
  GString *copy, *key;
  GHashTable *keys; /* The set of those met. */
  GArray *marks;
  JsonParser *parser;
  GCancellable *cancellable;
  GError **error;
} Reader;

static gboolean
ends_line (const char *at)
{
  return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Takes @message. Always FALSE. */
static gboolean
fail_as (Reader *reader, FrayError code, const char *place, char *message)
{
  guint line = 1, column = 1;
  for (const char *at = reader->start; at < place; at++)
    if (ends_line (at)) {
      line++;
      column = 1;
    } else if (((guchar) *at & 0xc0) != 0x80) {
      column++;
    }
  g_set_error (reader->error, FRAY_ERROR, (int) code, "%u:%u: %s", line, column, message);
  if (reader->name)
    g_prefix_error (reader->error, "%s:", reader->name);
  g_free (message);
  return FALSE;
}

static gboolean
fail (Reader *reader, const char *place, const char *message)
{
  return fail_as (reader, FRAY_ERROR_SYNTAX, place, g_strdup (message));
}

static gboolean
fail_as_not_text (Reader *reader, const char *place)
{
  return fail (reader, place, _ ("this is not UTF-8 or UTF-16 text; save the file as UTF-8"));
}

static gboolean
fail_expecting (Reader *reader, const char *expected)
{
  const char *at = reader->at;
  if (at == reader->end)
    return fail_as (reader, FRAY_ERROR_SYNTAX, at,
                    g_strdup_printf (_ ("expected %s, but the text ends here"), expected));
  gsize length = 0;
  while (length < 24 && (g_ascii_isalnum (at[length]) || at[length] == '_'))
    length++;
  gunichar first = g_utf8_get_char (at);
  g_autofree char *found = g_unichar_isgraph (first)
                             ? g_strndup (at, MAX (length, (gsize) (g_utf8_next_char (at) - at)))
                             : g_strdup_printf ("U+%04X", first);
  return fail_as (reader, FRAY_ERROR_SYNTAX, at,
                  g_strdup_printf (_ ("expected %s, but found “%s”"), expected, found));
}

static gboolean
skip_blanks (Reader *reader)
{
  for (const char *at = reader->at;; at++) {
    if (*at == ' ' || *at == '\t')
      continue;
    if (*at == '\n' || *at == '\r') {
      reader->line += ends_line (at);
    } else if (at[0] == '/' && at[1] == '/') {
      reader->had_comments = TRUE;
      at += strcspn (at, "\r\n") - 1;
    } else if (at[0] == '/' && at[1] == '*') {
      const char *opening = at;
      reader->had_comments = TRUE;
      for (at += 2; *at && !(at[0] == '*' && at[1] == '/'); at++)
        reader->line += ends_line (at);
      if (!*at)
        return fail (reader, opening, _ ("this comment is never closed"));
      at++;
    } else {
      reader->at = at;
      return TRUE;
    }
  }
}

/* The code unit of the \uXXXX at @at, or -1. */
static int
escaped_unit (const char *at)
{
  int unit = 0;
  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value (at[i]);
  }
  return unit;
}

static gboolean
scan_string (Reader *reader)
{
  const char *at = reader->at + 1;
  while (*at != '"') {
    if (!*at || *at == '\n' || *at == '\r')
      return fail (reader, reader->at,
                   _ ("this string is not closed on its line; write \\n for a line break"));
    if ((guchar) *at < ' ')
      return fail (reader, at, _ ("a control character in a string must be escaped, such as \\t for a tab"));
    if (*at != '\\') {
      at++;
      continue;
    }
    if (at[1] && strchr ("\"\\/bfnrt", at[1])) {
      at += 2;
      continue;
    }
    int unit = escaped_unit (at);
    if (unit < 0)
      return fail (reader, at, _ ("this is not an escape that JSON knows; write \\\\ for a backslash"));
    if (unit == 0)
      return fail (reader, at, _ ("text cannot hold the character \\u0000"));
    if ((unit & 0xf800) == 0xd800) {
      if (unit >= 0xdc00 || (escaped_unit (at + 6) & ~0x3ff) != 0xdc00)
        return fail (reader, at, _ ("this is half of a surrogate pair, and stands for no character"));
      at += 6;
    }
    at += 6;
  }
  reader->at = at + 1;
  return TRUE;
}

static gboolean
skip_digits (Reader *reader)
{
  if (!g_ascii_isdigit (*reader->at))
    return fail_expecting (reader, _ ("a digit"));
  while (g_ascii_isdigit (*reader->at))
    reader->at++;
  return TRUE;
}

static gboolean
is_exact (const char *digits)
{
  errno = 0;
  guint64 whole = g_ascii_strtoull (digits, NULL, 10);
  return errno == 0 && whole <= G_MAXINT64 && (guint64) (double) whole == whole;
}

static gboolean
scan_number (Reader *reader)
{
  const char *start = reader->at, *digits = start + (*start == '-');
  reader->at = digits;
  if (!skip_digits (reader))
    return FALSE;
  const char *whole_end = reader->at;
  if (*digits == '0' && whole_end - digits > 1)
    return fail (reader, start, _ ("a number cannot begin with 0; drop the zero, or put it in quotes"));
  if (*reader->at == '.') {
    reader->at++;
    if (!skip_digits (reader))
      return FALSE;
  }
  if (*reader->at == 'e' || *reader->at == 'E') {
    reader->at++;
    if (*reader->at == '+' || *reader->at == '-')
      reader->at++;
    if (!skip_digits (reader))
      return FALSE;
  }
  if (reader->at == whole_end) {
    if (whole_end - digits > 15 && !is_exact (digits))
      return fail (reader, start, _ ("this whole number is too large to be kept exactly; put it in quotes"));
  } else if (!isfinite (g_ascii_strtod (start, NULL))) {
    return fail (reader, start, _ ("this number is too large"));
  }
  return TRUE;
}

static gboolean
scan_scalar (Reader *reader)
{
  static const char *const words[] = { "true", "false", "null" };

  if (*reader->at == '"')
    return scan_string (reader);
  if (*reader->at == '-' || g_ascii_isdigit (*reader->at))
    return scan_number (reader);
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strncmp (reader->at, words[i], strlen (words[i])) == 0) {
      reader->at += strlen (words[i]);
      return TRUE;
    }
  return fail_expecting (reader, _ ("a value"));
}

static FrayValue *convert (Reader *reader, JsonNode *node, Mark **next);

/* A list or map that is being filled. */
typedef struct {
  FrayValue *value;
  GHashTable *seen; /* The keys of a large map. */
} Container;

static void
clear_container (Container *container)
{
  fray_value_unref (container->value);
  g_clear_pointer (&container->seen, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Container, clear_container)

/* Keys are interned, so their addresses tell. */
static gboolean
is_new_key (Container *map, const char *key)
{
  guint length = fray_value_length (map->value);

  if (map->seen)
    return g_hash_table_add (map->seen, (gpointer) key);
  if (length == SMALL_MAP) {
    map->seen = g_hash_table_new (NULL, NULL);
    for (guint i = 0; i < length; i++)
      g_hash_table_add (map->seen, (gpointer) fray_value_key_at (map->value, i));
    return is_new_key (map, key);
  }
  for (guint i = 0; i < length; i++)
    if (fray_value_key_at (map->value, i) == key)
      return FALSE;
  return TRUE;
}

/* The key at @mark, interned. Moves @index past it, if it is in @array. */
static const char *
read_key (Reader *reader, const Mark *mark, JsonArray *array, guint *index)
{
  if (mark->plain_length < 0)
    g_string_assign (reader->key, json_array_get_string_element (array, (*index)++));
  else
    g_string_append_len (g_string_truncate (reader->key, 0), mark->at + 1, mark->plain_length);

  const char *text = reader->key->str;
  const char *key = g_hash_table_lookup (reader->keys, text);

  if (key)
    return key;
  /* GLib's memory for interned strings grows with the square of their number, and is never freed. */
  if (g_hash_table_size (reader->keys) == FRAY_JSON_MAX_KEYS) {
    fail_as (reader, FRAY_ERROR_LIMIT, mark->at,
             g_strdup_printf (_ ("there are more than %d different keys"), FRAY_JSON_MAX_KEYS));
    return NULL;
  }
  key = g_intern_string (text);
  g_hash_table_add (reader->keys, (gpointer) key);
  return key;
}

/* Adds the items of @array to @container, which begins at @mark. Their own marks are from @next on. */
static gboolean
fill (Reader *reader, Container *container, const Mark *mark, JsonArray *array, Mark **next)
{
  gboolean is_map = *mark->at == '{';

  if (!container->value) {
    container->value = is_map ? fray_value_new_map () : fray_value_new_list ();
    fray_value_set_line (container->value, mark->line);
  }
  for (guint i = 0, length = json_array_get_length (array); i < length; i++) {
    const Mark *key_mark = is_map ? (*next)++ : NULL;
    const char *key = NULL;
    if (key_mark && !(key = read_key (reader, key_mark, array, &i)))
      return FALSE;
    if (key && !is_new_key (container, key))
      return fail_as (reader, FRAY_ERROR_SYNTAX, key_mark->at,
                      g_strdup_printf (_ ("the key “%s” is given twice; keep one"), key));
    if (!fray_value_add (container->value, key, convert (reader, json_array_get_element (array, i), next)))
      return FALSE;
  }
  return TRUE;
}

static FrayValue *
convert_container (Reader *reader, const Mark *mark, JsonArray *array, Mark **next)
{
  g_auto (Container) container = { NULL };
  return fill (reader, &container, mark, array, next) ? g_steal_pointer (&container.value) : NULL;
}

static FrayValue *
convert (Reader *reader, JsonNode *node, Mark **next)
{
  Mark *mark = (*next)++;
  FrayValue *value = NULL;

  if (mark->decoded)
    return g_steal_pointer (&mark->decoded);
  switch (*mark->at) {
  case '{':
  case '[':
    return convert_container (reader, mark, json_node_get_array (node), next);
  case '"':
    value = fray_value_new_string (json_node_get_string (node));
    break;
  case 't':
  case 'f':
    value = fray_value_new_bool (json_node_get_boolean (node));
    break;
  case 'n':
    value = fray_value_new_null ();
    break;
  default:
    value = fray_value_new_number (json_node_get_double (node));
  }
  fray_value_set_line (value, mark->line);
  return value;
}

/* Has json-glib decode the copy from @offset on, and drops it. It is the value of @mark. */
static JsonNode *
decode (Reader *reader, gsize offset, const Mark *mark)
{
  g_autoptr (GError) error = NULL;

  if (g_cancellable_set_error_if_cancelled (reader->cancellable, reader->error))
    return NULL;
  if (!json_parser_load_from_data (reader->parser, reader->copy->str + offset,
                                   (gssize) (reader->copy->len - offset), &error)) {
    fail (reader, mark->at, error->message);
    return NULL;
  }
  g_string_truncate (reader->copy, offset);
  return json_parser_get_root (reader->parser);
}

/* Moves the items copied so far into @container, whose text begins at @offset and whose mark is at @index.
 */
static gboolean
flush (Reader *reader, Container *container, gsize offset, guint index)
{
  Mark *mark = &g_array_index (reader->marks, Mark, index), *next = mark + 1;

  g_string_append_c (reader->copy, ']');
  JsonNode *items = decode (reader, offset, mark);
  if (!items || !fill (reader, container, mark, json_node_get_array (items), &next))
    return FALSE;
  g_array_set_size (reader->marks, index + 1);
  g_string_append_c (reader->copy, '[');
  return TRUE;
}

static gboolean scan_value (Reader *reader, guint depth);

static gboolean
scan_key (Reader *reader)
{
  Mark mark = { reader->at, reader->line, -1, NULL };

  if (*reader->at != '"')
    return fail_expecting (reader, _ ("a key in double quotes"));
  if (!scan_string (reader))
    return FALSE;
  gssize length = reader->at - mark.at;
  if (memchr (mark.at, '\\', length))
    g_string_append_c (g_string_append_len (reader->copy, mark.at, length), ',');
  else
    mark.plain_length = (int) length - 2;
  g_array_append_val (reader->marks, mark);
  if (!skip_blanks (reader))
    return FALSE;
  if (*reader->at != ':')
    return fail_expecting (reader, _ ("“:” after the key"));
  reader->at++;
  return skip_blanks (reader);
}

static gboolean
scan_container (Reader *reader, guint depth)
{
  char closer = *reader->at == '{' ? '}' : ']';
  gsize offset = reader->copy->len;
  guint index = reader->marks->len - 1;
  g_auto (Container) container = { NULL };

  if (depth >= FRAY_JSON_MAX_DEPTH)
    return fail_as (reader, FRAY_ERROR_LIMIT, reader->at,
                    g_strdup_printf (_ ("this is nested more than %d deep"), FRAY_JSON_MAX_DEPTH));
  g_string_append_c (reader->copy, '[');
  reader->at++;
  if (!skip_blanks (reader))
    return FALSE;
  while (*reader->at != closer) {
    if (reader->copy->len - offset >= PIECE_SIZE && !flush (reader, &container, offset, index))
      return FALSE;
    if (reader->marks->len > index + 1)
      g_string_append_c (reader->copy, ',');
    if ((closer == '}' && !scan_key (reader)) || !scan_value (reader, depth + 1))
      return FALSE;
    if (*reader->at == closer)
      break;
    if (*reader->at != ',')
      return fail_expecting (reader, closer == '}' ? _ ("“,” or “}”") : _ ("“,” or “]”"));
    reader->at++;
    if (!skip_blanks (reader))
      return FALSE;
  }
  reader->at++;
  if (!container.value) {
    g_string_append_c (reader->copy, ']');
    return TRUE;
  }
  if (!flush (reader, &container, offset, index))
    return FALSE;
  g_array_index (reader->marks, Mark, index).decoded = g_steal_pointer (&container.value);
  g_string_append (g_string_truncate (reader->copy, offset), "null");
  return TRUE;
}

/* Also skips the blanks after it. */
static gboolean
scan_value (Reader *reader, guint depth)
{
  Mark mark = { reader->at, reader->line, -1, NULL };

  g_array_append_val (reader->marks, mark);
  if (*mark.at == '{' || *mark.at == '[')
    return scan_container (reader, depth) && skip_blanks (reader);
  if (!scan_scalar (reader))
    return FALSE;
  g_string_append_len (reader->copy, mark.at, reader->at - mark.at);
  return skip_blanks (reader);
}

static gboolean
read_document (Reader *reader)
{
  const char *invalid = NULL;

  if (!g_utf8_validate_len (reader->start, reader->end - reader->start, &invalid))
    return fail_as_not_text (reader, invalid);
  if (!skip_blanks (reader))
    return FALSE;
  if (reader->at == reader->end)
    return fail (reader, reader->at, _ ("it is empty"));
  if (!scan_value (reader, 0))
    return FALSE;
  if (reader->at != reader->end)
    return fail (reader, reader->at, _ ("there is more after the end of the first value"));
  Mark *mark = &g_array_index (reader->marks, Mark, 0), *next = mark;
  JsonNode *root = decode (reader, 0, mark);
  mark->decoded = root ? convert (reader, root, &next) : NULL;
  return mark->decoded != NULL;
}

static void
clear_mark (gpointer mark)
{
  fray_value_unref (((Mark *) mark)->decoded);
}

static const char *
skip_byte_order_mark (const char *text)
{
  return g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text;
}

static FrayValue *
parse (const char *text, gsize length, const char *name, FrayComments **comments, GCancellable *cancellable,
       GError **error)
{
  g_autoptr (GString) copy = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  g_autoptr (JsonParser) parser = json_parser_new ();
  const char *start = skip_byte_order_mark (text);
  Reader reader = { name, start, start, text + length, 1,           FALSE, copy,
                    key,  keys,  marks, parser,        cancellable, error };

  g_array_set_clear_func (marks, clear_mark);
  if (!read_document (&reader))
    return NULL;
  if (comments && reader.had_comments)
    *comments = fray_comments_read (start);
  return g_steal_pointer (&g_array_index (marks, Mark, 0).decoded);
}

/* JSON is Unicode and begins with a byte-order mark or an ASCII character, so its first two bytes say how it
 * is encoded (RFC 4627, section 3). */
static const char *
encoding_of (const char *data, gsize length)
{
  if (length >= 2 && (memcmp (data, "\xff\xfe", 2) == 0 || data[1] == '\0'))
    return "UTF-16LE";
  if (length >= 2 && (memcmp (data, "\xfe\xff", 2) == 0 || data[0] == '\0'))
    return "UTF-16BE";
  return "UTF-8";
}

/* Says where the text stops being text, after @good bytes of @data. */
static void
refuse_encoding (const char *data, gsize good, const char *encoding, const char *name, GError **error)
{
  gsize length = 0;
  g_autofree char *text = g_convert (data, (gssize) good, "UTF-8", encoding, NULL, &length, NULL);
  Reader reader = { .name = name, .start = skip_byte_order_mark (text ? text : ""), .error = error };

  fail_as_not_text (&reader, text ? text + length : reader.start);
}

FrayValue *
fray_json_parse (GBytes *bytes, const char *name, FrayComments **comments, GCancellable *cancellable,
                 GError **error)
{
  gsize size = g_bytes_get_size (bytes), good = 0, length = 0;
  const char *data = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  const char *encoding = encoding_of (data, size);
  g_autofree char *text = g_convert (data, (gssize) size, "UTF-8", encoding, &good, &length, NULL);

  if (text && good == size)
    return parse (text, length, name, comments, cancellable, error);
  refuse_encoding (data, good, encoding, name, error);
  return NULL;
}

FrayValue *
fray_json_parse_text (const char *text, GError **error)
{
  return parse (text, strlen (text), NULL, NULL, NULL, error);
}
