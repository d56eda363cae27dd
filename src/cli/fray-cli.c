#include "cli/fray-cli.h"

#include "model/fray-error.h"
#include "model/fray-json.h"
#include "model/fray-path.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

FrayExit
fray_cli_fail (const GError *error)
{
  gboolean no =
    error->domain == FRAY_ERROR && (error->code == FRAY_ERROR_RULE || error->code == FRAY_ERROR_REFUSED ||
                                    error->code == FRAY_ERROR_DIFFERS);
  (void) fprintf (stderr, "fray-cli: %s\n", error->message);
  return no ? FRAY_EXIT_NO : FRAY_EXIT_USAGE;
}

/* One slip of the shell's completion would otherwise replace a pack with its replay or report. */
static gboolean
check_output (const FrayCli *cli, GError **error)
{
  GStatBuf output, input;

  if (!cli->output || strcmp (cli->output, "-") == 0 || g_stat (cli->output, &output) != 0 ||
      !S_ISREG (output.st_mode))
    return TRUE;
  for (guint i = cli->command->takes & FRAY_WRITES_PACK ? 2 : 1; cli->arguments[i]; i++) {
    gboolean is_id = i == 2 && cli->command->fewest >= 2;
    if (is_id || g_stat (cli->arguments[i], &input) != 0 || input.st_dev != output.st_dev ||
        input.st_ino != output.st_ino)
      continue;
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("%s: this command reads the file, so it will not replace it; give --output another name"),
                 cli->arguments[i]);
    return FALSE;
  }
  return TRUE;
}

gboolean
fray_cli_parse (FrayCli *cli, const GOptionEntry *options)
{
  const FrayCommand *command = cli->command;
  const GOptionEntry shared[] = {
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &cli->sets,
      N_ ("Change the pack for this command; may be repeated"), N_ ("PATH=VALUE") },
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print the result as JSON"), NULL },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &cli->output,
      N_ ("Write to this file; “-” is standard output"), N_ ("FILE") },
  };
  g_autofree char *name = g_strconcat ("fray-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->usage));
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  if (options)
    g_option_context_add_main_entries (context, options, textdomain (NULL));
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (command->takes & (1U << i))
      g_option_context_add_main_entries (context, (GOptionEntry[]){ shared[i], { NULL } }, textdomain (NULL));
  if (g_option_context_parse_strv (context, &cli->arguments, &error)) {
    guint count = g_strv_length (cli->arguments) - 1;
    if (count < command->fewest || count > command->most ||
        (!cli->output && (command->takes & FRAY_NEEDS_OUTPUT) == FRAY_NEEDS_OUTPUT))
      g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("this command is written: %s %s"), name,
                   _ (command->usage));
    else if (check_output (cli, &error))
      return TRUE;
  }
  fray_cli_fail (error);
  return FALSE;
}

gboolean
fray_cli_number (const char *option, const char *text, guint64 least, guint64 most, guint64 *number,
                 GError **error)
{
  if (!text || g_ascii_string_to_unsigned (text, 10, least, most, number, NULL))
    return TRUE;
  g_autofree char *range = g_strdup_printf ("%" G_GUINT64_FORMAT "–%" G_GUINT64_FORMAT, least, most);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s takes a whole number in %s, not “%s”"),
               option, range, text);
  return FALSE;
}

gboolean
fray_cli_apply_sets (const FrayCli *cli, FrayValue **pack, GError **error)
{
  for (guint i = 0; cli->sets && cli->sets[i]; i++) {
    FrayValue *changed = fray_path_assign (*pack, cli->sets[i], error);
    if (!changed)
      return FALSE;
    fray_value_unref (*pack);
    *pack = changed;
  }
  return TRUE;
}

FrayFile *
fray_cli_open_pack (const FrayCli *cli, const char *name, GError **error)
{
  g_autoptr (FrayFile) file = fray_file_open (name, FRAY_FILE_PACK, NULL, error);
  return file && fray_cli_apply_sets (cli, &file->root, error) ? g_steal_pointer (&file) : NULL;
}

FrayRules *
fray_cli_check (const FrayFile *pack, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack->root);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  guint errors = fray_problems_count_errors (problems);

  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], pack->name);
    (void) fprintf (stderr, "%s\n", line);
  }
  if (errors == 0)
    return g_steal_pointer (&rules);
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK,
               ngettext ("%s has %u error, so it cannot run", "%s has %u errors, so it cannot run", errors),
               pack->name, errors);
  return NULL;
}

gboolean
fray_cli_output_ends_in (const FrayCli *cli, const char *ending)
{
  g_autofree char *name = g_ascii_strdown (cli->output ? cli->output : "", -1);
  return g_str_has_suffix (name, ending);
}

FrayExit
fray_cli_write (const FrayCli *cli, const char *data, gsize length)
{
  g_autoptr (GError) error = NULL;

  if (cli->output && strcmp (cli->output, "-") != 0) {
    g_autoptr (GFile) file = g_file_new_for_path (cli->output);
    fray_file_replace (file, data, length, &error);
  } else if (fwrite (data, 1, length, stdout) != length || fflush (stdout) != 0 || ferror (stdout)) {
    g_set_error (&error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot write the output: %s"),
                 g_strerror (errno));
  }
  return error ? fray_cli_fail (error) : FRAY_EXIT_DONE;
}

FrayExit
fray_cli_write_text (const FrayCli *cli, const char *text)
{
  return fray_cli_write (cli, text, strlen (text));
}

FrayExit
fray_cli_write_json (const FrayCli *cli, const FrayValue *value)
{
  g_autofree char *text = fray_json_write (value);
  return fray_cli_write_text (cli, text);
}
