/* Gathers the names that suit each field. */
#include "app/editing/fray-suggestions.h"

#include "model/fray-route.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"

#include <glib/gi18n.h>

static void
add_words (GPtrArray *options, const char *words)
{
  g_auto (GStrv) each = g_strsplit (words, ",", -1);
  for (guint i = 0; each[i]; i++)
    fray_options_add (options, each[i], NULL, NULL);
}

static void
add_params (GPtrArray *options, FrayValue *params)
{
  FRAY_VALUE_EACH (param, params)
    if (fray_value_get_string (param, "id"))
      fray_options_add (options, fray_value_get_string (param, "id"), NULL,
                        fray_value_get_string (param, "type"));
}

static FrayValue *
row_named (FrayValue *root, const char *table, FrayValue *from, const char *key)
{
  return fray_value_find (fray_value_get (root, table), fray_value_get_string (from, key));
}

/* The row of a table that @route is in, followed by its ancestors. */
static FrayLineage
lineage_at (FrayValue *root, const char *route)
{
  g_auto (GStrv) parts = g_strsplit (route, ".", 3);

  if (g_strv_length (parts) < 2)
    return fray_lineage_of (NULL, NULL);

  FrayValue *table = fray_value_get (root, parts[0]);
  return fray_lineage_of (table, fray_value_at (table, fray_route_index (parts[1])));
}

static void
add_rules (GPtrArray *options, GHashTable *seen, FrayValue *rules)
{
  FRAY_VALUE_EACH (rule, rules) {
    const char *id = fray_value_get_string (rule, "id");
    const char *about = fray_value_text (fray_value_get (rule, "description"), NULL);

    if (id && g_hash_table_add (seen, (gpointer) id))
      fray_options_add (options, id, NULL, about ? about : _ ("A rule of this pack"));
  }
}

static void
add_own_rules (GPtrArray *options, GHashTable *seen, FrayValue *root, const char *route)
{
  FrayLineage lineage = lineage_at (root, route);

  for (guint i = 0; i < lineage.length; i++)
    add_rules (options, seen, fray_value_get (lineage.rows[i], "rules"));
}

static void
add_choices (GPtrArray *options, FrayValue *root)
{
  fray_options_add_rows (options, fray_value_get (root, "choices"));
  FRAY_VALUE_EACH (stat, fray_value_get (root, "stats"))
    if (fray_value_get (stat, "values"))
      fray_options_add (options, fray_value_get_string (stat, "id"), fray_value_name (stat), NULL);
}

static void
add_types (GPtrArray *options, FrayValue *root, gboolean for_stat)
{
  add_words (options, for_stat ? "number,pool,choice,flag" : "number,flag");
  add_words (options, "fighter,template,side,skill,item,card,effect,thing,zone,cell,terrain");
  add_words (options,
             "list of number,list of fighter,list of skill,list of item,list of card,list of effect");

  guint first = options->len;
  add_choices (options, root);
  for (guint i = first, end = options->len; i < end; i++) {
    g_autofree char *list =
      g_strconcat ("list of ", ((const FrayPickerOption *) options->pdata[i])->id, NULL);
    fray_options_add (options, list, NULL, NULL);
  }
  fray_options_add_rows (options, fray_value_get (root, "records"));
}

static void
add_modifiable (GPtrArray *options, FrayValue *root)
{
  FRAY_VALUE_EACH (stat, fray_value_get (root, "stats")) {
    if (!fray_stat_is_given (stat, "fighter") || fray_input_kind_of_stat (stat).kind != FRAY_FIELD_NUMBER)
      continue;
    gboolean pool = g_strcmp0 (fray_value_get_string (stat, "kind"), "pool") == 0;
    g_autofree char *id = g_strconcat (pool ? "max_" : "", fray_value_get_string (stat, "id"), NULL);
    fray_options_add (options, id, NULL, fray_value_name (stat));
    FRAY_VALUE_EACH (part, fray_stat_value_parts (root, stat)) {
      g_autofree char *part_id = g_strconcat (id, "[", fray_row_value_id (part), "]", NULL);
      g_autofree char *name = fray_stat_value_part_name (stat, part);
      fray_options_add (options, part_id, NULL, name);
    }
  }
}

static void
add_name_once (GPtrArray *options, GHashTable *seen, FrayValue *value)
{
  const char *name = fray_value_string (value);

  if (name && g_hash_table_add (seen, (gpointer) name))
    fray_options_add (options, name, NULL, NULL);
}

/* The names under @key anywhere in @value; with @verb, only in steps of that verb. */
static void
add_in_use (GPtrArray *options, GHashTable *seen, FrayValue *value, const char *key, const char *verb)
{
  if (!verb || g_strcmp0 (fray_value_get_string (value, "do"), verb) == 0) {
    FrayValue *one_or_several = fray_value_get (value, key);

    add_name_once (options, seen, one_or_several);
    FRAY_VALUE_EACH (name, one_or_several)
      add_name_once (options, seen, name);
  }
  FRAY_VALUE_EACH (child, value)
    if (fray_value_length (child) > 0)
      add_in_use (options, seen, child, key, verb);
}

/* The encounter or test at @route, and then those that supply what it leaves out. */
static GPtrArray *
setting_layers (FrayValue *root, const char *route)
{
  FrayLineage own = lineage_at (root, route);
  const char *id = own.length > 0 ? fray_value_get_string (own.rows[0], "encounter") : NULL;
  FrayValue *encounter =
    fray_value_find (fray_value_get (root, "encounters"), fray_pack_value_first_encounter (root, id));
  FrayLineage borrowed = fray_lineage_of (fray_value_get (root, "encounters"), encounter);
  GPtrArray *layers = g_ptr_array_new ();

  for (guint i = 0; i < own.length; i++)
    g_ptr_array_add (layers, own.rows[i]);
  for (guint i = 0; i < borrowed.length; i++)
    g_ptr_array_add (layers, borrowed.rows[i]);
  return layers;
}

/* The first that @layers give of their sides or, with @side, of that side's fighters. */
static FrayValue *
find_in_layers (const GPtrArray *layers, const char *side)
{
  FrayValue *found = NULL;

  for (guint i = 0; !found && i < layers->len; i++) {
    FrayValue *sides = fray_value_get (layers->pdata[i], "sides");
    found = side ? fray_value_get (fray_value_find (sides, side), "fighters") : sides;
  }
  return found;
}

/* The teams where the pack has them, and otherwise the sides of the encounter or test at @route. */
static void
add_contenders (GPtrArray *options, FrayValue *root, const char *route)
{
  g_autoptr (GPtrArray) layers = setting_layers (root, route);

  FRAY_VALUE_EACH (stat, fray_value_get (root, "stats")) {
    FrayInputKind kind = fray_input_kind_of_stat (stat);
    GPtrArray *teams = fray_value_get_bool (stat, "team") ? fray_input_kind_options (&kind, root) : NULL;
    if (teams)
      g_ptr_array_extend_and_steal (options, teams);
  }
  if (options->len == 0)
    fray_options_add_rows (options, find_in_layers (layers, NULL));
}

/* Its own name, or else that of its template. */
static const char *
name_entrant (FrayValue *root, FrayValue *entrant)
{
  FrayValue *template = fray_value_string (entrant) ? entrant : fray_value_get (entrant, "fighter");

  if (fray_value_get (entrant, "name"))
    return fray_value_name (entrant);
  return fray_value_name (fray_value_find (fray_value_get (root, "fighters"), fray_value_string (template)));
}

static void
add_fighters_statistics (GPtrArray *options, FrayValue *root, const char *route)
{
  static const char *const figures[][2] = {
    { "damage", N_ ("damage dealt in a battle") },   { "damage_taken", N_ ("damage taken in a battle") },
    { "healing", N_ ("healing given in a battle") }, { "kills", N_ ("kills in a battle") },
    { "deaths", N_ ("deaths in a battle") },
  };
  g_autoptr (GPtrArray) layers = setting_layers (root, route);

  FRAY_VALUE_EACH (side, find_in_layers (layers, NULL)) {
    const char *id = fray_value_get_string (side, "id");
    FRAY_VALUE_EACH (entrant, id ? find_in_layers (layers, id) : NULL) {
      for (guint i = 0; i < G_N_ELEMENTS (figures); i++) {
        g_autofree char *path = g_strdup_printf ("fighters.%s.%u.%s", id, entrant_index + 1, figures[i][0]);
        g_autofree char *about =
          g_strdup_printf (_ ("%s: %s"), name_entrant (root, entrant), _ (figures[i][1]));
        fray_options_add (options, path, NULL, about);
      }
    }
  }
}

/* For a test of a campaign. */
static void
add_stages_statistics (GPtrArray *options, FrayValue *root, const char *route)
{
  FrayLineage own = lineage_at (root, route);
  const char *id = own.length > 0 ? fray_value_get_string (own.rows[0], "encounter") : NULL;
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (root, id);

  for (guint i = 0; fray_pack_value_find_campaign (root, id) && i < encounters->len; i++) {
    g_autofree char *rate = g_strconcat ("stages.", encounters->pdata[i], ".win_rate", NULL);
    g_autofree char *reach = g_strconcat ("stages.", encounters->pdata[i], ".reach_rate", NULL);

    fray_options_add (options, rate, NULL, _ ("Of the runs that reach this fight, the share that win it"));
    fray_options_add (options, reach, NULL, _ ("The share of runs that reach this fight"));
  }
}

/* Those of the first stage of @campaign. */
static void
add_campaign_sides (GPtrArray *options, FrayValue *root, FrayValue *campaign)
{
  FrayValue *encounters = fray_value_get (root, "encounters");
  const char *first = fray_stage_encounter (fray_value_at (fray_value_get (campaign, "stages"), 0));
  FrayLineage lineage = fray_lineage_of (encounters, fray_value_find (encounters, first));

  fray_options_add_rows (options, fray_lineage_get (&lineage, "sides"));
}

/* The usual ones; any other path into a simulation's result can be typed. */
static void
add_statistics (GPtrArray *options, FrayValue *root, const char *route)
{
  g_autoptr (GPtrArray) sides = fray_options_new ();

  add_contenders (sides, root, route);
  for (guint i = 0; i < sides->len; i++) {
    const char *side = ((const FrayPickerOption *) sides->pdata[i])->id;
    g_autofree char *rate = g_strconcat ("sides.", side, ".win_rate", NULL);
    g_autofree char *health = g_strconcat ("sides.", side, ".health_left.mean", NULL);

    fray_options_add (options, rate, NULL, _ ("The share of battles won, from 0 to 1"));
    fray_options_add (options, health, NULL, _ ("The share of health left, from 0 to 1"));
  }
  FRAY_VALUE_EACH (measure, fray_value_get (root, "measures")) {
    g_autofree char *mean = g_strconcat ("measures.", fray_value_get_string (measure, "id"), ".mean", NULL);
    if (fray_value_get_string (measure, "id"))
      fray_options_add (options, mean, NULL, fray_value_name (measure));
  }
  add_stages_statistics (options, root, route);
  fray_options_add (options, "draw_rate", NULL, _ ("The share of battles drawn, from 0 to 1"));
  add_words (options, "rounds.mean,rounds.median,rounds.min,rounds.max,rounds.p5,rounds.p95");
  fray_options_add (options, "unused_skills", NULL, _ ("How many skills were never used"));
  add_fighters_statistics (options, root, route);
}

/* The fighters of the test at @route, by their ids in a replay. */
static void
add_entrants (GPtrArray *options, FrayValue *root, const char *route)
{
  g_autoptr (GPtrArray) layers = setting_layers (root, route);

  FRAY_VALUE_EACH (side, find_in_layers (layers, NULL)) {
    const char *side_id = fray_value_get_string (side, "id");
    FRAY_VALUE_EACH (entrant, side_id ? find_in_layers (layers, side_id) : NULL) {
      g_autofree char *id = g_strdup_printf ("%s.%u", side_id, entrant_index + 1);
      fray_options_add (options, id, NULL, name_entrant (root, entrant));
    }
  }
}

static void
add_tables (GPtrArray *options)
{
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_ROWS)
      fray_options_add (options, field->key, fray_field_title (field), NULL);
}

/* The key that @route ends in or, for an item of a list, the key of that list. */
static char *
dup_key (const char *route)
{
  g_autofree char *parent = fray_route_parent (route);
  gboolean is_item = fray_route_index (route) >= 0;

  return g_strdup (fray_route_last (is_item ? parent : route));
}

GPtrArray *
fray_suggestions_list (FrayValue *pack, const char *route, const FrayInputKind *kind)
{
  /* Parameters and phases are found in the tree. */
  g_autoptr (FrayValue) root = fray_pack_tree (pack);
  g_autofree char *parent = fray_route_parent (route);
  g_autofree char *key = dup_key (route);
  FrayValue *row = fray_path_get (root, parent);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *options = fray_options_new ();

  if (kind->kind == FRAY_FIELD_TYPE && fray_route_within (route, "stats") && g_str_equal (key, "per")) {
    add_choices (options, root);
  } else if (kind->kind == FRAY_FIELD_TYPE) {
    add_types (options, root, fray_route_within (route, "stats"));
  } else if (g_str_equal (key, "keys")) {
    add_words (options, "number");
    add_choices (options, root);
  } else if (g_str_equal (key, "stat") && strstr (route, ".edits.")) {
    fray_options_add_rows (options, fray_value_get (root, "stats"));
  } else if (g_str_equal (key, "target") && strstr (route, ".edits.")) {
    add_entrants (options, root, route);
  } else if (g_str_equal (key, "add")) {
    add_tables (options);
  } else if (g_str_equal (key, "stat")) {
    add_modifiable (options, root);
  } else if (g_str_equal (key, "strategy") || g_str_equal (key, "fallback")) {
    /* A person plays a whole side, and not one of its fighters. */
    if (g_str_equal (key, "strategy") && !strstr (route, ".fighters."))
      fray_options_add (options, "person", NULL, _ ("Whoever is at the keyboard"));
    fray_options_add (options, "random", NULL, _ ("Any legal option, by lot"));
    fray_options_add (options, "look_ahead", NULL, _ ("Plays each option out, and takes the best"));
    fray_options_add_rows (options, fray_value_get (root, "strategies"));
  } else if (g_str_equal (key, "holder_is")) {
    add_params (options, fray_value_get (row_named (root, "events", row, "on"), "fields"));
    add_params (options, fray_value_get (row_named (root, "queries", row, "query"), "params"));
  } else if (g_str_equal (key, "lifeline")) {
    add_params (options, fray_value_get (row, "params"));
    add_words (options, "caller");
  } else if (g_str_equal (key, "reset")) {
    add_words (options, "round");
    add_in_use (options, seen, root, "id", "phase");
  } else if (g_str_equal (key, "tags") || g_str_equal (key, "group")) {
    add_in_use (options, seen, root, key, NULL);
  } else if (g_str_equal (key, "set") || g_str_equal (key, "sets")) {
    add_in_use (options, seen, fray_value_get (root, "cards"), "set", NULL);
  } else if (g_str_equal (key, "statistic")) {
    add_statistics (options, root, route);
  } else if (g_str_equal (key, "side") && fray_route_within (route, "campaigns")) {
    add_campaign_sides (options, root, row);
  } else if (g_str_equal (key, "limit_winners")) {
    add_contenders (options, root, route);
  } else if (g_str_equal (key, "steps_define") ||
             (kind->kind == FRAY_FIELD_ID && strstr (route, ".rules."))) {
    add_words (options, "use");
    add_own_rules (options, seen, root, route);
  }
  return options;
}

FrayNewNames
fray_suggestions_new_names (const char *route, const FrayInputKind *kind)
{
  /* These fields make a name by using it. The others refer to something that the pack has. */
  static const char *const naming[] = { "tags", "group", "set", "lifeline", NULL };
  g_autofree char *key = dup_key (route);

  if (kind->kind == FRAY_FIELD_ID || g_strv_contains (naming, key))
    return FRAY_NEW_NAMES_FIRST;
  return FRAY_NEW_NAMES_LAST;
}
