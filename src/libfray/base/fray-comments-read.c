/* Finds the comments of a JSON text, and ties each to a value.
 *
 * A comment that ends a line belongs to the value or opening bracket before it on that line. Any other
 * belongs to the value that comes next or, if none does, to the end of the list or map. The JSON reader has
 * already accepted the text, so nothing here can fail. */
#include "base/fray-comments-private.h"

static gboolean
is_comment (const char *at)
{
  return *at == '/';
}

static gboolean
is_line_end (const char *at)
{
  return *at == '\n' || *at == '\r';
}

static gboolean
is_closing (const char *at)
{
  return *at == '}' || *at == ']' || *at == '\0';
}

static const char *
end_of_comment (const char *at)
{
  return at[1] == '/' ? at + strcspn (at, "\r\n") : strstr (at + 2, "*/") + 2;
}

/* Adds the comment at *@at to @lines, with LF for each of its line ends. */
static void
read_comment (const char **at, FrayValue *lines)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *end = end_of_comment (*at); *at < end; ++*at)
    if (**at != '\r')
      g_string_append_c (text, **at);
    else if ((*at)[1] != '\n')
      g_string_append_c (text, '\n');
  fray_value_append (lines, fray_value_new_string (text->str));
}

/* Reads the comments up to the next key, value or bracket, and the blank lines that follow them. */
static void
read_lines (const char **at, FrayValue *lines)
{
  guint line_ends = 0;

  while (g_ascii_isspace (**at) || **at == ',' || **at == ':' || is_comment (*at)) {
    if (is_comment (*at)) {
      read_comment (at, lines);
      line_ends = 0;
      continue;
    }
    gboolean ends_line = **at == '\n' || (**at == '\r' && (*at)[1] != '\n');
    if (ends_line && ++line_ends == 2 && fray_value_length (lines) > 0)
      fray_value_append (lines, fray_value_new_string (""));
    ++*at;
  }
}

/* Reads the comments on the rest of the line that describe what came before them. Where another value follows
 * on the line, those are only the ones before the comma. */
static void
read_rest_of_line (const char **at, FrayComments **comments, FrayCommentsPlace place)
{
  g_autoptr (FrayValue) lines = fray_value_new_list ();
  const char *end = *at;

  for (const char *next = *at;;) {
    next += strspn (next, " \t");
    if (is_comment (next)) {
      next = end_of_comment (next);
      continue;
    }
    if (*next == ',' || is_line_end (next) || is_closing (next))
      end = next;
    if (*next != ',')
      break;
    next++;
  }
  while (*at < end)
    if (is_comment (*at))
      read_comment (at, lines);
    else
      ++*at;
  fray_comments_add (comments, place, lines);
}

static void
skip_scalar (const char **at)
{
  if (**at != '"') {
    *at += strcspn (*at, " \t\r\n,/]}");
    return;
  }
  for (++*at; **at != '"'; ++*at)
    if (**at == '\\')
      ++*at;
  ++*at;
}

static FrayComments *read_value (const char **at, FrayValue *before);

static void
read_container (const char **at, FrayComments **comments)
{
  gboolean is_map = **at == '{';

  ++*at;
  read_rest_of_line (at, comments, FRAY_COMMENTS_OPENING);
  for (guint index = 0;; index++) {
    g_autoptr (FrayValue) lines = fray_value_new_list ();
    read_lines (at, lines);
    if (is_closing (*at)) {
      fray_comments_add (comments, FRAY_COMMENTS_CLOSING, lines);
      break;
    }
    if (is_map) {
      skip_scalar (at);
      read_lines (at, lines);
    }
    fray_comments_set_child (comments, index, read_value (at, lines));
  }
  ++*at;
}

static FrayComments *
read_value (const char **at, FrayValue *before)
{
  FrayComments *comments = NULL;

  fray_comments_add (&comments, FRAY_COMMENTS_BEFORE, before);
  if (**at == '{' || **at == '[')
    read_container (at, &comments);
  else
    skip_scalar (at);
  read_rest_of_line (at, &comments, FRAY_COMMENTS_AFTER);
  return comments;
}

FrayComments *
fray_comments_read (const char *text)
{
  g_autoptr (FrayValue) before = fray_value_new_list ();
  g_autoptr (FrayValue) below = fray_value_new_list ();

  read_lines (&text, before);
  FrayComments *comments = read_value (&text, before);
  read_lines (&text, below);
  fray_comments_add (&comments, FRAY_COMMENTS_BELOW, below);
  return comments;
}
