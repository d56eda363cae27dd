#include "model/fray-pack-private.h"
#include "schema/fray-path.h"
#include "support/support.h"
#include "syntax/fray-upgrade.h"

static FrayPack *
new_pack (void)
{
  g_autoptr (FrayValue) root = small_pack ();
  return fray_pack_new (&(FrayFile){ .kind = FRAY_FILE_PACK, .root = root });
}

static void
test_history (void)
{
  g_autoptr (FrayPack) pack = new_pack ();
  FrayValue *root = fray_pack_get_root (pack);

  g_autoptr (FrayValue) same = small_pack ();
  fray_pack_edit (pack, fray_pack_upgrade (same, NULL), "Nothing");
  g_assert_null (fray_pack_get_undo_label (pack));
  fray_pack_edit (
    pack,
    fray_path_set (root, "skills.base.rules.land.params",
                   json ("[{'id': 'foe', 'type': 'fighter'}, {'id': 'user', 'type': 'fighter'}]"), NULL),
    "Reorder");
  g_assert_cmpstr (fray_pack_get_undo_label (pack), ==, "Reorder");
  g_assert_true (fray_pack_get_modified (pack));
  fray_pack_undo (pack);
  g_assert_cmpstr (fray_pack_get_redo_label (pack), ==, "Reorder");
  g_assert_false (fray_pack_get_modified (pack));
  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), "name", json ("'Other'"), NULL), "Edit");
  g_assert_null (fray_pack_get_redo_label (pack));
  g_assert_cmpstr (fray_pack_get_title (pack), ==, "Other");
  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), "name", json ("'Small'"), NULL), "Edit");
  g_assert_false (fray_pack_get_modified (pack));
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

  g_ptr_array_add (texts, fray_file_pack_text (fray_pack_get_root (pack)));
  for (guint i = 0; i < EDITS; i++) {
    edit_at_random (pack, dice, i);
    g_ptr_array_add (texts, fray_file_pack_text (fray_pack_get_root (pack)));
  }
  for (int step = 1; step <= 2 * EDITS; step++) {
    (step <= EDITS ? fray_pack_undo : fray_pack_redo) (pack);
    g_autofree char *text = fray_file_pack_text (fray_pack_get_root (pack));
    g_assert_cmpstr (text, ==, texts->pdata[ABS (EDITS - step)]);
    g_assert_cmpint (fray_pack_get_modified (pack), ==, step != EDITS);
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
  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), "name", fray_value_new_string (name), NULL),
                  "Edit");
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

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (save_while_editing (pack, file, "Later"));
  g_assert_true (fray_pack_get_file (pack) == file);
  g_assert_true (fray_pack_get_modified (pack));
  fray_pack_undo (pack);
  g_assert_false (fray_pack_get_modified (pack));

  g_autoptr (FrayFile) read = fray_file_open (g_file_peek_path (file), FRAY_FILE_PACK, NULL, NULL);
  g_assert_true (fray_value_equal (read->root, fray_pack_get_root (pack)));
}

static void
test_the_later_of_two_saves_wins (void)
{
  g_autoptr (FrayPack) pack = new_pack ();
  g_autoptr (GFile) file = g_file_new_build_filename (g_get_user_cache_dir (), "a.fray.json", NULL);
  g_autoptr (GAsyncResult) first = NULL;

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  fray_pack_save_async (pack, file, keep_result, &first);
  fray_pack_edit (
    pack, fray_path_set (fray_pack_get_root (pack), "name", fray_value_new_string ("Second"), NULL), "Edit");
  g_assert_true (save_while_editing (pack, file, "Unsaved"));
  g_assert_nonnull (first);

  g_autoptr (FrayFile) read = fray_file_open (g_file_peek_path (file), FRAY_FILE_PACK, NULL, NULL);
  g_assert_cmpstr (fray_value_get_string (read->root, "name"), ==, "Second");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/pack/history", test_history);
  g_test_add_func ("/pack/undo-restores", test_undo_restores);
  g_test_add_func ("/pack/save", test_save);
  g_test_add_func ("/pack/later-save-wins", test_the_later_of_two_saves_wins);
  return g_test_run ();
}
