/* Turns a moment of a run into a test row: the inputs that lead there, and formulas that say what then holds.
 */
#include "base/fray-error.h"
#include "drive/fray-script.h"
#include "drive/fray-test-row.h"
#include "inspect/fray-inspect.h"
#include "record/fray-fork.h"
#include "schema/fray-path.h"
#include "vm/fray-board.h"

typedef struct {
  FrayBattle *battle;
  FrayValue *entry; /* Everyone's stats as the battle began. */
  FrayValue *expect;
} Capture;

G_GNUC_PRINTF (2, 3)
static void
expect (const Capture *capture, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *formula = g_strdup_vprintf (format, args);
  va_end (args);
  fray_value_append (capture->expect, fray_value_new_string (formula));
}

/* Health, and every number, flag or choice that is no longer as it began. */
static void
expect_stats (const Capture *capture, FrayCell owner, FrayOwner kind, const char *name)
{
  const FrayRules *rules = capture->battle->program->rules;
  g_autofree char *id = fray_inspect_id (capture->battle, owner);
  g_autoptr (FrayValue) stats = fray_inspect_stats (capture->battle, owner, kind);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  FRAY_VALUE_EACH (value, stats) {
    const char *key = fray_value_key_at (stats, value_index);
    const FrayStat *stat = fray_rules_find_definition (rules, key, FRAY_SYMBOL_STAT);

    if (!(stat && stat->health) &&
        fray_value_equal (value, fray_value_get (fray_value_get (capture->entry, id), key)))
      continue;
    if (fray_value_kind (value) == FRAY_VALUE_NUMBER)
      expect (capture, "%s.%s = %s", name, key, fray_number_format (fray_value_number (value, 0), buffer));
    else if (fray_value_kind (value) == FRAY_VALUE_BOOL)
      expect (capture, "%s%s.%s", fray_value_bool (value) ? "" : "not ", name, key);
    else if (stat && FRAY_IS (stat->type, CHOICE))
      expect (capture, "%s.%s = %s", name, key,
              fray_value_string (value) ? fray_value_string (value) : "none");
  }
}

static void
expect_zones (const Capture *capture, const FrayCell *owner, gboolean of_fighter, const char *name)
{
  const GPtrArray *zones = capture->battle->program->rules->zones;

  for (guint i = 0; i < zones->len; i++) {
    const FrayZone *zone = zones->pdata[i];
    if (zone->of_fighter != of_fighter)
      continue;
    guint count =
      fray_count (capture->battle, FRAY_AT (capture->battle, owner[zone->position])[FRAY_ZONE_CARDS]);
    if (count > 0)
      expect (capture, "count(%s.%s) = %u", name, zone->id, count);
  }
}

static void
expect_fighter (const Capture *capture, FrayCell fighter, const char *name)
{
  FrayBattle *battle = capture->battle;
  const FrayCell *object = FRAY_AT (battle, fighter);
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);
  char cell[FRAY_TILE_NAME_SIZE];

  expect_stats (capture, fighter, FRAY_OWNER_FIGHTER, name);
  if (!object[FRAY_FIGHTER_STANDING].bits)
    expect (capture, "%s.place = %s", name, fray_inspect_place (battle, fighter));
  else if (battle->program->board)
    expect (capture, "%s.cell = %s", name, fray_tile_name (fray_tile_of (object[FRAY_FIGHTER_CELL]), cell));
  FRAY_EACH (battle, effect, object[FRAY_FIGHTER_EFFECTS]) {
    const FrayKind *kind = fray_row_of (battle, *effect)->kind;
    if (g_hash_table_add (named, (gpointer) kind))
      expect (capture, "has(%s, effects.%s)", name, kind->id);
  }
  expect_zones (capture, object, TRUE, name);
}

/* Of each cell whose terrain is no longer as it began. */
static void
expect_terrain (const Capture *capture)
{
  const FrayBoundBoard *board = capture->battle->program->board;
  char cell[FRAY_TILE_NAME_SIZE];

  for (guint i = 0; board && i < board->size; i++) {
    const FrayBoundTerrain *terrain = fray_tile_terrain (capture->battle, i);

    if (terrain != &board->terrains[board->first_states[i].terrain])
      expect (capture, "%s.terrain is %s", fray_tile_name (fray_geometry_tile (&board->grid, (int) i), cell),
              terrain->row->kind->id);
  }
}

static void
expect_state (const Capture *capture)
{
  FrayBattle *battle = capture->battle;
  const char *contender = NULL;

  expect (capture, "battle.round = %u", fray_battle_get_round (battle));
  for (guint i = 0;
       battle->s.status == FRAY_BATTLE_OVER && (contender = fray_program_get_contender (battle->program, i));
       i++)
    expect (capture, "%swon(%s)", fray_battle_get_winners (battle) >> i & 1 ? "" : "not ", contender);
  expect_stats (capture, FRAY_REFERENCE (FRAY_BATTLE_OFFSET), FRAY_OWNER_BATTLE, "battle");
  expect_zones (capture, FRAY_GLOBALS (battle), FALSE, "battle");
  expect_terrain (capture);
  FRAY_EACH (battle, side, FRAY_GLOBALS (battle)[FRAY_BATTLE_SIDES]) {
    g_autofree char *id = fray_inspect_id (battle, *side);
    guint position = 0;

    expect_stats (capture, *side, FRAY_OWNER_SIDE, id);
    FRAY_EACH (battle, fighter, FRAY_AT (battle, *side)[FRAY_SIDE_MEMBERS]) {
      const char *own = fray_value_get_string (fray_inspect_entrant (battle, *fighter), "as");
      g_autofree char *name = g_strdup_printf ("%s.members[%u]", id, ++position);
      expect_fighter (capture, *fighter, own ? own : name);
    }
  }
}

static gboolean
add_expectations (const FrayRun *run, FrayValue *row, guint64 seed, GError **error)
{
  g_autoptr (FrayScript) script = fray_script_read (row, error);
  if (!script)
    return FALSE;
  g_autoptr (FrayProgram) program =
    fray_program_new (run->rules, fray_value_get_string (row, "encounter"), FRAY_PROGRAM_OBSERVED, error);
  if (!program)
    return FALSE;

  g_autoptr (FrayBattle) battle = fray_battle_new (program, seed, error);
  if (!battle)
    return FALSE;

  g_autoptr (FrayValue) entry = fray_battle_describe (battle);
  script->waiting_sides = G_MAXUINT64;
  if (!fray_script_play (script, battle, error))
    return FALSE;
  expect_state (&(Capture){ battle, fray_value_get (entry, "stats"),
                            fray_value_add (row, "expect", fray_value_new_list ()) });
  return fray_battle_check_memory (battle, error);
}

/* Whether the battle is at a question at @mark, or at its end if that is NULL. */
static gboolean
stops_at_question (const FrayRun *run, const FrayPointMark *mark)
{
  if (!mark)
    return run->status == FRAY_RUN_WAITING;

  const FrayRunQuestion *question = fray_mark_question (run, mark);
  if (!question || question->seq != mark->seq)
    return FALSE;
  /* Dice may be rolled between a question's point and the question, so only a point just before it will do.
   */
  return mark == fray_run_mark (run, run->marks->len - 1) || mark[1].questions > mark->questions;
}

/* Adds the inputs that were used before @mark, or all of them if that is NULL. */
static void
add_inputs (const FrayRun *run, const FrayPointMark *mark, FrayValue *row)
{
  static const FrayPointMark past_the_end = {
    .questions = G_MAXUINT, .chances = G_MAXUINT, .rolls = G_MAXUINT, .edits = G_MAXUINT
  };
  const FrayPointMark *used = mark ? mark : &past_the_end;
  FrayValue *inputs = fray_value_get (run->replay, "inputs");
  g_autoptr (FrayValue) chances = fray_edits_first (fray_value_get (inputs, "chances"), used->chances);
  FrayValue *words = chances ? fray_value_new_list () : NULL;
  g_auto (GStrv) texts = fray_script_words (chances);

  for (char **text = texts; *text; text++)
    fray_value_append (words, fray_value_new_string (*text));
  fray_value_add (row, "choices", fray_edits_first (fray_value_get (inputs, "choices"), used->questions));
  fray_value_add (row, "chances", words);
  fray_value_add (row, "rolls", fray_edits_first (fray_value_get (inputs, "rolls"), used->rolls));
  fray_value_add (row, "edits", fray_edits_first (fray_value_get (inputs, "edits"), used->edits));
  if (stops_at_question (run, mark)) {
    fray_value_add_string (row, "after_choices", "stop");
  } else if (mark) {
    g_autofree char *until = fray_point_text (mark->at);
    fray_value_add_string (row, "until", until);
  }
}

static gboolean
passes (FrayValue *pack, const char *id, GError **error)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  const GPtrArray *problems = fray_rules_get_problems (rules);

  for (guint i = 0; i < problems->len; i++) {
    const FrayProblem *problem = problems->pdata[i];
    if (problem->is_error) {
      g_set_error (error, FRAY_ERROR, FRAY_ERROR_PACK, "%s: %s", problem->path, problem->message);
      return FALSE;
    }
  }
  if (fray_test_row_run (rules, id, error))
    return TRUE;
  g_prefix_error (error, "%s", _ ("this pack plays the battle differently, so the test would fail: "));
  return FALSE;
}

FrayValue *
fray_run_add_test (const FrayRun *run, const FrayPointMark *mark, FrayValue *pack, const char *id,
                   const char *name, GError **error)
{
  FrayValue *old = fray_value_get (pack, "tests");
  const char *digits = fray_value_get_string (run->replay, "seed");
  guint64 seed = g_ascii_strtoull (digits, NULL, 10);
  g_autoptr (FrayValue) tests =
    fray_value_kind (old) == FRAY_VALUE_LIST ? fray_value_copy (old) : fray_value_new_list ();

  if (fray_value_get (run->replay, "campaign")) {
    g_set_error_literal (error, FRAY_ERROR, FRAY_ERROR_INPUT,
                         _ ("a test cannot begin in the middle of a campaign; play this encounter by itself "
                            "to make a test of it"));
    return NULL;
  }
  if (fray_value_find (old, id)) {
    g_set_error (error, FRAY_ERROR, FRAY_ERROR_INPUT, _ ("the pack already has a test named “%s”"), id);
    return NULL;
  }
  FrayValue *row = fray_value_append (tests, fray_value_new_map ());
  fray_value_add_string (row, "id", id);
  fray_value_add_string (row, "name", name);
  fray_value_add_string (row, "encounter", fray_value_get_string (run->replay, "encounter"));
  fray_value_add (row, "seed",
                  seed < G_GUINT64_CONSTANT (1) << 53 ? fray_value_new_number ((double) seed)
                                                      : fray_value_new_string (digits));
  /* Of a run that failed, all that came before the failure. */
  if (!mark && run->failure && run->marks->len > 0)
    mark = fray_run_mark (run, run->marks->len - 1);
  add_inputs (run, mark, row);
  if (!add_expectations (run, row, seed, error))
    return NULL;
  g_autoptr (FrayValue) grown = fray_path_set (pack, "tests", g_steal_pointer (&tests), error);
  return grown && passes (grown, id, error) ? g_steal_pointer (&grown) : NULL;
}
