/* Unsaved work, kept apart from the user's file so that it outlives a crash or a kill.
 *
 * A draft is ID.fray.json. Beside it, ID.origin names the file or sample that it came from, and ID.base holds
 * that pack as it was before the changes. Whoever holds the draft keeps a lock on ID.origin; the system drops
 * the lock with the process, and the draft is then on offer. */
#pragma once

#include "model/fray-pack-private.h"

#define FRAY_TYPE_DRAFT (fray_draft_get_type ())
G_DECLARE_FINAL_TYPE (FrayDraft, fray_draft, FRAY, DRAFT, GObject)

/* Emits "failed" (const char *message) when a write fails after one that did not. */
FrayDraft *fray_draft_new (void);
/* Takes over an abandoned draft; NULL when it is gone or someone holds it. */
FrayDraft *fray_draft_claim (const char *id);
/* The ids of the abandoned drafts. */
GStrv fray_draft_list (void);

/* A path, or the name of a sample. */
const char *fray_draft_get_origin (FrayDraft *draft);
char *fray_draft_dup_path (FrayDraft *draft);
char *fray_draft_dup_base_path (FrayDraft *draft);

/* Writes @pack, as it is now, soon, off the main thread. */
void fray_draft_keep (FrayDraft *draft, FrayPack *pack, const char *origin);
/* Removes it from disk. It can be kept again afterwards. */
void fray_draft_discard (FrayDraft *draft);
