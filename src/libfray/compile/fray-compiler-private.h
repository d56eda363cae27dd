/* What the parts of the compiler share. */
#pragma once

#include "compile/fray-program.h"

#define ANYWHERE (-1)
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
  gboolean plain; /* The action began with USE_BEGIN. */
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
  gboolean live, in_switch, in_result;
  guint labelled; /* The latest position that a jump lands on. */
  FrayInstruction unreachable;
} Compiler;

/* Where a call's result goes: to a register, or, with a label, into a jump. */
typedef struct {
  int want;
  Label *label;
  gboolean when;
} Use;

FrayInstruction *fray_emit (Compiler *c, FrayOpcode op, const FrayNode *node, guint result);
FrayInstruction *fray_emit_on (Compiler *c, FrayOpcode op, const FrayNode *node, guint result, guint a,
                               guint b);
FrayInstruction *fray_emit_aim (Compiler *c, FrayInstruction *jump, Label *label);
void fray_emit_jump (Compiler *c, Label *label);
void fray_emit_place (Compiler *c, Label *label);
guint fray_emit_temporary (Compiler *c);
guint fray_emit_destination (Compiler *c, int want);
void fray_emit_move (Compiler *c, Operand from, guint to);
void fray_emit_branch_on_value (Compiler *c, Operand truth, gboolean when, Label *label);
guint fray_emit_load (Compiler *c, Operand operand);
void fray_compile_statement (Compiler *c, const FrayNode *node);
Operand fray_emit_keep (Compiler *c, Operand operand, gboolean assigned);
Operand fray_emit_call (Compiler *c, FrayOpcode op, const FrayNode *node, const Operand *args, int want,
                        const void *callee);
Operand fray_compile_call (Compiler *c, const FrayNode *node, Use *use);
Operand fray_compile_flag (Compiler *c, const FrayNode *node, int want);
Operand fray_compile_value (Compiler *c, const FrayNode *node, int want);
void fray_compile_branch (Compiler *c, const FrayNode *node, gboolean when, Label *label);
/* The rule that @call runs for a thing of @row, if it is small enough to inline. */
const FrayFunction *fray_inlinable_method (const FrayBoundRow *row, const FrayNode *call);
/* Compiles the statements after the LET at @index of @block that gain by knowing its row, and counts them. */
guint fray_compile_by_row (Compiler *c, const FrayNode *block, guint index);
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
