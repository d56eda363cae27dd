/* What a name means: on its own, and after a dot.
 *
 * On its own it is the first of: a local; a parameter or field of the row that the formula is in; a side or
 * fighter that an encounter names; a stat or zone of the battle; a constant; a row or a choice's value; a
 * built-in; a cell, such as C4; dice, such as d20. The pack's names come before the built-ins, so a new
 * built-in never changes an old pack. */
#include "check/fray-board-rows.h"
#include "check/fray-check-boards.h"
#include "check/fray-stat-parts.h"

typedef struct {
  FrayBase of;
  const char *name;
  int position;
  FrayType type;
  const char *help;
  FrayOperation operation; /* That works out a field with no position. */
} Builtin;

#define ONE(base)                                                                                            \
  {                                                                                                          \
    FRAY_BASE_##base, 0, 0                                                                                   \
  }
#define MANY(base)                                                                                           \
  {                                                                                                          \
    FRAY_BASE_##base, 1, 0                                                                                   \
  }

/* clang-format off */
static const Builtin builtins[] = {
  { FRAY_BASE_BATTLE, "round", FRAY_BATTLE_ROUND, ONE (NUMBER), N_("The number of this round; 0 before the first") },
  { FRAY_BASE_BATTLE, "sides", FRAY_BATTLE_SIDES, MANY (SIDE), N_("All the sides") },
  { FRAY_BASE_BATTLE, "fighters", FRAY_BATTLE_FIGHTERS, MANY (FIGHTER), N_("The fighters on the field") },
  { FRAY_BASE_BATTLE, "everyone", FRAY_BATTLE_EVERYONE, MANY (FIGHTER), N_("All the fighters, on the field or not") },
  { FRAY_BASE_BATTLE, "templates", FRAY_BATTLE_TEMPLATES, MANY (TEMPLATE), N_("All the fighters’ templates") },
  { FRAY_BASE_BATTLE, "actor", FRAY_BATTLE_ACTOR, ONE (FIGHTER), N_("The fighter that acts in the current action") },
  { FRAY_BASE_BATTLE, "cause", FRAY_BATTLE_CAUSE, ONE (THING), N_("The skill, item, card or effect of the current action") },
  { FRAY_BASE_BATTLE, "triggered", FRAY_BATTLE_TRIGGERED, ONE (FLAG), N_("Whether a trigger is running") },
  { FRAY_BASE_BATTLE, "finished", FRAY_BATTLE_FINISHED, ONE (FLAG), N_("Whether the battle has ended") },
  { FRAY_BASE_BATTLE, "has_board", 0, ONE (FLAG), N_("Whether the encounter has a board"), FRAY_OP_HAS_BOARD },
  { FRAY_BASE_BATTLE, "cells", 0, MANY (CELL), N_("All the cells of the board, in reading order"), FRAY_OP_ALL_CELLS },
  { FRAY_BASE_FIGHTER, "side", FRAY_FIGHTER_SIDE, ONE (SIDE), N_("Its side") },
  { FRAY_BASE_FIGHTER, "template", FRAY_FIGHTER_TEMPLATE, ONE (TEMPLATE), N_("The template that it was made from") },
  { FRAY_BASE_FIGHTER, "slot", FRAY_FIGHTER_SLOT, ONE (NUMBER), N_("Its slot in its side") },
  { FRAY_BASE_FIGHTER, "level", FRAY_FIGHTER_LEVEL, ONE (NUMBER), N_("Its level") },
  { FRAY_BASE_FIGHTER, "place", FRAY_FIGHTER_PLACE, ONE (CHOICE), N_("Where it is: field, bench, waiting, fallen or gone") },
  { FRAY_BASE_FIGHTER, "standing", FRAY_FIGHTER_STANDING, ONE (FLAG), N_("Whether it is on the field") },
  { FRAY_BASE_FIGHTER, "cell", FRAY_FIGHTER_CELL, ONE (CELL), N_("Its cell on the board, or none") },
  { FRAY_BASE_FIGHTER, "skills", FRAY_FIGHTER_SKILLS, MANY (SKILL), N_("Its skills, oldest first") },
  { FRAY_BASE_FIGHTER, "equipment", FRAY_FIGHTER_EQUIPMENT, MANY (ITEM), N_("The items that it wears") },
  { FRAY_BASE_FIGHTER, "effects", FRAY_FIGHTER_EFFECTS, MANY (EFFECT), N_("The effects on it, oldest first") },
  { FRAY_BASE_FIGHTER, "allies", -FRAY_SIDE_FIGHTERS, MANY (FIGHTER), N_("Its side’s fighters on the field, itself included") }, /* Negative: of its side. */
  { FRAY_BASE_FIGHTER, "enemies", -FRAY_SIDE_ENEMIES, MANY (FIGHTER), N_("The other sides’ fighters on the field") },
  { FRAY_BASE_TEMPLATE, "skills", FRAY_FIGHTER_SKILLS, MANY (SKILL), N_("Its skills, oldest first") },
  { FRAY_BASE_SIDE, "fighters", FRAY_SIDE_FIGHTERS, MANY (FIGHTER), N_("Its fighters on the field") },
  { FRAY_BASE_SIDE, "bench", FRAY_SIDE_BENCH, MANY (FIGHTER), N_("Its fighters on the bench") },
  { FRAY_BASE_SIDE, "waiting", FRAY_SIDE_WAITING, MANY (FIGHTER), N_("Its fighters that wait to enter") },
  { FRAY_BASE_SIDE, "fallen", FRAY_SIDE_FALLEN, MANY (FIGHTER), N_("Its fighters that have fallen") },
  { FRAY_BASE_SIDE, "gone", FRAY_SIDE_GONE, MANY (FIGHTER), N_("Its fighters that are gone") },
  { FRAY_BASE_SIDE, "members", FRAY_SIDE_MEMBERS, MANY (FIGHTER), N_("All its fighters, on the field or not") },
  { FRAY_BASE_SIDE, "enemies", FRAY_SIDE_ENEMIES, MANY (FIGHTER), N_("The other sides’ fighters on the field") },
  { FRAY_BASE_SIDE, "items", FRAY_SIDE_ITEMS, MANY (ITEM), N_("The items that it has") },
  { FRAY_BASE_ZONE, "owner", FRAY_ZONE_OWNER, ONE (FIGHTER), N_("The fighter whose zone it is, or none") },
  { FRAY_BASE_THING, "kind", FRAY_THING_KIND, ONE (THING), N_("The row that it was made from") },
  { FRAY_BASE_THING, "holder", FRAY_THING_HOLDER, ONE (FIGHTER), N_("The fighter that has it, or none") },
  { FRAY_BASE_ITEM, "count", FRAY_THING_COUNT, ONE (NUMBER), N_("How many the side has") },
  { FRAY_BASE_CARD, "zone", FRAY_THING_ZONE, ONE (ZONE), N_("The zone that it is in") },
  { FRAY_BASE_EFFECT, "source", FRAY_THING_SOURCE, ONE (FIGHTER), N_("The fighter that applied it last") },
  { FRAY_BASE_EFFECT, "rounds", FRAY_THING_ROUNDS, ONE (NUMBER), N_("How many count-downs it has left; 0 is for ever") },
  { FRAY_BASE_EFFECT, "stacks", FRAY_THING_COUNT, ONE (NUMBER), N_("How many stacks it has") },
  { FRAY_BASE_EFFECT, "max_stacks", 0, ONE (NUMBER), N_("Its row’s limit on stacks; 0 for no limit"), FRAY_OP_MAX_STACKS },
  { FRAY_BASE_EFFECT, "since", FRAY_THING_SINCE, ONE (NUMBER), N_("The round in which it was last applied") },
  { FRAY_BASE_TERRAIN, "blocks", 0, ONE (FLAG), N_("Whether nobody can enter it"), FRAY_OP_IS },
  { FRAY_BASE_TERRAIN, "blocks_sight", 0, ONE (FLAG), N_("Whether nobody can see past it"), FRAY_OP_IS },
  { FRAY_BASE_CELL, "x", 0, ONE (NUMBER), N_("Its column, from 0 at the left"), FRAY_OP_CELL_X },
  { FRAY_BASE_CELL, "y", 0, ONE (NUMBER), N_("Its row, from 0 at the top"), FRAY_OP_CELL_Y },
  { FRAY_BASE_CELL, "terrain", 0, ONE (TERRAIN), N_("What it is made of"), FRAY_OP_CELL_TERRAIN },
  { FRAY_BASE_CELL, "occupant", 0, ONE (FIGHTER), N_("The fighter on the field that stands there, or none"), FRAY_OP_CELL_OCCUPANT },
  { FRAY_BASE_CELL, "free", 0, ONE (FLAG), N_("Whether nobody stands there, and its terrain does not block"), FRAY_OP_CELL_FREE },
  { FRAY_BASE_RECORD, "cancelled", FRAY_RECORD_CANCELLED, ONE (FLAG), N_("Whether a trigger has cancelled it") },
  { FRAY_BASE_RECORD, "cause", FRAY_RECORD_CAUSE, ONE (THING), N_("The skill, item, card or effect of the action in which it was emitted") },
  { FRAY_BASE_RECORD, "triggered", FRAY_RECORD_TRIGGERED, ONE (FLAG), N_("Whether a trigger emitted it") },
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
  /* A "thing" may be a skill, an item, a card, an effect or a terrain. */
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

/* The type that @field has in a value of type @owner. */
static FrayType
builtin_type (const FrayRules *rules, const Builtin *field, FrayType owner)
{
  FrayType type = field->type;

  /* The built-in choice is declared last. */
  if (type.base == FRAY_BASE_CHOICE)
    type.of = rules->choices->len - 1;
  if (field->of == FRAY_BASE_THING && field->position == FRAY_THING_KIND)
    return owner;
  return type;
}

static FrayNode *
builtin_field (FrayChecker *c, FrayNode *object, const char *name)
{
  for (const Builtin *field = builtins; field < builtins + G_N_ELEMENTS (builtins); field++) {
    if (strcmp (field->name, name) != 0 || !may_have (object->type.base, field->of))
      continue;
    FrayType type = builtin_type (c->rules, field, object->type);
    if (field->position < 0)
      object = fray_field (c, object, FRAY_FIGHTER_SIDE, FRAY_T (SIDE));
    else if (field->of > FRAY_BASE_THING)
      object = fray_coerce (c, object, (FrayType){ field->of, 0, 0 });
    if (field->position == 0 && field->operation == FRAY_OP_IS)
      return fray_class_test (c, FRAY_OP_IS, type, object, (FrayClass){ .flag = field->name });
    if (field->position == 0)
      return fray_op_new (c, field->operation, type, 1, &object);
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
      return fray_error (c,
                         _ ("“%s” names both %s and %s; say which by putting its table or choice first, as "
                            "in skills.fire or element.fire"),
                         ast->name, match->path, symbol->path);
    if (!match || !match->path || symbol->only)
      match = symbol;
  }
  if (!match)
    return NULL;
  mention (c, match, ast);
  return symbol_node (c, match);
}

static void
add_name (GArray *names, FrayKnownName name)
{
  g_array_append_val (names, name);
}

static gboolean
is_about_board (const Builtin *field)
{
  return field->of == FRAY_BASE_TERRAIN || field->type.base == FRAY_BASE_CELL ||
         field->operation == FRAY_OP_HAS_BOARD;
}

void
fray_list_fields (const FrayRules *rules, FrayType type, GArray *names)
{
  if (type.depth > 0)
    return;

  const FrayRecord *record = type.base == FRAY_BASE_RECORD ? rules->records->pdata[type.of] : NULL;
  for (guint i = 0; record && i < record->signature.count; i++)
    add_name (names, (FrayKnownName){ record->signature.params[i].name, record->signature.params[i].type });
  for (guint i = 0; i < rules->stats->len; i++) {
    const FrayStat *stat = rules->stats->pdata[i];
    if (!may_have_stat (type.base, stat) || stat->variable)
      continue;
    add_name (names, (FrayKnownName){ stat->id, stat->type, .row = stat->value });
    if (stat->pool)
      add_name (names, (FrayKnownName){ stat->max_id, stat->type, .row = stat->value });
  }
  for (guint i = 0; i < rules->zones->len; i++) {
    const FrayZone *zone = rules->zones->pdata[i];
    if (type.base == (zone->of_fighter ? FRAY_BASE_FIGHTER : FRAY_BASE_BATTLE))
      add_name (names, (FrayKnownName){ zone->id, FRAY_T (ZONE), .row = zone->value });
  }
  for (const Builtin *field = builtins; field < builtins + G_N_ELEMENTS (builtins); field++)
    if (may_have (type.base, field->of) && (fray_rules_have_terrain (rules) || !is_about_board (field)))
      add_name (names, (FrayKnownName){ field->name, builtin_type (rules, field, type), field->help });
}

/* Adds the names that need no dot here, apart from those of the whole pack. */
static void
list_scope (FrayChecker *c, GArray *names)
{
  const FrayKind *kind = c->function->owner;

  for (guint i = c->scope->len; i-- > 0;) {
    const FrayName *local = &g_array_index (c->scope, FrayName, i);
    add_name (names, (FrayKnownName){ local->name, local->node->type });
  }
  for (guint i = 0; kind && i < kind->members->len; i++) {
    const FrayMember *member = g_array_index (kind->members, FrayMemberValue, i).member;
    add_name (names, (FrayKnownName){ member->id, member->type });
  }
  if (kind && !kind->is_trait)
    fray_list_fields (c->rules, (FrayType){ kind->base, 0, 0 }, names);
  fray_list_fields (c->rules, FRAY_T (BATTLE), names);
}

gboolean
fray_is_probed (const FrayChecker *c, const FrayAst *ast)
{
  gboolean has_name = ast->kind == FRAY_AST_NAME || ast->kind == FRAY_AST_FIELD || ast->kind == FRAY_AST_CALL;
  return c->probe && has_name && c->site->source == c->probe->source && ast->name_start == c->probe->start;
}

void
fray_probe_note (FrayChecker *c, const FrayNode *node, FrayType wanted)
{
  FrayProbe *probe = c->probe;

  probe->is_in_formula = probe->has_type = TRUE;
  probe->node = node;
  probe->type = node->type;
  probe->wanted = wanted;
  probe->row = c->function->owner;
  probe->test = c->test;
  probe->variables = c->scope->len;
  list_scope (c, g_array_set_size (probe->names, 0));
}

static GArray *
names_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (FrayKnownName));
}

static void
suggest_names (FraySuggestion *suggestion, const GArray *names)
{
  for (guint i = 0; i < names->len; i++)
    fray_suggestion_offer (suggestion, g_array_index (names, FrayKnownName, i).name);
}

static gboolean
has_field (const FrayRules *rules, FrayType type, const char *name)
{
  g_autoptr (GArray) fields = names_new ();

  fray_list_fields (rules, type, fields);
  for (guint i = 0; i < fields->len; i++)
    if (g_str_equal (g_array_index (fields, FrayKnownName, i).name, name))
      return TRUE;
  return FALSE;
}

/* Reports an unknown name, with advice on two common mistakes: leaving out the owner, as in `power` for
 * `user.power`, and using a name that only other kinds of rule have. */
static FrayNode *
unknown_name (FrayChecker *c, const char *name, guint kinds)
{
  FraySuggestion suggestion = { .wrong = name };
  g_autoptr (GString) known = g_string_new (NULL);
  /* How other languages spell our literals. */
  static const char *const habits[][2] = {
    { "True", "yes" }, { "False", "no" }, { "None", "none" }, { "null", "none" }, { "nil", "none" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (habits); i++)
    if (g_str_equal (name, habits[i][0]))
      return fray_report (c, fray_suggestion_finish (&(FraySuggestion){ name, habits[i][1] },
                                                     g_strdup_printf (_ ("unknown name “%s”"), name)));
  if (fray_rules_find (c->rules, name, FRAY_SYMBOL_TAG))
    return fray_error (c, _ ("“%s” is a tag, so write “#%s”"), name, name);
  for (guint i = 0; i < c->scope->len; i++) {
    const FrayName *local = &g_array_index (c->scope, FrayName, i);
    if (has_field (c->rules, local->node->type, name))
      return fray_error (c, _ ("unknown name “%s”; did you mean “%s.%s”?"), name, local->name, name);
    g_string_append_printf (known, "%s%s", i > 0 ? ", " : "", local->name);
  }
  if (known->len > 0 && fray_word_index ("user target holder self event who option", name, -1) >= 0)
    return fray_error (c, _ ("unknown name “%s”; the names here are: %s"), name, known->str);

  g_autoptr (GArray) names = names_new ();
  list_scope (c, names);
  suggest_names (&suggestion, names);
  return fray_unknown (c, _ ("unknown name “%s”"), name, kinds, &suggestion);
}

static FrayNode *
cell_name (FrayChecker *c, const char *name)
{
  FrayNode literal;
  return fray_read_cell_name (c->rules, name, FRAY_ANY, &literal) ? fray_node_copy (c, &literal) : NULL;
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
    node = cell_name (c, ast->name);
  if (!node)
    node = fray_check_dice_name (c, ast->name);
  return node ? node : unknown_name (c, ast->name, rows | given);
}

/* `effects.poison`, `constants.scale` or `element.fire`; NULL if the left is no such qualifier. */
static FrayNode *
qualified_name (FrayChecker *c, const FrayAst *ast)
{
  const char *group = ast->left->name;
  const FraySymbol *choice = fray_rules_find (c->rules, group, FRAY_SYMBOL_CHOICE);
  gboolean table = fray_word_index ("constants fighters skills items cards effects", group, -1) >= 0;
  const FrayName *local = fray_look_up (c, group);

  /* A pack may have a stat or a choice called "terrain". */
  table |= g_str_equal (group, "terrain") && fray_rules_find_kind (c->rules, ast->name, FRAY_BASE_TERRAIN);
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
  if (fray_is_probed (c, ast)) {
    c->probe->has_owner = TRUE;
    c->probe->owner = type;
  }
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
  if (ast->left->kind == FRAY_AST_NAME && type.base < FRAY_BASE_CELL)
    format = g_strdup_printf (_ ("“%s” is of type “%s”, which has no field “%%s”"), ast->left->name, name);
  else
    format = g_strdup_printf (_ ("“%s” has no field “%%s”"), name);
  g_autoptr (GArray) fields = names_new ();
  fray_list_fields (c->rules, type, fields);
  suggest_names (&suggestion, fields);
  c->start = ast->name_start;
  return fray_unknown (c, format, ast->name, FRAY_IS_THING (type) ? FRAY_KINDS (MEMBER) : 0, &suggestion);
}
