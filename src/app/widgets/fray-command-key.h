/* Command for Control, as on macOS. GTK 4 leaves that to each program. The rest of the window writes its
 * shortcuts with Control, and this adapts each widget as it is shown. Control goes on working too. */
#pragma once

#include <gtk/gtk.h>

/* Call it before any window is shown, where the keyboard has such a key. */
void fray_command_key_install (void);

/* Whether @state has Control or, once it is installed, Command. For a widget's own handler of keys or clicks.
 */
gboolean fray_control_is_held (GdkModifierType state);
