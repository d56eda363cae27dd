/* For public calls that can fail. A binding may pass them NULL or any bytes, and gets an error like any
 * other, which its language can catch. Both give FRAY_ERROR_INPUT, and call the argument @name. */
#pragma once

#include <glib.h>

gboolean fray_check_argument (gboolean is_valid, const char *name, GError **error);
/* Whether @text is there, and is UTF-8. */
gboolean fray_check_text_argument (const char *text, const char *name, GError **error);
