/* Writes the results of tests as TAP, as JUnit, and as a list of rules for people. */
#include "cli/fray-cli-test-reports.h"

#include "balance/fray-marking.h"

#include <glib/gi18n.h>

/* Each line of @lines, which may be NULL, after @margin. */
static void
append_lines (GString *text, const char *margin, const char *lines)
{
  g_auto (GStrv) each = g_strsplit (lines ? lines : "", "\n", -1);

  for (guint i = 0; each[i]; i++)
    g_string_append_printf (text, "%s%s\n", margin, each[i]);
}

/* Ends the line that @text has come to with @words. */
static void
end_line (GString *text, const char *words)
{
  g_autofree char *flat = g_strdelimit (g_strdup (words), "\r\n", ' ');

  g_string_append_c (g_string_append (text, flat), '\n');
}

char *
fray_cli_result_as_tap (FrayValue *result)
{
  GString *text = g_string_new ("TAP version 13\n");

  g_string_append_printf (text, "1..%u\n", fray_value_length (fray_value_get (result, "tests")));
  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    g_string_append_printf (text, "%s %u - %s\n", fray_value_get_bool (test, "ok") ? "ok" : "not ok",
                            test_index + 1, fray_value_get_string (test, "id"));
    append_lines (text, "# ", fray_value_text (fray_value_get (test, "description"), NULL));
    append_lines (text, "# ", fray_value_get_string (test, "message"));
  }
  g_string_append_printf (text, _ ("# %.0f passed, %.0f failed\n"),
                          fray_value_get_number (result, "passed", 0),
                          fray_value_get_number (result, "failed", 0));
  return g_string_free (text, FALSE);
}

char *
fray_cli_result_as_text (FrayValue *result)
{
  GString *text = g_string_new (NULL);

  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    g_string_append (text, fray_value_get_bool (test, "ok") ? "pass  " : "FAIL  ");
    end_line (text, fray_test_title (test));
    append_lines (text, "        ", fray_value_get_string (test, "message"));
  }
  g_string_append_printf (text, _ ("%u of %u pass"), (guint) fray_value_get_number (result, "passed", 0),
                          fray_value_length (fray_value_get (result, "tests")));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

/* A column for each test, under its number. The names come last, so that none can push a column aside. */
static void
append_table (GString *text, FrayValue *marking)
{
  guint n_tests = fray_value_length (fray_value_get (marking, "tests"));
  g_autofree char *widest = g_strdup_printf ("%u", n_tests);
  int digits = (int) strlen (widest);

  for (guint i = 0; i < n_tests; i++)
    g_string_append_printf (text, " %*u", digits, i + 1);
  g_string_append_c (text, '\n');
  FRAY_VALUE_EACH (pack, fray_value_get (marking, "packs")) {
    FRAY_VALUE_EACH (test, fray_value_get (pack, "tests"))
      g_string_append_printf (text, " %*s", digits, fray_value_get_bool (test, "ok") ? "." : "X");
    g_string_append_printf (text, "  %*.0f/%u  ", digits, fray_value_get_number (pack, "passed", 0), n_tests);
    end_line (text, fray_value_get_string (pack, "file"));
  }
}

static void
append_failures (GString *text, FrayValue *pack)
{
  end_line (g_string_append_c (text, '\n'), fray_value_get_string (pack, "file"));
  if (fray_value_get (pack, "error")) {
    g_string_append_printf (text, "  %s\n", _ ("The pack cannot run"));
    append_lines (text, "      ", fray_value_get_string (pack, "error"));
    return;
  }
  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests")) {
    if (fray_value_get_bool (test, "ok"))
      continue;
    g_string_append_printf (text, "  %u  ", test_index + 1);
    end_line (text, fray_test_title (test));
    append_lines (text, "      ", fray_value_get_string (test, "message"));
  }
}

char *
fray_cli_marking_as_text (FrayValue *marking)
{
  GString *text = g_string_new (NULL);

  FRAY_VALUE_EACH (test, fray_value_get (marking, "tests")) {
    g_string_append_printf (text, "%2u  ", test_index + 1);
    end_line (text, fray_test_title (test));
  }
  append_table (g_string_append_c (text, '\n'), marking);
  FRAY_VALUE_EACH (pack, fray_value_get (marking, "packs"))
    if (fray_value_get_number (pack, "failed", 0) > 0)
      append_failures (text, pack);
  g_string_append_printf (g_string_append_c (text, '\n'), _ ("Packs that pass every test: %.0f of %u"),
                          fray_value_get_number (marking, "passed", 0),
                          fray_value_length (fray_value_get (marking, "packs")));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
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

/* The cases are named by their ids, or @by_title. Those of a pack that cannot run are errors. */
static void
append_suite (GString *text, const char *name, FrayValue *result, gboolean by_title)
{
  g_autofree char *suite = escape_xml (name);
  gboolean is_broken = fray_value_get (result, "error") != NULL;
  double failed = fray_value_get_number (result, "failed", 0);
  const char *element = is_broken ? "error" : "failure";

  g_string_append_printf (text, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%.0f\" errors=\"%.0f\">\n",
                          suite, fray_value_length (fray_value_get (result, "tests")), is_broken ? 0 : failed,
                          is_broken ? failed : 0);
  FRAY_VALUE_EACH (test, fray_value_get (result, "tests")) {
    g_autofree char *title =
      escape_xml (by_title ? fray_test_title (test) : fray_value_get_string (test, "id"));
    g_autofree char *message =
      fray_value_get (test, "message") ? escape_xml (fray_value_get_string (test, "message")) : NULL;

    g_string_append_printf (text, "    <testcase classname=\"%s\" name=\"%s\"", suite, title);
    if (message)
      g_string_append_printf (text, ">\n      <%s message=\"%.*s\">%s</%s>\n    </testcase>\n", element,
                              (int) strcspn (message, "\n"), message, message, element);
    else
      g_string_append (text, "/>\n");
  }
  g_string_append (text, "  </testsuite>\n");
}

#define JUNIT_HEAD "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
#define JUNIT_FOOT "</testsuites>\n"

char *
fray_cli_result_as_junit (FrayValue *result)
{
  GString *text = g_string_new (JUNIT_HEAD);

  append_suite (text, fray_value_get_string (result, "pack"), result, FALSE);
  return g_string_free (g_string_append (text, JUNIT_FOOT), FALSE);
}

char *
fray_cli_marking_as_junit (FrayValue *marking)
{
  GString *text = g_string_new (JUNIT_HEAD);

  FRAY_VALUE_EACH (pack, fray_value_get (marking, "packs"))
    append_suite (text, fray_value_get_string (pack, "file"), pack, TRUE);
  return g_string_free (g_string_append (text, JUNIT_FOOT), FALSE);
}
