/* The keys of a replay. Those of each type of result are in its FrayResultClass. */
#include "replay/fray-format-private.h"

/* clang-format off */

/* The entry. */

#define FIGHTER_KEYS \
  KEY ("template", ID, 0), \
  KEY ("name", TEXT, 0), \
  KEY ("slot", COUNT, 0), \
  KEY ("at", CELL, BOARD | VITAL), \
  KEY ("level", NUMBER, 0), \
  WORD ("place", FRAY_PLACES, 0), \
  KEY ("boss", FLAG, 0), \
  KEY ("color", ID, 0), \
  KEY ("emblem", ID, 0), \
  KEY ("portrait", ID, 0), \
  KEY ("skills", ID, LIST), \
  KEY ("equipment", ID, LIST), \
  KEY ("stats", STATS, VITAL), \
  KEY ("skill_stats", STATS, MAP), \
  KEY ("item_stats", STATS, MAP), \
  KEY ("seen_as", ANYTHING, MAP)

static const FrayFormatKey entrant[] = KEYS (KEY ("id", ID, NEEDED), FIGHTER_KEYS);
const FrayFormatKey fray_format_fighter[] = KEYS (KEY ("id", ID, 0), FIGHTER_KEYS);

static const FrayFormatKey side[] = KEYS (
  KEY ("id", SIDE_ID, NEEDED),
  KEY ("name", TEXT, 0),
  KEY ("front", COUNT, 0),
  KEY ("stats", STATS, VITAL),
  KEY ("items", NUMBER, MAP),
  KEY ("item_stats", STATS, MAP),
  KEY ("seen_as", ANYTHING, MAP),
  OBJECT ("fighters", entrant, LIST | VITAL));

static const FrayFormatKey card[] = KEYS (
  KEY ("id", CARD_ID, NEEDED),
  KEY ("kind", ID, 0),
  KEY ("stats", STATS, VITAL));

const FrayFormatKey fray_format_zone[] = KEYS (
  KEY ("id", ID, NEEDED),
  KEY ("kind", ID, 0),
  KEY ("owner", ID, 0),
  KEY ("cards", CARD_ID, LIST | VITAL));

/* The glossary. */

#define ROW_KEYS KEY ("id", ID, REQUIRED), KEY ("name", TEXT, 0), KEY ("description", TEXT, 0)

/* Any name will do for these: one that Fray has no drawing for counts as left out. */
#define LOOK_KEYS KEY ("emblem", ID, 0), KEY ("visual", ID, 0)

static const FrayFormatKey template_row[] = KEYS (ROW_KEYS, KEY ("emblem", ID, 0));
static const FrayFormatKey ability_row[] = KEYS (ROW_KEYS, LOOK_KEYS, KEY ("badge", TEXT, 0));
static const FrayFormatKey value_row[] = KEYS (ROW_KEYS, KEY ("symbol", TEXT, 0), KEY ("color", ID, 0));
static const FrayFormatKey choice_row[] = KEYS (ROW_KEYS, OBJECT ("values", value_row, LIST));
static const FrayFormatKey effect_row[] = KEYS (ROW_KEYS, LOOK_KEYS, WORD ("nature", "good bad", 0), WORD ("unit", "rounds turns", 0));

static const FrayFormatKey zone_row[] = KEYS (
  ROW_KEYS,
  WORD ("visible", "all owner nobody", 0),
  WORD ("show", "hand pile row icons none", OPEN));

static const FrayFormatKey stat_row[] = KEYS (
  ROW_KEYS,
  WORD ("kind", "pool number flag choice other", OPEN),
  KEY ("choice", ID, 0),
  KEY ("owner", ID, 0),
  WORD ("show", "bar badge icon orb intent order none", OPEN),
  KEY ("color", ID, 0),
  KEY ("emblem", ID, 0),
  KEY ("health", FLAG, 0),
  KEY ("team", FLAG, 0),
  KEY ("hidden", FLAG, 0),
  KEY ("quiet", FLAG, 0),
  KEY ("labels", TEXT, LIST),
  KEY ("min", NUMBER, 0),
  KEY ("max", NUMBER, 0),
  KEY ("modified", FLAG, 0));

static const FrayFormatKey glossary[] = KEYS (
  OBJECT ("stats", stat_row, LIST),
  OBJECT ("skills", ability_row, LIST),
  OBJECT ("items", ability_row, LIST),
  OBJECT ("cards", ability_row, LIST),
  OBJECT ("fighters", template_row, LIST),
  OBJECT ("effects", effect_row, LIST),
  OBJECT ("terrain", ability_row, LIST | BOARD),
  OBJECT ("zones", zone_row, LIST),
  OBJECT ("choices", choice_row, LIST));

/* The board. */

static const FrayFormatKey terrain[] = KEYS (
  ROW_KEYS,
  KEY ("look", ID, 0),
  KEY ("color", ID, 0),
  KEY ("blocks", FLAG, 0),
  KEY ("blocks_sight", FLAG, 0));

static const FrayFormatKey board[] = KEYS (
  WORD ("shape", "square square8 hex", 0),
  KEY ("rows", ID, LIST | NEEDED),
  OBJECT ("legend", terrain, MAP));

/* What a text gives away. */

const FrayFormatKey fray_format_secret[] = KEYS (KEY ("target", TARGET_ID, 0), KEY ("stat", ID, 0), KEY ("zone", ID, 0));

/* Rounds, and the rest of the top level. */

static const FrayFormatKey action[] = KEYS (
  WORD ("kind", FRAY_ACTION_KINDS, REQUIRED | OPEN),
  KEY ("actor", ID, VITAL),
  KEY ("uses", ID, VITAL),
  KEY ("targets", ID, LIST),
  WORD ("cue", FRAY_CUES, OPEN),
  KEY ("after_seq", COUNT, VITAL),
  KEY ("results", RESULT, LIST | VITAL),
  OBJECT ("sub_actions", action, LIST | VITAL));

static const FrayFormatKey battle_round[] = KEYS (KEY ("index", COUNT, VITAL), OBJECT ("actions", action, LIST | VITAL));

static const FrayFormatKey rank[] = KEYS (
  KEY ("rank", COUNT, REQUIRED),
  KEY ("who", TARGET_ID, REQUIRED),
  KEY ("score", NUMBER, 0),
  KEY ("reward", NUMBER, 0));

static const FrayFormatKey outcome[] = KEYS (
  KEY ("winners", SIDE_ID, LIST),
  KEY ("rounds", COUNT, 0),
  KEY ("reason", TEXT, 0),
  OBJECT ("tells", fray_format_secret, LIST),
  OBJECT ("ranking", rank, LIST));

#define PLACE_KEYS KEY ("seq", COUNT, REQUIRED), KEY ("calls", COUNT, 0), KEY ("lines", COUNT, 0), KEY ("actions", COUNT, 0), \
  KEY ("checks", COUNT, 0), KEY ("returns", COUNT, 0)

static const FrayFormatKey reveal[] = KEYS (PLACE_KEYS);

static const FrayFormatKey lesson_question[] = KEYS (
  KEY ("choices", TEXT, LIST),
  KEY ("answer", NUMBER, REQUIRED),
  KEY ("tolerance", NUMBER, 0),
  KEY ("explanation", TEXT, 0),
  OBJECT ("reveal", reveal, 0));

static const FrayFormatKey bookmark[] = KEYS (
  PLACE_KEYS,
  KEY ("title", TEXT, 0),
  KEY ("caption", TEXT, 0),
  WORD ("panes", "stage before_after held diagram log rule objects classes why state totals breakpoints", LIST | OPEN),
  OBJECT ("question", lesson_question, 0));

static const FrayFormatKey face[] = KEYS (
  KEY ("seq", COUNT, REQUIRED),
  KEY ("target", CARD_ID, REQUIRED),
  KEY ("badge", TEXT, 0),
  KEY ("description", TEXT, 0),
  KEY ("seen_as", ANYTHING, MAP));

static const FrayFormatKey inputs[] = KEYS (
  KEY ("engine", COUNT, 0),
  KEY ("choices", ANYTHING, LIST),
  KEY ("chances", ANYTHING, LIST),
  KEY ("rolls", ANYTHING, LIST),
  KEY ("edits", ANYTHING, 0),
  KEY ("people", SIDE_ID, LIST),
  KEY ("carried", ANYTHING, 0));

static const FrayFormatKey campaign[] = KEYS (
  KEY ("id", ID, REQUIRED),
  KEY ("name", TEXT, 0),
  KEY ("side", SIDE_ID, 0),
  KEY ("stage", COUNT, REQUIRED),
  KEY ("stages", COUNT, 0));

const FrayFormatKey fray_format_replay[] = KEYS (
  KEY ("format", ID, REQUIRED),
  KEY ("version", COUNT, REQUIRED),
  KEY ("encounter", ID, 0),
  KEY ("name", TEXT, 0),
  WORD ("layout", "formations table hand", OPEN),
  OBJECT ("campaign", campaign, 0),
  KEY ("backdrop", ID, 0),
  OBJECT ("board", board, BOARD),
  KEY ("seed", ID, 0),
  KEY ("stats", STATS, VITAL),
  OBJECT ("sides", side, LIST | NEEDED),
  OBJECT ("cards", card, LIST | VITAL),
  OBJECT ("zones", fray_format_zone, LIST | VITAL),
  OBJECT ("glossary", glossary, 0),
  OBJECT ("faces", face, LIST),
  OBJECT ("rounds", battle_round, LIST | NEEDED),
  OBJECT ("outcome", outcome, VITAL),
  OBJECT ("inputs", inputs, 0),
  KEY ("pack", ANYTHING, 0),
  KEY ("seen_as", ANYTHING, MAP),
  OBJECT ("bookmarks", bookmark, LIST),
  KEY ("viewer", SIDE_ID, 0));
/* clang-format on */

gboolean
fray_format_has_board (const FrayValue *root)
{
  FrayValue *given = fray_value_get (root, "board");

  return fray_value_kind (fray_value_get (given, "rows")) == FRAY_VALUE_LIST ||
         fray_value_get (given, "legend");
}

gboolean
fray_format_is_incidental (const char *key, const FrayValue *one, const FrayValue *other)
{
  /* A portrait comes from a file beside the pack, and the others only serve to make one side's view. */
  static const char *const no_part_of_the_battle[] = { "portrait", "tells", "seen_as", NULL };
  static const char *const pictures[] = { "emblem", "visual", "backdrop", "look", NULL };
  /* These spell out what the pack implies, and not every writer gives them. */
  static const char *const optional_keys[] = { "note_id", "cause", "skill_stats", NULL };

  if (g_strv_contains (no_part_of_the_battle, key) || g_str_has_prefix (key, "x-"))
    return TRUE;
  /* A stat may have such an id too, so these count only in a row or at the top level. */
  if (g_strv_contains (pictures, key))
    return fray_value_get (one, "id") || fray_value_get (one, "sides");
  gboolean is_optional =
    g_strv_contains (optional_keys, key) ||
    (g_str_equal (key, "stats") && g_strcmp0 (fray_value_get_string (one, "type"), "skill_added") == 0);
  return is_optional && (!fray_value_get (one, key) || !fray_value_get (other, key));
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer map)
{
  return strcmp (fray_value_key_at (map, *(const guint *) a), fray_value_key_at (map, *(const guint *) b));
}

FrayValue *
fray_format_sort_keys (const FrayValue *map)
{
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  FrayValue *sorted = fray_value_new_map ();

  for (guint i = 0; fray_value_key_at (map, i); i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_keys, (gpointer) map);
  for (guint i = 0; i < order->len; i++) {
    guint index = g_array_index (order, guint, i);
    fray_value_add (sorted, fray_value_key_at (map, index), fray_value_ref (fray_value_at (map, index)));
  }
  return sorted;
}
