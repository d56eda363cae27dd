/* Parses one step, by the pattern of its verb or else as a call of a rule. */
#include "base/fray-problem-private.h"
#include "schema/fray-place.h"
#include "syntax/fray-parse.h"
#include "syntax/fray-syntax-private.h"

#include <glib/gi18n.h>

/* One attempt to read the step. */
typedef struct {
  FrayScanner scanner;
  GHashTable *origins;
  FrayValue *step;
  FraySpan last_formula;
  FraySyntaxError error;
  GArray *words;     /* Of FrayWordDue; NULL unless an editor wants them. */
  guint words_start; /* Its length before this step. */
} Attempt;

GHashTable *
fray_origins_new (void)
{
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) fray_value_unref, g_free);
}

FrayValue *
fray_origins_note (GHashTable *origins, FrayValue *value, FrayOrigin origin)
{
  g_hash_table_insert (origins, fray_value_ref (value), g_memdup2 (&origin, sizeof origin));
  return value;
}

char *
fray_describe_unexpected (const FrayScanner *scanner, const char *wanted)
{
  g_autofree char *found = fray_scanner_copy_token (scanner);
  g_autofree char *plain = g_utf8_normalize (found, -1, G_NORMALIZE_NFKC);

  if (fray_scanner_is_at_end (scanner))
    return g_strdup_printf (_ ("the line ends where %s should follow"), wanted);
  if (scanner->kind == FRAY_TOKEN_OPEN_STRING)
    return g_strdup (_ ("this text has no closing quote; add one at its end"));
  if (scanner->kind == FRAY_TOKEN_SIGN && !g_str_is_ascii (found) && strlen (plain) == 1)
    return g_strdup_printf (_ ("“%s” is a full-width sign, so type “%s” in its place"), found, plain);
  return g_strdup_printf (_ ("expected %s, but found “%s”"), wanted, found);
}

/* Takes @message, and returns FALSE. */
static gboolean
fail_at (Attempt *attempt, FraySpan span, char *message)
{
  g_free (attempt->error.message);
  attempt->error = (FraySyntaxError){ message, span };
  return FALSE;
}

static gboolean
fail_expecting (Attempt *attempt, const char *wanted)
{
  const FrayScanner *scanner = &attempt->scanner;
  FraySpan formula = attempt->last_formula;
  FrayParseError fault = { 0 };

  /* A formula with a fault of its own, such as an open bracket, may have ended in the wrong place. */
  if (formula.end > formula.start && formula.end == scanner->last_end) {
    g_autofree char *text = g_strndup (scanner->text + formula.start, formula.end - formula.start);
    fray_ast_free (fray_parse (text, 0, strlen (text), &fault));
  }
  if (fault.message)
    return fail_at (attempt, (FraySpan){ formula.start + fault.start, formula.start + fault.end },
                    fault.message);
  FraySpan span =
    fray_scanner_is_at_end (scanner) ? (FraySpan){ scanner->last_end, scanner->last_end } : scanner->token;
  return fail_at (attempt, span, fray_describe_unexpected (scanner, wanted));
}

static gboolean
expect_token (Attempt *attempt, const char *token)
{
  if (fray_scanner_accept (&attempt->scanner, token))
    return TRUE;
  g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), token);
  return fail_expecting (attempt, quoted);
}

/* Notes that @value was written from byte @start to the last token passed, and returns it. */
static FrayValue *
note (Attempt *attempt, FrayValue *value, FrayFieldKind kind, guint start)
{
  return fray_origins_note (attempt->origins, value,
                            (FrayOrigin){ .value = { start, attempt->scanner.last_end }, .kind = kind });
}

FrayValue *
fray_formula_from_text (const char *text, gsize length)
{
  g_autofree char *formula = g_strdelimit (g_strndup (text, length), "\n", ' ');
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  char *end = NULL;
  double number = g_ascii_strtod (formula, &end);

  if (g_str_equal (formula, "yes") || g_str_equal (formula, "no"))
    return fray_value_new_bool (g_str_equal (formula, "yes"));
  if (length > 0 && !*end && g_ascii_isdigit (end[-1]) &&
      g_str_equal (fray_number_format (number + 0.0, buffer), formula))
    return fray_value_new_number (number);
  return fray_value_new_string (formula);
}

/* Each of these gives NULL if it fails. */

static FrayValue *
parse_formula (Attempt *attempt)
{
  FraySpan span = fray_scanner_skip_formula (&attempt->scanner);

  if (span.end == span.start) {
    fail_expecting (attempt, _ ("a formula"));
    return NULL;
  }
  attempt->last_formula = span;
  return note (attempt, fray_formula_from_text (attempt->scanner.text + span.start, span.end - span.start),
               FRAY_FIELD_FORMULA, span.start);
}

/* A type is several words, as in "list of fighter". Any other name is one. */
static FrayValue *
parse_name (Attempt *attempt, FrayFieldKind kind)
{
  FrayScanner *scanner = &attempt->scanner;
  guint start = scanner->token.start;

  if (!fray_scanner_is_at_name (scanner)) {
    fail_expecting (attempt, kind == FRAY_FIELD_TYPE ? _ ("a type") : _ ("a name"));
    return NULL;
  }
  do
    fray_scanner_advance (scanner);
  while (kind == FRAY_FIELD_TYPE && fray_scanner_is_at_name (scanner));
  g_autofree char *name = g_strndup (scanner->text + start, scanner->last_end - start);
  return note (attempt, fray_value_new_string (name), kind, start);
}

static FrayValue *
parse_string (Attempt *attempt)
{
  guint start = attempt->scanner.token.start;
  g_autofree char *string = fray_scanner_read_string (&attempt->scanner);

  fray_scanner_advance (&attempt->scanner);
  return note (attempt, fray_value_new_string (string), FRAY_FIELD_STRING, start);
}

/* Whether the scanner stands at a language's code and a string: zh_CN "你好". */
static gboolean
is_at_translation (const FrayScanner *scanner)
{
  FrayScanner next = *scanner;

  fray_scanner_advance (&next);
  /* A code has two or three letters, and then perhaps a region. */
  gsize letters = strspn (scanner->text + scanner->token.start, "abcdefghijklmnopqrstuvwxyz");
  return scanner->kind == FRAY_TOKEN_WORD && (letters == 2 || letters == 3) && next.kind == FRAY_TOKEN_STRING;
}

/* "Hello", or "Hello" zh_CN "你好", in which the text with no code is English. */
static FrayValue *
parse_message (Attempt *attempt)
{
  FrayScanner *scanner = &attempt->scanner;
  guint start = scanner->token.start;
  FrayValue *english = scanner->kind == FRAY_TOKEN_STRING ? parse_string (attempt) : NULL;

  if (!is_at_translation (scanner)) {
    if (!english)
      fail_expecting (attempt, _ ("text in quotes"));
    return english;
  }

  g_autoptr (FrayValue) languages = fray_value_new_map ();
  fray_value_add (languages, "en", english);
  while (is_at_translation (scanner) && fray_value_length (languages) < FRAY_MAX_STEP_KEYS) {
    g_autofree char *code = fray_scanner_copy_token (scanner);
    if (fray_value_get (languages, code)) {
      fail_at (attempt, scanner->token, g_strdup_printf (_ ("“%s” is given twice; remove one"), code));
      return NULL;
    }
    fray_scanner_advance (scanner);
    fray_value_add (languages, code, parse_string (attempt));
  }
  return note (attempt, g_steal_pointer (&languages), FRAY_FIELD_MESSAGE, start);
}

static FrayValue *
parse_messages (Attempt *attempt)
{
  g_autoptr (FrayValue) messages = fray_value_new_list ();
  guint start = attempt->scanner.token.start;

  for (;;) {
    if (!fray_value_append (messages, parse_message (attempt)))
      return NULL;
    FrayScanner next = attempt->scanner;
    if (!fray_scanner_accept (&next, ",") || !(next.kind == FRAY_TOKEN_STRING || is_at_translation (&next)))
      return note (attempt, g_steal_pointer (&messages), FRAY_FIELD_MESSAGES, start);
    attempt->scanner = next;
  }
}

static gboolean
is_at_named_value (const FrayScanner *scanner)
{
  FrayScanner next = *scanner;

  fray_scanner_advance (&next);
  return fray_scanner_is_at_name (scanner) && fray_scanner_is_at (&next, ":");
}

/* Adds "name: formula" to @map, whose other keys are those of @shape, if that is not NULL. */
static gboolean
parse_named_value (Attempt *attempt, FrayValue *map, const FrayShape *shape)
{
  FrayScanner *scanner = &attempt->scanner;
  FraySpan span = scanner->token;
  g_autofree char *name = fray_scanner_copy_token (scanner);

  if (!fray_scanner_is_at_name (scanner))
    return fail_expecting (attempt, _ ("a name"));
  if (shape && fray_shape_field (shape, name))
    return fail_at (
      attempt, span,
      g_strdup_printf (_ ("no parameter can be called “%s” here, since the step uses that word itself; "
                          "rename the parameter"),
                       name));
  if (fray_value_get (map, name))
    return fail_at (attempt, span, g_strdup_printf (_ ("“%s” is given twice; remove one"), name));
  if (fray_value_length (map) >= FRAY_MAX_STEP_KEYS)
    return fail_at (attempt, span, g_strdup (_ ("this step has too many values; remove some")));
  fray_scanner_advance (scanner);

  FrayValue *value = expect_token (attempt, ":") ? fray_value_add (map, name, parse_formula (attempt)) : NULL;
  if (value)
    ((FrayOrigin *) g_hash_table_lookup (attempt->origins, value))->key = span;
  return value != NULL;
}

/* heat: 5, spread: yes */
static FrayValue *
parse_bindings (Attempt *attempt)
{
  g_autoptr (FrayValue) bindings = fray_value_new_map ();
  guint start = attempt->scanner.token.start;

  for (;;) {
    if (!parse_named_value (attempt, bindings, NULL))
      return NULL;
    FrayScanner next = attempt->scanner;
    if (!fray_scanner_accept (&next, ",") || !is_at_named_value (&next))
      return note (attempt, g_steal_pointer (&bindings), FRAY_FIELD_BINDINGS, start);
    attempt->scanner = next;
  }
}

static FrayValue *
parse_value (Attempt *attempt, FrayFieldKind kind)
{
  switch (kind) {
  case FRAY_FIELD_FORMULA:
    return parse_formula (attempt);
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    return parse_message (attempt);
  case FRAY_FIELD_MESSAGES:
    return parse_messages (attempt);
  case FRAY_FIELD_BINDINGS:
    return parse_bindings (attempt);
  default:
    return parse_name (attempt, kind);
  }
}

/* (user, target, power: 2), or nothing at all. */
static gboolean
parse_arguments (Attempt *attempt, const FrayShape *verb)
{
  FrayScanner *scanner = &attempt->scanner;
  gboolean any_named = FALSE;

  if (!fray_scanner_accept (scanner, "("))
    return TRUE;
  for (guint position = 1; !fray_scanner_accept (scanner, ")"); position++) {
    char key[16];
    g_snprintf (key, sizeof key, "%u", position);
    if (is_at_named_value (scanner)) {
      any_named = TRUE;
      if (!parse_named_value (attempt, attempt->step, verb))
        return FALSE;
    } else if (any_named) {
      return fail_expecting (attempt, _ ("a name and “:”, since the value before has a name"));
    } else if (position >= FRAY_MAX_STEP_KEYS) {
      return fail_at (attempt, scanner->token, g_strdup (_ ("this step has too many values; remove some")));
    } else if (!fray_value_add (attempt->step, key, parse_formula (attempt))) {
      return FALSE;
    }
    if (!fray_scanner_accept (scanner, ",") && !fray_scanner_is_at (scanner, ")"))
      return fail_expecting (attempt, _ ("“,” or “)”"));
  }
  return TRUE;
}

/* @scanner is the attempt's own, or a copy that only looks ahead. */
static gboolean
accept_word (const Attempt *attempt, FrayScanner *scanner, const FrayPart *part)
{
  FrayWordDue due = { scanner->token, part };
  gboolean is_accepted = FALSE;

  for (const char *const *word = part->words; *word && !is_accepted; word++)
    is_accepted = fray_scanner_accept (scanner, *word);
  due.is_passed = is_accepted && scanner == &attempt->scanner;
  if (attempt->words)
    g_array_append_val (attempt->words, due);
  return is_accepted;
}

static gboolean
parse_part (Attempt *attempt, const FrayShape *verb, const FrayPart *part)
{
  switch (part->kind) {
  case FRAY_PART_WORD:
    return accept_word (attempt, &attempt->scanner, part) || expect_token (attempt, part->words[0]);
  case FRAY_PART_FLAG:
    return fray_value_add (attempt->step, part->field->key, fray_value_new_bool (TRUE)) != NULL;
  case FRAY_PART_ARGUMENTS:
    return parse_arguments (attempt, verb);
  default:
    return fray_value_add (attempt->step, part->field->key, parse_value (attempt, part->field->kind)) != NULL;
  }
}

/* How many of the words that open @clause stand next in the text; -1 unless all do, and the step lacks its
 * key.
 */
static int
match_clause (const Attempt *attempt, FrayScanner scanner, const FrayPart *clause)
{
  const FrayPart *part = clause + 1;

  while (part->kind == FRAY_PART_WORD)
    part++;
  if (fray_value_get (attempt->step, part->field->key))
    return -1;
  for (const FrayPart *word = clause + 1; word < part; word++)
    if (!accept_word (attempt, &scanner, word))
      return -1;
  return (int) (part - clause - 1);
}

/* Of the clauses that stand together from @first on, the one that comes next in the text, or NULL. One that
 * opens with no word, as the value of "return" does, can only come first. */
static const FrayPart *
choose_clause (const Attempt *attempt, FrayScanner scanner, const FrayPart *first, gboolean is_first)
{
  const FrayPart *best = NULL;
  int most = is_first && scanner.kind != FRAY_TOKEN_END ? -1 : 0;

  for (const FrayPart *clause = first; clause->kind == FRAY_PART_CLAUSE_BEGIN;
       clause = fray_pattern_skip_clause (clause)) {
    int words = match_clause (attempt, scanner, clause);
    if (words > most) {
      most = words;
      best = clause;
    }
  }
  return best;
}

/* Parses the clauses from *@part on, and moves it past them. */
static gboolean
parse_clauses (Attempt *attempt, const FrayShape *verb, const FrayPart **part)
{
  for (gboolean is_first = TRUE;; is_first = FALSE) {
    FrayScanner next = attempt->scanner;
    fray_scanner_accept (&next, ",");
    const FrayPart *clause = choose_clause (attempt, next, *part, is_first);
    if (!clause)
      break;
    attempt->scanner = next;
    for (clause++; clause->kind != FRAY_PART_CLAUSE_END; clause++)
      if (!parse_part (attempt, verb, clause))
        return FALSE;
  }
  while ((*part)->kind == FRAY_PART_CLAUSE_BEGIN)
    *part = fray_pattern_skip_clause (*part);
  return TRUE;
}

static gboolean
parse_verb (Attempt *attempt, const FrayShape *verb)
{
  const FrayPart *part = fray_pattern_of (verb);

  fray_value_add_string (attempt->step, "do", verb->name);
  while (part->kind != FRAY_PART_END) {
    gboolean parsed = part->kind == FRAY_PART_CLAUSE_BEGIN ? parse_clauses (attempt, verb, &part)
                                                           : parse_part (attempt, verb, part++);
    if (!parsed)
      return FALSE;
  }
  return fray_pattern_body_key (verb) || fray_scanner_is_at_end (&attempt->scanner) ||
         fail_expecting (attempt, _ ("the end of the line"));
}

/* Adds to the error of a step of @verb the word that was probably meant, or else an example. */
static void
advise_on_verb (Attempt *attempt, const FrayShape *verb)
{
  g_autofree char *found = fray_scanner_copy_token (&attempt->scanner);
  g_autofree char *message = g_steal_pointer (&attempt->error.message);
  FraySuggestion suggestion = { .wrong = found };

  if (g_str_equal (found, "in") && fray_shape_field (verb, "test")) {
    attempt->error.message =
      g_strdup_printf (_ ("%s; to test for a member of a list, write “contains(list, member)”"), message);
    return;
  }
  for (const FrayPart *part = fray_pattern_of (verb) + 1; part->kind != FRAY_PART_END; part++)
    if (part->kind == FRAY_PART_WORD && g_ascii_isalpha (*part->words[0]))
      fray_suggestion_offer (&suggestion, part->words[0]);
  if (suggestion.best && !g_str_equal (suggestion.best, found))
    attempt->error.message = fray_suggestion_finish (&suggestion, g_steal_pointer (&message));
  else
    attempt->error.message = g_strdup_printf (_ ("%s; write the step like this: %s"), message, verb->example);
}

/* Finds the name of the rule in "strike(…)" or "card.hit(…)": that before the last bracket of the formula in
 * which the step begins. *@owner gets what stands before its dot. */
static gboolean
find_rule_name (FrayScanner scanner, FrayScanner *name, FraySpan *owner)
{
  FrayScanner after = scanner;
  FraySpan formula = fray_scanner_skip_formula (&after);
  guint brackets = 0;

  *name = scanner;
  *owner = (FraySpan){ formula.start, formula.start };
  for (; scanner.token.start < formula.end; fray_scanner_advance (&scanner)) {
    if (fray_scanner_is_at (&scanner, "(") || fray_scanner_is_at (&scanner, "[")) {
      brackets++;
    } else if (fray_scanner_is_at (&scanner, ")") || fray_scanner_is_at (&scanner, "]")) {
      brackets--;
    } else if (brackets == 0 && fray_scanner_is_at (&scanner, ".")) {
      owner->end = scanner.last_end;
      *name = scanner;
      fray_scanner_advance (name);
    }
  }

  FrayScanner next = *name;
  fray_scanner_advance (&next);
  gboolean is_lone_name = owner->end == owner->start && fray_scanner_is_at_end (&next);
  return fray_scanner_is_at_name (name) && (fray_scanner_is_at (&next, "(") || is_lone_name);
}

static gboolean
parse_call (Attempt *attempt, const FrayScanner *name, FraySpan owner)
{
  static const char *const as_words[] = { "as", NULL };
  static const FrayPart as[] = { { FRAY_PART_WORD, as_words }, { FRAY_PART_END } };
  const FrayShape *call = fray_schema_verb (NULL);

  attempt->scanner = *name;
  FrayValue *rule = fray_value_add (attempt->step, "do", parse_name (attempt, FRAY_FIELD_NAME));
  const FrayShape *verb = fray_schema_verb (fray_value_string (rule));
  if (verb != call)
    return fail_at (
      attempt, name->token,
      g_strdup_printf (_ ("“%s” is a verb; write the step like this: %s"), verb->name, verb->example));
  if (owner.end > owner.start) {
    FrayValue *on = fray_formula_from_text (name->text + owner.start, owner.end - owner.start);
    fray_origins_note (attempt->origins, on, (FrayOrigin){ .value = owner, .kind = FRAY_FIELD_FORMULA });
    fray_value_add (attempt->step, "on", on);
  }
  if (!parse_arguments (attempt, call))
    return FALSE;
  if (accept_word (attempt, &attempt->scanner, as) &&
      !fray_value_add (attempt->step, "as", parse_name (attempt, FRAY_FIELD_ID)))
    return FALSE;
  return fray_scanner_is_at_end (&attempt->scanner) || fail_expecting (attempt, _ ("the end of the line"));
}

/* Says what a line may have been meant for, that begins with neither a verb nor a call. */
static void
advise_on_line (Attempt *attempt)
{
  /* The words of other languages, and ours for each. */
  static const char *const habits[][2] = {
    { "elif", "else if" }, { "elseif", "else if" }, { "elsif", "else if" }, { "var", "let" },
    { "const", "let" },    { "local", "let" },      { "print", "say" },     { "foreach", "for each" },
  };
  FrayScanner scanner = attempt->scanner;
  g_autofree char *first = fray_scanner_copy_token (&scanner);
  FraySuggestion suggestion = { .wrong = first };
  FraySpan span = scanner.token;

  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    fray_suggestion_offer (&suggestion, fray_pattern_of (verb)->words[0]);
  fray_suggestion_offer (&suggestion, "else");
  for (guint i = 0; i < G_N_ELEMENTS (habits); i++)
    if (g_str_equal (first, habits[i][0]))
      suggestion.best = habits[i][1];
  while (fray_scanner_is_at_name (&scanner)) {
    fray_scanner_advance (&scanner);
    if (!fray_scanner_accept (&scanner, "."))
      break;
  }

  g_autofree char *subject =
    g_strndup (scanner.text + span.start, MAX (scanner.last_end, span.start) - span.start);
  char *message = NULL;
  if (g_str_has_prefix (scanner.text + span.start, "//"))
    message = g_strdup (_ ("a comment begins with “#”"));
  else if (!*subject || g_ascii_isdigit (*subject))
    message = fray_describe_unexpected (&attempt->scanner, _ ("a verb or the name of a rule"));
  else if (fray_scanner_is_at (&scanner, "=") && strchr (subject, '.'))
    message = g_strdup_printf (_ ("a step begins with its verb: write “set %s to …”"), subject);
  else if (fray_scanner_is_at (&scanner, "="))
    message = g_strdup_printf (_ ("a step begins with its verb: write “set %s to …”, or “let %s = …” for a "
                                  "new name"),
                               subject, first);
  else if (fray_scanner_is_at (&scanner, "+") || fray_scanner_is_at (&scanner, "-"))
    message = g_strdup_printf (_ ("a step begins with its verb: write “change %s by …”"), subject);
  else if (suggestion.best)
    message = fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("there is no verb “%s”"), first));
  else
    message = g_strdup_printf (_ ("there is no verb “%s”; to call a rule, write “%s(…)”"), first, subject);
  fail_at (attempt, span, message);
}

static void
begin_attempt (Attempt *attempt, const FrayScanner *scanner)
{
  fray_value_unref (attempt->step);
  attempt->step = fray_value_new_map ();
  attempt->scanner = *scanner;
  attempt->last_formula = (FraySpan){ 0 };
  if (attempt->words)
    g_array_set_size (attempt->words, attempt->words_start);
}

static const FrayShape *
find_verb (const FrayScanner *scanner)
{
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    if (fray_scanner_is_at (scanner, fray_pattern_of (verb)->words[0]))
      return verb;
  return NULL;
}

/* The verb is tried first. A pack may still call a rule by a verb's first word, as in "count(cards)". */
static gboolean
parse_verb_or_call (Attempt *attempt, const FrayScanner *scanner)
{
  const FrayShape *verb = find_verb (scanner);
  FrayScanner name;
  FraySpan owner;

  begin_attempt (attempt, scanner);
  if (verb && parse_verb (attempt, verb))
    return TRUE;
  if (verb)
    advise_on_verb (attempt, verb);

  /* A space after the verb shows that it is one, as in "change card.worth(who)". */
  guint first_end = scanner->token.end;
  gboolean may_be_call = !verb || (scanner->text[first_end] && strchr ("(.[", scanner->text[first_end]));
  if (may_be_call && find_rule_name (*scanner, &name, &owner)) {
    begin_attempt (attempt, scanner);
    return parse_call (attempt, &name, owner);
  }
  if (!verb)
    advise_on_line (attempt);
  return FALSE;
}

FrayValue *
fray_parse_step (FrayScanner *scanner, GHashTable *origins, FraySyntaxError *error)
{
  Attempt attempt = { .origins = origins };

  if (!parse_verb_or_call (&attempt, scanner)) {
    fray_value_unref (attempt.step);
    *error = attempt.error;
    return NULL;
  }
  g_free (attempt.error.message);
  note (&attempt, attempt.step, FRAY_FIELD_STEPS, scanner->token.start);
  *scanner = attempt.scanner;
  return attempt.step;
}

FrayValue *
fray_parse_partial_step (FrayScanner *scanner, GHashTable *origins, GArray *words, gboolean *is_whole)
{
  Attempt attempt = { .origins = origins, .words = words, .words_start = words->len };

  *is_whole = parse_verb_or_call (&attempt, scanner);
  g_free (attempt.error.message);
  *scanner = attempt.scanner;
  return attempt.step;
}
