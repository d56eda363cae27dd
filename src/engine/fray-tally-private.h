/* The tally's insides, and the counting that every action does. Only for a battle that has a tally. */
#pragma once

#include "engine/fray-engine-private.h"

#define FRAY_TALLY_LARGEST 0x1p40

typedef struct {
  gint64 taken, deaths;
  FrayTallyCounts *last_hit; /* In this battle. */
  FrayTallyCounts by_row[];  /* Row 0 stands for no row. */
} FrayTallyAccount;

struct FrayTally {
  const FrayProgram *program;
  /* Nobody; the fighters at entry; then, for each side and row, those made in battle. The last are made on
   * first use. */
  FrayTallyAccount **accounts;
  gsize count;
  guint entrants;
  GStringChunk *strings;
};

FrayTallyAccount *fray_tally_open (FrayTally *tally, gsize index);

static inline FrayTallyAccount *
fray_tally_account (FrayTally *tally, const FrayBattle *battle, FrayCell fighter)
{
  const FrayCell *object = FRAY_AT (battle, fighter);
  gsize index = fighter.bits ? object[FRAY_FIGHTER_SERIAL].bits : 0;

  if (G_LIKELY (index <= tally->entrants))
    return tally->accounts[index];
  return fray_tally_open (tally, 1 + tally->entrants +
                                   FRAY_AT (battle, object[FRAY_FIGHTER_SIDE])[FRAY_SIDE_INDEX].bits *
                                     tally->program->rows->len +
                                   object[FRAY_FIGHTER_ROW].bits);
}

/* None points at an empty list, whose count lies where a thing's row does. */
static inline FrayTallyCounts *
fray_tally_counts (FrayTally *tally, const FrayBattle *battle, FrayCell fighter, FrayCell thing)
{
  return &fray_tally_account (tally, battle, fighter)->by_row[FRAY_AT (battle, thing)[FRAY_THING_ROW].bits];
}

static inline void
fray_tally_use (FrayBattle *battle, FrayCell actor, FrayCell thing)
{
  if (fray_row_of (battle, thing)->base != FRAY_BASE_EFFECT)
    fray_tally_counts (battle->tally, battle, actor, thing)->uses++;
}

static inline void
fray_tally_health (FrayBattle *battle, FrayCell target, FrayCell source, double change)
{
  FrayTallyCounts *counts =
    fray_tally_counts (battle->tally, battle, source, FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE]);
  gint64 parts = (gint64) (MIN (fabs (change), FRAY_TALLY_LARGEST) * FRAY_TALLY_UNIT + 0.5);

  if (change >= 0) {
    counts->healing += parts;
    return;
  }
  FrayTallyAccount *victim = fray_tally_account (battle->tally, battle, target);
  counts->damage += parts;
  victim->taken += parts;
  victim->last_hit = counts;
}
