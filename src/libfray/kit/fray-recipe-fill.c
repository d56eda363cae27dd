/* Fills in the quotes of a recipe's row.
 *
 * In text that people read, a quote gives a name, in each language. Everywhere else it gives an id or a
 * number. What someone typed into the form goes only into such text, so it can never become a step or a
 * formula. */
#include "kit/fray-recipe-private.h"

#include "base/fray-error.h"
#include "schema/fray-path.h"
#include "syntax/fray-quotes.h"

#include <glib/gi18n.h>

typedef enum {
  IN_CODE,
  IN_TEXT,
  IN_MESSAGE, /* Text in which braces hold formulas. */
} Context;

typedef struct {
  const FrayRecipeRun *run;
  Context context;
  const char *language; /* Of the text in hand; NULL for the user's. */
  gboolean is_whole;
  GError *error;
} Filler;

/* What @name stands for here, borrowed; or NULL. */
static FrayValue *
look_up (Filler *filler, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);
  const FrayQuoted *quoted = parts[0] ? g_hash_table_lookup (filler->run->quoted, parts[0]) : NULL;
  FrayValue *value = NULL;

  if (filler->error)
    return NULL;
  if (!quoted) {
    g_set_error (&filler->error, FRAY_ERROR, FRAY_ERROR_PACK,
                 _ ("the recipe quotes “%s”, which is neither an input nor the “as” of a new row"), name);
  } else if (quoted->is_text && filler->context == IN_CODE) {
    g_set_error (&filler->error, FRAY_ERROR, FRAY_ERROR_PACK,
                 _ ("“%s” is text, so it can be quoted only in a name, a description or a message"), name);
  } else if (parts[1]) {
    value = fray_path_get (quoted->row, parts[1]);
    if (filler->context == IN_CODE && fray_value_string (value) &&
        !fray_id_is_valid (fray_value_string (value)))
      value = NULL;
  } else if (filler->context != IN_CODE && fray_value_get (quoted->row, "name")) {
    value = fray_value_get (quoted->row, "name");
  } else {
    value = quoted->value;
  }
  filler->is_whole &= value != NULL;
  return value;
}

static void
append_quoted (GString *text, const char *name, gpointer data)
{
  Filler *filler = data;
  FrayValue *value = look_up (filler, name);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *words = fray_value_text (value, filler->language);

  if (value && fray_value_kind (value) == FRAY_VALUE_NUMBER)
    words = fray_number_format (fray_value_number (value, 0), digits);
  else if (filler->context == IN_CODE)
    words = fray_value_string (value);
  filler->is_whole &= words != NULL;

  for (const char *at = words; at && *at; at++) {
    g_string_append_c (text, *at);
    if (filler->context == IN_MESSAGE && (*at == '{' || *at == '}'))
      g_string_append_c (text, *at);
  }
}

static FrayValue *
fill_string (Filler *filler, const char *text)
{
  g_autofree char *name = fray_quotes_dup_sole_name (text);

  /* A number stays a number, and a name keeps all its languages. */
  if (name && filler->context != IN_MESSAGE && !filler->language) {
    FrayValue *value = look_up (filler, name);
    gboolean is_number = value && fray_value_kind (value) == FRAY_VALUE_NUMBER;
    if (value && is_number == (filler->context == IN_CODE))
      return fray_value_ref (value);
  }

  g_autofree char *filled = fray_quotes_replace (text, append_quoted, filler);
  return fray_value_new_string (filled);
}

static Context
context_of (const FrayShape *shape, const FrayField *field)
{
  FrayFieldKind kind = fray_field_item_kind (field->kind);
  gboolean quotes_params =
    g_str_equal (field->key, "description") && fray_shape_field (shape, "steps_define");

  if (kind == FRAY_FIELD_MESSAGE || quotes_params)
    return IN_MESSAGE;
  return kind == FRAY_FIELD_TEXT ? IN_TEXT : IN_CODE;
}

static FrayValue *
fill (Filler *filler, const FrayPlace *place)
{
  FrayValueKind kind = fray_value_kind (place->value);
  Context context = filler->context;

  if (kind == FRAY_VALUE_STRING)
    return fill_string (filler, fray_value_string (place->value));
  if (kind != FRAY_VALUE_LIST && kind != FRAY_VALUE_MAP)
    return fray_value_ref (place->value);

  FrayValue *filled = kind == FRAY_VALUE_LIST ? fray_value_new_list () : fray_value_new_map ();
  FRAY_VALUE_EACH (child, place->value) {
    const char *key = fray_value_key_at (place->value, child_index);
    FrayPlace inner = fray_place_child (place, key, child);
    g_autofree char *filled_key = key ? fray_quotes_replace (key, append_quoted, filler) : NULL;

    if (inner.field)
      filler->context = context_of (place->shape, inner.field);
    else if (context != IN_CODE)
      filler->language = key;

    if (key)
      fray_value_put (filled, filled_key, fill (filler, &inner));
    else
      fray_value_append (filled, fill (filler, &inner));
    filler->context = context;
    filler->language = NULL;
  }
  return filled;
}

FrayValue *
fray_recipe_fill (const FrayRecipeRun *run, const FrayPlace *place, gboolean *is_whole, GError **error)
{
  Filler filler = { .run = run, .context = IN_CODE, .is_whole = TRUE };
  g_autoptr (FrayValue) filled = fill (&filler, place);

  *is_whole = filler.is_whole;
  if (!filler.error)
    return g_steal_pointer (&filled);
  g_propagate_error (error, filler.error);
  return NULL;
}
