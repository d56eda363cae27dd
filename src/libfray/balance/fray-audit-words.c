/* The sentences of an audit: each finding, the headline and the tables. */
#include "balance/fray-audit-private.h"

#include "balance/fray-report.h"
#include "schema/fray-path.h"

#include <glib/gi18n.h>

/* A smaller change in how often something is picked is not worth a word. */
#define LEAST_SHIFT 0.02

static char *
word_pick (FrayValue *pack, FrayValue *pick)
{
  const char *path = fray_value_get_string (pick, "path");
  FrayValue *row = pack ? fray_path_get (pack, path) : NULL;

  return g_strdup_printf (_ ("%s (%.0f%% of its picks, not %.0f%%)"), row ? fray_value_name (row) : path,
                          100 * fray_value_get_number (pick, "look_ahead", 0),
                          100 * fray_value_get_number (pick, "strategy", 0));
}

/* What looking ahead does differently. */
static char *
word_picks (FrayValue *result, FrayValue *pack)
{
  FrayValue *picks = fray_value_get (fray_value_get (result, "look_ahead"), "picks");
  FrayValue *first = fray_value_at (picks, 0), *last = fray_value_at (picks, fray_value_length (picks) - 1);

  if (fray_value_get_number (first, "look_ahead", 0) - fray_value_get_number (first, "strategy", 0) <
      LEAST_SHIFT)
    return g_strdup (_ ("It picks much the same things, and so differs at most in when and on whom."));

  g_autofree char *more = word_pick (pack, first);
  g_autofree char *less = word_pick (pack, last);
  return g_strdup_printf (_ ("It makes more use of %s, and less of %s."), more, less);
}

static char *
word_value (const FrayClaim *claim, const char *name, const char *side, const char *size)
{
  char digits[3][G_ASCII_DTOSTR_BUF_SIZE];
  const char *value = fray_number_format (fray_value_get_number (claim->finding, "value", 0), digits[0]);
  const char *from = fray_number_format (fray_value_get_number (claim->finding, "from", 0), digits[1]);
  const char *to = fray_number_format (fray_value_get_number (claim->finding, "to", 0), digits[2]);

  if (claim->kind == FRAY_FINDING_CLIFF)
    return g_strdup_printf (
      _ ("“%s” is %s, at or near a cliff: the one point from %s to %s moves the win rate of %s by %s."), name,
      value, from, to, side, size);
  if (fray_value_get_bool (claim->finding, "unread"))
    return g_strdup_printf (_ ("“%s” does nothing: no rule of this fight reads it."), name);
  return g_strdup_printf (
    _ (
      "“%s” does nothing: at %s and at %s, all %u battles ended just as they do at %s. At most %.1f%% would not."),
    name, from, to, claim->battles, value, 100 * fray_interval_get (claim->finding, 1));
}

char *
fray_audit_word (const FrayAudit *audit, const FrayClaim *claim)
{
  const char *name = fray_value_get_string (claim->finding, "name");
  const char *side =
    fray_report_name_side (audit->result, audit->pack, fray_audit_side_id (audit, claim->side));
  g_autofree char *size = fray_report_estimate (claim->finding);
  g_autofree char *picks = NULL;

  switch (claim->kind) {
  case FRAY_FINDING_DOMINANT:
    return g_strdup_printf (_ ("%s dominates: without it, the win rate of %s moves by %s."), name, side,
                            size);
  case FRAY_FINDING_HARMFUL:
    return g_strdup_printf (_ ("%s harms its own side: without it, the win rate of %s moves by %s."), name,
                            side, size);
  case FRAY_FINDING_USELESS:
    if (fray_value_get_bool (claim->finding, "passive"))
      return g_strdup_printf (_ ("%s is not worth having: without it, the win rate of %s moves by %s."), name,
                              side, size);
    return g_strdup_printf (_ ("%s is never worth using: without it, the win rate of %s moves by %s."), name,
                            side, size);
  case FRAY_FINDING_ONE_SKILL:
    return g_strdup_printf (
      _ ("Using %s whenever possible beats the strategy of %s, whose win rate then moves by %s."), name, side,
      size);
  case FRAY_FINDING_FIRST_MOVER:
    return g_strdup_printf (
      _ (
        "The turn order favours %s: when all sides have the same fighters, its win rate leads that of %s by %s."),
      side, fray_report_name_side (audit->result, audit->pack, fray_audit_side_id (audit, claim->rival)),
      size);
  case FRAY_FINDING_LOOK_AHEAD:
    picks = word_picks (audit->result, audit->pack);
    return g_strdup_printf (_ ("Looking ahead beats the strategy of %s, whose win rate then moves by %s. %s"),
                            side, size, picks);
  default:
    return word_value (claim, name, side, size);
  }
}

char *
fray_audit_name_entry (FrayValue *result, FrayValue *pack, FrayValue *entry)
{
  const char *name = fray_value_get_string (entry, "name"), *kind = fray_value_get_string (entry, "kind");
  const char *side = fray_report_name_side (result, pack, fray_value_get_string (entry, "side"));

  if (g_strcmp0 (kind, "look_ahead") == 0)
    return g_strdup_printf (_ ("Looking ahead (%s)"), side);
  if (g_strcmp0 (kind, "first_mover") == 0)
    return g_strdup_printf (_ ("Turn order (%s)"), side);
  if (g_strcmp0 (kind, "one_skill") == 0)
    return g_strdup_printf (_ ("Always %s (%s)"), name, side);
  if (fray_value_get (entry, "value"))
    return g_strdup (name);
  return g_strdup_printf (_ ("No %s (%s)"), name, side);
}

static void
describe_look_ahead (GString *text, FrayValue *result, FrayValue *pack)
{
  FrayValue *summary = fray_value_get (result, "look_ahead");

  FRAY_VALUE_EACH (finding, fray_value_get (result, "findings"))
    if (g_str_equal (fray_value_get_string (finding, "kind"), "look_ahead"))
      return;
  if (!summary)
    return;
  g_autofree char *size = fray_report_estimate (summary);
  g_autofree char *picks = word_picks (result, pack);
  g_string_append_printf (text,
                          _ ("Looking ahead was not shown to do better for %s in %.0f battles: %s. %s\n"),
                          fray_report_name_side (result, pack, fray_value_get_string (summary, "side")),
                          fray_value_get_number (summary, "battles", 0), size, picks);
}

void
fray_audit_describe (GString *text, FrayValue *result, FrayValue *pack)
{
  guint count = fray_value_length (fray_value_get (result, "findings"));
  const char *side = fray_report_name_side (result, pack, fray_value_get_string (result, "side"));
  g_autofree char *rate = fray_report_estimate (result);

  if (fray_value_get_bool (result, "partial"))
    g_string_append_printf (text, ngettext ("%u finding so far\n", "%u findings so far\n", count), count);
  else if (count == 0)
    g_string_append (text, _ ("The audit found nothing wrong\n"));
  else
    g_string_append_printf (text, ngettext ("%u finding\n", "%u findings\n", count), count);
  g_string_append_printf (text, _ ("Win rate of %s: %s\n"), side, rate);
  if (fray_value_get_bool (result, "foregone"))
    g_string_append (
      text,
      _ ("The result is a foregone conclusion, which hides most flaws. Audit a closer fight as well.\n"));
  describe_look_ahead (text, result, pack);
  if (fray_value_get (result, "suspects"))
    g_string_append_printf (
      text, _ ("Things examined: %u. Values examined: %.0f. Suspects played again on fresh seeds: %.0f.\n"),
      fray_value_length (fray_value_get (result, "things")), fray_value_get_number (result, "values", 0),
      fray_value_get_number (result, "suspects", 0));
}

static const char *
word_reason (const char *reason)
{
  if (g_str_equal (reason, "cannot_ban"))
    return _ ("the rules give it or use it without asking");
  if (g_str_equal (reason, "no_mirror"))
    return _ ("it does not run with the same fighters on all sides");
  if (g_str_equal (reason, "too_slow"))
    return _ ("looking ahead takes too long for so few battles");
  return _ ("a rule fails when it is changed");
}

/* Copies of @entries, in which things, sides and reasons are as people read them. */
static FrayValue *
name_entries (FrayValue *result, FrayValue *pack, FrayValue *entries)
{
  FrayValue *rows = fray_value_new_list ();

  FRAY_VALUE_EACH (entry, entries) {
    FrayValue *row = fray_value_append (rows, fray_value_copy (entry));
    const char *path = fray_value_get_string (entry, "path"),
               *reason = fray_value_get_string (entry, "reason");
    const char *side = fray_report_name_side (result, pack, fray_value_get_string (entry, "side"));
    FrayValue *thing = pack ? fray_path_get (pack, path) : NULL;
    fray_value_add_string (row, "place", fray_value_get (thing, "name") ? fray_value_name (thing) : path);
    fray_value_put (row, "side", fray_value_new_string (side));
    fray_value_add (row, "seed", fray_value_ref (fray_value_get (fray_value_get (entry, "example"), "seed")));
    if (reason)
      fray_value_put (row, "reason", fray_value_new_string (word_reason (reason)));
  }
  return rows;
}

void
fray_audit_tabulate (GPtrArray *tables, FrayValue *result, FrayValue *pack)
{
  g_autoptr (FrayValue) findings = name_entries (result, pack, fray_value_get (result, "findings"));
  g_autoptr (FrayValue) things = name_entries (result, pack, fray_value_get (result, "things"));
  g_autoptr (FrayValue) skipped = name_entries (result, pack, fray_value_get (result, "skipped"));
  g_autoptr (FrayValue) picks =
    name_entries (result, pack, fray_value_get (fray_value_get (result, "look_ahead"), "picks"));

  /* People read the findings as sentences, so their table has no title. */
  fray_report_add_table (tables, "findings", NULL,
                         "kind path side difference difference_low difference_high battles seed message",
                         findings);
  fray_report_add_table (tables, "things", _ ("The win rate without each thing, roughly"),
                         "side place uses difference difference_low difference_high", things);
  fray_report_add_table (tables, "picks", _ ("What looking ahead picks"), "place strategy look_ahead", picks);
  fray_report_add_table (tables, "skipped", _ ("Not examined"), "side place reason", skipped);
}
