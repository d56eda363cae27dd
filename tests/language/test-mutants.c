/* Damaged packs: each sample and fixture, with a few values dropped, swapped or corrupted. Whatever comes of
 * it, checking must not crash; and a mutant that passes the check must run, and give the same battle recorded
 * as not. FRAY_MUTANTS sets how many each pack gets, and FRAY_MUTANT_SEED the first seed. */
#include "engine/fray-battle.h"
#include "engine/fray-test-row.h"
#include "formula/fray-uses.h"
#include "model/fray-file.h"
#include "model/fray-json.h"
#include "model/fray-path.h"
#include "replay/fray-run.h"

#include <string.h>

/* Under AddressSanitizer, reserving a battle's memory is slow. */
#ifdef __SANITIZE_ADDRESS__
#define MUTANTS 10
#else
#define MUTANTS 40
#endif

typedef struct {
  char *path;
  const char *key;
  FrayValue *value;
} Spot;

typedef struct {
  GRand *dice;
  GArray *spots;
} Mutator;

static void
clear_spot (gpointer spot)
{
  g_free (((Spot *) spot)->path);
}

/* Shown text is most of a pack and means nothing to the rules, unless it has formulas in it. */
static void
gather (GArray *spots, FrayValue *value, const char *path, const char *above)
{
  FRAY_VALUE_EACH (child, value) {
    const char *key = fray_value_key_at (value, child_index), *text = fray_value_text (child, NULL);
    if ((g_strcmp0 (key, "name") == 0 || g_strcmp0 (key, "description") == 0) && text &&
        !strchr (text, '{') && !fray_value_get (value, "do"))
      continue;
    Spot spot = { key ? g_strconcat (path, *path ? "." : "", key, NULL)
                      : g_strdup_printf ("%s.#%u", path, child_index),
                  key ? key : above, child };
    g_array_append_val (spots, spot);
    gather (spots, child, spot.path, spot.key);
  }
}

static guint
below (Mutator *m, guint count)
{
  return g_rand_int_range (m->dice, 0, (int) MAX (count, 1));
}

static const Spot *
any_spot (Mutator *m)
{
  return &g_array_index (m->spots, Spot, below (m, m->spots->len));
}

/* One under the same key and of the same kind if there is one, since that most often passes the check. */
static const Spot *
similar_spot (Mutator *m, const Spot *like)
{
  const Spot *spot = any_spot (m);
  for (guint i = 0; i < 500 && (spot == like || strcmp (spot->key, like->key) != 0 ||
                                fray_value_kind (spot->value) != fray_value_kind (like->value));
       i++)
    spot = any_spot (m);
  return spot;
}

static FrayValue *
corrupt_text (Mutator *m, const char *text, const char *other)
{
  static const char *const pieces[] = { "none",     "[]",   "0",     "-1",    "1e308",
                                        "0.5",      "self", "actor", "cause", "first(everyone)",
                                        "everyone", "(",    ".",     "#",     "{",
                                        "",         "é",    "not ",  "yes" };
  g_autoptr (GRegex) word = g_regex_new ("(\\w+)", 0, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (word, text, 0), donors = g_regex_split (word, other ? other : "", 0);
  guint words = g_strv_length (parts) / 2, given = g_strv_length (donors) / 2;

  if (words == 0)
    return fray_value_new_string (pieces[below (m, G_N_ELEMENTS (pieces))]);
  char **at = parts + 1 + (gsize) below (m, words) * 2;
  g_free (*at);
  *at = g_strdup (given > 0 && below (m, 2) ? donors[below (m, given) * 2 + 1]
                                            : pieces[below (m, G_N_ELEMENTS (pieces))]);
  g_autofree char *joined = g_strjoinv ("", parts);
  return fray_value_new_string (joined);
}

static FrayValue *
mutate (Mutator *m, FrayValue *pack, GString *log)
{
  static const double numbers[] = { 0, -1, 0.5, 1, 2, 300, 1e9, 1e300, -1e300 };
  const Spot *spot = any_spot (m), *donor = similar_spot (m, spot);
  g_autofree char *path = g_strdup (spot->path);
  FrayValue *value = NULL;
  guint how = below (m, 10);

  if (how < 3) {
    value = fray_value_ref (donor->value);
  } else if (how == 3) {
    value = fray_value_ref (any_spot (m)->value);
  } else if (how >= 6 && fray_value_kind (spot->value) == FRAY_VALUE_MAP) {
    /* A key that belongs elsewhere, or the user's own. */
    donor = any_spot (m);
    g_free (path);
    path = g_strconcat (spot->path, ".", how == 6 ? "x-note" : donor->key, NULL);
    value = fray_value_ref (donor->value);
  } else if (how >= 6 && fray_value_string (spot->value)) {
    value = corrupt_text (m, fray_value_string (spot->value), fray_value_string (donor->value));
  } else if (how >= 6) {
    value = fray_value_new_number (numbers[below (m, G_N_ELEMENTS (numbers))]);
  }
  g_autofree char *shown = value ? fray_json_write_line (value) : g_strdup ("(dropped)");
  g_string_append_printf (log, " %s=%.200s", path, shown);
  FrayValue *mutant = fray_path_set (pack, path, value, NULL);
  return mutant ? mutant : fray_value_ref (pack);
}

/* The fast program goes first: a battle that it finds long is not worth recording. */
static void
run_encounter (FrayRules *rules, const char *id)
{
  g_autoptr (FrayProgram) program = fray_program_new (rules, id, FRAY_PROGRAM_FAST, NULL);
  if (!program)
    return;
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1);
  FrayBattleStatus status = FRAY_BATTLE_WAITING;

  for (guint i = 0; i < 500 && (status = fray_battle_run (battle)) == FRAY_BATTLE_WAITING; i++)
    fray_battle_decide (battle);
  g_autoptr (GError) failure = fray_battle_get_failure (battle, NULL);
  if (status == FRAY_BATTLE_WAITING || fray_battle_get_round (battle) > 300 ||
      (failure && (strstr (failure->message, "endless") || strstr (failure->message, "without end"))))
    return;
  g_autoptr (FrayRun) run =
    fray_run_new (rules, &(FrayRunRequest){ .encounter = id, .seed = 1, .trace = TRUE }, NULL, NULL);
  g_assert_nonnull (run);
  g_assert_cmpint (run->status, ==, failure ? FRAY_RUN_FAILED : FRAY_RUN_FINISHED);
  if (failure)
    return;
  g_autoptr (FrayValue) state = fray_battle_describe (battle);
  g_assert_true (fray_value_equal (state, run->state));
}

static const char *
any_id (Mutator *m, FrayValue *pack, const char *table)
{
  FrayValue *rows = fray_value_get (pack, table);
  return fray_value_get_string (fray_value_at (rows, below (m, fray_value_length (rows))), "id");
}

/* Gives whether it passed the check. */
static gboolean
try_mutant (Mutator *m, FrayValue *pack, const char *log)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  if (below (m, 8) == 0) {
    g_autofree char *thing = g_strconcat ("stats.", any_id (m, pack, "stats"), NULL);
    fray_value_unref (fray_uses_rename (pack, thing, "fresh", NULL));
    g_ptr_array_unref (fray_uses_complete (pack, any_spot (m)->path));
  }
  if (fray_problems_count_errors (fray_rules_get_problems (rules)) > 0)
    return FALSE;
  run_encounter (rules, any_id (m, pack, "encounters"));
  /* The rows that were changed, and a few others. They may well fail. */
  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests")) {
    g_autofree char *path = g_strdup_printf (" tests.#%u.", test_index);
    if (strstr (log, path) || below (m, 16) == 0)
      fray_test_row_run (rules, fray_value_get_string (test, "id"), NULL);
  }
  return TRUE;
}

static guint
setting (const char *name, guint fallback)
{
  return g_getenv (name) ? g_ascii_strtoull (g_getenv (name), NULL, 10) : fallback;
}

static void
test_mutants (gconstpointer name)
{
  g_autoptr (FrayFile) file = fray_file_open (name, FRAY_FILE_PACK, NULL, NULL);
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  guint count = setting ("FRAY_MUTANTS", MUTANTS), first = setting ("FRAY_MUTANT_SEED", 1), ran = 0;

  g_array_set_clear_func (spots, clear_spot);
  gather (spots, file->root, "", "");
  for (guint seed = first; seed < first + count; seed++) {
    g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
    g_autoptr (GString) log = g_string_new (NULL);
    Mutator m = { dice, spots };
    g_autoptr (FrayValue) once = mutate (&m, file->root, log);
    g_autoptr (FrayValue) mutant = below (&m, 4) == 0 ? mutate (&m, once, log) : fray_value_ref (once);
    g_autofree char *line = g_utf8_make_valid (log->str, -1);
    g_test_message ("seed %u:%s", seed, line);
    ran += try_mutant (&m, mutant, log->str);
  }
  g_test_message ("%u of %u mutants passed the check", ran, count);
  g_assert_true (count < 40 || (ran > 0 && ran < count));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "language", "packs", NULL);
  g_autoptr (GDir) fixtures = g_dir_open (folder, 0, NULL);

  for (char **id = samples; *id; id++) {
    g_autofree char *path = g_strconcat ("/mutants/sample/", *id, NULL);
    g_test_add_data_func (path, *id, test_mutants);
  }
  for (const char *name = NULL; (name = g_dir_read_name (fixtures));) {
    g_autofree char *path = g_strconcat ("/mutants/fixture/", name, NULL);
    g_test_add_data_func_full (path, g_build_filename (folder, name, NULL), test_mutants, g_free);
  }
  return g_test_run ();
}
