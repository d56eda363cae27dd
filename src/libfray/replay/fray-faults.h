/* Where the stages that read a replay put what they find wrong with it.
 *
 * Opening a replay stops at the first fault that makes it unreadable, and ignores lesser ones. Checking it
 * goes through the same stages, but keeps every fault and reads on. */
#pragma once

#include "base/fray-problem-private.h"
#include "base/fray-value.h"

typedef enum {
  FRAY_FAULT_WARNING,
  FRAY_FAULT_ERROR,      /* The replay is wrong, but can be played. */
  FRAY_FAULT_UNREADABLE, /* It cannot be played. */
  FRAY_FAULT_LIMIT,      /* Nor can the rest of it be checked. */
} FrayFaultLevel;

typedef struct {
  GPtrArray *problems; /* Of FrayProblem, when checking; otherwise NULL. Borrowed. */
  GError *refusal;     /* Why the replay cannot be played, or NULL. */
  gboolean halted;     /* There is no point in reading on. */
  GHashTable *places;  /* The paths of the problems: one problem at a place is enough. */
} FrayFaults;

void fray_faults_clear (FrayFaults *faults);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FrayFaults, fray_faults_clear)

/* Adds a fault at @key of @holder, which stands at @path. Either @path or @key may be NULL. Takes @message.
 */
void fray_faults_add (FrayFaults *faults, FrayFaultLevel level, const FrayValue *holder, const char *path,
                      const char *key, char *message);
/* Whether a “did you mean” is worth its search through all the ids: not once there are very many faults. */
gboolean fray_faults_want_suggestions (const FrayFaults *faults);
