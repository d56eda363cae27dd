/* The interpreter: the loop that runs a program's instructions.
 *
 * It is a register machine. An instruction names the registers that it reads and the one that it writes, so
 * `let left = hp - amount` is one SUBTRACT, with no pushing or popping. Registers are cells of the battle's
 * stack, counted from the start of the current frame:
 *
 *     ... | the caller's registers | 0 | parameters | locals and temporaries | ...
 *                                    ^ base
 *
 * Register 0 always holds zero, which is also no, none and the empty list, so an operand that is left out
 * needs no instruction. A call starts the callee's frame just past the registers that the caller is using.
 *
 * A rule that calls another does not recur in C: it pushes a FrayFrame, and the same loop carries on. So all
 * of a running battle is in its own arrays. That is what lets it stop at a question, however deep in rules,
 * by simply returning; be copied there; and go on later. The one exception is fray_evaluate(), which runs the
 * loop again from inside an operation, for pure code only. Pure code asks no questions, so it never has to
 * stop.
 *
 * Small, common instructions are carried out here. The rest are operations: functions in the other files, all
 * called in the same way. Each instruction ends with its own indirect jump to the next, in place of a shared
 * `switch`, so that the processor can learn which usually follows which.
 *
 * No rule can hang a battle. Loops, calls and work on lists take from a budget of steps, which each round
 * renews, and the battle fails when it is spent. Straight-line code is free, since it must end. */
#include "vm/fray-past.h"
#include "vm/fray-short-cuts.h"
#include "vm/fray-tally-private.h"

#define LONG_ROUND 200 /* Steps. */

/* What a function returns to when the engine itself called it: its result goes to register 0 of a frame that
 * holds nothing else. */
static const FrayInstruction outermost[] = { { .op = FRAY_DO_CALL }, { .op = FRAY_DO_HALT } };

/* Pushes a frame whose registers begin at @base. This may move the stack. */
static inline void
push (FrayBattle *battle, const FrayInstruction *call, const FrayCode *code, guint base)
{
  FrayMachine *s = &battle->s;
  /* A fast program inlines the calls that cost nothing, so those must not count in an observed one. */
  guint depth = battle->frames[s->frames].depth + (code->cost > 0);
  guint end = base + battle->program->frame_size;

  s->pc = call;
  if (G_UNLIKELY (end > s->stack_used)) {
    fray_make_room (battle, FRAY_ARRAY_STACK, end);
    s->stack_used = end;
  }
  if (G_UNLIKELY (depth > FRAY_MAX_DEPTH))
    fray_fail_depth (battle);
  fray_make_room (battle, FRAY_ARRAY_FRAMES, s->frames + 2);
  fray_charge (battle, code->cost);
  battle->frames[++s->frames] = (FrayFrame){ call, code, s->base, depth };
  s->base = base;
  battle->stack[base] = FRAY_NONE;
}

/* Begins a call of @code from C, in a frame above the current one. fray_execute() runs it. */
void
fray_enter (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args)
{
  const FrayInstruction *from = battle->s.pc;

  battle->s.base += battle->program->frame_size;
  push (battle, from ? from : outermost, code, battle->s.base + 1);
  battle->frames[battle->s.frames].call = outermost;

  FrayCell *parameters = battle->stack + battle->s.base + 1;
  for (gsize i = 0; i < count; i++) {
    parameters[i] = args[i];
    __asm__(""); /* For so few, the call of memcpy() that the compiler would make of this is slower. */
  }
  battle->s.pc = code->instructions;
}

/* Runs @code nested in whatever is running: on the same stack and heap, above all that is there, and leaving
 * no trace in either. */
static inline FrayCell
evaluate (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args, FrayReader *read,
          void *data)
{
  FrayMachine *s = &battle->s;
  const FrayInstruction *pc = s->pc;
  guint base = s->base, top = s->top, floor = s->floor, collect_at = s->collect_at;

  if (G_UNLIKELY (s->nesting == FRAY_MAX_NESTING)) {
    battle->ran_away = TRUE;
    fray_fail (battle, "%s", _ ("a stat’s modifier depends on that stat; read it with base()"));
  }
  /* The collector cannot see the cells that the caller holds, so all that exists now must stay where it is.
   */
  s->floor = top;
  s->collect_at = MAX (collect_at, top + FRAY_FIRST_COLLECTION);
  s->nesting++;
  s->muted++;
  fray_enter (battle, code, count, args);
  FrayCell result = fray_execute (battle);
  s->pc = pc;
  if (read)
    read (battle, result, data);
  s->muted--;
  s->nesting--;

  /* Pure code keeps nothing that it made, so only its dead registers can still refer to any of it. */
  gboolean allocated = s->top != top;
  s->top = top;
  s->floor = floor;
  s->collect_at = collect_at;
  s->base = base;
  if (G_UNLIKELY (battle->has_borrowed))
    fray_memory_return_borrowed (battle);
  else if (allocated)
    fray_clear_dead_registers (battle);
  return result;
}

FrayCell
fray_evaluate (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args)
{
  return evaluate (battle, code, count, args, NULL, NULL);
}

void
fray_evaluate_and_read (FrayBattle *battle, const FrayCode *code, guint count, const FrayCell *args,
                        FrayReader *read, void *data)
{
  evaluate (battle, code, count, args, read, data);
}

G_NORETURN static void
fail_member (FrayBattle *battle, FrayCell thing, const char *name)
{
  fray_fail_with_advice (battle, _ ("Give it to that row, or to a base row that all such rows extend."),
                         _ ("“%s” has no “%s”"), fray_row_of (battle, thing)->kind->id, name);
}

/* The next of @listeners that still listens, as its thing, its holder and its hook's number; or NULL. */
static inline const FrayCell *
next_listener (const FrayBattle *battle, FrayCell listeners, FrayCell record, FrayCell *index,
               const FrayCode **code)
{
  while (index->bits < fray_count (battle, listeners) &&
         !FRAY_AT (battle, record)[FRAY_RECORD_CANCELLED].bits) {
    const FrayCell *listener = fray_items (battle, listeners) + index->bits;
    const FrayBoundHook *hook = &fray_row_of (battle, listener[0])->hooks[listener[2].bits];
    FrayCell zone = FRAY_AT (battle, listener[0])[FRAY_THING_ZONE];
    index->bits += 3;
    *code = hook->code;
    if (zone.bits && !fray_zone_of (battle, zone)->active)
      continue;
    if (FRAY_AT (battle, listener[0])[FRAY_THING_HOLDER].bits == listener[1].bits &&
        (hook->anywhere || FRAY_AT (battle, listener[1])[FRAY_FIGHTER_STANDING].bits) &&
        (!hook->holder_at || FRAY_AT (battle, record)[hook->holder_at].bits == listener[1].bits))
      return listener;
  }
  return NULL;
}

/* The loop keeps the program counter in `pc` and the current frame's registers in `r`, as locals that the C
 * compiler can keep in the processor's own registers. */
#define IN(n) (r[pc->in[n]])
#define OUT (r[pc->result])
/* After @distance may come OFTEN()s. */
#define GO(distance, ...)                                                                                    \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    pc += (distance);                                                                                        \
    __VA_ARGS__ goto *table[pc->op];                                                                         \
  }                                                                                                          \
  G_STMT_END
/* An instruction that often comes next. The processor learns a test for it better than the indirect jump. */
#define OFTEN(NAME)                                                                                          \
  if (pc->op == FRAY_DO_##NAME)                                                                              \
    goto do_##NAME;
#define NEXT GO (1)
#define JUMP_IF(test) BRANCH (test, , )
/* The same, with the OFTEN()s of each way. */
#define BRANCH(test, if_taken, if_not)                                                                       \
  if (test)                                                                                                  \
    GO (pc->number, if_taken);                                                                               \
  GO (1, if_not)
/* Anything that can fail, tell the observer or allocate must first say where it is. */
#define HERE (s->pc = pc)
/* Every live reference is in a register here, so the collector may run. */
#define SAFE_POINT                                                                                           \
  HERE;                                                                                                      \
  if (G_UNLIKELY (s->top > s->collect_at))                                                                   \
  fray_collect (battle)
/* The cells of an object; fails on none. */
#define OBJECT(cell)                                                                                         \
  (G_LIKELY ((cell).bits) ? heap + (guint32) (cell).bits : (HERE, fray_fail_none (battle), heap))
/* @quick is the result in plain doubles, which is right if it is whole. */
#define ARITHMETIC(quick, exact)                                                                             \
  number = (quick);                                                                                          \
  OUT.number = G_LIKELY (fray_is_small_whole (number)) ? number : (HERE, fray_finite (battle, exact))
#define SUM(a, b) ARITHMETIC ((a) + (b), fray_sum (RULES, a, b))
#define PRODUCT(a, b) ARITHMETIC ((a) * (b), fray_product (RULES, a, b))
#define QUOTIENT(a, b) ARITHMETIC ((a) / (b), fray_quotient (RULES, a, b))
#define AT(cell) (heap + (guint32) (cell).bits)
#define GLOBALS (heap + FRAY_BATTLE_OFFSET)
#define RULES (battle->program->rules)

/* clang-format off */
/* NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity) */
FrayCell
fray_execute (FrayBattle *battle)
{
  static const void *const labels[] = {
#define X(NAME, name, purity) &&do_##NAME,
    FRAY_OPERATIONS (X)
#undef X
#define X(NAME) &&do_##NAME,
    FRAY_INSTRUCTIONS (X)
#undef X
#define X(FIRST, SECOND) &&do_##FIRST##_THEN_##SECOND,
    FRAY_PAIRS (X)
#undef X
  };
  FrayMachine *const s = &battle->s;
  FrayCell *heap = battle->heap; /* Read again after anything that allocates. */
  FrayCell *r = battle->stack + s->base, *object = NULL;
  const FrayInstruction *pc = s->pc;
  const FrayCode *code = NULL;
  double number = 0;
  const void *const *table = labels;

  /* Hides where `table` points, so that it stays in a register and is not worked out for each jump. */
  __asm__ ("" : "+r" (table));
  GO (0);

#define X(NAME, name, purity) \
  do_##NAME: SAFE_POINT; OUT = fray_op_##name (battle, pc, r); heap = battle->heap; GO (1, OFTEN (IF_CLEAR));
  FRAY_OPERATIONS (X)
#undef X

/* Copying cells: between registers, from a constant, and from or to field `number` of an object. */
#define RUN_MOVE_CELL OUT = IN (0)
do_MOVE_CELL: RUN_MOVE_CELL; GO (1, OFTEN (IF_CLEAR));
#define RUN_LOAD OUT = pc->constant
do_LOAD: RUN_LOAD; NEXT;
#define RUN_GET OUT = OBJECT (IN (0))[pc->number]
do_GET: RUN_GET; GO (1, OFTEN (GET_THEN_IF_SAME) OFTEN (DIVIDE) OFTEN (MULTIPLY_K) OFTEN (EACH_BEGIN));
#define RUN_GET_GLOBAL OUT = heap[pc->number]
do_GET_GLOBAL: RUN_GET_GLOBAL; GO (1, OFTEN (MULTIPLY_K));
#define RUN_PUT OBJECT (IN (0))[pc->number] = IN (1)
do_PUT:
  RUN_PUT;
  GO (1, OFTEN (PUT) OFTEN (LOAD_THEN_PUT) OFTEN (GET_GLOBAL_THEN_LISTENERS) OFTEN (PUT_THEN_PUT));

/* A stat that some row modifies. The mask tells whether this fighter holds any such row. */
do_GET_MODIFIED:
  object = OBJECT (IN (0));
  HERE;
  if (object[FRAY_FIGHTER_MODIFIER_MASK].bits & pc->constant.bits && IN (0).bits != IN (1).bits)
    OUT = fray_stat_get (battle, IN (0), pc->node->data, pc->node->index);
  else
    OUT = object[pc->number];
  GO (1, OFTEN (MULTIPLY_K) OFTEN (DIVIDE));

/* A parameter of a thing whose row the compiler did not know. `data` has an entry for each row. */
do_GET_MEMBER: {
  object = OBJECT (IN (0));
  const FrayMemberEntry *entry = (const FrayMemberEntry *) pc->data + object[FRAY_THING_ROW].bits;
  if (G_UNLIKELY (entry->position < 0)) {
    HERE;
    fail_member (battle, IN (0), ((const FrayMember *) pc->node->data)->id);
  }
  OUT = entry->position ? object[entry->position] : entry->value;
  GO (1, OFTEN (MULTIPLY_K) OFTEN (DIVIDE));
}

/* Comes before the read of a hidden stat. If the viewer may not see it, skips the read and gives none. */
do_UNLESS_VISIBLE:
  if (G_LIKELY (!s->viewer.bits || !fray_stat_is_hidden_from (battle, IN (0), pc->in[1], s->viewer)))
    NEXT;
  s->read_a_secret = TRUE;
  OUT = FRAY_NONE;
  GO (pc->number);

/* Arithmetic. A name that ends in _K takes its right operand from the instruction. */
do_ADD: SUM (IN (0).number, IN (1).number); GO (1, OFTEN (EACH_NEXT) OFTEN (DIVIDE));
do_ADD_K: SUM (IN (0).number, pc->constant.number); GO (1, OFTEN (DIVIDE));
do_SUBTRACT: SUM (IN (0).number, -IN (1).number); NEXT;
#define RUN_MULTIPLY PRODUCT (IN (0).number, IN (1).number)
do_MULTIPLY: RUN_MULTIPLY; GO (1, OFTEN (GET_THEN_MULTIPLY) OFTEN (MULTIPLY_K) OFTEN (ADD));
do_MULTIPLY_K:
  PRODUCT (IN (0).number, pc->constant.number);
  GO (1, OFTEN (GET) OFTEN (GET_MODIFIED) OFTEN (GET_THEN_GET));
do_DIVIDE_K: QUOTIENT (IN (0).number, pc->constant.number); NEXT;
do_DIVIDE:
  if (G_UNLIKELY (IN (1).number == 0)) {
    HERE;
    fray_fail_with_advice (battle, _ ("Keep the divisor above 0, as in “a / max(b, 1)”, or test it first."),
                           "%s", _("division by zero"));
  }
  QUOTIENT (IN (0).number, IN (1).number);
  GO (1, OFTEN (NEAREST) OFTEN (LOAD_THEN_MINIMUM) OFTEN (RETURN));
#define RUN_NEGATE OUT.number = -IN (0).number
do_NEGATE: RUN_NEGATE; NEXT;
do_FLOOR: OUT.number = fray_floor (IN (0).number); NEXT;
do_CEILING: OUT.number = -fray_floor (-IN (0).number); NEXT;
do_NEAREST: OUT.number = fray_nearest (IN (0).number); GO (1, OFTEN (LOAD_THEN_MAXIMUM));
do_ABSOLUTE: OUT.number = fabs (IN (0).number); NEXT;
do_MINIMUM: OUT.number = MIN (IN (0).number, IN (1).number); NEXT;
do_MAXIMUM: OUT.number = MAX (IN (0).number, IN (1).number); NEXT;

/* A list is built by LIST_NEW, which makes room for it, then LIST_PUSH for each member, then LIST_END. */
#define RUN_LIST_COUNT OUT.number = fray_count (battle, IN (0))
do_LIST_COUNT: RUN_LIST_COUNT; NEXT;
do_LIST_FIRST: OUT = IN (0).bits ? *fray_items (battle, IN (0)) : FRAY_NONE; NEXT;
do_LIST_END:
  OUT = AT (IN (0))[FRAY_LIST_COUNT].bits > 0 ? IN (0) : FRAY_NONE;
  GO (1, OFTEN (LIST_SORT) OFTEN (LIST_JOIN));
#define RUN_LIST_PUSH \
  object = AT (IN (0)); \
  if (IN (1).bits || !pc->node->index) \
    object[FRAY_LIST_ITEMS + object[FRAY_LIST_COUNT].bits++] = IN (1)
do_LIST_PUSH: RUN_LIST_PUSH; NEXT;

/* A key that has no result is left for LOOK_UP, which comes next, to complain of. Otherwise that is skipped. */
do_LOOK_UP_GRID: {
  const FrayLookUpGrid *grid = pc->data;
  FrayCell result = grid->results[IN (0).bits * grid->columns + IN (1).bits];
  if (G_UNLIKELY (result.bits == FRAY_NO_RESULT.bits))
    NEXT;
  OUT = result;
  GO (pc->number, OFTEN (MULTIPLY) OFTEN (MULTIPLY_THEN_GET));
}

/* in[1] is the one field of the fighter that can list such a thing, or 0. */
#define RUN_HELD \
  object = OBJECT (IN (0)); \
  OUT = pc->in[1] ? find_in_list (battle, object[pc->in[1]], pc->data) : fray_held (battle, IN (0), pc->data)
do_HELD: RUN_HELD; NEXT;
do_SAME_THING: OUT.bits = fray_same_thing (battle, IN (0), IN (1)); NEXT;

/* A question: OFFER adds each option with its target, and ASK gets the answer. If that must come from
 * outside, the loop returns, and fray_ask_resume() later finishes the instruction. */
#define RUN_OFFER \
  if (G_UNLIKELY (s->offers >= battle->room[FRAY_ARRAY_OFFERS])) { \
    HERE; \
    fray_memory_grow (battle, FRAY_ARRAY_OFFERS, s->offers + 1); \
  } \
  battle->offers[s->offers++] = (FrayOffer){ IN (0), IN (1) }
do_OFFER: RUN_OFFER; NEXT;

/* RECALL_TARGET jumps past the check of a target that has been checked already, with the answer in OUT. */
do_FORGET_TARGETS: battle->target_checks.known = 0; NEXT;
do_RECALL_TARGET:
  if (!recall_target (battle, IN (0), &OUT))
    NEXT;
  GO (pc->number);
do_REMEMBER_TARGET: remember_target (battle, IN (0), IN (1)); NEXT;

/* The same two, where a loop over targets does no more than offer each that is allowed. They run the rest of
 * the loop's turn too: the IF_CLEAR that they lead to, the OFFER and the EACH_NEXT. */
do_REMEMBER_AND_OFFER:
  remember_target (battle, IN (0), IN (1));
  pc++;
  goto offer_target;
do_RECALL_AND_OFFER:
  if (!recall_target (battle, IN (0), &OUT))
    GO (1, OFTEN (IF_UNHEARD));
  pc += pc->number;
offer_target:
  if (G_UNLIKELY (s->offers >= battle->room[FRAY_ARRAY_OFFERS]))
    goto do_IF_CLEAR;
  battle->offers[s->offers] = (FrayOffer){ r[pc[1].in[0]], r[pc[1].in[1]] };
  s->offers += IN (0).bits != 0;
  pc += 2;
  object = AT (IN (0));
  if (IN (1).bits == object[FRAY_LIST_COUNT].bits)
    GO (1, OFTEN (JUMP));
  OUT = object[FRAY_LIST_ITEMS + IN (1).bits++];
  pc += pc->number;
  goto do_RECALL_AND_OFFER;

do_ASK:
  SAFE_POINT;
  if (battle->unattended && !battle->program->observed && fray_ask_draw_offer (battle, pc, r))
    GO (1, OFTEN (SWITCH));
  if (fray_ask_begin (battle, pc, r)) {
    if (!battle->unattended) {
      s->status = FRAY_BATTLE_WAITING;
      return FRAY_NONE;
    }
    fray_ask_decide (battle);
    if (fray_keeps_past (battle))
      fray_past_note (battle);
  }
  OUT = fray_ask_end (battle);
  heap = battle->heap;
  NEXT;

/* A change of a number that nothing counts and no modifier caps. */
#define ADJUST(amount) { \
    const FrayStat *stat = pc->node->data; \
    object = OBJECT (IN (0)) + pc->number; \
    double before = object->number; \
    number = before + (amount); \
    if (G_UNLIKELY (!fray_is_small_whole (number))) \
      number = (HERE, fray_stat_round (stat, fray_finite (battle, fray_sum (RULES, before, amount)))); \
    number = fray_stat_clamp (stat, number); \
    if (pc->in[2]) \
      number = MIN (number, object[1].number); \
    object->number = number; \
    SUM (object->number, -before); \
  }
#define RUN_ADJUST ADJUST (IN (1).number)
#define RUN_ADJUST_K ADJUST (pc->constant.number)
do_ADJUST: RUN_ADJUST; NEXT;
do_ADJUST_K: RUN_ADJUST_K; GO (1, OFTEN (EACH_NEXT));

/* A round with nothing to reset. It leaves a look at the cancellable to those after a long round. */
do_NEXT_ROUND:
  if (G_UNLIKELY (GLOBALS[FRAY_BATTLE_ROUND].number >= battle->last_round || s->action_depth > 0 ||
                  s->budget < FRAY_STEP_BUDGET - LONG_ROUND))
    goto do_ROUND;
  GLOBALS[FRAY_BATTLE_ROUND].number += 1;
  s->budget = FRAY_STEP_BUDGET;
  GO (1, OFTEN (DRAW));

do_DRAW:
  if (G_UNLIKELY (!draw_from_table (battle, pc, r, heap)))
    goto do_EACH_BEGIN;
  GO (pc->number + 1, OFTEN (SWITCH));

/* Each stands for an EACH_BEGIN, and runs its whole loop. */
do_EACH_MAP:
  if (G_UNLIKELY (!map_field (battle, pc, r)))
    goto do_EACH_BEGIN;
  GO (pc->number, OFTEN (LIST_END));
do_EACH_FILTER:
  if (G_UNLIKELY (!filter_class (battle, pc, r)))
    goto do_EACH_BEGIN;
  GO (pc->number, OFTEN (LIST_END));

/* Jumps go `number` instructions on. SWITCH has a distance for each row. */
do_JUMP: GO (pc->number, OFTEN (EACH_NEXT) OFTEN (REMEMBER_AND_OFFER) OFTEN (IF_CLEAR));
/* None points at an empty list, whose count lies where a thing's row does. */
do_SWITCH: GO (((const int *) pc->data)[AT (IN (0))[FRAY_THING_ROW].bits]);
do_IF_SET: JUMP_IF (IN (0).bits);
do_IF_CLEAR: BRANCH (!IN (0).bits, OFTEN (GET_THEN_CHANCE), OFTEN (LOAD_THEN_JUMP) OFTEN (HELD_THEN_IF_SAME));
do_IF_SAME: BRANCH (IN (0).bits == IN (1).bits, OFTEN (RETURN), OFTEN (SWITCH));
do_IF_OTHER: BRANCH (IN (0).bits != IN (1).bits, OFTEN (RETURN), );
#define IS (IN (0).bits && ((const guint8 *) pc->data)[AT (IN (0))[FRAY_THING_ROW].bits])
do_IF_IS: JUMP_IF (IS);
do_IF_IS_NOT: BRANCH (!IS, , OFTEN (IF_SAME) OFTEN (GET_THEN_GET));
/* Whether a thing is of exactly the row `constant`. */
do_IF_ROW: JUMP_IF (AT (IN (0))[FRAY_THING_ROW].bits == pc->constant.bits);
do_IF_OTHER_ROW: JUMP_IF (AT (IN (0))[FRAY_THING_ROW].bits != pc->constant.bits);
do_IF_FIELD_SET: JUMP_IF (OBJECT (IN (0))[pc->in[1]].bits);
do_IF_FIELD_CLEAR: JUMP_IF (!OBJECT (IN (0))[pc->in[1]].bits);
/* Whether anyone, and then whether one fighter, may have a trigger for an event. If not, it is never made. */
do_IF_HEARD: JUMP_IF (s->hook_mask & pc->constant.bits);
do_IF_UNHEARD: JUMP_IF (!(s->hook_mask & pc->constant.bits));
#define HEARS (IN (0).bits && AT (IN (0))[FRAY_FIGHTER_HOOK_MASK].bits & pc->constant.bits)
do_IF_HEARS: JUMP_IF (HEARS);
do_IF_DEAF: BRANCH (!HEARS, OFTEN (IF_FIELD_NE), );
/* The OFTEN()s are for the comparison of a field. */
#define COMPARISON(NAME, sign, if_taken, if_not) \
  do_IF_##NAME: JUMP_IF (IN (0).number sign IN (1).number); \
  do_IF_FIELD_##NAME: BRANCH (OBJECT (IN (0))[pc->in[1]].number sign pc->constant.number, if_taken, if_not); \
  do_IF_##NAME##_K: JUMP_IF (IN (0).number sign pc->constant.number)
  COMPARISON (EQ, ==, , );
  COMPARISON (NE, !=, OFTEN (IF_DEAF) OFTEN (EACH_NEXT), OFTEN (IF_FIELD_LT));
  COMPARISON (LT, <, OFTEN (EACH_NEXT), OFTEN (USE_BEGIN_THEN_ADJUST_K) OFTEN (OFFER_THEN_JUMP));
  COMPARISON (GE, >=, , );
  COMPARISON (GT, >, , );
  COMPARISON (LE, <=, OFTEN (EACH_NEXT), );

/* The jump back to the top of a loop, which pays for one turn. */
do_LOOP:
  HERE;
  fray_charge (battle, pc->constant.bits);
  GO (pc->number);

/* A loop over the list IN (0) pays for all its turns first. IN (1) counts them, and OUT is the member. */
do_EACH_BEGIN:
  if (!IN (0).bits)
    GO (pc->number);
  HERE;
  fray_charge (battle, AT (IN (0))[FRAY_LIST_COUNT].bits * pc->constant.bits);
  IN (1).bits = 1;
  OUT = AT (IN (0))[FRAY_LIST_ITEMS];
  GO (1, OFTEN (RECALL_AND_OFFER) OFTEN (SWITCH) OFTEN (IF_FIELD_LE));

do_EACH_NEXT:
  object = AT (IN (0));
  if (IN (1).bits == object[FRAY_LIST_COUNT].bits)
    GO (1, OFTEN (LIST_END));
  OUT = object[FRAY_LIST_ITEMS + IN (1).bits++];
  GO (pc->number, OFTEN (SWITCH) OFTEN (IF_FIELD_LE));

/* A call copies its first four arguments, whether it has that many or not, since that is quicker than asking.
 * METHOD finds the code by the row of the first. */
#define CALL \
  push (battle, pc, code, s->base + pc->number); \
  object = battle->stack + s->base; \
  r = object - pc->number; \
  object[1] = IN (0); object[2] = IN (1); object[3] = IN (2); object[4] = IN (3); \
  r = object; \
  pc = code->instructions; \
  GO (0)
do_CALL:
  code = pc->data;
  CALL;
do_METHOD:
  code = ((const FrayCode *const *) pc->data)[OBJECT (IN (0))[FRAY_THING_ROW].bits];
  if (G_UNLIKELY (!code)) {
    HERE;
    /* A card that cannot be seen answers everything with nothing. */
    if (fray_row_of (battle, IN (0))->kind)
      fail_member (battle, IN (0), ((const FrayFunction *) pc->node->data)->id);
    OUT = FRAY_NONE;
    NEXT;
  }
  CALL;

/* Calls the next trigger in the list IN (0) for the event IN (1), or jumps when none is left. IN (2) keeps
 * the position. */
do_NOTIFY: {
  const FrayCell *listener = next_listener (battle, IN (0), IN (1), &IN (2), &code);
  if (!listener)
    GO (pc->number, OFTEN (GET_THEN_JUMP));
  FrayCell record = IN (1);
  push (battle, pc, code, s->base + pc->in[3]);
  r = battle->stack + s->base;
  r[1] = listener[0];
  r[2] = listener[1];
  r[3] = record;
  pc = code->instructions;
  GO (0, OFTEN (GET_THEN_GET));
}

/* Once `pc` is back at the call, OUT is the register that the caller wants the result in. */
do_RETURN: {
  FrayCell result = IN (0);
  const FrayFrame *frame = &battle->frames[s->frames--];
  pc = frame->call;
  s->base = frame->base;
  r = battle->stack + frame->base;
  OUT = result;
  /* After a trigger, there is no need to take the jump back to NOTIFY. */
  if (pc->op == FRAY_DO_NOTIFY)
    goto do_NOTIFY;
  GO (1, OFTEN (HALT));
}

/* Reached only by returning to `outermost`. */
do_HALT: {
  FrayCell result = r[0];
  r[0] = FRAY_NONE;
  return result;
}

/* An action sets the battle's actor, its cause and whether it is triggered. The three registers from OUT keep
 * those of the action around it. */
do_ACTION_BEGIN: {
  const FrayActionHead *action = pc->data;
  memcpy (&OUT, GLOBALS + FRAY_BATTLE_ACTOR, 3 * sizeof (FrayCell));
  GLOBALS[FRAY_BATTLE_ACTOR] = IN (0);
  if (IN (1).bits)
    GLOBALS[FRAY_BATTLE_CAUSE] = IN (1);
  GLOBALS[FRAY_BATTLE_TRIGGERED].bits |= action->triggered;
  if (action->quiet)
    NEXT;
  if (battle->tally && IN (1).bits)
    fray_tally_action (battle, IN (0), IN (1), action);
  if (s->action_depth == 0 && action->counted)
    s->actions++;
  s->action_depth++;
  HERE;
  FRAY_NOTE (battle, FRAY_NOTE_ACTION, IN (0), IN (1), IN (2), .data = action);
  NEXT;
}

do_ACTION_END:
  if (!((const FrayActionHead *) pc->data)->quiet) {
    s->action_depth--;
    HERE;
    FRAY_NOTE (battle, FRAY_NOTE_ACTION_END);
  }
  memcpy (GLOBALS + FRAY_BATTLE_ACTOR, &IN (0), 3 * sizeof (FrayCell));
  NEXT;

/* An ordinary action, with the skill, item or card of row in[3]. */
#define RUN_USE_BEGIN { \
    FrayCell actor = IN (0), thing = IN (1); \
    object = &OUT; \
    object[0] = GLOBALS[FRAY_BATTLE_ACTOR]; \
    object[1] = GLOBALS[FRAY_BATTLE_CAUSE]; \
    GLOBALS[FRAY_BATTLE_ACTOR] = actor; \
    GLOBALS[FRAY_BATTLE_CAUSE] = thing; \
    s->actions += s->action_depth++ == 0; \
    if (G_LIKELY (battle->tally)) \
      fray_tally_fighter (battle, actor)->account[pc->in[3]].counts[FRAY_COUNT_USES]++; \
  }
do_USE_BEGIN: RUN_USE_BEGIN; NEXT;

#define RUN_USE_END \
  object = &IN (0); \
  s->action_depth--; \
  GLOBALS[FRAY_BATTLE_ACTOR] = object[0]; \
  GLOBALS[FRAY_BATTLE_CAUSE] = object[1]
do_USE_END: RUN_USE_END; NEXT;

do_CUT_POOLS:
  HERE;
  fray_cut_unsteady_pools (battle);
  NEXT;

/* Comes before a roll that may be held, or after the fighter or card of such a look has been found. */
do_SECRET:
  HERE;
  /* What is worked out for a text, a strategy or a question's options is held by no variable. */
  if (s->muted || s->gathering)
    NEXT;
  if (battle->stops_at_secrets) {
    s->status = FRAY_BATTLE_WAITING;
    return FRAY_NONE;
  }
  if (battle->looking_ahead)
    fray_past_note (battle);
  NEXT;

do_MISSING:
  HERE;
  fray_fail_with_advice (battle, _ ("Give this encounter a side with that id, or a fighter with that name in “as”."),
                         _("this encounter has no “%s”"), ((const FraySymbol *) pc->node->data)->name);

/* A pair runs its first instruction, whose work is the macro RUN_..., and goes straight on to its second. */
#define RUN_LIST_NEW SAFE_POINT; OUT = fray_list_begin (battle, (guint) IN (0).number); heap = battle->heap
#define RUN_RECORD_NEW SAFE_POINT; OUT = fray_record_new (battle, pc->data); heap = battle->heap
#define X(FIRST, SECOND) do_##FIRST##_THEN_##SECOND: RUN_##FIRST; pc++; goto do_##SECOND;
  FRAY_PAIRS (X)
#undef X

/* The rest serve an observer. */
do_UNLESS_OBSERVED: JUMP_IF (!battle->observer || s->muted);

/* GUARD and TEXT enclose the formulas of a message. An unobserved battle skips those, so they must not be
 * able to change the outcome: their steps are given back, and a failure only spoils the message (fray-
 * battle.c). */
do_GUARD:
  if (!battle->observer || s->muted) {
    OUT = FRAY_NONE;
    GO (pc->number);
  }
  battle->guard.pc = pc;
  battle->guard.base = s->base;
  battle->guard.frames = s->frames;
  battle->guard.budget = s->budget;
  s->muted++;
  NEXT;

do_TEXT:
  HERE;
  if (!pc->node->op) {
    battle->guard.pc = NULL;
    s->budget = battle->guard.budget;
    s->muted--;
  }
  OUT.bits = battle->observer ? battle->observer->text (battle->observer, battle, pc->node, &IN (0)) : 0;
  NEXT;

do_TRACE:
  HERE;
  if (battle->observer && battle->observer->traces && !s->muted)
    FRAY_NOTE (battle, pc->in[1], .value = IN (0), .data = pc->data, .cells = &IN (0));
  NEXT;
}
/* clang-format on */
