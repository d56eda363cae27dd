/* Lays down instructions, and hands out registers. Nothing is laid down where no path leads.
 *
 * A forward jump does not yet know how far it goes. Until its label is placed, its distance field links it to
 * the previous jump to the same label, so a label is just the head of that chain. */
#include "compile/fray-compiler-private.h"

#define MOST_REGISTERS 30000

FrayInstruction *
fray_emit (Compiler *c, FrayOpcode op, const FrayNode *node, guint result)
{
  FrayInstruction instruction = { .op = op, .result = result, .node = node };
  if (!c->live)
    return &c->unreachable;
  g_array_append_val (c->out, instruction);
  return &g_array_index (c->out, FrayInstruction, c->out->len - 1);
}

FrayInstruction *
fray_emit_on (Compiler *c, FrayOpcode op, const FrayNode *node, guint result, guint a, guint b)
{
  FrayInstruction *instruction = fray_emit (c, op, node, result);
  instruction->in[0] = a;
  instruction->in[1] = b;
  return instruction;
}

FrayInstruction *
fray_emit_aim (Compiler *c, FrayInstruction *jump, Label *label)
{
  if (!c->live)
    return jump;
  jump->number = label->last;
  label->last = (int) c->out->len;
  c->live = jump->op != FRAY_DO_JUMP;
  return jump;
}

void
fray_emit_jump (Compiler *c, Label *label)
{
  fray_emit_aim (c, fray_emit (c, FRAY_DO_JUMP, NULL, 0), label);
}

void
fray_emit_place (Compiler *c, Label *label)
{
  if (!label->last)
    return;
  FrayInstruction *all = (FrayInstruction *) c->out->data;
  /* A jump to the very next instruction is no jump. */
  if (label->last == (int) c->out->len && all[label->last - 1].op == FRAY_DO_JUMP &&
      c->labelled < c->out->len) {
    label->last = all[label->last - 1].number;
    g_array_set_size (c->out, c->out->len - 1);
  }
  while (label->last) {
    int from = label->last - 1;
    label->last = all[from].number;
    all[from].number = (int) c->out->len - from;
    c->labelled = c->out->len;
  }
  c->live = TRUE;
}

guint
fray_emit_temporary (Compiler *c)
{
  c->program->too_large |= c->next >= MOST_REGISTERS;
  c->program->frame_size = MAX (c->program->frame_size, c->next + 2 + FRAY_CALL_REGISTERS);
  return c->next < MOST_REGISTERS ? c->next++ : c->next;
}

guint
fray_emit_destination (Compiler *c, int want)
{
  return want == ANYWHERE ? fray_emit_temporary (c) : (guint) want;
}

void
fray_emit_move (Compiler *c, Operand from, guint to)
{
  if (from.known)
    fray_emit (c, FRAY_DO_LOAD, NULL, to)->constant = from.cell;
  else if (from.reg != to)
    fray_emit_on (c, FRAY_DO_MOVE_CELL, NULL, to, from.reg, 0);
}

void
fray_emit_branch_on_value (Compiler *c, Operand truth, gboolean when, Label *label)
{
  if (!truth.known)
    fray_emit_aim (c, fray_emit_on (c, when ? FRAY_DO_IF_SET : FRAY_DO_IF_CLEAR, NULL, 0, truth.reg, 0),
                   label);
  else if ((truth.cell.bits != 0) == when)
    fray_emit_jump (c, label);
}

guint
fray_emit_load (Compiler *c, Operand operand)
{
  if (!operand.known)
    return operand.reg;
  if (!operand.cell.bits)
    return 0;
  guint reg = fray_emit_temporary (c);
  fray_emit_move (c, operand, reg);
  return reg;
}

/* An operand of one's own, which no later assignment changes. */
Operand
fray_emit_keep (Compiler *c, Operand operand, gboolean assigned)
{
  if (!assigned && !operand.may_change)
    return operand;
  Operand copy = { .reg = fray_emit_temporary (c), .may_change = assigned };
  fray_emit_move (c, operand, copy.reg);
  return copy;
}
