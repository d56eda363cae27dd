/* Picks the rows of a project that are wanted, has each one made, and puts the pack together.
 *
 * Rows with a name are wanted from the start, and any other once a row refers to it. */
#include "formats/rpgmaker/fray-rpg-rows-private.h"

#include <math.h>

/* Each element is a stat of every fighter, so a long list of them gives only those that are used. */
#define MAX_UNUSED_TYPES 64
#define ATTACK_SKILL 1
#define GUARD_SKILL 2
#define DEATH_STATE 1
#define BARE_HANDS_ELEMENT 1
#define ACTIVE_TIME 1
#define FRAMES_IN_ACTIVE_TIME 240

typedef struct {
  FrayRpgTable table;
  guint id;
} RowRef;

struct FrayRpgRows {
  const FrayRpgData *data;
  const FrayRpgHooks *hooks;
  gpointer user_data;
  GStringChunk *texts;
  GTree *made[FRAY_RPG_N_TABLES];      /* From the id of each wanted row to its row in the pack. */
  GArray *wanted;                      /* RowRef, in the order in which they are made. */
  GTree *types[FRAY_RPG_N_TYPE_LISTS]; /* From the number of each that is used to its id. */
  FrayValue *added;                    /* By table, the rows of fray_rpg_rows_add(). */
};

static void
make_common_event (FrayRpgDraft *draft)
{
  fray_rpg_draft_list (draft, "steps");
}

static const struct {
  const char *prefix;
  const char *key;
  const char *file;
  void (*make) (FrayRpgDraft *draft);
  gboolean has_base; /* Its rows extend one of the sample's. */
} tables[FRAY_RPG_N_TABLES] = {
  [FRAY_RPG_ACTORS] = { "actor", "fighters", "Actors.json", fray_rpg_make_actor },
  [FRAY_RPG_CLASSES] = { "class", "skills", "Classes.json", fray_rpg_make_class, TRUE },
  [FRAY_RPG_SKILLS] = { "skill", "skills", "Skills.json", fray_rpg_make_skill, TRUE },
  [FRAY_RPG_ITEMS] = { "item", "items", "Items.json", fray_rpg_make_item, TRUE },
  [FRAY_RPG_WEAPONS] = { "weapon", "items", "Weapons.json", fray_rpg_make_gear, TRUE },
  [FRAY_RPG_ARMORS] = { "armor", "items", "Armors.json", fray_rpg_make_gear, TRUE },
  [FRAY_RPG_ENEMIES] = { "enemy", "fighters", "Enemies.json", fray_rpg_make_enemy },
  [FRAY_RPG_STATES] = { "state", "effects", "States.json", fray_rpg_make_state, TRUE },
  [FRAY_RPG_TROOPS] = { "troop", "encounters", "Troops.json", fray_rpg_make_troop },
  [FRAY_RPG_COMMON_EVENTS] = { "common_event", "rules", "CommonEvents.json", make_common_event },
};

static const struct {
  const char *field; /* In System.json. */
  const char *prefix;
  const char *choice;
  guint kept;                /* How many of the choice's first values the pack's rules name. */
  const char *system_ids[3]; /* Which of those stand for the numbers 0, 1 and 2. */
} type_lists[FRAY_RPG_N_TYPE_LISTS] = {
  [FRAY_RPG_ELEMENTS] = { "elements", "element", "element", 2, { "no_element" } },
  [FRAY_RPG_SKILL_TYPES] = { "skillTypes", "skill_type", "skill_type", 1, { "no_type" } },
  [FRAY_RPG_WEAPON_TYPES] = { "weaponTypes", "weapon_type", "gear_type", 1, { NULL } },
  [FRAY_RPG_ARMOR_TYPES] = { "armorTypes", "armor_type", "gear_type", 1, { NULL } },
  [FRAY_RPG_EQUIP_TYPES] = { "equipTypes", "gear_slot", "gear_slot", 2, { NULL, "hand", "off_hand" } },
};

const char *
fray_rpg_table_prefix (FrayRpgTable table)
{
  return tables[table].prefix;
}

const char *
fray_rpg_table_key (FrayRpgTable table)
{
  return tables[table].key;
}

/* Reading the project. */

static gboolean
is_position (double number, gsize count)
{
  return number >= 0 && number < (double) count && number == floor (number);
}

int
fray_rpg_code (const FrayValue *row, const char *field)
{
  double number = fray_value_get_number (row, field, 0);

  return is_position (number, G_MAXINT) ? (int) number : 0;
}

const char *
fray_rpg_word_at (const char *const *words, gsize count, double position)
{
  return words[is_position (position, count) ? (gsize) position : 0];
}

FrayValue *
fray_rpg_data_row (const FrayRpgData *data, FrayRpgTable table, double id)
{
  if (id < 1 || !is_position (id, fray_value_length (data->tables[table])))
    return NULL;

  FrayValue *row = fray_value_at (data->tables[table], (guint) id);
  return fray_value_kind (row) == FRAY_VALUE_MAP ? row : NULL;
}

const FrayRpgParam *
fray_rpg_param (double number)
{
  static const FrayRpgParam params[FRAY_RPG_N_PARAMS] = {
    { "mhp", "hp", "max_hp", "max_hp" }, { "mmp", "mp", "max_mp", "max_mp" },
    { "atk", "atk", "atk", "atk_rate" }, { "def", "def", "def", "def_rate" },
    { "mat", "mat", "mat", "mat_rate" }, { "mdf", "mdf", "mdf", "mdf_rate" },
    { "agi", "agi", "agi", "agi_rate" }, { "luk", "luk", "luk", "luk_rate" },
  };

  return is_position (number, FRAY_RPG_N_PARAMS) ? &params[(guint) number] : NULL;
}

/* NULL if @text is no string, or is blank. */
static const char *
visible_text (const FrayValue *text)
{
  const char *string = fray_value_string (text);

  for (const char *at = string; at && *at; at = g_utf8_next_char (at))
    if (!g_unichar_isspace (g_utf8_get_char (at)))
      return string;
  return NULL;
}

/* Ids and texts. */

const char *
fray_rpg_rows_format (FrayRpgRows *rows, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_string_chunk_insert (rows->texts, text);
}

const char *
fray_rpg_rows_number (FrayRpgRows *rows, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return g_string_chunk_insert_const (rows->texts, fray_number_format (number, buffer));
}

static const char *
want_row (FrayRpgRows *rows, FrayRpgTable table, guint id)
{
  FrayValue *row = g_tree_lookup (rows->made[table], GUINT_TO_POINTER (id));
  const char *text = fray_rpg_rows_format (rows, "%s_%u", tables[table].prefix, id);

  if (!row) {
    RowRef ref = { table, id };
    row = fray_value_new_map ();
    fray_value_add_string (row, "id", text);
    g_tree_insert (rows->made[table], GUINT_TO_POINTER (id), row);
    g_array_append_val (rows->wanted, ref);
  }
  return text;
}

const char *
fray_rpg_rows_refer (FrayRpgRows *rows, FrayRpgTable table, double id)
{
  return fray_rpg_data_row (rows->data, table, id) ? want_row (rows, table, (guint) id) : NULL;
}

const char *
fray_rpg_rows_type (FrayRpgRows *rows, FrayRpgTypeList list, double number)
{
  guint whole = is_position (number, G_MAXINT) ? (guint) number : 0;

  if (whole < G_N_ELEMENTS (type_lists[list].system_ids) && type_lists[list].system_ids[whole])
    return type_lists[list].system_ids[whole];

  const char *id = fray_rpg_rows_format (rows, "%s_%u", type_lists[list].prefix, whole);
  g_tree_insert (rows->types[list], GUINT_TO_POINTER (whole), (gpointer) id);
  return id;
}

void
fray_rpg_rows_add (FrayRpgRows *rows, const char *key, FrayValue *row)
{
  if (!fray_value_get (rows->added, key))
    fray_value_add (rows->added, key, fray_value_new_list ());
  fray_value_append (fray_value_get (rows->added, key), row);
}

void
fray_rpg_rows_report_number (FrayRpgRows *rows, const FrayRpgNumber *number)
{
  if (rows->hooks->number_placed)
    rows->hooks->number_placed (number, rows->user_data);
}

/* One row. */

void
fray_rpg_draft_slip (FrayRpgDraft *draft, FrayValue *message)
{
  FrayRpgRows *rows = draft->rows;

  if (rows->hooks->slip_found)
    rows->hooks->slip_found (draft->table, draft->id, message, rows->user_data);
  fray_value_unref (message);
}

const char *
fray_rpg_draft_need (FrayRpgDraft *draft, FrayRpgTable table, double id)
{
  const char *found = fray_rpg_rows_refer (draft->rows, table, id);

  if (!found)
    fray_rpg_draft_slip (draft, fray_rpg_say (FRAY_RPG_SAY_MISSING_ROW, fray_rpg_say_number (id),
                                              fray_rpg_quote (tables[table].file)));
  return found;
}

void
fray_rpg_draft_place_within (FrayRpgDraft *draft, const char *field, const char *path, const char *before)
{
  if (!draft->source)
    return;

  g_autofree char *whole_path =
    g_strjoin (".", tables[draft->table].key, fray_value_get_string (draft->row, "id"), path, NULL);
  FrayRpgNumber number = { draft->table, draft->id, field, whole_path, before };
  fray_rpg_rows_report_number (draft->rows, &number);
}

void
fray_rpg_draft_place (FrayRpgDraft *draft, const char *field, const char *path)
{
  fray_rpg_draft_place_within (draft, field, path, "");
}

FrayValue *
fray_rpg_draft_list (FrayRpgDraft *draft, const char *key)
{
  FrayValue *list = fray_value_get (draft->row, key);

  return list ? list : fray_value_add (draft->row, key, fray_value_new_list ());
}

FrayValue *
fray_rpg_draft_map (FrayRpgDraft *draft, const char *key)
{
  FrayValue *map = fray_value_get (draft->row, key);

  return map ? map : fray_value_add (draft->row, key, fray_value_new_map ());
}

static void
make_row (FrayRpgRows *rows, RowRef ref)
{
  FrayValue *source = fray_rpg_data_row (rows->data, ref.table, ref.id);
  FrayValue *row = g_tree_lookup (rows->made[ref.table], GUINT_TO_POINTER (ref.id));
  FrayRpgDraft draft = { rows, rows->data, ref.table, ref.id, source, row };
  const char *name = visible_text (fray_value_get (source, "name"));
  const char *description = visible_text (fray_value_get (source, "description"));

  if (name)
    fray_value_add_string (row, "name", name);
  if (description) {
    /* In a description, a single brace would begin a formula. */
    g_autoptr (GString) text = g_string_new (description);
    g_string_replace (text, "{", "{{", 0);
    g_string_replace (text, "}", "}}", 0);
    fray_value_add_string (row, "description", g_strdelimit (text->str, "\r\n", ' '));
  } else if (tables[ref.table].has_base) {
    /* Otherwise a battle would show what its base row says of itself. */
    fray_value_add_string (row, "description", "");
  }
  tables[ref.table].make (&draft);
  if (!source)
    fray_rpg_draft_slip (&draft, fray_rpg_say (FRAY_RPG_SAY_NEEDED_ROW, NULL, NULL));
  else if (rows->hooks->row_made)
    rows->hooks->row_made (rows, ref.table, ref.id, source, row, rows->user_data);
}

/* The whole pack. */

static void
want_rows_that_are_not_blank (FrayRpgRows *rows)
{
  for (FrayRpgTable table = 0; table < FRAY_RPG_COMMON_EVENTS; table++)
    FRAY_VALUE_EACH (row, rows->data->tables[table]) {
      gboolean is_filled = table == FRAY_RPG_TROOPS ? fray_rpg_troop_has_members (rows->data, row)
                                                    : visible_text (fray_value_get (row, "name")) != NULL;
      if (is_filled)
        fray_rpg_rows_refer (rows, table, row_index);
    }
}

/* @classic's rows that are marked `system`, and all that it has beside its tables. */
static FrayValue *
copy_system (FrayValue *classic)
{
  FrayValue *pack = fray_value_new_map ();

  FRAY_VALUE_EACH (value, classic) {
    const char *key = fray_value_key_at (classic, value_index);
    if (fray_value_kind (value) != FRAY_VALUE_LIST) {
      if (!g_str_has_prefix (key, "kit_") && !g_str_equal (key, "description"))
        fray_value_add (pack, key, fray_value_ref (value));
      continue;
    }
    FrayValue *kept = fray_value_add (pack, key, fray_value_new_list ());
    FRAY_VALUE_EACH (row, value)
      if (fray_value_get_bool (row, "system"))
        fray_value_append (kept, fray_value_ref (row));
  }
  return pack;
}

static void
set_constants (FrayRpgRows *rows, FrayValue *pack)
{
  FrayValue *system = rows->data->system;
  FrayValue *constants =
    fray_value_put (pack, "constants", fray_value_copy (fray_value_get (pack, "constants")));
  gboolean is_mz = fray_value_get (system, "advanced") != NULL;
  gboolean has_gauges = is_mz && fray_value_get_number (system, "battleSystem", 0) > 0;

  fray_value_put (constants, "edition", fray_value_new_string (is_mz ? "mz" : "mv"));
  fray_value_put (constants, "time_progress", fray_value_new_bool (has_gauges));
  if (is_mz && fray_rpg_code (system, "battleSystem") == ACTIVE_TIME) {
    fray_value_put (constants, "frames_per_gauge", fray_value_new_number (FRAMES_IN_ACTIVE_TIME));
    fray_rpg_add_caveat (pack, fray_rpg_say (FRAY_RPG_SAY_ACTIVE_TIME, NULL, NULL));
  }
  fray_value_put (constants, "slip_death",
                  fray_value_new_bool (fray_value_get_bool (system, "optSlipDeath")));
  fray_value_put (constants, "attack_skill",
                  fray_value_new_string (want_row (rows, FRAY_RPG_SKILLS, ATTACK_SKILL)));
  fray_value_put (constants, "guard_skill",
                  fray_value_new_string (want_row (rows, FRAY_RPG_SKILLS, GUARD_SKILL)));
  fray_value_put (constants, "death", fray_value_new_string (want_row (rows, FRAY_RPG_STATES, DEATH_STATE)));
  fray_value_put (constants, "bare_hands",
                  fray_value_new_string (fray_rpg_rows_type (rows, FRAY_RPG_ELEMENTS, BARE_HANDS_ELEMENT)));
}

/* Gives a choice of @pack a list of values of its own, with just the first @kept. */
static void
cut_choice (FrayValue *pack, const char *id, guint kept)
{
  FrayValue *choices = fray_value_get (pack, "choices");
  int index = fray_value_index (choices, id);
  FrayValue *choice = fray_value_copy (fray_value_at (choices, index));
  FrayValue *values = fray_value_new_list ();

  for (guint i = 0; i < kept; i++)
    fray_value_append (values, fray_value_ref (fray_value_at (fray_value_get (choice, "values"), i)));
  fray_value_put (choice, "values", values);
  fray_value_replace_at (choices, index, choice);
}

static void
add_types (FrayRpgRows *rows, FrayValue *pack, FrayRpgTypeList list)
{
  FrayValue *names = fray_value_get (rows->data->system, type_lists[list].field);
  FrayValue *choice = fray_value_find (fray_value_get (pack, "choices"), type_lists[list].choice);

  for (guint i = 1; i <= MAX_UNUSED_TYPES; i++)
    if (visible_text (fray_value_at (names, i)))
      fray_rpg_rows_type (rows, list, i);
  for (GTreeNode *node = g_tree_node_first (rows->types[list]); node; node = g_tree_node_next (node)) {
    FrayValue *value = fray_value_append (fray_value_get (choice, "values"), fray_value_new_map ());
    const char *name = visible_text (fray_value_at (names, GPOINTER_TO_UINT (g_tree_node_key (node))));
    fray_value_add_string (value, "id", g_tree_node_value (node));
    if (name)
      fray_value_add_string (value, "name", name);
  }
}

static void
append_row (FrayValue *pack, const char *key, FrayValue *row)
{
  if (!fray_value_get (pack, key))
    fray_value_add (pack, key, fray_value_new_list ());
  fray_value_append (fray_value_get (pack, key), fray_value_ref (row));
}

static void
assemble (FrayRpgRows *rows, FrayValue *pack)
{
  for (FrayRpgTypeList list = 0; list < FRAY_RPG_N_TYPE_LISTS; list++)
    cut_choice (pack, type_lists[list].choice, type_lists[list].kept);
  for (FrayRpgTypeList list = 0; list < FRAY_RPG_N_TYPE_LISTS; list++)
    add_types (rows, pack, list);
  for (FrayRpgTable table = 0; table < FRAY_RPG_N_TABLES; table++)
    for (GTreeNode *node = g_tree_node_first (rows->made[table]); node; node = g_tree_node_next (node))
      append_row (pack, tables[table].key, g_tree_node_value (node));
  FRAY_VALUE_EACH (list, rows->added)
    FRAY_VALUE_EACH (row, list)
      append_row (pack, fray_value_key_at (rows->added, list_index), row);
  for (guint i = fray_value_length (pack); i-- > 0;)
    if (fray_value_kind (fray_value_at (pack, i)) == FRAY_VALUE_LIST &&
        !fray_value_length (fray_value_at (pack, i)))
      fray_value_remove_at (pack, i);
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

FrayValue *
fray_rpg_rows_convert (FrayValue *classic, const FrayRpgData *data, const FrayRpgHooks *hooks,
                       gpointer user_data)
{
  static const FrayRpgHooks no_hooks = { 0 };
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GArray) wanted = g_array_new (FALSE, FALSE, sizeof (RowRef));
  g_autoptr (FrayValue) added = fray_value_new_map ();
  FrayRpgRows rows = { data, hooks ? hooks : &no_hooks, user_data, texts, .wanted = wanted, .added = added };
  FrayValue *pack = copy_system (classic);

  for (FrayRpgTable table = 0; table < FRAY_RPG_N_TABLES; table++)
    rows.made[table] = g_tree_new_full (compare_ids, NULL, NULL, (GDestroyNotify) fray_value_unref);
  for (FrayRpgTypeList list = 0; list < FRAY_RPG_N_TYPE_LISTS; list++)
    rows.types[list] = g_tree_new_full (compare_ids, NULL, NULL, NULL);

  want_rows_that_are_not_blank (&rows);
  set_constants (&rows, pack);
  g_autoptr (FrayValue) test_party =
    fray_rpg_make_test_party (&rows, data, fray_value_at (fray_value_get (classic, "encounters"), 0));
  append_row (pack, "encounters", test_party);
  /* Making a row may lengthen this list. */
  for (guint i = 0; i < wanted->len; i++)
    make_row (&rows, g_array_index (wanted, RowRef, i));
  assemble (&rows, pack);

  for (FrayRpgTable table = 0; table < FRAY_RPG_N_TABLES; table++)
    g_tree_unref (rows.made[table]);
  for (FrayRpgTypeList list = 0; list < FRAY_RPG_N_TYPE_LISTS; list++)
    g_tree_unref (rows.types[list]);
  return pack;
}
