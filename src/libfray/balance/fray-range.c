/* A range of numbers for one place in a pack. */
#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#include <glib/gi18n.h>
#include <math.h>

#define LARGEST 1e12
#define FINEST 1e-9

double
fray_tidy_number (double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (fabs (number) < FINEST / 1000)
    return 0;
  return g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.13g", number), NULL);
}

double
fray_round_step (double least)
{
  static const double factors[] = { 1, 2, 5 };
  double power = pow (10, floor (log10 (least)));
  double least_factor = least / power - FINEST;

  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    if (least_factor <= factors[i])
      return fray_tidy_number (power * factors[i]);
  return fray_tidy_number (power * 10);
}

gboolean
fray_range_parse (FrayRange *range, FrayValue *pack, const char *text, GError **error)
{
  const char *equals = strchr (text, '=');
  g_auto (GStrv) parts = g_strsplit (equals ? equals + 1 : "", ":", 4);
  double numbers[3] = { 0 };
  guint count = g_strv_length (parts);
  gboolean read = count == 2 || count == 3;

  for (guint i = 0; read && i < count; i++) {
    g_autoptr (FrayValue) part = fray_value_new_string (g_strstrip (parts[i]));
    read = fray_value_to_number (part, &numbers[i]) && fabs (numbers[i]) <= LARGEST;
  }
  if (!read) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX,
                 _ ("“%s” is not of the form PATH=FROM:TO or PATH=FROM:TO:STEP, with numbers up to 10¹²"),
                 text);
    return FALSE;
  }
  if (numbers[1] - numbers[0] < FINEST || (count == 3 && numbers[2] < FINEST)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_SYNTAX,
                 _ ("in “%s”, the range must go upward, by a step above 0"), text);
    return FALSE;
  }
  g_autofree char *path = g_strstrip (g_strndup (text, equals - text));
  *range = (FrayRange){ fray_path_expand (pack, path), numbers[0], numbers[1], numbers[2] };
  double present = 0;
  fray_path_read_number (pack, range->path, &present);
  /* From 0 to 1 is a chance rather than a choice of two. */
  range->whole = range->from == floor (range->from) && range->to == floor (range->to) &&
                 present == floor (present) && range->to > 1;
  return TRUE;
}

void
fray_range_clear (FrayRange *range)
{
  g_clear_pointer (&range->path, g_free);
}

void
fray_range_choose_step (FrayRange *range, double parts)
{
  if (range->step == 0)
    range->step = MAX (fray_round_step ((range->to - range->from) / parts), range->whole ? 1 : FINEST);
}

double
fray_range_last (const FrayRange *range)
{
  return MAX (ceil ((range->to - range->from) / range->step - 1e-6), 1);
}

double
fray_range_at (const FrayRange *range, double position)
{
  if (position >= fray_range_last (range))
    return range->to;
  return fray_tidy_number (range->from + position * range->step);
}
