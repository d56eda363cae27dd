#include "files/fray-merge.h"
#include "support/support.h"

typedef struct {
  const char *name, *base, *ours, *theirs, *merged, *conflicts;
} Case;

/* clang-format off */
static const Case cases[] = {
  { "different-keys", "{'a': 1, 'b': 1, 'c': 1}", "{'a': 2, 'b': 1}", "{'a': 1, 'b': 3, 'c': 1, 'd': 4}",
    "{'a': 2, 'b': 3, 'd': 4}", "" },
  { "the-same-change", "{'a': 1, 'b': 1}", "{'a': 2, 'b': 1}", "{'a': 2, 'b': 3}", "{'a': 2, 'b': 3}", "" },
  { "one-value", "{'t': [{'id': 'a', 'n': 1}]}", "{'t': [{'id': 'a', 'n': 2}]}", "{'t': [{'id': 'a', 'n': 3, 'm': 3}]}",
    "{'t': [{'id': 'a', 'n': 2, 'm': 3}]}", "t.a.n" },
  { "both-add-rows", "[{'id': 'a'}, {'id': 'b'}]", "[{'id': 'o'}, {'id': 'a'}, {'id': 'p'}, {'id': 'b'}]",
    "[{'id': 'a'}, {'id': 'b'}, {'id': 't'}]", "[{'id': 'o'}, {'id': 'a'}, {'id': 'p'}, {'id': 'b'}, {'id': 't'}]", "" },
  { "both-begin-a-table", "{}", "{'t': [{'id': 'o'}]}", "{'t': [{'id': 't'}]}", "{'t': [{'id': 'o'}, {'id': 't'}]}", "" },
  { "they-delete-a-row", "[{'id': 'a'}, {'id': 'b'}]", "[{'id': 'a'}, {'id': 'b', 'n': 1}]", "[{'id': 'b'}]",
    "[{'id': 'b', 'n': 1}]", "" },
  { "we-delete-what-they-change", "[{'id': 'a'}, {'id': 'b'}]", "[{'id': 'b'}]", "[{'id': 'a', 'n': 1}, {'id': 'b'}]",
    "[{'id': 'b'}]", "a" },
  { "they-reorder", "[{'id': 'a'}, {'id': 'b'}]", "[{'id': 'a', 'n': 1}, {'id': 'b'}]", "[{'id': 'b'}, {'id': 'a'}]",
    "[{'id': 'b'}, {'id': 'a', 'n': 1}]", "" },
  { "we-reorder", "[{'id': 'a'}, {'id': 'b'}]", "[{'id': 'b'}, {'id': 'a'}]", "[{'id': 'a', 'n': 1}, {'id': 'b'}]",
    "[{'id': 'b'}, {'id': 'a', 'n': 1}]", "" },
  { "both-reorder", "{'t': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}]}", "{'t': [{'id': 'b'}, {'id': 'a'}, {'id': 'c'}]}",
    "{'t': [{'id': 'a'}, {'id': 'c'}, {'id': 'b'}]}", "{'t': [{'id': 'b'}, {'id': 'a'}, {'id': 'c'}]}", "t" },
  { "steps", "{'s': [{'do': 'a'}, {'do': 'b'}]}", "{'s': [{'do': 'b'}, {'do': 'a'}]}", "{'s': [{'do': 'c'}, {'do': 'b'}]}",
    "{'s': [{'do': 'b'}, {'do': 'a'}]}", "s" },
  { "an-id-twice", "{'t': [{'id': 'a'}]}", "{'t': [{'id': 'a', 'n': 1}]}", "{'t': [{'id': 'a'}, {'id': 'a'}]}",
    "{'t': [{'id': 'a', 'n': 1}]}", "t" },
};
/* clang-format on */

static void
test_case (gconstpointer data)
{
  const Case *given = data;
  g_autoptr (FrayValue) base = json (given->base);
  g_autoptr (FrayValue) ours = json (given->ours);
  g_autoptr (FrayValue) theirs = json (given->theirs);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (FrayValue) merged = fray_value_merge (base, ours, theirs, conflicts);

  assert_json (merged, given->merged);
  g_ptr_array_add (conflicts, NULL);
  g_autofree char *paths = g_strjoinv (" ", (char **) conflicts->pdata);
  g_assert_cmpstr (paths, ==, given->conflicts);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = g_strconcat ("/merge/", cases[i].name, NULL);
    g_test_add_data_func (name, &cases[i], test_case);
  }
  return g_test_run ();
}
