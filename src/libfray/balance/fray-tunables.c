/* Lists the numbers of an encounter that the lab can vary, and its sides and their strategies. It reads the
 * pack as written, so it works while the pack has errors. */
#include "balance/fray-lab.h"
#include "schema/fray-campaign-stages.h"
#include "schema/fray-literal.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* Takes @path. Gives the new tunable, or NULL if @value is no number. */
static FrayValue *
add_tunable (FrayValue *tunables, char *path, const char *owner, const char *name, FrayValue *value)
{
  g_autofree char *id = path;
  double number;

  if (!fray_value_to_number (value, &number))
    return NULL;
  g_autofree char *title = owner ? g_strdup_printf (_ ("%s: %s"), owner, name) : g_strdup (name);
  FrayValue *tunable = fray_value_append (tunables, fray_value_new_map ());
  fray_value_add_string (tunable, "id", id);
  fray_value_add_string (tunable, "name", title);
  fray_value_add_number (tunable, "value", number);
  return tunable;
}

static FrayLineage
lineage_of_id (FrayValue *pack, const char *table, const char *id)
{
  FrayValue *rows = fray_value_get (pack, table);

  return fray_lineage_of (rows, fray_value_find (rows, id));
}

/* Adds the parameters of the skill @id, with those that it inherits. */
static void
add_skill (FrayValue *tunables, FrayValue *pack, const char *id)
{
  FrayLineage lineage = lineage_of_id (pack, "skills", id);

  for (guint depth = 0; depth < lineage.length; depth++) {
    FrayValue *params = fray_value_get (lineage.rows[depth], "params");
    for (guint i = 0; fray_value_key_at (params, i); i++) {
      const char *name = fray_value_key_at (params, i);
      g_autofree char *path = g_strjoin (".", "skills", id, "params", name, NULL);
      if (!fray_value_find (tunables, path))
        add_tunable (tunables, g_steal_pointer (&path), fray_value_name (lineage.rows[0]), name,
                     fray_lineage_get_entry (&lineage, "params", name));
    }
  }
}

/* Adds whichever of these @row has: parameters, a default, a duration, and the amounts of its modifiers. */
static void
add_settings (FrayValue *tunables, FrayValue *pack, const char *table, FrayValue *row)
{
  static const char *const amounts[] = { "add", "multiply", "override", "at_least", "at_most" };
  const char *id = fray_row_value_id (row), *owner = fray_value_name (row);
  FrayValue *params = fray_value_get (row, "params");

  if (!id)
    return;
  for (guint i = 0; fray_value_key_at (params, i); i++)
    add_tunable (tunables, g_strjoin (".", table, id, "params", fray_value_key_at (params, i), NULL), owner,
                 fray_value_key_at (params, i), fray_value_at (params, i));
  add_tunable (tunables, g_strjoin (".", table, id, "default", NULL), owner, _ ("Default"),
               fray_value_get (row, "default"));
  add_tunable (tunables, g_strjoin (".", table, id, "duration", NULL), owner, _ ("Duration"),
               fray_value_get (row, "duration"));
  FRAY_VALUE_EACH (modifier, fray_value_get (row, "modifiers")) {
    const char *stat_id = fray_value_get_string (modifier, "stat");
    FrayValue *stat = stat_id ? fray_value_find (fray_value_get (pack, "stats"), stat_id) : NULL;
    for (guint i = 0; stat_id && i < G_N_ELEMENTS (amounts); i++)
      add_tunable (tunables, g_strdup_printf ("%s.%s.modifiers.%u.%s", table, id, modifier_index, amounts[i]),
                   owner, stat ? fray_value_name (stat) : stat_id, fray_value_get (modifier, amounts[i]));
  }
}

/* How many of each item the encounter itself gives to a side. */
static void
add_inventories (FrayValue *tunables, FrayValue *pack, const char *encounter)
{
  FRAY_VALUE_EACH (
    side, fray_value_get (fray_value_find (fray_value_get (pack, "encounters"), encounter), "sides")) {
    FrayValue *items = fray_row_value_id (side) ? fray_value_get (side, "items") : NULL;
    for (guint i = 0; fray_value_key_at (items, i); i++) {
      const char *id = fray_value_key_at (items, i);
      FrayValue *item = fray_value_find (fray_value_get (pack, "items"), id);
      add_tunable (
        tunables,
        g_strjoin (".", "encounters", encounter, "sides", fray_row_value_id (side), "items", id, NULL),
        fray_value_name (side), item ? fray_value_name (item) : id, fray_value_at (items, i));
    }
  }
}

/* What the nearest of an encounter and its ancestors says of @key: of the side @side, or if NULL of itself.
 */
static FrayValue *
inherited (FrayValue *pack, const char *encounter, const char *side, const char *key)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);
  FrayValue *found = NULL;

  if (!side)
    return fray_lineage_get (&lineage, key);
  for (guint depth = 0; !found && depth < lineage.length; depth++)
    found = fray_value_get (fray_value_find (fray_value_get (lineage.rows[depth], "sides"), side), key);
  return found;
}

/* A fighter that enters. */
typedef struct {
  FrayValue *slot, *template;
  char *path, *name; /* Of the slot. */
  double level;
} Entrant;

static void
clear_entrant (gpointer data)
{
  g_free (((Entrant *) data)->path);
  g_free (((Entrant *) data)->name);
}

/* Adds the Entrants of the side @id, from the nearest of @encounter and its ancestors that gives it any. */
static void
add_entrants (GArray *entrants, FrayValue *pack, const char *encounter, const char *id)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);

  for (guint depth = 0; depth < lineage.length; depth++) {
    FrayValue *ancestor = lineage.rows[depth];
    FrayValue *slots = fray_value_get (fray_value_find (fray_value_get (ancestor, "sides"), id), "fighters");
    FRAY_VALUE_EACH (slot, slots) {
      const char *name =
        fray_value_string (slot) ? fray_value_string (slot) : fray_value_get_string (slot, "fighter");
      Entrant entrant = { slot, name ? fray_value_find (fray_value_get (pack, "fighters"), name) : NULL };
      if (!fray_row_value_id (entrant.template))
        continue;
      g_autofree char *fighter = g_strdup_printf ("%s.%u", id, slot_index + 1);
      entrant.path =
        g_strdup_printf ("encounters.%s.sides.%s.fighters.%u", fray_row_value_id (ancestor), id, slot_index);
      entrant.name = g_strdup_printf (_ ("%s (%s)"), fray_value_name (entrant.template), fighter);
      entrant.level = fray_value_get_number (slot, "level",
                                             fray_value_number (inherited (pack, encounter, id, "level"), 1));
      g_array_append_val (entrants, entrant);
    }
    if (slots)
      return;
  }
}

static GArray *
list_entrants (FrayValue *pack, const char *encounter)
{
  GArray *entrants = g_array_new (FALSE, FALSE, sizeof (Entrant));

  g_array_set_clear_func (entrants, clear_entrant);
  FRAY_VALUE_EACH (side, inherited (pack, encounter, NULL, "sides"))
    if (fray_row_value_id (side))
      add_entrants (entrants, pack, encounter, fray_row_value_id (side));
  return entrants;
}

static gboolean
is_fighters_number (FrayValue *stat)
{
  const char *kind = fray_value_get_string (stat, "kind");

  return fray_row_value_id (stat) && g_str_equal (fray_stat_value_owner (stat), "fighter") &&
         !fray_value_get (stat, "formula") && !fray_value_get (stat, "values") &&
         (!kind || g_str_equal (kind, "number") || g_str_equal (kind, "pool"));
}

/* Adds an entrant's @stat, or the part of it that the choice's value @part picks. The path is the slot's if
 * the slot overrides it. Otherwise it is the template's, even if the template leaves the stat at its default.
 */
static void
add_stat (FrayValue *tunables, const Entrant *entrant, FrayValue *stat, FrayValue *part)
{
  const char *id = fray_row_value_id (stat), *part_id = fray_row_value_id (part);
  g_autofree char *keys = g_strjoin (".", "stats", id, part_id, NULL);
  g_autofree char *path = g_strjoin (".", "fighters", fray_row_value_id (entrant->template), keys, NULL);
  g_autofree char *name = part ? fray_stat_value_part_name (stat, part) : g_strdup (fray_value_name (stat));
  FrayValue *own = fray_literal_part (fray_value_get (fray_value_get (entrant->slot, "stats"), id), part_id);
  FrayValue *value =
    fray_literal_part (fray_value_get (fray_value_get (entrant->template, "stats"), id), part_id);
  FrayValue *fallback = fray_literal_part (fray_value_get (stat, "default"), part_id), *tunable = NULL;

  /* A stat that starts at 0 unless a row says otherwise is a counter, and not worth varying. Nor is a rare
   * one that the row leaves out. */
  if (!value && fray_value_number (fallback, 0) != 0 && !fray_value_get_bool (stat, "rare"))
    value = fallback;
  /* Where the curve has a point at the entrant's level, the row's own number counts for nothing. */
  char level[G_ASCII_DTOSTR_BUF_SIZE];
  FrayValue *curve = fray_value_get (fray_value_get (entrant->template, "growth"), id);
  FrayValue *point = own || part ? NULL : fray_value_get (curve, fray_number_format (entrant->level, level));
  if (point) {
    g_free (path);
    path = g_strjoin (".", "fighters", fray_row_value_id (entrant->template), "growth", id, level, NULL);
    value = point;
  }
  if (own)
    tunable = add_tunable (tunables, g_strjoin (".", entrant->path, keys, NULL), entrant->name, name, own);
  else if (!fray_value_find (tunables, path))
    tunable = add_tunable (tunables, g_strdup (path), fray_value_name (entrant->template), name, value);
  if (tunable)
    fray_value_add (tunable, "stat", fray_value_ref (stat));
  if (tunable && own)
    fray_value_add_string (tunable, "overrides", path);
}

/* Adds an entrant's stats and its level. */
static void
add_stats (FrayValue *tunables, FrayValue *pack, const Entrant *entrant)
{
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats")) {
    if (!is_fighters_number (stat))
      continue;
    if (!fray_value_get (stat, "per"))
      add_stat (tunables, entrant, stat, NULL);
    FRAY_VALUE_EACH (part, fray_stat_value_parts (pack, stat))
      add_stat (tunables, entrant, stat, part);
  }
  add_tunable (tunables, g_strconcat (entrant->path, ".level", NULL), entrant->name, _ ("Level"),
               fray_value_get (entrant->slot, "level"));
}

static gboolean
any_has (FrayValue *rows, const char *key)
{
  FRAY_VALUE_EACH (row, rows)
    if (fray_value_get (row, key))
      return TRUE;
  return FALSE;
}

/* A side's level is worth varying where it has one, or the pack has a use for one. */
static void
add_side_levels (FrayValue *tunables, FrayValue *pack, const char *encounter)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);
  FrayValue *fighters = fray_value_get (pack, "fighters");
  FrayValue *usual = NULL;
  guint depth = 0;

  if (any_has (fray_value_get (pack, "stats"), "growth") || any_has (fighters, "growth") ||
      any_has (fighters, "learns"))
    usual = fray_field_default (
      fray_shape_field (fray_shape_field (fray_schema_table ("encounters"), "sides")->shape, "level"));
  while (depth + 1 < lineage.length && !fray_value_get (lineage.rows[depth], "sides"))
    depth++;
  FRAY_VALUE_EACH (side, inherited (pack, encounter, NULL, "sides")) {
    const char *id = fray_row_value_id (side);
    FrayValue *level = id ? inherited (pack, encounter, id, "level") : NULL;
    if (id)
      add_tunable (
        tunables,
        g_strjoin (".", "encounters", fray_row_value_id (lineage.rows[depth]), "sides", id, "level", NULL),
        fray_value_name (fray_tunables_find_side (pack, encounter, id)), _ ("Level"), level ? level : usual);
  }
}

static void
add_constants (FrayValue *tunables, FrayValue *pack, const char *encounter)
{
  FrayValue *constants = fray_value_get (pack, "constants");
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);

  for (guint i = 0; fray_value_key_at (constants, i); i++) {
    const char *id = fray_value_key_at (constants, i);
    g_autofree char *path = g_strconcat ("constants.", id, NULL);
    FrayValue *own = fray_lineage_get_entry (&lineage, "constants", id);
    if (!own) {
      add_tunable (tunables, g_steal_pointer (&path), NULL, id, fray_value_at (constants, i));
      continue;
    }
    FrayValue *tunable =
      add_tunable (tunables, g_strjoin (".", "encounters", encounter, path, NULL), NULL, id, own);
    if (tunable)
      fray_value_add_string (tunable, "overrides", path);
  }
}

static FrayValue *
list_for_encounter (FrayValue *pack, const char *encounter, gboolean fighters_only)
{
  static const char *const tables[] = { "stats", "effects", "items", "cards", "terrain" };
  g_autoptr (GArray) entrants = list_entrants (pack, encounter);
  FrayValue *tunables = fray_value_new_list ();

  for (guint i = 0; i < entrants->len; i++)
    add_stats (tunables, pack, &g_array_index (entrants, Entrant, i));
  for (guint i = 0; i < entrants->len; i++) {
    const Entrant *entrant = &g_array_index (entrants, Entrant, i);
    FrayValue *own = fray_value_get (entrant->slot, "skills");
    FRAY_VALUE_EACH (skill, own ? own : fray_value_get (entrant->template, "skills"))
      add_skill (tunables, pack, fray_value_string (skill));
    FrayValue *learns = own ? NULL : fray_value_get (entrant->template, "learns");
    for (guint k = 0; fray_value_key_at (learns, k); k++)
      add_skill (tunables, pack, fray_value_key_at (learns, k));
  }
  if (fighters_only)
    return tunables;
  add_side_levels (tunables, pack, encounter);
  add_constants (tunables, pack, encounter);
  add_inventories (tunables, pack, encounter);
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, tables[i]))
      add_settings (tunables, pack, tables[i], row);
  return tunables;
}

/* Whether @path leads into what an encounter gives to its side @id. */
static gboolean
is_within_side (const char *path, const char *id)
{
  g_auto (GStrv) parts = g_strsplit (path, ".", 5);
  return g_strv_length (parts) == 5 && g_str_equal (parts[0], "encounters") &&
         g_str_equal (parts[2], "sides") && g_strcmp0 (parts[3], id) == 0;
}

/* What a stage has for itself is named after it, since another stage may have the like. */
static FrayValue *
name_after_stage (FrayValue *tunable, FrayValue *pack, const char *encounter)
{
  if (!g_str_has_prefix (fray_value_get_string (tunable, "id"), "encounters."))
    return fray_value_ref (tunable);

  FrayValue *row = fray_value_find (fray_value_get (pack, "encounters"), encounter);
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), fray_value_name (row), fray_value_name (tunable));
  FrayValue *named = fray_value_copy (tunable);
  fray_value_put (named, "name", fray_value_new_string (name));
  return named;
}

static FrayValue *
list_for_campaign (FrayValue *pack, FrayValue *campaign, gboolean fighters_only)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, fray_row_value_id (campaign));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  FrayValue *tunables = fray_value_new_list ();

  for (guint i = 0; i < encounters->len; i++) {
    g_autoptr (FrayValue) own = list_for_encounter (pack, encounters->pdata[i], fighters_only);
    FRAY_VALUE_EACH (tunable, own) {
      const char *path = fray_value_get_string (tunable, "id");
      gboolean is_of_party = is_within_side (path, fray_value_get_string (campaign, "side"));

      /* The campaign's side is that of the first stage. */
      if ((is_of_party && i > 0) || !g_hash_table_add (seen, g_strdup (path)))
        continue;
      fray_value_append (tunables, is_of_party ? fray_value_ref (tunable)
                                               : name_after_stage (tunable, pack, encounters->pdata[i]));
    }
  }
  return tunables;
}

FrayValue *
fray_tunables_list (FrayValue *pack, const char *encounter, gboolean fighters_only)
{
  FrayValue *campaign = fray_pack_value_find_campaign (pack, encounter);

  if (campaign)
    return list_for_campaign (pack, campaign, fighters_only);
  return list_for_encounter (pack, encounter, fighters_only);
}

/* The first of the encounters that @id is made of to have the side @side; or else @id. */
static const char *
find_encounter_with (FrayValue *pack, const char *id, const char *side)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, id);

  for (guint i = 0; i < encounters->len; i++)
    if (fray_value_find (inherited (pack, encounters->pdata[i], NULL, "sides"), side))
      return encounters->pdata[i];
  return id;
}

static void
add_ids (GPtrArray *ids, FrayValue *rows)
{
  FRAY_VALUE_EACH (row, rows)
    if (fray_row_value_id (row) &&
        !g_ptr_array_find_with_equal_func (ids, fray_row_value_id (row), g_str_equal, NULL))
      g_ptr_array_add (ids, g_strdup (fray_row_value_id (row)));
}

GStrv
fray_tunables_list_sides (FrayValue *pack, const char *encounter)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, encounter);
  const char *party = fray_value_get_string (fray_pack_value_find_campaign (pack, encounter), "side");
  GPtrArray *ids = g_ptr_array_new ();

  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (fray_value_get_bool (stat, "team"))
      add_ids (ids, fray_value_get (stat, "values"));
  gboolean has_teams = ids->len > 0;
  if (!has_teams && party)
    g_ptr_array_add (ids, g_strdup (party));
  for (guint i = 0; !has_teams && i < encounters->len; i++) {
    FrayLineage lineage = lineage_of_id (pack, "encounters", encounters->pdata[i]);
    for (guint depth = 0; depth < lineage.length; depth++)
      add_ids (ids, fray_value_get (lineage.rows[depth], "sides"));
  }
  g_ptr_array_add (ids, NULL);
  return (GStrv) g_ptr_array_free (ids, FALSE);
}

FrayValue *
fray_tunables_find_side (FrayValue *pack, const char *encounter, const char *id)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", find_encounter_with (pack, encounter, id));
  FrayValue *found = NULL;

  for (guint depth = 0; depth < lineage.length; depth++) {
    FrayValue *side = fray_value_find (fray_value_get (lineage.rows[depth], "sides"), id);
    if (side && !fray_value_get (found, "name"))
      found = side;
  }
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (!found && fray_value_get_bool (stat, "team"))
      found = fray_value_find (fray_value_get (stat, "values"), id);
  return found;
}

static const char *
strategy_key (FrayValue *pack, const char *encounter, const char *side)
{
  const char *strategy = fray_value_string (inherited (pack, encounter, side, "strategy"));
  return !strategy || strcmp (strategy, "person") == 0 ? "fallback" : "strategy";
}

static void
add_strategies (FrayValue *sides, FrayValue *pack, const char *encounter)
{
  FRAY_VALUE_EACH (side, inherited (pack, encounter, NULL, "sides")) {
    const char *id = fray_value_get_string (side, "id");
    if (!id || fray_value_find (sides, id))
      continue;
    const char *strategy =
      fray_value_string (inherited (pack, encounter, id, strategy_key (pack, encounter, id)));
    FrayValue *entry = fray_value_append (sides, fray_value_new_map ()),
              *name = inherited (pack, encounter, id, "name");
    fray_value_add_string (entry, "id", id);
    if (name)
      fray_value_add (entry, "name", fray_value_ref (name));
    fray_value_add_string (entry, "strategy", strategy ? strategy : "random");
  }
}

FrayValue *
fray_tunables_list_strategies (FrayValue *pack, const char *encounter)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, encounter);
  FrayValue *sides = fray_value_new_list ();

  for (guint i = 0; i < encounters->len; i++)
    add_strategies (sides, pack, encounters->pdata[i]);
  return sides;
}

static FrayValue *
set_strategy (FrayValue *pack, const char *encounter, const char *side, const char *strategy)
{
  FrayValue *own = fray_value_get (fray_value_find (fray_value_get (pack, "encounters"), encounter), "sides"),
            *sides = fray_value_new_list ();
  const char *key =
    inherited (pack, encounter, side, "strategy") ? strategy_key (pack, encounter, side) : "strategy";
  g_autofree char *path = g_strconcat ("encounters.", encounter, ".sides", NULL);

  /* An encounter that inherits its sides need only name them. */
  FRAY_VALUE_EACH (old, inherited (pack, encounter, NULL, "sides")) {
    const char *id = fray_value_get_string (old, "id");
    if (own && !id) {
      fray_value_append (sides, fray_value_ref (old));
      continue;
    }
    FrayValue *kept = fray_value_append (sides, own ? fray_value_copy (old) : fray_value_new_map ());
    if (!own && id)
      fray_value_add_string (kept, "id", id);
    if (g_strcmp0 (id, side) == 0)
      fray_value_put (kept, key, fray_value_new_string (strategy));
  }
  return fray_path_set (pack, path, sides, NULL);
}

FrayValue *
fray_tunables_set_strategy (FrayValue *pack, const char *encounter, const char *side, const char *strategy)
{
  g_autoptr (GPtrArray) encounters = fray_pack_value_list_encounters (pack, encounter);
  const char *party = fray_value_get_string (fray_pack_value_find_campaign (pack, encounter), "side");
  guint count = g_strcmp0 (side, party) == 0 ? MIN (encounters->len, 1) : encounters->len;
  FrayValue *changed = fray_value_ref (pack);

  for (guint i = 0; changed && i < count; i++) {
    if (!fray_value_find (inherited (pack, encounters->pdata[i], NULL, "sides"), side))
      continue;
    g_autoptr (FrayValue) before = changed;
    changed = set_strategy (before, encounters->pdata[i], side, strategy);
  }
  return changed;
}
