/* The head of a replay: everything as it is at entry, and what its ids stand for. */
#include "check/fray-campaign-rows.h"
#include "files/fray-file.h"
#include "files/fray-portrait.h"
#include "model/fray-legend.h"
#include "record/fray-recorder-private.h"
#include "vm/fray-board.h"

void
fray_record_id (FrayBattle *battle, FrayValue *map, const char *key, FrayCell object)
{
  g_autofree char *id = fray_inspect_id (battle, object);
  fray_value_add_string (map, key, id);
}

FrayValue *
fray_record_cell (FrayCell cell)
{
  if (!cell.bits)
    return NULL;

  FrayValue *pair = fray_value_new_list ();

  fray_value_append (pair, fray_value_new_number (fray_tile_of (cell).x));
  fray_value_append (pair, fray_value_new_number (fray_tile_of (cell).y));
  return pair;
}

/* Copies the keys that @keys lists, set apart by spaces. */
static FrayValue *
copy_keys (FrayValue *to, FrayValue *from, const char *keys)
{
  g_auto (GStrv) names = g_strsplit (keys, " ", -1);
  for (guint i = 0; names[i]; i++)
    fray_value_add (to, names[i], fray_value_ref (fray_value_get (from, names[i])));
  return to;
}

/* The stats and variables of @things, which are skills or items. Each goes by the id that results have as
 * their target. */
static FrayValue *
record_stats_of (FrayBattle *battle, FrayCell things, FrayOwner owner)
{
  FrayValue *all = fray_value_new_map ();

  if (battle->program->rules->owned[owner]->len == 0)
    return all;
  FRAY_EACH (battle, thing, things) {
    g_autofree char *id = fray_inspect_owner_id (battle, *thing);
    g_autoptr (FrayValue) stats = fray_inspect_stats (battle, *thing, owner);
    if (fray_value_length (stats) > 0)
      fray_value_put (all, id, g_steal_pointer (&stats));
  }
  return all;
}

FrayValue *
fray_record_fighter (FrayRecorder *recorder, FrayBattle *battle, FrayCell fighter, gboolean whole)
{
  const FrayCell *object = FRAY_AT (battle, fighter);
  const FrayKind *template = fray_row_of (battle, fighter)->kind;
  FrayValue *row = fray_value_new_map (), *name = fray_value_get (fray_inspect_row (battle, fighter), "name");
  const char *image = fray_value_get_string (template->value, "portrait");
  g_autofree char *portrait = image ? fray_portrait_read (recorder->request->folder, image, NULL) : NULL;

  fray_record_id (battle, row, "id", fighter);
  fray_value_add_string (row, "template", template->id);
  fray_value_add (row, "name", name ? fray_value_ref (name) : fray_value_new_string (template->id));
  if (whole) {
    fray_value_add_number (row, "slot", object[FRAY_FIGHTER_SLOT].number);
    fray_value_add (row, "at", fray_record_cell (object[FRAY_FIGHTER_CELL]));
    fray_value_add_number (row, "level", object[FRAY_FIGHTER_LEVEL].number);
    fray_value_add_string (row, "place",
                           object[FRAY_FIGHTER_STANDING].bits ? NULL : fray_inspect_place (battle, fighter));
  }
  copy_keys (row, template->value, "boss color emblem");
  fray_value_add_string (row, "portrait", portrait);
  fray_value_add (row, "skills",
                  fray_inspect_value (battle, FRAY_LIST_T (SKILL), object[FRAY_FIGHTER_SKILLS]));
  fray_value_add_unless_empty (
    row, "equipment", fray_inspect_value (battle, FRAY_LIST_T (ITEM), object[FRAY_FIGHTER_EQUIPMENT]));
  if (whole)
    fray_value_add (row, "stats", fray_inspect_stats (battle, fighter, FRAY_OWNER_FIGHTER));
  fray_value_add_unless_empty (
    row, "skill_stats",
    record_stats_of (battle, FRAY_AT (battle, fighter)[FRAY_FIGHTER_SKILLS], FRAY_OWNER_SKILL));
  fray_value_add_unless_empty (
    row, "item_stats",
    record_stats_of (battle, FRAY_AT (battle, fighter)[FRAY_FIGHTER_EQUIPMENT], FRAY_OWNER_ITEM));
  return row;
}

static void
add_zone (FrayBattle *battle, FrayCell zone, void *list)
{
  FrayValue *row = fray_value_append (list, fray_value_new_map ());
  fray_record_id (battle, row, "id", zone);
  fray_value_add_string (row, "kind", fray_value_get_string (fray_inspect_row (battle, zone), "id"));
  fray_record_id (battle, row, "owner", FRAY_AT (battle, zone)[FRAY_ZONE_OWNER]);
  fray_value_add (row, "cards",
                  fray_inspect_value (battle, FRAY_LIST_T (CARD), FRAY_AT (battle, zone)[FRAY_ZONE_CARDS]));
}

FrayValue *
fray_record_zones (FrayBattle *battle, FrayCell fighter)
{
  g_autoptr (FrayValue) zones = fray_value_new_list ();
  fray_inspect_zones (battle, fighter, add_zone, zones);
  return fray_value_length (zones) > 0 ? g_steal_pointer (&zones) : NULL;
}

static FrayValue *
record_sides (FrayRecorder *recorder, FrayBattle *battle)
{
  FrayValue *sides = fray_value_new_list ();

  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES]) {
    FrayValue *row = copy_keys (fray_value_append (sides, fray_value_new_map ()),
                                fray_inspect_row (battle, *side), "id name");
    double front = fray_value_get_number (fray_inspect_row (battle, *side), "front", 0);
    if (front > 0)
      fray_value_add_number (row, "front", front);
    fray_value_add_unless_empty (row, "stats", fray_inspect_stats (battle, *side, FRAY_OWNER_SIDE));
    fray_value_add_unless_empty (row, "items", fray_inspect_items (battle, *side));
    fray_value_add_unless_empty (
      row, "item_stats", record_stats_of (battle, FRAY_AT (battle, *side)[FRAY_SIDE_ITEMS], FRAY_OWNER_ITEM));
    FrayValue *fighters = fray_value_add (row, "fighters", fray_value_new_list ());
    FRAY_EACH (battle, fighter, FRAY_AT (battle, *side)[FRAY_SIDE_MEMBERS])
      fray_value_append (fighters, fray_record_fighter (recorder, battle, *fighter, TRUE));
  }
  return sides;
}

static FrayValue *
record_cards (FrayBattle *battle)
{
  FrayValue *cards = fray_value_new_list ();

  FRAY_EACH (battle, card, FRAY_GLOBALS (battle)[FRAY_BATTLE_CARDS]) {
    FrayValue *row = fray_value_append (cards, fray_value_new_map ());
    fray_record_id (battle, row, "id", *card);
    fray_value_add_string (row, "kind", fray_row_of (battle, *card)->kind->id);
    fray_value_add_unless_empty (row, "stats", fray_inspect_stats (battle, *card, FRAY_OWNER_CARD));
  }
  return cards;
}

/* Adds a row with these keys of @from to one of the glossary's lists. */
static FrayValue *
add_entry (FrayValue *glossary, const char *list, FrayValue *from, const char *keys)
{
  FrayValue *rows = fray_value_get (glossary, list);

  if (!rows)
    rows = fray_value_add (glossary, list, fray_value_new_list ());
  return copy_keys (fray_value_append (rows, fray_value_new_map ()), from, keys);
}

static const char *
stat_kind (const FrayStat *stat)
{
  if (stat->pool)
    return "pool";
  if (FRAY_IS (stat->type, NUMBER))
    return "number";
  if (FRAY_IS (stat->type, FLAG))
    return "flag";
  if (FRAY_IS (stat->type, CHOICE))
    return "choice";
  return "other";
}

static void
explain_stat (const FrayProgram *program, FrayValue *glossary, const FrayStat *stat)
{
  const FrayRules *rules = program->rules;

  /* A skill and an item may each have a variable of this name. */
  if (stat->variable && fray_value_find (fray_value_get (glossary, "stats"), stat->id))
    return;
  FrayValue *entry =
    add_entry (glossary, "stats", stat->value,
               "id name description owner show color emblem health team hidden quiet labels min max");

  fray_value_add_string (entry, "kind", stat_kind (stat));
  if (program->stats[stat->index].modified)
    fray_value_add (entry, "modified", fray_value_new_bool (TRUE));
  if (stat->type.base == FRAY_BASE_CHOICE)
    fray_value_add_string (entry, "choice", ((FrayChoice *) rules->choices->pdata[stat->type.of])->id);
}

static void
explain_choice (FrayValue *glossary, const FrayChoice *choice)
{
  FrayValue *values = fray_value_add (add_entry (glossary, "choices", choice->value, "id name"), "values",
                                      fray_value_new_list ());

  FRAY_VALUE_EACH (value, choice->values) {
    FrayValue *entry = fray_value_append (values, fray_value_new_map ());
    fray_value_add_string (entry, "id", fray_short_id (value, "id"));
    copy_keys (entry, value, "name symbol color");
  }
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  return (int) (*(const FrayBoundRow *const *) a)->kind->index -
         (int) (*(const FrayBoundRow *const *) b)->kind->index;
}

/* Every side reads the glossary, so its texts are filled in as by an onlooker who is of no side. Masked
 * values have no such reading, so in a pack with those a text that tells a secret is left out. */
static void
add_text (FrayRecorder *recorder, FrayBattle *battle, FrayValue *entry, const char *key, const FrayCode *code,
          const FrayBoundRow *row)
{
  g_autoptr (FrayValue) secrets = fray_value_new_map ();

  battle->s.viewer = battle->program->masked_reads ? FRAY_NONE : FRAY_THE_BATTLE;
  guint text = fray_inspect_text (battle, code, row->prototype);
  battle->s.viewer = FRAY_NONE;
  fray_secret_keeper_add_tells (recorder->secrets, secrets, text);
  if (fray_value_length (secrets) == 0)
    fray_value_add (entry, key, fray_value_ref (fray_recorder_text (recorder, text)));
}

static FrayValue *
record_glossary (FrayRecorder *recorder, FrayBattle *battle)
{
  const FrayProgram *program = battle->program;
  const FrayRules *rules = program->rules;
  FrayValue *glossary = fray_value_new_map ();
  g_autoptr (GPtrArray) rows = g_ptr_array_copy (program->rows, NULL, NULL);

  for (guint i = 0; i < rules->stats->len; i++)
    explain_stat (program, glossary, rules->stats->pdata[i]);
  /* The last choice is the built-in one. */
  for (guint i = 0; i + 1 < rules->choices->len; i++)
    explain_choice (glossary, rules->choices->pdata[i]);
  for (guint i = 0; i < rules->zones->len; i++)
    add_entry (glossary, "zones", ((FrayZone *) rules->zones->pdata[i])->value,
               "id name description visible show");
  /* In the pack's order, and without the row that stands for an unseen card. */
  g_ptr_array_remove_index (rows, 0);
  g_ptr_array_sort (rows, compare_rows);
  for (guint i = 0; i < rows->len; i++) {
    const FrayBoundRow *row = rows->pdata[i];
    g_autofree char *table = g_strndup (row->kind->path, strcspn (row->kind->path, "."));
    FrayValue *entry = add_entry (glossary, row->kind->is_trait ? "skills" : table, row->kind->value,
                                  row->base == FRAY_BASE_TEMPLATE ? "id name description" : "id name");
    add_text (recorder, battle, entry, "description", program->descriptions[row->index], row);
    /* A badge that depends on the battle means nothing outside one. It is among the `faces`. */
    if (!fray_text_is_live (program->badges[row->index]))
      add_text (recorder, battle, entry, "badge", program->badges[row->index], row);
    if (row->base != FRAY_BASE_TEMPLATE) {
      fray_value_add (entry, "emblem", fray_value_ref (fray_kind_get (row->kind, "emblem")));
      fray_value_add (entry, "visual", fray_value_ref (fray_kind_get (row->kind, "visual")));
    }
    fray_value_add (entry, "unit", fray_value_ref (fray_kind_get (row->kind, "unit")));
    fray_value_add (entry, "nature", fray_value_ref (fray_kind_get (row->kind, "nature")));
  }
  return glossary;
}

/* NULL if there is none. */
static FrayValue *
record_board (FrayRecorder *recorder, const FrayBattle *battle, FrayValue *glossary)
{
  const FrayProgram *program = battle->program;
  FrayValue *pack = fray_rules_get_tree (program->rules);

  if (!program->board)
    return NULL;

  FrayValue *board = fray_board_describe (pack, fray_value_get (program->encounter->whole, "board"));
  recorder->legend = fray_value_get (board, "legend");

  /* The rules may lay terrain that the map does not have yet. */
  for (guint i = 0; i < program->board->n_terrains; i++) {
    const char *id = program->board->terrains[i].row->kind->id;
    if (fray_legend_find (recorder->legend, id))
      continue;

    FrayValue *terrain = fray_terrain_describe (pack, id);
    g_autofree char *character = fray_legend_pick_character (recorder->legend, NULL, terrain);
    fray_value_add (recorder->legend, character, terrain);
  }
  FRAY_VALUE_EACH (terrain, recorder->legend) {
    FrayValue *row =
      fray_value_find (fray_value_get (glossary, "terrain"), fray_value_get_string (terrain, "id"));
    fray_value_add (terrain, "description", fray_value_ref (fray_value_get (row, "description")));
  }
  return board;
}

/* NULL for an encounter that is no stage. */
static FrayValue *
record_campaign (const FrayEncounterRow *stage)
{
  if (!stage->campaign)
    return NULL;
  FrayValue *campaign = copy_keys (fray_value_new_map (), stage->campaign->value, "id name side");
  fray_value_add_number (campaign, "stage", stage->stage + 1);
  fray_value_add_number (campaign, "stages", stage->campaign->stages->len);
  return campaign;
}

void
fray_record_entry (FrayRecorder *recorder, FrayBattle *battle, FrayValue *replay)
{
  const FrayEncounterRow *encounter = battle->program->encounter;
  g_autofree char *seed = g_strdup_printf ("%" G_GUINT64_FORMAT, battle->s.seed);

  fray_value_add_string (replay, "format", FRAY_REPLAY_FORMAT);
  fray_value_add_number (replay, "version", FRAY_REPLAY_VERSION);
  fray_value_add_string (replay, "encounter", encounter->id);
  copy_keys (replay, encounter->value, "name");
  copy_keys (replay, encounter->whole, "backdrop");
  copy_keys (replay, encounter->whole, "layout");
  fray_value_add (replay, "campaign", record_campaign (encounter));
  fray_value_add_string (replay, "seed", seed);
  fray_value_add_unless_empty (
    replay, "stats", fray_inspect_stats (battle, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE));
  fray_value_add (replay, "sides", record_sides (recorder, battle));
  fray_value_add_unless_empty (replay, "cards", record_cards (battle));
  fray_value_add (replay, "zones", fray_record_zones (battle, FRAY_NONE));

  FrayValue *glossary = record_glossary (recorder, battle);
  fray_value_add (replay, "board", record_board (recorder, battle, glossary));
  fray_value_add (replay, "glossary", glossary);
}
