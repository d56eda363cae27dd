/* Skills, items, cards, effects, terrain and fighters' templates: what each extends, and the parameters and
 * rules that it ends up with. */
#include "check/fray-stat-parts.h"
#include "schema/fray-trait.h"

static const struct {
  const char *table;
  FrayBase base;
} families[] = {
  { "fighters", FRAY_BASE_TEMPLATE }, { "skills", FRAY_BASE_SKILL },   { "items", FRAY_BASE_ITEM },
  { "cards", FRAY_BASE_CARD },        { "effects", FRAY_BASE_EFFECT }, { "terrain", FRAY_BASE_TERRAIN },
};

FrayValue *
fray_kind_get (const FrayKind *kind, const char *key)
{
  for (; kind; kind = kind->parent)
    if (fray_value_get (kind->value, key))
      return fray_value_get (kind->value, key);
  return NULL;
}

gboolean
fray_kind_is (const FrayKind *kind, const FrayClass *class_)
{
  if (class_->flag)
    return fray_value_bool (fray_kind_get (kind, class_->flag));
  if (!class_->kind && !class_->tag)
    return kind->base == class_->base;
  if (class_->tag && g_strcmp0 (fray_value_string (fray_kind_get (kind, "nature")), class_->tag) == 0)
    return TRUE;
  for (; kind; kind = kind->parent)
    if (kind == class_->kind || fray_value_has_string (fray_value_get (kind->value, "tags"), class_->tag))
      return TRUE;
  return FALSE;
}

const FrayFunction *
fray_kind_method (const FrayKind *kind, const FraySelector *selector)
{
  for (; kind; kind = kind->parent)
    for (guint i = 0; kind->own_methods && i < kind->own_methods->len; i++)
      /* A row's rule shares its selector's very string. */
      if (((FrayFunction *) kind->own_methods->pdata[i])->id == selector->any.id)
        return kind->own_methods->pdata[i];
  return selector->fallback;
}

int
fray_kind_member (const FrayKind *kind, const FrayMember *member)
{
  for (guint i = 0; kind->members && i < kind->members->len; i++)
    if (g_array_index (kind->members, FrayMemberValue, i).member == member)
      return (int) i;
  return -1;
}

static void
declare_name (FrayChecker *c, void *definition)
{
  FrayKind *kind = definition;
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    if (g_str_has_prefix (kind->path, families[i].table))
      kind->base = families[i].base;
  fray_define (c, kind->id, FRAY_SYMBOL_KIND, kind, kind->path, (FrayType){ kind->base, 0, 0 });
  FRAY_VALUE_EACH (copy, fray_value_get (kind->value, "copies"))
    fray_define_label (c, fray_value_get_string (copy, "set"), FRAY_SYMBOL_SET);
  FRAY_VALUE_EACH (tag, fray_value_get (kind->value, "tags"))
    fray_define_label (c, fray_value_string (tag), FRAY_SYMBOL_TAG);
}

/* Gives @fighter a trait, if it has modifiers, triggers or answers of its own. */
static void
declare_trait (FrayChecker *c, FrayKind *fighter)
{
  static const char *const keys[] = { "modifiers", "triggers", "answers" };
  FrayValue *name = fray_value_get (fighter->value, "name");
  guint count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    count += fray_value_length (fray_value_get (fighter->value, keys[i]));
  if (count == 0)
    return;

  const char *id = fray_string (c, FRAY_TRAIT_PREFIX "%s", fighter->id);
  FrayValue *row = fray_keep (c, fray_value_new_map (), (GDestroyNotify) fray_value_unref);
  fray_value_set_line (row, fray_value_line (fighter->value));
  fray_value_add_string (row, "id", id);
  fray_value_add (row, "name", name ? fray_value_ref (name) : fray_value_new_string (fighter->id));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    fray_value_add (row, keys[i], fray_value_ref (fray_value_get (fighter->value, keys[i])));

  fighter->trait = FRAY_NEW (c, FrayKind, 1);
  *fighter->trait =
    (FrayKind){ id, fighter->path, row, c->rules->kinds->len, FRAY_BASE_SKILL, .is_trait = TRUE };
  g_ptr_array_add (c->rules->kinds, fighter->trait);
}

void
fray_declare_kind_names (FrayChecker *c)
{
  for (guint i = 0; i < G_N_ELEMENTS (families); i++)
    fray_declare_rows (c, families[i].table, sizeof (FrayKind), c->rules->kinds, declare_name);
  for (guint i = 0; i < c->rules->kinds->len; i++) {
    FrayKind *kind = c->rules->kinds->pdata[i];
    if (kind->base == FRAY_BASE_TEMPLATE)
      declare_trait (c, kind);
  }
  fray_define_label (c, "good", FRAY_SYMBOL_TAG);
  fray_define_label (c, "bad", FRAY_SYMBOL_TAG);
}

/* The rows of one table, by their symbols. */
typedef struct {
  const FrayRules *rules;
  FraySymbolKind kind;
  FrayBase base; /* For kinds, which table. */
} Table;

typedef struct {
  FRAY_DEFINITION;
} Definition;

static Definition *
find_definition (const Table *table, const char *id)
{
  if (table->kind == FRAY_SYMBOL_KIND)
    return (Definition *) fray_rules_find_kind (table->rules, id, table->base);
  return fray_rules_find_definition (table->rules, id, table->kind);
}

static FrayValue *
find_row (gpointer table, const char *id)
{
  const Definition *definition = find_definition (table, id);

  return definition ? definition->value : NULL;
}

void *
fray_find_parent (FrayChecker *c, FraySpot row, FraySymbolKind kind, FrayBase base)
{
  Table table = { c->rules, kind, base };
  const char *parent_id = fray_row_value_parent_id (row.value);

  if (!parent_id)
    return NULL;

  FrayLineage lineage = fray_lineage_find (row.value, find_row, &table);
  if (!lineage.is_ring && !lineage.is_too_long)
    return find_definition (&table, parent_id);

  fray_go (c, fray_spot (c, row, "extends"));
  if (lineage.is_ring)
    fray_error (c, _ ("“%s” ends up extending itself; change “extends” here, or in a row that it leads to"),
                fray_row_value_id (row.value));
  else
    fray_error (c, _ ("this chain of “extends” is longer than %d rows; shorten it"), FRAY_MAX_ANCESTORS);
  return NULL;
}

static void
link_parent (FrayChecker *c, FrayKind *kind)
{
  kind->parent = fray_find_parent (c, FRAY_SPOT_OF (kind), FRAY_SYMBOL_KIND, kind->base);
}

static FrayMember *
find_member (FrayChecker *c, const char *name, FraySpot spot)
{
  FrayMember *member = fray_rules_find_definition (c->rules, name, FRAY_SYMBOL_MEMBER);
  if (member)
    return member;
  member = FRAY_NEW (c, FrayMember, 1);
  *member = (FrayMember){ name, spot.path, spot.value, .type = FRAY_T (NONE) };
  fray_define (c, name, FRAY_SYMBOL_MEMBER, member, fray_string (c, "params.%s", name), FRAY_T (VOID));
  return member;
}

/* A name has one type in all rows, so that `skill.cost` has a type whichever skill it is. */
static void
type_members (FrayChecker *c, const FrayKind *kind, const char *key)
{
  FraySpot all = fray_spot (c, FRAY_SPOT_OF (kind), key);

  for (guint i = 0; fray_value_key_at (all.value, i); i++) {
    FraySpot spot = fray_spot_at (c, all, i);
    FrayMember *member = find_member (c, fray_value_key_at (all.value, i), spot);
    FrayNode literal = { .type = FRAY_T (NONE) };
    if (strcmp (key, "vars") == 0) {
      literal.type = fray_check_type (c, spot, FRAY_T (ERROR));
    } else {
      g_autofree char *unclear = fray_rules_read_literal (c->rules, spot.value, FRAY_ANY, &literal, NULL);
      if (unclear)
        continue;
    }
    FrayType joined =
      FRAY_IS (member->type, NONE) ? literal.type : fray_type_join (member->type, literal.type);
    if (FRAY_IS (member->type, NONE))
      member->path = spot.path;
    if (joined.base != FRAY_BASE_VOID &&
        (strcmp (key, "vars") != 0 || fray_type_fits (joined, literal.type))) {
      member->type = joined;
    } else if (strcmp (key, "vars") == 0) {
      fray_error (c,
                  _ ("“%s” has another type at %s, and a name has one type in all rows; use that "
                     "type, or another name"),
                  member->id, member->path);
    }
  }
}

static void
add_members (FrayChecker *c, FrayKind *kind, const char *key)
{
  FraySpot all = fray_spot (c, FRAY_SPOT_OF (kind), key);

  for (guint i = 0; fray_value_key_at (all.value, i); i++) {
    FraySpot spot = fray_spot_at (c, all, i);
    FrayMemberValue value = { find_member (c, fray_value_key_at (all.value, i), spot) };
    gboolean untyped = FRAY_IS (value.member->type, NONE);
    if (strcmp (key, "params") == 0)
      value.literal = fray_check_literal (c, spot, untyped ? FRAY_ANY : value.member->type);
    int at = fray_kind_member (kind, value.member);
    if (at >= 0)
      g_array_index (kind->members, FrayMemberValue, at) = value;
    else if (kind->members->len < FRAY_MAX_STATS)
      g_array_append_val (kind->members, value);
    else
      fray_error (c, _ ("there may be at most %d of these; use fewer"), FRAY_MAX_STATS);
  }
}

static FrayOwner
owner_of (const FrayKind *kind)
{
  if (kind->base == FRAY_BASE_SKILL)
    return FRAY_OWNER_SKILL;
  return kind->base == FRAY_BASE_CARD ? FRAY_OWNER_CARD : FRAY_OWNER_ITEM;
}

/* The stat that keeps the variable @member, which is declared at @spot. */
static FrayStat *
new_variable_stat (FrayChecker *c, const FrayMember *member, FrayOwner owner, FraySpot spot)
{
  static const char *const owners[] = {
    [FRAY_OWNER_SKILL] = "skill", [FRAY_OWNER_CARD] = "card", [FRAY_OWNER_ITEM] = "item"
  };
  FrayStat *stat = FRAY_NEW (c, FrayStat, 1);
  FrayValue *row = fray_keep (c, fray_value_new_map (), (GDestroyNotify) fray_value_unref);

  fray_value_set_line (row, spot.line);
  fray_value_add_string (row, "id", member->id);
  fray_value_add_string (row, "owner", owners[owner]);
  fray_value_add_string (row, "show", "none");
  *stat = (FrayStat){
    .id = member->id,
    .path = fray_rules_find (c->rules, member->id, FRAY_SYMBOL_MEMBER)->path,
    .value = row,
    .type = member->type,
    .owner = owner,
    .hidden = -1,
    .min = -G_MAXDOUBLE,
    .max = G_MAXDOUBLE,
    .fallback = fray_whole (c, member->type, 0),
    .modifiers = fray_kept_pointers (c),
    .variable = member,
  };
  fray_add_stat (c, stat);
  return stat;
}

/* A variable of skills, items or cards becomes a stat of theirs, and so is recorded and kept secret as one.
 */
static void
declare_variables (FrayChecker *c, const FrayKind *kind)
{
  FraySpot all = fray_spot (c, FRAY_SPOT_OF (kind), "vars");
  FrayOwner owner = owner_of (kind);

  for (guint i = 0; fray_value_key_at (all.value, i); i++) {
    FraySpot spot = fray_spot_at (c, all, i);
    FrayMember *member = find_member (c, fray_value_key_at (all.value, i), spot);
    const FraySymbol *stat = fray_rules_find (c->rules, member->id, FRAY_SYMBOL_STAT);

    if (!stat)
      stat = fray_rules_find (c->rules, member->id, FRAY_SYMBOL_MAXIMUM);
    fray_go (c, spot);
    if (stat)
      fray_error (c, _ ("“%s” already names %s; pick another id"), member->id, stat->path);
    else if (!member->stats[owner])
      member->stats[owner] = new_variable_stat (c, member, owner, spot);
  }
}

static void
refuse_params_that_vary (FrayChecker *c, const FrayKind *kind)
{
  FraySpot all = fray_spot (c, FRAY_SPOT_OF (kind), "params");

  for (guint i = 0; fray_value_key_at (all.value, i); i++) {
    const FrayMember *member =
      fray_rules_find_definition (c->rules, fray_value_key_at (all.value, i), FRAY_SYMBOL_MEMBER);
    if (!member->stats[owner_of (kind)])
      continue;
    fray_go (c, fray_spot_at (c, all, i));
    fray_error (
      c, _ ("“%s” is a variable of a row in this table, so it cannot be a parameter too; pick another name"),
      member->id);
  }
}

static FraySelector *
new_selector (FrayChecker *c, const char *id, FraySignature signature, const char *path)
{
  FraySelector *selector = FRAY_NEW (c, FraySelector, 1);
  selector->any = (FrayFunction){ id, path, .signature = signature, .callees = fray_kept_pointers (c) };
  fray_define (c, id, FRAY_SYMBOL_SELECTOR, selector, path ? fray_string (c, "methods.%s", id) : NULL,
               signature.result);
  return selector;
}

static FrayFunction *
new_method (FrayChecker *c, FrayKind *kind, FraySelector *selector, FraySpot spot, FraySignature signature)
{
  FrayFunction *method =
    fray_function_new (c, selector->any.id, spot, signature.result, signature.count, signature.params);
  method->signature.params[0] = (FrayParam){ "self", kind ? (FrayType){ kind->base, 0, 0 } : FRAY_T (THING) };
  method->owner = kind;
  method->has_self = TRUE;
  method->lifeline = 0;
  g_ptr_array_add (selector->any.callees, method);
  if (!kind)
    return method;
  const FrayFunction *earlier = fray_kind_method (kind, selector);
  fray_go (c, spot);
  if (earlier && earlier->owner == kind)
    fray_error (
      c, _ ("this row already has a rule “%s”, and this defines it a second time; keep one of the two"),
      selector->any.id);
  if (!kind->own_methods)
    kind->own_methods = fray_kept_pointers (c);
  g_ptr_array_add (kind->own_methods, method);
  return method;
}

static FraySelector *
builtin_selector (FrayChecker *c, const char *id, FrayType result, guint count)
{
  const FrayParam params[] = { { "self", FRAY_T (THING) },
                               { "user", FRAY_T (FIGHTER) },
                               { "target", FRAY_T (FIGHTER) } };
  FraySignature signature = { memcpy (FRAY_NEW (c, FrayParam, 3), params, sizeof params), count, result };
  FraySelector *selector = new_selector (c, id, signature, NULL);
  selector->fallback = new_method (c, NULL, selector, (FraySpot){ .path = "" }, signature);
  return selector;
}

static gboolean
same_signature (FraySignature a, FraySignature b)
{
  for (guint i = 1; a.count == b.count && i < a.count; i++)
    if (strcmp (a.params[i].name, b.params[i].name) != 0 ||
        !fray_type_equal (a.params[i].type, b.params[i].type))
      return FALSE;
  return a.count == b.count && fray_type_equal (a.result, b.result);
}

/* A rule that states neither parameters nor result takes those that the name has elsewhere. */
static void
declare_selectors (FrayChecker *c, const FrayKind *kind, gboolean stated)
{
  FraySpot rules = fray_spot (c, FRAY_SPOT_OF (kind), "rules");

  FRAY_VALUE_EACH (rule, rules.value) {
    const char *id = fray_value_get_string (rule, "id");
    if (!id || stated != (fray_value_get (rule, "params") || fray_value_get (rule, "returns")))
      continue;
    FraySpot spot = fray_spot_at (c, rules, rule_index);
    FraySelector *selector = fray_rules_find_definition (c->rules, id, FRAY_SYMBOL_SELECTOR);
    FraySignature signature = fray_declare_signature (c, spot, "params", 1);
    signature.params[0] = (FrayParam){ "self", FRAY_T (THING) };
    fray_go (c, spot);
    if (!selector)
      new_selector (c, id, signature, spot.path);
    else if (stated && !same_signature (signature, selector->any.signature))
      fray_error (c,
                  _ ("this rule’s parameters and result must be those of %s, which has the same name; "
                     "make them match, leave them out, or rename the rule"),
                  selector->any.path ? selector->any.path : id);
  }
}

static void
declare_methods (FrayChecker *c, FrayKind *kind)
{
  FrayRules *rules = c->rules;
  FraySpot row = FRAY_SPOT_OF (kind), own = fray_spot (c, row, "rules"),
           defines = fray_spot (c, row, "steps_define");
  const char *steps_define =
    fray_schema_word (fray_kind_get (kind->parent, "steps_define"), "skills.steps_define");
  const struct {
    const char *key;
    FraySelector *selector;
  } fields[] = {
    { "steps", fray_rules_find_definition (rules, steps_define, FRAY_SYMBOL_SELECTOR) },
    { "targets", rules->targets },
    { "requires", rules->requirements },
    { "badge", rules->badge },
    { "description", rules->description },
  };

  FRAY_VALUE_EACH (rule, own.value) {
    FraySelector *selector =
      fray_rules_find_definition (rules, fray_value_get_string (rule, "id"), FRAY_SYMBOL_SELECTOR);
    if (selector)
      new_method (c, kind, selector, fray_spot_at (c, own, rule_index), selector->any.signature);
  }
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++) {
    FrayValue *value = fray_value_get (kind->value, fields[i].key);
    if (value && fields[i].selector && (i > 0 || fray_value_length (value) > 0))
      new_method (c, kind, fields[i].selector, fray_spot (c, row, fields[i].key),
                  fields[i].selector->any.signature);
  }
  if (fray_value_string (defines.value)) {
    const FraySymbol *symbol =
      fray_rules_find (rules, fray_value_string (defines.value), FRAY_SYMBOL_SELECTOR);
    fray_go (c, defines);
    if (symbol)
      fray_mention (c, symbol->path, 0, symbol->name);
    else
      fray_unknown (c, _ ("no row has a rule named “%s”"), fray_value_string (defines.value),
                    FRAY_KINDS (SELECTOR), NULL);
  }
}

static void
complete_kind (FrayChecker *c, FrayKind *kind)
{
  if (kind->members)
    return;
  kind->members = fray_kept_array (c, sizeof (FrayMemberValue));
  if (kind->parent) {
    complete_kind (c, kind->parent);
    g_array_append_vals (kind->members, kind->parent->members->data, kind->parent->members->len);
  }
  add_members (c, kind, "params");
  add_members (c, kind, "vars");
  if (kind->base < FRAY_BASE_EFFECT)
    refuse_params_that_vary (c, kind);
  declare_methods (c, kind);
}

void
fray_declare_kinds (FrayChecker *c)
{
  FrayRules *rules = c->rules;
  g_autoptr (GPtrArray) things = g_ptr_array_new ();

  rules->movement = (FrayFunction){ "movement", "", .callees = fray_kept_pointers (c) };
  rules->use = builtin_selector (c, "use", FRAY_T (VOID), 3);
  rules->targets = builtin_selector (c, "targets", FRAY_LIST_T (FIGHTER), 2);
  rules->requirements = builtin_selector (c, "usable", FRAY_T (FLAG), 2);
  /* The spaces keep formulas from naming these two. */
  rules->badge = builtin_selector (c, "the badge", FRAY_T (TEXT), 1);
  rules->description = builtin_selector (c, "the description", FRAY_T (TEXT), 1);

  for (guint i = 0; i < rules->kinds->len; i++) {
    FrayKind *kind = rules->kinds->pdata[i];
    if (kind->base == FRAY_BASE_TEMPLATE)
      continue;
    g_ptr_array_add (things, kind);
    link_parent (c, kind);
    type_members (c, kind, "params");
    declare_selectors (c, kind, TRUE);
  }
  for (guint i = 0; i < things->len; i++) {
    type_members (c, things->pdata[i], "vars");
    declare_selectors (c, things->pdata[i], FALSE);
  }
  for (guint i = 0; i < things->len; i++) {
    const FrayKind *kind = things->pdata[i];
    if (kind->base < FRAY_BASE_EFFECT)
      declare_variables (c, kind);
  }
  for (guint i = 0; i < things->len; i++)
    complete_kind (c, things->pdata[i]);
}
