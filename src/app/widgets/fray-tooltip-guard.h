/* Works round two faults of GTK's tooltips. Older GTKs make one as wide as so many Latin letters, which
 * breaks a Chinese one every few characters. And one that shows when a dialog has its first key is moved to
 * the dialog at the same offset, where GDK fails an assertion if that is off the screen. */
#pragma once

/* Call once, after GTK has started. */
void fray_guard_tooltips (void);
