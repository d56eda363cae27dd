/* A scanner and a recursive-descent parser. After the first error every token is the end, so the parser runs
 * out by itself, and no function needs to check. */
#include "formats/rpgmaker/fray-rpg-script.h"

#include <math.h>

#define MOST_TOKENS 1000
#define MOST_DEPTH 60

typedef enum { END, NUMBER, WORD, SIGN } TokenKind;
typedef enum { BAD_SYNTAX, UNTRANSLATED } Failure;

typedef struct {
  const char *source;
  TokenKind kind;
  const char *start, *end;
  gboolean begins_line;
  guint tokens, depth;
  FrayJsFault fault;
} Parser;

/* clang-format off */
/* Longer ones come first. */
static const char *const signs[] = {
  ">>>", "===", "!==", "**=", "...", "**", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "++", "--",
  "<<", ">>", "=>", "??", "|=", "&=", "^=", NULL };
/* JavaScript has these, and this parser does not. */
static const char *const unknown_tokens[] = {
  ">>>", "**=", "...", "++", "--", "<<", ">>", "=>", "??", "|=", "&=", "^=", "\"", "'", "`", "\\",
  "for", "while", "do", "switch", "function", "new", "typeof", "try", "throw", "in", "instanceof", "void", "delete",
  "class", "with", "async", "debugger", NULL };
/* From the loosest to the tightest. */
static const char *const operators[][5] = {
  { "||" }, { "&&" }, { "|" }, { "^" }, { "&" }, { "==", "!=", "===", "!==" }, { "<", ">", "<=", ">=" },
  { "+", "-" }, { "*", "/", "%" } };
static const char *const unary_operators[] = { "-", "+", "!", "~", NULL };
static const char *const assignments[] = { "=", "+=", "-=", "*=", "/=", "%=", NULL };
static const char *const declarations[] = { "var", "let", "const", NULL };
/* clang-format on */

void
fray_js_node_free (FrayJsNode *node)
{
  g_free (node->text);
  g_ptr_array_unref (node->children);
  g_free (node);
}

static FrayValue *
explain (const Parser *parser, Failure failure)
{
  g_autofree char *token = g_strndup (parser->start, parser->end - parser->start);
  long column = g_utf8_pointer_to_offset (parser->source, parser->start) + 1;

  if (failure == UNTRANSLATED)
    return fray_rpg_say (FRAY_RPG_SAY_UNKNOWN, fray_rpg_quote (token), NULL);
  if (parser->kind == END)
    return fray_rpg_say (FRAY_RPG_SAY_ENDS_EARLY, NULL, NULL);
  return fray_rpg_say (FRAY_RPG_SAY_MISPLACED, fray_rpg_quote (token), fray_rpg_say_number ((double) column));
}

static void
fail (Parser *parser, Failure failure)
{
  if (parser->fault.reason)
    return;
  if (parser->tokens > MOST_TOKENS || parser->depth > MOST_DEPTH)
    parser->fault.reason = fray_rpg_say (FRAY_RPG_SAY_TOO_LONG, NULL, NULL);
  else
    parser->fault = (FrayJsFault){ explain (parser, failure), failure == BAD_SYNTAX };
  parser->kind = END;
}

static gboolean
is (const Parser *parser, const char *text)
{
  gsize length = parser->end - parser->start;

  return parser->kind != END && strlen (text) == length && strncmp (parser->start, text, length) == 0;
}

static gboolean
is_any (const Parser *parser, const char *const *texts)
{
  for (; *texts; texts++)
    if (is (parser, *texts))
      return TRUE;
  return FALSE;
}

static const char *
skip_blanks (Parser *parser, const char *at)
{
  parser->begins_line = FALSE;
  for (;;) {
    const char *next = NULL;
    if (g_str_has_prefix (at, "//"))
      next = at + strcspn (at, "\r\n");
    else if (g_str_has_prefix (at, "/*") && strstr (at + 2, "*/"))
      next = strstr (at + 2, "*/") + 2;
    else if (g_unichar_isspace (g_utf8_get_char (at)) || *at == '\v' || g_utf8_get_char (at) == 0xfeff)
      next = g_utf8_next_char (at);
    else
      return at;
    if (memchr (at, '\n', next - at) || *at == '\r')
      parser->begins_line = TRUE;
    at = next;
  }
}

static gboolean
is_in_word (const char *at)
{
  gunichar character = g_utf8_get_char (at);

  return g_unichar_isalnum (character) || g_unichar_ismark (character) || *at == '_' || *at == '$';
}

static const char *
find_end_of_sign (const char *at)
{
  for (guint i = 0; signs[i]; i++)
    if (g_str_has_prefix (at, signs[i]))
      return at + strlen (signs[i]);
  return g_utf8_next_char (at);
}

static void
scan_number (Parser *parser)
{
  const char *at = parser->start;
  char *end;
  double number = g_ascii_strtod (at, &end);
  gboolean is_octal = at[0] == '0' && g_ascii_isdigit (at[1]);

  parser->kind = NUMBER;
  parser->end = end;
  if (is_octal || !isfinite (number) || (*end && strchr ("_nbBoO", *end)) || memchr (at, 'p', end - at))
    fail (parser, UNTRANSLATED);
}

static void
advance (Parser *parser)
{
  if (parser->fault.reason)
    return;
  const char *at = skip_blanks (parser, parser->end);

  parser->start = parser->end = at;
  if (!*at) {
    parser->kind = END;
  } else if (g_ascii_isdigit (*at) || (*at == '.' && g_ascii_isdigit (at[1]))) {
    scan_number (parser);
  } else if (is_in_word (at) && !g_unichar_isdigit (g_utf8_get_char (at))) {
    parser->kind = WORD;
    while (is_in_word (parser->end))
      parser->end = g_utf8_next_char (parser->end);
  } else {
    parser->kind = SIGN;
    parser->end = find_end_of_sign (at);
  }
  if (++parser->tokens > MOST_TOKENS || is_any (parser, unknown_tokens))
    fail (parser, UNTRANSLATED);
}

static gboolean
accept (Parser *parser, const char *text)
{
  if (!is (parser, text))
    return FALSE;
  advance (parser);
  return TRUE;
}

static void
expect (Parser *parser, const char *text)
{
  if (!accept (parser, text))
    fail (parser, BAD_SYNTAX);
}

/* A node with the text of the token at hand, and with @first as its child unless that is NULL. */
static FrayJsNode *
node_new (const Parser *parser, FrayJsKind kind, FrayJsNode *first)
{
  FrayJsNode *node = g_new0 (FrayJsNode, 1);

  node->kind = kind;
  node->text = g_strndup (parser->start, parser->end - parser->start);
  node->start = parser->start - parser->source;
  node->children = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_js_node_free);
  if (first)
    g_ptr_array_add (node->children, first);
  return node;
}

/* The same, and moves past the token. */
static FrayJsNode *
take (Parser *parser, FrayJsKind kind, FrayJsNode *first)
{
  FrayJsNode *node = node_new (parser, kind, first);

  advance (parser);
  return node;
}

static FrayJsNode *
take_word (Parser *parser, FrayJsKind kind, FrayJsNode *first)
{
  if (parser->kind != WORD)
    fail (parser, is (parser, "[") || is (parser, "{") ? UNTRANSLATED : BAD_SYNTAX);
  return take (parser, kind, first);
}

/* Every recursion goes through here. */
static void
add_child (Parser *parser, FrayJsNode *node, FrayJsNode *(*parse) (Parser *parser))
{
  if (++parser->depth > MOST_DEPTH)
    fail (parser, UNTRANSLATED);
  g_ptr_array_add (node->children, parse (parser));
  parser->depth--;
}

static FrayJsNode *parse_assignment (Parser *parser);

static FrayJsNode *
parse_expression (Parser *parser)
{
  g_autoptr (FrayJsNode) list = node_new (parser, FRAY_JS_BLOCK, NULL);

  do
    add_child (parser, list, parse_assignment);
  while (accept (parser, ","));
  return list->children->len == 1 ? g_ptr_array_steal_index (list->children, 0) : g_steal_pointer (&list);
}

static FrayJsNode *
parse_primary (Parser *parser)
{
  if (parser->kind == NUMBER) {
    FrayJsNode *node = take (parser, FRAY_JS_NUMBER, NULL);
    node->number = g_ascii_strtod (node->text, NULL);
    return node;
  }
  if (accept (parser, "(")) {
    if (is (parser, ")") && strstr (parser->end, "=>"))
      fail (parser, UNTRANSLATED);
    FrayJsNode *node = parse_expression (parser);
    expect (parser, ")");
    return node;
  }
  /* These may begin a regular expression, or be part of “?.”. */
  if ((is (parser, "/") && strchr (parser->end, '/')) || is (parser, "."))
    fail (parser, UNTRANSLATED);
  /* A formula is no function, so it cannot return. */
  if (is (parser, "return") || is (parser, "else") || is (parser, "if"))
    fail (parser, BAD_SYNTAX);
  return take_word (parser, FRAY_JS_NAME, NULL);
}

static FrayJsNode *
parse_chain (Parser *parser)
{
  FrayJsNode *node = parse_primary (parser);

  for (;;) {
    if (accept (parser, ".")) {
      node = take_word (parser, FRAY_JS_MEMBER, node);
    } else if (is (parser, "[")) {
      node = take (parser, FRAY_JS_INDEX, node);
      add_child (parser, node, parse_expression);
      expect (parser, "]");
    } else if (is (parser, "(")) {
      node = take (parser, FRAY_JS_CALL, node);
      for (gboolean more = TRUE; more && !is (parser, ")"); more = accept (parser, ","))
        add_child (parser, node, parse_assignment);
      expect (parser, ")");
    } else {
      return node;
    }
  }
}

static FrayJsNode *
parse_unary (Parser *parser)
{
  if (!is_any (parser, unary_operators))
    return parse_chain (parser);

  FrayJsNode *node = take (parser, FRAY_JS_UNARY, NULL);
  add_child (parser, node, parse_unary);
  /* JavaScript refuses -2 ** 2. */
  if (is (parser, "**"))
    fail (parser, BAD_SYNTAX);
  return node;
}

static FrayJsNode *
parse_power (Parser *parser)
{
  FrayJsNode *node = parse_unary (parser);

  if (is (parser, "**")) {
    node = take (parser, FRAY_JS_BINARY, node);
    add_child (parser, node, parse_power);
  }
  return node;
}

static FrayJsNode *
parse_binary (Parser *parser, guint level)
{
  if (level == G_N_ELEMENTS (operators))
    return parse_power (parser);

  FrayJsNode *node = parse_binary (parser, level + 1);
  while (is_any (parser, operators[level])) {
    node = take (parser, FRAY_JS_BINARY, node);
    g_ptr_array_add (node->children, parse_binary (parser, level + 1));
  }
  return node;
}

static FrayJsNode *
parse_assignment (Parser *parser)
{
  FrayJsNode *node = parse_binary (parser, 0);

  if (is (parser, "?")) {
    node = take (parser, FRAY_JS_CHOICE, node);
    add_child (parser, node, parse_assignment);
    expect (parser, ":");
    add_child (parser, node, parse_assignment);
  } else if (is_any (parser, assignments)) {
    node = take (parser, FRAY_JS_ASSIGN, node);
    add_child (parser, node, parse_assignment);
  }
  return node;
}

static FrayJsNode *parse_statement (Parser *parser);

static FrayJsNode *
parse_statements (Parser *parser)
{
  FrayJsNode *block = node_new (parser, FRAY_JS_BLOCK, NULL);

  while (parser->kind != END && !is (parser, "}"))
    add_child (parser, block, parse_statement);
  return block;
}

static FrayJsNode *
parse_if (Parser *parser)
{
  FrayJsNode *node = take (parser, FRAY_JS_IF, NULL);

  expect (parser, "(");
  add_child (parser, node, parse_expression);
  expect (parser, ")");
  add_child (parser, node, parse_statement);
  if (accept (parser, "else"))
    add_child (parser, node, parse_statement);
  return node;
}

static FrayJsNode *
parse_declarations (Parser *parser)
{
  FrayJsNode *block = take (parser, FRAY_JS_BLOCK, NULL);

  do {
    FrayJsNode *node = take_word (parser, FRAY_JS_DECLARE, NULL);
    g_ptr_array_add (block->children, node);
    if (accept (parser, "="))
      add_child (parser, node, parse_assignment);
  } while (accept (parser, ","));
  return block;
}

static FrayJsNode *
parse_statement (Parser *parser)
{
  if (is (parser, "if"))
    return parse_if (parser);
  if (is (parser, ";"))
    return take (parser, FRAY_JS_BLOCK, NULL);
  if (accept (parser, "{")) {
    FrayJsNode *block = parse_statements (parser);
    expect (parser, "}");
    return block;
  }

  FrayJsNode *node = is_any (parser, declarations) ? parse_declarations (parser) : parse_expression (parser);
  if (node->kind == FRAY_JS_NAME && is (parser, ":"))
    fail (parser, UNTRANSLATED);
  if (!accept (parser, ";") && parser->kind != END && !is (parser, "}") && !parser->begins_line)
    fail (parser, BAD_SYNTAX);
  return node;
}

FrayJsNode *
fray_js_parse (const char *source, FrayJsFault *fault)
{
  Parser parser = { .source = source, .start = source, .end = source };

  advance (&parser);
  g_autoptr (FrayJsNode) block = parse_statements (&parser);
  if (parser.kind != END)
    fail (&parser, BAD_SYNTAX);
  *fault = parser.fault;
  return fault->reason ? NULL : g_steal_pointer (&block);
}
