/* What floats over the stage as the cursor moves. */
#include "draw/stage/fray-motion.h"
#include "files/fray-file.h"

static guint
count_numbers (FrayCursor *cursor, guint from, guint to)
{
  FrayMotion *motion = fray_motion_new ();

  fray_cursor_seek (cursor, from);
  fray_motion_move (motion, cursor, TRUE);
  fray_cursor_seek (cursor, to);
  fray_motion_move (motion, cursor, TRUE);
  guint count = fray_motion_count_numbers (motion);
  fray_motion_free (motion);
  return count;
}

static void
test_a_jump_shows_only_the_last_action (void)
{
  const char *const choices[] = { "wait", "wait", "stun", "tackle", "poison", "lance", NULL };
  const char *const chances[] = { "yes", "no", "yes", NULL };
  g_autoptr (FrayValue) pack = fray_samples_load ("duel");
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRun) run = fray_run_new (
    rules, &(FrayRunRequest){ .encounter = "first_fight", .choices = choices, .chances = chances }, NULL,
    NULL);
  g_autoptr (FrayReplay) replay = fray_replay_new (run->replay, NULL, NULL);
  g_autoptr (FrayTimeline) timeline = fray_timeline_new (replay, NULL, FRAY_DETAIL_ACTIONS);
  g_autoptr (FrayCursor) cursor = fray_cursor_new ();
  guint from = 0, with_numbers = 0;

  fray_cursor_set_timeline (cursor, timeline, 0);
  while (from + 1 < timeline->beats->len) {
    guint to = fray_timeline_step (timeline, from, FRAY_STEP_ACTION, TRUE);
    guint stepped = count_numbers (cursor, from, to);

    if (stepped > 0)
      g_assert_cmpuint (count_numbers (cursor, 0, to), ==, stepped);
    with_numbers += stepped > 0;
    from = to;
  }
  g_assert_cmpuint (with_numbers, >, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/motion/jump", test_a_jump_shows_only_the_last_action);
  return g_test_run ();
}
