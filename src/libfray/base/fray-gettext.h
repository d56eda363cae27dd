/* The build includes this first in every file of the library. It makes _() and its kin look in Fray's own
 * catalog, since a program that loads the library has a default catalog of its own. They also give English
 * between fray_english_begin() and fray_english_end(). */
#pragma once

#include "fray-config.h"

#include <glib/gi18n.h>

const char *fray_gettext (const char *text) G_GNUC_FORMAT (1);
const char *fray_ngettext (const char *one, const char *many, gulong count) G_GNUC_FORMAT (1)
  G_GNUC_FORMAT (2);
const char *fray_pgettext (const char *context, const char *text) G_GNUC_FORMAT (2);

#undef gettext
#undef ngettext
#undef C_
#define gettext fray_gettext
#define ngettext fray_ngettext
#define C_ fray_pgettext
