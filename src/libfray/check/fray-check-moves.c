/* Lowers the functions that read a board, and the verbs that move fighters on it. */
#include "check/fray-check-boards.h"

#define ARG(i) ((const FrayAst *) call->args->pdata[i])

FrayNode *
fray_coerce_cell (FrayChecker *c, FrayNode *node)
{
  if (c->probe && c->probe->node == node)
    c->probe->takes_fighter = TRUE;
  if (FRAY_IS (node->type, FIGHTER))
    return fray_field (c, node, FRAY_FIGHTER_CELL, FRAY_T (CELL));
  return fray_coerce (c, node, FRAY_T (CELL));
}

/* Gives @node as a list of cells or of fighters. */
static FrayNode *
coerce_goals (FrayChecker *c, FrayNode *node)
{
  FrayBase base = node->type.base;

  if (node->type.depth > 1 || (base != FRAY_BASE_CELL && base != FRAY_BASE_FIGHTER && base != FRAY_BASE_NONE))
    return fray_mismatch (c, _ ("a cell, a fighter, or a list of either"), node->type);
  return fray_coerce_list (c, node, TRUE);
}

static FrayNode *
no_limit (FrayChecker *c)
{
  return fray_number (c, G_MAXDOUBLE);
}

/* Functions. */

typedef enum { NUMBER, CELL, CELLS, FIGHTER, GOALS } Argument;

typedef struct {
  FrayOperation operation;
  FrayType result;
  Argument arguments[3];
} Function;

static const Function functions[] = {
  { FRAY_OP_CELL_AT, { FRAY_BASE_CELL }, { NUMBER, NUMBER } },
  { FRAY_OP_DISTANCE, { FRAY_BASE_NUMBER }, { CELL, CELL } },
  { FRAY_OP_NEIGHBOURS, { FRAY_BASE_CELL, 1 }, { CELL } },
  { FRAY_OP_OCCUPANTS, { FRAY_BASE_FIGHTER, 1 }, { CELLS } },
  { FRAY_OP_IN_SIGHT, { FRAY_BASE_FLAG }, { CELL, CELL } },
  { FRAY_OP_BURST, { FRAY_BASE_CELL, 1 }, { CELL, NUMBER } },
  { FRAY_OP_LINE, { FRAY_BASE_CELL, 1 }, { CELL, CELL, NUMBER } },
  { FRAY_OP_CONE, { FRAY_BASE_CELL, 1 }, { CELL, CELL, NUMBER } },
  { FRAY_OP_REACHABLE, { FRAY_BASE_CELL, 1 }, { FIGHTER, NUMBER } },
  { FRAY_OP_PATH, { FRAY_BASE_CELL, 1 }, { FIGHTER, GOALS } },
  { FRAY_OP_PATH_COST, { FRAY_BASE_NUMBER }, { FIGHTER, GOALS } },
  { FRAY_OP_PATH_COSTS, { FRAY_BASE_NUMBER, 1 }, { FIGHTER, GOALS } },
};

static FrayNode *
check_argument (FrayChecker *c, const FrayAst *ast, Argument argument)
{
  switch (argument) {
  case CELL:
    return fray_coerce_cell (c, fray_check_ast (c, ast, FRAY_T (CELL)));
  case CELLS:
    return fray_check_ast_as (c, ast, FRAY_LIST_T (CELL));
  case FIGHTER:
    return fray_check_ast_as (c, ast, FRAY_T (FIGHTER));
  case GOALS:
    return coerce_goals (c, fray_check_ast (c, ast, FRAY_ANY));
  default:
    return fray_check_ast_as (c, ast, FRAY_T (NUMBER));
  }
}

FrayNode *
fray_check_board_call (FrayChecker *c, FrayOperation operation, const FrayAst *call)
{
  const FrayAst *within = fray_ast_find_named (call, "within");
  const Function *function = functions;
  FrayNode *args[G_N_ELEMENTS (function->arguments)];
  guint count = call->args->len;

  while (function->operation != operation)
    function++;
  for (guint i = 0; i < count; i++)
    args[i] = check_argument (c, ARG (i), function->arguments[i]);
  if (operation == FRAY_OP_PATH)
    args[count++] = within ? check_argument (c, within, NUMBER) : no_limit (c);
  fray_focus (c, call);

  FrayNode *node = fray_op_new (c, operation, function->result, count, args);
  return fray_node_runs_costs (node) ? fray_with_data (node, &c->rules->movement) : node;
}

/* Verbs. */

static FrayNode *
check_cell (FrayChecker *c, FraySpot step, const char *key)
{
  return fray_coerce_cell (c, fray_check_formula (c, fray_spot (c, step, key), FRAY_T (CELL)));
}

FrayNode *
fray_check_verb_warp (FrayChecker *c, FraySpot step)
{
  FrayNode *who = fray_verb_argument (c, step, "who"), *to = check_cell (c, step, "to");

  fray_go (c, step);
  return FRAY_OP (c, WARP, FRAY_T (VOID), who, to);
}

FrayNode *
fray_check_verb_push (FrayChecker *c, FraySpot step)
{
  FrayNode *who = fray_verb_argument (c, step, "who"), *from = check_cell (c, step, "from");
  FrayNode *by = fray_verb_argument (c, step, "by");

  fray_go (c, step);
  return fray_step_name (c, step, "as", FRAY_OP (c, PUSH, FRAY_T (NUMBER), who, from, by));
}

/* The locals of a walk. Its plan is as vm/fray-paths.c makes it. */
typedef struct {
  FrayNode *who, *plan;
  FrayNode *at, *ahead; /* Positions in the plan: of the walker, and of the cell that it enters next. */
} Walk;

static FrayNode *
break_if (FrayChecker *c, FrayNode *test)
{
  return FRAY_DO (c, IF, test, FRAY_LEAF (c, BREAK, FRAY_T (VOID)));
}

static FrayNode *
read_plan (FrayChecker *c, const Walk *walk, FrayNode *position, FrayType type)
{
  return fray_with_index (FRAY_OP (c, LIST_AT, type, walk->plan, position), TRUE);
}

static FrayNode *
look_ahead (FrayChecker *c, const Walk *walk)
{
  return fray_with_data (FRAY_OP (c, WALK_AHEAD, FRAY_T (NUMBER), walk->who, walk->plan, walk->at),
                         &c->rules->movement);
}

/* Adds to @body the emitting of the event at @key of @step, for the step from position @from. FALSE if there
 * is none. */
static gboolean
add_event (FrayChecker *c, FraySpot step, const char *key, const Walk *walk, FrayNode *from, GPtrArray *body)
{
  const FrayRecord *event = fray_find_record (c, step.value, key, FRAY_RECORD_EVENT);
  FrayNode *given[] = { walk->who, read_plan (c, walk, from, FRAY_T (CELL)),
                        read_plan (c, walk, walk->ahead, FRAY_T (CELL)) };
  FrayNode *fields[FRAY_MAX_PARAMS];

  if (!event)
    return FALSE;
  for (guint i = 0; i < event->signature.count; i++) {
    FrayType type = event->signature.params[i].type;

    fields[i] = i < G_N_ELEMENTS (given) ? given[i] : fray_whole (c, type, 0);
    if (fray_type_fits (fields[i]->type, type))
      continue;
    fray_go (c, fray_spot (c, step, key));
    fray_error (
      c,
      _ ("a walk gives its event the walker and two cells, in order; make the fields of “%s” begin as "
         "“who: fighter, from: cell, to: cell” does"),
      event->id);
    return FALSE;
  }

  FrayNode *everyone = fray_battle_field (c, FRAY_BATTLE_EVERYONE, FRAY_LIST_T (FIGHTER));
  FrayNode *emitted = fray_let (c, body, fray_lower_emit (c, event, fields, everyone, TRUE));
  g_ptr_array_add (body, break_if (c, fray_field (c, emitted, FRAY_RECORD_CANCELLED, FRAY_T (FLAG))));
  return TRUE;
}

/* One turn of a walk's loop. */
static FrayNode *
lower_step (FrayChecker *c, FraySpot step, Walk *walk)
{
  GPtrArray *body = g_ptr_array_new ();

  walk->ahead = fray_let (c, body, look_ahead (c, walk));
  g_ptr_array_add (body, break_if (c, fray_compare (c, FRAY_EQUAL, walk->ahead, fray_number (c, 0))));
  /* A trigger may have felled the walker, moved it, or shut the way. */
  if (add_event (c, step, "before", walk, walk->at, body))
    g_ptr_array_add (body, break_if (c, fray_compare (c, FRAY_UNEQUAL, walk->ahead, look_ahead (c, walk))));

  FrayNode *from = fray_let (c, body, walk->at);
  g_ptr_array_add (body, FRAY_OP (c, WALK_STEP, FRAY_T (VOID), walk->who, walk->plan, from, walk->ahead));
  g_ptr_array_add (body, fray_assign (c, walk->at, walk->ahead));
  add_event (c, step, "after", walk, from, body);
  return fray_block (c, body, FRAY_T (VOID));
}

FrayNode *
fray_check_verb_walk (FrayChecker *c, FraySpot step)
{
  GPtrArray *block = g_ptr_array_new ();
  Walk walk = { fray_let (c, block, fray_verb_argument (c, step, "who")) };
  FrayNode *goals = coerce_goals (c, fray_check_formula (c, fray_spot (c, step, "to"), FRAY_ANY));
  FrayNode *budget = fray_step_formula (c, step, "within", FRAY_T (NUMBER), no_limit (c));

  fray_go (c, step);
  FrayNode *plan = FRAY_OP (c, WALK_PLAN, FRAY_LIST_T (NUMBER), walk.who, goals, budget);
  walk.plan = fray_let (c, block, fray_with_data (plan, &c->rules->movement));
  walk.at = fray_let (c, block, fray_number (c, 1));
  g_ptr_array_add (block, fray_with_index (FRAY_DO (c, LOOP, lower_step (c, step, &walk)), 1));

  /* The second half of the plan has the costs. */
  FrayNode *size = FRAY_OP (c, LIST_COUNT, FRAY_T (NUMBER), walk.plan);
  FrayNode *half = FRAY_OP (c, DIVIDE, FRAY_T (NUMBER), size, fray_number (c, 2));
  g_ptr_array_add (block,
                   read_plan (c, &walk, FRAY_OP (c, ADD, FRAY_T (NUMBER), half, walk.at), FRAY_T (NUMBER)));
  return fray_step_name (c, step, "as", fray_block (c, block, FRAY_T (NUMBER)));
}
