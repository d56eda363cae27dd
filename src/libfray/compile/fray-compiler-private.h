/* The compiler: from the checker's trees to the machine's register code.
 *
 * The checker has already resolved names, worked out types and reported the author's mistakes, so this is one
 * walk over a tree that is known to be right, laying down instructions as it goes. There is no form in
 * between. What optimising it does comes from three simple ideas.
 *
 * Compiling a formula gives an Operand, which says where the value is, and needn't have emitted anything. It
 * may be a register, or a constant that is known already. Arithmetic on constants is folded, a test of one
 * becomes a jump or nothing, and code that no jump reaches is never laid down. The caller may pass the
 * register that it `want`s the value in, which saves a move; ANYWHERE leaves that open.
 *
 * An Operand can also know a thing's row. A row's rules are compiled afresh for each row that has or inherits
 * them, so in each copy `self` has a known row: its parameters are constants, and its calls go straight to
 * the right rule. Where the row is not known, it may pay to switch on it and compile a copy for each.
 *
 * Registers are handed out like a stack. `next` is the first free one; a statement notes it, uses what it
 * needs, and puts it back, unless it is a `let`, whose register lasts to the end of its block.
 *
 * The same code makes two kinds of program. An observed one keeps every call, and has extra instructions that
 * make text and trace values. A fast one leaves those out, inlines small rules and takes short cuts. The two
 * must play the very same battle, down to the step at which a runaway rule is stopped; tests/engine holds
 * them to it.
 *
 * Start at fray-program.c, which decides what to compile, and then fray-compile.c, which has a case for each
 * kind of node. */
#pragma once

#include "check/fray-held-secrets.h"
#include "compile/fray-program.h"

#define ANYWHERE (-1)
#define LARGEST_SWITCH 1500 /* Nodes, in all its cases together. */

typedef struct {
  gboolean known;      /* It is `cell`; otherwise it is in `reg`. */
  gboolean may_change; /* The register is that of a variable which is assigned to. */
  guint reg;
  FrayCell cell;
  const FrayBoundRow *row; /* Of the thing, when that is known. */
  guint trail;             /* Of a variable with a trail of its own: the register that holds that. */
} Operand;

/* Jumps that wait for a label are chained through their own distance fields. */
typedef struct {
  int last; /* 1 + the index of the latest, or 0. */
} Label;

/* What must run when a return, a break or a continue leaves a node. */
typedef struct Cleanup Cleanup;
struct Cleanup {
  const FrayNode *node;
  guint reg;
  Cleanup *outer;
  gboolean plain;          /* The action began with USE_BEGIN. */
  gboolean restores_trail; /* The node is a scope of the trail, which is saved in `reg`. */
};

/* One function's part of the code: the one being compiled, or one inlined into it. */
typedef struct {
  const FrayFunction *function;
  Operand *locals;
  Label *end; /* Set when inlined. */
  guint result;
  Cleanup *cleanups, *loop_cleanups;
  const FrayNode *loop; /* The innermost. */
  Label *loop_end, *turn_end;
} Body;

typedef struct {
  FrayProgram *program;
  FrayCode *code;
  GArray *out; /* Of FrayInstruction. */
  Body *body;
  guint next;                  /* The first free register. */
  gboolean live;               /* Some path leads here. While none does, nothing is emitted. */
  gboolean in_switch;          /* In a copy for one row. Those do not nest, or the code would multiply. */
  gboolean in_result;          /* In a part that only an observer needs, where text is made after all. */
  guint labelled;              /* The latest position that a jump lands on. */
  FrayInstruction unreachable; /* What fray_emit() gives to be filled in when it emits nothing. */
} Compiler;

/* Where a call's result goes: to a register, or, with a label, into a jump. */
typedef struct {
  int want;
  Label *label;
  gboolean when;
} Use;

/* fray-emit.c. A pointer to an instruction is good until the next is emitted. */
FrayInstruction *fray_emit (Compiler *c, FrayOpcode op, const FrayNode *node, guint result);
/* The same, with the input registers @a and @b. */
FrayInstruction *fray_emit_on (Compiler *c, FrayOpcode op, const FrayNode *node, guint result, guint a,
                               guint b);
/* Makes the latest instruction, @jump, go to @label. */
FrayInstruction *fray_emit_aim (Compiler *c, FrayInstruction *jump, Label *label);
void fray_emit_jump (Compiler *c, Label *label);
/* Puts @label here, and patches the jumps that wait for it. */
void fray_emit_place (Compiler *c, Label *label);
/* A free register. */
guint fray_emit_temporary (Compiler *c);
/* The register @want, or a free one if that is ANYWHERE. */
guint fray_emit_destination (Compiler *c, int want);
void fray_emit_move (Compiler *c, Operand from, guint to);
void fray_emit_branch_on_value (Compiler *c, Operand truth, gboolean when, Label *label);
/* A register that holds @operand. */
guint fray_emit_load (Compiler *c, Operand operand);
Operand fray_emit_keep (Compiler *c, Operand operand, gboolean assigned);

/* fray-compile.c */
Operand fray_compile_value (Compiler *c, const FrayNode *node, int want);
void fray_compile_statement (Compiler *c, const FrayNode *node);

/* fray-compile-operations.c */
Operand fray_compile_operation (Compiler *c, const FrayNode *node, int want);

/* fray-compile-branches.c */
void fray_compile_branch (Compiler *c, const FrayNode *node, gboolean when, Label *label);
Operand fray_compile_flag (Compiler *c, const FrayNode *node, int want);

/* fray-compile-calls.c */
Operand fray_compile_call (Compiler *c, const FrayNode *node, Use *use);
Operand fray_emit_call (Compiler *c, FrayOpcode op, const FrayNode *node, const Operand *args, int want,
                        const void *callee);
/* The rule that @call runs for a thing of @row, if it is small enough to inline. */
const FrayFunction *fray_inlinable_method (const FrayBoundRow *row, const FrayNode *call);

/* fray-compile-rows.c: compiles the statements after the LET at @index of @block that gain by knowing its
 * row, and counts them. */
guint fray_compile_by_row (Compiler *c, const FrayNode *block, guint index);
/* The same for the body of the loop @each, by the row of its member. FALSE, with nothing done, if it would
 * not gain. */
gboolean fray_compile_turn_by_row (Compiler *c, const FrayNode *each);

/* fray-compile-targets.c */
/* Whether @node offers an option if a target passes a check whose answer can be remembered. */
gboolean fray_is_target_check (const Compiler *c, const FrayNode *node);
void fray_compile_target_check (Compiler *c, const FrayNode *node);
/* Before any loop: if it gathers options with such checks, those of the last question are forgotten. */
void fray_compile_gathering_start (Compiler *c, const FrayNode *each);

/* Two passes over a fast program's finished code: fray-jumps.c and fray-option-table.c. */
void fray_shorten_jumps (const FrayProgram *program, GArray *out);
void fray_make_option_tables (FrayProgram *program, GArray *out);

static inline Operand
known (FrayCell cell)
{
  return (Operand){ .known = TRUE, .cell = cell };
}

static inline Operand
in_register (guint reg)
{
  return (Operand){ .reg = reg };
}

/* Whether every fast program leaves @node out. */
static inline gboolean
only_observes (const FrayNode *node)
{
  return node->kind == FRAY_NODE_LINE || (node->kind == FRAY_NODE_OBSERVED && !node->index);
}

static inline guint
register_of (Compiler *c, const FrayNode *node)
{
  return fray_emit_load (c, fray_compile_value (c, node, ANYWHERE));
}

/* Follows each change of state, where that may lower the maximum of a pool. */
static inline void
cut_pools (Compiler *c, const FrayNode *node)
{
  if (c->program->unsteady_pools)
    fray_emit (c, FRAY_DO_CUT_POOLS, node, 0);
}

static inline const FrayHeldSecret *
held_secret (const Compiler *c, const FrayNode *node)
{
  return c->program->held_secrets ? g_hash_table_lookup (c->program->held_secrets, node) : NULL;
}
