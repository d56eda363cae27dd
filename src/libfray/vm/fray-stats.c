/* Reading and writing stats. A modified stat is worked out whenever it is read, so it is never stale. */
#include "vm/fray-masks.h"
#include "vm/fray-tally-private.h"

static inline gboolean
is_modified (const FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  return stat->owner == FRAY_OWNER_FIGHTER &&
         (FRAY_AT (battle, owner)[FRAY_FIGHTER_MODIFIER_MASK].bits & FRAY_MASK_BIT (stat->index));
}

static double
apply_modifier (const FrayRules *rules, FrayModification how, double value, double amount)
{
  switch (how) {
  case FRAY_MODIFY_ADD:
    return fray_sum (rules, value, amount);
  case FRAY_MODIFY_MULTIPLY:
    return fray_product (rules, value, amount);
  case FRAY_MODIFY_AT_LEAST:
    return MAX (value, amount);
  case FRAY_MODIFY_AT_MOST:
    return MIN (value, amount);
  default:
    return amount;
  }
}

/* Fails if it is too large. */
static inline double
add (FrayBattle *battle, double a, double b)
{
  return fray_finite (battle, fray_sum (battle->program->rules, a, b));
}

#define EXPLAIN(...)                                                                                         \
  if (explain)                                                                                               \
  FRAY_NOTE (battle, FRAY_NOTE_MODIFIER, owner, .data = stat, __VA_ARGS__)

/* Most modifiers are plain numbers. Those are not run, unless running them would fail for want of steps or
 * depth, which any other program would do too. */
static inline double
read_modifier (FrayBattle *battle, const FrayCode *code, FrayCell thing, FrayCell owner)
{
  FrayMachine *s = &battle->s;

  if (!code->is_constant || s->budget < code->cost || s->nesting == FRAY_MAX_NESTING ||
      battle->frames[s->frames].depth >= FRAY_MAX_DEPTH)
    return fray_evaluate (battle, code, 2, (FrayCell[]){ thing, owner }).number;
  s->budget -= code->cost;
  return code->instructions->constant.number;
}

static double
modify (FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  gboolean explain = battle->observer && battle->observer->traces && !battle->s.muted, applied = FALSE;
  double value = FRAY_AT (battle, owner)[stat->position + stat->pool].number;
  guint64 bit = FRAY_MASK_BIT (stat->index);
  /* The value before the latest joint factors, and their product. */
  double start = value, product = 1;

  /* There is a pass for each way of modifying, in their order. `later` has a bit for each way that is in use,
   * so that the other passes are skipped. */
  for (guint how = FRAY_MODIFY_ADD, later = ~0U; later >> how; how++) {
    if (!(later & 1U << how))
      continue;
    later = 0;
    FRAY_EACH_IN_PLACE (battle, thing, FRAY_AT (battle, owner)[FRAY_FIGHTER_HOOKED]) {
      const FrayBoundRow *row = fray_row_of (battle, *thing);
      if (!(row->modifier_mask & bit))
        continue;
      for (guint i = 0; i < row->n_modifiers; i++) {
        const FrayModifier *modifier = row->modifiers[i].modifier;
        if (modifier->stat != stat || fray_is_unseen (battle, *thing))
          continue;
        later |= 1U << modifier->how;
        if (modifier->how != how)
          continue;
        double amount = read_modifier (battle, row->modifiers[i].code, *thing, owner);
        if (amount == FRAY_NOT_APPLICABLE)
          continue;
        if (!applied) {
          EXPLAIN (.index = -1, .amount = value);
        }
        applied = TRUE;
        EXPLAIN (.other = *thing, .index = (int) i, .amount = amount);
        if (modifier->is_joint) {
          product = fray_finite (battle, fray_product (battle->program->rules, product, amount));
          value = fray_finite (battle, fray_product (battle->program->rules, start, product));
        } else {
          start = value = fray_finite (battle, apply_modifier (battle->program->rules, how, value, amount));
          product = 1;
        }
      }
    }
  }
  if (!applied)
    return value;
  double limited = fray_stat_limit (stat, value);
  if (limited != value) {
    EXPLAIN (.index = -2, .amount = limited, .value = FRAY_NUMBER (value));
  }
  return limited;
}

FrayCell
fray_stat_get (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum)
{
  if (stat->pool == maximum && is_modified (battle, owner, stat))
    return FRAY_NUMBER (modify (battle, owner, stat));
  return FRAY_AT (battle, owner)[stat->position + maximum];
}

FrayCell
fray_default_source (const FrayBattle *battle, FrayCell given)
{
  FrayCell cause = FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE];
  if (given.bits)
    return given;
  /* What an effect does is the doing of whoever applied it. */
  if (cause.bits && FRAY_AT (battle, cause)[FRAY_THING_SOURCE].bits)
    return FRAY_AT (battle, cause)[FRAY_THING_SOURCE];
  /* What terrain does is nobody's doing, though it acts for whoever stands on it. */
  if (cause.bits && fray_row_of (battle, cause)->base == FRAY_BASE_TERRAIN)
    return FRAY_NONE;
  return FRAY_GLOBALS (battle)[FRAY_BATTLE_ACTOR];
}

/* Gives how much it really changed. */
static inline double
write_number (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum, double wanted,
              double amount, FrayCell source, guint text)
{
  FrayCell *cell = FRAY_AT (battle, owner) + stat->position + maximum, before = *cell;
  double after = fray_stat_limit (stat, wanted);

  if (stat->pool && !maximum && after > before.number) {
    double most = fray_stat_get (battle, owner, stat, TRUE).number;
    after = MIN (after, most);
  }
  cell->number = after;
  if (fray_pool_is_masked (battle->program, stat) && !maximum)
    fray_mask_pool_write (battle, owner, stat,
                          battle->s.pc->op == FRAY_DO_CHANGE ? FRAY_POOL_CHANGED : FRAY_POOL_SET, amount);
  if (battle->tally && stat->health && !maximum)
    fray_tally_health (battle, owner, fray_default_source (battle, source),
                       add (battle, after, -before.number));
  FRAY_NOTE (battle, FRAY_NOTE_STAT, owner, fray_default_source (battle, source), before, amount, maximum,
             text, stat);
  if (maximum)
    fray_cut_pool (battle, owner, stat);
  return add (battle, after, -before.number);
}

FRAY_OPERATION (change)
{
  const FrayStat *stat = instruction->data;
  gboolean maximum = instruction->node->index;
  double amount = FRAY_IN (1).number;
  double wanted = add (battle, fray_object (battle, FRAY_IN (0))[stat->position + maximum].number, amount);
  return FRAY_NUMBER (
    write_number (battle, FRAY_IN (0), stat, maximum, wanted, amount, FRAY_IN (2), FRAY_IN (3).bits));
}

static void
set_stat (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum, FrayCell value,
          FrayCell source, gboolean always_noted)
{
  FrayCell *cell = fray_object (battle, owner) + stat->position + maximum, before = *cell;

  if (!maximum && fray_pool_is_masked (battle->program, stat))
    always_noted |= fray_pool_is_seen_to_move_in_place (battle, owner, stat);
  if (FRAY_IS (stat->type, NUMBER)) {
    if (value.number != before.number || always_noted)
      write_number (battle, owner, stat, maximum, value.number, add (battle, value.number, -before.number),
                    source, 0);
  } else if (value.bits != before.bits || always_noted) {
    *cell = value;
    FRAY_NOTE (battle, FRAY_NOTE_STAT, owner, fray_default_source (battle, source), before, .data = stat);
  }
}

void
fray_stat_set (FrayBattle *battle, FrayCell owner, const FrayStat *stat, gboolean maximum, FrayCell value,
               FrayCell source)
{
  /* A view leaves out an action with only hidden results, so it would tell whether a secret had stayed the
   * same. */
  set_stat (battle, owner, stat, maximum, value, source, stat->hidden >= 0 && battle->s.action_depth > 0);
}

FRAY_OPERATION (set_stat)
{
  const FrayStat *stat = instruction->data;

  /* Most are plain numbers, in a battle that nobody watches. */
  if (!battle->observer && !stat->pool && !stat->health && FRAY_IS (stat->type, NUMBER)) {
    FrayCell *cell = fray_object (battle, FRAY_IN (0)) + stat->position;
    double wanted = FRAY_IN (1).number, limited = fray_stat_limit (stat, wanted);

    /* A difference that is too large to be a number is left to fail as usual. */
    if (G_LIKELY (fabs (wanted) + fabs (limited) + fabs (cell->number) <= G_MAXDOUBLE)) {
      cell->number = wanted != cell->number ? limited : cell->number;
      return FRAY_NONE;
    }
  }
  fray_stat_set (battle, FRAY_IN (0), stat, instruction->node->index, FRAY_IN (1), FRAY_IN (2));
  return FRAY_NONE;
}

static void
reset (FrayBattle *battle, FrayCell owner, const FrayStat *stat)
{
  FrayCell fresh = battle->program->stats[stat->index].fallback;

  if (stat->pool)
    fresh = fray_stat_get (battle, owner, stat, TRUE);
  set_stat (battle, owner, stat, FALSE, fresh, FRAY_NONE, FALSE);

  FrayCell *revealed = FRAY_AT (battle, owner) + FRAY_FIGHTER_REVEALED;
  if (stat->hidden >= 0 && (revealed->bits & FRAY_MASK_BIT (stat->hidden))) {
    revealed->bits &= ~FRAY_MASK_BIT (stat->hidden);
    FRAY_NOTE (battle, FRAY_NOTE_CONCEAL, owner, .data = stat);
  }
}

static void
reset_each (FrayBattle *battle, FrayCell owners, const FrayStat *stat)
{
  /* Most are at their default already, and a plain one then needs nothing done. */
  gboolean is_plain = !stat->pool && stat->hidden < 0;
  FrayCell fresh = battle->program->stats[stat->index].fallback;

  FRAY_EACH (battle, owner, owners)
    if (!is_plain || FRAY_AT (battle, *owner)[stat->position].bits != fresh.bits)
      reset (battle, *owner, stat);
}

void
fray_reset_stats (FrayBattle *battle, const FrayStat *const *stats)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);

  for (; *stats; stats++) {
    const FrayStat *stat = *stats;

    switch (stat->owner) {
    case FRAY_OWNER_BATTLE:
      reset (battle, FRAY_THE_BATTLE, stat);
      break;
    case FRAY_OWNER_SIDE:
      reset_each (battle, globals[FRAY_BATTLE_SIDES], stat);
      break;
    case FRAY_OWNER_CARD:
      reset_each (battle, globals[FRAY_BATTLE_CARDS], stat);
      break;
    case FRAY_OWNER_SKILL:
      FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE])
        reset_each (battle, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SKILLS], stat);
      break;
    default:
      reset_each (battle, globals[FRAY_BATTLE_EVERYONE], stat);
      break;
    }
  }
}

gboolean
fray_stat_is_listed (const FrayStatValues *listed, const FrayStat *stat)
{
  for (guint i = 0; i < listed->count; i++)
    if (listed->values[i].stat == stat)
      return TRUE;
  return FALSE;
}

void
fray_fill_stats (FrayBattle *battle, FrayCell object, const FrayStatValues *stats)
{
  for (guint i = 0; i < stats->count; i++) {
    const FrayStat *stat = stats->values[i].stat;
    fray_put (battle, object, stat->position, stats->values[i].value);
    if (stat->pool)
      fray_put (battle, object, stat->position + 1, stats->values[i].value);
  }
}

FRAY_OPERATION (no_part)
{
  const FrayStat *stat = instruction->data;
  fray_fail_with_advice (battle, _ ("Test that value for none first, or give it a default."),
                         _ ("this must say which “%s” it is about, but what is in the brackets is none"),
                         stat->id);
}

FRAY_OPERATION (with_variable)
{
  const FrayStat *stat = instruction->data;
  gboolean is_kind = fray_object (battle, FRAY_IN (0))[FRAY_THING_KIND].bits == FRAY_IN (0).bits;
  const FrayKind *kind = fray_row_of (battle, FRAY_IN (0))->kind;

  if (fray_kind_member (kind, stat->variable) < 0)
    fray_fail_with_advice (battle, _ ("Give it to that row, or to a base row that all such rows extend."),
                           _ ("“%s” has no “%s”"), kind->id, stat->id);
  if (is_kind)
    fray_fail (battle,
               _ ("“%s” is a kind, so its “%s” cannot be set; find the one that a fighter has with held()"),
               kind->id, stat->id);
  return FRAY_IN (0);
}

FRAY_OPERATION (reveal_stat)
{
  const FrayStat *stat = instruction->data;
  fray_object (battle, FRAY_IN (0))[FRAY_FIGHTER_REVEALED].bits |= FRAY_MASK_BIT (stat->hidden);
  FRAY_NOTE (battle, FRAY_NOTE_REVEAL, FRAY_IN (0), .data = stat);
  return FRAY_NONE;
}
