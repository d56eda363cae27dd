/* What there is to turn in an encounter. This reads the pack as written, so it works while that has errors.
 */
#include "balance/fray-lab.h"
#include "schema/fray-path.h"
#include "schema/fray-place.h"

#include <glib/gi18n.h>

/* Takes @path. Gives the new knob, or NULL if @value is no number. */
static FrayValue *
add_knob (FrayValue *knobs, char *path, const char *owner, const char *name, FrayValue *value)
{
  g_autofree char *id = path;
  double number;

  if (!fray_value_to_number (value, &number))
    return NULL;
  g_autofree char *title = owner ? g_strdup_printf (_ ("%s: %s"), owner, name) : g_strdup (name);
  FrayValue *knob = fray_value_append (knobs, fray_value_new_map ());
  fray_value_add_string (knob, "id", id);
  fray_value_add_string (knob, "name", title);
  fray_value_add_number (knob, "value", number);
  return knob;
}

static FrayLineage
lineage_of_id (FrayValue *pack, const char *table, const char *id)
{
  FrayValue *rows = fray_value_get (pack, table);

  return fray_lineage_of (rows, fray_value_find (rows, id));
}

/* Its inherited parameters too. */
static void
add_skill (FrayValue *knobs, FrayValue *pack, const char *id)
{
  FrayLineage lineage = lineage_of_id (pack, "skills", id);

  for (guint depth = 0; depth < lineage.length; depth++) {
    FrayValue *params = fray_value_get (lineage.rows[depth], "params");
    for (guint i = 0; fray_value_key_at (params, i); i++) {
      const char *name = fray_value_key_at (params, i);
      g_autofree char *path = g_strjoin (".", "skills", id, "params", name, NULL);
      if (!fray_value_find (knobs, path))
        add_knob (knobs, g_steal_pointer (&path), fray_value_name (lineage.rows[0]), name,
                  fray_lineage_get_entry (&lineage, "params", name));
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

/* Each at the place that decides it: the slot if that overrides it, and otherwise the template, even where
 * this leaves it to the default. */
static void
add_stats (FrayValue *knobs, FrayValue *pack, const Entrant *entrant)
{
  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats")) {
    if (!is_fighters_number (stat))
      continue;
    const char *id = fray_row_value_id (stat);
    g_autofree char *path =
      g_strjoin (".", "fighters", fray_row_value_id (entrant->template), "stats", id, NULL);
    FrayValue *own = fray_value_get (fray_value_get (entrant->slot, "stats"), id), *knob = NULL;
    FrayValue *value = fray_value_get (fray_value_get (entrant->template, "stats"), id);

    /* A stat that starts at 0 unless a row says otherwise is a counter, and nothing to turn. */
    if (!value && fray_value_get_number (stat, "default", 0) != 0)
      value = fray_value_get (stat, "default");
    if (own)
      knob = add_knob (knobs, g_strjoin (".", entrant->path, "stats", id, NULL), entrant->name,
                       fray_value_name (stat), own);
    else if (!fray_value_find (knobs, path))
      knob =
        add_knob (knobs, g_strdup (path), fray_value_name (entrant->template), fray_value_name (stat), value);
    if (knob)
      fray_value_add (knob, "stat", fray_value_ref (stat));
    if (knob && own)
      fray_value_add_string (knob, "overrides", path);
  }
  add_knob (knobs, g_strconcat (entrant->path, ".level", NULL), entrant->name, _ ("Level"),
            fray_value_get (entrant->slot, "level"));
}

static void
add_constants (FrayValue *knobs, FrayValue *pack, const char *encounter)
{
  FrayValue *constants = fray_value_get (pack, "constants");
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);

  for (guint i = 0; fray_value_key_at (constants, i); i++) {
    const char *id = fray_value_key_at (constants, i);
    g_autofree char *path = g_strconcat ("constants.", id, NULL);
    FrayValue *own = fray_lineage_get_entry (&lineage, "constants", id);
    if (!own) {
      add_knob (knobs, g_steal_pointer (&path), NULL, id, fray_value_at (constants, i));
      continue;
    }
    FrayValue *knob = add_knob (knobs, g_strjoin (".", "encounters", encounter, path, NULL), NULL, id, own);
    if (knob)
      fray_value_add_string (knob, "overrides", path);
  }
}

FrayValue *
fray_tunables_list (FrayValue *pack, const char *encounter, gboolean fighters_only)
{
  g_autoptr (GArray) entrants = list_entrants (pack, encounter);
  FrayValue *knobs = fray_value_new_list ();

  for (guint i = 0; i < entrants->len; i++)
    add_stats (knobs, pack, &g_array_index (entrants, Entrant, i));
  for (guint i = 0; i < entrants->len; i++) {
    const Entrant *entrant = &g_array_index (entrants, Entrant, i);
    FrayValue *own = fray_value_get (entrant->slot, "skills");
    FRAY_VALUE_EACH (skill, own ? own : fray_value_get (entrant->template, "skills"))
      add_skill (knobs, pack, fray_value_string (skill));
  }
  if (fighters_only)
    return knobs;
  add_constants (knobs, pack, encounter);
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
fray_tunables_list_sides (FrayValue *pack, const char *encounter)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);
  GPtrArray *ids = g_ptr_array_new ();

  FRAY_VALUE_EACH (stat, fray_value_get (pack, "stats"))
    if (fray_value_get_bool (stat, "team"))
      add_ids (ids, fray_value_get (stat, "values"));
  gboolean has_teams = ids->len > 0;
  for (guint depth = 0; !has_teams && depth < lineage.length; depth++)
    add_ids (ids, fray_value_get (lineage.rows[depth], "sides"));
  g_ptr_array_add (ids, NULL);
  return (GStrv) g_ptr_array_free (ids, FALSE);
}

FrayValue *
fray_tunables_find_side (FrayValue *pack, const char *encounter, const char *id)
{
  FrayLineage lineage = lineage_of_id (pack, "encounters", encounter);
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

FrayValue *
fray_tunables_list_strategies (FrayValue *pack, const char *encounter)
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
fray_tunables_set_strategy (FrayValue *pack, const char *encounter, const char *side, const char *strategy)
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
