/* Prints docs/keys.md, the manual's page of every row's keys, from the description that Fray itself reads. */
#include "schema/fray-schema.h"

#include "base/fray-system.h"

#include <stdio.h>

#define INTRODUCTION                                                                                         \
  "# Keys\n\n"                                                                                               \
  "Every key of every kind of row in a [pack](packs.md). **Key** is its name in the file and in a\n"         \
  "[path](packs.md#paths), and **Field** its name in the window. [Rules](rules.md#the-tables) leads to\n"    \
  "what each table is for, and [Verbs](verbs.md) has the keys of steps. A row that extends another\n"        \
  "inherits what it leaves out, and the default applies only if neither gives the key.\n\n"                  \
  "This page is made from Fray's own description of a pack, by `./dev format`.\n"

#define TYPE "[type](formulas.md#types)"

/* What a field holds, for the kinds that need no detail. */
static const char *const kind_names[] = {
  [FRAY_FIELD_ID] = "an id",
  [FRAY_FIELD_NAME] = "a name",
  [FRAY_FIELD_NAMES] = "a list of names",
  [FRAY_FIELD_STRING] = "a string",
  [FRAY_FIELD_STRINGS] = "a list of strings",
  [FRAY_FIELD_TEXT] = "text, in one or more languages",
  [FRAY_FIELD_TEXTS] = "a list of texts, each in one or more languages",
  [FRAY_FIELD_MESSAGE] = "a [message](formulas.md#messages)",
  [FRAY_FIELD_MESSAGES] = "a list of [messages](formulas.md#messages)",
  [FRAY_FIELD_NUMBER] = "a number",
  [FRAY_FIELD_WHOLE] = "a whole number",
  [FRAY_FIELD_BOOL] = "true or false",
  [FRAY_FIELD_TYPE] = ("a " TYPE),
  [FRAY_FIELD_TYPES] = ("names, each with a " TYPE),
  [FRAY_FIELD_FORMULA] = "a formula",
  [FRAY_FIELD_FORMULAS] = "a list of formulas",
  [FRAY_FIELD_BINDINGS] = "names, each with a formula",
  [FRAY_FIELD_LITERAL] = "a value",
  [FRAY_FIELD_LITERALS] = "names, each with a value",
  [FRAY_FIELD_STATS] = "stats, each with a value",
  [FRAY_FIELD_ZONES] = "zones, each with a list of cards",
  [FRAY_FIELD_CURVE] = "a [curve](levels.md#growth)",
  [FRAY_FIELD_CURVES] = "stats, each with a [curve](levels.md#growth)",
  [FRAY_FIELD_CELL] = "`[x, y]`",
  [FRAY_FIELD_LEGEND] = "characters, each with an id from `terrain`",
  [FRAY_FIELD_STEPS] = "[steps](steps.md)",
  [FRAY_FIELD_ROWS] = "`name: type, name: type`",
  [FRAY_FIELD_ANY] = "a map",
};

/* Parameters and fields are written as one string, so their rows have no keys to list. */
static gboolean
has_own_section (const FrayField *field)
{
  return field->shape && !field->shape->positional;
}

static char *
describe_words (const char *words)
{
  g_auto (GStrv) each = g_strsplit (words, " ", -1);
  g_autofree char *joined = g_strjoinv ("`, `", each);

  return g_strdup_printf ("%s`%s`", each[1] ? "one of " : "", joined);
}

static char *
describe_kind (const FrayField *field)
{
  if (field->kind == FRAY_FIELD_ROW)
    return g_strdup_printf ("a [%s](#%s)", field->shape->name, field->shape->name);
  if (has_own_section (field))
    return g_strdup_printf ("a list of [%s](#%s) rows", field->shape->name, field->shape->name);
  if (field->kind == FRAY_FIELD_WORD)
    return describe_words (field->detail);
  if (field->kind == FRAY_FIELD_REF)
    return g_strdup_printf ("an id from `%s`", field->detail);
  if (field->kind == FRAY_FIELD_REFS)
    return g_strdup_printf ("a list of ids from `%s`", field->detail);
  if (field->kind == FRAY_FIELD_COUNTS)
    return g_strdup_printf ("ids from `%s`, each with a count", field->detail);
  if (field->kind == FRAY_FIELD_STRINGS && field->detail)
    return g_strdup ("a list of yes and no");
  if (field->kind == FRAY_FIELD_ANY && field->detail)
    return g_strdup ("a list of whole numbers and strings");
  if (field->kind >= G_N_ELEMENTS (kind_names) || !kind_names[field->kind])
    g_error ("kind_names has no words for what the key %s holds", field->key);
  return g_strdup (kind_names[field->kind]);
}

static char *
describe_default (const FrayField *field)
{
  if (field->required)
    return g_strdup ("must be given");
  if (field->default_text)
    return g_strdup_printf ("`%s`", field->default_text);
  return g_strdup (field->kind == FRAY_FIELD_BOOL ? "`false`" : "");
}

static void
print_section (const FrayShape *shape)
{
  gboolean can_extend = fray_shape_field (shape, "extends") != NULL;

  printf ("\n## %c%s\n\n%s.", g_ascii_toupper (*shape->name), shape->name + 1, shape->help);
  if (shape->shorthand)
    printf (" A string in place of the row gives just its `%s`.", shape->shorthand);
  printf ("\n\n| Key | Field | Holds | Default | Means |\n|---|---|---|---|---|\n");
  for (const FrayField *field = shape->fields; field->key; field++) {
    g_autofree char *holds = describe_kind (field);
    g_autofree char *fallback = describe_default (field);
    /* The help of a table of the pack only repeats its title. */
    gboolean is_table = shape == fray_schema_pack () && field->shape;

    printf ("| `%s` | %s | %s | %s | %s%s |\n", field->key, field->title, holds, fallback,
            is_table ? field->shape->help : field->help,
            can_extend && field->not_inherited ? ". Not inherited" : "");
  }
}

/* Prints @shape and then the rows within it, apart from those already in @printed. */
static void
print_sections (const FrayShape *shape, GHashTable *printed)
{
  if (!g_hash_table_add (printed, (gpointer) shape))
    return;
  print_section (shape);
  for (const FrayField *field = shape->fields; field->key; field++)
    if (has_own_section (field))
      print_sections (field->shape, printed);
}

int
main (void)
{
  g_autoptr (GHashTable) printed = g_hash_table_new (NULL, NULL);

  fray_system_prepare_streams ();
  printf ("%s", INTRODUCTION);
  print_sections (fray_schema_pack (), printed);
  return fflush (stdout) != 0;
}
