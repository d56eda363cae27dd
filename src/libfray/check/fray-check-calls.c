/* Calls in formulas: to the pack's rules, tables, queries and records, and to the built-in functions. */
#include "check/fray-check-boards.h"
#include "check/fray-functions.h"
#include "check/fray-stat-parts.h"

typedef struct Builtin Builtin;
typedef FrayNode *Lowering (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint);

struct Builtin {
  const char *name, *usage;
  guint fewest, most; /* Arguments. */
  FrayGives gives;
  Lowering *lower;
  int detail; /* Tells apart the functions that share a lowering. */
  const char *help;
};

#define ARG(i) ((const FrayAst *) call->args->pdata[i])

static FrayType
math_result_type (FrayOperation operation)
{
  if (operation == FRAY_OP_CHANCE)
    return FRAY_T (FLAG);
  if (operation == FRAY_OP_LIST_RANGE)
    return FRAY_LIST_T (NUMBER);
  return FRAY_T (NUMBER);
}

/* Functions of numbers. With several arguments, the operation is applied from left to right. */
static FrayNode *
lower_math (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *node = fray_check_ast_as (c, ARG (0), FRAY_T (NUMBER));
  FrayType type = math_result_type (builtin->detail);

  /* A trace shows the number that went into a rounding or a roll. */
  if (builtin->most == 1 && node->kind != FRAY_NODE_NUMBER)
    node->watch = FRAY_WATCH_PART;
  fray_focus (c, call);
  if (builtin->most == 1)
    return fray_op_new (c, builtin->detail, type, 1, &node);
  for (guint i = 1; i < call->args->len; i++) {
    FrayNode *next = fray_check_ast_as (c, ARG (i), FRAY_T (NUMBER));
    /* clamp(x, lowest, highest) is min(max(x, lowest), highest). */
    gboolean is_upper_bound = builtin->most == 3 && i == 2;

    fray_focus (c, call);
    node = fray_op_new (c, is_upper_bound ? FRAY_OP_MINIMUM : builtin->detail, type, FRAY_ARGS (node, next));
  }
  return node;
}

static FrayNode *
lower_if (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *test = fray_check_ast_as (c, ARG (0), FRAY_T (FLAG));
  FrayNode *then = fray_coerce (c, fray_check_ast (c, ARG (1), hint), FRAY_ANY);
  FrayNode *other = fray_check_ast (c, ARG (2), hint.base == FRAY_BASE_ERROR ? then->type : hint);
  FrayType type = fray_type_join (then->type, other->type);

  if (type.base == FRAY_BASE_VOID)
    type = FRAY_IS (hint, FLAG) ? hint : then->type;
  other = fray_coerce (c, other, type);
  return FRAY_NODE (c, IF, type, test, fray_coerce (c, then, type), other);
}

static FrayNode *
lower_base (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *stat = fray_check_ast (c, ARG (0), FRAY_ANY);
  if (fray_node_pick (stat))
    return fray_read_picked_base (c, fray_node_pick (stat));
  if (stat->kind != FRAY_NODE_STAT)
    return fray_mismatch (c, _ ("a stat"), stat->type);
  stat->op = TRUE;
  return stat;
}

/* Whether @ast is the name of a local, or of a parameter or variable of the row that is being checked. */
static gboolean
names_a_variable (FrayChecker *c, const FrayAst *ast)
{
  if (ast->kind != FRAY_AST_NAME)
    return FALSE;
  if (fray_look_up (c, ast->name))
    return TRUE;
  if (!c->function->owner)
    return FALSE;
  const FrayMember *member = fray_rules_find_definition (c->rules, ast->name, FRAY_SYMBOL_MEMBER);
  return member && fray_kind_member (c->function->owner, member) >= 0;
}

/* has() and held(). */
static FrayNode *
lower_held (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *fighter = fray_check_ast_as (c, ARG (0), FRAY_T (FIGHTER)), *held = NULL;
  FrayClass class_;

  fighter->watch = 0;
  /* A variable or parameter may well be called "effect" or "card". */
  if (!names_a_variable (c, ARG (1)) && fray_check_class (c, ARG (1), &class_)) {
    FrayType type = { class_.tag ? FRAY_BASE_THING : class_.base, 0, 0 };
    held = fray_class_test (c, FRAY_OP_HELD, type, fighter, class_);
  } else {
    FrayNode *thing = fray_check_ast_as (c, ARG (1), FRAY_T (THING));
    class_.kind = thing->data;
    if (thing->kind == FRAY_NODE_ROW)
      held = fray_class_test (c, FRAY_OP_HELD, thing->type, fighter, class_);
    else
      held = FRAY_OP (c, HELD_KIND, thing->type, fighter, thing);
  }
  return builtin->detail ? fray_coerce (c, held, FRAY_T (FLAG)) : held;
}

static FrayNode *
lower_won (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *who = fray_check_ast_as (c, ARG (0), c->rules->team ? c->rules->team->type : FRAY_T (SIDE));
  return fray_with_index (FRAY_OP (c, WON, FRAY_T (FLAG), who), !c->rules->team);
}

static FrayNode *
check_list (FrayChecker *c, const FrayAst *ast, FrayType hint)
{
  return fray_coerce_list (c, fray_check_ast (c, ast, hint), FALSE);
}

/* Functions of a list and one of its members. */
static FrayNode *
lower_search (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *list = check_list (c, ARG (0), FRAY_ANY);
  FrayType type = fray_type_member (list->type);
  FrayNode *member = fray_check_ast (c, ARG (1), type);

  if (fray_type_join (type, member->type).base == FRAY_BASE_VOID && !FRAY_IS (type, NONE))
    member = fray_coerce (c, member, type);
  if (builtin->detail == FRAY_OP_LIST_ROTATE)
    return fray_with_index (FRAY_OP (c, LIST_ROTATE, list->type, list, member), fray_type_sameness (type));
  FrayNode *index =
    fray_with_index (FRAY_OP (c, LIST_INDEX, FRAY_T (NUMBER), list, member), fray_type_sameness (type));
  if (builtin->detail == FRAY_OP_LIST_INDEX)
    return index;
  return fray_compare (c, FRAY_GREATER, index, fray_number (c, 0));
}

enum { TAKE_FIRST, TAKE_REST, TAKE_LAST, TAKE_REVERSED };

/* No number stands for "there is none", so taking the first of an empty list of numbers fails the battle. */
static FrayNode *
first_member (FrayChecker *c, FrayNode *list, FrayType member)
{
  if (FRAY_IS (member, NUMBER))
    return fray_with_index (FRAY_OP (c, LIST_AT, member, list, fray_number (c, 1)), TRUE);
  return FRAY_OP (c, LIST_FIRST, member, list);
}

/* Functions that take some members of a list. The last ones are the first ones of the reversed list. */
static FrayNode *
lower_take (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *list = check_list (c, ARG (0), hint);
  FrayNode *count = call->args->len > 1 ? fray_check_ast_as (c, ARG (1), FRAY_T (NUMBER)) : NULL;
  FrayType type = list->type, member = fray_type_member (type);

  fray_focus (c, call);
  if (builtin->detail == TAKE_LAST || builtin->detail == TAKE_REVERSED)
    list = FRAY_OP (c, LIST_REVERSE, type, list);
  if (builtin->detail == TAKE_REVERSED)
    return list;
  if (count)
    list = fray_with_index (FRAY_OP (c, LIST_SLICE, type, list, count), builtin->detail == TAKE_REST);
  if (count)
    return builtin->detail == TAKE_LAST ? FRAY_OP (c, LIST_REVERSE, type, list) : list;
  return first_member (c, list, member);
}

enum {
  OVER_FILTER,
  OVER_MAP,
  OVER_GATHER,
  OVER_SORT,
  OVER_COUNT,
  OVER_SUM,
  OVER_ANY,
  OVER_ALL,
  OVER_FIND,
  OVER_LOWEST,
  OVER_HIGHEST
};

/* A list function is lowered to a block with a loop in it. */
typedef struct {
  GPtrArray *block;
  FrayNode *list, *member; /* Both are locals. */
} Loop;

static void
add_loop (FrayChecker *c, Loop *loop, FrayNode *body)
{
  g_ptr_array_add (loop->block, fray_each (c, loop->member, loop->list, body, 0));
}

/* The list of @value for each member that passes @test, which may be NULL. */
static FrayNode *
collect (FrayChecker *c, Loop *loop, FrayNode *test, FrayNode *value)
{
  FrayType type = fray_type_list (value->type);
  FrayNode *made = fray_let (
    c, loop->block, FRAY_OP (c, LIST_NEW, type, FRAY_OP (c, LIST_COUNT, FRAY_T (NUMBER), loop->list)));
  FrayNode *push = FRAY_OP (c, LIST_PUSH, FRAY_T (VOID), made, value);
  add_loop (c, loop, test ? FRAY_DO (c, IF, test, push) : push);
  return FRAY_OP (c, LIST_END, type, made);
}

/* Gives @after for the first member that passes @test, or @before if none does. */
static FrayNode *
stop_at_first (FrayChecker *c, Loop *loop, FrayNode *test, FrayNode *before, FrayNode *after)
{
  FrayNode *result = fray_let (c, loop->block, before);
  FrayNode *stop = FRAY_DO (c, BLOCK, fray_assign (c, result, after), FRAY_LEAF (c, BREAK, FRAY_T (VOID)));

  add_loop (c, loop, FRAY_DO (c, IF, test, stop));
  return result;
}

/* The first member whose @key is the lowest or the highest. */
static FrayNode *
find_extreme (FrayChecker *c, Loop *loop, FrayNode *key, FrayComparison better)
{
  FrayNode *result = fray_let (c, loop->block, first_member (c, loop->list, loop->member->type));
  FrayNode *best =
    fray_let (c, loop->block, fray_number (c, better == FRAY_LESS ? G_MAXDOUBLE : -G_MAXDOUBLE));
  GPtrArray *body = g_ptr_array_new ();

  key = fray_let (c, body, key);
  g_ptr_array_add (
    body, FRAY_DO (c, IF, fray_compare (c, better, key, best),
                   FRAY_DO (c, BLOCK, fray_assign (c, best, key), fray_assign (c, result, loop->member))));
  add_loop (c, loop, fray_block (c, body, FRAY_T (VOID)));
  return result;
}

/* Adds up @amount over the members that pass @test, which may be NULL. */
static FrayNode *
add_up (FrayChecker *c, Loop *loop, FrayNode *test, FrayNode *amount)
{
  FrayNode *total = fray_let (c, loop->block, fray_number (c, 0));
  FrayNode *add = fray_assign (c, total, FRAY_OP (c, ADD, FRAY_T (NUMBER), total, amount));

  add_loop (c, loop, test ? FRAY_DO (c, IF, test, add) : add);
  return total;
}

static FrayNode *
lower_loop (FrayChecker *c, int what, Loop *loop, GPtrArray *bodies)
{
  FrayNode *body = bodies->pdata[0];

  switch (what) {
  case OVER_FILTER:
    return collect (c, loop, body, loop->member);
  case OVER_MAP:
    return collect (c, loop, NULL, body);
  case OVER_GATHER:
    return FRAY_OP (c, LIST_FLATTEN, body->type, collect (c, loop, NULL, body));
  case OVER_ANY:
    return stop_at_first (c, loop, body, fray_whole (c, FRAY_T (FLAG), FALSE),
                          fray_whole (c, FRAY_T (FLAG), TRUE));
  case OVER_ALL:
    return stop_at_first (c, loop, FRAY_NODE (c, NOT, FRAY_T (FLAG), body),
                          fray_whole (c, FRAY_T (FLAG), TRUE), fray_whole (c, FRAY_T (FLAG), FALSE));
  case OVER_FIND:
    if (FRAY_IS (loop->member->type, NUMBER))
      return fray_error (c,
                         _ ("find() does not work on a list of numbers, since a number cannot be none; use "
                            "first(filter(…))"));
    return stop_at_first (c, loop, body, fray_whole (c, loop->member->type, 0), loop->member);
  case OVER_LOWEST:
    return find_extreme (c, loop, body, FRAY_LESS);
  case OVER_HIGHEST:
    return find_extreme (c, loop, body, FRAY_GREATER);
  case OVER_SORT:
    /* The sort is stable, so sorting by the last key first leaves it as the tie-break. */
    for (guint i = bodies->len; i-- > 0;) {
      FrayNode *keys = collect (c, loop, NULL, bodies->pdata[i]);
      loop->list = fray_let (c, loop->block, FRAY_OP (c, LIST_SORT, loop->list->type, loop->list, keys));
    }
    return loop->list;
  case OVER_SUM:
    return add_up (c, loop, NULL, body);
  default:
    return add_up (c, loop, body, fray_number (c, 1));
  }
}

static FrayNode *
lower_carried (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  FrayNode *side = fray_check_ast_as (c, ARG (0), FRAY_T (SIDE)), *matches = NULL;
  Loop loop = { g_ptr_array_new (), NULL, fray_local (c, FRAY_T (ITEM)) };
  FrayClass class_;

  loop.list = fray_let (c, loop.block, fray_field (c, side, FRAY_SIDE_ITEMS, FRAY_LIST_T (ITEM)));
  if (!names_a_variable (c, ARG (1)) && fray_check_class (c, ARG (1), &class_)) {
    matches = fray_class_test (c, FRAY_OP_IS, FRAY_T (FLAG), loop.member, class_);
  } else {
    FrayNode *item = fray_check_ast_as (c, ARG (1), FRAY_T (ITEM));
    if (item->kind == FRAY_NODE_ROW)
      matches = fray_class_test (c, FRAY_OP_IS, FRAY_T (FLAG), loop.member, (FrayClass){ item->data });
    else
      matches = FRAY_OP (c, SAME_THING, FRAY_T (FLAG), loop.member, fray_let (c, loop.block, item));
  }
  fray_focus (c, call);
  FrayNode *total =
    add_up (c, &loop, matches, fray_field (c, loop.member, FRAY_THING_COUNT, FRAY_T (NUMBER)));
  g_ptr_array_add (loop.block, total);
  return fray_block (c, loop.block, total->type);
}

static FrayNode *
lower_dice (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  return fray_check_dice_call (c, call);
}

static FrayNode *
lower_board (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  return fray_check_board_call (c, builtin->detail, call);
}

/* The weight of each member of @list. The formula knows the member by the name in @first, or as `it`. */
static FrayNode *
check_weights (FrayChecker *c, const FrayAst *first, FrayNode *list, const FrayAst *formula)
{
  Loop loop = { g_ptr_array_new (), list, fray_local (c, fray_type_member (list->type)) };
  const char *name = first->kind == FRAY_AST_BINDER ? fray_string (c, "%s", first->name) : "it";
  guint scope = c->scope->len;

  fray_bind (c, (FrayName){ name, loop.member, TRUE });
  FrayNode *weight = fray_check_ast_as (c, formula, FRAY_T (NUMBER));
  g_array_set_size (c->scope, scope);
  FrayNode *weights = collect (c, &loop, NULL, weight);
  g_ptr_array_add (loop.block, weights);
  return fray_block (c, loop.block, weights->type);
}

static FrayNode *
lower_random (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  const FrayAst *weight = fray_ast_find_named (call, "weight");
  const FrayAst *source = ARG (0)->kind == FRAY_AST_BINDER ? ARG (0)->left : ARG (0);
  gboolean picks_several = call->args->len > 1;

  if (source->kind == FRAY_AST_NUMBER)
    return fray_error (c, _ ("“random” picks from a list; for a number, write roll(lowest, highest)"));
  if (source != ARG (0) && !weight)
    return fray_error (
      c,
      _ (
        "“%s” would name each member for a “weight”, but there is none; write “weight: …”, or leave out “%s in”"),
      ARG (0)->name, ARG (0)->name);

  FrayNode *list = check_list (c, source, hint), *picked = NULL;
  FrayNode *count = picks_several ? fray_check_ast_as (c, ARG (1), FRAY_T (NUMBER)) : fray_number (c, 1);
  if (weight) {
    GPtrArray *block = g_ptr_array_new ();
    list = fray_let (c, block, list);
    count = fray_let (c, block, count);
    FrayNode *weights = check_weights (c, ARG (0), list, weight);
    fray_focus (c, call);
    g_ptr_array_add (block, FRAY_OP (c, PICK, list->type, list, count, weights));
    picked = fray_block (c, block, list->type);
  } else {
    fray_focus (c, call);
    picked = FRAY_OP (c, PICK, list->type, list, count);
  }
  return picks_several ? picked : first_member (c, picked, fray_type_member (list->type));
}

/* What the formula that is worked out for each member must give. */
static FrayType
loop_body_type (int what)
{
  switch (what) {
  case OVER_SORT:
  case OVER_SUM:
  case OVER_LOWEST:
  case OVER_HIGHEST:
    return FRAY_T (NUMBER);
  case OVER_MAP:
  case OVER_GATHER:
    return FRAY_ANY;
  default:
    return FRAY_T (FLAG);
  }
}

/* Functions that work out a formula for each member of a list. */
static FrayNode *
lower_over (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  int what = builtin->detail;
  gboolean named = ARG (0)->kind == FRAY_AST_BINDER;
  FrayType wanted = loop_body_type (what);
  FrayNode *list = check_list (c, named ? ARG (0)->left : ARG (0), FRAY_ANY);
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();
  guint scope = c->scope->len;

  if (what == OVER_COUNT && call->args->len == 1)
    return FRAY_OP (c, LIST_COUNT, FRAY_T (NUMBER), list);
  Loop loop = { g_ptr_array_new (), NULL, fray_local (c, fray_type_member (list->type)) };
  loop.list = fray_let (c, loop.block, list);
  fray_bind (c, (FrayName){ named ? fray_string (c, "%s", ARG (0)->name) : "it", loop.member, TRUE });
  for (guint i = 1; i < call->args->len; i++) {
    FrayNode *body = fray_check_ast_as (c, ARG (i), wanted);
    g_ptr_array_add (bodies, what == OVER_GATHER ? fray_coerce_list (c, body, TRUE) : body);
  }
  if (bodies->len == 0)
    g_ptr_array_add (bodies, fray_coerce (c, loop.member, wanted));
  g_array_set_size (c->scope, scope);
  fray_focus (c, call);
  FrayNode *result = lower_loop (c, what, &loop, bodies);
  g_ptr_array_add (loop.block, result);
  return fray_block (c, loop.block, result->type);
}

/* clang-format off */
static const Builtin builtins[] = {
  { "floor", "floor(x)", 1, 1, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_FLOOR, N_("Rounds down") },
  { "ceil", "ceil(x)", 1, 1, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_CEILING, N_("Rounds up") },
  { "round", "round(x)", 1, 1, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_NEAREST, N_("Rounds to the nearest whole number, halves up") },
  { "abs", "abs(x)", 1, 1, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_ABSOLUTE, N_("The number without its sign") },
  { "sqrt", "sqrt(x)", 1, 1, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_ROOT, N_("The square root") },
  { "mod", "mod(a, b)", 2, 2, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_MODULO, N_("The remainder, with the sign of b") },
  { "min", "min(a, b, …)", 2, 64, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_MINIMUM, N_("The smallest") },
  { "max", "max(a, b, …)", 2, 64, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_MAXIMUM, N_("The largest") },
  { "clamp", "clamp(x, lowest, highest)", 3, 3, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_MAXIMUM, N_("Keeps a number within bounds") },
  { "if", "if(test, then, else)", 3, 3, FRAY_GIVES_ANY, lower_if, 0, N_("One value or the other; only that one is worked out") },
  { "chance", "chance(p)", 1, 1, FRAY_GIVES_FLAG, lower_math, FRAY_OP_CHANCE, N_("Rolls: yes with this probability") },
  { "roll", "roll(lowest, highest)", 2, 2, FRAY_GIVES_NUMBER, lower_math, FRAY_OP_ROLL, N_("Rolls a whole number, both ends included") },
  { "dice", "dice(count, sides[, keep_highest: n][, keep_lowest: n])", 2, 2, FRAY_GIVES_NUMBER, lower_dice, 0, N_("Rolls so many dice, and adds up all or the highest or lowest few: 4d6kh3 is dice(4, 6, keep_highest: 3)") },
  { "random", "random(x in list[, count][, weight: number])", 1, 2, FRAY_GIVES_ANY, lower_random, 0, N_("Rolls for one member, or for up to so many without repeats; a higher weight is likelier") },
  { "base", "base(stat)", 1, 1, FRAY_GIVES_NUMBER, lower_base, 0, N_("A stat before its modifiers") },
  { "has", "has(fighter, what)", 2, 2, FRAY_GIVES_FLAG, lower_held, TRUE, N_("Whether it holds such an effect, skill, worn item or active card") },
  { "held", "held(fighter, what)", 2, 2, FRAY_GIVES_THING, lower_held, FALSE, N_("The first such thing that it holds, or none") },
  { "carried", "carried(side, what)", 2, 2, FRAY_GIVES_NUMBER, lower_carried, 0, N_("How many such items the side has left") },
  { "won", "won(side)", 1, 1, FRAY_GIVES_FLAG, lower_won, 0, N_("Whether this side or team is among the winners") },
  { "range", "range(from, to)", 2, 2, FRAY_GIVES_LIST, lower_math, FRAY_OP_LIST_RANGE, N_("The whole numbers between, both ends included") },
  { "first", "first(list[, count])", 1, 2, FRAY_GIVES_ANY, lower_take, TAKE_FIRST, N_("The first member or none, or a list of the first so many") },
  { "last", "last(list[, count])", 1, 2, FRAY_GIVES_ANY, lower_take, TAKE_LAST, N_("The last member or none, or a list of the last so many") },
  { "skip", "skip(list, count)", 2, 2, FRAY_GIVES_LIST, lower_take, TAKE_REST, N_("All but the first so many") },
  { "reverse", "reverse(list)", 1, 1, FRAY_GIVES_LIST, lower_take, TAKE_REVERSED, N_("The list from its end") },
  { "rotate", "rotate(list, member)", 2, 2, FRAY_GIVES_LIST, lower_search, FRAY_OP_LIST_ROTATE, N_("The list as a ring, starting at this member") },
  { "contains", "contains(list, member)", 2, 2, FRAY_GIVES_FLAG, lower_search, 0, N_("Whether it is in the list") },
  { "position", "position(list, member)", 2, 2, FRAY_GIVES_NUMBER, lower_search, FRAY_OP_LIST_INDEX, N_("Where it is in the list, from 1; 0 if nowhere") },
  { "filter", "filter(x in list, test)", 2, 2, FRAY_GIVES_LIST, lower_over, OVER_FILTER, N_("The members that pass") },
  { "map", "map(x in list, value)", 2, 2, FRAY_GIVES_LIST, lower_over, OVER_MAP, N_("A value for each member") },
  { "gather", "gather(x in list, list)", 2, 2, FRAY_GIVES_LIST, lower_over, OVER_GATHER, N_("A list for each member, all joined") },
  { "sort", "sort(x in list[, key, …])", 1, 8, FRAY_GIVES_LIST, lower_over, OVER_SORT, N_("Lowest key first; later keys, then the list’s order, break ties") },
  { "count", "count(x in list[, test])", 1, 2, FRAY_GIVES_NUMBER, lower_over, OVER_COUNT, N_("How many members there are, or pass") },
  { "sum", "sum(x in list[, value])", 1, 2, FRAY_GIVES_NUMBER, lower_over, OVER_SUM, N_("The total") },
  { "any", "any(x in list, test)", 1, 2, FRAY_GIVES_FLAG, lower_over, OVER_ANY, N_("Whether some member passes") },
  { "all", "all(x in list, test)", 1, 2, FRAY_GIVES_FLAG, lower_over, OVER_ALL, N_("Whether every member passes") },
  { "find", "find(x in list, test)", 2, 2, FRAY_GIVES_MEMBER, lower_over, OVER_FIND, N_("The first member that passes, or none") },
  { "lowest", "lowest(x in list[, key])", 1, 2, FRAY_GIVES_MEMBER, lower_over, OVER_LOWEST, N_("The first member with the lowest key, or none") },
  { "highest", "highest(x in list[, key])", 1, 2, FRAY_GIVES_MEMBER, lower_over, OVER_HIGHEST, N_("The first member with the highest key, or none") },
  { "cell", "cell(x, y)", 2, 2, FRAY_GIVES_CELL, lower_board, FRAY_OP_CELL_AT, N_("The cell of the board in that column and row, from 0; or none") },
  { "distance", "distance(a, b)", 2, 2, FRAY_GIVES_NUMBER, lower_board, FRAY_OP_DISTANCE, N_("The steps between two cells or fighters, were nothing in the way") },
  { "neighbours", "neighbours(cell)", 1, 1, FRAY_GIVES_LIST, lower_board, FRAY_OP_NEIGHBOURS, N_("The cells next to a cell or a fighter") },
  { "occupants", "occupants(cells)", 1, 1, FRAY_GIVES_LIST, lower_board, FRAY_OP_OCCUPANTS, N_("The fighters that stand on these cells") },
  { "in_sight", "in_sight(a, b)", 2, 2, FRAY_GIVES_FLAG, lower_board, FRAY_OP_IN_SIGHT, N_("Whether no cell between two cells or fighters blocks sight") },
  { "burst", "burst(centre, radius)", 2, 2, FRAY_GIVES_LIST, lower_board, FRAY_OP_BURST, N_("The cells within this distance, with the centre") },
  { "line", "line(from, toward[, length])", 2, 3, FRAY_GIVES_LIST, lower_board, FRAY_OP_LINE, N_("The cells of a straight line, without its start") },
  { "cone", "cone(from, toward, length)", 3, 3, FRAY_GIVES_LIST, lower_board, FRAY_OP_CONE, N_("The cells within this distance that lie in this direction") },
  { "reachable", "reachable(who, budget)", 2, 2, FRAY_GIVES_LIST, lower_board, FRAY_OP_REACHABLE, N_("The cells on which it could end a walk of this cost, with its own") },
  { "path", "path(who, goal[, within: budget])", 2, 2, FRAY_GIVES_LIST, lower_board, FRAY_OP_PATH, N_("The cells that it would enter on the cheapest way to a cell, a fighter, or the nearest of a list") },
  { "path_cost", "path_cost(who, goal)", 2, 2, FRAY_GIVES_NUMBER, lower_board, FRAY_OP_PATH_COST, N_("What the cheapest way there costs; 1000000 if there is none") },
  { "path_costs", "path_costs(who, goal)", 2, 2, FRAY_GIVES_LIST, lower_board, FRAY_OP_PATH_COSTS, N_("What the cheapest way there costs from each cell; a cell picks its member, as in costs[option]") },
};
/* clang-format on */

gboolean
fray_function_describe (guint index, const char **name, const char **usage, const char **help)
{
  if (index >= G_N_ELEMENTS (builtins))
    return FALSE;
  *name = builtins[index].name;
  *usage = builtins[index].usage;
  *help = builtins[index].help;
  return TRUE;
}

FrayGives
fray_function_gives (guint index)
{
  return builtins[index].gives;
}

gboolean
fray_function_needs_board (guint index)
{
  return builtins[index].lower == lower_board;
}

guint
fray_function_fewest_arguments (guint index)
{
  return builtins[index].fewest;
}

const FraySelector *
fray_own_selector (FrayChecker *c, const char *name)
{
  const FraySelector *selector =
    c->function->owner ? fray_rules_find_definition (c->rules, name, FRAY_SYMBOL_SELECTOR) : NULL;
  return selector && fray_kind_method (c->function->owner, selector) ? selector : NULL;
}

FrayNode *
fray_param_fallback (FrayChecker *c, const FrayParam *param)
{
  FrayNode literal;
  if (!param->fallback)
    return NULL;
  /* The rule's own check reports a bad one. */
  g_autofree char *message = fray_rules_read_literal (c->rules, param->fallback, param->type, &literal, NULL);
  return message ? fray_whole (c, FRAY_T (ERROR), 0) : fray_node_copy (c, &literal);
}

static void
focus_on_name (FrayChecker *c, const FrayAst *argument)
{
  c->start = argument->name_start;
  c->end = argument->name_start + strlen (argument->name);
}

/* Reports @argument unless its name is that of one of @count @params, which @call does not give in order. */
static void
check_argument_name (FrayChecker *c, const FrayAst *call, const FrayAst *argument, const FrayParam *params,
                     guint count)
{
  FraySuggestion suggestion = { .wrong = argument->name };

  focus_on_name (c, argument);
  for (guint i = 0; i < count; i++) {
    if (!g_str_equal (params[i].name, argument->name)) {
      fray_suggestion_offer (&suggestion, params[i].name);
      continue;
    }
    fray_mention (c, params[i].definition, argument->name_start, argument->name);
    if (i < call->args->len)
      fray_error (c, _ ("“%s” is given twice; remove one"), argument->name);
    return;
  }
  fray_report (
    c, fray_suggestion_finish (&suggestion, g_strdup_printf (_ ("“%s” has no parameter or field called “%s”"),
                                                             call->name, argument->name)));
}

/* Fills @args, of which the first @given are there already. */
static void
check_arguments (FrayChecker *c, const FrayAst *call, const FraySignature *signature, guint given,
                 FrayNode **args)
{
  for (guint i = 0; i < call->named->len; i++)
    check_argument_name (c, call, call->named->pdata[i], signature->params + given, signature->count - given);
  for (guint i = given; i < signature->count; i++) {
    const FrayParam *param = &signature->params[i];
    const FrayAst *argument =
      i - given < call->args->len ? ARG (i - given) : fray_ast_find_named (call, param->name);
    fray_focus (c, call);
    args[i] = argument ? fray_check_ast_as (c, argument, param->type) : fray_param_fallback (c, param);
    if (!args[i])
      args[i] =
        fray_error (c, _ ("%s() lacks a value for “%s”; add one in the brackets"), call->name, param->name);
  }
  fray_focus (c, call);
  if (call->args->len + given > signature->count)
    fray_error (c, _ ("%s() is given %u values, but takes %u; remove the rest"), call->name, call->args->len,
                signature->count - given);
}

static FrayNode *
call_method (FrayChecker *c, const FrayAst *call)
{
  FrayNode *args[FRAY_MAX_PARAMS + 1] = { call->left ? fray_check_ast_as (c, call->left, FRAY_T (THING))
                                                     : fray_param (c, 0) };
  const FraySymbol *symbol = fray_rules_find (c->rules, call->name, FRAY_SYMBOL_SELECTOR);

  fray_focus (c, call);
  if (!symbol)
    return fray_unknown (c, _ ("no row has a rule named “%s”"), call->name, FRAY_KINDS (SELECTOR), NULL);
  const FraySelector *selector = symbol->definition;
  fray_mention (c, symbol->path, call->name_start, call->name);
  check_arguments (c, call, &selector->any.signature, 1, args);
  return fray_with_data (
    fray_node_new (c, FRAY_NODE_METHOD, symbol->type, selector->any.signature.count, args), selector);
}

static FrayNode *
call_declared (FrayChecker *c, const FrayAst *call, const FraySymbol *symbol)
{
  FrayNode *args[FRAY_MAX_PARAMS];
  const FrayLookUpTable *table = symbol->definition;
  const FrayRecord *record = symbol->definition;
  const FrayFunction *function = symbol->kind == FRAY_SYMBOL_RECORD ? record->function : symbol->definition;

  fray_mention (c, symbol->path, call->name_start, call->name);
  if (symbol->kind == FRAY_SYMBOL_TABLE) {
    check_arguments (c, call, &table->signature, 0, args);
    return fray_with_data (fray_op_new (c, FRAY_OP_LOOK_UP, symbol->type, table->signature.count, args),
                           table);
  }
  if (symbol->kind == FRAY_SYMBOL_RECORD && record->kind == FRAY_RECORD_PLAIN) {
    check_arguments (c, call, &record->signature, 0, args);
    return fray_record_of (c, record, args);
  }
  if (symbol->kind == FRAY_SYMBOL_RECORD && record->kind != FRAY_RECORD_QUERY)
    return fray_error (c,
                       _ ("“%s” cannot be called in a formula; an event needs an “emit” step, and a "
                          "question an “ask” step"),
                       call->name);
  check_arguments (c, call, &function->signature, 0, args);
  return fray_with_data (
    fray_node_new (c, FRAY_NODE_CALL, function->signature.result, function->signature.count, args), function);
}

static FrayNode *
call_builtin (FrayChecker *c, const Builtin *builtin, const FrayAst *call, FrayType hint)
{
  /* A built-in takes by name only what its usage shows by name. */
  for (guint i = 0; i < call->named->len; i++) {
    const FrayAst *argument = call->named->pdata[i];
    g_autofree char *shown = g_strdup_printf (" %s:", argument->name);
    if (strstr (builtin->usage, shown))
      continue;
    focus_on_name (c, argument);
    return fray_error (c, _ ("“%s” has no parameter called “%s”; write it as %s"), call->name, argument->name,
                       builtin->usage);
  }
  if (call->args->len < builtin->fewest || call->args->len > builtin->most)
    return fray_error (c, _ ("this function is given the wrong number of values; write it as %s"),
                       builtin->usage);
  return builtin->lower (c, builtin, call, hint);
}

FrayNode *
fray_check_call (FrayChecker *c, const FrayAst *call, FrayType hint)
{
  const guint callables = FRAY_KINDS (RULE) | FRAY_KINDS (TABLE) | FRAY_KINDS (RECORD);
  FraySuggestion suggestion = { .wrong = call->name };

  if (call->left || fray_own_selector (c, call->name))
    return call_method (c, call);
  for (const FraySymbol *symbol = g_hash_table_lookup (c->rules->symbols, call->name); symbol;
       symbol = symbol->next)
    if (callables & (1U << symbol->kind))
      return call_declared (c, call, symbol);
  for (const Builtin *builtin = builtins; builtin < builtins + G_N_ELEMENTS (builtins); builtin++)
    if (g_str_equal (builtin->name, call->name))
      return call_builtin (c, builtin, call, hint);
  for (guint i = 0; i < G_N_ELEMENTS (builtins); i++)
    fray_suggestion_offer (&suggestion, builtins[i].name);
  c->end = c->start + strlen (call->name);
  return fray_unknown (c, _ ("there is no function, rule or table named “%s”"), call->name, callables,
                       &suggestion);
}
