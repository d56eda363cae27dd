/* Finds the build folder. Every program lies two folders below it, as BUILD/src/app/fray does. */
#include "base/fray-build-folder.h"

#include <glib.h>

char *
fray_build_folder_find (const char *subfolder)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  if (!program)
    return NULL;
  g_autofree char *build = g_canonicalize_filename ("../../..", program);
  g_autofree char *marker = g_build_filename (build, "meson-info", NULL);
  g_autofree char *path = g_build_filename (build, subfolder, NULL);
  if (!g_file_test (marker, G_FILE_TEST_IS_DIR) || !g_file_test (path, G_FILE_TEST_IS_DIR))
    return NULL;
  return g_steal_pointer (&path);
}
