/* The build includes this first in every file of the library. It makes _() and its kin look in Fray's own
 * catalog, since a program that loads the library has a default catalog of its own. */
#pragma once

#include "fray-config.h"

#include <glib/gi18n.h>

#undef gettext
#undef ngettext
#undef C_
#define gettext(text) dgettext (GETTEXT_PACKAGE, text)
#define ngettext(one, many, count) dngettext (GETTEXT_PACKAGE, one, many, count)
#define C_(context, text) g_dpgettext (GETTEXT_PACKAGE, context "\004" text, strlen (context) + 1)
