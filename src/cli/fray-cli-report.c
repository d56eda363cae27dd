/* The commands that look at a whole pack: "overview" and "report". */
#include "balance/fray-pack-overview.h"
#include "cli/fray-cli-lab.h"
#include "formats/report/fray-html-report.h"

FrayExit
fray_cli_overview (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS, NULL))
    return FRAY_EXIT_USAGE;
  if (!fray_lab_begin_with (&lab, NULL, FRAY_USUAL_OVERVIEW_BATTLES))
    return fray_lab_end (&lab, NULL);

  FrayOverviewOptions options = { .own_seeds = !lab.seed };
  g_autoptr (FrayValue) result =
    fray_measure_overview (lab.rules, &lab.simulation, &options, NULL, &lab.error);
  FrayExit status = fray_lab_end (&lab, fray_value_ref (result));
  return status == FRAY_EXIT_DONE && fray_overview_count_faults (result) > 0 ? FRAY_EXIT_NO : status;
}

static void
append_word (GString *line, const char *word)
{
  gboolean is_plain = *word && word[strspn (word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-=")] == '\0';
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);

  g_string_append_printf (line, "%s%s", line->len > 0 ? " " : "", quoted);
}

/* A report is sent to others, so it names a file without its folder. */
static char *
spell_pack_arguments (const FrayCli *cli)
{
  g_autofree char *name = g_filename_display_basename (cli->arguments[1]);
  GString *line = g_string_new (NULL);

  append_word (line, name);
  for (guint i = 0; cli->sets && cli->sets[i]; i++) {
    append_word (line, "--set");
    append_word (line, cli->sets[i]);
  }
  return g_string_free (line, FALSE);
}

/* --set changes only the pack that is reported on. */
static FrayRules *
open_earlier (FrayLab *lab, const char *name)
{
  FrayCli unchanged = *lab->cli;

  unchanged.sets = NULL;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (&unchanged, name, &lab->error);
  return pack ? fray_cli_check (pack, &lab->error) : NULL;
}

FrayExit
fray_cli_report (FrayCli *cli)
{
  g_auto (FrayLab) lab = { cli };
  g_auto (GStrv) audited = NULL;
  g_autofree char *earlier_file = NULL;
  gboolean skips_audit = FALSE;
  /* clang-format off */
  const GOptionEntry entries[] = {
    FRAY_OPTION ("earlier", FILENAME, &earlier_file, N_("Say what has changed since this version of the pack"), N_("PACK")),
    FRAY_OPTION ("audit", STRING_ARRAY, &audited, N_("Audit only this encounter; may be repeated"), "ID"),
    FRAY_OPTION ("no-audit", NONE, &skips_audit, N_("Leave out the audits, which take the longest"), NULL),
    { NULL } };
  /* clang-format on */

  if (!fray_lab_parse (&lab, FRAY_LAB_RUNS | FRAY_LAB_OWN_OUTPUT, entries))
    return FRAY_EXIT_USAGE;
  if (audited && skips_audit)
    fray_lab_refuse (&lab, _ ("give either --audit or --no-audit"));
  if (lab.error || !fray_lab_begin_with (&lab, NULL, FRAY_USUAL_OVERVIEW_BATTLES))
    return fray_lab_end (&lab, NULL);
  g_autoptr (FrayRules) earlier = earlier_file ? open_earlier (&lab, earlier_file) : NULL;
  if (lab.error)
    return fray_lab_end (&lab, NULL);

  g_autofree char *arguments = spell_pack_arguments (cli);
  g_autofree char *earlier_name = earlier_file ? g_filename_display_basename (earlier_file) : NULL;
  FrayReportOptions options = { arguments, !lab.seed,   skips_audit, (const char **) audited,
                                earlier,   earlier_name };
  g_autofree char *page = fray_html_report_new (lab.rules, &lab.simulation, &options, NULL, &lab.error);
  if (!page)
    return fray_lab_end (&lab, NULL);
  fray_lab_stop_progress (&lab);
  return fray_cli_write (cli, page, strlen (page));
}
