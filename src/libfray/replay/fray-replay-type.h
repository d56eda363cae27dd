/* A replay, as the installed library shows it. fray-replay.h has its insides. */
#pragma once

#include "base/fray-api.h"

G_BEGIN_DECLS

/**
 * FrayReplay:
 *
 * A battle that was played, read from its file. It never changes, so threads may share it.
 */
typedef struct _FrayReplay FrayReplay;

/**
 * fray_replay_ref:
 * @replay: a replay
 *
 * Adds a reference.
 *
 * Returns: (transfer full): the replay
 */
FRAY_API FrayReplay *fray_replay_ref (FrayReplay *replay);

/**
 * fray_replay_unref:
 * @replay: (transfer full): a replay
 *
 * Drops a reference, and frees the replay with its last.
 */
FRAY_API void fray_replay_unref (FrayReplay *replay);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayReplay, fray_replay_unref)

G_END_DECLS
