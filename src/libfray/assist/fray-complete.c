/* Works out what is due at the cursor.
 *
 * Only the text before the cursor counts. It gets FRAY_CURSOR in place of the word that is being typed, and
 * then the brackets and quotes that it lacks. The parser says what it took that name for, and which of the
 * verb's words it looked for there. If the name is in a formula, the checker says which type is due. */
#include "assist/fray-assist-private.h"
#include "schema/fray-vocabulary.h"
#include "syntax/fray-params-text.h"

typedef struct {
  const FrayTypedText *typed;
  FrayProposals proposals;
  GString *head; /* The text up to the word, and FRAY_CURSOR. */
  guint cursor;  /* Where that begins. */
  gboolean is_tag;
} Request;

static FrayTypedStep *
last_step (const FrayTypedSteps *steps)
{
  return &g_array_index (steps->steps, FrayTypedStep, steps->steps->len - 1);
}

static void
propose_operators (Request *request)
{
  static const char *const operators[][2] = {
    { "and", N_ ("Both conditions hold") },
    { "or", N_ ("At least one of the conditions holds") },
    { "is", N_ ("It is of this row, or has this tag") },
  };

  /* They would be in the way of the verb's words after each value. */
  for (guint i = 0; i < G_N_ELEMENTS (operators) && *request->proposals.prefix; i++)
    fray_propose (&request->proposals, FRAY_PROPOSAL_WORD, operators[i][0], " ",
                  g_strdup_printf ("… %s …", operators[i][0]), _ (operators[i][1]));
}

/* Whether the cursor in the formula or message that @probe looks at stands where an operator would. */
static gboolean
follows_value (const FrayProbe *probe)
{
  g_autofree char *before = g_strchomp (g_strndup (probe->source, probe->start));
  g_autofree char *word = fray_span_copy (before, fray_word_at (before, strlen (before)));

  if (*word)
    return fray_word_index ("and or not is in", word, -1) < 0;
  return *before && strchr (")]%", before[strlen (before) - 1]);
}

static void
propose_tags (Request *request)
{
  g_autoptr (FrayRules) rules = fray_rules_new (request->typed->pack);
  g_autoptr (GPtrArray) tags = fray_list_symbols (rules, FRAY_KINDS (TAG));

  for (guint i = 0; i < tags->len; i++)
    fray_propose_symbol (&request->proposals, rules, FRAY_PROPOSAL_TAG, tags->pdata[i], "");
}

static void
propose_types (Request *request, const FrayRules *rules)
{
  g_autoptr (GPtrArray) symbols = fray_list_symbols (rules, FRAY_KINDS (CHOICE) | FRAY_KINDS (RECORD));
  const char *name = NULL, *help = NULL;

  for (guint i = 0; (name = fray_builtin_type_describe (i, &help)); i++)
    fray_propose (&request->proposals, FRAY_PROPOSAL_TYPE, name, strchr (name, ' ') ? " " : "",
                  g_strdup (name), help);
  for (guint i = 0; i < symbols->len; i++)
    fray_propose_symbol (&request->proposals, rules, FRAY_PROPOSAL_TYPE, symbols->pdata[i], "");
}

/* The cursor with the names and dots before it, as in "event.who._". */
static FrayValue *
read_dotted_name (const Request *request)
{
  const char *head = request->head->str;
  guint start = request->cursor;

  while (start > 0 && head[start - 1] == '.')
    start = fray_word_at (head, start - 1).start;
  return fray_value_new_string (head + start);
}

/* Checks the pack with @value for the text, or for the last of @steps if those are not NULL. */
static FrayRules *
check_with (const Request *request, const FrayTypedSteps *steps, FrayValue *value, FrayProbe *probe)
{
  g_autoptr (FrayValue) nested = steps ? fray_typed_steps_nest (steps, value) : NULL;
  return fray_typed_text_check (request->typed, steps ? nested : value, FALSE, probe);
}

/* Checks only the name at the cursor, for when a fault keeps the checker from the formula that it is in.
 * *@source gets the string that @probe looks at. */
static FrayRules *
check_name_alone (const Request *request, const FrayTypedSteps *steps, FrayValue **source, FrayProbe *probe)
{
  g_autoptr (FrayValue) name = read_dotted_name (request);
  g_autofree char *message = g_strdup_printf ("{%s}", fray_value_string (name));

  *source =
    request->typed->syntax == FRAY_SYNTAX_MESSAGE ? fray_value_new_string (message) : fray_value_ref (name);
  *probe = fray_probe_at_cursor (*source);
  g_autoptr (FrayValue) value = steps ? fray_step_for_probe (*source) : fray_value_ref (*source);
  return check_with (request, steps, value, probe);
}

static void
complete_name_alone (Request *request, const FrayTypedSteps *steps, const FrayField *field)
{
  g_autoptr (FrayValue) source = NULL;
  g_auto (FrayProbe) probe = { 0 };
  g_autoptr (FrayRules) rules = check_name_alone (request, steps, &source, &probe);

  fray_propose_values (&request->proposals, rules, &probe, field);
}

/* The cursor is in @source, a string in @value. That is the whole text, or else the last of @steps. */
static void
complete_formula (Request *request, const FrayTypedSteps *steps, FrayValue *value, FrayValue *source,
                  const FrayField *field)
{
  g_auto (FrayProbe) probe = fray_probe_at_cursor (source);
  g_autoptr (FrayValue) name = read_dotted_name (request);

  if (request->is_tag) {
    propose_tags (request);
    return;
  }
  if (follows_value (&probe)) {
    propose_operators (request);
    return;
  }

  /* What the verb takes says nothing about a part of the formula. */
  if (!fray_value_equal (name, source))
    field = NULL;
  g_autoptr (FrayRules) rules = check_with (request, steps, value, &probe);
  if (fray_propose_call_arguments (&request->proposals, rules, &probe))
    return;
  if (probe.is_in_formula)
    fray_propose_values (&request->proposals, rules, &probe, field);
  else
    complete_name_alone (request, steps, field);
}

static void
complete_lone_formula (Request *request)
{
  g_autoptr (GString) text = g_string_new (request->head->str);
  g_autofree char *line = g_strdelimit (g_strdup (text->str), "\n", ' ');
  gboolean is_code = request->typed->syntax == FRAY_SYNTAX_MESSAGE
                       ? fray_append_message_closers (text, line)
                       : fray_append_closers (text, fray_scanner_new (line, 0, 0));
  g_autoptr (FrayValue) value = fray_value_new_string (text->str);

  if (is_code)
    complete_formula (request, NULL, value, value, NULL);
}

static void
complete_params (Request *request)
{
  g_autoptr (FrayParsed) parsed = fray_params_parse (request->head->str, TRUE);
  FrayValue *rows = fray_value_get (parsed->tree, "rows"),
            *row = fray_value_at (rows, fray_value_length (rows) - 1);
  const char *type = fray_value_get_string (row, "type");

  if (!type)
    return;
  g_autoptr (FrayRules) rules = fray_rules_new (request->typed->pack);
  if (!fray_value_get (fray_value_get (parsed->tree, "defaults"), fray_value_get_string (row, "id"))) {
    propose_types (request, rules);
    return;
  }

  const FraySymbol *choice = fray_rules_find (rules, type, FRAY_SYMBOL_CHOICE);
  if (choice)
    fray_propose_literals (&request->proposals, rules, choice->type);
  else if (fray_word_index ("flag fighter template side zone thing skill item card effect terrain", type,
                            -1) >= 0)
    fray_propose_literals (&request->proposals, rules, fray_builtin_type (type));
}

/* The variables and fields that may lead to a thing, as "event" and "card" do in "event.card.hit(…)". */
static void
propose_ways_to_a_rule (FrayProposals *proposals, const FrayRules *rules, const FrayProbe *probe)
{
  g_autoptr (GArray) names = fray_known_names_new ();

  if (probe->has_owner)
    fray_list_fields (rules, probe->owner, names);
  else
    g_array_append_vals (names, probe->names->data, probe->variables);
  proposals->is_second_best = TRUE;
  for (guint i = 0; i < names->len; i++) {
    const FrayKnownName *name = &g_array_index (names, FrayKnownName, i);
    if ((FRAY_IS_THING (name->type) || FRAY_IS (name->type, RECORD)) && fray_id_is_valid (name->name))
      fray_propose (proposals, FRAY_PROPOSAL_LOCAL, name->name, ".",
                    fray_name_usage (rules, name->name, name->type), fray_known_name_help (name));
  }
}

/* At the start of a step, or after the dot of "card.hit(…)". */
static void
complete_verb (Request *request, const FrayTypedSteps *steps, gboolean has_owner)
{
  const FrayTypedStep *last = last_step (steps);
  FrayProposals *proposals = &request->proposals;
  g_autoptr (FrayValue) source = NULL;
  g_auto (FrayProbe) probe = { 0 };
  g_autoptr (FrayRules) rules = check_name_alone (request, steps, &source, &probe);
  g_autoptr (GPtrArray) symbols = fray_list_symbols (rules, FRAY_KINDS (RULE) | FRAY_KINDS (SELECTOR));

  for (const FrayShape *verb = fray_schema_verbs (); verb->name && !has_owner; verb++) {
    if (!fray_may_use_verb (request->typed, verb))
      continue;
    g_autofree char *words = fray_verb_words (fray_pattern_of (verb));
    gboolean takes_more = !g_str_equal (words, verb->example);
    fray_propose (proposals, FRAY_PROPOSAL_VERB, words, takes_more ? " " : "", fray_verb_usage (verb),
                  _ (verb->help));
  }
  if (!fray_may_use_verb (request->typed, fray_schema_verb (NULL)))
    return;
  if (!has_owner && !last->is_inline) {
    const char *help = _ (fray_shape_field (fray_schema_verb ("if"), "else")->help);
    fray_propose (proposals, FRAY_PROPOSAL_VERB, "else", ":", g_strdup ("else:"), help);
    fray_propose (proposals, FRAY_PROPOSAL_VERB, "else if", " ", g_strdup ("else if …:"), help);
  }
  for (guint i = 0; i < symbols->len; i++) {
    const FraySymbol *symbol = symbols->pdata[i];
    gboolean is_method = symbol->kind == FRAY_SYMBOL_SELECTOR;
    gboolean is_own = is_method && probe.row && fray_kind_method (probe.row, symbol->definition);
    /* A rule that gives a result is seldom called for nothing else. */
    proposals->is_second_best = !FRAY_IS (symbol->type, VOID);
    if (symbol->path && (has_owner ? is_method : !is_method || is_own))
      fray_propose_symbol (proposals, rules, FRAY_PROPOSAL_RULE, symbol, "(");
  }
  if (*proposals->prefix)
    propose_ways_to_a_rule (proposals, rules, &probe);
}

/* The value of a verb's @field that is no formula: a place, an event or a type, say. */
static void
complete_plain_name (Request *request, const FrayField *field)
{
  if (field->kind == FRAY_FIELD_WORD) {
    g_auto (GStrv) words = g_strsplit (field->detail, " ", -1);
    for (char **word = words; *word; word++)
      fray_propose (&request->proposals, FRAY_PROPOSAL_WORD, *word, "", g_strdup (*word),
                    fray_vocabulary_show (*word));
    return;
  }
  if (field->kind != FRAY_FIELD_TYPE && field->kind != FRAY_FIELD_REF)
    return;

  g_autoptr (FrayRules) rules = fray_rules_new (request->typed->pack);
  if (field->kind == FRAY_FIELD_TYPE) {
    propose_types (request, rules);
    return;
  }
  g_autoptr (GPtrArray) records = fray_list_symbols (rules, FRAY_KINDS (RECORD));
  for (guint i = 0; i < records->len; i++) {
    const FraySymbol *record = records->pdata[i];
    if (g_str_has_prefix (record->path, field->detail))
      fray_propose_symbol (&request->proposals, rules, FRAY_PROPOSAL_NAME, record, "");
  }
}

/* Reads the steps up to the cursor, with @more and @closers after it. */
static FrayTypedSteps *
read_closed (const Request *request, const char *more, const char *closers)
{
  g_autofree char *text = g_strconcat (request->head->str, more, closers, NULL);
  return fray_typed_steps_read (text);
}

/* Proposes the names of arguments, if the parser takes the cursor for one once a colon follows it. */
static gboolean
complete_argument_name (Request *request, const char *closers)
{
  g_autoptr (FrayTypedSteps) steps = read_closed (request, ": 0", closers);
  FrayValue *step = last_step (steps)->value, *bindings = NULL;

  FRAY_VALUE_EACH (value, step)
    if (fray_value_get (value, FRAY_CURSOR))
      bindings = value;
  if (!bindings && !fray_value_get (step, FRAY_CURSOR))
    return FALSE;

  g_autoptr (FrayValue) source = NULL;
  g_auto (FrayProbe) probe = { 0 };
  g_autoptr (FrayRules) rules = check_name_alone (request, steps, &source, &probe);
  if (bindings)
    fray_propose_members (&request->proposals, rules, step, bindings);
  else
    fray_propose_step_arguments (&request->proposals, rules, step, probe.row);
  return TRUE;
}

/* Gives whether the parser looked for any of the verb's words or signs at the cursor. */
static gboolean
propose_clauses (Request *request, const FrayTypedSteps *steps)
{
  const FrayShape *verb = fray_step_verb (last_step (steps)->value);
  gboolean is_any_due = FALSE;

  for (guint i = 0; i < steps->words->len; i++) {
    const FrayWordDue *due = &g_array_index (steps->words, FrayWordDue, i);
    if (due->token.start != request->cursor)
      continue;
    is_any_due = TRUE;
    g_autofree char *words = fray_verb_words (due->word);
    if (g_ascii_isalpha (*words))
      fray_propose (&request->proposals, FRAY_PROPOSAL_CLAUSE, words, " ",
                    verb ? fray_verb_usage (verb) : g_strdup ("…(…) [as …]"),
                    fray_verb_word_help (verb, due->word));
  }
  return is_any_due;
}

/* The string in @value that the cursor is in, or NULL. */
static FrayValue *
find_cursor (const Request *request, const FrayTypedSteps *steps, FrayValue *value)
{
  const FrayOrigin *origin = g_hash_table_lookup (steps->origins, value);

  if (fray_value_string (value))
    return origin && origin->value.start <= request->cursor && request->cursor < origin->value.end ? value
                                                                                                   : NULL;
  FRAY_VALUE_EACH (child, value) {
    FrayValue *found = find_cursor (request, steps, child);
    if (found)
      return found;
  }
  return NULL;
}

/* Gives FALSE if the cursor is in none of the last step's values. */
static gboolean
complete_value (Request *request, const FrayTypedSteps *steps)
{
  FrayValue *step = last_step (steps)->value;
  const FrayShape *verb = fray_schema_verb (fray_value_get_string (step, "do"));

  FRAY_VALUE_EACH (value, step) {
    const FrayField *field = fray_shape_field (verb, fray_value_key_at (step, value_index));
    FrayValue *source = find_cursor (request, steps, value);
    if (!source)
      continue;

    FrayFieldKind kind = ((FrayOrigin *) g_hash_table_lookup (steps->origins, source))->kind;
    if (kind == FRAY_FIELD_FORMULA || kind == FRAY_FIELD_STRING)
      complete_formula (request, steps, step, source,
                        field && field->kind == FRAY_FIELD_FORMULA ? field : NULL);
    else if (kind == FRAY_FIELD_NAME)
      complete_verb (request, steps, fray_value_get (step, "on") != NULL);
    else
      complete_plain_name (request, field);
    return TRUE;
  }
  return FALSE;
}

static void
complete_step (Request *request, const char *closers)
{
  g_autoptr (FrayTypedSteps) steps = read_closed (request, "", closers);
  const FrayTypedStep *last = last_step (steps);

  if (!last->value) {
    if (!last->is_whole)
      fray_propose (&request->proposals, FRAY_PROPOSAL_CLAUSE, "if", " ", g_strdup ("else if …:"), NULL);
    return;
  }
  /* Here "#word" begins a comment. */
  if (last->is_whole && last->span.end <= request->cursor)
    return;

  gboolean takes_name = complete_argument_name (request, closers);
  if (takes_name && request->proposals.follower == ':')
    return;
  gboolean takes_word = propose_clauses (request, steps);
  if (complete_value (request, steps) || takes_name)
    return;

  if (takes_word || last->span.end + strspn (request->head->str + last->span.end, " \t") == request->cursor)
    propose_operators (request);
  else if (request->is_tag)
    propose_tags (request);
  else
    complete_name_alone (request, steps, NULL);
}

static void
complete_steps (Request *request)
{
  g_autoptr (FrayTypedSteps) steps = read_closed (request, "", "");
  g_autoptr (GString) closers = g_string_new (NULL);
  const FrayTypedStep *last = steps->steps->len > 0 ? last_step (steps) : NULL;

  if (!last ||
      !fray_append_closers (closers, fray_scanner_new (request->head->str, last->span.start, last->indent)))
    return;
  /* "card._" is no step until it has brackets. */
  gboolean follows_dot = request->cursor > 0 && request->head->str[request->cursor - 1] == '.';
  if (follows_dot && closers->len == 0 && last->value && !fray_step_verb (last->value))
    g_string_append (closers, "()");
  complete_step (request, closers->str);
}

GPtrArray *
fray_complete (const FrayTypedText *typed, guint at, FraySpan *word)
{
  const char *text = typed->text;
  FraySpan name = fray_word_at (text, at);
  g_autoptr (GString) head = g_string_append (g_string_new_len (text, name.start), FRAY_CURSOR);
  Request request = { typed, .head = head, .cursor = name.start,
                      .is_tag = name.start > 0 && text[name.start - 1] == '#' };

  *word = (FraySpan){ name.start - request.is_tag, name.end };
  at = CLAMP (at, name.start, name.end);
  /* Inside a character, all of the word counts. */
  if (!g_utf8_validate_len (text + name.start, at - name.start, NULL))
    at = name.end;
  fray_proposals_init (&request.proposals, text, *word, at);
  if (g_ascii_isdigit (text[name.start]))
    return fray_proposals_finish (&request.proposals);

  if (typed->syntax == FRAY_SYNTAX_STEPS)
    complete_steps (&request);
  else if (typed->syntax == FRAY_SYNTAX_PARAMS)
    complete_params (&request);
  else
    complete_lone_formula (&request);
  return fray_proposals_finish (&request.proposals);
}
