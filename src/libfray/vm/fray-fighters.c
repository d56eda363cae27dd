/* Fighters: making them, moving them between places, and turning them into other templates.
 *
 * The battle and its sides keep ready-made lists of their fighters, since rules read those far more often
 * than anyone moves. fray_refresh_places() rebuilds them all. */
#include "vm/fray-board.h"
#include "vm/fray-levels.h"
#include "vm/fray-masks.h"
#include "vm/fray-tally-private.h"

#define ANY_PLACE 0

/* Those of @fighters that are at @place, and on @side or, with @others, not on it. None stands for any side.
 */
static inline FrayCell
select_fighters (FrayBattle *battle, FrayCell fighters, guint place, FrayCell side, gboolean others)
{
  FrayCell list = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS + fray_count (battle, fighters));
  FrayCell *cells = FRAY_AT (battle, list);
  guint count = 0;

  fray_charge (battle, fray_count (battle, fighters) / 16);
  FRAY_EACH_IN_PLACE (battle, fighter, fighters) {
    const FrayCell *object = FRAY_AT (battle, *fighter);
    gboolean is_there = (place == ANY_PLACE) | (object[FRAY_FIGHTER_PLACE].bits == place);
    gboolean is_of_side = !side.bits | ((object[FRAY_FIGHTER_SIDE].bits == side.bits) != others);

    /* Each is written, and only those that are wanted are kept. That takes no branch. */
    cells[FRAY_LIST_ITEMS + count] = *fighter;
    count += is_there & is_of_side;
  }

  /* The list is the latest thing made, so what it does not need goes back. */
  battle->s.top = (guint32) list.bits;
  if (count == 0)
    return FRAY_NONE;
  battle->s.top += FRAY_LIST_ITEMS + count;
  cells[0].bits = FRAY_LIST_ITEMS + count;
  cells[FRAY_LIST_COUNT].bits = count;
  return list;
}

/* Every list of fighters goes by side, then slot, then age. */
static gboolean
comes_before (const FrayBattle *battle, FrayCell one, FrayCell other)
{
  const FrayCell *a = FRAY_AT (battle, one), *b = FRAY_AT (battle, other);
  guint side_a = fray_side_index (battle, one), side_b = fray_side_index (battle, other);

  if (side_a != side_b)
    return side_a < side_b;
  if (a[FRAY_FIGHTER_SLOT].number != b[FRAY_FIGHTER_SLOT].number)
    return a[FRAY_FIGHTER_SLOT].number < b[FRAY_FIGHTER_SLOT].number;
  return a[FRAY_FIGHTER_SERIAL].bits < b[FRAY_FIGHTER_SERIAL].bits;
}

/* An insertion sort, since at most one fighter is usually out of order. */
static FrayCell
sorted_fighters (FrayBattle *battle, FrayCell fighters)
{
  FrayCell sorted = select_fighters (battle, fighters, ANY_PLACE, FRAY_NONE, FALSE);
  FrayCell *items = fray_items (battle, sorted);

  for (guint i = 1; i < fray_count (battle, sorted); i++)
    for (guint k = i; k > 0 && comes_before (battle, items[k], items[k - 1]); k--) {
      FrayCell earlier = items[k - 1];
      items[k - 1] = items[k];
      items[k] = earlier;
    }
  return sorted;
}

static void
refresh_side (FrayBattle *battle, FrayCell side, FrayCell everyone, FrayCell standing)
{
  FrayCell members = select_fighters (battle, everyone, ANY_PLACE, side, FALSE);
  guint occupied = 0; /* A bit for each place. */

  fray_put (battle, side, FRAY_SIDE_MEMBERS, members);
  fray_put (battle, side, FRAY_SIDE_ENEMIES, select_fighters (battle, standing, ANY_PLACE, side, TRUE));
  FRAY_EACH_IN_PLACE (battle, member, members)
    occupied |= 1U << FRAY_AT (battle, *member)[FRAY_FIGHTER_PLACE].bits;

  for (guint place = FRAY_PLACE_FIELD; place <= FRAY_PLACE_GONE; place++) {
    FrayCell there = FRAY_NONE;
    if (occupied == 1U << place)
      there = members;
    else if (occupied & 1U << place)
      there = select_fighters (battle, members, place, FRAY_NONE, FALSE);
    fray_put (battle, side, FRAY_SIDE_FIGHTERS + place - FRAY_PLACE_FIELD, there);
  }
}

void
fray_refresh_places (FrayBattle *battle)
{
  FrayCell everyone = sorted_fighters (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]);
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_EVERYONE, everyone);

  FrayCell standing = select_fighters (battle, everyone, FRAY_PLACE_FIELD, FRAY_NONE, FALSE);
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_FIGHTERS, standing);

  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    refresh_side (battle, *side, everyone, standing);
  if (battle->program->board)
    fray_board_refresh (battle);
}

/* The same, once @fighter has left the place @from and nothing else has changed. Not for a board. */
static void
refresh_after_move (FrayBattle *battle, FrayCell fighter, FrayFighterPlace from)
{
  FrayCell own = fray_side_of (battle, fighter), members = FRAY_AT (battle, own)[FRAY_SIDE_MEMBERS];
  const guint places[] = { from, FRAY_AT (battle, fighter)[FRAY_FIGHTER_PLACE].bits };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    fray_put (battle, own, FRAY_SIDE_FIGHTERS + places[i] - FRAY_PLACE_FIELD,
              select_fighters (battle, members, places[i], FRAY_NONE, FALSE));

  FrayCell standing =
    select_fighters (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE], FRAY_PLACE_FIELD, FRAY_NONE, FALSE);
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_FIGHTERS, standing);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])
    if (side->bits != own.bits)
      fray_put (battle, *side, FRAY_SIDE_ENEMIES, select_fighters (battle, standing, ANY_PLACE, *side, TRUE));
}

void
fray_fighter_set_place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace place)
{
  fray_put (battle, fighter, FRAY_FIGHTER_PLACE, FRAY_WHOLE (place));
  fray_put (battle, fighter, FRAY_FIGHTER_STANDING, FRAY_WHOLE (place == FRAY_PLACE_FIELD));
}

/* Replaces the things in a @field of @fighter with instances of @kinds. */
static void
equip (FrayBattle *battle, FrayCell fighter, guint field, FrayCell kinds)
{
  FRAY_EACH (battle, old, FRAY_AT (battle, fighter)[field])
    fray_put (battle, *old, FRAY_THING_HOLDER, FRAY_NONE);
  fray_put (battle, fighter, field, fray_instances (battle, kinds, fighter));
}

/* Replaces the trait of @fighter with an instance of that of @template. */
static void
take_trait (FrayBattle *battle, FrayCell fighter, FrayCell template)
{
  FrayCell old = FRAY_AT (battle, fighter)[FRAY_FIGHTER_TRAIT],
           trait = FRAY_AT (battle, template)[FRAY_FIGHTER_TRAIT];

  if (old.bits)
    fray_put (battle, old, FRAY_THING_HOLDER, FRAY_NONE);
  if (trait.bits) {
    trait = fray_object_copy (battle, trait);
    fray_put (battle, trait, FRAY_THING_HOLDER, fighter);
  }
  fray_put (battle, fighter, FRAY_FIGHTER_TRAIT, trait);
}

FrayCell
fray_fighter_new (FrayBattle *battle, FrayCell template, FrayCell side, FrayCell skills, FrayCell equipment)
{
  FrayCell fighter = fray_object_copy (battle, template);
  FrayCell *object = FRAY_AT (battle, fighter);

  if (fray_count (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) >= FRAY_MAX_FIGHTERS)
    fray_fail_with_advice (battle, _ ("Create fewer. Fighters that have fallen or gone count too."),
                           _ ("a battle may have at most %d fighters"), FRAY_MAX_FIGHTERS);
  object[FRAY_FIGHTER_NUMBER].bits = ++fray_object (battle, side)[FRAY_SIDE_CREATED].bits;
  object[FRAY_FIGHTER_SIDE] = side;
  object[FRAY_FIGHTER_SERIAL].bits = ++battle->s.fighters_made;
  object[FRAY_FIGHTER_SLOT].number = (double) object[FRAY_FIGHTER_NUMBER].bits;
  fray_fighter_set_place (battle, fighter, FRAY_PLACE_FIELD);
  equip (battle, fighter, FRAY_FIGHTER_SKILLS, skills);
  equip (battle, fighter, FRAY_FIGHTER_EQUIPMENT, equipment);
  take_trait (battle, fighter, template);
  fray_make_zones (battle, fighter, fighter);
  fray_append_to (battle, FRAY_THE_BATTLE, FRAY_BATTLE_EVERYONE, fighter);
  fray_refresh_hooks (battle, fighter);
  return fighter;
}

const FrayBoundEntrant *
fray_entrant_of (const FrayBattle *battle, FrayCell fighter)
{
  const FrayBoundSide *side = &battle->program->sides[fray_side_index (battle, fighter)];
  guint64 number = FRAY_AT (battle, fighter)[FRAY_FIGHTER_NUMBER].bits;

  return number <= side->n_entrants ? &side->entrants[number - 1] : NULL;
}

/* Puts @value through the stat's `entry` formula, or with @start through its `start`. */
static FrayCell
apply_formula (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, gboolean start, FrayCell value,
               gboolean noted)
{
  const FrayBoundStat *bound = &battle->program->stats[stat->index];
  const FrayCode *code = start ? bound->start : bound->entry;

  if (!code)
    return value;
  if (noted)
    FRAY_NOTE (battle, FRAY_NOTE_ENTRY, fighter, .value = value, .index = start, .data = stat);
  return fray_evaluate (battle, code, 2, (FrayCell[]){ fighter, value });
}

void
fray_fighter_enter_stat (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, gboolean noted)
{
  FrayCell value = FRAY_AT (battle, fighter)[stat->position + stat->pool];

  value = fray_grow (battle, fighter, stat, value);
  value = apply_formula (battle, fighter, stat, FALSE, value, noted);
  if (FRAY_IS (stat->type, NUMBER))
    value.number = fray_stat_limit (stat, value.number);
  fray_fill_stats (battle, fighter, &(FrayStatValues){ &(FrayStatValue){ stat, value }, 1 });
}

static void
fill_pool (FrayBattle *battle, FrayCell fighter, const FrayStat *pool)
{
  FrayCell most = fray_stat_get (battle, fighter, pool, TRUE);
  FrayCell start = apply_formula (battle, fighter, pool, TRUE, most, TRUE);

  fray_put (battle, fighter, pool->position,
            FRAY_NUMBER (fray_stat_limit (pool, MIN (start.number, most.number))));
  if (fray_pool_is_masked (battle->program, pool))
    fray_mask_pool_at_entry (battle, fighter, pool);
}

void
fray_fighter_enter (FrayBattle *battle, FrayCell fighter, const FrayStatValues *only)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  battle->s.muted++;
  for (guint i = 0; i < stats->len; i++)
    if (!only || fray_stat_is_listed (only, stats->pdata[i]))
      fray_fighter_enter_stat (battle, fighter, stats->pdata[i], TRUE);
  /* Pools fill last, since a modifier of the maximum may read any other stat. */
  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->pool && (!only || fray_stat_is_listed (only, stat)))
      fill_pool (battle, fighter, stat);
  }
  battle->s.muted--;
}

static double
free_slot (const FrayBattle *battle, FrayCell side)
{
  double slot = 1;
  FRAY_EACH (battle, fighter, FRAY_AT (battle, side)[FRAY_SIDE_FIGHTERS])
    slot += FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SLOT].number == slot;
  return slot;
}

static double
checked_slot (FrayBattle *battle, double slot)
{
  if (slot < 1 || slot > G_MAXUINT16 || slot != fray_floor (slot))
    fray_fail (battle, _ ("a slot must be a whole number from 1 to %d"), G_MAXUINT16);
  return slot;
}

FRAY_OPERATION (create_fighter)
{
  FrayCell template = FRAY_IN (0), side = FRAY_IN (1);
  double level = FRAY_IN (3).number;

  if (!instruction->node->index)
    level = battle->program->sides[fray_object (battle, side)[FRAY_SIDE_INDEX].bits].level;

  FrayCell skills = fray_skills_at_level (battle, template, level);
  FrayCell equipment = FRAY_AT (battle, template)[FRAY_FIGHTER_EQUIPMENT];
  FrayCell fighter = fray_fighter_new (battle, template, side, skills, equipment);
  double slot = FRAY_IN (2).number;

  if (battle->tally)
    fray_tally_create (battle, fighter);
  slot = slot != 0 ? checked_slot (battle, slot) : free_slot (battle, side);
  fray_put (battle, fighter, FRAY_FIGHTER_SLOT, FRAY_NUMBER (slot));
  fray_put (battle, fighter, FRAY_FIGHTER_LEVEL, FRAY_NUMBER (level));
  if (battle->program->board)
    fray_board_make_way (battle, fighter, FRAY_IN (4));
  fray_refresh_places (battle);
  fray_fighter_enter (battle, fighter, NULL);
  FRAY_NOTE (battle, FRAY_NOTE_CREATE, fighter);
  return fighter;
}

/* Before @fighter comes back onto the board, where another may have taken its cell. */
static void
find_cell (FrayBattle *battle, FrayCell fighter)
{
  FrayCell before = FRAY_AT (battle, fighter)[FRAY_FIGHTER_CELL];

  fray_board_make_way (battle, fighter, before);
  if (FRAY_AT (battle, fighter)[FRAY_FIGHTER_CELL].bits != before.bits)
    FRAY_NOTE (battle, FRAY_NOTE_WARP, fighter, .value = before);
}

static void
place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace to, double slot)
{
  FrayCell *object = fray_object (battle, fighter);
  FrayFighterPlace from = object[FRAY_FIGHTER_PLACE].bits;

  if (from == to && (slot == 0 || slot == object[FRAY_FIGHTER_SLOT].number))
    return;
  if (battle->program->board && to == FRAY_PLACE_FIELD && !object[FRAY_FIGHTER_STANDING].bits)
    find_cell (battle, fighter);
  if (battle->tally)
    fray_tally_place (battle, fighter, to);
  fray_fighter_set_place (battle, fighter, to);
  if (slot != 0)
    object[FRAY_FIGHTER_SLOT].number = checked_slot (battle, slot);
  if (slot != 0 || battle->program->board)
    fray_refresh_places (battle);
  else
    refresh_after_move (battle, fighter, from);
  FRAY_NOTE (battle, FRAY_NOTE_PLACE, fighter);
  if (battle->program->board)
    fray_board_cut_pools (battle, fighter);
}

FRAY_OPERATION (place)
{
  gboolean there = FALSE;
  FRAY_EACH (battle, member,
             FRAY_AT (battle, fray_object (battle, FRAY_IN (0))[FRAY_FIGHTER_SIDE])[FRAY_SIDE_MEMBERS])
    there |= member->bits == FRAY_IN (0).bits;
  if (!there)
    fray_fail_with_advice (
      battle, _ ("To bring a fighter back later, write “place … at fallen” in place of “destroy”."), "%s",
      _ ("this fighter has been destroyed"));
  place (battle, FRAY_IN (0), instruction->node->index, FRAY_IN (1).number);
  return FRAY_NONE;
}

void
fray_fighter_destroy (FrayBattle *battle, FrayCell fighter)
{
  place (battle, fighter, FRAY_PLACE_GONE, 0);
  if (battle->tally)
    fray_tally_leave (battle, fighter);
  fray_remove_from (battle, FRAY_THE_BATTLE, FRAY_BATTLE_EVERYONE, fighter);
  fray_refresh_places (battle);
  FRAY_NOTE (battle, FRAY_NOTE_SETTLED);
}

/* Gives @fighter the @listed stats. What that does to its health is nobody's doing. */
static void
take_stats (FrayBattle *battle, FrayCell fighter, const FrayStatValues *listed)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayCell copy = fray_object_copy (battle, fighter);

  fray_fill_stats (battle, fighter, listed);
  fray_fighter_enter (battle, fighter, listed);

  const FrayCell *object = FRAY_AT (battle, fighter), *before = FRAY_AT (battle, copy);
  for (guint i = 0; battle->tally && i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->health)
      fray_tally_health (battle, fighter, FRAY_NONE,
                         object[stat->position].number - before[stat->position].number);
  }
}

/* Stats that the template does not list stay as they are, so a seat keeps its role when it takes a character.
 */
FRAY_OPERATION (become)
{
  FrayCell fighter = FRAY_IN (0), template = FRAY_IN (1);

  fray_object (battle, fighter);
  fray_put (battle, fighter, FRAY_FIGHTER_ROW, fray_object (battle, template)[FRAY_FIGHTER_ROW]);
  fray_put (battle, fighter, FRAY_FIGHTER_TEMPLATE, template);
  equip (battle, fighter, FRAY_FIGHTER_SKILLS,
         fray_skills_at_level (battle, template, FRAY_AT (battle, fighter)[FRAY_FIGHTER_LEVEL].number));
  equip (battle, fighter, FRAY_FIGHTER_EQUIPMENT, FRAY_AT (battle, template)[FRAY_FIGHTER_EQUIPMENT]);
  take_trait (battle, fighter, template);
  fray_refresh_hooks (battle, fighter);

  const FrayStatValues *listed = &fray_row_of (battle, template)->listed_stats;
  if (listed->count > 0)
    take_stats (battle, fighter, listed);
  FRAY_NOTE (battle, FRAY_NOTE_BECOME, fighter);
  fray_cut_pools (battle, fighter);
  return FRAY_NONE;
}
