/* The lines of a recipe's form: what each offers, what it starts with, and which answers it takes. */
#include "kit/fray-recipe-private.h"

#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "schema/fray-recipe-tables.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean
has_type (const FrayValue *input, const char *type)
{
  return g_strcmp0 (fray_value_get_string (input, "type"), type) == 0;
}

FrayRecipeInputKind
fray_recipe_input_kind (const FrayValue *input)
{
  if (has_type (input, "number"))
    return FRAY_INPUT_NUMBER;
  if (has_type (input, "whole"))
    return FRAY_INPUT_WHOLE;
  return has_type (input, "text") ? FRAY_INPUT_TEXT : FRAY_INPUT_OPTION;
}

/* An id goes into steps, so it must be nothing but an id. */
static gboolean
is_on_offer (const FrayValue *row)
{
  return fray_id_is_valid (fray_value_get_string (row, "id")) && !fray_value_get_bool (row, "abstract") &&
         !fray_value_get_bool (row, "system");
}

FrayValue *
fray_recipe_find_subject (const FrayValue *recipe, const FrayShape *shape, const FrayValue *row)
{
  FRAY_VALUE_EACH (input, fray_value_get (recipe, "inputs")) {
    const char *table = has_type (input, "stage") ? "campaigns" : fray_recipe_input_table (input);
    if (table)
      return fray_schema_table (table) == shape && is_on_offer (row) ? input : NULL;
  }
  return NULL;
}

FrayValue *
fray_recipe_answer_for_subject (const FrayValue *input, const FrayValue *row)
{
  const char *id = fray_value_get_string (row, "id");
  guint stages = fray_value_length (fray_value_get (row, "stages"));

  if (!has_type (input, "stage"))
    return fray_value_new_string (id);
  if (stages < 2)
    return fray_value_new_null ();

  g_autofree char *last = g_strdup_printf ("%s.%u", id, stages);
  return fray_value_new_string (last);
}

/* A stage goes by its campaign and its number, as in "cave.2". Nothing lies before a campaign's first. */
static void
add_stages (FrayValue *options, FrayValue *pack, FrayValue *campaign, guint position)
{
  FRAY_VALUE_EACH (stage, fray_value_get (campaign, "stages")) {
    const char *encounter_id =
      fray_value_string (stage) ? fray_value_string (stage) : fray_value_get_string (stage, "encounter");
    FrayValue *encounter = fray_value_find (fray_value_get (pack, "encounters"), encounter_id);
    if (stage_index == 0 || !encounter || !fray_value_get_string (campaign, "id"))
      continue;

    g_autofree char *id = g_strdup_printf ("%s.%u", fray_value_get_string (campaign, "id"), stage_index + 1);
    g_autofree char *path = g_strdup_printf ("campaigns.#%u.stages.#%u", position, stage_index);
    /* Translators: a campaign, the number of one of its fights, and that fight's encounter. */
    g_autofree char *name = g_strdup_printf (_ ("%s, fight %u: %s"), fray_value_name (campaign),
                                             stage_index + 1, fray_value_name (encounter));
    FrayValue *option = fray_value_append (options, fray_value_new_map ());
    fray_value_add_string (option, "id", id);
    fray_value_add_string (option, "name", name);
    fray_value_add_string (option, "path", path);
  }
}

static void
add_choice_values (FrayValue *options, FrayValue *choice)
{
  FRAY_VALUE_EACH (value, fray_value_get (choice, "values")) {
    if (!fray_id_is_valid (fray_row_value_id (value)))
      continue;
    FrayValue *option = fray_value_append (options, fray_value_new_map ());
    fray_value_add_string (option, "id", fray_row_value_id (value));
    fray_value_add (option, "name", fray_value_ref (fray_value_get (value, "name")));
  }
}

FrayValue *
fray_recipe_input_options (FrayValue *pack, const FrayValue *input)
{
  FrayValue *options = fray_value_new_list ();

  if (has_type (input, "stage")) {
    FRAY_VALUE_EACH (campaign, fray_value_get (pack, "campaigns"))
      add_stages (options, pack, campaign, campaign_index);
  } else if (has_type (input, "choice")) {
    add_choice_values (
      options, fray_value_find (fray_value_get (pack, "choices"), fray_value_get_string (input, "choice")));
  } else if (fray_recipe_input_table (input)) {
    FRAY_VALUE_EACH (row, fray_value_get (pack, fray_recipe_input_table (input)))
      if (is_on_offer (row))
        fray_value_append (options, fray_value_ref (row));
  }
  return options;
}

/* The id of the option that suits best. A `default` is only a wish, since that row may have been deleted. */
static FrayValue *
usual_option (FrayValue *pack, const FrayValue *input)
{
  g_autoptr (FrayValue) options = fray_recipe_input_options (pack, input);
  FrayValue *option = fray_value_find (options, fray_value_get_string (input, "default"));

  if (!option)
    option = fray_value_at (options, has_type (input, "stage") ? fray_value_length (options) - 1 : 0);
  return fray_value_ref (fray_value_get (option, "id"));
}

FrayValue *
fray_recipe_input_default (FrayValue *pack, const FrayValue *input)
{
  FrayValue *given = fray_value_get (input, "default");

  if (!given && fray_value_get_bool (input, "optional"))
    return NULL;
  if (fray_recipe_input_kind (input) == FRAY_INPUT_OPTION)
    return usual_option (pack, input);
  if (given)
    return fray_value_ref (given);
  if (fray_recipe_input_kind (input) == FRAY_INPUT_TEXT)
    return fray_value_new_string (fray_value_name (input));
  return fray_value_new_number (fray_value_get_number (input, "min", 0));
}

/* Takes @reason. */
static gboolean
refuse (const FrayValue *input, char *reason, GError **error)
{
  g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("%s: %s"), fray_value_name (input), reason);
  g_free (reason);
  return FALSE;
}

static gboolean
read_number (const FrayValue *input, const FrayValue *answer, FrayQuoted *quoted, GError **error)
{
  double number = 0;
  double least = fray_value_get_number (input, "min", -INFINITY);
  double most = fray_value_get_number (input, "max", INFINITY);
  char bound[G_ASCII_DTOSTR_BUF_SIZE];
  /* A form that asks for a percentage wants 50, which "50%" is not. */
  gboolean is_percentage = fray_value_string (answer) && strchr (fray_value_string (answer), '%');

  if (is_percentage || !fray_value_to_number (answer, &number))
    return refuse (input, g_strdup (_ ("give a plain number")), error);
  if (fray_recipe_input_kind (input) == FRAY_INPUT_WHOLE && number != floor (number))
    return refuse (input, g_strdup (_ ("give a whole number")), error);
  if (number < least)
    return refuse (input, g_strdup_printf (_ ("give %s or more"), fray_number_format (least, bound)), error);
  if (number > most)
    return refuse (input, g_strdup_printf (_ ("give %s or less"), fray_number_format (most, bound)), error);
  quoted->value = fray_value_new_number (number);
  return TRUE;
}

static gboolean
read_text (const FrayValue *input, FrayValue *answer, FrayQuoted *quoted, GError **error)
{
  const char *text = fray_value_text (answer, NULL);

  if (!text || !text[strspn (text, " \t\n")])
    return refuse (input, g_strdup (_ ("type some text")), error);
  quoted->value = fray_value_ref (answer);
  quoted->is_text = TRUE;
  return TRUE;
}

/* By its id, or else by its name. */
static FrayValue *
find_option (FrayValue *options, const char *wanted)
{
  FrayValue *found = fray_value_find (options, wanted);

  FRAY_VALUE_EACH (option, options)
    if (!found && fray_value_is_called (option, wanted))
      found = option;
  return found;
}

static gboolean
read_option (FrayValue *pack, const FrayValue *input, const FrayValue *answer, FrayQuoted *quoted,
             GError **error)
{
  g_autoptr (FrayValue) options = fray_recipe_input_options (pack, input);
  FraySuggestion suggestion = { fray_value_string (answer) ? fray_value_string (answer) : "" };
  FrayValue *option = find_option (options, suggestion.wrong);
  const char *table = fray_recipe_input_table (input);

  if (!option) {
    FRAY_VALUE_EACH (other, options)
      fray_suggestion_offer (&suggestion, fray_value_get_string (other, "id"));
    char *reason = g_strdup_printf (_ ("“%s” is not among the options"), suggestion.wrong);
    return refuse (input, fray_suggestion_finish (&suggestion, reason), error);
  }

  quoted->value = fray_value_ref (fray_value_get (option, "id"));
  if (table)
    quoted->path = g_strdup_printf (
      "%s.#%d", table, fray_value_index (fray_value_get (pack, table), fray_value_string (quoted->value)));
  else
    quoted->path = g_strdup (fray_value_get_string (option, "path"));
  quoted->row = fray_value_ref (quoted->path ? fray_path_get (pack, quoted->path) : option);
  return TRUE;
}

static const char *
explain_lack (const FrayValue *input)
{
  if (has_type (input, "stage"))
    return _ ("first make a campaign of at least two fights");
  return _ ("this needs an answer");
}

gboolean
fray_recipe_read_answer (FrayValue *pack, gboolean is_trial, const FrayValue *input, FrayValue *answer,
                         FrayQuoted *quoted, GError **error)
{
  FrayRecipeInputKind kind = fray_recipe_input_kind (input);
  g_autoptr (FrayValue) given = answer ? fray_value_ref (answer) : fray_recipe_input_default (pack, input);

  if (!given && is_trial && kind == FRAY_INPUT_OPTION)
    given = usual_option (pack, input);
  if (!given || fray_value_kind (given) == FRAY_VALUE_NULL) {
    if (is_trial || fray_value_get_bool (input, "optional"))
      return TRUE;
    return refuse (input, g_strdup (explain_lack (input)), error);
  }

  if (kind == FRAY_INPUT_OPTION)
    return read_option (pack, input, given, quoted, error);
  if (kind == FRAY_INPUT_TEXT)
    return read_text (input, given, quoted, error);
  return read_number (input, given, quoted, error);
}

void
fray_quoted_clear (FrayQuoted *quoted)
{
  g_clear_pointer (&quoted->value, fray_value_unref);
  g_clear_pointer (&quoted->row, fray_value_unref);
  g_clear_pointer (&quoted->path, g_free);
}

gboolean
fray_recipe_check_answer (FrayValue *pack, const FrayValue *input, FrayValue *answer, GError **error)
{
  FrayQuoted quoted = { NULL };
  gboolean will_do = fray_recipe_read_answer (pack, FALSE, input, answer, &quoted, error);

  fray_quoted_clear (&quoted);
  return will_do;
}
