/* Works around faults of GTK in every popover, tooltip and dialog, those that GTK makes itself included.
 *
 * Each workaround in src/app names the releases in which its fault was seen, and the first in which it was
 * seen to be gone. It applies below that release. The releases in between were not checked. */
#pragma once

#include <glib.h>

/* Whether the GTK that is running is older than 4.@minor.@micro. */
gboolean fray_gtk_is_before (guint minor, guint micro);

/* Call once, after GTK has started. */
void fray_guards_install (void);
