/* Writing a user's file. Every save and export ends here, so that each is atomic and none replaces a pack by
 * mistake. All is safe on any thread. */
#pragma once

#include <gio/gio.h>

/* Fails with G_IO_ERROR_EXISTS if @file holds a pack, even one that is broken or too new to open. */
gboolean fray_file_check_is_no_pack (GFile *file, GError **error);

/* Writes @length bytes to @file: after a failure or a kill, the old file or the new is whole. It follows
 * links, and keeps the permissions, the group and, where the system allows, the owner.
 *
 * This is for exports. If @file holds a pack and @data differs from it, it fails with G_IO_ERROR_EXISTS. */
gboolean fray_file_replace (GFile *file, const char *data, gsize length, GError **error);

/* The same, even over a pack: for an edit of that very pack, or when the user has said to replace it. */
gboolean fray_file_replace_forced (GFile *file, const char *data, gsize length, GError **error);
