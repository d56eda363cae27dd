/* The inspector's forms: every field of the schema has a control, and each control follows its row's object.
 * Needs a display. */
#include "app/design/fray-inspector-sections.h"
#include "app/design/fray-inspector.h"
#include "app/form/fray-form.h"
#include "base/fray-json.h"
#include "model/fray-list-edit.h"
#include "model/fray-row-private.h"
#include "schema/fray-path.h"
#include "syntax/fray-pack-tree.h"

#include <adwaita.h>

/* A row with one row in each of its lists of rows. */
static FrayValue *
row_new (const FrayShape *shape)
{
  FrayValue *row = fray_value_new_map ();

  for (const FrayField *field = shape->fields; field->key; field++)
    if (field->kind == FRAY_FIELD_ROWS && !fray_field_is_written (field))
      fray_value_append (fray_value_add (row, field->key, fray_value_new_list ()), row_new (field->shape));
  if (shape == fray_schema_table ("stats"))
    fray_value_add_string (row, "id", "hp");
  return row;
}

static void
assert_reaches (GtkWidget *form, const char *route)
{
  const char *reached = fray_form_route_of (fray_form_reveal (form, route));

  if (g_strcmp0 (reached, route) != 0)
    g_error ("nothing edits %s; the nearest is %s", route, reached ? reached : "none");
}

/* One binding holds all of a campaign's stages, with a picker for each field of each. */
static void
assert_reaches_stage (GtkWidget *form)
{
  GtkWidget *encounter = fray_form_reveal (form, "campaigns.#0.stages.#0.encounter");
  GtkWidget *before = fray_form_reveal (form, "campaigns.#0.stages.#0.before");

  g_assert_true (GTK_IS_BUTTON (encounter) && GTK_IS_BUTTON (before) && encounter != before);
  g_assert_cmpstr (fray_form_route_of (encounter), ==, "campaigns.#0.stages");
}

/* Gives the number of fields. */
static guint
reach_fields (FrayValue *root, GtkWidget *form, const char *route)
{
  guint count = 0;

  if (g_str_equal (route, "campaigns.#0.stages.#0")) {
    assert_reaches_stage (form);
    return 2;
  }
  for (const FrayField *field = fray_place_find (root, route).shape->fields; field->key; field++, count++) {
    g_autofree char *inner = fray_route_key (route, field->key);
    /* A fighter's stats are all listed, with nothing to add. */
    assert_reaches (form, g_str_equal (inner, "fighters.#0.stats") ? "fighters.#0.stats.hp" : inner);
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
    g_autoptr (GtkWidget) form = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

    fray_inspector_add_sections (GTK_BOX (form), editor, route);
    if (field->shape)
      count += reach_fields (root, form, route);
    else if (!g_str_equal (field->key, "format") && !g_str_equal (field->key, "version"))
      assert_reaches (form, field->key);
  }
  g_test_message ("%u fields", count);
  g_assert_cmpuint (count, >, 0);
}

static const char game[] =
  "{ 'format': 'fray-pack', 'version': 1, 'id': 'game',"
  "  'stats': [ { 'id': 'hp', 'kind': 'pool' } ],"
  "  'fighters': [ { 'id': 'knight', 'name': 'Knight', 'stats': { 'hp': 30 } } ],"
  "  'skills': [ { 'id': 'base', 'params': { 'power': 10 } },"
  "              { 'id': 'chop', 'name': 'Chop', 'extends': 'base', 'targets': 'user',"
  "                'requires': [ { 'that': '1 < 2' }, { 'that': '2 < 3' } ] } ] }";

typedef struct {
  FrayPack *pack;
  FrayEditor *editor;
  GtkWidget *window, *inspector;
} Fixture;

static FrayPack *
game_new (void)
{
  g_autofree char *json = g_strdelimit (g_strdup (game), "'", '"');
  g_autoptr (FrayValue) root = fray_json_parse_text (json, NULL);

  g_assert_nonnull (root);
  return fray_pack_new (&(FrayFile){ .root = root });
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->pack = game_new ();
  fixture->editor = fray_editor_new ();
  fixture->inspector = fray_inspector_new (fixture->editor);
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "child", fixture->inspector, NULL);
  fray_editor_set_pack (fixture->editor, fixture->pack, FALSE);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_object_unref (fixture->editor);
  g_object_unref (fixture->pack);
}

/* Returns a reference to the row. */
static FrayRow *
inspect (Fixture *fixture, const char *route)
{
  FrayRow *row = fray_pack_find_row (fixture->pack, route, NULL);

  fray_inspector_set_row (FRAY_INSPECTOR (fixture->inspector), row);
  g_assert_true (gtk_widget_grab_focus (fixture->inspector));
  return row;
}

static void
settle (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* A reference, so that a widget that is built again cannot get the same address. */
static GtkWidget *
dup_control (Fixture *fixture, const char *route)
{
  settle ();

  GtkWidget *control = fray_form_reveal (fixture->inspector, route);
  g_assert_cmpstr (fray_form_route_of (control), ==, route);
  return g_object_ref (control);
}

static void
assert_control_is_at (Fixture *fixture, GtkWidget *control, const char *route)
{
  g_autoptr (GtkWidget) found = dup_control (fixture, route);

  g_assert_true (found == control);
}

static const char *
text_of (GtkWidget *entry)
{
  settle ();
  return gtk_editable_get_text (GTK_EDITABLE (entry));
}

static void
type_into (GtkWidget *entry, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  g_signal_emit_by_name (entry, "activate");
}

static const char *
string_at (Fixture *fixture, const char *path)
{
  return fray_value_string (fray_path_get (fray_pack_get_root (fixture->pack), path));
}

static void
move_up (Fixture *fixture, const char *route)
{
  g_autofree char *landed = NULL;

  fray_pack_edit (fixture->pack,
                  fray_list_edit_shift (fray_pack_get_root (fixture->pack), route, 1, -1, &landed), "Move");
}

static void
test_changes_from_code_show (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) knight = inspect (fixture, "fighters.#0");
  g_autoptr (GtkWidget) name = dup_control (fixture, "fighters.#0.name");
  g_autoptr (GtkWidget) hp = dup_control (fixture, "fighters.#0.stats.hp");
  g_autoptr (FrayParameter) stat = g_list_model_get_item (fray_row_get_parameters (knight, "stats"), 0);

  g_object_set (knight, "name", "Dame", NULL);
  g_assert_cmpstr (text_of (name), ==, "Dame");
  g_object_set (stat, "value", 45.0, NULL);
  g_assert_cmpstr (text_of (hp), ==, "45");
  fray_pack_undo (fixture->pack);
  g_assert_cmpstr (text_of (hp), ==, "30");
}

static void
test_an_inherited_value_follows_the_parent (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) chop = inspect (fixture, "skills.#1");
  g_autoptr (FrayRow) base = fray_pack_find_row (fixture->pack, "skills.#0", NULL);
  g_autoptr (GtkWidget) power = dup_control (fixture, "skills.#1.params.power");

  g_assert_cmpstr (gtk_entry_get_placeholder_text (GTK_ENTRY (power)), ==, "10");
  fray_row_set (base, "params.power", fray_value_new_number (25));
  g_assert_cmpstr (text_of (power), ==, "");
  g_assert_cmpstr (gtk_entry_get_placeholder_text (GTK_ENTRY (power)), ==, "25");
}

static void
test_the_row_is_kept_through_rename_reorder_and_undo (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) chop = inspect (fixture, "skills.#1");
  g_autoptr (GtkWidget) targets = dup_control (fixture, "skills.#1.targets");

  g_assert_true (fray_row_rename (chop, "hack", NULL));
  move_up (fixture, "skills.#1");
  assert_control_is_at (fixture, targets, "skills.#0.targets");
  type_into (targets, "user.foes");
  g_assert_cmpstr (string_at (fixture, "skills.hack.targets"), ==, "user.foes");
  g_assert_null (string_at (fixture, "skills.base.targets"));

  for (guint i = 0; i < 3; i++)
    fray_pack_undo (fixture->pack);
  assert_control_is_at (fixture, targets, "skills.#1.targets");
  g_assert_cmpstr (text_of (targets), ==, "user");
}

static void
test_a_nested_row_takes_its_controls_along (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) chop = inspect (fixture, "skills.#1");
  g_autoptr (GtkWidget) second = dup_control (fixture, "skills.#1.requires.#1.that");

  move_up (fixture, "skills.#1.requires.#1");
  assert_control_is_at (fixture, second, "skills.#1.requires.#0.that");
  g_assert_cmpstr (text_of (second), ==, "2 < 3");
}

static void
test_text_for_a_deleted_row_goes_to_no_other (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) base = inspect (fixture, "skills.#0");
  g_autoptr (GtkWidget) targets = dup_control (fixture, "skills.#0.targets");

  gtk_editable_set_text (GTK_EDITABLE (targets), "user.foes");
  fray_editor_set (fixture->editor, "skills.#0", NULL);
  settle ();
  g_assert_cmpstr (string_at (fixture, "skills.chop.targets"), ==, "user");
  g_assert_null (fray_form_reveal (fixture->inspector, "skills.#0.targets"));

  fray_pack_undo (fixture->pack);
  g_autoptr (GtkWidget) again = dup_control (fixture, "skills.#0.targets");
  g_assert_cmpstr (text_of (again), ==, "");
}

static void
test_controls_go_over_to_a_reloaded_pack (Fixture *fixture, gconstpointer data)
{
  g_autoptr (FrayRow) knight = inspect (fixture, "fighters.#0");
  g_autoptr (GtkWidget) name = dup_control (fixture, "fighters.#0.name");

  type_into (name, "Dame");
  g_object_unref (fixture->pack);
  fixture->pack = game_new ();
  fray_editor_set_pack (fixture->editor, fixture->pack, TRUE);
  g_assert_cmpstr (text_of (name), ==, "Knight");

  fray_editor_set (fixture->editor, "fighters.#0.name", fray_value_new_string ("Page"));
  g_assert_cmpstr (text_of (name), ==, "Page");
}

static void
add_test (const char *path, void (*test) (Fixture *fixture, gconstpointer data))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add_func ("/forms/every-field-has-a-control", test_every_field_has_a_control);
  add_test ("/forms/changes-from-code-show", test_changes_from_code_show);
  add_test ("/forms/an-inherited-value-follows-the-parent", test_an_inherited_value_follows_the_parent);
  add_test ("/forms/the-row-is-kept-through-rename-reorder-and-undo",
            test_the_row_is_kept_through_rename_reorder_and_undo);
  add_test ("/forms/a-nested-row-takes-its-controls-along", test_a_nested_row_takes_its_controls_along);
  add_test ("/forms/text-for-a-deleted-row-goes-to-no-other", test_text_for_a_deleted_row_goes_to_no_other);
  add_test ("/forms/controls-go-over-to-a-reloaded-pack", test_controls_go_over_to_a_reloaded_pack);
  return g_test_run ();
}
