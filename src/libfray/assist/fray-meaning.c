/* What the word at a place means, and where it is defined. The parser knows a verb's words; for a name, the
 * checker says what it took it for. */
#include "assist/fray-assist-private.h"
#include "check/fray-functions.h"
#include "refactor/fray-uses-private.h"
#include "schema/fray-path.h"
#include "schema/fray-vocabulary.h"
#include "syntax/fray-params-text.h"

typedef struct {
  const FrayTypedText *typed;
  FrayMeaning *meaning;
  char *word;
  FrayParsed *parsed; /* Of steps or parameters. */
  FrayValue *value;   /* What takes the text's place in the pack's tree. */
  /* Where the word is. */
  FrayValue *step;   /* The innermost, or NULL. */
  const char *key;   /* Of that step. */
  FrayValue *source; /* The string that it is in, or the value whose key it is. */
  const FrayOrigin *origin;
} Query;

void
fray_meaning_free (FrayMeaning *meaning)
{
  if (!meaning)
    return;
  g_free (meaning->usage);
  g_free (meaning->help);
  g_free (meaning->definition);
  g_free (meaning->path);
  g_free (meaning);
}

/* Takes @usage. */
static void
explain (Query *query, char *usage, const char *help)
{
  query->meaning->usage = usage;
  query->meaning->help = g_strdup (help);
}

static gboolean
holds (FraySpan outer, FraySpan inner)
{
  return outer.start <= inner.start && inner.end <= outer.end;
}

static void
explain_verb_word (Query *query)
{
  g_autoptr (FrayTypedSteps) steps = fray_typed_steps_read (query->typed->text);
  FraySpan word = query->meaning->word;
  const FrayTypedStep *step = NULL;

  for (guint i = 0; i < steps->steps->len; i++)
    if (holds (g_array_index (steps->steps, FrayTypedStep, i).span, word))
      step = &g_array_index (steps->steps, FrayTypedStep, i);
  if (step && !step->value) {
    explain (query, g_strdup ("else [if …]:"), _ (fray_shape_field (fray_schema_verb ("if"), "else")->help));
    return;
  }
  for (guint i = 0; step && i < steps->words->len; i++) {
    const FrayWordDue *due = &g_array_index (steps->words, FrayWordDue, i);
    if (!due->is_passed || due->token.start != word.start)
      continue;

    const FrayShape *verb = fray_step_verb (step->value);
    const FrayPart *first = verb ? fray_pattern_of (verb) : NULL;
    while (first && first < due->word && first->kind == FRAY_PART_WORD)
      first++;
    explain (query, verb ? fray_verb_usage (verb) : g_strdup ("…(…) [as …]"),
             first == due->word ? _ (verb->help) : fray_verb_word_help (verb, due->word));
    return;
  }
}

/* Finds the word in @value, which is under the @key of @step. */
static void
locate (Query *query, FrayValue *value, FrayValue *step, const char *key)
{
  const FrayOrigin *origin = g_hash_table_lookup (query->parsed->origins, value);
  FraySpan word = query->meaning->word;

  if (origin && (holds (origin->key, word) || (fray_value_string (value) && holds (origin->value, word)))) {
    query->step = step;
    query->key = key;
    query->source = value;
    query->origin = origin;
  }
  gboolean is_step = origin && origin->kind == FRAY_FIELD_STEPS;
  FRAY_VALUE_EACH (child, value)
    locate (query, child, is_step ? value : step, is_step ? fray_value_key_at (value, child_index) : key);
}

/* Where the word begins in its string, which has lost its quotes and escapes if it is a message in a step. */
static guint
find_in_source (const Query *query)
{
  guint start = query->meaning->word.start;

  if (!query->origin)
    return start;
  if (query->origin->kind != FRAY_FIELD_STRING)
    return start - query->origin->value.start;

  g_autofree char *head =
    fray_span_copy (query->typed->text, (FraySpan){ query->origin->value.start, start });
  /* Its last character stands for the closing quote. */
  g_autofree char *closed = g_strconcat (head, " ", NULL);
  g_autofree char *read =
    fray_scanner_read_string (&(FrayScanner){ closed, .token = { 0, strlen (closed) } });
  return strlen (read);
}

static gsize
count_shared_bytes (const char *one, const char *other)
{
  gsize count = 0;

  while (one[count] && one[count] == other[count])
    count++;
  return count;
}

/* The path of the place that defines @symbol. Of several, that which is nearest to the text. */
static char *
find_definition (const Query *query, const FrayRules *rules, const FraySymbol *symbol)
{
  g_autoptr (GPtrArray) uses = fray_uses_new ();
  g_autofree char *group = g_strndup (symbol->path, strlen (symbol->path) - strlen (symbol->name) - 1);
  const char *best = NULL, *here = query->typed->path;

  fray_uses_walk (rules, symbol, NULL, uses);
  for (guint i = 0; i < uses->len; i++) {
    const FrayUse *use = uses->pdata[i];
    /* A step's variable is defined where its group is; a parameter, by its id. */
    gboolean defines_local = symbol->kind == FRAY_SYMBOL_LOCAL && !use->in_key &&
                             (g_str_equal (use->path, group) || g_str_has_suffix (use->path, ".id"));
    if ((use->defines || defines_local) &&
        (!best || count_shared_bytes (use->path, here) > count_shared_bytes (best, here)))
      best = use->path;
  }
  return g_strdup (best);
}

static void
point_to_definition (Query *query, const FrayRules *rules, const FraySymbol *symbol)
{
  FrayMeaning *meaning = query->meaning;
  g_autofree char *prefix = g_strconcat (query->typed->path, ".", NULL);

  meaning->definition = g_strdup (symbol->path);
  meaning->path = find_definition (query, rules, symbol);
  if (!meaning->path)
    return;
  if (query->parsed && g_str_has_prefix (meaning->path, prefix)) {
    gboolean is_params = query->typed->syntax == FRAY_SYNTAX_PARAMS;
    g_autofree char *path = g_strconcat (is_params ? "rows." : "", meaning->path + strlen (prefix), NULL);
    const FrayOrigin *origin = fray_parsed_find (query->parsed, path);
    if (origin)
      meaning->defined = origin->value;
  }
  if (g_str_has_suffix (meaning->path, ".id") && !g_str_equal (symbol->name, "id"))
    *strrchr (meaning->path, '.') = '\0';
}

/* The meaning of the word as an argument's name. */
static const FraySymbol *
find_parameter (Query *query, const FrayRules *rules)
{
  if (fray_value_get (query->step, query->key) != query->source)
    return fray_rules_find (rules, query->word, FRAY_SYMBOL_MEMBER);

  const FraySymbol *callee = fray_step_callee (rules, query->step, NULL);
  FraySignature signature = callee ? fray_symbol_signature (callee) : (FraySignature){ 0 };
  for (guint i = 0; i < signature.count; i++) {
    const FrayParam *param = &signature.params[i];
    if (!g_str_equal (param->name, query->word))
      continue;
    g_autofree char *usage = fray_symbol_usage (rules, callee);
    explain (query, fray_name_usage (rules, param->name, param->type), usage);
    return param->definition ? fray_uses_symbol_at (rules, param->definition) : NULL;
  }
  return NULL;
}

static const FraySymbol *
find_symbol (Query *query, const FrayRules *rules, const FrayProbe *probe)
{
  FrayFieldKind kind = query->origin ? query->origin->kind : FRAY_FIELD_FORMULA;

  if (query->origin && holds (query->origin->key, query->meaning->word))
    return find_parameter (query, rules);
  if (probe->definition)
    return fray_uses_symbol_at (rules, probe->definition);
  if (kind == FRAY_FIELD_REF)
    return fray_rules_find (rules, query->word, FRAY_SYMBOL_RECORD);
  if (query->step && kind == FRAY_FIELD_ID && g_str_equal (query->key, "id"))
    return fray_rules_find (rules, query->word, FRAY_SYMBOL_PHASE);
  /* A row's built-in rule, such as "targets". */
  if (probe->node && probe->node->kind == FRAY_NODE_METHOD)
    return fray_rules_find (rules, query->word, FRAY_SYMBOL_SELECTOR);
  return NULL;
}

static const char *
find_name_help (const Query *query, const FrayRules *rules, const FrayProbe *probe)
{
  g_autoptr (GArray) fields = fray_known_names_new ();
  const GArray *names = probe->has_owner ? fields : probe->names;

  if (probe->has_owner)
    fray_list_fields (rules, probe->owner, fields);
  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (g_array_index (names, FrayKnownName, i).name, query->word))
      return fray_known_name_help (&g_array_index (names, FrayKnownName, i));
  return NULL;
}

static void
explain_builtin (Query *query, const FrayRules *rules, const FrayProbe *probe)
{
  FrayScanner next = fray_scanner_new (query->typed->text, query->meaning->word.end, 0);
  FrayFieldKind kind = query->origin ? query->origin->kind : FRAY_FIELD_FORMULA;
  const char *name = NULL, *usage = NULL, *help = NULL;

  if (kind == FRAY_FIELD_WORD) {
    explain (query, g_strdup (query->word), fray_vocabulary_show (query->word));
  } else if (probe->is_in_formula && !probe->has_owner && fray_scanner_is_at (&next, "(")) {
    for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++)
      if (g_str_equal (name, query->word))
        explain (query, g_strdup (usage), _ (help));
  } else if (probe->has_type && probe->type.base != FRAY_BASE_ERROR) {
    explain (query, fray_name_usage (rules, query->word, probe->type), find_name_help (query, rules, probe));
  } else if (kind == FRAY_FIELD_TYPE || probe->takes_class || query->typed->syntax == FRAY_SYNTAX_PARAMS) {
    for (guint i = 0; (name = fray_builtin_type_describe (i, &help)); i++)
      if (fray_word_index (name, query->word, -1) >= 0)
        explain (query, g_strdup (name), help);
  }
}

/* An event's field is never in scope by itself, so only its text tells its type. */
static char *
param_usage (const Query *query)
{
  const char *type = fray_value_get_string (fray_value_find (query->value, query->word), "type");
  return type ? g_strdup_printf ("%s: %s", query->word, type) : g_strdup (query->word);
}

static void
explain_name (Query *query)
{
  g_auto (FrayProbe) probe = { fray_value_string (query->source), .names = fray_known_names_new () };
  gboolean is_key = query->origin && holds (query->origin->key, query->meaning->word);

  if (!is_key) {
    probe.start = find_in_source (query);
    probe.end = probe.start + strlen (query->word);
  }
  g_autoptr (FrayRules) rules =
    fray_typed_text_check (query->typed, query->value, TRUE, is_key ? NULL : &probe);
  const FraySymbol *symbol = find_symbol (query, rules, &probe);
  if (!symbol) {
    if (!is_key)
      explain_builtin (query, rules, &probe);
    return;
  }

  /* The word may be max_hp, which is the stat hp's. */
  gboolean goes_by_word = symbol->kind == FRAY_SYMBOL_LOCAL || symbol->kind == FRAY_SYMBOL_STAT;
  if (goes_by_word && probe.has_type)
    explain (query, fray_name_usage (rules, query->word, probe.type), fray_symbol_help (rules, symbol));
  else if (symbol->kind == FRAY_SYMBOL_LOCAL && query->typed->syntax == FRAY_SYNTAX_PARAMS)
    explain (query, param_usage (query), NULL);
  else if (!query->meaning->usage)
    explain (query, fray_symbol_usage (rules, symbol), fray_symbol_help (rules, symbol));
  if (symbol->path)
    point_to_definition (query, rules, symbol);
}

FrayMeaning *
fray_meaning_at (const FrayTypedText *typed, guint at)
{
  /* A tag's sign stands for its name. */
  gboolean is_at_sign = typed->text[strnlen (typed->text, at)] == '#';
  g_autoptr (FrayMeaning) meaning = g_new0 (FrayMeaning, 1);
  meaning->word = fray_word_at (typed->text, is_at_sign ? at + 1 : at);
  g_autofree char *word = fray_span_copy (typed->text, meaning->word);
  g_autoptr (FrayParsed) parsed = NULL;
  g_autoptr (FrayValue) formula = NULL;
  Query query = { typed, meaning, word };

  if (!*word)
    return NULL;
  if (typed->syntax == FRAY_SYNTAX_STEPS) {
    explain_verb_word (&query);
    query.parsed = parsed = fray_steps_parse (typed->text);
    query.value = parsed->tree;
  } else if (typed->syntax == FRAY_SYNTAX_PARAMS) {
    query.parsed = parsed = fray_params_parse (typed->text, TRUE);
    query.value = fray_value_get (parsed->tree, "rows");
  } else {
    query.source = query.value = formula = fray_value_new_string (typed->text);
  }
  if (parsed)
    locate (&query, query.value, NULL, NULL);
  if (query.source && !meaning->usage)
    explain_name (&query);
  return meaning->usage ? g_steal_pointer (&meaning) : NULL;
}
