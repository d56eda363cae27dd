/* A pack's comments survive every save, beside what they describe. */
#include "base/fray-json.h"
#include "model/fray-pack-private.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "support/support.h"

/* In @text, ' stands for ". */
static FrayPack *
open_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
  g_autoptr (FrayComments) comments = NULL;
  g_autoptr (FrayValue) root = fray_json_parse (bytes, "pack", &comments, NULL, &error);

  g_assert_no_error (error);
  return fray_pack_new (&(FrayFile){ .kind = FRAY_FILE_PACK, .root = root, .comments = comments });
}

static char *
saved_text (FrayPack *pack)
{
  char *text = fray_file_pack_text_with_comments (fray_pack_get_root (pack), fray_pack_get_comments (pack));
  return g_strdelimit (text, "\"", '\'');
}

static void
assert_saves_as (FrayPack *pack, const char *expected)
{
  g_autofree char *text = saved_text (pack);
  g_assert_cmpstr (text, ==, expected);
}

/* Takes @value. */
static void
set (FrayPack *pack, const char *path, FrayValue *value)
{
  fray_pack_edit (pack, fray_path_set (fray_pack_get_root (pack), path, value, NULL), "Edit");
}

static void
test_every_place (void)
{
  static const char text[] = "// A licence.\n"
                             "\n"
                             "/* A title,\n"
                             "   on two lines. */\n"
                             "{ // After the brace.\n"
                             "  'id': 'p', /* One. */ // Two.\n"
                             "  'stats': [\n"
                             "    // None yet.\n"
                             "  ],\n"
                             "  'fighters': [ // The cast.\n"
                             "    // Heroes.\n"
                             "\n"
                             "    // The first.\n"
                             "    { 'id': 'a', 'stats': { 'hp': 1 } }, // Weak.\n"
                             "    { 'id': 'b', // Short for 'boss'.\n"
                             "      'stats': {\n"
                             "        'hp': 9 // Was 8.\n"
                             "      }\n"
                             "    }\n"
                             "    // { 'id': 'c' }\n"
                             "  ],\n"
                             "  'x-link': 'http://a/*b*/'\n"
                             "} // The end.\n"
                             "// Below it.\n";
  g_autoptr (FrayPack) pack = open_text (text);
  assert_saves_as (pack, text);
}

static void
test_keys_put_in_order (void)
{
  g_autoptr (FrayPack) pack =
    open_text ("{\r\n'name': /* Shown. */ 'P', // For now.\r\n/* The\r\nid. */ 'id': 'p',}");
  assert_saves_as (pack, "{\n  /* The\nid. */\n  'id': 'p',\n  /* Shown. */\n  'name': 'P' // For now.\n}\n");
}

static void
test_deleting (void)
{
  g_autoptr (FrayPack) pack =
    open_text ("{'fighters': [\n// Heroes.\n\n// Of a.\n{'id': 'a'}, // Also of a.\n"
               "// Of b.\n{'id': 'b', 'name': 'B' // Or Bee?\n}]}");
  g_autofree char *whole = saved_text (pack);

  set (pack, "fighters.a", NULL);
  set (pack, "fighters.b.name", NULL);
  assert_saves_as (
    pack,
    "{\n  'fighters': [\n    // Heroes.\n\n    // Of b.\n    { 'id': 'b'\n      // Or Bee?\n    }\n  ]\n}\n");
  fray_pack_undo (pack);
  fray_pack_undo (pack);
  assert_saves_as (pack, whole);
}

static void
test_lines_that_are_typed_over_leave_their_comments (void)
{
  g_autoptr (FrayPack) pack =
    open_text ("{'rules': [{'id': 'r', 'steps': [\n// Above.\n'a()', // After.\n'b()']}]}");

  set (pack, "rules.r.steps", json ("['if yes:', '  a()', 'b()']"));
  g_autofree char *text = saved_text (pack);
  assert_contains (text, "'  a()',\n        // Above.\n        // After.\n        'b()'");
}

/* The property. Each fighter and line bears a tag, such as 't7', that no edit touches. The comments above and
 * after it, and the one on a fighter's stat, name that tag. So the text alone shows where each belongs. */

enum { FIGHTERS = 6, RULES = 3, EDITS = 40 };

static void
append_steps (GString *text, GRand *dice, guint *tags)
{
  g_string_append (text, "[");
  for (int left = g_rand_int_range (dice, 1, 6); left > 0; left--) {
    guint tag = (*tags)++;
    g_string_append_printf (text, "\n// Above t%u.\n'hurt(t%u, 1)', // After t%u.\n", tag, tag, tag);
  }
  g_string_append (text, "]");
}

static char *
random_pack_text (GRand *dice)
{
  GString *text = g_string_new ("{'format': 'fray-pack', 'version': 2, 'id': 'p', 'rules': [");
  guint tags = FIGHTERS;

  for (guint i = 0; i < RULES; i++) {
    g_string_append_printf (text, "{'id': 'r%u', 'steps': ", i);
    append_steps (text, dice, &tags);
    g_string_append (text, "},");
  }
  g_string_append (text, "], 'stats': [{'id': 'hp'}, {'id': 'speed'}], 'fighters': [");
  for (guint i = 0; i < FIGHTERS; i++)
    g_string_append_printf (text,
                            "\n// Above t%u.\n{'stats': {'speed': 1, 'hp': 10%u // Stat of t%u.\n},"
                            "'name': 't%u', 'id': 'f%u'},",
                            i, i, i, i, i);
  return g_string_free (g_string_append (text, "]}"), FALSE);
}

static gboolean
matches (const char *text, char *pattern)
{
  g_autofree char *taken = pattern;
  return g_regex_match_simple (taken, text, 0, 0);
}

/* Every tag in @text has its comments by it, and there is no other comment. */
static void
assert_comments_in_place (const char *text)
{
  g_autoptr (GRegex) tags = g_regex_new ("'(name|hurt)(?:': '|\\()(t(\\d+))", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_auto (GStrv) pieces = g_strsplit (text, "//", -1);
  guint expected = 0;

  for (g_regex_match (tags, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL)) {
    g_auto (GStrv) parts = g_match_info_fetch_all (match);
    const char *key = parts[1], *tag = parts[2], *number = parts[3];
    gboolean in_place = matches (text, g_strdup_printf ("// Above %s\\.\n.*['(]%s[',]", tag, tag));

    if (g_str_equal (key, "hurt"))
      in_place &= matches (text, g_strdup_printf ("\\(%s,.* // After %s\\.\n", tag, tag));
    if (g_str_equal (key, "name"))
      in_place &= matches (text, g_strdup_printf (": 10%s,? // Stat of %s\\.\n", number, tag));
    if (!in_place)
      g_error ("the comments of %s have strayed:\n%s", tag, text);
    expected += 2;
  }
  g_assert_cmpuint (g_strv_length (pieces) - 1, ==, expected);
}

static guint
any_index (GRand *dice, guint count)
{
  return g_rand_int_range (dice, 0, (int) count);
}

/* The path of some list of steps. */
static char *
any_steps (GRand *dice)
{
  return g_strdup_printf ("rules.#%u.steps", any_index (dice, RULES));
}

/* Changes the number in the first line of @steps. */
static void
edit_first_line (FrayPack *pack, const char *steps, guint number)
{
  g_autofree char *path = g_strconcat (steps, ".#0", NULL);
  const char *line = fray_value_string (fray_path_get (fray_pack_get_root (pack), path));

  if (!line)
    return;
  g_autofree char *edited = g_strdup_printf ("%.*s, %u)", (int) strcspn (line, ","), line, number);
  set (pack, path, fray_value_new_string (edited));
}

/* A root without one of the items of @list, which is put in @item. */
static FrayValue *
remove_any (GRand *dice, FrayValue *root, const char *list, FrayValue **item)
{
  FrayValue *items = fray_value_copy (fray_path_get (root, list));
  guint index = any_index (dice, fray_value_length (items));

  *item = fray_value_ref (fray_value_at (items, index));
  fray_value_remove_at (items, index);
  return fray_path_set (root, list, items, NULL);
}

/* Takes @item. */
static FrayValue *
insert_anywhere (GRand *dice, FrayValue *root, const char *list, FrayValue *item)
{
  FrayValue *items = fray_value_copy (fray_path_get (root, list));

  fray_value_insert_at (items, any_index (dice, fray_value_length (items) + 1), NULL, item);
  return fray_path_set (root, list, items, NULL);
}

/* Deletes, moves, or cuts and pastes a fighter. */
static void
move_at_random (FrayPack *pack, GRand *dice)
{
  FrayValue *root = fray_pack_get_root (pack);
  g_autoptr (FrayValue) item = NULL;

  if (fray_value_length (fray_value_get (root, "fighters")) == 0)
    return;
  g_autoptr (FrayValue) without = remove_any (dice, root, "fighters", &item);
  g_autofree char *clipboard = fray_json_write_line (item);
  guint way = any_index (dice, 6);

  if (way < 3)
    fray_pack_edit (pack, fray_value_ref (without), "Cut");
  if (way > 0)
    fray_pack_edit (
      pack, insert_anywhere (dice, without, "fighters", way < 3 ? json (clipboard) : fray_value_ref (item)),
      "Paste or move");
}

static void
edit_at_random (FrayPack **pack, GRand *dice, guint serial)
{
  FrayValue *root = fray_pack_get_root (*pack);
  g_autofree char *steps = any_steps (dice);
  g_autofree char *fresh = g_strdup_printf ("n%u", serial);
  const char *table = g_rand_boolean (dice) ? "stats" : "fighters";
  const char *id = fray_value_get_string (fray_value_at (fray_value_get (root, table), 0), "id");
  g_autofree char *row = id ? g_strconcat (table, ".", id, NULL) : NULL;
  g_autofree char *text = saved_text (*pack);

  switch (any_index (dice, 7)) {
  case 0:
    if (row)
      fray_pack_edit (*pack, fray_rename (root, row, fresh, NULL), "Rename");
    break;
  case 1:
    edit_first_line (*pack, steps, serial);
    break;
  case 2:
    fray_pack_edit (*pack, insert_anywhere (dice, root, steps, json ("'heal(all, 1)'")), "Add");
    break;
  case 3:
    fray_pack_undo (*pack);
    fray_pack_undo (*pack);
    fray_pack_redo (*pack);
    break;
  case 4:
    g_object_unref (*pack);
    *pack = open_text (text);
    break;
  default:
    move_at_random (*pack, dice);
  }
}

static void
test_random_edits (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 2000 : 20); seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_autofree char *first = random_pack_text (dice);
    g_autoptr (FrayPack) pack = open_text (first);

    for (guint i = 0; i < EDITS; i++) {
      edit_at_random (&pack, dice, i);
      g_autofree char *text = saved_text (pack);
      assert_comments_in_place (text);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comments/every-place", test_every_place);
  g_test_add_func ("/comments/keys-put-in-order", test_keys_put_in_order);
  g_test_add_func ("/comments/deleting", test_deleting);
  g_test_add_func ("/comments/lines-that-are-typed-over-leave-their-comments",
                   test_lines_that_are_typed_over_leave_their_comments);
  g_test_add_func ("/comments/random-edits", test_random_edits);
  return g_test_run ();
}
