/* What all commands share: their options, opening and checking a pack, and the exit code for an error. */
#include "cli/fray-cli.h"

#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"
#include "syntax/fray-upgrade.h"

FrayExit
fray_cli_fail (const GError *error)
{
  gboolean answer_is_no =
    error->domain == FRAY_ERROR && (error->code == FRAY_ERROR_RULE || error->code == FRAY_ERROR_REFUSED ||
                                    error->code == FRAY_ERROR_DIFFERS);
  fray_cli_say ("fray-cli: %s", error->message);
  return answer_is_no ? FRAY_EXIT_NO : FRAY_EXIT_USAGE;
}

gboolean
fray_cli_parse (FrayCli *cli, const GOptionEntry *options)
{
  const FrayCommand *command = cli->command;
  const struct {
    guint needs;
    GOptionEntry entry;
  } shared[] = {
    { FRAY_TAKES_SET,
      { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &cli->sets,
        N_ ("Change the pack for this command; may be repeated"), N_ ("PATH=VALUE") } },
    { FRAY_TAKES_JSON, { "json", 0, 0, G_OPTION_ARG_NONE, &cli->json, N_ ("Print the result as JSON") } },
    { FRAY_TAKES_OUTPUT,
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &cli->output,
        N_ ("Write to this file; “-” is standard output"), N_ ("FILE") } },
    { FRAY_TAKES_OUTPUT,
      { "force", 0, 0, G_OPTION_ARG_NONE, &cli->force, N_ ("Replace the file even if it holds a pack") } },
  };
  g_autofree char *name = g_strconcat ("fray-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (_ (command->usage));
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (command->summary));
  if (options)
    g_option_context_add_main_entries (context, options, textdomain (NULL));
  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (command->takes & shared[i].needs)
      g_option_context_add_main_entries (context, (GOptionEntry[]){ shared[i].entry, { NULL } },
                                         textdomain (NULL));
  if (g_option_context_parse_strv (context, &cli->arguments, &error)) {
    guint count = g_strv_length (cli->arguments) - 1;
    gboolean lacks_output = !cli->output && (command->takes & FRAY_NEEDS_OUTPUT) == FRAY_NEEDS_OUTPUT;
    if (count < command->fewest || count > command->most || lacks_output)
      g_set_error (&error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("this command is written: %s %s"), name,
                   _ (command->usage));
    else if (fray_cli_check_output (cli, &error))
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

  if (!file)
    return NULL;
  if (!g_hash_table_contains (cli->packs_read, name))
    g_hash_table_insert (cli->packs_read, g_strdup (name), fray_file_copy (file));
  return fray_cli_apply_sets (cli, &file->root, error) ? g_steal_pointer (&file) : NULL;
}

void
fray_cli_upgrade (FrayFile *pack)
{
  g_autoptr (FrayValue) as_read = pack->root;

  pack->root = fray_pack_upgrade (as_read, &pack->comments);
}

FrayFile *
fray_cli_source (const FrayCli *cli)
{
  FrayFile *source = g_hash_table_lookup (cli->packs_read, cli->arguments[1]);

  fray_cli_upgrade (source);
  return source;
}

FrayValue *
fray_cli_pack_to_edit (const FrayCli *cli)
{
  if (cli->sets)
    fray_cli_say ("fray-cli: %s", _ ("what --set changes is left out of the pack that is written"));
  return fray_cli_source (cli)->root;
}

FrayRules *
fray_cli_check (const FrayFile *pack, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack->root);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  guint errors = fray_problems_count_errors (problems);

  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], pack->name);
    fray_cli_say ("%s", line);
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
