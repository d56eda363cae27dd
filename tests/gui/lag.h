/* Makes the window's jobs slow, as a large pack or a busy machine would. The linker puts it in the way of
 * g_task_run_in_thread(). */
#pragma once

#include <glib.h>

/* Jobs that are started from now on wait so long before they begin. */
void lag_set (guint milliseconds);
/* Jobs that are started from now on wait until lag_release(). */
void lag_hold (void);
void lag_release (void);
/* How many jobs have been started and are not yet freed, with all that they keep alive. */
guint lag_count_jobs (void);
