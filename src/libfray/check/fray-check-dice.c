/* Dice in formulas: as players write them, such as 2d6 and 4d6kh3, and as a call of dice(). Each die is a
 * roll of its own. */
#include "check/fray-checker-private.h"

typedef struct {
  FrayNode *count, *sides;
  FrayNode *kept; /* How many of the dice are added up; NULL for all. */
  gboolean keeps_lowest;
} Dice;

/* Adds to @block a loop that adds up @amount for each @member of @list, and gives the total. */
static FrayNode *
add_up (FrayChecker *c, GPtrArray *block, FrayNode *member, FrayNode *list, FrayNode *amount)
{
  FrayNode *total = fray_let (c, block, fray_number (c, 0));
  FrayNode *add = fray_assign (c, total, FRAY_OP (c, ADD, FRAY_T (NUMBER), total, amount));

  g_ptr_array_add (block, fray_each (c, member, list, add, 0));
  return total;
}

/* Adds to @block the steps that make @roll once for each of @turns, and gives the total of those kept. */
static FrayNode *
add_up_kept (FrayChecker *c, GPtrArray *block, const Dice *dice, FrayNode *turns, FrayNode *roll)
{
  FrayType numbers = FRAY_LIST_T (NUMBER);
  FrayNode *how_many = fray_let (c, block, dice->kept);
  FrayNode *rolls =
    fray_let (c, block, FRAY_OP (c, LIST_NEW, numbers, FRAY_OP (c, LIST_COUNT, FRAY_T (NUMBER), turns)));
  FrayNode *push = FRAY_OP (c, LIST_PUSH, FRAY_T (VOID), rolls, roll);

  g_ptr_array_add (block, fray_each (c, fray_local (c, FRAY_T (NUMBER)), turns, push, 0));
  rolls = fray_let (c, block, FRAY_OP (c, LIST_END, numbers, rolls));

  FrayNode *sorted = FRAY_OP (c, LIST_SORT, numbers, rolls, rolls);
  if (!dice->keeps_lowest)
    sorted = FRAY_OP (c, LIST_REVERSE, numbers, sorted);
  FrayNode *die = fray_local (c, FRAY_T (NUMBER));
  return add_up (c, block, die, FRAY_OP (c, LIST_SLICE, numbers, sorted, how_many), die);
}

static FrayNode *
lower_dice (FrayChecker *c, const Dice *dice)
{
  GPtrArray *block = g_ptr_array_new ();
  FrayNode *turns =
    fray_let (c, block, FRAY_OP (c, LIST_RANGE, FRAY_LIST_T (NUMBER), fray_number (c, 1), dice->count));
  FrayNode *sides = fray_let (c, block, dice->sides);
  FrayNode *roll = FRAY_OP (c, ROLL, FRAY_T (NUMBER), fray_number (c, 1), sides);
  FrayNode *total = NULL;

  if (dice->kept)
    total = add_up_kept (c, block, dice, turns, roll);
  else
    total = add_up (c, block, fray_local (c, FRAY_T (NUMBER)), turns, roll);
  g_ptr_array_add (block, total);
  return fray_block (c, block, FRAY_T (NUMBER));
}

FrayNode *
fray_check_dice_call (FrayChecker *c, const FrayAst *call)
{
  const FrayAst *highest = fray_ast_find_named (call, "keep_highest");
  const FrayAst *lowest = fray_ast_find_named (call, "keep_lowest");
  Dice dice = { .keeps_lowest = lowest != NULL };

  if (highest && lowest)
    return fray_error (c, _ ("dice() takes “keep_highest” or “keep_lowest”, but not both"));
  dice.count = fray_check_ast_as (c, call->args->pdata[0], FRAY_T (NUMBER));
  dice.sides = fray_check_ast_as (c, call->args->pdata[1], FRAY_T (NUMBER));
  if (highest || lowest)
    dice.kept = fray_check_ast_as (c, highest ? highest : lowest, FRAY_T (NUMBER));
  fray_focus (c, call);
  return lower_dice (c, &dice);
}

/* Passes the digits at *@text, and gives their number; or @fallback if there are none. */
static double
read_digits (const char **text, double fallback)
{
  double number = g_ascii_isdigit (**text) ? 0 : fallback;

  for (; g_ascii_isdigit (**text); (*text)++)
    number = MIN (number * 10 + g_ascii_digit_value (**text), G_MAXDOUBLE);
  return number;
}

/* Passes the next character of *@text if it is @letter, in either case. */
static gboolean
accept_letter (const char **text, char letter)
{
  if (g_ascii_tolower (**text) != letter)
    return FALSE;
  (*text)++;
  return TRUE;
}

FrayNode *
fray_check_dice_name (FrayChecker *c, const char *name)
{
  const char *rest = name;
  double count = read_digits (&rest, 1);

  if (!accept_letter (&rest, 'd') || !g_ascii_isdigit (*rest))
    return NULL;

  double sides = read_digits (&rest, 0), kept = count;
  Dice dice = { fray_number (c, count), fray_number (c, sides) };
  if (accept_letter (&rest, 'k')) {
    dice.keeps_lowest = !accept_letter (&rest, 'h') && accept_letter (&rest, 'l');
    kept = read_digits (&rest, 1);
    dice.kept = fray_number (c, kept);
  }

  /* A name such as d20_bonus is a slip of another kind. */
  if (*rest && !g_ascii_isdigit (*name))
    return NULL;
  if (*rest)
    return fray_error (
      c,
      _ (
        "“%s” is not a roll of dice; write 2d6, or 4d6kh3 to keep the highest three, or 2d20kl1 to keep the lowest"),
      name);
  if (sides < 1)
    return fray_error (c, _ ("a die needs at least one side; write a number above 0 after the “d”"));
  if (kept > count)
    return fray_error (c, _ ("“%s” keeps more dice than it rolls; lower its last number"), name);
  if (count == 1 && kept == 1)
    return FRAY_OP (c, ROLL, FRAY_T (NUMBER), fray_number (c, 1), dice.sides);
  return lower_dice (c, &dice);
}
