/* Begins a stage with what the last one left behind.
 *
 * The program keeps a battle whose fighters have been made but have not entered. The carry is written over a
 * copy of that, and only then does everyone enter. So every formula of a stat sees the carried levels, skills
 * and effects, just as it would if the encounter had listed them. */
#include "vm/fray-card-memory.h"
#include "vm/fray-carry.h"
#include "vm/fray-masks.h"
#include "vm/fray-vm-private.h"

typedef struct {
  const FrayCarry *carry;
  FrayCell party[1 + FRAY_MAX_FIGHTERS]; /* By number, with none at 0. */
  const FrayCarriedFighter *carried[1 + FRAY_MAX_FIGHTERS];
} Arrival;

/* The stage reaches every row that those before it do, so this fails only for a replay that was changed. */
static const FrayBoundRow *
find_row (FrayBattle *battle, const FrayKind *kind)
{
  const FrayBoundRow *row = g_hash_table_lookup (battle->program->row_of_kind, kind);

  if (!row)
    fray_fail (battle, _ ("“%s” is carried over, but no stage up to this one has it"), kind->id);
  return row;
}

static FrayCell
give_cell (FrayBattle *battle, const Arrival *arrival, FrayType type, FrayCell cell)
{
  if (type.base < FRAY_BASE_FIGHTER || !cell.bits)
    return cell;
  if (type.base == FRAY_BASE_FIGHTER)
    return arrival->party[cell.bits];
  return find_row (battle, battle->program->rules->kinds->pdata[cell.bits - 1])->prototype;
}

static void
give_stats (FrayBattle *battle, const Arrival *arrival, FrayCell owner, FraySlice stats)
{
  FRAY_EACH_CARRIED (FrayCarriedValue, value, arrival->carry->values, stats)
  {
    const FrayStat *stat = value->stat;
    fray_put (battle, owner, stat->position, give_cell (battle, arrival, stat->type, value->value));
    if (stat->pool)
      fray_put (battle, owner, stat->position + 1, FRAY_NUMBER (value->maximum));
  }
}

static void
fill_effect (FrayBattle *battle, const Arrival *arrival, FrayCell effect, const FrayCarriedThing *carried)
{
  fray_put (battle, effect, FRAY_THING_SERIAL, FRAY_WHOLE (++battle->s.effects_made));
  fray_put (battle, effect, FRAY_THING_COUNT, FRAY_NUMBER (carried->count));
  fray_put (battle, effect, FRAY_THING_ROUNDS, FRAY_NUMBER (carried->rounds));
  fray_put (battle, effect, FRAY_THING_SOURCE, arrival->party[carried->number]);
  FRAY_EACH_CARRIED (FrayCarriedValue, value, arrival->carry->values, carried->values)
  {
    FrayType type = g_array_index (carried->kind->members, FrayMemberValue, value->member).member->type;
    fray_put (battle, effect, FRAY_THING_STATS + value->member,
              give_cell (battle, arrival, type, value->value));
  }
  /* The parameters may have come from hidden stats of the holder's side, which are hidden again. */
  if (carried->values.count > 0 && battle->program->masked_reads)
    fray_put (battle, effect, FRAY_EFFECT_SIDES_READ, FRAY_WHOLE (FRAY_MASK_BIT (battle->program->party)));
}

/* A new list of instances of the carried @things, for @holder. */
static FrayCell
make_things (FrayBattle *battle, const Arrival *arrival, FraySlice things, FrayCell holder)
{
  FrayCell list = fray_list_new (battle, things.count);
  guint filled = 0;

  FRAY_EACH_CARRIED (FrayCarriedThing, carried, arrival->carry->things, things)
  {
    FrayCell thing = fray_object_copy (battle, find_row (battle, carried->kind)->prototype);

    fray_put (battle, thing, FRAY_THING_HOLDER, holder);
    if (carried->kind->base == FRAY_BASE_CARD)
      fray_put (battle, thing, FRAY_THING_SERIAL, FRAY_WHOLE (carried->number));
    else
      fray_put (battle, thing, FRAY_THING_COUNT, FRAY_NUMBER (1));
    if (carried->kind->base == FRAY_BASE_EFFECT)
      fill_effect (battle, arrival, thing, carried);
    else
      give_stats (battle, arrival, thing, carried->values);
    fray_items (battle, list)[filled++] = thing;
  }
  return list;
}

/* As `become` would leave it. */
static void
give_template (FrayBattle *battle, FrayCell fighter, const FrayKind *template)
{
  const FrayBoundRow *row = find_row (battle, template);
  FrayCell trait = FRAY_AT (battle, row->prototype)[FRAY_FIGHTER_TRAIT];

  if (trait.bits) {
    trait = fray_object_copy (battle, trait);
    fray_put (battle, trait, FRAY_THING_HOLDER, fighter);
  }
  fray_put (battle, fighter, FRAY_FIGHTER_ROW, FRAY_WHOLE (row->index));
  fray_put (battle, fighter, FRAY_FIGHTER_TEMPLATE, row->prototype);
  fray_put (battle, fighter, FRAY_FIGHTER_TRAIT, trait);
  fray_fill_stats (battle, fighter, &row->listed_stats);
}

static void
give_fighter (FrayBattle *battle, const Arrival *arrival, FrayCell fighter, const FrayCarriedFighter *carried)
{
  if (fray_row_of (battle, fighter)->kind != carried->template)
    give_template (battle, fighter, carried->template);
  fray_put (battle, fighter, FRAY_FIGHTER_LEVEL, FRAY_NUMBER (carried->level));
  fray_put (battle, fighter, FRAY_FIGHTER_SLOT, FRAY_NUMBER (carried->slot));
  fray_fighter_set_place (battle, fighter, carried->place);
  give_stats (battle, arrival, fighter, carried->stats);
  fray_put (battle, fighter, FRAY_FIGHTER_SKILLS, make_things (battle, arrival, carried->skills, fighter));
  fray_put (battle, fighter, FRAY_FIGHTER_EQUIPMENT,
            make_things (battle, arrival, carried->equipment, fighter));
  fray_put (battle, fighter, FRAY_FIGHTER_EFFECTS, make_things (battle, arrival, carried->effects, fighter));
}

static void
give_items (FrayBattle *battle, const Arrival *arrival, FrayCell side)
{
  FRAY_EACH_CARRIED (FrayCarriedThing, carried, arrival->carry->things, arrival->carry->items)
  FRAY_EACH_IN_PLACE (battle, item, FRAY_AT (battle, side)[FRAY_SIDE_ITEMS])
    if (fray_row_of (battle, *item)->kind == carried->kind)
      fray_put (battle, *item, FRAY_THING_COUNT, FRAY_NUMBER (carried->count));
}

/* By face, which tells nothing of where any card lies. For a usual deck an insertion sort is quickest. */
static void
sort_cards (const FrayBattle *battle, FrayCell *cards, guint count)
{
  guint64 orders[FRAY_MAX_CARDS];

  for (guint i = 0; i < count; i++) {
    FrayCell card = cards[i];
    guint64 order = fray_card_face (battle, card);
    guint at = i;

    for (; at > 0 && orders[at - 1] > order; at--) {
      orders[at] = orders[at - 1];
      cards[at] = cards[at - 1];
    }
    orders[at] = order;
    cards[at] = card;
  }
}

/* The stage may have dealt the same copy as the carried @card. If that lies in a zone of the battle, such as
 * a common deck, it gives way. If another fighter has it, @card loses its number. */
static void
settle_twin (FrayBattle *battle, FrayCell card)
{
  guint64 order = fray_card_face (battle, card);

  FRAY_EACH (battle, dealt, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    if (fray_card_face (battle, *dealt) != order)
      continue;
    if (FRAY_AT (battle, *dealt)[FRAY_THING_HOLDER].bits) {
      fray_put (battle, card, FRAY_THING_SERIAL, FRAY_WHOLE (0));
    } else {
      fray_remove_from (battle, FRAY_AT (battle, *dealt)[FRAY_THING_ZONE], FRAY_ZONE_CARDS, *dealt);
      fray_remove_from (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, *dealt);
    }
    return;
  }
}

static FrayCell
give_zone (FrayBattle *battle, const Arrival *arrival, const FrayCarriedZone *carried)
{
  FrayCell holder = arrival->party[carried->owner];
  FrayCell zone = FRAY_AT (battle, holder.bits ? holder : FRAY_THE_BATTLE)[carried->zone->position];
  FrayCell cards = make_things (battle, arrival, carried->cards, holder);

  fray_put (battle, zone, FRAY_ZONE_CARDS, cards);
  FRAY_EACH (battle, card, cards) {
    fray_put (battle, *card, FRAY_THING_ZONE, zone);
    settle_twin (battle, *card);

    /* A prototype's serial counts its copies. */
    FrayCell *object = FRAY_AT (battle, *card), *prototype = FRAY_AT (battle, object[FRAY_THING_KIND]);
    prototype[FRAY_THING_SERIAL].bits =
      MAX (prototype[FRAY_THING_SERIAL].bits, object[FRAY_THING_SERIAL].bits);
  }
  return cards;
}

static void
give_cards (FrayBattle *battle, const Arrival *arrival)
{
  FrayCell cards[FRAY_MAX_CARDS];
  guint count = 0;

  FRAY_EACH_CARRIED (FrayCarriedZone, zone, arrival->carry->zones, FRAY_ALL_OF (arrival->carry->zones))
  {
    FrayCell given = give_zone (battle, arrival, zone);
    if (count + zone->cards.count + fray_count (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) >
        FRAY_MAX_CARDS)
      fray_fail_with_advice (battle, _ ("Give the cards fewer “copies”, or create fewer."),
                             _ ("a battle may have at most %d cards"), FRAY_MAX_CARDS);
    FRAY_EACH_IN_PLACE (battle, card, given)
      cards[count++] = *card;
  }
  if (count == 0)
    return;
  for (guint i = 0; i < count; i++) {
    FrayCell *object = FRAY_AT (battle, cards[i]);
    if (!object[FRAY_THING_SERIAL].bits)
      object[FRAY_THING_SERIAL].bits = ++FRAY_AT (battle, object[FRAY_THING_KIND])[FRAY_THING_SERIAL].bits;
  }
  FRAY_EACH_IN_PLACE (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS])
    cards[count++] = *card;
  sort_cards (battle, cards, count);

  FrayCell all = fray_list_new (battle, count);
  memcpy (fray_items (battle, all), cards, count * sizeof *cards);
  fray_put (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, all);
}

static gboolean
has_modified_pool (const FrayBattle *battle, const FrayCell *fighter)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];

  for (guint i = 0; fighter[FRAY_FIGHTER_MODIFIER_MASK].bits && i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (stat->pool && (fighter[FRAY_FIGHTER_MODIFIER_MASK].bits & FRAY_MASK_BIT (stat->index)))
      return TRUE;
  }
  return FALSE;
}

/* @fighter as it entered when the stage was set up, if it is sure to enter just so now; or else NULL. */
static const FrayCell *
find_as_entered (const FrayBattle *battle, FrayCell fighter)
{
  const FrayBattle *start = battle->program->start;
  const FrayCell *now = FRAY_AT (battle, fighter);

  if (!battle->program->has_fixed_entry || has_modified_pool (battle, now))
    return NULL;
  FRAY_EACH_IN_PLACE (start, other, FRAY_GLOBALS (start)[FRAY_BATTLE_EVERYONE]) {
    const FrayCell *then = FRAY_AT (start, *other);
    if (then[FRAY_FIGHTER_SERIAL].bits != now[FRAY_FIGHTER_SERIAL].bits)
      continue;
    gboolean is_same = then[FRAY_FIGHTER_ROW].bits == now[FRAY_FIGHTER_ROW].bits &&
                       then[FRAY_FIGHTER_LEVEL].number == now[FRAY_FIGHTER_LEVEL].number;
    return is_same && !has_modified_pool (battle, then) ? then : NULL;
  }
  return NULL;
}

static void
copy_entered (FrayBattle *battle, FrayCell fighter, const FrayCell *entered, const FrayStatValues *stats)
{
  for (guint i = 0; i < stats->count; i++) {
    const FrayStat *stat = stats->values[i].stat;
    if (fray_type_is_plain (stat->type))
      fray_put (battle, fighter, stat->position, entered[stat->position]);
    if (stat->pool)
      fray_put (battle, fighter, stat->position + 1, entered[stat->position + 1]);
  }
}

/* Works out the stats of @fighter that are not among the @carried, which are in the pack's order. */
static void
enter (FrayBattle *battle, const Arrival *arrival, FrayCell fighter, FraySlice carried)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  const GArray *values = arrival->carry->values;
  const FrayCell *entered = find_as_entered (battle, fighter);
  FrayStatValue members[FRAY_MAX_STATS];
  FrayStatValues fresh = { members };
  guint next = carried.first;

  for (guint i = 0; i < stats->len; i++) {
    if (next < carried.first + carried.count &&
        g_array_index (values, FrayCarriedValue, next).stat == stats->pdata[i])
      next++;
    else
      members[fresh.count++].stat = stats->pdata[i];
  }
  if (entered)
    copy_entered (battle, fighter, entered, &fresh);
  else
    fray_fighter_enter (battle, fighter, carried.count > 0 ? &fresh : NULL);

  FRAY_EACH_CARRIED (FrayCarriedValue, value, values, carried)
  {
    if (!value->stat->pool)
      continue;
    /* An effect that raised the maximum may not have lasted. */
    fray_cut_pool (battle, fighter, value->stat);
    if (fray_pool_is_masked (battle->program, value->stat)) {
      fray_mask_pool_at_entry (battle, fighter, value->stat);
      fray_mask_pool_write (battle, fighter, value->stat, FRAY_POOL_SET, 0);
    }
  }
}

static void
enter_everyone (FrayBattle *battle, const Arrival *arrival)
{
  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_EVERYONE]) {
    const FrayCarriedFighter *carried = NULL;

    if (fray_side_index (battle, *fighter) == battle->program->party)
      carried = arrival->carried[FRAY_AT (battle, *fighter)[FRAY_FIGHTER_NUMBER].bits];
    enter (battle, arrival, *fighter, carried ? carried->stats : (FraySlice){ 0 });
  }
  if (battle->program->unsteady_pools)
    fray_cut_unsteady_pools (battle);
}

/* Whether @fighter is to stand elsewhere than the encounter has put it. */
static gboolean
has_moved (const FrayCell *fighter, const FrayCarriedFighter *carried)
{
  return !carried || fighter[FRAY_FIGHTER_PLACE].bits != carried->place ||
         fighter[FRAY_FIGHTER_SLOT].number != carried->slot;
}

/* Gives how many the side has. */
static guint
find_party (FrayBattle *battle, Arrival *arrival)
{
  FrayCell members = FRAY_AT (battle, fray_battle_get_party (battle))[FRAY_SIDE_MEMBERS];
  guint count = fray_count (battle, members);

  arrival->party[0] = FRAY_NONE;
  FRAY_EACH_IN_PLACE (battle, fighter, members) {
    guint number = FRAY_AT (battle, *fighter)[FRAY_FIGHTER_NUMBER].bits;
    arrival->party[number] = *fighter;
    arrival->carried[number] = NULL;
  }
  FRAY_EACH_CARRIED (FrayCarriedFighter, carried, arrival->carry->fighters,
                     FRAY_ALL_OF (arrival->carry->fighters))
  arrival->carried[carried->number] = carried;
  return count;
}

static void
arrive (FrayBattle *battle, void *carry)
{
  Arrival arrival;

  arrival.carry = carry;
  FrayCell side = fray_battle_get_party (battle);
  guint count = find_party (battle, &arrival);
  gboolean any_moved = FALSE;

  give_stats (battle, &arrival, FRAY_THE_BATTLE, arrival.carry->battle_stats);
  give_stats (battle, &arrival, side, arrival.carry->side_stats);
  give_items (battle, &arrival, side);
  give_cards (battle, &arrival);
  for (guint number = 1; number <= count; number++) {
    any_moved |= has_moved (FRAY_AT (battle, arrival.party[number]), arrival.carried[number]);
    if (arrival.carried[number])
      give_fighter (battle, &arrival, arrival.party[number], arrival.carried[number]);
    else
      fray_fighter_set_place (battle, arrival.party[number], FRAY_PLACE_GONE);
    fray_refresh_hooks (battle, arrival.party[number]);
  }
  if (any_moved)
    fray_refresh_places (battle);
  if (battle->program->looking_ahead)
    fray_remember_carried_deal (battle);
  enter_everyone (battle, &arrival);

  memset (battle->stack, 0, battle->s.stack_used * sizeof (FrayCell));
  battle->s.base = battle->s.stack_used = battle->s.reason = 0;
  battle->s.budget = FRAY_STEP_BUDGET;
  fray_enter (battle, battle->program->main, 0, NULL);
}

void
fray_battle_reset_with (FrayBattle *battle, guint64 seed, const FrayCarry *carry)
{
  /* As in any set-up, nothing here is told or counted. */
  FrayObserver *observer = g_steal_pointer (&battle->observer);
  FrayTally *tally = g_steal_pointer (&battle->tally);

  fray_battle_copy (battle, battle->program->unentered);
  fray_seed (battle, seed);
  gboolean arrived = fray_try (battle, FALSE, arrive, (void *) carry);
  battle->observer = observer;
  battle->tally = tally;
  if (!arrived || !tally)
    return;
  FRAY_EACH (battle, fighter, FRAY_AT (battle, fray_battle_get_party (battle))[FRAY_SIDE_MEMBERS])
    FRAY_EACH (battle, effect, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS])
      fray_tally_effect (battle, *fighter, *effect, FRAY_TALLY_BEGUN);
}

/* Takes out of the battle the cards that were dealt to zones whose cards are carried in. */
static void
empty_carried_zones (FrayBattle *battle, void *unused)
{
  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    FrayCell zone = FRAY_AT (battle, *card)[FRAY_THING_ZONE];
    FrayCell holder = FRAY_AT (battle, zone)[FRAY_ZONE_OWNER];

    if (!fray_zone_of (battle, zone)->carries ||
        (holder.bits && fray_side_index (battle, holder) != battle->program->party))
      continue;
    fray_put (battle, zone, FRAY_ZONE_CARDS, FRAY_NONE);
    fray_remove_from (battle, FRAY_THE_BATTLE, FRAY_BATTLE_CARDS, *card);
  }
  fray_collect (battle);
  battle->s.budget = FRAY_STEP_BUDGET;
}

void
fray_keep_unentered (FrayBattle *battle)
{
  FrayProgram *program = (FrayProgram *) battle->program;

  program->has_fixed_entry = fray_program_has_fixed_entry (program);
  program->unentered = fray_battle_allocate (program);
  if (!program->unentered || !fray_battle_copy (program->unentered, battle) ||
      !fray_try (program->unentered, FALSE, empty_carried_zones, NULL))
    fray_fail_no_memory (battle);
}
