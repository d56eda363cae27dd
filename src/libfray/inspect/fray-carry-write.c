/* Writes a carry as JSON, in the words that a replay has for the same things. */
#include "inspect/fray-carry-json.h"

#include "schema/fray-schema.h"

typedef struct {
  const FrayRules *rules;
  const char *side;
  const FrayCarry *carry;
} Writer;

static FrayValue *
numbered_id (const char *id, guint number)
{
  g_autofree char *text = g_strdup_printf ("%s.%u", id, number);
  return fray_value_new_string (text);
}

static FrayValue *
write_cell (const Writer *writer, FrayType type, FrayCell cell)
{
  if (type.base == FRAY_BASE_NUMBER)
    return fray_value_new_number (cell.number);
  if (type.base == FRAY_BASE_FLAG)
    return fray_value_new_bool (cell.bits != 0);
  if (!cell.bits)
    return fray_value_new_null ();
  if (type.base == FRAY_BASE_FIGHTER)
    return numbered_id (writer->side, cell.bits);
  if (type.base == FRAY_BASE_CHOICE) {
    const FrayChoice *choice = writer->rules->choices->pdata[type.of];
    return fray_value_new_string (fray_short_id (fray_value_at (choice->values, cell.bits - 1), "id"));
  }
  /* A skill and an item may have the same id. */
  const FrayKind *kind = writer->rules->kinds->pdata[cell.bits - 1];
  return fray_value_new_string (type.base == FRAY_BASE_THING ? kind->path : kind->id);
}

/* @effect is NULL for stats. */
static FrayValue *
write_values (const Writer *writer, FraySlice values, const FrayKind *effect)
{
  FrayValue *map = fray_value_new_map ();

  FRAY_EACH_CARRIED (FrayCarriedValue, value, writer->carry->values, values)
  {
    if (effect) {
      const FrayMember *member = g_array_index (effect->members, FrayMemberValue, value->member).member;
      fray_value_add (map, member->id, write_cell (writer, member->type, value->value));
      continue;
    }
    fray_value_add (map, value->stat->id, write_cell (writer, value->stat->type, value->value));
    if (value->stat->pool)
      fray_value_add_number (map, value->stat->max_id, value->maximum);
  }
  return map;
}

/* A thing with nothing but an id is written as just that. */
static FrayValue *
write_thing (const Writer *writer, const FrayCarriedThing *thing)
{
  const FrayKind *kind = thing->kind;
  FrayValue *id =
    kind->base == FRAY_BASE_CARD ? numbered_id (kind->id, thing->number) : fray_value_new_string (kind->id);

  if (kind->base != FRAY_BASE_EFFECT && thing->values.count == 0)
    return id;

  FrayValue *map = fray_value_new_map ();
  fray_value_add (map, "id", id);
  if (kind->base != FRAY_BASE_EFFECT) {
    fray_value_add (map, "stats", write_values (writer, thing->values, NULL));
    return map;
  }
  fray_value_add_number (map, "stacks", thing->count);
  if (thing->rounds > 0)
    fray_value_add_number (map, "rounds", thing->rounds);
  if (thing->number > 0)
    fray_value_add (map, "source", numbered_id (writer->side, thing->number));
  fray_value_add_unless_empty (map, "vars", write_values (writer, thing->values, kind));
  return map;
}

static FrayValue *
write_things (const Writer *writer, FraySlice things)
{
  FrayValue *list = fray_value_new_list ();

  FRAY_EACH_CARRIED (FrayCarriedThing, thing, writer->carry->things, things)
  fray_value_append (list, write_thing (writer, thing));
  return list;
}

static FrayValue *
write_zones (const Writer *writer, guint owner)
{
  FrayValue *map = fray_value_new_map ();

  FRAY_EACH_CARRIED (FrayCarriedZone, zone, writer->carry->zones, FRAY_ALL_OF (writer->carry->zones))
  if (zone->owner == owner)
    fray_value_add (map, zone->zone->id, write_things (writer, zone->cards));
  return map;
}

static FrayValue *
write_fighter (const Writer *writer, const FrayCarriedFighter *fighter)
{
  g_auto (GStrv) places = g_strsplit (FRAY_PLACES, " ", -1);
  FrayValue *map = fray_value_new_map ();

  fray_value_add (map, "id", numbered_id (writer->side, fighter->number));
  fray_value_add_string (map, "template", fighter->template->id);
  fray_value_add_number (map, "slot", fighter->slot);
  fray_value_add_number (map, "level", fighter->level);
  fray_value_add_string (map, "place", places[fighter->place - FRAY_PLACE_FIELD]);
  fray_value_add_unless_empty (map, "stats", write_values (writer, fighter->stats, NULL));
  fray_value_add_unless_empty (map, "skills", write_things (writer, fighter->skills));
  fray_value_add_unless_empty (map, "equipment", write_things (writer, fighter->equipment));
  fray_value_add_unless_empty (map, "effects", write_things (writer, fighter->effects));
  fray_value_add_unless_empty (map, "zones", write_zones (writer, fighter->number));
  return map;
}

FrayValue *
fray_carry_to_json (const FrayRules *rules, const FrayEncounterRow *stage, const FrayCarry *carry)
{
  Writer writer = { rules, stage->campaign->side, carry };
  FrayValue *json = fray_value_new_map (), *items = fray_value_new_map ();
  FrayValue *fighters = fray_value_add (json, "fighters", fray_value_new_list ());

  FRAY_EACH_CARRIED (FrayCarriedFighter, fighter, carry->fighters, FRAY_ALL_OF (carry->fighters))
  fray_value_append (fighters, write_fighter (&writer, fighter));
  FRAY_EACH_CARRIED (FrayCarriedThing, item, carry->things, carry->items)
  fray_value_add_number (items, item->kind->id, item->count);
  fray_value_add_unless_empty (json, "items", items);
  fray_value_add_unless_empty (json, "side_stats", write_values (&writer, carry->side_stats, NULL));
  fray_value_add_unless_empty (json, "battle_stats", write_values (&writer, carry->battle_stats, NULL));
  fray_value_add_unless_empty (json, "zones", write_zones (&writer, 0));
  return json;
}
