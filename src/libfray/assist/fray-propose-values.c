/* Proposes the names that may stand at a place in a formula, by the type that is due there. */
#include "assist/fray-assist-private.h"

#include "check/fray-board-rows.h"
#include "check/fray-functions.h"

#define MOST_TYPES 6

/* What is due. With no types and no list, anything is. */
typedef struct {
  FrayType types[MOST_TYPES];
  guint count;
  gboolean is_any_list;
  gboolean is_changed; /* It must be a variable or a field. */
} Wanted;

typedef struct {
  FrayProposals *proposals;
  const FrayRules *rules;
  const FrayProbe *probe;
  Wanted wanted;
} Place;

static void
want (Wanted *wanted, FrayType type)
{
  g_assert (wanted->count < MOST_TYPES);
  wanted->types[wanted->count++] = type;
}

static Wanted
wanted_by_verb (const FrayField *field)
{
  g_auto (GStrv) names = g_strsplit (field->detail ? field->detail : field->takes, ",", -1);
  Wanted wanted = { 0 };

  for (char **name = names; *name; name++) {
    if (g_str_equal (*name, "list")) {
      wanted.is_any_list = TRUE;
      continue;
    }
    FrayType type = fray_builtin_type (*name);
    want (&wanted, type);
    /* One value will do for a verb's list. */
    if (type.depth > 0)
      want (&wanted, fray_type_member (type));
  }
  return wanted;
}

static Wanted
find_wanted (const FrayProbe *probe, const FrayField *field)
{
  Wanted wanted = { .is_any_list = probe->wants_list };

  if (field && (field->detail || field->takes))
    wanted = wanted_by_verb (field);
  else if (!probe->wants_list && probe->wanted.base != FRAY_BASE_ERROR)
    want (&wanted, probe->wanted);
  if (probe->takes_member && probe->wanted.depth > 0)
    want (&wanted, fray_type_member (probe->wanted));
  if (probe->takes_fighter)
    want (&wanted, FRAY_T (FIGHTER));
  /* Lists of any things can be joined. */
  if (probe->takes_member && probe->wanted.depth > 0 && probe->wanted.base > FRAY_BASE_THING)
    want (&wanted, FRAY_LIST_T (THING));
  wanted.is_changed = field && field->is_changed;
  return wanted;
}

static gboolean
wants_anything (const Wanted *wanted)
{
  return wanted->count == 0 && !wanted->is_any_list;
}

/* A condition may begin with a value of any type, as in "target.hp > 0". */
static gboolean
wants_condition (const Wanted *wanted)
{
  return wanted->count > 0 && FRAY_IS (wanted->types[0], FLAG);
}

static gboolean
fits (const Wanted *wanted, FrayType type)
{
  gboolean is_zone = FRAY_IS (type, ZONE);

  if (FRAY_IS (type, VOID))
    return FALSE;
  if (wants_anything (wanted) || (wanted->is_any_list && (type.depth > 0 || is_zone)))
    return TRUE;
  for (guint i = 0; i < wanted->count; i++)
    if (fray_type_fits (type, wanted->types[i]) ||
        (is_zone && fray_type_fits (FRAY_LIST_T (CARD), wanted->types[i])))
      return TRUE;
  return FALSE;
}

/* Whether to propose a value of @type. It sets the rank of what is proposed next. */
static gboolean
admits (Place *place, FrayType type)
{
  gboolean is_fit = fits (&place->wanted, type);

  place->proposals->is_second_best = !is_fit;
  return is_fit || (wants_condition (&place->wanted) && !FRAY_IS (type, VOID));
}

static gboolean
admits_function (Place *place, FrayGives gives)
{
  const Wanted *wanted = &place->wanted;
  gboolean wants_list = wanted->is_any_list, wants_one = FALSE, wants_thing = FALSE;

  if (gives == FRAY_GIVES_NUMBER || gives == FRAY_GIVES_FLAG)
    return admits (place, gives == FRAY_GIVES_NUMBER ? FRAY_T (NUMBER) : FRAY_T (FLAG));
  for (guint i = 0; i < wanted->count; i++) {
    wants_list |= wanted->types[i].depth > 0;
    wants_one |= wanted->types[i].depth == 0;
    wants_thing |= FRAY_IS_THING (wanted->types[i]);
  }
  place->proposals->is_second_best = wants_condition (wanted);
  if (gives == FRAY_GIVES_CELL)
    return admits (place, FRAY_T (CELL));
  if (wants_anything (wanted) || wants_condition (wanted) || gives == FRAY_GIVES_ANY)
    return TRUE;
  if (gives == FRAY_GIVES_LIST)
    return wants_list;
  return gives == FRAY_GIVES_THING ? wants_thing : wants_one;
}

static void
propose_known (Place *place, FrayProposalKind kind, const char *text, const FrayKnownName *name,
               const char *suffix)
{
  /* Of "save[dex]", only the stat's name is being mended where a bracket follows. */
  g_autofree char *shown = g_strndup (text, strcspn (text, place->proposals->follower == '[' ? "[" : ""));

  fray_propose (place->proposals, kind, shown, suffix, fray_name_usage (place->rules, shown, name->type),
                fray_known_name_help (name));
}

/* "user.hp", for each field of @owner that fits. */
static void
propose_dotted (Place *place, const FrayKnownName *owner)
{
  g_autoptr (GArray) fields = fray_known_names_new ();

  place->proposals->is_second_best = FALSE;
  fray_list_fields (place->rules, owner->type, fields);
  for (guint i = 0; i < fields->len; i++) {
    const FrayKnownName *field = &g_array_index (fields, FrayKnownName, i);
    g_autofree char *text = g_strconcat (owner->name, ".", field->name, NULL);
    if (admits (place, field->type))
      propose_known (place, FRAY_PROPOSAL_FIELD, text, field, "");
  }
}

static gboolean
is_seen_here (const Place *place, const FraySymbol *symbol)
{
  return !symbol->only || symbol->only == place->probe->test;
}

static void
propose_scope (Place *place)
{
  const GArray *names = place->probe->names;
  g_autoptr (GPtrArray) named = fray_list_symbols (place->rules, FRAY_KINDS (NAMED));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_dot = place->proposals->follower == '.';

  for (guint i = 0; i < names->len; i++) {
    const FrayKnownName *name = &g_array_index (names, FrayKnownName, i);
    /* An inner name hides an outer one; and a space marks a name that is kept from formulas. */
    if (!g_hash_table_add (seen, (gpointer) name->name) || strchr (name->name, ' '))
      continue;
    if (admits (place, name->type))
      propose_known (place, FRAY_PROPOSAL_LOCAL, name->name, name, "");
    if (i < place->probe->variables && !has_dot)
      propose_dotted (place, name);
  }
  for (guint i = 0; i < named->len && !has_dot; i++) {
    const FraySymbol *symbol = named->pdata[i];
    if (symbol->only && is_seen_here (place, symbol) && g_hash_table_add (seen, (gpointer) symbol->name))
      propose_dotted (place, &(FrayKnownName){ symbol->name, symbol->type });
  }
}

static void
propose_names (Place *place, guint kinds)
{
  g_autoptr (GPtrArray) symbols = fray_list_symbols (place->rules, kinds);

  for (guint i = 0; i < symbols->len; i++) {
    const FraySymbol *symbol = symbols->pdata[i];
    gboolean is_constant = symbol->kind == FRAY_SYMBOL_CONSTANT;
    if (is_seen_here (place, symbol) && admits (place, symbol->type))
      fray_propose_symbol (place->proposals, place->rules,
                           is_constant ? FRAY_PROPOSAL_CONSTANT : FRAY_PROPOSAL_NAME, symbol, "");
  }
}

static gboolean
may_call (const Place *place, const FraySymbol *symbol)
{
  const FrayRecord *record = symbol->definition;

  if (symbol->kind == FRAY_SYMBOL_SELECTOR)
    return symbol->path && place->probe->row && fray_kind_method (place->probe->row, symbol->definition);
  return symbol->kind != FRAY_SYMBOL_RECORD || record->kind == FRAY_RECORD_PLAIN ||
         record->kind == FRAY_RECORD_QUERY;
}

static void
propose_calls (Place *place)
{
  g_autoptr (GPtrArray) symbols = fray_list_symbols (
    place->rules, FRAY_KINDS (RULE) | FRAY_KINDS (SELECTOR) | FRAY_KINDS (TABLE) | FRAY_KINDS (RECORD));
  const char *name = NULL, *usage = NULL, *help = NULL;

  for (guint i = 0; i < symbols->len; i++)
    if (may_call (place, symbols->pdata[i]) &&
        admits (place, fray_symbol_signature (symbols->pdata[i]).result))
      fray_propose_symbol (place->proposals, place->rules, FRAY_PROPOSAL_RULE, symbols->pdata[i], "(");
  for (guint i = 0; fray_function_describe (i, &name, &usage, &help); i++)
    if ((fray_rules_have_terrain (place->rules) || !fray_function_needs_board (i)) &&
        admits_function (place, fray_function_gives (i)))
      fray_propose (place->proposals, FRAY_PROPOSAL_FUNCTION, name, "(", g_strdup (usage), _ (help));
}

static void
propose_words (Place *place)
{
  FrayProposals *proposals = place->proposals;
  const char *type = NULL, *help = NULL;

  if (admits (place, FRAY_T (FLAG))) {
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "yes", "", g_strdup ("yes: flag"), NULL);
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "no", "", g_strdup ("no: flag"), NULL);
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "not", " ", g_strdup ("not …"),
                  _ ("The opposite of a condition"));
  }
  /* It would be in nearly every list. */
  if (*proposals->prefix && admits (place, FRAY_T (NONE)))
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "none", "", g_strdup ("none"), _ ("Nothing, or nobody"));
  if (!place->probe->takes_class)
    return;

  g_autoptr (GPtrArray) tags = fray_list_symbols (place->rules, FRAY_KINDS (TAG));
  proposals->is_second_best = FALSE;
  for (guint i = 0; i < tags->len; i++)
    fray_propose_symbol (proposals, place->rules, FRAY_PROPOSAL_TAG, tags->pdata[i], "");
  for (guint i = 0; (type = fray_builtin_type_describe (i, &help)); i++)
    if (fray_word_index ("skill item card effect", type, -1) >= 0 && fits (&place->wanted, FRAY_T (THING)))
      fray_propose (proposals, FRAY_PROPOSAL_TYPE, type, "", g_strdup (type), help);
}

/* After a dot, a field of any type may lead on to the value that is due. Those that fit come first. */
static void
propose_fields (Place *place, FrayType owner)
{
  g_autoptr (GArray) fields = fray_known_names_new ();
  g_autoptr (GPtrArray) symbols =
    fray_list_symbols (place->rules, FRAY_KINDS (MEMBER) | FRAY_KINDS (SELECTOR));

  fray_list_fields (place->rules, owner, fields);
  for (guint i = 0; i < fields->len && place->proposals->follower != '('; i++) {
    const FrayKnownName *field = &g_array_index (fields, FrayKnownName, i);
    admits (place, field->type);
    propose_known (place, FRAY_PROPOSAL_FIELD, field->name, field, "");
  }
  for (guint i = 0; i < symbols->len && FRAY_IS_THING (owner); i++) {
    const FraySymbol *symbol = symbols->pdata[i];
    if (symbol->kind == FRAY_SYMBOL_MEMBER) {
      admits (place, ((const FrayMember *) symbol->definition)->type);
      fray_propose_symbol (place->proposals, place->rules, FRAY_PROPOSAL_FIELD, symbol, "");
    } else if (!FRAY_IS (symbol->type, VOID) && !FRAY_IS (symbol->type, TEXT)) {
      admits (place, symbol->type);
      fray_propose_symbol (place->proposals, place->rules, FRAY_PROPOSAL_RULE, symbol, "(");
    }
  }
}

/* The rows after "effects.", or the values after "element.". */
static void
propose_qualified (Place *place, const char *group)
{
  g_autoptr (GPtrArray) symbols =
    fray_list_symbols (place->rules, FRAY_KINDS (KIND) | FRAY_KINDS (CONSTANT) | FRAY_KINDS (VALUE));
  g_autofree char *table = g_strconcat (group, ".", NULL);

  for (guint i = 0; i < symbols->len; i++) {
    const FraySymbol *symbol = symbols->pdata[i];
    if (symbol->kind == FRAY_SYMBOL_VALUE ? g_str_equal (((const FrayChoice *) symbol->definition)->id, group)
                                          : g_str_has_prefix (symbol->path, table))
      fray_propose_symbol (place->proposals, place->rules, FRAY_PROPOSAL_NAME, symbol, "");
  }
}

/* Where nothing that was typed fits, it may be the start of a longer way there, as in "event.who.hp". */
static void
propose_owners (Place *place)
{
  g_autoptr (GPtrArray) named = fray_list_symbols (place->rules, FRAY_KINDS (NAMED));

  for (guint i = 0; i < place->probe->names->len; i++) {
    const FrayKnownName *name = &g_array_index (place->probe->names, FrayKnownName, i);
    if (name->type.depth == 0 && name->type.base >= FRAY_BASE_CELL && fray_id_is_valid (name->name))
      propose_known (place, FRAY_PROPOSAL_LOCAL, name->name, name, ".");
  }
  for (guint i = 0; i < named->len; i++)
    if (is_seen_here (place, named->pdata[i]))
      fray_propose_symbol (place->proposals, place->rules, FRAY_PROPOSAL_NAME, named->pdata[i], ".");
}

void
fray_propose_values (FrayProposals *proposals, const FrayRules *rules, const FrayProbe *probe,
                     const FrayField *field)
{
  Place place = { proposals, rules, probe, find_wanted (probe, field) };
  guint before = proposals->found->len;

  /* The name that is being mended is only the start of the value. */
  if (proposals->follower == '.' || proposals->follower == '[')
    place.wanted = (Wanted){ 0 };

  if (probe->has_owner) {
    propose_fields (&place, probe->owner);
  } else if (probe->start > 0 && probe->source[probe->start - 1] == '.') {
    g_autofree char *group = fray_span_copy (probe->source, fray_word_at (probe->source, probe->start - 1));
    propose_qualified (&place, group);
  } else if (proposals->follower == '(') {
    propose_calls (&place);
    place.wanted = (Wanted){ 0 };
    if (proposals->found->len == before)
      propose_calls (&place);
  } else {
    propose_scope (&place);
    if (!place.wanted.is_changed) {
      propose_names (&place,
                     FRAY_KINDS (NAMED) | FRAY_KINDS (KIND) | FRAY_KINDS (VALUE) | FRAY_KINDS (CONSTANT));
      propose_calls (&place);
      propose_words (&place);
    }
    /* The "element" of "element.fire". */
    if (proposals->follower == '.')
      propose_names (&place, FRAY_KINDS (CHOICE));
    if (proposals->found->len == before)
      propose_owners (&place);
  }
  proposals->is_second_best = FALSE;
}

void
fray_propose_literals (FrayProposals *proposals, const FrayRules *rules, FrayType type)
{
  Place place = { proposals, rules, &(FrayProbe){ 0 }, { { type }, 1 } };

  if (FRAY_IS (type, FLAG)) {
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "yes", "", g_strdup ("yes: flag"), NULL);
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "no", "", g_strdup ("no: flag"), NULL);
    return;
  }
  propose_names (&place, FRAY_KINDS (KIND) | FRAY_KINDS (VALUE));
  if (admits (&place, FRAY_T (NONE)))
    fray_propose (proposals, FRAY_PROPOSAL_WORD, "none", "", g_strdup ("none"), _ ("Nothing, or nobody"));
}
