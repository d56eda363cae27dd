/* Replaces a file atomically, and tells whether it holds a pack that would be lost. */
#include "files/fray-save.h"

#include "base/fray-json.h"
#include "files/fray-file.h"
#include "schema/fray-schema.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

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

static void
copy_access_list (int descriptor, const char *old_path)
{
#ifdef __linux__
  static const char attribute[] = "system.posix_acl_access";
  gssize size = getxattr (old_path, attribute, NULL, 0);
  g_autofree char *list = g_malloc (MAX (size, 1));

  if (size > 0 && getxattr (old_path, attribute, list, size) == size)
    fsetxattr (descriptor, attribute, list, size, 0);
#endif
}

/* Lets the same people use the new file as the old. Some file systems have no owners or modes, so a failure
 * here does not stop the save. */
static void
copy_access (int descriptor, const char *old_path, const GStatBuf *old)
{
  mode_t mode = old->st_mode & 0777;

  /* Only the administrator may give a file away, but any member of its group may keep the group. */
  gboolean has_old_group =
    fchown (descriptor, old->st_uid, old->st_gid) == 0 || fchown (descriptor, (uid_t) -1, old->st_gid) == 0;
  /* Another group gets no more than everyone had. */
  if (!has_old_group)
    mode = (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3;
  copy_access_list (descriptor, old_path);
  fchmod (descriptor, mode);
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

/* Makes a rename last. The old file or the new is whole whether or not this works. */
static void
flush_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int descriptor = g_open (folder, O_RDONLY | O_CLOEXEC, 0);

  if (descriptor >= 0) {
    flush_to_disk (descriptor);
    close (descriptor);
  }
}

/* Writes a file beside @path and renames it to @path. @old is NULL if nothing is there. Gives 0 or an errno.
 *
 * GLib has no call for this: g_file_replace() rewrites a link's target in place, and
 * g_file_set_contents_full() loses the owner and the group. */
static int
write_and_rename (const char *path, const GStatBuf *old, const char *data, gsize length)
{
  g_autofree char *temporary = g_strconcat (path, ".XXXXXX", NULL);

  /* A rename would replace even a read-only file. */
  if (old && g_access (path, W_OK) != 0)
    return errno;
  int descriptor = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  if (descriptor < 0)
    return errno;
  if (old)
    copy_access (descriptor, path, old);

  gboolean is_written = write_all (descriptor, data, length) && flush_to_disk (descriptor);
  int cause = is_written ? 0 : errno;
  if (close (descriptor) != 0 && cause == 0)
    cause = errno;
  if (cause == 0 && g_rename (temporary, path) != 0)
    cause = errno;
  if (cause == 0)
    flush_folder_of (path);
  else
    g_unlink (temporary);
  return cause;
}

gboolean
fray_file_replace_forced (GFile *file, const char *data, gsize length, GError **error)
{
  const char *given = g_file_peek_path (file);
  GStatBuf old;
  gboolean exists = given && g_stat (given, &old) == 0;

  /* A device, a pipe or a file on a server is left to GIO. */
  if (!given || (exists && !S_ISREG (old.st_mode)))
    return g_file_replace_contents (file, data, length, NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);

  int cause = exists || errno == ENOENT ? 0 : errno;
  if (cause == 0) {
    g_autofree char *path = follow_links (given);
    cause = write_and_rename (path, exists ? &old : NULL, data, length);
  }
  if (cause != 0) {
    g_autofree char *shown = g_filename_display_name (given);
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (cause), _ ("%s: cannot write the file: %s"), shown,
                 g_strerror (cause));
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
