/* The battle's dice: xoshiro256**, seeded through SplitMix64. */
#include "base/fray-error.h"
#include "vm/fray-forced.h"
#include "vm/fray-streams.h"

#define WIDEST_ROLL 0x1p52

static guint64
rotate (guint64 x, int by)
{
  return x << by | x >> (64 - by);
}

static guint64
draw (FrayBattle *battle)
{
  guint64 *s = battle->s.dice, result = rotate (s[1] * 5, 7) * 9, shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = rotate (s[3], 45);
  return result;
}

void
fray_seed (FrayBattle *battle, guint64 seed)
{
  battle->s.seed = seed;
  for (guint i = 0; i < G_N_ELEMENTS (battle->s.dice); i++)
    battle->s.dice[i] = fray_split_mix (&seed);
  battle->s.streams = battle->s.dice[0];
}

guint64
fray_batch_seed (guint64 seed, guint64 index)
{
  guint64 state = fray_split_mix (&seed) ^ index;
  return fray_split_mix (&state);
}

/* Draws past the last whole multiple of @count are thrown away, so no result is likelier than another. */
guint64
fray_roll_below (FrayBattle *battle, guint64 count)
{
  for (;;) {
    guint64 drawn = draw (battle), result = drawn % count;
    if (drawn - result <= G_MAXUINT64 - (count - 1))
      return result;
  }
}

/* From 0 up to, but not including, 1. */
static double
draw_fraction (FrayBattle *battle)
{
  return (double) (draw (battle) >> 11) * 0x1p-53;
}

/* Gives what was @drawn, unless the chance is forced. */
G_GNUC_NO_INLINE static FrayCell
finish_chance (FrayBattle *battle, gboolean drawn, double probability)
{
  const FrayForced *forced = NULL;

  if (battle->s.n_chances > 0 || battle->s.edited_chance)
    forced = fray_take_forced_chance (battle);

  gboolean yes = forced ? forced->said.value != 0 : drawn;
  FRAY_NOTE (battle, FRAY_NOTE_CHANCE, .value = FRAY_WHOLE (yes), .amount = probability,
             .index = forced != NULL);
  return FRAY_WHOLE (yes);
}

/* Even a certain or a forced roll draws, so that editing a chance or forcing one shifts no later roll. */
FRAY_OPERATION (chance)
{
  gboolean yes = draw_fraction (battle) < FRAY_IN (0).number;

  if (G_UNLIKELY (battle->observer || battle->s.n_chances > 0 || battle->s.edited_chance))
    return finish_chance (battle, yes, FRAY_IN (0).number);
  return FRAY_WHOLE (yes);
}

static void
check_forced_roll (FrayBattle *battle, double result, double lowest, double highest, const FrayCell *weights)
{
  gboolean is_in_range = result >= lowest && result <= highest;

  if (is_in_range && (!weights || weights[(guint) result - 1].number > 0))
    return;
  battle->failure_code = FRAY_ERROR_INPUT;
  if (is_in_range)
    fray_fail (battle, _ ("the forced roll %.0f picks a member that has no weight; force another position"),
               result);
  fray_fail_with_advice (battle,
                         _ ("Force a number in that range, and check that the forced rolls are in the order "
                            "in which they are rolled."),
                         _ ("the forced roll %.0f is not from %.0f to %.0f"), result, lowest, highest);
}

/* Gives the number that was @drawn, unless the roll is forced. With @weights, @lowest is 1. */
static inline double
finish_roll (FrayBattle *battle, double drawn, double lowest, double highest, const FrayCell *weights)
{
  const FrayForced *forced = NULL;

  if (G_UNLIKELY (battle->s.n_rolls > 0 || battle->s.edited_roll))
    forced = fray_take_forced_roll (battle);

  double result = forced ? forced->said.value : drawn;
  if (forced)
    check_forced_roll (battle, result, lowest, highest, weights);
  FRAY_NOTE (battle, FRAY_NOTE_ROLL, .other = FRAY_NUMBER (highest), .value = FRAY_NUMBER (result),
             .amount = lowest, .index = forced != NULL, .cells = weights);
  return result;
}

static double
roll (FrayBattle *battle, double lowest, double highest)
{
  double drawn = lowest + (double) fray_roll_below (battle, (guint64) (highest - lowest) + 1);
  return finish_roll (battle, drawn, lowest, highest, NULL);
}

/* A position from 1 among @count @weights, in proportion to them. At least one must be above 0, and the rest
 * count as 0. */
static double
roll_weighted (FrayBattle *battle, const FrayCell *weights, guint count)
{
  double total = 0, so_far = 0;
  guint position = 0;

  for (guint i = 0; i < count; i++)
    total += MAX (weights[i].number, 0);

  double drawn = draw_fraction (battle) * fray_finite (battle, total);
  for (guint i = 0; i < count && so_far <= drawn; i++) {
    if (weights[i].number > 0) {
      so_far += weights[i].number;
      position = i + 1;
    }
  }
  return finish_roll (battle, position, 1, count, weights);
}

FRAY_OPERATION (roll)
{
  double lowest = -fray_floor (-FRAY_IN (0).number), highest = fray_floor (FRAY_IN (1).number);
  if (lowest > highest)
    fray_fail_with_advice (battle, _ ("Put the lower number first, as in “roll(1, 6)”."), "%s",
                           _ ("there is no whole number in this range to roll"));
  if (lowest < -WIDEST_ROLL || highest > WIDEST_ROLL)
    fray_fail_with_advice (battle, _ ("Roll in a smaller range, and multiply the result."), "%s",
                           _ ("this range is too wide to roll"));
  return FRAY_NUMBER (roll (battle, lowest, highest));
}

static guint
count_above_zero (const FrayBattle *battle, FrayCell numbers)
{
  guint count = 0;

  FRAY_EACH_IN_PLACE (battle, number, numbers)
    count += number->number > 0;
  return count;
}

static void
remove_cell (FrayCell *cells, guint count, guint index)
{
  memmove (cells + index, cells + index + 1, (count - index - 1) * sizeof (FrayCell));
}

/* Each roll is a position, from 1, among the members not yet picked. */
FRAY_OPERATION (pick)
{
  gboolean is_weighted = FRAY_IN (2).bits != 0;
  guint left = fray_count (battle, FRAY_IN (0));
  guint most = is_weighted ? count_above_zero (battle, FRAY_IN (2)) : left;
  guint count = (guint) CLAMP (FRAY_IN (1).number, 0, most);

  if (count == 0)
    return FRAY_NONE;

  FrayCell picked = fray_list_new (battle, count);
  FrayCell weights_left = is_weighted ? fray_object_copy (battle, FRAY_IN (2)) : FRAY_NONE;
  FrayCell *rest = fray_items (battle, fray_object_copy (battle, FRAY_IN (0)));
  FrayCell *weights = fray_items (battle, weights_left);

  fray_charge (battle, (guint64) count * left / (is_weighted ? 4 : 256));
  for (guint i = 0; i < count; i++, left--) {
    guint index = (guint) (is_weighted ? roll_weighted (battle, weights, left) : roll (battle, 1, left)) - 1;
    fray_items (battle, picked)[i] = rest[index];
    remove_cell (rest, left, index);
    if (is_weighted)
      remove_cell (weights, left, index);
  }
  return picked;
}

FRAY_OPERATION (flavour)
{
  guint64 stream = fray_stream (battle, FRAY_STREAM_FLAVOUR, battle->s.remarks++);
  return FRAY_NUMBER (fray_stream_below (&stream, instruction->node->index));
}
