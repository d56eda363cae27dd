/* Parses a formula: a tokenizer, and recursive descent over the levels of precedence. It stops at the first
 * error. */
#include "syntax/fray-parse.h"

#include "base/fray-arithmetic.h"

#include <glib/gi18n.h>
#include <math.h>

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_WORD, TOKEN_SIGN } TokenKind;

typedef struct {
  const char *text;
  guint limit;
  TokenKind kind;
  guint start, end; /* Of the token in hand. */
  guint last_end;   /* Of the one before. */
  FrayParseError *error;
} Parser;

enum {
  LEVEL_OR = 1,
  LEVEL_AND,
  LEVEL_NOT,
  LEVEL_COMPARE,
  LEVEL_ADD,
  LEVEL_MULTIPLY,
  LEVEL_NEGATE,
  LEVEL_POWER
};

static const struct {
  const char *text, *name;
  int level;
} operators[] = {
  { "or", "or", LEVEL_OR },      { "and", "and", LEVEL_AND },   { "=", "=", LEVEL_COMPARE },
  { "==", "=", LEVEL_COMPARE },  { "<>", "<>", LEVEL_COMPARE }, { "!=", "<>", LEVEL_COMPARE },
  { "<", "<", LEVEL_COMPARE },   { "<=", "<=", LEVEL_COMPARE }, { ">", ">", LEVEL_COMPARE },
  { ">=", ">=", LEVEL_COMPARE }, { "is", "is", LEVEL_COMPARE }, { "+", "+", LEVEL_ADD },
  { "-", "-", LEVEL_ADD },       { "*", "*", LEVEL_MULTIPLY },  { "/", "/", LEVEL_MULTIPLY },
  { "^", "^", LEVEL_POWER },
};

gboolean
fray_is_keyword (const char *name)
{
  static const char *const keywords[] = { "and", "or",   "not",   "is",   "in", "yes",
                                          "no",  "true", "false", "none", NULL };
  return g_strv_contains (keywords, name);
}

void
fray_ast_free (FrayAst *ast)
{
  if (!ast)
    return;
  fray_ast_free (ast->left);
  fray_ast_free (ast->right);
  g_clear_pointer (&ast->args, g_ptr_array_unref);
  g_clear_pointer (&ast->named, g_ptr_array_unref);
  g_free (ast->name);
  g_free (ast);
}

const FrayAst *
fray_ast_find_named (const FrayAst *call, const char *name)
{
  for (guint i = 0; i < call->named->len; i++) {
    const FrayAst *argument = call->named->pdata[i];
    if (g_str_equal (argument->name, name))
      return argument->left;
  }
  return NULL;
}

static char
peek (const Parser *p, guint at)
{
  return (char) (at < p->limit ? p->text[at] : 0);
}

static gboolean
in_word (const Parser *p, guint at)
{
  return at < p->limit && (p->text[at] == '_' || g_unichar_isalnum (g_utf8_get_char (p->text + at)) ||
                           g_unichar_ismark (g_utf8_get_char (p->text + at)));
}

static guint
next_character (const Parser *p, guint at)
{
  return g_utf8_next_char (p->text + at) - p->text;
}

static guint
skip_digits (const Parser *p, guint at)
{
  while (g_ascii_isdigit (peek (p, at)))
    at++;
  return at;
}

/* Whether the digits at @at are a number of dice, as in 2d6. */
static gboolean
begins_dice (const Parser *p, guint at)
{
  guint letter = skip_digits (p, at);
  return g_ascii_tolower (peek (p, letter)) == 'd' && g_ascii_isdigit (peek (p, letter + 1));
}

static void
advance (Parser *p)
{
  guint at = p->last_end = p->end;
  while (g_ascii_isspace (peek (p, at)))
    at++;
  p->start = at;
  char first = peek (p, at), second = peek (p, at + 1);
  if (!first) {
    p->kind = TOKEN_END;
  } else if ((g_ascii_isdigit (first) && !begins_dice (p, at)) ||
             (first == '.' && g_ascii_isdigit (second))) {
    p->kind = TOKEN_NUMBER;
    at = skip_digits (p, at);
    if (peek (p, at) == '.')
      at = skip_digits (p, at + 1);
    gboolean has_sign = peek (p, at + 1) == '-' || peek (p, at + 1) == '+';
    guint exponent = has_sign ? at + 2 : at + 1;
    if (g_ascii_tolower (peek (p, at)) == 'e' && g_ascii_isdigit (peek (p, exponent)))
      at = skip_digits (p, exponent);
  } else if (in_word (p, at)) {
    p->kind = TOKEN_WORD;
    while (in_word (p, at))
      at = next_character (p, at);
  } else {
    p->kind = TOKEN_SIGN;
    at = next_character (p, at);
    if ((second == '=' && strchr ("<>=!", first)) || (first == '<' && second == '>'))
      at++;
  }
  p->end = at;
}

static gboolean
at_token (const Parser *p, const char *text)
{
  return strlen (text) == p->end - p->start && strncmp (p->text + p->start, text, p->end - p->start) == 0;
}

static gboolean
accept_token (Parser *p, const char *text)
{
  if (!at_token (p, text))
    return FALSE;
  advance (p);
  return TRUE;
}

static char *
token_text (const Parser *p)
{
  return g_strndup (p->text + p->start, p->end - p->start);
}

/* Only the first fault is kept. Parsing goes on to unwind, so callers need not check after each part. */
static void
fail (Parser *p, char *message)
{
  if (p->error->message) {
    g_free (message);
    return;
  }
  *p->error = (FrayParseError){ message, p->start, p->end };
  /* The end has no width, so the error points at the last character. */
  if (p->kind == TOKEN_END && p->start > 0)
    p->error->start--;
  p->start = p->end = p->limit;
  p->kind = TOKEN_END;
}

/* How a formula says what @token, the one in hand, does in other languages; or NULL. */
static char *
translate_habit (const Parser *p, const char *token)
{
  static const char *const habits[][2] = {
    { "&", "a and b" },
    { "|", "a or b" },
    { "!", "not a" },
    { "%", "mod(a, b)" },
    { "?", "if(test, a, b)" },
    { "≤", "<=" },
    { "≥", ">=" },
    { "≠", "<>" },
    { "×", "*" },
    { "÷", "/" },
    { "−", "-" },
    { "–", "-" },
    { "in", "contains(list, member)" },
  };
  /* Each is a sign that follows another. */
  static const char *const doubles[][2] = { { "**", "a ^ b" }, { "//", "floor(a / b)" }, { "==", "a = b" } };
  g_autofree char *narrow = g_utf8_normalize (token, -1, G_NORMALIZE_NFKC);

  if (p->kind == TOKEN_SIGN && !g_str_is_ascii (token) && strlen (narrow) == 1)
    return g_steal_pointer (&narrow);
  for (guint i = 0; p->start > 0 && i < G_N_ELEMENTS (doubles); i++)
    if (g_str_has_prefix (p->text + p->start - 1, doubles[i][0]))
      return g_strdup (doubles[i][1]);
  if (p->kind == TOKEN_NUMBER && p->last_end > 0 && p->text[p->last_end - 1] == '%')
    return g_strdup ("mod(a, b)");
  for (guint i = 0; i < G_N_ELEMENTS (habits); i++)
    if (strcmp (habits[i][0], token) == 0)
      return g_strdup (habits[i][1]);
  if (token[0] != 'd' || !g_ascii_isdigit (token[1]))
    return NULL;

  guint count = p->last_end;
  while (count > 0 && g_ascii_isdigit (p->text[count - 1]))
    count--;
  if (count < p->last_end)
    return g_strdup_printf ("%.*s%s", (int) (p->last_end - count), p->text + count, token);
  return g_strdup_printf ("dice(count, %.*s)", (int) strspn (token + 1, "0123456789"), token + 1);
}

static void
fail_expecting (Parser *p, const char *wanted)
{
  g_autofree char *found = token_text (p);
  g_autofree char *instead = translate_habit (p, found);
  if (p->kind == TOKEN_END)
    fail (p, g_strdup_printf (_ ("the formula ends where %s should follow"), wanted));
  else if (*found == '"' || *found == '\'')
    fail (p, g_strdup (_ ("a formula holds no text in quotes; write a name without them")));
  else if (instead)
    fail (p, g_strdup_printf (_ ("expected %s, but found “%s”; in a formula, write “%s” for that"), wanted,
                              found, instead));
  else
    fail (p, g_strdup_printf (_ ("expected %s, but found “%s”"), wanted, found));
}

static FrayAst *
new_ast (FrayAstKind kind, guint start, FrayAst *left)
{
  FrayAst *ast = g_new0 (FrayAst, 1);
  ast->kind = kind;
  ast->start = start;
  ast->left = left;
  return ast;
}

static void
take_name (Parser *p, FrayAst *ast)
{
  if (p->kind != TOKEN_WORD)
    fail_expecting (p, _ ("a name"));
  ast->name_start = p->start;
  ast->name = token_text (p);
  advance (p);
}

static FrayAst *parse_level (Parser *p, int level);

static gboolean
is_at_named_argument (const Parser *p)
{
  Parser next = *p;

  advance (&next);
  return p->kind == TOKEN_WORD && at_token (&next, ":");
}

static void
parse_named_argument (Parser *p, FrayAst *call)
{
  FrayAst *argument = new_ast (FRAY_AST_NAMED, p->start, NULL);
  g_autofree char *name = token_text (p);

  if (fray_ast_find_named (call, name))
    fail (p, g_strdup_printf (_ ("“%s” is given twice; remove one"), name));
  take_name (p, argument);
  accept_token (p, ":");
  argument->left = parse_level (p, LEVEL_OR);
  argument->end = p->last_end;
  g_ptr_array_add (call->named, argument);
}

static void
parse_argument (Parser *p, FrayAst *ast)
{
  gboolean is_call = ast->kind == FRAY_AST_CALL;

  if (is_call && is_at_named_argument (p)) {
    parse_named_argument (p, ast);
    return;
  }
  if (is_call && ast->named->len > 0)
    fail_expecting (p, _ ("a name and “:”, since the value before has a name"));

  FrayAst *argument = parse_level (p, LEVEL_OR);
  if (is_call && argument->kind == FRAY_AST_NAME && accept_token (p, "in")) {
    argument->kind = FRAY_AST_BINDER;
    argument->left = parse_level (p, LEVEL_OR);
    argument->end = p->last_end;
  }
  g_ptr_array_add (ast->args, argument);
}

static void
parse_arguments (Parser *p, FrayAst *ast, const char *closer)
{
  ast->args = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_ast_free);
  ast->named = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_ast_free);
  if (accept_token (p, closer))
    return;
  do {
    parse_argument (p, ast);
  } while (accept_token (p, ","));
  if (!accept_token (p, closer))
    fail_expecting (p, *closer == ')' ? _ ("“,” or “)”") : _ ("“,” or “]”"));
}

static FrayAst *
parse_number (Parser *p)
{
  FrayAst *ast = new_ast (FRAY_AST_NUMBER, p->start, NULL);
  g_autofree char *digits = token_text (p);
  ast->number = g_ascii_strtod (digits, NULL);
  if (!isfinite (ast->number))
    fail (p, g_strdup_printf (_ ("the number %s is too large; write a smaller one"), digits));
  advance (p);
  if (accept_token (p, "%"))
    ast->number = fray_correct_rounding (ast->number / 100, ast->number / 100);
  return ast;
}

static FrayAst *
parse_primary (Parser *p)
{
  guint start = p->start;
  FrayAst *ast = NULL;

  if (p->kind == TOKEN_NUMBER)
    return parse_number (p);
  if (accept_token (p, "(")) {
    ast = parse_level (p, LEVEL_OR);
    if (!accept_token (p, ")"))
      fail_expecting (p, _ ("“)”"));
    ast->start = start;
  } else if (accept_token (p, "[")) {
    parse_arguments (p, ast = new_ast (FRAY_AST_LIST, start, NULL), "]");
  } else if (accept_token (p, "#")) {
    take_name (p, ast = new_ast (FRAY_AST_TAG, start, NULL));
  } else {
    if (p->kind != TOKEN_WORD)
      fail_expecting (p, _ ("a number or a name"));
    take_name (p, ast = new_ast (FRAY_AST_NAME, start, NULL));
  }
  return ast;
}

static FrayAst *
parse_postfix (Parser *p)
{
  FrayAst *ast = parse_primary (p);
  for (;;) {
    ast->end = p->last_end;
    if ((ast->kind == FRAY_AST_NAME || ast->kind == FRAY_AST_FIELD) && accept_token (p, "(")) {
      ast->kind = FRAY_AST_CALL;
      parse_arguments (p, ast, ")");
    } else if (accept_token (p, ".")) {
      take_name (p, ast = new_ast (FRAY_AST_FIELD, ast->start, ast));
    } else if (accept_token (p, "[")) {
      ast = new_ast (FRAY_AST_INDEX, ast->start, ast);
      ast->right = parse_level (p, LEVEL_OR);
      if (!accept_token (p, "]"))
        fail_expecting (p, _ ("“]”"));
    } else {
      return ast;
    }
  }
}

static FrayAst *
parse_prefix (Parser *p)
{
  guint start = p->start;
  gboolean is_not = at_token (p, "not");
  if (!accept_token (p, "not") && !accept_token (p, "-"))
    return parse_postfix (p);
  FrayAst *ast = new_ast (FRAY_AST_UNARY, start, parse_level (p, is_not ? LEVEL_NOT : LEVEL_NEGATE));
  ast->name = g_strdup (is_not ? "not" : "-");
  ast->end = p->last_end;
  return ast;
}

static FrayAst *
parse_level (Parser *p, int level)
{
  FrayAst *ast = parse_prefix (p);
  for (;;) {
    guint i = 0;
    while (i < G_N_ELEMENTS (operators) && !at_token (p, operators[i].text))
      i++;
    if (i == G_N_ELEMENTS (operators) || operators[i].level < level)
      return ast;
    advance (p);
    ast = new_ast (FRAY_AST_BINARY, ast->start, ast);
    gboolean is_negated = g_str_equal (operators[i].name, "is") && accept_token (p, "not");
    ast->name = g_strdup (is_negated ? "is not" : operators[i].name);
    /* Only a power groups from the right, and its exponent may have a minus. */

    ast->right = parse_level (p, operators[i].level == LEVEL_POWER ? LEVEL_NEGATE : operators[i].level + 1);
    ast->end = p->last_end;
  }
}

FrayAst *
fray_parse (const char *text, guint start, guint end, FrayParseError *error)
{
  Parser parser = { .text = text, .limit = end, .end = start, .error = error };

  *error = (FrayParseError){ 0 };
  if (g_utf8_strlen (text, end) > FRAY_MAX_FORMULA) {
    error->message =
      g_strdup_printf (_ ("a formula may have at most %d characters; name some of its parts with “let”, or "
                          "move them into a rule"),
                       FRAY_MAX_FORMULA);
    return NULL;
  }
  advance (&parser);
  g_autoptr (FrayAst) ast = parse_level (&parser, LEVEL_OR);
  if (parser.kind != TOKEN_END)
    fail_expecting (&parser, _ ("an operator such as “+” or “and”"));
  return error->message ? NULL : g_steal_pointer (&ast);
}
