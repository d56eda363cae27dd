#include "model/fray-pack.h"
#include "model/fray-path.h"
#include "support/support.h"

static FrayPack *
new_pack (void)
{
  g_autoptr (FrayValue) root = small_pack ();
  return fray_pack_new (&(FrayFile){ .kind = FRAY_FILE_PACK, .root = root, .had_comments = TRUE });
}

static void
log_notify (GObject *object, GParamSpec *spec, GString *log)
{
  g_string_append_printf (log, "%s ", spec->name);
}

static void
log_items (GListModel *model, guint position, guint removed, guint added, GString *log)
{
  g_string_append_printf (log, "%u-%u+%u ", position, removed, added);
}

static void
test_signals_are_minimal (void)
{
  static const char *const cases[][3] = {
    { "fighters.007.stats.hp", "9", "value " },  { "fighters.007.stats.hp", "9", "" },
    { "fighters.knight.stats.hp", "9", "" },     { "fighters.007.name", "'Spy'", "value name " },
    { "fighters.007.id", "'spy'", "value id " }, { "fighters.knight", NULL, "0-1+0 " },
    { "fighters.2", "{'id': 'spy'}", "2-0+1 " },
  };
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (FrayPack) pack = new_pack ();
  GListModel *rows = fray_pack_get_rows (pack, "fighters");
  g_autoptr (FrayRow) row = g_list_model_get_item (rows, 1);

  g_signal_connect (rows, "items-changed", G_CALLBACK (log_items), log);
  g_signal_connect (row, "notify", G_CALLBACK (log_notify), log);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_true (fray_pack_set (pack, cases[i][0], cases[i][1] ? json (cases[i][1]) : NULL, NULL));
    g_assert_cmpuint (log->len, ==, strlen (cases[i][2]));
    g_auto (GStrv) words = g_strsplit (cases[i][2], " ", -1);
    for (char **word = words; *word; word++)
      assert_contains (log->str, *word);
    g_string_truncate (log, 0);
  }
  g_autoptr (FrayRow) first = g_list_model_get_item (rows, 0);
  g_autoptr (FrayRow) twin = g_list_model_get_item (rows, 2);
  g_assert_true (first == row);
  g_assert_cmpstr (fray_row_get_path (row), ==, "fighters.spy");
  g_assert_cmpstr (fray_row_get_path (twin), ==, "fighters.#2");
}

static void
test_history (void)
{
  g_autoptr (FrayPack) pack = new_pack ();
  FrayValue *root = fray_pack_get_root (pack);

  fray_pack_edit (pack, small_pack (), "Nothing");
  g_assert_null (fray_pack_get_undo_label (pack));
  fray_pack_edit (pack,
                  fray_path_set (root, "skills.base.rules.land.params",
                                 json ("{'foe': 'fighter', 'user': 'fighter'}"), NULL),
                  "Reorder");
  g_assert_cmpstr (fray_pack_get_undo_label (pack), ==, "Reorder");
  g_assert_true (fray_pack_get_modified (pack));
  fray_pack_undo (pack);
  g_assert_cmpstr (fray_pack_get_redo_label (pack), ==, "Reorder");
  g_assert_false (fray_pack_get_modified (pack));
  fray_pack_set (pack, "name", json ("'Other'"), NULL);
  g_assert_null (fray_pack_get_redo_label (pack));
  g_assert_cmpstr (fray_pack_get_title (pack), ==, "Other");
  fray_pack_set (pack, "name", json ("'Small'"), NULL);
  g_assert_false (fray_pack_get_modified (pack));
}

/* Keeps a copy of the list from its signals alone, as a view does. */
static void
mirror_items (GListModel *model, guint position, guint removed, guint added, GPtrArray *mirror)
{
  g_ptr_array_remove_range (mirror, position, removed);
  for (guint i = position; i < position + added; i++)
    g_ptr_array_insert (mirror, (int) i, g_list_model_get_item (model, i));
}

static void
assert_mirrors (FrayPack *pack, GPtrArray *mirror)
{
  FrayValue *fighters = fray_value_get (fray_pack_get_root (pack), "fighters");
  g_assert_cmpuint (mirror->len, ==, fray_value_length (fighters));
  FRAY_VALUE_EACH (fighter, fighters) {
    g_assert_true (fray_row_get_value (mirror->pdata[fighter_index]) == fighter);
    g_assert_true (
      fray_path_get (fray_pack_get_root (pack), fray_row_get_path (mirror->pdata[fighter_index])) == fighter);
  }
}

static void
edit_at_random (FrayPack *pack, GRand *dice, guint serial)
{
  FrayValue *fighters = fray_value_copy (fray_value_get (fray_pack_get_root (pack), "fighters"));

  for (int left = g_rand_int_range (dice, 1, 4); left > 0; left--) {
    guint length = fray_value_length (fighters), at = g_rand_int_range (dice, 0, (int) length + 1);
    if (at < length && g_rand_boolean (dice))
      fray_value_remove_at (fighters, at);
    if (g_rand_boolean (dice)) {
      g_autofree char *row =
        g_strdup_printf ("{'id': '%d', 'x-n': %u}", g_rand_int_range (dice, 0, 9), serial);
      fray_value_insert_at (fighters, at, NULL, json (row));
    }
  }
  g_autoptr (FrayValue) root = fray_path_set (fray_pack_get_root (pack), "fighters", fighters, NULL);
  fray_pack_edit (pack, fray_path_set (root, "x-serial", fray_value_new_number (serial), NULL), "Edit");
}

static void
test_undo_restores (void)
{
  enum { EDITS = 120 };
  g_autoptr (GRand) dice = g_rand_new_with_seed (6);
  g_autoptr (FrayPack) pack = new_pack ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) mirror = g_ptr_array_new_with_free_func (g_object_unref);
  GListModel *rows = fray_pack_get_rows (pack, "fighters");

  mirror_items (rows, 0, 0, g_list_model_get_n_items (rows), mirror);
  g_signal_connect (rows, "items-changed", G_CALLBACK (mirror_items), mirror);
  g_ptr_array_add (texts, fray_file_pack_text (fray_pack_get_root (pack)));
  for (guint i = 0; i < EDITS; i++) {
    edit_at_random (pack, dice, i);
    assert_mirrors (pack, mirror);
    g_ptr_array_add (texts, fray_file_pack_text (fray_pack_get_root (pack)));
  }
  for (int step = 1; step <= 2 * EDITS; step++) {
    (step <= EDITS ? fray_pack_undo : fray_pack_redo) (pack);
    g_autofree char *text = fray_file_pack_text (fray_pack_get_root (pack));
    g_assert_cmpstr (text, ==, texts->pdata[ABS (EDITS - step)]);
    g_assert_cmpint (fray_pack_get_modified (pack), ==, step != EDITS);
    assert_mirrors (pack, mirror);
  }
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static gboolean
save_while_editing (FrayPack *pack, GFile *file, const char *name)
{
  g_autoptr (GAsyncResult) result = NULL;
  fray_pack_save_async (pack, file, keep_result, &result);
  fray_pack_set (pack, "name", fray_value_new_string (name), NULL);
  while (!result)
    g_main_context_iteration (NULL, TRUE);
  return fray_pack_save_finish (pack, result, NULL);
}

static void
test_save (void)
{
  g_autoptr (FrayPack) pack = new_pack ();
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_cache_dir (), "a.fray.json", NULL);

  /* The folder is not there yet. */
  g_assert_false (save_while_editing (pack, file, "Saved"));
  g_assert_null (fray_pack_get_file (pack));
  g_assert_true (fray_pack_get_modified (pack));
  g_assert_true (fray_pack_get_has_comments (pack));

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (save_while_editing (pack, file, "Later"));
  g_assert_true (fray_pack_get_file (pack) == file);
  g_assert_true (fray_pack_get_modified (pack));
  g_assert_false (fray_pack_get_has_comments (pack));
  fray_pack_undo (pack);
  g_assert_false (fray_pack_get_modified (pack));

  g_autoptr (FrayFile) read = fray_file_open (g_file_peek_path (file), FRAY_FILE_PACK, NULL, NULL);
  g_assert_true (fray_value_equal (read->root, fray_pack_get_root (pack)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/pack/signals-are-minimal", test_signals_are_minimal);
  g_test_add_func ("/pack/history", test_history);
  g_test_add_func ("/pack/undo-restores", test_undo_restores);
  g_test_add_func ("/pack/save", test_save);
  return g_test_run ();
}
