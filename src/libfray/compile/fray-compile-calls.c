/* Compiling calls: real ones, inlined ones, and a switch over the rows that a thing might be of. */
#include "compile/fray-compiler-private.h"

/* The one node that does anything in an untraced @node. */
static const FrayNode *
sole_statement (const FrayNode *node)
{
  while (node->kind == FRAY_NODE_ENTER || node->kind == FRAY_NODE_BLOCK) {
    const FrayNode *only = NULL;
    for (guint i = 0; i < node->count; i++) {
      if (only_observes (node->args[i]))
        continue;
      if (only)
        return node;
      only = node->args[i];
    }
    if (!only)
      return node;
    node = only;
  }
  return node;
}

static Operand
inline_call (Compiler *c, const FrayFunction *function, const Operand *args, Use *use)
{
  g_autofree Operand *locals = g_new0 (Operand, function->assigned->len + 1);
  const FrayNode *only = sole_statement (function->body);
  Body *outer = c->body, body = { function, locals };
  Operand result = known (FRAY_NONE);
  Label end = { 0 };

  for (guint i = 0; i < function->signature.count; i++)
    locals[i] = function->assigned->data[i] ? fray_emit_keep (c, args[i], TRUE) : args[i];
  c->body = &body;
  if (only->kind == FRAY_NODE_RETURN && only->count > 0 && use->label) {
    fray_compile_branch (c, only->args[0], use->when, g_steal_pointer (&use->label));
  } else if (only->kind == FRAY_NODE_RETURN && only->count > 0) {
    result = fray_compile_value (c, only->args[0], use->want);
  } else {
    body.end = &end;
    body.result = fray_emit_destination (c, use->want);
    result = in_register (body.result);
    fray_compile_statement (c, function->body);
    fray_emit_place (c, &end);
  }
  c->body = outer;
  return result;
}

Operand
fray_emit_call (Compiler *c, FrayOpcode op, const FrayNode *node, const Operand *args, int want,
                const void *callee)
{
  guint result = fray_emit_destination (c, want), mark = c->next, copied[FRAY_CALL_REGISTERS] = { 0 };

  for (guint i = 0; i < MIN (node->count, FRAY_CALL_REGISTERS); i++)
    copied[i] = fray_emit_load (c, args[i]);
  guint base = fray_emit_temporary (c);
  for (guint i = 0; i < node->count; i++) {
    guint reg = fray_emit_temporary (c);
    if (i >= FRAY_CALL_REGISTERS)
      fray_emit_move (c, args[i], reg);
  }
  FrayInstruction *call = fray_emit (c, op, node, result);
  for (guint i = 0; i < FRAY_CALL_REGISTERS; i++)
    call->in[i] = copied[i];
  call->number = (int) base;
  call->data = callee;
  c->next = mark;
  return in_register (result);
}

const FrayFunction *
fray_inlinable_method (const FrayBoundRow *row, const FrayNode *call)
{
  FrayBase base = call->args[0]->type.base;
  const FrayFunction *method =
    row->kind && (row->base == base || (base == FRAY_BASE_THING && row->base > base))
      ? fray_kind_method (row->kind, call->data)
      : NULL;
  return method && method->cost == 0 ? method : NULL;
}

static gboolean
is_worth_a_switch (const Compiler *c, const FrayNode *call)
{
  guint size = 0;
  if (c->program->observed || c->in_switch || !c->live)
    return FALSE;
  for (guint i = 0; i < c->program->rows->len && size <= LARGEST_SWITCH; i++) {
    const FrayFunction *method = fray_inlinable_method (c->program->rows->pdata[i], call);
    size += method ? method->size + 1 : 0;
  }
  return size > 0 && size <= LARGEST_SWITCH;
}

/* Inlines a rule once for each row that the thing might be of, and jumps to the right copy. */
static Operand
switch_on_row (Compiler *c, const FrayNode *node, Operand *args, Use *use)
{
  GPtrArray *rows = c->program->rows;
  int *distances = fray_program_alloc (c->program, rows->len * sizeof (int));
  guint result = fray_emit_destination (c, use->want);
  Label end = { 0 };

  args[0] = (Operand){ .reg = fray_emit_load (c, args[0]), .may_change = args[0].may_change };
  guint from = c->out->len, mark = c->next;
  fray_emit_on (c, FRAY_DO_SWITCH, node, 0, args[0].reg, 0)->data = distances;
  c->in_switch = TRUE;
  /* Row 0 has no rules, so it comes out as the real call that every row without a copy shares. */
  for (guint i = 0; i < rows->len; i++) {
    const FrayFunction *method = fray_inlinable_method (rows->pdata[i], node);
    Use own = { (int) result, use->label, use->when };
    distances[i] = method || i == 0 ? (int) (c->out->len - from) : distances[0];
    if (!method && i > 0)
      continue;
    c->live = TRUE;
    c->labelled = c->out->len;
    args[0].row = rows->pdata[i];
    Operand got = method ? inline_call (c, method, args, &own)
                         : fray_emit_call (c, FRAY_DO_METHOD, node, args, own.want,
                                           fray_program_methods (c->program, node->data));
    if (own.label)
      fray_emit_branch_on_value (c, got, own.when, own.label);
    else if (!use->label && !FRAY_IS (node->type, VOID))
      fray_emit_move (c, got, result);
    fray_emit_jump (c, &end);
    c->next = mark;
  }
  c->in_switch = FALSE;
  use->label = NULL;
  fray_emit_place (c, &end);
  return in_register (result);
}

Operand
fray_compile_call (Compiler *c, const FrayNode *node, Use *use)
{
  Operand args[FRAY_MAX_PARAMS + 2] = { 0 };
  const FrayFunction *function = node->data;
  const FrayBoundRow *row = NULL;

  for (guint i = 0; i < node->count; i++)
    args[i] = fray_compile_value (c, node->args[i], ANYWHERE);
  if (node->kind != FRAY_NODE_CALL)
    row = args[0].row;
  if (node->kind == FRAY_NODE_METHOD)
    function = row ? fray_kind_method (row->kind, node->data) : NULL;
  if (!function && is_worth_a_switch (c, node))
    return switch_on_row (c, node, args, use);
  if (!function)
    return fray_emit_call (c, FRAY_DO_METHOD, node, args, use->want,
                           fray_program_methods (c->program, node->data));
  if (function->cost == 0 && !c->program->observed)
    return inline_call (c, function, args, use);
  return fray_emit_call (c, FRAY_DO_CALL, node, args, use->want,
                         fray_program_code (c->program, function, row));
}
