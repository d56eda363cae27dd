/* The result of a search for line-ups, as sentences and tables. */
#include "balance/fray-audit.h"

#include "balance/fray-report.h"
#include "balance/fray-totals.h"

#include <glib/gi18n.h>

char *
fray_line_ups_name_party (FrayValue *pack, FrayValue *members)
{
  GString *text = g_string_new (NULL);

  FRAY_VALUE_EACH (id, members)
    g_string_append_printf (text, "%s%s", id_index > 0 ? " + " : "",
                            fray_report_name_row (pack, "fighters", fray_value_string (id)));
  return g_string_free (text, FALSE);
}

void
fray_line_ups_describe (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *best = fray_value_at (fray_value_get (result, "best"), 0);
  FrayValue *second = fray_value_at (fray_value_get (result, "best"), 1);
  g_autofree char *party = fray_line_ups_name_party (pack, fray_value_get (best, "fighters"));
  g_autofree char *rate = fray_report_estimate (best);
  double refused = fray_value_get_number (result, "refused", 0);

  if (fray_value_get_bool (result, "partial"))
    g_string_append_printf (text, _ ("The best party so far is %s\n"), party);
  else
    g_string_append_printf (text, _ ("The best party is %s\n"), party);
  g_string_append_printf (text, _ ("Win rate of %s: %s\n"),
                          fray_report_name_side (result, pack, fray_value_get_string (result, "side")), rate);
  if (second && fray_interval_get (second, 1) >= fray_interval_get (best, 0))
    g_string_append (text, _ ("The next is too close to tell from it.\n"));
  g_string_append_printf (text, _ ("Parties that raced: %.0f. Battles in all: %.0f.\n"),
                          fray_value_get_number (result, "parties", 0),
                          fray_value_get_number (result, "played", 0));
  if (refused > 0)
    g_string_append_printf (text, _ ("Parties that may not enter: %.0f.\n"), refused);
}

static void
tabulate_parties (GPtrArray *tables, const char *id, const char *title, FrayValue *result, FrayValue *pack)
{
  g_autoptr (FrayValue) rows = fray_value_new_list ();

  FRAY_VALUE_EACH (party, fray_value_get (result, id)) {
    g_autofree char *name = fray_line_ups_name_party (pack, fray_value_get (party, "fighters"));
    fray_value_add_string (fray_value_append (rows, fray_value_copy (party)), "party", name);
  }
  fray_report_add_table (tables, id, title, "party win_rate low high battles", rows);
}

void
fray_line_ups_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  g_autoptr (FrayValue) members = fray_value_new_list ();

  tabulate_parties (tables, "best", _ ("The best parties"), result, pack);
  tabulate_parties (tables, "worst", _ ("The worst parties"), result, pack);
  FRAY_VALUE_EACH (member, fray_value_get (result, "members"))
    fray_value_add_string (fray_value_append (members, fray_value_copy (member)), "fighter",
                           fray_report_name_row (pack, "fighters", fray_value_get_string (member, "id")));
  fray_report_add_table (tables, "members", _ ("What each member adds to a party’s win rate"),
                         "fighter difference difference_low difference_high", members);
}
