/* What follows from who calls whom: whether each rule is pure, rolls dice or acts, and what a call costs. */
#include "check/fray-checker-private.h"

/* A function of at most this many nodes, counting those of the small ones that it calls, is small. */
#define SMALL 400

enum { UNSEEN, OPEN, DONE };

FrayNode *
fray_demand (FrayChecker *c, FrayNode *node, FrayPurity most)
{
  FrayDemand demand = { node, most };
  g_array_append_val (c->demands, demand);
  return node;
}

gboolean
fray_node_runs_costs (const FrayNode *node)
{
  return node->kind == FRAY_NODE_OP && node->op >= FRAY_OP_REACHABLE && node->op <= FRAY_OP_WALK_AHEAD;
}

FrayFunction *
fray_node_callee (const FrayNode *node)
{
  if (node->kind == FRAY_NODE_NOTIFY)
    return &((FrayRecord *) node->data)->listeners;
  gboolean calls =
    node->kind == FRAY_NODE_CALL || node->kind == FRAY_NODE_METHOD || node->kind == FRAY_NODE_INHERITED;
  return calls || fray_node_runs_costs (node) ? (FrayFunction *) node->data : NULL;
}

FrayPurity
fray_node_purity (const FrayNode *node)
{
  static const FrayPurity operations[] = {
#define X(NAME, name, purity) FRAY_##purity,
    FRAY_OPERATIONS (X)
#undef X
  };
  if (node->kind == FRAY_NODE_OP && node->op < G_N_ELEMENTS (operations))
    return operations[node->op];
  if (node->kind == FRAY_NODE_OP)
    return node->op == FRAY_OP_ASK ? FRAY_ACTS : FRAY_PURE;
  if (node->kind == FRAY_NODE_NOTIFY)
    return ((const FrayRecord *) node->data)->kind == FRAY_RECORD_EVENT ? FRAY_ACTS : FRAY_PURE;
  gboolean changes_a_shared_record = node->kind == FRAY_NODE_STORE && node->op;
  if (node->kind == FRAY_NODE_ACTION || changes_a_shared_record)
    return FRAY_ACTS;
  return FRAY_PURE;
}

/* Adds @node to @function's purity, size, cost and callees. @counted is unset inside the parts that only an
 * observed battle runs, which add nothing to the size. */
static void
measure_body (FrayFunction *function, const FrayNode *node, gboolean counted)
{
  function->purity = MAX (function->purity, fray_node_purity (node));
  function->size += counted && node->kind != FRAY_NODE_LOCAL && node->kind != FRAY_NODE_LINE;
  function->cost += node->kind == FRAY_NODE_LINE;
  if (fray_node_callee (node))
    g_ptr_array_add (function->callees, fray_node_callee (node));
  counted &= node->kind != FRAY_NODE_TEXT && node->kind != FRAY_NODE_OBSERVED;
  for (guint i = 0; i < node->count; i++)
    measure_body (function, node->args[i], counted);
}

static void
settle_size (FrayFunction *function)
{
  for (guint i = 0; i < function->callees->len; i++) {
    const FrayFunction *callee = function->callees->pdata[i];
    guint size = callee->always_costs ? 1 : callee->size;
    /* A function with no body stands for any one of its callees, so it is as large as the largest. */
    if (function->body)
      function->size = MIN (function->size + size, 100 * SMALL);
    else
      function->size = MAX (function->size, size);
  }
  function->always_costs |= function->body && function->size > SMALL;
  function->cost = function->always_costs ? function->cost + 1 : 0;
  function->mark = DONE;
}

typedef struct {
  FrayFunction *function;
  guint next;
} Visit;

/* Visits callees before callers, adding each to @order. Every cycle gets a function that costs. */
static void
visit (FrayFunction *root, GArray *stack, GPtrArray *order)
{
  Visit first = { root, 0 };

  if (root->mark != UNSEEN)
    return;
  root->mark = OPEN;
  g_array_append_val (stack, first);
  while (stack->len > 0) {
    Visit *top = &g_array_index (stack, Visit, stack->len - 1);
    if (top->next == top->function->callees->len) {
      settle_size (top->function);
      g_ptr_array_add (order, top->function);
      g_array_set_size (stack, stack->len - 1);
      continue;
    }
    Visit next = { top->function->callees->pdata[top->next++], 0 };
    if (next.function->mark == OPEN) {
      FrayFunction *in_cycle = next.function->body ? next.function : top->function;
      in_cycle->always_costs = TRUE;
    }
    if (next.function->mark != UNSEEN)
      continue;
    next.function->mark = OPEN;
    g_array_append_val (stack, next);
  }
}

/* What @movement stands for must be pure, and is reported itself if it is not. */
static void
spread_purity (GPtrArray *order, const FrayFunction *movement)
{
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    for (guint i = 0; i < order->len; i++) {
      FrayFunction *function = order->pdata[i];
      for (guint k = 0; function != movement && k < function->callees->len; k++) {
        FrayPurity purity = ((FrayFunction *) function->callees->pdata[k])->purity;
        changed |= purity > function->purity;
        function->purity = MAX (function->purity, purity);
      }
    }
  }
}

/* The first node within @node that does more than @most. */
static const FrayNode *
find_too_impure (const FrayNode *node, FrayPurity most)
{
  if (fray_node_purity (node) > most || (fray_node_callee (node) && fray_node_callee (node)->purity > most))
    return node;
  for (guint i = 0; i < node->count; i++) {
    const FrayNode *found = find_too_impure (node->args[i], most);
    if (found)
      return found;
  }
  return NULL;
}

void
fray_settle_purity (FrayChecker *c)
{
  GPtrArray *functions = c->rules->functions;
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GPtrArray) order = g_ptr_array_new ();

  for (guint i = 0; i < functions->len; i++) {
    FrayFunction *function = functions->pdata[i];
    function->callees = fray_kept_pointers (c);
    if (function->body)
      measure_body (function, function->body, TRUE);
  }
  for (guint i = 0; i < functions->len; i++)
    visit (functions->pdata[i], stack, order);
  spread_purity (order, &c->rules->movement);

  for (guint i = 0; i < c->demands->len; i++) {
    const FrayDemand *demand = &g_array_index (c->demands, FrayDemand, i);
    const FrayNode *excess = find_too_impure (demand->node, demand->most);
    if (!excess)
      continue;
    const FrayFunction *callee = fray_node_callee (excess);
    c->site = excess->site;
    c->start = excess->start;
    c->end = excess->end;
    gboolean rolls = (callee ? callee->purity : fray_node_purity (excess)) == FRAY_ROLLS;
    if (rolls && g_str_has_prefix (excess->site->path, "strategies."))
      fray_error (c, _ ("this rolls dice, which a strategy may not do; to pick among options at random, "
                        "give the line a “weight”"));
    else if (rolls)
      fray_error (c, _ ("this rolls dice, which is not allowed here, since Fray may work this formula "
                        "out at any time; roll in a step, and keep the result in a variable or a stat"));
    else
      fray_error (c, _ ("this calls a rule that changes the battle, which is not allowed here; call that "
                        "rule in a step, and only read values here"));
  }
}
