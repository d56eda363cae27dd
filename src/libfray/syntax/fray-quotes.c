/* Finds the quotes in a recipe's strings. */
#include "syntax/fray-quotes.h"

#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* The name of the quote that begins at @text, with *@end just past it; or NULL if none begins there. Only
 * braces can end a name that is not ASCII, since such text has no spaces between its words. */
static char *
read_quote (const char *text, const char **end)
{
  if (text[0] != '$')
    return NULL;

  if (text[1] == '{') {
    const char *close = strchr (text, '}');
    if (!close)
      return NULL;
    *end = close + 1;
    return g_strndup (text + 2, close - text - 2);
  }
  gsize length = strspn (text + 1, NAME_LETTERS);
  *end = text + 1 + length;
  return length > 0 ? g_strndup (text + 1, length) : NULL;
}

char *
fray_quotes_replace (const char *text, FrayQuoteFunc replace, gpointer data)
{
  GString *result = g_string_new (NULL);

  while (*text) {
    const char *end = NULL;
    g_autofree char *name = read_quote (text, &end);

    if (name) {
      replace (result, name, data);
      text = end;
    } else {
      g_string_append_c (result, *text);
      text += g_str_has_prefix (text, "$$") ? 2 : 1;
    }
  }
  return g_string_free (result, FALSE);
}

char *
fray_quotes_dup_sole_name (const char *text)
{
  const char *end = NULL;
  g_autofree char *name = read_quote (text, &end);

  return name && !*end ? g_steal_pointer (&name) : NULL;
}
