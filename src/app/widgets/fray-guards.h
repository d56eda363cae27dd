/* Works round faults of GTK in every popover, tooltip and dialog, those that GTK makes itself included. */
#pragma once

/* Call once, after GTK has started. */
void fray_guards_install (void);
