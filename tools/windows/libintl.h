/* What Fray and GLib's headers use of GNU gettext, for check-sources.py. Linux has gettext in its C library,
 * whose headers cannot be used for Windows. */
#pragma once

char *gettext (const char *text);
char *dgettext (const char *domain, const char *text);
char *ngettext (const char *one, const char *many, unsigned long count)
  __attribute__ ((format_arg (1), format_arg (2)));
char *dngettext (const char *domain, const char *one, const char *many, unsigned long count)
  __attribute__ ((format_arg (2), format_arg (3)));
char *textdomain (const char *domain);
char *bindtextdomain (const char *domain, const char *folder);
char *bind_textdomain_codeset (const char *domain, const char *codeset);
