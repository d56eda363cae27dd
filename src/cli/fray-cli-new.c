/* The command that copies a pack. Making a changed copy is its job, so it alone writes what --set changes. */
#include "cli/fray-cli.h"

FrayExit
fray_cli_new (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  if (!pack)
    return fray_cli_fail (error);

  g_autoptr (FrayValue) copy = fray_value_ref (fray_cli_source (cli)->root);
  if (!fray_cli_apply_sets (cli, &copy, &error))
    return fray_cli_fail (error);
  return fray_cli_save_pack (cli, cli->output, copy);
}
