/* Pokémon Showdown logs as replays. docs/sharing.md says what is read. Safe on any thread. */
#pragma once

#include "files/fray-file.h"

/* The replay of the log in a file's bytes, which messages call @name. NULL, with no error, if they hold no
 * log. */
FrayValue *fray_showdown_read (GBytes *bytes, const char *name, GCancellable *cancellable, GError **error);

/* As fray_file_open(), but a log (plain, in JSON or in a saved page) opens too, as a replay. */
FrayFile *fray_showdown_open (const char *name, FrayFileKind wanted, GCancellable *cancellable,
                              GError **error);
