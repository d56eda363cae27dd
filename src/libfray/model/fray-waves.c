/* Reads and sets an entrant's wave. */
#include "model/fray-waves.h"

#include "model/fray-list-edit.h"
#include "model/fray-route.h"
#include "schema/fray-path.h"

FrayValue *
fray_side_lookup (FrayValue *pack, FrayRow *side, const char *key)
{
  FrayValue *value = fray_value_get (fray_row_get_value (side), key);

  if (value)
    return value;

  g_autofree char *route = fray_row_dup_route (side);
  g_autofree char *sides_route = fray_route_parent (route);
  g_autofree char *owner_route = fray_route_parent (sides_route);
  FrayValue *owner = fray_path_get (pack, owner_route);
  FrayValue *encounters = fray_value_get (pack, "encounters");
  FrayValue *parent = fray_value_find (encounters, fray_value_get_string (owner, "extends"));

  if (!parent)
    parent = fray_value_find (encounters, fray_value_get_string (owner, "encounter"));
  FrayLineage lineage = fray_lineage_of (encounters, parent);
  for (guint i = 0; i < lineage.length && !value; i++) {
    FrayValue *same = fray_value_find (fray_value_get (lineage.rows[i], "sides"), fray_row_get_id (side));
    value = fray_value_get (same, key);
  }
  return value;
}

FrayWaves
fray_waves_of_side (FrayValue *pack, FrayRow *side)
{
  FrayValue *entrants = fray_side_lookup (pack, side, "fighters");

  return (FrayWaves){ pack, fray_value_kind (entrants) == FRAY_VALUE_LIST ? entrants : NULL,
                      fray_value_string (fray_side_lookup (pack, side, "waves")) };
}

const char *
fray_entrant_get_fighter (FrayValue *entrant)
{
  return fray_value_string (entrant) ? fray_value_string (entrant)
                                     : fray_value_get_string (entrant, "fighter");
}

/* The wave of an entrant that gives none itself. */
static double
usual_wave (const FrayWaves *waves, FrayValue *entrant)
{
  FrayValue *stat = fray_value_find (fray_value_get (waves->pack, "stats"), waves->stat);
  FrayValue *fighter =
    fray_value_find (fray_value_get (waves->pack, "fighters"), fray_entrant_get_fighter (entrant));

  return fray_value_get_number (fray_value_get (fighter, "stats"), waves->stat,
                                fray_value_get_number (stat, "default", FRAY_FIRST_WAVE));
}

double
fray_waves_find (const FrayWaves *waves, FrayValue *entrant)
{
  double wave = FRAY_FIRST_WAVE;

  if (waves->stat &&
      !fray_value_to_number (fray_value_get (fray_value_get (entrant, "stats"), waves->stat), &wave))
    return usual_wave (waves, entrant);
  return wave;
}

GArray *
fray_waves_list (const FrayWaves *waves)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));
  double first = FRAY_FIRST_WAVE;

  g_array_append_val (numbers, first);
  FRAY_VALUE_EACH (entrant, waves->entrants) {
    double wave = fray_waves_find (waves, entrant);
    guint at = 0;

    while (at < numbers->len && g_array_index (numbers, double, at) < wave)
      at++;
    if (at == numbers->len || g_array_index (numbers, double, at) != wave)
      g_array_insert_val (numbers, at, wave);
  }
  return numbers;
}

/* Later waves wait. The first may too, as it does where its fighters have an entrance. */
static gboolean
wave_waits (const FrayWaves *waves, double wave)
{
  FRAY_VALUE_EACH (entrant, waves->entrants)
    if (fray_waves_find (waves, entrant) == wave &&
        g_strcmp0 (fray_value_get_string (entrant, "place"), "waiting") == 0)
      return TRUE;
  return wave > FRAY_FIRST_WAVE;
}

/* Takes @value; NULL removes. */
static void
set_key (FrayValue *map, const char *key, FrayValue *value)
{
  if (value)
    fray_value_put (map, key, value);
  else if (fray_value_get (map, key))
    fray_value_remove_at (map, fray_value_index (map, key));
}

FrayValue *
fray_waves_move (const FrayWaves *waves, FrayValue *entrant, double wave)
{
  FrayValue *moved = fray_entrant_copy (entrant);

  if (!waves->stat)
    return moved;

  FrayValue *own_wave = wave == usual_wave (waves, entrant) ? NULL : fray_value_new_number (wave);
  g_autoptr (FrayValue) stats = fray_map_with (fray_value_get (moved, "stats"), waves->stat, own_wave);
  set_key (moved, "stats", fray_value_length (stats) > 0 ? fray_value_ref (stats) : NULL);

  /* One on the bench, say, stays there. */
  const char *place = fray_value_get_string (moved, "place");
  if (!place || g_str_equal (place, "waiting") || g_str_equal (place, "field"))
    set_key (moved, "place", wave_waits (waves, wave) ? fray_value_new_string ("waiting") : NULL);
  return moved;
}
