/* The command that lists a pack's recipes, shows the form of one, or applies it. */
#include "base/fray-error.h"
#include "cli/fray-cli.h"
#include "kit/fray-recipe.h"

#define MOST_OPTIONS_SHOWN 8

static void
describe_recipe (GString *text, const FrayValue *recipe)
{
  const char *id = fray_value_get_string (recipe, "id");
  const char *description = fray_value_text (fray_value_get (recipe, "description"), NULL);

  g_string_append_printf (text, "%s  (%s)\n", id ? id : "?", fray_value_name (recipe));
  if (description)
    g_string_append_printf (text, "    %s\n", description);
}

static FrayExit
list_recipes (FrayValue *recipes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  FRAY_VALUE_EACH (recipe, recipes)
    describe_recipe (text, recipe);
  if (text->len == 0)
    fray_cli_say ("fray-cli: %s", _ ("this pack has no recipes"));
  return fray_cli_print (text->str);
}

/* A line such as "  who=knight  (Fighter): knight, mage, cleric". */
static void
describe_input (GString *text, FrayValue *pack, const FrayValue *input)
{
  g_autoptr (FrayValue) usual = fray_recipe_input_default (pack, input);
  g_autoptr (FrayValue) options = fray_recipe_input_options (pack, input);
  const char *id = fray_value_get_string (input, "id");
  const char *shown = fray_value_text (usual, NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (usual && !shown)
    shown = fray_number_format (fray_value_number (usual, 0), digits);
  g_string_append_printf (text, "  %s=%s  (%s)", id ? id : "?", shown ? shown : "", fray_value_name (input));
  for (guint i = 0; i < MIN (fray_value_length (options), MOST_OPTIONS_SHOWN); i++)
    g_string_append_printf (text, "%s%s", i == 0 ? ": " : ", ",
                            fray_value_get_string (fray_value_at (options, i), "id"));
  g_string_append (text, fray_value_length (options) > MOST_OPTIONS_SHOWN ? ", …\n" : "\n");
}

static FrayExit
show_form (FrayValue *pack, const FrayValue *recipe)
{
  g_autoptr (GString) text = g_string_new (NULL);

  describe_recipe (text, recipe);
  FRAY_VALUE_EACH (input, fray_value_get (recipe, "inputs"))
    describe_input (text, pack, input);
  return fray_cli_print (text->str);
}

static FrayValue *
find_recipe (FrayValue *recipes, const char *id, GError **error)
{
  FrayValue *found = fray_value_find (recipes, id);
  g_autoptr (GString) all = g_string_new (NULL);

  if (found)
    return found;
  FRAY_VALUE_EACH (recipe, recipes)
    if (fray_value_get_string (recipe, "id"))
      g_string_append_printf (all, "%s%s", all->len > 0 ? ", " : "", fray_value_get_string (recipe, "id"));
  if (all->len > 0)
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("there is no recipe “%s”; the pack has: %s"), id,
                 all->str);
  else
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_UNKNOWN, _ ("this pack has no recipes"));
  return NULL;
}

/* "who=" leaves an input empty. */
static FrayValue *
read_answers (char **arguments, GError **error)
{
  g_autoptr (FrayValue) answers = fray_value_new_map ();

  for (; *arguments; arguments++) {
    g_autofree char *argument = g_utf8_make_valid (*arguments, -1);
    g_auto (GStrv) parts = g_strsplit (argument, "=", 2);
    if (g_strv_length (parts) != 2) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("write an answer as INPUT=VALUE, not as “%s”"), argument);
      return NULL;
    }
    fray_value_put (answers, parts[0], *parts[1] ? fray_value_new_string (parts[1]) : fray_value_new_null ());
  }
  return g_steal_pointer (&answers);
}

static FrayExit
apply_recipe (const FrayCli *cli, FrayValue *pack, FrayValue *recipe)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) added = NULL;
  g_autoptr (FrayValue) answers = read_answers (cli->arguments + 3, &error);
  g_autoptr (FrayValue) changed = answers ? fray_recipe_apply (pack, recipe, answers, &added, &error) : NULL;

  if (!changed)
    return fray_cli_fail (error);

  FrayExit status = cli->output ? fray_cli_save_pack (cli, cli->output, changed) : FRAY_EXIT_DONE;
  for (char **path = added; status == FRAY_EXIT_DONE && *path; path++) {
    if (cli->output)
      fray_cli_say (_ ("Added %s"), *path);
    else
      fray_cli_say (_ ("With --output, this adds %s"), *path);
  }
  return status;
}

FrayExit
fray_cli_recipe (FrayCli *cli)
{
  g_autoptr (GError) error = NULL;

  if (!fray_cli_parse (cli, NULL))
    return FRAY_EXIT_USAGE;
  g_autoptr (FrayFile) file = fray_cli_open_pack (cli, cli->arguments[1], &error);
  if (!file)
    return fray_cli_fail (error);

  FrayValue *pack = fray_cli_pack_to_edit (cli);
  FrayValue *recipes = fray_value_get (pack, "recipes");
  if (!cli->arguments[2] && !cli->output)
    return list_recipes (recipes);

  FrayValue *recipe = find_recipe (recipes, cli->arguments[2] ? cli->arguments[2] : "", &error);
  if (!recipe)
    return fray_cli_fail (error);
  if (!cli->arguments[3] && !cli->output)
    return show_form (pack, recipe);
  return apply_recipe (cli, pack, recipe);
}
