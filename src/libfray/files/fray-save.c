/* Replaces a file atomically, and tells whether it holds a pack that would be lost. */
#include "files/fray-save.h"

#include "base/fray-json.h"
#include "base/fray-system.h"
#include "files/fray-file.h"
#include "schema/fray-schema.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MOST_LINKS 40 /* In a chain, as on Linux. */

/* Whether the ASCII @word is in @bytes. NULs are passed over, so it is found in UTF-16 too. */
static gboolean
mentions (GBytes *bytes, const char *word)
{
  gsize length = 0;
  const char *data = g_bytes_get_data (bytes, &length);
  g_autofree char *text = g_malloc (length + 1);
  char *end = text;

  for (gsize i = 0; i < length; i++)
    if (data[i])
      *end++ = data[i];
  *end = '\0';
  return strstr (text, word) != NULL;
}

/* A replay holds a copy of its pack, so it too mentions a pack's format. */
static gboolean
is_replay (GBytes *bytes)
{
  if (fray_file_begins_as (bytes, FRAY_REPLAY_FORMAT))
    return TRUE;
  g_autoptr (FrayValue) root = fray_json_parse (bytes, NULL, NULL, NULL, NULL);
  return g_strcmp0 (fray_value_get_string (root, "format"), FRAY_REPLAY_FORMAT) == 0;
}

/* A broken pack does not parse, so a file is taken for a pack if its name or its text says that it is one.
 * @harmless (may be NULL) is a text that the file may hold all the same. */
static gboolean
holds_a_pack (GFile *file, GBytes *harmless)
{
  /* To read a pipe or a terminal would wait for input. */
  if (g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_REGULAR)
    return FALSE;

  g_autofree char *name = g_file_get_basename (file);
  gboolean has_packs_name = g_str_has_suffix (name, FRAY_PACK_SUFFIX);
  g_autoptr (GBytes) bytes = fray_file_read (file, name, FRAY_REPLAY_MAX_BYTES, NULL, NULL, NULL);
  if (!bytes)
    return has_packs_name;
  if (g_bytes_get_size (bytes) == 0 || (harmless && g_bytes_equal (bytes, harmless)))
    return FALSE;
  return (has_packs_name || mentions (bytes, "\"" FRAY_PACK_FORMAT "\"")) && !is_replay (bytes);
}

static gboolean
refuse_pack (GFile *file, GError **error)
{
  g_autofree char *name = g_file_get_parse_name (file);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("%s holds a pack, which would be lost; choose another name"), name);
  return FALSE;
}

gboolean
fray_file_check_is_no_pack (GFile *file, GError **error)
{
  return !holds_a_pack (file, NULL) || refuse_pack (file, error);
}

/* Where the links from @path end, whether or not a file is there yet. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (guint i = 0; i < MOST_LINKS; i++) {
    g_autofree char *target = g_file_read_link (current, NULL);
    if (!target)
      break;
    g_autofree char *folder = g_path_get_dirname (current);
    g_free (current);
    current = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
  }
  return current;
}

static gboolean
write_all (int descriptor, const char *data, gsize length)
{
  while (length > 0) {
    gssize written = write (descriptor, data, length);
    if (written < 0 && errno == EINTR)
      continue;
    if (written < 0)
      return FALSE;
    data += written;
    length -= written;
  }
  return TRUE;
}

/* A file system that cannot flush says EINVAL. */
static gboolean
flush_to_disk (int descriptor)
{
  return g_fsync (descriptor) == 0 || errno == EINVAL;
}

/* Writes a file beside @path and renames it to @path. Gives 0 or an errno.
 *
 * GLib has no call for this: g_file_replace() rewrites a link's target in place, and
 * g_file_set_contents_full() loses the owner and the group. */
static int
write_and_rename (const char *path, gboolean exists, const char *data, gsize length)
{
  g_autofree char *temporary = g_strconcat (path, ".XXXXXX", NULL);

  /* A rename would replace even a read-only file. */
  if (exists && g_access (path, W_OK) != 0)
    return errno;
  int descriptor = fray_system_create_like (temporary, exists ? path : NULL);
  if (descriptor < 0)
    return errno;

  gboolean is_written = write_all (descriptor, data, length) && flush_to_disk (descriptor);
  int cause = is_written ? 0 : errno;
  if (close (descriptor) != 0 && cause == 0)
    cause = errno;
  if (cause == 0)
    cause = fray_system_rename_over (temporary, path);
  if (cause != 0)
    g_unlink (temporary);
  return cause;
}

gboolean
fray_file_replace_forced (GFile *file, const char *data, gsize length, GError **error)
{
  const char *given = g_file_peek_path (file);

  /* A device, a pipe or a file on a server is left to GIO. */
  if (!given || (g_file_test (given, G_FILE_TEST_EXISTS) && !g_file_test (given, G_FILE_TEST_IS_REGULAR)))
    return g_file_replace_contents (file, data, length, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);

  gboolean exists = g_access (given, F_OK) == 0;
  int cause = exists || errno == ENOENT ? 0 : errno;
  if (cause == 0) {
    g_autofree char *path = follow_links (given);
    cause = write_and_rename (path, exists, data, length);
  }
  if (cause != 0) {
    g_autofree char *shown = g_filename_display_name (given);
    const char *reason =
      cause == EBUSY ? _ ("another program has it open; close it there, and try again") : g_strerror (cause);
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("%s: cannot write the file: %s"), shown,
                 reason);
  }
  return cause == 0;
}

gboolean
fray_file_replace (GFile *file, const char *data, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, length);

  if (holds_a_pack (file, bytes))
    return refuse_pack (file, error);
  return fray_file_replace_forced (file, data, length, error);
}
