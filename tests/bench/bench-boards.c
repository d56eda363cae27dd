/* What battles on boards cost, on one thread: those of the tactics sample, and one on the largest board. With
 * an argument, only "battles" or only "look-ahead". */
#include "files/fray-file.h"
#include "schema/fray-path.h"
#include "vm/fray-battle.h"

#define SIDE 64
#define ARMY 40
#define ANSWERS 6 /* That are timed, of a side that looks ahead. */

static void
set (FrayValue **pack, const char *path, FrayValue *value)
{
  g_autoptr (FrayValue) old = *pack;

  *pack = fray_path_set (old, path, value, NULL);
}

/* Open country with woods, hills and walls, and a clear strip at each end for an army. */
static FrayValue *
make_rows (void)
{
  static const char ground[] = "..............FFF^##";
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  FrayValue *rows = fray_value_new_list ();

  for (int y = 0; y < SIDE; y++) {
    char row[SIDE + 1] = "";
    for (int x = 0; x < SIDE; x++)
      row[x] = ground[x < 2 || x >= SIDE - 2 ? 0 : g_rand_int_range (dice, 0, sizeof ground - 1)];
    fray_value_append (rows, fray_value_new_string (row));
  }
  return rows;
}

/* The entrants of @pattern again and again, in two columns from @left. */
static FrayValue *
make_army (FrayValue *pattern, int left)
{
  FrayValue *army = fray_value_new_list ();

  for (int i = 0; i < ARMY; i++) {
    FrayValue *entrant = fray_value_copy (fray_value_at (pattern, i % fray_value_length (pattern)));
    FrayValue *at = fray_value_put (fray_value_append (army, entrant), "at", fray_value_new_list ());
    int x = left + i % 2, y = (SIDE - ARMY) / 2 + i;

    fray_value_append (at, fray_value_new_number (x));
    fray_value_append (at, fray_value_new_number (y));
  }
  return army;
}

static FrayValue *
enlarge (FrayValue *sample)
{
  static const char *const armies[] = { "encounters.border_keeps.sides.blue.fighters",
                                        "encounters.border_keeps.sides.red.fighters" };
  FrayValue *pack = fray_value_ref (sample);

  set (&pack, "encounters.border_keeps.board.rows", make_rows ());
  for (guint i = 0; i < G_N_ELEMENTS (armies); i++)
    set (&pack, armies[i], make_army (fray_path_get (sample, armies[i]), i == 0 ? 0 : SIDE - 2));
  return pack;
}

static FrayProgram *
compile (FrayValue *pack)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);
  g_autoptr (GError) error = NULL;
  FrayProgram *program = fray_program_new (rules, "border_keeps", FRAY_PROGRAM_FAST, &error);

  g_assert_no_error (error);
  return program;
}

static double
milliseconds_since (gint64 start)
{
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static void
time_battles (const char *title, FrayValue *pack, guint count)
{
  g_autoptr (FrayProgram) program = compile (pack);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 0, NULL);
  gint64 start = g_get_monotonic_time ();
  guint rounds = 0;

  for (guint seed = 0; seed < count; seed++) {
    fray_battle_reset (battle, seed);
    g_assert_cmpint (fray_battle_play (battle), ==, FRAY_BATTLE_OVER);
    rounds += fray_battle_get_round (battle);
  }
  g_print ("%s: %.2f ms a battle, of %.1f rounds\n", title, milliseconds_since (start) / count,
           (double) rounds / count);
}

static void
time_looking_ahead (const char *title, FrayValue *plain)
{
  g_autoptr (FrayValue) pack = fray_path_set (plain, "encounters.border_keeps.sides.blue.fallback",
                                              fray_value_new_string ("look_ahead"), NULL);
  g_autoptr (FrayProgram) program = compile (pack);
  g_autoptr (FrayBattle) battle = fray_battle_new (program, 1, NULL);
  double slowest = 0;

  for (guint i = 0; i < ANSWERS && fray_battle_run (battle) == FRAY_BATTLE_WAITING; i++) {
    gint64 start = g_get_monotonic_time ();
    fray_battle_decide (battle);
    slowest = MAX (slowest, milliseconds_since (start));
  }
  g_print ("%s: looking ahead takes at most %.0f ms an answer\n", title, slowest);
}

int
main (int argc, char **argv)
{
  g_autoptr (FrayValue) sample = fray_samples_load ("tactics");
  g_autoptr (FrayValue) large = enlarge (sample);

  if (g_strcmp0 (argv[1], "look-ahead") != 0) {
    time_battles ("16 by 16, 8 a side", sample, 200);
    time_battles ("64 by 64, 40 a side", large, 3);
  }
  if (g_strcmp0 (argv[1], "battles") != 0) {
    time_looking_ahead ("16 by 16, 8 a side", sample);
    time_looking_ahead ("64 by 64, 40 a side", large);
  }
  return 0;
}
