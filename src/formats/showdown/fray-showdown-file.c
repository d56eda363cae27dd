/* Finds a Showdown log in a file: plain text, JSON, or a saved page. */
#include "base/fray-json.h"
#include "formats/showdown/fray-showdown-private.h"
#include "formats/showdown/fray-showdown.h"
#include "formats/text/fray-encoding.h"

#define MAX_BYTES ((gsize) 32 << 20)

/* Whether @text begins as a log does, or has a log's header after something else. */
static gboolean
looks_like_log (const char *text)
{
  return text[strspn (text, " \t\r\n")] == '|' || g_regex_match_simple ("[\r\n]\\|player\\|", text, 0, 0);
}

static char *
join_lines (FrayValue *list, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);

  FRAY_VALUE_EACH (line, list) {
    if (!fray_value_string (line)) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("line %u: a line of a log must be a string"),
                   line_index + 1);
      return NULL;
    }
    g_string_append (log, fray_value_string (line));
    if (!g_str_has_suffix (fray_value_string (line), "\n"))
      g_string_append_c (log, '\n');
  }
  return g_string_free (g_steal_pointer (&log), FALSE);
}

/* The log is a list of lines, or a map whose "log" is that or one string. */
static char *
find_in_json (FrayValue *root, GError **error)
{
  const char *format = fray_value_get_string (root, "format");
  FrayValue *log = fray_value_get (root, "log");

  if (format && g_str_has_prefix (format, "fray-"))
    return NULL;
  if (fray_value_string (log))
    return g_strdup (fray_value_string (log));
  if (log)
    return join_lines (log, error);
  if (fray_value_kind (root) != FRAY_VALUE_LIST)
    return NULL;
  FRAY_VALUE_EACH (line, root)
    if (fray_value_string (line) && looks_like_log (fray_value_string (line)))
      return join_lines (root, error);
  return NULL;
}

/* The page's other lines are left empty, so that an error has the line's number in the file. */
static char *
find_in_page (const char *page)
{
  /* The one class is that of a downloaded replay, and the other that of the replay site's own page. */
  g_autoptr (GRegex) script =
    g_regex_new ("<script\\s[^<>]*\\bclass=[\"']?(battle-log-data|log)[\"'\\s>]", G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int position = 0;

  if (!g_regex_match (script, page, 0, &match) || !g_match_info_fetch_pos (match, 0, &position, NULL))
    return NULL;
  const char *start = strchr (page + position, '>');
  if (!start)
    return NULL;
  const char *end = strstr (start, "</script");
  GString *log = g_string_new (NULL);
  for (const char *at = page; at < start; at++)
    if (*at == '\n')
      g_string_append_c (log, '\n');
  /* The page has a backslash before a slash, so that no line can end its script. */
  for (const char *at = start + 1; *at && at != end; at++)
    if (at[0] != '\\' || at[1] != '/')
      g_string_append_c (log, *at);
  return g_string_free (log, FALSE);
}

/* Whether bytes that cannot be made into text have a log's lines all the same. */
static gboolean
has_log_lines (GBytes *bytes)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);

  return length > 0 && g_strstr_len (data, (gssize) length, "|switch|") != NULL;
}

static char *
find_in_text (GBytes *bytes, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = fray_encoding_decode (bytes, NULL, NULL, &failure);

  if (!text) {
    if (has_log_lines (bytes))
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_FORMAT, _ ("%s; save the log as UTF-8"), failure->message);
    return NULL;
  }
  if (text[strspn (text, " \t\r\n")] == '<')
    return find_in_page (text);
  return looks_like_log (text) ? g_steal_pointer (&text) : NULL;
}

FrayValue *
fray_showdown_read (GBytes *bytes, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayValue) json = fray_json_parse (bytes, name, NULL, cancellable, NULL);
  g_autofree char *log = json ? find_in_json (json, error) : find_in_text (bytes, error);
  FrayValue *replay = log ? fray_sd_convert (log, cancellable, error) : NULL;

  g_prefix_error (error, fray_value_get (json, "log") ? _ ("%s, in its “log”: ") : "%s: ", name);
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
