/* The battle's dice: xoshiro256**, seeded through SplitMix64. */
#include "base/fray-error.h"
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

/* Even a certain or a forced roll draws, so that editing a chance or forcing one shifts no later roll. */
FRAY_OPERATION (chance)
{
  gboolean yes = (double) (draw (battle) >> 11) * 0x1p-53 < FRAY_IN (0).number,
           forced = battle->s.n_chances > 0;
  if (G_UNLIKELY (forced)) {
    yes = *battle->s.chances++;
    battle->s.n_chances--;
  }
  FRAY_NOTE (battle, FRAY_NOTE_CHANCE, .value = FRAY_WHOLE (yes), .amount = FRAY_IN (0).number,
             .index = forced);
  return FRAY_WHOLE (yes);
}

static double
roll (FrayBattle *battle, double lowest, double highest)
{
  double result = lowest + (double) fray_roll_below (battle, (guint64) (highest - lowest) + 1);
  gboolean forced = battle->s.n_rolls > 0;

  if (G_UNLIKELY (forced)) {
    result = *battle->s.rolls++;
    battle->s.n_rolls--;
    if (result < lowest || result > highest) {
      battle->failure_code = FRAY_ERROR_INPUT;
      fray_fail (battle, _ ("the forced roll %.0f is not from %.0f to %.0f"), result, lowest, highest);
    }
  }
  FRAY_NOTE (battle, FRAY_NOTE_ROLL, .other = FRAY_NUMBER (highest), .value = FRAY_NUMBER (result),
             .amount = lowest, .index = forced);
  return result;
}

FRAY_OPERATION (roll)
{
  double lowest = -fray_floor (-FRAY_IN (0).number), highest = fray_floor (FRAY_IN (1).number);
  if (lowest > highest)
    fray_fail (battle, "%s", _ ("there is no whole number in this range to roll"));
  if (lowest < -WIDEST_ROLL || highest > WIDEST_ROLL)
    fray_fail (battle, "%s", _ ("this range is too wide to roll"));
  return FRAY_NUMBER (roll (battle, lowest, highest));
}

/* Each roll is a position, from 1, among the members not yet picked. */
FRAY_OPERATION (pick)
{
  guint left = fray_count (battle, FRAY_IN (0)), count = (guint) CLAMP (FRAY_IN (1).number, 0, left);
  if (count == 0)
    return FRAY_NONE;
  FrayCell picked = fray_list_new (battle, count);
  FrayCell *rest = fray_items (battle, fray_object_copy (battle, FRAY_IN (0)));

  fray_charge (battle, (guint64) count * left / 256);
  for (guint i = 0; i < count; i++) {
    guint index = (guint) roll (battle, 1, left--) - 1;
    fray_items (battle, picked)[i] = rest[index];
    memmove (rest + index, rest + index + 1, (left - index) * sizeof (FrayCell));
  }
  return picked;
}

FRAY_OPERATION (flavour)
{
  guint64 stream = fray_stream (battle, FRAY_STREAM_FLAVOUR, battle->s.remarks++);
  return FRAY_NUMBER (fray_stream_below (&stream, instruction->node->index));
}
