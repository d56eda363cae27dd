/* The check command, for a pack or a replay. */
#include "cli/fray-cli.h"
#include "files/fray-portrait.h"
#include "kit/fray-recipe.h"
#include "replay/fray-replay-check.h"

#define MOST_WARNINGS 10

static FrayValue *
problems_as_json (const GPtrArray *problems, guint errors)
{
  FrayValue *result = fray_value_new_map ();

  fray_value_add (result, "ok", fray_value_new_bool (errors == 0));
  fray_value_add_number (result, "errors", errors);
  fray_value_add_number (result, "warnings", problems->len - errors);
  FrayValue *list = fray_value_add (result, "problems", fray_value_new_list ());
  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    FrayValue *row = fray_value_append (list, fray_value_new_map ());
    fray_value_add_string (row, "severity", problem->is_error ? "error" : "warning");
    fray_value_add_string (row, "path", problem->path);
    if (problem->line > 0)
      fray_value_add_number (row, "line", problem->line);
    if (problem->column)
      fray_value_add_number (row, "column", problem->column);
    fray_value_add_string (row, "message", problem->message);
  }
  return result;
}

void
fray_cli_warn_of_replay (const FrayFile *file)
{
  g_autoptr (GPtrArray) problems = fray_replay_check (file->root, NULL, NULL);

  for (guint i = 0; i < MIN (problems->len, MOST_WARNINGS); i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], file->name);
    fray_cli_say ("%s", line);
  }
  if (problems->len > MOST_WARNINGS)
    fray_cli_say (_ ("%s: “fray-cli check” lists all %u problems"), file->name, problems->len);
}

static FrayExit
write_problems (const FrayCli *cli, const GPtrArray *problems, const char *name)
{
  guint errors = fray_problems_count_errors (problems);
  FrayExit status = FRAY_EXIT_DONE;

  if (cli->json) {
    g_autoptr (FrayValue) json = problems_as_json (problems, errors);
    status = fray_cli_write_json (cli, json);
  } else {
    g_autoptr (GString) text = g_string_new (NULL);
    for (guint i = 0; i < problems->len; i++) {
      g_autofree char *line = fray_problem_describe (problems->pdata[i], name);
      g_string_append_printf (text, "%s\n", line);
    }
    if (problems->len == 0)
      g_string_append_printf (text, _ ("%s: no problems\n"), name);
    status = fray_cli_write_text (cli, text->str);
  }
  return status == FRAY_EXIT_DONE && errors > 0 ? FRAY_EXIT_NO : status;
}

FrayExit
fray_cli_check_pack (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  /* Only a pack has anything for --set to change. */
  FrayFileKind wanted = cli->sets ? FRAY_FILE_PACK : FRAY_FILE_PACK | FRAY_FILE_REPLAY;
  g_autoptr (FrayFile) file = fray_file_open (cli->arguments[1], wanted, NULL, &error);
  if (!file || !fray_cli_apply_sets (cli, &file->root, &error))
    return fray_cli_fail (error);

  if (file->kind == FRAY_FILE_REPLAY) {
    g_autoptr (GPtrArray) problems = fray_replay_check (file->root, NULL, NULL);
    return write_problems (cli, problems, file->name);
  }
  g_autoptr (FrayRules) rules = fray_rules_new (file->root);
  g_autoptr (GFile) folder = file->file ? g_file_get_parent (file->file) : NULL;
  g_autoptr (GPtrArray) further = fray_problems_new ();
  g_autoptr (GPtrArray) problems = g_ptr_array_new ();

  fray_portraits_check (file->root, folder, further);
  fray_recipes_check (rules, further);
  g_ptr_array_extend (problems, (GPtrArray *) fray_rules_get_problems (rules), NULL, NULL);
  g_ptr_array_extend (problems, further, NULL, NULL);
  return write_problems (cli, problems, file->name);
}
