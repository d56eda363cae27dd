/* The list of steps to insert: the intents in the table of verbs, and a call of each of the pack's rules.
 * Their blanks get first values from the names in scope, and one that would be an error there is left out. */
#include "assist/fray-assist-private.h"

#include "schema/fray-path.h"

#define KEY_INTENT "x-intent"

typedef struct {
  const FrayRules *rules;
  const FrayProbe *probe;
  GHashTable *names; /* From each word that may follow "$" in an intent, to the name that it stands for. */
  GPtrArray *intents;
} Catalogue;

/* The variable called @name, if it is of this @type. */
static const char *
find_variable (const FrayProbe *probe, const char *name, FrayType type)
{
  for (guint i = 0; i < probe->variables; i++) {
    const FrayKnownName *variable = &g_array_index (probe->names, FrayKnownName, i);
    if (g_str_equal (variable->name, name))
      return fray_type_fits (variable->type, type) ? variable->name : NULL;
  }
  return NULL;
}

/* The first variable of this @type that is not @other; or else such a fighter or side of a test. */
static const char *
find_any_variable (const Catalogue *catalogue, FrayType type, const char *other)
{
  const FrayProbe *probe = catalogue->probe;
  g_autoptr (GPtrArray) named = fray_list_symbols (catalogue->rules, FRAY_KINDS (NAMED));

  for (guint i = probe->variables; i-- > 0;) {
    const FrayKnownName *variable = &g_array_index (probe->names, FrayKnownName, i);
    if (variable->type.base != FRAY_BASE_ERROR && fray_id_is_valid (variable->name) &&
        find_variable (probe, variable->name, type) && g_strcmp0 (variable->name, other) != 0)
      return variable->name;
  }
  for (guint i = 0; i < named->len && probe->test; i++) {
    const FraySymbol *symbol = named->pdata[i];
    if (symbol->only == probe->test && fray_type_fits (symbol->type, type) &&
        g_strcmp0 (symbol->name, other) != 0)
      return symbol->name;
  }
  return NULL;
}

/* The first row of this @type that is not abstract, or the first value of this choice. */
static const char *
find_row (const FrayRules *rules, FrayType type)
{
  if (FRAY_IS (type, CHOICE))
    return fray_row_value_id (
      fray_value_at (((const FrayChoice *) rules->choices->pdata[type.of])->values, 0));
  for (guint i = 0; i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (fray_type_fits ((FrayType){ kind->base, 0, 0 }, type) &&
        !fray_value_get_bool (kind->value, "abstract"))
      return kind->id;
  }
  return NULL;
}

/* A fighter's number that steps can change: the first that is not @other. */
static const char *
find_stat (const FrayRules *rules, const FrayStat *other)
{
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (stat != other && stat->owner == FRAY_OWNER_FIGHTER && FRAY_IS (stat->type, NUMBER) && !stat->formula)
      return stat->id;
  }
  return NULL;
}

static const FrayRecord *
find_record (const FrayRules *rules, FrayRecordKind kind)
{
  for (guint i = 0; i < rules->records->len; i++)
    if (((const FrayRecord *) rules->records->pdata[i])->kind == kind)
      return rules->records->pdata[i];
  return NULL;
}

static const char *
name_for (const Catalogue *catalogue, const char *word)
{
  return g_hash_table_lookup (catalogue->names, word);
}

/* The first zone of fighters, or of the battle; failing that, any. */
static char *
find_zone (const Catalogue *catalogue, gboolean of_fighter)
{
  const GPtrArray *zones = catalogue->rules->zones;
  const FrayZone *found = NULL;

  for (guint i = zones->len; i-- > 0;)
    if (((const FrayZone *) zones->pdata[i])->of_fighter == of_fighter || !found)
      found = zones->pdata[i];
  if (found && found->of_fighter)
    return g_strconcat (name_for (catalogue, "actor"), ".", found->id, NULL);
  return g_strdup (found ? found->id : "zone");
}

/* A formula of this @type, or else the type's name, for the user to replace. */
static char *
make_value (const Catalogue *catalogue, FrayType type)
{
  const char *name = find_any_variable (catalogue, type, NULL), *actor = name_for (catalogue, "actor");

  if (FRAY_IS (type, NUMBER))
    return g_strdup ("1");
  if (FRAY_IS (type, FLAG))
    return g_strdup ("no");
  if (name || (name = find_row (catalogue->rules, type)))
    return g_strdup (name);
  if (FRAY_IS (type, SIDE))
    return g_strconcat (actor, ".side", NULL);
  if (FRAY_IS (type, ZONE))
    return find_zone (catalogue, TRUE);
  if (fray_type_equal (type, FRAY_LIST_T (FIGHTER)))
    return g_strconcat (actor, ".enemies", NULL);
  if (fray_type_fits (FRAY_LIST_T (SKILL), type))
    return g_strconcat (actor, ".skills", NULL);
  return type.depth > 0 ? g_strdup ("[]") : fray_type_name (catalogue->rules, type);
}

static void
take_name (Catalogue *catalogue, const char *word, char *name)
{
  g_hash_table_insert (catalogue->names, (gpointer) word, name);
}

/* Where the pack has no such @name, the @word itself stands in the text. */
static void
set_name (Catalogue *catalogue, const char *word, const char *name)
{
  take_name (catalogue, word, g_strdup (name ? name : word));
}

static void
choose_fighters (Catalogue *catalogue)
{
  const FrayProbe *probe = catalogue->probe;
  const char *actor = find_variable (probe, "user", FRAY_T (FIGHTER));
  const char *other = find_variable (probe, "target", FRAY_T (FIGHTER));

  if (!actor)
    actor = find_any_variable (catalogue, FRAY_T (FIGHTER), other);
  set_name (catalogue, "actor", actor ? actor : "first(fighters)");
  if (!other)
    other = find_any_variable (catalogue, FRAY_T (FIGHTER), actor);
  set_name (catalogue, "other", other ? other : name_for (catalogue, "actor"));
}

/* Gives a meaning to each word that may follow "$". */
static void
choose_names (Catalogue *catalogue)
{
  const FrayRules *rules = catalogue->rules;
  const FrayRecord *event = find_record (rules, FRAY_RECORD_EVENT);
  const FrayRecord *question = find_record (rules, FRAY_RECORD_QUESTION);
  const char *stat = find_stat (rules, rules->health);

  choose_fighters (catalogue);
  set_name (catalogue, "health", rules->health ? rules->health->id : stat);
  set_name (catalogue, "stat", stat ? stat : name_for (catalogue, "health"));
  set_name (catalogue, "skill", find_row (rules, FRAY_T (SKILL)));
  set_name (catalogue, "card", find_row (rules, FRAY_T (CARD)));
  set_name (catalogue, "effect", find_row (rules, FRAY_T (EFFECT)));
  set_name (catalogue, "template", find_row (rules, FRAY_T (TEMPLATE)));
  set_name (catalogue, "event", event ? event->id : NULL);
  set_name (catalogue, "question", question ? question->id : NULL);
  take_name (catalogue, "zone", find_zone (catalogue, TRUE));
  take_name (catalogue, "pile", find_zone (catalogue, FALSE));
  take_name (catalogue, "options",
             make_value (catalogue, fray_type_list (question ? question->signature.result : FRAY_T (SKILL))));
  take_name (catalogue, "winner",
             g_strconcat (name_for (catalogue, "actor"), ".", rules->team ? rules->team->id : "side", NULL));
}

static void
clear_blank (gpointer blank)
{
  g_free (((FrayBlank *) blank)->name);
}

static void
free_intent (gpointer data)
{
  FrayIntent *intent = data;

  g_free (intent->title);
  g_free (intent->sentence);
  g_free (intent->words);
  g_free (intent->text);
  g_array_unref (intent->blanks);
  g_free (intent);
}

static FrayIntent *
add_intent (Catalogue *catalogue, const char *title, const char *sentence)
{
  FrayIntent *intent = g_new0 (FrayIntent, 1);

  intent->title = g_strdup (title);
  intent->sentence = g_strdup (sentence);
  intent->blanks = g_array_new (FALSE, FALSE, sizeof (FrayBlank));
  g_array_set_clear_func (intent->blanks, clear_blank);
  g_ptr_array_add (catalogue->intents, intent);
  return intent;
}

/* The blank lasts from byte @start to the end of @text. */
static void
add_blank (FrayIntent *intent, const char *name, gsize start, const GString *text)
{
  FrayBlank blank = { g_strdup (name), { start, text->len } };
  g_array_append_val (intent->blanks, blank);
}

static gboolean
is_name_taken (const Catalogue *catalogue, const char *name)
{
  for (guint i = 0; i < catalogue->probe->names->len; i++)
    if (g_str_equal (g_array_index (catalogue->probe->names, FrayKnownName, i).name, name))
      return TRUE;
  return FALSE;
}

/* @text ends, from byte @start, in a name that the step defines. A number tells it from one that is in scope.
 */
static void
make_name_new (const Catalogue *catalogue, GString *text, gsize start)
{
  gsize end = text->len;

  for (guint number = 2; is_name_taken (catalogue, text->str + start); number++)
    g_string_append_printf (g_string_truncate (text, end), "_%u", number);
}

/* @fighter is the one that suits this parameter, if it takes a fighter. */
static void
append_argument (const Catalogue *catalogue, GString *text, const FrayParam *param, const char *fighter)
{
  const char *namesake = find_variable (catalogue->probe, param->name, param->type);
  g_autofree char *value = make_value (catalogue, param->type);

  if (namesake)
    g_string_append (text, namesake);
  else if (param->fallback)
    fray_print_value (text, FRAY_FIELD_FORMULA, param->fallback);
  else
    g_string_append (text, FRAY_IS (param->type, FIGHTER) ? fighter : value);
}

/* In brackets, with a blank for each. */
static void
append_arguments (const Catalogue *catalogue, FrayIntent *intent, GString *text, FraySignature signature)
{
  guint fighters_left = 0;

  g_string_append_c (text, '(');
  for (guint i = 0; i < signature.count; i++)
    fighters_left += FRAY_IS (signature.params[i].type, FIGHTER);
  for (guint i = 0; i < signature.count; i++) {
    const FrayParam *param = &signature.params[i];
    fighters_left -= FRAY_IS (param->type, FIGHTER);
    g_string_append_printf (text, "%s%s: ", i > 0 ? ", " : "", param->name);
    gsize start = text->len;
    /* As a rule, one fighter does something to the last. */
    append_argument (catalogue, text, param, name_for (catalogue, fighters_left > 0 ? "actor" : "other"));
    add_blank (intent, param->name, start, text);
  }
  g_string_append_c (text, ')');
}

/* The event or the question that the blank for @field names, if that takes arguments. */
static const FrayRecord *
find_record_with_params (const Catalogue *catalogue, const FrayField *field)
{
  const FrayRecord *record = NULL;

  if (g_strcmp0 (field->key, "event") == 0)
    record = find_record (catalogue->rules, FRAY_RECORD_EVENT);
  else if (g_strcmp0 (field->key, "question") == 0)
    record = find_record (catalogue->rules, FRAY_RECORD_QUESTION);
  return record && record->signature.count > 0 ? record : NULL;
}

static void
add_verb_intent (Catalogue *catalogue, const FrayShape *verb, const FrayVerbIntent *entry)
{
  FrayIntent *intent = add_intent (catalogue, _ (entry->title), _ (entry->sentence));
  GString *text = g_string_new (NULL);
  const FrayField *field = NULL;
  gsize start = 0;

  for (const char *at = entry->text; *at; at++) {
    g_autofree char *word = g_strndup (at + 1, strspn (at + 1, G_CSET_a_2_z "_"));
    if (*at == '{') {
      field = fray_shape_field (verb, word);
      start = text->len;
      at += strlen (word) + strlen ("=");
    } else if (*at == '}' && field) {
      const FrayRecord *record = find_record_with_params (catalogue, field);
      if (field->kind == FRAY_FIELD_ID)
        make_name_new (catalogue, text, start);
      add_blank (intent, fray_field_title (field), start, text);
      if (record)
        append_arguments (catalogue, intent, text, record->signature);
    } else if (*at == '$') {
      g_string_append (text, name_for (catalogue, word));
      at += strlen (word);
    } else {
      g_string_append_c (text, *at);
    }
  }
  if (fray_pattern_body_key (verb))
    g_string_append (text, "\n  ");
  intent->text = g_string_free (text, FALSE);
  intent->words = g_strjoin (" ", _ (entry->words), entry->words, entry->title, NULL);
}

/* Appends @text, which is for people, in each of its languages. */
static void
append_languages (GString *words, FrayValue *text)
{
  if (fray_value_string (text))
    g_string_append_printf (words, " %s", fray_value_string (text));
  FRAY_VALUE_EACH (language, text)
    append_languages (words, language);
}

static void
add_rule_intent (Catalogue *catalogue, const FraySymbol *symbol, FrayValue *row)
{
  FraySignature signature = fray_symbol_signature (symbol);
  const char *name = fray_value_text (fray_value_get (row, "name"), NULL);
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);
  g_autofree char *usage = fray_symbol_usage (catalogue->rules, symbol);
  FrayIntent *intent = add_intent (catalogue, name ? name : symbol->name, description ? description : usage);
  GString *text = g_string_new (symbol->name);
  GString *words = g_string_new (symbol->name);

  append_arguments (catalogue, intent, text, signature);
  if (!FRAY_IS (signature.result, VOID)) {
    gsize start = g_string_append (text, " as ")->len;
    make_name_new (catalogue, g_string_append (text, "outcome"), start);
    add_blank (intent, fray_field_title (fray_shape_field (fray_schema_verb (NULL), "as")), start, text);
  }
  append_languages (words, fray_value_get (row, "name"));
  append_languages (words, fray_value_get (row, "description"));
  intent->text = g_string_free (text, FALSE);
  intent->words = g_string_free (words, FALSE);
  intent->is_rule = TRUE;
}

/* The pack's rules that have steps, and the own rules of the row that the text is in. */
static void
add_rule_intents (Catalogue *catalogue)
{
  g_autoptr (GPtrArray) symbols =
    fray_list_symbols (catalogue->rules, FRAY_KINDS (RULE) | FRAY_KINDS (SELECTOR));
  const FrayKind *row = catalogue->probe->row;

  for (guint i = 0; i < symbols->len; i++) {
    const FraySymbol *symbol = symbols->pdata[i];
    const FrayFunction *rule = symbol->definition;
    if (symbol->kind == FRAY_SYMBOL_SELECTOR)
      rule = row && symbol->path ? fray_kind_method (row, symbol->definition) : NULL;
    if (rule && !fray_value_get (rule->value, "value") && !fray_value_get (rule->value, "requires"))
      add_rule_intent (catalogue, symbol, rule->value);
  }
}

/* The steps before the line of byte @at, and then @step, indented as far as that line is. */
static FrayValue *
steps_up_to (const char *text, guint at, FrayValue *step)
{
  guint line = strnlen (text, at), first = 0;

  while (line > 0 && text[line - 1] != '\n')
    line--;
  fray_text_indent (text, line, &first);

  g_autofree char *head = g_strdup_printf ("%.*s" FRAY_CURSOR, (int) first, text);
  g_autoptr (FrayTypedSteps) steps = fray_typed_steps_read (head);
  return fray_typed_steps_nest (steps, step);
}

/* A step that runs the list @body, which it takes, in a scope of its own. */
static FrayValue *
block_new (FrayValue *body)
{
  FrayValue *block = fray_value_new_map ();

  fray_value_add_string (block, "do", "if");
  fray_value_add_string (block, "test", "count(fighters) > 0");
  fray_value_add (block, fray_pattern_body_key (fray_schema_verb ("if")), body);
  return block;
}

/* The position of the intent whose block @path leads into, or -1. */
static int
find_intent_at (FrayValue *tree, const char *path)
{
  for (const char *dot = strchr (path, '.'); dot; dot = strchr (dot + 1, '.')) {
    g_autofree char *start = g_strndup (path, dot - path);
    FrayValue *mark = fray_value_get (fray_path_get (tree, start), KEY_INTENT);
    if (mark)
      return (int) fray_value_number (mark, -1);
  }
  return -1;
}

/* Checks them all at once, each in a block of its own where the new step will be. */
static void
remove_invalid (GPtrArray *intents, const FrayTypedText *typed, guint at)
{
  FrayValue *blocks = fray_value_new_list ();

  for (guint i = 0; i < intents->len; i++) {
    g_autoptr (FrayParsed) parsed = fray_steps_parse (((FrayIntent *) intents->pdata[i])->text);
    fray_value_add_number (fray_value_append (blocks, block_new (fray_value_ref (parsed->tree))), KEY_INTENT,
                           i);
  }

  g_autoptr (FrayValue) all = block_new (blocks);
  g_autoptr (FrayValue) steps = steps_up_to (typed->text, at, all);
  g_autoptr (FrayRules) rules = fray_typed_text_check (typed, steps, FALSE, NULL);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  g_autofree gboolean *is_invalid = g_new0 (gboolean, intents->len);
  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    int position = problem->is_error ? find_intent_at (fray_rules_get_tree (rules), problem->path) : -1;
    if (position >= 0 && (guint) position < intents->len)
      is_invalid[position] = TRUE;
  }
  for (guint i = intents->len; i-- > 0;)
    if (is_invalid[i])
      g_ptr_array_remove_index (intents, i);
}

GPtrArray *
fray_intents_list (const FrayTypedText *typed, guint at)
{
  g_autoptr (FrayValue) cursor = fray_value_new_string (FRAY_CURSOR);
  g_autoptr (FrayValue) step = fray_step_for_probe (cursor);
  g_autoptr (FrayValue) steps = steps_up_to (typed->text, at, step);
  g_auto (FrayProbe) probe = fray_probe_at_cursor (cursor);
  g_autoptr (FrayRules) rules = fray_typed_text_check (typed, steps, FALSE, &probe);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  Catalogue catalogue = { rules, &probe, names, g_ptr_array_new_with_free_func (free_intent) };

  choose_names (&catalogue);
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    for (const FrayVerbIntent *entry = verb->intents; entry->title && fray_may_use_verb (typed, verb);
         entry++)
      add_verb_intent (&catalogue, verb, entry);
  if (fray_may_use_verb (typed, fray_schema_verb (NULL)))
    add_rule_intents (&catalogue);
  remove_invalid (catalogue.intents, typed, at);
  return catalogue.intents;
}
