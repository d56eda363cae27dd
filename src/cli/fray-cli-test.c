/* The command that runs a pack's test rows, and its reports: TAP, JUnit and JSON. */
#include "balance/fray-lab.h"
#include "base/fray-error.h"
#include "cli/fray-cli.h"

static char *
as_tap (FrayValue *result)
{
  GString *text = g_string_new ("TAP version 13\n");

  g_string_append_printf (text, "1..%u\n", fray_value_length (fray_value_get (result, "tests")));
  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    const char *message = fray_value_get_string (test, "message");
    g_auto (GStrv) lines = g_strsplit (message ? message : "", "\n", -1);
    g_string_append_printf (text, "%s %u - %s\n", message ? "not ok" : "ok", test_index + 1,
                            fray_value_get_string (test, "id"));
    for (guint i = 0; lines[i]; i++)
      g_string_append_printf (text, "# %s\n", lines[i]);
  }
  g_string_append_printf (text, _ ("# %.0f passed, %.0f failed\n"),
                          fray_value_get_number (result, "passed", 0),
                          fray_value_get_number (result, "failed", 0));
  return g_string_free (text, FALSE);
}

/* XML 1.0 has no way at all to write most control characters, U+FFFE or U+FFFF. */
static char *
escape_xml (const char *text)
{
  g_autoptr (GString) plain = g_string_new (NULL);

  for (const char *at = text; *at; at = g_utf8_next_char (at)) {
    gunichar letter = g_utf8_get_char (at);
    if (letter == 0xFFFE || letter == 0xFFFF)
      letter = 0xFFFD;
    else if (g_unichar_iscntrl (letter) && letter != '\n')
      letter = ' ';
    g_string_append_unichar (plain, letter);
  }
  return g_markup_escape_text (plain->str, -1);
}

static char *
as_junit (FrayValue *result)
{
  GString *text = g_string_new ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  g_autofree char *pack = escape_xml (fray_value_get_string (result, "pack"));

  g_string_append_printf (text, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%.0f\" errors=\"0\">\n",
                          pack, fray_value_length (fray_value_get (result, "tests")),
                          fray_value_get_number (result, "failed", 0));
  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    g_autofree char *message =
      fray_value_get (test, "message") ? escape_xml (fray_value_get_string (test, "message")) : NULL;
    g_string_append_printf (text, "    <testcase classname=\"%s\" name=\"%s\"", pack,
                            fray_value_get_string (test, "id"));
    if (message)
      g_string_append_printf (text, ">\n      <failure message=\"%.*s\">%s</failure>\n    </testcase>\n",
                              (int) strcspn (message, "\n"), message, message);
    else
      g_string_append (text, "/>\n");
  }
  return g_string_free (g_string_append (text, "  </testsuite>\n</testsuites>\n"), FALSE);
}

static FrayValue *
run_tests (FrayRules *rules, const char *const *wanted, GError **error)
{
  FrayValue *pack = fray_rules_get_pack (rules), *rows = fray_value_get (pack, "tests");
  g_autoptr (FrayValue) tests = fray_value_new_list ();
  guint failed = 0;

  for (guint i = 0; wanted[i]; i++) {
    if (fray_value_find (rows, wanted[i]))
      continue;
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("the pack has no test “%s”"), wanted[i]);
    return NULL;
  }
  FRAY_VALUE_EACH (row, rows) {
    const char *id = fray_value_get_string (row, "id");
    g_autoptr (GError) failure = NULL;
    if (wanted[0] && !g_strv_contains (wanted, id))
      continue;
    FrayValue *test = fray_value_append (tests, fray_value_new_map ());
    fray_value_add_string (test, "id", id);
    gboolean passed = fray_test_run (rules, id, 0, NULL, &failure);
    fray_value_add (test, "ok", fray_value_new_bool (passed));
    fray_value_add_string (test, "message", failure ? failure->message : NULL);
    failed += failure != NULL;
  }
  FrayValue *result = fray_value_new_map ();
  fray_value_add_string (result, "pack", fray_value_get_string (pack, "id"));
  fray_value_add_number (result, "passed", fray_value_length (tests) - failed);
  fray_value_add_number (result, "failed", failed);
  fray_value_add (result, "tests", g_steal_pointer (&tests));
  return result;
}

static const char *
default_format (const FrayCli *cli)
{
  if (cli->json || fray_cli_output_ends_in (cli, ".json"))
    return "json";
  return fray_cli_output_ends_in (cli, ".xml") ? "junit" : "tap";
}

FrayExit
fray_cli_test (FrayCli *cli)
{
  g_autofree char *format = NULL;
  const GOptionEntry options[] = {
    { "format", 0, 0, G_OPTION_ARG_STRING, &format, N_ ("The report’s form; tap when left out"),
      "tap|junit|json" },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  if (!format)
    format = g_strdup (default_format (cli));
  gboolean junit = strcmp (format, "junit") == 0, json = strcmp (format, "json") == 0;
  if (cli->json && !json)
    g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--json does not go with --format %s"),
                 format);
  else if (!json && !junit && strcmp (format, "tap") != 0)
    g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--format takes tap, junit or json, not “%s”"), format);
  g_autoptr (FrayFile) pack = error ? NULL : fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRules) rules = pack ? fray_cli_check (pack, &error) : NULL;
  g_autoptr (FrayValue) result = rules ? run_tests (rules, (const char **) cli->arguments + 2, &error) : NULL;
  if (!result)
    return fray_cli_fail (error);

  gboolean none = fray_value_length (fray_value_get (result, "tests")) == 0;
  if (none)
    fray_cli_say ("%s", _ ("the pack has no tests, so nothing was checked"));
  g_autofree char *text = junit ? as_junit (result) : as_tap (result);
  FrayExit status = json ? fray_cli_write_json (cli, result) : fray_cli_write_text (cli, text);
  if (status == FRAY_EXIT_DONE && (none || fray_value_get_number (result, "failed", 0) > 0))
    return FRAY_EXIT_NO;
  return status;
}
