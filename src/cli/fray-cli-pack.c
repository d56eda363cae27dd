/* The check command, for a pack or a replay. */
#include "cli/fray-cli.h"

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

FrayExit
fray_cli_check_pack (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) pack = fray_cli_open_pack (cli, cli->arguments[1], &error);
  if (!pack)
    return fray_cli_fail (error);

  g_autoptr (FrayRules) rules = fray_rules_new (pack->root);
  const GPtrArray *problems = fray_rules_get_problems (rules);
  guint errors = fray_problems_count_errors (problems);
  g_autoptr (FrayValue) json = cli->json ? problems_as_json (problems, errors) : NULL;
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *line = fray_problem_describe (problems->pdata[i], pack->name);
    g_string_append_printf (text, "%s\n", line);
  }
  if (problems->len == 0)
    g_string_append_printf (text, _ ("%s: no problems\n"), pack->name);
  FrayExit status = json ? fray_cli_write_json (cli, json) : fray_cli_write_text (cli, text->str);
  return status == FRAY_EXIT_DONE && errors > 0 ? FRAY_EXIT_NO : status;
}
