/* The seeded driver: every target on some seeds, on mutants of them, and on each input in found/, which once
 * broke it. `-m thorough` tries twenty times as many mutants. */
#include "fuzz.h"

static void
test_mutants (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint count = target->quick * (g_test_thorough () ? 20 : 1), accepted = 0;

  target->seed (seeds);
  for (guint i = 0; i < count; i++) {
    g_autoptr (GBytes) input = g_bytes_ref (seeds->pdata[fuzz_below (dice, seeds->len)]);
    for (guint changes = 1 + fuzz_below (dice, 2); changes > 0; changes--) {
      g_autoptr (GBytes) before = input;
      input = fuzz_below (dice, 8) ? target->mutate (dice, before, before) : NULL;
      if (!input)
        input = fuzz_mutate_bytes (dice, before, target->words);
    }
    accepted += target->run (input);
  }
  /* Mutants that were all turned away at the door would have tested little. */
  g_test_message ("%u of %u mutants were accepted", accepted, count);
  g_assert_cmpuint (accepted, >=, count / 25);
}

static void
test_found (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GDir) folder = g_dir_open (TESTS_FOLDER "/fuzz/found", 0, NULL);

  for (const char *name = NULL; folder && (name = g_dir_read_name (folder));) {
    if (!g_str_has_prefix (name, target->name))
      continue;
    g_autofree char *path = g_build_filename ("fuzz", "found", name, NULL);
    g_autoptr (GBytes) input = fuzz_fixture (path);
    g_test_message ("%s", name);
    target->run (input);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* If GIO 2.74 first asks for these after it has guessed a type, it loads its types again and leaks the old.
   */
  g_content_type_get_mime_dirs ();
  for (guint i = 0; fuzz_targets[i]; i++) {
    g_autofree char *mutants = g_strdup_printf ("/fuzz/%s/mutants", fuzz_targets[i]->name);
    g_autofree char *found = g_strdup_printf ("/fuzz/%s/found", fuzz_targets[i]->name);
    g_test_add_data_func (mutants, fuzz_targets[i], test_mutants);
    g_test_add_data_func (found, fuzz_targets[i], test_found);
  }
  return g_test_run ();
}
