/* Fighters: making them, and where they are. */
#include "schema/fray-schema.h"
#include "vm/fray-tally-private.h"

/* Of @fighters, those at @place (0: anywhere), and on @side or, with @others, not on it (none: on any). */
static inline FrayCell
select_fighters (FrayBattle *battle, FrayCell fighters, guint place, FrayCell side, gboolean others)
{
  FrayCell list = fray_reserve (battle, FRAY_OBJECT_LIST, FRAY_LIST_ITEMS + fray_count (battle, fighters));
  guint count = 0;

  fray_charge (battle, fray_count (battle, fighters) / 16);

  FRAY_EACH (battle, fighter, fighters) {
    const FrayCell *object = FRAY_AT (battle, *fighter);
    if ((!place || object[FRAY_FIGHTER_PLACE].bits == place) &&
        (!side.bits || (object[FRAY_FIGHTER_SIDE].bits == side.bits) != others))
      fray_items (battle, list)[count++] = *fighter;
  }
  /* The list is the latest thing made, so what it does not need goes back. */
  battle->s.top = (guint32) list.bits + (count > 0 ? FRAY_LIST_ITEMS + count : 0);
  FRAY_AT (battle, list)[0].bits = FRAY_LIST_ITEMS + count;
  FRAY_AT (battle, list)[FRAY_LIST_COUNT].bits = count;
  return count > 0 ? list : FRAY_NONE;
}

static gboolean
stands_before (const FrayBattle *battle, FrayCell one, FrayCell other)
{
  const FrayCell *a = FRAY_AT (battle, one), *b = FRAY_AT (battle, other);
  guint64 side_a = FRAY_AT (battle, a[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits,
          side_b = FRAY_AT (battle, b[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits;
  if (side_a != side_b)
    return side_a < side_b;
  return a[FRAY_FIGHTER_SLOT].number != b[FRAY_FIGHTER_SLOT].number
           ? a[FRAY_FIGHTER_SLOT].number < b[FRAY_FIGHTER_SLOT].number
           : a[FRAY_FIGHTER_SERIAL].bits < b[FRAY_FIGHTER_SERIAL].bits;
}

/* Every list of fighters goes by side, then slot, then age. */
void
fray_refresh_places (FrayBattle *battle)
{
  FrayCell *globals = FRAY_GLOBALS (battle),
           everyone = select_fighters (battle, globals[FRAY_BATTLE_EVERYONE], 0, FRAY_NONE, FALSE),
           *items = fray_items (battle, everyone);

  for (guint i = 1; i < fray_count (battle, everyone); i++)
    for (guint k = i; k > 0 && stands_before (battle, items[k], items[k - 1]); k--) {
      FrayCell earlier = items[k - 1];
      items[k - 1] = items[k];
      items[k] = earlier;
    }
  globals[FRAY_BATTLE_EVERYONE] = everyone;
  globals[FRAY_BATTLE_FIGHTERS] = select_fighters (battle, everyone, FRAY_PLACE_FIELD, FRAY_NONE, FALSE);
  FRAY_EACH (battle, side, globals[FRAY_BATTLE_SIDES]) {
    FrayCell *object = FRAY_AT (battle, *side);
    object[FRAY_SIDE_MEMBERS] = select_fighters (battle, everyone, 0, *side, FALSE);
    object[FRAY_SIDE_ENEMIES] = select_fighters (battle, globals[FRAY_BATTLE_FIGHTERS], 0, *side, TRUE);
    guint taken = 0;
    FRAY_EACH (battle, member, object[FRAY_SIDE_MEMBERS])
      taken |= 1U << FRAY_AT (battle, *member)[FRAY_FIGHTER_PLACE].bits;
    for (guint place = FRAY_PLACE_FIELD; place <= FRAY_PLACE_GONE; place++)
      object[FRAY_SIDE_FIGHTERS + place - FRAY_PLACE_FIELD] =
        taken == 1U << place  ? object[FRAY_SIDE_MEMBERS]
        : taken & 1U << place ? select_fighters (battle, object[FRAY_SIDE_MEMBERS], place, FRAY_NONE, FALSE)
                              : FRAY_NONE;
  }
}

static void
set_place (FrayCell *fighter, FrayFighterPlace place)
{
  fighter[FRAY_FIGHTER_PLACE].bits = place;
  fighter[FRAY_FIGHTER_STANDING].bits = place == FRAY_PLACE_FIELD;
}

static void
equip (FrayBattle *battle, FrayCell fighter, guint field, FrayCell template, FrayValue *own, FrayBase base)
{
  FRAY_EACH (battle, old, FRAY_AT (battle, fighter)[field])
    FRAY_AT (battle, *old)[FRAY_THING_HOLDER] = FRAY_NONE;
  FrayCell kinds = own ? fray_list_of_kinds (battle, own, base) : FRAY_AT (battle, template)[field];
  FRAY_AT (battle, fighter)[field] = fray_instances (battle, kinds, fighter);
}

FrayCell
fray_fighter_new (FrayBattle *battle, FrayCell template, FrayCell side, FrayValue *entrant)
{
  FrayCell fighter = fray_object_copy (battle, template), *object = FRAY_AT (battle, fighter),
           *everyone = FRAY_GLOBALS (battle) + FRAY_BATTLE_EVERYONE;

  if (fray_count (battle, *everyone) >= FRAY_MAX_FIGHTERS)
    fray_fail (battle, _ ("a battle may have at most %d fighters"), FRAY_MAX_FIGHTERS);
  object[FRAY_FIGHTER_NUMBER].bits = ++fray_object (battle, side)[FRAY_SIDE_CREATED].bits;
  object[FRAY_FIGHTER_SIDE] = side;
  object[FRAY_FIGHTER_SERIAL].bits = ++battle->s.fighters_made;
  object[FRAY_FIGHTER_SLOT].number =
    fray_value_get_number (entrant, "slot", (double) object[FRAY_FIGHTER_NUMBER].bits);
  object[FRAY_FIGHTER_LEVEL].number = fray_value_get_number (entrant, "level", 1);
  set_place (object,
             FRAY_PLACE_FIELD + fray_word_index (FRAY_PLACES, fray_value_get_string (entrant, "place"), 0));
  fray_fill_stats (battle, fighter, fray_value_get (entrant, "stats"));
  equip (battle, fighter, FRAY_FIGHTER_SKILLS, template, fray_value_get (entrant, "skills"), FRAY_BASE_SKILL);
  equip (battle, fighter, FRAY_FIGHTER_EQUIPMENT, template, fray_value_get (entrant, "equipment"),
         FRAY_BASE_ITEM);
  fray_make_zones (battle, fighter, fighter);
  *everyone = fray_list_append (battle, *everyone, fighter);
  fray_refresh_hooks (battle, fighter);
  return fighter;
}

static FrayCell
work_out (FrayBattle *battle, FrayCell fighter, const FrayStat *stat, gboolean start, FrayCell value)
{
  const FrayBoundStat *bound = &battle->program->stats[stat->index];
  const FrayCode *code = start ? bound->start : bound->entry;

  if (!code)
    return value;
  FRAY_NOTE (battle, FRAY_NOTE_ENTRY, fighter, .value = value, .index = start, .data = stat);
  return fray_evaluate (battle, code, 2, (FrayCell[]){ fighter, value });
}

/* Works out the stats at entry: all of them, or @only those that this map names. */
void
fray_fighter_enter (FrayBattle *battle, FrayCell fighter, FrayValue *only)
{
  GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  FrayCell *object = FRAY_AT (battle, fighter);

  battle->s.muted++;
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < stats->len; i++) {
      const FrayStat *stat = stats->pdata[i];
      FrayCell *base = object + stat->position + stat->pool;
      if (only && !fray_value_get (only, stat->id))
        continue;
      if (pass == 0) {
        *base = work_out (battle, fighter, stat, FALSE, *base);
        if (FRAY_IS (stat->type, NUMBER))
          object[stat->position].number = base->number = fray_stat_limit (stat, base->number);
      } else if (stat->pool) {
        /* Pools fill last, since a modifier of the maximum may read any other stat. */
        FrayCell most = fray_stat_get (battle, fighter, stat, TRUE),
                 start = work_out (battle, fighter, stat, TRUE, most);
        object[stat->position].number = fray_stat_limit (stat, MIN (start.number, most.number));
      }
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
  FrayCell fighter = fray_fighter_new (battle, FRAY_IN (0), FRAY_IN (1), NULL),
           *object = FRAY_AT (battle, fighter);

  if (battle->tally)
    fray_tally_create (battle, fighter);
  object[FRAY_FIGHTER_SLOT].number =
    FRAY_IN (2).number != 0 ? checked_slot (battle, FRAY_IN (2).number) : free_slot (battle, FRAY_IN (1));
  object[FRAY_FIGHTER_LEVEL] = FRAY_IN (3);
  fray_refresh_places (battle);
  fray_fighter_enter (battle, fighter, NULL);
  FRAY_NOTE (battle, FRAY_NOTE_CREATE, fighter);
  return fighter;
}

static void
place (FrayBattle *battle, FrayCell fighter, FrayFighterPlace to, double slot)
{
  FrayCell *object = fray_object (battle, fighter);

  if (object[FRAY_FIGHTER_PLACE].bits == to && (slot == 0 || slot == object[FRAY_FIGHTER_SLOT].number))
    return;
  if (battle->tally)
    fray_tally_place (battle, fighter, to);
  set_place (object, to);
  if (slot != 0)
    object[FRAY_FIGHTER_SLOT].number = checked_slot (battle, slot);
  fray_refresh_places (battle);
  FRAY_NOTE (battle, FRAY_NOTE_PLACE, fighter);
}

FRAY_OPERATION (place)
{
  gboolean there = FALSE;
  FRAY_EACH (battle, member,
             FRAY_AT (battle, fray_object (battle, FRAY_IN (0))[FRAY_FIGHTER_SIDE])[FRAY_SIDE_MEMBERS])
    there |= member->bits == FRAY_IN (0).bits;
  if (!there)
    fray_fail (battle, "%s", _ ("this fighter has been destroyed"));
  place (battle, FRAY_IN (0), instruction->node->index, FRAY_IN (1).number);
  return FRAY_NONE;
}

void
fray_fighter_destroy (FrayBattle *battle, FrayCell fighter)
{
  FrayCell *everyone = FRAY_GLOBALS (battle) + FRAY_BATTLE_EVERYONE;
  place (battle, fighter, FRAY_PLACE_GONE, 0);
  if (battle->tally)
    fray_tally_leave (battle, fighter);
  *everyone = fray_list_remove (battle, *everyone, fighter);
  fray_refresh_places (battle);
  FRAY_NOTE (battle, FRAY_NOTE_SETTLED);
}

/* Gives @fighter the stats that the map @listed names. What that does to its health is nobody's doing. */
static void
take_stats (FrayBattle *battle, FrayCell fighter, FrayValue *listed)
{
  const GPtrArray *stats = battle->program->rules->owned[FRAY_OWNER_FIGHTER];
  const FrayCell *object = FRAY_AT (battle, fighter),
                 *before = FRAY_AT (battle, fray_object_copy (battle, fighter));

  fray_fill_stats (battle, fighter, listed);
  fray_fighter_enter (battle, fighter, listed);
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
  FrayCell fighter = FRAY_IN (0), template = FRAY_IN (1), *object = fray_object (battle, fighter);
  const FrayCell *model = fray_object (battle, template);
  FrayValue *listed = fray_value_get (fray_row_of (battle, template)->kind->value, "stats");

  object[FRAY_FIGHTER_ROW] = model[FRAY_FIGHTER_ROW];
  object[FRAY_FIGHTER_TEMPLATE] = template;
  equip (battle, fighter, FRAY_FIGHTER_SKILLS, template, NULL, FRAY_BASE_SKILL);
  equip (battle, fighter, FRAY_FIGHTER_EQUIPMENT, template, NULL, FRAY_BASE_ITEM);
  fray_refresh_hooks (battle, fighter);
  if (listed)
    take_stats (battle, fighter, listed);
  FRAY_NOTE (battle, FRAY_NOTE_BECOME, fighter);
  fray_cut_pools (battle, fighter);
  return FRAY_NONE;
}
