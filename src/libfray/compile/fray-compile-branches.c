/* Compiles conditions straight into jumps, so that a flag is made only where one is kept.
 *
 * A condition is given a label, and the truth for which to jump there; otherwise it falls through. `not` then
 * costs nothing, since it only turns that truth round, and `and` and `or` skip their right side by a jump. */
#include "compile/fray-compiler-private.h"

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
  const gboolean results[] = { (a == b), (a != b), (a < b), (a >= b), (a > b), (a <= b) };
  return results[how];
}

/* The latest instruction, if it reads a field into @reg and is the only way here. */
static FrayInstruction *
latest_read (Compiler *c, guint reg)
{
  if (c->program->observed || !c->live || c->labelled >= c->out->len)
    return NULL;
  FrayInstruction *latest = &g_array_index (c->out, FrayInstruction, c->out->len - 1);
  return latest->op == FRAY_DO_GET && latest->result == reg && latest->number <= G_MAXUINT16 ? latest : NULL;
}

static void
branch_on_comparison (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  /* Each comparison is next to its opposite. */
  FrayComparison how = when ? node->op : node->op ^ 1U;
  gboolean of_numbers = node->index;
  guint first = c->next;
  Operand a = fray_compile_value (c, node->args[0], ANYWHERE),
          b = fray_compile_value (c, node->args[1], ANYWHERE);

  if (a.known && b.known) {
    gboolean jumps = (a.cell.bits != b.cell.bits) == (how == FRAY_UNEQUAL);
    if (of_numbers)
      jumps = holds (how, a.cell.number, b.cell.number);
    if (jumps)
      fray_emit_jump (c, label);
    return;
  }
  /* A thing whose row is known is not none. */
  if (!of_numbers && a.row && b.known && !b.cell.bits) {
    if (how == FRAY_UNEQUAL)
      fray_emit_jump (c, label);
    return;
  }
  /* Reading a field and comparing it with a constant become one instruction. */
  gboolean with_constant = of_numbers && b.known;
  gboolean is_temporary = !a.known && a.reg >= first;
  FrayInstruction *read = with_constant && is_temporary ? latest_read (c, a.reg) : NULL;
  if (read) {
    read->op = FRAY_DO_IF_FIELD_EQ + how;
    read->in[1] = read->number;
    fray_emit_aim (c, read, label)->constant = b.cell;
    return;
  }

  guint left = fray_emit_load (c, a);
  guint right = with_constant ? 0 : fray_emit_load (c, b);
  FrayOpcode if_equal = FRAY_DO_IF_SAME;
  if (with_constant)
    if_equal = FRAY_DO_IF_EQ_K;
  else if (of_numbers)
    if_equal = FRAY_DO_IF_EQ;
  fray_emit_aim (c, fray_emit_on (c, if_equal + how, NULL, 0, left, right), label)->constant = b.cell;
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

/* Whether @node compares a thing with a row's name, which holds for just the things of that row. */
static gboolean
compares_with_row (const Compiler *c, const FrayNode *node)
{
  return node->op == FRAY_OP_SAME_THING && node->args[1]->kind == FRAY_NODE_ROW && !c->program->observed &&
         !c->program->held_secrets && !c->program->masked_reads;
}

static void
branch_on_row (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  const FrayBoundRow *row = fray_program_row (c->program, node->args[1]->data);
  Operand subject = fray_compile_value (c, node->args[0], ANYWHERE);

  if (subject.row) {
    if ((subject.row == row) == when)
      fray_emit_jump (c, label);
    return;
  }
  FrayOpcode op = when ? FRAY_DO_IF_ROW : FRAY_DO_IF_OTHER_ROW;
  fray_emit_aim (c, fray_emit_on (c, op, NULL, 0, fray_emit_load (c, subject), 0), label)->constant.bits =
    row->index;
}

/* Reading a field and testing it become one instruction. */
static void
branch_on_any_value (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  guint first = c->next;
  Operand truth = fray_compile_value (c, node, ANYWHERE);
  FrayInstruction *read = !truth.known && truth.reg >= first ? latest_read (c, truth.reg) : NULL;

  if (!read) {
    fray_emit_branch_on_value (c, truth, when, label);
    return;
  }
  read->op = when ? FRAY_DO_IF_FIELD_SET : FRAY_DO_IF_FIELD_CLEAR;
  read->in[1] = read->number;
  fray_emit_aim (c, read, label);
}

static void
branch_on_heard (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  guint index = ((const FrayRecord *) node->data)->index, bit = c->program->hook_bits[index];
  int by = c->program->heard_by[index];

  if (!bit) {
    if (!when)
      fray_emit_jump (c, label);
    return;
  }
  guint holder = by ? fray_emit_load (c, c->body->locals[node->args[by - FRAY_RECORD_FIELDS]->index]) : 0;
  FrayOpcode op = (by ? FRAY_DO_IF_HEARS : FRAY_DO_IF_HEARD) + !when;
  fray_emit_aim (c, fray_emit_on (c, op, NULL, 0, holder, 0), label)->constant.bits = FRAY_MASK_BIT (bit);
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
  } else if (kind == FRAY_NODE_OP && compares_with_row (c, node)) {
    branch_on_row (c, node, when, label);
  } else if (kind == FRAY_NODE_OP && node->op == FRAY_OP_HEARD) {
    branch_on_heard (c, node, when, label);
  } else if (kind == FRAY_NODE_IF && node->count == 3 && !c->program->observed) {
    Label other = { 0 };
    fray_compile_branch (c, node->args[0], FALSE, &other);
    fray_compile_branch (c, node->args[1], when, label);
    fray_emit_jump (c, &skip);
    fray_emit_place (c, &other);
    fray_compile_branch (c, node->args[2], when, label);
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
    branch_on_any_value (c, node, when, label);
  }
  fray_emit_place (c, &skip);
  c->next = mark;
}
