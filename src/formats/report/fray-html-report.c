/* Runs the studies of a report one after another, and writes a section for each. What a lead wants first
 * comes first: the overview, what is wrong, and what changed. Each fight in full comes after. */
#include "formats/report/fray-html-report.h"

#include "balance/fray-audit.h"
#include "balance/fray-batch.h"
#include "balance/fray-edit-list.h"
#include "balance/fray-lab.h"
#include "balance/fray-pack-overview.h"
#include "balance/fray-report-private.h"
#include "balance/fray-statistic-names.h"
#include "base/fray-error.h"
#include "formats/report/fray-html-parts.h"
#include "fray-config.h"
#include "schema/fray-campaign-stages.h"

#include <glib/gi18n.h>

typedef struct {
  FrayRules *rules;
  FrayValue *pack;
  const FraySimulation *simulation;
  const FrayReportOptions *options;
  GCancellable *cancellable;
  FrayValue *overview;
  GString *html;
} Report;

static FraySimulation
simulation_of (const Report *report, const char *encounter)
{
  FraySimulation simulation = *report->simulation;

  simulation.encounter = encounter;
  simulation.side = simulation.statistic = NULL;
  if (report->options->own_seeds)
    simulation.seed = fray_encounter_seed (fray_rules_get_encounter (report->rules, encounter));
  return simulation;
}

static void
add_contents (const Report *report)
{
  GString *html = report->html;

  g_string_append (html, "<nav>\n");
  fray_html_add (html, "a href=\"#overview\"", _ ("Overview"));
  if (!report->options->skips_audit)
    fray_html_add (html, "a href=\"#findings\"", _ ("Findings"));
  if (report->options->earlier)
    fray_html_add (html, "a href=\"#changes\"", _ ("What changed"));
  FRAY_VALUE_EACH (entry, fray_value_get (report->overview, "encounters")) {
    g_autofree char *link = g_strdup_printf ("a href=\"#fight-%u\"", entry_index + 1);
    if (fray_value_get (entry, "result"))
      fray_html_add (html, link, fray_encounter_name (report->pack, fray_value_get_string (entry, "id")));
  }
  fray_html_add (html, "a href=\"#reproduce\"", _ ("How to reproduce this"));
  g_string_append (html, "</nav>\n");
}

static void
add_description (const Report *report, FrayValue *row)
{
  const char *description = fray_value_text (fray_value_get (row, "description"), NULL);

  if (description)
    fray_html_add (report->html, "p class=\"aside\"", description);
}

static void
add_overview (const Report *report)
{
  g_autofree char *headline = fray_report_headline (report->overview, report->pack);

  fray_html_add (report->html, "h2 id=\"overview\"", _ ("Overview"));
  fray_html_add_headline (report->html, headline);
  fray_html_add_charts (report->html, report->overview, report->pack);
  fray_html_add_tables (report->html, report->overview, report->pack,
                        "encounters measures bounds errors caveats");
}

static gboolean
is_audited (const Report *report, FrayValue *entry)
{
  const FrayReportOptions *options = report->options;

  return !options->skips_audit && fray_value_get (entry, "result") &&
         (!options->audited || g_strv_contains (options->audited, fray_value_get_string (entry, "id")));
}

/* A study that fails is told of in the report, and only cancelling ends that. */
static gboolean
add_failure (const Report *report, const GError *failure, GError **error)
{
  g_autofree char *text = g_strdup_printf (_ ("This could not be measured: %s"), failure->message);

  fray_html_add (report->html, "p class=\"aside\"", text);
  return !g_cancellable_set_error_if_cancelled (report->cancellable, error);
}

static gboolean
add_audit (const Report *report, FrayValue *entry, GError **error)
{
  FraySimulation simulation = simulation_of (report, fray_value_get_string (entry, "id"));
  g_autoptr (GError) failure = NULL;

  simulation.side = fray_value_get_string (entry, "side");
  simulation.battles = MIN (simulation.battles, FRAY_MOST_SEARCH_BATTLES);
  fray_html_add (report->html, "h3", fray_encounter_name (report->pack, simulation.encounter));
  g_autoptr (FrayValue) audit = fray_audit (report->rules, &simulation, report->cancellable, &failure);
  if (!audit)
    return add_failure (report, failure, error);

  g_autofree char *headline = fray_report_headline (audit, report->pack);
  g_auto (GStrv) lines = g_strsplit (headline, "\n", 2);

  /* The findings come before how they were found. */
  fray_html_add_headline (report->html, lines[0]);
  g_string_append (report->html, "<ol>\n");
  FRAY_VALUE_EACH (finding, fray_value_get (audit, "findings"))
    fray_html_add (report->html, "li", fray_value_get_string (finding, "message"));
  g_string_append (report->html, "</ol>\n");
  fray_html_add (report->html, "p class=\"aside\"", lines[1]);
  fray_html_add_charts (report->html, audit, report->pack);
  return TRUE;
}

static gboolean
add_findings (const Report *report, GError **error)
{
  if (report->options->skips_audit)
    return TRUE;
  fray_html_add (report->html, "h2 id=\"findings\"", _ ("Findings"));
  FRAY_VALUE_EACH (entry, fray_value_get (report->overview, "encounters"))
    if (is_audited (report, entry) && !add_audit (report, entry, error))
      return FALSE;
  return TRUE;
}

/* Adds a row for how the win rate moved. */
static void
tabulate_change (const Report *report, FrayFigures *table, FrayValue *comparison)
{
  const char *encounter = fray_value_get_string (comparison, "encounter");
  const char *side = fray_value_get_string (comparison, "side");
  FrayValue *change = fray_value_get (fray_value_get (comparison, "sides"), side);
  g_autofree char *estimate = fray_report_estimate (change);
  const char *verdict = fray_report_stands_out (change) ? _ ("More than luck") : _ ("Within luck");

  if (fray_value_get_bool (comparison, "unread"))
    verdict = _ ("No edit touches it");
  fray_figures_put_text (table, fray_encounter_name (report->pack, encounter));
  for (guint i = 0; i < 2; i++) {
    FrayValue *version = fray_value_get (comparison, i ? "after" : "before");
    fray_figures_put (table,
                      fray_value_get (fray_value_get (fray_value_get (version, "sides"), side), "win_rate"));
  }
  fray_figures_put_text (table, estimate);
  fray_figures_put_text (table, verdict);
}

static gboolean
add_changes (const Report *report, GError **error)
{
  FrayRules *earlier = report->options->earlier;

  if (!earlier)
    return TRUE;
  g_autoptr (GPtrArray) tables = fray_figures_list_new ();
  FrayFigures *rates = fray_figures_add (tables, "rates", _ ("The player’s win rate, on the same seeds"),
                                         "encounter before after change verdict");
  g_autofree char *against = report->options->earlier_name
                               ? g_strdup_printf (_ ("Against %s."), report->options->earlier_name)
                               : g_strdup (_ ("Against the pack as it was opened."));

  fray_html_add (report->html, "h2 id=\"changes\"", _ ("What changed"));
  fray_html_add (report->html, "p class=\"aside\"", against);
  FRAY_VALUE_EACH (entry, fray_value_get (report->overview, "encounters")) {
    FraySimulation simulation = simulation_of (report, fray_value_get_string (entry, "id"));
    g_autoptr (GError) failure = NULL;
    if (!fray_value_get (entry, "result") ||
        !fray_pack_value_find_battle (fray_rules_get_pack (earlier), simulation.encounter))
      continue;
    simulation.side = fray_value_get_string (entry, "side");
    g_autoptr (FrayValue) comparison =
      fray_compare_packs (earlier, report->rules, &simulation, report->cancellable, &failure);
    if (comparison)
      tabulate_change (report, rates, comparison);
    else if (!add_failure (report, failure, error))
      return FALSE;
  }
  g_autoptr (FrayValue) edits = fray_edit_list_new (fray_rules_get_pack (earlier), report->pack);
  fray_edits_tabulate (tables, edits, report->pack);
  for (guint i = 0; i < tables->len; i++)
    fray_html_add_table (report->html, tables->pdata[i]);
  return TRUE;
}

static void
add_fights (const Report *report)
{
  FRAY_VALUE_EACH (entry, fray_value_get (report->overview, "encounters")) {
    const char *id = fray_value_get_string (entry, "id");
    FrayValue *result = fray_value_get (entry, "result");
    if (!result)
      continue;
    g_autofree char *headline = fray_report_headline (result, report->pack);
    g_string_append_printf (report->html, "<section class=\"fight\" id=\"fight-%u\">\n", entry_index + 1);
    fray_html_add (report->html, "h2", fray_encounter_name (report->pack, id));
    add_description (report, fray_pack_value_find_battle (report->pack, id));
    fray_html_add_headline (report->html, headline);
    fray_html_add_charts (report->html, result, report->pack);
    fray_html_add_tables (report->html, result, report->pack, "stages left measures fighters unused caveats");
    g_string_append (report->html, "</section>\n");
  }
}

/* Adds a line such as "fray-cli audit game.fray.json crypt --battles 2000". @rest may be empty. */
static void
add_command (const Report *report, GString *lines, const char *command, const char *rest)
{
  g_autofree char *file = g_strconcat (fray_value_get_string (report->pack, "id"), ".fray.json", NULL);
  const char *pack = report->options->pack_arguments ? report->options->pack_arguments : file;

  g_string_append_printf (lines, "fray-cli %s %s%s%s --battles %" G_GUINT64_FORMAT, command, pack,
                          *rest ? " " : "", rest, report->simulation->battles);
  if (!report->options->own_seeds)
    g_string_append_printf (lines, " --seed %" G_GUINT64_FORMAT, report->simulation->seed);
  g_string_append_c (lines, '\n');
}

static char *
list_commands (const Report *report)
{
  const FrayReportOptions *options = report->options;
  g_autofree char *earlier =
    g_shell_quote (options->earlier_name ? options->earlier_name : "earlier.fray.json");
  g_autoptr (GString) whole = g_string_new ("--output report.html");
  GString *lines = g_string_new (NULL);

  if (options->earlier)
    g_string_append_printf (whole, " --earlier %s", earlier);
  if (options->skips_audit)
    g_string_append (whole, " --no-audit");
  for (guint i = 0; options->audited && options->audited[i]; i++)
    g_string_append_printf (whole, " --audit %s", options->audited[i]);
  add_command (report, lines, "report", whole->str);
  add_command (report, lines, "overview", "");
  FRAY_VALUE_EACH (entry, fray_value_get (report->overview, "encounters")) {
    const char *id = fray_value_get_string (entry, "id");
    add_command (report, lines, "simulate", id);
    if (!is_audited (report, entry))
      continue;
    g_autofree char *rest = g_strconcat (id, " --side ", fray_value_get_string (entry, "side"), NULL);
    add_command (report, lines, "audit", rest);
  }
  return g_string_free (lines, FALSE);
}

static void
add_reproduction (const Report *report)
{
  g_autofree char *digest = fray_rules_digest (report->rules);
  g_autofree char *commands = list_commands (report);
  g_autofree char *text = g_strdup_printf (
    _ (
      "Fray %s made this report. With the same pack, the first command below makes it again, figure for figure, "
      "and the others give its parts. The pack’s fingerprint is %.16s; a report on any other version has another."),
    FRAY_VERSION, digest);

  fray_html_add (report->html, "h2 id=\"reproduce\"", _ ("How to reproduce this"));
  fray_html_add (report->html, "p", text);
  fray_html_add (report->html, "pre", commands);
}

static gboolean
check_audited (FrayValue *pack, const char *const *audited, GError **error)
{
  for (guint i = 0; audited && audited[i]; i++) {
    if (fray_pack_value_find_battle (pack, audited[i]))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN,
                 _ ("the pack has no encounter or campaign “%s” to audit"), audited[i]);
    return FALSE;
  }
  return TRUE;
}

char *
fray_html_report_new (FrayRules *rules, const FraySimulation *simulation, const FrayReportOptions *options,
                      GCancellable *cancellable, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules);

  if (!check_audited (pack, options->audited, error))
    return NULL;
  g_autoptr (FrayValue) overview = fray_measure_overview (
    rules, simulation, &(FrayOverviewOptions){ options->own_seeds }, cancellable, error);
  g_autoptr (GString) html = g_string_new (NULL);
  g_autofree char *title = g_strdup_printf (_ ("Balance of %s"), fray_value_name (pack));
  Report report = { rules, pack, simulation, options, cancellable, overview, html };

  if (!overview)
    return NULL;
  fray_html_begin (html, title);
  fray_html_add (html, "h1", title);
  add_description (&report, pack);
  add_contents (&report);
  add_overview (&report);
  if (!add_findings (&report, error) || !add_changes (&report, error))
    return NULL;
  add_fights (&report);
  add_reproduction (&report);
  fray_html_end (html);
  return g_string_free (g_steal_pointer (&html), FALSE);
}
