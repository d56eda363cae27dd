/* The whole visible state of a battle, to hold against what folding its replay gives. */
#include "inspect/fray-inspect.h"
#include "vm/fray-board.h"

static void
describe_stats (FrayBattle *battle, FrayValue *all, FrayCell owner, FrayOwner kind)
{
  g_autofree char *id = fray_inspect_owner_id (battle, owner);
  g_autoptr (FrayValue) stats = fray_inspect_stats (battle, owner, kind);

  if (fray_value_length (stats) > 0)
    fray_value_put (all, id, g_steal_pointer (&stats));
}

static void
describe_zone (FrayBattle *battle, FrayCell zone, void *all)
{
  g_autofree char *id = fray_inspect_id (battle, zone);
  fray_value_add (all, id,
                  fray_inspect_value (battle, FRAY_LIST_T (CARD), FRAY_AT (battle, zone)[FRAY_ZONE_CARDS]));
}

static FrayValue *
describe_effects (FrayBattle *battle, FrayCell effects)
{
  FrayValue *list = effects.bits ? fray_value_new_list () : NULL;

  FRAY_EACH (battle, effect, effects) {
    const FrayCell *object = FRAY_AT (battle, *effect);
    FrayValue *one = fray_value_append (list, fray_value_new_map ());
    fray_value_add_string (one, "effect", fray_row_of (battle, *effect)->kind->id);
    if (object[FRAY_THING_ROUNDS].number > 0)
      fray_value_add_number (one, "rounds", object[FRAY_THING_ROUNDS].number);
    fray_value_add_number (one, "stacks", object[FRAY_THING_COUNT].number);
  }
  return list;
}

FrayValue *
fray_inspect_items (const FrayBattle *battle, FrayCell side)
{
  FrayValue *items = fray_value_new_map ();
  FRAY_EACH (battle, item, FRAY_AT (battle, side)[FRAY_SIDE_ITEMS])
    fray_value_add_number (items, fray_row_of (battle, *item)->kind->id,
                           FRAY_AT (battle, *item)[FRAY_THING_COUNT].number);
  return items;
}

const char *
fray_inspect_place (const FrayBattle *battle, FrayCell fighter)
{
  FrayType place = { FRAY_BASE_CHOICE, 0, battle->program->rules->choices->len - 1 };
  return fray_value_string (
    fray_inspect_choice (battle, place, FRAY_AT (battle, fighter)[FRAY_FIGHTER_PLACE]));
}

static void
describe_board (const FrayBattle *battle, FrayValue *state)
{
  const FrayGeometry *grid = &battle->program->board->grid;
  FrayValue *cells = fray_value_add (state, "cells", fray_value_new_map ());
  FrayValue *rows = fray_value_add (state, "terrain", fray_value_new_list ());

  FRAY_EACH (battle, fighter, FRAY_GLOBALS (battle)[FRAY_BATTLE_FIGHTERS]) {
    g_autofree char *id = fray_inspect_id (battle, *fighter);
    FrayTile tile = fray_tile_of (FRAY_AT (battle, *fighter)[FRAY_FIGHTER_CELL]);
    FrayValue *pair = fray_value_add (cells, id, fray_value_new_list ());

    fray_value_append (pair, fray_value_new_number (tile.x));
    fray_value_append (pair, fray_value_new_number (tile.y));
  }
  for (int y = 0; y < grid->height; y++) {
    FrayValue *row = fray_value_append (rows, fray_value_new_list ());
    for (int x = 0; x < grid->width; x++) {
      const FrayBoundTerrain *terrain = fray_board_terrain_at (battle, fray_cell_of ((FrayTile){ x, y }));
      fray_value_append (row, fray_value_new_string (terrain->row->kind->id));
    }
  }
}

FrayValue *
fray_battle_describe (FrayBattle *battle)
{
  const FrayCell *globals = FRAY_GLOBALS (battle);
  FrayValue *state = fray_value_new_map (), *stats = fray_value_add (state, "stats", fray_value_new_map ());
  FrayValue *places = fray_value_add (state, "places", fray_value_new_map ()),
            *effects = fray_value_add (state, "effects", fray_value_new_map ());
  FrayValue *items = fray_value_add (state, "items", fray_value_new_map ());

  describe_stats (battle, stats, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE);
  FRAY_EACH (battle, side, globals[FRAY_BATTLE_SIDES]) {
    g_autofree char *id = fray_inspect_id (battle, *side);
    describe_stats (battle, stats, *side, FRAY_OWNER_SIDE);
    FRAY_EACH (battle, item, FRAY_AT (battle, *side)[FRAY_SIDE_ITEMS])
      describe_stats (battle, stats, *item, FRAY_OWNER_ITEM);
    if (FRAY_AT (battle, *side)[FRAY_SIDE_ITEMS].bits)
      fray_value_add (items, id, fray_inspect_items (battle, *side));
  }
  FRAY_EACH (battle, fighter, globals[FRAY_BATTLE_EVERYONE]) {
    g_autofree char *id = fray_inspect_id (battle, *fighter);
    describe_stats (battle, stats, *fighter, FRAY_OWNER_FIGHTER);
    FRAY_EACH (battle, skill, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_SKILLS])
      describe_stats (battle, stats, *skill, FRAY_OWNER_SKILL);
    FRAY_EACH (battle, item, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EQUIPMENT])
      describe_stats (battle, stats, *item, FRAY_OWNER_ITEM);
    fray_value_add_string (places, id, fray_inspect_place (battle, *fighter));
    fray_value_add (effects, id, describe_effects (battle, FRAY_AT (battle, *fighter)[FRAY_FIGHTER_EFFECTS]));
  }
  FRAY_EACH (battle, card, globals[FRAY_BATTLE_CARDS])
    describe_stats (battle, stats, *card, FRAY_OWNER_CARD);
  fray_inspect_zones (battle, FRAY_NONE, describe_zone,
                      fray_value_add (state, "zones", fray_value_new_map ()));
  if (battle->program->board)
    describe_board (battle, state);
  return state;
}
