/* The libFuzzer driver. $FRAY_FUZZ names the target. */
#include "fuzz.h"

#include <locale.h>
#include <signal.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t room);

static const FuzzTarget *target;
static GPtrArray *seeds;

/* Writes the seeds into @folder, and the dictionary beside it. */
static void
prepare (const char *folder)
{
  g_autoptr (GString) dictionary = g_string_new (NULL);
  g_autofree char *dictionary_path = g_strconcat (folder, ".dict", NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0777));
  for (guint i = 0; i < seeds->len; i++) {
    g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);
    gsize length = 0;
    const char *data = g_bytes_get_data (seeds->pdata[i], &length);
    g_assert_true (g_file_set_contents_full (path, data, (gssize) length, 0, 0666, NULL));
  }
  for (const char *const *word = target->words; *word; word++) {
    for (const char *at = *word; *at; at++)
      g_string_append_printf (dictionary, "%s\\x%02x%s", at == *word ? "\"" : "", (guchar) *at,
                              at[1] ? "" : "\"\n");
  }
  g_assert_true (g_file_set_contents (dictionary_path, dictionary->str, -1, NULL));
}

/* GLib ends at a breakpoint, and libFuzzer saves the input only on an abort. */
static void
on_trap (int number)
{
  abort ();
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  signal (SIGTRAP, on_trap);
  setlocale (LC_ALL, "C.UTF-8");
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  for (guint i = 0; fuzz_targets[i]; i++)
    if (g_strcmp0 (fuzz_targets[i]->name, g_getenv ("FRAY_FUZZ")) == 0)
      target = fuzz_targets[i];
  if (!target) {
    g_printerr ("Set FRAY_FUZZ to the name of a target.\n");
    exit (2);
  }
  seeds = g_ptr_array_new ();
  target->seed (seeds);
  if (g_getenv ("FRAY_FUZZ_CORPUS"))
    prepare (g_getenv ("FRAY_FUZZ_CORPUS"));
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  target->run (input);
  return 0;
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t room, unsigned seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (GBytes) input = g_bytes_new (data, size);
  GBytes *donor = fuzz_below (dice, 4) ? input : seeds->pdata[fuzz_below (dice, seeds->len)];
  g_autoptr (GBytes) mutant = fuzz_below (dice, 6) ? target->mutate (dice, input, donor) : NULL;
  gsize length = mutant ? g_bytes_get_size (mutant) : 0;

  if (length == 0 || length > room)
    return LLVMFuzzerMutate (data, size, room);
  memcpy (data, g_bytes_get_data (mutant, NULL), length);
  return length;
}
