/* What there is to turn in an encounter. This reads the pack as written, so it works while that has errors.
 */
#include "balance/fray-lab.h"
#include "model/fray-path.h"
#include "model/fray-place.h"

#include <glib/gi18n.h>

/* Runs the next statement for @row and then for each row that it extends. */
#define EACH_ANCESTOR(at, rows, row)                                                                         \
  for (guint at##_depth = 0; at##_depth == 0; at##_depth++)                                                  \
    for (FrayValue * (at) = (row); (at) && at##_depth++ < FRAY_LONGEST_LINEAGE;                              \
         (at) = fray_row_value_parent (rows, at))

/* Takes @path. */
static void
add_knob (FrayValue *knobs, char *path, const char *owner, const char *name, FrayValue *value)
{
  double number;

  if (fray_value_to_number (value, &number)) {
    g_autofree char *title = owner ? g_strdup_printf (_ ("%s: %s"), owner, name) : g_strdup (name);
    FrayValue *knob = fray_value_append (knobs, fray_value_new_map ());
    fray_value_add_string (knob, "id", path);
    fray_value_add_string (knob, "name", title);
    fray_value_add_number (knob, "value", number);
  }
  g_free (path);
}

/* Adds each number in the map @key of the row @id, its inherited ones too. */
static void
add_row (FrayValue *knobs, FrayValue *pack, const char *table, const char *id, const char *key)
{
  FrayValue *rows = fray_value_get (pack, table), *row = id ? fray_value_find (rows, id) : NULL;

  EACH_ANCESTOR (ancestor, rows, row) {
    FrayValue *map = fray_value_get (ancestor, key);
    for (guint i = 0; fray_value_key_at (map, i); i++) {
      const char *name = fray_value_key_at (map, i);
      FrayValue *stat =
        strcmp (key, "stats") == 0 ? fray_value_find (fray_value_get (pack, "stats"), name) : NULL;
      g_autofree char *path = g_strjoin (".", table, id, key, name, NULL);
      if (!fray_value_find (knobs, path))
        add_knob (knobs, g_steal_pointer (&path), fray_value_name (row), stat ? fray_value_name (stat) : name,
                  fray_value_at (map, i));
    }
  }
}

/* Those that @row has of parameters, a default, a duration and the amounts of modifiers. */
static void
add_settings (FrayValue *knobs, FrayValue *pack, const char *table, FrayValue *row)
{
  static const char *const amounts[] = { "add", "multiply", "set" };
  const char *id = fray_row_value_id (row), *owner = fray_value_name (row);
  FrayValue *params = fray_value_get (row, "params");

  if (!id)
    return;
  for (guint i = 0; fray_value_key_at (params, i); i++)
    add_knob (knobs, g_strjoin (".", table, id, "params", fray_value_key_at (params, i), NULL), owner,
              fray_value_key_at (params, i), fray_value_at (params, i));
  add_knob (knobs, g_strjoin (".", table, id, "default", NULL), owner, _ ("Default"),
            fray_value_get (row, "default"));
  add_knob (knobs, g_strjoin (".", table, id, "duration", NULL), owner, _ ("Duration"),
            fray_value_get (row, "duration"));
  FRAY_VALUE_EACH (modifier, fray_value_get (row, "modifiers")) {
    const char *stat_id = fray_value_get_string (modifier, "stat");
    FrayValue *stat = stat_id ? fray_value_find (fray_value_get (pack, "stats"), stat_id) : NULL;
    for (guint i = 0; stat_id && i < G_N_ELEMENTS (amounts); i++)
      add_knob (knobs, g_strdup_printf ("%s.%s.modifiers.%u.%s", table, id, modifier_index, amounts[i]),
                owner, stat ? fray_value_name (stat) : stat_id, fray_value_get (modifier, amounts[i]));
  }
}

/* How many of each item the encounter itself gives to a side. */
static void
add_inventories (FrayValue *knobs, FrayValue *pack, const char *encounter)
{
  FRAY_VALUE_EACH (
    side, fray_value_get (fray_value_find (fray_value_get (pack, "encounters"), encounter), "sides")) {
    FrayValue *items = fray_row_value_id (side) ? fray_value_get (side, "items") : NULL;
    for (guint i = 0; fray_value_key_at (items, i); i++) {
      const char *id = fray_value_key_at (items, i);
      FrayValue *item = fray_value_find (fray_value_get (pack, "items"), id);
      add_knob (
        knobs, g_strjoin (".", "encounters", encounter, "sides", fray_row_value_id (side), "items", id, NULL),
        fray_value_name (side), item ? fray_value_name (item) : id, fray_value_at (items, i));
    }
  }
}

/* The rows of the fighters that enter, side by side. */
static GPtrArray *
list_entrants (FrayValue *pack, const char *encounter)
{
  FrayValue *rows = fray_value_get (pack, "encounters");
  g_autoptr (FrayValue) seen = fray_value_new_map ();
  GPtrArray *entrants = g_ptr_array_new ();

  EACH_ANCESTOR (ancestor, rows, fray_value_find (rows, encounter)) {
    FRAY_VALUE_EACH (side, fray_value_get (ancestor, "sides")) {
      const char *id = fray_value_get_string (side, "id");
      if (!id || fray_value_get (seen, id) || !fray_value_get (side, "fighters"))
        continue;
      fray_value_add (seen, id, fray_value_new_null ());
      FRAY_VALUE_EACH (entrant, fray_value_get (side, "fighters")) {
        const char *name = fray_value_string (entrant) ? fray_value_string (entrant)
                                                       : fray_value_get_string (entrant, "fighter");
        FrayValue *row = name ? fray_value_find (fray_value_get (pack, "fighters"), name) : NULL;
        if (row)
          g_ptr_array_add (entrants, row);
      }
    }
  }
  return entrants;
}

FrayValue *
fray_knobs_list (FrayValue *pack, const char *encounter, gboolean stats_only)
{
  g_autoptr (GPtrArray) entrants = list_entrants (pack, encounter);
  FrayValue *knobs = fray_value_new_list (), *constants = fray_value_get (pack, "constants");

  for (guint i = 0; i < entrants->len; i++)
    add_row (knobs, pack, "fighters", fray_value_get_string (entrants->pdata[i], "id"), "stats");
  if (stats_only)
    return knobs;
  for (guint i = 0; i < entrants->len; i++)
    FRAY_VALUE_EACH (skill, fray_value_get (entrants->pdata[i], "skills"))
      add_row (knobs, pack, "skills", fray_value_string (skill), "params");
  for (guint i = 0; fray_value_key_at (constants, i); i++)
    add_knob (knobs, g_strconcat ("constants.", fray_value_key_at (constants, i), NULL), NULL,
              fray_value_key_at (constants, i), fray_value_at (constants, i));
  add_inventories (knobs, pack, encounter);
  for (const char *const *table = (const char *const[]){ "stats", "effects", "items", "cards", NULL }; *table;
       table++)
    FRAY_VALUE_EACH (row, fray_value_get (pack, *table))
      add_settings (knobs, pack, *table, row);
  return knobs;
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
fray_knobs_list_sides (FrayValue *pack, const char *encounter)
{
  FrayValue *rows = fray_value_get (pack, "encounters");
  GPtrArray *ids = g_ptr_array_new ();

  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (fray_value_get_bool (stat, "team"))
      add_ids (ids, fray_value_get (stat, "values"));
  EACH_ANCESTOR (ancestor, rows, ids->len > 0 ? NULL : fray_value_find (rows, encounter)) {
    add_ids (ids, fray_value_get (ancestor, "sides"));
  }
  g_ptr_array_add (ids, NULL);
  return (GStrv) g_ptr_array_free (ids, FALSE);
}

FrayValue *
fray_knobs_find_side (FrayValue *pack, const char *encounter, const char *id)
{
  FrayValue *rows = fray_value_get (pack, "encounters"), *found = NULL;

  EACH_ANCESTOR (ancestor, rows, fray_value_find (rows, encounter)) {
    FrayValue *side = fray_value_find (fray_value_get (ancestor, "sides"), id);
    if (side && !fray_value_get (found, "name"))
      found = side;
  }
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (!found && fray_value_get_bool (stat, "team"))
      found = fray_value_find (fray_value_get (stat, "values"), id);
  return found;
}

/* What the nearest of an encounter and its ancestors says of @key: of the side @side, or if NULL of itself.
 */
static FrayValue *
inherited (FrayValue *pack, const char *encounter, const char *side, const char *key)
{
  FrayValue *rows = fray_value_get (pack, "encounters");

  EACH_ANCESTOR (ancestor, rows, fray_value_find (rows, encounter)) {
    FrayValue *found =
      fray_value_get (side ? fray_value_find (fray_value_get (ancestor, "sides"), side) : ancestor, key);
    if (found)
      return found;
  }
  return NULL;
}

static const char *
strategy_key (FrayValue *pack, const char *encounter, const char *side)
{
  const char *strategy = fray_value_string (inherited (pack, encounter, side, "strategy"));
  return !strategy || strcmp (strategy, "person") == 0 ? "fallback" : "strategy";
}

FrayValue *
fray_knobs_list_strategies (FrayValue *pack, const char *encounter)
{
  FrayValue *sides = fray_value_new_list ();

  FRAY_VALUE_EACH (side, inherited (pack, encounter, NULL, "sides")) {
    const char *id = fray_value_get_string (side, "id");
    if (!id)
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
  return sides;
}

FrayValue *
fray_knobs_set_strategy (FrayValue *pack, const char *encounter, const char *side, const char *strategy)
{
  FrayValue *own = fray_value_get (fray_value_find (fray_value_get (pack, "encounters"), encounter), "sides"),
            *sides = fray_value_new_list ();
  const char *key =
    inherited (pack, encounter, side, "strategy") ? strategy_key (pack, encounter, side) : "strategy";
  g_autofree char *path = g_strconcat ("encounters.", encounter, ".sides", NULL);

  /* An encounter that inherits its sides need only name them. */
  FRAY_VALUE_EACH (old, inherited (pack, encounter, NULL, "sides")) {
    const char *id = fray_value_get_string (old, "id");
    FrayValue *kept = fray_value_append (sides, own && id ? fray_value_copy (old)
                                                : own     ? fray_value_ref (old)
                                                          : fray_value_new_map ());
    if (!own && id)
      fray_value_add_string (kept, "id", id);
    if (g_strcmp0 (id, side) == 0)
      fray_value_put (kept, key, fray_value_new_string (strategy));
  }
  return fray_path_set (pack, path, sides, NULL);
}
