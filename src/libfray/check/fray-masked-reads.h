/* Values that are not hidden themselves, but may have been worked out from a secret. A strategy, or a stat in
 * one side's view, must not read them as they are (vm/fray-masks.c). Most packs have none. */
#pragma once

#include "check/fray-secret-origins.h"

typedef enum {
  FRAY_MASK_PARAMETER, /* An effect's parameter that may have been set from a secret. */
  FRAY_MASK_FIELD,     /* The same for a field of a record that a stat or an effect holds. */
  FRAY_MASK_POOL,      /* A pool whose maximum a secret may modify. */
} FrayMaskKind;

typedef struct {
  FrayMaskKind kind;
  const FrayNode *read;
  GArray *origins; /* Of FraySecretOrigin, for a parameter, a field or a pool's FrayStat. */
} FrayMaskedRead;

/* A new table, or NULL if it would be empty. It leads to a FrayMaskedRead from the node of the object that is
 * read, and from the FrayStat of each masked pool. It needs a deep stack. */
GHashTable *fray_find_masked_reads (const FrayRules *rules);
