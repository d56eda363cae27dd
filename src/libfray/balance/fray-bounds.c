/* Test rows that bound a statistic of many battles. The seed is fixed, so such a test never flickers. */
#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "drive/fray-test-row.h"
#include "schema/fray-schema.h"
#include "vm/fray-battle.h"

#include <glib/gi18n.h>
#include <math.h>

/* Unlike a path in a pack, this one passes through ids that have dots of their own: fighters.player.1.deaths
 */
static FrayValue *
find_statistic (FrayValue *container, const char *path)
{
  FRAY_VALUE_EACH (child, container) {
    const char *key = fray_value_key_at (container, child_index);
    if (!key)
      key = fray_value_get_string (child, "id");
    if (!key || !g_str_has_prefix (path, key))
      continue;
    const char *rest = path + strlen (key);
    if (*rest == '\0')
      return child;
    if (*rest == '.')
      return find_statistic (child, rest + 1);
  }
  return NULL;
}

/* Why @result breaks @bound, or NULL if it does not. */
static char *
check_bound (FrayValue *bound, FrayValue *result)
{
  const char *path = fray_value_get_string (bound, "statistic");
  FrayValue *found = find_statistic (result, path ? path : "");
  double least = fray_value_get_number (bound, "min", -INFINITY),
         most = fray_value_get_number (bound, "max", INFINITY);
  /* A list, such as the unused skills, stands for its length. */
  double value =
    fray_value_kind (found) == FRAY_VALUE_LIST ? fray_value_length (found) : fray_value_number (found, NAN);
  char digits[2][G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (value))
    return g_strdup_printf (
      _ (
        "“%s” names no number; a statistic is a path into what “simulate --json” gives, such as sides.%s.win_rate, rounds.mean or fighters.%s.damage"),
      path, fray_value_key_at (fray_value_get (result, "sides"), 0),
      fray_value_name (fray_value_at (fray_value_get (result, "fighters"), 0)));
  if (isinf (least) && isinf (most))
    return g_strdup (_ ("a bound needs “min”, “max” or both"));
  if (value >= least && value <= most)
    return NULL;

  double battles = fray_value_get_number (result, "battles", 0);
  const char *shown = fray_number_format (value, digits[0]);
  if (value < least)
    return g_strdup_printf (_ ("%s is %s over %.0f battles, and should be at least %s"), path, shown, battles,
                            fray_number_format (least, digits[1]));
  return g_strdup_printf (_ ("%s is %s over %.0f battles, and should be at most %s"), path, shown, battles,
                          fray_number_format (most, digits[1]));
}

static gboolean
check_bounds (FrayRules *rules, const char *id, guint jobs, GCancellable *cancellable, GError **error)
{
  FrayValue *row = fray_value_find (fray_value_get (fray_rules_get_pack (rules), "tests"), id);
  double battles = fray_schema_number (fray_value_get (row, "battles"), "tests.battles");
  g_autoptr (GString) broken = g_string_new (NULL);

  if (fray_value_length (fray_value_get (row, "bounds")) == 0)
    return TRUE;
  if (battles < 1 || battles > (double) FRAY_MOST_BATTLES) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT, _ ("tests.%s.battles: there may be from 1 to 10¹²"),
                 id);
    return FALSE;
  }
  g_autoptr (FrayProgram) program = fray_program_new (rules, id, FRAY_PROGRAM_TEST, error);
  if (!program)
    return FALSE;
  FraySimulation simulation = { id, (guint64) battles,
                                fray_encounter_seed (fray_program_get_encounter (program)), jobs,
                                .is_test = TRUE };
  g_autoptr (FrayValue) result = fray_simulate (rules, &simulation, cancellable, error);
  if (!result)
    return FALSE;
  FRAY_VALUE_EACH (bound, fray_value_get (row, "bounds")) {
    g_autofree char *fault = check_bound (bound, result);
    if (fault)
      g_string_append_printf (broken, "%stests.%s.bounds.%u: %s", broken->len ? "\n" : "", id, bound_index,
                              fault);
  }
  if (broken->len > 0)
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_RULE, broken->str);
  return broken->len == 0;
}

gboolean
fray_test_run (FrayRules *rules, const char *id, guint jobs, GCancellable *cancellable, GError **error)
{
  return fray_test_row_run (rules, id, error) && check_bounds (rules, id, jobs, cancellable, error);
}
