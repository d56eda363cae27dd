/* What a draft comes back as. Its file may have been edited since, so only the draft's own changes are made
 * to the file as it is now. Safe on any thread. */
#pragma once

#include "app/storage/fray-draft.h"

typedef struct {
  FrayValue *root;
  FrayComments *comments;
} FrayRestored;

typedef struct {
  gboolean file_has_changed;
  GPtrArray *conflicts; /* The paths that the draft and the file have changed in different ways. */
  /* Both have the changes of both. They differ in whose values they have at the conflicts. */
  FrayRestored draft_wins, file_wins;
} FrayRestore;

/* @origin is what the draft was made from, as it is now, or NULL if that cannot be read. */
FrayRestore *fray_restore_new (FrayDraft *draft, const FrayFile *origin, GCancellable *cancellable,
                               GError **error);
void fray_restore_free (FrayRestore *restore);
