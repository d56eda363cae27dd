/* The packs and replays that were opened or saved lately, kept in the desktop's list of recent files. */
#pragma once

#include <gio/gio.h>

/* The URIs of the newest few, newest first. */
GStrv fray_recent_list (void);
void fray_recent_add (GFile *file);
void fray_recent_remove (const char *uri);
