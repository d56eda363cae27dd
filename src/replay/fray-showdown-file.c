/* Finds the lines of a Showdown log in a file: plain text, JSON with a "log", or a saved page. */
#include "model/fray-error.h"
#include "model/fray-json.h"
#include "replay/fray-showdown.h"

#include <glib/gi18n.h>

#define MAX_BYTES ((gsize) 32 << 20)

/* UTF-8 with LF line ends. Bytes that are not UTF-8 stay, for their line to be named. */
static GString *
decode (GBytes *bytes)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  const char *encoding = fray_utf16_encoding (data, length);
  g_autofree char *converted =
    encoding ? g_convert (data, (gssize) length, "UTF-8", encoding, NULL, &length, NULL) : NULL;
  GString *text = g_string_new (NULL);

  if (encoding)
    data = converted;
  for (gsize i = 0; data && i < length; i++)
    if (data[i] != '\r')
      g_string_append_c (text, data[i] ? data[i] : '\xff');
    else if (i + 1 == length || data[i + 1] != '\n')
      g_string_append_c (text, '\n');
  if (g_str_has_prefix (text->str, "\xef\xbb\xbf"))
    g_string_erase (text, 0, 3);
  return text;
}

/* Unlike g_strsplit(), this stays linear under sanitizers. */
static GStrv
split_lines (const char *text)
{
  GPtrArray *lines = g_ptr_array_new ();

  for (const char *at = text;; at++)
    if (*at == '\n' || !*at) {
      g_ptr_array_add (lines, g_strndup (text, at - text));
      text = at + 1;
      if (!*at)
        break;
    }
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}

static GStrv
lines_of_json (GBytes *bytes, GCancellable *cancellable)
{
  g_autoptr (FrayValue) root = fray_json_parse (bytes, "", NULL, cancellable, NULL);
  FrayValue *log = fray_value_get (root, "log");
  const char *format = fray_value_get_string (root, "format");
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  if (!log || (format && g_str_has_prefix (format, "fray-")))
    return NULL;
  if (fray_value_string (log))
    return split_lines (fray_value_string (log));
  FRAY_VALUE_EACH (line, log)
    g_strv_builder_add (lines, fray_value_string (line) ? fray_value_string (line) : "\xff");
  return g_strv_builder_end (lines);
}

/* The page's other lines are left empty, so that an error has the line's number in the file. */
static GStrv
lines_of_page (const char *page)
{
  const char *mark = strstr (page, "class=\"battle-log-data\"");
  const char *start = mark ? strchr (mark, '>') : NULL;

  if (!start)
    return NULL;
  const char *end = strstr (start, "</script");
  g_autoptr (GString) log = g_string_new (NULL);
  for (const char *at = page; at < start; at++)
    if (*at == '\n')
      g_string_append_c (log, '\n');
  /* The page has a backslash before each slash, so that no line can end its script. */
  for (const char *at = start + 1; *at && at != end; at++)
    if (at[0] != '\\' || at[1] != '/')
      g_string_append_c (log, *at);
  return split_lines (log->str);
}

/* NULL if the file holds no log. */
static GStrv
find_lines (GBytes *bytes, gboolean *in_json, GCancellable *cancellable)
{
  g_autoptr (GString) text = decode (bytes);
  const char *start = text->str + strspn (text->str, " \t\n");

  *in_json = *start == '{';
  if (*in_json)
    return lines_of_json (bytes, cancellable);
  if (*start == '<')
    return lines_of_page (text->str);
  return *start == '|' || strstr (start, "\n|player|") ? split_lines (text->str) : NULL;
}

FrayValue *
fray_showdown_read (GBytes *bytes, const char *name, GCancellable *cancellable, GError **error)
{
  gboolean in_json = FALSE;
  g_auto (GStrv) lines = find_lines (bytes, &in_json, cancellable);
  FrayValue *replay = lines ? fray_showdown_convert ((const char *const *) lines, cancellable, error) : NULL;

  g_prefix_error (error, in_json ? _ ("%s, in its “log”: ") : "%s: ", name);
  return replay;
}

FrayFile *
fray_showdown_open (const char *name, FrayFileKind wanted, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GError) bad_log = NULL;
  FrayFile *own = fray_file_open (name, wanted, cancellable, &failure);

  if (own)
    return own;
  g_autoptr (FrayFile) file = g_new0 (FrayFile, 1);
  file->kind = FRAY_FILE_REPLAY;
  file->name = g_utf8_make_valid (name, -1);
  file->file = g_file_new_for_path (name);
  /* A pipe cannot be read a second time. */
  gboolean may_be_log = (wanted & FRAY_FILE_REPLAY) && failure->domain == FRAY_ERROR &&
                        g_file_test (name, G_FILE_TEST_IS_REGULAR);
  g_autoptr (GBytes) bytes =
    may_be_log ? fray_file_read (file->file, file->name, MAX_BYTES, NULL, cancellable, &bad_log) : NULL;
  /* Of what is too large for a log, only what is named as one is told so. */
  if (!g_str_has_suffix (name, ".log") && !g_str_has_suffix (name, ".html"))
    g_clear_error (&bad_log);
  file->root = bytes ? fray_showdown_read (bytes, file->name, cancellable, &bad_log) : NULL;
  if (file->root)
    return g_steal_pointer (&file);
  g_propagate_error (error, bad_log ? g_steal_pointer (&bad_log) : g_steal_pointer (&failure));
  return NULL;
}
