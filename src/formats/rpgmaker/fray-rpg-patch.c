/* The text has been parsed before, so this only has to find its way. Each function gives NULL once it is
 * lost, and takes NULL too. */
#include "formats/rpgmaker/fray-rpg-patch.h"

#include <string.h>

#define BLANKS " \t\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  const char *start, *end, *digits;
} Cut;

static const char *
skip_blanks (const char *at)
{
  return at ? at + strspn (at, BLANKS) : NULL;
}

static const char *
skip_string (const char *at)
{
  for (at++; *at && *at != '"'; at++)
    if (*at == '\\' && at[1])
      at++;
  return *at ? at + 1 : NULL;
}

static const char *
skip_value (const char *at)
{
  guint depth = 0;

  if (at && !strchr ("\"[{", *at))
    return at + strcspn (at, ",]}/" BLANKS);
  while (at && *at && *at != '/') {
    depth += *at == '[' || *at == '{';
    depth -= *at == ']' || *at == '}';
    at = *at == '"' ? skip_string (at) : at + 1;
    if (depth == 0)
      return at;
  }
  return NULL;
}

/* What follows the value at @at and the @mark after it. */
static const char *
skip_past (const char *at, char mark)
{
  at = skip_blanks (skip_value (at));
  return at && *at == mark ? skip_blanks (at + 1) : NULL;
}

/* The child of the list or map at @at that has the position or the key @name. */
static const char *
find_child (const char *at, const char *name)
{
  if (at && *at == '[') {
    at = skip_blanks (at + 1);
    for (guint64 i = g_ascii_strtoull (name, NULL, 10); i > 0; i--)
      at = skip_past (at, ',');
    return at;
  }
  g_autofree char *key = g_strdup_printf ("\"%s\"", name);
  at = at && *at == '{' ? skip_blanks (at + 1) : NULL;
  while (at && strncmp (at, key, strlen (key)) != 0)
    at = skip_past (skip_past (at, ':'), ',');
  return skip_past (at, ':');
}

/* How many bytes of UTF-8 an escape such as \u00e9 stands for. Each half of a pair counts for two of its
 * four. */
static guint
measure_escape (const char *at)
{
  g_autofree char *digits = g_strndup (at + 2, 4);
  gunichar character = g_ascii_strtoull (digits, NULL, 16);

  return g_unichar_type (character) == G_UNICODE_SURROGATE ? 2 : g_unichar_to_utf8 (character, NULL);
}

/* Moves on by @count bytes of a string's value. */
static const char *
skip_in_string (const char *at, guint count)
{
  for (guint done = 0; done < count;) {
    gboolean is_code = at[0] == '\\' && at[1] == 'u';
    done += is_code ? measure_escape (at) : 1;
    at += is_code ? strlen ("\\u0000") : 1 + (*at == '\\');
  }
  return at;
}

static Cut
find_cut (const GPtrArray *rows, const FrayRpgPatch *patch)
{
  g_auto (GStrv) names = g_strsplit (patch->field, ".", -1);
  const char *at = patch->row < rows->len ? rows->pdata[patch->row] : NULL;

  for (guint i = 0; names[i]; i++)
    at = find_child (at, names[i]);
  if (!at || patch->length == 0)
    return (Cut){ at, skip_value (at), patch->digits };
  const char *start = skip_in_string (at + 1, patch->start);
  return (Cut){ start, skip_in_string (start, patch->length), patch->digits };
}

static int
compare_cuts (gconstpointer a, gconstpointer b)
{
  const Cut *one = a, *other = b;

  return (one->start > other->start) - (one->start < other->start);
}

GBytes *
fray_rpg_patch (GBytes *bytes, const GArray *patches)
{
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (Cut));
  const char *list = g_str_has_prefix (text, BYTE_ORDER_MARK) ? text + strlen (BYTE_ORDER_MARK) : text;

  for (const char *at = find_child (skip_blanks (list), "0"); at; at = skip_past (at, ','))
    g_ptr_array_add (rows, (gpointer) at);
  for (guint i = 0; i < patches->len; i++) {
    Cut cut = find_cut (rows, &g_array_index (patches, FrayRpgPatch, i));
    if (!cut.end)
      return NULL;
    g_array_append_val (cuts, cut);
  }
  g_array_sort (cuts, compare_cuts);

  GString *patched = g_string_new (NULL);
  const char *done = text;
  for (guint i = 0; i < cuts->len; i++) {
    const Cut *cut = &g_array_index (cuts, Cut, i);
    g_string_append_len (patched, done, cut->start - done);
    g_string_append (patched, cut->digits);
    done = cut->end;
  }
  g_string_append (patched, done);
  return g_string_free_to_bytes (patched);
}
