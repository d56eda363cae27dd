/* What the commands of the balance lab share: their options, the progress line, and writing a result as
 * text, JSON, CSV or charts. */
#include "cli/fray-cli-lab.h"

#include "balance/fray-caveats.h"
#include "draw/charts/fray-report-charts.h"
#include "vm/fray-battle.h"

#include <stdio.h>
#include <unistd.h>

#define MOST_JOBS 1024
#define LEAST_AMBIGUOUS_MARGIN 0.1
#define TICK (G_USEC_PER_SEC / 4)

static gpointer
show_progress (gpointer data)
{
  FrayLab *lab = data;
  gint64 start = g_get_monotonic_time ();
  gboolean shown = FALSE;

  while (!g_async_queue_timeout_pop (lab->stop, TICK)) {
    double done = (double) lab->progress.done, total = (double) lab->progress.total;
    if (done == 0 || total < done)
      continue;
    double left = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC * (total - done) / done;
    g_autofree char *line = g_strdup_printf (_ ("%.0f%% of %.0f battles, about %.0f s left; Ctrl+C cancels"),
                                             100 * done / total, total, left);
    shown = fprintf (stderr, "\r%s\033[K", line) > 0;
  }
  if (shown)
    (void) fputs ("\r\033[K", stderr);
  return NULL;
}

void
fray_lab_stop_progress (FrayLab *lab)
{
  if (!lab->ticker)
    return;
  g_async_queue_push (lab->stop, lab);
  g_thread_join (g_steal_pointer (&lab->ticker));
  g_async_queue_unref (lab->stop);
}

void
fray_lab_clear (FrayLab *lab)
{
  fray_lab_stop_progress (lab);
  g_free (lab->battles);
  g_free (lab->seed);
  g_free (lab->jobs);
  g_free (lab->shard);
  g_free (lab->side);
  g_free (lab->statistic);
  g_free (lab->table);
  g_strfreev (lab->charts);
  g_clear_pointer (&lab->rules, fray_rules_unref);
  g_clear_error (&lab->error);
}

gboolean
fray_lab_parse (FrayLab *lab, guint takes, const GOptionEntry *options)
{
  /* clang-format off */
  const struct { guint needs; GOptionEntry entry; } shared[] = {
    { FRAY_LAB_RUNS, FRAY_OPTION ("battles", STRING, &lab->battles, N_("How many to run, for each case"), "N") },
    { FRAY_LAB_RUNS, FRAY_OPTION ("seed", STRING, &lab->seed, N_("Seeds the whole batch; the encounter’s own when left out"), "N") },
    { FRAY_LAB_RUNS, FRAY_OPTION ("jobs", STRING, &lab->jobs, N_("How many threads; one for each core when left out"), "N") },
    { FRAY_LAB_SIDE, FRAY_OPTION ("side", STRING, &lab->side, N_("Whose win rate counts; the first side’s when left out"), "ID") },
    { FRAY_LAB_STATISTIC, FRAY_OPTION ("statistic", STRING, &lab->statistic, N_("What to study in place of a win rate, such as a measure or rounds.mean"), N_("PATH")) },
    { FRAY_LAB_SHARDS, FRAY_OPTION ("shard", STRING, &lab->shard, N_("Run only part I of N, and print JSON for “merge”"), "I/N") },
    { 0, FRAY_OPTION ("csv", NONE, &lab->csv, N_("Print a table as CSV"), NULL) },
    { 0, FRAY_OPTION ("table", STRING, &lab->table, N_("Which table --csv prints; the first when left out"), N_("NAME")) },
    { 0, FRAY_OPTION ("chart", FILENAME_ARRAY, &lab->charts, N_("Also draw a chart, as .svg or .png; may be repeated"), N_("[NAME=]FILE")) },
  };
  /* clang-format on */
  g_autoptr (GArray) all = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));

  for (; options && options->long_name; options++)
    g_array_append_vals (all, options, 1);
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (shared[i].needs ? shared[i].needs & takes : !(takes & FRAY_LAB_OWN_OUTPUT))
      g_array_append_vals (all, &shared[i].entry, 1);
  if (!fray_cli_parse (lab->cli, (GOptionEntry *) all->data))
    return FALSE;
  /* Where no option picks a format, the ending of the output's name does. */
  gboolean asks_for_json = lab->cli->json || lab->shard;
  if (lab->table || (!asks_for_json && fray_cli_output_ends_in (lab->cli, ".csv")))
    lab->csv = TRUE;
  if (!lab->csv && fray_cli_output_ends_in (lab->cli, ".json"))
    lab->cli->json = TRUE;
  if (lab->csv && asks_for_json)
    fray_lab_refuse (lab, _ ("--csv goes with neither --json nor --shard"));
  if (lab->error)
    fray_cli_fail (lab->error);
  return !lab->error;
}

gboolean
fray_lab_refuse (FrayLab *lab, const char *message)
{
  g_set_error_literal (&lab->error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

GStrv
fray_lab_split_names (const char *text)
{
  GStrv names = text ? g_strsplit (text, ",", -1) : NULL;

  for (guint i = 0; names && names[i]; i++)
    g_strstrip (names[i]);
  return names;
}

gboolean
fray_lab_share (FrayLab *lab, const char *option, const char *text, double *share)
{
  g_autoptr (FrayValue) value = text ? fray_value_new_string (text) : NULL;

  if (!text || (fray_value_to_number (value, share) && *share > 0 && *share < 1))
    return TRUE;
  g_autofree char *message =
    g_strdup_printf (_ ("%s takes a share between 0 and 1, such as 0.05 or 5%%, not “%s”"), option, text);
  return fray_lab_refuse (lab, message);
}

gboolean
fray_lab_margin (FrayLab *lab, const char *option, const char *text, double *margin)
{
  g_autoptr (FrayValue) value = text ? fray_value_new_string (text) : NULL;
  double number = fray_value_number (value, 0);

  if (!text || strchr (text, '%') || number < LEAST_AMBIGUOUS_MARGIN)
    return fray_lab_share (lab, option, text, margin);
  g_autofree char *message =
    g_strdup_printf (_ ("%s %s would be %g points of win rate. Write it with a percent sign, as in %s %s%%"),
                     option, text, 100 * number, option, text);
  return fray_lab_refuse (lab, message);
}

static gboolean
read_shard (FrayLab *lab)
{
  g_auto (GStrv) parts = g_strsplit (lab->shard, "/", 2);
  guint64 index, count;

  if (g_strv_length (parts) == 2 &&
      g_ascii_string_to_unsigned (parts[1], 10, 1, FRAY_MOST_SHARDS, &count, NULL) &&
      g_ascii_string_to_unsigned (parts[0], 10, 1, count, &index, NULL)) {
    lab->simulation.shard = index;
    lab->simulation.shards = count;
    lab->cli->json = TRUE;
    return TRUE;
  }
  g_autofree char *message = g_strdup_printf (
    _ ("--shard takes I/N, with I from 1 to N and N up to %d, not “%s”"), FRAY_MOST_SHARDS, lab->shard);
  return fray_lab_refuse (lab, message);
}

gboolean
fray_lab_begin (FrayLab *lab, guint64 battles)
{
  return fray_lab_begin_with (lab, lab->cli->arguments[2], battles);
}

gboolean
fray_lab_begin_with (FrayLab *lab, const char *encounter, guint64 battles)
{
  g_autoptr (FrayFile) pack = fray_cli_open_pack (lab->cli, lab->cli->arguments[1], &lab->error);
  guint64 jobs = 0;

  lab->rules = pack ? fray_cli_check (pack, &lab->error) : NULL;
  if (!lab->rules)
    return FALSE;
  lab->simulation = (FraySimulation){ encounter,
                                      battles,
                                      fray_encounter_seed (fray_rules_get_encounter (lab->rules, encounter)),
                                      .side = lab->side,
                                      .statistic = lab->statistic,
                                      .progress = &lab->progress };
  if (!fray_cli_number ("--battles", lab->battles, 1, FRAY_MOST_BATTLES, &lab->simulation.battles,
                        &lab->error) ||
      !fray_cli_number ("--seed", lab->seed, 0, G_MAXUINT64, &lab->simulation.seed, &lab->error) ||
      !fray_cli_number ("--jobs", lab->jobs, 1, MOST_JOBS, &jobs, &lab->error) ||
      (lab->shard && !read_shard (lab)))
    return FALSE;
  lab->simulation.jobs = jobs;
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0) {
    lab->stop = g_async_queue_new ();
    /* Where the system allows no more threads, no progress is shown. */
    lab->ticker = g_thread_try_new ("progress", show_progress, lab, NULL);
    if (!lab->ticker)
      g_async_queue_unref (lab->stop);
  }
  return TRUE;
}

static char *
as_csv (FrayLab *lab, FrayValue *result)
{
  g_autoptr (GPtrArray) tables = fray_report_tables (result, NULL);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < tables->len; i++) {
    const FrayFigures *figures = tables->pdata[i];
    if (!lab->table || strcmp (lab->table, figures->id) == 0)
      return fray_figures_to_csv (figures);
    g_string_append_printf (known, "%s%s", i ? ", " : "", figures->id);
  }
  g_autofree char *message =
    g_strdup_printf (_ ("there is no table “%s”; this result has: %s"), lab->table, known->str);
  fray_lab_refuse (lab, message);
  return NULL;
}

static gboolean
write_chart (FrayLab *lab, const GPtrArray *charts, const char *asked)
{
  gsize length = strspn (asked, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
  g_autofree char *id = asked[length] == '=' ? g_strndup (asked, length) : NULL;
  const char *name = id ? asked + length + 1 : asked;
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < charts->len; i++) {
    FrayChart *chart = charts->pdata[i];
    g_string_append_printf (known, "%s%s", i ? ", " : "", chart->id);
    if (id && strcmp (id, chart->id) != 0)
      continue;
    g_autoptr (GBytes) bytes = fray_chart_export (chart, name, &lab->error);
    return bytes && fray_cli_write_file (lab->cli, name, g_bytes_get_data (bytes, NULL),
                                         g_bytes_get_size (bytes), &lab->error);
  }
  g_autofree char *message =
    g_strdup_printf (_ ("there is no chart “%s”; this result has: %s"), id, known->str);
  return fray_lab_refuse (lab, message);
}

FrayExit
fray_lab_end (FrayLab *lab, FrayValue *taken)
{
  g_autoptr (FrayValue) result = taken;
  FrayValue *pack = lab->rules ? fray_rules_get_pack (lab->rules) : NULL;

  fray_lab_stop_progress (lab);
  if (!result)
    return fray_cli_fail (lab->error);
  /* The result comes first, so that a long run is not lost to a chart that cannot be written. */
  g_autofree char *text = NULL;
  if (lab->csv)
    text = as_csv (lab, result);
  else if (!lab->cli->json)
    text = lab->describe ? lab->describe (lab, result) : fray_report_text (result, pack);
  if (lab->error)
    return fray_cli_fail (lab->error);
  /* A table of figures has no room for them. */
  g_autofree char *caveats = lab->csv ? fray_caveats_summarize (result) : NULL;
  if (caveats)
    fray_cli_say ("%s", caveats);
  FrayExit status;
  if (!text)
    status = fray_cli_write_json (lab->cli, result);
  else if (lab->csv)
    status = fray_cli_write (lab->cli, text, strlen (text));
  else
    status = fray_cli_write_text (lab->cli, text);
  g_autoptr (GPtrArray) charts = lab->charts ? fray_report_charts (result, pack) : NULL;
  for (guint i = 0; charts && lab->charts[i]; i++)
    if (!write_chart (lab, charts, lab->charts[i]))
      return fray_cli_fail (lab->error);
  return status;
}
