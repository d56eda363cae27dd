/* Whether the stats that a fighter enters with can depend on what is carried in. Usually they follow from its
 * own template and level alone, and then a stage need not work them out again for every battle. */
#include "vm/fray-carry.h"

static gboolean is_fixed (const FrayProgram *program, const FrayNode *node);

/* What passes can reach no fighter but the one that enters. */
static gboolean
is_fixed_itself (const FrayProgram *program, const FrayNode *node)
{
  const FrayStat *stat = node->data;
  const FrayFunction *called = node->data;

  switch (node->kind) {
  case FRAY_NODE_NUMBER:
  case FRAY_NODE_WHOLE:
  case FRAY_NODE_CONSTANT:
  case FRAY_NODE_ROW:
  case FRAY_NODE_BATTLE:
  case FRAY_NODE_LOCAL:
  case FRAY_NODE_LET:
  case FRAY_NODE_ASSIGN:
  case FRAY_NODE_COMPARE:
  case FRAY_NODE_AND:
  case FRAY_NODE_OR:
  case FRAY_NODE_NOT:
  case FRAY_NODE_IF:
  case FRAY_NODE_BLOCK:
  case FRAY_NODE_RETURN:
  case FRAY_NODE_ENTER:
  case FRAY_NODE_LINE:
    return TRUE;
  case FRAY_NODE_FIELD:
    return FRAY_IS (node->args[0]->type, FIGHTER) && node->index == FRAY_FIGHTER_LEVEL;
  case FRAY_NODE_STAT:
    return !stat->carries && !stat->formula && !stat->parts && !program->stats[stat->index].modified;
  case FRAY_NODE_OP:
    return (node->op >= FRAY_OP_ADD && node->op <= FRAY_OP_MAXIMUM) || node->op == FRAY_OP_POWER ||
           node->op == FRAY_OP_LOOK_UP || node->op == FRAY_OP_IS || node->op == FRAY_OP_NO_RESULT;
  case FRAY_NODE_CALL:
    /* A rule that costs is large or can recur, so leaving those out keeps this walk short. */
    return called->body && !called->always_costs && is_fixed (program, called->body);
  default:
    return FALSE;
  }
}

static gboolean
is_fixed (const FrayProgram *program, const FrayNode *node)
{
  if (!is_fixed_itself (program, node))
    return FALSE;
  for (guint i = 0; i < node->count; i++)
    if (!is_fixed (program, node->args[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_fixed_code (const FrayProgram *program, const FrayCode *code)
{
  return !code || is_fixed (program, code->function->body);
}

gboolean
fray_program_has_fixed_entry (const FrayProgram *program)
{
  const GPtrArray *stats = program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    const FrayBoundStat *bound = &program->stats[stat->index];

    if ((bound->entry && !fray_type_is_plain (stat->type)) || !is_fixed_code (program, bound->entry) ||
        !is_fixed_code (program, bound->start) || !is_fixed_code (program, bound->growth.code))
      return FALSE;
  }
  for (guint i = 1; i < program->rows->len; i++) {
    const FrayBoundRow *row = program->rows->pdata[i];
    for (guint k = 0; k < row->n_curves; k++)
      if (!is_fixed_code (program, row->curves[k].code))
        return FALSE;
  }
  return !program->masked_reads;
}
