/* Keeping pools within their maxima.
 *
 * A maximum falls when it is changed, when a thing with a modifier of it comes, goes or changes, and, if that
 * modifier is unsteady, at any other change of state. Only a program with such a modifier looks at the pools
 * after every change. */
#include "vm/fray-masks.h"
#include "vm/fray-tally-private.h"

static gboolean
reads_other_state (const FrayNode *node)
{
  switch (node->kind) {
  case FRAY_NODE_NUMBER:
  case FRAY_NODE_WHOLE:
  case FRAY_NODE_CONSTANT:
    return FALSE;
  case FRAY_NODE_MEMBER:
  case FRAY_NODE_FIELD:
    /* The first local is the modifier's own thing. */
    return node->args[0]->kind != FRAY_NODE_LOCAL || node->args[0]->index != 0 ||
           !FRAY_IS (node->type, NUMBER);
  case FRAY_NODE_OP:
    if (node->op < FRAY_OP_ADD || node->op > FRAY_OP_MAXIMUM)
      return TRUE;
    break;
  case FRAY_NODE_RETURN:
  case FRAY_NODE_IF:
  case FRAY_NODE_COMPARE:
    break;
  default:
    return TRUE;
  }
  for (guint i = 0; i < node->count; i++)
    if (reads_other_state (node->args[i]))
      return TRUE;
  return FALSE;
}

gboolean
fray_modifier_is_unsteady (const FrayModifier *modifier)
{
  return reads_other_state (modifier->function->body);
}

/* Gives whether the pool was above @most. */
static gboolean
cut_to (FrayBattle *battle, FrayCell owner, const FrayStat *stat, double most)
{
  FrayCell *current = FRAY_AT (battle, owner) + stat->position;
  FrayCell before = *current;
  gboolean is_masked = fray_pool_is_masked (battle->program, stat);

  if (before.number <= most) {
    /* A side that sees another maximum may see the pool move all the same. */
    if (is_masked && fray_mask_pool_write (battle, owner, stat, FRAY_POOL_CUT, 0))
      FRAY_NOTE (battle, FRAY_NOTE_STAT, owner, .value = before, .index = FRAY_NOTED_QUIETLY, .data = stat);
    return FALSE;
  }
  double amount = fray_sum (battle->program->rules, most, -before.number);
  current->number = most;
  if (is_masked)
    fray_mask_pool_write (battle, owner, stat, FRAY_POOL_CUT, amount);
  if (battle->tally && stat->health)
    fray_tally_health (battle, owner, FRAY_NONE, amount);
  FRAY_NOTE (battle, FRAY_NOTE_STAT, owner, .value = before, .amount = amount, .index = FRAY_NOTED_QUIETLY,
             .data = stat);
  return TRUE;
}

void
fray_cut_pool (FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  cut_to (battle, owner, stat, fray_stat_get (battle, owner, stat, TRUE).number);
}

void
fray_cut_pools (FrayBattle *battle, FrayCell fighter)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; i < stats->len; i++)
    if (((const FrayStat *) stats->pdata[i])->pool)
      fray_cut_pool (battle, fighter, stats->pdata[i]);
}

typedef struct {
  FrayCell fighter;
  const FrayStat *pool;
  double maximum;
} Reading;

static void
read_maximum (FrayBattle *battle, void *data)
{
  Reading *reading = data;
  reading->maximum = fray_stat_get (battle, reading->fighter, reading->pool, TRUE).number;
}

/* Gives how many were cut. */
static guint
cut_unsteady_pools_of (FrayBattle *battle, FrayCell fighter)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  guint64 unsteady =
    FRAY_AT (battle, fighter)[FRAY_FIGHTER_MODIFIER_MASK].bits & battle->program->unsteady_pools;
  guint count = 0;

  for (guint i = 0; unsteady && i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!stat->pool || !(unsteady & FRAY_MASK_BIT (stat->index)))
      continue;
    /* Nobody asked for the maximum, so looking takes no steps, and a modifier that fails here is no error. */
    Reading reading = { fighter, stat };
    if (fray_try (battle, TRUE, read_maximum, &reading))
      count += cut_to (battle, fighter, stat, reading.maximum);
  }
  return count;
}

void
fray_cut_unsteady_pools (FrayBattle *battle)
{
  guint count = 0;

  /* One cut may lower another maximum. The charge ends a chain of them that would go on for ever. */
  do {
    count = 0;
    FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE])
      count += cut_unsteady_pools_of (battle, *fighter);
    fray_charge (battle, count);
  } while (count > 0);
}
