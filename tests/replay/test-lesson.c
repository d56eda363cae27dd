/* A lesson's captions, questions and cuts. In the skirmish, the second result takes Slime from 20 to 9. */
#include "debug/fray-cursor.h"
#include "debug/fray-lesson-stops.h"
#include "replay-fixtures.h"
#include "replay/fray-cut.h"
#include "replay/fray-redact.h"

#define FOCUS_SPENT 3 /* Beats. */
#define SLIME_HURT 4

static FrayReplay *
load_lesson (const char *bookmarks)
{
  g_autoptr (FrayValue) root = fixture_alter (fixture_load ("skirmish"), "bookmarks", bookmarks);

  return fray_replay_new (root, NULL, NULL);
}

static FrayValue *
bookmarks_of (const FrayReplay *replay)
{
  return fray_value_get (replay->root, "bookmarks");
}

static void
test_backticks_mark_code (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "a `b` c", "a |b| c" },
    { "`a``b`", "|a||b|" },
    { "one ` alone", "one ` alone" },
    { "see\n```\nif `x`:\n  y\n```\nthen", "see\n|if `x`:\n  y|\nthen" },
    { "```\n```", "||" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (GStrv) parts = fray_caption_split (cases[i][0]);
    g_autofree char *joined = g_strjoinv ("|", parts);
    g_assert_cmpstr (joined, ==, cases[i][1]);
  }
}

static void
test_predictions_are_judged (void)
{
  g_autoptr (FrayReplay) replay = load_lesson (
    "[{'seq': 0, 'question': {'answer': -0.3, 'tolerance': 0.1}},"
    " {'seq': 0, 'question': {'choices': ['a', 'b'], 'answer': 2, 'tolerance': 1}},"
    " {'seq': 0, 'question': {'choices': ['a', 'b'], 'answer': 3}}, {'seq': 0, 'question': {}}]");
  FrayValue *number = fray_bookmark_question (fray_value_at (bookmarks_of (replay), 0));
  FrayValue *choice = fray_bookmark_question (fray_value_at (bookmarks_of (replay), 1));
  static const char *const right[] = { "-0.3", " −0.4 ", "-.2", "－０．３", "-0.3%" };
  static const char *const wrong[] = { "0.3", "-0.41", "-0.19", "x" };

  for (guint i = 0; i < G_N_ELEMENTS (right); i++)
    g_assert_cmpint (fray_question_judge (number, right[i]), ==, FRAY_VERDICT_RIGHT);
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_cmpint (fray_question_judge (number, wrong[i]), ==, FRAY_VERDICT_WRONG);
  g_assert_cmpint (fray_question_judge (choice, "2"), ==, FRAY_VERDICT_RIGHT);
  g_assert_cmpint (fray_question_judge (choice, "1"), ==, FRAY_VERDICT_WRONG);
  g_assert_cmpint (fray_question_judge (choice, ""), ==, FRAY_VERDICT_GIVEN_UP);
  /* Nobody could answer these, so they must not bar the way. */
  g_assert_null (fray_bookmark_question (fray_value_at (bookmarks_of (replay), 2)));
  g_assert_null (fray_bookmark_question (fray_value_at (bookmarks_of (replay), 3)));
}

static void
test_nothing_passes_an_open_question (void)
{
  g_autoptr (FrayReplay) replay =
    load_lesson ("[{'seq': 1, 'question': {'answer': 9, 'reveal': {'seq': 2}}}]");
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  FrayValue *stop = fray_value_at (bookmarks_of (replay), 0);

  fray_cursor_set_bookmarks (cursor, bookmarks_of (replay));
  fray_cursor_set_timeline (cursor, timeline, G_MAXUINT);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, FOCUS_SPENT);
  fray_cursor_step (cursor, FRAY_STEP_ROUND, TRUE);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, FOCUS_SPENT);
  fray_cursor_seek (cursor, 0);
  g_assert_true (fray_cursor_hides_future (cursor));
  fray_cursor_play (cursor);
  fray_cursor_advance (cursor, 1000);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, FOCUS_SPENT);
  g_assert_false (fray_cursor_is_playing (cursor));

  fray_cursor_predict (cursor, stop, "8");
  g_assert_false (fray_cursor_hides_future (cursor));
  fray_cursor_seek_exact (cursor, fray_bookmark_locate_end (timeline, stop));
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, SLIME_HURT);
  fray_cursor_predict (cursor, stop, NULL);
  g_assert_cmpuint (fray_cursor_get_position (cursor), ==, FOCUS_SPENT);
}

/* The first stop is at Chop's arrow, and the stage after that would show what the second asks. */
static void
test_no_picture_answers_a_later_question (void)
{
  g_autoptr (FrayReplay) replay =
    load_lesson ("[{'seq': 0, 'actions': 2}, {'seq': 1, 'question': {'answer': 9, 'reveal': {'seq': 2}}}]");
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (GArray) stops = fray_stops_list (timeline, bookmarks_of (replay), 0, FRAY_NO_INDEX);

  g_assert_false (g_array_index (stops, FrayStop, 0).may_compare);
  g_assert_true (g_array_index (stops, FrayStop, 1).may_compare);
}

static void
test_a_cut_keeps_what_still_holds (void)
{
  g_autoptr (FrayReplay) replay =
    load_lesson ("[{'seq': 0, 'title': 'T', 'caption': 'I'},"
                 " {'seq': 1, 'question': {'answer': 1, 'reveal': {'seq': 16}}},"
                 " {'seq': 15, 'question': {'answer': 2, 'reveal': {'seq': 16}}}]");
  g_autoptr (FrayValue) early = fray_replay_cut (replay, 1, 1, NULL);
  g_autoptr (FrayValue) late = fray_replay_cut (replay, 2, G_MAXINT, NULL);
  g_autoptr (FrayReplay) cut = fray_replay_new (late, NULL, NULL);
  g_autoptr (FrayValue) view = fray_replay_redact (replay, "red", FALSE, NULL);
  g_autofree char *kept = g_strdup_printf ("[{'seq': 0, 'title': 'T', 'caption': 'I'},"
                                           " {'seq': %u, 'question': {'answer': 2, 'reveal': {'seq': %u}}}]",
                                           cut->results->len - 1, cut->results->len);

  fixture_assert_json (fray_value_get (early, "bookmarks"), "[{'seq': 0, 'title': 'T', 'caption': 'I'}]");
  fixture_assert_json (bookmarks_of (cut), kept);
  g_assert_nonnull (view);
  g_assert_null (fray_value_get (view, "bookmarks"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lesson/backticks-mark-code", test_backticks_mark_code);
  g_test_add_func ("/lesson/predictions-are-judged", test_predictions_are_judged);
  g_test_add_func ("/lesson/nothing-passes-an-open-question", test_nothing_passes_an_open_question);
  g_test_add_func ("/lesson/no-picture-answers-a-later-question", test_no_picture_answers_a_later_question);
  g_test_add_func ("/lesson/a-cut-keeps-what-still-holds", test_a_cut_keeps_what_still_holds);
  return g_test_run ();
}
