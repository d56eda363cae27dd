/* What one side is shown of each part of a replay. It looks at nothing later than that part, so it serves a
 * battle that is still going on as well as a whole replay. */
#pragma once

#include "replay/fray-state.h"

typedef struct FrayRedactor FrayRedactor;

/* @replay must outlive it. NULL, with FRAY_ERROR_UNKNOWN, if there is no such side. */
FrayRedactor *fray_redactor_new (const FrayReplay *replay, const char *side_id, GError **error);
void fray_redactor_free (FrayRedactor *viewer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrayRedactor, fray_redactor_free)

/* Each of these gives a new value, or NULL for what is left out. The entry comes first, and then every result
 * and face in order. */

/* The replay's root. Its `cards`, `faces`, `rounds` and `outcome` are still the true ones. */
FrayValue *fray_redactor_hide_entry (FrayRedactor *viewer);
/* It still has its true `seq`. */
FrayValue *fray_redactor_hide_result (FrayRedactor *viewer, guint seq);
/* @face came after @seq results. It comes back with no `seq`. */
FrayValue *fray_redactor_hide_face (FrayRedactor *viewer, FrayValue *face, guint seq);
FrayValue *fray_redactor_hide_outcome (const FrayRedactor *viewer, FrayValue *outcome);

/* The row of @card as the viewer first saw it, or NULL if it has not. Borrowed. */
FrayValue *fray_redactor_get_card (const FrayRedactor *viewer, const FrayEntity *card);
/* The list of all such rows so far, in the order in which they were seen. Borrowed. */
FrayValue *fray_redactor_get_seen_cards (const FrayRedactor *viewer);
