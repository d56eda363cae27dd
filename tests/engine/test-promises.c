/* What the engine promises, held against every encounter of every sample, over fixed seeds. */
#include "base/fray-error.h"
#include "base/fray-json.h"
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "record/fray-run.h"
#include "replay/fray-state.h"
#include "vm/fray-battle.h"

typedef struct {
  FrayRules *rules;
  const char *encounter;
  guint seeds; /* How many a recording test takes. */
} Case;

static FrayRun *
run_case (const Case *c, FrayRunRequest request)
{
  g_autoptr (GError) error = NULL;
  request.encounter = c->encounter;
  FrayRun *run = fray_run_new (c->rules, &request, NULL, &error);
  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  return run;
}

static FrayProgram *
compile (const Case *c, FrayProgramFlags flags)
{
  g_autoptr (GError) error = NULL;
  FrayProgram *program = fray_program_new (c->rules, c->encounter, flags, &error);
  g_assert_no_error (error);
  return program;
}

static void
assert_same (FrayValue *a, FrayValue *b)
{
  if (fray_value_equal (a, b))
    return;
  g_autofree char *one = fray_json_write (a);
  g_autofree char *other = fray_json_write (b);
  g_assert_cmpstr (one, ==, other);
}

static void
assert_state (FrayBattle *battle, FrayValue *expected)
{
  g_autoptr (FrayValue) state = fray_battle_describe (battle);
  assert_same (state, expected);
}

static void
test_same_seed_gives_the_same_replay (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (FrayRules) again = fray_rules_new (fray_rules_get_pack (c->rules));

  for (guint seed = 0; seed < c->seeds / 4 + 1; seed++) {
    g_autoptr (FrayRun) plain = run_case (c, (FrayRunRequest){ .seed = seed });
    g_autoptr (FrayRun) traced =
      run_case (&(Case){ again, c->encounter }, (FrayRunRequest){ .seed = seed, .trace = TRUE });
    g_autofree char *one = fray_json_write (plain->replay);
    g_autofree char *other = fray_json_write (traced->replay);
    g_assert_cmpstr (one, ==, other);
  }
}

static guint
count_actions (FrayValue *replay)
{
  guint count = 0;
  FRAY_VALUE_EACH (round, fray_value_get (replay, "rounds"))
    FRAY_VALUE_EACH (action, fray_value_get (round, "actions"))
      count += strcmp (fray_value_get_string (action, "kind"), "rule") != 0;
  return count;
}

static void
test_traced_and_fast_agree (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (FrayProgram) program = compile (c, FRAY_PROGRAM_FAST);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);

  for (guint seed = 100; seed < 100 + c->seeds; seed++) {
    g_autoptr (FrayRun) run = run_case (c, (FrayRunRequest){ .seed = seed, .trace = TRUE });
    FrayValue *outcome = fray_value_get (run->replay, "outcome");
    fray_battle_reset (battle, seed);
    g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
    assert_state (battle, run->state);
    g_assert_cmpuint (fray_battle_get_round (battle), ==, fray_value_get_number (outcome, "rounds", -1));
    g_assert_cmpuint (fray_battle_get_actions (battle), ==, count_actions (run->replay));
    for (guint i = 0; fray_program_get_contender (program, i); i++)
      g_assert_cmpint (
        fray_battle_get_winners (battle) >> i & 1, ==,
        fray_value_has_string (fray_value_get (outcome, "winners"), fray_program_get_contender (program, i)));
  }
}

/* A replay tells of a skill's stats only once they change, and keeps fighters that the engine has destroyed.
 */
static void
assert_folded (FrayValue *folded, FrayValue *engine)
{
  FrayValue *stats = fray_value_get (engine, "stats"), *places = fray_value_get (engine, "places");

  FRAY_VALUE_EACH (own, stats) {
    const char *owner = fray_value_key_at (stats, own_index);
    FrayValue *told = fray_value_get (fray_value_get (folded, "stats"), owner);
    if (!strchr (owner, '/'))
      assert_same (told, own);
    FRAY_VALUE_EACH (value, told)
      assert_same (value, fray_value_get (own, fray_value_key_at (told, value_index)));
  }
  FRAY_VALUE_EACH (place, places) {
    const char *fighter = fray_value_key_at (places, place_index);
    assert_same (fray_value_get (fray_value_get (folded, "places"), fighter), place);
    assert_same (fray_value_get (fray_value_get (folded, "effects"), fighter),
                 fray_value_get (fray_value_get (engine, "effects"), fighter));
  }
  assert_same (fray_value_get (folded, "items"), fray_value_get (engine, "items"));
  assert_same (fray_value_get (folded, "zones"), fray_value_get (engine, "zones"));
  assert_same (fray_value_get (folded, "cells"), fray_value_get (engine, "cells"));
  assert_same (fray_value_get (folded, "terrain"), fray_value_get (engine, "terrain"));
}

static void
assert_folds_to (const FrayReplay *replay, guint seq, FrayValue *engine)
{
  g_autoptr (FrayValue) folded = fray_state_describe (fray_state_at (replay, seq));
  assert_folded (folded, engine);
}

/* Through the file's text, as a reader would get it. */
static void
test_replay_folds_and_verifies (gconstpointer data)
{
  const Case *c = data;

  for (guint seed = 200; seed < 200 + c->seeds; seed++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayRun) run = run_case (c, (FrayRunRequest){ .seed = seed });
    g_autofree char *text = fray_json_write (run->replay);
    g_autoptr (FrayValue) read = fray_json_parse_text (text, &error);
    g_autoptr (FrayReplay) replay = fray_replay_new (read, NULL, &error);
    g_assert_no_error (error);
    assert_folds_to (replay, G_MAXUINT, run->state);
    g_autoptr (FrayRun) again = fray_run_verify (read, seed == 200 ? NULL : c->rules, FALSE, NULL, &error);
    g_assert_no_error (error);
  }
}

/* Both ways back: the window's, which folds the replay up to an earlier point, and a copy of the battle. */
static void
test_stepping_back_restores_the_state (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (FrayProgram) program = compile (c, FRAY_PROGRAM_FAST);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);
  g_autoptr (FrayBattle) saved = fray_battle_new (program, 0, NULL);
  g_autoptr (GRand) dice = g_rand_new_with_seed (7);

  for (guint seed = 300; seed < 300 + c->seeds / 4 + 1; seed++) {
    g_autoptr (FrayRun) run = run_case (c, (FrayRunRequest){ .seed = seed });
    g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
    fray_battle_reset (battle, seed);
    for (guint i = 0; fray_battle_run (battle) == FRAY_BATTLE_WAITING; i++) {
      const FrayRunQuestion *question = run->questions->pdata[i];
      if (g_rand_int_range (dice, 0, (int) run->questions->len) < 8) {
        g_autoptr (FrayValue) before = fray_battle_describe (battle);
        assert_folds_to (replay, question->seq, before);
        g_assert_false (fray_battle_choose (battle, "no_such_option", NULL, NULL));
        fray_battle_copy (saved, battle);
        g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
        assert_state (battle, run->state);
        fray_battle_copy (battle, saved);
        assert_state (battle, before);
      }
      g_assert_true (fray_battle_choose (battle, question->answer, NULL, NULL));
    }
    assert_state (battle, run->state);
  }
}

static void
test_no_seed_fails (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (FrayProgram) program = compile (c, FRAY_PROGRAM_FAST);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);

  for (guint i = 0; i < 50 * c->seeds; i++) {
    fray_battle_reset (battle, fray_batch_seed (1, i));
    fray_battle_play (battle);
    g_assert_no_error (fray_battle_get_failure (battle, NULL));
  }
}

static void
test_own_test_passes (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GError) error = NULL;
  fray_test_row_run (c->rules, c->encounter, &error);
  g_assert_no_error (error);
}

static void
test_no_problems (gconstpointer data)
{
  const GPtrArray *problems = fray_rules_get_problems (((const Case *) data)->rules);
  if (problems->len > 0)
    g_test_fail_printf ("%s", fray_problem_describe (problems->pdata[0], NULL));
}

static void
add (const char *sample, const char *name, Case c, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/%s/%s/%s", sample, c.encounter, name);
  g_test_add_data_func_full (path, g_memdup2 (&c, sizeof c), test, g_free);
}

/* `-m thorough` takes 200 replays and 10,000 battles of each encounter. */
/* A card game takes longer, and so does one with maps. */
static guint
count_seeds (const FrayValue *pack)
{
  if (g_test_thorough ())
    return 200;
  if (fray_value_get (pack, "terrain"))
    return 1;
  return fray_value_get (pack, "cards") ? 2 : 6;
}

/* The tests borrow from the rules, which go into @all. */
static void
add_pack (const char *name, FrayValue *pack, GPtrArray *all)
{
  FrayRules *rules = fray_rules_new (pack);
  g_ptr_array_add (all, rules);
  add (name, "no-problems", (Case){ rules, "pack" }, test_no_problems);
  FRAY_VALUE_EACH (row, fray_value_get (pack, "tests"))
    add (name, "own-test-passes", (Case){ rules, fray_value_get_string (row, "id") }, test_own_test_passes);
  FRAY_VALUE_EACH (row, fray_value_get (pack, "encounters")) {
    Case c = { rules, fray_value_get_string (row, "id"), count_seeds (pack) };
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayProgram) program = fray_program_new (rules, c.encounter, FRAY_PROGRAM_FAST, &error);
    if (g_error_matches (error, FRAY_ERROR, FRAY_ERROR_REFUSED))
      continue;
    add (name, "same-seed-gives-the-same-replay", c, test_same_seed_gives_the_same_replay);
    add (name, "traced-and-fast-agree", c, test_traced_and_fast_agree);
    add (name, "folds-and-verifies", c, test_replay_folds_and_verifies);
    add (name, "stepping-back-restores-the-state", c, test_stepping_back_restores_the_state);
    add (name, "no-seed-fails", c, test_no_seed_fails);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_rules_unref);
  /* It moves fighters and changes its map in ways that no sample does. */
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "language", "packs", "boards.fray.json", NULL);
  g_autoptr (FrayFile) boards = fray_file_open (path, FRAY_FILE_PACK, NULL, NULL);

  for (guint i = 0; samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    add_pack (samples[i], pack, all);
  }
  add_pack ("boards", boards->root, all);
  return g_test_run ();
}
