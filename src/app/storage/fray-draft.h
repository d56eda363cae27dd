/* Unsaved work, kept apart from the user's files so that it outlives a crash or a kill.
 *
 * A draft is ID.fray.json for an edited pack, or ID.replay.json for a battle with unexported bookmarks.
 * Beside it, ID.origin names the file or sample that it came from. For a pack, ID.base holds the pack as it
 * was before the edits.
 *
 * Whoever holds a draft keeps a lock on ID.origin. The system drops the lock when the process ends, and the
 * draft is then abandoned: any window may claim it. */
#pragma once

#include "model/fray-pack-private.h"

#define FRAY_TYPE_DRAFT (fray_draft_get_type ())
G_DECLARE_FINAL_TYPE (FrayDraft, fray_draft, FRAY, DRAFT, GObject)

/* Emits "failed" (const char *message, ready to show) when a write fails after one that did not. */
FrayDraft *fray_draft_new (FrayFileKind kind);
/* Takes over an abandoned draft; NULL when it is gone or someone holds it. */
FrayDraft *fray_draft_claim (const char *id);
/* The ids of the abandoned drafts. */
GStrv fray_draft_list (void);
/* The origin of a draft of @file. */
char *fray_draft_dup_origin_of (const FrayFile *file);

FrayFileKind fray_draft_get_kind (FrayDraft *draft);
/* A path, or the name of a sample. */
const char *fray_draft_get_origin (FrayDraft *draft);
char *fray_draft_dup_path (FrayDraft *draft);
char *fray_draft_dup_base_path (FrayDraft *draft);

/* Both take a snapshot now, and write it soon, off the main thread. */
void fray_draft_keep_pack (FrayDraft *draft, FrayPack *pack, const char *origin);
void fray_draft_keep_replay (FrayDraft *draft, FrayValue *replay, FrayValue *bookmarks, const char *origin);
/* Removes it from disk. It can be kept again afterwards. */
void fray_draft_discard (FrayDraft *draft);
