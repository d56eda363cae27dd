/* Parses a text of steps, line by line: indentation, "else", comments, and the lines that begin with "@" or
 * "{". A line that does not parse spoils only itself. */
#include "base/fray-json.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"
#include "syntax/fray-syntax-private.h"

#include <glib/gi18n.h>

typedef struct {
  const char *text;
  GHashTable *origins;
  guint first;  /* Where the line in hand begins, after its indentation. At the NUL when there is none. */
  guint indent; /* Of that line. */
  guint depth;  /* How many blocks are open. */
} Parser;

/* Takes in hand the first line from byte @line on that is neither blank nor a comment. */
static void
seek_line (Parser *parser, guint line)
{
  const char *text = parser->text;

  for (;;) {
    parser->indent = fray_text_indent (text, line, &parser->first);
    if (text[parser->first] != '#' && text[parser->first] != '\n')
      return;
    line = fray_text_line_end (text, parser->first);
    line += text[line] == '\n';
  }
}

/* Goes on to the line after that in which byte @at stands. */
static void
finish_line (Parser *parser, guint at)
{
  guint end = fray_text_line_end (parser->text, at);
  seek_line (parser, parser->text[end] ? end + 1 : end);
}

static gboolean
has_line_from (const Parser *parser, guint indent)
{
  return parser->text[parser->first] && parser->indent >= indent;
}

static FrayScanner
scan_line (const Parser *parser)
{
  return fray_scanner_new (parser->text, parser->first, parser->indent);
}

static FrayValue *parse_block (Parser *parser, guint least_indent);

/* The step that stands for the line in hand, which has this @error, and for the lines that are indented under
 * it. Takes the error's message. */
static FrayValue *
break_line (Parser *parser, FraySyntaxError error)
{
  FrayValue *step = fray_value_new_map ();
  guint start = parser->first, indent = parser->indent;
  guint end = fray_text_line_end (parser->text, MAX (error.span.start, start));
  g_autofree char *message = error.message;

  for (finish_line (parser, end); has_line_from (parser, indent + 1); finish_line (parser, end))
    end = fray_text_line_end (parser->text, parser->first);
  g_autofree char *typed = g_strndup (parser->text + start, end - start);
  fray_value_add_string (step, FRAY_KEY_ERROR, message);
  fray_value_add_string (step, FRAY_KEY_TYPED, typed);
  return fray_origins_note (parser->origins, step, (FrayOrigin){ error.span, .kind = FRAY_FIELD_STEPS });
}

static FrayValue *
break_whole_line (Parser *parser, char *message)
{
  FraySpan line = { parser->first, fray_text_line_end (parser->text, parser->first) };
  return break_line (parser, (FraySyntaxError){ message, line });
}

/* The JSON from byte @start to the end of its line. */
static FrayValue *
parse_json (Parser *parser, guint start, FraySyntaxError *error)
{
  FraySpan span = { start, fray_text_line_end (parser->text, start) };
  g_autofree char *json = g_strndup (parser->text + start, span.end - start);
  g_autoptr (GError) failure = NULL;
  FrayValue *value = fray_json_parse_text (json, &failure);

  if (!value) {
    *error = (FraySyntaxError){ g_strdup_printf (_ ("this is not JSON: %s"), failure->message), span };
    return NULL;
  }
  return fray_origins_note (parser->origins, value, (FrayOrigin){ span, .kind = FRAY_FIELD_ANY });
}

static FrayValue *parse_step (Parser *parser, FrayScanner scanner, FraySyntaxError *error);

/* The steps that follow a colon, at which @scanner stands: one on the same line, or a block below. */
static FrayValue *
parse_body (Parser *parser, FrayScanner scanner, FraySyntaxError *error)
{
  FrayValue *body = NULL;

  if (parser->depth >= FRAY_MAX_BLOCK_DEPTH) {
    error->message = g_strdup_printf (
      _ ("steps may nest %d deep, counting each “else if”; move some into a rule"), FRAY_MAX_BLOCK_DEPTH);
    error->span = (FraySpan){ parser->first, scanner.last_end };
    return NULL;
  }
  parser->depth++;
  if (fray_scanner_is_at_end (&scanner)) {
    finish_line (parser, scanner.last_end);
    body = parse_block (parser, scanner.indent + 1);
  } else {
    FrayValue *step = parse_step (parser, scanner, error);
    body = step ? fray_value_new_list () : NULL;
    fray_value_append (body, step);
  }
  parser->depth--;
  return body;
}

/* Whether the line begins with "else", and does not call a rule of that name. */
static gboolean
is_at_else (FrayScanner scanner)
{
  return fray_scanner_accept (&scanner, "else") && !fray_scanner_is_at (&scanner, "(") &&
         !fray_scanner_is_at (&scanner, ".") && !fray_scanner_is_at (&scanner, "[");
}

/* The steps of the "else" line in hand. A fault in that line is one of them. */
static FrayValue *
parse_else (Parser *parser)
{
  FrayScanner scanner = scan_line (parser);
  FraySyntaxError error = { 0 };
  FrayValue *body = NULL;

  fray_scanner_advance (&scanner);
  if (fray_scanner_is_at (&scanner, "if") || fray_scanner_accept (&scanner, ":"))
    body = parse_body (parser, scanner, &error);
  else
    error = (FraySyntaxError){ fray_describe_unexpected (&scanner, _ ("“:” or “if”")), scanner.token };
  if (!body) {
    body = fray_value_new_list ();
    fray_value_append (body, break_line (parser, error));
  }
  return body;
}

/* "if TEST: STEP" on one line is that step with a condition of its own, so a name that it gives outlives it.
 * Takes @step, the "if". */
static FrayValue *
make_conditional (Parser *parser, FrayValue *step)
{
  FrayValue *inner = fray_value_at (fray_value_get (step, "then"), 0);
  FrayOrigin *origin = g_hash_table_lookup (parser->origins, inner);

  if (fray_value_get (inner, "if") || origin->kind != FRAY_FIELD_STEPS)
    return step;
  origin->value.start = ((FrayOrigin *) g_hash_table_lookup (parser->origins, step))->value.start;
  fray_value_insert_at (fray_value_ref (inner), 1, "if", fray_value_ref (fray_value_get (step, "test")));
  fray_value_unref (step);
  return inner;
}

/* The step at which @scanner stands, with all that it holds. On success the parser has moved on; on failure
 * the step's line is still in hand. */
static FrayValue *
parse_step (Parser *parser, FrayScanner scanner, FraySyntaxError *error)
{
  g_autoptr (FrayValue) step = fray_parse_step (&scanner, parser->origins, error);
  if (!step)
    return NULL;

  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));
  const char *body_key = fray_pattern_body_key (verb);
  if (!body_key) {
    finish_line (parser, scanner.last_end);
    return g_steal_pointer (&step);
  }
  if (!fray_value_add (step, body_key, parse_body (parser, scanner, error)))
    return NULL;
  if (!fray_shape_field (verb, "else"))
    return g_steal_pointer (&step);

  if (has_line_from (parser, scanner.indent) && parser->indent == scanner.indent &&
      is_at_else (scan_line (parser)))
    fray_value_add (step, "else", parse_else (parser));
  else if (!fray_scanner_is_at_end (&scanner))
    return make_conditional (parser, g_steal_pointer (&step));
  return g_steal_pointer (&step);
}

/* Adds the line in hand, such as @x-author "Sam", to @keys. */
static gboolean
parse_own_key (Parser *parser, FrayValue *keys, FraySyntaxError *error)
{
  FrayScanner scanner = fray_scanner_new (parser->text, parser->first + 1, parser->indent);
  FraySpan span = scanner.token;

  if (scanner.kind != FRAY_TOKEN_STRING)
    span.end = span.start + strcspn (parser->text + span.start, " \t\n");
  g_autofree char *key = scanner.kind == FRAY_TOKEN_STRING
                           ? fray_scanner_read_string (&scanner)
                           : g_strndup (parser->text + span.start, span.end - span.start);
  if (!fray_key_is_users (key))
    error->message = g_strdup (_ ("a key of your own begins with “x-”, as in: @x-author \"Sam\""));
  else if (fray_value_get (keys, key))
    error->message = g_strdup_printf (_ ("“%s” is given twice; remove one"), key);
  else if (fray_value_length (keys) >= FRAY_MAX_STEP_KEYS)
    error->message = g_strdup (_ ("this step has too many values; remove some"));
  error->span = span;
  if (error->message || !fray_value_add (keys, key, parse_json (parser, span.end, error)))
    return FALSE;
  finish_line (parser, span.end);
  return TRUE;
}

/* The step of the line in hand, which may be the first of the "@" lines above it. */
static FrayValue *
parse_line (Parser *parser)
{
  g_autoptr (FrayValue) own_keys = fray_value_new_map ();
  FraySyntaxError error = { 0 };
  FrayValue *step = NULL;
  Parser before = *parser;

  while (parser->text[parser->first] == '@' && parser->indent == before.indent)
    if (!parse_own_key (parser, own_keys, &error))
      return break_line (parser, error);
  if (!has_line_from (parser, before.indent) || parser->indent > before.indent) {
    *parser = before;
    return break_whole_line (parser, g_strdup (_ ("a line that begins with “@” needs a step below it")));
  }

  if (is_at_else (scan_line (parser)))
    return break_whole_line (parser, g_strdup (_ ("this “else” has no “if”; indent it as far as its “if”")));
  if (parser->text[parser->first] != '{')
    step = parse_step (parser, scan_line (parser), &error);
  else if ((step = parse_json (parser, parser->first, &error)))
    finish_line (parser, parser->first);
  if (!step)
    return break_line (parser, error);
  FRAY_VALUE_EACH (value, own_keys)
    fray_value_put (step, fray_value_key_at (own_keys, value_index), fray_value_ref (value));
  return step;
}

/* The "else" lines of an "if" that does not parse are no further faults. */
static void
skip_else_lines (Parser *parser, FrayValue *broken, guint indent)
{
  g_autoptr (GString) typed = g_string_new (fray_value_get_string (broken, FRAY_KEY_TYPED));

  while (has_line_from (parser, indent) && is_at_else (scan_line (parser))) {
    g_autoptr (FrayValue) skipped = break_whole_line (parser, g_strdup (""));
    g_string_append_printf (typed, "\n%*s%s", (int) indent, "",
                            fray_value_get_string (skipped, FRAY_KEY_TYPED));
  }
  fray_value_put (broken, FRAY_KEY_TYPED, fray_value_new_string (typed->str));
}

static FrayValue *
parse_block (Parser *parser, guint least_indent)
{
  FrayValue *steps = fray_value_new_list ();
  guint indent = parser->indent;

  while (has_line_from (parser, least_indent)) {
    guint own_indent = parser->indent;
    FrayValue *step = NULL;
    if (own_indent == indent)
      step = parse_line (parser);
    else if (own_indent > indent)
      step =
        break_whole_line (parser, g_strdup (_ ("this line is indented too far; line it up with the step "
                                               "above, or end that step with “:” if it holds this one")));
    else
      step = break_whole_line (parser, g_strdup (_ ("this line is indented less than the first of its block; "
                                                    "line it up with a step above")));
    if (fray_value_get_string (step, FRAY_KEY_TYPED))
      skip_else_lines (parser, step, own_indent);
    fray_value_append (steps, step);
  }
  return steps;
}

FrayParsed *
fray_steps_parse (const char *text)
{
  FrayParsed *parsed = g_new0 (FrayParsed, 1);

  parsed->text = g_strdup (text);
  parsed->origins = fray_origins_new ();
  Parser parser = { .text = parsed->text, .origins = parsed->origins };
  seek_line (&parser, 0);
  parsed->tree = parse_block (&parser, 0);
  return parsed;
}

void
fray_parsed_free (FrayParsed *parsed)
{
  if (!parsed)
    return;
  g_hash_table_unref (parsed->origins);
  fray_value_unref (parsed->tree);
  g_free (parsed->text);
  g_free (parsed);
}

const FrayOrigin *
fray_parsed_find (const FrayParsed *parsed, const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", -1);
  const FrayOrigin *nearest = NULL;
  FrayValue *value = parsed->tree;

  for (char **part = parts; *part && value; part++) {
    value = fray_path_get (value, *part);
    const FrayOrigin *origin = g_hash_table_lookup (parsed->origins, value);
    if (origin)
      nearest = origin;
  }
  return nearest;
}
