/* Work on a snapshot of the pack, of which only the latest result matters. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

/* Runs on another thread. Gives a result, or NULL and perhaps an error. */
typedef gpointer (*FrayJobWork) (FrayValue *root, const char *const *arguments, GCancellable *cancellable,
                                 GError **error);
/* All is borrowed. */
typedef void (*FrayJobDone) (gpointer owner, FrayValue *root, gpointer result, const GError *error);

/* Starts a job for the object @owner, which has one at a time: the one before is dropped. @arguments are
 * copied. */
void fray_job_start (gpointer owner, FrayValue *root, const char *const *arguments, FrayJobWork work,
                     GDestroyNotify free_result, FrayJobDone done);
void fray_job_cancel (gpointer owner);
