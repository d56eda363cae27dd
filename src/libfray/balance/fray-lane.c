/* Each stage has a battle and a tally that are used again for every run. */
#include "balance/fray-lane.h"

#include "balance/fray-campaign-totals.h"
#include "balance/fray-measure-totals.h"

#include <glib/gi18n.h>

typedef struct {
  FrayBattle *battle;
  FrayTally *tally;               /* NULL when brief. */
  int contenders[FRAY_MAX_SIDES]; /* As in a FrayOutcome. */
} Stage;

struct FrayLane {
  const FrayStages *programs;
  gboolean brief;
  FrayTotals *totals;
  FrayCarry *carry;
  FrayMeter *meter; /* NULL if there is nothing to measure. */
  FrayOutcome outcome;
  Stage stages[];
};

static int
find_contender (const FrayProgram *program, const char *id)
{
  for (int i = 0; fray_program_get_contender (program, i); i++)
    if (g_str_equal (fray_program_get_contender (program, i), id))
      return i;
  return -1;
}

static gboolean
open_stage (FrayLane *lane, Stage *stage, const FrayProgram *program, GCancellable *cancellable,
            GError **error)
{
  for (guint i = 0; i < lane->totals->contenders->len; i++)
    stage->contenders[i] = find_contender (program, FRAY_CONTENDER (lane->totals, i)->id);
  stage->battle = fray_battle_new (program, 0, error);
  if (!stage->battle)
    return FALSE;
  fray_battle_set_cancellable (stage->battle, cancellable);
  if (lane->brief)
    return TRUE;
  stage->tally = fray_tally_new (program, error);
  fray_battle_set_tally (stage->battle, stage->tally);
  return stage->tally != NULL;
}

FrayLane *
fray_lane_new (const FrayStages *stages, gboolean brief, GCancellable *cancellable, GError **error)
{
  g_autoptr (FrayLane) lane = g_malloc0 (sizeof (FrayLane) + stages->n_stages * sizeof (Stage));

  lane->programs = stages;
  lane->brief = brief;
  lane->totals = fray_totals_new (stages->stages[0]);
  lane->carry = fray_carry_new ();
  for (guint i = 0; i < stages->n_stages; i++)
    if (!open_stage (lane, &lane->stages[i], stages->stages[i], cancellable, error))
      return NULL;
  lane->meter = fray_meter_new (stages, lane->totals->measures);
  if (lane->meter && !fray_meter_begin (lane->meter, lane->stages[0].battle)) {
    g_propagate_error (error, fray_battle_get_failure (lane->stages[0].battle, NULL));
    return NULL;
  }
  return g_steal_pointer (&lane);
}

void
fray_lane_free (FrayLane *lane)
{
  for (guint i = 0; i < lane->programs->n_stages; i++) {
    g_clear_pointer (&lane->stages[i].tally, fray_tally_free);
    g_clear_pointer (&lane->stages[i].battle, fray_battle_free);
  }
  fray_totals_free (lane->totals);
  fray_carry_free (lane->carry);
  g_clear_pointer (&lane->meter, fray_meter_free);
  g_free (lane);
}

static void
add_to_outcome (FrayOutcome *outcome, const Stage *stage)
{
  outcome->battle = stage->battle;
  outcome->contenders = stage->contenders;
  outcome->rounds += fray_battle_get_round (stage->battle);
  outcome->actions += fray_battle_get_actions (stage->battle);
}

/* Gives the stage at which it ends, whose tally is still open. */
static Stage *
play_encounter (FrayLane *lane, guint64 seed)
{
  Stage *stage = &lane->stages[0];

  fray_battle_reset (stage->battle, seed);
  fray_battle_play (stage->battle);
  add_to_outcome (&lane->outcome, stage);
  lane->outcome.winners = fray_battle_get_winners (stage->battle);
  return stage;
}

/* FALSE if it fails. */
static gboolean
play_stage (FrayLane *lane, guint number, guint64 seed, guint64 index)
{
  FrayBattle *battle = lane->stages[number].battle;

  if (number == 0)
    fray_battle_reset (battle, seed);
  else
    fray_battle_reset_with (battle, seed, lane->carry);
  if (!lane->brief && fray_battle_get_status (battle) != FRAY_BATTLE_FAILED)
    fray_stage_totals_count_arrival (lane->totals, battle);
  if (fray_battle_play (battle) == FRAY_BATTLE_FAILED)
    return FALSE;
  fray_stage_totals_count (lane->totals, battle, index);
  add_to_outcome (&lane->outcome, &lane->stages[number]);
  return TRUE;
}

/* The same for a campaign, whose winners are those of the last stage that is played. */
static Stage *
play_campaign (FrayLane *lane, guint64 seed, guint64 index)
{
  guint number = 0;

  while (play_stage (lane, number, seed, index) && fray_battle_leads_on (lane->stages[number].battle)) {
    Stage *won = &lane->stages[number++];
    seed = fray_next_stage_seed (seed);
    fray_carry_take (lane->carry, won->battle);
    if (won->tally)
      fray_tally_close (won->tally, won->battle);
  }

  Stage *last = &lane->stages[number];
  guint64 winners = fray_battle_get_winners (last->battle);
  for (guint i = 0; i < lane->totals->contenders->len; i++)
    if (last->contenders[i] >= 0)
      lane->outcome.winners |= (winners >> last->contenders[i] & 1) << i;
  return last;
}

static void
explain_failure (const FrayLane *lane, const Stage *stage, guint64 seed, GError **error)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, seed);

  g_propagate_error (error, fray_battle_get_failure (stage->battle, NULL));
  if (lane->programs->row)
    g_prefix_error (error, _ ("stage %u of %s with seed %s: "), (guint) (stage - lane->stages) + 1,
                    lane->programs->row->id, digits);
}

const FrayOutcome *
fray_lane_play (FrayLane *lane, guint64 seed, guint64 index, GError **error)
{
  lane->outcome = (FrayOutcome){ 0 };
  Stage *last = lane->programs->row ? play_campaign (lane, seed, index) : play_encounter (lane, seed);

  if (fray_battle_get_status (last->battle) != FRAY_BATTLE_FAILED)
    fray_totals_count (lane->totals, &lane->outcome, index, lane->brief);
  if (lane->meter && fray_battle_get_status (last->battle) != FRAY_BATTLE_FAILED)
    fray_meter_end (lane->meter, last->battle, index, lane->brief);
  /* Counting reads stats, so it too can run out of memory. */
  if (fray_battle_get_status (last->battle) == FRAY_BATTLE_FAILED) {
    explain_failure (lane, last, seed, error);
    return NULL;
  }
  if (last->tally)
    fray_tally_close (last->tally, last->battle);
  return &lane->outcome;
}

FrayTotals *
fray_lane_get_totals (FrayLane *lane)
{
  return lane->totals;
}

void
fray_lane_add_to (FrayLane *lane, FrayTotals *totals)
{
  fray_totals_add (totals, lane->totals);
  for (guint i = 0; !lane->brief && i < lane->programs->n_stages; i++)
    fray_totals_add_tally (totals, lane->programs->stages[i], lane->stages[i].tally);
}
