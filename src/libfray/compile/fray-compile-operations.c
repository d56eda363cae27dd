/* Compiles operations: arithmetic, and all that a verb or a built-in function does.
 *
 * Most become one instruction with their arguments in registers, and need no code here. The cases below are
 * those that can be worked out beforehand, left out, or given a quicker instruction. */
#include "compile/fray-compiler-private.h"

/* FALSE for what would fail, which is left to do so in battle, where it has a place and a seed. */
static gboolean
fold (const FrayRules *rules, FrayOperation op, double a, double b, double *result)
{
  switch (op) {
  case FRAY_OP_ADD:
    *result = fray_sum (rules, a, b);
    break;
  case FRAY_OP_SUBTRACT:
    *result = fray_sum (rules, a, -b);
    break;
  case FRAY_OP_MULTIPLY:
    *result = fray_product (rules, a, b);
    break;
  case FRAY_OP_DIVIDE:
    *result = b != 0 ? fray_quotient (rules, a, b) : NAN;
    break;
  case FRAY_OP_NEGATE:
    *result = -a;
    break;
  default:
    return FALSE;
  }
  return isfinite (*result);
}

static Operand
compile_arithmetic (Compiler *c, const FrayNode *node, FrayOpcode op, int want)
{
  Operand a = fray_compile_value (c, node->args[0], ANYWHERE),
          b = node->count > 1 ? fray_compile_value (c, node->args[1], ANYWHERE) : known (FRAY_NONE);
  double folded = 0;

  if (a.known && b.known && fold (c->program->rules, node->op, a.cell.number, b.cell.number, &folded))
    return known (FRAY_NUMBER (folded));
  /* Only the right operand can be a constant, and only of a sum, a product or a quotient. */
  if (a.known && (op == FRAY_DO_ADD || op == FRAY_DO_MULTIPLY)) {
    Operand other = b;
    b = a;
    a = other;
  }
  if (op == FRAY_DO_POWER && b.known && b.cell.number == 2) {
    op = FRAY_DO_MULTIPLY;
    b = a = in_register (fray_emit_load (c, a));
  }
  if (op == FRAY_DO_SUBTRACT && b.known) {
    op = FRAY_DO_ADD;
    b.cell.number = -b.cell.number;
  }
  gboolean by_constant =
    b.known && (op == FRAY_DO_ADD || op == FRAY_DO_MULTIPLY || (op == FRAY_DO_DIVIDE && b.cell.number != 0));
  guint left = fray_emit_load (c, a);
  guint right = by_constant ? 0 : fray_emit_load (c, b);
  guint result = fray_emit_destination (c, want);

  /* The _K form of an instruction is the next opcode. */
  fray_emit_on (c, by_constant ? op + 1 : op, node, result, left, right)->constant = b.cell;
  return in_register (result);
}

/* The stats that start afresh at @name, ended by NULL. */
static const void *
stats_to_reset (FrayProgram *program, const char *name)
{
  GPtrArray *stats = program->rules->stats;
  const FrayStat **found = fray_program_alloc (program, (stats->len + 1) * sizeof (void *)), **next = found;
  for (guint i = 0; name && i < stats->len; i++)
    if (g_strcmp0 (((FrayStat *) stats->pdata[i])->reset, name) == 0)
      *next++ = stats->pdata[i];
  return found;
}

/* Also links the hooks that each row has for @record. */
static const FrayHookTable *
find_hook_table (FrayProgram *program, const FrayRecord *record)
{
  FrayHookTable *table = g_hash_table_lookup (program->columns, &record->listeners);
  const FrayHook *other = NULL;

  if (table)
    return table;
  table = fray_program_alloc (program, sizeof (FrayHookTable) + program->rows->len * sizeof (FrayFirstHook));
  table->index = program->hook_bits[record->index];
  table->holder_at = program->heard_by[record->index];
  table->bit = FRAY_MASK_BIT (program->hook_bits[record->index]);
  for (guint i = 0; i < program->rows->len; i++) {
    FrayBoundRow *row = program->rows->pdata[i];

    for (guint number = row->n_hooks; number > 0; number--) {
      const FrayHook *hook = &g_array_index (row->kind->hooks, FrayHook, number - 1);
      if (hook->record != record)
        continue;
      row->hooks[number - 1].next = table->first[i].number;
      table->first[i] = (FrayFirstHook){ number, table->first[i].number, hook->holder_at };
      table->depends_on_fields |= hook->holder_at != 0;
      table->has_priorities |= other && other->priority != hook->priority;
      other = hook;
    }
  }
  g_hash_table_insert (program->columns, (gpointer) &record->listeners, table);
  return table;
}

static const void *
operation_data (Compiler *c, const FrayNode *node)
{
  switch (node->op) {
  case FRAY_OP_HELD:
    return fray_program_class (c->program, node->data);
  case FRAY_OP_LISTENERS:
    return find_hook_table (c->program, node->data);
  case FRAY_OP_LOOK_UP:
    return fray_program_table (c->program, node->data);
  case FRAY_OP_SET_MEMBER:
    return fray_program_members (c->program, node->data);
  case FRAY_OP_ROUND:
    return stats_to_reset (c->program, "round");
  case FRAY_OP_PHASE_BEGIN:
    return stats_to_reset (c->program, fray_value_get_string (node->data, "id"));
  default:
    return node->data;
  }
}

#define LARGEST_GRID 4096 /* Cells. */

/* How many values the key at @index of @table can have, none included; 0 if it is no choice. */
static guint
count_key_values (const FrayProgram *program, const FrayLookUpTable *table, guint index)
{
  if (index >= table->signature.count)
    return 1;

  FrayType type = table->signature.params[index].type;
  return FRAY_IS (type, CHOICE) ? program->choices[type.of].count + 1 : 0;
}

/* NULL for a table that is not of one or two choices, or would make a large grid. */
static const FrayLookUpGrid *
find_grid (FrayProgram *program, const FrayLookUpTable *table)
{
  FrayLookUpGrid *grid = g_hash_table_lookup (program->columns, &table->top);
  gsize columns = count_key_values (program, table, 1);
  gsize size = count_key_values (program, table, 0) * columns;

  if (grid || table->signature.count < 1 || table->signature.count > 2 || size == 0 || size > LARGEST_GRID)
    return grid;

  const FrayCell *results = fray_program_table (program, table);
  grid = fray_program_alloc (program, sizeof (FrayLookUpGrid) + size * sizeof (FrayCell));
  grid->columns = columns;
  for (gsize i = 0; i < size; i++)
    grid->results[i] = table->results->pdata[0] ? results[0] : FRAY_NO_RESULT;
  for (guint i = 0; i < table->top.count; i++) {
    const FrayTableLevel *first = &table->top.entries[i];
    FrayCell *row = grid->results + (gsize) first->key * columns;

    if (table->signature.count == 1)
      *row = results[first->result];
    for (guint k = 0; table->signature.count == 2 && k < first->count; k++)
      row[(gsize) first->entries[k].key] = results[first->entries[k].result];
  }
  g_hash_table_insert (program->columns, (gpointer) &table->top, grid);
  return grid;
}

static gboolean
is_plain_change (const Compiler *c, const FrayNode *node)
{
  const FrayStat *stat = node->data;
  return node->op == FRAY_OP_CHANGE && !c->program->tells_results && !node->index && !stat->health &&
         !(stat->pool && c->program->stats[stat->index].modified);
}

static Operand
compile_adjust (Compiler *c, const FrayNode *node, int want)
{
  const FrayStat *stat = node->data;
  guint owner = register_of (c, node->args[0]);
  Operand amount = fray_compile_value (c, node->args[1], ANYWHERE);

  /* Nothing here needs the source or the note, but working them out may fail or roll. */
  for (guint i = 2; i < node->count; i++)
    fray_compile_value (c, node->args[i], ANYWHERE);
  guint result = fray_emit_destination (c, want);
  FrayInstruction *adjust =
    fray_emit_on (c, amount.known ? FRAY_DO_ADJUST_K : FRAY_DO_ADJUST, node, result, owner, amount.reg);
  adjust->in[2] = stat->pool;
  adjust->number = (int) stat->position;
  adjust->constant = amount.cell;
  return in_register (result);
}

/* Whether @node would do nothing, whatever the state. */
static gboolean
is_idle (const Compiler *c, const FrayNode *node)
{
  if (c->program->observed || node->op != FRAY_OP_SPEND || node->args[0]->kind != FRAY_NODE_LOCAL)
    return FALSE;
  const FrayBoundRow *row = c->body->locals[node->args[0]->index].row;
  return row && row->base != FRAY_BASE_ITEM;
}

/* Whether a run of the past stops before this operation, if it is a secret (vm/fray-rerun.h). */
static gboolean
is_guessed_before (const FrayNode *node)
{
  return fray_node_purity (node) == FRAY_ROLLS || node->op == FRAY_OP_SHUFFLE ||
         node->op == FRAY_OP_ZONE_CARDS;
}

static Operand
emit_operation (Compiler *c, const FrayNode *node, int want)
{
  static const FrayOpcode inlined[] = {
    [FRAY_OP_ADD] = FRAY_DO_ADD,
    FRAY_DO_SUBTRACT,
    FRAY_DO_MULTIPLY,
    FRAY_DO_DIVIDE,
    FRAY_DO_NEGATE,
    FRAY_DO_FLOOR,
    FRAY_DO_CEILING,
    FRAY_DO_NEAREST,
    FRAY_DO_ABSOLUTE,
    FRAY_DO_MINIMUM,
    FRAY_DO_MAXIMUM,
    FRAY_DO_LIST_COUNT,
    FRAY_DO_LIST_FIRST,
    FRAY_DO_LIST_PUSH,
    FRAY_DO_LIST_END,
    [FRAY_OP_HELD] = FRAY_DO_HELD,
    FRAY_DO_SAME_THING,
    [FRAY_OP_OFFER] = FRAY_DO_OFFER,
    FRAY_DO_ASK,
  };
  FrayOpcode op = node->op < FRAY_OP_ADD ? node->op : inlined[node->op];
  guint in[6] = { 0 };
  Label done = { 0 };

  if (node->op == FRAY_OP_IS || node->op == FRAY_OP_HEARD)
    return fray_compile_flag (c, node, want);
  if (node->op == FRAY_OP_POWER || (node->op >= FRAY_OP_ADD && node->op <= FRAY_OP_MAXIMUM))
    return compile_arithmetic (c, node, op, want);
  if (is_plain_change (c, node))
    return compile_adjust (c, node, want);
  if (node->op == FRAY_OP_HAS_BOARD)
    return known (FRAY_WHOLE (c->program->board != NULL));
  if (is_idle (c, node))
    return known (FRAY_NONE);
  for (guint i = 0; i < node->count; i++)
    in[i] = register_of (c, node->args[i]);
  guint result = fray_emit_destination (c, want);
  const void *data = operation_data (c, node);
  if (node->op == FRAY_OP_HELD && node->type.base == FRAY_BASE_SKILL)
    in[1] = FRAY_FIGHTER_SKILLS;
  if (node->op == FRAY_OP_HELD && node->type.base == FRAY_BASE_EFFECT)
    in[1] = FRAY_FIGHTER_EFFECTS;
  /* On a board, a round counts where everyone stands. */
  if (node->op == FRAY_OP_ROUND && !c->program->tells_results && !c->program->board &&
      !*(const FrayStat *const *) data)
    op = FRAY_DO_NEXT_ROUND;
  if (node->op == FRAY_OP_COUNT_DOWN)
    fray_emit_branch_on_value (c, in_register (in[0]), FALSE, &done);
  const FrayLookUpGrid *grid =
    node->op == FRAY_OP_LOOK_UP && !c->program->observed ? find_grid (c->program, node->data) : NULL;
  if (grid)
    fray_emit_aim (c, fray_emit_on (c, FRAY_DO_LOOK_UP_GRID, node, result, in[0], in[1]), &done)->data = grid;
  if (held_secret (c, node) && is_guessed_before (node))
    fray_emit (c, FRAY_DO_SECRET, node, 0)->data = held_secret (c, node);
  FrayInstruction *instruction = fray_emit (c, op, node, result);
  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    instruction->in[i] = in[i];
  instruction->data = data;
  if (op == FRAY_DO_FINISH || op == FRAY_DO_NO_RESULT)
    c->live = FALSE;
  fray_emit_place (c, &done);
  return in_register (result);
}

Operand
fray_compile_operation (Compiler *c, const FrayNode *node, int want)
{
  Operand result = emit_operation (c, node, want);

  if (node->op != FRAY_OP_ASK && node->op != FRAY_OP_ASK_TARGET && fray_node_purity (node) == FRAY_ACTS)
    cut_pools (c, node);
  return result;
}
