/* Replays and Showdown logs. A replay that opens can be told, searched, stepped through and drawn; a viewer's
 * export of it opens too; and every log that converts gives a replay with no problems. */
#include "fuzz.h"

#include "base/fray-json.h"
#include "debug/fray-find.h"
#include "debug/fray-segments.h"
#include "debug/fray-why.h"
#include "draw/diagram/fray-diagram-export.h"
#include "formats/showdown/fray-showdown.h"
#include "replay/fray-redact.h"
#include "replay/fray-replay-check.h"

/* clang-format off */
static const char *const showdown_words[] = {
  "|", "\n", "player", "poke", "turn", "switch", "drag", "replace", "swap", "move", "-damage", "-heal", "-sethp",
  "-status", "-curestatus", "-cureteam", "-miss", "faint", "win", "tie", "cant", "-boost", "split", "upkeep",
  "p1", "p2", "p1: Ash", "p1c: Ash", "p2a: ", "0 fnt", "1/1", "50/48y par", "2147483647/2147483647", "0", "2", "9",
  "[from] item: x", "[of] p1a: Ash", "[spread] p1a,p2c", "Maskit, L7", ", L50", "{who}", " ",
  "p3b: Ash", "p4b", "gametype", "multi", "teamsize", "detailschange", "-terastallize", "Zoroark", "[silent]",
  "request", "{\"side\":{\"pokemon\":[{\"ident\":\"p1: Ash\",\"details\":\"Maskit\",\"condition\":\"1/9\"}]}}",
  "\xff", NULL,
};
/* clang-format on */

static void
check_notes (GArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    fuzz_check_text (g_strdup (g_array_index (notes, FrayWhyNote, i).text));
  g_array_unref (notes);
}

static void
check_beat (FrayTimeline *timeline, guint index)
{
  g_autoptr (FrayValue) state =
    fray_state_describe (fray_state_at (timeline->replay, fray_timeline_beat (timeline, index)->seq));

  for (FrayStep step = FRAY_STEP_CALL; step <= FRAY_STEP_QUESTION; step++) {
    g_assert_cmpuint (fray_timeline_step (timeline, index, step, FALSE), <=, index);
    g_assert_cmpuint (fray_timeline_step (timeline, index, step, TRUE), >=, index);
    g_assert_cmpuint (fray_timeline_step (timeline, index, step, TRUE), <, timeline->beats->len);
  }
  const FraySegment *segment = fray_segments_after (timeline, index);
  g_assert_true (!segment || segment->last > index);
  fuzz_check_text (fray_timeline_label (timeline, index));
  check_notes (fray_why_explain (timeline, index));
  check_notes (fray_why_state (timeline, index));
  check_notes (fray_why_totals (timeline, index));
}

void
fuzz_check_replay (GRand *dice, FrayReplay *replay, FrayRun *run)
{
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
  guint index = fuzz_below (dice, timeline->beats->len), round = fray_timeline_beat (timeline, index)->round;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems =
    run && run->replay == replay->root ? fray_replay_check (run->replay, NULL, NULL) : NULL;

  if (problems && problems->len > 0)
    g_error ("%s", fray_problem_describe (problems->pdata[0], NULL));
  fuzz_check_text (fray_log_text (replay));
  check_beat (timeline, index);
  check_beat (timeline, timeline->beats->len - 1);
  if (fuzz_below (dice, 4) == 0)
    fray_matches_free (fray_find_matches (timeline, fuzz_below (dice, 2) ? "hp < 10" : "a", NULL));
  /* A picture takes as long as a hundred inputs. */
  FrayExportFormat format =
    fuzz_below (dice, 64) ? FRAY_EXPORT_PLANTUML + fuzz_below (dice, 3) : FRAY_EXPORT_SVG;
  g_autoptr (FrayDiagram) rows = fray_diagram_new (timeline);
  guint first = 0, end = 0;
  g_autoptr (GBytes) diagram = fray_export_find_rounds (rows, round, round, &first, &end, NULL)
                                 ? fray_export_sequence (rows, first, end, format, NULL)
                                 : NULL;
  if (diagram)
    fuzz_check_text (fuzz_text (diagram));

  const GPtrArray *sides = fray_replay_entities (replay, FRAY_ENTITY_SIDE);
  if (sides->len == 0 || !fray_replay_has_secrets (replay))
    return;
  const FrayEntity *side = sides->pdata[fuzz_below (dice, sides->len)];
  gboolean aligned = fuzz_below (dice, 2) == 0;
  g_autoptr (FrayValue) seen = fray_replay_redact (replay, side->id, aligned, &error);
  g_assert_no_error (error);
  g_autoptr (FrayReplay) opened = fray_replay_new (seen, NULL, &error);
  g_assert_no_error (error);
  g_assert_true (!aligned || opened->results->len == replay->results->len);
}

static gboolean
run_replay (GBytes *input)
{
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) root = fray_json_parse (input, "replay", NULL, NULL, &error);
  g_autoptr (FrayReplay) replay = root ? fray_replay_new (root, NULL, &error) : NULL;

  if (root) {
    g_autoptr (FrayReplay) checked = NULL;
    g_autoptr (GPtrArray) problems = fray_replay_check (root, &checked, NULL);
    /* Checking and opening agree on what can be played, and a refusal is always among the problems. */
    g_assert_true ((checked != NULL) == (replay != NULL));
    g_assert_true (replay || fray_problems_count_errors (problems) > 0);
    for (guint i = 0; i < problems->len; i++)
      fuzz_check_text (fray_problem_describe (problems->pdata[i], NULL));
  }
  if (!replay)
    return fuzz_refused (error);
  g_autoptr (FrayRun) run = fray_run_verify (root, NULL, TRUE, NULL, &error);
  if (!run)
    fuzz_refused (error);
  fuzz_check_replay (dice, replay, run);
  return TRUE;
}

/* The first @most children of what @map has under @key. */
static FrayValue *
shorten (FrayValue *map, const char *key, guint most)
{
  FrayValue *list = fray_value_put (map, key, fray_value_copy (fray_value_get (map, key)));
  while (fray_value_length (list) > most)
    fray_value_remove_at (list, most);
  return list;
}

/* The duel's is whole, so that it verifies. The others are their first rounds. */
static void
seed_replay (GPtrArray *seeds)
{
  g_autoptr (GPtrArray) packs = fuzz_packs ();

  for (guint i = 0; i < packs->len; i++) {
    g_autoptr (FrayRules) rules = fray_rules_new (packs->pdata[i]);
    FrayValue *encounter = fray_value_at (fray_value_get (packs->pdata[i], "encounters"), 0);
    FrayRunRequest request = { .encounter = fray_value_get_string (encounter, "id"), .seed = 1 };
    g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, NULL);
    if (!run)
      continue;
    g_autoptr (FrayValue) replay = fray_value_copy (run->replay);
    if (i > 0) {
      fray_value_remove_at (replay, fray_value_index (replay, "pack"));
      shorten (replay, "rounds", 2);
    }
    g_ptr_array_add (seeds, fuzz_bytes_of_json (replay));
  }
  g_ptr_array_add (seeds, fuzz_fixture ("replay/cards.replay.json"));
  g_ptr_array_add (seeds, fuzz_fixture ("replay/skirmish.replay.json"));
}

static gboolean
run_showdown (GBytes *input)
{
  g_autoptr (GRand) dice = fuzz_dice (input);
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayValue) root = fray_showdown_read (input, "log", NULL, &error);

  if (!root)
    return error && fuzz_refused (error);
  g_autoptr (FrayReplay) replay = fray_replay_new (root, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (GPtrArray) problems = fray_replay_check (root, NULL, NULL);
  if (problems->len > 0)
    g_error ("%s", fray_problem_describe (problems->pdata[0], NULL));
  if (fuzz_below (dice, 4) == 0) {
    fuzz_check_json (root);
    fuzz_check_replay (dice, replay, NULL);
  }
  return TRUE;
}

static void
seed_showdown (GPtrArray *seeds)
{
  GBytes *plain = fuzz_fixture ("replay/doubles.log");
  g_autofree char *log = fuzz_text (plain);
  g_autoptr (FrayValue) json = fray_value_new_map ();

  fray_value_add_string (json, "log", log);
  g_ptr_array_add (seeds, plain);
  g_ptr_array_add (seeds, fuzz_bytes_of_json (json));
  g_ptr_array_add (seeds,
                   fuzz_bytes (g_strconcat ("<script class=\"battle-log-data\">", log, "</script>", NULL)));
}

static GBytes *
mutate_showdown (GRand *dice, GBytes *input, GBytes *donor)
{
  return fuzz_mutate_pieces (dice, input, donor, fuzz_below (dice, 2) ? "|\n" : "\n", showdown_words);
}

const FuzzTarget fuzz_replay = { "replay", run_replay, seed_replay, fuzz_mutate_json, fuzz_json_words, 60 };
const FuzzTarget fuzz_showdown = { "showdown",      run_showdown,   seed_showdown,
                                   mutate_showdown, showdown_words, 300 };
