/* The task data of work that asks something about a snapshot of the pack. */
#pragma once

#include "base/fray-value.h"

#include <gio/gio.h>

typedef struct {
  FrayValue *root;
  GStrv arguments;
} FrayQuery;

/* Makes a FrayQuery the data of @task. @arguments are copied, and may be NULL. */
void fray_query_attach (GTask *task, FrayValue *root, const char *const *arguments);
/* The snapshot that a task's @result is about. Borrowed. */
FrayValue *fray_query_get_root (GAsyncResult *result);
