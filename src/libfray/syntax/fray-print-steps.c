/* Prints steps by the patterns of their verbs. Each line is parsed again, and if that does not give back its
 * step, the step is written as JSON. So nothing is lost, whatever a program or an older pack has put there.
 */
#include "base/fray-json.h"
#include "schema/fray-place.h"
#include "syntax/fray-syntax-private.h"

#define INDENT 2

typedef struct {
  GString *text;
  GHashTable *comments;
} Printer;

static void
print_formula (GString *text, FrayValue *formula)
{
  if (fray_value_kind (formula) == FRAY_VALUE_BOOL) {
    g_string_append (text, fray_value_bool (formula) ? "yes" : "no");
    return;
  }
  g_autofree char *written =
    fray_value_string (formula) ? g_strdup (fray_value_string (formula)) : fray_json_write_line (formula);
  g_string_append (text, g_strstrip (g_strdelimit (written, "\r\n\t", ' ')));
}

static void
print_message (GString *text, FrayValue *message)
{
  const char *english = fray_value_length (message) > 1 ? fray_value_get_string (message, "en") : NULL;
  const char *between = english ? " " : "";

  if (fray_value_string (message) || english)
    fray_text_append_string (text, english ? english : fray_value_string (message));
  FRAY_VALUE_EACH (translation, message) {
    const char *code = fray_value_key_at (message, translation_index);
    if (!code || !fray_value_string (translation) || (english && g_str_equal (code, "en")))
      continue;
    g_string_append_printf (text, "%s%s ", between, code);
    fray_text_append_string (text, fray_value_string (translation));
    between = " ";
  }
}

/* Each message but the first gets a line of its own, indented past the line that @text ends in. */
static void
print_messages (GString *text, FrayValue *messages)
{
  const char *newline = strrchr (text->str, '\n');
  guint first = 0;
  guint indent = fray_text_indent (newline ? newline + 1 : text->str, 0, &first) + 2 * INDENT;

  FRAY_VALUE_EACH (message, messages) {
    if (message_index > 0)
      g_string_append_printf (text, ",\n%*s", (int) indent, "");
    print_message (text, message);
  }
}

/* The keys of @map that are neither the user's nor those of @verb, which may be NULL. The first arguments of
 * a verb may go by their positions. */
static void
print_named_values (GString *text, FrayValue *map, const FrayShape *verb)
{
  gboolean in_order = verb != NULL;
  guint count = 0;

  FRAY_VALUE_EACH (value, map) {
    const char *key = fray_value_key_at (map, value_index);
    char position[16];
    if (!key || (verb && (fray_shape_field (verb, key) || fray_key_is_users (key))))
      continue;
    g_string_append (text, count > 0 ? ", " : "");
    g_snprintf (position, sizeof position, "%u", ++count);
    in_order = in_order && g_str_equal (key, position);
    if (!in_order)
      g_string_append_printf (text, "%s: ", key);
    print_formula (text, value);
  }
}

/* @value with each line in it that does not parse as its text, since no file can hold such a step's keys. */
static FrayValue *
with_typed_lines (FrayValue *value)
{
  if (fray_value_get (value, FRAY_KEY_TYPED))
    return fray_value_ref (fray_value_get (value, FRAY_KEY_TYPED));
  if (fray_value_length (value) == 0)
    return fray_value_ref (value);

  FrayValue *copy = fray_value_copy (value);
  FRAY_VALUE_EACH (child, value)
    fray_value_replace_at (copy, child_index, with_typed_lines (child));
  return copy;
}

void
fray_print_value (GString *text, FrayFieldKind kind, FrayValue *value)
{
  switch (kind) {
  case FRAY_FIELD_STRING:
  case FRAY_FIELD_TEXT:
  case FRAY_FIELD_MESSAGE:
    print_message (text, value);
    break;
  case FRAY_FIELD_MESSAGES:
    print_messages (text, value);
    break;
  case FRAY_FIELD_BINDINGS:
    print_named_values (text, value, NULL);
    break;
  case FRAY_FIELD_ANY: {
    g_autoptr (FrayValue) plain = with_typed_lines (value);
    g_autofree char *json = fray_json_write_line (plain);
    g_string_append (text, json);
    break;
  }
  default:
    print_formula (text, value);
  }
}

/* Whether @value says no more than leaving its @field out does. */
static gboolean
is_absent (const FrayField *field, FrayValue *value)
{
  if (value && field && field->kind == FRAY_FIELD_BOOL)
    return fray_value_kind (value) == FRAY_VALUE_BOOL && !fray_value_bool (value);
  if (value && field && field->kind == FRAY_FIELD_BINDINGS)
    return fray_value_kind (value) == FRAY_VALUE_MAP && fray_value_length (value) == 0;
  return !value;
}

static const FrayPart *
value_of_clause (const FrayPart *clause)
{
  while (!clause->field)
    clause++;
  return clause;
}

static gboolean
needs_clause (FrayValue *step, const FrayPart *clause, const FrayField *last_printed)
{
  const FrayPart *part = value_of_clause (clause);
  FrayValue *value = fray_value_get (step, part->field->key);

  if (part->field == last_printed)
    return FALSE;
  return part->kind == FRAY_PART_FLAG ? fray_value_bool (value) : !is_absent (part->field, value);
}

static void
print_arguments (GString *text, FrayValue *step, const FrayShape *verb, gboolean even_if_none)
{
  gsize start = text->len;

  print_named_values (g_string_append_c (text, '('), step, verb);
  g_string_append_c (text, ')');
  if (!even_if_none && text->len == start + strlen ("()"))
    g_string_truncate (text, start);
}

static void
print_verb (GString *text, FrayValue *step, const FrayShape *verb)
{
  const FrayPart *first = fray_pattern_of (verb);
  const FrayField *last_printed = NULL;

  for (const FrayPart *part = first; part->kind != FRAY_PART_END; part++) {
    if (part->kind == FRAY_PART_CLAUSE_BEGIN && !needs_clause (step, part, last_printed)) {
      part = fray_pattern_skip_clause (part) - 1;
    } else if (part->kind == FRAY_PART_WORD) {
      /* A second spelling is the singular: "for 1 round". */
      gboolean is_one = last_printed && fray_value_get_number (step, last_printed->key, 0) == 1;
      const char *word = is_one && part->words[1] ? part->words[1] : part->words[0];
      g_string_append (text, part == first || *word == ':' ? "" : " ");
      g_string_append (text, word);
    } else if (part->kind == FRAY_PART_VALUE && fray_value_get (step, part->field->key)) {
      fray_print_value (g_string_append_c (text, ' '), part->field->kind,
                        fray_value_get (step, part->field->key));
    } else if (part->kind == FRAY_PART_ARGUMENTS) {
      print_arguments (text, step, verb, FALSE);
    }
    if (part->field)
      last_printed = part->field;
  }
}

static void
print_call (GString *text, FrayValue *step, const FrayShape *call)
{
  if (fray_value_get (step, "on")) {
    print_formula (text, fray_value_get (step, "on"));
    g_string_append_c (text, '.');
  }
  g_string_append (text, fray_value_get_string (step, "do"));
  print_arguments (text, step, call, TRUE);
  if (fray_value_get (step, "as"))
    print_formula (g_string_append (text, " as "), fray_value_get (step, "as"));
}

void
fray_print_head (GString *text, FrayValue *step)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));

  if (fray_value_get (step, "if")) {
    print_formula (g_string_append (text, "if "), fray_value_get (step, "if"));
    g_string_append (text, ": ");
  }
  if (verb == fray_schema_verb (NULL))
    print_call (text, step, verb);
  else
    print_verb (text, step, verb);
}

static gboolean
is_scalar (FrayValue *value)
{
  return fray_value_kind (value) != FRAY_VALUE_NULL && fray_value_kind (value) < FRAY_VALUE_LIST;
}

static gboolean
formulas_mean_the_same (FrayValue *one, FrayValue *other)
{
  g_autoptr (GString) one_text = g_string_new (NULL), other_text = g_string_new (NULL);

  if (!is_scalar (one) || !is_scalar (other))
    return fray_value_equal (one, other);
  print_formula (one_text, one);
  print_formula (other_text, other);
  return g_string_equal (one_text, other_text);
}

/* @field is NULL for an argument. */
static gboolean
values_mean_the_same (const FrayField *field, FrayValue *one, FrayValue *other)
{
  if (is_absent (field, one) || is_absent (field, other))
    return is_absent (field, one) && is_absent (field, other);
  if (!field || field->kind == FRAY_FIELD_FORMULA)
    return formulas_mean_the_same (one, other);
  if (field->kind != FRAY_FIELD_BINDINGS || fray_value_kind (one) != FRAY_VALUE_MAP)
    return fray_value_equal (one, other);
  FRAY_VALUE_EACH (formula, one)
    if (!formulas_mean_the_same (formula, fray_value_get (other, fray_value_key_at (one, formula_index))))
      return FALSE;
  return fray_value_length (one) == fray_value_length (other);
}

/* Whether @other says all that @step does. With @heads_only, the steps that it holds and the user's keys do
 * not count. */
static gboolean
says_all_of (FrayValue *step, FrayValue *other, gboolean heads_only)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));

  FRAY_VALUE_EACH (value, step) {
    const char *key = fray_value_key_at (step, value_index);
    const FrayField *field = fray_shape_field (verb, key);
    FrayValue *others = fray_value_get (other, key);
    gboolean same = FALSE;
    if (fray_key_is_users (key))
      same = heads_only || fray_value_equal (value, others);
    else if (field && field->kind == FRAY_FIELD_STEPS && fray_value_kind (value) == FRAY_VALUE_LIST)
      same = heads_only || (others && fray_steps_mean_the_same (value, others));
    else
      same = values_mean_the_same (field, value, others);
    if (!same)
      return FALSE;
  }
  return TRUE;
}

static gboolean
heads_mean_the_same (FrayValue *one, FrayValue *other)
{
  return says_all_of (one, other, TRUE) && says_all_of (other, one, TRUE);
}

static gboolean
has_further_keys (FrayValue *step, FrayValue *than)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));

  FRAY_VALUE_EACH (value, step) {
    const char *key = fray_value_key_at (step, value_index);
    if (!fray_value_get (than, key) && !is_absent (fray_shape_field (verb, key), value))
      return TRUE;
  }
  return FALSE;
}

gboolean
fray_steps_mean_the_same (FrayValue *one, FrayValue *other)
{
  FRAY_VALUE_EACH (step, one) {
    FrayValue *others = fray_value_at (other, step_index);
    gboolean are_maps =
      fray_value_kind (step) == FRAY_VALUE_MAP && fray_value_kind (others) == FRAY_VALUE_MAP;
    if (are_maps && (!says_all_of (step, others, FALSE) || has_further_keys (others, step)))
      return FALSE;
    if (!are_maps && !fray_value_equal (step, others))
      return FALSE;
  }
  return fray_value_kind (other) == FRAY_VALUE_LIST && fray_value_length (one) == fray_value_length (other);
}

gboolean
fray_step_has_text_form (FrayValue *step)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));
  const char *body_key = fray_pattern_body_key (verb);
  g_autoptr (GString) head = g_string_new (NULL);

  if (!fray_value_get_string (step, "do") || fray_value_length (step) >= FRAY_MAX_STEP_KEYS)
    return FALSE;
  if (body_key && !fray_value_get (step, body_key))
    return FALSE;
  fray_print_head (head, step);
  g_autoptr (FrayParsed) parsed = fray_steps_parse (head->str);
  return fray_value_length (parsed->tree) == 1 && heads_mean_the_same (step, fray_value_at (parsed->tree, 0));
}

static void
begin_line (Printer *printer, guint depth)
{
  g_string_append_printf (printer->text, "\n%*s", (int) (depth * INDENT), "");
}

static FrayValue *
comments_of (Printer *printer, FrayValue *value)
{
  return printer->comments ? g_hash_table_lookup (printer->comments, value) : NULL;
}

static void
print_comments (Printer *printer, FrayValue *value, guint depth)
{
  FRAY_VALUE_EACH (line, comments_of (printer, value)) {
    begin_line (printer, *fray_value_string (line) ? depth : 0);
    g_string_append (printer->text, fray_value_string (line));
  }
}

/* Those of all the steps that @value holds, for when it is one line of JSON. */
static void
print_inner_comments (Printer *printer, FrayValue *value, guint depth)
{
  FRAY_VALUE_EACH (child, value) {
    print_comments (printer, child, depth);
    print_inner_comments (printer, child, depth);
  }
}

static gboolean
has_own_keys (FrayValue *step)
{
  FRAY_VALUE_EACH (value, step)
    if (fray_key_is_users (fray_value_key_at (step, value_index)))
      return TRUE;
  return FALSE;
}

static void
print_own_keys (Printer *printer, FrayValue *step, guint depth)
{
  FRAY_VALUE_EACH (value, step) {
    const char *key = fray_value_key_at (step, value_index);
    if (!fray_key_is_users (key))
      continue;
    begin_line (printer, depth);
    g_string_append_c (printer->text, '@');
    if (strpbrk (key, " \t\r\n"))
      fray_text_append_string (printer->text, key);
    else
      g_string_append (printer->text, key);
    fray_print_value (g_string_append_c (printer->text, ' '), FRAY_FIELD_ANY, value);
  }
}

/* The one "if" that @steps hold, if it can follow "else" on the same line. */
static FrayValue *
find_else_if (Printer *printer, FrayValue *steps)
{
  FrayValue *step = fray_value_length (steps) == 1 ? fray_value_at (steps, 0) : NULL;

  if (g_strcmp0 (fray_value_get_string (step, "do"), "if") != 0 || fray_value_get (step, "if"))
    return NULL;
  if (comments_of (printer, steps) || has_own_keys (step) || !fray_step_has_text_form (step))
    return NULL;
  return step;
}

static void print_steps (Printer *printer, FrayValue *steps, guint depth);

/* The head of @step, on the line that is begun, and the steps that it holds. */
static void
print_head_and_bodies (Printer *printer, FrayValue *step, guint depth)
{
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));
  const char *body_key = fray_pattern_body_key (verb);

  fray_print_head (printer->text, step);
  if (!body_key)
    return;
  print_steps (printer, fray_value_get (step, body_key), depth + 1);

  FrayValue *otherwise = fray_value_get (step, "else"), *next = find_else_if (printer, otherwise);
  if (next) {
    print_comments (printer, next, depth);
    begin_line (printer, depth);
    g_string_append (printer->text, "else ");
    print_head_and_bodies (printer, next, depth);
  } else if (otherwise) {
    begin_line (printer, depth);
    g_string_append (printer->text, "else:");
    print_steps (printer, otherwise, depth + 1);
  }
}

static void
print_steps (Printer *printer, FrayValue *steps, guint depth)
{
  FRAY_VALUE_EACH (step, steps) {
    const char *typed = fray_value_string (step);
    if (!typed)
      typed = fray_value_get_string (step, FRAY_KEY_TYPED);
    print_comments (printer, step, depth);
    if (typed) {
      begin_line (printer, *typed ? depth : 0);
      g_string_append (printer->text, typed);
    } else if (fray_step_has_text_form (step)) {
      print_own_keys (printer, step, depth);
      begin_line (printer, depth);
      print_head_and_bodies (printer, step, depth);
    } else {
      print_inner_comments (printer, step, depth);
      begin_line (printer, depth);
      fray_print_value (printer->text, FRAY_FIELD_ANY, step);
    }
  }
  print_comments (printer, steps, depth);
}

char *
fray_steps_print (FrayValue *steps, GHashTable *comments)
{
  Printer printer = { g_string_new (NULL), comments };

  print_steps (&printer, steps, 0);
  /* Every line was begun with a newline, the first too. */
  if (printer.text->len > 0)
    g_string_erase (printer.text, 0, 1);
  return g_string_free (printer.text, FALSE);
}

char *
fray_steps_to_text (FrayValue *steps)
{
  return fray_value_string (steps) ? g_strdup (fray_value_string (steps)) : fray_steps_print (steps, NULL);
}

FrayValue *
fray_lines_from_text (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  FrayValue *list = fray_value_new_list ();

  for (char **line = lines; *line; line++)
    fray_value_append (list, fray_value_new_string (*line));
  return list;
}
