/* A points-to analysis. Each expression is given the set of fighters, sides or rows that it may stand for; a
 * list stands for its members. Sets pass through variables, arguments and results, and only ever grow, so
 * going over a function again whenever its input has grown comes to an end. Whatever is not followed, such
 * as a record's field or the answer to a question, may be anyone. */
#include "balance/fray-stat-owners.h"

/* A bit for each entrant, side or row, as the expression's type says. Where there are more of those than
 * bits, several share one, which can only make a set too large. */
typedef guint64 Set;

#define ANYONE G_MAXUINT64
#define SHARED_BITS 63
/* Templates, and the fighters that rules make from them. */
#define NO_ENTRANT (G_GUINT64_CONSTANT (1) << SHARED_BITS)

/* What is known so far of one function. */
typedef struct {
  const FrayFunction *function;
  GArray *locals; /* Of Set; its parameters come first. */
  Set result;
  GHashTable *callers; /* Their Facts. */
  gboolean is_called;  /* By a rule. The engine may pass anyone to the others. */
  gboolean is_pending;
} Facts;

struct FrayStatOwners {
  const FrayProgram *program;
  Set members[FRAY_MAX_SIDES]; /* The fighters of each side. */
  GHashTable *named;           /* From the name that an entrant goes by to its position. */
  GHashTable *facts;           /* By function. */
  GQueue pending;              /* Of Facts. */
  Set *owners;                 /* By the index of the stat. */
  Set level_owners;
};

static Set
set_of (guint position)
{
  return G_GUINT64_CONSTANT (1) << position % SHARED_BITS;
}

static void
facts_free (Facts *facts)
{
  g_array_unref (facts->locals);
  g_hash_table_unref (facts->callers);
  g_free (facts);
}

static void
schedule (FrayStatOwners *self, Facts *facts)
{
  if (!facts->is_pending)
    g_queue_push_tail (&self->pending, facts);
  facts->is_pending = TRUE;
}

static Facts *
add_function (FrayStatOwners *self, const FrayFunction *function)
{
  Facts *facts = g_hash_table_lookup (self->facts, function);

  if (facts)
    return facts;
  facts = g_new0 (Facts, 1);
  facts->function = function;
  facts->locals = g_array_new (FALSE, TRUE, sizeof (Set));
  facts->callers = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (self->facts, (gpointer) function, facts);
  schedule (self, facts);
  return facts;
}

static Set *
local (Facts *facts, guint index)
{
  if (index >= facts->locals->len)
    g_array_set_size (facts->locals, index + 1);
  return &g_array_index (facts->locals, Set, index);
}

static void
add_to_local (FrayStatOwners *self, Facts *facts, guint index, Set set)
{
  if (set & ~*local (facts, index))
    schedule (self, facts);
  *local (facts, index) |= set;
}

static void
add_to_result (FrayStatOwners *self, Facts *facts, Set set)
{
  GHashTableIter callers;
  gpointer caller;

  if (!(set & ~facts->result))
    return;
  facts->result |= set;
  g_hash_table_iter_init (&callers, facts->callers);
  while (g_hash_table_iter_next (&callers, &caller, NULL))
    schedule (self, caller);
}

/* Passes @arguments to @function, and gives its result. One that cannot run gives nobody. */
static Set
call (FrayStatOwners *self, Facts *caller, const FrayFunction *function, const Set *arguments, guint count)
{
  Facts *callee = g_hash_table_lookup (self->facts, function);

  if (!callee)
    return 0;
  for (guint i = 0; i < count; i++)
    add_to_local (self, callee, i, arguments[i]);
  g_hash_table_add (callee->callers, caller);
  return callee->result;
}

/* Calls the rule of this name in each row that the first argument may be. */
static Set
call_method (FrayStatOwners *self, Facts *caller, const FraySelector *selector, const Set *arguments,
             guint count)
{
  const GPtrArray *rows = self->program->rows;
  Set result = 0;

  for (guint i = 0; i < rows->len; i++) {
    const FrayKind *kind = ((const FrayBoundRow *) rows->pdata[i])->kind;
    if (arguments[0] == ANYONE || (kind && arguments[0] & set_of (kind->index)))
      result |= call (self, caller, fray_kind_method (kind, selector), arguments, count);
  }
  return result;
}

/* A stat's own formulas matter only for those whose stat is read. */
static void
read_stat (FrayStatOwners *self, const FrayStat *stat, Set owners)
{
  const FrayFunction *formulas[] = { stat->entry, stat->start, stat->formula };

  self->owners[stat->index] |= owners;
  for (guint i = 0; i < G_N_ELEMENTS (formulas); i++) {
    Facts *facts = g_hash_table_lookup (self->facts, formulas[i]);
    if (facts)
      add_to_local (self, facts, 0, owners);
  }
}

static Set
find_named (const FrayStatOwners *self, const FraySymbol *symbol)
{
  gpointer position;

  if (FRAY_IS (symbol->type, FIGHTER) &&
      g_hash_table_lookup_extended (self->named, symbol->name, NULL, &position))
    return set_of (GPOINTER_TO_UINT (position));
  for (guint i = 0; FRAY_IS (symbol->type, SIDE) && i < self->program->n_sides; i++)
    if (g_strcmp0 (self->program->sides[i].id, symbol->name) == 0)
      return set_of (i);
  return ANYONE;
}

static Set
sides_of (const FrayStatOwners *self, Set fighters)
{
  Set sides = 0;

  for (guint i = 0; i < self->program->n_sides; i++)
    if (fighters & self->members[i])
      sides |= set_of (i);
  return sides;
}

static Set
members_of (const FrayStatOwners *self, Set sides)
{
  Set fighters = 0;

  for (guint i = 0; i < self->program->n_sides; i++)
    if (sides & set_of (i))
      fighters |= self->members[i];
  return fighters;
}

static Set
enemies_of (const FrayStatOwners *self, Set sides)
{
  guint n_sides = self->program->n_sides;
  gboolean is_one_side = (sides & (sides - 1)) == 0 && n_sides <= SHARED_BITS;

  /* A fighter may change its team, and so turn on its own side. */
  if (!is_one_side || self->program->rules->team)
    return ANYONE;
  return sides ? members_of (self, ~sides) : 0;
}

static Set
read_field (FrayStatOwners *self, const FrayNode *field, Set objects)
{
  FrayType type = field->args[0]->type;

  if (FRAY_IS (type, FIGHTER) && field->index == FRAY_FIGHTER_LEVEL)
    self->level_owners |= objects;
  if (FRAY_IS (type, FIGHTER) && field->index == FRAY_FIGHTER_SIDE)
    return sides_of (self, objects);
  if (FRAY_IS (type, SIDE) && field->index >= FRAY_SIDE_FIGHTERS && field->index <= FRAY_SIDE_MEMBERS)
    return members_of (self, objects);
  if (FRAY_IS (type, SIDE) && field->index == FRAY_SIDE_ENEMIES)
    return enemies_of (self, objects);
  return ANYONE;
}

static Set
operate (FrayStatOwners *self, Facts *facts, const FrayNode *node, const Set *arguments)
{
  switch (node->op) {
  case FRAY_OP_CHANGE:
    /* It gives the amount that really moved, which depends on what was there. */
    read_stat (self, node->data, arguments[0]);
    return ANYONE;
  case FRAY_OP_LIST_NEW:
    return 0;
  case FRAY_OP_LIST_PUSH:
    add_to_local (self, facts, node->args[0]->index, arguments[1]);
    return 0;
  case FRAY_OP_LIST_JOIN:
    return arguments[0] | arguments[1];
  case FRAY_OP_LIST_END:
  case FRAY_OP_LIST_FIRST:
  case FRAY_OP_LIST_AT:
  case FRAY_OP_LIST_WITHOUT:
  case FRAY_OP_LIST_SLICE:
  case FRAY_OP_LIST_ROTATE:
  case FRAY_OP_LIST_REVERSE:
  case FRAY_OP_LIST_SORT:
  case FRAY_OP_LIST_FLATTEN:
  case FRAY_OP_PICK:
  case FRAY_OP_NARROW:
    return arguments[0];
  default:
    return ANYONE;
  }
}

/* What @node may stand for, given what its @arguments may. */
static Set
apply (FrayStatOwners *self, Facts *facts, const FrayNode *node, const Set *arguments)
{
  switch (node->kind) {
  case FRAY_NODE_WHOLE:
    return 0;
  case FRAY_NODE_ROW:
    return set_of (((const FrayKind *) node->data)->index);
  case FRAY_NODE_NAMED:
    return find_named (self, node->data);
  case FRAY_NODE_LOCAL:
    return *local (facts, node->index);
  case FRAY_NODE_LET:
  case FRAY_NODE_ASSIGN:
  case FRAY_NODE_EACH:
    if (node->count > 0)
      add_to_local (self, facts, node->index, arguments[0]);
    return ANYONE;
  case FRAY_NODE_FIELD:
    return read_field (self, node, arguments[0]);
  case FRAY_NODE_STAT:
    read_stat (self, node->data, arguments[0]);
    return ANYONE;
  case FRAY_NODE_OP:
    return operate (self, facts, node, arguments);
  case FRAY_NODE_IF:
    return node->count == 3 ? arguments[1] | arguments[2] : ANYONE;
  case FRAY_NODE_BLOCK:
    return node->count > 0 ? arguments[node->count - 1] : ANYONE;
  case FRAY_NODE_RETURN:
    if (node->count > 0)
      add_to_result (self, facts, arguments[0]);
    return ANYONE;
  case FRAY_NODE_CALL:
  case FRAY_NODE_INHERITED:
    return call (self, facts, node->data, arguments, node->count);
  case FRAY_NODE_METHOD:
    return call_method (self, facts, node->data, arguments, node->count);
  default:
    return ANYONE;
  }
}

static gboolean
is_only_words (const FrayNode *node)
{
  return !node || node->kind == FRAY_NODE_TEXT || node->kind == FRAY_NODE_OBSERVED;
}

static Set
evaluate (FrayStatOwners *self, Facts *facts, const FrayNode *node)
{
  if (is_only_words (node))
    return ANYONE;

  g_autofree Set *arguments = g_new0 (Set, node->count + 1);
  for (guint i = 0; i < node->count; i++)
    arguments[i] = evaluate (self, facts, node->args[i]);
  Set set = apply (self, facts, node, arguments);
  return node->type.base == FRAY_BASE_TEMPLATE ? NO_ENTRANT : set;
}

static void
mark_called (FrayStatOwners *self, const FrayFunction *function)
{
  Facts *facts = g_hash_table_lookup (self->facts, function);

  if (facts)
    facts->is_called = TRUE;
}

/* Marks the functions that are called within @node, and adds to @selectors the names of rows' rules that are.
 */
static void
find_calls (FrayStatOwners *self, const FrayNode *node, GHashTable *selectors)
{
  if (!node)
    return;
  if (node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_INHERITED)
    mark_called (self, node->data);
  if (node->kind == FRAY_NODE_METHOD && g_hash_table_add (selectors, (gpointer) node->data)) {
    const GPtrArray *rows = self->program->rows;
    for (guint i = 0; i < rows->len; i++)
      mark_called (self, fray_kind_method (((const FrayBoundRow *) rows->pdata[i])->kind, node->data));
  }
  for (guint i = 0; i < node->count; i++)
    find_calls (self, node->args[i], selectors);
}

/* Triggers, modifiers, strategies and the like are called by the engine, which may pass them anyone. */
static void
seed_parameters (FrayStatOwners *self, const GPtrArray *functions)
{
  const GPtrArray *stats = self->program->rules->stats;
  g_autoptr (GHashTable) selectors = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < functions->len; i++)
    find_calls (self, ((const FrayFunction *) functions->pdata[i])->body, selectors);
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    mark_called (self, stat->entry);
    mark_called (self, stat->start);
    mark_called (self, stat->formula);
    if (fray_stat_is_read_by_engine (self->program->rules, stat))
      read_stat (self, stat, ANYONE);
  }
  for (guint i = 0; i < functions->len; i++) {
    Facts *facts = g_hash_table_lookup (self->facts, functions->pdata[i]);
    for (guint k = 0; !facts->is_called && k < facts->function->signature.count; k++)
      add_to_local (self, facts, k, ANYONE);
  }
}

static void
number_entrants (FrayStatOwners *self)
{
  guint position = 0;

  for (guint i = 0; i < self->program->n_sides; i++) {
    self->members[i] = NO_ENTRANT;
    FRAY_VALUE_EACH (entrant, fray_value_get (self->program->sides[i].value, "fighters")) {
      const char *name = fray_value_get_string (entrant, "as");
      if (name)
        g_hash_table_insert (self->named, (gpointer) name, GUINT_TO_POINTER (position));
      self->members[i] |= set_of (position++);
    }
  }
}

FrayStatOwners *
fray_stat_owners_new (const FrayProgram *program, const GPtrArray *functions)
{
  FrayStatOwners *self = g_new0 (FrayStatOwners, 1);

  self->program = program;
  self->named = g_hash_table_new (g_str_hash, g_str_equal);
  self->facts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) facts_free);
  self->owners = g_new0 (Set, program->rules->stats->len);
  number_entrants (self);
  for (guint i = 0; i < functions->len; i++)
    add_function (self, functions->pdata[i]);
  seed_parameters (self, functions);
  while (self->pending.length > 0) {
    Facts *facts = g_queue_pop_head (&self->pending);
    facts->is_pending = FALSE;
    evaluate (self, facts, facts->function->body);
  }
  return self;
}

void
fray_stat_owners_free (FrayStatOwners *self)
{
  g_hash_table_unref (self->named);
  g_hash_table_unref (self->facts);
  g_free (self->owners);
  g_free (self);
}

gboolean
fray_stat_owners_include (const FrayStatOwners *self, const FrayStat *stat, guint position)
{
  /* A side that looks ahead may guess one fighter's secret from the others. */
  if (stat->hidden >= 0 && self->program->looking_ahead)
    return TRUE;
  return (self->owners[stat->index] & set_of (position)) != 0;
}

gboolean
fray_stat_owners_include_level (const FrayStatOwners *self, guint position)
{
  return (self->level_owners & set_of (position)) != 0;
}

gboolean
fray_stat_owners_include_made_level (const FrayStatOwners *self)
{
  return self->level_owners != 0;
}

gboolean
fray_stat_is_read_by_engine (const FrayRules *rules, const FrayStat *stat)
{
  /* An encounter may pick its cards by their stats. */
  return stat->health || stat == rules->team || stat->owner == FRAY_OWNER_CARD;
}
