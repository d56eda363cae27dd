#include "balance/fray-party.h"

#include "balance/fray-batch.h"
#include "balance/fray-caveats.h"
#include "check/fray-board-rows.h"
#include "model/fray-list-edit.h"
#include "schema/fray-lineage.h"

#include <glib/gi18n.h>

static FrayLineage
find_lineage (FrayValue *pack, const char *encounter)
{
  FrayValue *encounters = fray_value_get (pack, "encounters");

  return fray_lineage_of (encounters, fray_value_find (encounters, encounter));
}

static const char *
get_party_id (const FrayLineage *lineage)
{
  return fray_value_get_string (fray_value_at (fray_lineage_get (lineage, "sides"), 0), "id");
}

/* What the party has for @key, from the nearest encounter that gives it. Borrowed. */
static FrayValue *
get_inherited (const FrayLineage *lineage, const char *key)
{
  const char *id = get_party_id (lineage);

  for (guint i = 0; id && i < lineage->length; i++) {
    FrayValue *value = fray_value_get (fray_value_find (fray_value_get (lineage->rows[i], "sides"), id), key);
    if (value)
      return value;
  }
  return NULL;
}

FrayValue *
fray_party_read (FrayValue *pack, const char *encounter)
{
  FrayLineage lineage = find_lineage (pack, encounter);
  FrayValue *items = get_inherited (&lineage, "items");

  if (!get_party_id (&lineage))
    return NULL;
  FrayValue *party = fray_value_new_map ();
  fray_value_add_number (party, "level", fray_value_number (get_inherited (&lineage, "level"), 1));
  fray_value_add (party, "items", items ? fray_value_ref (items) : fray_value_new_map ());
  FrayValue *entrants = fray_value_add (party, "fighters", fray_value_new_list ());
  FRAY_VALUE_EACH (entrant, get_inherited (&lineage, "fighters"))
    fray_value_append (entrants, fray_entrant_copy (entrant));
  return party;
}

void
fray_party_set_level (FrayValue *party, guint level)
{
  FrayValue *entrants = fray_value_new_list ();

  FRAY_VALUE_EACH (entrant, fray_value_get (party, "fighters"))
    fray_value_append (entrants, fray_map_with (entrant, "level", NULL));
  fray_value_put (party, "fighters", entrants);
  fray_value_put (party, "level", fray_value_new_number (level));
}

/* A new row for the encounter that @lineage begins with. */
static FrayValue *
with_party (const FrayLineage *lineage, FrayValue *party)
{
  FrayValue *own = fray_value_get (lineage->rows[0], "sides");
  FrayValue *sides = fray_value_new_list ();

  FRAY_VALUE_EACH (side, fray_lineage_get (lineage, "sides")) {
    FrayValue *copy = fray_value_append (sides, own ? fray_value_copy (side) : fray_value_new_map ());
    fray_value_put (copy, "id", fray_value_ref (fray_value_get (side, "id")));
  }

  /* Each encounter has cells of its own. */
  g_autoptr (FrayValue) present =
    fray_map_with (NULL, "fighters", fray_value_ref (get_inherited (lineage, "fighters")));
  g_autoptr (FrayValue) placed = fray_party_take_cells (party, present);
  FRAY_VALUE_EACH (value, placed)
    fray_value_put (fray_value_at (sides, 0), fray_value_key_at (placed, value_index),
                    fray_value_ref (value));
  return fray_map_with (lineage->rows[0], "sides", sides);
}

FrayValue *
fray_parties_give (FrayValue *pack, FrayValue *parties)
{
  FrayValue *old = fray_value_get (pack, "encounters"), *encounters = fray_value_new_list ();

  FRAY_VALUE_EACH (row, old) {
    const char *id = fray_value_get_string (row, "id");
    FrayValue *party = id ? fray_value_get (parties, id) : NULL;
    FrayLineage lineage = fray_lineage_of (old, party ? row : NULL);
    gboolean changes = party && get_party_id (&lineage);
    fray_value_append (encounters, changes ? with_party (&lineage, party) : fray_value_ref (row));
  }
  return fray_map_with (pack, "encounters", encounters);
}

static void
add_party_at (FrayValue *parties, FrayValue *pack, const char *encounter, guint level)
{
  FrayValue *party = fray_value_put (parties, encounter, fray_party_read (pack, encounter));

  if (party)
    fray_party_set_level (party, level);
}

/* The search for one encounter's level, which lies above `loses_at` and at or below `wins_at`. */
typedef struct {
  FrayValue *entry;
  guint loses_at, wins_at;
} Search;

static const char *
get_encounter (const Search *search)
{
  return fray_value_get_string (search->entry, "id");
}

/* The level to try next, or 0 once the search is over. */
static guint
next_level (const Search *search)
{
  if (search->loses_at + 1 == search->wins_at || fray_value_get (search->entry, "error"))
    return 0;
  return (search->loses_at + search->wins_at) / 2;
}

static void
try_level (Search *search, FrayRules *rules, const FraySimulation *settings, double win_rate,
           GCancellable *cancellable)
{
  FraySimulation simulation = *settings;
  g_autoptr (GError) failure = NULL;
  guint level = next_level (search);

  simulation.encounter = get_encounter (search);
  simulation.brief = TRUE;
  g_autoptr (FrayTotals) totals =
    fray_batch_run (rules, &simulation, 0, simulation.battles, cancellable, &failure);
  if (!totals) {
    fray_value_add_string (search->entry, "error", failure->message);
    return;
  }
  double rate = (double) FRAY_CONTENDER (totals, 0)->wins / (double) totals->battles;
  if (rate >= win_rate) {
    search->wins_at = level;
    fray_value_put (search->entry, "level", fray_value_new_number (level));
  } else {
    search->loses_at = level;
  }
  if (rate >= win_rate || !fray_value_get (search->entry, "level"))
    fray_value_put (search->entry, "win_rate", fray_value_new_number (rate));
}

/* The pack with each party at the level that its search tries next. One check then serves them all. */
static FrayRules *
check_next_levels (FrayValue *pack, const Search *searches, guint count, GError **error)
{
  g_autoptr (FrayValue) parties = fray_value_new_map ();
  g_autoptr (FrayValue) untested = fray_map_with (pack, "tests", NULL);

  for (guint i = 0; i < count; i++)
    if (next_level (&searches[i]) > 0)
      add_party_at (parties, pack, get_encounter (&searches[i]), next_level (&searches[i]));
  g_autoptr (FrayValue) variant = fray_parties_give (untested, parties);
  return fray_variant_check (variant, error);
}

FrayValue *
fray_find_levels (FrayRules *rules, const FraySimulation *simulation, FrayValue *encounters, double win_rate,
                  guint top_level, GCancellable *cancellable, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);
  guint count = fray_value_length (encounters), passes = g_bit_storage (top_level);
  g_autofree Search *searches = g_new0 (Search, count);
  g_autoptr (FrayValue) result = fray_value_new_map ();

  fray_value_add_string (result, "report", "levels");
  fray_value_add_number (result, "battles", (double) simulation->battles);
  fray_value_add_number (result, "win_rate", win_rate);
  fray_value_add_number (result, "top_level", top_level);
  FrayValue *entries = fray_value_add (result, "encounters", fray_value_new_list ());
  FRAY_VALUE_EACH (id, encounters) {
    FrayValue *entry = fray_value_append (entries, fray_value_new_map ());
    fray_value_add (entry, "id", fray_value_ref (id));
    fray_caveats_mark (entry, rules, fray_value_string (id));
    searches[id_index] = (Search){ entry, 0, top_level + 1 };
  }

  fray_batch_expect (simulation, (guint64) count * passes);
  for (guint pass = 0; pass < passes; pass++) {
    g_autoptr (FrayRules) variant = check_next_levels (pack, searches, count, error);
    if (!variant)
      return NULL;
    for (guint i = 0; i < count; i++) {
      if (next_level (&searches[i]) > 0)
        try_level (&searches[i], variant, simulation, win_rate, cancellable);
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }
  }
  return g_steal_pointer (&result);
}

FrayValue *
fray_levels_apply (FrayValue *result, FrayValue *pack)
{
  g_autoptr (FrayValue) parties = fray_value_new_map ();

  FRAY_VALUE_EACH (entry, fray_value_get (result, "encounters"))
    if (fray_value_get (entry, "level") && !fray_value_get (entry, "error"))
      add_party_at (parties, pack, fray_value_get_string (entry, "id"),
                    (guint) fray_value_get_number (entry, "level", 1));
  return fray_parties_give (pack, parties);
}

char *
fray_levels_describe (FrayValue *result, FrayValue *entry)
{
  double percent = 100 * fray_value_get_number (entry, "win_rate", 0);
  const char *label = fray_caveats_get_label (entry);
  g_autofree char *finding = NULL;

  if (fray_value_get (entry, "error"))
    return g_strdup_printf (_ ("This could not be measured: %s"), fray_value_get_string (entry, "error"));
  if (fray_value_get (entry, "level"))
    finding =
      g_strdup_printf (_ ("Level %.0f: wins %.1f%%"), fray_value_get_number (entry, "level", 0), percent);
  else
    finding = g_strdup_printf (_ ("No level: wins %.1f%% at level %.0f"), percent,
                               fray_value_get_number (result, "top_level", 0));
  return label ? g_strconcat (finding, " · ", label, NULL) : g_steal_pointer (&finding);
}
