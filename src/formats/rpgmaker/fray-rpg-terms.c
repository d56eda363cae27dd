/* JavaScript's expressions as Fray's formulas. Every sum keeps its order, so that it rounds the same way. */
#include "formats/rpgmaker/fray-rpg-terms.h"

#include "syntax/fray-parse.h"

#include <math.h>

typedef FrayRpgTranslator Translator;
typedef FrayRpgTerm Term;

enum { OR, AND, NOT, COMPARISON, SUM, PRODUCT, NEGATION, POWER, ATOM };

/* A chain of names that RPG Maker offers. In `source`, @ is the battler a or b, and each _ an argument. In
 * `text` and `known`, @ is that battler, $1 to $3 are the arguments, and $s and $p the state or the param
 * that the first argument numbers. */
typedef struct {
  const char *source, *text;
  enum { NUMBER, AMOUNT, POSITIVE, FLAG, STEP } kind; /* An amount is never negative. */
  const char *known;
} Phrase;

/* clang-format off */
static const Phrase phrases[] = {
  { "true", "yes", FLAG }, { "false", "no", FLAG }, { "Math.PI", "3.141592653589793", POSITIVE },
  { "@.mhp", "@.max_hp", POSITIVE }, { "@.mmp", "@.max_mp", AMOUNT },
  { "@._hp", "@.hp", AMOUNT }, { "@._mp", "@.mp", AMOUNT }, { "@._tp", "@.tp", AMOUNT },
  { "@.level", "@.level", POSITIVE, "is_actor(@)" }, { "@._level", "@.level", POSITIVE, "is_actor(@)" },
  { "@.hpRate()", "hp_rate(@)", AMOUNT }, { "@.mpRate()", "mp_rate(@)", AMOUNT },
  { "@.tpRate()", "(@.tp / 100)", AMOUNT }, { "@.maxTp()", "100", POSITIVE },
  { "@.isActor()", "is_actor(@)", FLAG }, { "@.isEnemy()", "(not is_actor(@))", FLAG },
  { "@.isAlive()", "@.standing", FLAG }, { "@.isDead()", "is_dead(@)", FLAG },
  { "@.isDeathStateAffected()", "is_dead(@)", FLAG }, { "@.isGuard()", "is_guarding(@)", FLAG },
  { "@.isDying()", "(@.standing and @.hp < @.max_hp / 4)", FLAG },
  { "@.isStateAffected(_)", "has(@, $s)", FLAG },
  { "@.buff(_)", "buff_step(@, $p)", NUMBER },
  { "@.isBuffAffected(_)", "(buff_step(@, $p) > 0)", FLAG },
  { "@.isDebuffAffected(_)", "(buff_step(@, $p) < 0)", FLAG },
  { "@.friendsUnit().aliveMembers().length", "count(@.allies)", AMOUNT },
  { "@.opponentsUnit().aliveMembers().length", "count(@.enemies)", AMOUNT },
  { "$gameParty.aliveMembers().length", "count(party.fighters)", AMOUNT },
  { "$gameParty.deadMembers().length", "count(party.fallen)", AMOUNT },
  { "$gameTroop.aliveMembers().length", "count(troop.fighters)", AMOUNT },
  { "$gameTroop.deadMembers().length", "count(troop.fallen)", AMOUNT },
  { "$gameTroop.turnCount()", "round", AMOUNT },
  { "v[_]", "variable($1)", NUMBER, "has_variable($1)" },
  { "$gameVariables.value(_)", "variable($1)", NUMBER }, { "$gameSwitches.value(_)", "switch($1)", FLAG },
  { "Math.floor(_)", "floor($1)", NUMBER }, { "Math.ceil(_)", "ceil($1)", NUMBER },
  { "Math.round(_)", "round($1)", NUMBER }, { "Math.trunc(_)", "js_truncate($1)", NUMBER },
  { "Math.abs(_)", "abs($1)", AMOUNT }, { "Math.sqrt(_)", "sqrt($1)", AMOUNT, "$1 >= 0" },
  { "Math.random()", "uniform()", AMOUNT }, { "Math.randomInt(_)", "floor(uniform() * ($1))", NUMBER },
  { "_.clamp(__)", "min(max($1, $2), $3)", NUMBER },
  { "@.addState(_)", "add_state(@, $s)", STEP }, { "@.removeState(_)", "remove_state(@, $s)", STEP },
  { "@.gainHp(_)", "gain_hp(@, $1)", STEP }, { "@.gainMp(_)", "gain_mp(@, $1)", STEP },
  { "@.gainTp(_)", "gain_tp(@, $1)", STEP }, { "@.setHp(_)", "gain_hp(@, ($1) - @.hp)", STEP },
  { "@.setMp(_)", "gain_mp(@, ($1) - @.mp)", STEP }, { "@.setTp(_)", "gain_tp(@, ($1) - @.tp)", STEP },
  { "$gameVariables.setValue(__)", "set_variable($1, $2)", STEP },
};
/* These have the same name in the pack. */
static const char *const amounts[] = { "hp", "mp", "tp", "atk", "def", "mat", "mdf", "agi", "luk", NULL };
static const char *const rates[] = { "hit", "eva", "cri", "cev", "mev", "mrf", "cnt", "hrg", "mrg", "trg",
  "tgr", "grd", "rec", "pha", "mcr", "tcr", "pdr", "mdr", "fdr", "exr", NULL };
static const char *const params[] = { "mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk" };
/* clang-format on */

static const Term zero = { "0", ATOM };

static Term translate (Translator *self, const FrayJsNode *node);

const char *
fray_rpg_print (Translator *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!self->refusal && strlen (text) > FRAY_MAX_FORMULA / 2)
    self->refusal = fray_rpg_say (FRAY_RPG_SAY_TOO_LONG, NULL, NULL);
  return self->refusal ? "" : g_string_chunk_insert (self->texts, text);
}

void
fray_rpg_refuse (Translator *self, const char *what)
{
  if (!self->refusal)
    self->refusal = fray_rpg_say (FRAY_RPG_SAY_UNKNOWN, fray_rpg_quote (what), NULL);
}

guint
fray_rpg_get_types (Term term)
{
  if (term.is_flag)
    return FRAY_RPG_BOOLEAN;
  return term.types ? term.types : FRAY_RPG_NUMBER;
}

/* For a text that will be worked out twice, and so must not roll. */
static const char *
repeat (Translator *self, const char *text)
{
  if (strstr (text, "uniform()"))
    fray_rpg_refuse (self, "Math.random()");
  return text;
}

/* The term's text, for a place that binds as tightly as @level. */
static const char *
within (Translator *self, Term term, guint level)
{
  return term.level >= level ? term.text : fray_rpg_print (self, "(%s)", term.text);
}

/* Either condition may be NULL, for one that always holds. */
static const char *
both (Translator *self, const char *one, const char *other)
{
  if (!one || !other)
    return one ? one : other;
  return g_str_equal (one, other) ? one : fray_rpg_print (self, "%s and %s", one, other);
}

static Term
to_number (Translator *self, Term term)
{
  if (!term.is_flag)
    return term;
  return (Term){ fray_rpg_print (self, "if(%s, 1, 0)", term.text), ATOM, .sign = FRAY_RPG_NOT_NEGATIVE,
                 .types = FRAY_RPG_BOOLEAN };
}

/* A comparison, which is false unless both sides are numbers. */
static Term
compare (Translator *self, const char *sign, Term left, Term right)
{
  const char *known = both (self, left.known, right.known);
  const char *text =
    fray_rpg_print (self, "%s %s %s", within (self, left, SUM), sign, within (self, right, SUM));

  return (Term){ both (self, known, text), known ? AND : COMPARISON, .is_flag = TRUE };
}

static Term
to_flag (Translator *self, Term term)
{
  return term.is_flag ? term : compare (self, "<>", term, zero);
}

static Term
negate (Translator *self, Term flag)
{
  return (Term){ fray_rpg_print (self, "not %s", within (self, flag, ATOM)), NOT, .is_flag = TRUE };
}

static Term
join (Translator *self, const char *sign, guint level, Term left, Term right)
{
  const char *text =
    fray_rpg_print (self, "%s %s %s", within (self, left, level), sign, within (self, right, level + 1));

  return (Term){ text, level, left.is_flag, both (self, left.known, right.known) };
}

static Term
call (Translator *self, const char *function, Term left, Term right)
{
  return (Term){ fray_rpg_print (self, "%s(%s, %s)", function, left.text, right.text), ATOM,
                 .known = both (self, left.known, right.known) };
}

static Term
divide (Translator *self, Term left, Term right)
{
  if (right.sign == FRAY_RPG_POSITIVE) {
    Term quotient = join (self, "/", PRODUCT, left, right);
    quotient.sign = left.sign;
    return quotient;
  }
  Term quotient = call (self, "divide", left, right);
  gboolean rolls = strstr (quotient.text, "uniform()") != NULL;
  if (left.sign != FRAY_RPG_POSITIVE && !rolls)
    quotient.known =
      both (self, quotient.known, fray_rpg_print (self, "(%s <> 0 or %s <> 0)", right.text, left.text));
  return quotient;
}

static Term
raise_to (Translator *self, Term base, Term exponent)
{
  Term power = { fray_rpg_print (self, "%s ^ %s", within (self, base, ATOM), within (self, exponent, ATOM)),
                 POWER, .known = both (self, base.known, exponent.known), .sign = base.sign };

  if (base.sign == FRAY_RPG_ANY_SIGN)
    power.known = both (self, power.known,
                        fray_rpg_print (self, "(mod(%s, 1) = 0 or %s >= 0)", repeat (self, exponent.text),
                                        repeat (self, base.text)));
  return power;
}

/* To the bitwise operators, what is no number is 0. */
static Term
or_zero (Translator *self, Term term)
{
  return term.known ? (Term){ fray_rpg_print (self, "if(%s, %s, 0)", term.known, term.text), ATOM } : term;
}

Term
fray_rpg_calculate (Translator *self, const char *sign, Term left, Term right)
{
  Term result;

  if (g_str_equal (sign, "**"))
    return raise_to (self, left, right);
  switch (*sign) {
  case '+':
    result = join (self, "+", SUM, left, right);
    if (left.sign != FRAY_RPG_ANY_SIGN && right.sign != FRAY_RPG_ANY_SIGN)
      result.sign = MAX (left.sign, right.sign);
    return result;
  case '-':
    return join (self, "-", SUM, left, right);
  case '*':
    result = join (self, "*", PRODUCT, left, right);
    result.sign = MIN (left.sign, right.sign);
    return result;
  case '/':
    return divide (self, left, right);
  case '%':
    result = call (self, "js_remainder", left, right);
    if (right.sign != FRAY_RPG_POSITIVE)
      result.known = both (self, result.known, fray_rpg_print (self, "%s <> 0", repeat (self, right.text)));
    return result;
  case '&':
    return call (self, "js_and", or_zero (self, left), or_zero (self, right));
  case '|':
    return call (self, "js_or", or_zero (self, left), or_zero (self, right));
  default:
    self->uses_xor = TRUE;
    return call (self, "js_xor", or_zero (self, left), or_zero (self, right));
  }
}

static Term
choose (Translator *self, Term test, Term one, Term other)
{
  if (!one.is_flag || !other.is_flag) {
    one = to_number (self, one);
    other = to_number (self, other);
  }
  Term result = { fray_rpg_print (self, "if(%s, %s, %s)", test.text, one.text, other.text), ATOM, one.is_flag,
                  .sign = MIN (one.sign, other.sign),
                  .types = fray_rpg_get_types (one) | fray_rpg_get_types (other) };
  if (one.known || other.known)
    result.known = fray_rpg_print (self, "if(%s, %s, %s)", repeat (self, test.text),
                                   one.known ? one.known : "yes", other.known ? other.known : "yes");
  return result;
}

/* “&&” and “||” give one of their sides, which need not be a flag. */
static Term
connect (Translator *self, gboolean is_and, Term left, Term right)
{
  if (left.is_flag && right.is_flag)
    return is_and ? join (self, "and", AND, left, right) : join (self, "or", OR, left, right);

  Term test = to_flag (self, left);
  repeat (self, left.text);
  if (is_and)
    return choose (self, test, right, left);
  left.known = NULL; /* The test has made sure. */
  return choose (self, test, left, right);
}

static Term
test_equality (Translator *self, const char *sign, Term left, Term right)
{
  gboolean is_strict = strlen (sign) == 3;
  guint left_types = fray_rpg_get_types (left), right_types = fray_rpg_get_types (right);
  guint either = FRAY_RPG_NUMBER | FRAY_RPG_BOOLEAN;

  /* Two of `undefined` are equal and two of NaN are not, which a term does not tell apart. */
  if ((left.known && right.known) || (is_strict && (left_types == either || right_types == either)))
    fray_rpg_refuse (self, sign);
  if (is_strict && left_types != right_types)
    return (Term){ *sign == '=' ? "no" : "yes", ATOM, .is_flag = TRUE };
  Term equal = compare (self, "=", to_number (self, left), to_number (self, right));
  return *sign == '=' ? equal : negate (self, equal);
}

static Term
translate_binary (Translator *self, const FrayJsNode *node)
{
  const char *sign = node->text;
  Term left = translate (self, FRAY_JS_CHILD (node, 0));
  Term right = translate (self, FRAY_JS_CHILD (node, 1));

  if (g_str_equal (sign, "&&") || g_str_equal (sign, "||"))
    return connect (self, *sign == '&', left, right);
  if (*sign == '=' || *sign == '!')
    return test_equality (self, sign, left, right);
  left = to_number (self, left);
  right = to_number (self, right);
  if (*sign == '<' || *sign == '>')
    return compare (self, sign, left, right);
  return fray_rpg_calculate (self, sign, left, right);
}

static Term
translate_unary (Translator *self, const FrayJsNode *node)
{
  Term term = translate (self, FRAY_JS_CHILD (node, 0));

  if (*node->text == '!')
    return negate (self, to_flag (self, term));
  term = to_number (self, term);
  if (*node->text == '-')
    return (Term){ fray_rpg_print (self, "-%s", within (self, term, ATOM)), NEGATION, .known = term.known };
  if (*node->text == '~')
    return call (self, "js_xor", or_zero (self, term), (Term){ "-1", NEGATION });
  term.types = FRAY_RPG_NUMBER;
  return term;
}

/* A chain of names, calls and indices, spelt as in a Phrase. */
typedef struct {
  GString *source;
  const char *who;
  GPtrArray *arguments; /* Of FrayJsNode. */
} Chain;

static void
clear_chain (Chain *chain)
{
  g_string_free (chain->source, TRUE);
  g_ptr_array_unref (chain->arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chain, clear_chain)

static void
add_argument (Chain *chain, const FrayJsNode *node)
{
  g_string_append_c (chain->source, '_');
  g_ptr_array_add (chain->arguments, (gpointer) node);
}

static void
spell (Chain *chain, const FrayJsNode *node)
{
  if (node->kind == FRAY_JS_NAME && (g_str_equal (node->text, "a") || g_str_equal (node->text, "b"))) {
    chain->who = node->text;
    g_string_append_c (chain->source, '@');
  } else if (node->kind == FRAY_JS_NAME) {
    /* A name with an underscore must not pass for an argument. */
    g_string_append (chain->source, g_str_equal (node->text, "_") ? "__" : node->text);
  } else if (node->kind == FRAY_JS_MEMBER) {
    (g_str_equal (node->text, "clamp") ? add_argument : spell) (chain, FRAY_JS_CHILD (node, 0));
    g_string_append_printf (chain->source, ".%s", node->text);
  } else if (node->kind == FRAY_JS_CALL || node->kind == FRAY_JS_INDEX) {
    spell (chain, FRAY_JS_CHILD (node, 0));
    g_string_append (chain->source, node->text);
    for (guint i = 1; i < node->children->len; i++)
      add_argument (chain, FRAY_JS_CHILD (node, i));
    g_string_append_c (chain->source, node->kind == FRAY_JS_CALL ? ')' : ']');
  } else {
    add_argument (chain, node);
  }
}

static Chain
read_chain (const FrayJsNode *node)
{
  Chain chain = { g_string_new (NULL), "a", g_ptr_array_new () };

  spell (&chain, node);
  return chain;
}

static const Phrase *
find_phrase (const Chain *chain)
{
  for (guint i = 0; i < G_N_ELEMENTS (phrases); i++)
    if (g_str_equal (phrases[i].source, chain->source->str))
      return &phrases[i];
  return NULL;
}

static void
refuse_chain (Translator *self, const Chain *chain)
{
  g_autoptr (GString) shown = g_string_new (chain->source->str);

  g_string_replace (shown, "@", chain->who, 0);
  for (guint i = 1; i < chain->arguments->len; i++)
    g_string_replace (shown, "(__", "(_", 0);
  g_string_replace (shown, "(_)", "(…)", 0);
  g_string_replace (shown, "[_]", "[…]", 0);
  fray_rpg_refuse (self, shown->str);
}

/* The state or the param that the chain's first argument numbers, or NULL. */
static const char *
name_numbered (Translator *self, const Chain *chain, gboolean is_state)
{
  const FrayJsNode *node = chain->arguments->pdata[0];
  guint n_params = G_N_ELEMENTS (params);

  if (node->kind != FRAY_JS_NUMBER || node->number != floor (node->number))
    return NULL;
  if (is_state)
    return self->name_state (node->number, self->data);
  return node->number < n_params ? params[(guint) node->number] : NULL;
}

static const char *
fill_in (Translator *self, const char *pattern, const Chain *chain, const Term *arguments)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *at = pattern; *at; at++) {
    if (*at == '@') {
      g_string_append (text, chain->who);
    } else if (*at != '$') {
      g_string_append_c (text, *at);
    } else if (g_ascii_isdigit (*++at)) {
      g_string_append (text, arguments[*at - '1'].text);
    } else {
      const char *name = name_numbered (self, chain, *at == 's');
      if (name)
        g_string_append (text, name);
      else
        refuse_chain (self, chain);
    }
  }
  return fray_rpg_print (self, "%s", text->str);
}

static Term
translate_phrase (Translator *self, const Phrase *phrase, const Chain *chain)
{
  Term arguments[3] = { zero, zero, zero };
  Term term = { .level = ATOM, .is_flag = phrase->kind == FLAG };

  for (guint i = 0; i < chain->arguments->len; i++) {
    arguments[i] = fray_rpg_translate_number (self, chain->arguments->pdata[i]);
    term.known = both (self, term.known, arguments[i].known);
  }
  term.text = fill_in (self, phrase->text, chain, arguments);
  gboolean is_safe_root = g_str_has_prefix (phrase->text, "sqrt") && arguments[0].sign != FRAY_RPG_ANY_SIGN;
  if (phrase->known && !is_safe_root)
    term.known = both (self, term.known, repeat (self, fill_in (self, phrase->known, chain, arguments)));
  if (phrase->kind == AMOUNT || phrase->kind == POSITIVE)
    term.sign = phrase->kind == AMOUNT ? FRAY_RPG_NOT_NEGATIVE : FRAY_RPG_POSITIVE;
  if (term.is_flag && term.known)
    return (Term){ both (self, term.known, term.text), AND, .is_flag = TRUE };
  return term;
}

static Term
translate_extreme (Translator *self, const Chain *chain, gboolean is_max)
{
  Term all = fray_rpg_translate_number (self, chain->arguments->pdata[0]);

  all.types = FRAY_RPG_NUMBER;
  if (chain->arguments->len == 1)
    return all;
  for (guint i = 1; i < chain->arguments->len; i++) {
    Term next = fray_rpg_translate_number (self, chain->arguments->pdata[i]);
    all.text = fray_rpg_print (self, "%s, %s", all.text, next.text);
    all.known = both (self, all.known, next.known);
    all.sign = is_max ? MAX (all.sign, next.sign) : MIN (all.sign, next.sign);
  }
  all.text = fray_rpg_print (self, "%s(%s)", is_max ? "max" : "min", all.text);
  all.level = ATOM;
  return all;
}

/* Whether @node calls Math's function @name, with at least one argument. */
static gboolean
calls_math (const FrayJsNode *node, const char *name)
{
  if (node->kind != FRAY_JS_CALL || node->children->len < 2)
    return FALSE;
  g_auto (Chain) callee = read_chain (FRAY_JS_CHILD (node, 0));
  return g_str_has_prefix (callee.source->str, "Math.") &&
         g_str_equal (callee.source->str + strlen ("Math."), name);
}

static Term
translate_chain (Translator *self, const FrayJsNode *node)
{
  g_auto (Chain) chain = read_chain (node);
  const Phrase *phrase = find_phrase (&chain);
  const FrayRpgLocal *local = g_hash_table_lookup (self->locals, chain.source->str);
  const char *field = g_str_has_prefix (chain.source->str, "@.") ? chain.source->str + 2 : "";

  if (local)
    return (Term){ local->name, ATOM, .known = local->known, .types = local->types };
  if (phrase && phrase->kind != STEP)
    return translate_phrase (self, phrase, &chain);
  if (g_strv_contains (amounts, field))
    return (Term){ fray_rpg_print (self, "%s.%s", chain.who, field), ATOM, .sign = FRAY_RPG_NOT_NEGATIVE };
  if (g_strv_contains (rates, field))
    return (Term){ fray_rpg_print (self, "%s.%s", chain.who, field), ATOM };
  if (calls_math (node, "max") || calls_math (node, "min"))
    return translate_extreme (self, &chain, calls_math (node, "max"));
  if (calls_math (node, "pow") && chain.arguments->len == 2) {
    Term base = fray_rpg_translate_number (self, chain.arguments->pdata[0]);
    return raise_to (self, base, fray_rpg_translate_number (self, chain.arguments->pdata[1]));
  }
  refuse_chain (self, &chain);
  return zero;
}

static Term
translate_literal (Translator *self, const FrayJsNode *node)
{
  g_ptr_array_add (self->literals, (gpointer) node);
  return (
    Term){ fray_rpg_print (self, FRAY_RPG_LITERAL_MARK "%u" FRAY_RPG_LITERAL_MARK, self->literals->len - 1),
           ATOM, .sign = node->number > 0 ? FRAY_RPG_POSITIVE : FRAY_RPG_NOT_NEGATIVE };
}

static Term
translate_choice (Translator *self, const FrayJsNode *node)
{
  Term test = to_flag (self, translate (self, FRAY_JS_CHILD (node, 0)));
  Term one = translate (self, FRAY_JS_CHILD (node, 1));

  return choose (self, test, one, translate (self, FRAY_JS_CHILD (node, 2)));
}

static Term
translate (Translator *self, const FrayJsNode *node)
{
  switch (node->kind) {
  case FRAY_JS_NUMBER:
    return translate_literal (self, node);
  case FRAY_JS_UNARY:
    return translate_unary (self, node);
  case FRAY_JS_BINARY:
    return translate_binary (self, node);
  case FRAY_JS_CHOICE:
    return translate_choice (self, node);
  case FRAY_JS_ASSIGN:
    fray_rpg_refuse (self, node->text);
    return zero;
  case FRAY_JS_BLOCK:
    /* Commas give the last value. The others must still be sound, or JavaScript would not get that far. */
    for (guint i = 0; i + 1 < node->children->len; i++)
      translate (self, FRAY_JS_CHILD (node, i));
    return translate (self, FRAY_JS_CHILD (node, node->children->len - 1));
  default:
    return translate_chain (self, node);
  }
}

Term
fray_rpg_translate_number (Translator *self, const FrayJsNode *node)
{
  return to_number (self, translate (self, node));
}

const char *
fray_rpg_translate_condition (Translator *self, const FrayJsNode *node)
{
  return to_flag (self, translate (self, node)).text;
}

const char *
fray_rpg_translate_effect (Translator *self, const FrayJsNode *node)
{
  if (node->kind != FRAY_JS_CALL)
    return NULL;
  g_auto (Chain) chain = read_chain (node);
  const Phrase *phrase = find_phrase (&chain);

  if (!phrase || phrase->kind != STEP)
    return NULL;
  Term step = translate_phrase (self, phrase, &chain);
  return step.known ? fray_rpg_print (self, "if %s: %s", step.known, step.text) : step.text;
}
