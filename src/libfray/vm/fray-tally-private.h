/* The tally's insides, and the counting that every action does. Only for a battle that has a tally. */
#pragma once

#include "vm/fray-vm-private.h"

/* One account's dealings with one row. */
typedef struct {
  guint64 counts[FRAY_N_COUNTS];
  FraySum *amounts; /* FRAY_N_AMOUNTS of them, made on first use: they are large, and most rows need none. */
  /* For an effect: how many instances are on standing holders, and the last round that is not to be counted
   * when they end. Rounds are numbered on through all the tally's battles. */
  guint64 instances, counted_until;
} FrayTallyRow;

/* One fighter of the present battle. */
typedef struct {
  FrayTallyRow *account;  /* By row. Row 0 stands for the fighter itself. */
  FrayTallyRow *last_hit; /* What last took health from it in this life, or NULL. */
} FrayTallyFighter;

typedef struct {
  double left, maximum;
} FrayHealth;

struct FrayTally {
  const FrayProgram *program;
  /* Nobody; the fighters at entry; then, for each side and row, those made in battle. The last are made on
   * first use. */
  FrayTallyRow **accounts;
  gsize count;
  guint entrants;
  FrayTallyFighter *fighters; /* By serial number, which is 0 for nobody. */
  gsize room;
  FrayHealth destroyed[FRAY_MAX_SIDES]; /* By contender: of the entrants that the battle no longer lists. */
  guint64 past_rounds;                  /* Of the battles before this one. */
  GStringChunk *strings;
  FrayCellCounts **cells; /* By tile and then by side, each made on first use. NULL with no board. */
};

/* fray-tally-cells.c. All but the first are for a tally that has `cells`. */
gsize fray_tally_count_cells (const FrayProgram *program);
/* A round has begun. */
void fray_tally_round (FrayBattle *battle);
void fray_tally_damage_on_board (FrayBattle *battle, FrayCell owner, FrayCell source, double change);
/* @fighter is about to fall. */
void fray_tally_fall_on_board (FrayBattle *battle, FrayCell fighter);

static inline FrayTallyFighter *
fray_tally_fighter (const FrayBattle *battle, FrayCell fighter)
{
  return &battle->tally->fighters[fighter.bits ? FRAY_AT (battle, fighter)[FRAY_FIGHTER_SERIAL].bits : 0];
}

/* None points at an empty list, whose count lies where a thing's row does. */
static inline FrayTallyRow *
fray_tally_row (const FrayBattle *battle, FrayCell fighter, FrayCell thing)
{
  return &fray_tally_fighter (battle, fighter)->account[FRAY_AT (battle, thing)[FRAY_THING_ROW].bits];
}

/* @actor begins an action with @thing. */
static inline void
fray_tally_action (FrayBattle *battle, FrayCell actor, FrayCell thing, const FrayActionHead *action)
{
  if (fray_row_of (battle, thing)->base == FRAY_BASE_EFFECT)
    return;
  FrayTallyRow *row = fray_tally_row (battle, actor, thing);
  row->counts[FRAY_COUNT_USES] += action->is_use;
  row->counts[FRAY_COUNT_TRIGGERS] += action->is_passive;
}

static inline void
fray_tally_add (FrayBattle *battle, FrayTallyRow *row, FrayAmount which, double amount)
{
  if (G_UNLIKELY (!row->amounts)) {
    row->amounts = g_try_malloc0 (FRAY_N_AMOUNTS * sizeof (FraySum));
    if (!row->amounts)
      fray_fail_no_memory (battle);
  }
  fray_sum_add (&row->amounts[which], amount);
}

/* A health pool of @owner has really moved by @change. @source is the one that the replay names. */
static inline void
fray_tally_health (FrayBattle *battle, FrayCell owner, FrayCell source, double change)
{
  FrayTallyRow *dealer = fray_tally_row (battle, source, FRAY_GLOBALS (battle)[FRAY_BATTLE_CAUSE]);

  if (change == 0)
    return;
  fray_tally_add (battle, dealer, change > 0 ? FRAY_AMOUNT_HEALING : FRAY_AMOUNT_DAMAGE, change);
  if (G_UNLIKELY (battle->tally->cells) && change < 0)
    fray_tally_damage_on_board (battle, owner, source, change);
  if (change > 0 || fray_object_kind (battle, owner) != FRAY_OBJECT_FIGHTER)
    return;
  FrayTallyFighter *victim = fray_tally_fighter (battle, owner);
  fray_tally_add (battle, victim->account, FRAY_AMOUNT_TAKEN, change);
  victim->last_hit = dealer;
}
