/* What an answer costs in battles of growing length, played through the public calls. It should not grow. */
#include "fray.h"

int
main (void)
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
      if (!fray_session_choose (session, fray_option_get_id (first), NULL))
        return 1;
    }
    g_print ("%5u answers: %.1f microseconds each\n", answers,
             (double) (g_get_monotonic_time () - start) / answers);
  }
  return 0;
}
