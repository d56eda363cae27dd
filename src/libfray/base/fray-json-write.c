/* Writes JSON for people and for version control. Where lines break depends on structure alone, never on
 * how long a value is, so changing one value changes one line.
 *
 * json-glib's generator cannot do this. It has no comments and no choice of where lines break, it writes 0.1
 * as 0.10000000000000001, and in version 1.6 it leaves U+001F unescaped, which is not JSON. */
#include "base/fray-comments-private.h"
#include "base/fray-json.h"

#include <math.h>

#define LONGEST_INLINE_LIST 32
#define MOST_ON_OPENING_LINE 4

typedef struct {
  GString *text;
  GHashTable *spread;
} Writer;

/* U+0080 to U+009F. JSON allows them bare, but a terminal may obey them. */
static gboolean
is_high_control (const char *at)
{
  return (guchar) at[0] == 0xc2 && (guchar) at[1] >= 0x80 && (guchar) at[1] <= 0x9f;
}

static void
write_string (GString *text, const char *string)
{
  static const char plain[] = "\"\\\n\t\r", escaped[] = "\"\\ntr";

  g_string_append_c (text, '"');
  for (const char *at = string; *at; at++) {
    gboolean needs_escape = (guchar) *at < ' ' || *at == '"' || *at == '\\';
    const char *special = needs_escape ? strchr (plain, *at) : NULL;
    if (special)
      g_string_append_c (g_string_append_c (text, '\\'), escaped[special - plain]);
    else if (g_ascii_iscntrl (*at))
      g_string_append_printf (text, "\\u%04x", (guint) *at);
    else if (is_high_control (at))
      g_string_append_printf (text, "\\u%04x", (guint) (guchar) * ++at);
    else
      g_string_append_c (text, *at);
  }
  g_string_append_c (text, '"');
}

static void
write_key (GString *text, const FrayValue *container, guint index)
{
  const char *key = fray_value_key_at (container, index);
  if (key) {
    write_string (text, key);
    g_string_append_len (text, ": ", 2);
  }
}

static void
write_inline (GString *text, const FrayValue *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  guint length = fray_value_length (value);
  gboolean is_map = fray_value_kind (value) == FRAY_VALUE_MAP;
  double number = 0;

  switch (fray_value_kind (value)) {
  case FRAY_VALUE_NULL:
    g_string_append (text, "null");
    return;
  case FRAY_VALUE_BOOL:
    g_string_append (text, fray_value_bool (value) ? "true" : "false");
    return;
  case FRAY_VALUE_NUMBER:
    number = fray_value_number (value, 0);
    g_string_append (text, isfinite (number) ? fray_number_format (number, buffer) : "null");
    return;
  case FRAY_VALUE_STRING:
    write_string (text, fray_value_string (value));
    return;
  default:
    break;
  }
  if (is_map && length == 0) {
    g_string_append (text, "{}");
    return;
  }
  g_string_append (text, is_map ? "{ " : "[");
  for (guint i = 0; i < length; i++) {
    if (i > 0)
      g_string_append_len (text, ", ", 2);
    write_key (text, value, i);
    write_inline (text, fray_value_at (value, i));
  }
  g_string_append (text, is_map ? " }" : "]");
}

static gboolean
is_spread (const Writer *writer, const FrayValue *value)
{
  return writer->spread && g_hash_table_contains (writer->spread, value);
}

/* A list of rows takes a line for each, and so spreads all that holds it. */
static gboolean
needs_lines (const Writer *writer, const FrayValue *value)
{
  guint length = fray_value_length (value);
  gboolean is_list = fray_value_kind (value) == FRAY_VALUE_LIST;

  if (length == 0)
    return FALSE;
  if (is_spread (writer, value) || (is_list && length > LONGEST_INLINE_LIST))
    return TRUE;
  for (guint i = 0; i < length; i++) {
    const FrayValue *child = fray_value_at (value, i);
    if ((is_list && fray_value_kind (child) >= FRAY_VALUE_LIST) || needs_lines (writer, child))
      return TRUE;
  }
  return FALSE;
}

static void
begin_line (GString *text, guint depth)
{
  gsize start = text->len, indent = (gsize) depth * 2;
  g_string_set_size (text, start + 1 + indent);
  text->str[start] = '\n';
  memset (text->str + start + 1, ' ', indent);
}

/* Gives each comment a line. A blank line that ends them is kept only if @is_followed by what they describe.
 */
static void
write_comment_lines (GString *text, FrayValue *lines, guint depth, gboolean is_followed)
{
  gboolean owes_blank_line = FALSE;

  FRAY_VALUE_EACH (line, lines) {
    const char *comment = fray_value_string (line);
    if (!*comment) {
      owes_blank_line = TRUE;
      continue;
    }
    if (owes_blank_line)
      g_string_append_c (text, '\n');
    owes_blank_line = FALSE;
    if (text->len > 0)
      begin_line (text, depth);
    g_string_append (text, comment);
  }
  if (owes_blank_line && is_followed)
    g_string_append_c (text, '\n');
}

/* Nothing else may follow on the line. */
static void
write_comments_on_this_line (GString *text, FrayValue *comments)
{
  FRAY_VALUE_EACH (comment, comments)
    g_string_append (g_string_append_c (text, ' '), fray_value_string (comment));
}

static void write_value (Writer *writer, const FrayValue *value, const FrayComments *comments, guint depth,
                         gboolean is_row);

/* A list or map on several lines. */
static void
write_lines (Writer *writer, const FrayValue *value, const FrayComments *comments, guint depth,
             gboolean is_row)
{
  GString *text = writer->text;
  guint length = fray_value_length (value);
  gboolean is_map = fray_value_kind (value) == FRAY_VALUE_MAP;
  /* A row opens with the few plain values that say what it is. */
  gboolean opening = is_map && is_row && !fray_comments_at (comments, FRAY_COMMENTS_OPENING);

  g_string_append_c (text, is_map ? '{' : '[');
  write_comments_on_this_line (text, fray_comments_at (comments, FRAY_COMMENTS_OPENING));
  for (guint i = 0; i < length; i++) {
    const FrayValue *child = fray_value_at (value, i);
    const FrayComments *own = fray_comments_child (comments, i);

    opening = opening && i < MOST_ON_OPENING_LINE && fray_value_kind (child) < FRAY_VALUE_LIST &&
              !is_spread (writer, child) && !fray_comments_at (own, FRAY_COMMENTS_BEFORE);
    write_comment_lines (text, fray_comments_at (own, FRAY_COMMENTS_BEFORE), depth + 1, TRUE);
    if (opening)
      g_string_append_c (text, ' ');
    else
      begin_line (text, depth + 1);
    write_key (text, value, i);
    write_value (writer, child, own, depth + 1, !is_map);
    if (i + 1 < length)
      g_string_append_c (text, ',');
    write_comments_on_this_line (text, fray_comments_at (own, FRAY_COMMENTS_AFTER));
    opening = opening && !own;
  }
  write_comment_lines (text, fray_comments_at (comments, FRAY_COMMENTS_CLOSING), depth + 1, FALSE);
  begin_line (text, depth);
  g_string_append_c (text, is_map ? '}' : ']');
}

static void
write_value (Writer *writer, const FrayValue *value, const FrayComments *comments, guint depth,
             gboolean is_row)
{
  gboolean is_root_map = depth == 0 && fray_value_key_at (value, 0);

  if (is_root_map || fray_comments_any_inside (comments) || needs_lines (writer, value))
    write_lines (writer, value, comments, depth, is_row);
  else
    write_inline (writer->text, value);
}

char *
fray_json_write_spread (const FrayValue *value, GHashTable *spread, const FrayComments *comments)
{
  Writer writer = { g_string_new (NULL), spread };

  write_comment_lines (writer.text, fray_comments_at (comments, FRAY_COMMENTS_BEFORE), 0, TRUE);
  if (writer.text->len > 0)
    begin_line (writer.text, 0);
  write_value (&writer, value, comments, 0, FALSE);
  write_comments_on_this_line (writer.text, fray_comments_at (comments, FRAY_COMMENTS_AFTER));
  write_comment_lines (writer.text, fray_comments_at (comments, FRAY_COMMENTS_BELOW), 0, FALSE);
  return g_string_free (g_string_append_c (writer.text, '\n'), FALSE);
}

char *
fray_json_write (const FrayValue *value)
{
  return fray_json_write_spread (value, NULL, NULL);
}

char *
fray_json_write_line (const FrayValue *value)
{
  GString *text = g_string_new (NULL);
  write_inline (text, value);
  return g_string_free (text, FALSE);
}
