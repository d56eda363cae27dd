/* What a name means: on its own, and after a dot.
 *
 * On its own it is the first of: a local; a parameter or field of the row that the formula is in; a side or
 * fighter that an encounter names; a stat or zone of the battle; a constant; a row or a choice's value; a
 * built-in; dice, such as d20. The pack's names come before the built-ins, so a new built-in never changes an
 * old pack. */
#include "check/fray-stat-parts.h"

typedef struct {
  FrayBase of;
  const char *name;
  int position;
  FrayType type;
} Builtin;

#define ONE(base)                                                                                            \
  {                                                                                                          \
    FRAY_BASE_##base, 0, 0                                                                                   \
  }
#define MANY(base)                                                                                           \
  {                                                                                                          \
    FRAY_BASE_##base, 1, 0                                                                                   \
  }

/* The position of a field that the row holds, and not the object. */
#define ROW_MAX_STACKS G_MAXINT

/* clang-format off */
static const Builtin builtins[] = {
  { FRAY_BASE_BATTLE, "round", FRAY_BATTLE_ROUND, ONE (NUMBER) },
  { FRAY_BASE_BATTLE, "sides", FRAY_BATTLE_SIDES, MANY (SIDE) },
  { FRAY_BASE_BATTLE, "fighters", FRAY_BATTLE_FIGHTERS, MANY (FIGHTER) },
  { FRAY_BASE_BATTLE, "everyone", FRAY_BATTLE_EVERYONE, MANY (FIGHTER) },
  { FRAY_BASE_BATTLE, "templates", FRAY_BATTLE_TEMPLATES, MANY (TEMPLATE) },
  { FRAY_BASE_BATTLE, "actor", FRAY_BATTLE_ACTOR, ONE (FIGHTER) },
  { FRAY_BASE_BATTLE, "cause", FRAY_BATTLE_CAUSE, ONE (THING) },
  { FRAY_BASE_BATTLE, "triggered", FRAY_BATTLE_TRIGGERED, ONE (FLAG) },
  { FRAY_BASE_BATTLE, "finished", FRAY_BATTLE_FINISHED, ONE (FLAG) },
  { FRAY_BASE_FIGHTER, "side", FRAY_FIGHTER_SIDE, ONE (SIDE) },
  { FRAY_BASE_FIGHTER, "template", FRAY_FIGHTER_TEMPLATE, ONE (TEMPLATE) },
  { FRAY_BASE_FIGHTER, "slot", FRAY_FIGHTER_SLOT, ONE (NUMBER) },
  { FRAY_BASE_FIGHTER, "level", FRAY_FIGHTER_LEVEL, ONE (NUMBER) },
  { FRAY_BASE_FIGHTER, "place", FRAY_FIGHTER_PLACE, ONE (CHOICE) },
  { FRAY_BASE_FIGHTER, "standing", FRAY_FIGHTER_STANDING, ONE (FLAG) },
  { FRAY_BASE_FIGHTER, "skills", FRAY_FIGHTER_SKILLS, MANY (SKILL) },
  { FRAY_BASE_FIGHTER, "equipment", FRAY_FIGHTER_EQUIPMENT, MANY (ITEM) },
  { FRAY_BASE_FIGHTER, "effects", FRAY_FIGHTER_EFFECTS, MANY (EFFECT) },
  { FRAY_BASE_FIGHTER, "allies", -FRAY_SIDE_FIGHTERS, MANY (FIGHTER) }, /* Negative: of its side. */
  { FRAY_BASE_FIGHTER, "enemies", -FRAY_SIDE_ENEMIES, MANY (FIGHTER) },
  { FRAY_BASE_TEMPLATE, "skills", FRAY_FIGHTER_SKILLS, MANY (SKILL) },
  { FRAY_BASE_SIDE, "fighters", FRAY_SIDE_FIGHTERS, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "bench", FRAY_SIDE_BENCH, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "waiting", FRAY_SIDE_WAITING, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "fallen", FRAY_SIDE_FALLEN, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "gone", FRAY_SIDE_GONE, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "members", FRAY_SIDE_MEMBERS, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "enemies", FRAY_SIDE_ENEMIES, MANY (FIGHTER) },
  { FRAY_BASE_SIDE, "items", FRAY_SIDE_ITEMS, MANY (ITEM) },
  { FRAY_BASE_ZONE, "owner", FRAY_ZONE_OWNER, ONE (FIGHTER) },
  { FRAY_BASE_THING, "kind", FRAY_THING_KIND, ONE (THING) },
  { FRAY_BASE_THING, "holder", FRAY_THING_HOLDER, ONE (FIGHTER) },
  { FRAY_BASE_ITEM, "count", FRAY_THING_COUNT, ONE (NUMBER) },
  { FRAY_BASE_CARD, "zone", FRAY_THING_ZONE, ONE (ZONE) },
  { FRAY_BASE_EFFECT, "source", FRAY_THING_SOURCE, ONE (FIGHTER) },
  { FRAY_BASE_EFFECT, "rounds", FRAY_THING_ROUNDS, ONE (NUMBER) },
  { FRAY_BASE_EFFECT, "stacks", FRAY_THING_COUNT, ONE (NUMBER) },
  { FRAY_BASE_EFFECT, "max_stacks", ROW_MAX_STACKS, ONE (NUMBER) },
  { FRAY_BASE_EFFECT, "since", FRAY_THING_SINCE, ONE (NUMBER) },
  { FRAY_BASE_RECORD, "cancelled", FRAY_RECORD_CANCELLED, ONE (FLAG) },
  { FRAY_BASE_RECORD, "cause", FRAY_RECORD_CAUSE, ONE (THING) },
  { FRAY_BASE_RECORD, "triggered", FRAY_RECORD_TRIGGERED, ONE (FLAG) },
};
/* clang-format on */

static const FrayBase owner_bases[] = { FRAY_BASE_FIGHTER, FRAY_BASE_SIDE, FRAY_BASE_BATTLE,
                                        FRAY_BASE_SKILL,   FRAY_BASE_CARD, FRAY_BASE_ITEM };

/* Whether a value of @base may have what belongs to @owner. */
static gboolean
may_have (FrayBase base, FrayBase owner)
{
  if (base == owner)
    return TRUE;
  /* A "thing" may be a skill, an item, a card or an effect. */
  if (base == FRAY_BASE_THING)
    return owner > FRAY_BASE_THING;
  return owner == FRAY_BASE_THING && base > FRAY_BASE_THING;
}

static gboolean
may_have_stat (FrayBase base, const FrayStat *stat)
{
  /* A template has a fighter's stats, except the derived ones. */
  if (base == FRAY_BASE_TEMPLATE && !fray_stat_is_derived (stat))
    base = FRAY_BASE_FIGHTER;
  return may_have (base, owner_bases[stat->owner]);
}

static FrayNode *
builtin_field (FrayChecker *c, FrayNode *object, const char *name)
{
  for (const Builtin *field = builtins; field < builtins + G_N_ELEMENTS (builtins); field++) {
    if (strcmp (field->name, name) != 0 || !may_have (object->type.base, field->of))
      continue;
    FrayType type = field->type;
    /* The built-in choice is declared last. */
    if (type.base == FRAY_BASE_CHOICE)
      type.of = c->rules->choices->len - 1;
    if (field->of == FRAY_BASE_THING && field->position == FRAY_THING_KIND)
      type = object->type;
    if (field->position < 0)
      object = fray_field (c, object, FRAY_FIGHTER_SIDE, FRAY_T (SIDE));
    else if (field->of > FRAY_BASE_THING)
      object = fray_coerce (c, object, (FrayType){ field->of, 0, 0 });
    if (field->position == ROW_MAX_STACKS)
      return FRAY_OP (c, MAX_STACKS, type, object);
    return fray_field (c, object, ABS (field->position), type);
  }
  return NULL;
}

static FrayNode *
stat_node (FrayChecker *c, FrayNode *owner, const FraySymbol *symbol)
{
  const FrayStat *stat = symbol->definition;
  if (FRAY_IS (owner->type, THING))
    owner = fray_coerce (c, owner, (FrayType){ owner_bases[stat->owner], 0, 0 });
  return fray_read_stat (c, owner, stat, symbol->kind == FRAY_SYMBOL_MAXIMUM);
}

/* Whether a row of some other table than @base has @member. */
static gboolean
is_member_elsewhere (const FrayRules *rules, const FrayMember *member, FrayBase base)
{
  for (guint i = 0; i < rules->kinds->len; i++) {
    const FrayKind *kind = rules->kinds->pdata[i];
    if (kind->base != base && fray_kind_member (kind, member) >= 0)
      return TRUE;
  }
  return FALSE;
}

static FrayNode *
member_node (FrayChecker *c, FrayNode *thing, const FrayMember *member)
{
  for (FrayOwner owner = FRAY_OWNER_SKILL; owner < FRAY_OWNERS; owner++) {
    FrayBase base = owner_bases[owner];
    if (!member->stats[owner] || !may_have (thing->type.base, base))
      continue;
    if (FRAY_IS (thing->type, THING) && is_member_elsewhere (c->rules, member, base))
      return fray_error (
        c,
        _ ("this may be a skill, an item, a card or an effect, and several of those have a “%s”; "
           "give the variable a name of its own"),
        member->id);
    return fray_read_stat (c, fray_coerce (c, thing, (FrayType){ base, 0, 0 }), member->stats[owner], FALSE);
  }
  return fray_with_data (FRAY_NODE (c, MEMBER, member->type, thing), member);
}

static void
mention (FrayChecker *c, const FraySymbol *symbol, const FrayAst *ast)
{
  guint skip = symbol->kind == FRAY_SYMBOL_MAXIMUM ? strlen ("max_") : 0;
  fray_mention (c, symbol->path, ast->name_start + skip, ast->name + skip);
}

/* A field that the pack declares. With @kind, only what that row has. */
static FrayNode *
declared_field (FrayChecker *c, FrayNode *object, const FrayAst *ast, const FrayKind *kind)
{
  FrayBase base = object->type.base;

  for (const FraySymbol *symbol = g_hash_table_lookup (c->rules->symbols, ast->name); symbol;
       symbol = symbol->next) {
    const FrayZone *zone = symbol->definition;
    const FrayMember *member = symbol->definition;
    FrayNode *node = NULL;
    if ((symbol->kind == FRAY_SYMBOL_STAT || symbol->kind == FRAY_SYMBOL_MAXIMUM) &&
        may_have_stat (base, symbol->definition))
      node = stat_node (c, object, symbol);
    else if (symbol->kind == FRAY_SYMBOL_ZONE &&
             base == (zone->of_fighter ? FRAY_BASE_FIGHTER : FRAY_BASE_BATTLE))
      node = fray_field (c, object, (int) zone->position, FRAY_T (ZONE));
    else if (symbol->kind == FRAY_SYMBOL_MEMBER && base >= FRAY_BASE_THING &&
             (!kind || fray_kind_member (kind, member) >= 0))
      node = member_node (c, object, member);
    if (node) {
      mention (c, symbol, ast);
      return node;
    }
  }
  return NULL;
}

static FrayNode *
symbol_node (FrayChecker *c, const FraySymbol *symbol)
{
  switch (symbol->kind) {
  case FRAY_SYMBOL_NAMED:
    return fray_with_data (FRAY_LEAF (c, NAMED, symbol->type), symbol);
  case FRAY_SYMBOL_CONSTANT:
    return fray_with_data (FRAY_LEAF (c, CONSTANT, symbol->type), symbol->definition);
  case FRAY_SYMBOL_KIND:
    return fray_with_data (FRAY_LEAF (c, ROW, symbol->type), symbol->definition);
  case FRAY_SYMBOL_VALUE:
    return fray_whole (c, symbol->type, (int) symbol->index);
  default:
    return NULL;
  }
}

static gboolean
fits_hint (FrayType type, FrayType hint)
{
  return hint.base != FRAY_BASE_ERROR &&
         (fray_type_fits (type, hint) || fray_type_fits (fray_type_list (type), hint));
}

/* The meaning of a name among the kinds of symbol in the mask; with @strict, only one that fits @hint. */
static FrayNode *
global_name (FrayChecker *c, const FrayAst *ast, guint kinds, FrayType hint, gboolean strict)
{
  const FraySymbol *match = NULL;

  for (const FraySymbol *symbol = g_hash_table_lookup (c->rules->symbols, ast->name); symbol;
       symbol = symbol->next) {
    gboolean is_of_another_test = symbol->only && symbol->only != c->test;
    if (!(kinds & (1U << symbol->kind)) || is_of_another_test)
      continue;
    if (strict && !fits_hint (symbol->type, hint))
      continue;
    gboolean is_second_meaning =
      match && match->path && symbol->path && strcmp (match->path, symbol->path) != 0;
    if (is_second_meaning && symbol->kind != FRAY_SYMBOL_NAMED)
      return fray_error (c, _ ("“%s” names both %s and %s; put the table or the choice before it"), ast->name,
                         match->path, symbol->path);
    if (!match || !match->path || symbol->only)
      match = symbol;
  }
  if (!match)
    return NULL;
  mention (c, match, ast);
  return symbol_node (c, match);
}

static void
offer_fields (FrayChecker *c, FrayType type, void (*offer) (void *, const char *), void *data)
{
  for (guint i = 0; i < G_N_ELEMENTS (builtins); i++)
    if (may_have (type.base, builtins[i].of))
      offer (data, builtins[i].name);
  for (guint i = 0; i < c->rules->stats->len; i++) {
    const FrayStat *stat = c->rules->stats->pdata[i];
    if (may_have_stat (type.base, stat))
      offer (data, stat->id);
    if (may_have_stat (type.base, stat) && stat->pool)
      offer (data, stat->max_id);
  }
  for (guint i = 0; i < c->rules->zones->len; i++) {
    const FrayZone *zone = c->rules->zones->pdata[i];
    if (type.base == (zone->of_fighter ? FRAY_BASE_FIGHTER : FRAY_BASE_BATTLE))
      offer (data, zone->id);
  }
  const FrayRecord *record = type.base == FRAY_BASE_RECORD ? c->rules->records->pdata[type.of] : NULL;
  for (guint i = 0; record && i < record->signature.count; i++)
    offer (data, record->signature.params[i].name);
}

static void
offer_scope (FrayChecker *c, void (*offer) (void *, const char *), void *data)
{
  const FrayKind *kind = c->function->owner;
  for (guint i = 0; i < c->scope->len; i++)
    offer (data, g_array_index (c->scope, FrayName, i).name);
  for (guint i = 0; kind && i < kind->members->len; i++)
    offer (data, g_array_index (kind->members, FrayMemberValue, i).member->id);
  if (kind)
    offer_fields (c, (FrayType){ kind->base, 0, 0 }, offer, data);
  offer_fields (c, FRAY_T (BATTLE), offer, data);
}

static void
suggest (void *suggestion, const char *name)
{
  fray_suggestion_offer (suggestion, name);
}

typedef struct {
  GHashTable *names;
  const char *prefix;
} Probe;

static void
add_probed (void *data, const char *name)
{
  Probe *probe = data;
  g_hash_table_add (probe->names,
                    probe->prefix ? g_strconcat (probe->prefix, ".", name, NULL) : g_strdup (name));
}

void
fray_probe_scope (FrayChecker *c)
{
  if (!c->probe || strcmp (c->probe, c->site->path) != 0)
    return;
  offer_scope (c, add_probed, &(Probe){ c->probed });
  for (guint i = 0; i < c->scope->len; i++) {
    const FrayName *name = &g_array_index (c->scope, FrayName, i);
    if (name->node->type.depth == 0)
      offer_fields (c, name->node->type, add_probed, &(Probe){ c->probed, name->name });
  }
}

typedef struct {
  const char *name;
  gboolean found;
} Search;

static void
note_match (void *data, const char *name)
{
  Search *search = data;
  search->found |= strcmp (search->name, name) == 0;
}

/* Reports an unknown name, with advice on two common mistakes: leaving out the owner, as in `power` for
 * `user.power`, and using a name that only other kinds of rule have. */
static FrayNode *
unknown_name (FrayChecker *c, const char *name, guint kinds)
{
  FraySuggestion suggestion = { .wrong = name };
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < c->scope->len; i++) {
    const FrayName *local = &g_array_index (c->scope, FrayName, i);
    Search search = { name };
    if (local->node->type.depth == 0)
      offer_fields (c, local->node->type, note_match, &search);
    if (search.found)
      return fray_error (c, _ ("unknown name “%s”; did you mean “%s.%s”?"), name, local->name, name);
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", local->name);
  }
  if (known->len > 0 && fray_word_index ("user target holder self event who option", name, -1) >= 0)
    return fray_error (c, _ ("unknown name “%s”; the names here are: %s"), name, known->str);
  offer_scope (c, suggest, &suggestion);
  return fray_unknown (c, _ ("unknown name “%s”"), name, kinds, &suggestion);
}

FrayNode *
fray_check_name (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  const guint rows = FRAY_KINDS (KIND) | FRAY_KINDS (VALUE),
              given = FRAY_KINDS (NAMED) | FRAY_KINDS (CONSTANT);
  const FrayName *local = fray_look_up (c, ast->name);
  const FrayKind *kind = c->function->owner;
  FrayNode *battle = FRAY_LEAF (c, BATTLE, FRAY_T (BATTLE)), *node = NULL;
  int truth = fray_word_index ("no yes false true", ast->name, -1);

  if (local) {
    fray_mention (c, local->definition, ast->name_start, ast->name);
    return local->node;
  }
  if (truth >= 0)
    return fray_whole (c, FRAY_T (FLAG), truth % 2);
  if (strcmp (ast->name, "none") == 0)
    return fray_whole (c, FRAY_T (NONE), 0);
  if (kind && kind->is_trait)
    kind = NULL;
  if (kind)
    node = declared_field (c, fray_param (c, 0), ast, kind);
  if (!node && kind)
    node = builtin_field (c, fray_param (c, 0), ast->name);
  if (!node)
    node = global_name (c, ast, given, hint, TRUE);
  if (!node)
    node = global_name (c, ast, rows, hint, TRUE);
  if (!node)
    node = global_name (c, ast, FRAY_KINDS (NAMED), hint, FALSE);
  if (!node)
    node = declared_field (c, battle, ast, NULL);
  if (!node)
    node = global_name (c, ast, FRAY_KINDS (CONSTANT), hint, FALSE);
  if (!node)
    node = global_name (c, ast, rows, hint, FALSE);
  if (!node)
    node = strcmp (ast->name, "battle") == 0 ? battle : builtin_field (c, battle, ast->name);
  if (!node)
    node = fray_check_dice_name (c, ast->name);
  return node ? node : unknown_name (c, ast->name, rows | given);
}

/* `effects.poison`, `constants.scale` or `terrain.water`; NULL if the left is no such qualifier. */
static FrayNode *
qualified_name (FrayChecker *c, const FrayAst *ast)
{
  const char *group = ast->left->name;
  const FraySymbol *choice = fray_rules_find (c->rules, group, FRAY_SYMBOL_CHOICE);
  gboolean table = fray_word_index ("constants fighters skills items cards effects", group, -1) >= 0;
  const FrayName *local = fray_look_up (c, group);

  if ((!choice && !table) ||
      (local && local->node->type.depth == 0 && local->node->type.base != FRAY_BASE_CHOICE))
    return NULL;
  g_autofree char *path = g_strconcat (group, ".", ast->name, NULL);
  for (const FraySymbol *symbol = g_hash_table_lookup (c->rules->symbols, ast->name); symbol;
       symbol = symbol->next) {
    gboolean value = choice && symbol->kind == FRAY_SYMBOL_VALUE && symbol->definition == choice->definition;
    if (!value && (g_strcmp0 (symbol->path, path) != 0 || !symbol_node (c, symbol)))
      continue;
    if (value)
      mention (c, choice, ast->left);
    mention (c, symbol, ast);
    return symbol_node (c, symbol);
  }
  return fray_unknown (c, _ ("unknown name “%s”"), ast->name,
                       table ? FRAY_KINDS (KIND) | FRAY_KINDS (CONSTANT) : FRAY_KINDS (VALUE), NULL);
}

FrayNode *
fray_check_field (FrayChecker *c, const FrayAst *ast)
{
  FrayNode *node = ast->left->kind == FRAY_AST_NAME ? qualified_name (c, ast) : NULL;
  if (node)
    return node;

  FrayNode *object = fray_check_ast (c, ast->left, FRAY_ANY);
  FrayType type = object->type;
  if (type.base == FRAY_BASE_ERROR)
    return object;
  /* The reader wants to see `user.hp` filled in, not `user` as well. */
  object->watch = ast->left->kind == FRAY_AST_CALL;
  fray_focus (c, ast);
  if (FRAY_IS (type, RECORD)) {
    const FrayRecord *record = c->rules->records->pdata[type.of];
    for (guint i = 0; i < record->signature.count; i++)
      if (strcmp (record->signature.params[i].name, ast->name) == 0) {
        fray_mention (c, record->signature.params[i].definition, ast->name_start, ast->name);
        return fray_field (c, object, FRAY_RECORD_FIELDS + (int) i, record->signature.params[i].type);
      }
  }
  if (type.depth == 0)
    node = declared_field (c, object, ast, NULL);
  if (type.depth == 0 && !node)
    node = builtin_field (c, object, ast->name);
  if (node)
    return node;

  FraySuggestion suggestion = { .wrong = ast->name };
  g_autofree char *name = fray_type_name (c->rules, type);
  g_autofree char *format = NULL;
  if (ast->left->kind == FRAY_AST_NAME && type.base < FRAY_BASE_RECORD)
    format = g_strdup_printf (_ ("“%s” is of type “%s”, which has no field “%%s”"), ast->left->name, name);
  else
    format = g_strdup_printf (_ ("“%s” has no field “%%s”"), name);
  if (type.depth == 0)
    offer_fields (c, type, suggest, &suggestion);
  c->start = ast->name_start;
  return fray_unknown (c, format, ast->name, FRAY_IS_THING (type) ? FRAY_KINDS (MEMBER) : 0, &suggestion);
}
