/* A fighter's FRAY_FIGHTER_SEEN_POOLS is a list with the latest FraySeenChange for each side and each of its
 * masked pools. */
#include "vm/fray-masks.h"

#include "check/fray-masked-reads.h"
#include "vm/fray-secrets.h"
#include "vm/fray-trail.h"

/* How many masked pools come before @stat; or for NULL, how many there are. */
static guint
count_masked_pools (const FrayProgram *program, const FrayStat *stat)
{
  const GPtrArray *stats = program->rules->owned[FRAY_OWNER_FIGHTER];
  guint count = 0;

  for (guint i = 0; i < stats->len && stats->pdata[i] != stat; i++)
    count += fray_pool_is_masked (program, stats->pdata[i]);
  return count;
}

/* NULL for a template, or a fighter that has not yet entered. */
static FraySeenChange *
find_latest_change (const FrayBattle *battle, FrayCell fighter, const FrayStat *pool, guint side)
{
  FrayCell list = FRAY_AT (battle, fighter)[FRAY_FIGHTER_SEEN_POOLS];
  gsize index = (gsize) count_masked_pools (battle->program, pool) * battle->program->n_sides + side;

  return list.bits ? (FraySeenChange *) fray_items (battle, list) + index : NULL;
}

FraySeenChange
fray_pool_change_as_seen (const FrayBattle *battle, FrayCell fighter, const FrayStat *pool, guint side)
{
  const FraySeenChange *seen = find_latest_change (battle, fighter, pool, side);
  double truth = FRAY_AT (battle, fighter)[pool->position].number;

  return seen ? *seen : (FraySeenChange){ truth, truth, 0 };
}

double
fray_pool_as_seen (const FrayBattle *battle, FrayCell fighter, const FrayStat *pool, guint side)
{
  return fray_pool_change_as_seen (battle, fighter, pool, side).after;
}

gboolean
fray_pool_note_is_unseen (const FrayBattle *battle, const FrayNote *note, guint side)
{
  /* A `change` makes a result even when it comes to nothing. */
  if (note->node && fray_node_is_operation (note->node, FRAY_OP_CHANGE) && !note->index)
    return FALSE;
  return fray_pool_change_as_seen (battle, note->subject, note->data, side).amount == 0;
}

void
fray_mask_card_move (FrayBattle *battle, FrayCell from, FrayCell to)
{
  for (guint i = 0; from.bits && i < battle->program->n_sides; i++) {
    FrayCell side = fray_side_at (battle, i);
    gboolean is_seen =
      fray_zone_visible (battle, from, side) || (to.bits && fray_zone_visible (battle, to, side));

    if (!is_seen)
      FRAY_AT (battle, from)[FRAY_ZONE_MISSED_BY].bits |= FRAY_MASK_BIT (i);
  }
}

static gboolean
has_missed_a_card (const FrayBattle *battle, FrayCell side, FrayCell holder, const FrayZone *definition)
{
  FrayCell zone = FRAY_AT (battle, holder)[definition->position];
  guint index = FRAY_AT (battle, side)[FRAY_SIDE_INDEX].bits;

  return (FRAY_AT (battle, zone)[FRAY_ZONE_MISSED_BY].bits & FRAY_MASK_BIT (index)) != 0;
}

/* Whether @side knows @origin, whoever's it was. */
static gboolean
knows_everyones (const FrayBattle *battle, FrayCell side, const FraySecretOrigin *origin)
{
  if (!fray_side_knows (battle, side, &(FraySecret){ .stat = origin->stat, .zone = origin->zone }))
    return FALSE;
  if (!origin->zone)
    return TRUE;
  if (!origin->zone->of_fighter)
    return !has_missed_a_card (battle, side, FRAY_THE_BATTLE, origin->zone);
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
    if (has_missed_a_card (battle, side, *fighter, origin->zone))
      return FALSE;
  return TRUE;
}

/* A pool's maximum, or its `start`, as one side sees it. */
typedef struct {
  FrayCell fighter;
  const FrayStat *pool;
  FrayCell viewer; /* None for the truth. */
  double value;
  gboolean read_a_secret;
} Reading;

static void
evaluate_maximum (FrayBattle *battle, void *data)
{
  Reading *reading = data;

  battle->s.viewer = reading->viewer;
  battle->s.read_a_secret = FALSE;
  reading->value = fray_stat_get (battle, reading->fighter, reading->pool, TRUE).number;
  reading->read_a_secret = battle->s.read_a_secret;
}

/* If a modifier fails, this gives the maximum without any. */
static Reading
read_maximum (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayCell viewer)
{
  Reading reading = { fighter, pool, viewer, FRAY_AT (battle, fighter)[pool->position + 1].number, TRUE };

  fray_try (battle, TRUE, evaluate_maximum, &reading);
  return reading;
}

/* Whether the viewer of @maximum knows all that may ever have gone into it. That must follow from its view
 * alone: to show the true pool whenever the two maxima agree would tell that they do. */
static gboolean
knows_maximum (const FrayBattle *battle, const Reading *maximum)
{
  const FrayMaskedRead *masked = g_hash_table_lookup (battle->program->masked_reads, maximum->pool);

  for (guint i = 0; i < masked->origins->len; i++) {
    const FraySecretOrigin *origin = &g_array_index (masked->origins, FraySecretOrigin, i);
    /* A card is found in a zone, which is an origin too, or else by a read that counts as a secret. */
    gboolean is_of_cards = origin->stat && origin->stat->owner == FRAY_OWNER_CARD;

    if (!is_of_cards && !knows_everyones (battle, maximum->viewer, origin))
      return FALSE;
  }
  return !maximum->read_a_secret;
}

/* One write to a pool. */
typedef struct {
  const FrayStat *pool;
  FrayPoolWrite how;
  double amount;
  double after, maximum; /* The true ones. */
} Write;

/* The write that has just been made. */
static Write
describe_write (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayPoolWrite how, double amount)
{
  double maximum = read_maximum (battle, fighter, pool, FRAY_NONE).value;
  return (Write){ pool, how, amount, FRAY_AT (battle, fighter)[pool->position].number, maximum };
}

/* What a side that saw @before, and sees @maximum, expects of @write. */
static double
expect (const FrayRules *rules, const Write *write, double before, double maximum)
{
  double after = before;

  if (write->how == FRAY_POOL_CHANGED)
    after = fray_stat_limit (write->pool, fray_sum (rules, before, write->amount));
  else if (write->how == FRAY_POOL_SET)
    after = write->after == write->maximum ? maximum : write->after;
  return MIN (after, maximum);
}

/* What the viewer of @maximum sees after @write: what it @expected, unless it may or must have the truth. */
static double
correct (const FrayBattle *battle, const Write *write, const Reading *maximum, double expected)
{
  gboolean is_wrong_about_life = write->pool->health && (expected > 0) != (write->after > 0);

  if (is_wrong_about_life || (expected != write->after && knows_maximum (battle, maximum)))
    return MIN (write->after, maximum->value);
  return expected;
}

gboolean
fray_mask_pool_write (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayPoolWrite how,
                      double amount)
{
  const FrayRules *rules = battle->program->rules;
  gboolean is_seen_to_move = FALSE;

  if (!find_latest_change (battle, fighter, pool, 0))
    return FALSE;

  Write write = describe_write (battle, fighter, pool, how, amount);
  for (guint side = 0; side < battle->program->n_sides; side++) {
    Reading maximum = read_maximum (battle, fighter, pool, fray_side_at (battle, side));
    FraySeenChange *seen = find_latest_change (battle, fighter, pool, side);
    double before = seen->after, expected = expect (rules, &write, before, maximum.value);
    double after = correct (battle, &write, &maximum, expected);

    *seen = (FraySeenChange){ before, after, amount };
    if (how != FRAY_POOL_CHANGED || after != expected)
      seen->amount = fray_sum (rules, after, -before);
    is_seen_to_move |= after != before;
  }
  return is_seen_to_move;
}

gboolean
fray_pool_is_seen_to_move_in_place (FrayBattle *battle, FrayCell fighter, const FrayStat *pool)
{
  Write write = describe_write (battle, fighter, pool, FRAY_POOL_SET, 0);

  for (guint side = 0; side < battle->program->n_sides; side++) {
    double maximum = read_maximum (battle, fighter, pool, fray_side_at (battle, side)).value;
    double seen = fray_pool_as_seen (battle, fighter, pool, side);

    if (expect (battle->program->rules, &write, seen, maximum) != seen)
      return TRUE;
  }
  return FALSE;
}

/* Puts the maximum that has been read through the pool's `start` formula. */
static void
evaluate_start (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  const FrayCode *start = battle->program->stats[reading->pool->index].start;
  FrayCell arguments[] = { reading->fighter, FRAY_NUMBER (reading->value) };

  battle->s.viewer = reading->viewer;
  if (start)
    reading->value = fray_evaluate (battle, start, 2, arguments).number;
}

void
fray_mask_pool_at_entry (FrayBattle *battle, FrayCell fighter, const FrayStat *pool)
{
  const FrayProgram *program = battle->program;
  gsize bytes = sizeof (FraySeenChange) * count_masked_pools (program, NULL) * program->n_sides;

  if (!FRAY_AT (battle, fighter)[FRAY_FIGHTER_SEEN_POOLS].bits)
    fray_put (battle, fighter, FRAY_FIGHTER_SEEN_POOLS,
              fray_uncharged_list (battle, bytes / sizeof (FrayCell)));

  Write write = describe_write (battle, fighter, pool, FRAY_POOL_SET, 0);
  for (guint side = 0; side < program->n_sides; side++) {
    Reading maximum = read_maximum (battle, fighter, pool, fray_side_at (battle, side)), start = maximum;

    fray_try (battle, TRUE, evaluate_start, &start);
    double after =
      correct (battle, &write, &maximum, fray_stat_limit (pool, MIN (start.value, maximum.value)));
    FraySeenChange *seen = find_latest_change (battle, fighter, pool, side);
    *seen = (FraySeenChange){ seen->after, after, fray_sum (program->rules, after, -seen->after) };
  }
}

/* Whether the viewer knows @stat of every fighter of the sides in the mask @sides. */
static gboolean
knows_stat_of_sides (const FrayBattle *battle, const FrayStat *stat, guint64 sides)
{
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES]) {
    if (!(sides & FRAY_MASK_BIT (FRAY_AT (battle, *side)[FRAY_SIDE_INDEX].bits)))
      continue;
    FRAY_EACH (battle, fighter, FRAY_AT (battle, *side)[FRAY_SIDE_MEMBERS])
      if (fray_stat_is_hidden_from (battle, *fighter, stat->hidden, battle->s.viewer))
        return FALSE;
  }
  return TRUE;
}

/* Whether the mask @sides has none but the viewer. In a large battle, several sides share a bit. */
static gboolean
has_only_viewer (const FrayBattle *battle, guint64 sides)
{
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    if (side->bits != battle->s.viewer.bits &&
        (sides & FRAY_MASK_BIT (FRAY_AT (battle, *side)[FRAY_SIDE_INDEX].bits)))
      return FALSE;
  return sides != FRAY_ALL_SIDES;
}

/* Whether the viewer knows @origin, as far as it belongs to the sides in the mask @sides. */
static gboolean
knows_origin (const FrayBattle *battle, const FraySecretOrigin *origin, guint64 sides)
{
  if (origin->stat && origin->stat->owner == FRAY_OWNER_FIGHTER)
    return knows_stat_of_sides (battle, origin->stat, sides);
  return has_only_viewer (battle, sides) || knows_everyones (battle, battle->s.viewer, origin);
}

static gboolean
knows_origins (const FrayBattle *battle, const FrayMaskedRead *masked, FrayCell owner)
{
  guint64 sides = fray_find_sides_behind (battle, owner, masked->read);

  for (guint i = 0; i < masked->origins->len; i++)
    if (!knows_origin (battle, &g_array_index (masked->origins, FraySecretOrigin, i), sides))
      return FALSE;
  return TRUE;
}

/* Where @owner keeps the parameter or field that is read; or 0 if its value is the row's own, which all know.
 */
static guint
find_position (const FrayBattle *battle, const FrayMaskedRead *masked, FrayCell owner)
{
  if (masked->kind == FRAY_MASK_FIELD)
    return masked->read->index;

  const FrayBoundRow *row = fray_row_of (battle, owner);
  gboolean is_instance = row->base == FRAY_BASE_EFFECT && row->prototype.bits != owner.bits;
  int index = is_instance ? fray_kind_member (row->kind, masked->read->data) : -1;
  return index >= 0 ? FRAY_THING_STATS + index : 0;
}

static FrayCell
copy_with (FrayBattle *battle, FrayCell object, guint position, FrayCell value)
{
  FrayCell copy = fray_object_copy (battle, object);

  FRAY_AT (battle, copy)[position] = value;
  return copy;
}

/* Comes between finding an object and reading a masked value from it. For a viewer, it gives a copy of the
 * object that has the value which the viewer sees. */
FRAY_OPERATION (mask)
{
  const FrayMaskedRead *masked = instruction->data;
  FrayCell owner = FRAY_IN (0);

  if (!owner.bits || !battle->s.viewer.bits)
    return owner;
  if (masked->kind == FRAY_MASK_POOL) {
    const FrayStat *pool = masked->read->data;
    guint side = FRAY_AT (battle, battle->s.viewer)[FRAY_SIDE_INDEX].bits;
    return copy_with (battle, owner, pool->position,
                      FRAY_NUMBER (fray_pool_as_seen (battle, owner, pool, side)));
  }

  guint position = find_position (battle, masked, owner);
  if (position == 0 || knows_origins (battle, masked, owner))
    return owner;
  battle->s.read_a_secret = TRUE;
  return copy_with (battle, owner, position, FRAY_NONE);
}
