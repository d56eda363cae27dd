/* Types: their names, what fits what, and literals. */
#include "check/fray-check-boards.h"
#include "schema/fray-literal.h"

#define MAX_LIST_DEPTH 8
#define MAX_LIST_LITERAL 10000 /* Members. */

/* By FrayBase. */
static const char *const base_names[] = { "?",       "nothing",  "none", "number", "flag",
                                          "text",    "choice",   "cell", "record", "battle",
                                          "fighter", "template", "side", "zone",   "thing",
                                          "skill",   "item",     "card", "effect", "terrain" };

char *
fray_type_name (const FrayRules *rules, FrayType type)
{
  GString *name = g_string_new (NULL);
  for (guint i = 0; i < type.depth; i++)
    g_string_append (name, "list of ");
  if (type.base == FRAY_BASE_CHOICE)
    g_string_append (name, ((FrayChoice *) rules->choices->pdata[type.of])->id);
  else if (type.base == FRAY_BASE_RECORD)
    g_string_append (name, ((FrayRecord *) rules->records->pdata[type.of])->id);
  else
    g_string_append (name, base_names[type.base]);
  return g_string_free (name, FALSE);
}

FrayType
fray_builtin_type (const char *name)
{
  if (g_str_has_prefix (name, "list of "))
    return fray_type_list (fray_builtin_type (name + strlen ("list of ")));
  for (guint base = FRAY_BASE_NUMBER; base < G_N_ELEMENTS (base_names); base++)
    if (g_str_equal (name, base_names[base]))
      return (FrayType){ base, 0, 0 };
  g_return_val_if_reached (FRAY_T (ERROR));
}

static gboolean
can_be_written (FrayBase base)
{
  return base <= FRAY_BASE_FLAG || base == FRAY_BASE_CELL || base >= FRAY_BASE_FIGHTER;
}

/* Whether the name of a built-in type is free for a pack's own types, which then win. */
static gboolean
gives_way (FrayBase base)
{
  return base == FRAY_BASE_CELL || base == FRAY_BASE_TERRAIN;
}

FrayType
fray_check_type (FrayChecker *c, FraySpot spot, FrayType fallback)
{
  const char *text = fray_value_string (spot.value), *name = text;
  FraySuggestion suggestion = { 0 };
  guint8 depth = 0;

  if (!text)
    return fallback;
  fray_go (c, spot);
  for (; g_str_has_prefix (name, "list of ") && depth < MAX_LIST_DEPTH; depth++)
    name += strlen ("list of ");
  suggestion.wrong = name;

  const FraySymbol *symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_CHOICE);
  if (!symbol)
    symbol = fray_rules_find (c->rules, name, FRAY_SYMBOL_RECORD);
  for (guint base = FRAY_BASE_NUMBER; base < G_N_ELEMENTS (base_names); base++) {
    if (!can_be_written (base) || (symbol && gives_way (base)))
      continue;
    if (strcmp (name, base_names[base]) == 0)
      return (FrayType){ base, depth, 0 };
    fray_suggestion_offer (&suggestion, base_names[base]);
  }
  if (!symbol)
    return fray_unknown (c, _ ("there is no type named “%s”"), name,
                         FRAY_KINDS (CHOICE) | FRAY_KINDS (RECORD), &suggestion)
      ->type;
  fray_mention (c, symbol->path, name - text, name);
  return (FrayType){ symbol->type.base, depth, symbol->type.of };
}

FrayType
fray_type_list (FrayType member)
{
  if (member.base != FRAY_BASE_ERROR)
    member.depth = MIN (member.depth + 1, G_MAXUINT8);
  return member;
}

FrayType
fray_type_member (FrayType list)
{
  if (list.depth == 0)
    return FRAY_T (ERROR);
  list.depth--;
  return list;
}

gboolean
fray_type_equal (FrayType a, FrayType b)
{
  return a.base == b.base && a.depth == b.depth && a.of == b.of;
}

gboolean
fray_type_fits (FrayType type, FrayType wanted)
{
  if (type.base == FRAY_BASE_ERROR || wanted.base == FRAY_BASE_ERROR || fray_type_equal (type, wanted))
    return TRUE;
  /* None fits whatever can be absent, and the empty list fits any list. */
  if (type.base == FRAY_BASE_NONE)
    return wanted.depth > 0 ? wanted.depth >= type.depth : type.depth == 0 && wanted.base >= FRAY_BASE_CHOICE;
  return type.depth == wanted.depth && wanted.base == FRAY_BASE_THING && type.base > FRAY_BASE_THING;
}

FrayType
fray_type_join (FrayType a, FrayType b)
{
  if (a.base == FRAY_BASE_ERROR || b.base == FRAY_BASE_ERROR)
    return FRAY_T (ERROR);
  if (fray_type_fits (a, b))
    return b;
  if (fray_type_fits (b, a))
    return a;
  if (a.depth == b.depth && a.base >= FRAY_BASE_THING && b.base >= FRAY_BASE_THING)
    return (FrayType){ FRAY_BASE_THING, a.depth, 0 };
  if ((FRAY_IS (a, ZONE) && b.depth == 1) || (FRAY_IS (b, ZONE) && a.depth == 1))
    return fray_type_join (FRAY_LIST_T (CARD), a.depth ? a : b);
  return FRAY_T (VOID);
}

FraySameness
fray_type_sameness (FrayType type)
{
  if (FRAY_IS (type, NUMBER))
    return FRAY_SAME_NUMBER;
  if (type.depth > 0 || type.base == FRAY_BASE_RECORD)
    return FRAY_SAME_CONTENTS;
  return FRAY_IS_THING (type) ? FRAY_SAME_THING : FRAY_SAME_BITS;
}

FrayNode *
fray_mismatch (FrayChecker *c, const char *wanted, FrayType found)
{
  g_autofree char *name = fray_type_name (c->rules, found);
  if (found.base == FRAY_BASE_ERROR)
    return fray_whole (c, found, 0);
  return fray_error (c, _ ("this must be %s, but it is “%s”"), wanted, name);
}

FrayNode *
fray_coerce_list (FrayChecker *c, FrayNode *node, gboolean wrap)
{
  if (c->probe && c->probe->node == node) {
    c->probe->wants_list = !wrap;
    c->probe->takes_member = wrap;
  }
  if (FRAY_IS (node->type, ZONE))
    return FRAY_OP (c, ZONE_CARDS, FRAY_LIST_T (CARD), node);
  if (node->type.depth > 0 || node->type.base == FRAY_BASE_ERROR)
    return node;
  if (wrap && node->type.base != FRAY_BASE_VOID)
    return fray_list_of (c, node->type, 1, &node);
  return fray_mismatch (c, _ ("a list"), node->type);
}

/* What mends the most common mismatches, or NULL. */
static const char *
advise_on_mismatch (FrayType found, FrayType wanted)
{
  if (FRAY_IS (found, NUMBER) && FRAY_IS (wanted, FLAG))
    return _ ("compare it with something, as in “who.hp > 0”");
  if (FRAY_IS (found, FLAG) && FRAY_IS (wanted, NUMBER))
    return _ ("to count it as 1 or 0, write if(…, 1, 0); to make two comparisons, join them with “and”");
  if (FRAY_IS (found, TEMPLATE) && FRAY_IS (wanted, FIGHTER))
    return _ ("this names a row of the fighters table; name a fighter in the battle, such as “user”");
  if (FRAY_IS (found, FIGHTER) && FRAY_IS (wanted, CELL))
    return _ ("for the cell on which it stands, add “.cell”");
  if (found.depth == wanted.depth + 1 && fray_type_fits (fray_type_member (found), wanted))
    return _ ("take one member with first(…), or go through them all with “for each”");
  if (wanted.depth == found.depth + 1 && fray_type_fits (found, fray_type_member (wanted)))
    return _ ("put it in square brackets to make a list of one");
  return NULL;
}

FrayNode *
fray_coerce (FrayChecker *c, FrayNode *node, FrayType wanted)
{
  if (node->type.base == FRAY_BASE_VOID)
    return fray_error (c, _ ("this gives no result to use; give the rule a “returns” type, or call it as a "
                             "step of its own, with no “as”"));
  if (FRAY_IS (node->type, ZONE) && (wanted.depth > 0 || FRAY_IS (wanted, FLAG)))
    node = fray_coerce_list (c, node, FALSE);
  FrayType type = node->type;
  if (fray_type_fits (type, wanted))
    return node;
  /* As a condition, none and the empty list are no. A number never is one: 0 hp must be asked for. */
  if (FRAY_IS (wanted, FLAG) && !FRAY_IS (type, NUMBER))
    return fray_compare (c, FRAY_UNEQUAL, node, fray_whole (c, type, 0));
  if (FRAY_IS (type, THING) && FRAY_IS_THING (wanted))
    return fray_with_index (FRAY_OP (c, NARROW, wanted, node), wanted.base);
  g_autofree char *name = fray_type_name (c->rules, wanted);
  g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), name);
  const char *advice = advise_on_mismatch (type, wanted);
  if (!advice)
    return fray_mismatch (c, quoted, type);
  g_autofree char *found = fray_type_name (c->rules, type);
  return fray_error (c, _ ("this must be %s, but it is “%s”; %s"), quoted, found, advice);
}

static gboolean
symbol_is_in (const FraySymbol *symbol, const char *text, gsize length)
{
  const char *group =
    symbol->kind == FRAY_SYMBOL_VALUE ? ((FrayChoice *) symbol->definition)->id : symbol->path;
  return strncmp (group, text, length) == 0 &&
         group[length] == (symbol->kind == FRAY_SYMBOL_VALUE ? '\0' : '.');
}

static char *
read_name (const FrayRules *rules, const char *text, FrayType wanted, FrayNode *literal,
           const FraySymbol **found)
{
  const char *dot = strchr (text, '.');
  const FraySymbol *match = NULL;

  for (const FraySymbol *symbol = g_hash_table_lookup (rules->symbols, dot ? dot + 1 : text); symbol;
       symbol = symbol->next) {
    if (symbol->kind != FRAY_SYMBOL_KIND && symbol->kind != FRAY_SYMBOL_VALUE)
      continue;
    if (!fray_type_fits (symbol->type, wanted) || (dot && !symbol_is_in (symbol, text, dot - text)))
      continue;
    if (match && match->path && symbol->path)
      return g_strdup_printf (
        _ ("“%s” names both %s and %s; say which by putting its table or choice first, as "
           "in skills.fire or element.fire"),
        text, match->path, symbol->path);
    if (!match || !match->path)
      match = symbol;
  }
  if (!match && fray_read_cell_name (rules, text, wanted, literal))
    return NULL;
  if (!match) {
    FraySuggestion suggestion = { .wrong = text };
    g_autofree char *name = fray_type_name (rules, wanted);
    if (wanted.base == FRAY_BASE_ERROR)
      return g_strdup_printf (
        _ ("“%s” is not a number, yes, no, or the name of a choice’s value or a row; write "
           "one of those, since no formula can stand here"),
        text);
    if (FRAY_IS (wanted, CHOICE)) {
      FRAY_VALUE_EACH (value, ((FrayChoice *) rules->choices->pdata[wanted.of])->values)
        fray_suggestion_offer (&suggestion, fray_short_id (value, "id"));
    }
    return fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("“%s” is not of type “%s”"), text, name));
  }
  *literal = (FrayNode){ .kind = match->kind == FRAY_SYMBOL_KIND ? FRAY_NODE_ROW : FRAY_NODE_WHOLE,
                         .type = match->type,
                         .index = (int) match->index,
                         .data = match->definition };
  if (found)
    *found = match;
  return NULL;
}

/* The type that a list's @members share, where nothing says what it must be. One member may settle what
 * another's ambiguous name means. */
static FrayType
guess_member_type (const FrayRules *rules, FrayValue *members)
{
  FrayType type = FRAY_ANY;

  FRAY_VALUE_EACH (member, members) {
    FrayNode literal;
    g_autofree char *unclear = fray_rules_read_literal (rules, member, FRAY_ANY, &literal, NULL);
    if (unclear || FRAY_IS (literal.type, NONE))
      continue;
    FrayType joined = type.base == FRAY_BASE_ERROR ? literal.type : fray_type_join (type, literal.type);
    if (joined.base != FRAY_BASE_VOID)
      type = joined;
  }
  return type;
}

static char *
read_member (const FrayRules *rules, FrayValue *member, FrayType type, const FraySymbol **symbol)
{
  FrayNode literal;
  char *message = fray_rules_read_literal (rules, member, type, &literal, symbol);

  if (!message && FRAY_IS (literal.type, NONE) && type.depth == 0)
    return g_strdup (_ ("none cannot be in a list; leave it out"));
  return message;
}

static guint
count_depth (FrayValue *value)
{
  guint deepest = 0;

  FRAY_VALUE_EACH (member, value) {
    guint depth = count_depth (member);
    deepest = MAX (deepest, depth);
  }
  return deepest + (fray_value_kind (value) == FRAY_VALUE_LIST);
}

static char *
read_list (const FrayRules *rules, FrayValue *value, FrayType wanted, FrayNode *literal)
{
  g_autoptr (FrayValue) members = fray_literal_members (value);
  const char *text = fray_value_string (value);

  if (wanted.depth == 0 && wanted.base != FRAY_BASE_ERROR) {
    g_autofree char *name = fray_type_name (rules, wanted);
    return g_strdup_printf (_ ("this must be one “%s”, but it is a list"), name);
  }
  if (text && *text == '[' && (strchr (text + 1, '[') || !g_str_has_suffix (text, "]")))
    return g_strdup (_ ("a list in text is written [a, b], and cannot hold other lists"));
  if (count_depth (value) > MAX_LIST_DEPTH)
    return g_strdup_printf (_ ("lists may be at most %d deep"), MAX_LIST_DEPTH);
  if (fray_value_length (members) == 0) {
    literal->type = FRAY_LIST_T (NONE);
    return NULL;
  }
  if (fray_value_length (members) > MAX_LIST_LITERAL)
    return g_strdup_printf (_ ("a list may have at most %d members"), MAX_LIST_LITERAL);

  FrayType type = wanted.depth > 0 ? fray_type_member (wanted) : guess_member_type (rules, members);
  FRAY_VALUE_EACH (member, members) {
    char *message = read_member (rules, member, type, NULL);
    if (message)
      return message;
  }
  *literal = (FrayNode){ .kind = FRAY_NODE_LIST, .type = fray_type_list (type), .data = value };
  return NULL;
}

static gboolean
is_list_literal (FrayValue *value, FrayType wanted)
{
  const char *text = fray_value_string (value);

  if (fray_value_kind (value) == FRAY_VALUE_LIST || (text && *text == '['))
    return TRUE;
  return wanted.depth > 0 && fray_value_kind (value) != FRAY_VALUE_NULL && g_strcmp0 (text, "none") != 0;
}

char *
fray_rules_read_literal (const FrayRules *rules, FrayValue *value, FrayType wanted, FrayNode *literal,
                         const FraySymbol **symbol)
{
  const char *text = fray_value_string (value);
  int word = fray_word_index ("no yes false true", text, -1);
  gboolean numeric = FRAY_IS (wanted, NUMBER) || wanted.base == FRAY_BASE_ERROR || !text;

  *literal = (FrayNode){ .kind = FRAY_NODE_WHOLE, .type = FRAY_T (NONE) };
  if (fray_value_kind (value) == FRAY_VALUE_MAP)
    return g_strdup (_ ("only a stat with “per” takes a map; give one value, or a list"));
  if (is_list_literal (value, wanted))
    return read_list (rules, value, wanted, literal);
  if (numeric && fray_value_to_number (value, &literal->number)) {
    literal->kind = FRAY_NODE_NUMBER;
    literal->type = FRAY_T (NUMBER);
  } else if (fray_value_kind (value) == FRAY_VALUE_BOOL || word >= 0) {
    literal->type = FRAY_T (FLAG);
    literal->index = word >= 0 ? word % 2 : fray_value_bool (value);
  } else if (text && strcmp (text, "none") != 0) {
    return read_name (rules, text, wanted, literal, symbol);
  }
  if (fray_type_fits (literal->type, wanted))
    return NULL;
  g_autofree char *name = fray_type_name (rules, wanted);
  g_autofree char *found = fray_type_name (rules, literal->type);
  return g_strdup_printf (_ ("this must be “%s”, but it is “%s”"), name, found);
}

/* Notes the names in a list that is written as one string. */
static void
mention_members (FrayChecker *c, FraySpot spot, FrayType type)
{
  g_autoptr (FrayValue) members = fray_literal_members (spot.value);
  const char *text = fray_value_string (spot.value), *rest = text;

  FRAY_VALUE_EACH (member, text ? members : NULL) {
    const FraySymbol *symbol = NULL;
    g_autofree char *message = read_member (c->rules, member, type, &symbol);
    const char *found = symbol ? strstr (rest, fray_value_string (member)) : NULL;
    if (!found)
      continue;
    rest = found + strlen (fray_value_string (member));
    fray_mention (c, symbol->path, rest - text - strlen (symbol->name), symbol->name);
  }
}

/* Checks each member where it stands. Gives whether that has reported anything. */
static gboolean
report_members (FrayChecker *c, FraySpot list, FrayType wanted)
{
  FrayType type = wanted.depth > 0 ? fray_type_member (wanted) : guess_member_type (c->rules, list.value);
  guint before = c->rules->problems->len;

  for (guint i = 0; i < fray_value_length (list.value); i++)
    fray_check_literal (c, fray_spot_at (c, list, i), type);
  return c->rules->problems->len > before;
}

FrayNode *
fray_check_literal (FrayChecker *c, FraySpot spot, FrayType wanted)
{
  const FraySymbol *symbol = NULL;
  FrayNode literal;

  gboolean may_be_list =
    (wanted.depth > 0 || wanted.base == FRAY_BASE_ERROR) && count_depth (spot.value) <= MAX_LIST_DEPTH;
  if (fray_value_kind (spot.value) == FRAY_VALUE_LIST && may_be_list && report_members (c, spot, wanted))
    return fray_whole (c, FRAY_T (ERROR), 0);
  fray_go (c, spot);
  char *message = fray_rules_read_literal (c->rules, spot.value, wanted, &literal, &symbol);
  if (message)
    return fray_report (c, message);
  if (literal.kind == FRAY_NODE_LIST)
    mention_members (c, spot, fray_type_member (literal.type));
  if (symbol)
    fray_mention (c, symbol->path, strlen (c->site->source) - strlen (symbol->name), symbol->name);
  return fray_node_copy (c, &literal);
}
