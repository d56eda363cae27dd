/* The command that makes a replay of another program's log. */
#include "cli/fray-cli.h"
#include "formats/showdown/fray-showdown.h"

FrayExit
fray_cli_convert (FrayCli *cli)
{
  const GOptionEntry options[] = { FRAY_NO_PACK_OPTION (cli), { NULL } };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) file = fray_showdown_open (cli->arguments[1], FRAY_FILE_REPLAY, NULL, &error);
  return file ? fray_cli_write_replay (cli, file->root) : fray_cli_fail (error);
}
