/* Packs, formulas and battles. Any JSON saves to a text that reads back as its upgrade, and keeps its
 * comments; the checker and the editor's tools take any pack; and one that passes the check gives the same
 * battle, observed or fast. */
#include "fuzz.h"

#include "assist/fray-assist.h"
#include "base/fray-json.h"
#include "check/fray-functions.h"
#include "draw/diagram/fray-diagram-export.h"
#include "drive/fray-test-row.h"
#include "files/fray-file.h"
#include "formats/sheets/fray-import.h"
#include "refactor/fray-rename.h"
#include "schema/fray-path.h"
#include "syntax/fray-listing.h"
#include "syntax/fray-parse.h"
#include "syntax/fray-upgrade.h"
#include "vm/fray-battle.h"

#define LARGE 25000 /* Bytes of a pack that is slow enough to be only one seed. */
#define TESTS_IN_SEED 4
#define COMMENT_MARK "\001" /* Which a string never holds bare. */

static gboolean
passes (const FrayRules *rules)
{
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++)
    fuzz_check_text (fray_problem_describe (problems->pdata[i], "pack"));
  return fray_problems_count_errors (problems) == 0;
}

/* Gives the saved text. */
static char *
check_saving (FrayValue *pack, FrayComments *comments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayComments) read_comments = NULL;
  char *text = fray_file_pack_text_with_comments (pack, comments);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (FrayValue) read = fray_json_parse (bytes, "saved", &read_comments, NULL, &error);

  g_assert_no_error (error);
  g_autoptr (FrayComments) upgraded_comments = fray_comments_ref (comments);
  g_autoptr (FrayValue) upgraded = fray_pack_upgrade (pack, &upgraded_comments);
  fuzz_check_same (read, upgraded);
  g_autofree char *again = fray_file_pack_text_with_comments (read, read_comments);
  g_assert_cmpstr (again, ==, text);
  return text;
}

/* The text of @pack with comments anywhere between its tokens. Each holds COMMENT_MARK and its number. */
static GBytes *
scatter_comments (GRand *dice, FrayValue *pack, guint *count)
{
  static const char *const forms[][2] = {
    { "//", "\n" }, { "\n//", "\"[\r\n\n" }, { "/*", "*/" }, { "\n/*", "\r,}*/" }, { "/*", "//*/\n" }
  };
  g_autofree char *plain = fray_json_write_line (pack);
  guint spacing = 1 + strlen (plain) / 1000;
  GString *text = g_string_new (NULL);
  gboolean in_string = FALSE;

  for (const char *at = plain; *at; at++) {
    gboolean is_gap = !in_string && (strchr ("{}[],: ", *at) || at[-1] == '[');
    while (is_gap && fuzz_below (dice, 1 + 2 * spacing) == 0) {
      const char *const *form = forms[fuzz_below (dice, G_N_ELEMENTS (forms))];
      g_string_append_printf (text, "%s" COMMENT_MARK "%u.%s", form[0], (*count)++, form[1]);
    }
    if (*at == '\\')
      g_string_append_c (text, *at++);
    else if (*at == '"')
      in_string = !in_string;
    g_string_append_c (text, *at);
  }
  return g_string_free_to_bytes (text);
}

/* Each of @count scattered comments is in @text (taken) once. */
static void
check_all_kept (char *text, guint count)
{
  g_autofree gboolean *seen = g_new0 (gboolean, count);
  guint found = 0;

  /* A comment among steps that were maps has become a line of their text, in a string. */
  g_autoptr (GString) unescaped = g_string_new (text);
  g_string_replace (unescaped, "# \\u0001", COMMENT_MARK, 0);
  for (const char *at = unescaped->str; (at = strstr (at, COMMENT_MARK)); found++) {
    guint64 number = g_ascii_strtoull (++at, NULL, 10);
    g_assert_cmpuint (number, <, count);
    g_assert_false (seen[number]);
    seen[number] = TRUE;
  }
  g_assert_cmpuint (found, ==, count);
  g_free (text);
}

/* A save keeps every comment, also after a rename of @row. After a deletion at @deep it is still sound. */
static void
check_comments (GRand *dice, FrayValue *plain, const char *row, const char *deep)
{
  guint count = 0;
  g_autoptr (GBytes) text = scatter_comments (dice, plain, &count);
  g_autoptr (FrayComments) comments = NULL;
  g_autoptr (FrayValue) pack = fray_json_parse (text, "pack", &comments, NULL, NULL);

  fuzz_check_same (pack, plain);
  check_all_kept (check_saving (pack, comments), count);

  g_autoptr (FrayValue) renamed = fray_rename (pack, row, "fresh", NULL);
  g_autoptr (FrayComments) after_rename = renamed ? fray_comments_carry (comments, pack, renamed) : NULL;
  if (renamed)
    check_all_kept (check_saving (renamed, after_rename), count);

  g_autoptr (FrayValue) cut = fray_path_set (pack, deep, NULL, NULL);
  g_autoptr (FrayComments) after_cut = cut ? fray_comments_carry (comments, pack, cut) : NULL;
  if (cut)
    g_free (check_saving (cut, after_cut));
}

/* A path that goes some way down. */
static char *
any_path (GRand *dice, FrayValue *value, guint depth)
{
  GString *path = g_string_new (NULL);

  for (; depth > 0 && fray_value_length (value) > 0; depth--) {
    guint index = fuzz_below (dice, fray_value_length (value));
    const char *key = fray_value_key_at (value, index);
    value = fray_value_at (value, index);
    key = key ? key : fray_value_get_string (value, "id");
    g_string_append (path, path->len > 0 ? "." : "");
    if (key)
      g_string_append (path, key);
    else
      g_string_append_printf (path, "%u", index);
  }
  return g_string_free (path, FALSE);
}

/* A table that goes out to a sheet and comes back leaves a sound pack as it was. */
static void
check_sheet (FrayValue *pack, const char *table, gboolean is_sound)
{
  FraySheet *sheet = fray_sheet_from_table (pack, table, NULL);
  g_autoptr (FrayImport) import = sheet ? fray_import_new (pack, table, sheet, NULL) : NULL;
  g_autoptr (FrayImportPreview) preview = import ? fray_import_preview (import, NULL) : NULL;

  if (is_sound && preview && preview->root)
    fuzz_check_same (fray_value_get (preview->root, table), fray_value_get (pack, table));
}

static gboolean
run_pack (GBytes *input)
{
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayComments) comments = NULL;
  g_autoptr (FrayValue) pack = fray_json_parse (input, "pack", &comments, NULL, &error);

  if (!pack)
    return fuzz_refused (error);
  if (fray_value_kind (pack) != FRAY_VALUE_MAP)
    return FALSE;
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  gboolean is_sound = passes (rules);
  g_autofree char *table = any_path (dice, pack, 1),
                  *row = any_path (dice, pack, 2 + 2 * fuzz_below (dice, 2));
  g_autofree char *deep = any_path (dice, pack, 9);
  g_autoptr (FrayListing) listing = fray_listing_new (pack, row);
  g_autoptr (FrayValue) renamed = NULL;
  g_autoptr (GBytes) classes = NULL;

  switch (fuzz_below (dice, 8)) {
  case 0:
    renamed = fray_rename (pack, row, "fresh", NULL);
    break;
  case 1:
    g_ptr_array_unref (
      fray_complete (&(FrayTypedText){ pack, deep, FRAY_SYNTAX_FORMULA, "" }, 0, &(FraySpan){ 0 }));
    g_ptr_array_unref (fray_intents_list (&(FrayTypedText){ pack, deep, FRAY_SYNTAX_STEPS, "" }, 0));
    break;
  case 2:
    classes = fray_export_classes (pack, FRAY_EXPORT_PLANTUML, NULL);
    break;
  case 3:
  case 4:
    check_sheet (pack, table, fray_rules_get_problems (rules)->len == 0);
    break;
  case 5:
    g_free (check_saving (pack, comments));
    break;
  case 6:
    check_comments (dice, pack, row, deep);
    break;
  default:
    break;
  }
  return is_sound;
}

/* Each pack with a few of its tests, and another encounter first. */
static void
seed_packs (GPtrArray *seeds)
{
  g_autoptr (GPtrArray) packs = fuzz_packs ();

  for (guint i = 0; i < packs->len; i++) {
    FrayValue *tests = fray_value_get (packs->pdata[i], "tests");
    for (guint first = 0; first == 0 || first < fray_value_length (tests); first += TESTS_IN_SEED) {
      g_autoptr (FrayValue) pack = fray_value_copy (packs->pdata[i]);
      FrayValue *few = fray_value_put (pack, "tests", fray_value_new_list ());
      for (guint k = first; k < first + TESTS_IN_SEED; k++)
        fray_value_append (few, fray_value_ref (fray_value_at (tests, k)));
      GBytes *seed = fuzz_bytes_of_json (pack);
      g_ptr_array_add (seeds, seed);
      if (g_bytes_get_size (seed) > LARGE)
        break;
    }
  }
}

/* Its state at the end, or NULL if it fails or is too long to be worth recording. */
static FrayValue *
play (const FrayProgram *program, guint64 seed, gboolean *failed)
{
  g_autoptr (FrayBattle) battle = fray_battle_new (program, seed, NULL);

  for (guint i = 0; i < 300 && fray_battle_run (battle) == FRAY_BATTLE_WAITING; i++)
    fray_battle_decide (battle);
  FrayBattleStatus status = fray_battle_run (battle);
  g_autoptr (GError) failure = fray_battle_get_failure (battle, NULL);
  if (failure)
    fuzz_refused (failure);
  if (fray_battle_get_round (battle) > 100)
    return NULL;
  *failed = failure && !strstr (failure->message, "work limit") && !strstr (failure->message, "calls deep");
  return status == FRAY_BATTLE_OVER ? fray_battle_describe (battle) : NULL;
}

static void
check_encounter (GRand *dice, FrayRules *rules, const char *id)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayProgram) program = fray_program_new (rules, id, FRAY_PROGRAM_FAST, &error);
  FrayRunRequest request = { .encounter = id, .seed = g_rand_int (dice), .trace = fuzz_below (dice, 2) == 0 };
  gboolean failed = FALSE;
  g_autoptr (FrayValue) state = program ? play (program, request.seed, &failed) : NULL;

  if (!state && !failed)
    return;
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (run->status, ==, failed ? FRAY_RUN_FAILED : FRAY_RUN_FINISHED);
  if (state)
    fuzz_check_same (state, run->state);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, &error);
  g_assert_no_error (error);
  if (replay->results->len > 500)
    return;
  fuzz_check_replay (dice, replay, run);
  g_autoptr (FrayRun) again = failed ? NULL : fray_run_verify (run->replay, rules, FALSE, NULL, &error);
  g_assert_no_error (error);
}

/* The test row @id, in both kinds of program. */
static void
check_test (FrayRules *rules, const char *id)
{
  g_autoptr (FrayProgram) fast = fray_program_new (rules, id, FRAY_PROGRAM_TEST, NULL);
  g_autoptr (FrayProgram) observed =
    fray_program_new (rules, id, FRAY_PROGRAM_TEST | FRAY_PROGRAM_OBSERVED, NULL);
  gboolean failed[2] = { FALSE, FALSE };

  g_assert_true (!fast == !observed);
  g_autoptr (FrayValue) one = fast ? play (fast, 1, &failed[0]) : NULL;
  if (!one && !failed[0])
    return;
  g_autoptr (FrayValue) other = play (observed, 1, &failed[1]);
  g_assert_cmpint (failed[0], ==, failed[1]);
  fuzz_check_same (one, other);
}

/* Looking far ahead is slow by design. */
static gboolean
is_slow (FrayValue *pack)
{
  FRAY_VALUE_EACH (strategy, fray_value_get (pack, "strategies"))
    if (fray_value_get_number (strategy, "playouts", 0) > 3)
      return TRUE;
  return FALSE;
}

static gboolean
run_battle (GBytes *input)
{
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autoptr (FrayValue) pack = fray_json_parse (input, "pack", NULL, NULL, NULL);
  g_autoptr (FrayRules) rules = fray_value_kind (pack) == FRAY_VALUE_MAP ? fray_rules_new (pack) : NULL;

  if (!rules || !passes (rules) || is_slow (pack))
    return FALSE;
  FrayValue *encounters = fray_value_get (pack, "encounters"), *tests = fray_value_get (pack, "tests");
  FrayValue *encounter = fray_value_at (encounters, fuzz_below (dice, fray_value_length (encounters)));
  if (encounter)
    check_encounter (dice, rules, fray_value_get_string (encounter, "id"));
  /* With its script a test may well fail. One that is meant to is often a runaway, and slow. */
  FRAY_VALUE_EACH (test, tests)
    if (test_index < TESTS_IN_SEED && (!fray_value_get (test, "fails") || fuzz_below (dice, 8) == 0))
      (fuzz_below (dice, 2) ? check_test (rules, fray_value_get_string (test, "id"))
                            : (void) fray_test_row_run (rules, fray_value_get_string (test, "id"), NULL));
  return TRUE;
}

static FrayValue *
formula_pack (void)
{
  static FrayValue *pack;

  if (!pack) {
    g_autoptr (FrayValue) whole = fuzz_fixture_json ("language/packs/formulas.fray.json");
    const char *tests = "[{\"id\": \"t\", \"encounter\": \"meet\", \"steps\": ["
                        "{\"do\": \"let\", \"name\": \"x\", \"value\": 0},"
                        "{\"do\": \"set\", \"what\": \"trail\", \"to\": 0}]}]";
    pack = fray_path_set (whole, "tests", fray_json_parse_text (tests, NULL), NULL);
  }
  return pack;
}

/* The formula's value, of whatever type, is left in a stat for the two programs to agree on. */
static gboolean
run_formula (GBytes *input)
{
  static const char *const uses[] = { "if(x, 1, 0)", "x", "count(x)", "if(x = x, 1, 0)" };
  g_autofree char *text = fuzz_text (input);
  FrayParseError error = { NULL };

  if (!g_utf8_validate (text, -1, NULL))
    return FALSE;
  g_autoptr (FrayAst) ast = fray_parse (text, 0, strlen (text), &error);
  if (!ast) {
    g_assert_true (error.message && error.start <= error.end && error.end <= strlen (text));
    fuzz_check_text (error.message);
    return FALSE;
  }
  g_autoptr (FrayValue) given =
    fray_path_set (formula_pack (), "tests.t.steps.0.value", fray_value_new_string (text), NULL);
  for (guint i = 0; i < G_N_ELEMENTS (uses); i++) {
    g_autoptr (FrayValue) pack =
      fray_path_set (given, "tests.t.steps.1.to", fray_value_new_string (uses[i]), NULL);
    g_autoptr (FrayRules) rules = fray_rules_new (pack);
    if (passes (rules)) {
      check_test (rules, "t");
      return TRUE;
    }
    const FrayProblem *problem = fray_rules_get_problems (rules)->pdata[0];
    if (g_str_has_suffix (problem->path, ".value")) {
      g_assert_true (problem->start <= problem->end && problem->end <= strlen (text));
      break;
    }
  }
  return FALSE;
}

static void
seed_formula (GPtrArray *seeds)
{
  g_autoptr (FrayValue) pack = fuzz_fixture_json ("language/packs/formulas.fray.json");

  FRAY_VALUE_EACH (test, fray_value_get (pack, "tests"))
    FRAY_VALUE_EACH (formula, fray_value_get (test, "expect"))
      if (fray_value_string (formula))
        g_ptr_array_add (seeds, fuzz_bytes (g_strdup (fray_value_string (formula))));
}

static GBytes *
mutate_formula (GRand *dice, GBytes *input, GBytes *donor)
{
  static const char *const operators[] = { "+", "-", "*", "/", "=", "<", "in", "and", "or", NULL };
  g_autofree char *text = fuzz_text (input), *other = fuzz_text (donor);
  const char *name = NULL, *usage = NULL, *help = NULL;
  char *equals = strstr (text, " = ");
  guint count = 0;

  while (fray_function_describe (count, &name, &usage, &help))
    count++;
  fray_function_describe (fuzz_below (dice, count), &name, &usage, &help);
  switch (fuzz_below (dice, 8)) {
  case 0:
    return equals ? fuzz_bytes (g_strndup (text, equals - text)) : NULL;
  case 1:
    return fuzz_bytes (g_strdup_printf ("%s(%s)", name, text));
  case 2:
    return fuzz_bytes (g_strdup_printf ("%s(%s, %s)", name, text, other));
  case 3:
    return fuzz_bytes (g_strdup_printf ("(%s) %s (%s)", text, fuzz_pick (dice, operators), other));
  default:
    return fuzz_mutate_pieces (dice, input, donor, fuzz_below (dice, 2) ? " ()[],." : "(),",
                               fuzz_formula_words);
  }
}

const FuzzTarget fuzz_pack = { "pack", run_pack, seed_packs, fuzz_mutate_json, fuzz_json_words, 100 };
const FuzzTarget fuzz_battle = { "battle", run_battle, seed_packs, fuzz_mutate_json, fuzz_json_words, 100 };
const FuzzTarget fuzz_formula = { "formula",      run_formula,        seed_formula,
                                  mutate_formula, fuzz_formula_words, 150 };
