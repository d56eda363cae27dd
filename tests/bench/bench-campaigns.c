/* What a campaign costs over its battles, against the target in docs/performance.md.
 *
 * The battles to compare with are the very ones that the campaign plays. Each stage's first state is kept
 * beforehand, so that to play it again costs what any encounter does: a copy, and the battle. A campaign adds
 * the work of carrying its side over. Each figure is the best of its turns, since a busy machine only ever
 * adds time. */
#include "balance/fray-lane.h"
#include "files/fray-file.h"
#include "vm/fray-vm-private.h"

#include <time.h>

#define TURNS 9
#define RUNS 400
/* Runs are timed a few at a time, so that the kept states stay in the cache as an encounter's one does. */
#define RUNS_TOGETHER 4
#define TARGET 1.2

/* Nanoseconds. */
static gint64
processor_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (gint64) now.tv_sec * 1000000000 + now.tv_nsec;
}

static GPtrArray *
keep_first_states (const FrayStages *stages, guint first_run)
{
  GPtrArray *states = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_battle_free);
  g_autoptr (FrayCarry) carry = fray_carry_new ();

  for (guint run = first_run; run < first_run + RUNS_TOGETHER; run++) {
    guint64 seed = fray_batch_seed (1, run);

    for (guint i = 0;; i++, seed = fray_next_stage_seed (seed)) {
      FrayBattle *first = fray_battle_new (stages->stages[i], seed, NULL);
      g_autoptr (FrayBattle) battle = fray_battle_new (stages->stages[i], seed, NULL);

      if (i > 0)
        fray_battle_reset_with (first, seed, carry);
      g_ptr_array_add (states, first);
      fray_battle_copy (battle, first);
      fray_battle_play (battle);
      if (!fray_battle_leads_on (battle))
        break;
      fray_carry_take (carry, battle);
    }
  }
  return states;
}

/* @battles has one for each stage. */
static gint64
time_battles (const GPtrArray *states, const GPtrArray *battles)
{
  gint64 start = processor_time ();

  for (guint i = 0; i < states->len; i++) {
    const FrayBattle *first = states->pdata[i];
    FrayBattle *battle = battles->pdata[first->program->encounter->stage];

    fray_battle_copy (battle, first);
    fray_battle_play (battle);
  }
  return processor_time () - start;
}

static gint64
time_campaigns (FrayLane *lane, guint first_run)
{
  gint64 start = processor_time ();

  for (guint run = first_run; run < first_run + RUNS_TOGETHER; run++)
    fray_lane_play (lane, fray_batch_seed (1, run), run, NULL);
  return processor_time () - start;
}

static void
measure (const char *pack, FrayRules *rules, const char *id)
{
  g_autoptr (FrayStages) stages = fray_stages_new (rules, id, FRAY_PROGRAM_FAST, NULL);
  g_autoptr (FrayLane) lane = fray_lane_new (stages, TRUE, NULL, NULL);
  g_autoptr (GPtrArray) battles = g_ptr_array_new_with_free_func ((GDestroyNotify) fray_battle_free);
  double played = 0, alone = 0, whole = 0;

  for (guint i = 0; i < stages->n_stages; i++)
    g_ptr_array_add (battles, fray_battle_new (stages->stages[i], 0, NULL));
  for (guint run = 0; run < RUNS; run += RUNS_TOGETHER) {
    g_autoptr (GPtrArray) states = keep_first_states (stages, run);
    gint64 best_alone = G_MAXINT64, best_whole = G_MAXINT64;

    for (guint turn = 0; turn < TURNS; turn++) {
      gint64 of_battles = time_battles (states, battles), of_campaigns = time_campaigns (lane, run);
      best_alone = MIN (best_alone, of_battles);
      best_whole = MIN (best_whole, of_campaigns);
    }
    played += states->len;
    alone += (double) best_alone / 1000;
    whole += (double) best_whole / 1000;
  }
  g_print ("%-9s %-20s %9.2f %11.1f %11.1f %7.2f\n", pack, id, played / RUNS, alone / RUNS, whole / RUNS,
           whole / alone);
}

static void
measure_pack (FrayValue *pack)
{
  g_autoptr (FrayRules) rules = fray_rules_new (pack);

  FRAY_VALUE_EACH (campaign, fray_value_get (pack, "campaigns"))
    measure (fray_value_get_string (pack, "id"), rules, fray_value_get_string (campaign, "id"));
}

/* The samples' campaigns; or with arguments, those of the packs that they name. */
int
main (int argc, char **argv)
{
  g_auto (GStrv) samples = fray_samples_list ();

  g_print ("%-9s %-20s %9s %11s %11s %7s (target: %.1f)\n", "pack", "campaign", "battles", "us, battles",
           "us, whole", "ratio", TARGET);
  for (guint i = 0; argc < 2 && samples[i]; i++) {
    g_autoptr (FrayValue) pack = fray_samples_load (samples[i]);
    measure_pack (pack);
  }
  for (int i = 1; i < argc; i++) {
    g_autoptr (FrayFile) file = fray_file_open (argv[i], FRAY_FILE_PACK, NULL, NULL);
    if (file)
      measure_pack (file->root);
  }
  return 0;
}
