/* The files that were opened or saved lately, kept in the user's state folder. */
#pragma once

#include <gio/gio.h>

/* Their URIs, newest first. */
GStrv fray_recent_list (void);
void fray_recent_add (GFile *file);
void fray_recent_remove (const char *uri);
