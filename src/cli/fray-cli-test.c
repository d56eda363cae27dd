/* The command that runs a pack's test rows, or marks many packs by the tests of another. */
#include "balance/fray-marking.h"
#include "base/fray-error.h"
#include "cli/fray-cli-test-reports.h"
#include "cli/fray-cli.h"
#include "formats/sheets/fray-marking-sheet.h"

#define MOST_SECONDS 86400

static const char *
default_format (const FrayCli *cli, gboolean marks)
{
  if (cli->json || fray_cli_output_ends_in (cli, ".json"))
    return "json";
  if (fray_cli_output_ends_in (cli, ".xml"))
    return "junit";
  if (!marks)
    return "tap";
  return fray_cli_output_ends_in (cli, ".csv") ? "csv" : "text";
}

static gboolean
check_format (const FrayCli *cli, const char *format, gboolean marks, GError **error)
{
  const char *const formats[] = { "text", "json", "junit", marks ? "csv" : "tap", NULL };

  if (cli->json && !g_str_equal (format, "json"))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--json does not go with --format %s"),
                 format);
  else if (g_strv_contains (formats, format))
    return TRUE;
  else if (marks)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("with --tests, --format takes text, csv, json or junit, not “%s”"), format);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--format takes tap, text, json or junit, not “%s”"), format);
  return FALSE;
}

/* Takes @text. */
static FrayExit
write_report (const FrayCli *cli, char *text)
{
  g_autofree char *report = text;

  return fray_cli_write_text (cli, report);
}

static FrayExit
write_result (const FrayCli *cli, FrayValue *result, const char *format)
{
  if (g_str_equal (format, "json"))
    return fray_cli_write_json (cli, result);
  if (g_str_equal (format, "junit"))
    return write_report (cli, fray_cli_result_as_junit (result));
  if (g_str_equal (format, "text"))
    return write_report (cli, fray_cli_result_as_text (result));
  return write_report (cli, fray_cli_result_as_tap (result));
}

static FrayExit
write_marking (const FrayCli *cli, FrayValue *marking, const char *format)
{
  if (g_str_equal (format, "json"))
    return fray_cli_write_json (cli, marking);
  if (g_str_equal (format, "junit"))
    return write_report (cli, fray_cli_marking_as_junit (marking));
  if (g_str_equal (format, "text"))
    return write_report (cli, fray_cli_marking_as_text (marking));

  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) sheet = fray_marking_write_sheet (marking, FRAY_SHEET_CSV, &error);
  if (!sheet)
    return fray_cli_fail (error);
  return fray_cli_write (cli, g_bytes_get_data (sheet, NULL), g_bytes_get_size (sheet));
}

static FrayExit
run_own_tests (const FrayCli *cli, const char *format, const FrayTestLimits *limits)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  g_autoptr (FrayValue) result =
    rules ? fray_tests_run (rules, (const char **) cli->arguments + 2, limits, &error) : NULL;

  if (!result)
    return fray_cli_fail (error);

  gboolean none = fray_value_length (fray_value_get (result, "tests")) == 0;
  if (none)
    fray_cli_say ("%s", _ ("the pack has no tests, so nothing was checked"));

  FrayExit status = write_result (cli, result, format);
  if (status == FRAY_EXIT_DONE && (none || fray_value_get_number (result, "failed", 0) > 0))
    return FRAY_EXIT_NO;
  return status;
}

static FrayValue *
mark_pack (const FrayCli *cli, FrayValue *teacher, const char *name, const FrayTestLimits *limits)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) pack = fray_file_open (name, FRAY_FILE_PACK, NULL, &error);
  gboolean is_read = pack && fray_cli_apply_sets (cli, &pack->root, &error);

  return fray_marking_mark (teacher, name, is_read ? pack->root : NULL, error, limits);
}

static FrayExit
mark_packs (const FrayCli *cli, const char *tests, const char *format, const FrayTestLimits *limits)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayFile) teacher = fray_file_open (tests, FRAY_FILE_PACK, NULL, &error);

  if (teacher && !fray_marking_check_tests (teacher->root, &error))
    g_prefix_error (&error, "%s: ", teacher->name);
  if (error || !teacher)
    return fray_cli_fail (error);

  g_autoptr (FrayValue) marked = fray_value_new_list ();
  for (char **name = cli->arguments + 1; *name; name++)
    fray_value_append (marked, mark_pack (cli, teacher->root, *name, limits));

  g_autoptr (FrayValue) marking = fray_marking_join (teacher->root, marked);
  FrayExit status = write_marking (cli, marking, format);
  return status == FRAY_EXIT_DONE && fray_value_get_number (marking, "failed", 0) > 0 ? FRAY_EXIT_NO : status;
}

FrayExit
fray_cli_test (FrayCli *cli)
{
  g_autofree char *format = NULL;
  g_autofree char *tests = NULL;
  g_autofree char *time_limit = NULL;
  const GOptionEntry options[] = {
    { "tests", 0, 0, G_OPTION_ARG_FILENAME, &tests,
      N_ ("Take every argument as a pack, and mark each by the tests of this one"), N_ ("FILE") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &format,
      N_ ("The report’s form; tap when left out, or text with --tests"), "tap|text|csv|json|junit" },
    { "time-limit", 0, 0, G_OPTION_ARG_STRING, &time_limit,
      N_ ("Fail a test that takes longer; 10 with --tests, and 0 is no limit"), N_ ("SECONDS") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (!format)
    format = g_strdup (default_format (cli, tests != NULL));

  guint64 seconds = tests ? FRAY_MARKING_SECONDS : 0;
  if (!check_format (cli, format, tests != NULL, &error) ||
      !fray_cli_number ("--time-limit", time_limit, 0, MOST_SECONDS, &seconds, &error))
    return fray_cli_fail (error);

  FrayTestLimits limits = { .seconds = (guint) seconds };
  return tests ? mark_packs (cli, tests, format, &limits) : run_own_tests (cli, format, &limits);
}
