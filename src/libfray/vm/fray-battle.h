/* Programs and battles.
 *
 * A program is one encounter of a checked pack, compiled. It is immutable, so threads share it. A battle is
 * all that changes while a program runs, call stack and dice included, as flat data: a copy is a snapshot.
 * Its memory starts small and grows as needed, and is used again when it is reset. */
#pragma once

#include "check/fray-rules.h"

#include <gio/gio.h>

/* Goes up when the same pack and inputs would give another battle. */
#define FRAY_ENGINE_VERSION 2

typedef struct FrayProgram FrayProgram;
typedef struct FrayBattle FrayBattle;

typedef enum {
  FRAY_PROGRAM_FAST = 0,          /* Small rules are inlined, and all that only observes is left out. */
  FRAY_PROGRAM_OBSERVED = 1 << 0, /* It can be recorded and traced, and a failure has its whole rule stack. */
  FRAY_PROGRAM_TEST = 1 << 1,     /* The id names a test row. */
  FRAY_PROGRAM_GUESSING = 1 << 2, /* Every side can guess at what it has not seen, as if it looked ahead. */
} FrayProgramFlags;

/* Fails if the pack has errors or no such encounter, if a side may not enter (FRAY_ERROR_REFUSED), or if a
 * rule fails while the fighters enter. */
FrayProgram *fray_program_new (FrayRules *rules, const char *encounter, FrayProgramFlags flags,
                               GError **error);
void fray_program_free (FrayProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayProgram, fray_program_free)

/* The encounter with all that it inherits, borrowed. */
FrayValue *fray_program_get_encounter (const FrayProgram *program);
/* The id of contender @index: a side, or a team where the pack has teams. NULL past the last. */
const char *fray_program_get_contender (const FrayProgram *program, guint index);

typedef enum {
  FRAY_BATTLE_READY,   /* fray_battle_run() goes on from here. */
  FRAY_BATTLE_WAITING, /* At a question. */
  FRAY_BATTLE_OVER,
  FRAY_BATTLE_FAILED,
} FrayBattleStatus;

/* The program must outlive the battle. Fails only with FRAY_ERROR_NO_MEMORY. */
FrayBattle *fray_battle_new (const FrayProgram *program, guint64 seed, GError **error);
void fray_battle_free (FrayBattle *battle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayBattle, fray_battle_free)

/* Back to the start, with no rolls forced. */
void fray_battle_reset (FrayBattle *battle, guint64 seed);
/* Makes @to the same as @from, which has the same program. The cost follows the memory in use. FALSE if @to
 * has run out of memory, and so has failed. */
gboolean fray_battle_copy (FrayBattle *to, const FrayBattle *from);
/* A battle that runs out of memory fails, and no reset or copy brings it back. That can also happen while it
 * is only being read, since reading a stat may run a formula; so call this before trusting what was read. */
gboolean fray_battle_check_memory (const FrayBattle *battle, GError **error);
/* Sets the error that it gives, for memory that is needed to run battles. */
void fray_set_no_memory_error (GError **error);

/* What a roll or a shuffle is made to give; see fray-forced.h. */
typedef struct FrayForced FrayForced;

/* Forces the next yes-or-no rolls, and the next whole-number rolls and shuffles, and nothing else. The arrays
 * must outlive the battle. */
void fray_battle_force (FrayBattle *battle, const FrayForced *chances, guint n_chances,
                        const FrayForced *rolls, guint n_rolls);
/* Once @cancellable is cancelled, the battle fails within some milliseconds, at the start of a round. */
void fray_battle_set_cancellable (FrayBattle *battle, GCancellable *cancellable);

/* Runs to the next question or the end. */
FrayBattleStatus fray_battle_run (FrayBattle *battle);
/* Runs to the end, with the sides' strategies answering every question. */
FrayBattleStatus fray_battle_play (FrayBattle *battle);

/* While it waits: lets the side's strategy answer. The battle fails if the strategy does. */
void fray_battle_decide (FrayBattle *battle);
/* While it waits: answers with a choice as `--choices` takes it. An illegal one changes nothing, and its
 * error lists the legal ones. A choice meant for someone else passes if it can, and leaves @used unset. */
gboolean fray_battle_choose (FrayBattle *battle, const char *choice, gboolean *used, GError **error);

FrayBattleStatus fray_battle_get_status (const FrayBattle *battle);
/* A bit for each winning contender. */
guint64 fray_battle_get_winners (const FrayBattle *battle);
guint fray_battle_get_round (const FrayBattle *battle);
/* How many top-level actions the rules have begun, apart from those of kind "rule". */
guint fray_battle_get_actions (const FrayBattle *battle);
/* Why it failed, with the place, the rule stack and the seed. @place gets the path, borrowed, or NULL. */
GError *fray_battle_get_failure (const FrayBattle *battle, const char **place);

/* All that can be seen of the state, in the form of fray_state_describe(). */
FrayValue *fray_battle_describe (FrayBattle *battle);

/* The seed of battle @index of a batch. */
guint64 fray_batch_seed (guint64 seed, guint64 index);
/* The seed that an encounter runs with when none is given. */
guint64 fray_encounter_seed (FrayValue *encounter);
