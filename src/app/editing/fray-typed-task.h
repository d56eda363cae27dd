/* Asks about a place in a typed text on another thread, since the answer takes a check of the whole pack. */
#pragma once

#include "assist/fray-assist.h"

#include <gio/gio.h>

typedef struct {
  FrayTypedText typed;
  guint at;
} FrayTypedQuery;

typedef gpointer (*FrayTypedWork) (const FrayTypedQuery *query);

/* Runs @work on a copy of @typed, as the latest task of @owner: see fray_task_new_latest(). The task's data
 * is the FrayTypedQuery, and its result is what @work gives, which may be NULL. Returns a reference. */
GTask *fray_typed_task_start (gpointer owner, const FrayTypedText *typed, guint at, FrayTypedWork work,
                              GDestroyNotify free_result, GAsyncReadyCallback done);
