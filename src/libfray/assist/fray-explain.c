/* The usage and the help that completion and hover show for verbs and for the names of a pack. */
#include "assist/fray-assist-private.h"

#include "schema/fray-vocabulary.h"

char *
fray_verb_words (const FrayPart *first)
{
  GString *words = g_string_new (first->words[0]);

  for (const FrayPart *part = first + 1; part->kind == FRAY_PART_WORD && g_ascii_isalpha (*part->words[0]);
       part++)
    g_string_append_printf (words, " %s", part->words[0]);
  return g_string_free (words, FALSE);
}

static const char *
show_part (const FrayPart *part)
{
  static const char *const signs[] = {
    [FRAY_PART_VALUE] = "…",        [FRAY_PART_FLAG] = "",        [FRAY_PART_ARGUMENTS] = "(…)",
    [FRAY_PART_CLAUSE_BEGIN] = "[", [FRAY_PART_CLAUSE_END] = "]",
  };

  return part->kind == FRAY_PART_WORD ? part->words[0] : signs[part->kind];
}

char *
fray_verb_usage (const FrayShape *verb)
{
  GString *usage = g_string_new (NULL);

  for (const FrayPart *part = fray_pattern_of (verb); part->kind != FRAY_PART_END; part++) {
    const char *shown = show_part (part);
    gboolean joins = usage->len == 0 || usage->str[usage->len - 1] == '[' || strchr ("](:", *shown);
    g_string_append_printf (usage, "%s%s", joins ? "" : " ", shown);
  }
  return g_string_free (usage, FALSE);
}

const char *
fray_verb_word_help (const FrayShape *verb, const FrayPart *word)
{
  const FrayPart *part = word;

  if (!verb)
    return _ (fray_shape_field (fray_schema_verb (NULL), "as")->help);
  while (part->kind == FRAY_PART_WORD)
    part++;
  /* The "rounds" of "for 3 rounds". */
  if (part->kind == FRAY_PART_CLAUSE_END)
    part = word - 1;
  return part->field ? fray_field_help (part->field) : _ (verb->help);
}

const char *
fray_row_help (FrayValue *row)
{
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);

  /* A description with a formula in it can be filled in only during a battle. */
  if (description && !strchr (description, '{'))
    return description;
  return fray_value_text (fray_value_get (row, "name"), NULL);
}

const char *
fray_known_name_help (const FrayKnownName *name)
{
  return name->help ? _ (name->help) : fray_row_help (name->row);
}

char *
fray_name_usage (const FrayRules *rules, const char *name, FrayType type)
{
  if (type.base == FRAY_BASE_ERROR || type.base == FRAY_BASE_VOID)
    return g_strdup (name);
  g_autofree char *type_name = fray_type_name (rules, type);
  return g_strdup_printf ("%s: %s", name, type_name);
}

FraySignature
fray_symbol_signature (const FraySymbol *symbol)
{
  FraySignature signature = { .result = symbol->type };

  switch (symbol->kind) {
  case FRAY_SYMBOL_RULE:
    return ((const FrayFunction *) symbol->definition)->signature;
  case FRAY_SYMBOL_SELECTOR:
    /* The row itself comes first, and stands before the dot. */
    signature = ((const FraySelector *) symbol->definition)->any.signature;
    return (FraySignature){ signature.params + 1, signature.count - 1, signature.result };
  case FRAY_SYMBOL_TABLE:
    signature = ((const FrayLookUpTable *) symbol->definition)->signature;
    return (FraySignature){ signature.params, signature.count, symbol->type };
  case FRAY_SYMBOL_RECORD:
    signature = ((const FrayRecord *) symbol->definition)->signature;
    if (((const FrayRecord *) symbol->definition)->kind == FRAY_RECORD_PLAIN)
      signature.result = symbol->type;
    return signature;
  default:
    return signature;
  }
}

/* "strike(from: fighter, power: number = 1): number" */
static char *
call_usage (const FrayRules *rules, const FraySymbol *symbol)
{
  FraySignature signature = fray_symbol_signature (symbol);
  g_autoptr (GString) call = g_string_append_c (g_string_new (symbol->name), '(');

  for (guint i = 0; i < signature.count; i++) {
    const FrayParam *param = &signature.params[i];
    g_autofree char *usage = symbol->kind == FRAY_SYMBOL_TABLE
                               ? fray_type_name (rules, param->type)
                               : fray_name_usage (rules, param->name, param->type);
    g_string_append_printf (call, "%s%s", i > 0 ? ", " : "", usage);
    if (param->fallback)
      fray_print_value (g_string_append (call, " = "), FRAY_FIELD_FORMULA, param->fallback);
  }
  return fray_name_usage (rules, g_string_append_c (call, ')')->str, signature.result);
}

char *
fray_symbol_usage (const FrayRules *rules, const FraySymbol *symbol)
{
  g_autofree char *usage = NULL;
  GString *constant = NULL;

  switch (symbol->kind) {
  case FRAY_SYMBOL_RULE:
  case FRAY_SYMBOL_SELECTOR:
  case FRAY_SYMBOL_TABLE:
  case FRAY_SYMBOL_RECORD:
    return call_usage (rules, symbol);
  case FRAY_SYMBOL_TAG:
    return g_strconcat ("#", symbol->name, NULL);
  case FRAY_SYMBOL_CHOICE:
    return g_strdup (symbol->name);
  case FRAY_SYMBOL_MEMBER:
    return fray_name_usage (rules, symbol->name, ((const FrayMember *) symbol->definition)->type);
  case FRAY_SYMBOL_CONSTANT:
    usage = fray_name_usage (rules, symbol->name, symbol->type);
    constant = g_string_append (g_string_new (usage), " = ");
    fray_print_value (constant, FRAY_FIELD_FORMULA, ((const FrayConstant *) symbol->definition)->value);
    return g_string_free (constant, FALSE);
  default:
    return fray_name_usage (rules, symbol->name, symbol->type);
  }
}

const char *
fray_symbol_help (const FrayRules *rules, const FraySymbol *symbol)
{
  if (symbol->kind == FRAY_SYMBOL_VALUE)
    return fray_row_help (
      fray_value_at (((const FrayChoice *) symbol->definition)->values, symbol->index - 1));
  if (symbol->kind != FRAY_SYMBOL_SELECTOR)
    return symbol->definition ? fray_row_help (((const FrayDefinition *) symbol->definition)->value) : NULL;

  /* Any row that has a rule of this name may describe it. */
  for (guint i = 0; i < rules->functions->len; i++) {
    const FrayFunction *function = rules->functions->pdata[i];
    if (function->owner && g_str_equal (function->id, symbol->name) && fray_row_help (function->value))
      return fray_row_help (function->value);
  }
  return NULL;
}

const FraySymbol *
fray_step_callee (const FrayRules *rules, FrayValue *step, const FrayKind *row)
{
  const char *name = fray_value_get_string (step, "do");

  for (const FrayField *field = fray_schema_verb (name)->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_REF)
      return fray_rules_find (rules, fray_value_get_string (step, field->key), FRAY_SYMBOL_RECORD);
  if (fray_step_verb (step))
    return NULL;

  const FraySymbol *rule = fray_rules_find (rules, name, FRAY_SYMBOL_RULE);
  const FraySymbol *selector = fray_rules_find (rules, name, FRAY_SYMBOL_SELECTOR);
  gboolean is_own = selector && row && fray_kind_method (row, selector->definition);
  return is_own || !rule || fray_value_get (step, "on") ? selector : rule;
}

const char *
fray_builtin_type_describe (guint index, const char **help)
{
  static const char *const types[][2] = {
    { "number", N_ ("A number, whole or not") },
    { "flag", N_ ("Yes or no") },
    { "fighter", N_ ("A fighter in the battle") },
    { "template", N_ ("A row of the table of fighters") },
    { "side", N_ ("A side in the battle") },
    { "zone", N_ ("A place for cards, such as a hand") },
    { "thing", N_ ("A skill, an item, a card or an effect") },
    { "skill", N_ ("A skill") },
    { "item", N_ ("An item") },
    { "card", N_ ("A card") },
    { "effect", N_ ("An effect") },
    { "cell", N_ ("A cell of the board") },
    { "terrain", N_ ("What a cell is made of") },
    { "list of", N_ ("A list; the type of its members follows") },
  };

  if (index >= G_N_ELEMENTS (types))
    return NULL;
  *help = _ (types[index][1]);
  return types[index][0];
}
