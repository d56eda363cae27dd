/* Takes from a finished stage what lasts into the next. */
#include "vm/fray-carry.h"
#include "vm/fray-vm-private.h"

FrayCarry *
fray_carry_new (void)
{
  FrayCarry *carry = g_new0 (FrayCarry, 1);

  carry->values = g_array_new (FALSE, FALSE, sizeof (FrayCarriedValue));
  carry->things = g_array_new (FALSE, FALSE, sizeof (FrayCarriedThing));
  carry->fighters = g_array_new (FALSE, FALSE, sizeof (FrayCarriedFighter));
  carry->zones = g_array_new (FALSE, FALSE, sizeof (FrayCarriedZone));
  return carry;
}

void
fray_carry_free (FrayCarry *carry)
{
  g_array_unref (carry->values);
  g_array_unref (carry->things);
  g_array_unref (carry->fighters);
  g_array_unref (carry->zones);
  g_free (carry);
}

FrayCell
fray_battle_get_party (const FrayBattle *battle)
{
  return fray_items (battle, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES])[battle->program->party];
}

gboolean
fray_battle_party_has_won (const FrayBattle *battle)
{
  const FrayStat *team = battle->program->rules->team;

  if (battle->s.status != FRAY_BATTLE_OVER)
    return FALSE;
  if (!team)
    return (battle->s.winners >> battle->program->party & 1) != 0;

  FrayCell members = FRAY_AT (battle, fray_battle_get_party (battle))[FRAY_SIDE_MEMBERS];
  guint64 value = members.bits ? FRAY_AT (battle, fray_items (battle, members)[0])[team->position].bits : 0;
  return value > 0 && (battle->s.winners >> (value - 1) & 1) != 0;
}

gboolean
fray_battle_leads_on (const FrayBattle *battle)
{
  const FrayEncounterRow *stage = battle->program->encounter;
  return stage->campaign && stage->stage + 1 < stage->campaign->stages->len &&
         fray_battle_party_has_won (battle);
}

/* The number of @fighter on the campaign's side, or 0 if it is not one of that side's entrants. */
static guint
number_in_party (const FrayBattle *battle, FrayCell fighter)
{
  if (!fighter.bits || fray_side_index (battle, fighter) != battle->program->party)
    return 0;
  const FrayCell *object = FRAY_AT (battle, fighter);
  gboolean is_entrant = object[FRAY_FIGHTER_SERIAL].bits <= battle->program->start->s.fighters_made;
  return is_entrant ? object[FRAY_FIGHTER_NUMBER].bits : 0;
}

static FrayCell
take_cell (const FrayBattle *battle, FrayType type, FrayCell cell)
{
  if (type.base < FRAY_BASE_FIGHTER || !cell.bits)
    return cell;
  if (type.base == FRAY_BASE_FIGHTER)
    return FRAY_WHOLE (number_in_party (battle, cell));
  return FRAY_WHOLE (fray_row_of (battle, cell)->kind->index + 1);
}

static FraySlice
take_stats (FrayCarry *carry, const FrayBattle *battle, FrayCell owner, FrayOwner kind)
{
  const GPtrArray *stats = battle->program->rules->owned[kind];
  const FrayCell *object = FRAY_AT (battle, owner);
  guint first = carry->values->len;

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!stat->carries)
      continue;
    FrayCarriedValue value = { stat, 0, take_cell (battle, stat->type, object[stat->position]),
                               stat->pool ? object[stat->position + 1].number : 0 };
    g_array_append_val (carry->values, value);
  }
  return FRAY_ADDED_TO (carry->values, first);
}

static FraySlice
take_members (FrayCarry *carry, const FrayBattle *battle, FrayCell effect)
{
  const GArray *members = fray_row_of (battle, effect)->kind->members;
  guint first = carry->values->len;

  for (guint i = 0; i < members->len; i++) {
    FrayType type = g_array_index (members, FrayMemberValue, i).member->type;
    if (!fray_type_can_carry (type))
      continue;
    FrayCarriedValue value = { NULL, i,
                               take_cell (battle, type, FRAY_AT (battle, effect)[FRAY_THING_STATS + i]) };
    g_array_append_val (carry->values, value);
  }
  return FRAY_ADDED_TO (carry->values, first);
}

static void
take_thing (FrayCarry *carry, const FrayBattle *battle, FrayCell cell)
{
  const FrayCell *object = FRAY_AT (battle, cell);
  const FrayKind *kind = fray_row_of (battle, cell)->kind;
  FrayCarriedThing thing = { kind, object[FRAY_THING_COUNT].number };

  if (kind->base == FRAY_BASE_SKILL) {
    thing.values = take_stats (carry, battle, cell, FRAY_OWNER_SKILL);
  } else if (kind->base == FRAY_BASE_CARD) {
    if (!kind->carries)
      return;
    thing.number = object[FRAY_THING_SERIAL].bits;
    thing.values = take_stats (carry, battle, cell, FRAY_OWNER_CARD);
  } else if (kind->base == FRAY_BASE_EFFECT) {
    if (!kind->carries)
      return;
    thing.rounds = object[FRAY_THING_ROUNDS].number;
    thing.number = number_in_party (battle, object[FRAY_THING_SOURCE]);
    thing.values = take_members (carry, battle, cell);
  }
  g_array_append_val (carry->things, thing);
}

static FraySlice
take_things (FrayCarry *carry, const FrayBattle *battle, FrayCell list)
{
  guint first = carry->things->len;

  FRAY_EACH_IN_PLACE (battle, thing, list)
    take_thing (carry, battle, *thing);
  return FRAY_ADDED_TO (carry->things, first);
}

/* @owner is the battle, with the @number 0, or a fighter. */
static void
take_zones (FrayCarry *carry, const FrayBattle *battle, FrayCell owner, guint number)
{
  const GPtrArray *zones = battle->program->rules->zones;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (!zone->carries || zone->of_fighter != (number > 0))
      continue;
    FrayCell cards = FRAY_AT (battle, FRAY_AT (battle, owner)[zone->position])[FRAY_ZONE_CARDS];
    FrayCarriedZone carried = { zone, number, take_things (carry, battle, cards) };
    if (carried.cards.count > 0)
      g_array_append_val (carry->zones, carried);
  }
}

static void
take_fighter (FrayCarry *carry, const FrayBattle *battle, FrayCell cell, guint number)
{
  const FrayCell *object = FRAY_AT (battle, cell);
  FrayCarriedFighter fighter = { number, fray_row_of (battle, cell)->kind, object[FRAY_FIGHTER_LEVEL].number,
                                 object[FRAY_FIGHTER_SLOT].number, object[FRAY_FIGHTER_PLACE].bits };

  fighter.stats = take_stats (carry, battle, cell, FRAY_OWNER_FIGHTER);
  fighter.skills = take_things (carry, battle, object[FRAY_FIGHTER_SKILLS]);
  fighter.equipment = take_things (carry, battle, object[FRAY_FIGHTER_EQUIPMENT]);
  fighter.effects = take_things (carry, battle, object[FRAY_FIGHTER_EFFECTS]);
  g_array_append_val (carry->fighters, fighter);
  take_zones (carry, battle, cell, number);
}

void
fray_carry_take (FrayCarry *carry, const FrayBattle *battle)
{
  FrayCell side = fray_battle_get_party (battle);

  g_array_set_size (carry->values, 0);
  g_array_set_size (carry->things, 0);
  g_array_set_size (carry->fighters, 0);
  g_array_set_size (carry->zones, 0);
  carry->battle_stats = take_stats (carry, battle, FRAY_THE_BATTLE, FRAY_OWNER_BATTLE);
  carry->side_stats = take_stats (carry, battle, side, FRAY_OWNER_SIDE);
  carry->items = take_things (carry, battle, FRAY_AT (battle, side)[FRAY_SIDE_ITEMS]);
  take_zones (carry, battle, FRAY_THE_BATTLE, 0);
  FRAY_EACH_IN_PLACE (battle, fighter, FRAY_AT (battle, side)[FRAY_SIDE_MEMBERS])
    if (number_in_party (battle, *fighter) > 0)
      take_fighter (carry, battle, *fighter, number_in_party (battle, *fighter));
}
