/* A replay as one side knows it. docs/battles.md says what is left out. */
#pragma once

#include "replay/fray-renumber-cards.h"
#include "replay/fray-replay.h"

/* Whether anything in @replay is hidden from anyone. */
gboolean fray_replay_has_secrets (const FrayReplay *replay);
/* Whether it is from an engine that did not yet record what each side sees of a derived or modified stat. */
gboolean fray_replay_lacks_seen_as (const FrayReplay *replay);

/* A new replay without the seed, inputs and pack, or anything that is hidden from the side @viewer. NULL,
 * with FRAY_ERROR_UNKNOWN, if there is no such side.
 *
 * With @aligned, a result that is left out leaves one of type "hidden", and an action one of that kind, so
 * that every result keeps its seq and every action its index. That is for the window: the gaps tell
 * something, so a file must not have them.
 */
FrayValue *fray_replay_redact (const FrayReplay *replay, const char *viewer, gboolean aligned,
                               GError **error);
/* The same, not aligned, for a viewer who already knows some created cards by their @numbers. */
FrayValue *fray_replay_redact_numbered (const FrayReplay *replay, const char *viewer,
                                        FrayCardNumbers *numbers, GError **error);
