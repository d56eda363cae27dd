/* Importing an RPG Maker project, which `convert` does for a folder, and writing numbers back into it. */
#include "cli/fray-cli.h"
#include "formats/rpgmaker/fray-rpg-import.h"
#include "formats/rpgmaker/fray-rpg-pictures.h"
#include "formats/rpgmaker/fray-rpg-write-back.h"

/* The pack at the output, if that was imported and so is to be brought up to date. */
static FrayFile *
open_earlier_import (const FrayCli *cli)
{
  if (cli->force || !g_file_test (cli->output, G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_autoptr (FrayFile) earlier = fray_file_open (cli->output, FRAY_FILE_PACK, NULL, NULL);
  return earlier && fray_rpg_is_imported (earlier->root) ? g_steal_pointer (&earlier) : NULL;
}

static gboolean
check_is_outside_data (const FrayRpgProject *project, GFile *output, GError **error)
{
  g_autofree char *name = g_file_get_basename (output);
  g_autoptr (GFile) in_data = g_file_new_build_filename (project->data_folder, name, NULL);

  if (!g_file_equal (output, in_data) || g_str_has_suffix (name, FRAY_PACK_SUFFIX))
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("%s: this command reads the file, so it will not replace it; give --output another name"),
               name);
  return FALSE;
}

FrayExit
fray_cli_import_project (const FrayCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) output = g_file_new_for_path (cli->output);
  g_autoptr (FrayRpgProject) project = fray_rpg_project_open (cli->arguments[1], &error);

  if (!project || !check_is_outside_data (project, output, &error))
    return fray_cli_fail (error);
  g_autoptr (FrayFile) earlier = open_earlier_import (cli);
  g_autoptr (FrayValue) replaced = fray_value_new_list ();
  g_autoptr (FrayValue) pack =
    earlier ? fray_rpg_import_again (project, earlier->root, replaced, &error) : fray_rpg_import (project);
  if (!pack) {
    fray_cli_fail (error);
    fray_cli_say (_ ("%s already holds a pack; give another name, or --force to replace it"), cli->output);
    return FRAY_EXIT_USAGE;
  }

  g_autoptr (FrayComments) comments =
    earlier ? fray_comments_carry (earlier->comments, earlier->root, pack) : NULL;
  g_autofree char *text = fray_file_pack_text_with_comments (pack, comments);
  if (!fray_cli_write_file (&(FrayCli){ .force = cli->force || earlier }, cli->output, text, strlen (text),
                            &error))
    return fray_cli_fail (error);
  g_autofree char *report = fray_rpg_describe_import (pack, replaced);
  fray_cli_say ("%s", report);
  if (g_file_test (cli->output, G_FILE_TEST_IS_REGULAR) &&
      !fray_rpg_copy_pictures (project->folder, pack, output, &error))
    return fray_cli_fail (error);
  return FRAY_EXIT_DONE;
}

/* The project and the pack's record of it change together, or neither does. */
static FrayExit
carry_out (const FrayCli *cli, FrayRpgPlan *plan)
{
  g_autoptr (GError) error = NULL;

  if (!fray_rpg_plan_write (plan, &error))
    return fray_cli_fail (error);
  if (plan->pack == fray_cli_source (cli)->root)
    return FRAY_EXIT_DONE;
  if (fray_cli_save_pack (cli, cli->arguments[1], plan->pack) != FRAY_EXIT_DONE) {
    if (!fray_rpg_plan_undo (plan, &error))
      return fray_cli_fail (error);
    fray_cli_say ("fray-cli: %s", _ ("the pack could not be saved, so the project is left as it was"));
    return FRAY_EXIT_USAGE;
  }
  if (plan->backup)
    fray_cli_say (_ ("Written. The old files are in %s."), plan->backup);
  return FRAY_EXIT_DONE;
}

FrayExit
fray_cli_write_back (FrayCli *cli)
{
  gboolean is_dry_run = FALSE;
  const GOptionEntry options[] = {
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &is_dry_run, N_ ("List what would change, and write nothing"),
      NULL },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, options))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) file = fray_cli_open_pack (cli, cli->arguments[1], &error);
  g_autoptr (FrayRpgPlan) plan =
    file ? fray_rpg_plan_new (fray_cli_source (cli)->root, cli->arguments[2], &error) : NULL;
  if (!plan)
    return fray_cli_fail (error);

  g_autofree char *preview = fray_rpg_plan_describe (plan);
  if (fray_cli_print (preview) != FRAY_EXIT_DONE)
    return FRAY_EXIT_USAGE;
  gboolean has_conflicts = fray_value_length (plan->conflicts) > 0;
  if (!has_conflicts && fray_value_length (plan->changes) > 0)
    fray_cli_say (
      "%s", _ ("Close the project in RPG Maker first: its editor would save the old numbers over these."));
  if (is_dry_run)
    return has_conflicts ? FRAY_EXIT_NO : FRAY_EXIT_DONE;
  return carry_out (cli, plan);
}
