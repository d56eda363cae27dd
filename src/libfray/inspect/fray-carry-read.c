/* Reads a carry from a replay. Reading goes on past a fault, with a harmless value in its place, and the
 * first fault is reported at the end. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "inspect/fray-carry-json.h"
#include "schema/fray-schema.h"
#include "vm/fray-vm-private.h"

#define LONGEST_QUOTE 60

typedef struct {
  const FrayRules *rules;
  const char *side;
  guint entrants;
  FrayCarry *carry;
  GHashTable *ids; /* Of the fighters and cards so far. */
  GError *fault;
} Reader;

static void
refuse (Reader *reader, const char *key, FrayValue *value)
{
  g_autofree char *text = value ? g_strchomp (fray_json_write_line (value)) : g_strdup (_ ("nothing"));
  g_autofree char *quote = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), LONGEST_QUOTE));

  if (!reader->fault)
    g_set_error (&reader->fault, FRAY_ERROR, FRAY_ERROR_FORMAT,
                 _ ("inputs.carried: “%s” has %s, which does not fit this pack; play the campaign again from "
                    "its start"),
                 key, quote);
}

static double
read_number (Reader *reader, FrayValue *map, const char *key, double least, double most)
{
  FrayValue *value = fray_value_get (map, key);
  double number = 0;

  if (fray_value_to_number (value, &number) && number >= least && number <= most)
    return number;
  refuse (reader, key, value);
  return least;
}

/* The N of a @text that is "@id.N" and at most @most; or else 0. */
static guint
number_after (const char *text, const char *id, guint most)
{
  guint64 number = 0;

  if (text && g_str_has_prefix (text, id) && text[strlen (id)] == '.')
    g_ascii_string_to_unsigned (text + strlen (id) + 1, 10, 1, most, &number, NULL);
  return number;
}

static const FrayKind *
find_kind (const Reader *reader, const char *name, FrayBase base)
{
  const char *dot = name ? strchr (name, '.') : NULL;

  if (base != FRAY_BASE_THING)
    return fray_rules_find_kind (reader->rules, name, base);
  for (FrayBase each = FRAY_BASE_SKILL; dot && each <= FRAY_BASE_TERRAIN; each++) {
    const FrayKind *kind = fray_rules_find_kind (reader->rules, dot + 1, each);
    if (kind && g_str_equal (kind->path, name))
      return kind;
  }
  return NULL;
}

/* A choice's value, a fighter or a row, as a carry has it; 0 if there is none such. */
static guint
find_named (const Reader *reader, FrayType type, const char *name)
{
  if (type.base == FRAY_BASE_FIGHTER)
    return number_after (name, reader->side, reader->entrants);
  if (type.base == FRAY_BASE_CHOICE) {
    FRAY_VALUE_EACH (value, ((const FrayChoice *) reader->rules->choices->pdata[type.of])->values)
      if (g_strcmp0 (fray_short_id (value, "id"), name) == 0)
        return value_index + 1;
    return 0;
  }
  const FrayKind *kind = find_kind (reader, name, type.base);
  return kind ? kind->index + 1 : 0;
}

static FrayCell
read_cell (Reader *reader, FrayValue *map, const char *key, FrayType type)
{
  FrayValue *value = fray_value_get (map, key);

  if (type.base == FRAY_BASE_NUMBER)
    return FRAY_NUMBER (read_number (reader, map, key, -G_MAXDOUBLE, G_MAXDOUBLE));
  if (type.base == FRAY_BASE_FLAG)
    return FRAY_WHOLE (fray_value_bool (value));
  if (fray_value_kind (value) == FRAY_VALUE_NULL)
    return FRAY_NONE;

  guint found = find_named (reader, type, fray_value_string (value));
  if (!found)
    refuse (reader, key, value);
  return FRAY_WHOLE (found);
}

static FraySlice
read_stats (Reader *reader, FrayValue *map, FrayOwner owner)
{
  const GPtrArray *stats = reader->rules->owned[owner];
  guint first = reader->carry->values->len;

  for (guint i = 0; i < stats->len; i++) {
    const FrayStat *stat = stats->pdata[i];
    if (!stat->carries || !fray_value_get (map, stat->id))
      continue;
    FrayCarriedValue value = { stat, 0, read_cell (reader, map, stat->id, stat->type) };
    if (stat->pool)
      value.maximum = read_number (reader, map, stat->max_id, -G_MAXDOUBLE, G_MAXDOUBLE);
    g_array_append_val (reader->carry->values, value);
  }
  return FRAY_ADDED_TO (reader->carry->values, first);
}

static void
read_effect (Reader *reader, FrayValue *json, FrayCarriedThing *effect)
{
  FrayValue *vars = fray_value_get (json, "vars");
  guint first = reader->carry->values->len;

  effect->count = read_number (reader, json, "stacks", G_MINDOUBLE, G_MAXINT);
  if (fray_value_get (json, "rounds"))
    effect->rounds = read_number (reader, json, "rounds", 0, G_MAXDOUBLE);
  effect->number = read_cell (reader, json, "source", FRAY_T (FIGHTER)).bits;
  for (guint i = 0; i < effect->kind->members->len; i++) {
    const FrayMember *member = g_array_index (effect->kind->members, FrayMemberValue, i).member;
    if (!fray_type_can_carry (member->type) || !fray_value_get (vars, member->id))
      continue;
    FrayCarriedValue value = { NULL, i, read_cell (reader, vars, member->id, member->type) };
    g_array_append_val (reader->carry->values, value);
  }
  effect->values = FRAY_ADDED_TO (reader->carry->values, first);
}

/* FALSE if @json names no such thing. */
static gboolean
read_thing (Reader *reader, FrayValue *json, FrayBase base)
{
  const char *id = fray_short_id (json, "id");
  g_autofree char *row = id ? g_strndup (id, strcspn (id, ".")) : NULL;
  FrayCarriedThing thing = { fray_rules_find_kind (reader->rules, row, base) };

  if (!id || !thing.kind)
    return FALSE;
  if (base == FRAY_BASE_CARD) {
    thing.number = number_after (id, row, G_MAXINT);
    if (!thing.number || !g_hash_table_add (reader->ids, g_strdup_printf ("card %s.%u", row, thing.number)))
      return FALSE;
  }
  if (base == FRAY_BASE_EFFECT)
    read_effect (reader, json, &thing);
  else if (base != FRAY_BASE_ITEM)
    thing.values = read_stats (reader, fray_value_get (json, "stats"),
                               base == FRAY_BASE_CARD ? FRAY_OWNER_CARD : FRAY_OWNER_SKILL);
  g_array_append_val (reader->carry->things, thing);
  return TRUE;
}

static FraySlice
read_things (Reader *reader, FrayValue *map, const char *key, FrayBase base, guint most)
{
  guint first = reader->carry->things->len;

  FRAY_VALUE_EACH (thing, fray_value_get (map, key))
    if (!reader->fault && (thing_index >= most || !read_thing (reader, thing, base)))
      refuse (reader, key, thing);
  return FRAY_ADDED_TO (reader->carry->things, first);
}

static void
read_zones (Reader *reader, FrayValue *map, guint owner)
{
  for (guint i = 0; i < reader->rules->zones->len; i++) {
    const FrayZone *zone = reader->rules->zones->pdata[i];
    if (!zone->carries || zone->of_fighter != (owner > 0))
      continue;
    FrayCarriedZone carried = { zone, owner,
                                read_things (reader, map, zone->id, FRAY_BASE_CARD, zone->capacity) };
    if (carried.cards.count > 0)
      g_array_append_val (reader->carry->zones, carried);
  }
}

static void
read_fighter (Reader *reader, FrayValue *json)
{
  int place = fray_word_index (FRAY_PLACES, fray_value_get_string (json, "place"), -1);
  FrayCarriedFighter fighter = {
    number_after (fray_value_get_string (json, "id"), reader->side, reader->entrants),
    fray_rules_find_kind (reader->rules, fray_value_get_string (json, "template"), FRAY_BASE_TEMPLATE),
    .place = FRAY_PLACE_FIELD + place,
  };

  if (!fighter.number || !g_hash_table_add (reader->ids, g_strdup_printf ("fighter %u", fighter.number)))
    refuse (reader, "id", fray_value_get (json, "id"));
  if (!fighter.template)
    refuse (reader, "template", fray_value_get (json, "template"));
  if (place < 0)
    refuse (reader, "place", fray_value_get (json, "place"));
  if (reader->fault)
    return;
  fighter.level = read_number (reader, json, "level", -G_MAXDOUBLE, G_MAXDOUBLE);
  fighter.slot = read_number (reader, json, "slot", 0, G_MAXDOUBLE);
  fighter.stats = read_stats (reader, fray_value_get (json, "stats"), FRAY_OWNER_FIGHTER);
  fighter.skills = read_things (reader, json, "skills", FRAY_BASE_SKILL, FRAY_MAX_LIST);
  fighter.equipment = read_things (reader, json, "equipment", FRAY_BASE_ITEM, FRAY_MAX_LIST);
  fighter.effects = read_things (reader, json, "effects", FRAY_BASE_EFFECT, FRAY_MAX_HELD);
  g_array_append_val (reader->carry->fighters, fighter);
  read_zones (reader, fray_value_get (json, "zones"), fighter.number);
}

static FraySlice
read_items (Reader *reader, FrayValue *counts)
{
  guint first = reader->carry->things->len;

  for (guint i = 0; fray_value_key_at (counts, i); i++) {
    const char *id = fray_value_key_at (counts, i);
    FrayCarriedThing item = { fray_rules_find_kind (reader->rules, id, FRAY_BASE_ITEM),
                              read_number (reader, counts, id, 0, G_MAXDOUBLE) };
    if (item.kind)
      g_array_append_val (reader->carry->things, item);
  }
  return FRAY_ADDED_TO (reader->carry->things, first);
}

FrayCarry *
fray_carry_from_json (const FrayRules *rules, const FrayEncounterRow *stage, FrayValue *json, GError **error)
{
  FrayValue *side = fray_value_find (fray_value_get (stage->whole, "sides"), stage->campaign->side);
  FrayValue *fighters = fray_value_get (json, "fighters");
  g_autoptr (FrayCarry) carry = fray_carry_new ();
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = { rules, stage->campaign->side, fray_value_length (fray_value_get (side, "fighters")),
                    carry, ids };

  if (fray_value_kind (fighters) != FRAY_VALUE_LIST)
    refuse (&reader, "fighters", fighters);
  carry->battle_stats = read_stats (&reader, fray_value_get (json, "battle_stats"), FRAY_OWNER_BATTLE);
  carry->side_stats = read_stats (&reader, fray_value_get (json, "side_stats"), FRAY_OWNER_SIDE);
  carry->items = read_items (&reader, fray_value_get (json, "items"));
  read_zones (&reader, fray_value_get (json, "zones"), 0);
  FRAY_VALUE_EACH (fighter, fighters)
    read_fighter (&reader, fighter);
  if (!reader.fault)
    return g_steal_pointer (&carry);
  g_propagate_error (error, reader.fault);
  return NULL;
}
