/* A fighter's FRAY_FIGHTER_SEEN_POOLS is a list with the latest FraySeenChange for each side and each of its
 * masked pools. */
#include "vm/fray-masks.h"

#include "check/fray-masked-reads.h"
#include "vm/fray-secrets.h"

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

/* The maximum of @pool as the side @viewer sees it; or for none, as it is. */
static double
read_maximum (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayCell viewer)
{
  FrayCell maximum = FRAY_AT (battle, fighter)[pool->position + 1];

  fray_read_stat_as (battle, fighter, pool, viewer, &maximum);
  return maximum.number;
}

/* One write to a pool. */
typedef struct {
  const FrayStat *pool;
  FrayPoolWrite how;
  double amount;
  double after, maximum; /* The true ones. */
} Write;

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

gboolean
fray_mask_pool_write (FrayBattle *battle, FrayCell fighter, const FrayStat *pool, FrayPoolWrite how,
                      double amount)
{
  const FrayRules *rules = battle->program->rules;
  Write write = { pool, how, amount, FRAY_AT (battle, fighter)[pool->position].number };
  gboolean is_seen_to_move = FALSE;

  if (!find_latest_change (battle, fighter, pool, 0))
    return FALSE;
  write.maximum = read_maximum (battle, fighter, pool, FRAY_NONE);
  for (guint side = 0; side < battle->program->n_sides; side++) {
    double maximum = read_maximum (battle, fighter, pool, fray_side_at (battle, side));
    FraySeenChange *seen = find_latest_change (battle, fighter, pool, side);
    double before = seen->after, expected = expect (rules, &write, before, maximum), after = expected;

    if (maximum == write.maximum || (pool->health && (after > 0) != (write.after > 0)))
      after = MIN (write.after, maximum);
    *seen = (FraySeenChange){ before, after, amount };
    if (how != FRAY_POOL_CHANGED || after != expected)
      seen->amount = fray_sum (rules, after, -before);
    is_seen_to_move |= after != before;
  }
  return is_seen_to_move;
}

void
fray_mask_pool_at_entry (FrayBattle *battle, FrayCell fighter, const FrayStat *pool)
{
  const FrayProgram *program = battle->program;
  gsize bytes = sizeof (FraySeenChange) * count_masked_pools (program, NULL) * program->n_sides;

  if (!FRAY_AT (battle, fighter)[FRAY_FIGHTER_SEEN_POOLS].bits)
    fray_put (battle, fighter, FRAY_FIGHTER_SEEN_POOLS,
              fray_uncharged_list (battle, bytes / sizeof (FrayCell)));
  fray_mask_pool_write (battle, fighter, pool, FRAY_POOL_SET, 0);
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

/* Whether the viewer knows all that the value in @owner may have come from. */
static gboolean
knows_origins (const FrayBattle *battle, const FrayMaskedRead *masked, FrayCell owner)
{
  for (guint i = 0; i < masked->origins->len; i++) {
    const FraySecretOrigin *origin = &g_array_index (masked->origins, FraySecretOrigin, i);
    FraySecret anyones = { .stat = origin->stat, .zone = origin->zone };

    if (origin->is_noted) {
      if (!knows_stat_of_sides (battle, origin->stat, FRAY_AT (battle, owner)[FRAY_EFFECT_SIDES_READ].bits))
        return FALSE;
    } else if (!fray_side_knows (battle, battle->s.viewer, &anyones)) {
      return FALSE;
    }
  }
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

  if (!owner.bits)
    return owner;
  if (masked->kind == FRAY_MASK_NOTED_READ) {
    battle->s.sides_read |= FRAY_MASK_BIT (fray_side_index (battle, owner));
    return owner;
  }
  if (!battle->s.viewer.bits)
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
