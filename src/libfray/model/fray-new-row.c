/* Makes new rows: a typical fighter, a plain skill, a small encounter, and for the rest the least that passes
 * the check. */
#include "model/fray-new-row.h"

#include "base/fray-json.h"
#include "model/fray-list-edit.h"
#include "model/fray-table-groups.h"
#include "schema/fray-looks.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* The first rows of a long table are enough to tell what is typical. */
#define MOST_ROWS_READ 200
#define FIRST_HEALTH 100

/* By the name of a shape. */
static const char *const least_rows[][2] = {
  { "answer", "{ \"value\": \"result\" }" },
  { "bound", "{ \"statistic\": \"rounds.mean\", \"min\": 0 }" },
  { "choice", "{ \"values\": [\"first\"] }" },
  { "edit", "{ \"at\": \"1:1\", \"roll\": 1 }" },
  { "modifier", "{ \"multiply\": 1 }" },
  { "question", "{ \"options\": \"skill\" }" },
  { "requirement", "{ \"that\": true }" },
  { "rule", "{ \"steps\": [] }" },
  { "table", "{ \"keys\": [\"number\"], \"values\": {}, \"default\": 0 }" },
};

static FrayValue *
first_content_id (FrayValue *root, const char *table)
{
  FrayValue *rows = fray_value_get (root, table);

  FRAY_VALUE_EACH (row, rows)
    if (!fray_row_value_folds_away (row))
      return fray_value_get (row, "id");
  return fray_value_get (fray_value_at (rows, 0), "id");
}

/* NULL where no value is as good as any other. */
static FrayValue *
least_value (FrayValue *root, const FrayField *field)
{
  switch (field->kind) {
  case FRAY_FIELD_REF:
    return fray_value_ref (first_content_id (root, field->detail));
  case FRAY_FIELD_WORD: {
    g_autofree char *word = g_strndup (field->detail, strcspn (field->detail, " "));
    return fray_value_new_string (word);
  }
  case FRAY_FIELD_FORMULA:
  case FRAY_FIELD_NUMBER:
  case FRAY_FIELD_WHOLE:
    return fray_value_new_number (0);
  case FRAY_FIELD_TYPE:
    return fray_value_new_string ("number");
  case FRAY_FIELD_STEPS:
  case FRAY_FIELD_ROWS:
    return fray_value_new_list ();
  case FRAY_FIELD_ANY:
    return fray_value_new_map ();
  default:
    return NULL;
  }
}

FrayValue *
fray_new_item (FrayValue *root, const FrayShape *shape, const char *first)
{
  g_autoptr (FrayValue) least = NULL;
  FrayValue *row = fray_value_new_map ();

  for (guint i = 0; i < G_N_ELEMENTS (least_rows); i++)
    if (g_str_equal (least_rows[i][0], shape->name))
      least = fray_json_parse_text (least_rows[i][1], NULL);
  for (const FrayField *field = shape->fields; field->key; field++) {
    if (field == shape->fields && first)
      fray_value_add_string (row, field->key, first);
    else if (fray_value_get (least, field->key))
      fray_value_add (row, field->key, fray_value_ref (fray_value_get (least, field->key)));
    else if (field->required)
      fray_value_add (row, field->key, least_value (root, field));
  }
  return row;
}

/* Gives @row what @pattern has, but for what tells one row from another: its name, and the keys @left_out. */
static void
copy_pattern (FrayValue *row, FrayValue *pattern, const FrayShape *shape, const char *const *left_out)
{
  for (const FrayField *field = shape->fields; field->key; field++)
    if (!field->not_inherited && !g_strv_contains (left_out, field->key))
      fray_value_put (row, field->key, fray_value_ref (fray_value_get (pattern, field->key)));
}

/* The first rows of @table that are content. They are borrowed. */
static GPtrArray *
list_content (FrayValue *root, const char *table)
{
  GPtrArray *rows = g_ptr_array_new ();

  FRAY_VALUE_EACH (row, fray_value_get (root, table)) {
    if (rows->len == MOST_ROWS_READ)
      break;
    if (!fray_row_value_folds_away (row))
      g_ptr_array_add (rows, row);
  }
  return rows;
}

/* A pack that is being made from nothing has no settled way of fighting yet, so there its author picks each
 * fighter's skills and each encounter's fighters. */
static gboolean
has_system (FrayValue *root)
{
  FRAY_VALUE_EACH (skill, fray_value_get (root, "skills"))
    if (fray_value_get_bool (skill, "abstract"))
      return TRUE;
  return fray_pack_marks_system (root);
}

/* Skills, items and cards */

static guint
count_holders (const GPtrArray *fighters, const char *skill)
{
  guint count = 0;

  for (guint i = 0; skill && i < fighters->len; i++)
    count += fray_value_has_string (fray_value_get (fighters->pdata[i], "skills"), skill);
  return count;
}

static gboolean
has_own_behaviour (FrayValue *row)
{
  return fray_value_get (row, "steps") || fray_value_get (row, "rules") || fray_value_get (row, "triggers");
}

/* Whether @row extends a base directly, and does something. */
static gboolean
is_made_from_a_base (FrayValue *rows, FrayValue *row)
{
  FrayLineage lineage = fray_lineage_of (rows, row);

  if (lineage.length < 2 || !fray_value_get_bool (lineage.rows[1], "abstract"))
    return FALSE;
  return fray_lineage_get (&lineage, "steps") || fray_lineage_get (&lineage, "rules");
}

/* The plainest row that is made from a base, or NULL. For a skill, that is the one that most fighters have,
 * of those that only give their base some numbers: the game's ordinary attack, as a rule. */
static FrayValue *
find_plain_row (FrayValue *root, const char *table)
{
  g_autoptr (GPtrArray) rows = list_content (root, table);
  g_autoptr (GPtrArray) fighters = list_content (root, "fighters");
  FrayValue *best = NULL;
  guint best_score = 0;

  for (guint i = 0; i < rows->len; i++) {
    FrayValue *row = rows->pdata[i];
    if (!is_made_from_a_base (fray_value_get (root, table), row))
      continue;
    if (!g_str_equal (table, "skills"))
      return row;

    guint score = count_holders (fighters, fray_value_get_string (row, "id"));
    if (!has_own_behaviour (row))
      score += MOST_ROWS_READ + 1;
    if (!best || score > best_score) {
      best = row;
      best_score = score;
    }
  }
  return best;
}

static void
fill_ability (FrayValue *row, FrayValue *root, const char *table)
{
  FrayValue *plain = find_plain_row (root, table);

  fray_value_add (row, "extends", fray_value_ref (fray_value_get (plain, "extends")));
  copy_pattern (row, plain, fray_schema_table (table), (const char *[]){ "emblem", NULL });
}

/* Terrain */

static gboolean
is_look_taken (const GPtrArray *rows, const char *look)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_strcmp0 (fray_value_get_string (rows->pdata[i], "look"), look) == 0)
      return TRUE;
  return FALSE;
}

/* It extends the base of the other terrain, whose parameters the rules may read of any cell. It has a look of
 * its own, so that it shows when it is painted. */
static void
fill_terrain (FrayValue *row, FrayValue *root)
{
  g_autoptr (GPtrArray) rows = list_content (root, "terrain");
  g_auto (GStrv) looks = g_strsplit (FRAY_TERRAIN_LOOKS, " ", -1);

  for (guint i = 0; i < rows->len && !fray_value_get (row, "extends"); i++) {
    FrayLineage lineage = fray_lineage_of (fray_value_get (root, "terrain"), rows->pdata[i]);

    if (lineage.length > 1 && fray_value_get_bool (lineage.rows[lineage.length - 1], "abstract"))
      fray_value_add_string (row, "extends", fray_row_value_id (lineage.rows[lineage.length - 1]));
  }
  for (char **look = looks; *look && !fray_value_get (row, "look"); look++)
    if (!is_look_taken (rows, *look))
      fray_value_add_string (row, "look", *look);
}

/* Fighters */

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  double one = fray_value_number (*(FrayValue *const *) a, 0);
  double other = fray_value_number (*(FrayValue *const *) b, 0);

  return (one > other) - (one < other);
}

/* The middle one of the values that the @fighters give. NULL if few give any. */
static FrayValue *
typical_value (const GPtrArray *fighters, FrayValue *stat)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  gboolean is_needed = fray_value_get_bool (stat, "health") && !fray_value_get (stat, "default");

  for (guint i = 0; i < fighters->len; i++) {
    FrayValue *stats = fray_value_get (fighters->pdata[i], "stats");
    FrayValue *value = fray_value_get (stats, fray_value_get_string (stat, "id"));
    if (value)
      g_ptr_array_add (given, value);
  }
  if (given->len == 0)
    return is_needed ? fray_value_new_number (FIRST_HEALTH) : NULL;
  /* A stat such as magic is given by some fighters only, but without it their skills do nothing. */
  gboolean is_common = given->len > 1 && 3 * given->len >= fighters->len && !fray_value_get (stat, "default");
  if (2 * given->len < fighters->len && !is_common && !is_needed)
    return NULL;
  g_ptr_array_sort (given, compare_numbers);

  FrayValue *middle = given->pdata[(given->len - 1) / 2];
  /* Names have no middle, so a default is better. */
  return fray_value_string (middle) && fray_value_get (stat, "default") ? NULL : fray_value_ref (middle);
}

/* It has typical stats, the ordinary attack, and any skill that most fighters share. */
static void
fill_fighter (FrayValue *row, FrayValue *root)
{
  g_autoptr (GPtrArray) fighters = list_content (root, "fighters");
  FrayValue *attack = find_plain_row (root, "skills");
  FrayValue *stats = fray_value_new_map ();
  FrayValue *skills = fray_value_new_list ();

  FRAY_VALUE_EACH (stat, fray_value_get (root, "stats"))
    if (fray_stat_is_given (stat, "fighter"))
      fray_value_put (stats, fray_value_get_string (stat, "id"), typical_value (fighters, stat));
  FRAY_VALUE_EACH (skill, has_system (root) ? fray_value_get (root, "skills") : NULL) {
    guint holders = skill_index < MOST_ROWS_READ ? count_holders (fighters, fray_row_value_id (skill)) : 0;
    if (holders > 1 && (skill == attack || 2 * holders > fighters->len))
      fray_value_append (skills, fray_value_ref (fray_value_get (skill, "id")));
  }
  if (fray_value_length (skills) == 0 && attack && !has_own_behaviour (attack))
    fray_value_append (skills, fray_value_ref (fray_value_get (attack, "id")));
  fray_value_add_unless_empty (row, "stats", stats);
  fray_value_add_unless_empty (row, "skills", skills);
}

/* Encounters */

static gboolean
stands_alone (FrayValue *encounter)
{
  FrayValue *sides = fray_value_get (encounter, "sides");

  FRAY_VALUE_EACH (side, sides)
    if (fray_value_length (fray_value_get (side, "fighters")) == 0)
      return FALSE;
  return !fray_value_get (encounter, "extends") && fray_value_length (sides) > 0;
}

/* The encounter that @selected is or comes from; or else the first that needs no other; or NULL. */
static FrayValue *
find_setting (FrayValue *root, FrayValue *selected)
{
  FrayValue *encounters = fray_value_get (root, "encounters");
  FrayLineage lineage = fray_lineage_of (encounters, selected);

  if (lineage.length > 0 && stands_alone (lineage.rows[lineage.length - 1]))
    return lineage.rows[lineage.length - 1];
  FRAY_VALUE_EACH (encounter, encounters)
    if (stands_alone (encounter))
      return encounter;
  return NULL;
}

/* Whether the second of two sides would do with just its first fighter. */
static gboolean
can_spare_enemies (FrayValue *encounter)
{
  FrayValue *sides = fray_value_get (encounter, "sides");

  FRAY_VALUE_EACH (entrant, fray_value_get (fray_value_at (sides, 1), "fighters"))
    if (entrant_index > 0 && fray_value_get (entrant, "as"))
      return FALSE;
  return fray_value_length (sides) == 2 && !fray_value_get (encounter, "requires");
}

static void
keep_first_enemy (FrayValue *encounter)
{
  FrayValue *sides = fray_value_copy (fray_value_get (encounter, "sides"));
  FrayValue *enemies = fray_value_copy (fray_value_at (sides, 1));
  FrayValue *entrants = fray_value_new_list ();

  fray_value_append (entrants, fray_value_ref (fray_value_at (fray_value_get (enemies, "fighters"), 0)));
  fray_value_put (enemies, "fighters", entrants);
  fray_value_replace_at (sides, 1, enemies);
  fray_value_put (encounter, "sides", sides);
}

static void
remove_from_sides (FrayValue *encounter, const char *key)
{
  FrayValue *sides = fray_value_new_list ();

  FRAY_VALUE_EACH (side, fray_value_get (encounter, "sides"))
    fray_value_append (sides, fray_map_with (side, key, NULL));
  fray_value_put (encounter, "sides", sides);
}

static gboolean
can_run_a_battle (FrayValue *rule)
{
  const char *params = fray_value_get_string (rule, "params");
  gboolean has_params =
    params ? params[strspn (params, " ")] != '\0' : fray_value_length (fray_value_get (rule, "params")) > 0;

  return fray_value_get (rule, "steps") && !has_params && !fray_value_get (rule, "returns");
}

static FrayValue *
add_side (FrayValue *sides, const char *id, const char *name, FrayValue *fighter)
{
  FrayValue *side = fray_value_append (sides, fray_value_new_map ());
  FrayValue *entrants = fray_value_new_list ();

  fray_value_add_string (side, "id", id);
  fray_value_add_string (side, "name", name);
  fray_value_append (entrants, fray_value_ref (fray_value_get (fighter, "id")));
  fray_value_add_unless_empty (side, "fighters", entrants);
  return side;
}

/* A person with the first fighter, against the computer with the next, under the first rule that fits. */
static void
fill_first_encounter (FrayValue *row, FrayValue *root)
{
  FrayValue *fighters = has_system (root) ? fray_value_get (root, "fighters") : NULL;
  FrayValue *hero = fray_value_at (fighters, 0);
  FrayValue *enemy = fray_value_length (fighters) > 1 ? fray_value_at (fighters, 1) : hero;

  FRAY_VALUE_EACH (rule, fray_value_get (root, "rules"))
    if (!fray_value_get (row, "rule") && can_run_a_battle (rule))
      fray_value_add_string (row, "rule", fray_value_get_string (rule, "id"));

  FrayValue *sides = fray_value_add (row, "sides", fray_value_new_list ());
  fray_value_add_string (add_side (sides, "player", _ ("Player"), hero), "strategy", "person");
  add_side (sides, "enemy", _ ("Enemy"), enemy);
}

static void
fill_encounter (FrayValue *row, FrayValue *root, FrayValue *selected)
{
  FrayValue *setting = find_setting (root, selected);

  if (!setting) {
    fill_first_encounter (row, root);
    return;
  }
  copy_pattern (row, setting, fray_schema_table ("encounters"), (const char *[]){ "seed", "stats", NULL });
  remove_from_sides (row, "items");
  if (!has_system (root))
    remove_from_sides (row, "fighters");
  else if (can_spare_enemies (row))
    keep_first_enemy (row);
}

/* Its one stage is the first encounter, whose first side goes through it. */
static void
fill_campaign (FrayValue *row, FrayValue *root)
{
  FrayValue *encounter = find_setting (root, NULL);
  FrayValue *stages = fray_value_put (row, "stages", fray_value_new_list ());

  if (!encounter)
    return;
  fray_value_put (row, "side", fray_value_ref (fray_path_get (encounter, "sides.0.id")));
  fray_value_add (fray_value_append (stages, fray_value_new_map ()), "encounter",
                  fray_value_ref (fray_value_get (encounter, "id")));
}

static void
fill_test (FrayValue *row, FrayValue *root, FrayValue *selected)
{
  FrayValue *encounter = fray_value_get (selected, "encounter");

  fray_value_add (row, "encounter",
                  fray_value_ref (encounter ? encounter : first_content_id (root, "encounters")));
}

FrayValue *
fray_new_row (FrayValue *root, const char *table, FrayValue *selected)
{
  FrayValue *row = fray_new_item (root, fray_schema_table (table), NULL);

  if (g_str_equal (table, "fighters"))
    fill_fighter (row, root);
  else if (g_strv_contains ((const char *[]){ "skills", "items", "cards", NULL }, table))
    fill_ability (row, root, table);
  else if (g_str_equal (table, "terrain"))
    fill_terrain (row, root);
  else if (g_str_equal (table, "encounters"))
    fill_encounter (row, root, selected);
  else if (g_str_equal (table, "campaigns"))
    fill_campaign (row, root);
  else if (g_str_equal (table, "tests"))
    fill_test (row, root, selected);
  return row;
}
