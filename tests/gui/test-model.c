/* A pack's objects are changed from code, and the open window shows it. */
#include "app/design/fray-design-page.h"
#include "app/table/fray-table-view-private.h"
#include "app/widgets/fray-row-drop-down.h"
#include "audit.h"
#include "driver.h"
#include "model/fray-list-edit.h"
#include "schema/fray-path.h"

static FrayPack *
pack_of (gpointer window)
{
  return fray_editor_get_pack (fray_design_page_get_editor (audit_find (window, "FrayDesignPage")));
}

/* Whether a label or an entry that shows within @top has just this text. */
static gboolean
shows (gpointer top, const char *text)
{
  g_autoptr (GPtrArray) widgets = audit_list_shown (top);

  for (guint i = 0; i < widgets->len; i++) {
    gpointer widget = widgets->pdata[i];
    if (GTK_IS_LABEL (widget) && g_str_equal (gtk_label_get_text (widget), text))
      return TRUE;
    if (GTK_IS_EDITABLE (widget) && g_str_equal (gtk_editable_get_text (widget), text))
      return TRUE;
  }
  return FALSE;
}

static void
assert_first_line (FrayTableView *view, const char *column, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  fray_table_text (view->table, 0, fray_table_find_column (view->table, column), text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_the_table_and_the_inspector_show_a_new_property (void)
{
  gpointer window = driver_open ("duel");
  FrayPack *pack = pack_of (window);
  FrayTableView *view = audit_await (window, "FrayTableView");
  gpointer inspector = audit_await (window, "FrayInspector");
  g_autoptr (FrayFighter) fighter = g_list_model_get_item (fray_pack_get_rows (pack, "fighters"), 0);
  g_autofree char *name = g_strdup (fray_row_get_name (FRAY_ROW (fighter)));

  g_assert_true (fray_table_view_get_row (view) == FRAY_ROW (fighter));
  g_object_set (fighter, "name", "Pike", NULL);
  fray_fighter_set_stat (fighter, "strength", 917);
  assert_first_line (view, "name", "Pike");
  assert_first_line (view, "stats.strength", "917");
  WAIT_FOR (shows (inspector, "Pike") && shows (inspector, "917"));

  /* The window's own undo takes back what code has done. */
  driver_press ("ctrl+z ctrl+z");
  WAIT_FOR (!fray_pack_get_modified (pack));
  assert_first_line (view, "name", name);
  WAIT_FOR (shows (inspector, name) && !shows (inspector, "917"));
  gtk_window_destroy (window);
}

static void
test_the_cursor_follows_a_row_that_moves (void)
{
  gpointer window = driver_open ("duel");
  FrayPack *pack = pack_of (window);
  FrayTableView *view = audit_await (window, "FrayTableView");
  g_autoptr (FrayRow) row = g_object_ref (fray_table_view_get_row (view));
  g_autofree char *landed = NULL;

  fray_pack_edit (pack, fray_list_edit_shift (fray_pack_get_root (pack), "fighters.#0", 1, 1, &landed), NULL);
  g_assert_true (fray_table_view_get_row (view) == row);
  g_assert_cmpuint (fray_row_get_position (row), ==, 1);
  gtk_window_destroy (window);
}

static void
test_the_sidebar_counts_rows (void)
{
  gpointer window = driver_open ("duel");
  FrayPack *pack = pack_of (window);
  gpointer page = audit_await (window, "FrayDesignPage");
  FrayValue *items = fray_value_new_list ();

  for (guint i = 0; i < 321; i++)
    fray_value_append (items, fray_value_new_map ());
  g_assert_false (shows (page, "321"));
  fray_row_set (fray_pack_get_row (pack), "items", items);
  g_assert_true (shows (page, "321"));
  gtk_window_destroy (window);
}

static gpointer
focused_popover (gpointer window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;
}

static void
test_an_open_picker_shows_a_new_name (void)
{
  gpointer window = driver_open ("duel");
  FrayPack *pack = pack_of (window);
  FrayTableView *view = audit_await (window, "FrayTableView");
  g_autoptr (FraySkill) skill = g_list_model_get_item (fray_pack_get_rows (pack, "skills"), 0);

  fray_editor_show (view->editor, "skills.#1.extends");
  driver_press ("F2");
  WAIT_FOR (focused_popover (window));
  gpointer picker = focused_popover (window);
  driver_lay_out (picker);
  g_object_set (skill, "name", "Poke", NULL);
  g_assert_true (shows (picker, "Poke"));
  driver_press ("Escape");
  gtk_window_destroy (window);
}

/* @data is the keys that go to the page. */
static void
test_a_page_follows_its_encounter (gconstpointer data)
{
  gpointer window = driver_open ("duel");
  FrayPack *pack = pack_of (window);
  gpointer design = audit_find (window, "FrayDesignPage");
  GListModel *encounters = fray_pack_get_rows (pack, "encounters");
  g_autoptr (FrayRow) first = g_list_model_get_item (encounters, 0);
  g_autoptr (FrayRow) second = g_list_model_get_item (encounters, 1);

  g_object_set (first, "name", "Opener", NULL);
  g_assert_true (shows (design, "Opener"));

  driver_press (data);
  FrayRowDropDown *drop_down = audit_await (window, "FrayRowDropDown");
  WAIT_FOR (shows (drop_down, "Opener"));
  gtk_drop_down_set_selected (audit_find (drop_down, "GtkDropDown"), 1);
  g_object_set (second, "name", "Rematch", "id", "rematch_2", NULL);
  WAIT_FOR (shows (drop_down, "Rematch"));
  g_assert_cmpstr (fray_row_drop_down_get_id (drop_down), ==, "rematch_2");

  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), "encounters.#1", NULL, NULL), NULL);
  WAIT_FOR (shows (drop_down, "Opener"));
  g_assert_cmpstr (fray_row_drop_down_get_id (drop_down), ==, fray_row_get_id (first));
  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GApplication) app = driver_start ();
  g_test_add_func ("/model/the-table-and-the-inspector-show-a-new-property",
                   test_the_table_and_the_inspector_show_a_new_property);
  g_test_add_func ("/model/the-cursor-follows-a-row-that-moves", test_the_cursor_follows_a_row_that_moves);
  g_test_add_func ("/model/the-sidebar-counts-rows", test_the_sidebar_counts_rows);
  g_test_add_func ("/model/an-open-picker-shows-a-new-name", test_an_open_picker_shows_a_new_name);
  g_test_add_data_func ("/model/the-battle-page-follows-its-encounter", "alt+2",
                        test_a_page_follows_its_encounter);
  g_test_add_data_func ("/model/the-balance-page-follows-its-encounter", "alt+4",
                        test_a_page_follows_its_encounter);
  return g_test_run ();
}
