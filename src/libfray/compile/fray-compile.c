/* Compiles statements and values, with a case for each kind of node. fray-compiler-private.h explains how the
 * compiler works. */
#include "check/fray-masked-reads.h"
#include "check/fray-trail-plan.h"
#include "compile/fray-compiler-private.h"

static void
compile_into (Compiler *c, const FrayNode *node, guint reg)
{
  guint mark = c->next;
  fray_emit_move (c, fray_compile_value (c, node, (int) reg), reg);
  c->next = mark;
}

void
fray_compile_statement (Compiler *c, const FrayNode *node)
{
  guint mark = c->next;
  fray_compile_value (c, node, ANYWHERE);
  if (node->kind != FRAY_NODE_LET)
    c->next = mark;
}

static void
trace (Compiler *c, FrayNoteKind kind, const FrayNode *node, guint reg)
{
  if (c->program->observed)
    fray_emit_on (c, FRAY_DO_TRACE, node, 0, reg, kind)->data = c->code;
}

static FrayInstruction *
emit_trail (Compiler *c, FrayTrailStep step, const FrayNode *node, guint result, guint operand)
{
  FrayInstruction *instruction = fray_emit_on (c, FRAY_DO_TRAIL, node, result, operand, 0);

  instruction->number = step;
  return instruction;
}

/* A step whose result is of no use. */
static FrayInstruction *
emit_trail_note (Compiler *c, FrayTrailStep step, const FrayNode *node, guint operand)
{
  return emit_trail (c, step, node, fray_emit_temporary (c), operand);
}

static void
run_cleanup (Compiler *c, const Cleanup *cleanup, guint result)
{
  if (cleanup->restores_trail) {
    emit_trail (c, FRAY_TRAIL_RESTORE, cleanup->node, cleanup->reg, cleanup->reg);
    return;
  }
  if (cleanup->node->kind == FRAY_NODE_ENTER)
    trace (c, FRAY_NOTE_RETURN, cleanup->node, result);
  else if (cleanup->node->kind == FRAY_NODE_ACTION)
    fray_emit_on (c, cleanup->plain ? FRAY_DO_USE_END : FRAY_DO_ACTION_END, cleanup->node, 0, cleanup->reg, 0)
      ->data = cleanup->node->data;
  else
    fray_compile_statement (c, cleanup->node->args[1]);
  if (cleanup->node->kind == FRAY_NODE_ACTION)
    cut_pools (c, cleanup->node);
}

/* A return or a break leaves nodes that have something to do at their end, such as an action. Their clean-ups
 * are compiled again at each way out, innermost first, so the machine needs nothing like exceptions. */
static void
unwind (Compiler *c, const Cleanup *until, guint result)
{
  for (const Cleanup *cleanup = c->body->cleanups; cleanup != until; cleanup = cleanup->outer)
    run_cleanup (c, cleanup, result);
}

static void
compile_with_cleanup (Compiler *c, const FrayNode *node, const FrayNode *body, guint reg, gboolean plain)
{
  Cleanup cleanup = { node, reg, c->body->cleanups, plain };
  c->body->cleanups = &cleanup;
  fray_compile_statement (c, body);
  c->body->cleanups = cleanup.outer;
  run_cleanup (c, &cleanup, 0);
}

/* In an inlined rule, a return is a jump to its end. */
static void
compile_return (Compiler *c, const FrayNode *node)
{
  Body *body = c->body;
  guint result = body->end ? body->result : 0;

  if (node->count > 0 && body->end)
    compile_into (c, node->args[0], result);
  else if (node->count > 0)
    result = register_of (c, node->args[0]);
  unwind (c, NULL, result);
  if (body->end)
    fray_emit_jump (c, body->end);
  else
    fray_emit_on (c, FRAY_DO_RETURN, node, 0, result, 0);
  c->live = FALSE;
}

static Operand
compile_field (Compiler *c, const FrayNode *node, Operand object, guint position, int want)
{
  /* The battle and the rows' prototypes never move. */
  gboolean fixed = object.known && object.cell.bits;
  guint from = fixed ? 0 : fray_emit_load (c, object);
  guint result = fray_emit_destination (c, want);

  if (fixed)
    fray_emit (c, FRAY_DO_GET_GLOBAL, node, result)->number = (int) ((guint32) object.cell.bits + position);
  else
    fray_emit_on (c, FRAY_DO_GET, node, result, from, 0)->number = (int) position;
  return in_register (result);
}

static Operand
compile_stat (Compiler *c, const FrayNode *node, int want)
{
  const FrayStat *stat = node->data;
  const FrayBoundStat *bound = &c->program->stats[stat->index];
  Operand owner = fray_compile_value (c, node->args[0], ANYWHERE);
  guint result = fray_emit_destination (c, want);
  Label end = { 0 };

  if (stat->hidden >= 0)
    fray_emit_aim (
      c, fray_emit_on (c, FRAY_DO_UNLESS_VISIBLE, node, result, fray_emit_load (c, owner), stat->hidden),
      &end);
  if (stat->formula) {
    fray_emit_call (c, FRAY_DO_CALL, node, &owner, (int) result, bound->formula);
  } else if (bound->modified && !node->op && stat->pool == node->index) {
    guint unmodified = node->count > 1 ? register_of (c, node->args[1]) : 0;
    FrayInstruction *read =
      fray_emit_on (c, FRAY_DO_GET_MODIFIED, node, result, fray_emit_load (c, owner), unmodified);
    read->number = (int) stat->position + node->index;
    read->constant.bits = FRAY_MASK_BIT (stat->index);
  } else {
    compile_field (c, node, owner, stat->position + node->index, (int) result);
  }
  fray_emit_place (c, &end);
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
  Operand thing = fray_compile_value (c, node->args[0], ANYWHERE);
  const FrayMemberEntry *column = fray_program_members (c->program, node->data);

  if (thing.row && column[thing.row->index].position == 0)
    return known (column[thing.row->index].value);
  if (thing.row && column[thing.row->index].position > 0)
    return compile_field (c, node, thing, column[thing.row->index].position, want);
  guint from = fray_emit_load (c, thing), result = fray_emit_destination (c, want);
  fray_emit_on (c, FRAY_DO_GET_MEMBER, node, result, from, 0)->data = column;
  return in_register (result);
}

/* A stat or an effect may refer to a card that a strategy must not see. */
static Operand
blank_unseen (Compiler *c, const FrayNode *node, Operand read)
{
  gboolean may_be_cards =
    (node->type.base == FRAY_BASE_CARD || node->type.base == FRAY_BASE_THING) && node->type.depth <= 1;

  if (may_be_cards && c->program->has_secrets && !read.known)
    fray_emit_on (c, FRAY_DO_BLANK_UNSEEN, node, read.reg, read.reg, 0);
  return read;
}

static Operand
compile_named (Compiler *c, const FrayNode *node, int want)
{
  const FraySymbol *symbol = node->data;
  guint position = fray_program_named (c->program, symbol->type.base, symbol->name);

  if (position)
    return compile_field (c, node, known (FRAY_THE_BATTLE), position, want);
  fray_emit (c, FRAY_DO_MISSING, node, 0);
  return known (FRAY_NONE);
}

static Operand
compile_if (Compiler *c, const FrayNode *node, int want)
{
  gboolean valued = !FRAY_IS (node->type, VOID);
  guint result = valued ? fray_emit_destination (c, want) : 0;
  Label other = { 0 }, end = { 0 };

  if (fray_is_target_check (c, node)) {
    fray_compile_target_check (c, node);
    return known (FRAY_NONE);
  }
  if (node->count == 3 && !c->program->observed && only_observes (node->args[2])) {
    fray_compile_branch (c, node->args[0], FALSE, &end);
    fray_compile_statement (c, node->args[1]);
    fray_emit_place (c, &end);
    return known (FRAY_NONE);
  }
  if (node->count == 2 && node->args[1]->kind == FRAY_NODE_BREAK &&
      c->body->cleanups == c->body->loop_cleanups) {
    fray_compile_branch (c, node->args[0], TRUE, c->body->loop_end);
    return known (FRAY_NONE);
  }
  guint start = c->out->len;
  gboolean live = c->live;
  fray_compile_branch (c, node->args[0], FALSE, &other);
  /* A test that is decided already leaves no code, or one jump. */
  gboolean always = c->out->len == start, never = c->out->len == start + 1 && other.last && !c->live;
  if (live && valued && node->count == 3 && (always || never) && !c->program->observed) {
    fray_emit_place (c, &other);
    return fray_emit_keep (c, fray_compile_value (c, node->args[always ? 1 : 2], (int) result), FALSE);
  }
  for (guint i = 1; i < node->count; i++) {
    if (i == 2) {
      fray_emit_jump (c, &end);
      fray_emit_place (c, &other);
    }
    if (c->live && valued)
      compile_into (c, node->args[i], result);
    else if (c->live)
      fray_compile_statement (c, node->args[i]);
  }
  fray_emit_place (c, &other);
  fray_emit_place (c, &end);
  return in_register (result);
}

/* Compiles the body of @loop, which begins here, and gives that position. */
static int
loop_body (Compiler *c, const FrayNode *loop, Label *end)
{
  Body outer = *c->body;
  Label turn_end = { 0 };
  int top = (int) c->out->len;

  c->labelled = c->out->len;
  c->body->loop = loop;
  c->body->loop_end = end;
  c->body->turn_end = &turn_end;
  c->body->loop_cleanups = c->body->cleanups;
  if (loop->kind != FRAY_NODE_EACH || !fray_compile_turn_by_row (c, loop))
    fray_compile_statement (c, loop->args[loop->count - 1]);
  fray_emit_place (c, &turn_end);
  *c->body = outer;
  return top;
}

static void
compile_continue (Compiler *c)
{
  const Body *body = c->body;

  unwind (c, body->loop_cleanups, 0);
  /* The body of such a loop ends by showing the loop's own line again, and the jump skips that. */
  if (body->loop->kind == FRAY_NODE_LOOP)
    trace (c, FRAY_NOTE_LINE, body->loop, 0);
  fray_emit_jump (c, body->turn_end);
}

static void
compile_loop (Compiler *c, const FrayNode *node)
{
  Label end = { 0 };
  int top = loop_body (c, node, &end);
  FrayInstruction *again = fray_emit (c, FRAY_DO_LOOP, node, 0);

  again->number = top - ((int) c->out->len - 1);
  again->constant.bits = node->index;
  c->live = FALSE;
  fray_emit_place (c, &end);
}

static void
compile_each (Compiler *c, const FrayNode *node)
{
  /* The body may assign to the variable that the list came from. */
  Operand kept = fray_emit_keep (c, fray_compile_value (c, node->args[0], ANYWHERE), FALSE);
  guint list = fray_emit_load (c, kept);
  guint index = fray_emit_temporary (c);
  guint member = fray_emit_temporary (c);
  Label end = { 0 };

  c->body->locals[node->index] = in_register (member);
  fray_compile_gathering_start (c, node);
  fray_emit_aim (c, fray_emit_on (c, FRAY_DO_EACH_BEGIN, node, member, list, index), &end)->constant.bits =
    (guint64) node->number;
  int top = loop_body (c, node, &end);
  FrayInstruction *next = fray_emit_on (c, FRAY_DO_EACH_NEXT, node, member, list, index);
  next->number = top - ((int) c->out->len - 1);
  fray_emit_place (c, &end);
}

/* NOTIFY calls one trigger each time that it runs, so a jump back to it makes the loop. */
static void
compile_notify (Compiler *c, const FrayNode *node)
{
  guint listeners = register_of (c, node->args[0]), record = register_of (c, node->args[1]),
        index = fray_emit_temporary (c), result = fray_emit_temporary (c);
  Label end = { 0 };

  fray_emit_move (c, known (FRAY_NONE), index);
  FrayInstruction *next =
    fray_emit_aim (c, fray_emit_on (c, FRAY_DO_NOTIFY, node, result, listeners, record), &end);
  next->in[2] = index;
  next->in[3] = fray_emit_temporary (c);
  fray_emit (c, FRAY_DO_JUMP, NULL, 0)->number = -1;
  fray_emit_place (c, &end);
}

static void
compile_action (Compiler *c, const FrayNode *node)
{
  const FrayActionHead *action = node->data;
  guint actor = register_of (c, node->args[0]);
  Operand used = fray_compile_value (c, node->args[1], ANYWHERE);
  guint thing = fray_emit_load (c, used), targets = register_of (c, node->args[2]);
  gboolean plain = !c->program->tells_results && action->is_use && !action->quiet && !action->triggered &&
                   used.row && used.row->base < FRAY_BASE_EFFECT && used.row->index <= G_MAXUINT16;
  /* Three registers keep the actor, cause and mark of the action around this one. */
  guint saved = fray_emit_temporary (c);
  fray_emit_temporary (c);
  fray_emit_temporary (c);
  FrayInstruction *begin =
    fray_emit_on (c, plain ? FRAY_DO_USE_BEGIN : FRAY_DO_ACTION_BEGIN, node, saved, actor, thing);
  begin->in[2] = targets;
  begin->in[3] = plain ? used.row->index : 0;
  begin->data = action;
  cut_pools (c, node);
  compile_with_cleanup (c, node, node->args[3], saved, plain);
}

static Operand
compile_text (Compiler *c, const FrayNode *node, int want)
{
  guint result = fray_emit_destination (c, want), first = c->next;
  Label end = { 0 };

  if (!node->op)
    fray_emit_aim (c, fray_emit (c, FRAY_DO_GUARD, node, result), &end);
  for (guint i = 0; i < node->count; i++)
    compile_into (c, node->args[i], fray_emit_temporary (c));
  fray_emit_on (c, FRAY_DO_TEXT, node, result, first, 0)->data = c->body->function;
  fray_emit_place (c, &end);
  return in_register (result);
}

static void
compile_observed (Compiler *c, const FrayNode *node)
{
  Label end = { 0 };
  gboolean was_in_result = c->in_result;

  if (c->program->held_secrets && node->args[0]->kind == FRAY_NODE_OP &&
      node->args[0]->op == FRAY_OP_OFFER_BEGIN) {
    fray_compile_statement (c, node->args[0]);
    return;
  }
  gboolean is_needed = node->index ? c->program->tells_results : c->program->observed;
  if (!is_needed)
    return;
  fray_emit_aim (c, fray_emit (c, FRAY_DO_UNLESS_OBSERVED, node, 0), &end);
  c->in_result = TRUE;
  fray_compile_statement (c, node->args[0]);
  c->in_result = was_in_result;
  fray_emit_place (c, &end);
}

static void
compile_statement (Compiler *c, const FrayNode *node)
{
  Body *body = c->body;
  guint record = 0, stored = 0;

  switch (node->kind) {
  case FRAY_NODE_LET:
    body->locals[node->index] = fray_emit_keep (c, fray_compile_value (c, node->args[0], ANYWHERE),
                                                body->function->assigned->data[node->index]);
    break;
  case FRAY_NODE_ASSIGN:
    compile_into (c, node->args[0], body->locals[node->index].reg);
    break;
  case FRAY_NODE_STORE:
    record = register_of (c, node->args[0]);
    stored = register_of (c, node->args[1]);
    if (c->program->trail_plan && g_hash_table_contains (c->program->trail_plan->writes, node))
      emit_trail_note (c, FRAY_TRAIL_WRITE, node, record);
    fray_emit_on (c, FRAY_DO_PUT, node, 0, record, stored)->number = node->index;
    if (node->op) {
      trace (c, FRAY_NOTE_VALUE, node, record);
      cut_pools (c, node);
    }
    break;
  case FRAY_NODE_LOOP:
    compile_loop (c, node);
    break;
  case FRAY_NODE_EACH:
    compile_each (c, node);
    break;
  case FRAY_NODE_BREAK:
    unwind (c, body->loop_cleanups, 0);
    fray_emit_jump (c, body->loop_end);
    break;
  case FRAY_NODE_CONTINUE:
    compile_continue (c);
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
    compile_with_cleanup (c, node, node->args[0], 0, FALSE);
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
compile_block (Compiler *c, const FrayNode *node, int want)
{
  guint i = 0;
  for (; i + 1 < node->count; i++) {
    fray_compile_statement (c, node->args[i]);
    if (node->args[i]->kind == FRAY_NODE_LET)
      i += fray_compile_by_row (c, node, i);
  }
  return i < node->count ? fray_compile_value (c, node->args[i], want) : known (FRAY_NONE);
}

static Operand
unwatched_value (Compiler *c, const FrayNode *node, int want)
{
  switch (node->kind) {
  case FRAY_NODE_NUMBER:
  case FRAY_NODE_WHOLE:
  case FRAY_NODE_ROW:
  case FRAY_NODE_LIST:
    return literal (c, fray_program_literal (c->program, node), node);
  case FRAY_NODE_CONSTANT:
    return known (fray_program_constant (c->program, node->data));
  case FRAY_NODE_BATTLE:
    return known (FRAY_THE_BATTLE);
  case FRAY_NODE_NAMED:
    return compile_named (c, node, want);
  case FRAY_NODE_LOCAL:
    return c->body->locals[node->index];
  case FRAY_NODE_FIELD:
    return compile_field (c, node, fray_compile_value (c, node->args[0], ANYWHERE), node->index, want);
  case FRAY_NODE_STAT:
    return blank_unseen (c, node, compile_stat (c, node, want));
  case FRAY_NODE_MEMBER:
    return blank_unseen (c, node, compile_member (c, node, want));
  case FRAY_NODE_OP:
    return fray_compile_operation (c, node, want);
  case FRAY_NODE_COMPARE:
  case FRAY_NODE_AND:
  case FRAY_NODE_OR:
  case FRAY_NODE_NOT:
    return fray_compile_flag (c, node, want);
  case FRAY_NODE_IF:
    return compile_if (c, node, want);
  case FRAY_NODE_CALL:
  case FRAY_NODE_METHOD:
  case FRAY_NODE_INHERITED:
    return fray_compile_call (c, node, &(Use){ want });
  case FRAY_NODE_TEXT:
    return compile_text (c, node, want);
  case FRAY_NODE_BLOCK:
    return compile_block (c, node, want);
  default:
    compile_statement (c, node);
    return known (FRAY_NONE);
  }
}

/* If a masked value is about to be read from @object, a viewer must read it from a copy. */
static Operand
mask (Compiler *c, const FrayNode *node, Operand object, int want)
{
  const FrayMaskedRead *masked =
    c->program->masked_reads ? g_hash_table_lookup (c->program->masked_reads, node) : NULL;

  if (!masked)
    return object;
  guint from = fray_emit_load (c, object), result = fray_emit_destination (c, want);
  fray_emit_on (c, FRAY_DO_MASK, node, result, from, 0)->data = masked;
  return in_register (result);
}

/* A `let` or a `set` of a variable that keeps, beside its value, the secrets that went into that. */
static void
compile_write_with_trail (Compiler *c, const FrayNode *node)
{
  guint saved = fray_emit_temporary (c);

  emit_trail (c, FRAY_TRAIL_SAVE, node, saved, 0);
  compile_statement (c, node);
  if (node->kind == FRAY_NODE_LET)
    c->body->locals[node->index].trail = saved;
  emit_trail (c, FRAY_TRAIL_RESTORE, node, c->body->locals[node->index].trail, saved);
}

/* Compiles @node with the notes that check/fray-trail-plan.h calls for. */
static Operand
value_with_trail (Compiler *c, const FrayNode *node, int want)
{
  const FrayTrailPlan *plan = c->program->trail_plan;
  const FrayNotedRead *read = g_hash_table_lookup (plan->reads, node);
  const FrayNotedRead *self = g_hash_table_lookup (plan->selves, node);
  gboolean has_trail = g_hash_table_contains (plan->variables, node);
  Cleanup scope = { node, .outer = c->body->cleanups };

  if (has_trail && node->kind != FRAY_NODE_LOCAL) {
    compile_write_with_trail (c, node);
    return known (FRAY_NONE);
  }
  if (g_hash_table_contains (plan->scopes, node)) {
    scope.restores_trail = TRUE;
    scope.reg = fray_emit_temporary (c);
    emit_trail (c, FRAY_TRAIL_SAVE, node, scope.reg, 0);
    c->body->cleanups = &scope;
  }
  if (self)
    emit_trail_note (c, FRAY_TRAIL_READ, node, fray_emit_load (c, c->body->locals[0]))->data = self;

  Operand operand = unwatched_value (c, node, want);
  if (has_trail)
    emit_trail_note (c, FRAY_TRAIL_ADD, node, operand.trail);
  if (read)
    emit_trail_note (c, FRAY_TRAIL_READ, node, fray_emit_load (c, operand))->data = read;
  if (scope.restores_trail) {
    c->body->cleanups = scope.outer;
    run_cleanup (c, &scope, 0);
  }
  return operand;
}

Operand
fray_compile_value (Compiler *c, const FrayNode *node, int want)
{
  if (FRAY_IS (node->type, TEXT) && !c->program->observed && !c->in_result)
    return known (FRAY_NONE);

  Operand operand =
    c->program->trail_plan ? value_with_trail (c, node, want) : unwatched_value (c, node, want);
  const FrayHeldSecret *secret = held_secret (c, node);
  if (secret && secret->is_look && !operand.known)
    fray_emit_on (c, FRAY_DO_SECRET, node, 0, operand.reg, 0)->data = secret;
  if (node->watch && c->program->observed)
    trace (c, FRAY_NOTE_VALUE, node, fray_emit_load (c, operand));
  return mask (c, node, operand, want);
}

void
fray_compile (FrayProgram *program, FrayCode *code)
{
  const FrayFunction *function = code->function;
  g_autofree Operand *locals = g_new0 (Operand, function->assigned->len + 1);
  Body body = { function, locals };
  Compiler compiler = { program, code, g_array_new (FALSE, FALSE, sizeof (FrayInstruction)), &body, 1, TRUE };

  for (guint i = 0; i < function->signature.count; i++)
    locals[i] =
      (Operand){ .reg = fray_emit_temporary (&compiler), .may_change = function->assigned->data[i] };
  if (function->has_self)
    locals[0].row = code->row;
  fray_compile_statement (&compiler, function->body);
  fray_emit (&compiler, FRAY_DO_RETURN, NULL, 0);
  if (!program->observed) {
    fray_shorten_jumps (program, compiler.out);
    fray_make_option_tables (program, compiler.out);
  }
  code->length = compiler.out->len;
  code->instructions = (FrayInstruction *) g_array_free (compiler.out, FALSE);
  code->is_constant = code->instructions[0].op == FRAY_DO_LOAD &&
                      code->instructions[1].op == FRAY_DO_RETURN &&
                      code->instructions[1].in[0] == code->instructions[0].result;
  g_ptr_array_add (program->memory, code->instructions);
}
