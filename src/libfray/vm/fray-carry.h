/* What a campaign's side takes from one stage into the next.
 *
 * It is flat data that refers to the checked pack, and to no battle or program. So a batch moves it from
 * battle to battle with no JSON and no compiling, and a replay stores the very same thing
 * (inspect/fray-carry-json.h). A carry's arrays are used again each time that it is taken. */
#pragma once

#include "check/fray-campaign-rows.h"
#include "vm/fray-code.h"

/* A run of members of one of the carry's arrays. */
typedef struct {
  guint first, count;
} FraySlice;

/* A stat, or a parameter or variable of an effect. */
typedef struct {
  const FrayStat *stat; /* NULL for those of an effect. */
  guint member;         /* Its index among the effect's. */
  /* As in a battle, but a row is one more than its index among the pack's kinds, and a fighter is its number
   * on the campaign's side. */
  FrayCell value;
  double maximum; /* Of a pool, before modifiers. */
} FrayCarriedValue;

/* A skill, item, card or effect. */
typedef struct {
  const FrayKind *kind;
  double count;  /* Of a side's item; an effect's stacks. */
  double rounds; /* That an effect has left, or 0. */
  guint number;  /* Of a card among its kind; of an effect's source on the side, or 0. */
  FraySlice values;
} FrayCarriedThing;

typedef struct {
  guint number; /* On the side, from 1. */
  const FrayKind *template;
  double level, slot;
  FrayFighterPlace place;
  FraySlice stats, skills, equipment, effects;
} FrayCarriedFighter;

typedef struct {
  const FrayZone *zone;
  guint owner; /* A fighter's number, or 0 for the battle. */
  FraySlice cards;
} FrayCarriedZone;

struct FrayCarry {
  GArray *values, *things;  /* What the slices are of. */
  GArray *fighters, *zones; /* An entrant that is not listed has been destroyed. */
  FraySlice battle_stats, side_stats, items;
};

/* Runs the next statement with @item pointing at each member of a @slice of a carry's @array. */
#define FRAY_EACH_CARRIED(Type, item, array, slice)                                                          \
  for (const Type *item = (slice).count > 0 ? &g_array_index (array, Type, (slice).first) : NULL,            \
                  *item##_end = (item) ? (item) + (slice).count : NULL;                                      \
       (item) != item##_end; (item)++)
#define FRAY_ALL_OF(array) ((FraySlice){ 0, (array)->len })
/* The members that have been added to @array since it had the length @first. */
#define FRAY_ADDED_TO(array, first) ((FraySlice){ (first), (array)->len - (first) })

/* fray-carry-out.c */
FrayCarry *fray_carry_new (void);
void fray_carry_free (FrayCarry *carry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayCarry, fray_carry_free)

/* The rest are for a battle that is a stage. */

/* The campaign's side. */
FrayCell fray_battle_get_party (const FrayBattle *battle);
/* Whether @battle is over, and won by that side or by the team of its first fighter. */
gboolean fray_battle_party_has_won (const FrayBattle *battle);
/* Whether it has, and another stage follows. FALSE for a battle that is no stage. */
gboolean fray_battle_leads_on (const FrayBattle *battle);
/* Fills @carry with what @battle leaves behind. */
void fray_carry_take (FrayCarry *carry, const FrayBattle *battle);

/* fray-carry-in.c */
/* Like fray_battle_reset(), for a stage after the first: the side enters with @carry. The battle fails if a
 * stat's formula does. */
void fray_battle_reset_with (FrayBattle *battle, guint64 seed, const FrayCarry *carry);
/* While such a stage is set up, just before its fighters enter: keeps the state that the above starts from.
 */
void fray_keep_unentered (FrayBattle *battle);

/* fray-carry-entry.c: whether a fighter's stats at entry, before any modifier, follow from nothing that is
 * carried in but its own template and level. It walks formulas, and so needs a deep stack. */
gboolean fray_program_has_fixed_entry (const FrayProgram *program);

/* Whether a value of @type is no reference, and so is the same bits in any battle. */
static inline gboolean
fray_type_is_plain (FrayType type)
{
  return type.depth == 0 && type.base <= FRAY_BASE_CHOICE;
}

/* The seed of the stage after one that had @seed. The first stage has the campaign's own. */
static inline guint64
fray_next_stage_seed (guint64 seed)
{
  return fray_batch_seed (~seed, 0);
}
