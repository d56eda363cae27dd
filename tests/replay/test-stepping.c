/* Stepping by lines, the call stack, and their pictures. What is expected is read from the duel's rules. */
#include "debug/fray-bookmarks.h"
#include "debug/fray-cursor.h"
#include "draw/debugger/fray-debugger-draw.h"
#include "draw/diagram/fray-export-private.h"
#include "files/fray-file.h"
#include "replay-fixtures.h"
#include "schema/fray-path.h"
#include "syntax/fray-assign.h"

#define MAX_STEPS 4000
#define MAX_BOOKMARKED 400 /* Rows. */

/* Plays the first encounter of @pack, which it takes. */
static FrayTimeline *
play (FrayValue *pack, const char *choices, const char *chances)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_auto (GStrv) choice_list = g_strsplit (choices, ",", -1), chance_list = g_strsplit (chances, ",", -1);
  FrayRunRequest request = { fray_value_string (fray_path_get (pack, "encounters.#0.id")), 3,
                             (const char **) choice_list, (const char **) chance_list, .trace = TRUE };
  g_autoptr (GError) error = NULL;
  g_autoptr (FrayRun) run = fray_run_new (rules, &request, NULL, &error);

  g_assert_no_error (error);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  fray_value_unref (pack);
  return fray_timeline_new (replay, run, FRAY_DETAIL_CALLS);
}

/* Impike stuns and is tackled for 27; then it poisons Galecrest, and ends it with its lance. */
static FrayTimeline *
play_duel (void)
{
  return play (fray_samples_load ("duel"), "stun,tackle,poison,lance", "yes,yes,yes");
}

static FrayPosition
find (const FrayTimeline *timeline, const char *label)
{
  return fray_position_at_beat (fixture_find_beat (timeline, label));
}

static void
assert_line (const FrayTimeline *timeline, FrayPosition position, guint call, const char *expected)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, position, call);
  const char *line =
    stack->current < 0 ? "" : g_array_index (stack->listing->lines, FrayListingLine, stack->current).text;

  if (!g_pattern_match_simple (expected, line))
    g_error ("the marked line is “%s”, not “%s”", line, expected);
}

/* Takes a step for each of @lines, and returns where that ends. "" is the arrow of a call. */
static FrayPosition
assert_steps (const FrayTimeline *timeline, FrayPosition at, FrayLineStep step, gboolean forward,
              const char *lines)
{
  g_auto (GStrv) each = g_strsplit (lines, "|", -1);

  for (guint i = 0; each[i]; i++) {
    at = fray_position_step (timeline, at, step, forward);
    assert_line (timeline, at, FRAY_NO_INDEX, each[i]);
  }
  return at;
}

static void
test_stun_marks_each_line (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();

  /* A change and a roll each keep the mark for a second step. */
  assert_steps (
    timeline, find (timeline, "basic_skill.use(Impike, Galecrest)"), FRAY_LINE_INTO, TRUE,
    "pay(*||change who.energy*|change who.energy*|apply_effect(*||let hits*|let hits*|if hits and*|"
    "if hits:|apply_hit(user, target)||apply stunned*|apply stunned*|if not stands(foe):");
}

static void
test_over_and_out (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  FrayPosition use = find (timeline, "basic_skill.use(Impike, Galecrest)");
  FrayPosition stunned = find (timeline, "+ Stunned (3 rounds)");
  FrayPosition first = fray_position_step (timeline, use, FRAY_LINE_INTO, TRUE);

  assert_steps (timeline, first, FRAY_LINE_OVER, TRUE,
                "apply_effect(*|use move by hero*|if not stands*|player_turn(*|enemy_turn(*");
  FrayPosition back =
    assert_steps (timeline, stunned, FRAY_LINE_OUT, TRUE, "apply_hit(*|apply_effect(*|use move by hero*");
  g_assert_cmpuint (back.beat, ==, stunned.beat);
  assert_steps (timeline, back, FRAY_LINE_OVER, FALSE,
                "use move by hero*|if move and can_pay*|while move is item:");
  assert_steps (timeline, stunned, FRAY_LINE_OUT, FALSE, "apply_hit(*|apply_effect(*|use move by hero*");

  /* A rule that gives a value is left too, and its caller has the value. */
  back = assert_steps (timeline, find (timeline, "stands()"), FRAY_LINE_OUT, TRUE, "if not stands(foe):");
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, back, FRAY_NO_INDEX);
  g_assert_cmpstr (stack->result, ==, "yes");
}

/* Counts the lines that run outside the checks of options, from the trace alone. */
static guint
count_lines_up_to (const FrayTimeline *timeline, guint last)
{
  guint count = 0, offers = 0;

  for (guint i = 0; i <= last; i++) {
    FrayMomentKind kind = fray_timeline_moment (timeline, i)->kind;
    offers += (kind == FRAY_MOMENT_OFFER) - (kind == FRAY_MOMENT_OFFER_END);
    count += kind == FRAY_MOMENT_LINE && offers == 0;
  }
  return count;
}

static void
test_every_line_is_a_stop (gconstpointer sample)
{
  g_autoptr (FrayTimeline) timeline = play (fray_samples_load (sample), "", "");
  FrayPosition at = fray_position_at_beat (0);
  guint lines = 0, last_line = 0;

  for (guint i = 0; i < MAX_STEPS && at.beat + 1 < timeline->beats->len; i++) {
    FrayPosition next = fray_position_step (timeline, at, FRAY_LINE_INTO, TRUE);

    g_assert_cmpint (fray_position_compare (at, next), <, 0);
    g_assert_cmpint (fray_position_compare (at, fray_position_step (timeline, next, FRAY_LINE_INTO, FALSE)),
                     ==, 0);
    for (FrayLineStep step = FRAY_LINE_OVER; step <= FRAY_LINE_OUT; step++) {
      g_assert_cmpint (fray_position_compare (at, fray_position_step (timeline, at, step, TRUE)), <, 0);
      g_assert_cmpint (fray_position_compare (fray_position_step (timeline, next, step, FALSE), next), <, 0);
    }
    at = next;
    if (at.moment == FRAY_NO_INDEX)
      continue;
    lines++;
    last_line = at.moment;
    guint saved = fray_position_count_lines (timeline, at);
    g_assert_cmpuint (fray_position_after_lines (timeline, at.beat, saved).moment, ==, at.moment);
  }
  g_assert_cmpuint (lines, >, 0);
  g_assert_cmpuint (lines, ==, count_lines_up_to (timeline, last_line));
}

/* A bookmark that was saved before lines were stops: three rows after Stun's cost is paid. */
static void
test_lines_move_no_bookmark (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  g_autoptr (FrayValue) bookmark = fray_value_new_map ();

  fray_value_add_number (bookmark, "seq",
                         fray_timeline_beat (timeline, find (timeline, "Energy 33 → 29").beat)->seq);
  fray_value_add_number (bookmark, "calls", 3);
  g_assert_cmpuint (fray_bookmark_find (timeline, bookmark), ==,
                    find (timeline, "stun.apply_hit(Impike, Galecrest)").beat);
}

static void
test_a_frame_is_chosen_without_moving (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  FrayPosition hit = find (timeline, "HP 225 → 198");
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, hit, FRAY_NO_INDEX);

  fray_cursor_set_timeline (cursor, timeline, hit.beat);
  fray_cursor_set_frame (cursor, fray_call_stack_frame (stack, 2)->call);
  g_assert_cmpint (fray_position_compare (fray_cursor_get_exact (cursor), hit), ==, 0);
  assert_line (timeline, hit, fray_cursor_get_frame (cursor), "apply_hit(user, target)");
  fray_cursor_step_line (cursor, FRAY_LINE_INTO, TRUE);
  g_assert_cmpuint (fray_cursor_get_frame (cursor), ==, FRAY_NO_INDEX);
}

static void
test_a_breakpoint_marks_its_line (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();

  fray_cursor_set_timeline (cursor, timeline, 0);
  fray_cursor_set_breakpoint (cursor, FRAY_BREAK_LINE, "skills.targeted_skill.rules.apply_effect.steps.2",
                              TRUE);
  for (int forward = TRUE; forward >= FALSE; forward--) {
    guint stops = 0;

    fray_cursor_seek (cursor, forward ? 0 : G_MAXUINT);
    for (; fray_cursor_continue (cursor, forward); stops++)
      assert_line (timeline, fray_cursor_get_exact (cursor), FRAY_NO_INDEX, "if hits:");
    /* Stun, Tackle and Lance. */
    g_assert_cmpuint (stops, ==, 3);
  }
}

/* Draws every picture, and returns the words of their regions, a line for each. */
static char *
draw_all (const FrayTimeline *timeline, FrayPosition position, double width)
{
  g_autoptr (FrayCallStack) stack = fray_call_stack_new (timeline, position, FRAY_NO_INDEX);
  g_autoptr (PangoLayout) layout = fray_export_layout_new ();
  g_autoptr (GArray) regions = fray_regions_new ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 200, 200);
  FrayDrawing drawing = { cairo_create (surface), layout, fray_palette_get (FALSE), regions,
                          .is_plain = TRUE };
  FrayDrawing measuring = { NULL, layout, drawing.palette };
  GString *words = g_string_new (NULL);

  double height = fray_code_and_objects_draw (&drawing, stack, width, 1000);
  g_assert_cmpfloat (height, ==, fray_code_and_objects_draw (&measuring, stack, width, 1000));
  fray_lookup_draw (&drawing, stack, width);
  fray_comparison_draw (&drawing, timeline, position, MAX (width, 700), 300);
  g_assert_cmpint (cairo_status (drawing.cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (drawing.cr);
  cairo_surface_destroy (surface);
  for (guint i = 0; i < regions->len; i++)
    g_string_append_printf (words, "%s\n", g_array_index (regions, FrayRegion, i).text);
  return g_string_free (words, FALSE);
}

static void
assert_drawn (const FrayTimeline *timeline, const char *label, const char *pattern)
{
  g_autofree char *words = draw_all (timeline, find (timeline, label), 800);

  if (!g_pattern_match_simple (pattern, words))
    g_error ("expected\n%s\nbut got\n%s", pattern, words);
}

static void
test_pictures_of_a_tackle (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();

  assert_drawn (timeline, "HP 225 → 198",
                "strike (from, to, power)\n*"
                "strike, line 2 · from = Galecrest · to = Impike · power = 2 · damage = 27\n"
                "targeted_skill.apply_hit, line 1 · self = Tackle · user = Galecrest · target = Impike\n"
                "targeted_skill.apply_effect, line 6 · self = Tackle · * · hits = yes\n*"
                "Constants · damage_scale = 50 · stunned.rate = 0.5\n"
                "Galecrest · hp = 93 · energy = 9 · strength = 37 · defence = 30 · effects = [Stunned]\n"
                "Impike · hp = 198 · *\nTackle · cost = 5 · power = 2\n*"
                "Before: Impike: HP 225/225*After: Impike: HP 198/225*");
  assert_drawn (
    timeline, "targeted_skill.apply_hit(Galecrest, Impike)",
    "*\nLook-up of apply_hit: tackle → targeted_skill\n*\ntackle: not here\ntargeted_skill: found here\n*");
  assert_drawn (timeline, "stun.apply_hit(Impike, Galecrest)",
                "Stun: apply_hit (user, target)\noverrides targeted_skill.apply_hit\n*\nstun: found here\n*");
}

static void
test_inherited_looks_on_from_the_parent (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayTimeline) timeline =
    play (fray_path_assign (duel, "skills.stun.steps=[\"inherited\"]", NULL), "stun", "yes");

  assert_drawn (timeline, "targeted_skill.apply_hit(Impike, Galecrest)",
                "*\nLook-up of apply_hit: targeted_skill\n*");
}

static void
test_lists_and_records_are_boxes (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayValue) with_record = fray_path_assign (
    duel, "records=[{\"id\": \"blow\", \"fields\": \"who: fighter, amount: number\"}]", NULL);
  g_autoptr (FrayTimeline) timeline = play (
    fray_path_assign (with_record,
                      "skills.stun.steps=[\"let both = [target, user]\", \"let jab = blow(target, 3)\", "
                      "\"let long = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\", \"change target.hp by -1\"]",
                      NULL),
    "stun", "yes");

  /* A member leads to the box that its fighter has already. */
  assert_drawn (
    timeline, "HP 93 → 92",
    "*\nGalecrest · hp = 92*\nList · 1 = Galecrest · 2 = Impike\nblow · who = Galecrest · amount = 3\n"
    "List · 1 = 1 · * · 8 = 8 · … = +2\n*");
}

/* The record is changed under another name, and then by a rule that gets it within a list. */
static void
test_a_record_shows_its_present_fields (void)
{
  g_autoptr (FrayValue) duel = fray_samples_load ("duel");
  g_autoptr (FrayValue) with_record = fray_path_assign (
    duel, "records=[{\"id\": \"blow\", \"fields\": \"amount: number, marks: list of number\"}]", NULL);
  g_autoptr (FrayValue) with_rule = fray_path_assign (
    with_record,
    "skills.stun.rules=[{\"id\": \"harden\", \"params\": \"blows: list of blow\", \"steps\": ["
    "\"for each one in blows:\", \"  change one.amount by 10\", \"  set one.marks to one.marks + [7]\"]}]",
    NULL);
  g_autoptr (FrayTimeline) timeline =
    play (fray_path_assign (
            with_rule,
            "skills.stun.steps=[\"let jab = blow(3, [1])\", \"let same = jab\", \"let all = [jab]\", "
            "\"change target.hp by -1\", \"set same.amount to 5\", \"change target.hp by -1\", "
            "\"harden(all)\", \"change target.hp by -1\"]",
            NULL),
          "stun", "yes");
  static const char *const expected[][2] = {
    { "HP 93 → 92",
      "*jab = blow(3, [1]) · same = blow(3, [1]) · all = [blow(3, [1])]\n*\nblow · amount = 3 · marks = [1]\nList · 1 = blow(3, [1])\n*" },
    { "HP 92 → 91",
      "*jab = blow(5, [1]) · same = blow(5, [1]) · all = [blow(5, [1])]\n*\nblow · amount = 5 · marks = [1]\nList · 1 = blow(5, [1])\n*" },
    { "HP 91 → 90",
      "*all = [blow(15, [1, 7])]\n*\nblow · amount = 15 · marks = [1, 7]\nList · 1 = blow(15, [1, 7])\n*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    assert_drawn (timeline, expected[i][0], expected[i][1]);

  /* A line shows the record as it is before that line runs. */
  FrayPosition setting = fray_position_step (timeline, find (timeline, "HP 93 → 92"), FRAY_LINE_INTO, TRUE);
  g_autofree char *before = draw_all (timeline, setting, 800);
  g_autofree char *after =
    draw_all (timeline, fray_position_step (timeline, setting, FRAY_LINE_INTO, TRUE), 800);
  g_assert_nonnull (strstr (before, "blow · amount = 3"));
  g_assert_nonnull (strstr (after, "blow · amount = 5"));
}

static void
assert_bookmark_returns (const FrayTimeline *timeline, FrayPosition position)
{
  g_autoptr (FrayValue) bookmark = fray_bookmark_new (timeline, position);
  FrayPosition found = fray_bookmark_locate (timeline, bookmark);

  g_assert_cmpuint (found.beat, ==, position.beat);
  g_assert_cmpuint (found.moment, ==, position.moment);
}

/* Each row, those that check options too, each line, and wherever a step over or out of one leads. */
static void
test_a_bookmark_returns_to_its_place (gconstpointer sample)
{
  g_autoptr (FrayTimeline) timeline = play (fray_samples_load (sample), "", "");

  for (guint beat = 0; beat < MIN (timeline->beats->len - 1, MAX_BOOKMARKED); beat++)
    for (FrayPosition at = fray_position_at_beat (beat); at.beat == beat;
         at = fray_position_step (timeline, at, FRAY_LINE_INTO, TRUE)) {
      assert_bookmark_returns (timeline, at);
      for (int forward = FALSE; forward <= TRUE; forward++) {
        assert_bookmark_returns (timeline, fray_position_step (timeline, at, FRAY_LINE_OVER, forward));
        assert_bookmark_returns (timeline, fray_position_step (timeline, at, FRAY_LINE_OUT, forward));
      }
    }
}

static void
test_a_held_stage_waits_for_update (void)
{
  g_autoptr (FrayTimeline) timeline = play_duel ();
  guint first = find (timeline, "update()").beat;
  guint beat = find (timeline, "HP 225 → 198").beat;

  for (; fray_timeline_beat (timeline, beat)->kind != FRAY_BEAT_UPDATE; beat++)
    g_assert_cmpuint (fray_position_find_updated (timeline, beat), ==, first);
  g_assert_cmpuint (fray_position_find_updated (timeline, beat), ==, beat);
}

static void
test_any_place_is_drawn (gconstpointer sample)
{
  g_autoptr (FrayTimeline) timeline = play (fray_samples_load (sample), "", "");
  g_autoptr (GRand) dice = g_rand_new_with_seed (20);

  for (guint i = 0; i < (g_test_thorough () ? 500 : 6); i++) {
    guint beat = g_rand_int_range (dice, 1, (int) timeline->beats->len - 1);
    g_autofree char *words =
      draw_all (timeline, fray_position_after_lines (timeline, beat, i % 3), 350 + i % 3 * 200);
    g_assert_nonnull (strstr (words, "\nBefore: "));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_auto (GStrv) samples = fray_samples_list ();

  g_test_add_func ("/stepping/stun-marks-each-line", test_stun_marks_each_line);
  g_test_add_func ("/stepping/over-and-out", test_over_and_out);
  g_test_add_func ("/stepping/lines-move-no-bookmark", test_lines_move_no_bookmark);
  g_test_add_func ("/stepping/a-frame-is-chosen-without-moving", test_a_frame_is_chosen_without_moving);
  g_test_add_func ("/stepping/a-breakpoint-marks-its-line", test_a_breakpoint_marks_its_line);
  g_test_add_func ("/stepping/pictures-of-a-tackle", test_pictures_of_a_tackle);
  g_test_add_func ("/stepping/inherited-looks-on-from-the-parent", test_inherited_looks_on_from_the_parent);
  g_test_add_func ("/stepping/lists-and-records-are-boxes", test_lists_and_records_are_boxes);
  g_test_add_func ("/stepping/a-record-shows-its-present-fields", test_a_record_shows_its_present_fields);
  g_test_add_func ("/stepping/a-held-stage-waits-for-update", test_a_held_stage_waits_for_update);
  for (guint i = 0; samples[i]; i++) {
    g_autofree char *stops = g_strconcat ("/stepping/every-line-is-a-stop/", samples[i], NULL);
    g_autofree char *drawn = g_strconcat ("/stepping/any-place-is-drawn/", samples[i], NULL);
    g_autofree char *marks = g_strconcat ("/stepping/a-bookmark-returns-to-its-place/", samples[i], NULL);
    g_test_add_data_func (marks, samples[i], test_a_bookmark_returns_to_its_place);
    g_test_add_data_func (stops, samples[i], test_every_line_is_a_stop);
    g_test_add_data_func (drawn, samples[i], test_any_place_is_drawn);
  }
  return g_test_run ();
}
