/* Reads, writes and compares the points of a battle, at which edits are made. */
#include "drive/fray-points.h"

#include "base/fray-error.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean
fray_point_parse (const char *text, FrayPoint *point, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text ? text : "", ":", 2);
  guint64 round = 0, step = 0;

  if (!parts[0] || !g_ascii_string_to_unsigned (parts[0], 10, 0, G_MAXINT, &round, NULL) ||
      (parts[1] && !g_ascii_string_to_unsigned (parts[1], 10, 0, G_MAXINT, &step, NULL))) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                 _ ("a point is a round and a step of it, such as “2:14”, not “%s”"), text ? text : "");
    return FALSE;
  }
  *point = (FrayPoint){ round, step };
  return TRUE;
}

char *
fray_point_text (FrayPoint point)
{
  return g_strdup_printf ("%u:%u", point.round, point.step);
}

int
fray_point_compare (FrayPoint a, FrayPoint b)
{
  return a.round != b.round ? (int) a.round - (int) b.round : (int) a.step - (int) b.step;
}

/* What is wrong with @edit apart from its point, or NULL. */
static const char *
find_fault (FrayValue *edit)
{
  FrayValue *roll = fray_value_get (edit, "roll"), *value = fray_value_get (edit, "value");
  double number = fray_value_number (roll, 0.5);
  FrayValue *shuffle = fray_value_get (edit, "shuffle");
  gboolean sets_stat = value || fray_value_get (edit, "stat") || fray_value_get (edit, "target");
  gboolean is_whole_stat =
    value && fray_value_get_string (edit, "stat") && fray_value_get_string (edit, "target");
  int changes = (roll != NULL) + (shuffle != NULL) + sets_stat;

  if (changes != 1 || (sets_stat && !is_whole_stat) || (shuffle && !fray_value_string (shuffle)))
    return _ ("an edit has either a “roll”, a “shuffle”, or a “target”, a “stat” and a “value”");
  if (roll && fray_value_kind (roll) != FRAY_VALUE_BOOL &&
      (fray_value_kind (roll) != FRAY_VALUE_NUMBER || number != floor (number)))
    return _ ("a forced roll is a truth value or a whole number");
  return fray_value_kind (value) >= FRAY_VALUE_LIST ? _ ("a stat can be set only to a single value") : NULL;
}

gboolean
fray_edits_check (FrayValue *edits, GError **error)
{
  FrayPoint last = { 0 }, at = { 0 };

  if (edits && fray_value_kind (edits) != FRAY_VALUE_LIST) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, "edits: %s", _ ("this must be a list"));
    return FALSE;
  }
  FRAY_VALUE_EACH (edit, edits) {
    const char *fault = find_fault (edit);

    if (fray_point_parse (fray_value_get_string (edit, "at"), &at, error)) {
      if (!fault && fray_point_compare (at, last) < 0)
        fault = _ ("edits must be in the order of their points");
      last = at;
      if (!fault)
        continue;
      g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT, fault);
    }
    g_prefix_error (error, "edits.%u: ", edit_index);
    return FALSE;
  }
  return TRUE;
}

FrayValue *
fray_edits_first (FrayValue *edits, guint count)
{
  FrayValue *first = MIN (count, fray_value_length (edits)) > 0 ? fray_value_new_list () : NULL;

  for (guint i = 0; i < MIN (count, fray_value_length (edits)); i++)
    fray_value_append (first, fray_value_ref (fray_value_at (edits, i)));
  return first;
}
