#include "syntax/fray-scanner.h"

#include <string.h>

#define TAB_WIDTH 4

static gunichar
character_at (const char *text, guint at)
{
  return g_utf8_get_char (text + at);
}

static guint
next_character (const char *text, guint at)
{
  return g_utf8_next_char (text + at) - text;
}

static gboolean
is_blank (const char *text, guint at)
{
  return text[at] != '\n' && g_unichar_isspace (character_at (text, at));
}

gboolean
fray_text_is_in_word (const char *at)
{
  gunichar letter = g_utf8_get_char (at);
  return letter == '_' || g_unichar_isalnum (letter) || g_unichar_ismark (letter);
}

guint
fray_text_indent (const char *text, guint line, guint *first)
{
  guint width = 0, at = line;

  for (; is_blank (text, at); at = next_character (text, at)) {
    if (text[at] == '\t')
      width += TAB_WIDTH - width % TAB_WIDTH;
    else
      width += g_unichar_iswide (character_at (text, at)) ? 2 : 1;
  }
  *first = at;
  return width;
}

guint
fray_text_line_end (const char *text, guint at)
{
  return at + strcspn (text + at, "\n");
}

static guint
skip_word (const char *text, guint at)
{
  while (fray_text_is_in_word (text + at))
    at = next_character (text, at);
  return at;
}

/* As in ".5", but not in "card.2nd". */
static gboolean
begins_fraction (const char *text, guint at)
{
  if (text[at] != '.' || !g_ascii_isdigit (text[at + 1]))
    return FALSE;
  return at == 0 || !(strchr (")]", text[at - 1]) || fray_text_is_in_word (g_utf8_prev_char (text + at)));
}

static guint
skip_number (const char *text, guint at)
{
  while (g_ascii_isdigit (text[at]))
    at++;
  return skip_word (text, text[at] == '.' ? at + 1 : at);
}

/* The quote that closes @opener, or 0 if that opens no string. A word processor or an input method may have
 * made the quotes curly. */
static gunichar
closing_quote (gunichar opener)
{
  switch (opener) {
  case '"':
  case '\'':
    return opener;
  case 0x201c: /* “ */
  case 0x2018: /* ‘ */
    return opener + 1;
  default:
    return 0;
  }
}

static guint
skip_string (FrayScanner *scanner, guint at)
{
  const char *text = scanner->text;
  gunichar closer = closing_quote (character_at (text, at));
  gboolean escaped = FALSE;

  for (at = next_character (text, at); text[at] && text[at] != '\n'; at = next_character (text, at)) {
    if (!escaped && character_at (text, at) == closer) {
      scanner->kind = FRAY_TOKEN_STRING;
      return next_character (text, at);
    }
    escaped = !escaped && text[at] == '\\';
  }
  scanner->kind = FRAY_TOKEN_OPEN_STRING;
  return at;
}

static gboolean
is_at_one_of (const FrayScanner *scanner, const char *signs)
{
  return scanner->kind == FRAY_TOKEN_SIGN && strchr (signs, scanner->text[scanner->token.start]);
}

/* Where the step goes on after the token in hand, which the newline at @at follows; @at if it does not. */
static guint
find_continuation (const FrayScanner *scanner, guint at)
{
  gboolean wants_more = is_at_one_of (scanner, ",([+-*/") || fray_scanner_is_at (scanner, "and") ||
                        fray_scanner_is_at (scanner, "or");
  guint first = at;

  if (wants_more && fray_text_indent (scanner->text, at + 1, &first) > scanner->indent)
    return first;
  return at;
}

void
fray_scanner_advance (FrayScanner *scanner)
{
  const char *text = scanner->text;
  guint at = scanner->token.end;

  if (scanner->kind == FRAY_TOKEN_END)
    return;
  scanner->last_end = at;
  while (is_blank (text, at))
    at = next_character (text, at);
  if (text[at] == '\n')
    at = find_continuation (scanner, at);

  scanner->token.start = at;
  if (text[at] == '#' && fray_text_is_in_word (text + at + 1)) {
    scanner->kind = FRAY_TOKEN_TAG;
    at = skip_word (text, at + 1);
  } else if (!text[at] || text[at] == '\n' || text[at] == '#') {
    scanner->kind = FRAY_TOKEN_END;
  } else if (g_ascii_isdigit (text[at]) || begins_fraction (text, at)) {
    scanner->kind = FRAY_TOKEN_NUMBER;
    at = skip_number (text, at);
  } else if (fray_text_is_in_word (text + at)) {
    scanner->kind = FRAY_TOKEN_WORD;
    at = skip_word (text, at);
  } else if (closing_quote (character_at (text, at))) {
    at = skip_string (scanner, at);
  } else {
    scanner->kind = FRAY_TOKEN_SIGN;
    at = next_character (text, at);
  }
  scanner->token.end = at;
}

FrayScanner
fray_scanner_new (const char *text, guint at, guint indent)
{
  FrayScanner scanner = { .text = text, .indent = indent, .kind = FRAY_TOKEN_WORD, .token = { at, at } };

  fray_scanner_advance (&scanner);
  return scanner;
}

gboolean
fray_scanner_is_at (const FrayScanner *scanner, const char *token)
{
  gsize length = scanner->token.end - scanner->token.start;
  return strlen (token) == length && memcmp (scanner->text + scanner->token.start, token, length) == 0;
}

gboolean
fray_scanner_accept (FrayScanner *scanner, const char *token)
{
  if (!fray_scanner_is_at (scanner, token))
    return FALSE;
  fray_scanner_advance (scanner);
  return TRUE;
}

gboolean
fray_scanner_is_at_end (const FrayScanner *scanner)
{
  return scanner->kind == FRAY_TOKEN_END || scanner->kind == FRAY_TOKEN_TAG;
}

gboolean
fray_scanner_is_at_name (const FrayScanner *scanner)
{
  /* An id may begin with a digit. */
  return (scanner->kind == FRAY_TOKEN_WORD || scanner->kind == FRAY_TOKEN_NUMBER) &&
         skip_word (scanner->text, scanner->token.start) == scanner->token.end;
}

char *
fray_scanner_copy_token (const FrayScanner *scanner)
{
  return g_strndup (scanner->text + scanner->token.start, scanner->token.end - scanner->token.start);
}

static const char escape_letters[] = "nrt\\\"'", escaped_characters[] = "\n\r\t\\\"'";

char *
fray_scanner_read_string (const FrayScanner *scanner)
{
  const char *end = g_utf8_prev_char (scanner->text + scanner->token.end);
  GString *string = g_string_new (NULL);

  for (const char *at = g_utf8_next_char (scanner->text + scanner->token.start); at < end; at++) {
    const char *letter = *at == '\\' ? strchr (escape_letters, at[1]) : NULL;
    if (letter) {
      g_string_append_c (string, escaped_characters[letter - escape_letters]);
      at++;
    } else {
      g_string_append_c (string, *at);
    }
  }
  return g_string_free (string, FALSE);
}

void
fray_text_append_string (GString *text, const char *string)
{
  g_string_append_c (text, '"');
  for (const char *at = string; *at; at++) {
    const char *escaped = *at == '\'' ? NULL : strchr (escaped_characters, *at);
    if (escaped)
      g_string_append_c (g_string_append_c (text, '\\'), escape_letters[escaped - escaped_characters]);
    else
      g_string_append_c (text, *at);
  }
  g_string_append_c (text, '"');
}

static gboolean
is_at_joining_word (const FrayScanner *scanner)
{
  return fray_scanner_is_at (scanner, "and") || fray_scanner_is_at (scanner, "or") ||
         fray_scanner_is_at (scanner, "is");
}

/* Whether a value is complete once the token in hand is passed. */
static gboolean
completes_value (const FrayScanner *scanner, gboolean after_dot)
{
  if (scanner->kind == FRAY_TOKEN_SIGN)
    return is_at_one_of (scanner, ")]%");
  return after_dot || !(is_at_joining_word (scanner) || fray_scanner_is_at (scanner, "not") ||
                        fray_scanner_is_at (scanner, "in"));
}

/* A Chinese input method types these for "," and ":". They end a formula too, so that the error names them.
 */
static gboolean
is_at_wide_separator (const FrayScanner *scanner)
{
  return fray_scanner_is_at (scanner, "，") || fray_scanner_is_at (scanner, "：");
}

FraySpan
fray_scanner_skip_formula (FrayScanner *scanner)
{
  FraySpan span = { scanner->token.start, scanner->token.start };
  gboolean after_value = FALSE, after_dot = FALSE;
  guint brackets = 0;

  /* "remove.hit()" calls a rule of a variable called remove. */
  if (is_at_one_of (scanner, "."))
    return span;
  while (scanner->kind != FRAY_TOKEN_END && !(after_value && scanner->kind == FRAY_TOKEN_TAG)) {
    gboolean at_keyword = after_value && scanner->kind == FRAY_TOKEN_WORD && !is_at_joining_word (scanner);
    if (brackets == 0 && (at_keyword || is_at_one_of (scanner, ",:)]") || is_at_wide_separator (scanner)))
      break;
    if (is_at_one_of (scanner, "(["))
      brackets++;
    else if (is_at_one_of (scanner, ")]"))
      brackets--;
    after_value = completes_value (scanner, after_dot);
    after_dot = is_at_one_of (scanner, ".");
    span.end = scanner->token.end;
    fray_scanner_advance (scanner);
  }
  return span;
}

FrayStepLines
fray_text_find_step_lines (const char *text, guint at)
{
  for (guint start = 0;;) {
    guint first = start;
    guint indent = fray_text_indent (text, start, &first);
    FrayScanner scanner = fray_scanner_new (text, first, indent);
    gboolean opens_block = FALSE;

    /* At the start of a line or after a block's colon, #name is a comment. */
    while (scanner.kind != FRAY_TOKEN_END &&
           !(scanner.kind == FRAY_TOKEN_TAG && (opens_block || scanner.token.start == first))) {
      opens_block = fray_scanner_is_at (&scanner, ":");
      fray_scanner_advance (&scanner);
    }
    guint end = fray_text_line_end (text, scanner.token.start);
    if (at <= end || !text[end])
      return (FrayStepLines){ { start, end }, opens_block };
    start = end + 1;
  }
}
