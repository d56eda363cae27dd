/* A test row as a traced run, for the debugger. */
#pragma once

#include "record/fray-run.h"

/* Records the battle of the test @id of @pack, with the test's own answers and dice. Of a campaign, that is
 * the first stage. NULL if it cannot start. *@verdict gets why the test fails, or NULL if it passes; @verdict
 * may be NULL. */
FrayRun *fray_test_record (FrayValue *pack, const char *id, char **verdict, GCancellable *cancellable,
                           GError **error);
