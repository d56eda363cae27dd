/* Work on another thread, for a task that holds a widget or any other object of the main thread's. */
#pragma once

#include <gio/gio.h>

/* In place of g_task_run_in_thread(), whose worker may be the last to let go of the task, and so would
 * dispose of a closed window there. */
void fray_task_run (GTask *task, GTaskThreadFunc work);
