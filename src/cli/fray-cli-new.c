/* The command that copies a pack. Making a changed copy is its job, so it alone writes what --set changes. */
#include "cli/fray-cli.h"
#include "kit/fray-kit.h"

/* A kit leaves content out. So unlike a copy, it replaces its own pack only with --force. */
static FrayExit
write_kit (const FrayCli *cli, FrayValue *pack)
{
  const FrayFile *source = fray_cli_source (cli);
  g_autoptr (FrayValue) kit = fray_kit_new (pack);
  g_autoptr (FrayComments) comments = fray_comments_carry (source->comments, source->root, kit);
  g_autofree char *text = fray_file_pack_text_with_comments (kit, comments);

  return fray_cli_write (cli, text, strlen (text));
}

FrayExit
fray_cli_new (FrayCli *cli)
{
  gboolean wants_kit = FALSE;
  const GOptionEntry options[] = {
    { "kit", 0, 0, G_OPTION_ARG_NONE, &wants_kit,
      N_ ("Take only the battle system, with the least content that plays"), NULL },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  if (!pack)
    return fray_cli_fail (error);

  g_autoptr (FrayValue) copy = fray_value_ref (fray_cli_source (cli)->root);
  if (!fray_cli_apply_sets (cli, &copy, &error))
    return fray_cli_fail (error);
  return wants_kit ? write_kit (cli, copy) : fray_cli_save_pack (cli, cli->output, copy);
}
