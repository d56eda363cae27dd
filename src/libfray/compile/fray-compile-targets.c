/* A question checks each target for each option, but its `target_requires` seldom ask about the option. Where
 * they do not, a fast program checks each target once for the question, and remembers the answer.
 *
 * Gathering the options only reads, so nothing can change in between. A remembered answer is charged the
 * steps that it took, so the budget runs out just where it does in an observed program. */
#include "compile/fray-compiler-private.h"

static gboolean
reads_local (const FrayNode *node, int local)
{
  if (only_observes (node))
    return FALSE;
  if (node->kind == FRAY_NODE_LOCAL && node->index == local)
    return TRUE;
  for (guint i = 0; i < node->count; i++)
    if (reads_local (node->args[i], local))
      return TRUE;
  return FALSE;
}

static gboolean
calls_anything (const FrayNode *node)
{
  if (only_observes (node))
    return FALSE;
  if (node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_METHOD)
    return TRUE;
  for (guint i = 0; i < node->count; i++)
    if (calls_anything (node->args[i]))
      return TRUE;
  return FALSE;
}

gboolean
fray_is_target_check (const Compiler *c, const FrayNode *node)
{
  if (node->kind != FRAY_NODE_IF || node->count != 3 || c->program->tells_results || c->program->masked_reads)
    return FALSE;

  const FrayNode *offer = node->args[1];
  return offer->kind == FRAY_NODE_OP && offer->op == FRAY_OP_OFFER &&
         offer->args[1]->kind == FRAY_NODE_LOCAL && calls_anything (node->args[0]) &&
         !reads_local (node->args[0], offer->args[0]->index);
}

static gboolean
has_target_check (const Compiler *c, const FrayNode *node)
{
  if (fray_is_target_check (c, node))
    return TRUE;
  for (guint i = 0; i < node->count; i++)
    if (has_target_check (c, node->args[i]))
      return TRUE;
  return FALSE;
}

void
fray_compile_gathering_start (Compiler *c, const FrayNode *each)
{
  if (each == c->body->function->body && has_target_check (c, each))
    fray_emit (c, FRAY_DO_FORGET_TARGETS, each, 0);
}

void
fray_compile_target_check (Compiler *c, const FrayNode *node)
{
  guint target = register_of (c, node->args[1]->args[1]);
  guint allowed = fray_emit_temporary (c);
  Label checked = { 0 }, end = { 0 };

  fray_emit_aim (c, fray_emit_on (c, FRAY_DO_RECALL_TARGET, node, allowed, target, 0), &checked);
  fray_emit_move (c, fray_compile_flag (c, node->args[0], (int) allowed), allowed);
  fray_emit_on (c, FRAY_DO_REMEMBER_TARGET, node, 0, target, allowed);
  fray_emit_place (c, &checked);
  fray_emit_branch_on_value (c, in_register (allowed), FALSE, &end);
  fray_compile_statement (c, node->args[1]);
  fray_emit_place (c, &end);
}
