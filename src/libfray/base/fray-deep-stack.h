/* Room for walking a formula's tree, which may be thousands of levels deep. The caller's thread may have a
 * small stack: on macOS a worker has 512 KB. */
#pragma once

#include <glib.h>

/* Calls @work on a thread with a large stack, in the caller's language, and waits for it. FALSE, with nothing
 * done, if the system has no memory for such a thread. A call from within @work never fails. */
gboolean fray_call_on_deep_stack (void (*work) (void *data), void *data);
