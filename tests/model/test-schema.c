/* The schema describes every key in full, since forms, tables and the JSON Schema have no other source. */
#include "schema/fray-place.h"

typedef void (*ShapeCheck) (const FrayShape *shape);

static void
check_with_its_rows (const FrayShape *shape, ShapeCheck check)
{
  check (shape);
  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->shape)
      check_with_its_rows (field->shape, check);
}

static void
check_every_shape (ShapeCheck check)
{
  check_with_its_rows (fray_schema_pack (), check);
  for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
    check (verb);
  check (fray_schema_verb ("a_rule_of_the_pack"));
}

static void
check_titles_and_help (const FrayShape *shape)
{
  g_autoptr (GHashTable) titles = g_hash_table_new (g_str_hash, g_str_equal);

  g_assert_nonnull (shape->help);
  for (const FrayField *field = shape->fields; field->key; field++) {
    if (!field->title || !*field->title || !field->help || !*field->help)
      g_test_fail_printf ("%s.%s lacks a title or help", shape->name, field->key);
    else if (!g_hash_table_add (titles, (gpointer) field->title))
      g_test_fail_printf ("%s has two keys titled %s", shape->name, field->title);
  }
}

static void
test_every_key_has_a_title_and_help (void)
{
  check_every_shape (check_titles_and_help);
}

static void
check_usual_keys (const FrayShape *shape)
{
  g_auto (GStrv) keys = g_strsplit (shape->usual ? shape->usual : "", " ", -1);

  for (guint i = 0; keys[i]; i++)
    if (!fray_shape_field (shape, keys[i]))
      g_test_fail_printf ("%s has no key %s", shape->name, keys[i]);
}

static void
test_usual_keys_exist (void)
{
  check_every_shape (check_usual_keys);
}

static gboolean
default_suits (const FrayField *field)
{
  FrayValue *value = fray_field_default (field);

  if (field->kind == FRAY_FIELD_NUMBER || field->kind == FRAY_FIELD_WHOLE)
    return fray_value_kind (value) == FRAY_VALUE_NUMBER;
  if (field->kind != FRAY_FIELD_WORD)
    return TRUE;

  g_auto (GStrv) words = g_strsplit (field->detail, " ", -1);
  return g_strv_contains ((const char *const *) words, fray_value_string (value));
}

static void
check_defaults (const FrayShape *shape)
{
  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->default_text && (field->required || !default_suits (field)))
      g_test_fail_printf ("%s.%s cannot default to %s", shape->name, field->key, field->default_text);
}

static void
test_defaults_suit_their_keys (void)
{
  check_every_shape (check_defaults);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schema/every-key-has-a-title-and-help", test_every_key_has_a_title_and_help);
  g_test_add_func ("/schema/usual-keys-exist", test_usual_keys_exist);
  g_test_add_func ("/schema/defaults-suit-their-keys", test_defaults_suit_their_keys);
  return g_test_run ();
}
