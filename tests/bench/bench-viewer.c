/* Opens a long replay in the real window, and times the longest that the main loop goes without looking for
 * input. The replay holds its pack, so it is first shown as recorded, then verified and shown with its calls.
 * Needs a display. */
#include "app/fray-application.h"
#include "app/fray-window-private.h"
#include "app/play/fray-replay-page.h"
#include "app/viewer/fray-panes.h"
#include "base/fray-json.h"
#include "find-widget.h"

#include <glib/gstdio.h>

/* Ten fighters act in each of 2,000 rounds. */
#define PACK                                                                                                                       \
  "{'format': 'fray-pack', 'version': 1, 'id': 'long', 'stats': [{'id': 'hp', 'kind': 'pool', 'health': true}],"                   \
  " 'fighters': [{'id': 'ox', 'stats': {'hp': 30000}, 'skills': ['hit']}],"                                                        \
  " 'skills': [{'id': 'hit', 'steps': ["                                                                                           \
  "   {'do': 'change', 'what': 'random(user.enemies).hp', 'by': '-roll(1, 3)'}]}],"                                                \
  " 'rules': [{'id': 'main', 'steps': [{'do': 'while', 'test': true, 'steps': [{'do': 'round'},"                                   \
  "   {'do': 'each', 'name': 'who', 'in': 'fighters', 'steps': [{'do': 'use', 'what': 'first(who.skills)', 'user': 'who'}]}]}]}]," \
  " 'encounters': [{'id': 'e', 'rule': 'main', 'round_limit': 2000, 'sides': ["                                                    \
  "   {'id': 'a', 'fighters': ['ox', 'ox', 'ox', 'ox', 'ox']}, {'id': 'b', 'fighters': ['ox', 'ox', 'ox', 'ox', 'ox']}]}]}"

static char *
write_replay (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *source = g_strdelimit (g_strdup (PACK), "'", '"');
  g_autoptr (FrayValue) pack = fray_json_parse_text (source, NULL);
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (FrayRun) run = fray_run_new (rules, &(FrayRunRequest){ "e", 1 }, NULL, &error);
  char *path = g_build_filename (g_get_user_cache_dir (), "bench-viewer.replay.json", NULL);

  g_assert_no_error (error);
  g_assert_no_error (run->failure);
  g_autofree char *text = fray_json_write (run->replay);
  if (!g_file_set_contents (path, text, -1, NULL))
    g_error ("cannot write %s", path);
  return path;
}

static double
read_ms (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return (double) time.tv_sec * 1e3 + (double) time.tv_nsec / 1e6;
}

/* By the clock, and in the main thread's processor time, which other work on the machine does not swell. */
static struct {
  clockid_t clock;
  double woke, longest;
} stalls[] = { { CLOCK_MONOTONIC }, { CLOCK_THREAD_CPUTIME_ID } };

static int
poll_and_time (GPollFD *files, guint count, int timeout)
{
  for (guint i = 0; i < G_N_ELEMENTS (stalls); i++)
    stalls[i].longest = MAX (stalls[i].longest, read_ms (stalls[i].clock) - stalls[i].woke);
  int ready = g_poll (files, count, timeout);
  for (guint i = 0; i < G_N_ELEMENTS (stalls); i++)
    stalls[i].woke = read_ms (stalls[i].clock);
  return ready;
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* Long enough for the panes that fill themselves later. */
static void
settle (void)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (500, set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static const FrayTimeline *
wait_for_timeline (FrayCursor *cursor, const FrayTimeline *old, gboolean verified)
{
  const FrayTimeline *timeline = NULL;

  while (!(timeline = fray_cursor_get_timeline (cursor)) || timeline == old || (verified && !timeline->run))
    g_main_context_iteration (NULL, TRUE);
  return timeline;
}

static void
time_opening (GtkWidget *window, const char *what, const char *path)
{
  FrayCursor *cursor =
    fray_panes_get_cursor (FRAY_PANES (find (find (window, FRAY_TYPE_REPLAY_PAGE), FRAY_TYPE_PANES)));
  double began = read_ms (CLOCK_MONOTONIC);

  for (guint i = 0; i < G_N_ELEMENTS (stalls); i++) {
    stalls[i].woke = read_ms (stalls[i].clock);
    stalls[i].longest = 0;
  }
  fray_window_open (FRAY_WINDOW (window), FRAY_OPEN_FILE, path);
  guint actions = wait_for_timeline (cursor, fray_cursor_get_timeline (cursor), FALSE)->replay->actions->len;
  double shown = read_ms (CLOCK_MONOTONIC);
  wait_for_timeline (cursor, NULL, TRUE);
  double verified = read_ms (CLOCK_MONOTONIC);
  settle ();
  g_print (
    "%s: %u actions shown in %.0f ms, verified in %.0f ms; longest stall %.0f ms (%.0f ms of processor time)\n",
    what, actions, shown - began, verified - began, stalls[0].longest, stalls[1].longest);
}

int
main (void)
{
  g_autofree char *path = write_replay ();
  g_autoptr (FrayApplication) app = fray_application_new ();

  g_application_register (G_APPLICATION (app), NULL, NULL);
  GtkWidget *window = fray_window_new (GTK_APPLICATION (app));
  gtk_window_present (GTK_WINDOW (window));
  settle ();
  g_main_context_set_poll_func (NULL, poll_and_time);
  time_opening (window, "Into an empty window", path);
  time_opening (window, "In place of another", path);
  gtk_window_destroy (GTK_WINDOW (window));
  return g_unlink (path);
}
