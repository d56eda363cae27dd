/* What the index of a replay and its history share. */
#pragma once

#include "replay/fray-faults.h"
#include "replay/fray-state.h"

/* From `seq` on, a track has `value`. */
typedef struct {
  guint seq;
  FrayValue *value;
} FrayChange;

typedef struct FrayBoardHistory FrayBoardHistory;

struct FrayHistory {
  GHashTable *targets, *zones; /* From id to FrayEntity. */
  GPtrArray *entities[FRAY_N_ENTITY_KINDS];
  GPtrArray *made; /* The values that folding made, as against those of the file. */
  const char *health;
  GHashTable *faces;       /* From a target to the FrayTrack of its rows in `faces`. */
  GHashTable *names;       /* The reducer's. */
  FrayBoardHistory *board; /* Or NULL. */
};

/* As much of @root as can be read. It is fit to be played only if @faults has no refusal, and to be looked
 * into only if @faults is not halted. */
FrayReplay *fray_replay_read (FrayValue *root, FrayFaults *faults, GCancellable *cancellable);

/* Folds all the results of @replay into its history. A result that cannot be folded is passed over. */
void fray_history_build (FrayReplay *replay, FrayFaults *faults, GCancellable *cancellable);
/* For following a battle as it goes on: folds one more result, which must be in Fray's own form, into the
 * state of a @replay that nobody else holds. It counts as a result of the first action. */
void fray_replay_append_result (FrayReplay *replay, FrayValue *value);
void fray_history_free (FrayHistory *history);
/* fray-faces.c: a new table for the history's `faces`. */
GHashTable *fray_faces_index (const FrayReplay *replay);
/* fray-stat-order.c: puts each entity's stats and items in the order in which they are shown, and finds
 * which stat is health. */
void fray_history_order_stats (FrayReplay *replay);

/* The path of an action in the file, or of one of its results unless @result is -1. */
char *fray_replay_path (const FrayReplay *replay, guint action, int result);
/* The skill in @target, if that is of the form `FIGHTER/SKILL` for this fighter; otherwise NULL. */
const char *fray_replay_skill_of (const char *fighter, const char *target);
/* Takes @message, and adds to it the id of the entity of this kind that @id is most like, if any is. With
 * FRAY_N_ENTITY_KINDS, that may be a fighter, a side or a card. */
char *fray_replay_suggest (const FrayReplay *replay, const FrayFaults *faults, FrayEntityKind kind,
                           const char *id, char *message);
