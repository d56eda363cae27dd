/* The calls of fray-system.h, first for Windows and then for Linux and macOS. */
#include "base/fray-system.h"

#include "fray-config.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

gboolean
fray_system_has_command_key (void)
{
#ifdef __APPLE__
  return TRUE;
#else
  return FALSE;
#endif
}

void
fray_system_outlive_closed_pipes (void)
{
#ifdef SIGPIPE
  (void) signal (SIGPIPE, SIG_IGN);
#endif
}

#ifdef G_OS_WIN32

#include <windows.h>

#include <aclapi.h>
#include <io.h>

#define LONGEST_PATH 32768
/* A virus scanner or the search index opens each new file for a moment, so a refused rename is tried again.
 */
#define RENAME_TRIES 20
#define RENAME_PAUSE_MS 50

static UINT code_page_before;

static wchar_t *
to_wide (const char *text)
{
  return g_utf8_to_utf16 (text, -1, NULL, NULL, NULL);
}

static char *
from_wide (const wchar_t *text)
{
  return g_utf16_to_utf8 (text, -1, NULL, NULL, NULL);
}

static HANDLE
handle_of (int descriptor)
{
  return (HANDLE) _get_osfhandle (descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

static void
restore_code_page (void)
{
  SetConsoleOutputCP (code_page_before);
}

static void
print_as_it_is (const char *text)
{
  (void) fputs (text, stdout);
  (void) fflush (stdout);
}

static void
print_error_as_it_is (const char *text)
{
  (void) fputs (text, stderr);
}

void
fray_system_prepare_streams (void)
{
  FILE *streams[] = { stdin, stdout, stderr };
  HANDLE errors = GetStdHandle (STD_ERROR_HANDLE);
  DWORD mode = 0;

  /* A program with a window may have no streams. */
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++)
    if (_fileno (streams[i]) >= 0)
      _setmode (_fileno (streams[i]), O_BINARY);
  /* GLib would convert what it prints, such as --help, to the system's code page. */
  g_set_print_handler (print_as_it_is);
  g_set_printerr_handler (print_error_as_it_is);

  code_page_before = GetConsoleOutputCP ();
  if (code_page_before && SetConsoleOutputCP (CP_UTF8))
    (void) atexit (restore_code_page);
  /* A line of progress is redrawn with an escape sequence. */
  if (GetConsoleMode (errors, &mode))
    SetConsoleMode (errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

GStrv
fray_system_dup_arguments (char **argv)
{
  return g_win32_get_command_line ();
}

char *
fray_system_dup_program_path (void)
{
  g_autofree wchar_t *path = g_new (wchar_t, LONGEST_PATH);

  return GetModuleFileNameW (NULL, path, LONGEST_PATH) ? from_wide (path) : NULL;
}

void
fray_system_bind_catalogs (const char *folder)
{
  /* bindtextdomain() takes only the characters of the system's code page. GNU gettext has this since 0.21. */
  extern wchar_t *libintl_wbindtextdomain (const char *domain, const wchar_t *wide_folder);
  g_autofree wchar_t *wide = to_wide (folder);

  libintl_wbindtextdomain (GETTEXT_PACKAGE, wide);
}

char *
fray_system_dup_real_path (const char *path)
{
  static const char server_mark[] = "\\\\?\\UNC\\", drive_mark[] = "\\\\?\\";
  g_autofree wchar_t *wide = to_wide (path);
  g_autofree wchar_t *wide_real = g_new (wchar_t, LONGEST_PATH);
  /* That flag lets a folder be opened too. */
  HANDLE file = CreateFileW (wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;
  DWORD length = GetFinalPathNameByHandleW (file, wide_real, LONGEST_PATH, FILE_NAME_NORMALIZED);
  CloseHandle (file);

  g_autofree char *real = length > 0 && length < LONGEST_PATH ? from_wide (wide_real) : NULL;
  if (real && g_str_has_prefix (real, server_mark))
    return g_strconcat ("\\\\", real + strlen (server_mark), NULL);
  if (real && g_str_has_prefix (real, drive_mark))
    return g_strdup (real + strlen (drive_mark));
  return g_steal_pointer (&real);
}

int
fray_system_open_locked (const char *path, gboolean may_create)
{
  int descriptor = g_open (path, O_RDWR | O_BINARY | O_NOINHERIT | (may_create ? O_CREAT : 0), 0600);
  /* Nobody can read a byte that is locked, so the lock is on one far beyond the end. */
  OVERLAPPED place = { .Offset = G_MAXINT32 };

  if (descriptor < 0 || LockFileEx (handle_of (descriptor),
                                    LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place))
    return descriptor;
  close (descriptor);
  errno = EBUSY;
  return -1;
}

/* Some file systems have no access lists, so a failure here does not stop the save. */
static void
copy_access (const char *path, const char *old_path)
{
  g_autofree wchar_t *wide = to_wide (path);
  g_autofree wchar_t *old_wide = to_wide (old_path);
  PSECURITY_DESCRIPTOR security = NULL;
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  PACL list = NULL;

  if (GetNamedSecurityInfoW (old_wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, &list, NULL,
                             &security) != ERROR_SUCCESS)
    return;
  GetSecurityDescriptorControl (security, &control, &revision);
  /* A protected list inherits nothing from its folder. */
  SECURITY_INFORMATION inheritance =
    control & SE_DACL_PROTECTED ? PROTECTED_DACL_SECURITY_INFORMATION : UNPROTECTED_DACL_SECURITY_INFORMATION;
  if (list)
    SetNamedSecurityInfoW (wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance, NULL, NULL, list,
                           NULL);
  LocalFree (security);
}

int
fray_system_create_like (char *pattern, const char *old_path)
{
  int descriptor = g_mkstemp_full (pattern, O_WRONLY | O_BINARY | O_NOINHERIT, 0666);

  if (descriptor >= 0 && old_path)
    copy_access (pattern, old_path);
  return descriptor;
}

static gboolean
is_open_elsewhere (const char *path)
{
  g_autofree wchar_t *wide = to_wide (path);
  HANDLE file = CreateFileW (wide, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);

  if (file == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_SHARING_VIOLATION;
  CloseHandle (file);
  return FALSE;
}

int
fray_system_rename_over (const char *from, const char *to)
{
  for (guint i = 0; i < RENAME_TRIES; i++) {
    if (g_rename (from, to) == 0)
      return 0;
    if (errno != EACCES)
      return errno;
    Sleep (RENAME_PAUSE_MS);
  }
  return is_open_elsewhere (to) ? EBUSY : EACCES;
}

#else /* Linux and macOS. */

#include <sys/file.h>
#ifdef __APPLE__
#include <copyfile.h>
#include <mach-o/dyld.h>
#elif defined(__linux__)
#include <sys/xattr.h>
#endif

void
fray_system_prepare_streams (void)
{
  /* These systems change nothing that passes through a stream. */
}

GStrv
fray_system_dup_arguments (char **argv)
{
  return g_strdupv (argv);
}

char *
fray_system_dup_program_path (void)
{
#ifdef __APPLE__
  char path[PATH_MAX];
  uint32_t size = sizeof path;

  return _NSGetExecutablePath (path, &size) == 0 ? realpath (path, NULL) : NULL;
#else
  return g_file_read_link ("/proc/self/exe", NULL);
#endif
}

void
fray_system_bind_catalogs (const char *folder)
{
  bindtextdomain (GETTEXT_PACKAGE, folder);
}

char *
fray_system_dup_real_path (const char *path)
{
  return realpath (path, NULL);
}

int
fray_system_open_locked (const char *path, gboolean may_create)
{
  int descriptor = g_open (path, O_RDWR | O_CLOEXEC | (may_create ? O_CREAT : 0), 0600);

  if (descriptor < 0 || flock (descriptor, LOCK_EX | LOCK_NB) == 0)
    return descriptor;
  int cause = errno;
  close (descriptor);
  errno = cause;
  return -1;
}

static void
copy_access_list (int descriptor, const char *old_path)
{
#ifdef __APPLE__
  int old = g_open (old_path, O_RDONLY | O_CLOEXEC, 0);

  if (old >= 0) {
    fcopyfile (old, descriptor, NULL, COPYFILE_ACL);
    close (old);
  }
#elif defined(__linux__)
  static const char attribute[] = "system.posix_acl_access";
  gssize size = getxattr (old_path, attribute, NULL, 0);
  g_autofree char *list = g_malloc (MAX (size, 1));

  if (size > 0 && getxattr (old_path, attribute, list, size) == size)
    fsetxattr (descriptor, attribute, list, size, 0);
#endif
}

/* Some file systems have no owners or modes, so a failure here does not stop the save. */
static void
copy_access (int descriptor, const char *old_path)
{
  GStatBuf old;

  if (g_stat (old_path, &old) != 0)
    return;
  mode_t mode = old.st_mode & 0777;
  /* Only the administrator may give a file away, but any member of its group may keep the group. */
  gboolean has_old_group =
    fchown (descriptor, old.st_uid, old.st_gid) == 0 || fchown (descriptor, (uid_t) -1, old.st_gid) == 0;
  /* Another group gets no more than everyone had. */
  if (!has_old_group)
    mode = (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3;
  copy_access_list (descriptor, old_path);
  fchmod (descriptor, mode);
}

int
fray_system_create_like (char *pattern, const char *old_path)
{
  int descriptor = g_mkstemp_full (pattern, O_WRONLY | O_CLOEXEC, old_path ? 0600 : 0666);

  if (descriptor >= 0 && old_path)
    copy_access (descriptor, old_path);
  return descriptor;
}

/* Makes a rename last. The old file or the new is whole whether or not this works. */
static void
flush_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int descriptor = g_open (folder, O_RDONLY | O_CLOEXEC, 0);

  if (descriptor >= 0) {
    g_fsync (descriptor);
    close (descriptor);
  }
}

int
fray_system_rename_over (const char *from, const char *to)
{
  if (g_rename (from, to) != 0)
    return errno;
  flush_folder_of (to);
  return 0;
}

#endif
