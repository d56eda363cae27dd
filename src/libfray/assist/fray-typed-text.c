/* Reads and checks a text that may be half typed. */
#include "assist/fray-assist-private.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"

FraySpan
fray_word_at (const char *text, guint at)
{
  const char *start = text + strnlen (text, at);

  while (start > text && ((guchar) *start & 0xc0) == 0x80)
    start--;
  const char *end = start;
  while (start > text && fray_text_is_in_word (g_utf8_prev_char (start)))
    start = g_utf8_prev_char (start);
  while (fray_text_is_in_word (end))
    end = g_utf8_next_char (end);
  return (FraySpan){ start - text, end - text };
}

char *
fray_span_copy (const char *text, FraySpan span)
{
  return g_strndup (text + span.start, span.end - span.start);
}

const FrayShape *
fray_step_verb (FrayValue *step)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));
  return verb->pattern ? verb : NULL;
}

gboolean
fray_may_use_verb (const FrayTypedText *typed, const FrayShape *verb)
{
  gboolean needs_board = fray_word_index ("walk-to push-away warp-to", verb->name, -1) >= 0;

  if (needs_board && fray_value_length (fray_value_get (typed->pack, "terrain")) == 0)
    return FALSE;
  /* A strategy's steps only name values. */
  return !g_str_has_prefix (typed->path, "strategies.") || g_str_equal (verb->name, "let");
}

static const char *
body_key_of (FrayValue *step)
{
  return fray_step_verb (step) ? fray_pattern_body_key (fray_step_verb (step)) : NULL;
}

/* Passes the "else" or "else:" that begins a line, and gives whether a step follows it. */
static gboolean
read_else (FrayTypedSteps *steps, FrayScanner *scanner)
{
  FrayScanner next = *scanner;

  if (!fray_scanner_accept (&next, "else") || fray_scanner_is_at (&next, "(") ||
      fray_scanner_is_at (&next, ".") || fray_scanner_is_at (&next, "["))
    return TRUE;

  gboolean is_whole = fray_scanner_is_at (&next, "if") || fray_scanner_accept (&next, ":");
  FrayTypedStep step = { scanner->indent, .else_word = scanner->token,
                         .span = { scanner->token.start, next.last_end }, .is_whole = is_whole };
  g_array_append_val (steps->steps, step);
  *scanner = next;
  return is_whole && !fray_scanner_is_at_end (scanner);
}

/* Reads the steps of the line at which @scanner stands, and leaves it in the last line that they take. */
static void
read_line (FrayTypedSteps *steps, FrayScanner *scanner)
{
  guint before = steps->steps->len;

  for (gboolean has_more = read_else (steps, scanner); has_more;) {
    FrayTypedStep step = { scanner->indent, steps->steps->len > before, .span.start = scanner->token.start };
    step.value = fray_parse_partial_step (scanner, steps->origins, steps->words, &step.is_whole);
    step.span.end = MAX (scanner->last_end, step.span.start);
    g_array_append_val (steps->steps, step);
    while (!step.is_whole && scanner->kind != FRAY_TOKEN_END)
      fray_scanner_advance (scanner);
    has_more = step.is_whole && body_key_of (step.value) && !fray_scanner_is_at_end (scanner);
  }
}

static void
clear_step (gpointer step)
{
  fray_value_unref (((FrayTypedStep *) step)->value);
}

FrayTypedSteps *
fray_typed_steps_read (const char *text)
{
  FrayTypedSteps *steps = g_new (FrayTypedSteps, 1);

  *steps = (FrayTypedSteps){ g_array_new (FALSE, FALSE, sizeof (FrayTypedStep)),
                             g_array_new (FALSE, FALSE, sizeof (FrayWordDue)), fray_origins_new () };
  g_array_set_clear_func (steps->steps, clear_step);
  for (guint at = 0; text[at]; at += text[at] == '\n') {
    guint indent = fray_text_indent (text, at, &at);
    /* A comment, a key of the user's or a line of JSON has no words of a verb. */
    if (!strchr ("#@{\n", text[at])) {
      FrayScanner scanner = fray_scanner_new (text, at, indent);
      read_line (steps, &scanner);
      at = scanner.token.start;
    }
    at = fray_text_line_end (text, at);
  }
  return steps;
}

void
fray_typed_steps_free (FrayTypedSteps *steps)
{
  g_array_unref (steps->steps);
  g_array_unref (steps->words);
  g_hash_table_unref (steps->origins);
  g_free (steps);
}

FrayValue *
fray_step_for_probe (FrayValue *formula)
{
  FrayValue *step = fray_value_new_map ();

  fray_value_add_string (step, "do", "let");
  fray_value_add (step, "value", fray_value_ref (formula));
  return step;
}

typedef struct {
  FrayValue *steps;
  guint least_indent;
} Block;

/* The step to check for number @index of @steps, or NULL if it gives no name and hides none. */
static FrayValue *
step_to_check (const GArray *steps, guint index)
{
  const FrayTypedStep *step = &g_array_index (steps, FrayTypedStep, index);
  gboolean is_conditional = g_strcmp0 (fray_value_get_string (step->value, "do"), "if") == 0;

  /* The names of a one-line "if" outlive it. */
  if (is_conditional && index + 1 < steps->len && step[1].is_inline && !body_key_of (step[1].value))
    return NULL;
  if (step->value)
    return fray_value_copy (step->value);

  /* For its names, an "else" is a block like any other. */
  FrayValue *block = fray_value_new_map ();
  fray_value_add_string (block, "do", "if");
  return block;
}

FrayValue *
fray_typed_steps_nest (const FrayTypedSteps *steps, FrayValue *last)
{
  Block open[FRAY_MAX_BLOCK_DEPTH] = { { fray_value_new_list () } };
  guint depth = 0;

  for (guint i = 0; i < steps->steps->len; i++) {
    const FrayTypedStep *typed = &g_array_index (steps->steps, FrayTypedStep, i);
    while (!typed->is_inline && typed->indent < open[depth].least_indent)
      depth--;

    gboolean is_last = i + 1 == steps->steps->len;
    FrayValue *step = fray_value_append (open[depth].steps,
                                         is_last ? fray_value_ref (last) : step_to_check (steps->steps, i));
    if (!is_last && body_key_of (step) && depth + 1 < G_N_ELEMENTS (open))
      open[++depth] =
        (Block){ fray_value_add (step, body_key_of (step), fray_value_new_list ()), typed->indent + 1 };
  }
  return open[0].steps;
}

FrayRules *
fray_typed_text_check (const FrayTypedText *typed, FrayValue *value, gboolean mentions, FrayProbe *probe)
{
  g_autoptr (FrayValue) tree = fray_pack_tree (typed->pack);
  g_autoptr (FrayValue) edited = fray_path_set (tree, typed->path, fray_value_ref (value), NULL);

  /* Where the row has gone, the names of the pack still hold. */
  return fray_rules_new_full (edited && *typed->path ? edited : tree, mentions, probe);
}

GArray *
fray_known_names_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (FrayKnownName));
}

FrayProbe
fray_probe_at_cursor (FrayValue *value)
{
  const char *source = fray_value_string (value);
  guint start = g_strrstr (source, FRAY_CURSOR) - source;

  return (FrayProbe){ source, start, start + strlen (FRAY_CURSOR), .names = fray_known_names_new () };
}

void
fray_probe_clear (FrayProbe *probe)
{
  g_clear_pointer (&probe->names, g_array_unref);
}
