/* A fighter's object. Its properties come from the schema. */
#include "model/fray-model-private.h"

#include <math.h>

/**
 * FrayFighter:
 *
 * A template for those who fight: a row of a pack's `fighters`.
 *
 * Its `stats` are a list of [class@Fray.Parameter]. Its `skills`, `equipment` and `tags` are lists of ids.
 */
struct _FrayFighter {
  FrayRow parent_instance;
};

G_DEFINE_FINAL_TYPE (FrayFighter, fray_fighter, FRAY_TYPE_ROW)

static gboolean
has_stat (FrayFighter *fighter, const char *stat)
{
  FrayRow *row = FRAY_ROW (fighter);

  return fray_row_find_stat (row, "fighter", stat) || fray_row_lookup_entry (row, "stats", stat);
}

/**
 * fray_fighter_get_stat:
 * @fighter: a fighter
 * @stat: the id of one of its stats, which is not derived by a formula
 *
 * Gets the value that @fighter gives a stat, or else the stat's default. For a pool, that is its maximum.
 *
 * Returns: the value, as [property@Fray.Parameter:value] has it
 */
double
fray_fighter_get_stat (FrayFighter *fighter, const char *stat)
{
  g_return_val_if_fail (FRAY_IS_FIGHTER (fighter), NAN);
  g_return_val_if_fail (stat != NULL && has_stat (fighter, stat), NAN);

  return fray_literal_to_number (fray_row_lookup_entry (FRAY_ROW (fighter), "stats", stat));
}

/**
 * fray_fighter_set_stat:
 * @fighter: a fighter that is in a pack
 * @stat: the id of one of its stats, which is not derived by a formula
 * @value: a finite number
 *
 * Sets a stat, as one step of undo. To set one to a word, use [property@Fray.Parameter:text].
 */
void
fray_fighter_set_stat (FrayFighter *fighter, const char *stat, double value)
{
  g_return_if_fail (FRAY_IS_FIGHTER (fighter));
  g_return_if_fail (stat != NULL && has_stat (fighter, stat));
  g_return_if_fail (isfinite (value));

  fray_row_set_entry_number (FRAY_ROW (fighter), "stats", stat, value);
}

static void
fray_fighter_class_init (FrayFighterClass *class)
{
  fray_row_class_install_fields (class, (const char *[]){ "fighters", NULL });
}

static void
fray_fighter_init (FrayFighter *fighter)
{
}
