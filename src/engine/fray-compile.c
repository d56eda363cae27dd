/* From the checker's trees to register code. One compiler makes both kinds of program: an observed one keeps
 * every call and adds the instructions that trace; a fast one inlines small functions and drops all text. A
 * row's functions are compiled afresh for each row, so its parameters are constants and its own calls direct.
 */
#include "engine/fray-engine-private.h"

#define ANYWHERE (-1)
#define MOST_REGISTERS 30000
#define LARGEST_SWITCH 1500 /* Nodes, in all its cases together. */

typedef struct {
  gboolean known; /* It is `cell`; otherwise it is in `reg`. */
  gboolean may_change;
  guint reg;
  FrayCell cell;
  const FrayBoundRow *row; /* Of the thing, when that is known. */
} Operand;

/* Jumps that wait for a label are chained through their own distance fields. */
typedef struct {
  int last; /* 1 + the index of the latest, or 0. */
} Label;

/* What must run when a return or a break leaves a node. */
typedef struct Cleanup Cleanup;
struct Cleanup {
  const FrayNode *node;
  guint reg;
  Cleanup *outer;
};

/* One function's part of the code: the one being compiled, or one inlined into it. */
typedef struct {
  const FrayFunction *function;
  Operand *locals;
  Label *end; /* Set when inlined. */
  guint result;
  Cleanup *cleanups, *loop_cleanups;
  Label *loop_end;
} Body;

typedef struct {
  FrayProgram *program;
  FrayCode *code;
  GArray *out;
  Body *body;
  guint next;
  gboolean live, in_switch;
  guint labelled; /* The latest position that a jump lands on. */
  FrayInstruction unreachable;
} Compiler;

static Operand value (Compiler *c, const FrayNode *node, int want);
static void branch (Compiler *c, const FrayNode *node, gboolean when, Label *label);

static FrayInstruction *
emit (Compiler *c, FrayOpcode op, const FrayNode *node, guint result)
{
  FrayInstruction instruction = { .op = op, .result = result, .node = node };
  if (!c->live)
    return &c->unreachable;
  g_array_append_val (c->out, instruction);
  return &g_array_index (c->out, FrayInstruction, c->out->len - 1);
}

static FrayInstruction *
emit_on (Compiler *c, FrayOpcode op, const FrayNode *node, guint result, guint a, guint b)
{
  FrayInstruction *instruction = emit (c, op, node, result);
  instruction->in[0] = a;
  instruction->in[1] = b;
  return instruction;
}

static FrayInstruction *
aim (Compiler *c, FrayInstruction *jump, Label *label)
{
  if (!c->live)
    return jump;
  jump->number = label->last;
  label->last = (int) c->out->len;
  c->live = jump->op != FRAY_DO_JUMP;
  return jump;
}

static void
jump (Compiler *c, Label *label)
{
  aim (c, emit (c, FRAY_DO_JUMP, NULL, 0), label);
}

static void
place (Compiler *c, Label *label)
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

static guint
temporary (Compiler *c)
{
  c->program->too_large |= c->next >= MOST_REGISTERS;
  c->program->frame_size = MAX (c->program->frame_size, c->next + 2 + FRAY_CALL_REGISTERS);
  return c->next < MOST_REGISTERS ? c->next++ : c->next;
}

static guint
destination (Compiler *c, int want)
{
  return want == ANYWHERE ? temporary (c) : (guint) want;
}

static Operand
known (FrayCell cell)
{
  return (Operand){ .known = TRUE, .cell = cell };
}

static Operand
in_register (guint reg)
{
  return (Operand){ .reg = reg };
}

static void
move (Compiler *c, Operand from, guint to)
{
  if (from.known)
    emit (c, FRAY_DO_LOAD, NULL, to)->constant = from.cell;
  else if (from.reg != to)
    emit_on (c, FRAY_DO_MOVE_CELL, NULL, to, from.reg, 0);
}

static void
branch_on_value (Compiler *c, Operand truth, gboolean when, Label *label)
{
  if (!truth.known)
    aim (c, emit_on (c, when ? FRAY_DO_IF_SET : FRAY_DO_IF_CLEAR, NULL, 0, truth.reg, 0), label);
  else if ((truth.cell.bits != 0) == when)
    jump (c, label);
}

static guint
load (Compiler *c, Operand operand)
{
  if (!operand.known)
    return operand.reg;
  if (!operand.cell.bits)
    return 0;
  guint reg = temporary (c);
  move (c, operand, reg);
  return reg;
}

static guint
register_of (Compiler *c, const FrayNode *node)
{
  return load (c, value (c, node, ANYWHERE));
}

static void
into (Compiler *c, const FrayNode *node, guint reg)
{
  guint mark = c->next;
  move (c, value (c, node, (int) reg), reg);
  c->next = mark;
}

static void
statement (Compiler *c, const FrayNode *node)
{
  guint mark = c->next;
  value (c, node, ANYWHERE);
  if (node->kind != FRAY_NODE_LET)
    c->next = mark;
}

static void
trace (Compiler *c, FrayNoteKind kind, const FrayNode *node, guint reg)
{
  if (c->program->observed)
    emit_on (c, FRAY_DO_TRACE, node, 0, reg, kind)->data = c->code;
}

/* An operand of one's own, which no later assignment changes. */
static Operand
keep (Compiler *c, Operand operand, gboolean assigned)
{
  if (!assigned && !operand.may_change)
    return operand;
  Operand copy = { .reg = temporary (c), .may_change = assigned };
  move (c, operand, copy.reg);
  return copy;
}

static void
run_cleanup (Compiler *c, const Cleanup *cleanup, guint result)
{
  if (cleanup->node->kind == FRAY_NODE_ENTER)
    trace (c, FRAY_NOTE_RETURN, cleanup->node, result);
  else if (cleanup->node->kind == FRAY_NODE_ACTION)
    emit_on (c, FRAY_DO_ACTION_END, cleanup->node, 0, cleanup->reg, 0)->data = cleanup->node->data;
  else
    statement (c, cleanup->node->args[1]);
}

static void
unwind (Compiler *c, const Cleanup *until, guint result)
{
  for (const Cleanup *cleanup = c->body->cleanups; cleanup != until; cleanup = cleanup->outer)
    run_cleanup (c, cleanup, result);
}

static void
protect (Compiler *c, const FrayNode *node, const FrayNode *body, guint reg)
{
  Cleanup cleanup = { node, reg, c->body->cleanups };
  c->body->cleanups = &cleanup;
  statement (c, body);
  c->body->cleanups = cleanup.outer;
  run_cleanup (c, &cleanup, 0);
}

static void
compile_return (Compiler *c, const FrayNode *node)
{
  Body *body = c->body;
  guint result = body->end ? body->result : 0;

  if (node->count > 0 && body->end)
    into (c, node->args[0], result);
  else if (node->count > 0)
    result = register_of (c, node->args[0]);
  unwind (c, NULL, result);
  if (body->end)
    jump (c, body->end);
  else
    emit_on (c, FRAY_DO_RETURN, node, 0, result, 0);
  c->live = FALSE;
}

static gboolean
only_observes (const FrayNode *node)
{
  return node->kind == FRAY_NODE_LINE || node->kind == FRAY_NODE_OBSERVED;
}

/* The one node that does anything in an untraced @node. */
static const FrayNode *
essence (const FrayNode *node)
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

/* Where a call's result goes: to a register, or, with a label, into a jump. */
typedef struct {
  int want;
  Label *label;
  gboolean when;
} Use;

static Operand
inline_call (Compiler *c, const FrayFunction *function, const Operand *args, Use *use)
{
  g_autofree Operand *locals = g_new0 (Operand, function->assigned->len + 1);
  const FrayNode *only = essence (function->body);
  Body *outer = c->body, body = { function, locals };
  Operand result = known (FRAY_NONE);
  Label end = { 0 };

  for (guint i = 0; i < function->signature.count; i++)
    locals[i] = function->assigned->data[i] ? keep (c, args[i], TRUE) : args[i];
  c->body = &body;
  if (only->kind == FRAY_NODE_RETURN && only->count > 0 && use->label) {
    branch (c, only->args[0], use->when, g_steal_pointer (&use->label));
  } else if (only->kind == FRAY_NODE_RETURN && only->count > 0) {
    result = value (c, only->args[0], use->want);
  } else {
    body.end = &end;
    body.result = destination (c, use->want);
    result = in_register (body.result);
    statement (c, function->body);
    place (c, &end);
  }
  c->body = outer;
  return result;
}

static Operand
emit_call (Compiler *c, FrayOpcode op, const FrayNode *node, const Operand *args, int want,
           const void *callee)
{
  guint result = destination (c, want), mark = c->next, copied[FRAY_CALL_REGISTERS] = { 0 };

  for (guint i = 0; i < MIN (node->count, FRAY_CALL_REGISTERS); i++)
    copied[i] = load (c, args[i]);
  guint base = temporary (c);
  for (guint i = 0; i < node->count; i++) {
    guint reg = temporary (c);
    if (i >= FRAY_CALL_REGISTERS)
      move (c, args[i], reg);
  }
  FrayInstruction *call = emit (c, op, node, result);
  for (guint i = 0; i < FRAY_CALL_REGISTERS; i++)
    call->in[i] = copied[i];
  call->number = (int) base;
  call->data = callee;
  c->next = mark;
  return in_register (result);
}

static const FrayFunction *
inlinable_method (const FrayBoundRow *row, const FrayNode *call)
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
    const FrayFunction *method = inlinable_method (c->program->rows->pdata[i], call);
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
  guint result = destination (c, use->want);
  Label end = { 0 };

  args[0] = (Operand){ .reg = load (c, args[0]), .may_change = args[0].may_change };
  guint from = c->out->len, mark = c->next;
  emit_on (c, FRAY_DO_SWITCH, node, 0, args[0].reg, 0)->data = distances;
  c->in_switch = TRUE;
  /* Row 0 has no rules, so it comes out as the real call that every row without a copy shares. */
  for (guint i = 0; i < rows->len; i++) {
    const FrayFunction *method = inlinable_method (rows->pdata[i], node);
    Use own = { (int) result, use->label, use->when };
    distances[i] = method || i == 0 ? (int) (c->out->len - from) : distances[0];
    if (!method && i > 0)
      continue;
    c->live = TRUE;
    c->labelled = c->out->len;
    args[0].row = rows->pdata[i];
    Operand got = method ? inline_call (c, method, args, &own)
                         : emit_call (c, FRAY_DO_METHOD, node, args, own.want,
                                      fray_program_methods (c->program, node->data));
    if (own.label)
      branch_on_value (c, got, own.when, own.label);
    else if (!use->label && !FRAY_IS (node->type, VOID))
      move (c, got, result);
    jump (c, &end);
    c->next = mark;
  }
  c->in_switch = FALSE;
  use->label = NULL;
  place (c, &end);
  return in_register (result);
}

static Operand
compile_call (Compiler *c, const FrayNode *node, Use *use)
{
  Operand args[FRAY_MAX_PARAMS + 2] = { 0 };
  const FrayFunction *function = node->data;
  const FrayBoundRow *row = NULL;

  for (guint i = 0; i < node->count; i++)
    args[i] = value (c, node->args[i], ANYWHERE);
  if (node->kind != FRAY_NODE_CALL)
    row = args[0].row;
  if (node->kind == FRAY_NODE_METHOD)
    function = row ? fray_kind_method (row->kind, node->data) : NULL;
  if (!function && is_worth_a_switch (c, node))
    return switch_on_row (c, node, args, use);
  if (!function)
    return emit_call (c, FRAY_DO_METHOD, node, args, use->want,
                      fray_program_methods (c->program, node->data));
  if (function->cost == 0 && !c->program->observed)
    return inline_call (c, function, args, use);
  return emit_call (c, FRAY_DO_CALL, node, args, use->want, fray_program_code (c->program, function, row));
}

static gboolean
fold (FrayOperation op, double a, double b, double *result)
{
  switch (op) {
  case FRAY_OP_ADD:
    *result = a + b;
    break;
  case FRAY_OP_SUBTRACT:
    *result = a - b;
    break;
  case FRAY_OP_MULTIPLY:
    *result = a * b;
    break;
  case FRAY_OP_DIVIDE:
    *result = b != 0 ? a / b : NAN;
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
  Operand a = value (c, node->args[0], ANYWHERE),
          b = node->count > 1 ? value (c, node->args[1], ANYWHERE) : known (FRAY_NONE);
  double folded = 0;

  if (a.known && b.known && fold (node->op, a.cell.number, b.cell.number, &folded))
    return known (FRAY_NUMBER (folded));
  if (a.known && (op == FRAY_DO_ADD || op == FRAY_DO_MULTIPLY)) {
    Operand other = b;
    b = a;
    a = other;
  }
  if (op == FRAY_DO_POWER && b.known && b.cell.number == 2) {
    op = FRAY_DO_MULTIPLY;
    b = a = in_register (load (c, a));
  }
  if (op == FRAY_DO_SUBTRACT && b.known) {
    op = FRAY_DO_ADD;
    b.cell.number = -b.cell.number;
  }
  gboolean by_constant =
    b.known && (op == FRAY_DO_ADD || op == FRAY_DO_MULTIPLY || (op == FRAY_DO_DIVIDE && b.cell.number != 0));
  guint left = load (c, a), right = by_constant ? 0 : load (c, b), result = destination (c, want);
  emit_on (c, by_constant ? op + 1 : op, node, result, left, right)->constant = b.cell;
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

static const void *
operation_data (Compiler *c, const FrayNode *node)
{
  switch (node->op) {
  case FRAY_OP_HELD:
    return fray_program_class (c->program, node->data);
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

static Operand
by_branching (Compiler *c, const FrayNode *node, int want)
{
  guint result = destination (c, want);
  Label no = { 0 }, end = { 0 };
  FrayNode plain = *node;

  /* The copy keeps branch() from asking for the value again. It emits nothing that refers to the copy. */
  plain.watch = 0;
  branch (c, &plain, FALSE, &no);
  move (c, known (FRAY_WHOLE (TRUE)), result);
  jump (c, &end);
  place (c, &no);
  move (c, known (FRAY_NONE), result);
  place (c, &end);
  return in_register (result);
}

static Operand
compile_operation (Compiler *c, const FrayNode *node, int want)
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

  if (node->op == FRAY_OP_IS || node->op == FRAY_OP_HEARD)
    return by_branching (c, node, want);
  if (node->op == FRAY_OP_POWER || (node->op >= FRAY_OP_ADD && node->op <= FRAY_OP_MAXIMUM))
    return compile_arithmetic (c, node, op, want);
  for (guint i = 0; i < node->count; i++)
    in[i] = register_of (c, node->args[i]);
  guint result = destination (c, want);
  const void *data = operation_data (c, node);
  if (node->op == FRAY_OP_HELD)
    in[1] = node->type.base >= FRAY_BASE_CARD ? 2 : 0;
  FrayInstruction *instruction = emit (c, op, node, result);
  for (guint i = 0; i < G_N_ELEMENTS (in); i++)
    instruction->in[i] = in[i];
  instruction->data = data;
  if (op == FRAY_DO_FINISH || op == FRAY_DO_NO_RESULT)
    c->live = FALSE;
  return in_register (result);
}

static Operand
get (Compiler *c, const FrayNode *node, Operand object, guint position, int want)
{
  /* The battle and the rows' prototypes never move. */
  gboolean fixed = object.known && object.cell.bits;
  guint from = fixed ? 0 : load (c, object), result = destination (c, want);
  emit_on (c, fixed ? FRAY_DO_GET_GLOBAL : FRAY_DO_GET, node, result, from, 0)->number =
    (int) (position + (fixed ? (guint32) object.cell.bits : 0));
  return in_register (result);
}

static Operand
compile_stat (Compiler *c, const FrayNode *node, int want)
{
  const FrayStat *stat = node->data;
  const FrayBoundStat *bound = &c->program->stats[stat->index];
  Operand owner = value (c, node->args[0], ANYWHERE);
  guint result = destination (c, want);
  Label end = { 0 };

  if (stat->hidden >= 0)
    aim (c, emit_on (c, FRAY_DO_UNLESS_VISIBLE, node, result, load (c, owner), stat->hidden), &end);
  if (stat->formula) {
    emit_call (c, FRAY_DO_CALL, node, &owner, (int) result, bound->formula);
  } else if (bound->modified && !node->op && stat->pool == node->index) {
    FrayInstruction *read = emit_on (c, FRAY_DO_GET_MODIFIED, node, result, load (c, owner), 0);
    read->number = (int) stat->position + node->index;
    read->constant.bits = FRAY_MASK_BIT (stat->index);
  } else {
    get (c, node, owner, stat->position + node->index, (int) result);
  }
  place (c, &end);
  return in_register (result);
}

static Operand
literal (Compiler *c, FrayCell cell, const FrayNode *node)
{
  Operand operand = known (cell);
  if (node && node->kind == FRAY_NODE_ROW)
    operand.row = fray_program_row (c->program, node->data);
  return operand;
}

static Operand
compile_member (Compiler *c, const FrayNode *node, int want)
{
  Operand thing = value (c, node->args[0], ANYWHERE);
  const FrayMemberEntry *column = fray_program_members (c->program, node->data);

  if (thing.row && column[thing.row->index].position == 0)
    return known (column[thing.row->index].value);
  if (thing.row && column[thing.row->index].position > 0)
    return get (c, node, thing, column[thing.row->index].position, want);
  guint from = load (c, thing), result = destination (c, want);
  emit_on (c, FRAY_DO_GET_MEMBER, node, result, from, 0)->data = column;
  return in_register (result);
}

static Operand
compile_named (Compiler *c, const FrayNode *node, int want)
{
  const FraySymbol *symbol = node->data;
  guint position = fray_program_named (c->program, symbol->type.base, symbol->name);

  if (position)
    return get (c, node, known (FRAY_REFERENCE (FRAY_BATTLE_OFFSET)), position, want);
  emit (c, FRAY_DO_MISSING, node, 0);
  return known (FRAY_NONE);
}

static Operand
compile_if (Compiler *c, const FrayNode *node, int want)
{
  gboolean valued = !FRAY_IS (node->type, VOID);
  guint result = valued ? destination (c, want) : 0;
  Label other = { 0 }, end = { 0 };

  if (node->count == 3 && !c->program->observed && only_observes (node->args[2])) {
    branch (c, node->args[0], FALSE, &end);
    statement (c, node->args[1]);
    place (c, &end);
    return known (FRAY_NONE);
  }
  if (node->count == 2 && node->args[1]->kind == FRAY_NODE_BREAK &&
      c->body->cleanups == c->body->loop_cleanups) {
    branch (c, node->args[0], TRUE, c->body->loop_end);
    return known (FRAY_NONE);
  }
  branch (c, node->args[0], FALSE, &other);
  for (guint i = 1; i < node->count; i++) {
    if (i == 2) {
      jump (c, &end);
      place (c, &other);
    }
    if (c->live && valued)
      into (c, node->args[i], result);
    else if (c->live)
      statement (c, node->args[i]);
  }
  place (c, &other);
  place (c, &end);
  return in_register (result);
}

/* Compiles a loop's body, which begins here, and gives that position. */
static int
loop_body (Compiler *c, const FrayNode *body, Label *end)
{
  Body outer = *c->body;
  int top = (int) c->out->len;

  c->labelled = c->out->len;
  c->body->loop_end = end;
  c->body->loop_cleanups = c->body->cleanups;
  statement (c, body);
  *c->body = outer;
  return top;
}

static void
compile_loop (Compiler *c, const FrayNode *node)
{
  Label end = { 0 };
  int top = loop_body (c, node->args[0], &end);
  FrayInstruction *again = emit (c, FRAY_DO_LOOP, node, 0);

  again->number = top - ((int) c->out->len - 1);
  again->constant.bits = node->index;
  c->live = FALSE;
  place (c, &end);
}

static void
compile_each (Compiler *c, const FrayNode *node)
{
  guint list = load (c, keep (c, value (c, node->args[0], ANYWHERE), FALSE)), index = temporary (c),
        member = temporary (c);
  Label end = { 0 };

  c->body->locals[node->index] = in_register (member);
  aim (c, emit_on (c, FRAY_DO_EACH_BEGIN, node, member, list, index), &end)->constant.bits =
    (guint64) node->number;
  int top = loop_body (c, node->args[1], &end);
  FrayInstruction *next = emit_on (c, FRAY_DO_EACH_NEXT, node, member, list, index);
  next->number = top - ((int) c->out->len - 1);
  place (c, &end);
}

static void
compile_notify (Compiler *c, const FrayNode *node)
{
  guint listeners = register_of (c, node->args[0]), record = register_of (c, node->args[1]),
        index = temporary (c), result = temporary (c);
  Label end = { 0 };

  move (c, known (FRAY_NONE), index);
  FrayInstruction *next = aim (c, emit_on (c, FRAY_DO_NOTIFY, node, result, listeners, record), &end);
  next->in[2] = index;
  next->in[3] = temporary (c);
  emit (c, FRAY_DO_JUMP, NULL, 0)->number = -1;
  place (c, &end);
}

static void
compile_action (Compiler *c, const FrayNode *node)
{
  guint actor = register_of (c, node->args[0]), thing = register_of (c, node->args[1]),
        targets = register_of (c, node->args[2]);
  /* Three registers keep the actor, cause and mark of the action around this one. */
  guint saved = temporary (c);
  temporary (c);
  temporary (c);
  FrayInstruction *begin = emit_on (c, FRAY_DO_ACTION_BEGIN, node, saved, actor, thing);
  begin->in[2] = targets;
  begin->data = node->data;
  protect (c, node, node->args[3], saved);
}

static Operand
compile_text (Compiler *c, const FrayNode *node, int want)
{
  guint result = destination (c, want), first = c->next;
  Label end = { 0 };

  if (!node->op)
    aim (c, emit (c, FRAY_DO_GUARD, node, result), &end);
  for (guint i = 0; i < node->count; i++)
    into (c, node->args[i], temporary (c));
  emit_on (c, FRAY_DO_TEXT, node, result, first, 0);
  place (c, &end);
  return in_register (result);
}

static void
compile_observed (Compiler *c, const FrayNode *node)
{
  Label end = { 0 };
  if (!c->program->observed)
    return;
  aim (c, emit (c, FRAY_DO_UNLESS_OBSERVED, node, 0), &end);
  statement (c, node->args[0]);
  place (c, &end);
}

static void
compile_statement (Compiler *c, const FrayNode *node)
{
  Body *body = c->body;
  guint record = 0, stored = 0;

  switch (node->kind) {
  case FRAY_NODE_LET:
    body->locals[node->index] =
      keep (c, value (c, node->args[0], ANYWHERE), body->function->assigned->data[node->index]);
    break;
  case FRAY_NODE_ASSIGN:
    into (c, node->args[0], body->locals[node->index].reg);
    break;
  case FRAY_NODE_STORE:
    record = register_of (c, node->args[0]);
    stored = register_of (c, node->args[1]);
    emit_on (c, FRAY_DO_PUT, node, 0, record, stored)->number = node->index;
    break;
  case FRAY_NODE_LOOP:
    compile_loop (c, node);
    break;
  case FRAY_NODE_EACH:
    compile_each (c, node);
    break;
  case FRAY_NODE_BREAK:
    unwind (c, body->loop_cleanups, 0);
    jump (c, body->loop_end);
    break;
  case FRAY_NODE_RETURN:
    compile_return (c, node);
    break;
  case FRAY_NODE_NOTIFY:
    compile_notify (c, node);
    break;
  case FRAY_NODE_ACTION:
    compile_action (c, node);
    break;
  case FRAY_NODE_ENTER:
    trace (c, FRAY_NOTE_CALL, node, 1);
    G_GNUC_FALLTHROUGH;
  case FRAY_NODE_FINALLY:
    protect (c, node, node->args[0], 0);
    break;
  case FRAY_NODE_LINE:
    trace (c, FRAY_NOTE_LINE, node, 0);
    break;
  default:
    compile_observed (c, node);
    break;
  }
}

static Operand
unwatched_value (Compiler *c, const FrayNode *node, int want)
{
  switch (node->kind) {
  case FRAY_NODE_NUMBER:
  case FRAY_NODE_WHOLE:
  case FRAY_NODE_ROW:
    return literal (c, fray_program_literal (c->program, node), node);
  case FRAY_NODE_CONSTANT:
    return known (fray_program_constant (c->program, node->data));
  case FRAY_NODE_BATTLE:
    return known (FRAY_REFERENCE (FRAY_BATTLE_OFFSET));
  case FRAY_NODE_NAMED:
    return compile_named (c, node, want);
  case FRAY_NODE_LOCAL:
    return c->body->locals[node->index];
  case FRAY_NODE_FIELD:
    return get (c, node, value (c, node->args[0], ANYWHERE), node->index, want);
  case FRAY_NODE_STAT:
    return compile_stat (c, node, want);
  case FRAY_NODE_MEMBER:
    return compile_member (c, node, want);
  case FRAY_NODE_OP:
    return compile_operation (c, node, want);
  case FRAY_NODE_COMPARE:
  case FRAY_NODE_AND:
  case FRAY_NODE_OR:
  case FRAY_NODE_NOT:
    return by_branching (c, node, want);
  case FRAY_NODE_IF:
    return compile_if (c, node, want);
  case FRAY_NODE_CALL:
  case FRAY_NODE_METHOD:
  case FRAY_NODE_INHERITED:
    return compile_call (c, node, &(Use){ want });
  case FRAY_NODE_TEXT:
    return compile_text (c, node, want);
  case FRAY_NODE_BLOCK:
    for (guint i = 0; i + 1 < node->count; i++)
      statement (c, node->args[i]);
    return node->count > 0 ? value (c, node->args[node->count - 1], want) : known (FRAY_NONE);
  default:
    compile_statement (c, node);
    return known (FRAY_NONE);
  }
}

static Operand
value (Compiler *c, const FrayNode *node, int want)
{
  if (!c->program->observed)
    return FRAY_IS (node->type, TEXT) ? known (FRAY_NONE) : unwatched_value (c, node, want);
  Operand operand = unwatched_value (c, node, want);
  if (node->watch)
    trace (c, FRAY_NOTE_VALUE, node, load (c, operand));
  return operand;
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
  Operand a = value (c, node->args[0], ANYWHERE), b = value (c, node->args[1], ANYWHERE);

  if (a.known && b.known) {
    if (node->index ? holds (how, a.cell.number, b.cell.number) : holds (how, a.cell.bits != b.cell.bits, 0))
      jump (c, label);
    return;
  }
  guint left = load (c, a), right = node->index && b.known ? 0 : load (c, b);
  FrayOpcode op = node->index ? (b.known ? FRAY_DO_IF_EQ_K : FRAY_DO_IF_EQ) + how : FRAY_DO_IF_SAME + how;
  aim (c, emit_on (c, op, NULL, 0, left, right), label)->constant = b.cell;
}

static void
branch_on_class (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  const guint8 *column = fray_program_class (c->program, node->data);
  Operand subject = value (c, node->args[0], ANYWHERE);

  if (subject.row || !memchr (column, TRUE, c->program->rows->len)) {
    if (column[subject.row ? subject.row->index : 0] == when)
      jump (c, label);
    return;
  }
  aim (c, emit_on (c, when ? FRAY_DO_IF_IS : FRAY_DO_IF_IS_NOT, NULL, 0, load (c, subject), 0), label)->data =
    column;
}

/* Jumps to @label if @node's truth is @when, and otherwise falls through. */
static void
branch (Compiler *c, const FrayNode *node, gboolean when, Label *label)
{
  gboolean watched = c->program->observed && node->watch;
  FrayNodeKind kind = watched ? FRAY_NODE_LOCAL : node->kind;
  guint mark = c->next;
  Label skip = { 0 };

  if (kind == FRAY_NODE_NOT) {
    branch (c, node->args[0], !when, label);
  } else if (kind == FRAY_NODE_AND || kind == FRAY_NODE_OR) {
    gboolean decisive = kind == FRAY_NODE_OR;
    branch (c, node->args[0], decisive, decisive == when ? label : &skip);
    branch (c, node->args[1], when, label);
  } else if (kind == FRAY_NODE_COMPARE) {
    branch_on_comparison (c, node, when, label);
  } else if (kind == FRAY_NODE_OP && node->op == FRAY_OP_IS) {
    branch_on_class (c, node, when, label);
  } else if (kind == FRAY_NODE_OP && node->op == FRAY_OP_HEARD) {
    guint bit = c->program->hook_bits[((const FrayRecord *) node->data)->index];
    if (bit)
      aim (c, emit (c, when ? FRAY_DO_IF_HEARD : FRAY_DO_IF_UNHEARD, NULL, 0), label)->constant.bits =
        FRAY_MASK_BIT (bit);
    else if (!when)
      jump (c, label);
  } else if (kind == FRAY_NODE_BLOCK && node->count > 0) {
    for (guint i = 0; i + 1 < node->count; i++)
      statement (c, node->args[i]);
    branch (c, node->args[node->count - 1], when, label);
  } else if (kind == FRAY_NODE_CALL || kind == FRAY_NODE_METHOD || kind == FRAY_NODE_INHERITED) {
    Use use = { ANYWHERE, label, when };
    Operand truth = compile_call (c, node, &use);
    if (use.label)
      branch_on_value (c, truth, when, label);
  } else {
    branch_on_value (c, value (c, node, ANYWHERE), when, label);
  }
  place (c, &skip);
  c->next = mark;
}

/* A jump to a jump, to a loop's turn or to a return becomes that instruction. */
static void
shorten_jumps (GArray *out)
{
  for (guint i = out->len; i-- > 0;) {
    FrayInstruction *jump = &g_array_index (out, FrayInstruction, i);
    int distance = jump->number;
    if (jump->op != FRAY_DO_JUMP || distance < 0)
      continue;
    const FrayInstruction *target = jump + distance;
    if (target->op != FRAY_DO_JUMP && target->op != FRAY_DO_LOOP && target->op != FRAY_DO_RETURN)
      continue;
    *jump = *target;
    jump->number += distance;
  }
}

void
fray_compile (FrayProgram *program, FrayCode *code)
{
  const FrayFunction *function = code->function;
  g_autofree Operand *locals = g_new0 (Operand, function->assigned->len + 1);
  Body body = { function, locals };
  Compiler compiler = { program, code, g_array_new (FALSE, FALSE, sizeof (FrayInstruction)), &body, 1, TRUE };

  for (guint i = 0; i < function->signature.count; i++)
    locals[i] = (Operand){ .reg = temporary (&compiler), .may_change = function->assigned->data[i] };
  if (function->has_self)
    locals[0].row = code->row;
  statement (&compiler, function->body);
  emit (&compiler, FRAY_DO_RETURN, NULL, 0);
  shorten_jumps (compiler.out);
  code->instructions = (FrayInstruction *) g_array_free (compiler.out, FALSE);
  g_ptr_array_add (program->memory, code->instructions);
}
