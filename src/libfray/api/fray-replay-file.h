/* Opening, reading and verifying a replay. */
#pragma once

#include "replay/fray-replay-type.h"

G_BEGIN_DECLS

#define FRAY_TYPE_REPLAY (fray_replay_get_type ())
FRAY_API GType fray_replay_get_type (void);

FRAY_API FrayReplay *fray_replay_new_from_file (GFile *file, GError **error);
FRAY_API FrayReplay *fray_replay_new_from_json (const char *text, GError **error);

FRAY_API JsonNode *fray_replay_to_node (FrayReplay *replay);
FRAY_API char *fray_replay_to_log (FrayReplay *replay);
FRAY_API guint fray_replay_get_n_results (FrayReplay *replay);
FRAY_API JsonNode *fray_replay_get_state (FrayReplay *replay, guint n_results);

FRAY_API gboolean fray_replay_verify (FrayReplay *replay, GCancellable *cancellable, GError **error);

G_END_DECLS
