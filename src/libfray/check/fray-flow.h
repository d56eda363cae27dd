/* Where the value of a formula may come from: through variables, arguments, rules' results, records' fields,
 * effects' parameters, derived stats and modifiers.
 *
 * The search reads the rules and not a battle, and takes every write to count, so it errs toward finding too
 * much. It needs a deep stack (fray-deep-stack.h). */
#pragma once

#include "check/fray-rules-private.h"

/* A node, and the function that it is in. */
typedef struct {
  const FrayFunction *function;
  const FrayNode *node;
} FraySource;

/* Each follows all that the one before does. */
typedef enum {
  FRAY_FLOW_NUMBERS, /* The numbers that go into it. */
  FRAY_FLOW_TESTS,   /* All other values, and the tests under which a variable or field is written. */
  FRAY_FLOW_OWNERS,  /* How the fighter or thing whose stat it reads was picked. */
} FrayFlowReach;

typedef struct {
  const FrayRules *rules;
  FrayFlowReach reach;
  /* Called for each node that is found, the first ones included. Gives whether to go on from it. */
  gboolean (*visit) (FraySource source, void *data);
  void *data;
  guint effort; /* Nodes looked at so far. Searches that share the struct share its limit. */
  /* With FRAY_FLOW_TESTS, it also follows all that may make a rule skip a write to a parameter or a field. */
  gboolean follows_skips;
} FrayFlow;

/* FALSE if the rules are too large to follow to the end, so that anything may flow there. */
gboolean fray_flow_search (FrayFlow *flow, const FraySource *sources, guint count);
/* The same for what decides whether @write happens, and @with_value, for its value too. It sets a parameter
 * or a field. */
gboolean fray_flow_search_write (FrayFlow *flow, FraySource write, gboolean with_value);

/* Adds to the set @functions each function that may call one of them, directly or not. */
void fray_add_callers (const FrayRules *rules, GHashTable *functions);
/* Calls @visit for every node of every rule, a parent before its arguments. */
void fray_visit_all_nodes (const FrayRules *rules, void (*visit) (FraySource source, void *data), void *data);

static inline gboolean
fray_node_is_operation (const FrayNode *node, FrayOperation op)
{
  return node->kind == FRAY_NODE_OP && node->op == op;
}

/* Whether @source reads what may be a parameter of an effect. A replay shows an effect's variables, and never
 * its parameters. */
gboolean fray_reads_effect_parameter (const FrayRules *rules, FraySource source);
