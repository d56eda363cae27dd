/* GDK fails an assertion when a popover points at something that has been scrolled off the screen. */
#pragma once

/* Keeps what any popover points at inside its window, GTK's own menus included. Call once, after GTK has
 * started. */
void fray_guard_popovers (void);
