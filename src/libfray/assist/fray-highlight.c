/* Gives each token of a text its style. The parser says which words are a verb's, since none is reserved;
 * the rest shows in the tokens themselves. */
#include "assist/fray-assist-private.h"

#define NO_STYLE FRAY_N_STYLES

typedef struct {
  GArray *highlights;
  const char *text;
  guint offset;   /* Of `text` in the whole text. */
  guint8 *parsed; /* For each byte, the style that the parser gives the token that begins there; or NULL. */
  gboolean is_steps; /* So it may have comments and strings. */
} Highlighter;

static void
add (Highlighter *highlighter, FraySpan span, FrayStyle style)
{
  FrayHighlight highlight = { { highlighter->offset + span.start, highlighter->offset + span.end }, style };

  if (span.end > span.start && style != NO_STYLE)
    g_array_append_val (highlighter->highlights, highlight);
}

static void highlight_tokens (Highlighter *highlighter);

static void
highlight_formula (Highlighter *outer, FraySpan span)
{
  g_autofree char *formula = fray_span_copy (outer->text, span);
  highlight_tokens (&(Highlighter){ outer->highlights, formula, outer->offset + span.start });
}

/* Text with {formulas} in it. What lies outside them is in the @style. */
static void
highlight_message (Highlighter *highlighter, FraySpan span, FrayStyle style)
{
  g_autofree char *text = fray_span_copy (highlighter->text, span);
  Highlighter inner = { highlighter->highlights, text, highlighter->offset + span.start };
  guint done = 0;

  for (FraySpan formula; fray_message_next (text, done, &formula.start, &formula.end);
       done = formula.end + 1) {
    add (&inner, (FraySpan){ done, formula.start - 1 }, style);
    add (&inner, (FraySpan){ formula.start - 1, formula.start }, FRAY_STYLE_BRACE);
    highlight_formula (&inner, formula);
    add (&inner, (FraySpan){ formula.end, formula.end + 1 }, FRAY_STYLE_BRACE);
  }
  add (&inner, (FraySpan){ done, span.end - span.start }, style);
}

static gboolean
is_at_any (const FrayScanner *scanner, const char *tokens)
{
  g_autofree char *token = fray_scanner_copy_token (scanner);
  return fray_word_index (tokens, token, -1) >= 0;
}

static FrayStyle
word_style (const FrayScanner *scanner, const FrayScanner *before)
{
  FrayScanner next = *scanner;
  gboolean is_field = fray_scanner_is_at (before, ".");

  fray_scanner_advance (&next);
  if (!is_field && is_at_any (scanner, "and or not is in"))
    return FRAY_STYLE_OPERATOR;
  if (!is_field && is_at_any (scanner, "yes no true false none"))
    return FRAY_STYLE_LITERAL;
  if (fray_scanner_is_at (&next, "("))
    return FRAY_STYLE_CALL;
  if (next.kind == FRAY_TOKEN_STRING || next.kind == FRAY_TOKEN_OPEN_STRING)
    return FRAY_STYLE_LANGUAGE;
  /* In a step that does not parse yet. */
  if (fray_scanner_is_at (&next, ":") && is_at_any (before, "( ,"))
    return FRAY_STYLE_KEY;
  return FRAY_STYLE_NAME;
}

static gboolean
is_at_comment (const Highlighter *highlighter, const FrayScanner *scanner, const FrayScanner *before)
{
  if (!highlighter->is_steps || scanner->text[scanner->token.start] != '#')
    return FALSE;
  return scanner->kind != FRAY_TOKEN_TAG || !is_at_any (before, "is not , ( [ =");
}

/* @x-sound "thud.ogg" */
static void
highlight_own_key (Highlighter *highlighter, FraySpan line)
{
  guint key_end = line.start + strcspn (highlighter->text + line.start, " \t\n");

  add (highlighter, (FraySpan){ line.start, key_end }, FRAY_STYLE_KEY);
  add (highlighter, (FraySpan){ key_end + strspn (highlighter->text + key_end, " \t"), line.end },
       FRAY_STYLE_STRING);
}

static void
highlight_token (Highlighter *highlighter, const FrayScanner *scanner, const FrayScanner *before)
{
  FraySpan token = scanner->token;

  if (highlighter->parsed && highlighter->parsed[token.start] != NO_STYLE)
    add (highlighter, token, highlighter->parsed[token.start]);
  else if (scanner->kind == FRAY_TOKEN_WORD)
    add (highlighter, token, word_style (scanner, before));
  else if (scanner->kind == FRAY_TOKEN_NUMBER ||
           (before->kind == FRAY_TOKEN_NUMBER && is_at_any (scanner, "%")))
    add (highlighter, token, FRAY_STYLE_NUMBER);
  else if (scanner->kind == FRAY_TOKEN_TAG)
    add (highlighter, token, FRAY_STYLE_TAG);
  else if (scanner->kind != FRAY_TOKEN_SIGN && highlighter->is_steps)
    highlight_message (highlighter, token, FRAY_STYLE_STRING);
}

static void
highlight_tokens (Highlighter *highlighter)
{
  const char *text = highlighter->text;
  FrayScanner before = { .text = text };

  for (guint at = 0; text[at]; at += text[at] == '\n') {
    /* With this indentation, no step goes on in the next line. */
    FrayScanner scanner = fray_scanner_new (text, at, G_MAXUINT);
    at = fray_text_line_end (text, at);
    if (highlighter->is_steps && text[scanner.token.start] == '@') {
      highlight_own_key (highlighter, (FraySpan){ scanner.token.start, at });
      continue;
    }
    for (; scanner.kind != FRAY_TOKEN_END && !is_at_comment (highlighter, &scanner, &before);
         fray_scanner_advance (&scanner)) {
      highlight_token (highlighter, &scanner, &before);
      before = scanner;
    }
    if (highlighter->is_steps)
      add (highlighter, (FraySpan){ scanner.token.start, at }, FRAY_STYLE_COMMENT);
  }
}

/* Marks the types and the names of arguments in @value, a step or a part of one. */
static void
mark_values (guint8 *styles, const FrayTypedSteps *steps, FrayValue *value)
{
  FRAY_VALUE_EACH (child, value) {
    const FrayOrigin *origin = g_hash_table_lookup (steps->origins, child);
    if (!origin)
      continue;
    if (origin->key.end > origin->key.start)
      styles[origin->key.start] = FRAY_STYLE_KEY;
    if (origin->kind == FRAY_FIELD_TYPE)
      memset (styles + origin->value.start, FRAY_STYLE_TYPE, origin->value.end - origin->value.start);
    mark_values (styles, steps, child);
  }
}

static guint8 *
parse_styles (const char *text)
{
  g_autoptr (FrayTypedSteps) steps = fray_typed_steps_read (text);
  gsize size = strlen (text) + 1;
  guint8 *styles = memset (g_malloc (size), NO_STYLE, size);

  for (guint i = 0; i < steps->words->len; i++) {
    const FrayWordDue *due = &g_array_index (steps->words, FrayWordDue, i);
    if (due->is_passed && g_ascii_isalpha (*due->word->words[0]))
      styles[due->token.start] = FRAY_STYLE_CLAUSE;
  }
  for (guint i = 0; i < steps->steps->len; i++) {
    const FrayTypedStep *step = &g_array_index (steps->steps, FrayTypedStep, i);
    if (!step->value || fray_step_verb (step->value))
      styles[step->span.start] = FRAY_STYLE_VERB;
    mark_values (styles, steps, step->value);
  }
  return styles;
}

/* A name comes first and after a comma, its type after a colon, and its default after "=". */
static guint8 *
parse_param_styles (const char *text)
{
  g_autofree char *line = g_strdelimit (g_strdup (text), "\n", ' ');
  gsize size = strlen (text) + 1;
  guint8 *styles = memset (g_malloc (size), NO_STYLE, size);
  FrayStyle style = FRAY_STYLE_KEY;

  for (FrayScanner scanner = fray_scanner_new (line, 0, 0); scanner.kind != FRAY_TOKEN_END;
       fray_scanner_advance (&scanner)) {
    if (fray_scanner_is_at (&scanner, ","))
      style = FRAY_STYLE_KEY;
    else if (fray_scanner_is_at (&scanner, ":"))
      style = FRAY_STYLE_TYPE;
    else if (fray_scanner_is_at (&scanner, "="))
      style = NO_STYLE;
    else if (fray_scanner_is_at_name (&scanner))
      styles[scanner.token.start] = style;
  }
  return styles;
}

GArray *
fray_highlight (FraySyntax syntax, const char *text)
{
  Highlighter highlighter = { g_array_new (FALSE, FALSE, sizeof (FrayHighlight)), text,
                              .is_steps = syntax == FRAY_SYNTAX_STEPS };

  if (syntax == FRAY_SYNTAX_STEPS)
    highlighter.parsed = parse_styles (text);
  else if (syntax == FRAY_SYNTAX_PARAMS)
    highlighter.parsed = parse_param_styles (text);

  if (syntax == FRAY_SYNTAX_MESSAGE)
    highlight_message (&highlighter, (FraySpan){ 0, strlen (text) }, NO_STYLE);
  else
    highlight_tokens (&highlighter);
  g_free (highlighter.parsed);
  return highlighter.highlights;
}
