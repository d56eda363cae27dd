#include "base/fray-error.h"
#include "base/fray-json.h"
#include "base/fray-system.h"
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "schema/fray-shape-check.h"
#include "support/support.h"
#include "syntax/fray-pack-tree.h"
#include "syntax/fray-upgrade.h"

#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

/* A path in this test's own folder, holding @text if that is given. */
static char *
scratch (const char *name, const char *text)
{
  char *path = g_build_filename (g_get_user_cache_dir (), name, NULL);
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  if (text)
    g_assert_true (g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_wrong_files (void)
{
  static const char *const cases[][3] = {
    { "a.json", "{\"format\": \"fray-replay\"}", "expected a Fray pack, but this is a Fray replay" },
    { "b.json", "{\"format\": \"fray-pack\", \"version\": \"3\"}", "version 3" },
    { "c.json", "[1]", "no “format”" },
    { "d.xlsx", "PK\3\4...", "a spreadsheet" },
    { "e.CSV", "id,hp\n", "a spreadsheet" },
    { "f.json", "{\n,}", "f.json:2:1: " },
    { "g.json", NULL, "no such file" },
    { ".", NULL, "a folder" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *path = scratch (cases[i][0], cases[i][1]);
    g_assert_null (fray_file_open (path, FRAY_FILE_PACK, NULL, &error));
    assert_contains (error->message, cases[i][2]);
  }
}

static void
test_size_limit (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = scratch ("big.json", "12345");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = fray_file_read (file, path, 5, NULL, NULL, NULL);

  g_assert_cmpuint (g_bytes_get_size (bytes), ==, 5);
  g_assert_null (fray_file_read (file, path, 4, NULL, NULL, NULL));
  GFileIOStream *stream = g_file_open_readwrite (file, NULL, NULL);
  g_assert_true (g_seekable_truncate (G_SEEKABLE (stream), FRAY_PACK_MAX_BYTES + 1, NULL, NULL));
  g_object_unref (stream);
  g_assert_null (fray_file_open (path, FRAY_FILE_PACK, NULL, &error));
  g_assert_error (error, FRAY_ERROR, FRAY_ERROR_LIMIT);
}

/* `./dev format` mends a sample that fails here. */
static void
test_samples (void)
{
  g_auto (GStrv) ids = fray_samples_list ();
  g_auto (GStrv) resources = g_resources_enumerate_children ("/fray/samples", 0, NULL);
  guint packs = 0;

  for (char **resource = resources; *resource; resource++)
    packs += g_str_has_suffix (*resource, ".fray.json");
  g_assert_cmpuint (packs, >, 0);
  /* All are listed but the empty pack. */
  g_assert_cmpuint (g_strv_length (ids), ==, packs - 1);
  for (char **id = ids; *id; id++) {
    g_autoptr (FrayFile) file = fray_file_open (*id, FRAY_FILE_PACK, NULL, NULL);
    g_autoptr (GPtrArray) problems = fray_problems_new ();
    g_autofree char *path = g_strdup_printf ("/fray/samples/%s.fray.json", *id);
    g_autoptr (GBytes) stored = g_resources_lookup_data (path, 0, NULL);
    g_autofree char *text = fray_file_pack_text (file->root);

    g_assert_null (file->file);
    g_autoptr (FrayValue) tree = fray_pack_tree (file->root);
    fray_shape_check (tree, problems);
    for (guint i = 0; i < problems->len; i++)
      g_error ("%s", fray_problem_describe (problems->pdata[i], *id));
    if (!g_str_equal (text, g_bytes_get_data (stored, NULL)))
      g_test_fail_printf ("%s is not in canonical form; run ./dev format", *id);
  }
}

static void
test_canonical_order (void)
{
  g_autoptr (FrayValue) pack = json (
    "{'x-z': 1, 'rules': [{'steps': [{'to': 1, 'as': 'r', 'b': 2, 'do': 'f'}], 'odd': {'z': 1, 'a': 2},"
    "'params': [{'id': 'z', 'type': 'number'}, {'id': 'a', 'type': 'number'}], 'id': 'r'}], 'x-a': 2, 'id': 'p'}");
  g_autofree char *text = fray_file_pack_text (pack);
  g_autoptr (FrayValue) read = json (text);

  assert_json (read, "{'id': 'p', 'rules': [{'id': 'r', 'params': 'z: number, a: number',"
                     "'steps': ['f(to: 1, b: 2) as r'], 'odd': {'z': 1, 'a': 2}}], 'x-z': 1, 'x-a': 2}");
}

static void
test_one_cell_is_one_line (void)
{
  static const char *const paths[] = { "fighters.knight.stats.hp",   "fighters.knight.stats.speed",
                                       "fighters.slime.description", "skills.chop.params.power",
                                       "skills.chop.steps.0.amount", "constants.scale" };
  g_autoptr (FrayValue) pack = small_pack ();
  g_autofree char *before = fray_file_pack_text (pack);
  g_auto (GStrv) old_lines = g_strsplit (before, "\n", -1);
  g_autofree char *long_text = g_strnfill (500, 'a');

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autoptr (FrayValue) edited = fray_path_set (pack, paths[i], fray_value_new_string (long_text), NULL);
    g_autofree char *after = fray_file_pack_text (edited);
    g_auto (GStrv) lines = g_strsplit (after, "\n", -1);
    guint differing = 0;
    g_assert_cmpuint (g_strv_length (lines), ==, g_strv_length (old_lines));
    for (guint line = 0; lines[line]; line++)
      differing += !g_str_equal (lines[line], old_lines[line]);
    g_assert_cmpuint (differing, ==, 1);
  }
}

/* Even a pack with nonsense in it saves without loss, and a second save changes nothing. */
static void
test_saving_is_a_fixed_point (void)
{
  static const char *const paths[] = { "fighters.#0",
                                       "fighters.knight.stats",
                                       "skills.chop.steps",
                                       "skills.chop.description",
                                       "rules.main.steps.0.steps.0",
                                       "constants",
                                       "tests",
                                       "x-mine" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  g_autoptr (FrayValue) pack = small_pack ();

  for (guint i = 0; i < 400; i++) {
    g_autoptr (FrayValue) edited =
      fray_path_set (pack, paths[i % G_N_ELEMENTS (paths)], random_value (dice, 3), NULL);
    g_autofree char *first = fray_file_pack_text (edited);
    g_autoptr (FrayValue) read = fray_json_parse_text (first, NULL);
    g_autofree char *second = fray_file_pack_text (read);
    g_autoptr (FrayValue) upgraded = fray_pack_upgrade (edited, NULL);
    g_assert_true (fray_value_equal (read, upgraded));
    g_assert_cmpstr (second, ==, first);
  }
}

#ifdef G_OS_UNIX
static void
test_replace_keeps_link_and_mode (void)
{
  g_autofree char *path = scratch ("real", "old");
  g_autofree char *link_path = scratch ("link", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (link_path);
  GStatBuf status;

  g_assert_no_errno (symlink (path, link_path));
  g_assert_no_errno (g_chmod (path, 0660));
  g_assert_true (fray_file_replace (file, "new", 3, NULL));
  assert_holds (path, "new");
  g_assert_true (g_file_test (link_path, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0660);
}

/* A limit on file size stops a write part of the way: with an error, or by killing the writer. */
static void
test_broken_save_keeps_old_file (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);
  g_autofree char *path = scratch ("pack", "old");
  g_autofree char *text = g_strnfill (20000, 'n');
  g_autoptr (GFile) file = g_file_new_for_path (path);

  for (guint i = 0; i < 20; i++) {
    struct rlimit size = { g_rand_int_range (dice, 0, 20000), 20000 }, no_core = { 0, 0 };
    gboolean killed = i % 2 == 1;
    int status = 0;
    pid_t child = fork ();
    if (child == 0) {
      signal (SIGXFSZ, killed ? SIG_DFL : SIG_IGN);
      setrlimit (RLIMIT_CORE, &no_core);
      setrlimit (RLIMIT_FSIZE, &size);
      _exit (fray_file_replace (file, text, 20000, NULL) ? 0 : 7);
    }
    g_assert_cmpint (waitpid (child, &status, 0), ==, child);
    g_assert_true (killed ? WIFSIGNALED (status) : WEXITSTATUS (status) == 7);
    assert_holds (path, "old");
  }
}
#endif

/* Windows refuses to replace a file that is open. Elsewhere its reader goes on with the old one. */
static void
test_replacing_an_open_file (void)
{
  g_autofree char *path = scratch ("open", "old");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  int descriptor = fray_system_open_locked (path, FALSE);

  g_assert_cmpint (descriptor, >=, 0);
  g_assert_cmpint (fray_system_open_locked (path, FALSE), ==, -1);
  assert_holds (path, "old");
  if (!fray_file_replace (file, "new\n", 4, &error)) {
    g_assert_nonnull (strstr (error->message, "another program has it open"));
    assert_holds (path, "old");
  }
  g_close (descriptor, NULL);
  g_assert_true (fray_file_replace (file, "new\n", 4, NULL));
  assert_holds (path, "new\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/file/wrong-files", test_wrong_files);
  g_test_add_func ("/file/size-limit", test_size_limit);
  g_test_add_func ("/file/samples", test_samples);
  g_test_add_func ("/file/canonical-order", test_canonical_order);
  g_test_add_func ("/file/one-cell-is-one-line", test_one_cell_is_one_line);
  g_test_add_func ("/file/saving-is-a-fixed-point", test_saving_is_a_fixed_point);
  g_test_add_func ("/file/replacing-an-open-file", test_replacing_an_open_file);
#ifdef G_OS_UNIX
  g_test_add_func ("/file/replace-keeps-link-and-mode", test_replace_keeps_link_and_mode);
  g_test_add_func ("/file/broken-save-keeps-old-file", test_broken_save_keeps_old_file);
#endif
  return g_test_run ();
}
