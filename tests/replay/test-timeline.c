/* A replay with no trace as a timeline: its diagram, its segments and their playback; and damaged replays. */
#include "debug/fray-bookmarks.h"
#include "debug/fray-cursor.h"
#include "debug/fray-find.h"
#include "debug/fray-why.h"
#include "draw/diagram/fray-diagram.h"
#include "replay-fixtures.h"
#include "replay/fray-redact.h"

static FrayTimeline *
load_timeline (const char *name)
{
  g_autoptr (FrayReplay) replay = fixture_replay (name);
  return fray_timeline_new (replay, NULL, FRAY_DETAIL_CALLS);
}

static void
test_diagram_of_actions (void)
{
  static const char *const rows[] = {
    "Start",
    "Round 1",
    "Battle → Knight: Chop(Slime)",
    "Knight → Knight: Focus 5 → 3",
    "Knight → Slime: Life 20 → 9 (critical)",
    "Knight → Slime: Thorns()",
    "Slime → Knight: Life 30 → 26",
    "Knight → Slime: + Burning (2 rounds)",
    "Battle → Slime 2: Slime 2 joins the battle",
  };
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  g_autoptr (GArray) lifelines = fray_diagram_lifelines (diagram, 2, 6);
  guint count = fray_diagram_count_rows (diagram);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++) {
    g_autofree char *row = fray_diagram_describe (diagram, i);
    g_assert_cmpstr (row, ==, rows[i]);
  }
  g_assert_cmpuint (lifelines->len, ==, 3);

  fray_diagram_set_folded (diagram, 2, TRUE);
  g_assert_cmpuint (fray_diagram_count_rows (diagram), ==, count - 5);
  g_assert_cmpuint (fray_diagram_row_of (diagram, 6), ==, 2);
  g_assert_true (fray_diagram_reveal (diagram, 6));
  g_assert_cmpuint (fray_diagram_row_of (diagram, 6), ==, 6);

  /* Of those rows, only the last is to the second slime. */
  fray_diagram_hide_lifeline (diagram, fray_timeline_beat (timeline, 8)->to);
  g_assert_cmpuint (fray_diagram_beat_at (diagram, 7), ==, 7);
  g_assert_cmpuint (fray_diagram_beat_at (diagram, 8), ==, 9);
}

static void
test_steps_stop_at_actions_and_rounds (void)
{
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");
  guint chop = fixture_find_beat (timeline, "Chop(Slime)");
  guint thorns = fixture_find_beat (timeline, "Thorns()");
  guint burning = fixture_find_beat (timeline, "+ Burning (2 rounds)");

  g_assert_cmpuint (fray_timeline_step (timeline, 0, FRAY_STEP_ACTION, TRUE), ==, burning);
  g_assert_cmpuint (fray_timeline_step (timeline, chop, FRAY_STEP_ROUND, TRUE), ==,
                    fixture_find_beat (timeline, "Round 2"));
  g_assert_cmpuint (fray_timeline_step (timeline, chop, FRAY_STEP_ROUND, FALSE), ==,
                    fixture_find_beat (timeline, "Round 1"));
  g_assert_cmpuint (fray_position_step (timeline, fray_position_at_beat (thorns), FRAY_LINE_OVER, TRUE).beat,
                    ==, burning);
  g_assert_cmpuint (
    fray_position_step (timeline, fray_position_at_beat (burning), FRAY_LINE_OVER, FALSE).beat, ==, thorns);
  g_assert_cmpuint (fray_position_step (timeline, fray_position_at_beat (thorns), FRAY_LINE_OUT, TRUE).beat,
                    ==, burning + 1);
  g_assert_cmpuint (fray_position_step (timeline, fray_position_at_beat (thorns), FRAY_LINE_OUT, FALSE).beat,
                    ==, chop);
  g_assert_cmpuint (fray_timeline_step (timeline, 0, FRAY_STEP_CALL, FALSE), ==, 0);
}

/* Picking a line of the log marks that line. */
static void
test_log_follows (void)
{
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");

  for (guint i = 0; i < timeline->log->len; i++) {
    const FrayLogLine *line = &g_array_index (timeline->log, FrayLogLine, i);
    if (line->kind != FRAY_LOG_FIGHTER && line->kind != FRAY_LOG_OUTCOME)
      g_assert_cmpuint (
        fray_timeline_count_lines (timeline, fray_timeline_find_entry (timeline, line->entry)), ==, i + 1);
  }
}

static void
test_playback_shows_each_segment_in_turn (void)
{
  static const FraySegmentKind queue[] = {
    FRAY_SEGMENT_PAUSE,  FRAY_SEGMENT_MELEE, FRAY_SEGMENT_RANGED, FRAY_SEGMENT_EFFECT, FRAY_SEGMENT_ENTER,
    FRAY_SEGMENT_EFFECT, FRAY_SEGMENT_PAUSE, FRAY_SEGMENT_EFFECT, FRAY_SEGMENT_SWAP,   FRAY_SEGMENT_ENTER,
    FRAY_SEGMENT_EFFECT, FRAY_SEGMENT_FALL,  FRAY_SEGMENT_EFFECT, FRAY_SEGMENT_FLEE,   FRAY_SEGMENT_PAUSE,
  };
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  const FraySegment *last = NULL;
  guint played = 0;

  g_assert_cmpint (fray_cursor_get_playback (cursor), ==, FRAY_PLAYBACK_LOADING);
  fray_cursor_set_timeline (cursor, timeline, 0);
  g_assert_cmpint (fray_cursor_get_playback (cursor), ==, FRAY_PLAYBACK_PAUSED);
  fray_cursor_play (cursor);
  g_assert_cmpint (fray_cursor_get_playback (cursor), ==, FRAY_PLAYBACK_ENTRANCE);
  while (fray_cursor_is_playing (cursor)) {
    double progress = 0;
    const FraySegment *segment = fray_cursor_get_segment (cursor, &progress);

    if (segment != last) {
      g_assert_cmpuint (played, <, G_N_ELEMENTS (queue));
      g_assert_cmpint (segment->kind, ==, queue[played++]);
    }
    /* The one that is swapped out stays on the field for as long as it is seen leaving. */
    if (segment && segment->kind == FRAY_SEGMENT_SWAP)
      g_assert_cmpstr (fray_state_place (fray_cursor_get_state (cursor), segment->actor), ==, "field");
    last = segment;
    fray_cursor_advance (cursor, 0.05);
  }
  g_assert_cmpuint (played, ==, G_N_ELEMENTS (queue));
  g_assert_cmpint (fray_cursor_get_playback (cursor), ==, FRAY_PLAYBACK_ENDED);
  g_assert_cmpuint (fray_cursor_get_state (cursor).seq, ==, timeline->replay->results->len);
}

static void
test_search_finds_words_and_conditions (void)
{
  static const struct {
    const char *query;
    guint beats, lines;
  } cases[] = { { "BURN", 4, 4 },
                { "life < 10", 1, 1 },
                { "knight.Life >= 30", 1, 1 },
                { "red.1.life=0", 0, 0 },
                { "life <= 26", 1, 1 } };
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (FrayMatches) matches = fray_find_matches (timeline, cases[i].query, NULL);
    g_assert_cmpuint (matches->beats->len, ==, cases[i].beats);
    g_assert_cmpuint (matches->lines->len, ==, cases[i].lines);
  }
}

/* The slime's last 12 damage found only 9 life, and the salve's 10 only 4 to mend. */
static void
test_totals_add_up_damage_and_healing (void)
{
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");
  g_autoptr (GArray) notes = fray_why_totals (timeline, timeline->beats->len - 1);

  g_assert_cmpstr (g_array_index (notes, FrayWhyNote, 0).text, ==, "Knight: dealt 11, took 4, healed 4");
  g_assert_cmpstr (g_array_index (notes, FrayWhyNote, 1).text, ==, "Slime: dealt 4, took 20, healed 0");
}

/* A bookmark on every beat, set from the last to the first, is found there again. */
static void
test_every_beat_can_be_bookmarked (void)
{
  g_autoptr (FrayTimeline) timeline = load_timeline ("skirmish");
  g_autoptr (FrayValue) bookmarks = NULL;

  for (guint beat = timeline->beats->len; beat > 0; beat--) {
    g_autoptr (FrayValue) before = bookmarks;
    g_autoptr (FrayValue) bookmark = fray_bookmark_new (timeline, fray_position_at_beat (beat - 1));
    bookmarks = fray_bookmarks_replace (timeline, before, NULL, bookmark);
  }
  g_assert_cmpuint (fray_value_length (bookmarks), ==, timeline->beats->len);
  FRAY_VALUE_EACH (bookmark, bookmarks)
    g_assert_cmpuint (fray_bookmark_find (timeline, bookmark), ==, bookmark_index);
  g_autoptr (FrayValue) fewer =
    fray_bookmarks_replace (timeline, bookmarks, fray_value_at (bookmarks, 3), NULL);
  g_assert_cmpuint (fray_bookmark_find (timeline, fray_value_at (fewer, 3)), ==, 4);
}

static void
list_values (FrayValue *value, GPtrArray *all)
{
  g_ptr_array_add (all, value);
  FRAY_VALUE_EACH (item, value)
    list_values (item, all);
}

/* A copy of @value with @new, or nothing, in place of @old. */
static FrayValue *
swap_value (FrayValue *value, const FrayValue *old, FrayValue *new)
{
  if (value == old)
    return fray_value_ref (new);
  if (fray_value_length (value) == 0)
    return fray_value_ref (value);
  FrayValue *copy =
    fray_value_kind (value) == FRAY_VALUE_MAP ? fray_value_new_map () : fray_value_new_list ();
  FRAY_VALUE_EACH (item, value)
    fray_value_add (copy, fray_value_key_at (value, item_index), swap_value (item, old, new));
  return copy;
}

static void
read_everything (FrayReplay *replay)
{
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayDiagram) diagram = fray_diagram_new (timeline);
  g_autoptr (GArray) notes = fray_why_state (timeline, timeline->beats->len - 1);
  g_autoptr (FrayValue) known = fray_replay_redact (replay, "a", FALSE, NULL);
  g_autofree char *log = fray_log_text (replay);

  g_assert_true (g_utf8_validate (log, -1, NULL));
  g_assert_cmpuint (fray_timeline_beat (timeline, timeline->beats->len - 1)->seq, ==, replay->results->len);
  for (guint row = 0; row < fray_diagram_count_rows (diagram); row++) {
    g_autofree char *text = fray_diagram_describe (diagram, row);
    g_assert_true (g_utf8_validate (text, -1, NULL));
  }
}

/* With any one value dropped or put in another's place, a replay is refused or can be read throughout. */
static void
test_damaged (gconstpointer name)
{
  g_autoptr (FrayValue) root = fixture_load (name);
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  guint refused = 0;
  guint tries = g_test_thorough () ? 100000 : 1500;

  list_values (root, values);
  for (guint i = 0; i < tries; i++) {
    FrayValue *old = values->pdata[g_rand_int_range (dice, 1, (int) values->len)];
    FrayValue *new = values->pdata[g_rand_int_range (dice, 1, (int) values->len)];
    g_autoptr (FrayValue) damaged = swap_value (root, old, i % 5 ? new : NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (FrayReplay) replay = fray_replay_new (damaged, NULL, &error);

    g_assert_true ((replay == NULL) == (error != NULL));
    refused += error != NULL;
    if (replay)
      read_everything (replay);
  }
  g_assert_cmpuint (refused, >, 0);
  g_assert_cmpuint (refused, <, tries);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/diagram-of-actions", test_diagram_of_actions);
  g_test_add_func ("/timeline/steps-stop-at-actions-and-rounds", test_steps_stop_at_actions_and_rounds);
  g_test_add_func ("/timeline/log-follows", test_log_follows);
  g_test_add_func ("/timeline/playback-shows-each-segment-in-turn", test_playback_shows_each_segment_in_turn);
  g_test_add_func ("/timeline/search-finds-words-and-conditions", test_search_finds_words_and_conditions);
  g_test_add_func ("/timeline/totals-add-up-damage-and-healing", test_totals_add_up_damage_and_healing);
  g_test_add_func ("/timeline/every-beat-can-be-bookmarked", test_every_beat_can_be_bookmarked);
  g_test_add_data_func ("/timeline/damaged-skirmish", "skirmish", test_damaged);
  g_test_add_data_func ("/timeline/damaged-cards", "cards", test_damaged);
  return g_test_run ();
}
