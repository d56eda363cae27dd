/* Test vectors: battles cut into cases, each with the state before it, its rolls and its results, against
 * which a port of the rules to another engine can be checked. docs/porting.md has their form. */
#pragma once

#include "check/fray-rules.h"

#include <gio/gio.h>

#define FRAY_USUAL_VECTOR_BATTLES 3

typedef struct {
  /* The ids of encounters or campaigns. With none, it takes each encounter that its sides may enter. */
  const char *const *encounters;
  guint battles;       /* Of each. */
  const guint64 *seed; /* Of the first, and each next has the next. NULL for the encounter's own. */
} FrayVectorOptions;

/* The same pack and options give the same vectors. For each encounter that it passes over, it adds a message
 * to
 * @notes. Safe on any thread. */
FrayValue *fray_vectors_new (FrayRules *rules, const FrayVectorOptions *options, GPtrArray *notes,
                             GError **error);
