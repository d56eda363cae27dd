/* Troops, and the party that meets them. A project does not say who meets whom, so every troop extends one
 * encounter, which holds the party of the editor's battle test. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

gboolean
fray_rpg_troop_has_members (const FrayRpgData *data, FrayValue *troop)
{
  FRAY_VALUE_EACH (member, fray_value_get (troop, "members"))
    if (fray_rpg_data_row (data, FRAY_RPG_ENEMIES, fray_rpg_code (member, "enemyId")))
      return TRUE;
  return FALSE;
}

static FrayValue *
list_members (FrayRpgRows *rows, FrayValue *troop)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (member, fray_value_get (troop, "members")) {
    const char *enemy = fray_rpg_rows_refer (rows, FRAY_RPG_ENEMIES, fray_rpg_code (member, "enemyId"));
    if (!enemy)
      continue;
    if (fray_value_get_bool (member, "hidden")) {
      FrayValue *entrant = fray_value_append (entrants, fray_value_new_map ());
      fray_value_add_string (entrant, "fighter", enemy);
      fray_value_add_string (entrant, "place", "waiting");
    } else {
      fray_value_append (entrants, fray_value_new_string (enemy));
    }
  }
  return entrants;
}

static FrayValue *
add_side (FrayValue *sides, const char *id)
{
  FrayValue *side = fray_value_append (sides, fray_value_new_map ());

  fray_value_add_string (side, "id", id);
  return side;
}

void
fray_rpg_make_troop (FrayRpgDraft *draft)
{
  fray_value_add_string (draft->row, "extends", FRAY_RPG_TEST_PARTY);
  FrayValue *sides = fray_rpg_draft_list (draft, "sides");
  add_side (sides, "party");
  fray_value_add (add_side (sides, "troop"), "fighters", list_members (draft->rows, draft->source));
  FRAY_VALUE_EACH (member, fray_value_get (draft->source, "members"))
    fray_rpg_draft_need (draft, FRAY_RPG_ENEMIES, fray_rpg_code (member, "enemyId"));
}

/* Adds the actor, unless it is missing or has joined already. @battler is its entry in the test party, or
 * NULL. */
static void
add_actor (FrayRpgRows *rows, const FrayRpgData *data, FrayValue *entrants, double id, FrayValue *battler)
{
  FrayValue *source = fray_rpg_data_row (data, FRAY_RPG_ACTORS, id);
  const char *actor = fray_rpg_rows_refer (rows, FRAY_RPG_ACTORS, id);

  if (!actor)
    return;
  FRAY_VALUE_EACH (other, entrants)
    if (g_str_equal (fray_value_get_string (other, "fighter"), actor))
      return;

  FrayValue *entrant = fray_value_append (entrants, fray_value_new_map ());
  int level = battler ? fray_rpg_code (battler, "level") : fray_rpg_code (source, "initialLevel");
  fray_value_add_string (entrant, "fighter", actor);
  fray_value_add_number (entrant, "level", CLAMP (level, 1, fray_rpg_top_level (source)));
  if (battler) {
    FrayRpgDraft draft = { rows, data, FRAY_RPG_ACTORS, (guint) id, source, entrant };
    fray_value_add (entrant, "equipment",
                    fray_rpg_list_worn_gear (&draft, fray_value_get (battler, "equips"), TRUE));
  }
}

/* The test party, or failing that the starting party, or failing that the first actor. */
static FrayValue *
list_party (FrayRpgRows *rows, const FrayRpgData *data)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (battler, fray_value_get (data->system, "testBattlers"))
    add_actor (rows, data, entrants, fray_rpg_code (battler, "actorId"), battler);
  if (fray_value_length (entrants) > 0)
    return entrants;
  FRAY_VALUE_EACH (member, fray_value_get (data->system, "partyMembers"))
    add_actor (rows, data, entrants, fray_value_number (member, 0), NULL);
  for (guint id = 1;
       fray_value_length (entrants) == 0 && id < fray_value_length (data->tables[FRAY_RPG_ACTORS]); id++)
    add_actor (rows, data, entrants, id, NULL);
  return entrants;
}

/* Gives the side the first entrant's level, and takes it from all who have it, so that one number sets it. */
static void
share_level (FrayValue *side, FrayValue *entrants)
{
  double level = fray_value_get_number (fray_value_at (entrants, 0), "level", 1);

  fray_value_put (side, "level", fray_value_new_number (level));
  FRAY_VALUE_EACH (entrant, entrants)
    if (fray_value_get_number (entrant, "level", 1) == level)
      fray_value_remove_at (entrant, fray_value_index (entrant, "level"));
}

/* Copies those of the @keys that @from has. */
static void
copy_keys (FrayValue *to, FrayValue *from, const char *const *keys)
{
  for (guint i = 0; keys[i]; i++)
    fray_value_add (to, keys[i], fray_value_ref (fray_value_get (from, keys[i])));
}

static FrayValue *
find_test_troop (const FrayRpgData *data)
{
  FrayValue *tested = fray_rpg_data_row (data, FRAY_RPG_TROOPS, fray_rpg_code (data->system, "testTroopId"));

  if (fray_rpg_troop_has_members (data, tested))
    return tested;
  FRAY_VALUE_EACH (troop, data->tables[FRAY_RPG_TROOPS])
    if (fray_rpg_troop_has_members (data, troop))
      return troop;
  return NULL;
}

FrayValue *
fray_rpg_make_test_party (FrayRpgRows *rows, const FrayRpgData *data, FrayValue *model)
{
  static const char *const encounter_keys[] = { "rule", "round_limit", NULL };
  static const char *const side_keys[] = { "name", "strategy", "fallback", NULL };
  FrayValue *encounter = fray_value_new_map ();

  fray_value_add_string (encounter, "id", FRAY_RPG_TEST_PARTY);
  fray_value_add (encounter, "name", fray_rpg_say (FRAY_RPG_SAY_TEST_PARTY, NULL, NULL));
  copy_keys (encounter, model, encounter_keys);

  FrayValue *sides = fray_value_add (encounter, "sides", fray_value_new_list ());
  FrayValue *party = add_side (sides, "party"), *troop = add_side (sides, "troop");
  FrayValue *entrants = list_party (rows, data);
  copy_keys (party, fray_value_find (fray_value_get (model, "sides"), "party"), side_keys);
  share_level (party, entrants);
  fray_value_add (party, "fighters", entrants);
  copy_keys (troop, fray_value_find (fray_value_get (model, "sides"), "troop"), side_keys);
  fray_value_add (troop, "fighters", list_members (rows, find_test_troop (data)));
  return encounter;
}
