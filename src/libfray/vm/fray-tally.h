/* Who did what, added up over many battles. Every total is exact, so tallies add up to the same in any order.
 * One thread keeps one tally. */
#pragma once

#include "vm/fray-battle.h"
#include "vm/fray-tally-sum.h"

typedef struct FrayTally FrayTally;

/* What is counted of one fighter and one row. */
typedef enum {
  FRAY_COUNT_USES,     /* Times that it used the row; of an effect, times that this was put on it. */
  FRAY_COUNT_TRIGGERS, /* Its passive actions with the row. */
  FRAY_COUNT_KILLS,    /* Falls of those whom it was the last to damage. */
  FRAY_COUNT_ROUNDS,   /* In which it stood on the field with the effect. */
  FRAY_COUNT_DEATHS,   /* Only of the fighter itself. */
  FRAY_N_COUNTS
} FrayCount;

/* Health that really moved. */
typedef enum {
  FRAY_AMOUNT_DAMAGE,
  FRAY_AMOUNT_HEALING,
  FRAY_AMOUNT_TAKEN, /* Only of the fighter itself. */
  FRAY_N_AMOUNTS
} FrayAmount;

/* Whether a fighter entered with a skill, and what would show that the skill is worth having. */
typedef enum {
  FRAY_OWN_NOT,
  FRAY_OWN_ACTIVE,    /* A use. */
  FRAY_OWN_TRIGGERED, /* A trigger: it has no steps to be used for. */
  FRAY_OWN_SILENT,    /* Nothing: it works just by being held. */
} FrayOwnSkill;

typedef struct {
  /* "player.1"; "player/wolf" for all that a side makes from one template; NULL for nobody. */
  const char *fighter;
  const char *side;
  FrayValue *template; /* Its row at entry. */
  /* "skills", "items", "cards", "effects" or "terrain"; NULL for the fighter itself, and what it did through
   * no row. */
  const char *table;
  FrayValue *row;
  FrayOwnSkill own;
  guint64 counts[FRAY_N_COUNTS];
  FraySum amounts[FRAY_N_AMOUNTS];
} FrayTallyEntry;

/* What is counted of one side on one cell of a board. */
typedef struct {
  guint64 rounds; /* That began with one of its fighters there. */
  guint64 deaths;
  FraySum damage, damage_taken;
} FrayCellCounts;

/* Fails only with FRAY_ERROR_NO_MEMORY. */
FrayTally *fray_tally_new (const FrayProgram *program, GError **error);
void fray_tally_free (FrayTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTally, fray_tally_free)

/* From now on @battle counts into @tally, or with NULL does not. */
void fray_battle_set_tally (FrayBattle *battle, FrayTally *tally);
/* Call once after each battle that is over, when all else has been read of it. */
void fray_tally_close (FrayTally *tally, const FrayBattle *battle);

/* A new array of FrayTallyEntry, whose strings @tally owns: all that counted anything or is `own`, by fighter
 * and then by row. */
GArray *fray_tally_entries (FrayTally *tally);

/* For a program that has a board. NULL where nothing was counted. */
const FrayCellCounts *fray_tally_get_cell (const FrayTally *tally, guint tile, guint side);

/* The health that contender @index has left, over its maximum with all modifiers: from 0 to 1. The fallen
 * have none. A fighter that has gone counts as it left, unless it was made in battle. */
double fray_battle_get_health (FrayBattle *battle, guint index);
