/* Which child of a list or map became which, in an edit.
 *
 * An edit only gives a new tree, so this is worked out from the two. Mostly it is certain, since the new tree
 * shares what the edit left alone, and a changed row still has its id. */
#pragma once

#include "base/fray-value.h"

#define FRAY_UNPAIRED G_MAXUINT

typedef struct {
  FrayValue *old, *edited; /* Borrowed. */
  guint *edited_index;     /* For each child of @old, its position in @edited, or FRAY_UNPAIRED. */
  guint *old_index;        /* The same the other way. */
} FrayPairing;

/* Nothing is paired unless both are lists or both are maps. Either may be NULL. */
FrayPairing fray_pairing_find (FrayValue *old, FrayValue *edited);
void fray_pairing_clear (FrayPairing *pairing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayPairing, fray_pairing_clear)

/* For a GHashTable whose keys are values, compared as by fray_value_equal(). */
guint fray_pairing_hash (gconstpointer value);
gboolean fray_pairing_equal (gconstpointer one, gconstpointer other);
