/* Who did what, added up over many battles. Every total is a whole number, so tallies add up to the same in
 * any order. One thread keeps one tally. */
#pragma once

#include "engine/fray-battle.h"

/* Damage and healing are counted in these parts of a point. */
#define FRAY_TALLY_UNIT 1024

typedef struct FrayTally FrayTally;

typedef struct {
  gint64 uses; /* Actions by the fighter that use the row; for an effect, times it was put on the fighter. */
  gint64 damage, healing; /* That the fighter dealt through the row, after clamping. */
  gint64 kills;           /* Fighters that fell after damage from the fighter through the row. */
  gint64 rounds;          /* In which the fighter had an instance of the effect. */
} FrayTallyCounts;

typedef struct {
  const char
    *fighter; /* "player.1"; "player/wolf" for all that a side makes from one template; NULL for nobody. */
  const char *side;
  FrayValue *template; /* Its row at entry. */
  const char *table; /* "skills", "items", "cards" or "effects"; NULL for what the rules did by themselves. */
  FrayValue *row;
  gboolean own; /* It has the row as a skill at entry, used or not. */
  FrayTallyCounts counts;
  gint64 taken, deaths; /* The fighter's own: only in its entry whose `table` is NULL. */
} FrayTallyEntry;

FrayTally *fray_tally_new (const FrayProgram *program);
void fray_tally_free (FrayTally *tally);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayTally, fray_tally_free)

/* From now on @battle counts into @tally, or with NULL does not. */
void fray_battle_set_tally (FrayBattle *battle, FrayTally *tally);
/* Call once after each battle that is over, to count the effects that still last. */
void fray_tally_close (FrayTally *tally, const FrayBattle *battle);

/* A new array of FrayTallyEntry, whose strings @tally owns: all that counted anything or is `own`, by fighter
 * and then by row. */
GArray *fray_tally_entries (FrayTally *tally);

/* The health that the fighters of contender @index have left, over their maximum: from 0 to 1. */
double fray_battle_get_health (FrayBattle *battle, guint index);
