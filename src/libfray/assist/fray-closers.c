/* Closes the brackets and quotes that are open where a half-typed text ends, so that it can be parsed. */
#include "assist/fray-assist-private.h"
#include "check/fray-functions.h"

/* An open bracket. */
typedef struct {
  char closer;
  guint lacking; /* How many more arguments its built-in function needs, after that in hand. */
} Bracket;

static guint
count_further_arguments (const FrayScanner *function)
{
  const char *name = NULL, *usage = NULL, *help = NULL;

  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++)
    if (fray_scanner_is_at (function, name))
      return fray_function_fewest_arguments (i) - 1;
  return 0;
}

/* Where the formula begins that the end of the message @text is in, or NULL. */
static const char *
find_open_formula (const char *text)
{
  g_autofree char *closed = g_strconcat (text, "}", NULL);

  for (guint start = 0, end = 0; fray_message_next (closed, end, &start, &end);)
    if (!closed[end + 1])
      return text + start;
  return NULL;
}

gboolean
fray_append_message_closers (GString *closers, const char *message)
{
  const char *formula = find_open_formula (message);

  if (!formula || !fray_append_closers (closers, fray_scanner_new (formula, 0, 0)))
    return FALSE;
  g_string_append_c (closers, '}');
  return TRUE;
}

static void
append_closing_quote (GString *closers, const char *string)
{
  gunichar opener = g_utf8_get_char (string);
  /* A curly quote is closed by the character after it. */
  g_string_append_unichar (closers, opener < 0x80 ? opener : opener + 1);
}

gboolean
fray_append_closers (GString *closers, FrayScanner scanner)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Bracket));

  for (FrayScanner before = scanner; scanner.kind != FRAY_TOKEN_END;
       before = scanner, fray_scanner_advance (&scanner)) {
    const char *token = scanner.text + scanner.token.start;
    Bracket *innermost = open->len > 0 ? &g_array_index (open, Bracket, open->len - 1) : NULL;

    if (*token == '(' || *token == '[') {
      Bracket bracket = { *token == '(' ? ')' : ']', *token == '(' ? count_further_arguments (&before) : 0 };
      g_array_append_val (open, bracket);
    } else if (innermost && *token == innermost->closer) {
      g_array_set_size (open, open->len - 1);
    } else if (innermost && *token == ',' && innermost->lacking > 0) {
      innermost->lacking--;
    } else if (scanner.kind == FRAY_TOKEN_OPEN_STRING) {
      if (scanner.text[scanner.token.end] || !fray_append_message_closers (closers, token))
        return FALSE;
      append_closing_quote (closers, token);
    }
  }
  for (guint i = open->len; i-- > 0;) {
    for (guint k = 0; k < g_array_index (open, Bracket, i).lacking; k++)
      g_string_append (closers, ", 0");
    g_string_append_c (closers, g_array_index (open, Bracket, i).closer);
  }
  return scanner.text[scanner.token.start] == '\0';
}
