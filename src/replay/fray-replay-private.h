/* What the index of a replay and its history share. */
#pragma once

#include "replay/fray-state.h"

/* From `seq` on, a track has `value`. */
typedef struct {
  guint seq;
  FrayValue *value;
} FrayChange;

struct FrayHistory {
  GHashTable *targets, *zones; /* From id to FrayEntity. */
  GPtrArray *entities[FRAY_N_ENTITY_KINDS];
  GPtrArray *made; /* The values that folding made, as against those of the file. */
  const char *health;
};

/* Folds all the results of @replay into its history. */
gboolean fray_history_build (FrayReplay *replay, GCancellable *cancellable, GError **error);
void fray_history_free (FrayHistory *history);

/* The path of an action in the file, or of one of its results unless @result is -1. */
char *fray_replay_path (const FrayReplay *replay, guint action, int result);
/* Sets @error for @key (may be NULL) of @holder, which stands at @path. Takes @path and @cause; returns
 * FALSE. */
gboolean fray_replay_refuse (GError **error, int code, const FrayValue *holder, char *path, const char *key,
                             char *cause);
