/* What a game pays for its battles, played through the public calls: the time to start one, the memory that a
 * live one holds, and the time for an answer, which should not grow with the battle's length. */
#include "fray.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define SESSIONS 200

static const char own_line_up[] =
  "{ \"sides\": [{ \"id\": \"heroes\", \"level\": 12, \"items\": { \"potion\": 5 },"
  " \"fighters\": [\"knight\", \"rogue\", \"mage\", \"cleric\"] }] }";

/* 0 where the C library cannot tell. */
static double
count_megabytes_in_use (void)
{
#ifdef __GLIBC__
  struct mallinfo2 heap = mallinfo2 ();
  return (double) (heap.uordblks + heap.hblkhd) / 1e6;
#else
  return 0;
#endif
}

static void
take_events (FraySession *session)
{
  for (char *event = NULL; (event = fray_session_next_event (session));)
    g_free (event);
}

/* As far as the first question, with all the events up to it taken. The memory includes their record. */
static void
measure_start (FrayPack *pack, const char *encounter, const char *setup)
{
  g_autoptr (GPtrArray) sessions = g_ptr_array_new_with_free_func (g_object_unref);
  double megabytes = count_megabytes_in_use ();
  gint64 start = g_get_monotonic_time ();

  for (guint seed = 0; seed < SESSIONS; seed++) {
    FraySession *session = fray_session_new_with_setup (pack, encounter, seed, setup, NULL);
    g_assert_nonnull (session);
    take_events (session);
    g_ptr_array_add (sessions, session);
  }
  g_print ("party %s%s: %.2f ms to start, %.2f MB live\n", encounter, setup ? ", own line-up" : "",
           (double) (g_get_monotonic_time () - start) / 1000 / SESSIONS,
           (count_megabytes_in_use () - megabytes) / SESSIONS);
}

static void
measure_answers (void)
{
  g_autoptr (FrayPack) pack = fray_pack_new_from_sample ("duel", NULL);
  GListModel *fighters = fray_pack_get_rows (pack, "fighters");
  g_autoptr (FrayRow) encounter = fray_pack_lookup_row (pack, "encounters", "first_fight");

  for (guint i = 0; i < g_list_model_get_n_items (fighters); i++) {
    g_autoptr (FrayFighter) fighter = g_list_model_get_item (fighters, i);
    /* Nobody falls, so the round limit is the length. */
    g_object_set (fighter, "skills", (const char *[]){ "wait", NULL }, NULL);
  }
  for (gint64 rounds = 100; rounds <= 10000; rounds *= 10) {
    g_object_set (encounter, "round-limit", rounds, NULL);
    g_autoptr (FraySession) session = fray_session_new (pack, "first_fight", 1, NULL);
    gint64 start = g_get_monotonic_time ();
    guint answers = 0;

    for (; !fray_session_get_finished (session); answers++) {
      GListModel *options = fray_question_get_options (fray_session_get_question (session));
      g_autoptr (FrayOption) first = g_list_model_get_item (options, 0);
      g_assert_true (fray_session_choose (session, fray_option_get_id (first), NULL));
      take_events (session);
    }
    g_print ("%5u answers: %.1f microseconds each\n", answers,
             (double) (g_get_monotonic_time () - start) / answers);
  }
}

int
main (void)
{
  g_autoptr (FrayPack) party = fray_pack_new_from_sample ("party", NULL);

  measure_start (party, "crypt", NULL);
  measure_start (party, "crypt", own_line_up);
  measure_start (party, "barrow", NULL);
  measure_answers ();
  return 0;
}
