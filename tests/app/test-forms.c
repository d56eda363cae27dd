/* Every field of the schema has a control in the inspector's forms. Needs a display. */
#include "app/form/fray-form.h"
#include "schema/fray-path.h"

#include <adwaita.h>

/* A row with one row in each of its lists of rows, and one step of each verb if it is a test.
 */
static FrayValue *
row_new (const FrayShape *shape)
{
  FrayValue *row = fray_value_new_map ();

  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_ROWS)
      fray_value_append (fray_value_add (row, field->key, fray_value_new_list ()), row_new (field->shape));
  if (shape == fray_schema_table ("stats"))
    fray_value_add_string (row, "id", "hp");
  if (shape == fray_schema_table ("tests")) {
    FrayValue *steps = fray_value_add (row, "steps", fray_value_new_list ());
    for (const FrayShape *verb = fray_schema_verbs (); verb->name; verb++)
      fray_value_add_string (fray_value_append (steps, fray_value_new_map ()), "do", verb->name);
  }
  return row;
}

static void
assert_reaches (GtkWidget *form, const char *route)
{
  const char *reached = fray_form_route_of (fray_form_reveal (form, route));

  if (g_strcmp0 (reached, route) != 0)
    g_error ("nothing edits %s; the nearest is %s", route, reached ? reached : "none");
}

/* Gives the number of fields. */
static guint
reach_fields (FrayValue *root, GtkWidget *form, const char *route)
{
  guint count = 0;

  for (const FrayField *field = fray_place_find (root, route).shape->fields; field->key; field++, count++) {
    g_autofree char *inner = fray_route_key (route, field->key);
    /* A list of steps is reached at its first line, which in an empty one adds a step. */
    g_autofree char *first = field->kind == FRAY_FIELD_STEPS ? fray_route_item (inner, 0) : NULL;
    /* A fighter's stats are all listed, with nothing to add. */
    assert_reaches (form, first                                      ? first
                          : g_str_equal (inner, "fighters.#0.stats") ? "fighters.#0.stats.hp"
                                                                     : inner);
    FRAY_VALUE_EACH (item, fray_path_get (root, inner)) {
      g_autofree char *row = fray_route_item (inner, item_index);
      count += reach_fields (root, form, row);
    }
  }
  return count;
}

static void
test_every_field_has_a_control (void)
{
  g_autoptr (FrayValue) root = row_new (fray_schema_pack ());
  g_autoptr (FrayPack) pack = fray_pack_new (&(FrayFile){ .root = root });
  g_autoptr (FrayEditor) editor = fray_editor_new ();
  guint count = 0;

  fray_editor_set_pack (editor, pack, FALSE);
  for (const FrayField *field = fray_schema_pack ()->fields; field->key; field++) {
    g_autofree char *route = field->shape ? fray_route_item (field->key, 0) : g_strdup ("");
    g_autoptr (GtkWidget) form = g_object_ref_sink (fray_form_new (editor, route));
    if (field->shape)
      count += reach_fields (root, form, route);
    else if (!g_str_equal (field->key, "format") && !g_str_equal (field->key, "version"))
      assert_reaches (form, field->key);
  }
  g_test_message ("%u fields", count);
  g_assert_cmpuint (count, >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/forms/every-field-has-a-control", test_every_field_has_a_control);
  return g_test_run ();
}
