/* Compiling conditions straight into jumps, so that a flag is made only where one is kept. */
#include "engine/fray-compiler-private.h"

Operand
fray_compile_flag (Compiler *c, const FrayNode *node, int want)
{
  guint result = fray_emit_destination (c, want);
  Label no = { 0 }, end = { 0 };
  FrayNode plain = *node;

  /* The copy keeps fray_compile_branch() from asking for the value again. It emits nothing that refers to the
   * copy. */
  plain.watch = 0;
  fray_compile_branch (c, &plain, FALSE, &no);
  fray_emit_move (c, known (FRAY_WHOLE (TRUE)), result);
  fray_emit_jump (c, &end);
  fray_emit_place (c, &no);
  fray_emit_move (c, known (FRAY_NONE), result);
  fray_emit_place (c, &end);
  return in_register (result);
}

static gboolean
holds (FrayComparison how, double a, double b)
{
  const gboolean results[] = { a == b, a != b, a<b, a >= b, a> b, a <= b };
  return results[how];
}

static void
branch_on_comparison (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  /* Each comparison is next to its opposite. */
  FrayComparison how = when ? node->op : node->op ^ 1U;
  Operand a = fray_compile_value (c, node->args[0], ANYWHERE),
          b = fray_compile_value (c, node->args[1], ANYWHERE);

  if (a.known && b.known) {
    if (node->index ? holds (how, a.cell.number, b.cell.number) : holds (how, a.cell.bits != b.cell.bits, 0))
      fray_emit_jump (c, label);
    return;
  }
  guint left = fray_emit_load (c, a), right = node->index && b.known ? 0 : fray_emit_load (c, b);
  FrayOpcode op = node->index ? (b.known ? FRAY_DO_IF_EQ_K : FRAY_DO_IF_EQ) + how : FRAY_DO_IF_SAME + how;
  fray_emit_aim (c, fray_emit_on (c, op, NULL, 0, left, right), label)->constant = b.cell;
}

static void
branch_on_class (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  const guint8 *column = fray_program_class (c->program, node->data);
  Operand subject = fray_compile_value (c, node->args[0], ANYWHERE);

  if (subject.row || !memchr (column, TRUE, c->program->rows->len)) {
    if (column[subject.row ? subject.row->index : 0] == when)
      fray_emit_jump (c, label);
    return;
  }
  fray_emit_aim (
    c, fray_emit_on (c, when ? FRAY_DO_IF_IS : FRAY_DO_IF_IS_NOT, NULL, 0, fray_emit_load (c, subject), 0),
    label)
    ->data = column;
}

/* Jumps to @label if @node's truth is @when, and otherwise falls through. */
void
fray_compile_branch (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  gboolean watched = c->program->observed && node->watch;
  FrayNodeKind kind = watched ? FRAY_NODE_LOCAL : node->kind;
  guint mark = c->next;
  Label skip = { 0 };

  if (kind == FRAY_NODE_NOT) {
    fray_compile_branch (c, node->args[0], !when, label);
  } else if (kind == FRAY_NODE_AND || kind == FRAY_NODE_OR) {
    gboolean decisive = kind == FRAY_NODE_OR;
    fray_compile_branch (c, node->args[0], decisive, decisive == when ? label : &skip);
    fray_compile_branch (c, node->args[1], when, label);
  } else if (kind == FRAY_NODE_COMPARE) {
    branch_on_comparison (c, node, when, label);
  } else if (kind == FRAY_NODE_OP && node->op == FRAY_OP_IS) {
    branch_on_class (c, node, when, label);
  } else if (kind == FRAY_NODE_OP && node->op == FRAY_OP_HEARD) {
    guint bit = c->program->hook_bits[((const FrayRecord *) node->data)->index];
    if (bit)
      fray_emit_aim (c, fray_emit (c, when ? FRAY_DO_IF_HEARD : FRAY_DO_IF_UNHEARD, NULL, 0), label)
        ->constant.bits = FRAY_MASK_BIT (bit);
    else if (!when)
      fray_emit_jump (c, label);
  } else if (kind == FRAY_NODE_BLOCK && node->count > 0) {
    for (guint i = 0; i + 1 < node->count; i++)
      fray_compile_statement (c, node->args[i]);
    fray_compile_branch (c, node->args[node->count - 1], when, label);
  } else if (kind == FRAY_NODE_CALL || kind == FRAY_NODE_METHOD || kind == FRAY_NODE_INHERITED) {
    Use use = { ANYWHERE, label, when };
    Operand truth = fray_compile_call (c, node, &use);
    if (use.label)
      fray_emit_branch_on_value (c, truth, when, label);
  } else {
    fray_emit_branch_on_value (c, fray_compile_value (c, node, ANYWHERE), when, label);
  }
  fray_emit_place (c, &skip);
  c->next = mark;
}
